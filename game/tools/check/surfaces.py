"""Finds surfaces that a battle on the field could not show, or would have to leave out."""

from collections.abc import Iterator

from engine.packs.content import Content
from game.rules.field.board.squares import has_unfit_surface
from game.rules.field.content import Surface
from game.rules.land.content import Appearance, Tile
from game.tools.check.story import Finding


def surface_findings(content: Content) -> Iterator[Finding]:
    for name in content[Surface]:
        if f"surface_{name}" not in content[Appearance]:
            yield ("surfaces", name), (), f"has no look; add `surface_{name}` to `looks`"
    for name, tile in content[Tile].items():
        if has_unfit_surface(content, tile):
            yield ("tiles", name), ("surface",), f"nobody can stand on {tile.surface}, so the tile must not be walkable"
