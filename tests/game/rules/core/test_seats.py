"""Several players: each decides for their own heroes, and the leader for the party."""

import pytest

from engine import IllegalCommand
from engine.storage.runs.reader import read_run
from engine.storage.runs.records import Played
from game import Game
from game.session.game_session import GameSession, rules_with
from game.session.seat_client import SeatClient
from tests.tabletop import HIT, MISS, Tabletop, hazard, hero, main


def two_players(**options):
    return Tabletop(
        hero("warrior", "spear", coins=100), hero("elf", coins=7), hero("elf", coins=1), players="2", **options
    )


def test_heroes_are_dealt_round_the_table():
    with Game.new(1, "quick", {"players": "2"}) as game:
        seats = [sheet["seat"] for sheet in game.view()["party"]]
    assert seats == ["player", "player2", "player", "player2", "player"][: len(seats)]


def test_players_make_heroes_in_turn_and_nobody_is_left_without_one():
    with Game.new(1, "book", {"players": "3"}) as game:
        makers = []
        while len(makers) < 3:
            if enlisting := [choice for choice in game.choices() if choice["do"] == "enlist"]:
                assert {"do": "done"} not in game.choices()
                makers.append(game.acting)
            game.apply((enlisting or game.choices())[0])
        assert makers == [sheet["seat"] for sheet in game.view()["party"]] == ["player", "player2", "player3"]


def test_a_battle_waits_for_each_heros_own_player():
    top = two_players().fight(hazard())
    turns = []
    for _ in top.heroes:
        turns.append(top.session.acting)
        other = "player2" if turns[-1] == "player" else "player"
        assert top.session.choices(other) == []
        with pytest.raises(IllegalCommand):
            top.session.apply(top.offer("wait").command, other)
        top.do("wait")
    assert turns == ["player", "player2", "player"]


def test_the_leader_picks_the_way_and_can_be_changed():
    top = two_players()
    road = top.offer("go").command
    assert road not in top.session.choices("player2")
    assert top.offer("go").label in top.session.view("player2").prompt.theirs
    top.do("lead", leader=top.heroes[1])
    assert top.session.acting == "player2"
    assert road in top.session.choices("player2")
    assert road not in top.session.choices("player")


def test_a_player_shops_out_of_turn_and_only_with_their_own_coins():
    top = two_players().scene("outpost")
    wares = [choice for choice in top.session.view("player2").prompt.choices if choice.command["do"] == "buy"]
    assert {choice.command["hero"] for choice in wares} == {top.heroes[1]}
    assert max(choice.label.args["price"] for choice in wares if not choice.barred) <= 7
    bought = next(choice for choice in wares if not choice.barred and not choice.fields)
    top.session.apply(bought.command, "player2")
    assert [sheet.coins for sheet in top.view().party] == [100, 7 - bought.label.args["price"], 1]
    assert {"do": "done"} not in top.session.choices("player2")


def test_auto_battle_plays_only_the_heroes_of_those_who_ask_for_it():
    top = two_players().fight(hazard())
    top.do("auto", rounds=0, dice=MISS)
    assert top.session.acting == "player2"
    top.do("wait", dice=MISS + MISS)  # The first player's other hero, and in round 2 the first again.
    assert (top.session.acting, top.battle.round) == ("player2", 2)


def test_a_hero_is_handed_over_by_their_own_player_alone():
    top = two_players()
    order = {"do": "entrust", "hero": top.heroes[2], "seat": "player2"}
    with pytest.raises(IllegalCommand):
        top.session.apply(order, "player2")
    top.session.apply(order, "player")
    assert [sheet.seat for sheet in top.view().party] == ["player", "player2", "player2"]


def test_a_chair_gives_each_command_from_its_own_seat_and_refuses_another_seats(tmp_path):
    table = GameSession.begin(
        rules_with(), 1, {"adventure": "old_mill", "players": "2", "gm": "person"}, tmp_path / "a.run"
    )
    with pytest.raises(IllegalCommand, match="'gm' to decide"):
        SeatClient(table, ["player", "player2"]).apply({"do": "gm.narrate", "words": "Hush."})
    SeatClient(table, table.seats).apply({"do": "gm.narrate", "words": "Hush."})
    assert [record.seat for record in read_run(table.run_file).records if isinstance(record, Played)] == ["gm"]
    assert SeatClient(table, []).choices() == []
    table.close()


def typed(top, *faces):
    told = []
    for face in faces:
        told += top.do("face", face=face).news
    top.news = told
    return top


def test_typed_faces_decide_a_heros_blow():
    top = Tabletop(hero("elf", "short_sword"), dice="typed").fight(hazard(rp=100)).do("strike")
    assert [choice.command["face"] for choice in top.offers("face")] == [1, 2, 3, 0]
    typed(top, 3)
    assert [choice.command["face"] for choice in top.offers("face")] == [1, 2, 3, 4, 5, 6, 0]
    assert [(roll.total, roll.success) for roll in typed(top, 6).rolls("hit")] == [(18, True)]
    assert top.rp(top.hazards[0]) == 100
    typed(top, 4)
    assert (top.rolls("hit"), [roll.faces for roll in top.rolls("damage")]) == ([], [(4,)])
    assert top.rp(top.hazards[0]) == 100 - 4


def test_nothing_but_a_face_of_the_die_is_taken_while_it_is_asked_for():
    top = two_players(dice="typed", gm="person").fight(hazard()).do("strike")
    assert top.session.choices("player2") == top.session.choices("gm") == []
    for face in (4, -1, "2", True, 1.5):
        with pytest.raises(IllegalCommand):
            top.session.apply({"do": "face", "face": face}, "player")


def test_the_hazards_dice_are_the_games_and_a_luck_roll_is_its_heros_players():
    poisoner = hazard(blows=[(1, 1)], specials=[("poison", 1, 10)])
    top = Tabletop(hero(), hero(), players="2", dice="typed").fight(poisoner, first="hazards", dice=HIT + main(18))
    victim = top.rolls("hit")[0].target
    assert top.session.acting == ("player", "player2")[top.heroes.index(victim)]
    assert [roll.success for roll in typed(top, 2, 4).rolls("luck")] == [True]


def test_the_game_throws_a_handful_when_asked_to():
    top = Tabletop(hero(), dice="typed").fight(hazard()).do("strike")
    assert [roll.total for roll in top.do("face", face=0, dice=MISS).rolls("hit")] == [1]
