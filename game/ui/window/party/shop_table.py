"""A shop as a table: a row for each ware, and a column for each hero that says what it would be to them."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine.texts.catalogue import Text
from engine.values.frozen import frozen
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span, shortened, wrap
from game.client.choices import SHOPPING, matching
from game.client.model import ChoiceView, HeroView, PromptView
from game.ui.window.dialogs.boxes import Dialog
from game.ui.window.look import pictures
from game.ui.window.look.icons import CROSS, TICK
from game.ui.window.look.palette import BAD, COOL, GOOD, THEME
from game.ui.window.panels.choices import note_on
from game.ui.window.play.controller import Controller
from game.ui.window.shell import Shell

SHOP_TABLE = "screen.shop"
PURCHASES = ("buy", "buy_for_all")
WIDTH, HEIGHT, NOTE_ROWS = 114, 26, 4
ICON_WIDTH, NAME_WIDTH, PRICE_WIDTH, COLUMN_WIDTH = 3, 25, 7, 9
MARKS = {
    "better": Span("▲", GOOD, True),
    "new": Span("+", GOOD, True),
    "mixed": Span("±", COOL),
    "same": Span("=", THEME.dim),
    "worse": Span("▼", BAD),
    "held": Span(TICK, THEME.dim),
    "useless": Span("·", THEME.faint),
    "barred": Span(CROSS, THEME.faint),
}
LEGEND = ("better", "new", "mixed", "same", "worse", "held", "barred")


@frozen
class _Ware:
    """A row: a purchase for each hero who is the player's, and then the one for all, if there is any."""

    kind: str
    cells: list[ChoiceView | None]

    @property
    def first(self) -> ChoiceView:
        return next(cell for cell in self.cells if cell)


def with_shop_table(prompt: PromptView) -> PromptView:
    """Return a shop's choices with one row, which opens the table, in place of all the purchases."""
    at = next((at for at, choice in enumerate(prompt.choices) if choice.command["do"] in PURCHASES), None)
    if prompt.kind != SHOPPING or at is None:
        return prompt
    row = ChoiceView({"do": SHOP_TABLE}, Text("ui.shop.open"), [], Text("ui.shop.about"), None, None, None, [])
    later = [choice for choice in prompt.choices[at:] if choice.command["do"] not in PURCHASES]
    return replace(prompt, choices=[*prompt.choices[:at], row, *later])


