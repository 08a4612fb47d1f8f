"""Tiles take their form from their neighbours, and a landmark is shown piece by piece."""

import numpy as np
import pytest
from msgspec import structs

from engine import Text
from engine.window.drawing.geometry import Rect
from engine.window.drawing.pixels import from_drawing
from game.client.content.art import INKS, Sprite
from game.client.model import FIRST_TILE, LookView, MapView, TileView, TokenView
from game.rules.core.view.looks import look_in
from game.rules.land.content import Tile
from game.session.game_session import rules_with
from game.ui.window.look.gallery import Gallery
from game.ui.window.map.forms import form_of
from game.ui.window.map.ground import ground
from game.ui.window.map.painting import MapPicture, in_letters, in_pixels

RED, BLUE, GREEN = ([*bytes.fromhex(INKS[letter][1:]), 255] for letter in "oNH")
WHEEL = Sprite((" ".join(["o" * 16 + "N" * 16] * 16 + ["H" * 16 + "." * 16] * 16),), on="water")
LETTERS = {".": "grass", "#": "wall", "_": "floor", "+": "door", "T": "thicket", "~": "water", "w": "window"}


@pytest.fixture(scope="module")
def content():
    return rules_with().content


@pytest.fixture
def with_wheel(content):
    tables = {Sprite: {**content[Sprite], "wheel": WHEEL}, Tile: {**content[Tile]}}
    tables[Tile]["wheel"] = Tile(content[Tile]["wall"].name, size=(2, 2))
    return type("WithWheel", (), {"__getitem__": lambda _, kind: tables.get(kind) or content[kind]})()


def map_of(content, drawing):
    """The digits 0 to 3 are the pieces of the wheel."""
    legend = [TileView(id_, Text(id_), look_in(content, id_), content[Tile][id_].walkable) for id_ in LETTERS.values()]
    pieces = [LookView(("wheel",), "abcd", "#ffffff", None, (at % 2, at // 2)) for at in range(4)]
    legend += [TileView("wheel", Text("wheel"), look, False) for look in pieces]
    rows = ["".join(chr(FIRST_TILE + [*LETTERS, *"0123"].index(letter)) for letter in row) for row in drawing.split()]
    return MapView("plan", legend, rows, ["1" * len(row) for row in rows], [], (0, 0))


def squares(gallery, view):
    """By row and column."""
    width, height = len(view.rows[0]), len(view.rows)
    return ground(gallery, view, Rect(0, 0, width, height), 0).reshape(height, 16, width, 16, 4).swapaxes(1, 2)


def drawn(content, name, key="drawings"):
    sprite = content[Sprite][name]
    return [from_drawing(drawing, INKS | sprite.inks) for drawing in getattr(sprite, key)]


def shows(square, art):
    is_solid = art[..., 3] == 255
    return np.array_equal(square[is_solid], art[is_solid])


def test_a_landmark_is_shown_piece_by_piece_on_what_it_names(content, with_wheel):
    laid = squares(Gallery(with_wheel, "colour"), map_of(content, "___ _01 _23"))
    assert [laid[at][8, 8].tolist() for at in ((1, 1), (1, 2), (2, 1))] == [RED, BLUE, GREEN]
    assert np.array_equal(laid[2, 2], drawn(content, "water")[0])


def test_a_landmark_has_a_letter_for_each_piece_and_hides_its_thing(content, with_wheel):
    bare = map_of(content, "_01 _23")
    things = [TokenView(x, 1, "thing", Text("thing"), look_in(content, "lever")) for x in (0, 1)]
    view = structs.replace(bare, tokens=things)
    picture = MapPicture(Gallery(with_wheel, "colour"), Rect(0, 0, 3, 2), "day", None, 0)
    letters = ["".join(map(chr, row)) for row in in_letters(view, picture).ch]
    assert [letters[0][1:], letters[1]] == ["ab", things[0].look.glyph + "cd"]
    is_changed = (in_pixels(view, picture) != in_pixels(bare, picture)).any(axis=(0, 2))
    assert is_changed[:16].any()
    assert not is_changed[16:].any()


def test_a_landmarks_look_on_a_token_is_shrunk_to_one_square(with_wheel):
    token = Gallery(with_wheel, "colour").token(LookView(("wheel",), "a", "#ffffff", None))
    assert token.shape == (16, 16, 4)
    assert [token[at].tolist() for at in ((4, 4), (4, 12), (12, 4))] == [RED, BLUE, GREEN]


@pytest.mark.parametrize(
    ("name", "others", "form"),
    [
        ("fence", {}, ("alone",) * 4),
        ("fence", {(1, 0): "fence", (0, 1): "gate"}, ("alone", "across", "down", "crossing")),
        ("fence", {(-1, 0): "wall", (1, 0): None}, ("across", "alone", "across", "alone")),
        ("roof", {(1, 0): "roof", (0, 1): "roof", (1, 1): "roof"}, ("alone", "across", "down", "amid")),
        ("roof", {(-1, 0): "wall", (1, 0): None}, ("alone", "across", "alone", "across")),
        ("path", {(0, -1): "cobbles", (0, 1): "flowers"}, ("down", "down", "alone", "alone")),
    ],
)
def test_each_quarter_joins_the_neighbours_on_its_side(content, name, others, form):
    gallery = Gallery(content, "colour")
    names = {(dx, dy): "grass" for dx in (-1, 0, 1) for dy in (-1, 0, 1)} | others
    around = {step: other and gallery.named(other, "") for step, other in names.items()}
    walkable = {gallery.named(other, "") for other in names.values() if other and content[Tile][other].walkable}
    assert form_of(gallery.named(name, ""), around, walkable) == form


@pytest.mark.parametrize(("drawing", "key"), [("___ #+# ___", "drawings"), ("_#_ _+_ _#_", "sideways")])
def test_a_door_suits_the_direction_of_its_wall(content, drawing, key):
    assert shows(squares(Gallery(content, "colour"), map_of(content, drawing))[1, 1], drawn(content, "door", key)[0])


def test_a_window_is_set_in_the_face_of_its_wall(content):
    square = squares(Gallery(content, "colour"), map_of(content, "___ #w# ___"))[1, 1]
    assert shows(square, drawn(content, "window")[0])
    assert any(np.array_equal(square[:, :3], face[:, :3]) for face in drawn(content, "wall", "face"))


def test_a_thicket_overhangs_its_neighbours_and_no_more(content):
    gallery = Gallery(content, "colour")
    wooded, bare = (squares(gallery, map_of(content, f"{letter}.. " * 6)) for letter in "T.")
    assert (wooded != bare).any(axis=(0, 2, 3, 4)).tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("sprite", "complaint"),
    [
        (Sprite((f" {'K' * 32}" * 31,)), "has 31 rows, and should have 32"),
        (Sprite((f" {'K' * 16}" * 16,), joins="walls"), "should have 80"),
        (Sprite((f" {'K' * 16}" * 16,), spills=True), "should have 24"),
    ],
)
def test_a_drawing_of_the_wrong_size_is_refused(sprite, complaint):
    assert complaint in " ".join(message for _, message in sprite.mistakes())
