"""A person as game master."""

import pytest

from engine import IllegalCommand
from game.rules.core.seat_names import LONGEST_WORDS
from game.rules.gm.view import OpenGmBook
from tests.tabletop import HIT, MISS, Tabletop, hazard, hero, main


def table(*heroes, **options):
    return Tabletop(*heroes or [hero(), hero()], gm="person", **options)


def rule(top, do, dice=(), **fields):
    top.world.loaded_faces.extend(dice)
    top.news = top.session.apply({"do": do, **fields}, "gm")
    assert not top.world.loaded_faces
    return top


def offered(top, do):
    return [command for command in top.session.choices("gm") if command["do"] == do]


def said(top, seat="player", language="en"):
    return [top.session.rules.catalogue.render(line.text, language) for line in top.news if line.is_for(seat)]


def test_a_bots_table_has_no_commands_for_a_game_master_and_a_player_never_has():
    assert Tabletop(hero()).session.choices("gm") == []
    top = table()
    assert not [command for command in top.session.choices("player") if command["do"].startswith("gm.")]
    with pytest.raises(IllegalCommand):
        top.session.apply({"do": "gm.give", "hero": top.hero, "what": "coins", "n": 5}, "player")


@pytest.mark.parametrize("words", ["A {hero} <b>&amp;</b> [red]x[/] %s {0.__class__}", "Ё" * LONGEST_WORDS])
def test_narration_is_told_as_it_was_typed(words):
    assert said(rule(table(), "gm.narrate", words=words)) == [words]


@pytest.mark.parametrize("words", ["", " a", "a\nb", "\x1b[2J", "a\u202eb", "a\0", "a" * (LONGEST_WORDS + 1), 5])
def test_words_that_are_not_one_plain_line_are_refused(words):
    with pytest.raises(IllegalCommand):
        rule(table(), "gm.narrate", words=words)


def test_the_game_master_speaks_for_a_hazard():
    top = table().fight(hazard("bandit"))
    rule(top, "gm.speak", speaker=top.hazards[0], words="Yield!")
    assert said(top) == ["The bandit: “Yield!”"]


def test_a_hazards_turn_waits_and_its_blows_go_where_the_game_master_says():
    top = table().fight(hazard(blows=[(2, 2), (3, 3)]), first="hazards")
    assert (top.session.acting, top.session.choices("player")) == ("gm", [])
    rule(top, "gm.strike", HIT + HIT, target=top.heroes[1])
    assert [top.rp(one) for one in top.heroes] == [20, 20 - 2 - 3]
    assert top.session.acting == "player"


def test_a_hazard_holds_back_runs_or_goes_by_the_book():
    top = table().fight(*[hazard(blows=[(1, 1)])] * 3, first="hazards")
    rule(rule(top, "gm.hold"), "gm.rout")
    assert len(rule(top, "proceed", MISS).rolls("hit")) == 1
    assert top.standing() == [True, False, True]


def test_morale_is_the_game_masters_once():
    top = table(hero("elf", "short_sword")).fight(hazard(rp=8, morale=1))
    top.do("strike", dice=[*HIT, 4])
    assert top.session.view("gm").prompt.title.id == "gm.ruling.nerve"
    rule(rule(top, "gm.hold"), "gm.hold").do("strike", dice=[*HIT, 1])
    assert (top.standing(), top.session.view("gm").prompt.title.id) == ([True], "gm.ruling.turn")


def test_the_book_runs_one_round_or_all_that_is_handed_back_until_it_is_taken_over():
    top = table(hero()).fight(hazard(), hazard(), first="hazards")
    assert rule(top, "gm.run_round").session.acting == "player"
    assert top.do("wait").session.acting == "gm"
    assert rule(top, "gm.hand_back").session.acting == "player"
    assert top.do("wait").session.acting == "player"
    assert rule(top, "gm.take_over", rein="hazards").do("wait").session.acting == "gm"


def test_hazards_are_brought_in_and_more_join_the_meeting_and_the_battle():
    top = rule(table(), "gm.bring_in", card="kobold", count=2, aggression=3)
    rule(top, "gm.bring_in", card="warg")
    assert [card.card for card in top.view().battle.hazards] == ["kobold", "warg"]
    top.do("attack")
    rule(top, "gm.bring_in", card="kobold", count=2)
    names = [top.session.rules.catalogue.render(card.name, "en") for card in top.view().battle.hazards]
    assert names == ["Kobold 1", "Kobold 2", "The warg", "Kobold 3", "Kobold 4"]
    rule(top, "gm.skip")
    assert (top.prompt, top.xp()) == ("travelling", 0)


