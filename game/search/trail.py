"""Taking commands back, by the world's journal."""

from dataclasses import dataclass

from engine.news import News
from engine.store import Write
from game.table import Table
from game.view.model import Command


@dataclass(frozen=True, slots=True)
class _Footprint:
    command: Command
    journal: list[Write]
    hash_before: bytes
    news_before: list[News]


class Trail:
    """The commands given at an unrecorded table. Its log is not taken back, as no rule reads that."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._footprints: list[_Footprint] = []
        self.tried = 0
        """All the commands ever given, those taken back included."""

    def __len__(self) -> int:
        return len(self._footprints)

    def commands(self, since: int = 0) -> list[Command]:
        return [footprint.command for footprint in self._footprints[since:]]

    def apply(self, command: Command) -> None:
        session = self._table.session
        before = session.hash, session.world.news
        with session.world.transaction() as journal:
            self._table.apply(command)
        self._footprints.append(_Footprint(command, journal, *before))
        self.tried += 1

    def go_back_to(self, length: int) -> None:
        session = self._table.session
        while len(self._footprints) > length:
            footprint = self._footprints.pop()
            session.world.undo(footprint.journal)
            session.hash, session.world.news = footprint.hash_before, footprint.news_before
            session.commands -= 1
