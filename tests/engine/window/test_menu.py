"""A menu of many rows."""

from engine.app.page_layout import THEME
from engine.window.clock import Clock
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Metrics, Rect
from engine.window.widgets.menu import LazyRows, Menu, Row


def test_a_long_list_makes_only_the_rows_in_sight_and_gives_each_one_line():
    made, menu, canvas = [], Menu(), Canvas(Metrics(30, 5, 8, 16), THEME, Clock())
    rows = LazyRows(range(1000), lambda number: made.append(number) or Row(f"run {number} " + "long " * 9, list))
    menu.act("last", rows)
    assert menu.height(rows, 30, THEME) == 1000
    menu.draw(canvas, Rect(0, 0, 30, 5), rows)
    assert made == [995, 996, 997, 998, 999]
    assert all(f"run {n}" in line and "…" in line for n, line in zip(made, canvas.text().split("\n"), strict=True))
