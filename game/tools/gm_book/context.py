"""What all chapters of one book share: the game that it is for, and the numbers by which they refer to each other."""

from collections import deque
from functools import cached_property

from markupsafe import Markup, escape

from engine import Text, World
from engine.packs.loading import Rules
from engine.scenes.content_index import ContentIndex, Key
from engine.scenes.interpreter import Scene
from engine.scenes.verbs import Condition
from game.rules.builds.content import HasQuirk, IsCursed
from game.rules.builds.perks.holding import has_boons
from game.rules.castle.content import Adventure, WrittenBand, WrittenThing, easiest_first
from game.rules.castle.generation.twists_and_treasure import holdings_of
from game.rules.castle.room_numbers import room_numbers
from game.rules.combat.content import Card
from game.rules.core.location import settlement_key
from game.rules.core.naming import counted
from game.rules.core.options import played_alone
from game.rules.land.components import Land, Settlement, Stop
from game.rules.land.content import Encounter
from game.rules.land.verbs import Later
from game.rules.story.conditions import HasOptions
from game.rules.wild.content import IsOnTheLand, IsUnderSign
from game.tools.gm_book.flag_boxes import FlagBoxes
from game.tools.gm_book.html_text import HtmlText, link

HOLD_PARTS = ("hold_themes", "hold_rooms", "set_pieces", "masters", "rebuildings")
"""What these lead to is printed only within a castle that the seed has made of them."""


