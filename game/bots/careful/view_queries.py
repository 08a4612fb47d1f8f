"""Small questions that every part of the bot asks of a view or of the rulebook."""

from collections.abc import Iterator
from typing import TypeVar

from game.client.model import ChoiceView, HeroView, View
from game.rules.items.content import Goods
from game.rules.magic.content import Spell
from game.rules.magic.effects import Effect

E = TypeVar("E", bound=Effect)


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
