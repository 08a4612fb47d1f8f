"""Notation and synthesis, checked by measuring the samples."""

import numpy as np
import pytest

from engine.audio.score import Instrument, Part, Score
from engine.audio.synth import RATE, render

FLUTE = Instrument(partials=(100, 20))


def score(notes, steps=1, chords="", echo=0, **part):
    return Score(60, steps, (Part("it", notes, **part),), chords, echo=echo)


def pitches(written):
    return [note.pitch for note in written.notes_of(written.parts[0])]


def loudest_hertz(samples):
    return np.abs(np.fft.rfft(samples[:, 0], 4 * RATE)).argmax() / 4


@pytest.mark.parametrize(("note", "hertz"), [("A4", 440), ("C4", 261.63), ("F#5", 739.99), ("Bb2", 116.54)])
@pytest.mark.parametrize("instrument", [FLUTE, Instrument(partials=(100, 60), decay=250, tremolo=12)])
def test_a_note_has_its_pitch(note, hertz, instrument):
    assert loudest_hertz(render(score(note), {"it": instrument}, loops=False)) == pytest.approx(hertz, rel=0.003)


def test_notes_come_at_their_steps():
    samples = render(score("A4 . E5", steps=3), {"it": FLUTE}, loops=True)
    assert len(samples) == 3 * RATE
    assert (loudest_hertz(samples[:RATE]), round(loudest_hertz(samples[2 * RATE :]))) == (440, 659)
    assert not samples[RATE + RATE // 4 : 2 * RATE].any()


def test_a_figure_follows_the_chords():
    assert pitches(score("1 3 5 8", steps=4, chords="Am | C G", lowest="E2")) == [45, 48, 52, 57, 48, 52, 50, 55]
    assert pitches(score("*", chords="Am | F", lowest="G3")) == [57, 60, 64, 57, 60, 65]


def test_a_part_waits_for_its_bar_and_then_repeats():
    written = score("A4", chords="C | C | C | C", enters=3)
    assert [note.start for note in written.notes_of(written.parts[0])] == [2, 3]


def test_a_loop_is_the_middle_of_the_same_bar_played_again_and_again():
    ringing = {"it": Instrument(partials=(100,), release=900)}
    loop = render(score("A4 C5", steps=2, echo=50), ringing, loops=True).astype(float)
    middle = render(score("A4 C5 | " * 4, steps=2, echo=50), ringing, loops=False)[4 * RATE : 6 * RATE]
    assert np.corrcoef(loop.ravel(), middle.ravel())[0, 1] > 0.9999


@pytest.mark.parametrize(
    ("written", "where", "message"),
    [
        (score("A4 B4 | C5", steps=2), "notes", "bar 2 has 1 steps, and should have 2"),
        (score("A4 | H4"), "notes", "bar 2: expected a note such as A4, F#5 or Bb3, not 'H4'"),
        (score("A4,"), "notes", "bar 1: expected a note such as A4, F#5 or Bb3, not ''"),
        (score("5"), "notes", "bar 1: '5' is a part of a chord, and the score has no chords"),
        (score(""), "notes", "expected at least one note"),
        (score("A4 | B4", chords="C | C | C"), "notes", "2 bars cannot be repeated to fill 3"),
        (score("A4 | B4 | C4", chords="C | G"), "chords", "2 bars cannot be repeated to fill 3"),
        (score("1", chords="C | Hm"), "chords", "bar 2: expected a chord such as G, F#m or Bb, not 'Hm'"),
        (score("A4", lowest="low"), "lowest", "expected a note such as A4, F#5 or Bb3, not 'low'"),
        (score("A4 |" * 200), "tempo", "it lasts 200 seconds, and may last 180"),
        (Score(60, 1, ()), "parts", "expected at least one part, and at most 32"),
        (Instrument(partials=(1, 2), ratios=(100,)), "ratios", "expected one for each of the 2 partials, found 1"),
    ],
)
def test_a_mistake_is_named(written, where, message):
    assert [(keys[-1], said) for keys, said in written.mistakes()] == [(where, message)]