class ShopTable(Dialog):
    """Its rows are in the shop's own order, so that none moves when something is bought."""

    def __init__(self, shell: Shell, controller: Controller) -> None:
        super().__init__(shell)
        self._controller = controller
        self._shelf = self._row = self._column = self._top = 0
        self._stock: dict[str, tuple[Text, dict[str, None]]] = {}
        """By the id of its title, each shelf with all the wares that it has had, those sold out too."""
        self._laid_out: tuple[object, list[HeroView], dict[str, _Ware]] | None = None

    def tick(self, now: float) -> None:
        if not self._wares():  # Another player has led the party out.
            self.close()

    def act(self, action: str) -> None:
        super().act(action)
        if not self._wares():
            return
        kinds, columns = self._kinds(), len(self._heroes()) + 1
        rows = {"up": self._row - 1, "down": self._row + 1, "first": 0, "last": -1}
        if action in rows:
            self._row = rows[action] % len(kinds)
        elif action in ("left", "right"):
            self._column = (self._column + (1 if action == "right" else -1)) % columns
        elif action in ("switch", "page_down", "page_up"):
            self._open_shelf(self._shelf + (-1 if action == "page_up" else 1))
        elif action == "confirm":
            self._buy(self._row, self._column)
        elif action == "end_turn":
            self.close()

    def draw(self, canvas: Canvas) -> None:
        shell, prompt = self.shell, self._controller.view.prompt
        if not (prompt and self._wares()):
            return
        body = self._draw_shelves(canvas, self.box(canvas, shell.say(prompt.title), WIDTH, HEIGHT).inset(0, -1))
        body, foot = body.split_rows(-NOTE_ROWS - 2)
        head, body = body.split_rows(1)
        names = [*(shell.say(hero.name) for hero in self._heroes()), shell.word("shop.all")]
        for column, (name, cell) in enumerate(zip(names, self._cells_in(head), strict=True)):
            ink = THEME.accent if column == self._column else THEME.dim
            canvas.write(cell, shortened([Span(name, ink, column == self._column)], COLUMN_WIDTH - 1), "centre")
        self._top = max(min(self._top, self._row), self._row - body.height + 1)
        for row, kind in list(enumerate(self._kinds()))[self._top : self._top + body.height]:
            self._draw_ware(canvas, body.row(row - self._top), row, kind)
        canvas.spots.append(Spot(body, wheel=lambda turns: self.act("down" if turns > 0 else "up")))
        if self._top + body.height < len(self._kinds()):
            canvas.write(body.row(body.height - 1), [Span("▼", THEME.accent)], "right")
        self._draw_foot(canvas, foot)

    def _draw_shelves(self, canvas: Canvas, rect: Rect) -> Rect:
        x, y = rect.x - 1, rect.y
        for number, (title, _) in enumerate(self._stock.values()):
            name, is_open = self.shell.say(title), number == self._shelf
            if x + len(name) + 2 > rect.right:
                x, y = rect.x - 1, y + 1
            label = [Span(name, THEME.accent if is_open else THEME.dim, is_open)]
            x = canvas.button(x, y, label, partial(self._open_shelf, number)).right
        canvas.rule(rect.row(y - rect.y + 1))
        return rect.split_rows(y - rect.y + 2)[1]

    def _draw_ware(self, canvas: Canvas, rect: Rect, row: int, kind: str) -> None:
        shell, ware = self.shell, self._wares().get(kind)
        if row == self._row:
            canvas.fill(rect, THEME.panel)
        icon, words = rect.split_columns(-COLUMN_WIDTH * (len(self._heroes()) + 1))[0].split_columns(ICON_WIDTH)
        canvas.picture(icon.split_columns(2)[0], pictures.icon, shell.gallery, (*shell.gallery.like(kind), "thing"))
        if ware is None:
            canvas.write(words, [Span(shell.word("shop.sold_out"), THEME.faint)])
            return
        shown = ware.cells[min(self._column, len(ware.cells) - 2)] or ware.first
        name, is_for_sale = shown.label.args.get("item"), any(cell and not cell.barred for cell in ware.cells)
        ink = THEME.faint if not is_for_sale else THEME.bright if row == self._row else THEME.ink
        label, price = words.split_columns(-PRICE_WIDTH)
        called, facts = shell.say(name if isinstance(name, Text) else shown.label), _facts(shown)
        line = [Span(called.ljust(NAME_WIDTH - 1), ink), Span(f" {shell.phrase(facts)}" if facts else "", THEME.dim)]
        canvas.write(label, shortened(line, label.width))
        canvas.write(
            price, [Span(f"{shown.label.args.get('price', '')} ¤", THEME.accent if is_for_sale else ink)], "right"
        )
        for column, (choice, cell) in enumerate(zip(ware.cells, self._cells_in(rect), strict=True)):
            if (row, column) == (self._row, self._column):
                canvas.fill(cell, THEME.selected)
                canvas.write(cell, [Span("▶", THEME.accent)])
            canvas.write(cell, _mark(choice), "centre")
            canvas.spots.append(Spot(cell, partial(self._buy, row, column), partial(self._point_at, row, column)))

    def _draw_foot(self, canvas: Canvas, rect: Rect) -> None:
        shell = self.shell
        canvas.rule(rect.row(0))
        ware = self._wares().get(self._kinds()[self._row])
        if choice := ware and ware.cells[self._column]:
            canvas.write_lines(rect.split_rows(1)[1].split_rows(NOTE_ROWS)[0], note_on(shell, choice, rect.width))
        legend = [
            span for name in LEGEND for span in (MARKS[name], Span(f" {shell.word(f'shop.{name}')}  ", THEME.faint))
        ]
        keys = [Span(shell.word("shop.keys"), THEME.dim)]
        canvas.write(rect.row(rect.height - 1), wrap([*legend, *keys], rect.width)[0])

    def _cells_in(self, rect: Rect) -> Iterator[Rect]:
        columns = len(self._heroes()) + 1
        return (Rect(rect.right - COLUMN_WIDTH * left, rect.y, COLUMN_WIDTH, 1) for left in range(columns, 0, -1))

    def _open_shelf(self, number: int) -> None:
        self._shelf, self._row, self._top = number % len(self._stock), 0, 0

    def _point_at(self, row: int, column: int) -> None:
        self._row, self._column = row, column

    def _buy(self, row: int, column: int) -> None:
        self._point_at(row, column)
        if (ware := self._wares().get(self._kinds()[row])) and (choice := ware.cells[column]) and not choice.barred:
            self._controller.choose(choice)

    def _kinds(self) -> list[str]:
        return list(list(self._stock.values())[self._shelf][1])

    def _heroes(self) -> list[HeroView]:
        self._wares()
        return self._laid_out[1] if self._laid_out else []

    def _wares(self) -> dict[str, _Ware]:
        view = self._controller.view
        if self._laid_out is None or self._laid_out[0] is not view:
            offers = {(one.command["item"], one.command["hero"]): one for one in matching(view.prompt, do="buy")}
            for_all = {one.command["item"]: one for one in reversed(matching(view.prompt, do="buy_for_all"))}
            buyers = {hero for _, hero in offers}
            heroes, wares = [hero for hero in view.party if hero.id in buyers], {}
            for (kind, _), choice in offers.items():
                shelf = choice.menu[-1] if choice.menu else Text("shelf.thing")
                self._stock.setdefault(shelf.id, (shelf, {}))[1][kind] = None
                wares[kind] = _Ware(kind, [*(offers.get((kind, hero.id)) for hero in heroes), for_all.get(kind)])
            self._laid_out, self._column = (view, heroes, wares), min(self._column, len(heroes))
        return self._laid_out[2]


def _mark(choice: ChoiceView | None) -> list[Span]:
    """Return a hero's verdict, dimmed if the coins are short, or the price of the ware for all."""
    if choice is None:
        return []
    if choice.command["do"] != "buy":
        price = choice.label.args.get("price")
        return [Span(f"{price} ¤", THEME.faint if choice.barred else THEME.accent)] if price is not None else []
    mark = next((MARKS[tag] for tag in choice.tags if tag in MARKS), MARKS["new"])
    return [Span(mark.text, THEME.faint) if choice.barred else mark]


def _facts(choice: ChoiceView) -> Text | None:
    """Return what a purchase's note says of the ware itself, without the comparison."""
    about = choice.detail.args.get("about") if choice.detail else None
    return about if isinstance(about, Text) else choice.detail
