"""The end of a game: the last of its story, what was done, and how the dice fell."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.errors import WriteError
from engine.texts.catalogue import Text, text
from engine.turns.news import News
from engine.values.frozen import frozen
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.colours import Colour
from engine.window.drawing.geometry import Rect
from engine.window.stage import Screen
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Line, Span, wrap
from engine.window.widgets.scroll import Scroll
from game.client.chronicle import TALE, keep_chronicle, story_of, summary, verdict
from game.client.prose import error_text
from game.client.runs.texts import category_name, names_of_records, reasons_of
from game.rules.builds.content import Curse
from game.rules.core.options import curse_of
from game.session.game_session import GameSession
from game.session.runs.bests import Contest, contests_of, personal_bests
from game.session.runs.codes import code_of
from game.session.runs.runner import read_runner
from game.session.runs.stats import RunStats, clock_time
from game.ui.window.dialogs.boxes import copy_row, draw_more_button
from game.ui.window.look import pictures
from game.ui.window.look.palette import BAD, NEWS, THEME
from game.ui.window.racing.race import Race
from game.ui.window.shell import Shell

TEXT_WIDTH, LEAST_SIDE = 76, 54


@frozen
class GameActions:
    """What can be done with a game from outside it."""

    restart: Callable[[], object]
    watch: Callable[[Path], object]
    take_over: Callable[[Path, int], object]


class Ending(Screen):
    """The screen of a finished game. The play screen stays under it, for a look at the log and the party."""

    def __init__(
        self,
        shell: Shell,
        outcome: str | None,
        story: list[News],
        notes: list[tuple[Text, Colour]],
        rows: Callable[[], list[Row]] = list,
        restart: Callable[[], object] = lambda: None,
    ) -> None:
        self._shell, self._outcome, self._story = shell, "won" if outcome == "won" else "lost", story
        self._notes, self._own_rows, self._restart = notes, rows, restart
        self._menu, self._scroll, self._notes_scroll = Menu(), Scroll(), Scroll()

    def act(self, action: str) -> None:
        if action in ("page_up", "page_down"):
            self._scroll.act(action)
        elif action == "restart":
            self._restart()
        elif action == "back":
            self._shell.stage.close(self)
        else:
            self._menu.act(action, self._rows())

    def draw(self, canvas: Canvas) -> None:
        shell = self._shell
        side, told = canvas.area.split_columns(max(LEAST_SIDE, (canvas.area.width - TEXT_WIDTH) * 3 // 4))
        picture, side = side.split_rows(side.height * 2 // 5)
        canvas.picture(picture, pictures.plate, shell.gallery, (self._outcome,), 1.0)
        caption = shell.word(f"ending.{self._outcome}").upper()
        canvas.picture(picture.split_rows(picture.height // 4)[0].inset(2), pictures.lettering, shell.gallery, caption)
        self._draw_story(canvas, told.inset(2).split_columns(TEXT_WIDTH)[0])
        side = side.inset(2, 1)
        menu, below = side.split_rows(len(self._rows()) + 1)
        self._menu.draw(canvas, menu, self._rows())
        lines = [line for note, ink in self._notes for line in wrap([Span(shell.say(note), ink)], side.width)]
        self._notes_scroll.draw(canvas, below._replace(width=below.width + 1), lines)

    def _draw_story(self, canvas: Canvas, rect: Rect) -> None:
        shell = self._shell
        lines: list[Line] = []
        for news in self._story:
            span = Span(shell.say(news.text), NEWS.get(news.kind, THEME.ink), news.kind == "heading")
            lines += [*[()] * (news.kind in TALE or not lines), *wrap([span], rect.width - 2)]
        self._scroll.draw(canvas, rect.split_rows(-1)[0], lines)
        draw_more_button(shell, canvas, rect.x - 1, rect.bottom - 1, self._scroll)

    def _rows(self) -> list[Row]:
        shell = self._shell
        look = Row(shell.word("ending.look"), lambda: shell.stage.close(self))
        return [look, *self._own_rows(), Row(shell.word("to_title"), shell.leave_game)]


def own_ending(shell: Shell, game_session: GameSession, race: Race, actions: GameActions) -> Ending:
    """Return the ending of a game on this machine, which has a run, a seed and a time."""
    try:
        kept = Text("ui.ending.kept", {"file": str(keep_chronicle(game_session, shell.language))})
    except WriteError as error:
        kept = error_text(error)
    timing = [(told, THEME.dim) for told in _timing(shell, race)]
    timing[:0] = [(result, THEME.accent) for result in filter(None, [race.result()])]
    notes = [(summary(game_session), THEME.ink), *_verdict(shell, game_session), *timing, (kept, THEME.faint)]
    rows = partial(_ending_rows, shell, game_session, actions)
    return Ending(shell, game_session.outcome, story_of(game_session), notes, rows, actions.restart)


def _verdict(shell: Shell, game_session: GameSession) -> list[tuple[Text, Colour]]:
    """Return the build, the feats, the score, and the curse that the next game may have. It updates the codex."""
    opened, number = shell.codex().opened, curse_of(game_session.options.get("curse", "")) + 1
    notes = [(line.text, NEWS[line.kind]) for line in verdict(game_session.chronicle())]
    curses = (curse for curse in shell.rules_in_play.content[Curse].values() if curse.number == number == opened)
    if game_session.outcome == "won" and "adventure" not in game_session.options:
        notes += [(text("ui.ending.curse", name=Text(curse.name)), BAD) for curse in curses]
    return notes


def _ending_rows(shell: Shell, game_session: GameSession, actions: GameActions) -> list[Row]:
    word, rows = shell.word, []
    if file := game_session.run_file:
        take_over = partial(actions.take_over, file)
        if game_session.outcome != "won" and len(game_session.seats) == 1:
            from game.ui.window.racing.hindsight import Hindsight  # It loads the bots, which a launch can do without.

            rows.append(Row(word("hindsight"), lambda: shell.stage.open(Hindsight(shell, file, take_over))))
        rows.append(Row(word("history.watch"), partial(actions.watch, file)))
    return [
        *rows,
        Row(word("action.restart"), actions.restart, [Span(shell.key("restart"), THEME.dim)]),
        copy_row(shell, code_of(game_session.rules.content, game_session.seed, game_session.options)),
    ]


def _timing(shell: Shell, race: Race) -> list[Text]:
    if (stats := race.stats) is None:
        return []
    category = category_name(shell.rules_in_play.content, stats.category)
    told = [text("ui.ending.time", category=category, time=clock_time(stats.ms, tenths=True))]
    if stats.flags:
        told.append(text("ui.history.flags", flags=reasons_of(stats)))
    elif not read_runner(shell.home).owns(stats.runner):
        told.append(Text("ui.history.theirs"))
    elif stats.outcome == "won":
        told += _records(race, stats)
    return told


def _records(race: Race, stats: RunStats) -> list[Text]:
    """Return the best times that stand against a win, and the records that it has taken."""
    told, taken = [], []
    for contest in (contest for contest in contests_of(stats) if contest.category.feat is None):
        best = race.best_in(contest)
        if best is None or personal_bests([best, stats])[contest] is stats:
            taken.append(contest)
        elif contest.measure == "time" and (contest.seed is None or best is not race.best_in(Contest(stats.category))):
            told.append(
                text("ui.ending.seed_best" if contest.seed else "ui.ending.best", time=clock_time(best.ms, tenths=True))
            )
    return [text("ui.ending.new_best", records=names_of_records(taken))] * bool(taken) + told
