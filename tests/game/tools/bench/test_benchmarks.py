"""The benchmarks run. What they measure is not judged here."""

import pytest

from game.session.folders import home_folder
from game.tools.bench import BENCHMARKS, measure
from game.tools.bench.release import FOLDER_VARIABLE
from game.tools.bench.windows.program import PACKAGES, SCREEN_VARIABLES

LINES = {
    "frame": 3,
    "launch": 1,
    "history": 3,
    "idle": 2,
    "verify": 2,
    "bot": 1,
    "seek": 5,
    "scout": 3,
    "memory": 2,
    "board": 2,
    "growth": 8,
}


@pytest.mark.parametrize("name", BENCHMARKS)
def test_it_gives_its_figures_with_no_display_and_leaves_no_run(name, monkeypatch):
    for variable in SCREEN_VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("SDL_VIDEO_DRIVER", "dummy")
    monkeypatch.setenv(FOLDER_VARIABLE, str(PACKAGES))  # A clone may have no history.
    runs = list(home_folder().glob("runs/*"))
    figures = list(measure(name, is_quick=True))
    assert len(figures) == LINES[name]
    assert all(figure.value >= 0 and figure.baseline >= 0 for figure in figures)
    assert all("dummy driver" in figure.beside for figure in figures if name in ("frame", "launch", "idle"))
    assert list(home_folder().glob("runs/*")) == runs
