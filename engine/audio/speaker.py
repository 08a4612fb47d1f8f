"""Plays one looping tune and some effects through SDL. No call waits for a sound to be made.

SDL is handed seconds of sound at a time and mixes them itself, so a busy interpreter cannot make it stutter.
"""

import contextlib
import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import tcod.sdl.audio

from engine.audio.synth import RATE, Samples
from engine.window.driver_output import stderr_muted

FADE_SECONDS, FADE_TICK_SECONDS, IDLE_TICK_SECONDS = 0.7, 0.01, 0.5
QUEUED_AHEAD = 3 * RATE
MOST_EFFECTS = 3
"""At once. More would be a din, and could add up to more than full scale."""


@dataclass(slots=True)
class _Deck:
    """A tune and how far it has got. Once faded out it is unbound, and so waits there until it is wanted again."""

    samples: Future[Samples]
    stream: tcod.sdl.audio.AudioStream
    level: float = 0
    position: int = 0


class Speaker:
    """`tune` and `effect` make the samples for a name. They are called on other threads, once for each."""

    def __init__(
        self, device: tcod.sdl.audio.AudioDevice, tune: Callable[[str], Samples], effect: Callable[[str], Samples]
    ) -> None:
        self._device, self._tune, self._effect = device, tune, cache(effect)
        self._decks: dict[str, _Deck] = {}
        self._wanted: str | None = None
        self._voices = [device.new_stream(np.int16, 2, RATE) for _ in range(MOST_EFFECTS)]
        self._orders: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._maker = ThreadPoolExecutor(1, "tunes")
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    @classmethod
    def open(cls, tune: Callable[[str], Samples], effect: Callable[[str], Samples]) -> "Speaker | None":
        """None if there is no audio device. SDL wants this called on the main thread."""
        try:
            with stderr_muted():
                return cls(tcod.sdl.audio.get_default_playback().open(), tune, effect)
        except RuntimeError:
            return None

    def loop(self, tune: str | None) -> None:
        """Fade to this tune, or to silence. A tune goes on from where it was left."""
        self._orders.put(partial(self._turn_to, tune))

    def prepare(self, tune: str) -> None:
        """Have it made before it is wanted."""
        self._orders.put(partial(self._prepare, tune))

    def play(self, effects: Sequence[tuple[float, str]]) -> None:
        """Each effect after its delay in seconds. They are dropped if too much is sounding already."""
        self._orders.put(partial(self._sound, effects))

    def close(self) -> None:
        self._orders.put(None)
        self._thread.join()
        self._maker.shutdown(wait=False, cancel_futures=True)
        for stream in (*self._voices, *(deck.stream for deck in self._decks.values())):
            stream.close()
        self._device.close()

    def _run(self) -> None:
        is_busy = False
        while True:
            # SDL's errors are RuntimeErrors. A device that is unplugged leaves the game silent, and no worse.
            with contextlib.suppress(queue.Empty, RuntimeError):
                if not (order := self._orders.get(timeout=FADE_TICK_SECONDS if is_busy else IDLE_TICK_SECONDS)):
                    return
                order()
            with contextlib.suppress(RuntimeError):
                settled = [self._tend(deck, name == self._wanted) for name, deck in self._decks.items()]
                is_busy = not all(settled)

    def _turn_to(self, tune: str | None) -> None:
        self._wanted = tune
        if tune:
            self._prepare(tune)

    def _prepare(self, tune: str) -> None:
        if tune not in self._decks:
            stream = tcod.sdl.audio.AudioStream.new(np.int16, 2, RATE)
            self._decks[tune] = _Deck(self._maker.submit(self._tune, tune), stream)

    def _tend(self, deck: _Deck, is_wanted: bool) -> bool:
        """Whether it is as loud as it should be."""
        if not deck.samples.done():
            return not is_wanted
        samples = deck.samples.result()
        while deck.stream.queued_samples < QUEUED_AHEAD:
            deck.stream.queue_audio(second := samples[deck.position : deck.position + RATE])
            deck.position = (deck.position + len(second)) % len(samples)
        if (before := deck.level) == is_wanted:
            return True
        deck.level = min(max(before + (1 if is_wanted else -1) * FADE_TICK_SECONDS / FADE_SECONDS, 0), 1)
        deck.stream.gain = deck.level
        if before == 0:
            self._device.bind([deck.stream])
        elif deck.level == 0:
            deck.stream.unbind()
        return False

    def _sound(self, effects: Sequence[tuple[float, str]]) -> None:
        voice = min(self._voices, key=lambda voice: voice.queued_samples)
        if voice.queued_samples > RATE // 4:
            return
        timed = [(round(delay * RATE), self._effect(name)) for delay, name in effects]
        mix = np.zeros((max(start + len(samples) for start, samples in timed), 2), np.float32)
        for start, samples in timed:
            mix[start : start + len(samples)] += samples
        loudest = max(int(np.abs(samples).max()) for _, samples in timed)
        voice.queue_audio((mix * min(loudest / (np.abs(mix).max() or 1), 1)).astype(np.int16))
        voice.flush()
