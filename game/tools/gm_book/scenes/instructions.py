"""Verbs as instructions to the game master."""

from collections.abc import Iterator

from markupsafe import Markup

from engine import Text
from engine.packs.content_types import values_in
from engine.scenes import verbs as scenes
from game.rules.castle import verbs as castle_verbs
from game.rules.castle.content import Adventure, easiest_first
from game.rules.castle.generation.twists_and_treasure import scene_stream
from game.rules.combat import verbs as combat_verbs
from game.rules.combat.blows.luck_rolls import WOUNDING_HARMS
from game.rules.combat.meetings.bands import manner_name
from game.rules.core.units import HERE, QUALITIES
from game.rules.heroes import verbs as heroes_verbs
from game.rules.heroes.content import HeroClass
from game.rules.heroes.qualities import quality_name
from game.rules.items import verbs as items_verbs
from game.rules.items.content import Goods, ShopKind, bottle_kinds
from game.rules.items.descriptions import span_text
from game.rules.land import verbs as land_verbs
from game.rules.land.content import Encounter, Tile, campaign_of
from game.rules.land.inns_and_temples import INN_PRICE_A_HERO, TEMPLE_PRICE_A_LEVEL
from game.rules.map_rules import beams, chessmen, echoes
from game.rules.map_rules.brittle_ground import MakeBrittle
from game.rules.map_rules.flocks import Flock
from game.rules.story import verbs as story_verbs
from game.tools.gm_book.chapters.cards import band_of, outcomes
from game.tools.gm_book.context import BookContext
from game.tools.gm_book.html_text import link
from game.tools.gm_book.scenes.conditions import ConditionWriter
from game.tools.gm_book.scenes.fields import word_by_fields


