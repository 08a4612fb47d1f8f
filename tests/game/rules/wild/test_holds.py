"""A hold is an ordinary adventure with a loop, a lock and a master, at the scale of its level."""

from functools import cache

import pytest

from engine import ROOT
from engine.scenes.interpreter import Scene
from engine.turns.agenda import Setup
from game.bots import make_bot
from game.bots.playing import play_on
from game.rules.castle.components import At, Door, Exploring, Room, Spellproof
from game.rules.castle.content import Adventure, are_beside
from game.rules.castle.events import Bumped
from game.rules.castle.movement.party_placement import put_party
from game.rules.castle.plan_queries import free_spot_near
from game.rules.castle.verbs import Unbar
from game.rules.combat.content import Card
from game.rules.items.loot import give_to_party
from game.rules.story import verbs
from game.rules.wild.components import Deal
from game.rules.wild.holds.content import HoldLevel, SetPiece, Theme
from game.session.game_session import GameSession, rules_with
from game.tools.gm_book.render import book_for
from game.tools.scout.seed_report import SeedReport, castle_report


@cache
def holds():
    """Each is what was dealt, and the adventure that was built from it."""
    rules, found = rules_with(), []
    for seed in range(40):
        content = rules.content_for(Setup(str(seed), (("preset", "saga"),)))
        found += [(site.hold, content[Adventure][site.id]) for site in content.dealt(Deal).sites if site.hold]
    return found


def alone(seed, level=0):
    return GameSession.begin(rules_with(), seed, {"preset": "saga", "adventure": "wild", "level": str(level)})


def first_with(is_wanted, level=0):
    rules, options = rules_with(), (("adventure", "wild"), ("level", str(level)))
    dealt = (rules.content_for(Setup(str(seed), options)).dealt(Deal).sites[0].hold for seed in range(500))
    return alone(next(seed for seed, hold in enumerate(dealt) if is_wanted(hold)), level)


def test_it_has_one_loop_and_every_room_lies_onward_from_the_gate():
    for _, hold in holds():
        ways = [(key, other) for key, room in hold.rooms.items() for other in room.doors]
        assert 8 <= len(hold.rooms) <= 14
        assert len(ways) == len(hold.rooms)
        assert all(are_beside(hold.rooms[key], hold.rooms[other]) for key, other in ways)
        reached = [hold.entrance]
        for key in reached:
            reached += [other for other in hold.rooms[key].doors if other not in reached]
        assert len(reached) == len(hold.rooms)


def test_only_the_vault_is_locked_and_only_a_piece_that_bars_has_a_barred_door():
    content = rules_with().content
    for dealt, hold in holds():
        doors = [(key, other, door) for key, room in hold.rooms.items() for other, door in room.doorways().items()]
        vault = dealt.rooms[2]
        assert [(to, door.key) for _, to, door in doors if door.kind == "locked"] == [
            (vault, content[Theme][dealt.theme].key)
        ]
        assert not hold.rooms[vault].doors
        assert next(iter(hold.rooms[vault].chests.values())).one_of == content[HoldLevel][dealt.level].treasures
        barred = {key for key, _, door in doors if door.kind == "barred"}
        assert barred == {name for name in dealt.pieces if content[SetPiece][name].bars}


def test_a_band_of_the_garrison_is_near_its_levels_danger_and_an_easy_one_has_no_special_attack():
    content = rules_with().content
    for dealt, hold in holds():
        bands = {name: band for room in hold.rooms.values() for name, band in room.bands.items()}
        for name, band in bands.items():
            assert band.hazards
            assert int(dealt.level) >= 3 or not any(content[Card][card].specials for card in band.hazards), name
            if name.endswith("_garrison"):
                xp = sum(content[Card][card].xp * count for card, count in band.hazards.items())
                assert {*band.hazards} <= {*dealt.garrison}
                assert 0.5 <= xp / content[HoldLevel][dealt.level].danger <= 1.6, (dealt, name)


