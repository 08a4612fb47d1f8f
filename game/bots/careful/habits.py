"""How a bot plays, and what it has to go on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from engine.packs.content import Content
from game.content.effects import Effect
from game.content.goods import Goods
from game.content.heroes import HeroClass, Spell
from game.view.model import ChoiceView, HeroView, View

E = TypeVar("E", bound=Effect)


@dataclass(frozen=True, slots=True)
class Habits:
    """With `rushes` it takes the easiest seals and makes for the gate with the fewest.

    `farming_days` are spent walking the roads for encounters before any castle.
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


@dataclass(frozen=True, slots=True)
class Tables:
    """The part of the content that the rulebook prints."""

    classes: Mapping[str, HeroClass]
    goods: Mapping[str, Goods]
    spells: Mapping[str, Spell]

    @classmethod
    def of(cls, content: Content) -> "Tables":
        return cls(content[HeroClass], content[Goods], content[Spell])

    def level_of(self, view: View) -> int:
        """A site's levels are a warrior's, so this is the level of a warrior with the party's mean XP."""
        xp = sum(hero.xp for hero in view.party) // len(view.party)
        return sum(xp >= level.xp for level in self.classes["warrior"].levels)


def legal(view: View, do: str, **fields: object) -> Iterator[ChoiceView]:
    for choice in view.prompt.choices if view.prompt else ():
        if choice.command["do"] == do and not choice.barred and fields.items() <= choice.command.items():
            yield choice


def first(view: View, do: str, **fields: object) -> ChoiceView | None:
    return next(legal(view, do, **fields), None)


def living(view: View) -> list[HeroView]:
    return [hero for hero in view.party if not hero.fallen]


def health(view: View) -> float:
    """The share of the living heroes' RP that is left."""
    return sum(hero.rp for hero in living(view)) / sum(hero.max_rp for hero in living(view))


def is_for_good(view: View) -> bool:
    """Whether no rest will give back the RP that are lost."""
    return view.options["rest"] == "never"


def coins(view: View) -> int:
    return sum(hero.coins for hero in view.party)


def effect_of(holder: Spell | Goods, kind: type[E]) -> E | None:
    return next((effect for effect in holder.effect if isinstance(effect, kind)), None)
