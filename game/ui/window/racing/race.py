"""The timer and the splits of a game in play, against a ghost or else the personal best."""

import msgspec

from engine.errors import LoadError
from engine.grid.points import Point
from engine.storage.runs.film_reader import FilmReader
from engine.values.frozen import frozen
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, length
from game.client.model import MapView
from game.session.game_session import GameSession
from game.session.runs.stats import Category, RunStats, Split, clock_time, personal_bests, stats_of
from game.ui.window.look.palette import BAD, GOOD, THEME
from game.ui.window.shell import Shell

SPLITS_SHOWN, PANEL_WIDTH = 5, 42
WORLD_OPTIONS = ("layout", "adventure")


class GhostPosition(msgspec.Struct):
    """The part of a ghost's map view that says where it is."""

    kind: str
    party: Point
    setting: str
    floor: str = ""


@frozen
class Ghost:
    film_reader: FilmReader
    stats: RunStats


class Race:
    def __init__(self, shell: Shell, game_session: GameSession, ghost: Ghost | None) -> None:
        self._shell, self._game_session, self.ghost = shell, game_session, ghost
        self._known: tuple[int, RunStats] | None = None
        self._bests: dict[Category, RunStats] | None = None

    @property
    def stats(self) -> RunStats | None:
        if (outline := self._game_session.outline) is None:
            return None
        if self._known is None or self._known[0] != outline.summary.commands:
            self._known = outline.summary.commands, stats_of(outline)
        return self._known[1]

    @property
    def personal_best(self) -> RunStats | None:
        """The best of the other runs in this category."""
        if self._bests is None:
            entries = self._shell.save_library.entries()
            self._bests = personal_bests(
                one.stats for one in entries if one.stats and one.file.absolute() != self._game_session.run_file
            )
        return self._bests.get(self.stats.category) if self.stats else None

    def ghost_on(self, view: MapView) -> Point | None:
        """Return where the ghost was at this time of its run, if that is on this very map."""
        if self.ghost is None:
            return None
        setup = self.ghost.film_reader.run.outline.header.setup
        theirs, ours = dict(setup.options), self._game_session.options
        if setup.seed != self._game_session.seed or any(theirs.get(name) != ours.get(name) for name in WORLD_OPTIONS):
            return None
        try:
            seen = self.ghost.film_reader.view_at(self.ghost.film_reader.command_at(self._game_session.ms))
            there = msgspec.convert(seen["map"], GhostPosition)
        except (LoadError, LookupError, TypeError, msgspec.ValidationError):
            return None
        is_same_floor = view.kind == "land" or (view.setting, view.floor) == (there.setting, there.floor)
        return there.party if view.kind == there.kind and is_same_floor else None

    def draw(self, canvas: Canvas, rect: Rect, *, is_brief: bool) -> None:
        """Draw the timer and the splits in the upper right corner of `rect`."""
        if not ((self._shell.settings.timer or self.ghost) and (stats := self.stats)):
            return
        if stats.outcome is None:
            canvas.clock.wake_in(1 - self._game_session.ms % 1000 / 1000 if self.ghost is None else 0.25)
        clock = [Span(clock_time(self._game_session.ms), THEME.bright, True)]
        rows = [] if is_brief else self._rows(stats)
        width = PANEL_WIDTH if rows else length(clock) + 2
        panel = Rect(rect.right - width, rect.y, width, 1 + len(rows))
        canvas.fill(panel, THEME.paper, opacity=215)
        canvas.write(panel.inset(1), clock, "right")
        if rows:
            rival = "ghost" if self.ghost else "best" if self.personal_best else "first"
            canvas.write(panel.inset(1), [Span(self._shell.word(f"race.{rival}"), THEME.faint)])
        for row, (name, times) in enumerate(rows, 1):
            canvas.write(panel.row(row).inset(1).split_columns(-length(times) - 1)[0], name)
            canvas.write(panel.row(row).inset(1), times, "right")

    def _rows(self, stats: RunStats) -> list[tuple[Line, Line]]:
        """Return the latest splits and the rival's next. They are matched by number, as castles go in any order."""
        rival = self.ghost.stats if self.ghost else self.personal_best
        theirs, say = rival.splits if rival else (), self._shell.say
        rows: list[tuple[Line, Line]] = []
        for at, split in enumerate(stats.splits):
            times = [*_lead(split, theirs[at : at + 1]), Span(clock_time(split.ms), THEME.ink)]
            rows.append(([Span(say(split.name), THEME.ink)], times))
        for split in theirs[len(stats.splits) :][:1]:
            rows.append(([Span(say(split.name), THEME.faint)], [Span(clock_time(split.ms), THEME.faint)]))
        return rows[-SPLITS_SHOWN:]


def _lead(split: Split, theirs: tuple[Split, ...]) -> list[Span]:
    leads = [split.ms - other.ms for other in theirs]
    return [Span(f"{'+' if lead > 0 else '−'}{clock_time(abs(lead))} ", BAD if lead > 0 else GOOD) for lead in leads]
