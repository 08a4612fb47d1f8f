"""Codes to share a game by, and the seed of the day."""

from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import SetupError
from game.rules.core.options import settled_options
from game.session.game_session import rules_with
from game.session.runs.codes import code_of, daily_seed, read_code


@pytest.fixture(scope="module")
def content():
    return rules_with().content


@given(
    seed=st.text(min_size=1, max_size=12).filter(str.isprintable),
    options=st.fixed_dictionaries(
        {},
        optional={
            "preset": st.sampled_from(["book", "quick"]),
            "cards": st.just("open"),
            "adventure": st.just("old_mill"),
        },
    ),
)
def test_a_code_is_one_word_that_gives_the_game_back(content, seed, options):
    code = code_of(content, seed, dict(settled_options(content, options)))
    read_seed, read_options = read_code(content, f" {code}\n")
    assert code.split() == [code]
    assert (read_seed, settled_options(content, read_options)) == (seed, settled_options(content, options))


def test_a_code_leaves_out_what_its_preset_sets(content):
    assert code_of(content, "42", dict(settled_options(content, {"preset": "quick"}))) == "EL:42:quick"


@pytest.mark.parametrize(
    ("code", "cause"), [("42", "such as"), ("EL:42", "such as"), ("EL:42:bok", "book"), ("EL::book", "seed")]
)
def test_a_bad_code_is_refused_with_the_cause(content, code, cause):
    with pytest.raises(SetupError, match=cause):
        read_code(content, code)


def test_the_day_is_the_one_in_greenwich():
    assert daily_seed(datetime(2027, 1, 1, 1, tzinfo=timezone(timedelta(hours=3)))) == "daily-2026-12-31"