class InstructionWriter:
    """Words the verbs of one passage."""

    def __init__(self, book: BookContext, passage: str, conditions: ConditionWriter) -> None:
        self._book, self._passage, self._conditions = book, passage, conditions
        self._content, self._texts, self._say = book.content, book.texts, book.texts.say

    def sentences(self, verb: scenes.Verb) -> list[Markup]:
        """Return a verb's sentences. There are none if it concerns only what this seed leaves out."""
        verb = self._to_scale(verb)
        for told in (self._of_party, self._of_dice, self._of_castle, self._of_map_rules, self._of_story):
            if sentences := list(told(verb)):
                return [sentence for sentence in sentences if sentence]
        return list(self._as_declared(verb))

    def _to_scale(self, verb: scenes.Verb) -> scenes.Verb:
        """Return a verb with the coins, XP or RP that it comes to in its castle."""
        scaled = self._conditions.scaled
        match verb:
            case story_verbs.Coins(n) | story_verbs.Xp(n) | story_verbs.Pay(n):
                return type(verb)(scaled(n))
            case story_verbs.Hurt((low, high)) | story_verbs.Mend((low, high)):
                return type(verb)((scaled(low), scaled(high)))
        return verb

    def raise_flag(self, name: str) -> Markup:
        """Word the raising of a flag, with the encounters that follow from it."""
        flags, encounters = self._book.flags, self._content[Encounter]
        order = self._say("verb.set_counter" if flags.is_counter(name) else "verb.set", box=flags.box(name))
        sequels = [self._book.encounter(one) for one in self._book.encounters if encounters[one].after == name]
        return self._say("verb.sequel", order=order, encounters=self._texts.joined(sequels)) if sequels else order

    def _as_declared(self, verb: scenes.Verb) -> Iterator[Markup]:
        """Word any other verb by its fields, and add what it declares that they do not show."""
        book, flags, flow = self._book, self._book.flags, verb.scene_flow()
        if not isinstance(verb, scenes.Set | scenes.Clear | scenes.Count):
            yield word_by_fields(book, "verb", verb)
        shown = [value for value, described in values_in(verb, scenes.Verb) if described.ref]
        if gifts := [item for item in flow.gives if item not in shown and item in self._content[Goods]]:
            yield self._say("verb.give", things=self._goods(*gifts))
        yield from map(self.raise_flag, flow.sets)
        for name in flow.clears:
            yield self._say("verb.clear_counter" if flags.is_counter(name) else "verb.clear", box=flags.box(name))
        yield from (self._say("verb.count", box=flags.box(name), n=n) for name, n in flow.counts.items())
        if passages := [name for name in flow.passages if name not in shown and name in book.index.graph.starts]:
            yield self._say("unknown.verb", written=self._texts.joined(map(book.passage, passages), "or"))

    def _of_party(self, verb: scenes.Verb) -> Iterator[Markup]:
        say = self._say
        match verb:
            case story_verbs.Coins(n):
                yield say("verb.coins" if n >= 0 else "verb.coins_lost", n=abs(n))
            case story_verbs.Xp(n):
                yield say("verb.xp" if n >= 0 else "verb.xp_lost", n=abs(n))
            case story_verbs.Give(named=named):
                yield say("verb.give", things=self._goods(*verb.kinds))
                if named:
                    yield say("verb.named", thing=self._goods(named))
            case story_verbs.Bottles(count):
                yield self._bottles(count)
            case story_verbs.Hurt(span):
                yield say("verb.hurt", span=span_text(span))
            case story_verbs.Mend(span):
                yield say("verb.mend", span=span_text(span))
            case story_verbs.Qualities(amounts):
                yield from (say("verb.qualities", quality=quality_name(name), n=n) for name, n in amounts.items())
            case story_verbs.Pick(rule):
                yield self._pick(rule)
            case items_verbs.Impound(gear):
                yield say(f"verb.gear_{gear}")
            case heroes_verbs.Join(card, changes):
                yield say("verb.companion", companion=band_of(self._book, {card: 1}, changes))

    def _of_dice(self, verb: scenes.Verb) -> Iterator[Markup]:
        say = self._say
        match verb:
            case story_verbs.RollVerb(need, quality):
                yield (
                    say("verb.roll_with", n=need, quality=quality_name(quality))
                    if quality
                    else say("verb.roll", n=need)
                )
                yield from outcomes(self._book, success=verb.success, failure=verb.failure)
            case story_verbs.Luck(need, harm):
                yield say("verb.luck", n=need)
                if harm:
                    cost = "wounds" if harm in WOUNDING_HARMS else "petrifies" if harm == "petrification" else "kills"
                    yield say(f"verb.luck_{cost}", harm=Text(f"harm.{harm}"))
                yield from outcomes(self._book, success=verb.success, failure=verb.failure)
            case combat_verbs.Fight(hazards):
                band = None if isinstance(hazards, str) else band_of(self._book, hazards, verb.as_)
                yield say("verb.fight", band=band) if band else say("verb.fight_them")
                yield from (say(f"verb.{key}") for key in ("doubles", "surprised") if getattr(verb, key))
                yield from self._ends_of_battle(verb)
            case combat_verbs.Meet(hazards):
                band = None if isinstance(hazards, str) else band_of(self._book, hazards, verb.as_)
                yield say("verb.meet", band=band) if band else say("verb.meet_them")
                if verb.aggression:
                    yield say("aggression", n=verb.aggression, manner=manner_name(verb.aggression))
                yield from outcomes(self._book, peace=verb.peace)
                yield from self._ends_of_battle(verb)
            case items_verbs.Gamble(game, purse, rivals):
                yield say(f"verb.gamble_{game}", purse=purse, n=rivals)

    def _of_castle(self, verb: scenes.Verb) -> Iterator[Markup]:
        say, room, fixture = self._say, self._conditions.room, self._conditions.fixture
        match verb:
            case castle_verbs.Temper(faces):
                for name, face in faces.items():
                    band = fixture(name)
                    yield say("verb.temper", band=band, n=face, manner=manner_name(face)) if band else Markup()
            case castle_verbs.Remove(name):
                yield say("verb.remove", fixture=gone) if (gone := fixture(name)) else Markup()
            case castle_verbs.Open((first, second)):
                yield say("verb.open", first=room(first), second=room(second))
            case castle_verbs.Bar((first, second)):
                yield say("verb.bar", first=room(first), second=room(second))
            case castle_verbs.Unbar(key):
                yield say("verb.unbar", room=room(key))
            case castle_verbs.Move(to):
                yield say("verb.move_back") if to == "back" else say("verb.move", room=room(to))
            case castle_verbs.Reground(grounds):
                for key, tile in grounds.items():
                    yield say("verb.ground", room=room(key), ground=ground_name(self._book, tile))
            case castle_verbs.Retile(changes):
                tiles = self._book.content[Tile]
                for key, swaps in changes.items():
                    for old, new in swaps.items():
                        yield say("verb.retile", room=room(key), old=Text(tiles[old].name), new=Text(tiles[new].name))
            case beams.Lamp(name, over, count, caught=caught) if count:
                yield say("verb.lamp", lamp=fixture(name) or name, n=count, rooms=self._texts.joined(map(room, over)))
                yield say("verb.lamp_caught", passage=self._book.passage(caught)) if caught else Markup()
            case beams.Lamp(name):
                yield say("verb.lamp_out", lamp=fixture(name) or name)
            case chessmen.Push(onto=str(tile), arrived=str(passage)):
                yield say("verb.push")
                yield say("verb.push_onto", ground=ground_name(self._book, tile), passage=self._book.passage(passage))
            case echoes.Echo(echo=()):
                yield say("verb.no_echo")
            case castle_verbs.Rescenery(swaps):
                tiles = self._book.content[Tile]
                for old, new in swaps.items():
                    yield say("verb.rescenery", old=Text(tiles[old].name), new=Text(tiles[new].name))
            case castle_verbs.Lighten(keys):
                yield say("verb.light", rooms=self._texts.joined(map(room, keys)))
            case castle_verbs.Darken(keys):
                yield say("verb.darken", rooms=self._texts.joined(map(room, keys)))

    def _of_map_rules(self, verb: scenes.Verb) -> Iterator[Markup]:
        say, passage, tiles = self._say, self._book.passage, self._content[Tile]
        room, fixture = self._conditions.room, self._conditions.fixture
        match verb:
            case MakeBrittle(breaks, ducking, cleared, adrift):
                for old, new in breaks.items():
                    yield say("verb.breaks", old=Text(tiles[old].name), new=Text(tiles[new].name))
                yield say("verb.ducking", passage=passage(ducking)) if breaks else say("verb.nothing_breaks")
                yield from (say("verb.cleared", room=room(key), passage=passage(to)) for key, to in cleared.items())
                for name, to in adrift.items():
                    yield say("verb.adrift", fixture=one, passage=passage(to)) if (one := fixture(name)) else Markup()
            case Flock(names, rooms, pens, perils, shy, runs):
                flock, within = self._texts.joined(filter(None, map(fixture, names))), map(room, rooms)
                yield say("verb.flock", flock=flock, rooms=self._texts.joined(within), shy=shy, runs=runs)
                for kind, passages in (("pen", pens), ("peril", perils)):
                    for tile, to in passages.items():
                        yield say(f"verb.{kind}", tile=Text(tiles[tile].name), passage=passage(to))

    def _of_story(self, verb: scenes.Verb) -> Iterator[Markup]:
        say, book = self._say, self._book
        match verb:
            case land_verbs.WaitFor(until):
                yield say(f"verb.wait_{until}")
            case story_verbs.Quest(key, entry):
                yield say("verb.quest", n=book.quest(key), entry=self._texts.story(entry))
            case story_verbs.Rumour(words, site):
                yield self._rumour(self._texts.story(words), site, verb.flag)
            case story_verbs.Settled(key):
                yield say("verb.settled", n=book.quest(key))
            case items_verbs.Shop(shop):
                yield say(
                    "verb.shop", shop=link("shops", self._texts.name(self._content[ShopKind][shop].name), "plain")
                )
            case land_verbs.Service("inn"):
                yield say("verb.inn", n=INN_PRICE_A_HERO)
                yield say("verb.inn_heals") if book.world.option("rest") != "never" else Markup()
                yield say("verb.inn_restores") if book.world.option("spells") == "rest" else Markup()
            case land_verbs.Service("temple"):
                is_open = book.world.option("death") == "temple"
                yield say("verb.temple", n=TEMPLE_PRICE_A_LEVEL) if is_open else say("verb.temple_shut")
            case land_verbs.Service("recruits"):
                yield say("verb.recruits")
            case story_verbs.Seal(site):
                here = book.castle_of(self._passage) if site == HERE else site
                yield from self._seal(here) if here else [say("verb.seal_here")]
            case story_verbs.End(outcome):
                yield say(f"verb.end_{outcome}")

    def _rumour(self, words: str, site: str | None, flag: str) -> Markup:
        book = self._book
        if not site:
            return self._say("verb.rumour", rumour=words)
        if site not in easiest_first(self._content):
            return Markup()
        return self._say("verb.rumour_of", rumour=words, site=book.site(site), box=book.flags.box(flag))

    def _ends_of_battle(self, verb: combat_verbs.Fight | combat_verbs.Meet) -> Iterator[Markup]:
        return outcomes(self._book, won=verb.won, routed=verb.routed, fled=verb.fled, captured=verb.captured)

    def _goods(self, *kinds: str) -> Markup:
        return goods_list(self._book, kinds)

    def _bottles(self, count: int) -> Markup:
        """Word the bottles that the seed deals. A passage's `bottles` draw on one stream, so they share a list."""
        if not (venue := self._book.venue_of.get(("passages", self._passage))):
            return self._say("verb.bottles_by_lot", n=count)
        counts = [
            verb.bottles for _, verb in self._book.index.parts([("passages", self._passage)], story_verbs.Bottles)
        ]
        stream, kinds = scene_stream(self._book.seed, venue, "bottles", self._passage), bottle_kinds(self._content)
        dealt = self._texts.joined(self._goods(stream.pick(kinds)) for _ in range(max(count, sum(counts))))
        return self._say("verb.bottles" if len(counts) < 2 else "verb.bottles_in_turn", n=count, things=dealt)

    def _pick(self, rule: str) -> Markup:
        if rule in ("lot", "player"):
            return self._say(f"verb.pick_{rule}")
        if quality := next((quality for quality in QUALITIES if quality == rule), None):
            return self._say("verb.pick_best", quality=quality_name(quality))
        kind = self._content[HeroClass].get(rule)
        return self._say("verb.pick_class", name=Text(kind.name)) if kind else self._say("verb.pick_leader")

    def _seal(self, site: str) -> Iterator[Markup]:
        book, campaign, flag = self._book, campaign_of(self._content), f"seal.{site}"
        yield self._say("verb.seal", site=book.site(site), n=self._content[Adventure][site].seal_xp)
        if book.flags.is_changed(flag) or book.flags.is_counter(flag):
            yield self.raise_flag(flag)
        if book.alone == site:
            yield self._say("verb.seal_alone", passage=book.passage(campaign.won_alone))
        elif campaign.on_seal:
            yield self._say("verb.seal_then", passage=book.passage(campaign.on_seal))


def goods_list(book: BookContext, kinds: tuple[str, ...]) -> Markup:
    """List items by name and count. A bottle has its number in the table of bottles."""
    bottles, texts, names = bottle_kinds(book.content), book.texts, []
    for kind in dict.fromkeys(kinds):
        name: str = texts.name(book.content[Goods][kind].name)
        if kind in bottles:
            name = texts.say("bottle", name=name, n=bottles.index(kind) + 1)
        names.append(Markup("{} ×{}").format(name, kinds.count(kind)) if kinds.count(kind) > 1 else name)
    return texts.joined(names)


def ground_name(book: BookContext, tile: str) -> Markup:
    ground = book.content[Tile][tile]
    return book.texts.say("ground" if ground.walkable else "ground.impassable", name=Text(ground.name))
