"""Mistakes in what a pack writes for the field."""

import re
from pathlib import Path

import pytest
from tabletop import rules

from game.rules import field
from game.rules.field.components import Order
from game.rules.field.heroes.shoving import OUTCOMES
from game.tools.check import problems_with

WORDS = 'name.en = "a"\nabout.en = "b"\n'
IN_ONE_ENTRY = f"""
[surfaces.bog]\n{WORDS}drowns = 2\nharm_kind = "fire"\nleaves = "smoke"
[tactics.both]\n{WORDS}shoots = 3\ncasts = 3\nignores = ["mire"]
[spells.puff]\n{WORDS}level = 1\neffect = {{ hide = "battle" }}
on_the_field = {{ about.en = "c", radius = 1, ray = true }}
"""
BETWEEN_ENTRIES = """
[change.hazards.warg]\ntactic = "gust"
[change.classes.elf]\ntactic = "archer"
[battlegrounds.forrest]\nground = "water"
"""
FOUND_BY_CHECK = f"""
[surfaces.tar]\n{WORDS}
[tiles.puddle]\nname.en = "puddle"\nwalkable = true\nsurface = "deep_water"
"""


@pytest.mark.parametrize(
    ("written", "phrases"),
    [
        (
            IN_ONE_ENTRY,
            [
                "only deep ground drowns",
                "no `harm`",
                "`lasts`",
                "`shoots` or `casts`",
                "'mire'",
                "`ray`, not",
                "`resist`",
            ],
        ),
        (BETWEEN_ENTRIES, ["only heroes can use", "only hazards can use", "did you mean 'forest'", "not open ground"]),
        (FOUND_BY_CHECK, ["`surface_tar`", "must not be walkable"]),
    ],
    ids=["in one entry", "between entries", "that do not stop a load"],
)
def test_each_mistake_is_named(tmp_path, written, phrases):
    (tmp_path / "pack.toml").write_text('id = "faulty"\nversion = "1"')
    (tmp_path / "field.toml").write_text(written)
    told = "\n".join(map(str, problems_with([tmp_path], range(0))))
    assert [phrase for phrase in phrases if phrase not in told] == [], told


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_text_that_the_field_uses_has_words(language):
    source = "".join(file.read_text("utf-8") for file in Path(field.__file__).parent.rglob("*.py"))
    ids = re.findall(r'"((?:barred|detail|do|edge|intent|menu|name|news|roll|status)\.[a-z_]+)"', source)
    ids += [f"intent.{kind}" for kind in Order.__annotations__["kind"].__args__]
    ids += [f"detail.shove.{outcome}" for outcome in OUTCOMES]
    for kind in ("charge", "burrow"):
        ids += [f"edge.{kind}", f"intent.{kind}_nobody", f"news.{kind}s", f"news.{kind}s_past"]
    assert [text_id for text_id in ids if text_id not in rules().catalogue.wording[language]] == []
