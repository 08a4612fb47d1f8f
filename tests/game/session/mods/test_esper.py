"""What esper's README teaches works in a mod, and is then saved, replayed and undone; or it is refused by name."""

import re
import textwrap
from pathlib import Path

import esper
import pytest
from click.testing import CliRunner

from engine import RuleError
from engine.errors import EngineError
from game import Game, Hero, RiskPoints
from game.cli import commands
from game.session.game_session import rules_with

HEAD = """
import sys
from dataclasses import dataclass
import esper
from esper import add_component
from engine import ROOT, Begin, System, component, on, text
from game import Hero, Panel, PanelRow, RiskPoints, Showing

@component("probe.Count")
@dataclass(frozen=True)
class Count:
    n: int = 0

class Shows(System):
    @on(Showing)
    def show(self, world, showing):
        rows = [PanelRow(text("x"), gauge=(count.n, entity)) for entity, count in esper.get_component(Count)]
        showing.panels.append(Panel(text("x"), rows))
"""
COUNTER = """
class Counter(esper.Processor):
    def process(self):
        add_component(ROOT, Count((esper.try_component(ROOT, Count) or Count()).n + 1))
"""


@pytest.fixture
def mod(tmp_path):
    def write(code, in_setup="pass"):
        (folder := tmp_path / "probe").mkdir()
        (folder / "pack.toml").write_text('id = "probe"\nversion = "1"\ncode = "probe.py"')
        setup = f"\ndef setup(registry):\n    registry.add(sys.modules[__name__])\n    {in_setup}\n"
        (folder / "en.po").write_text('msgid "x"\nmsgstr "probe"')
        (folder / "probe.py").write_text(HEAD + textwrap.dedent(code) + setup)
        return [folder]

    return write


def new(mods, **named):
    return Game.new("1", adventure="toll_fort", mods=mods, **named)


def play(game, times=1):
    for _ in range(times):
        game.apply(game.choices()[0])


def counts(game):
    return [row["gauge"] for row in game.view()["panels"][0]["rows"]]


def in_a_processor(line):
    return f"class Probe(esper.Processor):\n    def process(self, world):\n        {line}"


def test_esper_gives_the_games_ids_in_a_new_game_after_an_undo_and_after_a_load(tmp_path):
    def ids(game):
        heroes = [hero["id"] for hero in game.view()["party"]]
        assert [entity for entity, _ in esper.get_components(Hero, RiskPoints)] == sorted(heroes)
        assert sorted(esper._entities) == game._game_session.session.world.entities()
        return heroes

    with new([]) as game:
        heroes = ids(game)
        with game._game_session.session.trial("other"):
            play(game, 9)
        play(game, 5)
        game.save(tmp_path / "a.save")
        assert ids(game) == heroes
    with Game.load(tmp_path / "a.save") as game:
        assert ids(game) == heroes


def test_the_systems_are_the_worlds_processors_in_running_order():
    with new([]) as game:
        systems = game._game_session.rules.registry.systems
        assert (esper._processors, esper.get_processor(type(systems[3]))) == (systems, systems[3])


def test_a_processor_runs_once_a_command_and_its_writes_are_seen_saved_and_replayed(mod, tmp_path):
    with new(mods := mod(COUNTER), record=tmp_path / "a.run") as game:
        assert counts(game) == []
        play(game, 7)
        game.save(tmp_path / "a.save")
        assert counts(game) == [[7, 1]]
    with Game.load(tmp_path / "a.save", mods) as game:
        play(game)
        assert counts(game) == [[8, 1]]
    assert (
        CliRunner().invoke(commands, ["verify", "--film", "--mod", str(mods[0]), str(tmp_path / "a.run")]).exit_code
        == 0
    )
    assert CliRunner().invoke(commands, ["check", str(mods[0])]).exit_code == 0


def test_entities_come_and_go_through_esper_and_a_fault_undoes_it_all(mod):
    code = """
    class Churn(esper.Processor):
        def process(self, *args, **kwargs):
            born = esper.create_entity(Count(len(old := esper.get_component(Count))))
            assert esper.has_components(born, Count) and esper.components_for_entity(born) == (Count(len(old)),)
            for entity, count in old:
                assert esper.remove_component(entity, Count) == count and not esper.try_components(entity, Count)
                esper.delete_entity(entity)
                assert not esper.entity_exists(entity) and entity not in esper.get_entities()
                assert count.n == 0, "the third time"
    """
    with new(mod(code)) as game:
        play(game, 2)
        before = game.digest(), counts(game)
        with pytest.raises(RuleError, match="the third time"):
            play(game)
        assert ((game.digest(), counts(game)), [n for n, _ in counts(game)]) == (before, [1])


