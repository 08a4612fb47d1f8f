"""Meetings and battles."""

from engine.texts import Text
from game.bots.careful.habits import Habits, Tables, first, health, legal
from game.bots.careful.heroes import healing, magic_at_hand
from game.content import effects
from game.view.model import BattleView, Command, HeroView, View

CALM_RISK = 0.02
ALARMING_RISK = 0.12
LONGEST_BATTLE = 60
BLESSINGS = (effects.Hide, effects.Phantoms, effects.Boost)
CURSES = (effects.Destroy, effects.Web, effects.Blind)


def meet(view: View, habits: Habits, *, is_bold: bool) -> Command:
    """Anything but a fight, unless there is no other way on."""
    peaceful = ("pass_by", "pay_off", "talk") if habits.sneaks and not is_bold else ()
    return next(choice.command for do in (*peaceful, "attack") for choice in legal(view, do))


def fight(view: View, tables: Tables, habits: Habits, *, may_flee: bool) -> Command:
    battle, hero = view.battle, next(hero for hero in view.party if hero.is_acting)
    assert battle
    if choice := first(view, "break_off"):
        return choice.command
    is_hard = _is_hard(view, battle)
    command = healing(view, tables, below=0.4) if is_hard else None
    if not command and ((may_flee and habits.flees) or battle.round > LONGEST_BATTLE):
        command = _way_out(view, tables, battle, hero)
    return command or (_spell(view, tables, habits, battle) if is_hard else None) or _blow(view, battle, is_hard)


def _is_hard(view: View, battle: BattleView) -> bool:
    """RP are hidden, so a hazard is judged by the wounds that it has taken and still stands."""
    is_tough = any(card.standing and card.wounds >= 15 for card in battle.hazards)
    return (battle.risk or 0) > CALM_RISK or health(view) < 0.6 or is_tough


def _way_out(view: View, tables: Tables, battle: BattleView, hero: HeroView) -> Command | None:
    fighting = [one for one in view.party if not one.fallen and not any(s.id == "status.escaped" for s in one.status)]
    is_lost = len(fighting) * 2 <= len(view.party) or health(view) < 0.3 or battle.round > LONGEST_BATTLE
    if (battle.risk or 0) < ALARMING_RISK and battle.round <= LONGEST_BATTLE:
        return None
    if is_lost and (escape := next(magic_at_hand(view, tables, effects.Escape), None)):
        return escape.command
    is_weakest = hero.rp <= min(one.rp for one in fighting) and hero.rp < 0.5 * hero.max_rp
    flight = first(view, "flee")
    return flight.command if flight and (is_lost or is_weakest) else None


def _spell(view: View, tables: Tables, habits: Habits, battle: BattleView) -> Command | None:
    is_dire = (battle.risk or 0) > ALARMING_RISK
    riddance = (effects.Banish, effects.DriveOff, effects.Impale) if is_dire or habits.relies_on_fear else ()
    crowd = sum(card.standing for card in battle.hazards)
    curses = (effects.Banish,) if habits.relies_on_fear else CURSES if crowd > 1 or is_dire else CURSES[:2]
    for kinds in (BLESSINGS, curses, CURSES[:1], riddance):
        if choice := next(magic_at_hand(view, tables, *kinds), None):
            return choice.command
    return None


def _blow(view: View, battle: BattleView, is_hard: bool) -> Command:
    """Auto-battle plays out the round for everybody, so a hard fight is played hero by hero."""
    if not is_hard and battle.round and (auto := first(view, "auto", rounds=1)):
        return auto.command
    wounds = {card.id: card.wounds for card in battle.hazards}
    for do in ("turn",) * is_hard + (("shoot", "strike") if _has_better_bow(view) else ("strike", "shoot")):
        if blows := list(legal(view, do)):
            return max(blows, key=lambda blow: wounds[blow.command["target"]]).command
    return next(legal(view, "wait")).command


def _has_better_bow(view: View) -> bool:
    blow, shot = first(view, "strike"), first(view, "shoot")
    if not (blow and blow.detail and shot and shot.detail):
        return False
    means = [
        (one.odds.chance if one.odds else 0.5) * _mean(detail)
        for one, detail in ((blow, blow.detail), (shot, shot.detail))
    ]
    return means[1] > 1.1 * means[0]


def _mean(detail: Text) -> float:
    return sum(value for value in detail.args.values() if isinstance(value, int | float)) / 2
