import io

import pytest
from PIL import Image
from small_game import examined, po, write_pack

from engine.scenes.verbs import Passage
from game.client.model import LookView
from game.rules.castle.content import Adventure
from game.rules.combat.content import Card
from game.ui.window.look.gallery import Gallery


@pytest.fixture
def patched(tmp_path):
    def load(*patches, last_manifest="", files=None):
        mods = [
            write_pack(tmp_path / name, {"patch.toml": patch, **(files or {})}, last_manifest * (name == "second"))
            for name, patch in zip(("first", "second"), patches, strict=False)
        ]
        return examined(tmp_path, *mods)

    return load


def png(side):
    Image.new("RGB", (side, side), (1, 2, 3)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_a_patch_changes_appends_and_removes_and_leaves_the_rest(patched):
    found = patched("""
        change.hazards.kobold = { ac = 2, attacks.1.damage = [0.5, 1], abilities.keen = 1 }
        append.hazards.kobold = { attacks = [{ damage = [3, 3] }], kinds = ["animal"] }
        remove.hazards.kobold = { morale = true, flight = [2] }
        remove.hazards.white_dragon = true
        remove.hut.knock.choices = { 1 = true, 2 = true }
    """)
    kobold = found.content[Card]["kobold"]
    assert (found.problems, list(found.content[Card])) == ([], ["kobold"])
    assert (kobold.ac, kobold.xp, kobold.morale, kobold.flight, kobold.kinds) == (2, 70, None, (1, 3), ("animal",))
    assert [attack.damage for attack in kobold.attacks] == [(1, 2), (6, 6)]
    (choice,) = found.content[Passage]["hut.knock"].verbs[0].choices
    assert found.wording["en"][choice.label] == "Leave"


def test_a_room_is_added_changed_or_removed_alone(patched):
    found = patched("""
        [change.adventures.hut.rooms]
        porch.dark = true
        cellar = { name.ru = "погреб", text.ru = "Сыро.", at = [0, 1], doors.porch = "secret" }
        [remove.adventures.hut.rooms]
        parlour = true
        porch.doors.parlour = true
    """)
    rooms = found.content[Adventure]["hut"].rooms
    assert (found.problems, list(rooms), rooms["porch"].dark) == ([], ["porch", "cellar"], True)


def test_a_new_name_loses_the_old_one_s_forms_and_keeps_the_other_language(patched):
    wording = patched('change.hazards.kobold.name.ru = "домовой"').wording
    assert [words for key, words in wording["ru"].items() if "kobold.name" in key] == ["домовой"]
    assert wording["en"]["hazards.kobold.name"] == "kobold"


def test_a_po_file_rewords_anything_or_brings_a_language(patched):
    files = {"en.po": po(**{"hazards.kobold.name": "imp"}), "de.po": po(hello="Hallo")}
    wording = patched('change.hazards.kobold.name.de = "Kobold"', files=files).wording
    assert (wording["en"]["hazards.kobold.name"], wording["de"]["hazards.kobold.name"]) == ("imp", "Kobold")


def test_a_png_is_shown_as_a_portrait_and_a_sprite(patched):
    art = 'portraits.kobold.drawing = "art/face.png"\nsprites.kobold.drawings = ["small.PNG"]'
    gallery = Gallery(patched(art, files={"art/face.png": png(48), "small.PNG": png(16)}).content, "pixels")
    look = LookView(("kobold",), "k", "#ffffff", None)
    assert (gallery.portrait(look).shape, gallery.token(look)[0, 0].tolist()) == ((48, 48, 4), [1, 2, 3, 255])


@pytest.mark.parametrize(
    ("patch", "said"),
    [
        ("change.hazards.kobolt.ac = 1", "to patch; did you mean 'kobold'?"),
        ("change.hazard.kobold.ac = 1", "did you mean 'hazards'?"),
        ("change.hazards.kobold.morael = 1", "unknown key; did you mean 'morale'?"),
        ('change.hazards.kobold.ac = "5"', "write 5 without quotes"),
        ("change.hazards.kobold.attacks.2.damage = [1, 2]", "they count from 1 to 1"),
        ("change.hazards.kobold = 3", "expected a table"),
        ("change.hazards.kobold.ac =\u00a05", "a no-break space"),
        ("change.hazards.kobold.name.en = “imp”", "straight quotes"),
        ("change = 3", "expected tables such as [change.KIND.ID]"),
        ("change.adventures.hut.rooms.parlor.dark = true", "is missing; did you mean 'parlour'?"),
        ("append.hazards.kobold.flight = [7]", "expected 1 to 6"),
        ("append.hazards.kobold.ac = 1", "use change"),
        ("remove.hazards.kobold.flight = [6]", "there is no 6 in this list"),
        ("remove.hazards.kobold.moral = true", "did you mean 'morale'?"),
        ("remove.hazards.kobold.hd = true", "hd is missing"),
        ("hazards.kobold.ac = 1", "rename it, or write [change.hazards.kobold]"),
        ('portraits.kobold.drawing = "fase.png"', "did you mean 'face.png'?"),
        ('portraits.kobold.drawing = "face.png"', "is 20×20 pixels; make it 48×48"),
        ('portraits.kobold.drawing = "torn.png"', "cannot be read as a PNG"),
    ],
)
def test_a_mistake_in_a_patch_is_told_at_the_patch(patched, patch, said):
    problems = patched("\n" + patch, files={"face.png": png(20), "torn.png": png(48)[:60]}).problems
    assert {(problem.file[-10:], problem.line) for problem in problems} == {("patch.toml", 2)}
    assert said in problems[0].message


def test_what_still_needs_a_removed_entry_names_the_removal(patched):
    (problem,) = patched("remove.hazards.kobold = true").problems
    assert "as 'first' removes it at " in problem.message


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("change.hazards.kobold.ac = 1", "change.hazards.kobold.ac = 2"),
        ("change.hazards.kobold.morale = 1", "remove.hazards.kobold.morale = true"),
        ("remove.hazards.kobold.morale = true", "change.hazards.kobold.morale = 1"),
        ("append.hazards.kobold.flight = [6]", "change.hazards.kobold.flight = [1]"),
        ("change.hazards.white_dragon.ac = 1", "remove.hazards.white_dragon = true"),
        ("remove.hut.knock.choices.1 = true", "remove.hut.knock.choices.1 = true"),
    ],
)
def test_two_mods_that_clash_are_told_which_and_where_unless_one_is_meant_to_win(patched, tmp_path, first, second):
    (problem,) = patched("\n" + first, second).problems
    assert (problem.file, problem.line) == (str(tmp_path / "second" / "patch.toml"), 1)
    assert "'second' and 'first' clash" in problem.message
    assert f"{tmp_path / 'first' / 'patch.toml'}:2" in problem.message
    assert patched(first, second, last_manifest='after = ["first"]').problems == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("change.hazards.kobold.ac = 1", "change.hazards.kobold.hd = 2"),
        ("change.hazards.kobold.ac = 1", "change.hazards.kobold.ac = 1"),
        ("append.hazards.kobold.flight = [6]", "append.hazards.kobold.flight = [5]"),
        ("remove.hazards.kobold.flight = [1]", "append.hazards.kobold.flight = [5]"),
        ("remove.hazards.kobold.morale = true", "remove.hazards.kobold.morale = true"),
        ("change.hazards.kobold.abilities.keen = 1", "change.hazards.kobold.abilities.rages = 1"),
    ],
)
def test_mods_that_agree_or_keep_apart_do_not_clash(patched, first, second):
    assert patched(first, second).problems == []


def test_two_mods_clash_over_a_text(tmp_path):
    mods = [write_pack(tmp_path / name, {"en.po": po(hello=name)}) for name in ("first", "second")]
    (problem,) = examined(tmp_path, *mods).problems
    assert "'second' and 'first' clash" in problem.message


def test_a_pack_that_changes_one_field_twice_is_told_both_places(patched):
    files = {"box.csv": "name,AC\nkobold,2", "pyproject.toml": "[project]"}
    (problem,) = patched("change.hazards.kobold.ac = 1", files=files).problems
    assert (problem.file[-7:], problem.line) == ("box.csv", 2)
    assert "patch.toml:1; keep one" in problem.message
