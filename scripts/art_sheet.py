"""Draws every picture of some art files on one sheet, with its id: `python -m scripts.art_sheet OUT.png FILE...`."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec
import numpy as np
from PIL import Image, ImageDraw

from engine.window.drawing.pixels import Pixels, from_drawing
from game.client.content.art import INKS, Icon, Palette, Picture, Plate, Portrait, Sprite

KINDS: dict[str, type[Sprite | Picture | Palette]] = {
    "portraits": Portrait,
    "sprites": Sprite,
    "icons": Icon,
    "plates": Plate,
    "palettes": Palette,
}
WIDTH, GAP, CAPTION = 1500, 10, 14
BACKING = "#3a3630"


@click.command(help=__doc__)
@click.argument("out", type=click.Path(path_type=Path))
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--zoom", default=4, show_default=True)
@click.option("--only", help="Ids, with commas between.")
def main(out: Path, files: tuple[Path, ...], zoom: int, only: str | None) -> None:
    pictures = [one for file in files for one in _pictures(file) if not only or one[0] in only.split(",")]
    sheet = Image.new("RGBA", (WIDTH, 8000), "#17151c")
    x, y, bottom = GAP, GAP, 0
    for name, pixels in sorted(pictures, key=lambda picture: -len(picture[1])):
        image = Image.fromarray(pixels.repeat(zoom, 0).repeat(zoom, 1))
        room = max(image.width, 6 * len(name))
        if x + room > WIDTH:
            x, y = GAP, bottom + GAP
        sheet.paste(BACKING, (x, y, x + image.width, y + image.height))
        sheet.alpha_composite(image, (x, y))
        ImageDraw.Draw(sheet).text((x, y + image.height + 1), name)
        x, bottom = x + room + GAP, max(bottom, y + image.height + CAPTION)
    sheet.crop((0, 0, WIDTH, bottom + GAP)).save(out)


def _pictures(file: Path) -> Iterator[tuple[str, Pixels]]:
    for kind, entries in tomllib.loads(file.read_text("utf-8")).items():
        for name, table in entries.items():
            art: Sprite | Picture | Palette = msgspec.convert(table, KINDS[kind])
            if mistakes := [message for _, message in art.mistakes()]:
                raise click.ClickException(f"{file}: {kind}.{name}: {'; '.join(mistakes)}")
            if not isinstance(art, Palette):
                drawings = (*art.drawings, *art.face) if isinstance(art, Sprite) else (art.drawing,)
                yield name, np.hstack([from_drawing(drawing, INKS | art.inks) for drawing in drawings])


if __name__ == "__main__":
    main()
