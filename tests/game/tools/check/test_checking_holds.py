"""`check` follows a mod's set pieces and masters as a party would that has no luck."""

import pytest

from game.tools.check import problems_with

BOOK = """
[set_pieces.beam]
name.en = "beam"
text.en = "A beam lies here."
settings = ["underground"]
lies = "on_the_way"
bars = true
things.beam_end = { name.en = "beam", look = "lever", scene = "beam.lift" }

[beam.lift]
choices = [{ en = "Saw", hours = 1, unbar = "beam" }]

[set_pieces.by_luck]
name.en = "by luck"
text.en = "Only luck opens this."
settings = ["underground"]
lies = "on_the_way"
bars = true
scene = "by_luck.try"

[by_luck.try]
choices = [
  { en = "Roll", roll = 5, success = "by_luck.open" },
  { en = "Pay", pay = 1, goto = "by_luck.open" },
  { en = "Dwarf", if = { class = "dwarf" }, goto = "by_luck.open" },
  { en = "Rope", take = "wine", goto = "by_luck.open" },
]

[by_luck.open]
unbar = "by_luck"

[set_pieces.lonely]
name.en = "lonely"
text.en = "Nobody wants this."
settings = ["the moon"]
lies = "nook"
gives = "a hint"
scene = "lonely.meddle"
chests.beam_end = {}

[lonely.meddle]
light = ["beam"]

[masters.stubborn]
theme = "hold_mine"
name.en = "Stubborn"
about.en = "He wants nothing."
wish = { name.en = "a shelf", text.en = "An empty shelf." }

[masters.stubborn.hall]
name.en = "his hall"
text.en = "He sits here."
bands.stubborn = { won = "stubborn.won" }

[stubborn.won]
seal = "here"
"""
DRAWN = """
[set_pieces.drawn]
name.en = "drawn"
text.en = "It is drawn."
settings = ["hold_mine"]
lies = "nook"
legend = { "<" = { door = "%s" } }
drawings = ['''
####
<.%s#
####
''']
"""


def problems(folder, book):
    (folder / "book").mkdir()
    (folder / "pack.toml").write_text('id = "pieces"\nversion = "1"\n')
    (folder / "book" / "pieces.toml").write_text(book)
    return [str(problem).removeprefix(str(folder)) for problem in problems_with([folder], range(1, 2))]


def test_what_a_party_could_not_finish_or_a_seed_could_not_deal_is_found(tmp_path):
    found = "\n".join(problems(tmp_path, BOOK))
    for expected in (
        'every way to unbar = "by_luck" needs',
        "no theme has any of these settings",
        "no set piece uses 'a hint'",
        "there is no room in lonely named 'beam'",
        "'beam_end' also names a band, chest or thing",
        'every way to seal = "here" needs a fight',
    ):
        assert expected in found
    assert 'unbar = "beam"' not in found
    assert "even by force" not in found


@pytest.mark.parametrize(
    ("door", "square", "line", "cause"),
    [
        ("back", "§", 10, "row 2, column 3: '§' is not in the legend"),
        ("onward", ".", 7, 'a door of this room is "back"'),
    ],
)
def test_a_mistake_in_a_drawing_has_its_line_and_cause(tmp_path, door, square, line, cause):
    (found,) = problems(tmp_path, DRAWN % (door, square))
    assert f"pieces.toml:{line}:" in found
    assert cause in found
