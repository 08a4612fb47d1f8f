"""What the player can ask to have read: the party, a hero's sheet, things and spells, the journal, the rules."""

from collections.abc import Iterator

from engine.packs.content import Content
from engine.texts.catalogue import Text, text
from game.client.codex_pages import WITH_MARKS, codex_pages
from game.client.content.rulebook import Chapter
from game.client.model import HeroView, PageView, Panel, PanelRow, TraitView, View
from game.client.prose import line_of
from game.rules.core.view.rulebook_tables import NONE, rule_table
from game.session.codex import Codex, current_codex
from game.session.folders import home_folder
from game.session.save_library import SaveLibrary
from game.ui.terminal.line_io import LineIO, numbered, sentences


def party(io: LineIO, view: View) -> Iterator[str]:
    yield from numbered(_outline(io, hero) for hero in view.party) or [io.word("party.none")]
    if view.companions:
        yield io.word("party.companions", names=view.companions)
    owned = [(item.name, hero.name) for hero in view.party for item in hero.items if item.sort in ("animal", "cart")]
    if owned:
        yield io.word(
            "party.animals", names="; ".join(io.word("party.owned", name=name, hero=hero) for name, hero in owned)
        )
    yield from (panel(io, one) for one in view.panels)


def panel(io: LineIO, shown: Panel) -> str:
    return sentences(io.say(shown.title), *(_panel_row(io, row) for row in shown.rows))


def sheet(io: LineIO, hero: HeroView) -> Iterator[str]:
    yield _outline(io, hero)
    yield sentences(
        *(
            io.word("sheet.modified", quality=one.name, score=one.score, modifier=one.modifier)
            if one.modifier
            else f"{io.phrase(one.name)} {one.score}"
            for one in hero.qualities
        )
    )
    yield from (trait(io, one) for one in hero.traits)
    yield io.word("sheet.blows", bonus=hero.hit_bonus, low=hero.damage[0], high=hero.damage[1])
    yield sentences(
        io.word("sheet.xp", xp=hero.xp),
        io.word("sheet.next", xp=hero.next_level_xp) if hero.next_level_xp else None,
        io.word("sheet.capacity", n=hero.capacity),
        io.word("sheet.conjured", n=hero.conjured_coins) if hero.conjured_coins else None,
    )


def trait(io: LineIO, shown: TraitView) -> str:
    return sentences(io.say(shown.name), io.say(shown.about))


def players_codex() -> Codex:
    """Return the codex of the home folder, and bring its file up to date."""
    return current_codex(home_folder(), SaveLibrary(home_folder()).entries())


def codex(io: LineIO, content: Content) -> None:
    """Ask for a page of the codex, and read what is known on it."""
    pages = codex_pages(content, players_codex())
    rows = [io.word("codex.page", name=Text(f"ui.codex.{one.id}"), n=one.met, all=len(one.entries)) for one in pages]
    if (picked := io.pick(io.word("title.codex"), rows)) is not None:
        page = pages[picked]
        marks = {True: io.word(f"codex.{page.id}") if page.id in WITH_MARKS else None, False: None}
        known = (sentences(io.say(one.name), marks[one.is_met], io.say(one.about)) for one in page.entries if one.about)
        io.write([rows[picked], *known])


def things(io: LineIO, hero: HeroView) -> Iterator[str]:
    yield io.word("things" if hero.items else "things.none", hero=hero.name)
    for item in hero.items_worn_first:
        name = io.word("things.counted", name=item.name, n=item.count) if item.count > 1 else io.say(item.name)
        about = io.say(item.detail) if item.detail else None
        yield sentences(io.word("things.worn", name=name) if item.worn else name, about)


def spells(io: LineIO, hero: HeroView) -> Iterator[str]:
    yield io.word("spells" if hero.spells else "spells.none", hero=hero.name)
    for spell in hero.spells:
        uses = io.word("spells.unlimited") if spell.uses is None else io.word("spells.uses", n=spell.uses)
        yield sentences(f"{io.say(spell.name)}, {uses}", io.say(spell.about))


def journal(io: LineIO, view: View) -> Iterator[str]:
    seals = io.word("journal.seals", n=len(view.seals), needed=view.seals_needed)
    yield sentences(io.word("journal.goal", goal=view.goal), seals, ", ".join(map(io.say, view.seals)))
    for kind in ("quest", "rumour", "settled"):
        if entries := view.journal_entries(kind):
            yield io.word(f"journal.{kind}", n=len(entries))
            yield from (sentences(io.word("journal.day", day=one.day), io.say(one.text)) for one in entries)
    if view.sign:
        yield sentences(io.say(text("ui.sign", sign=view.sign.name)), io.say(view.sign.about))
    yield from (trait(io, burden) for burden in view.burdens)
    for omen in view.omens:
        when = io.word("journal.dark_since" if omen.day <= view.day else "journal.dark_from", day=omen.day)
        yield sentences(when, io.say(omen.name), io.say(omen.about))


def chapter(io: LineIO, content: Content, written: Chapter) -> Iterator[str]:
    """Word a chapter of the rules. A table is read a row at a time, each cell after its heading."""
    for part in written.parts:
        if part.text:
            yield sentences(io.word(f"rules.{part.mark}") if part.mark else None, io.say(Text(part.text)))
        if part.table:
            heading, *rows = rule_table(content, part.table)
            if len(rows) == 1:  # It lies on its side.
                heading, *rows = map(list, zip(heading, rows[0], strict=True))
            for row in rows:
                cells = [(head, cell) for head, cell in zip(heading, row, strict=True) if cell != NONE]
                yield sentences(*(f"{io.say(head)}: {io.phrase(cell)}" for head, cell in cells))


def _panel_row(io: LineIO, row: PanelRow) -> str:
    parts = [io.phrase(row.value)] if row.value else []
    parts += [io.word("gauge", part=row.gauge[0], whole=row.gauge[1])] if row.gauge else []
    return f"{io.say(row.label)}: {', '.join(parts)}" if parts else io.say(row.label)


def _outline(io: LineIO, hero: HeroView) -> str:
    who = io.word("hero", hero=hero.name, kind=hero.class_name, level=hero.level)
    who, state = ", ".join([who, *[io.word("hero.leader")] * hero.is_leader]), ", ".join(map(io.phrase, hero.status))
    numbers = io.word("hero.numbers", rp=hero.rp, most=hero.max_rp, ac=hero.ac, coins=hero.coins)
    return sentences(who, state, None if hero.fallen else numbers)


def gm_page(io: LineIO, page: PageView) -> Iterator[str]:
    for branch in page.branches:
        yield sentences(io.say(branch.label))
        for outcome in branch.outcomes:
            told = [*filter(None, [outcome.case]), *(line_of(line) for line in outcome.lines)]
            told += [Text("ui.page.then", {"question": outcome.then})] if outcome.then else []
            yield sentences(*map(io.say, told or [Text("ui.page.nothing")]))
    yield from (sentences(io.say(words)) for words in (*page.twists, *page.notes))
    if not (page.branches or page.twists or page.notes):
        yield io.say(Text("ui.page.empty"))
