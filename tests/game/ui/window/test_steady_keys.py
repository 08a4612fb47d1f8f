"""Shopping in a few presses, keys and rows that stay put, and the way across floors and to a temple."""

import re

import pytest
from staged import click, press, shown

from game.bots import make_bot
from game.bots.playing import play_on
from game.rules.castle.components import Inside
from game.rules.heroes.wounds import wound
from game.session.game_session import GameSession
from game.ui.window.games import begin_game, resume_game


def played_until(shell, seed, options, is_there, most=400):
    game = GameSession.begin(shell.rules, seed, options)
    for _ in play_on(game, make_bot("careful", seed, game.rules.content), most):
        if is_there(game.view()):
            resume_game(shell, game)
            return game
    raise AssertionError("the bot never came there")


def rows(shell):
    return re.findall(r"[ ▶] (\d [A-Z].*?)(?:  |$)", shown(shell), re.MULTILINE)


@pytest.fixture
def shop(shell):
    return played_until(shell, "3", {"preset": "adventure"}, lambda view: view.prompt.kind == "shopping")


def test_two_presses_outfit_five_heroes_and_leave_the_shop(shell, shop):
    assert not any(hero.items for hero in shop.view().party)
    press(shell, "1", "period")
    sorts = [{item.sort for item in hero.items if item.worn} for hero in shop.view().party]
    assert (shop.view().prompt.kind, all({"armour", "melee"} <= worn for worn in sorts)) == ("choosing", True)


def test_the_table_buys_for_the_hero_of_a_column_or_for_all_and_its_rows_stay(shell, shop):
    def names():
        return [line.split("¤")[0] for line in shown(shell).split("\n") if re.search(r"\d ¤ ", line)]

    press(shell, "2")
    click(shell, "Armour and shields")
    before = names()
    press(shell, "end", "up", "right", "return")
    assert [len(hero.items) for hero in shop.view().party] == [0, 1, 0, 0, 0]
    assert (names(), shown(shell).count("▲") > 1) == (before, True)
    press(shell, "left", "left", "return")
    assert [len(hero.items) for hero in shop.view().party] == [1] * 5


@pytest.mark.parametrize("battles", ["cards", "field"])
def test_one_key_passes_the_volley_and_one_fights_to_the_end_with_a_summary(shell, battles):
    options = {"adventure": "ogre_court", "battles": battles, "cards": "open"}
    game = played_until(shell, "2", options, lambda view: view.prompt.kind == "hero_turn" and not view.battle.round)
    for _ in range(3):
        press(shell, *["period"] * (not game.view().battle.round))
    assert game.view().battle.round
    before = game.view()
    shell.settings.threshold = 100
    press(shell, "a")
    (summary,) = (line.text for line in game.latest_news() if line.text.id == "news.auto_summary")
    figures = {figure.id: figure.args["n"] for figure in summary.args["figures"]}
    assert figures["news.auto_xp"] == sum(hero.xp for hero in game.view().party) - sum(hero.xp for hero in before.party)
    assert figures["news.auto_slain"] == sum(line.text.id == "news.slain" for line in game.latest_news())


def test_a_conversations_rows_stay_and_what_was_asked_is_marked(shell):
    begin_game(shell, "12", {"adventure": "toll_fort"})
    play = shell.stage.screens[-1]
    for command in ({"do": "walk", "x": 52, "y": 28}, {"do": "walk", "x": 51, "y": 29}):
        play.controller.apply(command)
    before = rows(shell)
    press(shell, "2", "3")
    listed = play.listed(play.view.prompt).choices
    assert rows(shell)[: len(before)] == before
    assert [bool(one.barred) or "asked" in one.tags for one in listed[:3]] == [False, True, True]


def test_travel_crosses_floors_in_one_command(shell):
    def is_upstairs(view):
        return any(
            choice.command["do"] == "walk_far" and "exit" in repr(choice.label) for choice in view.prompt.choices
        )

    game = played_until(shell, "1", {"adventure": "alchemist_tower"}, is_upstairs)
    world, commands = game.session.world, game.commands
    rooms = (one for one in game.view().prompt.choices if one.command["do"] == "walk_far" and not one.label.args)
    room, floor = next(one for one in rooms if "entrance hall" in shell.say(one.label)), world.the(Inside).plan
    press(shell, "t")
    assert "another floor" in shown(shell)
    click(shell, f" {shell.say(room.label)} ")
    assert (game.commands, world.the(Inside).room, world.the(Inside).plan != floor) == (
        commands + 1,
        room.command["to"],
        True,
    )


def test_places_name_their_services_and_a_death_shows_the_way_to_a_temple(shell):
    game = played_until(shell, "3", {"preset": "quick"}, lambda view: view.prompt.kind == "travelling")
    assert "temple can raise" not in shown(shell)
    with game.session.change() as world:
        wound(world, game.view().party[-1].id, 999)
    resume_game(shell, game)
    view = game.view()
    temple = next(token for token in view.map.tokens if token.point == view.map.temple and token.kind == "place")
    assert ("temple" in shell.phrase(temple.detail), "can raise the fallen" in shown(shell)) == (True, True)
    press(shell, "t")
    assert "inn, shop" in shown(shell)
