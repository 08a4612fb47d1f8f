"""What the player can ask to have read: the party, a hero's sheet, things and spells, the journal, the rules."""

from collections.abc import Iterator

from engine.packs.content import Content
from engine.texts.catalogue import Text
from game.client.content.rulebook import Chapter
from game.client.model import HeroView, Panel, PanelRow, View
from game.rules.core.view.rulebook_tables import NONE, rule_table
from game.ui.terminal.voice import Voice, numbered, sentences


def party(voice: Voice, view: View) -> Iterator[str]:
    yield from numbered(_outline(voice, hero) for hero in view.party) or [voice.own("party.none")]
    if view.companions:
        yield voice.own("party.companions", names=view.companions)
    yield from (panel(voice, one) for one in view.panels)


def panel(voice: Voice, shown: Panel) -> str:
    return sentences(voice.say(shown.title), *(_panel_row(voice, row) for row in shown.rows))


def sheet(voice: Voice, hero: HeroView) -> Iterator[str]:
    yield _outline(voice, hero)
    yield sentences(
        *(
            voice.own("sheet.modified", quality=one.name, score=one.score, modifier=one.modifier)
            if one.modifier
            else f"{voice.phrase(one.name)} {one.score}"
            for one in hero.qualities
        )
    )
    yield voice.own("sheet.blows", bonus=hero.hit_bonus, low=hero.damage[0], high=hero.damage[1])
    yield sentences(
        voice.own("sheet.xp", xp=hero.xp),
        voice.own("sheet.next", xp=hero.next_level_xp) if hero.next_level_xp else None,
        voice.own("sheet.capacity", n=hero.capacity),
        voice.own("sheet.conjured", n=hero.conjured_coins) if hero.conjured_coins else None,
    )


def things(voice: Voice, hero: HeroView) -> Iterator[str]:
    yield voice.own("things" if hero.items else "things.none", hero=hero.name)
    for item in sorted(hero.items, key=lambda item: not item.worn):
        name = voice.own("things.counted", name=item.name, n=item.count) if item.count > 1 else voice.say(item.name)
        about = voice.say(item.detail) if item.detail else None
        yield sentences(voice.own("things.worn", name=name) if item.worn else name, about)


def spells(voice: Voice, hero: HeroView) -> Iterator[str]:
    yield voice.own("spells" if hero.spells else "spells.none", hero=hero.name)
    for spell in hero.spells:
        uses = voice.own("spells.unlimited") if spell.uses is None else voice.own("spells.uses", n=spell.uses)
        yield sentences(f"{voice.say(spell.name)}, {uses}", voice.say(spell.about))


def journal(voice: Voice, view: View) -> Iterator[str]:
    seals = voice.own("journal.seals", n=len(view.seals), needed=view.seals_needed)
    yield sentences(voice.own("journal.goal", goal=view.goal), seals, ", ".join(map(voice.say, view.seals)))
    for kind in ("quest", "rumour", "settled"):
        if entries := [entry for entry in reversed(view.journal) if entry.kind == kind]:
            yield voice.own(f"journal.{kind}", n=len(entries))
            yield from (sentences(voice.own("journal.day", day=one.day), voice.say(one.text)) for one in entries)
    for omen in view.omens:
        when = voice.own("journal.dark_since" if omen.day <= view.day else "journal.dark_from", day=omen.day)
        yield sentences(when, voice.say(omen.name), voice.say(omen.about))


def chapter(voice: Voice, content: Content, written: Chapter) -> Iterator[str]:
    """A table is read a row at a time, each cell after its heading."""
    for part in written.parts:
        if part.text:
            yield sentences(voice.own(f"rules.{part.mark}") if part.mark else None, voice.say(Text(part.text)))
        if part.table:
            heading, *rows = rule_table(content, part.table)
            if len(rows) == 1:  # It lies on its side.
                heading, *rows = map(list, zip(heading, rows[0], strict=True))
            for row in rows:
                cells = [(head, cell) for head, cell in zip(heading, row, strict=True) if cell != NONE]
                yield sentences(*(f"{voice.say(head)}: {voice.phrase(cell)}" for head, cell in cells))


def _panel_row(voice: Voice, row: PanelRow) -> str:
    parts = [voice.phrase(row.value)] if row.value else []
    parts += [voice.own("gauge", part=row.gauge[0], whole=row.gauge[1])] if row.gauge else []
    return f"{voice.say(row.label)}: {', '.join(parts)}" if parts else voice.say(row.label)


def _outline(voice: Voice, hero: HeroView) -> str:
    who = voice.own("hero", hero=hero.name, kind=hero.class_name, level=hero.level)
    state = [*map(voice.phrase, hero.status), *[voice.own("hero.leader")] * hero.is_leader]
    numbers = voice.own("hero.numbers", rp=hero.rp, most=hero.max_rp, ac=hero.ac, coins=hero.coins)
    return sentences(", ".join([who, *state]), None if hero.fallen else numbers)
