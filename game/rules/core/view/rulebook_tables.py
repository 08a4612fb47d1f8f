"""The rulebook's tables, made from the data and the functions that the rules themselves use."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from engine import Text, text
from engine.packs.content import Content
from game.client.content.rulebook import TableName
from game.rules.builds.content import Boon, BoonTheme, Curse, Property, Quirk, Trait, Wrath
from game.rules.combat.blows.armour_class import UNARMOURED, WHEN_INVISIBLE, need_to_hit
from game.rules.combat.content import PROOF_AC, Card
from game.rules.combat.meetings.bands import manner_name
from game.rules.core.options import Option, Preset
from game.rules.core.units import ASLEEP, HOSTILE
from game.rules.field.content import Surface, Tactic
from game.rules.heroes.content import HeroClass
from game.rules.heroes.qualities import HIGHEST_SCORE, LOWEST_SCORE, modifier_of, quality_name
from game.rules.items.content import MAGIC, Goods, bottle_kinds
from game.rules.items.descriptions import describe_goods, span_text
from game.rules.magic.content import Spell
from game.rules.story.content import Feat
from game.rules.wild.content import Sign

Row = list[Text]
NONE = Text("table.none")


def rule_table(content: Content, name: TableName) -> list[Row]:
    """Return the rows of one of the rulebook's tables. The first is the heading."""
    return list(_TABLES[name](content))


def _headings(*names: str) -> Row:
    return [Text(f"table.{name}") for name in names]


def _number(value: int | None) -> Text:
    return NONE if value is None else text("number", n=value)


def _listed(names: Iterable[Text]) -> Text:
    return text("name.list", names=list(names))


def _modifiers(_content: Content) -> Iterator[Row]:
    yield _headings("score", "modifier", "for_wisdom")
    scores = range(LOWEST_SCORE, HIGHEST_SCORE + 1)
    for both, alike in groupby(scores, lambda score: (modifier_of("strength", score), modifier_of("wisdom", score))):
        low, *others = alike
        span = text("span", low=low, high=others[-1]) if others else _number(low)
        yield [span, *(text("table.signed", n=amount) if amount else _number(0) for amount in both)]


def _classes(content: Content) -> Iterator[Row]:
    yield _headings("class", "main", "rp", "gifts")
    for kind in content[HeroClass].values():
        yield [Text(kind.name), _listed(map(quality_name, kind.main)), span_text(kind.rp), Text(kind.about)]


def _levels(content: Content) -> Iterator[Row]:
    classes = content[HeroClass].values()
    yield [*_headings("level"), *(Text(kind.name) for kind in classes)]
    for index in range(max(len(kind.levels) for kind in classes)):
        cells = [_number(index + 1)]
        for level in (kind.levels[index] if index < len(kind.levels) else None for kind in classes):
            has_spell = level and level.spell and text("table.xp_and_spell", xp=level.xp, spell=level.spell)
            cells.append(has_spell or _number(level.xp if level else None))
        yield cells


def _goods(is_listed: Callable[[Goods], bool]) -> Callable[[Content], Iterator[Row]]:
    def rows(content: Content) -> Iterator[Row]:
        yield _headings("name", "price", "does")
        for kind, goods in content[Goods].items():
            if goods.price is not None and is_listed(goods):
                yield [Text(goods.name), _number(goods.price), describe_goods(content, kind) or NONE]

    return rows


def _plain_goods(*sorts: str) -> Callable[[Content], Iterator[Row]]:
    return _goods(lambda goods: goods.sort in sorts and MAGIC not in goods.tags)


def _manners(_content: Content) -> Iterator[Row]:
    yield _headings("d6", "manner", "attacks")
    for face in range(ASLEEP, HOSTILE + 1):
        yield [_number(face), manner_name(face), Text(f"table.attacks.{face}")]


def _needs(_content: Content) -> Iterator[Row]:
    classes = range(UNARMOURED, PROOF_AC, -1)
    yield [*_headings("ac"), *map(_number, classes), _number(PROOF_AC)]
    yield [*_headings("need"), *(_number(need_to_hit(ac)) for ac in classes), Text("table.only_spells")]


def _spells(content: Content) -> Iterator[Row]:
    yield _headings("level", "spell", "uses", "resist", "does")
    for spell in content[Spell].values():
        uses = _number(spell.uses) if spell.uses else Text("table.unlimited")
        yield [_number(spell.level), Text(spell.name), uses, _number(spell.resist), Text(spell.about)]


