"""The scene interpreter, and the packs that scenes are written in."""

from dataclasses import dataclass

import pytest

from engine import ROOT, Begin, Step, System, component, on
from engine.errors import PackError, RuleError
from engine.scenes.interpreter import Scene
from engine.turns.agenda import PersonAsGm, Setup
from engine.turns.session import Session

TALE = """
[tale.start]
goto = "tale.cross"
say.en = "one"
note.en = "secret"
do = [{ once = "seen", say.en = "first time" }, { if = { flag = "never" }, say.en = "no" }, { count = { turns = 1 } }]

[tale.cross]
choices = [
  { en = "again", unless = { at_least = { turns = 2 } }, goto = "tale.start" },
  { en = "on", say.en = "two", choices = [{ en = "hidden", if = { flag = "never" } }] },
]
"""


@component("test.Curtain")
@dataclass(frozen=True)
class Curtain(Step):
    pass


class Teller(System):
    @on(Begin)
    def begin(self, world, _begin):
        if world.option("gm") == "person":
            world.set(ROOT, PersonAsGm())
        world.push(Scene("tale.start"), Curtain())

    @on(Curtain)
    def end(self, world, _curtain):
        world.end("won")


@pytest.fixture
def tell(make_rules):
    return lambda tale, **options: Session.begin(
        make_rules({"book/tale.toml": tale}, (Curtain, Teller)), Setup("seed", tuple(options.items()))
    )


def heard(session, seat="player"):
    return [session.rules.catalogue.phrase(line.text, "en") for line in session.log if line.is_for(seat)]


def test_verbs_run_as_written_with_guards_first_and_goto_last_and_a_save_can_fall_anywhere(tell):
    session = tell(TALE)
    for legal, option in (([0, 1], 0), ([1], 1)):
        session = Session.resume(session.rules, session.moment())
        assert [choice["option"] for choice in session.choices("player")] == legal
        session.apply({"do": "choose", "option": option}, "player")
    assert heard(session) == ["one", "first time", "again", "one", "on", "two"]
    assert (heard(session, "gm").count("secret"), session.outcome) == (2, "won")


def test_a_branch_waits_for_a_game_master_who_is_a_person(tell):
    session = tell(TALE, gm="person")
    assert (session.acting, session.choices("player")) == ("gm", [])
    session.apply({"do": "proceed"}, "gm")
    assert session.acting == "player"


def test_a_scene_that_loops_without_end_is_stopped(tell, monkeypatch):
    monkeypatch.setattr("engine.turns.session.MOST_STEPS_A_COMMAND", 100)
    with pytest.raises(RuleError, match="no prompt after"):
        tell('[tale.start]\ngoto = "tale.start"')


def test_every_mistake_is_reported_with_its_line_and_the_nearest_name(tell):
    with pytest.raises(PackError) as caught:
        tell('[tale.start]\ngoto = "tale.strat"\n\n[tale.next]\nsayy.en = "x"\ncount = { a = "b" }')
    problems = {problem.line: problem.message for problem in caught.value.problems}
    assert "did you mean 'tale.start'" in problems[2]
    assert "did you mean 'say'" in problems[5]
    assert "expected a whole number" in problems[6]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_file_is_read_as_editors_save_it(tell, encoding):
    assert heard(tell('[tale.start]\r\nsay.en = "Ёж"\r\n'.encode(encoding))) == ["Ёж"]


def test_the_fingerprint_follows_rules_and_not_wording(make_rules):
    first, reworded, changed = (
        make_rules({"book/tale.toml": TALE.replace(*change)}).fingerprint
        for change in (("", ""), ('"one"', '"uno"'), ("turns = 2", "turns = 3"))
    )
    assert first == reworded != changed
