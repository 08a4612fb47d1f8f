"""Playing on the field by mouse alone and by keyboard alone."""

import pytest
from drawn_field import DrawnField, dummy, foe
from field_window import done, point, sit_at
from staged import choose, click, press, shown
from tabletop import HIT, hero
from tcod.event import MouseButton, MouseButtonDown, Point

from engine.window.input import RIGHT_CLICK, Press, translate
from game.client.choices import menu_of
from game.client.keys import USUAL
from game.ui.window.field.deeds import deeds_at, short_list
from game.ui.window.field.scene import Scene
from game.ui.window.look.icons import SWORD


def archer():
    return hero("elf", "short_bow", supplies={"short_arrow": 20})


def test_a_click_walks_to_a_tile_in_reach_and_to_no_other(shell):
    commands = sit_at(shell, top := DrawnField(hero("warrior")).on("1.........a", dummy()))
    point(shell, 5, 0, click=True)
    assert commands == []
    point(shell, 4, 0, click=True)
    assert top.at() == (4, 0)


@pytest.mark.parametrize(
    ("fighter", "drawing", "deed"), [(hero, "1..a", "strike"), (archer, "1..a", "shoot"), (archer, "..1a", "strike")]
)
def test_one_click_strikes_or_shoots(shell, fighter, drawing, deed):
    commands = sit_at(shell, top := DrawnField(fighter()).on(drawing, dummy()))
    point(shell, 3, 0, click=True)
    assert commands == [{"do": deed, "hero": top.hero, "target": top.foe}]


def test_a_right_click_lists_the_other_deeds_on_a_target(shell):
    commands = sit_at(shell, top := DrawnField(hero()).on("b.1a..", dummy(), dummy()))
    point(shell, 3, 0)
    press(shell, Press(RIGHT_CLICK))
    choose(shell, "Shove")
    assert commands == [{"do": "shove", "hero": top.hero, "target": top.foe}]


def test_the_torch_is_thrown_with_left_clicks_alone(shell):
    sit_at(shell, top := DrawnField(hero()).on("1........a", dummy()))
    click(shell, "F torch")
    point(shell, 9, 0, click=True)
    assert "out of reach" in shown(shell)
    point(shell, 2, 0, click=True)
    assert top.ground(2, 0) == ["fire"]


def test_the_torch_has_a_cursor_that_begins_on_the_nearest_hazard(shell):
    commands = sit_at(shell, DrawnField(hero()).on("1..a..", dummy()))
    press(shell, USUAL["torch"], "left", "return")
    assert [(one["do"], one["x"], one["y"]) for one in commands] == [("throw_torch", 2, 0)]


def test_arrows_step_and_a_key_takes_the_steps_back(shell):
    sit_at(shell, top := DrawnField(hero()).on("1........a ..........", dummy()))
    press(shell, "right", "kp_3")
    assert top.at() == (2, 1)
    press(shell, USUAL["take_back"])
    assert top.at() == (0, 0)


@pytest.mark.parametrize(("key", "deed"), [("left", "move"), ("right", "strike")])
def test_an_arrow_that_would_cost_a_blow_or_the_turn_waits_for_enter(shell, key, deed):
    commands = sit_at(shell, DrawnField(hero("warrior")).on(".1a", foe()))
    press(shell, key, key)
    assert commands == []
    press(shell, "return")
    assert done(commands) == [deed]


@pytest.mark.parametrize(("keys", "target"), [("tab", 1), ("tab tab", 0), ("tab right left", 1)])
def test_tab_goes_through_the_hazards_from_the_nearest(shell, keys, target):
    commands = sit_at(shell, top := DrawnField(hero()).on("a..1.b", dummy(), dummy()))
    press(shell, *keys.split(), "return")
    assert [(one["do"], one["target"]) for one in commands] == [("strike", top.hazards[target])]


def test_escape_drops_the_target_before_it_opens_the_menu(shell):
    sit_at(shell, DrawnField(hero()).on("1.a", dummy()))
    press(shell, "tab", "escape", "return", "escape")
    assert len(shell.stage.screens) == 2
    press(shell, "escape")
    assert len(shell.stage.screens) == 3


def test_one_key_goes_round_all_the_heroes_and_a_click_picks_one(shell):
    sit_at(shell, top := DrawnField(hero(), hero(), hero()).on("123......a", dummy()))
    for place in (1, 2, 0):
        press(shell, USUAL["next_hero"])
        assert top.field.acting == top.heroes[place]
    point(shell, 2, 0, click=True)
    assert top.field.acting == top.heroes[2]


