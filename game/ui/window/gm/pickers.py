"""The game master picks hazards from the bestiary and things from the price list, by typing a part of a name."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from engine.texts.catalogue import Text
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.field import Field
from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Span, wrap
from game.client.model import Command, FieldView, FighterView, GoodsView, HeroView
from game.rules.core.seat_names import MOST_HAZARDS_AT_ONCE, MOST_OF_A_STACK
from game.rules.core.units import HOSTILE
from game.ui.window.dialogs.boxes import Browser, Dialog
from game.ui.window.dialogs.form import Form
from game.ui.window.look.palette import THEME
from game.ui.window.party.bestiary import HEIGHT, LIST_WIDTH, WIDTH, BestiaryDialog
from game.ui.window.play.controller import Controller
from game.ui.window.shell import Shell

LONGEST_SEARCH = 30
GOODS_WIDTH, GOODS_HEIGHT, NOTE_ROWS = 70, 26, 4
Named = TypeVar("Named", FighterView, GoodsView)


def _found(shell: Shell, search: Field, among: list[Named]) -> list[Named]:
    """Return those whose names have the typed text, and first those that begin with it."""
    wanted, named = _folded(search.text), [(_folded(shell.say(one.name)), one) for one in among]
    return [one for name, one in sorted(named, key=lambda pair: not pair[0].startswith(wanted)) if wanted in name]


def _draw_search(shell: Shell, canvas: Canvas, rect: Rect, search: Field, *, has_found: bool) -> Rect:
    """Draw the search field, and return the room under it."""
    label = shell.word("gm.search")
    name, typed = rect.row(0).split_columns(len(label) + 1)
    canvas.write(name, [Span(label, THEME.dim)])
    search.draw(canvas, typed.split_columns(-1)[0])
    if not has_found:
        canvas.write(rect.row(2), [Span(shell.word("gm.none_found"), THEME.faint)])
    return rect.split_rows(2)[1]


def _folded(words: str) -> str:
    return words.casefold().replace("ё", "е")


def _giving(dialog: Dialog, controller: Controller, command: Command) -> Callable[[Mapping[str, int | str]], None]:
    def give(values: Mapping[str, int | str]) -> None:
        dialog.close()
        controller.apply({**command, **values})

    return give


class HazardPicker(BestiaryDialog):
    search: Field

    def __init__(self, shell: Shell, controller: Controller, cards: list[FighterView]) -> None:
        super().__init__(shell, cards, Field("", LONGEST_SEARCH), view=controller.view)
        self._controller = controller

    def shown(self) -> list[FighterView]:
        return _found(self.shell, self.search, self.cards)

    def draw(self, canvas: Canvas) -> None:
        shell, found = self.shell, self.shown()
        listed, page = self.box(canvas, shell.say(Text("gm.menu.bring_in")), WIDTH, HEIGHT).split_columns(LIST_WIDTH)
        listed = _draw_search(shell, canvas, listed, self.search, has_found=bool(found))
        if found:
            self.draw_cards(canvas, listed, page)

    def choose(self, card: FighterView) -> None:
        fields = [FieldView("count", Text("field.count"), "number", 1, MOST_HAZARDS_AT_ONCE)]
        if self._controller.view.battle is None:
            fields.append(FieldView("aggression", Text("field.aggression"), "number", 0, HOSTILE))
        give = _giving(self, self._controller, {"do": "gm.bring_in", "card": card.card})
        self.shell.stage.open(Form(self.shell, [card.name], fields, {}, give))


class ItemPicker(Browser):
    search: Field

    def __init__(self, shell: Shell, controller: Controller, hero: HeroView, goods: list[GoodsView]) -> None:
        super().__init__(shell, Field("", LONGEST_SEARCH))
        self._controller, self._hero, self._goods = controller, hero, goods

    def draw(self, canvas: Canvas) -> None:
        shell, found = self.shell, _found(self.shell, self.search, self._goods)
        inside = self.box(canvas, shell.word("gm.give_to", hero=self._hero.name), GOODS_WIDTH, GOODS_HEIGHT)
        listed, note = _draw_search(shell, canvas, inside, self.search, has_found=bool(found)).split_rows(-NOTE_ROWS)
        self.menu.draw(canvas, listed, self.rows())
        canvas.rule(note.row(0))
        if found and (detail := found[self.menu.cursor].detail):
            canvas.write_lines(note.split_rows(1)[1], wrap([Span(shell.say(detail), THEME.dim)], note.width))

    def rows(self) -> list[Row]:
        return [
            Row(self.shell.say(goods.name), partial(self._choose, goods), [Span(str(goods.price or ""), THEME.dim)])
            for goods in _found(self.shell, self.search, self._goods)
        ]

    def _choose(self, goods: GoodsView) -> None:
        give = _giving(self, self._controller, {"do": "gm.give_item", "hero": self._hero.id, "item": goods.id})
        if goods.stacks:
            count = FieldView("count", Text("field.count"), "number", 1, MOST_OF_A_STACK)
            self.shell.stage.open(Form(self.shell, [goods.name], [count], {}, give))
        else:
            give({})
