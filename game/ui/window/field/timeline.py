"""Works out from a command's news, and the views before and after it, who moves and strikes when."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from engine.grid.points import Point, steps_between
from engine.turns.news import News, Roll
from engine.values.frozen import frozen
from game.client.model import Number
from game.ui.window.field.scene import Figure, Scene

Place = tuple[float, float]
STEP, BLOW, HURT, FALL, FLARE, GLOW, BREATH = 0.07, 0.26, 0.6, 0.45, 0.35, 0.5, 0.7
"""In seconds."""
LONGEST, LONGEST_LAST = 3.5, 1.6
"""A longer turn is played faster. The last one of a battle keeps the map waiting, so it has less time."""
BLOWS, HARMS = ("hit", "shove", "throw"), ("damage", "ground")
PARTINGS = ("news.slain", "news.dead", "news.flees", "news.driven_off", "news.hero_escapes")
Kind = Literal["walk", "lunge", "shot", "hurt", "miss", "fall", "flare", "glow", "bolt", "breath"]


@frozen
class Act:
    """Something that `who` does or suffers along a `path`.

    That of a flare is the tiles newly laid, and that of a breath is the hazard's tile and then those that it covers.
    """

    kind: Kind
    start: float
    seconds: float
    who: int
    path: tuple[Point, ...]
    amount: Number = 0

    def share(self, now: float) -> float:
        return (now - self.start) / self.seconds


@dataclass
class Timeline:
    """What one command did. `after` is None if it ended the battle, and `before` if it began it."""

    before: Scene | None
    after: Scene | None
    acts: list[Act] = field(default_factory=list)
    cast: dict[int, Figure] = field(default_factory=dict)
    """Everybody who takes part, as they were at first."""
    starts: dict[int, Point] = field(default_factory=dict)

    @cached_property
    def length(self) -> float:
        return max((act.start + act.seconds for act in self.acts), default=0)

    @property
    def seconds(self) -> float:
        """How long it takes on the screen."""
        return min(self.length, LONGEST if self.after else LONGEST_LAST)

    @cached_property
    def fighting_ends(self) -> float:
        """The time from which the next turn's intents can be shown."""
        acting = self.before.field.acting if self.before else None
        blows = (act.start + BLOW for act in self.acts if act.kind in ("hurt", "miss", "fall"))
        walks = (act.start + act.seconds for act in self.acts if act.kind == "walk" and act.who != acting)
        breaths = (act.start + act.seconds for act in self.acts if act.kind == "breath")
        return max((*blows, *walks, *breaths), default=0)

    def place_of(self, who: int, now: float) -> Place:
        place: Place = self.starts[who]
        for act in self.acts:
            if act.who != who or (share := act.share(now)) <= 0:
                continue
            if act.kind == "walk":
                place = along(act.path, min(share, 1))
            elif act.kind == "lunge" and share < 1 and (far := math.dist(*act.path)):
                place = along(act.path, (1 - abs(2 * share - 1)) ** 2 * (far - 0.45) / far)
        return place

    def has_begun(self, kind: Kind, who: int, now: float) -> Act | None:
        """Return the latest act of this kind that a fighter has begun."""
        begun = (act for act in reversed(self.acts) if act.who == who and act.kind == kind and act.start <= now)
        return next(begun, None)


def along(path: Sequence[Point], share: float) -> Place:
    """Return the place at this share of a path.

    >>> along([(0, 0), (2, 0), (2, 4)], 0.75)
    (2.0, 2.0)
    """
    steps = share * (len(path) - 1)
    at = min(int(steps), len(path) - 2)
    (x, y), (next_x, next_y) = path[at], path[at + 1]
    return x + (next_x - x) * (steps - at), y + (next_y - y) * (steps - at)


def timeline_of(before: Scene | None, after: Scene | None, news: Sequence[News]) -> Timeline:
    writer = _Writer(Timeline(before, after))
    for line in news:
        writer.follow(line)
    writer.finish()
    return writer.timeline


