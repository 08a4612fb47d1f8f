"""Battles on the field in `play --text`, played by typing."""

import random
import re

import pytest

from game import Game
from game.rules.core.options import Preset
from game.session.game_session import rules_with
from game.ui.terminal.field_menu import offset
from game.ui.terminal.line_io import LineIO

FORT = {"adventure": "toll_fort", "battles": "field"}
TO_THE_VOLLEY = ("Explore", "go", "Tollmen", "Draw steel")
TO_ROUND_1 = (*TO_THE_VOLLEY, "Wait", "Wait")
HEADINGS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
UNSPEAKABLE = re.compile(r"[^\w\s.,:;!?%+'\"“”«»„‘’()№…—/=-]|terminal\.|named_tile\.|\d–\d")
COORDINATES = re.compile(r"type a number from 0|введите число от 0", re.I)


def view_in(home):
    (file,) = (home / "runs").glob("*.run")
    with Game.load(file) as game:
        return game.view("gm" if game.acting == "gm" else None)


def rows_in(said):
    return re.findall(r"^[1-9]\d*\. (.*)", said, re.M)


def shift_in(words):
    """Read "2 steps north-east" or "3 north and 1 east" back into a step."""
    legs = re.findall(r"(\d+)(?: steps?)? ([a-z-]+)", words)
    return [sum(int(n) * HEADINGS[part][axis] for n, way in legs for part in way.split("-")) for axis in (0, 1)]


def trail_of_the_acting(view):
    field = view["battle"]["field"]
    return next(one["trail"] for one in field["fighters"] if one["id"] == field["acting"])


def test_every_offset_is_worded_exactly():
    io = LineIO(rules_with().catalogue, "en")
    for end in ((x, y) for x in range(-4, 5) for y in range(-4, 5) if x or y):
        assert shift_in(io.phrase(offset((0, 0), end))) == list(end)


@pytest.mark.parametrize(
    ("options", "answers"),
    [(FORT, TO_ROUND_1), (FORT | {"gm": "person"}, (*TO_ROUND_1, *["Do nothing"] * 5))],
    ids=["hero", "hazard"],
)
def test_a_named_move_goes_where_it_says(play, home, options, answers):
    said = play(*answers, "go", "Beside", options=options)
    *_, row = (row for row in rows_in(said[-3]) if row.startswith("Beside"))
    start, *_, end = trail_of_the_acting(view_in(home))
    assert shift_in(row.split(": ")[1].split(".")[0]) == [end[0] - start[0], end[1] - start[1]]


def test_every_tile_in_reach_is_listed_once_by_direction(play, home):
    def each_direction(said):
        opened = len(said) - len(TO_ROUND_1) - 3
        directions = len(rows_in(said[len(TO_ROUND_1) + 2]))
        return EOFError if opened == 2 * directions else "0" if opened % 2 else str(opened // 2 + 1)

    said = play(*TO_ROUND_1, "go", "Any tile", then=each_direction, options=FORT)
    listed = [shift_in(row.split(".")[0]) for part in said[len(TO_ROUND_1) + 3 :: 2] for row in rows_in(part)]
    view = view_in(home)
    (x, y), moves = view["map"]["party"], view["battle"]["field"]["moves"]
    assert sorted(listed) == sorted([move["way"][-1][0] - x, move["way"][-1][1] - y] for move in moves)


def test_the_torch_is_thrown_at_a_named_tile(play, home):
    said = play(*TO_ROUND_1, "Other actions", "Throw the torch", "The tinder nearest", options=FORT)
    (row,) = (row for row in rows_in(said[-3]) if row.startswith("The tinder nearest"))
    view = view_in(home)
    (x, y), (dx, dy) = view["party"][0]["at"], shift_in(row.split(": ")[1].split(".")[0])
    assert [one["tiles"] for one in view["battle"]["field"]["surfaces"] if one["id"] == "fire"] == [[[x + dx, y + dy]]]


def test_intents_are_read_once_and_again_on_request(play, home):
    said = play(*TO_ROUND_1, "Do nothing", "intents", options=FORT)
    intents = {one["intent"]["words"]["en"].lower() for one in view_in(home)["battle"]["hazards"]}
    first, unchanged, asked = (part.lower() for part in said[-4:-1])
    assert [(one in first, one in unchanged, one in asked) for one in intents] == [(True, False, True)] * len(intents)


def test_the_map_gives_every_fighters_distance(play, home):
    lines = play(*TO_ROUND_1, "map", options=FORT)[-2].lower().splitlines()
    view = view_in(home)
    x, y = view["map"]["party"]
    for one in (*view["party"], *view["battle"]["hazards"]):
        steps = max(abs(one["at"][0] - x), abs(one["at"][1] - y))
        start = f"{one['name']['en'].lower()}, {f'{steps} step' if steps else 'here'}"
        assert any(line.startswith(start) for line in lines), start


@pytest.mark.parametrize(("language", "more"), [("en", {"gm": "person"}), ("ru", {"dice": "typed", "players": "2"})])
def test_whatever_is_typed_on_the_field_can_be_spoken_and_no_coordinate_is_asked_for(play, language, more):
    luck, words = random.Random(1), ["look", "map", "intents", "odds 1", "odds 3", "go", "go", "", "0"]

    def at_random(said):
        return EOFError if len(said) > 130 else luck.choice(words if luck.random() < 0.4 else "11223456")

    start = (*TO_THE_VOLLEY, *["language"] * (language == "ru"))
    said = "".join(play(*start, then=at_random, options=FORT | more))
    assert UNSPEAKABLE.findall(said) == []
    assert COORDINATES.findall(said) == []
    assert "fault" not in said
    assert "report" not in said


def test_the_title_offers_the_saga_first_and_a_quick_start_on_the_field(play, home):
    said = play("New game", "0", "Quick start", seed=None, options={})
    rules = rules_with()
    assert rows_in(said[1])[0].startswith(rules.catalogue.wording["en"][rules.content[Preset]["saga"].name])
    assert FORT.items() <= view_in(home)["options"].items()
    assert "battles" not in rules.content[Preset]["quick"].options


def test_the_party_lists_its_animals(play, tmp_path):
    with Game.new("5", "quick", {"gm": "person"}) as game:
        hero = game.view()["party"][0]
        game.apply(
            next(one for one in game.choices("gm") if "mule" in one.values() and one["hero"] == hero["id"]), "gm"
        )
        game.save(tmp_path / "mule.save")
    assert f"mule, with {hero['name']['en']}" in play("party", load=tmp_path / "mule.save")[1]
