"""Edges, drawn rooms, paths and landmarks, and the mistakes that can be made in them."""

from contextlib import closing

import numpy as np
import pytest

from engine.errors import PackError
from engine.grid.paths import reachable_from
from game.rules.castle.components import At, Plan
from game.rules.castle.content import Adventure, needs_stairs
from game.rules.castle.generation.layout import lay_out
from game.rules.castle.plan_queries import standing_on
from game.rules.core.view.map_parts import legend_of
from game.rules.land.content import Tile
from game.session.game_session import GameSession, rules_with

SEEDS = [str(seed) for seed in range(16)]
WORDS = 'name = { en = "a" }\ntext = { en = "a" }'
FARM = f"""
[tiles.windmill]
name = {{ en = "windmill" }}
size = [2, 2]

[adventures.farm]
name = {{ en = "the Farm" }}
about = {{ en = "A farm." }}
levels = [0, 1]
seal_xp = 1
party = "ready"
entrance = "yard"
legend = {{ "~" = "water", W = "windmill" }}

[adventures.farm.floors.0]
surround = "thicket"

[adventures.farm.rooms.house]
{WORDS}
corner = [0, 0]
size = [7, 3]
edge = "timber"
doors = {{ yard = "door", loft = "open" }}

[adventures.farm.rooms.loft]
{WORDS}
floor = 1
at = [0, 0]

[adventures.farm.rooms.yard]
{WORDS}
corner = [0, 4]
edge = "fence"
ground = "grass"
doors = {{ pasture = "open", hut = "secret" }}
bands.dog = {{ hazards = {{ kobold = 1 }} }}
legend = {{ d = {{ fixture = "dog" }}, "+" = {{ door = "house" }}, "," = ["grass", "bush"] }}
drawings = ['''
###+#+###
#.......#
#.d.WW...
#,,.WW.d.
#,,......
#########
''', '''
###+#+###
#.......#
#.d.~~...
#...~~.d.
#WW......
#WW.#####
''']

[adventures.farm.rooms.pasture]
{WORDS}
corner = [8, 5]
size = [5, 3]
edge = "none"

[adventures.farm.rooms.hut]
{WORDS}
corner = [0, 14]
size = [3, 3]
"""


def content_with(folder, written):
    (folder / "pack.toml").write_text('id = "farm"\nversion = "1"\n')
    (folder / "farm.toml").write_text(written)
    return rules_with([folder]).content


@pytest.fixture(scope="module")
def farms(tmp_path_factory):
    content = content_with(tmp_path_factory.mktemp("farm"), FARM)
    return content, [lay_out(content, seed, "farm") for seed in SEEDS]


def tile_at(layout, point, level=0):
    floor = layout.floors[level]
    return floor.legend[floor.tiles[point[1], point[0]]]


def way_between(layout, *rooms):
    return next(way for way in layout.ways if {*way.rooms} == {*rooms})


def test_rooms_that_share_a_wall_have_one_door_in_it_of_the_building_s_style(farms):
    for layout in farms[1]:
        first, last = way_between(layout, "yard", "house").ends
        assert (first, tile_at(layout, first)) == (last, "plank_door")
        assert layout.spaces["yard"].around(first)
        assert layout.spaces["house"].around(first)


def test_outdoor_rooms_run_into_each_other_and_a_secret_way_looks_like_the_edges(farms):
    for layout in farms[1]:
        assert not way_between(layout, "yard", "pasture").is_narrow
        assert {tile_at(layout, end) for end in way_between(layout, "yard", "hut").ends} == {"wall", "fence"}


def test_stairs_show_up_or_down(farms):
    layout = farms[1][0]
    below, above = way_between(layout, "house", "loft").ends
    assert (tile_at(layout, below), tile_at(layout, above, 1)) == ("stairs_up", "stairs_down")


def test_the_seed_turns_the_plan_and_picks_among_drawings_and_marks(farms):
    layouts = farms[1]
    assert {"water" in layout.floors[0].legend for layout in layouts} == {True, False}
    assert {np.subtract(*layout.floors[0].tiles.shape) > 0 for layout in layouts} == {True, False}
    dogs = [(layout.spots["yard", "dog"], layout.spaces["pasture"].centre) for layout in layouts]
    # The pasture's middle is in column 11, and the dog's marks are in columns 2 and 7.
    assert {max(abs(np.subtract(*pair))) for pair in dogs} == {9, 4}


