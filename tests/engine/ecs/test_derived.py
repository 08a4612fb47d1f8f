"""A kept answer is always the one that working it out again would give."""

from contextlib import suppress
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import RuleError, component
from engine.ecs.components import layout_of
from engine.ecs.derived import derived
from engine.ecs.store import ROOT, Identity, Key, Spawned, Store


@component("test.Weight")
@dataclass(frozen=True)
class Weight:
    pounds: int


@component("test.Shelf", indexed=True)
@dataclass(frozen=True)
class Shelf:
    number: int


def new_store():
    return Store({kind: layout_of(kind) for kind in (Identity, Spawned, Key, Weight, Shelf)})


QUESTIONS = [
    lambda store: [store.find(entity, Weight) for entity in store.having(Shelf(0))],
    lambda store: [store.has(entity, Weight) for entity in range(2, 5)],
    lambda store: [store.exists(entity) for entity in range(2, 5)],
    lambda store: store.find(store.keyed("1"), Shelf),
    lambda store: store.the(Spawned),
    lambda store: store.every(Weight),
    lambda store: sum(store.get(entity, Weight).pounds for entity in range(2, 5) if store.has(entity, Weight)),
    lambda store: [store.components(entity) for entity in store.entities()],
]
KEPT = [derived(question) for question in QUESTIONS]
NESTED = [derived(lambda store, inner=inner: [inner(store)]) for inner in KEPT]
DEEDS = {
    "spawn": lambda store, _, n: store.spawn(Key(str(n)), Shelf(n)),
    "weigh": lambda store, entity, n: store.set(entity, Weight(n)),
    "shelve": lambda store, entity, n: store.set(entity, Shelf(n)),
    "strip": lambda store, entity, n: store.remove(entity, (Weight, Key)[n]),
    "despawn": lambda store, entity, _: store.despawn(entity),
}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(list(DEEDS)), st.integers(0, 3), st.integers(0, 1), st.booleans())))
def test_answers_follow_every_write_and_every_rollback(deeds):
    store = new_store()

    def check():
        truth = [question(store) for question in QUESTIONS]
        assert [kept(store) for kept in KEPT] == truth
        assert [nested(store)[0] for nested in NESTED] == truth

    for deed, which, number, is_undone in deeds:
        with suppress(InterruptedError), store.transaction():
            alive = store.entities()[1:] or [store.spawn()]
            DEEDS[deed](store, alive[which % len(alive)], number)
            check()
            if is_undone:
                raise InterruptedError
        check()


def test_an_answer_is_worked_out_again_only_when_what_it_read_has_changed():
    store, asked = new_store(), []

    @derived
    def pounds(store, entity):
        asked.append(entity)
        return store.get(entity, Weight).pounds

    with store.transaction():
        light, heavy = store.spawn(Weight(1)), store.spawn(Weight(9))
        assert (pounds(store, light), pounds(store, heavy)) == (1, 9)
        store.set(heavy, Weight(10))
        store.set(light, Weight(1), Shelf(3))
        assert (pounds(store, light), pounds(store, heavy)) == (1, 10)
    assert asked == [light, heavy, heavy]


def test_an_answer_stands_when_a_count_that_it_rests_on_comes_out_the_same():
    store, asked = new_store(), []
    is_heavy = derived(lambda store: store.the(Weight).pounds > 5)
    label = derived(lambda store: asked.append(is_heavy(store)))
    for pounds in (6, 7, 8, 2, 1):
        with store.transaction():
            store.set(ROOT, Weight(pounds))
        label(store)
    assert asked == [True, False]


def test_working_out_an_answer_cannot_write_even_during_a_command():
    store = new_store()
    with store.transaction(), pytest.raises(RuleError):
        derived(lambda store: store.set(ROOT, Weight(1)))(store)
