"""The developer mode: an inspector of entities, the systems with their times, a jump to any room, and a reload."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from engine.errors import EngineError
from engine.texts.catalogue import Text
from engine.texts.messages import speaking
from engine.turns.news import News
from engine.window.drawing.canvas import Canvas
from engine.window.widgets.field import Field
from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Line, Span, plain, wrap_all
from game.client.prose import error_text
from game.session import developer_tools
from game.session.folders import messages_folder
from game.session.game_session import GameSession
from game.session.seen_seeds import note_seen
from game.ui.window.dialogs.boxes import Browser, ListDialog, Message, Question
from game.ui.window.games import resume_game
from game.ui.window.look.palette import THEME
from game.ui.window.play.board import Board
from game.ui.window.shell import Shell

WIDTH, HEIGHT, LIST_WIDTH = 120, 29, 60
MOST_ROWS, LONGEST_VALUE = 400, 400
MOST_MISTAKES, WATCH_SECONDS = 6, 0.5
Item = tuple[Row, list[Line]]
"""A row, and what is told beside it."""


class Developer(ListDialog):
    width = 72
    title_id = "workshop"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        if shell.game_session:
            shell.game_session.flag("developer")
            note_seen(shell.game_session.seed)

    def rows(self) -> list[Row]:
        shell, game_session = self.shell, self.shell.game_session
        if game_session is None:
            return [Row(shell.word("workshop.no_game"), self.close)]
        lists = {"entities": _entities, "systems": _systems, "rooms": _rooms}
        rows = [
            Row(shell.word(f"workshop.{name}"), partial(self._browse, name, partial(items, shell, game_session)))
            for name, items in lists.items()
        ]
        return [*rows, Row(shell.word("workshop.reload"), partial(_reload, shell, game_session))]

    def _browse(self, name: str, items: Callable[[], list[Item]]) -> None:
        self.shell.stage.open(Inspector(self.shell, name, items()))


class Inspector(Browser):
    """One of the developer's lists. Typing narrows it to the rows that have the words, in or beside them."""

    search: Field

    def __init__(self, shell: Shell, name: str, items: list[Item]) -> None:
        super().__init__(shell, Field("", 60))
        self._name = name
        self._items = [(item, " ".join([item[0].label, *map(plain, item[1])]).lower()) for item in items]

    def rows(self) -> list[Row]:
        return [row for row, _ in self._shown()[:MOST_ROWS]]

    def draw(self, canvas: Canvas) -> None:
        word, shown = self.shell.word, self._shown()
        top, rest = self.box(canvas, word(f"workshop.{self._name}"), WIDTH, HEIGHT).split_rows(2)
        field, count = top.row(0).split_columns(LIST_WIDTH)
        self.search.draw(canvas, field.split_columns(-1)[0])
        told = word("workshop.filter", n=min(len(shown), MOST_ROWS), all=len(self._items))
        canvas.write(count.inset(1), [Span(told, THEME.faint)])
        listed, beside = rest.split_columns(LIST_WIDTH)
        self.menu.draw(canvas, listed, self.rows())
        paragraphs = shown[self.menu.cursor][1] if shown else []
        self.scroll.draw(canvas, beside.inset(1), wrap_all(paragraphs, beside.width - 4, hang=4))

    def _shown(self) -> list[Item]:
        wanted = self.search.text.lower().split()
        return [item for item, words in self._items if all(word in words for word in wanted)]


def _entities(shell: Shell, game_session: GameSession) -> list[Item]:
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
    items: list[Item] = []
    for number, one in enumerate(developer_tools.timings(game_session), 1):
        timing = Span(f"{one.events} × {one.seconds * 1000:8.1f} ms", THEME.accent)
        about: list[Line] = [
            [Span(one.module, THEME.ink)],
            (),
            [Span(shell.word("workshop.systems.about"), THEME.faint)],
        ]
        items.append((Row(f"{number}. {one.name}", lambda: None, [timing]), about))
    return items


def _rooms(shell: Shell, game_session: GameSession) -> list[Item]:
    jump = partial(_offer_jump, shell, game_session)
    return [
        (Row(f"{site}/{room}", partial(jump, site, room)), [[Span(shell.say(name), THEME.ink)]])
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


class _NotReloaded(Message):
    """Why the packs cannot be read. The next reload takes it away."""

    width = 110

    def __init__(self, shell: Shell, error: EngineError) -> None:
        super().__init__(shell)
        self._mistakes = str(error).splitlines()[:MOST_MISTAKES]

    def paragraphs(self) -> Sequence[str]:
        return [self.shell.word("workshop.not_reloaded"), *self._mistakes]


def _reload(shell: Shell, game_session: GameSession) -> None:
    shell.stage.screens = [screen for screen in shell.stage.screens if not isinstance(screen, _NotReloaded)]
    try:
        with speaking(shell.language, messages_folder()):
            reloaded = developer_tools.reloaded(game_session, shell.mods)
    except EngineError as error:
        shell.stage.open(_NotReloaded(shell, error))
    else:
        if [pack.id for pack in reloaded.rules.packs] == [pack.id for pack in shell.rules.packs]:
            shell.rules = reloaded.rules  # So that a new game has the change too.
        reloaded.flag("developer")
        note_seen(reloaded.seed)
        resume_game(shell, reloaded, is_quiet=True)
        for board in (screen for screen in shell.stage.screens if isinstance(screen, Board)):
            board.log.add([News("gain", Text("ui.workshop.reloaded"))])


class Watcher:
    """Reloads the open game when a file of its mods is saved. A battle is left to end first."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._stamps, self._looked_at = shell, developer_tools.file_stamps(shell.mods), 0.0

    def __call__(self) -> None:
        shell, clock = self._shell, self._shell.stage.clock
        if not (shell.mods and (game_session := shell.game_session)):
            return
        shell.stage.after_next_frame.append(partial(clock.wake_in, WATCH_SECONDS))
        if time.monotonic() - self._looked_at >= WATCH_SECONDS / 2:
            self._looked_at, stamps = time.monotonic(), developer_tools.file_stamps(shell.mods)
            if stamps != self._stamps and not game_session.lazy_view().battle:
                self._stamps = stamps
                _reload(shell, game_session)
