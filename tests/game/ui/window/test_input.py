"""Keys on other layouts, and the widgets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tcod.event import KeyDown, KeySym, Modifier, Scancode, TextInput

from engine.texts.locales import LOCALE_VARIABLES
from engine.window.drawing.geometry import LEAST_COLUMNS, LEAST_ROWS, Metrics
from engine.window.input import Press, translate
from engine.window.widgets.field import Field
from engine.window.widgets.prose import Span, plain, wrap
from game.client.language import first_spoken


def pressed(scancode, sym, text, mod=Modifier.NONE):
    events = [KeyDown(scancode=scancode, sym=sym, mod=mod), *[TextInput(text=text)] * bool(text)]
    return translate(events, lambda x, y: (x, y))


@pytest.mark.parametrize(
    ("scancode", "sym", "text", "key"),
    [
        (Scancode.N1, KeySym.AMPERSAND, "&", "1"),  # AZERTY
        (Scancode.SEMICOLON, KeySym.M, "m", "m"),
        (Scancode.M, KeySym.COMMA, ",", ","),
        (Scancode.X, KeySym.X, "ч", "x"),  # Russian
        (Scancode.X, KeySym.UNKNOWN, "ч", "x"),
        (Scancode.KP_8, KeySym.KP_8, "8", "kp_8"),  # Num Lock on, then off
        (Scancode.KP_8, KeySym.KP_8, "", "kp_8"),
    ],
)
def test_a_key_and_its_text_are_one_press_on_any_layout(scancode, sym, text, key):
    assert pressed(scancode, sym, text) == [Press(key, text)]


def test_a_shortcut_of_the_desktop_is_not_a_move():
    assert pressed(Scancode.TAB, KeySym.TAB, "", Modifier.LALT) != [Press("tab")]


@given(st.text("ab \n", max_size=60), st.integers(3, 20), st.integers(0, 2))
def test_wrapping_keeps_every_letter_within_the_width(text, width, hang):
    lines = [plain(line) for line in wrap([Span(text, (0, 0, 0))], width, hang)]
    assert max(map(len, lines)) <= width
    assert "".join("".join(lines).split()) == "".join(text.split())


@given(st.integers(1024, 8000), st.integers(640, 5000), st.sampled_from([1, 1.5, 2]))
def test_the_grid_fits_any_window_with_readable_text(width, height, density):
    grid = Metrics.fitting(width, height, density)
    assert LEAST_COLUMNS <= grid.columns <= width / grid.cell_width
    assert LEAST_ROWS <= grid.rows <= height / grid.cell_height
    assert grid.cell_width >= 8


def test_typing_replaces_a_suggestion_and_stops_at_the_limit():
    field = Field("Ivan", 3)
    field.type("Ян\x07ина")
    field.act("left")
    field.act("erase")
    assert field.text == "Яи"


@pytest.mark.parametrize(("name", "language"), [("ru_RU.UTF-8", "ru"), ("fr_FR.UTF-8", "en"), ("C", "en")])
def test_the_language_follows_the_system(monkeypatch, name, language):
    for variable in LOCALE_VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", name)
    assert first_spoken() == language
