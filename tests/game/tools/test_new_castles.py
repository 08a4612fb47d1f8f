"""`new-mod --castle`, `like`, and the column `met` of a sheet."""

import json
import re

import pytest

from engine.errors import PackError, SetupError
from engine.packs.content_types import as_written, content_type
from engine.scenes.verbs import Passage
from engine.turns.agenda import Setup
from game.rules.castle.content import Adventure, easiest_first
from game.rules.combat.content import Card
from game.rules.core.options import settled_options
from game.rules.items.content import Goods
from game.rules.land.content import Encounter
from game.rules.wild.holds.content import Theme
from game.session.game_session import rules_with
from game.tools.check import problems_with
from game.tools.new_mods import starters

SEEDS = range(12)


def pack(folder, **files):
    folder.mkdir(exist_ok=True)
    (folder / "pack.toml").write_text(f'id = "{folder.name}"\nversion = "1"')
    for name, written in files.items():
        (folder / name.replace("_", ".")).write_text(written, "utf-8")
    return folder


@pytest.fixture(scope="module")
def holds(tmp_path_factory):
    """Twelve holds of all levels, written out into one pack."""
    files = {}
    for seed in SEEDS:
        own = starters.castle(f"h{seed}", "en", str(seed), {"level": str(seed % 11)})
        files |= {f"book/{seed}.toml": own[f"book/h{seed}.toml"], f"art{seed}.toml": own["art.toml"]}
    starters.write_mod(folder := tmp_path_factory.mktemp("holds"), files | {"pack.toml": own["pack.toml"]})
    return folder


def plain(entry, rules, castle):
    """All of an entry, with the ids of passages and flags as they are in a copy."""
    written = json.dumps(as_written(entry, content_type(type(entry)), rules.catalogue))
    return re.sub(r'"([\w.]+)"', lambda found: found[1].removeprefix(f"{castle}.").replace(".", "_"), written)


def test_a_hold_that_is_written_out_loads_as_the_same_rooms_and_scenes(holds):
    base, copies = rules_with(), rules_with([holds])
    for seed in SEEDS:
        options = settled_options(base.content, {"adventure": "wild", "level": str(seed % 11)})
        content, castle = base.content_for(Setup(str(seed), options)), f"h{seed}"
        (site,) = easiest_first(content)
        original = plain(content[Adventure][site], base, castle).replace("only_wild: true", "only_wild: false")
        assert plain(copies.content[Adventure][castle], copies, castle) == original
        sources = {name.replace(".", "_"): name for name in content[Passage]}
        own = [name for name in copies.content[Passage] if name.startswith(f"{castle}.")]
        assert len(own) > 10
        for name in own:
            source = plain(content[Passage][sources[name.partition(".")[2]]], base, castle)
            assert plain(copies.content[Passage][name], copies, castle) == source.replace(
                f"seal_{site}", f"seal_{castle}"
            )


def test_holds_that_are_written_out_pass_the_check_but_for_what_they_share(holds):
    assert [str(one) for one in problems_with([holds], range(1)) if "shares a sentence" not in one.message] == []


@pytest.mark.parametrize("name", ["items", "change", "toll_fort", "hold_mine", "wild"])
def test_a_castle_cannot_take_a_name_that_the_game_has(tmp_path, name):
    with pytest.raises(SetupError, match="cannot be called"):
        starters.id_for(tmp_path / name, is_castle=True)


LIKE = """
[items.sting]
like = "knife"
name.en = "Sting"
hit_bonus = 2
[items.knife]
like = "dagger"
name.en = "knife"
[items.quill]
like = "dart"
name.en = "quill"
[change.items.dagger]
damage = [1, 4]
[hazards.imp]
like = "kobold"
name.en = "imp"
ac = 0
"""
SHEET = """Название;ЖК;КД;ИО;Атаки;Встреча
Леший;1;7;100;1–3;да
Водяной;8;3;900;1–8;холмы / рудник
Кикимора;1;7;100;1–3;урочища
Кобольд;;;;;дороги
"""


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    return pack(tmp_path_factory.mktemp("packs") / "box", like_toml=LIKE, cards_csv=SHEET)


def test_an_entry_takes_what_it_leaves_out_from_its_like_as_that_is_patched(box):
    content = rules_with([box]).content
    sting, imp, kobold = content[Goods]["sting"], content[Card]["imp"], content[Card]["kobold"]
    assert (sting.damage, sting.hit_bonus, sting.price, sting.tags[:2]) == ((2, 8), 2, None, ("knife", "dagger"))
    assert content[Goods]["quill"].ammunition == ("quill",)
    assert (imp.ac, imp.attacks, imp.look, imp.number) == (0, kobold.attacks, "kobold", 0)


def test_the_column_met_puts_a_card_on_the_roads_and_into_holds_by_its_xp(box):
    content = rules_with([box]).content
    roads = {name[4:]: one for name, one in content[Encounter].items() if name.startswith("met_")}
    assert {name: one.terrain for name, one in roads.items()} == {"леший": (), "водяной": ("hills",), "kobold": ()}
    # The dangers of levels 0 to 4 are 130, 220, 520, 720 and 950, and a level is three moves further out.
    assert (roads["леший"].distance[0], roads["водяной"].distance[0]) == (0, 12)
    garrisons = [(key, one) for key, theme in content[Theme].items() for one in theme.garrisons]
    assert [key for key, one in garrisons if one.cards == ("водяной",)] == ["hold_mine"]
    assert [one.levels for _, one in garrisons if one.cards == ("кикимора",)] == [(0, 2)] * len(content[Theme])


def test_only_a_card_that_is_nowhere_is_never_met(box):
    assert [one.message.partition(":")[0] for one in problems_with([box], range(1))] == ["hazards.imp"]


def test_a_circle_of_likes_and_an_unknown_place_have_their_lines(tmp_path):
    circle = '[items.a]\nlike = "b"\nname.en = "a"\nsort = "thing"\n[items.b]\nlike = "a"\nname.en = "b"'
    with pytest.raises(PackError) as raised:
        rules_with([pack(tmp_path / "odd", like_toml=circle, cards_csv=SHEET.replace("холмы", "холм"))])
    assert re.search(r"cards.csv:3: Встреча: .*did you mean 'холмы'", str(raised.value))
    assert "like.toml:6: items.b.like: it comes round to being like itself" in str(raised.value)
