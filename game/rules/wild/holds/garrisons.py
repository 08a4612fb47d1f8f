"""Chooses the hazards of a hold's bands, by their XP, to suit its level."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from engine.packs.content import Content
from engine.turns.dice import Stream
from game.rules.castle.content import WrittenBand
from game.rules.combat.content import Card
from game.rules.wild.holds.content import HoldBand, HoldLevel

ESCORT = 4
"""The most hazards in an escort."""
BAND_FIELDS = tuple(one.name for one in fields(WrittenBand))


@dataclass(frozen=True, slots=True)
class Muster:
    """Fills the bands of one hold, from its `garrison` or from their own cards."""

    content: Content
    stream: Stream
    level: HoldLevel
    garrison: tuple[str, ...]

    def band(self, band: HoldBand) -> WrittenBand:
        hazards, changes, danger = Counter(band.hazards), band.as_, self.level.danger * band.strength // 100
        if not hazards and (band.cards or band.each):
            card, count = self._one_kind(band.cards or self.garrison, danger, band.most)
            hazards[card], changes = count, changes | ({card: band.each} if band.each else {})
        elif not hazards:
            hazards = self._mixed(self.garrison, danger, band.most)
        if band.escort and (others := [card for card in self.garrison if card not in hazards]):
            hazards += self._mixed(others, self.level.danger * band.escort // 100, ESCORT)
        written: dict[str, Any] = {name: getattr(band, name) for name in BAND_FIELDS}
        written.update(hazards=dict(hazards), as_=changes)
        return WrittenBand(**written)

    def _xp(self, card: str) -> int:
        return max(self.content[Card][card].xp, 1)

    def _within(self, cards: Sequence[str], danger: int) -> list[str]:
        """Return the cards that this level allows and that are worth no more than `danger`, the weakest first."""
        allowed = [card for card in cards if self.level.special_attacks or not self.content[Card][card].specials]
        ranked = sorted(allowed or cards, key=self._xp)
        return [card for card in ranked if self._xp(card) <= danger] or ranked[:1]

    def _one_kind(self, cards: Sequence[str], danger: int, most: int) -> tuple[str, int]:
        """Return a card and a count that come near the danger: a crowd if it may be one, and else the strongest."""
        within = self._within(cards, danger)
        crowds = [card for card in within if 2 * self._xp(card) <= danger <= self._xp(card) * (most + 1)]
        card = self.stream.pick(crowds) if crowds and most > 1 else within[-1]
        return card, min(max((danger + self._xp(card) // 3) // self._xp(card), 1), most)

    def _mixed(self, cards: Sequence[str], danger: int, most: int) -> Counter[str]:
        """Return one of a strong card, with as many of one kind as make up the rest."""
        if most == 1:
            return Counter(self._within(cards, danger)[-1:])
        leader = self.stream.pick(self._within(cards, danger * 3 // 5)[-2:])
        hazards, rest = Counter([leader]), danger - self._xp(leader)
        if 3 * rest >= 2 * min(map(self._xp, self._within(cards, rest))):
            card, count = self._one_kind(cards, rest, most - 1)
            hazards[card] += count
        return hazards