def test_the_keys_can_be_rebound(shell):
    commands = sit_at(shell, DrawnField(hero()).on("1.a", dummy()))
    shell.settings.keys = {"auto_round": "f8"}
    shell.keep_settings()
    press(shell, USUAL["auto_round"], "f8")
    assert [(one["do"], one["rounds"]) for one in commands] == [("auto", 1)]


def test_in_a_crowd_every_row_has_a_digit_and_no_choice_is_lost():
    view = DrawnField(archer(), hero()).on("21.abcd ...efgh ...ijkl", *[dummy()] * 12).view()
    listed = short_list(Scene.of(view), view.prompt)
    assert len(menu_of(listed).entries) <= 10
    assert all(choice.command in [one.command for one in listed.choices] for choice in view.prompt.choices)


def test_a_game_master_moves_the_hazard_whose_turn_it_is(shell):
    top = DrawnField(hero(), gm="person").on("1....a", foe()).do("wait")
    commands = sit_at(shell, top, "gm")
    press(shell, "left")
    point(shell, 1, 0, click=True)
    assert top.at(top.foe) == (1, 0)
    point(shell, 0, 0, click=True)
    assert done(commands) == ["gm.move", "gm.move", "gm.strike"]


@pytest.mark.parametrize(
    ("last", "waits", "reached"), [(lambda: hero("mage", spells=["darkness"]), 3, 1), (archer, 2, 0)]
)
def test_one_row_passes_the_turns_before_the_first_round_but_loses_no_shot(shell, last, waits, reached):
    casters = [hero("mage", spells=["darkness"]) for _ in range(2)]
    commands = sit_at(shell, top := DrawnField(*casters, last()).on("123....a", dummy(), first=None))
    press(shell, "return")
    assert (done(commands), top.view().battle.round) == (["wait"] * waits, reached)
    assert "To battle" not in shown(shell)


def test_a_right_click_that_misses_opens_no_menu(shell):
    sit_at(shell, DrawnField(hero()).on("1.........a", dummy()))
    point(shell, 8, 0)
    screens = list(shell.stage.screens)
    press(shell, Press(RIGHT_CLICK))
    assert shell.stage.screens == screens


def test_a_lone_hazard_is_listed_with_both_the_blow_and_the_shot():
    view = DrawnField(archer()).on("1..a", dummy()).view()
    top = [choice.command["do"] for choice in short_list(Scene.of(view), view.prompt).choices if not choice.menu]
    assert {"strike", "shoot"} <= set(top)


def test_the_friend_in_most_danger_heads_the_list_of_those_to_guard():
    top = DrawnField(hero(), hero(), hero(rp=2)).on("213a", foe())
    view = top.aim_at(top.heroes[2]).view()
    guards = [one for one in short_list(Scene.of(view), view.prompt).choices if one.command["do"] == "guard"]
    assert [guard.command["friend"] for guard in guards] == [top.heroes[2], top.heroes[1]]


def test_a_right_click_after_a_key_finds_its_target_though_the_mouse_has_not_moved(shell):
    sit_at(shell, DrawnField(hero()).on("1a..", dummy()))
    press(shell, "f8")
    spot = shell.stage.screens[-1].field.camera.cell_of(1.5, 0.5)
    event = MouseButtonDown(position=Point(0, 0), button=MouseButton.RIGHT)
    for given in translate([event], lambda _x, _y: spot):
        shell.stage.receive(given)
    assert shell.stage.screens[-1].controls.cursor == (1, 0)


def test_a_blow_that_costs_a_free_blow_is_marked_and_listed_after_one_that_does_not(shell):
    sit_at(shell, DrawnField(hero("warrior")).on("a..1b", foe(), foe()))
    rows = [row for row in shown(shell).split("\n") if " Strike " in row]
    assert [SWORD in row for row in rows] == [False, True]


def test_a_cure_listed_for_a_hero_does_not_name_them_again(shell):
    top = DrawnField(hero("mage", spells=["panacea"]), hero()).on("12a", foe())
    view = top.aim_at(top.heroes[1]).end_round(HIT).view()
    cures = [deed for deed in deeds_at(Scene.of(view), (1, 0)) if deed.command["do"] == "cast"]
    assert [" of 20" in shell.say(cure.label) for cure in cures] == [False]
