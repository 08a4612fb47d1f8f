"""Time, for what moves on the screen. Nothing waits for an animation: it only dresses what has already happened."""

import math

FRAME_SECONDS = 1 / 30
LIVELY_SECONDS = 4


class Clock:
    """Whoever draws asks it how far things have come, and so tells it when the next frame is `due`."""

    def __init__(self) -> None:
        self.is_running = False
        self.now = 0.0
        self.due = math.inf
        self._stirred: float | None = None
        self._begun: dict[str, float | None] = {}

    def begin(self, name: str) -> None:
        """It starts with the first frame that shows it, however long the command before it took."""
        self._begun[name] = None

    def wake_in(self, seconds: float) -> None:
        """For what must go on even with animation off."""
        self.due = min(self.due, self.now + seconds)

    def skip(self) -> None:
        self._begun.clear()

    def stir(self) -> None:
        """Somebody is there: what beats goes on, from the next frame that shows it."""
        self._stirred = None

    def progress(self, name: str, seconds: float, delay: float = 0.0) -> float:
        """From 0 to 1. What was skipped or never begun is at 1.

        >>> clock = Clock()
        >>> clock.is_running = True
        >>> clock.begin("fall")
        >>> clock.progress("fall", 2)
        0.0
        >>> clock.now += 0.5
        >>> clock.progress("fall", 2)
        0.25
        >>> clock.skip()
        >>> clock.progress("fall", 2)
        1.0
        """
        if not self.is_running or name not in self._begun:
            return 1.0
        begun = self._begun[name]
        if begun is None:
            begun = self._begun[name] = self.now
        share = max(0.0, (self.now - begun - delay) / seconds)
        if share < 1:
            self.due = min(self.due, self.now + FRAME_SECONDS)
        return min(share, 1.0)

    def beat(self, seconds: float) -> int:
        """A count that grows by one every so many seconds. It rests soon after the last `stir`, and so does the window.

        >>> clock = Clock()
        >>> clock.is_running = True
        >>> clock.beat(1), clock.due
        (0, 1)
        >>> clock.now, clock.due = 60, math.inf
        >>> clock.beat(1) == LIVELY_SECONDS, clock.due
        (True, inf)
        >>> clock.stir()
        >>> clock.beat(1), clock.due
        (60, 61)
        """
        if not self.is_running:
            return 0
        if self._stirred is None:
            self._stirred = self.now
        last = self._stirred + LIVELY_SECONDS
        count = int(min(self.now, last) / seconds)
        if (count + 1) * seconds <= last:
            self.due = min(self.due, (count + 1) * seconds)
        return count
