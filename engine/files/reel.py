"""A run's film, opened for watching: the view after any command, with no rules and no mods."""

from bisect import bisect_right
from typing import Any

from engine.errors import LoadError
from engine.files.film import play_frame
from engine.files.records import Frame, Played, Run
from engine.news import News


class Reel:
    """Raises `LoadError` if it has no picture at all. One that is damaged further on ends there."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.wording: dict[str, dict[str, str]] = {}
        self.news: list[list[News]] = []
        """What each command told, after what the start did."""
        self._whole: list[int] = []
        self._frames = run.frames
        for number, record in enumerate(self._frames):
            try:
                frame = Frame.inflated(record.frame)
            except LoadError:
                del self._frames[number:]
                break
            self.news.append(frame.news)
            self._whole += [number] * any(not path for path, _ in frame.changes)
            for language, table in frame.wording.items():
                self.wording.setdefault(language, {}).update(table)
        if self._whole[:1] != [0]:
            raise LoadError("its film has no first picture")
        self.times = [record.ms if isinstance(record, Played) else 0 for record in self._frames]
        self._at, self._view = -1, None

    @property
    def last(self) -> int:
        return len(self._frames) - 1

    def view_at(self, command: int) -> Any:
        """As plain values, which the next call may change. It goes from the nearest whole frame, so a seek is short."""
        start = self._whole[bisect_right(self._whole, command) - 1]
        start, self._at = self._at + 1 if start <= self._at <= command else start, -1
        for record in self._frames[start : command + 1]:
            self._view = play_frame(self._view, Frame.inflated(record.frame))
        self._at = command
        return self._view

    def command_at(self, ms: int) -> int:
        """The last that had been given by that time."""
        return max(0, bisect_right(self.times, ms) - 1)
