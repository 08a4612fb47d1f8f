"""Another run beside a game: a ghost to race, or a route to follow."""

from dataclasses import replace
from pathlib import Path

import msgspec

from engine.errors import LoadError
from engine.grid.points import Point
from engine.storage.runs.reader import RunFile
from engine.storage.runs.records import PERSON
from engine.texts.catalogue import Catalogue
from engine.values.frozen import frozen
from game.client.model import MapView
from game.client.runs.texts import film_with_words
from game.session.runs.stats import checkpoints_of, stats_of

USUAL_PACE, FASTEST_PACE = 30, 600
"""In commands a minute."""
MS_A_MINUTE = 60_000


@frozen
class Rival:
    """A run, and how it is used. A `pace` takes the place of its own times."""

    file: Path
    pace: int | None = None
    is_guide: bool = False


class _Position(msgspec.Struct):
    """The part of a map view that says where the party is."""

    kind: str
    party: Point
    setting: str
    floor: str = ""


class Ghost:
    def __init__(self, rival: Rival, ours: Catalogue) -> None:
        """Open the run. A program's own times are no race for a person, so it goes at a pace. Raises `LoadError`."""
        self.rival, self.run = rival, RunFile(rival.file)
        self.film_reader, self.catalogue = film_with_words(self.run, ours)
        self.stats, self.setup = stats_of(self.run.outline), self.run.outline.header.setup
        self.pace = rival.pace or (None if self.run.outline.header.origin.player == PERSON else USUAL_PACE)
        self.ms = self._paced(self.stats.commands, self.stats.ms)
        self.checkpoints = [
            replace(one, ms=self._paced(one.command, one.ms)) for one in checkpoints_of(self.run.outline)
        ]

    def point_on(self, view: MapView, ms: int) -> Point | None:
        """Return where it was at this time of its run, if that is on this very map."""
        reader = self.film_reader
        try:
            command = reader.first + ms * self.pace // MS_A_MINUTE if self.pace else reader.command_at(ms)
            there = msgspec.convert(reader.view_at(min(command, reader.last))["map"], _Position)
        except (LoadError, LookupError, TypeError, msgspec.ValidationError):
            return None
        is_same_floor = view.kind == "land" or (view.setting, view.floor) == (there.setting, there.floor)
        return there.party if view.kind == there.kind and is_same_floor else None

    def _paced(self, command: int, ms: int) -> int:
        return (command - self.film_reader.first) * MS_A_MINUTE // self.pace if self.pace else ms
