"""The clock of animations. Nothing waits for one: it only shows what has already happened."""

import math

FRAME_SECONDS = 1 / 30
BEATING_SECONDS = 4


class Clock:
    """Tells how far each animation has come, and learns from being asked when the next frame is `due`."""

    def __init__(self) -> None:
        self.is_running = False
        self.now = 0.0
        self.due = math.inf
        self._last_input: float | None = None
        self._begun: dict[str, float | None] = {}

    def begin(self, name: str) -> None:
        """Start an animation. It runs from the first frame that shows it, however long the command took."""
        self._begun[name] = None

    def wake_in(self, seconds: float) -> None:
        """Ask for a frame within so many seconds, even with animation off."""
        self.due = min(self.due, self.now + seconds)

    def skip(self) -> None:
        self._begun.clear()

    def note_input(self) -> None:
        """Keep `beat` going, from the next frame that shows it."""
        self._last_input = None

    def progress(self, name: str, seconds: float, delay: float = 0.0) -> float:
        """Return how far an animation has come, from 0 to 1. One that was skipped or never begun is at 1.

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
        """Return a count that grows every so many seconds. It stops soon after the last input, so the window can idle.

        >>> clock = Clock()
        >>> clock.is_running = True
        >>> clock.beat(1), clock.due
        (0, 1)
        >>> clock.now, clock.due = 60, math.inf
        >>> clock.beat(1) == BEATING_SECONDS, clock.due
        (True, inf)
        >>> clock.note_input()
        >>> clock.beat(1), clock.due
        (60, 61)
        """
        if not self.is_running:
            return 0
        if self._last_input is None:
            self._last_input = self.now
        last = self._last_input + BEATING_SECONDS
        count = int(min(self.now, last) / seconds)
        if (count + 1) * seconds <= last:
            self.due = min(self.due, (count + 1) * seconds)
        return count
