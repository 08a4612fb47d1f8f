"""False paths put the party back unless it keeps to the true signs, and the Leshy's Wood can be won by them."""

import pytest

from engine.grid.points import DIRECTIONS
from game.rules.map_rules.false_paths import Misleading
from tests.map_walks import Walker

MOSS, ANTS, TOADSTOOL, BOOT, SHOE, HOOF = (
    f"leshy_wood_{name}" for name in ("moss", "ants", "toadstool", "boot", "shoe", "hoof")
)
SIGNS = {"moss": MOSS, "ants": ANTS, "toadstools": TOADSTOOL}
RHYMES = {"ants": (MOSS, ANTS, TOADSTOOL), "toadstools": (MOSS, TOADSTOOL, ANTS)}


@pytest.mark.parametrize(
    ("left", "entered", "is_allowed"),
    [
        ("grass", "b", True),
        ("a", "b", True),
        ("c", "a", True),
        ("b", "a", False),
        ("a", "a", False),
        ("grass", "d", False),
        ("a", "grass", True),
    ],
)
def test_true_signs_are_trodden_in_their_order_from_any_of_them(left, entered, is_allowed):
    assert Misleading(tuple("abcd"), tuple("abc"), "", None, False).allows(left, entered) == is_allowed


def test_the_first_false_path_costs_nothing_but_the_walk():
    walker = Walker("leshy_wood")
    before = walker.rp()
    walker.go(*walker.squares("first", BOOT))
    assert (walker.room, walker.rp()) == ("edge", before)


def explore(walker):
    rooms = set()
    while walker.can("explore"):
        walker.do("explore")
        rooms.add(walker.room)
    return rooms


def test_explore_takes_a_sign_only_once_it_is_known_or_proved():
    walker = Walker("leshy_wood", "sign.ants")
    assert explore(walker) <= {"edge", "first"}
    walker.go(walker.where("board"))
    rooms = explore(walker)
    assert ("fork" in rooms, "spring" in rooms) == (True, False)
    walker.go(*walker.squares("fork", ANTS))
    assert "birch" in explore(walker)
    assert not walker.count("strayed")


def test_a_false_sign_leads_back_to_the_stump():
    walker = Walker("leshy_wood", "sign.ants")
    walker.go(*walker.squares("fork", MOSS), avoiding=walker.squares("first", BOOT) + walker.squares("fork", ANTS))
    assert (walker.room, walker.count("strayed"), walker.count("proved")) == ("stump", 1, 0)


def cross(walker, room, order, to):
    """Step by the four arrows from here into the room `to`, keeping the order of the signs in `room`."""
    ground, goals, maze = walker.free_ground(), walker.squares(to), walker.squares(room)
    signs = {point: walker.tile(point) for point in maze if walker.tile(point).startswith("leshy_wood_")}
    following = dict(zip(order, (*order[1:], order[0]), strict=True))
    queue, seen = [[walker.here]], {walker.here}
    for *steps, here in queue:
        if here in goals:
            return walker.step(*steps[1:], here)
        for x, y in ((here[0] + dx, here[1] + dy) for dx, dy in DIRECTIONS[:4]):
            wanted = [following[signs[here]]] if here in signs else order
            if ground[y, x] and (x, y) not in seen and signs.get((x, y), wanted[0]) in wanted:
                seen.add((x, y))
                queue.append([*steps, here, (x, y)])
    raise AssertionError(f"{room} cannot be crossed")


def reach_the_birch(walker, sign):
    false = [tile for tile in SIGNS.values() if tile != SIGNS[sign]]
    avoiding = walker.squares("first", BOOT) + walker.squares("fork", *false) + walker.squares("braid", *false)
    walker.go(*walker.squares("birch"), avoiding=avoiding)


@pytest.mark.parametrize(("sign", "rhyme"), [("moss", "ants"), ("ants", "toadstools"), ("toadstools", "ants")])
def test_the_seal_is_won_by_the_rhyme_and_the_aces(tmp_path, sign, rhyme):
    walker = Walker("leshy_wood", "method.cheat", f"sign.{sign}", f"rhyme.{rhyme}", keep=["leshy"])
    reach_the_birch(walker, sign)
    walker.save_and_load(tmp_path)
    cross(walker, "glade", RHYMES[rhyme], "hide")
    walker.go(walker.where("aces"))
    walker.go(*walker.squares("table"))
    walker.choose("five aces")
    assert (walker.has_seal, walker.count("strayed"), walker.was_wounded) == (True, 0, False)
    assert not walker.world.every(Misleading)


@pytest.mark.parametrize("sign", ["moss", "ants"])
def test_the_seal_is_won_by_the_tracks_and_the_hares(tmp_path, sign):
    walker = Walker("leshy_wood", "method.hares", f"sign.{sign}", keep=["leshy"])
    reach_the_birch(walker, sign)
    cross(walker, "tracks", (SHOE, HOOF), "isle")
    walker.go(walker.where("hares"))
    walker.choose("by the ears")
    walker.save_and_load(tmp_path)
    cross(walker, "tracks", (SHOE, HOOF), "birch")
    walker.go(*walker.squares("table"))
    walker.choose("your hat")
    assert (walker.has_seal, walker.count("quits")) == (True, 1)