def _invisibility(_content: Content) -> Iterator[Row]:
    yield [*_headings("ac"), *map(_number, WHEN_INVISIBLE)]
    yield [Text("status.invisible"), *map(_number, WHEN_INVISIBLE.values())]


def _bottles(content: Content) -> Iterator[Row]:
    yield _headings("number", "name", "does")
    for number, kind in enumerate(bottle_kinds(content), 1):
        yield [_number(number), Text(content[Goods][kind].name), describe_goods(content, kind) or NONE]


def _presets(content: Content) -> Iterator[Row]:
    yield _headings("preset", "does")
    yield from ([Text(preset.name), Text(preset.about)] for preset in content[Preset].values())


def _options(content: Content) -> Iterator[Row]:
    yield _headings("option", "typed", "does")
    for name, option in content[Option].items():
        for value, meaning in option.values.items():
            yield [Text(option.name), text("table.setting", name=name, value=value), Text(meaning)]


def _knacks(content: Content) -> Iterator[Row]:
    yield _headings("class", "knack", "does")
    for kind in content[HeroClass].values():
        if kind.tactic:
            tactic = content[Tactic][kind.tactic]
            yield [Text(kind.name), Text(tactic.name), Text(tactic.about)]


def _tactics(content: Content) -> Iterator[Row]:
    yield _headings("tactic", "pace", "does")
    used = {card.tactic for card in content[Card].values()}
    for name, tactic in content[Tactic].items():
        if name in used:
            yield [Text(tactic.name), _number(tactic.pace), Text(tactic.about)]


def _surfaces(content: Content) -> Iterator[Row]:
    yield _headings("ground", "does")
    yield from ([Text(surface.name), Text(surface.about)] for surface in content[Surface].values())


def _field_spells(content: Content) -> Iterator[Row]:
    yield _headings("spell", "does")
    for spell in content[Spell].values():
        if spell.on_the_field:
            yield [Text(spell.name), Text(spell.on_the_field.about)]


def _named(kind: type[Sign | Trait], heading: str) -> Callable[[Content], Iterator[Row]]:
    def rows(content: Content) -> Iterator[Row]:
        yield _headings(heading, "does")
        yield from ([Text(one.name), Text(one.about)] for one in content[kind].values())

    return rows


def _boons(content: Content) -> Iterator[Row]:
    yield _headings("boon", "theme", "does")
    for boon in content[Boon].values():
        yield [Text(boon.name), Text(content[BoonTheme][boon.theme].name), Text(boon.about)]


def _wraths(content: Content) -> Iterator[Row]:
    yield _headings("seal_level", "wrath", "does")
    for wrath in sorted(content[Wrath].values(), key=lambda one: one.level):
        yield [_number(wrath.level), Text(wrath.name), Text(wrath.about)]


def _curses(content: Content) -> Iterator[Row]:
    yield _headings("in_turn", "curse", "does")
    for curse in sorted(content[Curse].values(), key=lambda one: one.number):
        yield [_number(curse.number), Text(curse.name), Text(curse.about)]


def _feats(content: Content) -> Iterator[Row]:
    yield _headings("feat", "deed", "points")
    yield from ([Text(feat.name), Text(feat.about), _number(feat.points)] for feat in content[Feat].values())


_TABLES: dict[TableName, Callable[[Content], Iterator[Row]]] = {
    "modifiers": _modifiers,
    "classes": _classes,
    "levels": _levels,
    "armour": _plain_goods("armour", "shield", "helm"),
    "melee": _plain_goods("melee"),
    "missiles": _plain_goods("missile", "ammunition"),
    "things": _plain_goods("sack", "cart", "animal", "thing"),
    "manners": _manners,
    "needs": _needs,
    "spells": _spells,
    "invisibility": _invisibility,
    "bottles": _bottles,
    "magic": _goods(lambda goods: MAGIC in goods.tags),
    "presets": _presets,
    "options": _options,
    "knacks": _knacks,
    "tactics": _tactics,
    "surfaces": _surfaces,
    "field_spells": _field_spells,
    "signs": _named(Sign, "sign"),
    "quirks": _named(Quirk, "quirk"),
    "boons": _boons,
    "properties": _named(Property, "property"),
    "wraths": _wraths,
    "curses": _curses,
    "feats": _feats,
}
