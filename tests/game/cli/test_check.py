"""`check`, on a pack with one mistake at a time."""

from pathlib import Path

import pytest

HUT = """
[adventures.hut]
name.en = "the Hut"
about.en = "Somebody is at home."
levels = [0, 1]
seal_xp = 300
party = "ready"
entrance = "porch"

[adventures.hut.rooms.porch]
name.en = "the porch"
text.en = "The steps creak."
at = [0, 0]
doors.parlour = { kind = "barred", scene = "hut.knock" }

[adventures.hut.rooms.parlour]
name.en = "the parlour"
text.en = "Three bowls stand on the table."
at = [1, 0]
things.bowl = { name.en = "bowl", look = "seal", scene = "hut.bowl" }

[hut.knock]
set = "hut.knocked"
open = ["porch", "parlour"]

[hut.bowl]
if = { flag = "hut.knocked" }
remove = "bowl"
seal = "hut"
"""


@pytest.fixture
def check(run, tmp_path):
    def check_pack(written):
        (tmp_path / "pack.toml").write_text('id = "hut"\nversion = "1"')
        (tmp_path / "book").mkdir(exist_ok=True)
        (tmp_path / "book" / "hut.toml").write_text(written)
        return run("check", tmp_path, "--seeds", "1", "--json")

    return check_pack


def test_a_sound_pack_passes_with_one_language(check):
    result = check(HUT)
    assert (result.exit_code, result.lines) == (0, [])


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('open = ["porch", "parlour"]', "", 16, "cannot be reached"),
        ('remove = "bowl"', 'remove = "bowel"', 28, "did you mean 'bowl'"),
        ('flag = "hut.knocked"', 'flag = "hut.knoked"', 27, "did you mean 'hut.knocked'"),
        ('seal = "hut"', "", 2, "no scene gives its seal"),
        ("[hut.knock]", "[hut.attic]\n[hut.knock]", 22, "nothing leads to this passage"),
        ("Three bowls stand on the table.", "The steps creak.", 18, "shares a sentence"),
        ('scene = "hut.bowl"', 'scene = "hut.bowls"', 20, "did you mean 'hut.bowl'"),
    ],
)
def test_a_mistake_is_named_with_its_line(check, old, new, line, cause):
    result = check(HUT.replace(old, new))
    assert result.exit_code == 1
    assert [problem["line"] for problem in result.lines if cause in problem["message"]] == [line]


def test_a_riddle_with_a_wrong_answer_key_is_named(check):
    riddle = '[riddles.a]\nadventure = "toll_fort"\ntwist = "password"\nquestion.en = "Eh?"\nanswers.onoin.en = "So"\n'
    assert ["did you mean 'onion'" in problem["message"] for problem in check(HUT + riddle).lines] == [True]


def test_every_kind_of_mistake_is_told_in_one_run(run, tmp_path):
    (tmp_path / "pack.toml").write_text('id = "hut"\nversion = 1\nbefore = ["base"]')
    (tmp_path / "book").mkdir()
    faulty = HUT.replace("levels =", "on_rivr = true\nlevels =").replace('party = "ready"', 'party = "redy"')
    faulty = faulty.replace('remove = "bowl"', 'remove = "bowel"')
    more = '[hut.knock]\nxp = 1\n[hut.echo]\ngoto = "hut.echo"\n[change.hazards.kobold]\nac = "5"\n'
    (tmp_path / "book" / "hut.toml").write_text(faulty + more)
    (tmp_path / "torn.toml").write_text('\nname = "')
    told = [
        ("hut.toml", 5, "did you mean 'on_river'?"),
        ("hut.toml", 8, "did you mean 'ready'?"),
        ("hut.toml", 29, "did you mean 'bowl'?"),
        ("hut.toml", 31, "already defined in this file; rename"),
        ("hut.toml", 33, "loops without end: hut.echo → hut.echo; give it a choice"),
        ("hut.toml", 36, "write 5 without quotes"),
        ("pack.toml", 2, 'write "1"'),
        ("pack.toml", 3, "is a cycle"),
        ("torn.toml", 2, "is not valid TOML"),
    ]
    problems = run("check", tmp_path, "--json").lines
    assert [(Path(problem["file"]).name, problem["line"]) for problem in problems] == [one[:2] for one in told]
    assert all(said in problem["message"] for problem, (_, _, said) in zip(problems, told, strict=True))
