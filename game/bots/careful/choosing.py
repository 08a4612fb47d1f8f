"""Choices in scenes. The bot cannot read, so it tries what it has tried least, and leaves the grim ones for last.

It minds kindness and cruelty only in a game with boons, so the bands of the printed presets measure the same player.
"""

from collections import Counter

from engine.turns.dice import Stream
from game.bots.careful.habits import Habits
from game.bots.careful.view_queries import legal
from game.client.model import ChoiceView, View

# A choice counts as already tried this many times.
RELUCTANCE = {"fight": 2.5, "peril": 2.5, "days": 1.5, "pay": 0.3, "gamble": 50, "knack": -0.3, "wearying": 1}
CONSCIENCE = {"kind": {"kind": -0.4, "cruel": 20}, "cruel": {"kind": 0.4, "cruel": -0.6}}
KIND_BUT_STUCK = {"cruel": 2, "fight": 0.5}
"""Even a party that is getting nowhere tries every peaceful choice once before it fights."""
SERVICES = ("temple", "recruits", "shop", "inn")
LONG_ODDS = 0.5
RELUCTANCE_AFTER_HARM = 1.5


class Chooser:
    def __init__(self, stream: Stream, habits: Habits) -> None:
        self._stream, self._habits = stream, habits
        self._tried = Counter[str]()
        self._latest = ""
        self._harmful: set[str] = set()
        self.has_more_to_try = False
        """Whether the last choice left others that were never tried and are no worse."""

    def choose(self, view: View, services: list[str], *, is_bold: bool, is_inside: bool = True) -> ChoiceView:
        """Pick a choice of a scene. `services` are those wanted now, the most wanted first."""
        choices = list(legal(view, "choose"))
        for service in services:
            if wanted := [choice for choice in choices if service in choice.tags]:
                return wanted[0]
        if self._habits.gives_in and (warned := [choice for choice in choices if choice.warning]):
            return warned[0]
        choices = [choice for choice in choices if not (choice.warning or {*SERVICES} & {*choice.tags})] or choices
        if self._habits.road_rule and not is_inside:
            by_rule = choices if self._habits.road_rule == "first" else [one for one in choices if "knack" in one.tags]
            choices = [choice for choice in by_rule if not self._tried[choice.label.id]][:1] or choices
        reluctance = self._reluctance(view, is_bold)
        costs = [self._cost(choice, reluctance) for choice in choices]
        chosen = self._stream.pick([choice for choice, cost in zip(choices, costs, strict=True) if cost == min(costs)])
        self._latest = chosen.label.id
        self._tried[self._latest] += 1
        self.has_more_to_try |= any(self._cost(choice, reluctance) < 1 for choice in choices)
        return chosen

    def note_harm(self) -> None:
        """Remember that the last choice led to a wound or a battle."""
        self._harmful.add(self._latest)

    def _reluctance(self, view: View, is_bold: bool) -> dict[str, float]:
        reluctance = dict(RELUCTANCE)
        if is_bold or not self._habits.sneaks:
            reluctance |= {"fight": -0.5, "peril": 0.5, "days": 0.5}
        if self._habits.gambles:
            reluctance["gamble"] = -0.5
        if view.options.get("boons") == "on":
            reluctance |= CONSCIENCE[self._habits.temper]
            if is_bold and self._habits.temper == "kind":
                reluctance |= KIND_BUT_STUCK
        return reluctance

    def _cost(self, choice: ChoiceView, reluctance: dict[str, float]) -> float:
        is_long_shot = choice.odds is not None and choice.odds.chance < LONG_ODDS
        memory = self._tried[choice.label.id] + RELUCTANCE_AFTER_HARM * (choice.label.id in self._harmful)
        return memory + sum(reluctance.get(tag, 0) for tag in choice.tags) + 0.4 * is_long_shot
