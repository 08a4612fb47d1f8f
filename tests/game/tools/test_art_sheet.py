"""The contact sheet of art files."""

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from game.ui.window.look.ink_look import PAPER
from scripts.art_sheet import main

GREEN = (0, 200, 0)
ROWS = "\n".join(["." * 16] * 4 + ["....gggggggg...."] * 8 + ["." * 16] * 4)
ART = f"""
[looks.pea]
glyph = "o"
colour = "#00c800"

[sprites.pea]
inks = {{ g = "#00c800" }}
drawings = ['''
{ROWS}
''']
"""


@pytest.mark.parametrize(("look", "shown", "absent"), [("colour", GREEN, PAPER), ("ink", PAPER, GREEN)])
def test_a_file_with_other_tables_is_drawn_in_the_look_asked_for(tmp_path, look, shown, absent):
    file, out = tmp_path / "pea.toml", tmp_path / "sheet.png"
    file.write_text(ART, "utf-8")
    assert CliRunner().invoke(main, [str(out), str(file), "--look", look]).exit_code == 0
    with Image.open(out) as sheet:
        colours = {tuple(pixel) for pixel in np.asarray(sheet.convert("RGB")).reshape(-1, 3).tolist()}
    assert (tuple(shown) in colours, tuple(absent) in colours) == (True, False)
