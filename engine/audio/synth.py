"""Turns a score into samples. It works in short calls of numpy, so that other threads keep their turn."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from engine.audio.score import Instrument, Score

RATE = 32_000
HIGHEST_HERTZ = 12_000
VIBRATO_HERTZ, VIBRATO_ONSET_SECONDS = 5.5, 0.4
SHORTEST_TREMOLO_STROKES = 4
ECHO_LENGTH, ECHO_BLOCK = RATE * 3 // 2, 2**17

Wave = NDArray[np.float32]
Samples = NDArray[np.int16]
"""A row for each moment: left, right."""


def render(score: Score, instruments: Mapping[str, Instrument], *, loops: bool) -> Samples:
    """Return a score's samples. What rings on past the end of a loop is added to its start, so it has no seam."""
    step, length = 60 / score.tempo, round(score.seconds * RATE)
    longest_release = max(instruments[part.instrument].release for part in score.parts) / 1000
    dry_length = length + round(longest_release * RATE) + 2
    mix = np.zeros((2, dry_length + (ECHO_LENGTH if score.echo else 0)), np.float32)
    for part in score.parts:
        angle = (part.pan + 100) / 400 * np.pi
        sides = np.array([[np.cos(angle)], [np.sin(angle)]], np.float32) * (part.volume / 100)
        played: dict[tuple[int, float], Wave] = {}
        for note in score.notes_of(part):
            if (key := (note.pitch, float(note.length) * step)) not in played:
                played[key] = _note_wave(instruments[part.instrument], *key)
            start = round(float(note.start) * step * RATE)
            # A player leans on the first beat of a bar.
            mix[:, start : start + len(played[key])] += played[key] * (
                sides * (0.85 if note.start % score.steps else 1)
            )
    if score.echo:
        _add_echo(mix, dry_length, score.echo / 100)
    if loops:
        for start in range(length, mix.shape[1], length):
            tail = mix[:, start : start + length]
            mix[:, : tail.shape[1]] += tail
        mix = mix[:, :length]
    mix *= score.volume / 100 * np.iinfo(np.int16).max / (max(mix.max(), -mix.min()) or 1)
    return np.ascontiguousarray(mix.T, np.int16)


def _note_wave(instrument: Instrument, pitch: int, seconds: float) -> Wave:
    hertz, strokes = 440 * 2 ** ((pitch - 69) / 12), round(seconds * instrument.tremolo)
    if strokes < SHORTEST_TREMOLO_STROKES:
        return _stroke(instrument, hertz, seconds)
    # Each stroke starts on a whole period, or it would cancel the one before, which still rings.
    starts = [round(round(number * seconds / strokes * hertz) / hertz * RATE) for number in range(strokes)]
    stroke = _stroke(instrument, hertz, seconds / strokes / 2)
    wave = np.zeros(starts[-1] + len(stroke), np.float32)
    for number, start in enumerate(starts):
        wave[start : start + len(stroke)] += stroke * (1 if number == 0 else 0.55 if number % 2 else 0.7)
    return wave[: int((seconds + instrument.release / 1000) * RATE)]


def _stroke(instrument: Instrument, hertz: float, seconds: float) -> Wave:
    release = instrument.release / 1000
    time = np.arange(int((seconds + release) * RATE)) / RATE
    swing = np.sin(2 * np.pi * VIBRATO_HERTZ * time) * np.minimum(time / VIBRATO_ONSET_SECONDS, 1)
    semitones = instrument.slide * np.minimum(time / seconds, 1) + instrument.vibrato / 100 * swing
    phase = (2 * np.pi * hertz / RATE * np.cumsum(2 ** (semitones / 12))).astype(np.float32)
    fading = (-time * 1000 / (instrument.decay or np.inf)).astype(np.float32)
    ratios = [ratio / 100 for ratio in instrument.ratios] or range(1, len(instrument.partials) + 1)
    wave = np.zeros(len(time), np.float32)
    for ratio, loudness in zip(ratios, instrument.partials, strict=True):
        if loudness and hertz * ratio * 2 ** (max(instrument.slide, 0) / 12) < HIGHEST_HERTZ:
            partial = np.sin(phase * ratio)
            if instrument.chorus:
                partial = 0.7 * partial + 0.3 * np.sin(phase * (ratio * 2 ** (instrument.chorus / 1200)))
            wave += loudness / 100 * partial * np.exp(fading * ratio**0.6)
    if instrument.noise:
        wave += instrument.noise / 100 * _noise(len(time), hertz, instrument.width) * np.exp(fading)
    # It starts and ends at nothing, or it would click.
    wave *= np.minimum(time * 1000 / instrument.attack, 1) * np.clip((time[-1] - time) / release, 0, 1) ** 2
    return wave


def _noise(length: int, hertz: float, width: int) -> Wave:
    """Return a band of noise, about as loud as a sine wave and the same every time."""
    size = 1 << max(length, RATE // 8).bit_length()
    semitones = 12 * np.log2(np.maximum(np.fft.rfftfreq(size, 1 / RATE), 1) / hertz)
    phases = np.random.default_rng(round(hertz)).uniform(0, 2 * np.pi, len(semitones))
    noise = np.fft.irfft(np.exp(-((2 * semitones / width) ** 2) + 1j * phases))
    return (noise[:length] * 0.5 / (noise.std() or 1)).astype(np.float32)


def _add_echo(mix: Wave, dry_length: int, amount: float) -> None:
    """Add a room's echo: fading noise, a different one at each ear."""
    time, block = np.arange(ECHO_LENGTH) / ECHO_LENGTH, ECHO_BLOCK - ECHO_LENGTH
    noise = _noise(2 * ECHO_LENGTH, 900, 60).reshape(2, ECHO_LENGTH)
    room = noise * np.exp(-5 * time) * (1 - time) * np.minimum(time * 40, 1)
    answer = np.fft.rfft(room.astype(np.float32), ECHO_BLOCK)
    # The noise fills only a part of the spectrum, so it is scaled by its gain there, and not by its power.
    answer *= amount / np.sqrt(np.mean(np.abs(answer[:, ECHO_BLOCK // 128 : ECHO_BLOCK // 16]) ** 2))
    for ear, its_answer in zip(mix, answer, strict=True):
        for start in reversed(range(0, dry_length, block)):  # From the end, so that no echo is echoed again.
            echo = np.fft.irfft(np.fft.rfft(ear[start : start + block], ECHO_BLOCK) * its_answer)
            ear[start : start + ECHO_BLOCK] += echo[: len(ear) - start]
