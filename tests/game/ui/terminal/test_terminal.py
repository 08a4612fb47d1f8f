"""`play --text`, played by typing."""

import random
import re
import signal
from pathlib import Path

import pytest
from msgspec.structs import replace
from tabletop import Tabletop, hero

from engine.errors import WriteError
from engine.texts.catalogue import Text
from game import Game
from game.bots import make_bot
from game.client.choices import Submenu, asked_fields, completed
from game.client.content.rulebook import Chapter
from game.client.model import ChoiceView, OddsView
from game.client.seating import OneScreen
from game.client.settings import read_settings
from game.session.game_session import GameSession, rules_with
from game.ui import terminal
from game.ui.terminal import pages, rows
from game.ui.terminal.line_io import LineIO
from game.ui.terminal.log import need_of
from game.ui.terminal.menu import TextMenu

QUICK, FORT = {"preset": "quick"}, {"adventure": "toll_fort"}
TO_THE_FORD = ("Explore", "go", "Tollmen")
TO_BATTLE = (*TO_THE_FORD, "Draw steel")
UNSPEAKABLE = re.compile(r"[^\w\s.,:;!?%+'\"“”«»„‘’()№…—/=-]|terminal\.|\d–\d")


def the_run(home):
    (file,) = (home / "runs").glob("*.run")
    return file


def view_of(file):
    with Game.load(file) as game:
        return game.view()


def keys_for(command, menu):
    """What to type for a command, or None if no row gives it."""
    for number, entry in enumerate(menu.entries, 1):
        if isinstance(entry, Submenu):
            if inner := keys_for(command, entry):
                return [number, *inner]
        elif not entry.barred:
            values = {field.name: command.get(field.name) for field in asked_fields(entry)}
            if completed(entry, values, command.get("threshold")) == command:
                return [number, *values.values(), *["yes"] * bool(entry.warning)]
    return None


def careful_typist(monkeypatch):
    """The careful bot, which has to find each of its commands in the numbered lists."""
    tables, begin = [], GameSession.begin
    monkeypatch.setattr(GameSession, "begin", lambda *args: tables.append(begin(*args)) or tables[0])
    menus, show = [], TextMenu.show
    monkeypatch.setattr(TextMenu, "show", lambda menu, view: menus.append(menu) or show(menu, view))

    def answers():
        (table,) = tables
        bot = make_bot("careful", table.seed, table.rules.content)
        while True:
            command, prompt = bot.decide(table), table.view().prompt
            if "threshold" in command:
                yield from ("risk", command["threshold"])
            yield from ["0"] * 3 * (prompt.kind == "shopping")
            keys, before = keys_for(command, menus[-1]), table.commands
            assert keys, command
            yield from keys
            assert table.commands > before, command

    typing = answers()
    return lambda _said: str(next(typing))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_adventure_is_played_to_its_end_by_typing(play, home, monkeypatch, language):
    said = play(then=careful_typist(monkeypatch), options=FORT, language=language)
    (story,) = (home / "stories").iterdir()
    assert view_of(the_run(home))["outcome"]
    assert str(story) in said[-1]
    assert story.read_text("utf-8").split("\n\n")[-1].strip() in said[-1]
    assert UNSPEAKABLE.findall("".join(said)) == []


@pytest.mark.parametrize(("language", "options"), [("en", FORT), ("ru", {"preset": "book"})])
def test_whatever_is_typed_the_answer_can_be_spoken(play, language, options):
    luck = random.Random(1)
    words = ["look", "map", "party", "sheet", "i", "spells", "journal", "odds 1", "go", "bestiary", "r", "", "0"]

    def at_random(said):
        return EOFError if len(said) > 800 else luck.choice(words if luck.random() < 0.2 else "1112233456")

    said = play(then=at_random, options=options, language=language)
    assert len(said) > 30
    assert all(said)
    assert UNSPEAKABLE.findall("".join(said)) == []


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_help_and_the_whole_rulebook_can_be_spoken(play, language):
    chapters = len(rules_with().content[Chapter])
    said = play("help", *(word for n in range(chapters) for word in ("rules", str(n + 1))), language=language)
    assert len("".join(said)) > 20_000
    assert UNSPEAKABLE.findall("".join(said)) == []


