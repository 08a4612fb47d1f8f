"""Keys to rebind, hints, travel, looking about, things and spells, play by mouse alone, and what moves."""

import json
import math

import pytest
from staged import battle, blow, choice, click, plan, press, shown, sit, view

from engine.window.input import Pointer
from game.bots import make_bot
from game.bots.playing import play_on
from game.client.travel import routes_to_places, shortest_routes
from game.ui.window.app import at_title
from game.ui.window.games import begin_game, resume_game


def on_the_road(shell, **options):
    begin_game(shell, "1", {"preset": "quick", **options})
    table = shell.game_session
    next(_ for _ in play_on(table, make_bot("random", "1", table.rules.content), 300) if "go" in str(table.choices()))
    resume_game(shell, table)
    return shell.stage.screens[-1]


def exploring(shell):
    return sit(shell, view(choice("Explore", "explore"), kind="exploring", map=plan(shell.rules)))


def test_a_key_that_is_taken_is_swapped_and_kept_for_the_next_start(shell):
    press(shell, "f10", "8", "1", "c")
    again = at_title(language="en")
    table = exploring(again)
    assert "C explore" in shown(again)
    press(again, "c", "x")
    assert (table.commands, "Hero's sheet" in shown(again)) == ([{"do": "explore"}], True)


def test_the_keys_of_the_menus_cannot_be_taken(shell):
    press(shell, "f10", "8", "1", "return", "1", "lshift", "escape")
    assert shell.settings.keys == {}


@pytest.mark.parametrize(
    ("written", "named"),
    [({"keys": {"explor": "g"}}, "explore"), ({"keys": {"look": "escape"}}, "escape"), ({"musik": False}, "musik")],
)
def test_a_slip_in_the_settings_is_named_and_the_file_outlives_later_changes(home, written, named):
    (home / "settings.json").write_text(json.dumps(written))
    shell = at_title(language="en")
    assert named in shown(shell)
    press(shell, "f4", "f5", "f5")
    assert json.loads((home / "settings.json.previous").read_text()) == written


def test_a_hint_shows_until_it_has_been_acted_on_and_all_can_be_turned_off(shell):
    exploring(shell)
    assert "explores by" in shown(shell)
    press(shell, "x")
    assert "explores by" not in shown(shell)
    sit(shell, battle(shell.rules, 1))
    click(shell, "turn hints off")
    assert "Hint" not in shown(shell)
    assert not at_title().settings.hints


def test_the_cursor_names_a_thing_and_enter_walks_to_it(shell):
    table = exploring(shell)
    press(shell, "v")
    assert shown(shell).count("Chest") == 2
    press(shell, "down", "right", "left")
    assert "Flagstones" in shown(shell)
    press(shell, "return")
    assert table.commands == [{"do": "walk", "x": 6, "y": 2}]


def test_no_choice_is_made_while_the_whole_map_hides_the_list(shell):
    table = exploring(shell)
    press(shell, "m", "1")
    assert not table.commands


def test_travel_goes_on_past_forks_and_stops_for_an_encounter(shell):
    play = on_the_road(shell, encounters="rare")
    routes = shortest_routes(play.view.map)
    goal, before = max(routes, key=lambda point: routes[point].moves), shell.game_session.commands
    shell.stage.draw()
    play.controller.travel(goal)
    assert shell.game_session.commands > before
    gone, left = routes[play.view.map.party].moves, shortest_routes(play.view.map)[goal].moves
    assert (gone > 0, left > 0, gone + left) == (True, True, routes[goal].moves)
    assert any(line.kind in ("heading", "story", "harm") for line in shell.game_session.latest_news())
    assert play.controller.journey.destination == goal


def test_the_travel_list_has_every_other_place_and_castle(shell):
    play = on_the_road(shell)
    press(shell, "t")
    away = [token for token in play.view.map.tokens if (token.x, token.y) != play.view.map.party]
    places = [shell.say(token.name) for token in away if token.kind in ("place", "site")]
    assert len(places) == 15 + 5
    assert [name for name in places if name not in shown(shell)] == []


@pytest.mark.parametrize("language", ["en", "ru"])
def test_on_a_wild_land_each_place_takes_one_row_and_the_highlighted_one_is_told_in_full(shell, language):
    shell.language = language
    play = on_the_road(shell, layout="wild")
    press(shell, "t")
    routes = routes_to_places(play.view.map, None)
    assert [route.goal.name for route in routes if shell.say(route.goal.name) not in shown(shell)] == []
    number, site = next((number, route.goal) for number, route in enumerate(routes) if route.goal.detail)
    press(shell, *["down"] * number)
    assert shell.say(site.detail).split()[-1] in shown(shell).split(shell.say(routes[-1].goal.name))[-1]


def test_armour_is_taken_off_on_the_screen_of_things(shell):
    play = on_the_road(shell)
    worn = next(item for item in play.view.party[0].items if item.worn)
    press(shell, "i")
    click(shell, shell.say(worn.name))
    press(shell, "1")
    assert not next(item for item in play.view.party[0].items if item.id == worn.id).worn


def test_a_hero_is_made_and_named_by_mouse_alone(shell):
    for words in ("New game", "Letters", "7  8  9", "Done", "Begin the game"):
        click(shell, words)
    first = shell.game_session.view().candidates[0]
    click(shell, shell.say(first.name))
    click(shell, f"{first.classes[0].capitalize()}…")
    for words in ("Z  -", "АБВ", "я  -", "Done"):
        click(shell, words)
    assert (shell.game_session.seed, shell.say(shell.game_session.view().party[0].name)) == ("7", "Zя")


@pytest.mark.parametrize("interrupt", [lambda shell: press(shell, "f"), lambda shell: click(shell, "Round 2")])
def test_the_total_waits_for_the_dice_and_any_key_or_click_brings_them_down(shell, interrupt):
    table = sit(shell, battle(shell.rules, 1))
    table.apply = lambda _command: [blow()]
    shell.stage.clock.is_running = True
    press(shell, "2")
    falling = shown(shell).count("needs 12+")
    shell.stage.receive(Pointer(1, 1))
    assert shown(shell).count("needs 12+") == falling
    interrupt(shell)
    shell.stage.clock.due = math.inf
    assert (shown(shell).count("needs 12+"), shell.stage.clock.due) == (falling + 1, math.inf)


@pytest.mark.parametrize("hazards", [1, 5, 12, 30])
def test_every_standing_hazard_of_a_crowd_is_on_the_screen(shell, hazards):
    sit(shell, battle(shell.rules, hazards))
    scene = "\n".join(row[:72] for row in shown(shell).split("\n"))
    assert [at for at in range(hazards) if at != 2 and f"Bandit {at}" not in scene] == []


def test_the_ending_is_saved_as_text_in_the_players_language(shell, home):
    shell.language = "ru"
    begin_game(shell, "3", {"adventure": "old_mill"})
    list(play_on(shell.game_session, make_bot("reckless", "3", shell.rules.content), 3000))
    resume_game(shell, shell.game_session)
    (story,) = (home / "stories").iterdir()
    party = shell.game_session.chronicle().party
    assert story.stem == shell.game_session.run_file.stem
    assert f"удачных {party.won} из {party.rolled}" in story.read_text("utf-8")
