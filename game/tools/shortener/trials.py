"""A game in which commands are tried and taken back, up to a count."""

from collections.abc import Sequence

from engine import World
from engine.errors import IllegalCommand
from game.bots.careful import CarefulBot, Habits
from game.bots.careful.habits import RulebookTables
from game.client.model import Command
from game.rules.heroes.components import Experience, RiskPoints
from game.rules.heroes.party import living
from game.rules.items.components import Item, Purse
from game.rules.items.inventory import party_items
from game.rules.land.components import Seals
from game.session.game_session import GameSession
from game.tools.shortener.moves import Move, command_for
from game.tools.solver.undo_history import UndoHistory

COST_OF_A_ROUND = 4
"""What each round of auto-battle adds to the count, as it is about so many commands' work."""
WORTH_OF_A_THING_WITH_NO_PRICE = 100
Strength = tuple[int, ...]
"""The living heroes, and their XP, their RP, the price of their things, and their coins."""


class Trial:
    def __init__(self, game_session: GameSession) -> None:
        self.game_session, self.world = game_session, game_session.session.world
        self.history = UndoHistory(game_session)
        self._tables = RulebookTables.of(game_session.rules.content)

    def __len__(self) -> int:
        return len(self.history)

    @property
    def seals(self) -> int:
        return len(self.world.the(Seals).taken)

    def give(self, command: Command | None) -> bool:
        """Give a command, and return whether it was legal."""
        if command is None:
            return False
        try:
            self.history.apply(command)
        except IllegalCommand:
            self.history.tried += 1
            return False
        if command["do"] == "auto":
            self.history.tried += COST_OF_A_ROUND * sum(line.text.id == "news.round" for line in self.world.news)
        return True

    def make(self, move: Move) -> bool:
        return self.give(command_for(self.world, move))

    def go_to(self, commands: Sequence[Command]) -> None:
        """Come to the end of these commands from the start, playing only those that differ."""
        pairs = enumerate(zip(self.history.commands(), commands, strict=False))
        self.history.go_back_to(next((at for at, (ours, theirs) in pairs if ours != theirs), len(commands)))
        for command in commands[len(self) :]:
            self.history.apply(command)

    def new_bot(self) -> CarefulBot:
        return CarefulBot(self.game_session.seed, self._tables, Habits(flees=False, rushes=True))


def strength_of(world: World) -> Strength:
    heroes = living(world)
    things = sum(
        (goods.price or WORTH_OF_A_THING_WITH_NO_PRICE) * world.get(item, Item).count
        for item, goods in party_items(world)
    )
    return (
        len(heroes),
        sum(world.get(hero, Experience).xp for hero in heroes),
        sum(world.get(hero, RiskPoints).now for hero in heroes),
        things,
        sum(world.get(hero, Purse).coins for hero in heroes),
    )