def test_every_text_that_the_terminal_names_exists_and_no_word_has_two_meanings():
    wording = rules_with().catalogue.wording
    code = "\n".join(file.read_text("utf-8") for file in Path(terminal.__file__).parent.glob("*.py"))
    named = {f"terminal.{name}" for name in re.findall(r'(?:word|word_raw)\(\s*"([a-z_.]+)"', code)}
    assert len(named) > 60
    assert named - wording["en"].keys() == set()
    orders = [key for key in wording["en"] if key.startswith("terminal.order.") and not key.endswith("yes")]
    words = [word for table in wording.values() for key in orders for word in table[key].split()]
    assert len(words) == len(set(words))


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("99", "There is no such choice. Type a number from 1 to 6"),
        ("-1", "not a choice or a known word"),
        ("1 2", "not a choice or a known word"),
        ("9" * 5000, "not a choice or a known word"),
        ("jurnal", "Did you mean journal?"),
        ("0", "This is the top list"),
        ("5", "Not available: Nobody has fallen."),
        ("sheet 9", "Heroes are numbered from 1 to 5"),
        ("sheet ilva", "Only one number may follow"),
        ("odds", "Add the number of a choice"),
        ("go", "You cannot set out just now"),
    ],
    ids=lambda value: value[:10],
)
def test_bad_input_is_explained_and_changes_nothing(play, home, typed, answer):
    assert answer in play(typed)[1]
    assert GameSession.load(the_run(home)).commands == 0


@pytest.mark.parametrize("leaving", [EOFError, KeyboardInterrupt, "q", "выход"])
@pytest.mark.parametrize("inside", [(), ("rules",), ("risk",)])
def test_leaving_from_anywhere_loses_nothing(play, home, leaving, inside):
    said = play("Take the road", *inside, leaving)
    assert f"--load {the_run(home)}" in said[-1]
    assert "Which way?" in play("Continue", seed=None, options={})[1]


def test_ctrl_c_waits_for_the_move_to_be_recorded(play, home, monkeypatch):
    apply = GameSession.apply
    monkeypatch.setattr(GameSession, "apply", lambda *args: (signal.raise_signal(signal.SIGINT), apply(*args))[1])
    assert "The game is kept" in play("Take the road", "look")[1]
    assert view_of(the_run(home))["prompt"]["kind"] == "travelling"


def test_a_save_without_its_run_is_recorded_in_a_new_one(play, home, tmp_path):
    with Game.new(seed=5, preset="quick") as game:
        game.save(tmp_path / "alone.save")
    play("Take the road", load=tmp_path / "alone.save")
    assert view_of(the_run(home))["prompt"]["kind"] == "travelling"


def test_a_save_is_listed_and_a_broken_one_does_not_stop_the_others(play, home):
    play("save", "Take the road")
    (home / "runs" / "bad.run").write_text("rubbish")
    said = play("Saved", "A game that cannot", "Saved", "A save: ", seed=None, options={})
    assert "could not be opened" in said[2]
    assert "1. Take the road." in said[4]


def test_a_full_disk_is_reported_and_play_goes_on(play, monkeypatch):
    def fail(*_):
        raise WriteError("no space")

    monkeypatch.setattr(GameSession, "save", fail)
    said = play("save", "Take the road")
    assert "could not be written" in said[1]
    assert "Which way?" in said[2]


def test_the_language_and_the_risk_are_kept(play, home):
    said = play("risk", "101", "20", "language")
    assert "That will not do" in said[2]
    assert "Что вы делаете?" in said[4]
    assert (read_settings(home).language, read_settings(home).threshold) == ("ru", 20)


def test_a_hero_is_chosen_by_their_scores_and_may_be_called_q(play, home):
    said = play("1", "Warrior", "back", "Warrior", "q", options={"preset": "book"})
    assert re.search(r"1\. \w+, list of 5\. Strength \d+, dexterity \d+", said[0])
    assert [hero["name"]["en"] for hero in view_of(the_run(home))["party"]] == ["Q"]


def test_a_journey_passes_forks_and_is_remembered_when_it_is_broken_off(play):
    said = play("Take the road", "go", "The Honey Cloister", "go", seed="11", options=QUICK | {"encounters": "rare"})
    assert said[3].count("You set out") == 3
    assert "\nFairstead.\n" in said[3]
    assert "You are bound for: the Honey Cloister" in said[3]
    assert "\n1. The Honey Cloister, " in said[4]


