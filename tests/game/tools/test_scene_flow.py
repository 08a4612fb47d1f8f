"""`scout`, `print` and `check` follow scenes by what their verbs declare, at any length."""

import html
import re
import sys
from contextlib import closing

import pytest
from small_game import write_pack

from engine import counter
from game.rules.core.options import settled_options
from game.session.game_session import GameSession, rules_with
from game.tools.check import problems_with
from game.tools.gm_book.render import book_for
from game.tools.scout.seed_report import SeedReport

ALONE = {"adventure": "hut"}
HUT = """
[adventures.hut]
name.en = "the Hut"
about.en = "Somebody is at home."
levels = [0, 1]
seal_xp = 300
party = "ready"
entrance = "porch"
rooms.porch = { name.en = "the porch", text.en = "The steps creak.", at = [0, 0], on_return = "hut.start" }
rooms.loft = { name.en = "the loft", text.en = "Dust.", at = [1, 0], scene = "hut.seal", doors.porch = "door" }

[hut.seal]
seal = "hut"
"""
VERBS = '''
import sys
from dataclasses import dataclass
from engine import Block, Condition, Flow, PassageId, System, Verb, behaviour, branch, enter_block, on, set_counter

@behaviour
@dataclass(frozen=True)
class Leap(Verb):
    """Its passage, flag and item are made up in code, so that no field's type gives them away."""
    leap: str
    prize: str = "wine"

    def scene_flow(self):
        return Flow(jumps=["hut." + self.leap], falls_through=False, sets=["hut.leapt"], gives=[self.prize])

@behaviour
@dataclass(frozen=True)
class Both(Verb):
    both: tuple[Block, ...]

    def scene_flow(self):
        return Flow(blocks=self.both, runs="all", falls_through=False)

@behaviour
@dataclass(frozen=True)
class Silent(Verb):
    silent: tuple[PassageId, ...]
    then: Block = ()

@behaviour
@dataclass(frozen=True)
class Wet(Condition):
    wet: str

    def scene_flow(self):
        return Flow(reads=[self.wet])

class HutSystem(System):
    @on(Leap)
    def leap(self, world, verb):
        set_counter(world, "hut.leapt", 1)
        branch(world, "hut." + verb.leap)

    @on(Both)
    def both(self, world, verb):
        enter_block(world, 0)

def setup(registry):
    registry.add(sys.modules[__name__])
'''
LEAPING = """
[hut.start]
both = [{ count = { "hut.steps" = 1 } }, { give = "halberd", count = { "hut.steps" = 2 } }]
leap = "bank"
give = "dagger"

[hut.bank]
if = { flag = "hut.leapt" }
give = "battle_axe"
"""


@pytest.fixture
def hut(tmp_path):
    def write(passages, name="hut", castle=HUT):
        files = {"book/hut.toml": castle + passages, "verbs.py": VERBS}
        return [write_pack(tmp_path / name, files, 'code = "verbs.py"').folder]

    return write


def scouted(mods):
    content = rules_with(mods).content
    return SeedReport(content, "1", dict(settled_options(content, ALONE))).site("hut").items


def printed(mods):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", book_for(rules_with(mods), "1", ALONE, "en"))).split())


def checked(mods):
    return [problem.message for problem in problems_with(mods, range(1))]


def test_play_runs_the_blocks_that_a_verb_declares(hut):
    mods = hut(LEAPING, castle=HUT.replace("on_return", "scene"))
    with closing(GameSession.begin(rules_with(mods), 1, ALONE)) as game:
        assert (counter(game.session.world, "hut.steps"), counter(game.session.world, "hut.leapt")) == (1 + 2, 1)


def test_scout_follows_a_declared_verb_and_not_past_it(hut):
    assert scouted(hut(LEAPING)) == ["battle_axe", "halberd", "wine"]


def test_print_shows_a_declared_verbs_blocks_gift_flag_and_jump_and_nothing_past_it(hut):
    own = "A mod's own rule, to play as you see fit:"
    assert re.search(
        rf"{own} both = …, …. Counter (\d+) \+1. The party gets: halberd. Counter \1 \+2. "
        rf"{own} leap = bank, prize = wine. The party gets: wine. Tick (\d+). {own} (§\d+). "
        r"\3 If \2 is ticked: The party gets: battle axe.",
        printed(hut(LEAPING)),
    )


