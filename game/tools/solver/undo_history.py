"""Taking commands back, by the world's journal."""

from engine.ecs.store import Write
from engine.turns.news import News
from engine.values.frozen import frozen
from game.client.model import Command
from game.session.game_session import GameSession


@frozen
class _Applied:
    command: Command
    journal: list[Write]
    hash_before: bytes
    news_before: list[News]


class UndoHistory:
    """The commands given at an unrecorded table. Its log is not taken back, as no rule reads that."""

    def __init__(self, game_session: GameSession) -> None:
        self._game_session = game_session
        self._footprints: list[_Applied] = []
        self.tried = 0
        """All the commands ever given, those taken back included."""

    def __len__(self) -> int:
        return len(self._footprints)

    @property
    def last_journal(self) -> list[Write]:
        return self._footprints[-1].journal

    def commands(self, since: int = 0) -> list[Command]:
        return [footprint.command for footprint in self._footprints[since:]]

    def apply(self, command: Command) -> None:
        session = self._game_session.session
        before = session.hash, session.world.news
        with session.world.transaction() as journal:
            self._game_session.apply(command)
        self._footprints.append(_Applied(command, journal, *before))
        self.tried += 1

    def go_back_to(self, length: int) -> None:
        session = self._game_session.session
        while len(self._footprints) > length:
            footprint = self._footprints.pop()
            session.world.undo(footprint.journal)
            session.hash, session.world.news = footprint.hash_before, footprint.news_before
            session.commands -= 1
