"""Options of a game, and the presets that set several at once."""

from collections.abc import Mapping
from dataclasses import field
from typing import ClassVar

from engine import World
from engine.errors import SetupError
from engine.packs.content import Content, Words, collection
from engine.packs.suggestions import suggestion
from engine.values.frozen import frozen
from game.rules.castle.content import Adventure
from game.rules.core.units import WILD, OptionId, PartyId
from game.rules.wild.components import Deal

DEFAULT_PRESET = "adventure"


@collection("options")
@frozen
class Option:
    """A choice of rule for a game. The first of its values is the default."""

    name: Words
    values: dict[str, Words]
    needed: ClassVar[tuple[str, ...]] = ("encounters",)


@collection("presets")
@frozen
class Preset:
    """A named set of options. With a `party`, no heroes are made."""

    name: Words
    about: Words
    options: dict[OptionId, str] = field(default_factory=dict)
    party: PartyId | None = None
    needed: ClassVar[tuple[str, ...]] = (DEFAULT_PRESET, "quick")


def settled_options(content: Content, given: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    """Return every option with its value, `preset` and `adventure` too. Raises `SetupError` for an unknown one."""
    allowed: dict[str, Mapping[str, object]] = {name: option.values for name, option in content[Option].items()}
    defaults = {name: next(iter(values), "") for name, values in allowed.items()}
    allowed |= {"preset": content[Preset], "adventure": {**dict.fromkeys(content.written[Adventure]), WILD: None}}
    for name, value in given.items():
        if name not in allowed:
            raise SetupError(f"there is no option {name!r}{suggestion(name, allowed)}")
        if not isinstance(value, str) or value not in allowed[name]:
            raise SetupError(f"{name} cannot be {value!r}{suggestion(value, allowed[name])}")
    if given.get("level", defaults.get("level")) != defaults.get("level") and given.get("adventure") != WILD:
        raise SetupError(f"level says how hard a hold is when it is played alone; add the adventure {WILD!r}")
    preset = given.get("preset", DEFAULT_PRESET)
    return tuple(sorted({**defaults, "preset": preset, **content[Preset][preset].options, **given}.items()))


def site_alone(content: Content, adventure: str) -> str:
    """Return the id of the site that the option `adventure` names. It is empty in a game on the whole land."""
    return deal.sites[0].id if adventure == WILD and (deal := content.dealt(Deal)) else adventure


def played_alone(world: World) -> str:
    """Return the id of the one site of this game, or nothing if it is on the whole land."""
    return site_alone(world.content, world.option("adventure"))


def with_preset(options: Mapping[str, str] | None, preset: str | None, adventure: str | None) -> dict[str, str]:
    if not isinstance(options, Mapping | None):
        raise SetupError("options are a map of names to values")
    named = {"preset": preset, "adventure": adventure}
    return {**(options or {}), **{name: value for name, value in named.items() if value is not None}}


def curse_of(value: str) -> int:
    """Return the number of a value of the option `curse`. A game from before there were curses has none."""
    return int(value) if value.isascii() and value.isdecimal() and len(value) < 10 else 0
