"""What a pack writes down: instruments, and scores for them. Times are in milliseconds and loudness in percent."""

from collections.abc import Iterator
from typing import Annotated

from engine.audio.notation import NotationError, Tone, bars_of, pitch_of, read_chords, read_notes
from engine.packs.content import Ref, Within
from engine.texts.messages import tr
from engine.values.frozen import frozen

LONGEST_SECONDS = 180
MOST_PARTS = MOST_PARTIALS = 32
LONGEST_LINE, MOST_NOTES, MOST_SECONDS_SOUNDED = 20_000, 10_000, 2000
Percent = Annotated[int, Within(0, 100)]
Milliseconds = Annotated[int, Within(1, 10_000)]
_Mistakes = Iterator[tuple[tuple[str | int, ...], str]]


@frozen
class Instrument:
    """A sum of sine waves and a band of noise, both at the note's pitch.

    | Key         | Is                                                                              |
    |-------------|---------------------------------------------------------------------------------|
    | `partials`  | the loudness of each wave                                                       |
    | `ratios`    | their pitches, in percent of the note's; left out, they are its harmonics       |
    | `noise`     | the loudness of the noise, which is `width` semitones wide                      |
    | `decay`     | the time to fall to a third, less for high partials; left out, the note is held |
    | `release`   | the time to die away once the note is over                                      |
    | `vibrato`   | its depth in cents                                                              |
    | `chorus`    | a second reed or string, this many cents sharp                                  |
    | `slide`     | semitones that the waves move over the note                                     |
    | `tremolo`   | strokes a second on a long note, as on a balalaika                              |
    """

    partials: tuple[Percent, ...] = ()
    ratios: tuple[Annotated[int, Within(25, 4000)], ...] = ()
    noise: Percent = 0
    width: Annotated[int, Within(1, 60)] = 12
    attack: Milliseconds = 4
    decay: Milliseconds | None = None
    release: Milliseconds = 60
    vibrato: Percent = 0
    chorus: Percent = 0
    slide: Annotated[int, Within(-48, 48)] = 0
    tremolo: Annotated[int, Within(0, 30)] = 0

    def mistakes(self) -> _Mistakes:
        if not any(self.partials) and not self.noise:
            yield (), tr("it makes no sound: give it partials or noise")
        if len(self.partials) > MOST_PARTIALS:
            yield ("partials",), tr("expected at most {}", MOST_PARTIALS)
        if self.ratios and len(self.ratios) != len(self.partials):
            yield (
                ("ratios",),
                tr("expected one for each of the {} partials, found {}", len(self.partials), len(self.ratios)),
            )


@frozen
class Part:
    """One instrument's line. It repeats its `notes` from bar `enters` on, with chords built up from `lowest`."""

    instrument: Annotated[str, Ref("instruments")]
    notes: str
    enters: Annotated[int, Within(1, 1000)] = 1
    lowest: str = "C3"
    volume: Percent = 100
    pan: Annotated[int, Within(-100, 100)] = 0


@frozen
class Score:
    """A piece of music. `tempo` is steps a minute, `steps` those in a bar, `volume` its peak, `echo` the room's."""

    tempo: Annotated[int, Within(20, 6000)]
    steps: Annotated[int, Within(1, 64)]
    parts: tuple[Part, ...]
    chords: str = ""
    volume: Percent = 24
    echo: Percent = 0

    @property
    def bars(self) -> int:
        return max([len(bars_of(self.chords)), *(part.enters - 1 + len(bars_of(part.notes)) for part in self.parts)])

    @property
    def seconds(self) -> float:
        return self.bars * self.steps * 60 / self.tempo

    def notes_of(self, part: Part) -> list[Tone]:
        written, silence = bars_of(part.notes), [["."] * self.steps] * (part.enters - 1)
        played = silence + written * ((self.bars - len(silence)) // len(written))
        return read_notes(played, self.steps, read_chords(self.chords), pitch_of(part.lowest))

    def mistakes(self) -> _Mistakes:
        if not 1 <= len(self.parts) <= MOST_PARTS:
            yield ("parts",), tr("expected at least one part, and at most {}", MOST_PARTS)
        elif sum(len(part.notes) for part in self.parts) + len(self.chords) > LONGEST_LINE:
            yield ("parts",), tr("its notes and chords take more than {} characters", LONGEST_LINE)
        elif written := list(self._mistakes_in_writing()):
            yield from written
        elif self._is_too_dense():
            yield ("parts",), tr("it may play {} notes, of {} seconds in all", MOST_NOTES, MOST_SECONDS_SOUNDED)

    def _is_too_dense(self) -> bool:
        """Return whether it has too many notes. Each part is read once, as playing it out is what takes long."""
        notes, steps = 0, 0.0
        for part in self.parts:
            written = bars_of(part.notes)
            times = (self.bars - part.enters + 1) // len(written)
            once = read_notes(written, self.steps, read_chords(self.chords), pitch_of(part.lowest))
            notes, steps = notes + times * len(once), steps + times * float(sum(note.length for note in once))
        return notes > MOST_NOTES or steps * 60 / self.tempo > MOST_SECONDS_SOUNDED

    def _mistakes_in_writing(self) -> _Mistakes:
        if self.seconds > LONGEST_SECONDS:
            yield ("tempo",), tr("it lasts {:.0f} seconds, and may last {}", self.seconds, LONGEST_SECONDS)
        try:
            chords = read_chords(self.chords)
        except NotationError as error:
            yield ("chords",), str(error)
            return
        if chords and self.bars % len(chords):
            yield ("chords",), _uneven(len(chords), self.bars)
        for index, part in enumerate(self.parts):
            key, written, room = "lowest", bars_of(part.notes), self.bars - part.enters + 1
            try:
                lowest, key = pitch_of(part.lowest), "notes"
                if not read_notes(written, self.steps, chords, lowest):
                    raise NotationError(tr("expected at least one note"))
                if room % len(written):
                    raise NotationError(_uneven(len(written), room))
            except NotationError as error:
                yield ("parts", index, key), str(error)


def _uneven(bars: int, room: int) -> str:
    return tr("{} bars cannot be repeated to fill {}", bars, room)
