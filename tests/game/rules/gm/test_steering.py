"""The game master's page, and steering, inventing, throwing, whispering and taking back."""

from contextlib import closing

import pytest

from engine import IllegalCommand
from engine.storage.runs.reader import read_run
from engine.storage.runs.records import Frame
from engine.storage.runs.verifying import verify_run
from game.bots import make_bot
from game.rules.castle.content import Adventure
from game.rules.castle.plan_queries import named_in_castle
from game.rules.heroes.components import RiskPoints
from game.session.game_session import GameSession, rules_with
from game.session.runs.stats import stats_of
from game.session.seat_client import SeatClient
from tests.game.rules.gm.test_gm import offered, rule, said, table
from tests.tabletop import hazard

FORT = {"adventure": "toll_fort", "gm": "person", "players": "2"}
TRICKY = ["{name} <b>%s", "goal.alone"]


@pytest.fixture
def game(tmp_path):
    with closing(GameSession.begin(rules_with(), "12", FORT, tmp_path / "game.run")) as game_session:
        yield game_session


def at_the_grating(game):
    """The party stands at a barred door, with a dwarf's choice, a roll of strength and a way out."""
    game.apply({"do": "gm.move_party", "to": named_in_castle(game.session.world, "room", "drain")}, "gm")
    while game.view().prompt.kind != "choosing":
        door = next((one for one in game.view().prompt.choices if "barred" in repr(one.label)), None)
        game.apply(door.command if door else {"do": "explore"})
    return SeatClient(game, ["gm"])


def words(lines):
    return [line.text for line in lines if line.kind != "choice"]


def test_the_page_tells_what_a_choice_then_does_and_changes_nothing(game):
    gm, before = at_the_grating(game), (game.digest(), game.log("gm"), game.run_file.read_bytes())
    page, choices = gm.page(), game.view().prompt.choices
    assert (game.digest(), game.log("gm"), game.run_file.read_bytes()) == before
    assert [branch.label for branch in page.branches] == [choice.label for choice in choices]
    success, failure = page.branches[1].outcomes
    assert (success.case.args["need"], words(success.lines) != words(failure.lines)) == (choices[1].odds.need, True)
    game.apply(choices[0].command)
    assert words(game.latest_news("gm")) == words(page.branches[0].outcomes[0].lines)


def test_the_next_page_is_shown_before_it_is_turned(game):
    gm = at_the_grating(game)
    gm.apply({"do": "gm.take_over", "rein": "scenes"})
    game.apply(game.view("player").prompt.choices[1].command, "player")
    assert game.acting == "gm"
    ((outcome,),) = (branch.outcomes for branch in gm.page().branches)
    assert words(gm.apply({"do": "proceed"}))[0] == words(outcome.lines)[0]


def test_the_page_has_the_castles_notes_and_twists_and_is_empty_for_a_player(game):
    fort, page = game.rules.content[Adventure]["toll_fort"], at_the_grating(game).page()
    assert (len(page.notes), len(page.twists)) == (len(fort.notes), len(fort.twists))
    players = SeatClient(game, ["player", "player2"]).page()
    assert (players.branches, players.notes, players.twists) == ([], [], [])


def test_a_roll_is_overruled_by_turning_to_its_passage(game):
    gm = at_the_grating(game)
    turns = {one["passage"] for one in gm.choices() if one["do"] == "gm.turn_to"}
    assert turns == {"toll_fort.grating_off", "toll_fort.grating_falls"}
    news = gm.apply({"do": "gm.turn_to", "passage": "toll_fort.grating_off"})
    assert (game.view().prompt.kind, game.view().party[0].xp, any(line.roll for line in news)) == (
        "exploring",
        20,
        False,
    )


def test_a_hidden_choice_can_be_taken(game):
    dwarf = next(one.id for one in game.view().party if one.hero_class == "dwarf")
    game.apply({"do": "gm.take", "hero": dwarf, "what": "rp", "n": 9}, "gm")
    gm = at_the_grating(game)
    assert {"do": "choose", "option": 0} not in game.choices("player")
    assert len(words(gm.apply({"do": "gm.choose", "option": 0}))) > 0


