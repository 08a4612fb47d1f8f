"""The handouts of a game in progress: each hero's sheet filled in, and the plan as far as the players know it."""

import numpy as np

from engine.values.frozen import frozen
from game.client.map_queries import tile_at
from game.client.model import HeroView, MapView, View
from game.tools.gm_book.chapters.floor_plans import MARGIN, path_of
from game.tools.gm_book.html_text import HtmlText


@frozen
class Sheet:
    """A hero's sheet. `boxes` are by the names of the blanks, and `scores` are each quality with its modifier."""

    boxes: dict[str, str]
    scores: list[tuple[str, str]]
    worn: list[str]
    pack: list[str]
    spells: list[str]


@frozen
class KnownPlan:
    """`ground` and `walls` are SVG paths, and `things` have a number, a tile and a name."""

    place: str
    box: tuple[int, int, int, int]
    ground: str
    walls: str
    party: tuple[int, int]
    things: list[tuple[int, tuple[int, int], str]]


def sheet_of(texts: HtmlText, hero: HeroView) -> Sheet:
    def things(*, worn: bool) -> list[str]:
        held = (item for item in hero.items if item.worn == worn)
        return [texts.title(item.name) + f" ×{item.count}" * (item.count > 1) for item in held]

    boxes = {
        "name": ", ".join([texts.title(hero.name), *map(texts.name, hero.status)]),
        "class": texts.title(hero.class_name),
        "level": str(hero.level),
        "xp": str(hero.xp),
        "rp": f"{hero.max_rp:g} / {hero.rp:g}",
        "ac": str(hero.ac),
        "hit": f"{hero.hit_bonus:+}",
        "damage": "{:g}–{:g}".format(*hero.damage),
        "coins": str(hero.coins),
        "capacity": str(hero.capacity),
    }
    spells = [texts.title(one.name) + f" ×{one.uses}" * (one.uses is not None) for one in hero.spells]
    scores = [(str(quality.score), f"{quality.modifier:+}") for quality in hero.qualities]
    traits = [texts.title(trait.name) for trait in hero.traits]
    return Sheet(boxes, scores, things(worn=True), things(worn=False), spells + traits)


def known_plan(texts: HtmlText, view: View) -> KnownPlan | None:
    """Return the floor that the party is on, from the players' own view, or None on the land."""
    if (plan := view.map) is None or plan.kind != "plan":
        return None
    kinds = _walkable(plan)
    rows, columns = np.nonzero(kinds)
    left, top = int(columns.min()) - MARGIN, int(rows.min()) - MARGIN
    box = left, top, int(columns.max()) + 1 + MARGIN - left, int(rows.max()) + 1 + MARGIN - top
    things = [(number, one.point, texts.title(one.name)) for number, one in enumerate(plan.tokens, 1)]
    return KnownPlan(texts.title(view.place), box, path_of(kinds > 0), path_of(kinds < 0), plan.party, things)


def _walkable(plan: MapView) -> np.ndarray:
    """Return 1 for each known tile that can be walked on, -1 for any other known one, and 0 for the unseen."""
    tiles = [[tile_at(plan, (x, y)) for x in range(len(row))] for y, row in enumerate(plan.rows)]
    return np.array(
        [[0 if tile is None else 1 if tile.walkable or tile.is_door else -1 for tile in row] for row in tiles]
    )
