"""How a view looks, and which key gives which command."""

from itertools import product

from engine import text
from engine.window import App, Page

from . import PACK
from .dungeon import DEEPEST, HEIGHT, WIDTH
from .turns import Drink, Move, Read, Throw
from .view import View

LOOKS = {
    "hero": ("@", "#ffffff"), "rat": ("r", "#d2a679"), "goblin": ("g", "#8fdc6b"), "skeleton": ("s", "#e8e4d0"),
    "ogre": ("O", "#f29b57"), "wyrm": ("W", "#ff6a5a"), "potion": ("!", "#ff8fc0"), "scroll": ("?", "#ffe08a"),
    "whetstone": ("/", "#9fd4ff"), "mail": ("[", "#9fd4ff"), "stairs": (">", "#ffffff"), "ember": ("*", "#ffb030"),
}  # fmt: skip
SPRITES = ("potion", "scroll", "ember")
# By whether a cell is open, then by whether it is lit: its glyph, its colour and its ground.
TERRAIN = (
    (("#", "#3d4356", "#2a2e3c"), ("#", "#8f7550", "#6b563a")),
    (("·", "#3d4356", "#14161d"), ("·", "#8f7550", "#2b2319")),
)


def draw(view: View) -> Page:
    page, hero = Page(WIDTH, HEIGHT), view.hero
    for at in product(range(WIDTH), range(HEIGHT)):
        if view.floor.explored[at]:
            page.tile(at, *TERRAIN[view.floor.ground[at]][view.lit[at]])
    for kind, at in view.things:
        page.tile(at, *LOOKS[kind])
        if kind in SPRITES:
            page.sprite(at, "things.png", (SPRITES.index(kind), 0), side=8)
    page.follow(dict(view.things)["hero"])
    page.line(text("panel.floor", n=view.floor.depth, of=DEEPEST))
    page.bar(text("panel.health", n=hero.health, of=hero.most_health), hero.health, hero.most_health, "#35702f")
    page.line(text("panel.arms", armour=hero.armour, damage=hero.damage))
    for foe in view.foes:
        label = text("panel.asleep" if foe.is_asleep else "panel.awake", foe=text(foe.kind), n=foe.fighter.health)
        page.line()
        page.bar(label, foe.fighter.health, foe.fighter.most_health, "#8a2f26")
        page.line(text("panel.odds", percent=foe.percent_to_hit, damage=foe.fighter.damage), LOOKS[foe.kind][1])
    return page


APP = App(PACK, draw, move=Move, keys={"space": Move(0, 0), "q": Drink(), "r": Read(), "t": Throw})
