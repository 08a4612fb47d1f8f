"""The options that change who is struck: moving, swapping, guarding and shutting a door."""

from collections.abc import Collection, Iterator

from engine.grid.points import steps_between
from game.bots.careful.field.attacks import CLOSING_IN, worth_of_a_blow, worth_of_a_shot
from game.bots.careful.field.foes import Foe
from game.bots.careful.field.situation import BRACED, Option, Situation
from game.bots.careful.view_queries import legal
from game.client.model import Command, Spot
from game.rules.core.units import HALVES

MOST_MOVES_PREVIEWED = 2
MOST_TARGETS_TRIED = 3
MOVE_COSTS = 0.02
FAR = 20
CROWDED = 0.75
"""What is left of a shot's worth with a hazard alongside."""
PASSED_ON = 0.5
"""The share of a dodged blow that is reckoned to fall on somebody else."""


class _Tiles:
    """Guesses at what tiles are worth to the acting hero, so that only the best need a preview."""

    def __init__(self, now: Situation, from_afar: float) -> None:
        self._now, foes = now, list(now.foes.values())
        self._blows = [(worth_of_a_blow(now, foe), foe.at) for foe in foes]
        shots = [(max(worth_of_a_shot(now, foe), from_afar), foe) for foe in foes]
        self._shots = sorted((shot for shot in shots if shot[0]), key=lambda shot: -shot[0])[:MOST_TARGETS_TRIED]
        self._perils = [
            (foe, now.harm_of_a_blow(foe, now.hero) * len(foe.blows), _reach(foe)) for foe in foes if not foe.is_stunned
        ]
        self._steps = now.ground.steps_from(foe.at for foe in foes)
        self._nearing = CLOSING_IN * max(worth for worth, _ in self._blows)

    def action(self, spot: Spot, lines_to: Collection[int] | None = None) -> float:
        """Return the worth of the best attack from a tile, or else of being near enough for one next round.

        The lines of fire are guessed, unless a preview has given them.
        """
        now, gap = self._now, self._steps.get(spot, FAR)
        blows = (worth for worth, at in self._blows if gap == 1 and steps_between(spot, at) == 1)
        blow = max(blows, default=self._nearing * (0.9 - 0.1 * max(gap - now.tactic.pace, 0) ** 0.7))
        for worth, foe in self._shots:
            if worth > blow and (
                now.ground.has_line(spot, foe.at, now.tactic) if lines_to is None else foe.id in lines_to
            ):
                return max(blow, worth * (CROWDED if gap == 1 else 1))
        return blow

    def exposure(self, spot: Spot) -> float:
        now = self._now
        harm = sum(sum(one.harm or ()) / 2 / HALVES + 0.2 * one.hinders for one in now.ground.felt(spot, now.tactic))
        for foe, peril, reach in self._perils:
            distance, intent = steps_between(spot, foe.at), foe.intent
            if spot in intent.tiles:
                harm += 2 * peril
            if intent.kind not in ("charge", "burrow", "breath") and distance <= reach:
                is_drawn = now.hero.id in intent.targets or not intent.targets
                # Walls and friends may stand in the way, so of two tiles within reach the farther is safer.
                harm += peril * ((1 - PASSED_ON) * is_drawn + 0.1) * (1 - 0.5 * distance / reach)
        return harm


def _reach(foe: Foe) -> int:
    return foe.tactic.pace + max(foe.tactic.shoots, foe.tactic.casts, 1)


def moves(now: Situation, from_afar: float) -> Iterator[Option]:
    """Yield the best moves, each with the action that it leaves. `from_afar` is the worth of a spell from anywhere."""
    tiles = _Tiles(now, from_afar)
    peril = max(now.harm_of_a_blow(foe, now.hero) for foe in now.foes.values())
    ends = ((move.way[-1], move.perils) for move in now.field.moves)
    guesses = {spot: tiles.action(spot) - tiles.exposure(spot) - perils * peril for spot, perils in ends}
    staying = tiles.action(now.at) - tiles.exposure(now.at)
    tried: list[Spot] = []
    for spot in sorted(guesses, key=lambda spot: -guesses[spot]):
        if len(tried) == MOST_MOVES_PREVIEWED or guesses[spot] <= staying + MOVE_COSTS:
            break
        if all(steps_between(spot, other) > 1 for other in tried):
            tried.append(spot)
            command: Command = {"do": "move", "hero": now.hero.id, "x": spot[0], "y": spot[1]}
            yield _with_the_action(now, tiles, command, spot)
    for command in _helps(now, "swap", 0):
        yield _with_the_action(now, tiles, command, now.standing[command["friend"]].at)
    for command in _helps(now, "guard", BRACED) if now.tactic.guards_freely else ():
        way = preview.way if (preview := now.preview(command)) else ()
        yield _with_the_action(now, tiles, command, way[-1] if way else now.at)


def _with_the_action(now: Situation, tiles: _Tiles, command: Command, spot: Spot) -> Option:
    preview = now.preview(command)
    return Option(
        tiles.action(spot, preview.lines_to if preview else ()) + now.harm_saved(command) - MOVE_COSTS, command
    )


def _helps(now: Situation, do: str, braced: int, to_beat: float = 0) -> list[Command]:
    """Return the guards or swaps that look as if they would save most, if that is more than `to_beat`."""

    def saving(friend: int) -> float:
        saved = 0.0
        for foe in now.foes.values():
            own, theirs = now.harm_of_a_blow(foe, now.hero), now.harm_of_a_blow(foe, now.heroes[friend])
            instead = now.harm_of_a_blow(foe, now.hero, braced)
            saved += (theirs - instead) * foe.intent.targets.count(friend)
            saved += (own - (instead if braced else theirs)) * foe.intent.targets.count(now.hero.id)
        return saved

    hopes = {friend: hope for friend in now.heroes if friend != now.hero.id and (hope := saving(friend)) > to_beat}
    offered = [one.command for one in legal(now.view, do) if one.command["friend"] in hopes] if hopes else []
    return sorted(offered, key=lambda command: -hopes[command["friend"]])[: 2 if do == "guard" and not to_beat else 1]


def defences(now: Situation, to_beat: float) -> Iterator[Option]:
    """Yield the defences that take the hero's action."""
    for command in () if now.tactic.guards_freely else _helps(now, "guard", BRACED, max(0.7 * to_beat, MOVE_COSTS)):
        yield Option(now.harm_saved(command), command)
    # A shut door keeps the party's blows out too, so it is for the last to act.
    if sum(now.harms.values()) > to_beat and not any(
        one.is_waiting for one in now.standing.values() if one.id != now.hero.id
    ):
        for choice in legal(now.view, "shut"):
            yield Option(now.harm_saved(choice.command) - MOVE_COSTS, choice.command)