def test_every_card_can_be_brought_in_but_no_more_than_thirty_hazards():
    top = table()
    assert len(offered(top, "gm.bring_in")) == 100
    rule(top, "gm.bring_in", card="kobold", count=20, aggression=2)
    with pytest.raises(IllegalCommand, match="count must be 1 to 10"):
        rule(top, "gm.bring_in", card="kobold", count=11)
    assert offered(rule(top, "gm.bring_in", card="kobold", count=10), "gm.bring_in") == []


def test_a_band_that_is_made_hostile_attacks():
    top = rule(table(), "gm.bring_in", card="kobold", aggression=2)
    rule(top, "gm.set_aggression", band=top.view().battle.hazards[0].id, aggression=6)
    assert top.battle is not None


def test_a_roll_is_called_for_and_made_by_the_heros_player():
    top = table(hero(), hero(strength=17), players="2")
    rule(top, "gm.call_roll", hero=top.heroes[1], attempt="strength", need=15)
    assert (top.session.acting, top.offer("roll").odds.need) == ("player2", 15 - 2)
    assert [roll.success for roll in top.do("roll", dice=main(13)).rolls("attempt")] == [True]
    assert top.prompt == "travelling"


def test_coins_xp_rp_and_things_are_given_and_taken():
    top = table()
    for do, what, n in [("give", "coins", 30), ("take", "coins", 12), ("give", "xp", 50), ("take", "xp", 20)]:
        rule(top, f"gm.{do}", hero=top.hero, what=what, n=n)
    rule(rule(top, "gm.take", hero=top.hero, what="rp", n=9), "gm.give", hero=top.hero, what="rp", n=4)
    assert (top.coins(), top.xp(), top.rp()) == (18, 30, 15)
    rule(top, "gm.give_item", hero=top.hero, item="trial_key", count=5)
    rule(top, "gm.take_item", hero=top.hero, item=top.item("trial_key"), count=2)
    assert top.count("trial_key") == 3


@pytest.mark.parametrize("n", [0, -5, 10_001, 2**70, 1.5, "7", True, None])
def test_an_amount_beyond_its_limits_is_refused(n):
    top = table()
    before = top.session.digest()
    for do in ("gm.give", "gm.take"):
        for what in ("coins", "xp", "rp"):
            with pytest.raises(IllegalCommand):
                rule(top, do, hero=top.hero, what=what, n=n)
    assert top.session.digest() == before


def test_a_hero_killed_in_their_turn_passes_it_on_and_the_last_loses_the_game():
    top = table().fight(hazard())
    rule(top, "gm.take", hero=top.hero, what="rp", n=20)
    assert [sheet.is_acting for sheet in top.view().party] == [False, True]
    assert rule(top, "gm.revive", hero=top.hero).rp() == 20
    for one in top.heroes:
        rule(top, "gm.take", hero=one, what="rp", n=20)
    assert top.session.outcome == "lost"


def test_the_game_master_sees_the_whole_plan_and_what_it_hides():
    top = table(cards="closed").enter()
    ours, theirs = top.session.view("gm").map, top.view().map
    assert " " in "".join(theirs.rows)
    assert " " not in "".join(ours.rows)
    render = top.session.rules.catalogue.render
    details = {
        seat: [render(token.detail, "en") for token in plan.tokens if token.detail]
        for seat, plan in (("gm", ours), ("player", theirs))
    }
    assert {"50 coins, spear", "Secret door: hall → closet"} <= {*details["gm"]} - {*details["player"]}
    [floor] = top.world.ask(OpenGmBook()).floors
    assert len(floor.rooms) == 6


def test_a_secret_door_is_revealed_and_a_locked_one_opened():
    top = table(hero()).enter().go_to("hall", dice=[1])
    doors = offered(top, "gm.open_door")
    assert len(doors) == 2
    assert said(rule(top, "gm.open_door", door=doors[0]["door"])) == ["A secret door comes to light!"]
    assert offered(rule(top, "gm.open_door", door=doors[1]["door"]), "gm.open_door") == []


def test_a_scene_is_skipped_and_waits_at_its_pages_only_when_taken_over():
    assert rule(table().scene("leap"), "gm.skip").prompt == "travelling"
    top = rule(table(), "gm.take_over", rein="scenes").scene("onward")
    assert (top.session.acting, top.coins()) == ("gm", 0)
    assert rule(top, "proceed").coins() > 0
    assert table().scene("onward").coins() > 0


def test_the_game_master_answers_for_the_adviser():
    top = table(hero("elf", "adviser")).enter()
    top.do("ask_anything", words="Who lives here?")
    rule(top, "gm.answer_in_words", words="Nobody now.")
    assert said(top) == ['"Who lives here?" The adviser says: "Nobody now."']
    assert rule(top.do("ask"), "gm.answer", yes=True).told("news.adviser_yes")
    assert rule(top.do("ask_anything"), "gm.hand_back").told("news.adviser_silent")
    assert not top.can("ask_anything")


def test_the_game_master_ends_the_game():
    assert rule(table(), "gm.end", outcome="won").session.outcome == "won"
