"""The developer mode: an inspector of entities, the systems with their times, a jump to any room, and a reload."""

from collections.abc import Callable
from functools import partial

from engine.errors import EngineError
from engine.texts.catalogue import Text
from engine.window.drawing.canvas import Canvas
from engine.window.widgets.field import Field
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Line, Span, wrap
from engine.window.widgets.scroll import Scroll
from game.client.prose import error_text
from game.session import developer_tools
from game.session.game_session import GameSession
from game.session.seen_seeds import note_seen
from game.ui.window.dialogs.boxes import Dialog, ListDialog, Message, Question
from game.ui.window.games import resume_game
from game.ui.window.look.palette import THEME
from game.ui.window.shell import Shell

WIDTH, HEIGHT, LIST_WIDTH = 120, 29, 60
MOST_ROWS, LONGEST_VALUE = 400, 400
Item = tuple[Row, list[Line]]
"""A row, and what is told beside it."""


class Developer(ListDialog):
    width = 72

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        if shell.game_session:
            shell.game_session.flag("developer")
            note_seen(shell.game_session.seed)

    def title(self) -> str:
        return self.shell.word("workshop")

    def rows(self) -> list[Row]:
        shell, game_session = self.shell, self.shell.game_session
        if game_session is None:
            return [Row(shell.word("workshop.no_game"), self.close)]
        lists: dict[str, Callable[[Shell, GameSession], list[Item]]] = {
            "entities": _entities,
            "systems": _systems,
            "rooms": _rooms,
        }
        rows = [
            Row(shell.word(f"workshop.{name}"), partial(self._browse, name, partial(items, shell, game_session)))
            for name, items in lists.items()
        ]
        return [*rows, Row(shell.word("workshop.reload"), partial(_reload, shell, game_session))]

    def _browse(self, name: str, items: Callable[[], list[Item]]) -> None:
        self.shell.stage.open(Browser(self.shell, name, items()))


class Browser(Dialog):
    """Whatever is typed narrows the list to the rows that have it, in themselves or beside them."""

    def __init__(self, shell: Shell, name: str, items: list[Item]) -> None:
        super().__init__(shell)
        self._name, self._filter, self._menu, self._scroll = name, Field("", 60), Menu(digits=""), Scroll()
        self._items = [
            (item, " ".join([item[0].label, *(span.text for line in item[1] for span in line)]).lower())
            for item in items
        ]

    def type(self, text: str) -> bool:
        self._filter.type(text)
        self._menu.point_at(0)
        return True

    def act(self, action: str) -> None:
        super().act(action)
        if action in ("page_up", "page_down"):
            self._scroll.act(action)
        elif action in ("erase", "erase_ahead", "left", "right"):
            self._filter.act(action)
        else:
            self._menu.act(action, [row for row, _ in self._shown()[:MOST_ROWS]])

    def draw(self, canvas: Canvas) -> None:
        word, shown = self.shell.word, self._shown()
        top, rest = self.box(canvas, word(f"workshop.{self._name}"), WIDTH, HEIGHT).split_rows(2)
        field, count = top.row(0).split_columns(LIST_WIDTH)
        self._filter.draw(canvas, field.split_columns(-1)[0])
        told = word("workshop.filter", n=min(len(shown), MOST_ROWS), all=len(self._items))
        canvas.write(count.inset(1), [Span(told, THEME.faint)])
        listed, beside = rest.split_columns(LIST_WIDTH)
        self._menu.draw(canvas, listed, [row for row, _ in shown[:MOST_ROWS]])
        paragraphs = shown[self._menu.cursor][1] if shown else []
        self._scroll.draw(
            canvas, beside.inset(1), [line for text in paragraphs for line in wrap(text, beside.width - 4, hang=4)]
        )

    def _shown(self) -> list[Item]:
        wanted = self._filter.text.lower().split()
        return [item for item, words in self._items if all(word in words for word in wanted)]


def _entities(_shell: Shell, game_session: GameSession) -> list[Item]:
    items: list[Item] = []
    for entity, components in developer_tools.entities(game_session):
        lines: list[Line] = []
        for name, fields in components.items():
            lines.append([Span(name, THEME.accent, True)])
            lines += [[Span(f"  {key} ", THEME.dim), Span(_value(value), THEME.ink)] for key, value in fields.items()]
        names = [name.rpartition(".")[2] for name in components if name != "engine.Identity"]
        label = components.get("engine.Key", {}).get("key") or " ".join(names[:3])
        items.append((Row(f"#{entity} {label}", lambda: None), lines))
    return items


def _value(value: object) -> str:
    written = repr(value)
    return written if len(written) <= LONGEST_VALUE else written[:LONGEST_VALUE] + "…"


def _systems(shell: Shell, game_session: GameSession) -> list[Item]:
    return [
        (
            Row(
                f"{number}. {one.name}",
                lambda: None,
                [Span(f"{one.events} × {one.seconds * 1000:8.1f} ms", THEME.accent)],
            ),
            [[Span(one.module, THEME.ink)], (), [Span(shell.word("workshop.systems.about"), THEME.faint)]],
        )
        for number, one in enumerate(developer_tools.timings(game_session), 1)
    ]


def _rooms(shell: Shell, game_session: GameSession) -> list[Item]:
    return [
        (
            Row(f"{site}/{room}", partial(_offer_jump, shell, game_session, site, room)),
            [[Span(shell.say(name), THEME.ink)]],
        )
        for site, room, name in developer_tools.rooms(game_session)
    ]


def _offer_jump(shell: Shell, game_session: GameSession, site: str, room: str) -> None:
    def jump() -> None:
        try:
            developer_tools.jump(game_session, site, room)
        except EngineError as error:
            game_session.attend()
            shell.stage.open(Message(shell, error_text(error)))
        else:
            resume_game(shell, game_session.attend(), is_quiet=True)

    if game_session.run_file:
        shell.stage.open(Question(shell, [Text("files.jump")], jump))
    else:
        jump()


def _reload(shell: Shell, game_session: GameSession) -> None:
    try:
        reloaded = game_session.reloaded(shell.mods)
    except EngineError as error:
        shell.stage.open(Message(shell, Text("ui.workshop.not_reloaded", {"why": str(error)})))
    else:
        resume_game(shell, reloaded, is_quiet=True)
        shell.stage.open(Message(shell, Text("ui.workshop.reloaded")))
