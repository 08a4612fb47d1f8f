import json
import tomllib

import pytest
from jsonschema import Draft7Validator
from small_game import registry

from engine.packs.json_schema import content_schema, manifest_schema
from game.session.folders import data_folder

DATA = data_folder()
CONTENT, MANIFEST = (json.loads((DATA / "schema" / f"{name}.json").read_text()) for name in ("content", "manifest"))


def test_the_shipped_schemas_are_current():
    assert (content_schema(registry()), manifest_schema()) == (CONTENT, MANIFEST), "run python -m scripts.refresh"
    Draft7Validator.check_schema(MANIFEST)


def test_the_example_mods_and_a_sample_of_the_game_fit_them():
    sample = ["pack", "book/campaign", "book/adventures/toll_fort", "cards/dragons", "rules/spells", "music/effects"]
    mods = [file for mod in ("dead_letters", "skomorokh") for file in (DATA / "mods" / mod).rglob("*.toml")]
    for file in [*mods, *(DATA / "base" / f"{name}.toml" for name in sample)]:
        validator = Draft7Validator(MANIFEST if file.name == "pack.toml" else CONTENT)
        assert [error.json_path for error in validator.iter_errors(tomllib.loads(file.read_text("utf-8")))] == [], file


@pytest.mark.parametrize(
    ("written", "fits"),
    [
        ("change.hazards.kobold = { ac = 2, attacks.1.damage = [0.5, 1] }", True),
        ("remove.hazards.kobold.morale = true", True),
        ("hazards.kobold.ac = 2", False),
        ("change.hazards.kobold.acc = 2", False),
        ("change.hazards.kobold.ac = 40", False),
        ("change.hazards.kobold.attacks = [{ damage = [0.3, 1] }]", False),
        ('hut.door.choices = [{ en = "Knock", pay = 1 }]', True),
        ('hut.door.choices = [{ en = "Knock", pay = "one" }]', False),
        ('hut.door.gotto = "hut.porch"', False),
    ],
)
def test_the_schema_tells_right_from_wrong(written, fits):
    assert Draft7Validator(CONTENT).is_valid(tomllib.loads(written)) == fits