def test_the_vault_opens_to_its_key_and_not_to_a_spell():
    game = alone(3, level=2)
    world = game.session.world
    door = next(entity for entity, _ in world.every(Spellproof))
    at, key = world.get(door, At), world.get(door, Door).key
    with game.session.change():
        put_party(world, at.plan, free_spot_near(world, at.plan, (at.x, at.y)))
        while not isinstance(world.top()[1], Exploring):
            world.drop(world.top()[0])
    casts = [choice.command for choice in game.view().prompt.choices if choice.command.get("spell") == "unlock"]
    assert casts and all(command.get("target") != door for command in casts)
    with game.session.change():
        give_to_party(world, key)
        world.emit(Bumped(door))
    assert world.get(door, Door).kind == "door"


def test_unbar_opens_a_pieces_onward_door():
    pieces = rules_with().content[SetPiece]
    game = first_with(lambda hold: any(pieces[name].bars for name in hold.pieces))
    world = game.session.world
    hold = world.get(ROOT, Deal).sites[0].hold
    name = next(name for name in hold.pieces if pieces[name].bars)
    doors = world.get(world.keyed(f"room:{hold.theme}/{name}"), Room).doors
    assert "barred" in [world.get(door, Door).kind for door in doors]
    with game.session.change():
        world.emit(Unbar(name))
    assert "barred" not in [world.get(door, Door).kind for door in doors]


@pytest.mark.parametrize(("level", "times"), [(0, 1), (4, 3), (10, 6)])
def test_a_scenes_coins_xp_and_wounds_grow_with_the_level(level, times):
    game = alone(1, level)
    before = game.view().party
    with game.session.change() as world:
        world.push(Scene(""))
        for verb in (verbs.Coins(20), verbs.Pay(5), verbs.Xp(10), verbs.Hurt((2, 2))):
            world.emit(verb)
    after = game.view().party
    assert sum(hero.coins for hero in after) - sum(hero.coins for hero in before) == 15 * times
    assert sum(hero.rp for hero in before) - sum(hero.rp for hero in after) == times
    assert min(new.xp - old.xp for old, new in zip(before, after, strict=True)) == 10 * times


@pytest.mark.parametrize("number", range(8))
def test_the_careful_bot_wins_a_hold_of_each_theme_across_a_save(number, tmp_path):
    theme = sorted(rules_with().content[Theme])[number]
    game = first_with(lambda hold: hold.theme == theme, level=number + 2)
    bot = make_bot("careful", game.seed, game.rules.content)
    list(play_on(game, bot, 30))
    game.save(tmp_path / "a.save")
    loaded = GameSession.load(tmp_path / "a.save", [])
    assert loaded.session.digest() == game.session.digest()
    list(play_on(loaded, bot, 1000))
    assert (loaded.outcome, len(loaded.view().seals)) == ("won", 1)


def test_scout_and_the_printed_book_have_the_hold_that_is_played():
    game = alone(7, 5)
    content, (site,) = game.session.world.content, game.session.world.the(Deal).sites
    items = SeedReport(content, "7", game.options).site(site.id).items
    assert content[Theme][site.id].key in items
    assert {*items} & {*content[HoldLevel]["5"].treasures}
    book = book_for(game.rules, "7", game.options, "en")
    for room in content[Adventure][site.id].rooms.values():
        assert game.rules.catalogue.unfilled(room.text, "en")[:25].replace("'", "&#39;") in book
    assert "<code>unbar</code>" not in book and "<code>seal</code>" not in book


def test_scout_finds_room_by_room_all_that_it_would_in_the_built_hold():
    options = dict(alone(1).options)
    for seed in map(str, range(30)):
        content = rules_with().content_for(Setup(seed, tuple(options.items())))
        report = SeedReport(content, seed, options)
        by_room, whole = report.site(report.sites[0]), castle_report(content, seed, report.sites[0], alone=True)
        assert (by_room.items, by_room.coins, by_room.sold) == (whole.items, whole.coins, whole.sold)
