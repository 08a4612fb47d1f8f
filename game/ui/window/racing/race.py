"""The timer and the splits of a game in play, against a ghost or else the personal best."""

import contextlib
from collections.abc import Sequence

from engine.errors import LoadError
from engine.grid.points import Point
from engine.storage.runs.reader import RunFile
from engine.texts.catalogue import Text, text
from engine.values.frozen import frozen
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, length
from game.client.model import MapView
from game.client.runs.ghosts import Ghost
from game.client.runs.texts import reasons_of
from game.session.game_session import GameSession
from game.session.runs.bests import MS_A_TENTH, Contest, personal_bests
from game.session.runs.segments import times_at
from game.session.runs.stats import RunStats, Split, checkpoints_of, clock_time, stats_of
from game.session.save_library import SavedGame
from game.ui.window.look.palette import BAD, GOOD, THEME
from game.ui.window.shell import Shell

SPLITS_SHOWN, PANEL_WIDTH = 5, 42
WORLD_OPTIONS = ("layout", "adventure")


@frozen
class _Pacesetter:
    title: Text
    checkpoints: Sequence[Split] = ()


class Race:
    def __init__(self, shell: Shell, game_session: GameSession, ghost: Ghost | None) -> None:
        self._shell, self._game_session, self.ghost = shell, game_session, ghost
        self._known: tuple[object, RunStats, list[Split]] | None = None
        self._others: list[tuple[SavedGame, RunStats]] | None = None
        self._bests: dict[Contest, RunStats] = {}
        self._pacesetters: dict[Contest, _Pacesetter] = {}

    @property
    def stats(self) -> RunStats | None:
        if (outline := self._game_session.outline) is None:
            return None
        if self._known is None or self._known[0] is not outline:
            self._known = outline, stats_of(outline), checkpoints_of(outline)
        return self._known[1]

    def best_in(self, contest: Contest) -> RunStats | None:
        """Return the holder of a record among the player's other runs."""
        if self._others is None:
            runs = self._shell.save_library.own_runs()
            self._others = [run for run in runs if run[0].file.absolute() != self._game_session.run_file]
            self._bests = personal_bests(stats for _, stats in self._others)
        return self._bests.get(contest)

    def ghost_on(self, view: MapView) -> Point | None:
        """Return where the ghost is on this map, if it races in the same land."""
        if self.ghost is None or self.ghost.setup.seed != self._game_session.seed:
            return None
        theirs, ours = dict(self.ghost.setup.options), self._game_session.options
        is_same_land = all(theirs.get(name) == ours.get(name) for name in WORLD_OPTIONS)
        return self.ghost.point_on(view, self._game_session.ms) if is_same_land else None

    def result(self) -> Text | None:
        """Say who won the race, once the game is over."""
        if not (self.ghost and (stats := self.stats)):
            return None
        if self.ghost.stats.outcome != "won":
            return Text("ui.race.only_you" if stats.outcome == "won" else "ui.race.neither")
        if stats.outcome != "won":
            return text("ui.race.only_ghost", time=clock_time(self.ghost.ms, tenths=True))
        lead = self.ghost.ms // MS_A_TENTH - stats.ms // MS_A_TENTH
        who = "won" if lead > 0 else "lost" if lead else "tied"
        return text(f"ui.race.{who}", lead=clock_time(abs(lead) * MS_A_TENTH, tenths=True))

    def draw(self, canvas: Canvas, rect: Rect, *, is_brief: bool) -> None:
        """Draw the timer and the splits in the upper right corner of `rect`."""
        if not ((self._shell.settings.timer or self.ghost) and (stats := self.stats)):
            return
        if stats.outcome is None:
            canvas.clock.wake_in(1 - self._game_session.ms % 1000 / 1000 if self.ghost is None else 0.25)
        clock = [Span(clock_time(self._game_session.ms, tenths=stats.outcome is not None), THEME.bright, True)]
        rows = [] if is_brief else self._rows(self._pacesetter(stats).checkpoints)
        width = PANEL_WIDTH if rows else length(clock) + 2
        panel = Rect(rect.right - width, rect.y, width, 1 + len(rows))
        canvas.fill(panel, THEME.paper, opacity=215)
        canvas.write(panel.inset(1), clock, "right")
        if rows:
            title = [Span(self._shell.say(self._pacesetter(stats).title), THEME.faint)]
            canvas.write(panel.row(0).inset(1).split_columns(-length(clock) - 1)[0], title)
        for row, (name, times) in enumerate(rows, 1):
            canvas.write(panel.row(row).inset(1).split_columns(-length(times) - 1)[0], name)
            canvas.write(panel.row(row).inset(1), times, "right")

    def notice(self) -> Text | None:
        """Say why the run is practice. For one who has the timer on, say whatever keeps it out of the records."""
        shell, stats = self._shell, self.stats
        if stats and "practice" in stats.flags:
            return text("ui.race.practice", reasons=reasons_of(stats))
        if stats and stats.flags and (shell.settings.timer or self.ghost):
            return text("ui.race.unranked", reasons=reasons_of(stats))
        return Text("ui.race.no_livesplit") if shell.livesplit and shell.livesplit.is_lost else None

    def _pacesetter(self, stats: RunStats) -> _Pacesetter:
        if ghost := self.ghost:
            return _Pacesetter(
                text("ui.race.paced" if ghost.pace else "ui.race.ghost", n=ghost.pace or 0), ghost.checkpoints
            )
        for contest, title in ((Contest(stats.category, stats.seed), "seed_best"), (Contest(stats.category), "best")):
            if (best := self.best_in(contest)) and contest not in self._pacesetters:
                file = next(entry.file for entry, other in self._others or () if other is best)
                self._pacesetters[contest] = _Pacesetter(Text(f"ui.race.{title}"), best.splits)
                with contextlib.suppress(LoadError):
                    checkpoints = checkpoints_of(RunFile(file).outline)
                    self._pacesetters[contest] = _Pacesetter(Text(f"ui.race.{title}"), checkpoints)
            if best:
                return self._pacesetters[contest]
        return _Pacesetter(Text("ui.race.first"))

    def _rows(self, theirs: Sequence[Split]) -> list[tuple[Line, Line]]:
        """Return the seals so far, the room last reached since the latest of them, and the rival's next seal."""
        ours, say = self._known[2] if self._known else [], self._shell.say
        rows: list[tuple[Line, Line]] = []
        for split, their_ms in zip(ours, times_at(ours, theirs), strict=True):
            if not split.is_room or split is ours[-1]:
                ink = THEME.dim if split.is_room else THEME.ink
                rows.append(
                    ([Span(say(split.name), ink)], [*_lead(split.ms, their_ms), Span(clock_time(split.ms), ink)])
                )
        for split in [one for one in theirs if not one.is_room][sum(not one.is_room for one in ours) :][:1]:
            rows.append(([Span(say(split.name), THEME.faint)], [Span(clock_time(split.ms), THEME.faint)]))
        return rows[-SPLITS_SHOWN:]


def _lead(ms: int, their_ms: int | None) -> list[Span]:
    if their_ms is None:
        return []
    sign, ink = ("+", BAD) if ms > their_ms else ("−", GOOD)
    return [Span(f"{sign}{clock_time(abs(ms - their_ms), tenths=True)} ", ink)]