def test_check_knows_the_passage_that_a_declared_verb_leads_to_and_its_flag(hut):
    assert checked(hut(LEAPING)) == []


def test_check_lets_a_declared_gift_open_a_door(hut):
    locked = HUT.replace('"door"', '{ kind = "locked", key = "wine" }')
    assert checked(hut(LEAPING, castle=locked)) == []
    keyless = LEAPING.replace('leap = "bank"', 'leap = "bank"\nprize = "dagger"')
    assert [message for message in checked(hut(keyless, "keyless", locked)) if "this room cannot be reached" in message]


@pytest.mark.parametrize(
    ("start", "mistake"),
    [
        ('leap = "start"', "this scene loops without end: hut.start → hut.start"),
        ('both = [{ xp = 1 }, { goto = "hut.start" }]', "this scene loops without end: hut.start → hut.start"),
        ('leap = "nowhere"', "there is no passage 'hut.nowhere'"),
        ('leap = "seal"\nprize = "whine"', "there is no item 'whine'; did you mean 'wine'?"),
        ('if = { wet = "hut.rain" }', "there is no scene that raises the flag 'hut.rain'"),
    ],
)
def test_check_finds_mistakes_in_what_is_declared(hut, start, mistake):
    (message,) = checked(hut(f"[hut.start]\n{start}"))
    assert mistake in message


def test_a_verb_that_declares_nothing_may_do_whatever_its_fields_allow(hut):
    mods = hut("""
    [hut.start]
    silent = ["hut.bank"]
    then = { give = "halberd" }
    give = "dagger"
    goto = "hut.start"

    [hut.bank]
    give = "battle_axe"
    """)
    assert scouted(mods) == ["battle_axe", "dagger", "halberd"]
    assert re.search(r"silent = §\d+, then = …. The party gets: halberd. The party gets: plain dagger.", printed(mods))
    assert checked(mods) == []


@pytest.mark.parametrize(
    ("start", "items"),
    [
        ('do = [{ choices = [{ en = "On", goto = "hut.seal" }] }, { give = "wine" }]', []),
        ('do = [{ choices = [{ en = "On", pay = 1, goto = "hut.seal" }] }, { give = "wine" }]', ["wine"]),
        ('if = { flag = "hut.f" }\nset = "hut.f"\ngive = "wine"', []),
        ('do = [{ if = { flag = "hut.f" }, give = "wine" }, { set = "hut.f" }]', ["wine"]),
    ],
)
def test_scout_leaves_out_only_what_no_party_can_reach(hut, start, items):
    assert scouted(hut(f"[hut.start]\n{start}")) == items


def chain(length, last='give = "wine"'):
    """Each passage needs the flag of the one before, and settles its quest."""
    links = (
        f'[hut.p{n}]\nif = {{ flag = "hut.f{n}" }}\nelse = "hut.p{n + 1}"\nset = "hut.f{n + 1}"\n'
        f'quest = "q{n + 1}"\nentry.en = "On"\nsettled = "q{n + 1}"\ngoto = "hut.p{n + 1}"\n'
        for n in range(length)
    )
    return f'[hut.start]\nset = "hut.f0"\ngoto = "hut.p0"\n{"".join(links)}[hut.p{length}]\n{last}'


def calls_made_by(tool, mods):
    """Return a tool's result, and how many functions it called or resumed."""
    rules_with(mods)
    calls = 0

    def count(_frame, _event, _argument):
        nonlocal calls
        calls += 1

    before = sys.gettrace()
    sys.settrace(count)
    try:
        return tool(mods), calls
    finally:
        sys.settrace(before)


def test_a_chain_of_5000_passages_takes_each_tool_work_in_proportion(hut):
    work = {tool: [] for tool in (scouted, printed, checked)}
    for length in (0, 500, 5000):
        mods, results = hut(chain(length), f"hut{length}"), {}
        for tool, counts in work.items():
            results[tool], calls = calls_made_by(tool, mods)
            counts.append(calls)
        assert (results[scouted], results[checked]) == (["wine"], [])
        assert results[printed].count("Otherwise: Go to") >= length
    for none, short, long in work.values():
        assert long - none < 1.2 * 10 * (short - none)


def test_a_loop_at_the_end_of_a_long_chain_is_found(hut):
    (message,) = checked(hut(chain(2000, 'goto = "hut.p1999"')))
    assert "loops without end: hut.p1999 → hut.p2000 → hut.p1999" in message
