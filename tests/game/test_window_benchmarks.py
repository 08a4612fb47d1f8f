"""The benchmarks of the window run. What they measure is not judged here."""

import pytest

from game.bench import measure
from game.bench.windows.program import SCREEN_VARIABLES
from game.folders import home_folder


@pytest.mark.parametrize(("name", "lines"), [("frame", 2), ("launch", 1), ("idle", 2)])
def test_it_gives_its_figures_with_no_display_and_names_the_driver(name, lines, monkeypatch):
    for variable in SCREEN_VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("SDL_VIDEO_DRIVER", "dummy")
    runs = list(home_folder().glob("runs/*"))
    figures = list(measure(name, is_quick=True))
    assert len(figures) == lines
    assert all(figure.value >= 0 and figure.baseline >= 0 and "dummy driver" in figure.beside for figure in figures)
    assert list(home_folder().glob("runs/*")) == runs
