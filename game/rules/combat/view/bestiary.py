"""The bestiary. It is long and seldom read, so it is asked for apart from the view."""

from dataclasses import dataclass

from engine import System, World, answers
from engine.turns.news import GM
from game.client.model import FighterView
from game.rules.combat.content import Card
from game.rules.combat.view.battle import card_view
from game.rules.story.components import Bestiary


@dataclass(frozen=True, slots=True)
class BrowseBestiary:
    seat: str


class BestiarySystem(System):
    @answers(BrowseBestiary)
    def cards(self, world: World, question: BrowseBestiary) -> list[FighterView]:
        cards, is_gm = world.content[Card], question.seat == GM
        met = sorted(cards if is_gm else world.the(Bestiary).cards, key=lambda name: cards[name].number)
        return [card_view(world, name, cards[name], is_gm=is_gm) for name in met]
