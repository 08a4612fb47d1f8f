"""Every screen, in both languages and every look, in the smallest window and a large one."""

import time
from contextlib import closing

import numpy as np
import pytest
from staged import choose, click, press, record_a_defeat

from engine.net.links import LOOPBACK
from engine.texts.catalogue import Catalogue
from engine.window.display import Display
from engine.window.drawing.font import BOLD
from engine.window.drawing.geometry import SMALLEST_WINDOW
from engine.window.drawing.layers import Tiles
from engine.window.sdl_window import SdlWindow
from game.bots import make_bot
from game.bots.playing import play_on
from game.net.hosted_game import HostedGame
from game.net.hosting import HostThread
from game.net.messages import NAME
from game.rules.builds.components import SealBoon
from game.session.game_session import GameSession
from game.ui.window.dialogs.boxes import toggle
from game.ui.window.dialogs.developer import Developer
from game.ui.window.games import open_game, race_ghost, resume_game, watch_run
from game.ui.window.look.typeface import TYPEFACE
from game.ui.window.net.guest_screens import GuestScreens, connect
from game.ui.window.shell import LOOKS
from game.ui.window.title.codex import CodexDialog


def reach(shell, table, is_the_moment):
    played = play_on(table, make_bot("reckless", table.seed, table.rules.content), 3000)
    assert is_the_moment(table.view()) or any(is_the_moment(table.view()) for _ in played)
    resume_game(shell, table)


def waits_at(kind):
    return lambda view: view.prompt and view.prompt.kind == kind


def after(shell, *presses):
    """Each group of keys opens a screen, and Esc closes it."""
    for keys in presses:
        depth = len(shell.stage.screens)
        press(shell, *keys.split())
        yield keys
        del shell.stage.screens[depth:]


def before_the_game(shell, home):
    yield "title"
    yield from after(
        shell,
        "1",
        "4",
        "5",
        "f10",
        "f10 7",
        "f10 8",
        "f10 0",
        "f10 8 return",
        "f1",
        "f3",
        "0",
        "6",
        "6 1",
        "6 2",
        "6 3",
    )
    table = GameSession.begin(shell.rules, "7", {}, home / "runs" / "game.run")
    resume_game(shell, table)
    yield "candidates"
    yield from after(shell, "1 return")
    press(shell, "return", *"Василиса Премудр", "return")
    yield "a hero made"
    shell.leave_game()
    yield "title with a game to continue"
    yield from after(shell, "5", "5 1", "6")


def on_the_land(shell, home):
    table = GameSession.begin(shell.rules, "3", {"preset": "quick"}, home / "runs" / "game.run")
    reach(shell, table, waits_at("shopping"))
    press(shell, "1", "1")
    yield "shop"
    reach(shell, table, waits_at("travelling"))
    yield "land"
    yield from after(shell, "t", "c", "i", "i return", "z", "q", "q right", "q right right", "e", "escape", "escape 2")
    press(shell, "v")
    yield "looking"
    press(shell, "escape", "m")
    yield "whole land"


def in_a_castle(shell, home):
    table = GameSession.begin(shell.rules, "3", {"adventure": "old_mill"}, home / "runs" / "game.run")
    reach(shell, table, waits_at("exploring"))
    yield "plan"
    shell.stage.global_actions["developer"] = lambda: toggle(shell, Developer)
    yield from after(shell, "t", "f12", "f12 1", "f12 2", "f12 3")
    press(shell, "m")
    yield "whole plan"
    reach(shell, table, lambda view: view.battle and not view.battle.round)
    yield "meeting"
    reach(shell, table, lambda view: view.battle and view.battle.round)
    click(shell, shell.say(table.view().battle.hazards[0].name))
    yield "battle"
    yield from after(shell, "c left", "e")
    reach(shell, table, lambda view: view.outcome)
    yield "ending"


def on_the_field(shell, home):
    options = {"adventure": "toll_fort", "battles": "field"}
    table = GameSession.begin(shell.rules, "1", options, file := home / "runs" / "game.run")
    reach(shell, table, lambda view: view.battle and view.battle.round)
    for keys in ("", "tab", "escape return", "escape v down", "escape f", "return ="):
        press(shell, *keys.split())
        yield f"field: {keys}"
    yield from after(shell, "c")
    watch_run(shell, file)
    press(shell, "end", "left", "v", "tab")
    assert shell.stage.screens[-1].controls.cursor
    yield "field in a replay"


