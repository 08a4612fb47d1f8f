"""Small questions that every part of the bot asks of a view or of the rulebook."""

from collections.abc import Iterator
from typing import TypeVar

from game.client.model import ChoiceView, Command, HeroView, View
from game.rules.items.content import Goods
from game.rules.magic.content import Spell
from game.rules.magic.effects import Effect

E = TypeVar("E", bound=Effect)


def legal(view: View, do: str, **fields: object) -> Iterator[ChoiceView]:
    """Yield the choices of a command that have these fields and are not barred."""
    return _legal_among(view, {"do": do}, fields)


def legal_like(view: View, command: Command) -> Iterator[ChoiceView]:
    """Yield the legal choices that match a whole command. It is quicker than `legal`."""
    return _legal_among(view, command, command)


def _legal_among(view: View, like: Command, fields: Command) -> Iterator[ChoiceView]:
    for choice in view.prompt.choices_like(like) if view.prompt else ():
        if not choice.barred and fields.items() <= choice.command.items():
            yield choice


def first(view: View, do: str, **fields: object) -> ChoiceView | None:
    return next(legal(view, do, **fields), None)


def living(view: View) -> list[HeroView]:
    return [hero for hero in view.party if not hero.fallen]


def health(view: View) -> float:
    """Return the share of the living heroes' RP that is left."""
    return sum(hero.rp for hero in living(view)) / sum(hero.max_rp for hero in living(view))


def is_rest_disabled(view: View) -> bool:
    """Return whether no rest will give back the RP that are lost."""
    return view.options["rest"] == "never"


def coins(view: View) -> int:
    return sum(hero.coins for hero in view.party)


def effect_of(holder: Spell | Goods, kind: type[E]) -> E | None:
    return next((effect for effect in holder.effect if isinstance(effect, kind)), None)
