"""The steps in which a player puts a command together: a menu, a cursor, a typed field. None of them is recorded."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from engine.app.keys import STEPS
from engine.app.page_layout import THEME
from engine.ecs.components import field_types
from engine.grid.points import Point, steps_between
from engine.texts.catalogue import Text
from engine.turns.commands import Offer
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.field import Field
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Line, Span, wrap

MENU_WIDTH, NOTE_ROWS = 56, 3
AIM = ("x", "y")
"""A command with these fields is aimed at a tile."""


class Host(Protocol):
    """The screen that the steps are taken on."""

    step: "Step | None"

    def word(self, words: Text) -> str: ...
    def own_text(self, text_id: str, **args: str) -> str: ...
    def odds_of(self, offer: Offer) -> str: ...
    def give(self, command: object) -> None: ...
    def refuse(self, why: str) -> None: ...
    def start_and_size(self) -> tuple[Point, Point]: ...


def is_aimed(offer: Offer) -> bool:
    return all(name in field_types(type(offer.command)) for name in AIM)


def grouped(offers: Sequence[Offer]) -> list[list[Offer]]:
    """Return the offers one by one, but for those that differ only in their tile, which go together."""
    groups: dict[object, list[Offer]] = {}
    for number, offer in enumerate(offers):
        groups.setdefault(repr(replace(offer.command, x=0, y=0)) if is_aimed(offer) else number, []).append(offer)
    return list(groups.values())


def take_up(host: Host, group: list[Offer]) -> None:
    """Give the command of some offers, or begin the step that it still needs."""
    if all(offer.barred for offer in group) and (why := group[0].barred):
        host.refuse(host.word(why))
    elif is_aimed(group[0]):
        host.step = Aiming(host, group)
    else:
        _fill_in(host, group[0], group[0].command, list(group[0].free))


def _fill_in(host: Host, offer: Offer, command: object, fields: list[str]) -> None:
    if fields:
        host.step = Typing(host, offer, command, fields)
    else:
        host.give(command)


class Choosing:
    """A menu of offers."""

    hints = (("return", "choose"),)

    def __init__(self, host: Host, groups: list[list[Offer]]) -> None:
        self._host, self._groups, self._menu = host, groups, Menu()

    def act(self, action: str) -> None:
        self._menu.act(action, self._rows())

    def draw(self, canvas: Canvas, board: Rect) -> None:
        host, rows = self._host, self._rows()
        has_notes = any(_notes(host, group[0]) for group in self._groups)
        rect = board.centred(MENU_WIDTH + 4, self._menu.height(rows, MENU_WIDTH, THEME) + 2 + NOTE_ROWS * has_notes)
        canvas.spots.append(Spot(rect, lambda: None))
        inside = canvas.frame(rect, [Span(host.own_text("menu"), THEME.accent, bold=True)], THEME.faint)
        listed, foot = inside.split_rows(inside.height - NOTE_ROWS * has_notes)
        self._menu.draw(canvas, listed, rows)
        notes = wrap(_notes(host, self._groups[self._menu.cursor][0]), foot.width)
        canvas.write_lines(foot, [(), *notes][-NOTE_ROWS:] if len(notes) <= NOTE_ROWS else notes[:NOTE_ROWS])

    def _rows(self) -> list[Row]:
        host = self._host
        return [
            Row(
                " › ".join(map(host.word, (*group[0].menu, group[0].label)))
                + "…" * bool(group[0].free or is_aimed(group[0])),
                partial(take_up, host, group),
                [Span(odds, THEME.dim)] if not group[1:] and (odds := host.odds_of(group[0])) else (),
                is_dimmed=all(offer.barred for offer in group),
            )
            for group in self._groups
        ]


def _notes(host: Host, offer: Offer) -> Line:
    inks = ((offer.barred, THEME.accent), (offer.warning, THEME.accent), (offer.detail, THEME.dim))
    return [Span(f"{host.word(words)} ", ink) for words, ink in inks if words]


class Aiming:
    """A cursor on the map. It starts on the nearest of the `targets`, the tiles that are offered one by one."""

    hints = (("move", "aim"), ("tab", "next_target"), ("return", "choose"))

    def __init__(self, host: Host, offers: list[Offer]) -> None:
        self._host, self._offers = host, offers
        start, self._size = host.start_and_size()
        tiles = [(offer.command.x, offer.command.y) for offer in offers if not offer.barred]
        self.targets = sorted(tiles, key=partial(steps_between, start))
        self.cursor = self.targets[0]

    def act(self, action: str) -> None:
        if action in STEPS:
            moved = (at + by for at, by in zip(self.cursor, STEPS[action][0], strict=True))
            x, y = (max(0, min(at, most - 1)) for at, most in zip(moved, self._size, strict=True))
            self.cursor = x, y
        elif action == "switch":
            place = self.targets.index(self.cursor) if self.cursor in self.targets else -1
            self.cursor = self.targets[(place + 1) % len(self.targets)]
        elif action == "confirm":
            self.choose(self.cursor)

    def choose(self, tile: Point) -> None:
        self.cursor, host = tile, self._host
        if (offer := self._offer_at_cursor()) is None or offer.barred:
            host.refuse(host.word(offer.barred) if offer and offer.barred else host.own_text("no_target"))
        else:
            command = replace(offer.command, x=tile[0], y=tile[1])
            _fill_in(host, offer, command, [name for name in offer.free if name not in AIM])

    def draw(self, canvas: Canvas, board: Rect) -> None:
        host, offer = self._host, self._offer_at_cursor()
        line = [Span(host.word((offer or self._offers[0]).label), THEME.bright if offer else THEME.faint, bold=True)]
        line += [Span(f"  {host.odds_of(offer)}  ", THEME.accent), *_notes(host, offer)] if offer else []
        canvas.write(board.row(0).inset(2), line)

    def _offer_at_cursor(self) -> Offer | None:
        def reaches(offer: Offer, name: str, value: int) -> bool:
            return offer.free[name].admit(value) if name in offer.free else getattr(offer.command, name) == value

        fitting = [offer for offer in self._offers if all(map(partial(reaches, offer), AIM, self.cursor))]
        return min(fitting, key=lambda offer: (offer.command.x, offer.command.y) != self.cursor, default=None)


class Typing:
    """A box for the first of a command's free `fields`."""

    hints = (("return", "choose"),)

    def __init__(self, host: Host, offer: Offer, command: object, fields: list[str]) -> None:
        self._host, self._offer, self._command, self._fields = host, offer, command, fields
        value, self._bounds = getattr(command, fields[0]), offer.free[fields[0]]
        self._is_number = isinstance(value, int)
        self.field = Field(
            str(value or "0" * self._is_number),
            18 if self._is_number else self._bounds.high,
            digits_only=self._is_number,
        )

    def act(self, action: str) -> None:
        self.field.act(action)
        if action == "confirm":
            typed = self.field.text
            value = (int(typed) if typed.removeprefix("-").isdigit() else None) if self._is_number else typed
            if self._bounds.admit(value):
                command = replace(self._command, **{self._fields[0]: value})  # type: ignore[type-var]
                _fill_in(self._host, self._offer, command, self._fields[1:])
            else:
                self._host.refuse(self._limits())

    def draw(self, canvas: Canvas, board: Rect) -> None:
        canvas.spots.append(Spot(rect := board.centred(MENU_WIDTH, 6), lambda: None))
        inside = canvas.frame(rect, [Span(self._host.word(self._offer.label), THEME.accent, bold=True)], THEME.faint)
        canvas.write(inside.row(1), [Span(self._limits(), THEME.dim)])
        self.field.draw(canvas, inside.row(2))

    def _limits(self) -> str:
        name, bounds = self._host.word(Text(self._fields[0])), self._bounds
        return self._host.own_text(
            "number" if self._is_number else "letters", name=name, low=str(bounds.low), high=str(bounds.high)
        )


Step = Choosing | Aiming | Typing
