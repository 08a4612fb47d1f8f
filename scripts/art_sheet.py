"""Draws a contact sheet: of the pictures in some art files, or of a castle or the land on several seeds."""

import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path

import click
import msgspec
import numpy as np
from PIL import Image, ImageDraw, ImageOps

from engine.errors import EngineError
from engine.packs.loading import Rules
from engine.window.drawing.pixels import Pixels, from_drawing
from game.cli.options import seed_range
from game.client.content.art import INKS, Icon, Palette, Picture, Plate, Portrait, Props, Sprite
from game.client.settings import LookName
from game.rules.castle.content import Adventure
from game.rules.castle.generation.drawings import LayoutError
from game.rules.core.units import WILD
from game.session.game_session import rules_with
from game.ui.window.look.gallery import engraved_with_red
from game.ui.window.look.ink_look import PAPER
from scripts.castle_sheets import castle_picture, side_by_side
from scripts.holds import seeds_with
from scripts.land_sheets import land_picture

KINDS: dict[str, type[Sprite | Props | Picture | Palette]] = {
    "portraits": Portrait,
    "sprites": Sprite,
    "props": Props,
    "icons": Icon,
    "plates": Plate,
    "palettes": Palette,
}
WIDTH, CAPTION = 1500, 14
BACKING = "#3a3630"


@click.command(help=__doc__)
@click.argument("out", type=click.Path(path_type=Path))
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--only", help="Ids of the files' pictures, with commas between.")
@click.option(
    "--castle", metavar="ID", help="Draw this castle's plans: `wild` for holds, or a part that they must have."
)
@click.option("--land", is_flag=True, help="Draw the land.")
@click.option("--seeds", default="1..3", show_default=True, type=seed_range, metavar="A..B")
@click.option("--look", default="colour", show_default=True, type=click.Choice(["colour", "ink"]))
@click.option("--labels", is_flag=True, help="Name a castle's rooms.")
@click.option("--mod", "mods", multiple=True, metavar="MOD")
@click.option("--zoom", type=click.IntRange(1, 16), help="The default is 4 for files, and else 1.")
def main(
    out: Path,
    files: tuple[Path, ...],
    only: str | None,
    castle: str | None,
    land: bool,
    seeds: range,
    look: LookName,
    labels: bool,
    mods: tuple[str, ...],
    zoom: int | None,
) -> None:
    if bool(files) + bool(castle) + land != 1:
        raise click.UsageError("give art files, or --castle, or --land")
    if files:
        named = [one for file in files for one in _pictures(file, look) if not only or one[0] in only.split(",")]
        tallest_first = sorted(named, key=lambda one: -len(one[1]))
        pictures = [_captioned(name, pixels, zoom or 4, look) for name, pixels in tallest_first]
    else:
        try:
            maps = _maps(rules_with(mods), castle, seeds, look, has_labels=labels)
        except (EngineError, LayoutError) as error:
            raise click.ClickException(str(error)) from None
        pictures = [ImageOps.scale(picture, zoom or 1, Image.Resampling.NEAREST) for picture in maps]
    if not pictures:
        raise click.ClickException("there is nothing to draw")
    side_by_side(pictures, WIDTH if files else 2 * WIDTH).save(out)


def _maps(rules: Rules, castle: str | None, seeds: range, look: LookName, *, has_labels: bool) -> list[Image.Image]:
    if castle is None:
        return [land_picture(rules, str(seed), look) for seed in seeds]
    if castle not in (*rules.content[Adventure], WILD):
        if not (found := seeds_with(rules, castle, "0", seeds.start, len(seeds))):
            raise click.BadParameter(f"there is no castle {castle!r}, and no hold of level 0 has such a part")
        return [castle_picture(rules, str(seed), look, WILD, has_labels=has_labels) for seed in found]
    return [castle_picture(rules, str(seed), look, castle, has_labels=has_labels) for seed in seeds]


def _captioned(name: str, pixels: Pixels, zoom: int, look: LookName) -> Image.Image:
    art = Image.fromarray(pixels.repeat(zoom, 0).repeat(zoom, 1))
    image = Image.new("RGBA", (max(art.width, 6 * len(name)), art.height + CAPTION))
    image.paste(PAPER if look == "ink" else BACKING, (0, 0, *art.size))
    image.alpha_composite(art)
    ImageDraw.Draw(image).text((0, art.height + 1), name)
    return image


def _drawn(drawing: str, inks: Mapping[str, str], look: LookName) -> Pixels:
    pixels = from_drawing(drawing, {**INKS, **inks})
    return engraved_with_red(pixels) if look == "ink" else pixels


def _pictures(file: Path, look: LookName) -> Iterator[tuple[str, Pixels]]:
    for kind, entries in tomllib.loads(file.read_text("utf-8")).items():
        for name, table in entries.items() if kind in KINDS else ():
            art: Sprite | Props | Picture | Palette = msgspec.convert(table, KINDS[kind])
            if mistakes := [message for _, message in art.mistakes()]:
                raise click.ClickException(f"{file}: {kind}.{name}: {'; '.join(mistakes)}")
            if isinstance(art, Props):
                yield from ((name, _drawn(drawing, art.inks, look)) for drawing in art.drawings)
            elif not isinstance(art, Palette):
                drawings = (*art.drawings, *art.face, *art.sideways) if isinstance(art, Sprite) else (art.drawing,)
                yield name, np.hstack([_drawn(drawing, art.inks, look) for drawing in drawings])


if __name__ == "__main__":
    main()
