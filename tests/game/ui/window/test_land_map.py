"""The land in the window: its names, its painting, and the dark on it."""

from contextlib import closing
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from msgspec import structs
from tabletop import rules

from engine.grid.points import with_neighbours
from engine.window.drawing.geometry import SMALLEST_WINDOW, Metrics, Rect
from game.client.content.art import SPRITE_SIDE as SIDE
from game.client.content.art import Props
from game.client.map_queries import PLACES
from game.client.model import FIRST_TILE, DarkView
from game.rules.land.view import land_view
from game.session.game_session import GameSession
from game.ui.window.look.gallery import Gallery
from game.ui.window.look.typeface import TYPEFACE
from game.ui.window.map.arrays import known_part
from game.ui.window.map.camera import Camera
from game.ui.window.map.dark import dark_depth
from game.ui.window.map.labels import overlap
from game.ui.window.map.landscape import landscape
from game.ui.window.map.name_layout import lay_out_names, picture_cells
from game.ui.window.shell import LOOKS
from scripts.land_sheets import land_picture


@cache
def land(seed):
    with closing(GameSession.begin(rules(), str(seed), {})) as game:
        return land_view(game.session.world, [])


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("size", [SMALLEST_WINDOW, (1280, 800), (1366, 768), (1920, 1080)])
def test_every_place_on_the_whole_land_has_its_name_beside_it_and_nothing_is_hidden(size, language):
    metrics = Metrics.fitting(*size)
    rect = Rect(0, 1, metrics.columns, metrics.rows - 2)
    for seed in range(20):
        view = land(seed)
        camera = Camera.fitting(metrics, rect, 2 * SIDE, known_part(view))
        names = {one.point: rules().catalogue.render(one.name, language) for one in view.tokens if one.kind in PLACES}
        circles = [one.point for one in view.tokens if one.kind == "circle"]
        names[circles[5 * seed]] = "Party"
        labels = lay_out_names(camera, tuple(names.items()), frozenset(circles - names.keys()), is_enlarged=True)
        assert {point: " ".join(words for _, words in label) for point, label in labels.items()} == names
        pictures = {point: picture_cells(camera, point, is_enlarged=True) for point in names}
        lines = [line for label in labels.values() for line, _ in label]
        assert all(rect.holds(line.x, line.y) and line.right <= rect.right for line in lines)
        assert not any(overlap(one.inset(-1), other) for one, other in combinations(lines, 2))
        assert not any(overlap(line, picture) for line in lines for picture in pictures.values())
        assert all(any(overlap(line, pictures[at].inset(-3, -2)) for line, _ in labels[at]) for at in names)


def test_any_window_on_the_land_is_that_part_of_the_whole_picture():
    view, gallery = land(1), Gallery(rules().content, "colour")
    whole = landscape(gallery, view, known_part(view), 1)
    assert whole[..., 3].all()
    part = landscape(gallery, view, Rect(40, -2, 20, 12), 1)
    assert not part[: 2 * SIDE].any()
    assert np.array_equal(part[2 * SIDE :], whole[: 10 * SIDE, 40 * SIDE : 60 * SIDE])


def test_only_water_moves():
    view, gallery = land(1), Gallery(rules().content, "colour")
    first, second = (landscape(gallery, view, known_part(view), beat) for beat in (0, 1))
    changed = (first != second).any(axis=2).reshape(len(view.rows), SIDE, -1, SIDE).any(axis=(1, 3))
    is_water = np.array(
        [[view.legend[ord(code) - FIRST_TILE].id in ("river", "lake") for code in row] for row in view.rows]
    )
    assert changed[is_water].mean() > 0.9
    assert not changed[~with_neighbours(is_water)].any()


def test_a_land_of_the_first_release_is_drawn_with_its_square_roads_and_long_bridges():
    drawn = ["00014000", "55566550", "00044050", "11144052"]
    view, gallery = land(1), Gallery(rules().content, "colour")
    old = structs.replace(view, legend=view.legend[:7], rows=drawn, tokens=[])
    assert old.legend[ord("5") - FIRST_TILE].id == "road"
    pixels = landscape(gallery, old, Rect(0, 0, 8, 4), 0).astype(int)
    is_brown = pixels[..., 0] > pixels[..., 1]
    assert is_brown[SIDE + SIDE // 2, : 6 * SIDE].all()
    assert is_brown[2 * SIDE :, 6 * SIDE + SIDE // 2].all()
    assert pixels[3 * SIDE, 4 * SIDE, :3].argmax() == 2


def test_the_dark_covers_its_reach_but_for_a_clearing_round_a_freed_site():
    view = land(1)
    site = next(one for one in view.tokens if one.site and 20 < one.x < 50)
    dark = structs.replace(view, dark=[DarkView(site.x + 2, site.y, 15)], tokens=[site])
    row = dark_depth(dark, known_part(view))[site.y]
    assert (row[site.x], row[site.x + 10], row[site.x + 22]) == (1, 1, 0)
    dark.tokens = [structs.replace(site, site=structs.replace(site.site, is_taken=True))]
    row = dark_depth(dark, known_part(view))[site.y]
    assert (row[site.x], row[site.x + 10]) == (0, 1)


@pytest.mark.parametrize("look", LOOKS)
def test_the_dark_shows_in_every_look(look):
    early, late = (np.asarray(land_picture(rules(), "1", look, day)) for day in (1, 24))
    assert early.shape == (len(land(1).rows) * SIDE, len(land(1).rows[0]) * SIDE, 3)
    changed = (early != late).any(axis=2)
    assert changed.mean() > 0.05
    assert not changed[:, : 10 * SIDE].any()


def test_the_font_has_a_letter_for_every_tile_of_the_land():
    missing = np.asarray(TYPEFACE.tile(0xE7FF, SIDE, SIDE))
    glyphs = {tile.look.glyph for seed in range(20) for tile in land(seed).legend}
    assert [one for one in glyphs if np.array_equal(TYPEFACE.tile(ord(one), SIDE, SIDE), missing)] == []


def test_a_prop_that_is_too_large_is_refused():
    assert [message for _, message in Props(("K" * 41,)).mistakes()] == ["a drawing may be at most 40×40 pixels"]