def test_processors_run_by_priority(mod):
    doubler = """
class Doubler(esper.Processor):
    priority = 1
    def process(self):
        add_component(ROOT, Count(2 * (esper.try_component(ROOT, Count) or Count()).n))
"""
    with new(mod(COUNTER + doubler)) as game:
        play(game, 3)
        assert counts(game) == [[((0 * 2 + 1) * 2 + 1) * 2 + 1, 1]]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("esper.dispatch_event('x')", "esper.dispatch_event.*world.emit"),
        ("esper.set_handler('x', print)", "esper.set_handler.*@on"),
        ("esper.add_processor(self)", "esper.add_processor.*registry.add"),
        ("esper.process()", "esper.process.*registry.add"),
        ("esper.switch_world('other')", "esper.switch_world.*one world"),
        ("esper.clear_database()", "esper.clear_database.*world.despawn"),
        ("add_component(ROOT, Count(), type_alias=Hero)", "type_alias"),
        ("add_component(ROOT, object())", "object is not a registered component.*@component"),
        ("esper.get_component(RiskPoints)[0][1].now = 0", "world.set"),
        ("self.turns = 1", "Probe changed its own attributes"),
    ],
)
def test_what_cannot_work_in_a_game_is_refused_with_what_to_do(mod, line, told):
    with new(mod(in_a_processor(line))) as game:
        before = game.digest()
        with pytest.raises(RuleError, match=told):
            play(game)
        assert game.digest() == before


@pytest.mark.parametrize(
    ("code", "in_setup", "told"),
    [
        (COUNTER, "esper.add_processor(Counter())", "esper.add_processor.*registry.add"),
        ("esper.create_entity(Count())", "pass", r"esper.create_entity.*@on\(Begin\)"),
        ("class P(esper.Processor):\n    def __init__(self, n): pass", "pass", "P must take no arguments"),
        ("class S(System):\n    def process(self): pass", "pass", "S has its own process"),
        ("", "registry.remove('base.Moral')", "no system 'base.Moral'.*base.Morale"),
        ("class S(System):\n    after = ('base.Moral',)", "pass", "S waits for 'base.Moral'.*base.Morale"),
    ],
)
def test_what_cannot_work_is_refused_when_the_mod_is_loaded(mod, code, in_setup, told):
    with new([]), pytest.raises(EngineError, match=told):
        new(mod(code, in_setup))


def test_a_write_between_commands_is_refused_and_another_world_is_untouched():
    with new([]) as game:
        before = game.digest()
        with pytest.raises(RuleError, match="only by a command"):
            esper.create_entity()
        esper.switch_world("the program's own")
        own = esper.create_entity([])
        play(game)
        esper.switch_world("the program's own")
        assert (esper.get_component(list), game.digest() != before) == ([(own, [])], True)
    esper.switch_world("default")
    esper.delete_world("the program's own")


def test_a_query_gives_those_with_every_kind_in_id_order():
    with new([]) as game:
        world = game._game_session.session.world
        both = [one for one in world.entities() if world.has(one, Hero) and world.has(one, RiskPoints)]
        assert world.query(RiskPoints, Hero) == [
            (one, (world.get(one, RiskPoints), world.get(one, Hero))) for one in both
        ]
        assert (len(both), world.query(Hero, int)) == (5, [])


def names_in(mods):
    registry = rules_with(mods).registry
    return [registry.names[type(system)] for system in registry.systems], registry.systems


def test_systems_are_removed_replaced_and_ordered_by_name(mod):
    code = """
    class Mine(System): pass
    class EarlySystem(System):
        before = ("base.Luck", "absent.Whatever")
    """
    usual, _ = names_in([])
    names, systems = names_in(mod(code, "registry.remove('base.Noise'); registry.replace('base.Morale', Mine)"))
    assert sorted(names) == sorted({*usual, "probe.Shows", "probe.Early"} - {"base.Noise"})
    assert type(systems[names.index("base.Morale")]).__name__ == "Mine"
    assert names.index("probe.Early") < names.index("base.Luck")
    assert names[names.index("base.Morale") - 1] == usual[usual.index("base.Morale") - 1]


def test_the_page_shows_a_mod_that_works(tmp_path, request):
    page = Path(request.config.rootpath, "docs", "esper.md").read_text("utf-8")
    (tmp_path / "pack.toml").write_text('id = "scars"\nversion = "1"\ncode = "scars.py"')
    (tmp_path / "scars.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    with new([tmp_path]) as game:
        world, hero = game._game_session.session.world, game.view()["party"][0]["id"]
        with game._game_session.session.change():
            world.set(hero, RiskPoints(1, 10))
        play(game, 2)
        assert [one.commands_in_pain for one in world.components(hero) if type(one).__name__ == "Scars"] == [2]
