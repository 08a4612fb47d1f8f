"""Picks what one hold is made of: its master, garrison, set pieces and rooms."""

from collections import defaultdict
from collections.abc import Iterator, Set
from typing import get_args

from engine.packs.content import Content, of_content
from engine.texts.messages import tr
from engine.turns.dice import Stream
from engine.values.frozen import frozen
from game.rules.castle.content import Adventure
from game.rules.wild.components import DealtHold
from game.rules.wild.holds.content import HoldLevel, Master, Role, SetPiece, Theme, ThemeRoom
from game.rules.wild.holds.loops import MOST_NOOKS, MOST_ON_THE_WAY, plain_rooms

FEWEST_PIECES, MOST_PIECES = 4, 5
MOST_PLAIN_ROOMS = plain_rooms(0, 0)


@frozen
class ThemeStock:
    """The ids of all that is written for one theme."""

    masters: list[str]
    rooms: dict[str, list[str]]
    pieces: list[str]

    def ids(self) -> list[str]:
        return [*self.masters, *self.pieces, *(name for rooms in self.rooms.values() for name in rooms)]

    def lacks(self) -> Iterator[str]:
        """Yield what more must be written before a hold can be made."""
        if not self.masters:
            yield tr("a master")
        for role, rooms in self.rooms.items():
            if len(rooms) < (needed := MOST_PLAIN_ROOMS if role == "plain" else 1):
                yield tr("{} more of the hold_rooms with the role {!r}", needed - len(rooms), role)


@of_content
def stock_of(content: Content, theme: str) -> ThemeStock:
    rooms, pieces = content[ThemeRoom], content[SetPiece]
    own = [name for name in sorted(rooms) if rooms[name].theme == theme]
    return ThemeStock(
        [name for name in sorted(content[Master]) if content[Master][name].theme == theme],
        {role: [name for name in own if rooms[name].role == role] for role in get_args(Role)},
        [name for name in sorted(pieces) if pieces[name].suits(theme, content[Theme][theme])],
    )


@of_content
def themes_for(content: Content, level: str) -> list[str]:
    """Return the themes of which a hold of this level can be made. One gives way to a castle with its id."""
    return [
        theme
        for theme in sorted(content[Theme])
        if theme not in content[Adventure]
        and not any(stock_of(content, theme).lacks())
        and _garrisons(content, theme, level)
    ]


def deal_hold(content: Content, seed: str, theme: str, level: str, used: Set[str] = frozenset()) -> DealtHold:
    """Deal a hold, with none of the set pieces that are `used`. The theme is one of `themes_for` the level."""
    stream, stock = Stream(seed, f"{theme}/deal"), stock_of(content, theme)
    master, garrison = stream.pick(stock.masters), stream.pick(_garrisons(content, theme, level))
    groups = [group for group in _groups_for(content, theme, level) if used.isdisjoint(group)]
    pieces = _pieces(stream, groups, _nooks(content))
    nooks = len(_nooks(content).intersection(pieces))
    rooms = [stream.pick(stock.rooms[role]) for role in ("gate", "key", "vault")]
    rooms += stream.dealt(stock.rooms["plain"], plain_rooms(len(pieces) - nooks, nooks))
    return DealtHold(theme, master, level, garrison, pieces, tuple(rooms))


@of_content
def _garrisons(content: Content, theme: str, level: str) -> list[tuple[str, ...]]:
    at = content[HoldLevel][level].level
    return [one.cards for one in content[Theme][theme].garrisons if one.levels[0] <= at <= one.levels[1]]


@of_content
def _groups_for(content: Content, theme: str, level: str) -> list[tuple[str, ...]]:
    """Return what can be dealt together: each piece that stands alone, and each giver with each user of its gift."""
    at, pieces = content[HoldLevel][level].level, content[SetPiece]
    pool = [name for name in stock_of(content, theme).pieces if pieces[name].levels[0] <= at <= pieces[name].levels[1]]
    givers: dict[str | None, list[str]] = defaultdict(list)
    for name in pool:
        givers[pieces[name].gives].append(name)
    pairs = [(giver, user) for user in pool if pieces[user].uses for giver in givers[pieces[user].uses]]
    return [*pairs, *((name,) for name in givers[None] if not pieces[name].uses)]


@of_content
def _nooks(content: Content) -> frozenset[str]:
    return frozenset(name for name, piece in content[SetPiece].items() if piece.lies == "nook")


def _pieces(stream: Stream, groups: list[tuple[str, ...]], nooks: frozenset[str]) -> tuple[str, ...]:
    """Return four or five pieces, or what the groups allow. A pair comes first."""
    wanted, pairs = stream.between(FEWEST_PIECES, MOST_PIECES), [group for group in groups if len(group) > 1]
    chosen, left = stream.pick(pairs) if pairs else (), groups.copy()
    while left and len(chosen) < wanted:
        together = chosen + left.pop(stream.below(len(left)))
        aside = len(nooks.intersection(together))
        is_new = len({*together}) == len(together)
        if is_new and len(together) <= MOST_PIECES and aside <= MOST_NOOKS and len(together) - aside <= MOST_ON_THE_WAY:
            chosen = together
    return chosen
