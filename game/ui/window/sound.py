"""Which tune goes with a view, and which effects with lines of the log."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from engine.audio.synth import render
from engine.packs.content import Content
from engine.turns.news import News
from game.client.content.music import NamedInstrument, SoundEffect, Tune
from game.client.model import View

if TYPE_CHECKING:
    from engine.audio.speaker import Speaker

MOST_HEARD = 3
"""How many effects one move may play. A whole auto-battle is one move."""
GAP_SECONDS = 0.22


class Sound:
    """Plays music and effects. It is silent until it is opened, and ever after if there is no audio device."""

    def __init__(self, content: Content) -> None:
        self.effects = True
        self._content = content
        self._speaker: Speaker | None = None
        self._music = True
        self._view: View | None = None
        self._tune = _tune_for(None)

    @property
    def music(self) -> bool:
        return self._music

    @music.setter
    def music(self, is_on: bool) -> None:
        self._music = is_on
        self._loop()

    def open(self) -> None:
        from engine.audio.speaker import Speaker

        tunes, effects, instruments = self._content[Tune], self._content[SoundEffect], self._content[NamedInstrument]
        self._speaker = self._speaker or Speaker.open(
            lambda name: render(tunes[name], instruments, loops=True),
            lambda name: render(effects[name], instruments, loops=False),
        )
        self._loop()
        # Making a tune takes time and memory, and there is more of both now than in the first battle.
        if self._speaker and self._music:
            for name in tunes:
                self._speaker.prepare(name)

    def use(self, content: Content) -> None:
        """Take the sounds of other mods. If they are the same sounds, the tune goes on unbroken."""
        before, self._content = self._content, content
        if self._speaker and any(before[kind] != content[kind] for kind in (Tune, SoundEffect, NamedInstrument)):
            self.close()
            self.open()

    def follow(self, view: View | None) -> None:
        """Play the tune for a view, or with None for the title screen."""
        if view is not self._view:
            self._view, before, self._tune = view, self._tune, _tune_for(view)
            if self._tune != before:
                self._loop()

    def hear(self, lines: Iterable[News]) -> None:
        """Play the effects of these lines that matter most, each once and in order."""
        if self._speaker and self.effects:
            effects = self._content[SoundEffect]
            ranked = sorted(effects, key=lambda name: -effects[name].rank)
            cued = (next((name for name in ranked if _is_cue(line, effects[name])), None) for line in lines)
            heard = list(dict.fromkeys(filter(None, cued)))
            if chief := sorted(sorted(heard, key=ranked.index)[:MOST_HEARD], key=heard.index):
                self._speaker.play([(at * GAP_SECONDS, name) for at, name in enumerate(chief)])

    def close(self) -> None:
        speaker, self._speaker = self._speaker, None
        if speaker:
            speaker.close()

    def _loop(self) -> None:
        if self._speaker:
            self._speaker.loop(self._tune if self._music else None)


def _tune_for(view: View | None) -> str:
    if view is None or view.outcome == "won":
        return "title"
    if view.outcome:
        return "night"
    if view.battle:
        return "battle"
    if view.map is None:
        return "town"
    if view.map.kind == "plan":
        return "castle"
    if any(token.kind == "place" and token.point == view.map.party for token in view.map.tokens):
        return "town"
    return "night" if view.night else "road"


def _is_cue(line: News, effect: SoundEffect) -> bool:
    success = line.roll.success if line.roll else None
    by_roll = () if success is None else effect.on_success if success else effect.on_failure
    return any(fnmatchcase(line.text.id, pattern) for pattern in effect.on + by_roll)
