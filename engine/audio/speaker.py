"""Plays one looping tune and some effects through SDL. No call waits for a sound to be made.

SDL is handed seconds of sound at a time and mixes them itself, so a busy interpreter cannot make it stutter.
"""

import contextlib
import io
import queue
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from typing import BinaryIO

import numpy as np
import tcod.sdl.audio

from engine.audio.synth import RATE, Samples
from engine.window.driver_output import stderr_muted

FADE_SECONDS, FADE_TICK_SECONDS, IDLE_TICK_SECONDS = 0.7, 0.01, 0.5
QUEUED_AHEAD = 3 * RATE
BYTES_A_SECOND = RATE * 2 * 2
MOST_EFFECTS = 3
"""At once. More would be a din, and could add up to more than full scale."""


@dataclass(slots=True)
class _Track:
    """A tune and how far it has got. Once faded out it is unbound, and so waits until it is wanted again."""

    file: Future[BinaryIO]
    stream: tcod.sdl.audio.AudioStream
    level: float = 0


class Speaker:
    """An audio device. `tune` and `effect` make the samples for a name, once for each, on other threads."""

    def __init__(
        self, device: tcod.sdl.audio.AudioDevice, tune: Callable[[str], Samples], effect: Callable[[str], Samples]
    ) -> None:
        self._device, self._tune, self._effect = device, tune, cache(effect)
        self._tracks: dict[str, _Track] = {}
        self._wanted: str | None = None
        self._voices = [device.new_stream(np.int16, 2, RATE) for _ in range(MOST_EFFECTS)]
        self._orders: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._synthesiser = ThreadPoolExecutor(1, "tunes")
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    @classmethod
    def open(cls, tune: Callable[[str], Samples], effect: Callable[[str], Samples]) -> "Speaker | None":
        """Open the default device, or return None if there is none. SDL wants this on the main thread."""
        try:
            with stderr_muted():
                return cls(tcod.sdl.audio.get_default_playback().open(), tune, effect)
        except RuntimeError:
            return None

    def loop(self, tune: str | None) -> None:
        """Fade to this tune, or to silence. A tune goes on from where it was left."""
        self._orders.put(partial(self._switch_to, tune))

    def prepare(self, tune: str) -> None:
        """Start making a tune before it is wanted."""
        self._orders.put(partial(self._prepare, tune))

    def play(self, effects: Sequence[tuple[float, str]]) -> None:
        """Play each effect after its delay in seconds. They are dropped if too much is sounding already."""
        self._orders.put(partial(self._play_effects, effects))

    def close(self) -> None:
        self._orders.put(None)
        self._thread.join()
        self._synthesiser.shutdown(wait=False, cancel_futures=True)
        for stream in (*self._voices, *(track.stream for track in self._tracks.values())):
            stream.close()
        for track in self._tracks.values():
            track.file.add_done_callback(_close_file)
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
                settled = [self._feed_and_fade(track, name == self._wanted) for name, track in self._tracks.items()]
                is_busy = not all(settled)

    def _switch_to(self, tune: str | None) -> None:
        self._wanted = tune
        if tune:
            self._prepare(tune)

    def _prepare(self, tune: str) -> None:
        if tune not in self._tracks:
            stream = tcod.sdl.audio.AudioStream.new(np.int16, 2, RATE)
            self._tracks[tune] = _Track(self._synthesiser.submit(lambda: _in_a_file(self._tune(tune))), stream)

    def _feed_and_fade(self, track: _Track, is_wanted: bool) -> bool:
        """Queue more of a tune and fade it a step. Return whether it is as loud as it should be."""
        if not track.file.done():
            return not is_wanted
        file = track.file.result()
        while track.stream.queued_samples < QUEUED_AHEAD:
            if not (second := file.read(BYTES_A_SECOND)):
                file.seek(0)
                second = file.read(BYTES_A_SECOND)
            track.stream.queue_audio(np.frombuffer(second, np.int16).reshape(-1, 2))
        if (before := track.level) == is_wanted:
            return True
        track.level = min(max(before + (1 if is_wanted else -1) * FADE_TICK_SECONDS / FADE_SECONDS, 0), 1)
        track.stream.gain = track.level
        if before == 0:
            self._device.bind([track.stream])
        elif track.level == 0:
            track.stream.unbind()
        return False

    def _play_effects(self, effects: Sequence[tuple[float, str]]) -> None:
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


def _in_a_file(samples: Samples) -> BinaryIO:
    """Put a tune in a temporary file if there is room, as the tunes together would be a tenth of the game's memory."""
    with contextlib.suppress(OSError), contextlib.ExitStack() as unless_written:
        file = unless_written.enter_context(tempfile.TemporaryFile())
        file.write(samples.data)
        file.seek(0)
        unless_written.pop_all()
        return file
    return io.BytesIO(samples.data)


def _close_file(made: Future[BinaryIO]) -> None:
    if not (made.cancelled() or made.exception()):
        made.result().close()
