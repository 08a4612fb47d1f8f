"""The settings of a bot's play, and the rulebook's tables that it may read."""

from collections.abc import Mapping
from typing import Literal

from engine.packs.content import Content
from engine.values.frozen import frozen
from game.client.model import View
from game.rules.builds.content import Boon
from game.rules.field.content import Surface, Tactic
from game.rules.heroes.content import HeroClass
from game.rules.items.content import Goods
from game.rules.land.content import Tile
from game.rules.magic.content import Spell


@frozen
class Habits:
    """The settings of a bot's play.

    With `rushes` it takes the easiest seals and makes for the gate with the fewest.
    `farming_days` are spent walking the roads for encounters before any castle.
    One that `brawls` leaves every battle to auto-battle.
    Its `temper` is which of a kind and a cruel choice it prefers, and it `favours` the boons of that theme. Both count
    only in a game with boons. With a `road_rule` it takes the first choice on the road, or the class's own.
    One that `gives_in` takes a choice that it is warned of.
    """

    flees: bool = True
    rests: bool = True
    sneaks: bool = True
    classes: tuple[str, ...] = ("warrior", "elf", "mage", "kron", "dwarf")
    rushes: bool = False
    takes_every_seal: bool = False
    gambles: bool = False
    farming_days: int = 0
    relies_on_fear: bool = False
    brawls: bool = False
    temper: Literal["kind", "cruel"] = "kind"
    favours: str | None = None
    road_rule: Literal["first", "own"] | None = None
    gives_in: bool = False


@frozen
class RulebookTables:
    """The part of the content that the rulebook prints."""

    classes: Mapping[str, HeroClass]
    goods: Mapping[str, Goods]
    spells: Mapping[str, Spell]
    tactics: Mapping[str, Tactic]
    surfaces: Mapping[str, Surface]
    tiles: Mapping[str, Tile]
    boons: Mapping[str, Boon]

    @classmethod
    def of(cls, content: Content) -> "RulebookTables":
        return cls(
            content[HeroClass],
            content[Goods],
            content[Spell],
            content[Tactic],
            content[Surface],
            content[Tile],
            content[Boon],
        )

    def level_of(self, view: View) -> int:
        """Return the level of a warrior with the party's mean XP, as a site's levels are a warrior's."""
        xp = sum(hero.xp for hero in view.party) // len(view.party)
        return sum(xp >= level.xp for level in self.classes["warrior"].levels)