class _Writer:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self._now = timeline, 0.0
        old, self._new = (scene.figures if scene else {} for scene in (timeline.before, timeline.after))
        timeline.cast = self._new | old
        timeline.starts = {
            who: figure.at if who in old else (*figure.standing.trail, figure.at)[0]
            for who, figure in timeline.cast.items()
        }
        self._at, self._fallen = dict(timeline.starts), set[int]()
        old_laid = timeline.before.laid if timeline.before else None
        laid = timeline.after.laid - old_laid if timeline.after and old_laid is not None else ()
        self._laid = tuple(sorted({tile for tile, _ in laid}))

    def follow(self, line: News) -> None:
        roll, before = line.roll, self.timeline.before
        if roll and line.text.id == "roll.resist" and roll.actor in self._at and roll.actor is not None:
            self._add("miss" if roll.success else "glow", roll.actor, GLOW, wait=0.1)
        elif roll and roll.target in self._at and roll.target is not None:
            if roll.purpose in BLOWS and roll.actor in self._at and roll.actor is not None:
                self._strike(roll.actor, roll.target, roll, line.text.id)
            elif roll.purpose in HARMS:
                self._add("hurt", roll.target, HURT, wait=0.1, amount=roll.total)
        elif line.text.id in PARTINGS:
            for who in self._named_in(line):
                if who not in self._new:
                    self._fall(who)
        elif line.text.id == "news.casts":
            for who in self._named_in(line):
                self._add("glow", who, GLOW, wait=GLOW / 2)
        elif line.text.id == "news.breathes":
            for who in self._named_in(line):
                self._breathe(who)
        elif line.text.id == "news.throws_torch" and before and before.acting and self._laid:
            start = before.acting.at
            self._add("shot", before.acting.id, BLOW, (start, min(self._laid, key=lambda tile: math.dist(tile, start))))
            self._flare()

    def finish(self) -> None:
        """Show, all at once, what the news did not tell of."""
        start = end = self._now
        for who in self.timeline.cast:
            self._walk(who)
            if self.timeline.after and who not in self._new:
                self._fall(who)
            self._now, end = start, max(end, self._now)
        self._now = end
        self._flare()

    def _named_in(self, line: News) -> list[int]:
        return [who for who, figure in self.timeline.cast.items() if figure.name in line.text.args.values()]

    def _breathe(self, who: int) -> None:
        """Show a breath on the tiles that were marked for it. If they were never shown, it only glows."""
        intent = self.timeline.before.intents.get(who) if self.timeline.before else None
        if intent and intent.kind == "breath":
            self._add("breath", who, BREATH, (self._at[who], *intent.tiles), wait=BREATH * 0.7)
        else:
            self._add("glow", who, GLOW)

    def _strike(self, actor: int, target: int, roll: Roll, wording: str) -> None:
        if wording != "roll.free_blow":
            self._walk_up(actor, target)
        path = self._at[actor], self._at[target]
        is_near = steps_between(*path) <= 1 and wording not in ("roll.hit_missile", "roll.hit_spell")
        is_lunge = is_near or wording in ("roll.hit_melee", "roll.free_blow")
        intent = self.timeline.before.intents.get(actor) if self.timeline.before else None
        is_magic = wording == "roll.hit_spell" or (intent is not None and intent.kind == "cast")
        self._add(
            "lunge" if is_lunge else "bolt" if is_magic else "shot",
            actor,
            BLOW,
            path,
            wait=BLOW / 2 if is_lunge else BLOW,
        )
        if not roll.success:
            self._add("miss", target, HURT, wait=BLOW / 2)
        elif roll.purpose == "shove":
            self._walk(target)

    def _walk_up(self, actor: int, target: int) -> None:
        """Walk to where a blow is struck from. One who strikes and draws back keeps the trail for afterwards."""
        trail, aim = self._new[actor].standing.trail if actor in self._new else (), self._at[target]
        if trail and steps_between(trail[0], aim) <= 1 < steps_between(trail[-1], aim):
            self._go(actor, (trail[0],))
        else:
            self._walk(actor)

    def _walk(self, who: int) -> None:
        if (figure := self._new.get(who)) and figure.at != self._at[who]:
            trail = figure.standing.trail
            self._go(who, trail if trail[-1:] == (figure.at,) else (figure.at,))

    def _go(self, who: int, way: tuple[Point, ...]) -> None:
        here = self._at[who]
        if way := way[way.index(here) + 1 :] if here in way[:-1] or way == (here,) else way:
            self._add("walk", who, STEP * max(len(way), steps_between(here, way[-1])), (here, *way))
            self._at[who] = way[-1]

    def _fall(self, who: int) -> None:
        if who not in self._fallen:
            self._fallen.add(who)
            self._add("fall", who, FALL, wait=0.1)

    def _flare(self) -> None:
        if self._laid:
            self.timeline.acts.append(Act("flare", self._now, FLARE, 0, self._laid))
            self._laid = ()

    def _add(
        self,
        kind: Kind,
        who: int,
        seconds: float,
        path: tuple[Point, ...] = (),
        *,
        wait: float | None = None,
        amount: Number = 0,
    ) -> None:
        """Add an act. The next begins after `wait` seconds, or else when this one ends."""
        self.timeline.acts.append(Act(kind, self._now, seconds, who, path or (self._at[who],), amount))
        self._now += seconds if wait is None else wait