def test_a_landmark_is_upright_however_the_plan_lies(farms):
    content, layouts = farms
    for floor in (layout.floors[0] for layout in layouts):
        legend = legend_of(content, floor.legend)
        rows, columns = np.nonzero(np.array(floor.legend)[floor.tiles] == "windmill")
        assert [legend[code].look.piece for code in floor.tiles[rows, columns]] == [(0, 0), (1, 0), (0, 1), (1, 1)]


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("#.d.~~...", "#.d.~?...", "#.d.~?...", "row 3, column 6: '?' is not in the legend"),
        ("#.d.WW...", "#.d.WW\t..", "#.d.WW\t..", "'\\t' is not in the legend"),
        ("#,,.WW.d.", "#,,.W..d.", "#.d.WW...", "'windmill' must cover 2 squares across and 2 down"),
        ("#,,.WW.d.\n#,,......", "#~~.WW.d.\n#.~......", "#.~......", "row 5, column 2: this square is cut off"),
        ('fixture = "dog"', 'fixture = "cat"', "#.d.WW...", "no band, chest or thing 'cat'"),
        ('door = "house"', 'door = "loft"', "###+#+###", "no door to 'loft'"),
        ('pasture = "open"', 'pasture = "door"', "#.d.WW...", "touches 'pasture', and no open way"),
        ("corner = [8, 5]", "corner = [6, 5]", "[adventures.farm.rooms.pasture]", "overlaps 'yard'"),
        ('surround = "thicket"', 'surround = "grass"', "#.d.WW...", None),
        ('"," = [', '"ab" = [', "legend = { d", "one character"),
    ],
)
def test_a_mistake_has_its_file_line_and_cause(tmp_path, right, wrong, line, cause):
    written = FARM.replace(right, wrong, 1)
    with pytest.raises(PackError) as refused:
        content_with(tmp_path, written)
    problem = refused.value.problems[0]
    assert problem.file == str(tmp_path / "farm.toml")
    assert (cause or "could walk out from here") in problem.message
    assert not cause or written.split("\n")[problem.line - 1].startswith(line)


@pytest.mark.parametrize("site", rules_with().content[Adventure])
def test_in_the_book_no_door_can_be_gone_round_and_no_way_falls_back_on_stairs(site):
    content = rules_with().content
    adventure = content[Adventure][site]
    for layout in (lay_out(content, seed, site) for seed in SEEDS[:3]):
        assert all(way.is_stairs == needs_stairs(adventure, *way.rooms) for way in layout.ways)
        for level, floor in layout.floors.items():
            ways = np.array([content[Tile][name].walkable for name in floor.legend])[floor.tiles]
            joined = {key: {key} for key in floor.rooms}
            for key in floor.rooms:
                ways[tuple(zip(*layout.spaces[key].open, strict=True))[::-1]] = True
            for way in (way for way in layout.ways if not way.is_stairs and way.rooms[0] in joined):
                if way.doorway.kind == "open":
                    group = joined[way.rooms[0]] | joined[way.rooms[1]]
                    joined |= dict.fromkeys(group, group)
                else:
                    ways[way.ends[0][::-1]] = False
            for key in floor.rooms:
                reached = np.unique(floor.room_numbers[reachable_from(ways, layout.spaces[key].centre)])
                assert {floor.rooms[number - 1] for number in reached if number} == joined[key], (level, key)


def test_a_thing_on_a_landmark_answers_from_every_square_of_it():
    with closing(GameSession.begin(rules_with(), 1, {"adventure": "honey_cloister"})) as game:
        world = game.session.world
        basin = world.keyed("fixture:honey_cloister/basin")
        floor = world.get(plan := world.get(basin, At).plan, Plan)
        squares = np.argwhere(np.array(floor.legend)[floor.tiles.cells] == "cloister_basin").tolist()
        assert len(squares) > 1
        assert all(standing_on(world, plan, (x, y)) == [basin] for y, x in squares)


def test_a_patch_to_a_tile_that_cuts_a_castle_of_the_book_in_two_is_refused_on_loading(tmp_path):
    (tmp_path / "pack.toml").write_text('id = "deluge"\nversion = "1"\n')
    (tmp_path / "tiles.toml").write_text("[change.tiles.shallows]\nwalkable = false\n")
    with pytest.raises(PackError, match=r"toll_fort\.toml"):
        rules_with([tmp_path])
