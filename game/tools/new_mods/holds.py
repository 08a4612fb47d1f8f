"""Writes a seed's hold out as a castle of its own, with a copy of each passage and picture that it uses."""

import dataclasses
from typing import Any

from engine.packs.content import behaviour_key
from engine.packs.content_types import ContentType, fields_of
from engine.packs.loading import Rules
from engine.scenes.content_index import ContentIndex
from engine.scenes.verbs import PASSAGES, Passage
from engine.turns.agenda import Setup
from game.rules.castle.content import Adventure, easiest_first
from game.rules.core.options import settled_options
from game.rules.core.units import WILD
from game.rules.story.verbs import Quest
from game.tools.new_mods.toml_text import section

Table = dict[str, Any]
FOUND_BY_ID = ("looks", "regions", "palettes", "plates", "sprites", "portraits")
"""The collections in which a site or a thing finds its art by its own id."""


def hold_files(rules: Rules, seed: str, options: dict[str, str], castle: str) -> tuple[str, str]:
    """Return as TOML the book and the art of the hold that `--adventure wild` plays. Raises `SetupError`."""
    content = rules.content_for(Setup(seed, settled_options(rules.content, options | {"adventure": WILD})))
    (site,), index = easiest_first(content), ContentIndex(content, rules.registry)
    told = index.with_passages([("adventures", site)])
    passages = [name for _, name in told[1:]]
    # Counters with no chapter, such as kindness, belong to the whole game.
    flags = [flag for _, _, flow in index.flows(told) for flag in flow.writes if "." in flag]
    quests = [quest.quest for _, quest in index.parts(told, Quest)]
    names = {name: f"{castle}.{name.replace('.', '_')}" for name in (*passages, *flags, *quests)}
    copier = _Copier(rules, names | {f"seal.{site}": f"seal.{castle}"})
    book = [
        section(("adventures", castle), copier.table(dataclasses.replace(content[Adventure][site], only_wild=False)))
    ]
    book += [section(tuple(names[name].split(".")), copier.table(content[Passage][name])) for name in passages]
    pictured = {site: castle} | {f"{site}.{room}": f"{castle}.{room}" for room in content[Adventure][site].rooms}
    art = [
        section((collection, new), copier.table(content[rules.registry.collections[collection]][old]))
        for collection in FOUND_BY_ID
        for old, new in (pictured | {name: names[name] for name in passages}).items()
        if old in content.checked[collection]
    ]
    return "\n".join(book), "\n".join(art)


class _Copier:
    """Turns loaded content back into what an author would write: with no defaults, and with new `names`."""

    def __init__(self, rules: Rules, names: dict[str, str]) -> None:
        self._catalogue, self._names = rules.catalogue, names

    def table(self, entry: Any) -> Table:
        table: Table = {}
        usual = {one.name: _default_of(one) for one in dataclasses.fields(entry)}
        for field in fields_of(type(entry)):
            value = getattr(entry, field.name)
            is_key = hasattr(entry, "__behaviour__") and field.key == behaviour_key(entry)
            if value is not None and (is_key or value != usual[field.name]):
                written = self._value(value, field.type)
                table |= written if field.type.is_inline else {field.key: written}
        return table

    def _value(self, value: Any, described: ContentType) -> Any:
        described = described.option_for(value)
        if described.kind == "family":
            return self._behaviours(value)
        if dataclasses.is_dataclass(value):
            return self.table(value)
        if described.kind == "words":
            worded = self._catalogue.excerpt([value]).items()
            return {
                key.replace(value, tongue).replace("#", "_"): table[key] for tongue, table in worded for key in table
            }
        if isinstance(value, dict):
            keys, items = described.parts
            return {self._value(key, keys): self._value(item, items) for key, item in value.items()}
        if isinstance(value, tuple):
            return [self._value(*pair) for pair in zip(value, described.item_types(len(value)), strict=True)]
        if described.scale > 1:
            return value / described.scale if value % described.scale else value // described.scale
        return self._names.get(value, value) if described.ref in (None, PASSAGES) else value

    def _behaviours(self, members: tuple[Any, ...]) -> Table | list[Table]:
        """Return one table, or a list of them if that would lose a key or change the order."""
        tables, orders = list(map(self.table, members)), [member.order for member in members]
        whole = {key: value for table in tables for key, value in table.items()}
        is_kept = orders == sorted(orders) and all(table.items() <= whole.items() for table in tables)
        return whole if is_kept and len({*map(type, members)}) == len(members) else tables


def _default_of(field: dataclasses.Field[Any]) -> object:
    return field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