def with_boons(shell, home):
    table = GameSession.begin(shell.rules, "7", {"preset": "saga", "curse": "3"}, home / "runs" / "game.run")
    resume_game(shell, table)
    yield "candidates with quirks"
    press(shell, "2")
    yield "a candidate's classes"
    table.apply({"do": "muster"})
    with table.session.change() as world:
        world.push(SealBoon("toll_fort"))
    resume_game(shell, table)
    yield "boons on offer"
    while not any(trait.sort == "boon" for hero in table.view().party for trait in hero.traits):
        press(shell, "1")
        yield "a boon picked"
    yield from after(shell, "o", "o up", "c", "q")
    shell.stage.open(CodexDialog(shell))
    for page in range(6):
        yield f"codex {page}"
        press(shell, "right")


def on_the_track(shell, home):
    file = home / "runs" / "game.run"
    record_a_defeat(file)
    open_game(shell, file)
    yield "defeat"
    press(shell, "2")
    shell.stage.screens[-1].tick(time.monotonic())
    yield "hindsight"
    press(shell, "escape", "3", "tab", "tab")
    yield "replay"
    yield from after(shell, "return", "t")
    race_ghost(shell, file)
    yield "ghost"
    race_ghost(shell, file, is_guide=True)
    yield from after(shell, "f6", "f6")


def behind_the_screen(shell, home):
    options = {"adventure": "old_mill", "players": "2", "gm": "person", "dice": "typed"}
    resume_game(shell, GameSession.begin(shell.rules, "3", options, home / "runs" / "game.run"))
    yield "one screen"
    press(shell, "g")
    yield "game master"
    for rows in (["Narrate"], ["Plans and rooms"], ["Give and take", "Gordei", "Give a thing"], ["Bring in"]):
        choose(shell, *rows)
        yield rows[-1]
        press(shell, *"zzz")
        yield rows[-1]
        del shell.stage.screens[2:]
        shell.stage.screens[-1].choices.leave_submenus()
    for count in (20, 10):
        shell.stage.screens[-1].controller.apply(
            {"do": "gm.bring_in", "card": "kobold", "count": count, "aggression": 0}
        )
    choose(shell, "Attack")
    yield "crowd"
    choose(shell, "Shoot", "Shoot at")
    yield "typed die"


def over_the_network(shell, home):
    links = shell.cleanup.enter_context(closing(HostThread(HostedGame.new("3", {}, ()), LOOPBACK))).links
    GuestScreens(shell, connect(shell, links.host_url, "Ж" * NAME.high, "player"), links.url).open()
    yield "lobby"
    yield from after(shell, "2", "s", "escape")
    choose(shell, "Begin")
    shell.stage.before_frame[0]()
    yield "guest"
    yield from after(shell, "p")


@pytest.mark.parametrize("size", [SMALLEST_WINDOW, (2560, 1440)])
@pytest.mark.parametrize(
    "tour",
    [
        before_the_game,
        on_the_land,
        in_a_castle,
        on_the_field,
        with_boons,
        on_the_track,
        behind_the_screen,
        over_the_network,
    ],
)
def test_no_text_is_clipped_and_no_glyph_or_translation_is_missing(shell, home, monkeypatch, tour, size):
    faults, letters, phrase = [], set(), Catalogue.phrase

    def checked_phrase(catalogue, message, language, form=""):
        if message.id not in catalogue.wording[language]:
            faults.append(("no wording", language, message.id))
        return phrase(catalogue, message, language, form)

    monkeypatch.setattr(Catalogue, "phrase", checked_phrase)
    with closing(Display(SdlWindow("", size, off_screen=True), TYPEFACE)) as display:
        shell.stage.metrics = display.metrics
        for screen in tour(shell, home):
            for shell.settings.look in LOOKS:
                for shell.language in ("ru", "en"):
                    canvas = shell.stage.draw()
                    faults += [("clipped", screen, line) for line in canvas.clipped]
                    consoles = [canvas.console, *(one.console for one in canvas.underlay if isinstance(one, Tiles))]
                    letters |= {chr(code % BOLD) for console in consoles for code in np.unique(console.ch)}
                display.show(canvas)
    assert [letter for letter in letters if not letter.isspace() and not TYPEFACE.has(letter)] == []
    assert sorted(set(faults)) == []
