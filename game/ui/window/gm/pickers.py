"""The game master picks hazards from the bestiary and things from the price list, by typing a part of a name."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from engine.texts.catalogue import Text
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.field import Field
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Span, wrap
from game.client.model import Command, FieldView, FighterView, GoodsView, HeroView
from game.rules.core.seat_names import MOST_HAZARDS_AT_ONCE, MOST_OF_A_STACK
from game.rules.core.units import HOSTILE
from game.ui.window.dialogs.boxes import Dialog
from game.ui.window.dialogs.form import Form
from game.ui.window.look.palette import THEME
from game.ui.window.party.bestiary import HEIGHT, LIST_WIDTH, WIDTH, BestiaryDialog
from game.ui.window.play.controller import Controller
from game.ui.window.shell import Shell

LONGEST_SEARCH = 30
GOODS_WIDTH, GOODS_HEIGHT, NOTE_ROWS = 70, 26, 4
Named = TypeVar("Named", FighterView, GoodsView)


class _Search:
    def __init__(self, shell: Shell) -> None:
        self._shell, self.field = shell, Field("", LONGEST_SEARCH)

    def found(self, among: list[Named]) -> list[Named]:
        """Those whose names begin with it come first."""
        wanted, named = _folded(self.field.text), [(_folded(self._shell.say(one.name)), one) for one in among]
        return [one for name, one in sorted(named, key=lambda pair: not pair[0].startswith(wanted)) if wanted in name]

    def draw(self, canvas: Canvas, rect: Rect, *, has_found: bool) -> Rect:
        """Returns the room under it."""
        label = self._shell.word("gm.search")
        name, typed = rect.row(0).split_columns(len(label) + 1)
        canvas.write(name, [Span(label, THEME.dim)])
        self.field.draw(canvas, typed.split_columns(-1)[0])
        if not has_found:
            canvas.write(rect.row(2), [Span(self._shell.word("gm.none_found"), THEME.faint)])
        return rect.split_rows(2)[1]


def _folded(words: str) -> str:
    return words.casefold().replace("ё", "е")


def _giving(dialog: Dialog, controller: Controller, command: Command) -> Callable[[Mapping[str, int | str]], None]:
    def give(values: Mapping[str, int | str]) -> None:
        dialog.close()
        controller.apply({**command, **values})

    return give


class HazardPicker(BestiaryDialog):
    def __init__(self, shell: Shell, controller: Controller, cards: list[FighterView]) -> None:
        super().__init__(shell, cards)
        self._controller, self._all, self._search = controller, cards, _Search(shell)
        self.menu = Menu(digits="")

    def type(self, text: str) -> bool:
        self._search.field.type(text)
        self._narrow()
        return True

    def act(self, action: str) -> None:
        super().act(action)
        if action == "erase":
            self._search.field.act(action)
            self._narrow()

    def draw(self, canvas: Canvas) -> None:
        listed, page = self.box(canvas, self.shell.say(Text("gm.menu.bring_in")), WIDTH, HEIGHT).split_columns(
            LIST_WIDTH
        )
        listed = self._search.draw(canvas, listed, has_found=bool(self.cards))
        if self.cards:
            self.draw_cards(canvas, listed, page)

    def choose(self, card: FighterView) -> None:
        fields = [FieldView("count", Text("field.count"), "number", 1, MOST_HAZARDS_AT_ONCE)]
        if self._controller.view.battle is None:
            fields.append(FieldView("aggression", Text("field.aggression"), "number", 0, HOSTILE))
        give = _giving(self, self._controller, {"do": "gm.bring_in", "card": card.card})
        self.shell.stage.open(Form(self.shell, [card.name], fields, {}, give))

    def _narrow(self) -> None:
        self.cards = self._search.found(self._all)
        self.menu.point_at(0)


class ItemPicker(Dialog):
    def __init__(self, shell: Shell, controller: Controller, hero: HeroView, goods: list[GoodsView]) -> None:
        super().__init__(shell)
        self._controller, self._hero, self._goods = controller, hero, goods
        self._search, self._menu = _Search(shell), Menu(digits="")

    def type(self, text: str) -> bool:
        self._search.field.type(text)
        self._menu.point_at(0)
        return True

    def act(self, action: str) -> None:
        super().act(action)
        if action == "erase":
            self._search.field.act(action)
        self._menu.act(action, self._rows())

    def draw(self, canvas: Canvas) -> None:
        shell, found = self.shell, self._search.found(self._goods)
        inside = self.box(canvas, shell.word("gm.give_to", hero=self._hero.name), GOODS_WIDTH, GOODS_HEIGHT)
        listed, note = self._search.draw(canvas, inside, has_found=bool(found)).split_rows(-NOTE_ROWS)
        self._menu.draw(canvas, listed, self._rows())
        canvas.rule(note.row(0))
        if found and (detail := found[self._menu.cursor].detail):
            canvas.write_lines(note.split_rows(1)[1], wrap([Span(shell.say(detail), THEME.dim)], note.width))

    def _rows(self) -> list[Row]:
        return [
            Row(self.shell.say(goods.name), partial(self._choose, goods), [Span(str(goods.price or ""), THEME.dim)])
            for goods in self._search.found(self._goods)
        ]

    def _choose(self, goods: GoodsView) -> None:
        give = _giving(self, self._controller, {"do": "gm.give_item", "hero": self._hero.id, "item": goods.id})
        if goods.stacks:
            count = FieldView("count", Text("field.count"), "number", 1, MOST_OF_A_STACK)
            self.shell.stage.open(Form(self.shell, [goods.name], [count], {}, give))
        else:
            give({})
