"""Seven of the nearer castles: their wild garrisons and methods, and what their people remember."""

from functools import cache

import pytest

from engine.scenes.counters import counter, set_counter
from engine.turns.agenda import Setup
from game.bots import make_bot
from game.bots.playing import play_on
from game.rules.castle.components import At, Door, Inside, Room
from game.rules.castle.content import Adventure
from game.rules.castle.events import Bumped
from game.rules.castle.generation.twists_and_treasure import holdings_of
from game.rules.castle.movement.party_placement import put_party
from game.rules.combat.components import Band
from game.rules.combat.meetings.bands import disband
from game.rules.core.options import settled_options
from game.session.game_session import GameSession, rules_with

SITES = ("toll_fort", "old_mill", "fair_town", "honey_cloister", "moon_village", "drowned_town", "besieged_keep")
rules = cache(rules_with)


def seed_with(site, options, twists):
    settled = settled_options(rules().content, options)
    for seed in map(str, range(1, 200)):
        if {*twists} <= {*holdings_of(rules().content_for(Setup(seed, settled)), seed, site).twists}:
            return seed
    raise AssertionError(f"no seed deals {twists}")


class Visit:
    """A castle played alone under these twists, with no bands but those that are `kept`."""

    def __init__(self, site, *twists, kept=(), preset="saga"):
        options = {"preset": preset, "adventure": site}
        self.site, self.game = site, GameSession.begin(rules(), seed_with(site, options, twists), options)
        self.world, self.heard = self.game.session.world, []
        self.rooms = rules().content[Adventure][site].rooms
        with self.game.session.change() as world:
            for name in (name for room in self.rooms.values() for name in room.bands if name not in kept):
                if world.has(band := self.fixture(name), Band):
                    disband(world, band)

    def fixture(self, name):
        return self.world.keyed(f"fixture:{self.site}/{name}")

    def stands(self, name):
        return self.world.has(self.fixture(name), At)

    def flag(self, name):
        return counter(self.world, f"{self.site}.{name}")

    def given(self, *flags):
        with self.game.session.change() as world:
            for flag in flags:
                set_counter(world, f"seal.{self.site}" if flag == "seal" else f"{self.site}.{flag}", 1)
        return self

    def go(self, room):
        place = self.world.get(self.world.keyed(f"room:{self.site}/{room}"), Room)
        return self._after(lambda world: put_party(world, place.plan, (place.x, place.y)))

    def meet(self, name, *choices):
        """Go to a fixture's room, walk up to it unless it speaks first, and choose."""
        self.go(next(key for key, room in self.rooms.items() if name in room.fixtures()))
        assert self.stands(name)
        if not self.offered():
            self._after(lambda world: world.emit(Bumped(self.fixture(name))))
        return self.choose(*choices)

    def choose(self, *choices):
        """Each choice is named by how its English label begins."""
        for words in choices:
            (command,) = (command for label, command in self.offered().items() if label.startswith(words))
            self.heard += [line.text.id for line in self.game.apply(command)]
        return self

    def offered(self):
        choices = self.game.view().prompt.choices
        open_ones = (one for one in choices if one.command["do"] == "choose" and not one.barred)
        return {rules().catalogue.render(one.label, "en"): one.command for one in open_ones}

    def room(self):
        return self.world.get(self.world.the(Inside).room, Room).key

    def door(self, room, other):
        doors = self.world.get(self.world.keyed(f"room:{self.site}/{room}"), Room).doors
        return next(door.kind for one in doors if other in (door := self.world.get(one, Door)).rooms)

    def times_told(self, passage):
        return sum(f"{self.site}.{passage}.say" in line for line in self.heard)

    def has_seal(self):
        return counter(self.world, f"seal.{self.site}") == 1

    def _after(self, change):
        with self.game.session.change() as world:
            change(world)
        self.heard += [line.text.id for line in self.world.news]
        return self


@pytest.mark.parametrize("site", SITES)
def test_a_castle_has_two_other_garrisons_of_three_bands_or_more_and_only_on_a_wild_land(site):
    adventure = rules().content[Adventure][site]
    bands = [band for room in adventure.rooms.values() for band in room.bands.values()]
    usual, *others = adventure.twists["garrison"]
    assert (usual, len(others), adventure.twists["method"][0]) == ("usual", 2, "usual")
    assert {*adventure.wild_twists} == {"garrison", "method"}
    for other in others:
        assert sum(band.dealt([f"garrison.{other}"]).hazards != band.hazards for band in bands) >= 3


def forged(wording):
    visit = Visit("toll_fort", "method.order", kept=["ataman"])
    assert visit.door("bedroom", "strongroom") == "barred"
    assert not visit.stands("goose")
    return visit.meet("demoted_goose", "Pluck").meet("nests", f"Write: “{wording}").meet("ataman")


@pytest.mark.parametrize(("wording", "treachery"), [("Hand over the seal, dolt", 0), ("Hand over the seal. Your", 1)])
def test_the_ataman_obeys_a_forged_order_once(wording, treachery):
    visit = forged(wording).meet("ataman")
    assert (visit.door("hall", "strongroom"), counter(visit.world, "treachery")) == ("door", treachery)
    assert visit.times_told("under_orders")
    assert visit.meet("seal", "Take").has_seal()