def test_the_party_is_moved_on_the_land_in_no_time():
    top = table()
    before, goal = top.view(), offered(top, "gm.move_party")[-1]["to"]
    after = rule(top, "gm.move_party", to=goal).view()
    assert after.map.party == next(token.point for token in after.map.tokens if token.id == goal)
    assert (after.day, after.moves_left) == (before.day, before.moves_left)


@pytest.mark.parametrize("name", TRICKY)
@pytest.mark.parametrize("battles", ["cards", "field"])
def test_an_invented_hazard_has_its_figures_and_its_name_as_typed(name, battles):
    top = table(battles=battles)
    like, say = offered(top, "gm.invent_hazard")[0]["like"], top.session.rules.catalogue.phrase
    rule(top, "gm.hand_back")
    rule(top, "gm.invent_hazard", like=like, name=name, count=2, rp=31, ac=1, damage=2, xp=7, aggression=6)
    rule(top, "gm.invent_hazard", like=like, name="Third", rp=5)
    seen = [(say(one.name, "ru"), one.max_rp, one.ac) for one in top.view().battle.hazards]
    assert seen[:2] == [(f"{name} 1", 31, 1), (f"{name} 2", 31, 1)]
    assert seen[2][1] == 5


def test_setting_a_hazards_rp_keeps_its_wounds_and_is_secret():
    top = table().fight(hazard(rp=20))
    top.wound(top.hazards[0], 15)
    rule(top, "gm.set_rp", target=top.hazards[0], rp=3)
    assert (top.world.get(top.hazards[0], RiskPoints), said(top)) == (RiskPoints(2 * 3, 2 * (3 + 5)), [])


def test_invented_things_keep_their_own_names_when_passed_on():
    top, say = table(), table().session.rules.catalogue.phrase
    for name in TRICKY:
        rule(top, "gm.invent_item", hero=top.hero, name=name, about="It hums.")
    for item in top.sheet().items:
        top.do("pass", item=item.id, to=top.heroes[1])
    assert [(say(one.name, "en"), say(one.detail, "en")) for one in top.sheet(1).items] == [
        (name, "It hums.") for name in TRICKY
    ]


def test_any_dice_are_thrown_openly_or_in_secret():
    top = table()
    top.news = top.session.apply({"do": "gm.throw", "dice": 3, "sides": 100}, "gm")
    faces, total = top.news[0].text.args["faces"].split(" = ")
    assert sum(map(int, faces.split(" + "))) == int(total)
    assert (len(said(top)), said(rule(top, "gm.throw", secret=True)), len(said(top, "gm"))) == (1, [], 1)
    with pytest.raises(IllegalCommand):
        top.session.apply({"do": "gm.throw", "dice": 21}, "gm")


def test_a_whisper_reaches_one_player_and_no_film(game):
    hero = next(one for one in game.view().party if one.seat == "player")
    game.apply({"do": "gm.whisper", "hero": hero.id, "words": "The goose knows."}, "gm")
    heard = [
        bool(SeatClient(game, seats).latest_news()) for seats in (["player"], ["player2"], [], ["player2", "player"])
    ]
    assert heard == [True, False, False, True]
    assert Frame.inflated(read_run(game.run_file).played[-1].frame).news == []


def test_taking_back_goes_on_in_a_marked_run_and_keeps_the_old_one(game, home):
    bot, digests, old = make_bot("careful", "12", game.rules.content), [], game.run_file
    players, gm = SeatClient(game, ["player", "player2"]), SeatClient(game, ["gm"])
    for _ in range(5):
        digests.append(game.digest())
        players.apply(bot.decide(players))
    for client, count in ((players, 1), (gm, 6), (gm, 0)):
        with pytest.raises(IllegalCommand):
            client.take_back(count)
    gm.take_back(2)
    assert (game.commands, game.digest(), len(read_run(old).played)) == (3, digests[3], 5)
    gm.apply({"do": "gm.narrate", "words": "Again."})
    run = read_run(game.run_file)
    assert ("taken_back" in stats_of(run.outline).flags, verify_run(run, game.rules, film=True)[1]) == (True, None)
