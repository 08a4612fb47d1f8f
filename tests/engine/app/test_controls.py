"""The window of a game on the engine alone: keys, the menu, the cursor, the mouse, scrolling and sprites."""

import shutil
from pathlib import Path

import pytest
from PIL import Image
from tcod.event import Scancode

from engine import Playthrough, text
from engine.app.game_folder import GameFolder
from engine.app.keys import NAMES
from engine.window import App, Page
from engine.window.drawing.layers import Tiles
from engine.window.input import Pointer, Press

PACK = Path(__file__).parents[2] / "packs" / "archery"


def draw(archer):
    page = Page(200, 100)
    page.tile(archer.at, "@", "#ffffff")
    page.tile((190, 50), "o", "#ffffff")
    page.name((190, 50), text("the far target"))
    page.follow(archer.at)
    return page


class Window:
    """`keys` is given the game's classes by name."""

    def __init__(self, keys=lambda _: {}, draw=draw, pack=PACK):
        self.game = Playthrough.new(pack, 1)
        registry = self.game.world.registry
        kinds = {kind.__name__: kind for kind in (*registry.commands.values(), *registry.layouts)}
        self.app = App(pack, draw, move=kinds["Move"], keys=keys(kinds))
        self.stage = self.app._screen(self.game, GameFolder(pack, Path()), "en").stage

    def press(self, keys):
        for key in keys.split():
            self.stage.receive(Press(key, key if len(key) == 1 else ""))
        return self

    def click(self, words):
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if words in line)
        self.stage.receive(Pointer(line.index(words) + 0.5, y + 0.5, click=True))
        return self

    def place_of(self, glyph):
        """Where a tile is on the screen, in cells, or None."""
        canvas = self.stage.draw()
        (tiles,) = [layer for layer in canvas.underlay if isinstance(layer, Tiles)]
        for y, x in zip(*(tiles.console.ch == ord(glyph)).nonzero(), strict=True):
            metrics = canvas.metrics
            return tiles.rect.x + (x + 0.5) * tiles.side / metrics.cell_width, tiles.rect.y + (
                y + 0.5
            ) * tiles.side / metrics.cell_height
        return None

    @property
    def text(self):
        return self.stage.draw().text()

    @property
    def done(self):
        return list(self.game.view().done)


@pytest.mark.parametrize(
    ("key", "cause"),
    [("entre", "did you mean 'enter'"), ("f5", "own, for save"), ("ctrl+n", "own"), ("", "no key"), (7, "no key")],
)
def test_a_key_that_cannot_work_is_refused(key, cause):
    with pytest.raises(ValueError, match=cause):
        App(PACK, draw, keys={key: None})


def test_every_name_is_one_that_sdl_gives():
    assert {name for name in NAMES if not name.isdigit()} - {code.name.lower() for code in Scancode} == set()


def test_enter_escape_and_typed_signs_do_what_they_say_at_their_prompts():
    window = Window(
        lambda of: {
            "enter": {"do": "trade"},
            ">": of["Move"](0, 0),
            of["Trading"]: {"escape": of["Leave"](), "b": of["Buy"]("bow")},
        }
    )
    assert "Enter    Trade" in window.text
    assert "Esc      Leave" in window.press("return").text and "Quit" not in window.text
    assert window.press("b escape b >").done == [
        "Trade()",
        "Buy(ware='bow')",
        "Leave()",
        "Move(dx=-1, dy=1)",
        "Move(dx=0, dy=0)",
    ]
    assert window.press("escape").stage.screens == []


def test_the_menu_lists_the_offers_and_opens_by_itself_where_no_key_helps():
    window = Window().press("tab")
    assert [label in window.text for label in ("1 Walk", "2 Shoot…", "3 Blink…", "4 Trade")] == [True] * 4
    assert "Too dear" in window.press("4 2").text
    assert window.click("A bow").click("Leave").done == ["Trade()", "Buy(ware='bow')", "Leave()"]
    assert "Shoot…" not in window.text


def test_a_free_field_is_typed_within_its_bounds():
    window = Window().press("tab 4 3 2 1 return")
    assert (window.done, window.text.count("Coins: 1 to 20")) == (["Trade()"], 2)
    assert window.press("backspace return").done == ["Trade()", "Bid(coins=2)"]


def test_the_cursor_starts_on_the_nearest_target_and_records_nothing_until_it_is_confirmed():
    window = Window(lambda of: {"f": of["Shoot"]})
    digest = window.game.digest()
    assert "Not there" in window.press("f right return").text
    assert (window.press("left up down escape").game.digest(), len(window.stage.screens)) == (digest, 1)
    assert window.press("f return f tab return").done == ["Shoot(x=103, y=50)", "Shoot(x=190, y=50)"]


def test_the_cursor_may_go_anywhere_within_free_bounds():
    assert Window(lambda of: {"z": of["Blink"]}).press("z u u return b return").done == ["Blink(x=101, y=49)"]


def test_the_map_scrolls_with_the_player_and_with_the_cursor():
    window = Window(lambda of: {"f": of["Shoot"]})
    middle = window.place_of("@")
    assert (window.press("right right down").place_of("@"), window.place_of("o")) == (middle, None)
    assert window.press("f tab").place_of("o") and "The far target" in window.text
    window.stage.receive(Pointer(*window.place_of("o"), click=True))
    assert window.done[-1] == "Shoot(x=190, y=50)"


@pytest.mark.parametrize(("by", "move"), [((9, 0), "dx=1, dy=0"), ((-9, -4), "dx=-1, dy=-1"), ((0, 0), "dx=0, dy=0")])
def test_a_click_on_the_map_takes_a_step_towards_it(by, move):
    window = Window()
    x, y = window.place_of("@")
    window.stage.receive(Pointer(x + by[0], y + by[1], click=True))
    assert window.done == [f"Move({move})"]


def test_a_sprite_is_cut_from_its_sheet_and_one_that_is_not_there_is_named(tmp_path):
    pack, sheet, asked = (
        shutil.copytree(PACK, tmp_path / "pack"),
        Image.new("RGB", (8, 4), "#112233"),
        ["sheet.png", (1, 0)],
    )
    sheet.paste("#aabb01", (4, 0, 8, 4))
    sheet.save(pack / "sheet.png")

    def with_a_sprite(archer):
        (page := draw(archer)).sprite(archer.at, *asked, side=4)
        return page

    window = Window(draw=with_a_sprite, pack=pack)
    window.app.photograph(window.game, tmp_path / "screen.png")
    colours = {colour for _, colour in Image.open(tmp_path / "screen.png").getcolors(2**20)}
    assert ((0xAA, 0xBB, 1) in colours, (0x11, 0x22, 0x33) in colours, window.place_of("@")) == (True, False, None)
    asked[1] = 2, 0
    assert "sheet.png has no cell (2, 0)" in window.text
    asked[0] = "shet.png"
    assert "there is no picture 'shet.png'" in window.text
