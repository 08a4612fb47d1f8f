"""The boon that the docs show works as its words say."""

import re
from pathlib import Path

from built import Built
from drawn_field import dummy
from tabletop import hero, main

PAGE = Path(__file__).parents[4] / "docs" / "builds.md"


def test_the_example_boon_works_in_a_mod(tmp_path):
    (tmp_path / "pack.toml").write_text('id = "wind"\nversion = "1"')
    (tmp_path / "boons.toml").write_text(re.findall(r"```toml\n(.*?)```", PAGE.read_text("utf-8"), re.S)[0], "utf-8")
    table = Built(hero("elf", "short_sword", rp=20), mods=(tmp_path,)).with_boons("second_wind")
    table.on("a1b", dummy(rp=1), dummy())
    assert "Second Wind" not in table.reasons("strike")
    assert table.wound(table.hero, 10).reasons("strike")["Second Wind"] == 2
    table.do("strike", [*main(12), 1, 6], target=table.hazards[0])
    assert table.rp() == 10 + 7
