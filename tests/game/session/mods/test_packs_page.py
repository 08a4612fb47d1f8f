"""What docs/packs.md shows, as one mod on the real game."""

import re
from pathlib import Path

from small_game import po, write_pack

from game import Game
from game.ui.window.shell import Shell

PAGE = (Path(__file__).parents[4] / "docs" / "packs.md").read_text("utf-8")


def test_the_page_s_examples_load_and_a_new_language_can_be_chosen(tmp_path, home):
    _, manifest, patches, sheet, _ = re.findall(r"```(?:toml|csv)\n(.*?)```", PAGE, re.DOTALL)
    files = {"pack.toml": manifest, "patches.toml": patches, "box.csv": sheet, "de.po": po(**{"ui.quit": "Ende"})}
    mod = str(write_pack(tmp_path / "mine", {**files, "seals.toml": "change.campaigns.main.seals = 6"}).folder)
    assert Game.new(seed=1, preset="quick", mods=[mod]).view()["seals_needed"] == 6
    shell = Shell((mod,), "ru")
    shell.switch_language()
    assert (Shell((mod,)).word("quit"), shell.word("credits")) == ("Ende", "Credits")
