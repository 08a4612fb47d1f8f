"""Finds surfaces that a battle on the field could not show, or would have to leave out."""

from collections.abc import Iterator

from engine.packs.content import Content
from engine.texts.messages import tr
from game.rules.field.board.squares import has_unfit_surface
from game.rules.field.content import Surface
from game.rules.land.content import Appearance, Tile
from game.tools.check.story import Finding


def surface_findings(content: Content) -> Iterator[Finding]:
    for name in content[Surface]:
        if f"surface_{name}" not in content[Appearance]:
            yield ("surfaces", name), (), tr("has no look; add `surface_{}` to `looks`", name)
    for name, tile in content[Tile].items():
        if has_unfit_surface(content, tile):
            yield (
                ("tiles", name),
                ("surface",),
                tr("nobody can stand on {}, so the tile must not be walkable", tile.surface),
            )
