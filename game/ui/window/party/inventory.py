"""A hero's things, and a hero's spells, each with what can be done with it now."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from engine.texts.catalogue import Text, text
from engine.values.frozen import frozen
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Line, Span, wrap_all
from game.client.choices import matching
from game.client.model import ChoiceView, HeroView
from game.ui.window.dialogs.boxes import Message
from game.ui.window.look import pictures
from game.ui.window.look.palette import THEME
from game.ui.window.panels.choices import margin_note, note_on
from game.ui.window.panels.hero_facts import item_name, uses
from game.ui.window.panels.tactics import spell_about
from game.ui.window.panels.traits import trait_ink, traits_in_play
from game.ui.window.party.hero_tabs import HeroTabs

LIST_WIDTH, ICON_WIDTH, ICON_ROWS = 44, 11, 5
KEEP_IT_OPEN = ("equip", "unequip", "pass", "pass_coins", "sell")
"""The commands after which the dialog stays open. Any other has an outcome to read in the log."""


@frozen
class Possession:
    """A thing, a spell or a purse as a row. Its choices are those whose command has these `parts`."""

    name: str
    icons: tuple[str, ...]
    about: Sequence[Text]
    mark: Line
    parts: dict[str, object]


class InventoryTabs(HeroTabs):
    """Each hero's possessions beside their uses. The keys move to the uses once a row is chosen."""

    size = 108, 22

    def held(self, hero: HeroView) -> list[Possession]:
        raise NotImplementedError

    def turn_to(self, page: int) -> None:
        super().turn_to(page)
        self._list, self._uses, self._is_using = Menu(), Menu(), False

    def act(self, action: str) -> None:
        if self._is_using and action in ("back", "left"):
            self._is_using = False
        elif self._is_using and action != self.action:
            self._uses.act(action, self._use_rows())
        else:
            self._list.act(action, self._rows())
            super().act(action)

    def draw(self, canvas: Canvas) -> None:
        listed, page = self.draw_tabs(canvas).split_columns(LIST_WIDTH)
        if not (held := self._highlighted()):
            canvas.write(listed.inset(1, 1), [Span(self.shell.word(f"{self.action}.none"), THEME.faint)])
            return
        self._list.draw(canvas, listed, self._rows())
        icon, words = page.inset(2).split_columns(ICON_WIDTH)
        canvas.picture(icon.split_rows(ICON_ROWS)[0], pictures.icon, self.shell.gallery, held.icons)
        about = ([Span(self.shell.say(one), THEME.ink)] for one in held.about)
        lines = wrap_all([[Span(held.name, THEME.accent, True)], *about], words.width - 1)
        canvas.write_lines(words.inset(1), lines)
        self._draw_uses(canvas, page.inset(2).split_rows(max(ICON_ROWS, len(lines)) + 1)[1])

    def _draw_uses(self, canvas: Canvas, rect: Rect) -> None:
        choices, word = self._choices(), self.shell.word
        canvas.rule(rect.row(0), [Span(word("held.uses" if choices else "held.no_uses"), THEME.dim)])
        if choices:
            choice = choices[min(self._uses.cursor, len(choices) - 1)]
            note = note_on(self.shell, replace(choice, detail=None), rect.width) if self._is_using else []
            listed, foot = rect.split_rows(1)[1].split_rows(rect.height - 1 - len(note))
            self._uses.draw(canvas, listed, self._use_rows(), has_focus=self._is_using)
            canvas.write_lines(foot.inset(1), note)

    def _all(self) -> list[Possession]:
        return self.held(self.controller.view.party[self.page])

    def _highlighted(self) -> Possession | None:
        held = self._all()
        return held[min(self._list.cursor, len(held) - 1)] if held else None

    def _choices(self) -> list[ChoiceView]:
        held, view = self._highlighted(), self.controller.view
        fitting = matching(view.prompt, **held.parts, hero=view.party[self.page].id) if held else []
        return list({self.shell.say(choice.label): choice for choice in fitting}.values())

    def _rows(self) -> list[Row]:
        return [Row(held.name, self._open, held.mark, icon=partial(self._draw_icon, held)) for held in self._all()]

    def _use_rows(self) -> list[Row]:
        return [
            Row(self._label(choice), partial(self._use, choice), margin_note(choice), bool(choice.barred))
            for choice in self._choices()
        ]

    def _label(self, choice: ChoiceView) -> str:
        """Word a use. A sale needs its verb, which a shop's own list has in the title of the submenu."""
        is_sale = choice.command["do"] == "sell"
        return self.shell.word("held.sell", what=choice.label) if is_sale else self.shell.say(choice.label)

    def _draw_icon(self, held: Possession, canvas: Canvas, rect: Rect) -> None:
        canvas.picture(rect, pictures.icon, self.shell.gallery, held.icons)

    def _open(self) -> None:
        self._uses, self._is_using = Menu(), bool(self._choices())

    def _use(self, choice: ChoiceView) -> None:
        if choice.barred:
            self.shell.stage.open(Message(self.shell, choice.barred))
            return
        self._is_using = False
        if self.controller.view.battle or choice.command["do"] not in KEEP_IT_OPEN:
            self.close()
        self.controller.choose(choice)


class Things(InventoryTabs):
    action = "things"

    def held(self, hero: HeroView) -> list[Possession]:
        shell = self.shell
        things = [
            Possession(
                item_name(shell, item),
                (*[f"bottle_{item.colour}"] * bool(item.colour), *shell.gallery.like(item.kind), item.sort),
                [*filter(None, [item.detail]), *[Text("ui.held.worn")] * item.worn],
                [Span("●" * item.worn, THEME.accent)],
                {"item": item.id},
            )
            for item in hero.items
        ]
        coins, about = hero.coins + hero.conjured_coins, [text("ui.held.capacity", n=hero.capacity)]
        return [
            *things,
            Possession(
                shell.word("sheet.coins"), ("coins",), about, [Span(str(coins), THEME.accent)], {"do": "pass_coins"}
            ),
        ]


class Spells(InventoryTabs):
    action = "spells"

    def held(self, hero: HeroView) -> list[Possession]:
        return [
            Possession(
                self.shell.say(spell.name),
                (f"spell_{spell.id}", spell.id, "spell"),
                [text("ui.held.spell_level", n=spell.level), spell_about(self.shell, self.controller.view, spell)],
                [uses(spell)],
                {"do": "cast", "spell": spell.id},
            )
            for spell in hero.spells
        ]


class Traits(InventoryTabs):
    """A hero's quirk, boons and finds in use, and what weighs on the whole party."""

    action = "traits"

    def held(self, hero: HeroView) -> list[Possession]:
        return [
            Possession(
                self.shell.say(trait.name),
                (trait.icon, "spell"),
                [trait.about],
                [Span(self.shell.phrase(trait.theme_name or Text(f"ui.trait.{trait.sort}")), trait_ink(trait))],
                {"do": None},
            )
            for trait in (*traits_in_play(hero), *self.controller.view.burdens)
        ]

    def _draw_uses(self, canvas: Canvas, rect: Rect) -> None:
        """A trait has none."""
