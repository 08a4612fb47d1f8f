"""The changes between two views turn the one into the other."""

from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct

from engine import Text
from engine.ecs.snapshots import as_json, as_stored
from engine.storage.runs.film import TEXT_ID, play_frame
from engine.storage.runs.records import Frame
from engine.storage.runs.view_changes import changes_between, without_overwritten


class Pair(Struct):
    left: object
    right: object


class Sparse(Struct, omit_defaults=True):
    first: object = 0
    second: object = 0


VIEWS = st.recursive(
    st.integers(0, 2) | st.none() | st.lists(st.integers(0, 1), max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from("ab"), inner)
        | st.builds(Pair, inner, inner)
        | st.builds(Sparse, inner, inner)
    ),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(VIEWS, VIEWS)
def test_a_frame_turns_the_old_view_into_the_new(old, new):
    frame = Frame.inflated(Frame(list(changes_between(old, new, []))).deflated())
    assert play_frame(as_stored(old), frame) == as_stored(new)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(VIEWS | st.lists(st.lists(st.integers(0, 1), max_size=2), max_size=4), min_size=2, max_size=6))
def test_a_seek_that_leaves_out_what_is_written_over_ends_at_the_same_view(views):
    changes = [change for old, new in pairwise(views) if old != new for change in changes_between(old, new, [])]
    frame = Frame.inflated(Frame(without_overwritten(changes)).deflated())
    assert play_frame(as_stored(views[0]), frame) == as_stored(views[-1])


def test_only_what_differs_is_given_and_a_text_is_given_whole():
    old, new = Pair([1, 2, 3, 4], Text("coins", {"n": 1})), Pair([1, 9, 9, 3, 4], Text("coins", {"n": 2}))
    assert list(changes_between(old, new, [])) == [(["left", (1, 2)], [9, 9]), (["right"], new.right)]


def test_texts_are_found_at_any_depth_but_not_in_what_a_player_has_typed():
    view = Pair({"id": "tile", "walkable": True}, [Text('a"b', {"who": Text("c"), "typed": '{"id":"d"}'})])
    assert TEXT_ID.findall(as_json(view)) == [rb'"a\"b"', b'"c"']


def test_a_list_that_is_mostly_new_is_written_whole():
    old = list(range(12))
    assert list(changes_between(old, [0, *"abcdefgh"], [])) == [([], [0, *"abcdefgh"])]
    assert list(changes_between(old, [0, 1, 2, 3, *"abcdefgh"], [])) == [([(4, 12)], [*"abcdefgh"])]
