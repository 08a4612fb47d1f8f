"""The light of the sky on a plan, and the pictures of rooms, inns and the road."""

import numpy as np
import pytest
from msgspec.structs import replace
from staged import battle, choice, plan, sit, view

from engine import Text
from engine.window.drawing.geometry import Rect
from game.client.content.art import Plate
from game.client.model import SceneryView, TokenView
from game.rules.core.view.looks import look_in
from game.rules.land.content import Tile
from game.session.game_session import rules_with
from game.tools.check.art import art_findings
from game.ui.window.look import palette
from game.ui.window.look.gallery import Gallery
from game.ui.window.map.backdrops import HEIGHT, WIDTH, Place, backdrop
from game.ui.window.map.light import tile_light

MOD = f"""
tiles.wheel = {{ name = {{ en = "wheel" }}, size = [2, 1] }}
sprites.wheel.drawings = ["{f" {'K' * 16}" * 16}"]
plates."old_mill.dam" = {{ drawing = "ww", inks = {{ w = "#646464" }} }}
plates.my_inn = {{ drawing = "dw", inks = {{ d = "#646464", w = "#000000" }}, night = {{ w = "#ffc860" }} }}
plates.my_keep = {{ drawing = "K" }}
change.plates.old_mill.rooms = ["stones", "geers"]
"""


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    (folder / "pack.toml").write_text('id = "pictures"\nversion = "1"\n')
    (folder / "art.toml").write_text(MOD)
    return rules_with([folder]).content


def room(content, key, inside="grass", around="fence", *, is_outdoors=True, is_dark=False):
    looks = (tuple(look_in(content, name) for name in names.split()) for names in (inside, around))
    return SceneryView(key, *looks, is_outdoors, is_dark)


def picture(content, site, scenery, hour="day", size=(WIDTH, HEIGHT)):
    place = Place(site, (site,), scenery, hour)
    return np.asarray(backdrop(Gallery(content, "colour"), place, 1, *size))[..., :3].astype(int)


@pytest.mark.parametrize(
    ("hour", "sky"), [("day", palette.DAYLIGHT), ("evening", palette.EVENING), ("night", palette.MOONLIGHT)]
)
def test_far_from_the_torch_the_sky_lights_its_tiles_and_the_rest_is_gloom(hour, sky):
    rules = rules_with()
    far_off = replace(plan(rules), sky=["111100000"] * 5, party=(40, 2))
    light = tile_light(Gallery(rules.content, "colour"), far_off, Rect(0, 0, 9, 5), hour, 0)
    assert [*light[2, 2], *light[2, 6]] == pytest.approx([*sky, *palette.GLOOM])


def test_a_plate_is_behind_the_rooms_that_it_names(content):
    whole = picture(content, "old_mill", None)
    assert np.array_equal(picture(content, "old_mill", room(content, "stones")), whole)
    assert not np.array_equal(picture(content, "old_mill", room(content, "lane")), whole)
    assert (picture(content, "old_mill", room(content, "dam")) == 0x64).all()


def test_an_adventures_plate_that_names_no_rooms_is_behind_them_all(content):
    assert np.array_equal(picture(content, "my_keep", room(content, "any")), picture(content, "my_keep", None))


def test_a_room_is_pictured_with_its_own_ground_under_the_sky_or_a_roof(content):
    yard = picture(content, "", room(content, "yard"))
    hut = picture(content, "", room(content, "hut", "boards", "timber", is_outdoors=False))
    cellar = picture(content, "", room(content, "cellar", "boards", "timber", is_outdoors=False, is_dark=True))
    strongest = ["rgb"[row.mean(axis=0).argmax()] for row in (yard[0], yard[-1], hut[0], hut[-1])]
    assert strongest == ["b", "g", "r", "r"]
    assert cellar.mean() < hut.mean() / 2


def test_any_tile_may_be_anywhere_in_a_room_and_leaves_no_hole(content):
    gallery = Gallery(content, "colour")
    for at, name in enumerate(content[Tile]):
        scenery = room(content, "room", name, name, is_outdoors=at % 2 == 0)
        pixels = np.asarray(backdrop(gallery, Place("", (), scenery, "day"), 1, WIDTH, HEIGHT))
        assert len(np.unique(pixels[..., 1])) > 4, name


def test_by_night_a_plate_is_moonlit_but_for_its_lamps(content):
    wall, window = picture(content, "my_inn", None, "night", (2, 1))[0].tolist()
    assert (wall, window) == ([int(0x64 * share) for share in palette.MOONLIT_PLATE], [0xFF, 0xC8, 0x60])


def test_art_that_does_not_fit_is_found(content):
    assert [(entry, message) for entry, _, message in art_findings(content)] == [
        (("sprites", "wheel"), "the size of this tile calls for 32×16 pixels"),
        (("plates", "old_mill"), "there is no room 'geers' in 'old_mill'; did you mean 'gears'?"),
    ]


def places_shown(shell, shown):
    sit(shell, shown)
    return [layer.subject[1] for layer in shell.stage.draw().underlay if getattr(layer, "paint", None) is backdrop]


@pytest.mark.parametrize(
    ("kind", "inn_at", "plates"),
    [("choosing", (2, 2), ["mammoth"]), ("meeting", (3, 2), ["marsh"]), ("travelling", (2, 2), [])],
)
def test_a_scene_on_the_land_shows_its_inn_or_its_terrain(shell, kind, inn_at, plates):
    inn = TokenView(*inn_at, "place", Text("Inn"), look_in(shell.rules.content, "mammoth", "place"))
    land = replace(plan(shell.rules), kind="land", setting="marsh", tokens=[inn])
    assert [place.plates[0] for place in places_shown(shell, view(choice("Go"), kind=kind, map=land))] == plates
    assert {*plates} <= shell.rules.content[Plate].keys()


def test_a_battle_is_shown_in_its_room(shell):
    yard = room(shell.rules.content, "yard")
    assert [place.scenery for place in places_shown(shell, replace(battle(shell.rules, 2), scenery=yard))] == [yard]
