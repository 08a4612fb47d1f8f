"""How the bot explores a castle.

In a round the bot sees all that it can and walks up to everything once. While rounds bring something new it starts
another, as a door may have opened or a person changed their mind. Each round that brings nothing makes the next more
daring: first it walks up to the hazards that it had kept away from, then it takes the fights that scenes offer, and
then it attacks those who would let it pass. After that it gives the castle up for now.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from engine.grid.points import Point
from engine.texts.catalogue import Text
from engine.turns.news import News
from game.bots.careful.habits import Habits
from game.bots.careful.view_queries import first, legal
from game.client.model import Command, TokenView, View
from game.rules.core.units import ASLEEP, WATCHFUL

FRUITLESS_ROUNDS = 4
MOST_TRIES_TO_REACH = 6
MOST_VISITS_A_ROUND = 6
NO_NEWS = ("news.healed", "news.coins_taken_up", "news.some_coins_taken_up", "news.chest_taken_up")


@dataclass
class Explorer:
    habits: Habits
    fruitless_rounds: int = 0
    heading_for: int | None = None
    _has_news: bool = False
    _heard: set[tuple[str, ...]] = field(default_factory=set)
    _visits: Counter[int] = field(default_factory=Counter)
    _done: set[int] = field(default_factory=set)
    _tries: Counter[int] = field(default_factory=Counter)
    _stops: Counter[Point | None] = field(default_factory=Counter)
    _stairs_taken: dict[int, int] = field(default_factory=dict)
    _stairs_this_round: set[int] = field(default_factory=set)
    _known_stairs: set[int] = field(default_factory=set)
    _idle_climbs: int = 0
    _clock: int = 0
    _climbing: int = 0
    _climbs_out: int = 0

    @property
    def is_bold(self) -> bool:
        return self.fruitless_rounds > 1

    @property
    def is_desperate(self) -> bool:
        return self.fruitless_rounds > 2

    @property
    def has_given_up(self) -> bool:
        return self.fruitless_rounds >= FRUITLESS_ROUNDS

    def hear(self, line: News) -> None:
        """Note whether a line has new words or a new kind of gain, which mean that the castle has more to give.

        Nothing is news twice, whatever its numbers or its hero, so no round that repeats itself can go on for ever.
        """
        if line.kind in ("story", "journal", "gain") and line.text.id not in NO_NEWS:
            names = (one.id for name, one in line.text.args.items() if isinstance(one, Text) and name != "hero")
            words = (line.text.id, *names)
            self._has_news |= words not in self._heard
            self._heard.add(words)

    def arrived(self, *, has_more_to_try: bool) -> None:
        """Count a visit to the walk's goal, once its scene, chest or meeting is over."""
        if (token := self.heading_for) is not None:
            self._visits[token] += 1
            if not has_more_to_try or self._visits[token] >= MOST_VISITS_A_ROUND:
                self._done.add(token)

    def climbed(self) -> None:
        self._climbing = 0

    def next_step(self, view: View, *, may_start_round: bool) -> Command | None:
        """Return the next command, or None when there is nothing more to do here."""
        self.heading_for = None
        work = _within_reach(view, lambda token: token.id not in self._done and self._is_worth_a_visit(token))
        if work and (_is_in_this_room(view, work[0]) or not first(view, "explore")):
            return self._head_for(work[0])
        if explore := first(view, "explore"):
            self._idle_climbs = 0
            return self._wait_if_circling(view) or explore.command
        stairs = _within_reach(view, lambda token: token.kind == "stairs")
        self._known_stairs |= {token.id for token in stairs}
        if stairs and self._known_stairs - self._stairs_this_round and self._idle_climbs < 3 * len(self._known_stairs):
            return self._climb(stairs)
        if not may_start_round or self.has_given_up:
            return None
        self._start_round()
        return self.next_step(view, may_start_round=True)

    def way_out(self, view: View) -> Command | None:
        tokens = _within_reach(view, lambda token: token.kind in ("exit", "stairs"))
        self.heading_for = None
        if door := next((token for token in tokens if token.kind == "exit"), None):
            self._climbs_out = 0
            return _walk_to(door)
        stairs = [token for token in tokens if token.kind == "stairs"]
        self._climbs_out += 1
        # Past that many, the way out is shut, and the party had better get on with opening it.
        return self._climb(stairs) if stairs and self._climbs_out < 6 * len(self._known_stairs) + 6 else None

    def come_back(self) -> None:
        self._start_round()
        self.fruitless_rounds = min(self.fruitless_rounds, FRUITLESS_ROUNDS - 2)

    def _wait_if_circling(self, view: View) -> Command | None:
        """Stand still for a step if exploring keeps ending here. Dodging a beam can fall into step with it for ever."""
        if not (view.map and (linger := first(view, "linger"))):
            return None
        self._stops[view.map.party] += 1
        return None if self._stops[view.map.party] % MOST_TRIES_TO_REACH else linger.command

    def _start_round(self) -> None:
        self.fruitless_rounds = 0 if self._has_news else self.fruitless_rounds + 1
        self._climbs_out = 0 if self._has_news else self._climbs_out
        self._has_news, self._idle_climbs = False, 0
        for memory in (self._done, self._visits, self._tries, self._stairs_this_round):
            memory.clear()

    def _is_worth_a_visit(self, token: TokenView) -> bool:
        if token.kind == "hazards":
            return token.manner in (ASLEEP, WATCHFUL) or self.fruitless_rounds > 0 or not self.habits.sneaks
        return token.kind in ("chest", "thing", "door")

    def _head_for(self, token: TokenView) -> Command | None:
        """Walk to a token, and count the try.

        A walk stops at anything told on the way, and a locked door only says so.
        """
        self.heading_for, self._idle_climbs = token.id, 0
        self._tries[token.id] += 1
        if self._tries[token.id] >= MOST_TRIES_TO_REACH:
            self._done.add(token.id)
        return _walk_to(token)

    def _climb(self, stairs: list[TokenView]) -> Command | None:
        """Walk to the stairs that were taken longest ago, which leads everywhere in the end."""
        token = next((token for token in stairs if token.id == self._climbing), None)
        self._tries[self._climbing] += 1
        if token and self._tries[token.id] < MOST_TRIES_TO_REACH:
            return _walk_to(token)
        token = min(stairs, key=lambda token: self._stairs_taken.get(token.id, -1))
        self._climbing, self._tries[token.id] = token.id, 0
        self._clock += 1
        self._idle_climbs += 1
        self._stairs_taken[token.id] = self._clock
        self._stairs_this_round.add(token.id)
        return _walk_to(token)


def _within_reach(view: View, is_wanted: Callable[[TokenView], bool]) -> list[TokenView]:
    """Return the wanted tokens that can be walked to, in the order of the offers, which is nearest first."""
    on_top = {one.point: one for one in view.map.tokens if one.id and one.kind != "token"} if view.map else {}
    if not (tokens := {point: token for point, token in on_top.items() if is_wanted(token)}):
        return []
    goals = ((choice.command["x"], choice.command["y"]) for choice in legal(view, "walk"))
    return [tokens[goal] for goal in goals if goal in tokens]


def _walk_to(token: TokenView) -> Command:
    return {"do": "walk", "x": token.x, "y": token.y}


def _is_in_this_room(view: View, token: TokenView) -> bool:
    return any(not choice.menu for choice in legal(view, "walk", x=token.x, y=token.y))
