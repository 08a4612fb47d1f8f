"""A run's film, opened for watching: the view after any command, with no rules and no mods."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from engine.errors import LoadError
from engine.storage.limits import decoded
from engine.storage.runs.reader import RunFile, Stretch
from engine.storage.runs.records import Played, UnreadFrame
from engine.storage.runs.view_changes import changed, without_overwritten
from engine.turns.news import News

Wording = dict[str, dict[str, str]]


class FilmReader:
    """Seeks in a run's film, reading only the stretch that is asked about. Raises `LoadError` where that is damaged.

    `learn` is given the wording of each frame, before anything of that frame is returned.
    """

    def __init__(self, run: RunFile, learn: Callable[[Wording], object] = lambda _: None) -> None:
        self.run, self._learn = run, learn
        self.first, self.last = run.outline.first, run.outline.summary.commands
        self._stretch_from = lru_cache(maxsize=4)(run.stretch_at)
        self._stretch: Stretch | None = None
        self._at, self._view = -1, None
        self._learnt: set[int] = set()
        self._news: list[list[News]] = []

    def view_at(self, command: int) -> Any:
        """Return the view after a command, as plain values which the next call may change."""
        self._seek(command)
        return self._view

    def news_at(self, command: int) -> list[News]:
        """Return the news of a command. For the first, it is that of the start."""
        self._seek(command)
        return self._news[-1]

    def log_before(self, command: int) -> list[News]:
        self._seek(command)
        return [line for news in self._news[:-1] for line in news]

    def learn_words_of(self, command: int) -> None:
        """Pass the wording of a command's frames to `learn`, without leaving the present place."""
        if command not in self._learnt:
            FilmReader(self.run, self._learn).view_at(command)
            self._learnt.add(command)

    def played(self, command: int) -> Played:
        stretch = self._stretch_holding(command)
        if not 0 < command - stretch.stop.command <= len(played := stretch.played):
            raise LoadError(f"it is damaged after command {stretch.stop.command + len(played)}")
        return played[command - stretch.stop.command - 1]

    def ms_at(self, command: int) -> int:
        return self.played(command).ms if command != self.first else 0

    def command_at(self, ms: int) -> int:
        """Return the last command that had been given by that time."""
        stops = self.run.outline.summary.stops
        stretch = self._stretch_from(stops[max(0, bisect_right(stops, ms, key=lambda stop: stop.ms) - 1)].command)
        return stretch.stop.command + bisect_right(stretch.played, ms, key=lambda played: played.ms)

    def _stretch_holding(self, command: int) -> Stretch:
        stops = self.run.outline.summary.stops
        index = bisect_right(stops, command - 1, key=lambda stop: stop.command) - 1
        return self._stretch_from(stops[max(0, index)].command)

    def _seek(self, command: int) -> None:
        if command == self._at:
            return
        if command != self.first:
            self.played(command)
        stretch, at, self._at = self._stretch_holding(command), self._at, -1
        start = stretch.stop.command
        frames = [stretch.keyframe.frame, *(played.frame for played in stretch.played)]
        if stretch is not self._stretch or not start <= at <= command:
            self._stretch, self._view, self._news, at = stretch, None, [], start - 1
        passed = list(map(UnreadFrame.inflated, frames[at - start + 1 : command - start + 1]))
        self._view = _view_after(self._view, passed)
        for frame in passed:
            self._news.append(frame.news)
            self._learn(frame.wording)
        if not self._news:
            raise LoadError("a keyframe is out of its place")
        self._at = command


def last_view(run: RunFile) -> Any:
    """Return the view that the players saw last."""
    frames = [run.tail.keyframe.frame, *(played.frame for played in run.tail.played)]
    return _view_after(None, map(UnreadFrame.inflated, frames))


def _view_after(view: Any, frames: Iterable[UnreadFrame]) -> Any:
    changes = without_overwritten([change for frame in frames for change in frame.changes])
    return changed(view, ((path, decoded(bytes(value), object, "a frame of its film")) for path, value in changes))
