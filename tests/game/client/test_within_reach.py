"""Which tiles the party can walk to, by what it knows."""

from engine.texts.catalogue import Text
from game.client.map_queries import within_reach
from game.client.model import LookView, MapView, TileView, TokenView

LOOK = LookView((), ".", "#000000", None)
LEGEND = [TileView("floor", Text("a"), LOOK, walkable=True), TileView("wall", Text("a"), LOOK, walkable=False)]


def corridor(row, kind):
    return MapView("plan", LEGEND, [row], ["1" * len(row)], [TokenView(2, 0, kind, Text("a"), LOOK)], (0, 0))


def test_a_band_a_wall_or_the_unseen_ends_the_way_and_coins_do_not():
    assert within_reach(corridor("00000", "hazards")) == {(0, 0), (1, 0)}
    for row in ("000010", "0000 0"):
        assert within_reach(corridor(row, "coins")) == {(x, 0) for x in range(4)}
