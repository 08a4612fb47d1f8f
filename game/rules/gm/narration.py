"""The game master's own words. They are only ever an argument of a text, so nothing in them is markup."""

from collections.abc import Iterator

from engine import ROOT, Bounds, Entity, Offer, Step, System, Text, World, command, offers, on, text
from engine.turns.commands import GmCommand
from engine.turns.news import News
from engine.values.frozen import frozen
from game.rules.castle.components import Inside
from game.rules.castle.movement.known_fixtures import is_position_known
from game.rules.castle.plan_queries import fixtures_with
from game.rules.combat.components import Band, Meeting
from game.rules.combat.fighters import is_at_peace, standing_hazards
from game.rules.core.naming import name_of
from game.rules.core.seat_names import LONGEST_WORDS
from game.rules.heroes.components import Party, Seat

WORDS = {"words": Bounds(1, LONGEST_WORDS)}
SAMPLE_WORDS = "…"


@command("gm.narrate")
@frozen
class Narrate(GmCommand):
    words: str


@command("gm.speak")
@frozen
class Speak(GmCommand):
    """Say something as a hazard or a band."""

    speaker: Entity
    words: str


@command("gm.whisper")
@frozen
class Whisper(GmCommand):
    """Say something to one hero's player alone."""

    hero: Entity
    words: str


def bands_at_hand(world: World) -> list[Entity]:
    """Return the band that is being met, or else those of this floor that the party knows of."""
    if meeting := world.nearest(Meeting):
        return [meeting[1].band]
    inside = world.find(ROOT, Inside) if is_at_peace(world) else None
    return (
        [band for band, _ in fixtures_with(world, inside.plan, Band) if is_position_known(world, band)]
        if inside
        else []
    )


class VoiceSystem(System):
    @offers(Narrate, during=Step)
    def offer_narrate(self, _world: World, _step: Step) -> Iterator[Offer]:
        yield Offer(Narrate(SAMPLE_WORDS), Text("gm.narrate"), free=WORDS)

    @on(Narrate)
    def narrate(self, world: World, order: Narrate) -> None:
        world.tell(text("name.typed", typed=order.words), "story")

    @offers(Speak, during=Step)
    def offer_speak(self, world: World, _step: Step) -> Iterator[Offer]:
        for speaker in standing_hazards(world) or bands_at_hand(world):
            yield Offer(Speak(speaker, SAMPLE_WORDS), name_of(world, speaker), (Text("gm.menu.speak"),), free=WORDS)

    @on(Speak)
    def speak(self, world: World, order: Speak) -> None:
        voice = text("gm.quoted", words=order.words)
        world.tell(text("news.says", hazard=name_of(world, order.speaker), voice=voice), "speech")

    @offers(Whisper, during=Step)
    def offer_whisper(self, world: World, _step: Step) -> Iterator[Offer]:
        for hero in world.the(Party).heroes:
            yield Offer(Whisper(hero, SAMPLE_WORDS), name_of(world, hero), (Text("gm.menu.whisper"),), free=WORDS)

    @on(Whisper)
    def whisper(self, world: World, order: Whisper) -> None:
        words = text("gm.whispers", hero=name_of(world, order.hero), words=order.words)
        world.news.append(News("note", words, secret=True, to=world.get(order.hero, Seat).name))