class BookContext:
    """The state of one book while it is being made.

    A passage gets its number when it is first referred to, and waits in `unprinted` for the chapter to take it.
    """

    def __init__(self, rules: Rules, world: World, language: str) -> None:
        self.world, self.content, self.seed = world, world.content, world.seed
        self.texts = HtmlText(rules.catalogue, language)
        self.index = ContentIndex(world.content, rules.registry)
        self.flags = FlagBoxes(self.index)
        self.alone = played_alone(world)
        self.sites = [self.alone] if self.alone else list(easiest_first(self.content))
        self.holdings = {site: holdings_of(self.content, self.seed, site) for site in self.content[Adventure]}
        self.passages: dict[str, int] = {}
        self.unprinted = deque[str]()
        self.cards: set[str] = set()
        self._quests: dict[str, int] = {}

    @cached_property
    def encounters(self) -> dict[str, int]:
        """The number of each encounter that the seed allows: the day's first, and those that follow from deeds last."""
        written = self.content[Encounter]
        allowed = [] if self.alone else [name for name, one in written.items() if self._can_be_met(one)]
        in_order = sorted(allowed, key=lambda name: (bool(written[name].after), written[name].time == "night"))
        return {name: number for number, name in enumerate(in_order, 1)}

    def settled(self, condition: Condition) -> bool | None:
        """Return whether a condition holds, if the seed and the options have decided that."""
        if isinstance(condition, HasOptions | IsOnTheLand | IsUnderSign | IsCursed):
            return bool(self.world.ask(condition, Scene("")))
        if isinstance(condition, HasQuirk) and not has_boons(self.world):
            return False
        return None

    def _can_be_met(self, encounter: Encounter) -> bool:
        is_barred = False in map(self.settled, encounter.if_) or True in map(self.settled, encounter.unless)
        return not is_barred and encounter.after not in self._flags_of_other_lands

    @cached_property
    def _flags_of_other_lands(self) -> set[str]:
        """The flags that are raised only in castles and holds that this land does not have."""
        index, here = self.index, [("adventures", site) for site in self.sites]
        parts = index.keys("adventures", *HOLD_PARTS)
        here += [key for key in index.entries if key[0] not in ("passages", "adventures", *HOLD_PARTS)]

        def raised(roots: list[Key]) -> set[str]:
            return {flag for _, _, flow in index.flows(index.with_passages(roots)) for flag in flow.writes}

        seals = {f"seal.{name}" for _, name in index.keys("adventures", "hold_themes") if name not in self.sites}
        return seals | raised(parts) - raised(here)

    @cached_property
    def homes(self) -> dict[str, list[str | None]]:
        """The castles that lead to each passage, with None among them if anything else does."""
        roots = [key for key in self.index.entries if key[0] not in ("passages", "adventures", *HOLD_PARTS)]
        homes: dict[str, list[str | None]] = {}
        for home, keys in [*((key[1], [key]) for key in self.index.keys("adventures")), (None, roots)]:
            for collection, name in self.index.with_passages(keys):
                if collection == "passages":
                    homes.setdefault(name, []).append(home)
        return homes

    @cached_property
    def venues(self) -> dict[str, list[Key]]:
        """The entries whose scenes are played in each place that has dice and shops of its own, by `place_key`."""
        world, venues = self.world, {site: [("adventures", site)] for site in self.sites}
        for stop in () if self.alone else world.the(Land).stops:
            if settlement := world.find(stop, Settlement):
                venues[settlement_key(world.get(stop, Stop))] = [("places", settlement.place)]
        return venues | {"road": [("encounters", name) for name in self.encounters]}

    @cached_property
    def venue_of(self) -> dict[Key, str | None]:
        """The place where each passage is played, or None if that can be anywhere."""
        index, venues = self.index, dict[Key, str | None]()
        for venue, roots in self.venues.items():
            venues |= {key: None if key in venues else venue for key in index.with_passages(roots)}
        roaming = [("passages", verb.later) for _, verb in index.parts(index.entries, Later)]
        roaming += [("passages", site.epilogue) for site in self.content[Adventure].values() if site.epilogue]
        return venues | dict.fromkeys(index.with_passages([*roaming, *index.keys("campaigns")]))

    def castle_of(self, passage: str) -> str | None:
        """Return the one castle of this book in which a passage is played, if there is just one."""
        homes = [home for home in self.homes.get(passage, ()) if home is None or home in self.sites]
        return homes[0] if len(homes) == 1 else None

    def passage(self, name: str) -> Markup:
        """Return a link to a passage, and queue it for printing if this is the first."""
        if name not in self.passages:
            self.passages[name] = len(self.passages) + 1
            self.unprinted.append(name)
        return link(f"p{self.passages[name]}", f"§{self.passages[name]}")

    def quest(self, key: str) -> int:
        return self._quests.setdefault(key, len(self._quests) + 1)

    def encounter(self, name: str) -> Markup:
        return link(f"e{self.encounters[name]}", self.texts.say("encounter.number", n=self.encounters[name]))

    def card(self, name: str, called: str | None = None, count: int = 1) -> Markup:
        self.cards.add(name)
        card = self.content[Card][name]
        number = link(self.card_anchor(name), self.texts.say("card.number", n=card.number), "card-number")
        return Markup("{} {}").format(self.texts.name(counted(Text(called or card.name), count)), number)

    def card_anchor(self, name: str) -> str:
        """Return a card's HTML anchor. It is made of a number, as ids are a mod's own text."""
        return f"card-{list(self.content[Card]).index(name) + 1}"

    def site_anchor(self, site: str) -> str:
        return f"site-{self.sites.index(site) + 1}"

    def site(self, site: str) -> Markup:
        name = self.texts.name(self.content[Adventure][site].name)
        return link(self.site_anchor(site), name, "plain") if site in self.sites else escape(name)

    def room_numbers(self, site: str) -> dict[str, int]:
        return room_numbers(self.content[Adventure][site])

    def room(self, site: str, key: str, letter: str = "", called: str | None = None) -> Markup:
        number = self.room_numbers(site)[key]
        label = f"{number}{letter}"
        shown = link(f"{self.site_anchor(site)}-{number}", label) if site in self.sites else label
        return Markup("{} ({})").format(shown, called or self.texts.name(self.content[Adventure][site].rooms[key].name))

    def letters(self, site: str, key: str) -> dict[str, str]:
        """Return the letter of each band, chest and thing that this seed puts in a room."""
        fixtures, alphabet = self.content[Adventure][site].rooms[key].fixtures(), self.texts.name("book.letters")
        dealt = [name for name, fixture in fixtures.items() if self.holdings[site].includes(fixture.twist)]
        return {name: alphabet[n] if n < len(alphabet) else f".{n + 1}" for n, name in enumerate(dealt)}

    def fixture(self, site: str, name: str) -> Markup | None:
        """Return a link to a band, chest or thing, or None if this seed leaves it out."""
        for key, room in self.content[Adventure][site].rooms.items():
            if name in room.fixtures() and (letter := self.letters(site, key).get(name)):
                dealt = room.dealt(self.holdings[site].twists).fixtures()[name]
                return self.room(site, key, letter, self.fixture_name(dealt))
        return None

    def fixture_name(self, fixture: object) -> str:
        if isinstance(fixture, WrittenBand | WrittenThing) and fixture.name:
            return self.texts.name(fixture.name)
        if isinstance(fixture, WrittenBand):
            names = {card: getattr(fixture.as_.get(card), "name", None) for card in fixture.hazards}
            return ", ".join(
                self.texts.name(counted(Text(names[card] or self.content[Card][card].name), count))
                for card, count in fixture.hazards.items()
            )
        return self.texts.name("name.chest")
