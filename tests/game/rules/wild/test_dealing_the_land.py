"""What a seed deals to a wild land, and that a game keeps it."""

from collections import Counter
from functools import cache

import pytest

from engine import ROOT
from engine.errors import LoadError, SetupError
from engine.turns.agenda import Setup
from game.rules.castle.content import Adventure, easiest_first
from game.rules.castle.generation.twists_and_treasure import holdings_of
from game.rules.land.components import Land, Site, Stop
from game.rules.wild.components import Deal
from game.rules.wild.content import Sign, rings_outward
from game.rules.wild.dealing import deal
from game.rules.wild.holds.content import Master, SetPiece, Theme, ThemeRoom
from game.session.game_session import GameSession, rules_with

SAGA = (("preset", "saga"),)
MORE = """
[adventures.hut]
name.en = "the Hut"
about.en = "Small."
levels = [5, 6]
seal_xp = 1
party = "ready"
entrance = "porch"
rooms.porch = { name.en = "porch", text.en = "Creaky.", at = [0, 0], scene = "hut.seal" }

[hut.seal]
seal = "here"

[set_pieces.a_cupboard]
name.en = "cupboard"
text.en = "Bare."
settings = ["underground", "outdoors", "wet", "timber"]
lies = "nook"
"""


@cache
def content():
    return rules_with().content


@cache
def deals():
    return [deal(content(), Setup(str(seed), SAGA)) for seed in range(1, 2001)]


def holds_of(dealt):
    return [site.hold for site in dealt.sites if site.hold]


def write_mod(folder, book, manifest=""):
    (folder / "book").mkdir(parents=True, exist_ok=True)
    (folder / "pack.toml").write_text(f'id = "more"\nversion = "1"\n{manifest}')
    (folder / "book" / "more.toml").write_text(book)
    return [folder]


def test_the_book_has_what_the_saga_promises():
    castles = Counter(castle.ring for castle in content()[Adventure].values() if castle.ring)
    assert [castles[ring] for ring in rings_outward(content())] == [5, 4, 4, 4, 3]
    assert sum(castle.only_wild for castle in content()[Adventure].values()) == 6
    assert (len(content()[Theme]), len(content()[Sign])) == (8, 12)
    assert len(content()[SetPiece]) >= 70


def test_each_castle_has_three_garrisons_and_each_with_a_seal_a_twist_of_method():
    for name, castle in content()[Adventure].items():
        assert len(castle.twists["garrison"]) == 3, name
        assert castle.needs_seals or len(castle.twists["method"]) >= 2, name


def test_each_ring_has_one_written_castle_and_one_or_two_holds_and_the_black_castle_lies_beyond():
    rings = rings_outward(content())
    for dealt in deals():
        *sites, last = dealt.sites
        assert last.id == "black_castle"
        assert [site.ring for site in sites] == sorted((site.ring for site in sites), key=rings.index)
        assert [content()[Adventure][site.castle].ring for site in sites if site.castle] == list(rings)
        holds = Counter(site.ring for site in sites if site.hold)
        assert {holds[ring] for ring in rings} == {1, 2}


def test_over_2000_seeds_everything_is_dealt_and_nothing_twice_in_a_land():
    seen = set()
    for dealt in deals():
        ids = [site.id for site in dealt.sites]
        ids += [name for hold in holds_of(dealt) for name in (hold.master, *hold.pieces, *hold.rooms)]
        assert len(ids) == len({*ids})
        seen.update(ids, [dealt.sign])
    assert seen == {name for kind in (Adventure, Theme, Master, SetPiece, ThemeRoom, Sign) for name in content()[kind]}


def test_a_hold_has_four_or_five_pieces_and_whatever_one_gives_another_uses():
    for hold in (hold for dealt in deals() for hold in holds_of(dealt)):
        pieces = [content()[SetPiece][name] for name in hold.pieces]
        assert len(pieces) in (4, 5)
        assert {piece.gives for piece in pieces} - {None} == {piece.uses for piece in pieces} - {None} != set()


def test_sites_lie_outward_ring_by_ring():
    world = GameSession.begin(rules_with(), 5, {"preset": "saga"}).session.world
    stops = [stop for stop in world.the(Land).stops if world.has(stop, Site)]
    moves = {world.get(stop, Site).adventure: world.get(stop, Stop).distance for stop in stops}
    outward = [moves[site.id] for site in world.the(Deal).sites]
    assert (outward, len(outward)) == (sorted(outward), len(moves))


@pytest.mark.parametrize("preset", ["book", "adventure", "quick"])
def test_a_printed_land_has_the_fifteen_castles_with_their_usual_garrisons(preset):
    for seed in "123456":
        printed = rules_with().content_for(Setup(seed, (("preset", preset),)))
        assert (printed.dealt(Deal), len(easiest_first(printed))) == (None, 15)
        for site in easiest_first(printed):
            castle, twists = printed[Adventure][site], holdings_of(printed, seed, site).twists
            assert {f"{name}.{castle.twists[name][0]}" for name in castle.wild_twists} <= {*twists}


def test_the_wild_layout_works_on_any_preset_and_is_the_same_land():
    assert deal(content(), Setup("1", (("layout", "wild"), ("preset", "book")))) == deals()[0]


def test_a_level_is_refused_without_a_hold():
    with pytest.raises(SetupError, match="add the adventure 'wild'"):
        GameSession.begin(rules_with(), 1, {"level": "3"})


def test_a_saved_game_keeps_its_land_when_a_mod_gains_a_castle_and_a_piece(tmp_path):
    game = GameSession.begin(rules_with(write_mod(tmp_path / "mod", "")), 4, {"preset": "saga"})
    game.save(tmp_path / "a.save")
    grown = write_mod(tmp_path / "mod", MORE)
    fresh, loaded = GameSession.begin(rules_with(grown), 4, game.options), GameSession.load(tmp_path / "a.save", grown)
    before, after, anew = (one.session.world for one in (game, loaded, fresh))
    assert anew.the(Deal).ring_of("hut") == "backwoods"  # A castle that names no ring is on every land, by its levels.
    assert after.get(ROOT, Deal) == before.the(Deal)
    for site in easiest_first(before.content):
        assert after.content[Adventure][site] == before.content[Adventure][site]


def test_a_saved_game_whose_piece_is_gone_is_refused_and_names_it(tmp_path):
    mod = write_mod(tmp_path / "mod", MORE)
    rules, options = rules_with(mod), {"adventure": "wild"}
    has_it = (
        seed
        for seed in range(99)
        if "a_cupboard" in deal(rules.content, Setup(str(seed), (*options.items(),))).sites[0].hold.pieces
    )
    GameSession.begin(rules, next(has_it), options).save(tmp_path / "a.save")
    write_mod(tmp_path / "mod", MORE.replace("a_cupboard", "a_larder"))
    with pytest.raises(LoadError, match="a_cupboard"):
        GameSession.load(tmp_path / "a.save", mod)