def test_a_polite_order_leaves_the_ataman_his_usual_terms():
    visit = forged("Dear")
    assert visit.door("hall", "strongroom") == "locked"
    assert "Try the four of them" in visit.offered()


def test_the_cook_asks_for_no_promise_once_the_wages_are_paid():
    assert Visit("toll_fort").given("wages_paid").meet("cook").offered() == {}


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_exploring_the_toll_fort_comes_to_the_ford_before_the_reeds(seed):
    game = GameSession.begin(rules(), seed, {"adventure": "toll_fort"})
    world = game.session.world
    ford, reeds = (world.keyed(f"room:toll_fort/{room}") for room in ("ford", "reeds"))
    for _ in range(10):
        if not world.get(ford, Room).is_visited:
            game.apply({"do": "explore"})
    assert (world.get(ford, Room).is_visited, world.get(reeds, Room).is_visited) == (True, False)


def test_the_gnum_forgets_his_work_over_a_pinch_of_his_own_flour():
    visit = Visit("old_mill", "method.dumplings", kept=["foreman"])
    visit.meet("drift", "Fill").meet("dough", "Knead in a pinch").meet("foreman", "Serve", "Taste")
    assert not visit.stands("foreman")
    assert visit.meet("millstones", "Prise").has_seal()


def test_the_sawn_brake_stops_nothing():
    visit = Visit("old_mill", "method.dumplings", "brake.tarred").given("running").meet("ropes", "Pull the tarred")
    assert (visit.flag("running"), visit.flag("braked")) == (1, 0)


def test_the_miller_goes_out_with_the_mitten_and_the_hands_stop_work():
    visit = Visit("old_mill", "mitten.sieve", preset="adventure").meet("sieve").meet("miller", "Put it in his hand")
    assert not visit.stands("miller")
    assert not Visit("old_mill", kept=["porters"]).given("sorry").go("yard").stands("porters")


def test_a_vigil_on_the_clock_weight_is_enough_to_accuse_on():
    visit = Visit("fair_town", "method.vigil", "thief.marfa")
    visit.meet("bench", "Sit until evening").meet("cat", "Climb")
    assert visit.flag("morning")
    visit.meet("marfa", "Accuse", "Refuse the stocking, keep")
    assert visit.door("belfry", "clock") == "door"
    assert visit.meet("seal", "Knock").has_seal()


def test_fairstead_hears_of_the_jackdaw_once_and_the_dice_fall_anyhow_after_the_seal():
    visit = Visit("fair_town", preset="adventure").given("solved", "kind", "seal").meet("mayor").meet("mayor")
    assert visit.times_told("mayor_fobbed_off") == 1
    assert (visit.meet("dicer").times_told("dicer"), visit.times_told("dicer_after")) == (0, 1)


def test_the_warmed_coat_brings_bees_and_bears_to_hear_the_truth_and_the_bell_does_not():
    visit = Visit("honey_cloister", "method.coat").given("found").meet("monk", "Put the straw hat", "Offer")
    assert not visit.meet("bell").flag("over")
    visit.meet("coat", "Lift").meet("stove", "Rake", "Keep still")
    assert (visit.flag("kind"), visit.door("church", "sanctum")) == (1, "door")
    assert visit.meet("seal", "Take").has_seal()


@pytest.mark.parametrize("has_spoons", [True, False])
def test_hares_get_under_the_oak_and_home_again_and_come_back_whole_only_with_spoons(has_spoons):
    visit = Visit("moon_village", "method.hare", "began.smith")
    if has_spoons:
        visit.meet("agafya", "Carve")

    def wisdom():
        return sum(one.score for sheet in visit.game.view().party for one in sheet.qualities if one.id == "wisdom")

    before = wisdom()
    visit.meet("bench", "Sit here").meet("prints", "Drink from the long")
    assert (visit.room(), before - wisdom()) == ("pool", 0 if has_spoons else 1)
    assert visit.meet("moon", "Call", "“Demyan").has_seal()
    assert visit.room() == "inn"


def test_the_smith_wants_nobody_at_the_bellows_once_the_chain_is_made():
    visit = Visit("moon_village", preset="adventure").meet("demyan", "Work the bellows").meet("demyan")
    assert visit.times_told("demyan.do.1") == 1


def test_only_the_blue_go_down_the_reflected_tower():
    visit = Visit("drowned_town", "method.blue")
    assert visit.meet("steps").offered() == {}
    visit.go("indigo").meet("steps", "Take a deep breath", "Squeeze")
    assert visit.room() == "belfry"
    assert visit.meet("seal", "Leave the water in the Gardens").has_seal()


def test_the_keep_is_emptied_by_night_once_three_things_are_ready():
    visit = Visit("besieged_keep", "method.flit", kept=["cordon"]).given("met_commander").meet("aunt")
    assert not any(label.startswith("Side with the keep") for label in visit.offered())
    assert visit.choose("Talk over").offered() == {}
    visit.meet("pot_sentry", "Thread it, in").meet("bumps", "Tell him").meet("sister", "Get out")
    visit.meet("basin", "Fill").meet("sister", "Hand over").meet("aunt", "Talk over", "Go tonight")
    bot = make_bot("careful", visit.game.seed, rules().content)
    for _ in play_on(visit.game, bot, visit.game.commands + 300):
        if visit.has_seal():
            break
    assert (visit.flag("flitted"), visit.has_seal()) == (1, True)
