"""Answers a hero's turn on the field: who acts, and which of their options is worth most."""

from game.bots.careful.field import attacks, footwork, spells
from game.bots.careful.field.foes import tactic_of
from game.bots.careful.field.situation import Option, Situation
from game.bots.careful.fighting import ALARMING_RISK, is_beaten
from game.bots.careful.habits import RulebookTables
from game.bots.careful.heroes import magic_at_hand
from game.bots.careful.view_queries import first, legal
from game.bots.playing import BotSeat
from game.client.model import Command, HeroView, View
from game.rules.magic.effects import Escape

HARMLESS = 0.01
"""A battle that would cost less than this share of the party's RP is left to auto-battle."""
MOST_ROUNDS_BY_HAND = 15
FLEES_ALONE_AT_A_RISK_OF = 0.3
FOOTWORK = ("move", "swap", "guard")


def auto_battle(view: View) -> Command:
    """Return the command that leaves a round to auto-battle, or ends a battle in which that can do nothing."""
    return (first(view, "break_off") or first(view, "auto", rounds=1) or next(legal(view, "wait"))).command


class Tactician:
    def __init__(self, tables: RulebookTables) -> None:
        self._tables = tables
        self._moved: tuple[int, int] | None = None
        """The round and the hero, if the last command was a move. A hero moves once, and then acts."""

    def decide(self, seat: BotSeat, view: View, *, may_flee: bool) -> Command:
        assert view.battle
        hero = next(hero for hero in view.party if hero.is_acting)
        turn, is_any_placed = (view.battle.round, hero.id), any(one.at for one in view.battle.hazards)
        has_moved, self._moved = self._moved == turn, None
        if not (hero.at and is_any_placed) or view.battle.round > MOST_ROUNDS_BY_HAND or first(view, "break_off"):
            return auto_battle(view)
        now = Situation(seat, view, self._tables)
        if now.danger < HARMLESS:
            return auto_battle(view)
        command = None if has_moved else _switch(now) or spells.free_magic(now)
        command = command or (_flight(now) if may_flee else None) or _best_option(now, has_moved=has_moved).command
        if command["do"] in FOOTWORK:
            self._moved = turn
        return command


def _best_option(now: Situation, *, has_moved: bool) -> Option:
    def best() -> Option:
        return max(options, key=lambda option: option.worth)

    options = [Option(0, {"do": "wait", "hero": now.hero.id}), *attacks.shots(now)]
    if not now.battle.round:
        return best()
    magic = list(spells.curses(now))
    options += [*magic, *attacks.blows(now), *attacks.bottles(now)]
    options += attacks.shoves(now, best().worth)
    options += attacks.torch(now, best().worth)
    options += footwork.defences(now, best().worth)
    if not has_moved:
        options += footwork.moves(now, from_afar=max((option.worth for option in magic), default=0))
    return best()


def _switch(now: Situation) -> Command | None:
    """Let a hero of the same seat go first whose turn should come earlier, if the round has any danger."""
    waiting = [hero for hero in now.heroes.values() if now.standing[hero.id].is_waiting and hero.seat == now.hero.seat]
    if sum(now.harms.values()) < HARMLESS * now.party_rp:
        return None
    earliest = min([now.hero, *waiting], key=lambda hero: _place_in_the_round(now, hero))
    choice = first(now.view, "switch", to=earliest.id) if earliest is not now.hero else None
    return choice.command if choice else None


def _place_in_the_round(now: Situation, hero: HeroView) -> int:
    """Return when a hero should act: a backstab needs a friend in place, and a guard needs to know who is left."""
    tactic = tactic_of(now.standing[hero.id], now.tables)
    return 2 if tactic.guards_freely else 1 if tactic.backstabs else 0


def _flight(now: Situation) -> Command | None:
    """Flee from a lost battle, or alone from a likely death with a way out at hand."""
    risk = now.standing[now.hero.id].risk
    if is_beaten(now.view) and now.battle.highest_risk >= ALARMING_RISK:
        things = (one for one in magic_at_hand(now.view, now.tables, Escape) if not one.command.get("target"))
        choice = next(things, None) or first(now.view, "flee")
        return choice.command if choice else None
    if risk and (risk.chance or 0) > FLEES_ALONE_AT_A_RISK_OF and (choice := first(now.view, "flee")):
        return None if {"far", "perilous"} & {*choice.tags} else choice.command
    return None
