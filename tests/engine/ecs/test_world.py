"""Entities, the journal, components, systems and the command loop."""

import gc
from dataclasses import dataclass, make_dataclass

import esper
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Entity, IllegalCommand, LoadError, Registry, System, World, component, on
from engine.ecs import store
from engine.ecs.snapshots import restore_snapshot, take_snapshot
from engine.errors import RegistrationError, RuleError
from engine.packs.content import Content
from engine.turns.agenda import Setup
from engine.turns.session import Session


@component("test.Ties", indexed=True)
@dataclass(frozen=True)
class Ties:
    friend: Entity | None = None
    kin: tuple[Entity, ...] = ()


@component("test.Leash")
@dataclass(frozen=True)
class Leash:
    master: Entity


def world_with(*classes):
    registry = Registry()
    registry.add(store, *classes)
    return World(registry, Content({}, {}))


def test_what_refers_to_a_departed_entity_is_cleared():
    world = world_with(Ties, Leash)
    with world.transaction():
        gone, other = world.spawn(), world.spawn()
        holder = world.spawn(Ties(gone, (gone, other)), Leash(gone))
        world.despawn(gone)
        assert world.spawn() not in (gone, other, holder)
    assert world.components(holder) == [Ties(None, (other,))]


@given(st.lists(st.tuples(st.sampled_from(["spawn", "tie", "untie", "despawn"]), st.integers(0, 9), st.integers(0, 9))))
def test_any_writes_are_undone_by_an_exception(writes):
    world = world_with(Ties, Leash)
    with world.transaction():
        first = world.spawn(Ties())
        world.spawn(Leash(first), Ties(first))
    before = take_snapshot(world)
    with pytest.raises(ZeroDivisionError), world.transaction():
        for what, *picks in writes:
            alive = world.entities()[1:] or [world.spawn()]
            one, other = (alive[pick % len(alive)] for pick in picks)
            {
                "spawn": lambda one, _: world.spawn(Leash(one)),
                "tie": lambda one, other: world.set(one, Ties(other, (one,))),
                "untie": lambda one, _: world.remove(one, Ties),
                "despawn": lambda one, _: world.despawn(one),
            }[what](one, other)
        raise ZeroDivisionError
    assert (take_snapshot(world), world.having(Ties())) == (before, [first])


def test_looking_cannot_write():
    with pytest.raises(RuleError, match="only by a command"):
        world_with(Ties).spawn(Ties())


@pytest.mark.parametrize("hint", [float, set[int], list[int], dict[str, int], tuple[float, ...], object])
def test_a_component_that_cannot_be_stored_is_refused_by_field(hint):
    with pytest.raises(RegistrationError, match=r"test\.Bad\.weight"):
        Registry().add(component("test.Bad")(make_dataclass("Bad", [("weight", hint)], frozen=True)))


def restored(old, new):
    saved, loaded = world_with(type(old)), world_with(new)
    with saved.transaction():
        entity = saved.spawn(old)
    restore_snapshot(loaded, take_snapshot(saved))
    return loaded.get(entity, new)


def versioned(*fields, **label):
    return component("test.Purse", **label)(make_dataclass("Purse", fields, frozen=True))


def test_a_component_that_has_changed_since_the_save_takes_its_default_or_its_migration():
    old = versioned(("coins", int))(7)
    assert restored(old, versioned(("coins", int), ("gems", int, 3))).gems == 3
    halves = versioned(("halves", int), version=2, migrations={1: lambda fields: {"halves": 2 * fields["coins"]}})
    assert restored(old, halves).halves == 14


def test_saved_data_is_never_dropped_silently():
    with pytest.raises(LoadError, match="gems"):
        restored(versioned(("coins", int), ("gems", int))(1, 2), versioned(("coins", int)))
    with pytest.raises(LoadError, match="newer"):
        restored(versioned(("coins", int), version=2)(1), versioned(("coins", int)))
    with pytest.raises(LoadError, match="neither the game nor any loaded mod"):
        restored(Ties(), Leash)


def test_systems_run_as_added_but_for_their_constraints_and_events_run_depth_first():
    class Late(System):
        @on(list)
        def note(self, _world, order):
            order.append("late")

    class Nesting(System):
        before = (Late,)

        @on(list)
        def note(self, world, order):
            world.emit((order,))

    class Last(System):
        @on(list)
        def note(self, _world, order):
            order.append("last")

        @on(tuple)
        def note_nested(self, _world, event):
            event[0].append("nested")

    assert world_with(Late, Nesting, Last).emit([]) == ["nested", "late", "last"]
    Late.before = (Nesting,)
    with pytest.raises(RegistrationError, match="wait for the other"):
        world_with(Late, Nesting).emit([])


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ({"do": "bet", "stake": 11}, IllegalCommand),
        ({"do": "bet", "stake": 12}, RuleError),
        ({"do": "bet", "stake": 13}, RuleError),
        ({"do": "bet", "stake": 14}, IllegalCommand),
        ({"do": "bet"}, IllegalCommand),
        ({"do": "bet", "stake": 1, "tip": 1}, IllegalCommand),
        ({"do": "proceed"}, IllegalCommand),
        ({"do": ["bet"]}, IllegalCommand),
        ("bet", IllegalCommand),
        (None, IllegalCommand),
    ],
)
def test_a_command_that_fails_changes_nothing_and_play_goes_on(toy, command, error):
    session, twin = (Session.begin(toy, Setup("seed")) for _ in range(2))
    with pytest.raises(error):
        session.apply(command, "player")
    for one in (session, twin):
        one.apply({"do": "bet", "stake": 1}, "player")
    assert session.moment() == twin.moment()


def test_a_dropped_or_closed_game_frees_its_world(toy):
    gc.collect()
    before = set(esper.list_worlds())
    dropped, closed = (Session.begin(toy, Setup("seed")) for _ in range(2))
    assert len(set(esper.list_worlds()) - before) == 2
    closed.world.close()
    del dropped
    gc.collect()
    assert set(esper.list_worlds()) == before
