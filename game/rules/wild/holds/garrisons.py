"""Chooses the hazards of a hold's bands, by their XP, to suit its level."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import fields
from operator import attrgetter

from engine.packs.content import Content, of_content
from engine.turns.dice import Stream
from game.rules.castle.content import WrittenBand
from game.rules.combat.content import Card
from game.rules.core.units import ASLEEP
from game.rules.wild.components import DealtHold
from game.rules.wild.holds.content import HoldBand, HoldLevel, RoomOfAHold, ThemeRoom

MOST_IN_AN_ESCORT = 4
GARRISON = (HoldBand(), HoldBand(aggression=ASLEEP, strength=120))
BAND_FIELDS = tuple(one.name for one in fields(WrittenBand))
Cards = tuple[str, ...]
Hazards = dict[str, int]
Bands = dict[str, WrittenBand]
_values_of = attrgetter(*BAND_FIELDS)


def bands_of(content: Content, seed: str, hold: DealtHold, rooms: Mapping[str, RoomOfAHold]) -> dict[str, Bands]:
    """Return the bands of each room of a hold."""
    bands: dict[str, Bands] = {key: {} for key in rooms}
    for key, name, band, own, escort in mustered(content, seed, hold, rooms):
        written = dict(zip(BAND_FIELDS, _values_of(band), strict=True))
        written["hazards"] = own | escort
        if band.each and not band.hazards:
            written["as_"] = band.as_ | dict.fromkeys(own, band.each)
        bands[key][name] = WrittenBand(**written)
    return bands


def mustered(
    content: Content, seed: str, hold: DealtHold, rooms: Mapping[str, RoomOfAHold]
) -> Iterator[tuple[str, str, HoldBand, Hazards, Hazards]]:
    """Yield each band with its room, its name, its hazards and their escort.

    A band that names no hazards gets some of its own cards, or of the hold's garrison. So do one or two plain rooms
    that were written empty.
    """
    stream, written, plain = Stream(seed, f"{hold.theme}/bands"), content[ThemeRoom], hold.rooms[3:]
    unfilled = {key: room.bands for key, room in rooms.items()}
    empty = [key for key in plain if not (written[key].bands or written[key].things)]
    for key, band in zip(stream.dealt(empty, len(plain) // 2), GARRISON, strict=False):
        unfilled[key] = {f"{key}_garrison": band}
    for key, bands in unfilled.items():
        for name, band in bands.items():
            own, escort = band.hazards, {}
            if not own:
                cards, is_mixed = band.cards or hold.garrison, not (band.cards or band.each)
                own = stream.pick(_musters(content, cards, hold.level, band.strength, band.most, is_mixed))
            if band.escort and (others := tuple(card for card in hold.garrison if card not in own)):
                escort = stream.pick(_musters(content, others, hold.level, band.escort, MOST_IN_AN_ESCORT, True))
            yield key, name, band, own, escort


@of_content
def _musters(content: Content, cards: Cards, level: str, percent: int, most: int, is_mixed: bool) -> list[Hazards]:
    """Return the ways in which at `most` so many of these cards come near so many per cent of a level's danger."""
    hardness = content[HoldLevel][level]
    allowed = [card for card in cards if hardness.special_attacks or not content[Card][card].specials]
    worth = dict(sorted(((card, max(content[Card][card].xp, 1)) for card in allowed or cards), key=lambda one: one[1]))
    danger = hardness.danger * percent // 100
    return list(_mixed(worth, danger, most) if is_mixed and most > 1 else _of_one_kind(worth, danger, most))


def _within(worth: dict[str, int], danger: int) -> list[str]:
    """Return the cards that are worth no more than `danger`, the weakest first, or else the weakest alone."""
    return [card for card, xp in worth.items() if xp <= danger] or list(worth)[:1]


def _of_one_kind(worth: dict[str, int], danger: int, most: int) -> Iterator[Hazards]:
    """Yield crowds that make up the danger, or if there can be none, as many as it takes of the strongest."""
    within = _within(worth, danger)
    crowds = [card for card in within if most > 1 and 2 * worth[card] <= danger <= worth[card] * (most + 1)]
    for card in crowds or within[-1:]:
        yield {card: min(max((danger + worth[card] // 3) // worth[card], 1), most)}


def _mixed(worth: dict[str, int], danger: int, most: int) -> Iterator[Hazards]:
    """Yield one of a strong card, with as many of one kind as make up the rest."""
    for leader in _within(worth, danger * 3 // 5)[-2:]:
        rest = danger - worth[leader]
        for others in _of_one_kind(worth, rest, most - 1) if 3 * rest >= 2 * min(worth.values()) else [{}]:
            yield dict(Counter([leader]) + Counter(others))
