"""Reads lines of music. A line is bars between `|`, and a bar is one word for each step.

| Word                          | Means                                                                |
|-------------------------------|----------------------------------------------------------------------|
| `A4`, `F#5`, `Bb3`            | a note; `A4` is 440 Hz                                               |
| `-`                           | what sounded goes on                                                 |
| `.`                           | a rest                                                               |
| `A3+E4`                       | notes together                                                       |
| `E5,F5`                       | the step is shared equally                                           |
| `1` `3` `5` `8` `10` `12`     | that degree of the chord of the moment                               |
| `*`                           | the whole chord                                                      |
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.texts.messages import tr

NOTE = re.compile(r"([A-G])([#b]?)([0-8])")
CHORD = re.compile(r"([A-G])([#b]?)(m?)")
LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
DEGREES = ("1", "3", "5", "8", "10", "12")
OCTAVE = 12
MOST_TOGETHER = 12
HOLD, REST, WHOLE_CHORD = "-", ".", "*"

Bars = list[list[str]]
Chord = tuple[int, int, int]
"""The root, third and fifth, in semitones above C."""


class NotationError(ValueError):
    """A mistake in a line of music. It says which bar is wrong, and how."""


class Tone(NamedTuple):
    """A note to play. Times are in steps, and the pitch is MIDI's."""

    start: Fraction
    length: Fraction
    pitch: int


def pitch_of(word: str) -> int:
    """Return a note's MIDI pitch.

    >>> pitch_of("A4"), pitch_of("C#5"), pitch_of("Bb3")
    (69, 73, 58)
    """
    if not (found := NOTE.fullmatch(word)):
        raise NotationError(tr("expected a note such as A4, F#5 or Bb3, not {!r}", word))
    return LETTERS[found[1]] + ACCIDENTALS[found[2]] + OCTAVE * (int(found[3]) + 1)


def bars_of(line: str) -> Bars:
    """Split a line into bars of words. The end of a row of text ends a bar too."""
    return [words for bar in re.split(r"[|\n]", line) if (words := bar.split())]


def read_chords(line: str) -> list[list[Chord]]:
    """Return the chords of each bar, which share it equally.

    >>> read_chords("Am | C G")
    [[(9, 12, 16)], [(0, 4, 7), (7, 11, 14)]]
    """
    return [[_chord(word, number) for word in bar] for number, bar in enumerate(bars_of(line), 1)]


def read_notes(bars: Bars, steps: int, chords: Sequence[Sequence[Chord]] = (), lowest: int = 0) -> list[Tone]:
    """Return the notes of these bars. Chords repeat as needed, and are built upwards from the pitch `lowest`.

    >>> [(float(note.start), float(note.length), note.pitch) for note in read_notes(bars_of("A4 - | . B4,C5"), 2)]
    [(0.0, 2.0, 69), (3.0, 0.5, 71), (3.5, 0.5, 72)]
    """
    notes: list[Tone] = []
    sounding: list[Tone] = []
    for index, bar in enumerate(bars):
        if len(bar) != steps:
            raise NotationError(tr("bar {} has {} steps, and should have {}", index + 1, len(bar), steps))
        harmony = chords[index % len(chords)] if chords else ()
        for start, length, word in _timed(bar):
            if word == HOLD:
                sounding = [note._replace(length=note.length + length) for note in sounding]
                continue
            notes += sounding
            chord = harmony[start * len(harmony) // steps] if harmony else None
            try:
                if word.count("+") >= MOST_TOGETHER:
                    raise NotationError(tr("at most {} notes sound together", MOST_TOGETHER))
                pitches = [pitch for name in word.split("+") for pitch in _pitches(name, chord, lowest)]
            except NotationError as error:
                raise NotationError(tr("bar {}: {}", index + 1, error)) from None
            sounding = [Tone(index * steps + start, length, pitch) for pitch in pitches]
    return notes + sounding


def _timed(bar: list[str]) -> Iterator[tuple[Fraction, Fraction, str]]:
    for step, shared in enumerate(bar):
        words = shared.split(",")
        for place, word in enumerate(words):
            yield step + Fraction(place, len(words)), Fraction(1, len(words)), word


def _pitches(word: str, chord: Chord | None, lowest: int) -> list[int]:
    if word == REST:
        return []
    if word != WHOLE_CHORD and word not in DEGREES:
        return [pitch_of(word)]
    if chord is None:
        raise NotationError(tr("{!r} is a part of a chord, and the score has no chords", word))
    if word == WHOLE_CHORD:
        # Whichever inversion lies nearest, so that the hand does not leap from chord to chord.
        return sorted(lowest + (tone - lowest) % OCTAVE for tone in chord)
    octaves, tone = divmod(DEGREES.index(word), len(chord))
    return [lowest + (chord[0] - lowest) % OCTAVE + chord[tone] - chord[0] + OCTAVE * octaves]


def _chord(word: str, bar: int) -> Chord:
    if not (found := CHORD.fullmatch(word)):
        raise NotationError(tr("bar {}: expected a chord such as G, F#m or Bb, not {!r}", bar, word))
    root = LETTERS[found[1]] + ACCIDENTALS[found[2]]
    return root, root + (3 if found[3] else 4), root + 7
