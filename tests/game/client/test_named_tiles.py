"""The names that tiles are given, on fields that are drawn by hand. The top left tile is (0, 0)."""

from engine.turns.commands import command_from_plain
from game.client.named_tiles import ANY_TILE, named_tiles
from game.rules.field.preview import Preview
from game.ui.terminal import rows
from game.ui.terminal.field_menu import tile_menu
from game.ui.terminal.line_io import LineIO
from tests.drawn_field import DrawnField, dummy, foe
from tests.tabletop import hero, rules


def asked(table, do):
    """The view, the choice that takes any tile, and the previews."""

    def preview(command):
        return table.session.ask(Preview(command_from_plain(command, rules().registry.commands), "player"))

    return table.view(), next(choice for choice in table.offers(do) if ANY_TILE in choice.tags), preview


def names(table, do="move"):
    return {name.id.removeprefix("named_tile."): at for at, given in named_tiles(*asked(table, do)) for name in given}


def warrior(**more):
    return DrawnField(hero("warrior", **more))


def test_beside_and_away_are_the_nearest_tile_by_a_hazard_and_the_farthest_from_it():
    found = names(warrior().on("......1...a", dummy()))
    assert (found["beside"], found["away"]) == ((9, 0), (6 - 4, 0))
    assert "towards" not in found


def test_a_name_that_is_true_already_is_left_out():
    assert names(warrior().on("....1a", dummy())).keys() == {"away"}


def test_a_hazard_out_of_reach_is_walked_towards():
    assert names(warrior().on("1........a", dummy()))["towards"] == (4, 0)


def test_the_safest_tile_is_the_nearest_that_the_hazard_cannot_reach():
    # A shambler walks 3 tiles and strikes the next.
    assert names(warrior().on("....1..a", foe("shambler")))["safest"] == (7 - 3 - 1 - 1, 0)


def test_out_of_the_marked_tiles_is_off_the_lane_of_a_charge():
    table = warrior().on("........ ..1...a. ........", foe("charger"))
    assert table.intent().kind == "charge"
    assert names(table)["unmarked"] not in table.intent().tiles


def test_cover_is_where_the_archer_has_no_line():
    table = warrior().on("1......a .####### .#######", foe("archer"))
    assert names(table)["cover"] == (0, 1)


def test_a_place_to_shoot_from_is_named_only_for_one_with_a_bow():
    drawing = ".......a .####### .####### 1#######"
    archer = DrawnField(hero("warrior", "short_bow", supplies={"short_arrow": 5})).on(drawing, dummy())
    x, y = names(archer)["shoot"]
    assert not archer.offers("shoot")
    archer.move(x, y)
    assert all(one.amount > 0 for one in archer.offer("shoot").odds.modifiers)
    assert "shoot" not in names(warrior().on(drawing, dummy()))


def test_the_doorway_and_the_side_of_it_that_is_away_from_the_hazards():
    found = names(warrior().on("..#....... ..'.1....a ..#.......", dummy()))
    assert (found["doorway"], found["behind_door"]) == ((2, 1), (1, 1))


def test_one_who_stands_in_fire_is_shown_out_of_it():
    table = warrior().on("1.......a", dummy())
    table.lay("fire", (0, 0), (1, 0))
    assert names(table)["out_of"] == (2, 0)


def test_the_torch_is_named_for_the_tile_that_a_hazard_needs_and_the_tinder_nearest_to_it():
    found = names(warrior().on("1.,,a", foe()), "throw_torch")
    assert (found["in_the_way"], found["on"]) == ((1, 0), (3, 0))
    assert "shielding" in found


def test_a_row_names_the_free_blow_and_the_change_in_the_risk():
    table = DrawnField(hero("warrior", rp=2)).on("....1a", foe("shambler", blows=((2, 2), (2, 2))))
    view, choice, preview = asked(table, "move")
    row = rows.row(LineIO(rules().catalogue, "en"), view, tile_menu(view, choice, preview).entries[0], preview=preview)
    # Any hit fells the hero. To stay is to face two blows, and to go, the free one alone.
    hits = table.preview("move", x=0, y=0).risks[table.hero].chance
    assert "free blow from" in row
    assert f"0 blows instead of 2, risk {hits:.0%} instead of {1 - (1 - hits) ** 2:.0%}" in row
