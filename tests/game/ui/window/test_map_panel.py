"""How much of a plan the play screen shows, the arrows at its edge, and those who follow the party on it."""

from itertools import pairwise

import numpy as np
import pytest
from farm import at_the_farm
from msgspec.structs import replace
from staged import blow, choice, number, plan, shown, sit, view
from tabletop import hero

from engine import Text
from engine.window.drawing.geometry import Metrics
from engine.window.drawing.layers import Raster, Tiles
from engine.window.input import Pointer
from game.client.model import FollowerView, LookView, TokenView
from game.rules.castle.components import Room
from game.rules.castle.movement.party_placement import put_party
from game.ui.window.map.trail import Trail

SIZES = [(1280, 800), (1920, 1080), (2560, 1440)]
LOOKS = ["colour", "ink", "letters"]
SIDE, MIDDLE, SIGHT = 81, 40, 12
ARROWS = "←→↑↓"
MULE = FollowerView(Text("Mule"), LookView(("mule",), "m", "#c8c8d0", None))


def field(rules, *tokens, party=(MIDDLE, MIDDLE), followers=0):
    """A plan that is all floor, and all in sight."""
    rows = ["1" * SIDE] * SIDE
    return replace(plan(rules), rows=rows, lit=rows, tokens=list(tokens), party=party, followers=[MULE] * followers)


def token(kind, dx, dy):
    return TokenView(MIDDLE + dx, MIDDLE + dy, kind, Text(kind), LookView(("bandit",), "b", "#e0a070", None))


def show(shell, floor, size=SIZES[0], look="colour", density=1.0):
    shell.settings.look, shell.stage.metrics = look, Metrics.fitting(*size, density)
    walk = choice("Walk", "walk", x=0, y=0, fields=[number("x", 0, SIDE), number("y", 0, SIDE)])
    table = sit(shell, view(choice("Explore", "explore"), walk, kind="exploring", map=floor))
    shown(shell)
    return table, shell.stage.screens[-1].map.camera


def arrows(shell):
    rect, rows = shell.stage.screens[-1].map.camera.rect, shown(shell).split("\n")
    cells = ((x, y) for y in range(rect.y, rect.bottom) for x in range(rect.x, min(rect.right, len(rows[y]))))
    return {rows[y][x]: (x + 0.5, y + 0.5) for x, y in cells if rows[y][x] in ARROWS}


@pytest.mark.parametrize("look", LOOKS)
def test_a_larger_window_shows_more_tiles_each_way(shell, look):
    windows = [show(shell, field(shell.rules), size, look)[1].window for size in SIZES]
    for smaller, larger in pairwise(windows):
        assert larger.width > smaller.width * 1.2
        assert larger.height > smaller.height * 1.2


def test_a_screen_of_twice_the_density_shows_the_same_tiles(shell):
    plain, dense = (show(shell, field(shell.rules), (1280 * n, 800 * n), density=n)[1] for n in (1, 2))
    assert (dense.window, dense.side) == (plain.window, 2 * plain.side)


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize(("arrow", "dx", "dy"), [("←", -35, 3), ("→", 35, -3), ("↑", 2, -35), ("↓", -2, 35)])
def test_what_is_seen_beyond_the_edge_has_an_arrow_that_leads_to_it(shell, look, arrow, dx, dy):
    table, _ = show(shell, field(shell.rules, token("chest", dx, dy)), look=look)
    assert list(arrows(shell)) == [arrow]
    shell.stage.receive(Pointer(*arrows(shell)[arrow], click=True))
    assert table.commands == [{"do": "walk", "x": MIDDLE + dx, "y": MIDDLE + dy}]


def test_of_two_far_bands_the_nearer_is_on_the_screen_and_the_other_has_an_arrow(shell):
    near, far = token("hazards", 0, 1 - SIGHT), token("hazards", 0, SIGHT)
    _, camera = show(shell, field(shell.rules, near, far))
    assert (camera.shows(near.point), camera.shows((MIDDLE, MIDDLE)), list(arrows(shell))) == (True, True, ["↓"])


def test_arrows_hide_neither_a_band_at_the_edge_nor_each_other(shell):
    band = token("hazards", 0, -SIGHT)
    _, camera = show(shell, field(shell.rules, band, token("chest", 0, -30), token("thing", 0, -31)))
    cells, row = camera.cells_over(band.point), shown(shell).split("\n")[camera.rect.y][: camera.rect.right]
    assert (cells.y, row.count("↑"), row[cells.x - 4 : cells.right].strip()) == (camera.rect.y, 2, "")


def test_what_is_on_the_screen_or_only_remembered_has_no_arrow(shell):
    floor = field(shell.rules, token("chest", 2, 2), token("hazards", 0, -35))
    show(shell, replace(floor, lit=["0" * SIDE] * 10 + floor.lit[10:]))
    assert arrows(shell) == {}


def test_the_dice_cover_no_arrow(shell):
    show(shell, field(shell.rules, token("chest", 0, 35)))
    board = shell.stage.screens[-1]
    board.follow(board.view, [blow()], is_heard=False)
    assert (list(arrows(shell)), board.map.camera.covered) == (["↓"], 1)


def spots(floor):
    return [one.point for one in floor.tokens if one.kind == "follower"]


def test_followers_keep_in_file_behind_the_party_round_a_corner(shell):
    trail = Trail()
    for party in ((10, 10), (15, 10), (15, 11)):
        peopled = trail.with_followers(field(shell.rules, party=party, followers=3))
    assert spots(peopled) == [(15, 10), (14, 10), (13, 10)]


def test_followers_with_no_trail_stand_beside_the_party_on_free_tiles(shell):
    floor = replace(plan(shell.rules), party=(7, 1), followers=[MULE] * 2)
    floor.legend[0] = replace(floor.legend[0], walkable=False)
    assert sorted(spots(Trail().with_followers(floor))) == [(6, 2), (7, 2)]
    assert [one.kind for one in floor.tokens] == ["chest"]


@pytest.mark.parametrize("look", LOOKS)
def test_a_follower_is_drawn_on_one_tile(shell, look):
    def picture(followers):
        _, camera = show(shell, field(shell.rules, followers=followers), look=look)
        layer = [one for one in shell.stage.draw().underlay if isinstance(one, Raster | Tiles)][-1]
        cells = layer.console.ch if look == "letters" else layer.pixels
        return cells.reshape(camera.window.height, -1, camera.window.width, cells[0].size // camera.window.width)

    assert np.count_nonzero((picture(1) != picture(0)).any(axis=(1, 3))) == 1


def test_companions_follow_everywhere_and_animals_only_outdoors():
    table = at_the_farm(hero("elf", "mule", "cart"), hero("elf", "cart"), hero("elf", "warhorse")).scene("friend")
    assert [one.look.ids[0] for one in table.view().map.followers] == ["guard", "mule", "cart", "warhorse"]
    hut = table.world.get(table.world.keyed("room:farm/hut"), Room)
    table.arrange(lambda world: put_party(world, hut.plan, (hut.x, hut.y)))
    assert [one.look.ids[0] for one in table.view().map.followers] == ["guard"]


def test_followers_are_in_nobodys_way():
    alone, followed = at_the_farm(hero()), at_the_farm(hero("elf", "mule")).scene("friend")
    assert followed.offers("step") == alone.offers("step")
    assert [one.kind for one in followed.view().map.tokens] == ["exit"]
