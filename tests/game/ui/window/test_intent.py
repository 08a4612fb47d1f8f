"""A key, a click or a number does what the player meant by it, in the window and in text."""

import re

import pytest
from ring import Ring, after_flight
from staged import choose, press, shown
from tabletop import Tabletop, hazard, hero

from engine import ROOT
from game.client.choices import menu_of
from game.client.travel import routes_to_places
from game.rules.castle.components import At, Door, Inside
from game.rules.combat.components import Band, Branches, Unfinished
from game.rules.land.components import Lurking, Whereabouts
from game.session.game_session import GameSession
from game.ui.terminal.game_loop import GameLoop
from game.ui.terminal.line_io import LineIO
from game.ui.window.play.ending import GameActions
from game.ui.window.play.screen import Play

BACK_TO = "leads back to what you got away from"


def open_window(shell, top):
    """Returns the play screen of this tabletop, and its table."""
    table = shell.game_session = GameSession(top.session, None)
    screen = Play(shell, table, GameActions(None, None, None))
    screen.open()
    return screen, table


@pytest.fixture
def type_in(home, capsys, monkeypatch):
    """Gives all that was said. An answer with a capital takes the last row that begins so."""

    def run(top, *answers):
        said, left = [], list(answers)

        def typed(_cue):
            said.append(capsys.readouterr().out)
            if not left:
                raise EOFError
            answer = left.pop(0)
            return re.findall(rf"^(\d+)\. {answer}", "".join(said), re.M)[-1] if answer[0].isupper() else answer

        monkeypatch.setattr("builtins.input", typed)
        GameLoop(LineIO(top.session.rules.catalogue, "en"), GameSession(top.session, None), keeps_going=False).run()
        return "".join(said)

    return run


def words_on(shell):
    return " ".join(re.findall(r"\w+", shown(shell)))


def mages(*spells, count=2):
    return Tabletop(*(hero("mage", "dagger", spells=spells, level=3) for _ in range(count)))


def test_a_click_on_a_tile_beyond_a_band_asks_first(shell):
    top = after_flight()
    screen, table = open_window(shell, top)
    tile, given = (top.room("guard").x, top.room("guard").y + 1), table.commands
    screen.go_to(tile)
    assert (table.commands, "leads back" in words_on(shell)) == (given, True)
    press(shell, "return")
    assert table.commands == given
    screen.go_to(tile)
    press(shell, "2")
    assert table.commands == given + 1


def test_a_click_on_a_tile_that_has_a_way_round_goes_there_unasked(shell):
    top = after_flight().shut_doors()
    tile = (top.room("hall").x, top.room("hall").y + 1)
    open_window(shell, top)[0].go_to(tile)
    assert (top.view().map.party, top.prompt) == (tile, "exploring")


def test_in_text_a_walk_to_a_room_beyond_a_band_asks_first(type_in):
    top = after_flight()
    assert BACK_TO in type_in(top, "go", "Tower", "no")
    assert top.room_key == "porch"


def test_in_text_only_the_unexplored_door_beyond_a_band_asks_first(type_in):
    top = Ring().go_to("guard").flee_from("warg").hide_in_the_porch()
    doors = {door.rooms[1]: top.world.get(entity, At) for entity, door in top.world.every(Door)}
    steps = max(abs(doors["hall"].x - top.the(Inside).x), abs(doors["hall"].y - top.the(Inside).y))
    assert BACK_TO in type_in(top, "go", f"Door, {steps} steps", "no")
    assert BACK_TO not in type_in(top, "go", "1")
    assert top.room_key == "west"


def with_lurkers_on_the_first_road():
    top = Tabletop(hero())
    route = routes_to_places(top.view().map)[0]

    def lurk(world):
        band = world.spawn(Band("test", (("warg", 1),), Branches(), aggression=6), Unfinished("", (), Branches(), True))
        world.set(route.first, Lurking(band))

    return top.arrange(lurk), route.goal


def test_a_journey_asks_before_it_sets_out_towards_a_band_that_was_fled_from(shell, type_in):
    top, goal = with_lurkers_on_the_first_road()
    start = top.world.get(ROOT, Whereabouts)
    assert BACK_TO in type_in(top, "go", "1", "no")
    open_window(shell, top)[0].go_to((goal.x, goal.y))
    assert (top.the(Whereabouts), "leads back" in words_on(shell)) == (start, True)


@pytest.mark.parametrize("heroes", [1, 2])
def test_the_spell_menu_closes_after_a_spell_in_the_volley(shell, heroes):
    top = mages("darkness", "initiative", count=heroes).fight(hazard(), first=None)
    screen, _ = open_window(shell, top)
    choose(shell, "Cast a spell", "Initiative")
    assert not screen.choices.is_in_submenu
    press(shell, "1")
    assert top.battle


def test_the_spell_menu_closes_after_a_spell_at_leisure(shell):
    top = mages("light", "unlock").enter().go_to("cellar")
    screen, _ = open_window(shell, top)
    choose(shell, "Cast a spell")
    press(shell, "1")
    assert (top.session.commands, screen.is_walking) == (1, True)


@pytest.mark.parametrize("key", ["1", "return"])
def test_a_spell_of_flight_is_not_the_first_row(shell, key):
    top = mages("darkness", "initiative").fight(hazard(), first=None)
    open_window(shell, top)
    choose(shell, "Cast a spell")
    press(shell, key)
    assert top.battle


def test_in_text_a_spell_of_flight_is_not_the_first_row(type_in):
    top = mages("darkness", "initiative").fight(hazard(), first=None)
    type_in(top, "Cast a spell", "1")
    assert (top.session.commands, bool(top.battle)) == (1, True)


@pytest.mark.parametrize(
    ("menu", "mage"), [("Cast a spell", hero("mage", spells=["darkness"])), ("Use", hero("mage", "magic_26"))]
)
def test_flight_asks_first_when_it_is_the_only_row(shell, menu, mage):
    top = Tabletop(mage).fight(hazard())
    open_window(shell, top)
    choose(shell, menu)
    press(shell, "return", "return")
    assert top.battle
    press(shell, "1", "2")
    assert not top.battle


def test_flight_is_the_last_row_and_the_cursor_does_not_stay_on_it(shell):
    top = Tabletop(hero()).fight(hazard())
    assert menu_of(top.view().prompt).entries[-1].command["do"] == "flee"
    screen, _ = open_window(shell, top)
    top.world.loaded_faces.append(6)
    press(shell, "end", "return")
    assert (top.session.commands, screen.choices.highlighted.command["do"]) == (1, "strike")