@pytest.mark.parametrize(("detail", "legs"), [(None, 2), (Text("detail.lurking"), 1)])
def test_a_journey_halts_at_a_fork_if_hazards_lurk_on_the_next_road(play, monkeypatch, detail, legs):
    """The fort is two roads away, and nothing happens on the first."""
    view = OneScreen.view

    def with_that_on_every_road(place):
        seen = view(place)
        choices = [replace(one, detail=detail) if one.command["do"] == "go" else one for one in seen.prompt.choices]
        return replace(seen, prompt=replace(seen.prompt, choices=choices))

    monkeypatch.setattr(OneScreen, "view", with_that_on_every_road)
    said = play("Take the road", "go", "The Toll Fort", seed="7", options=QUICK | {"encounters": "rare"})
    assert said[3].count("You set out") == legs


def test_after_a_fault_the_screen_is_still_turned_to_the_game_master(play, monkeypatch):
    monkeypatch.setattr("game.ui.terminal.pages.journal", lambda *_: 1 / 0)
    said = play("gm", "", "journal", "", options=FORT | {"gm": "person"})
    assert "Narrate" in said[2]
    assert said[4] == said[2]


def test_a_game_master_who_types_nothing_narrates_nothing(play):
    said = play("gm", "Narrate", "", "Narrate", "it rains", options=FORT | {"gm": "person"})
    assert "…" not in "".join(said[2:4])
    assert "it rains" in said[5].lower()


def test_a_door_is_heard_of_and_can_be_gone_through(play):
    said = play(*TO_THE_FORD, "Pay twenty", "go", "Door", options=FORT)
    assert re.search(r"Not yet explored, a door: \d+ steps", said[4])
    assert "The gatehouse." in said[6]


def test_a_door_that_cannot_be_reached_is_not_offered(play, monkeypatch):
    monkeypatch.setattr("game.ui.terminal.travel.within_reach", lambda plan: {plan.party})
    said = play(*TO_THE_FORD, "Pay twenty", "map", "go", options=FORT)
    assert "Unexplored beyond" in said[5]
    assert "Unexplored beyond" not in said[6]


def test_a_battle_tells_who_stands_and_why_the_odds_are_so(play):
    said = play(*TO_BATTLE, "Shoot at", "odds 1", options=FORT)
    assert "Against you: bandit 1; bandit 2; bandit 3." in said[4]
    assert re.search(r"It succeeds \d+ times in 18\. Needs \d+\.", said[6])


def test_a_long_note_is_read_once_unless_asked_for(play):
    said = play(*TO_BATTLE, "Shoot at", "", options=FORT)
    assert ["Spends no spell" in part for part in said[4:7]] == [True, False, True]


def test_a_shopper_stays_at_the_shelf_and_does_not_hear_it_again(play):
    said = play("Go to the store", "Gordei buys", "Melee", "Spear")
    assert "Melee weapons. The choices are the same." in said[4]


def test_what_cannot_be_undone_needs_a_yes(play, home):
    said = play("1", "Warrior", "", "That is everybody", "Take the road", "1", "no", "1", "yes", seed="3", options={})
    assert "more than you can carry" in said[6]
    assert "Nothing was done" in said[7]
    assert "You set out" in said[9]


@pytest.mark.parametrize(("on", "words"), [((1,), "нужно ровно 1"), ((1, 2), "нужно одно из чисел 1, 2")])
def test_one_face_is_not_called_one_of_several(on, words):
    assert need_of(LineIO(rules_with().catalogue, "ru"), None, on) == words


def test_a_fallen_hero_is_told_of_in_a_sentence_of_its_own():
    table = Tabletop(hero("elf"), hero("warrior"))
    sheet = table.fell(table.heroes[1]).sheet(1)
    assert pages._outline(LineIO(rules_with().catalogue, "ru"), sheet).endswith("воин 0-го уровня. Нет в живых.")


def test_the_odds_of_a_spell_name_the_roll_that_resists_it():
    odds = OddsView(1, 4, 0.25, (3, 6), 10, 10, None, [], resisted_at=10)
    spell = ChoiceView({"do": "cast"}, Text("Sleep"), [], None, None, None, odds, [])
    said = rows.in_full(LineIO(rules_with().catalogue, "en"), None, spell)
    assert list(said)[1].endswith("the target must then roll below 10.")


def test_the_codex_is_read_a_page_at_a_time(play):
    assert "Not a Drop. Win with no hazard slain." in play("codex", "Feats")[2]


def test_a_saga_reads_quirks_with_the_candidates_and_on_the_sheet(play):
    said = play("Take five", "sheet 1", options={"preset": "saga"})
    quirk = re.search(r"has a quirk: (.+)\.", said[1])[1]
    assert quirk in said[0] and quirk in said[2]
