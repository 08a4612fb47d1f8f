"""How the bot acts in meetings and battles."""

from engine.texts.catalogue import Text
from game.bots.careful.habits import Habits, RulebookTables
from game.bots.careful.heroes import healing, magic_at_hand
from game.bots.careful.view_queries import effect_of, first, health, is_rest_disabled, legal, living
from game.client.model import BattleView, Command, HeroView, View
from game.rules.magic import effects

CALM_RISK = 0.02
ALARMING_RISK = 0.12
LONGEST_BATTLE = 60
FRESH_BELOW_WOUNDS = 5
HEAVY_PRESSURE = 0.3
BLESSINGS = (effects.Hide, effects.Phantoms, effects.Boost)
CURSES = (effects.Destroy, effects.Web, effects.Blind)
# Where uses never come back, these are kept for the worst fights.
KEPT_FOR_DANGER = (effects.Destroy, effects.Banish, effects.Blind, effects.Phantoms)


def meet(view: View, habits: Habits, *, is_desperate: bool) -> Command:
    """Answer a meeting with anything but a fight, unless there is no other way on."""
    peaceful = ("pass_by", "pay_off", "talk") if habits.sneaks and not is_desperate else ()
    return next(choice.command for do in (*peaceful, "attack") for choice in legal(view, do))


def fight(view: View, tables: RulebookTables, habits: Habits, *, may_flee: bool) -> Command:
    battle, hero = view.battle, next(hero for hero in view.party if hero.is_acting)
    assert battle
    if choice := first(view, "break_off"):
        return choice.command
    is_hard = _is_hard(view, battle)
    command = healing(view, tables, below=0.4) if is_hard else None
    if not command and ((may_flee and habits.flees) or battle.round > LONGEST_BATTLE):
        command = _escape(view, tables, battle, hero)
    if not command and is_hard:
        command = _spell(view, tables, habits, battle)
    wants_web = is_rest_disabled(view) and _is_worth_a_web(view, tables, battle)
    if not command and wants_web:
        command = _aimed_magic(view, tables, battle, effects.Web)
    return command or _blow(view, battle, is_by_hand=is_hard or wants_web)


def _is_worth_a_web(view: View, tables: RulebookTables, battle: BattleView) -> bool:
    """Return whether a hero knows a web and a fresh hazard is not in one.

    It costs XP but no uses, so it is for a party that must count every RP.
    """
    is_known = any(effect_of(tables.spells[one.id], effects.Web) for hero in living(view) for one in hero.spells)
    fresh = (card for card in battle.hazards if card.standing and card.wounds < FRESH_BELOW_WOUNDS)
    return is_known and any(Text("status.webbed") not in card.status for card in fresh)


def _aimed_magic(
    view: View, tables: RulebookTables, battle: BattleView, *kinds: type[effects.Effect]
) -> Command | None:
    """Return such magic aimed at the least wounded hazard, which has most to lose."""
    wounds = {card.id: card.wounds for card in battle.hazards}
    commands = (choice.command for choice in magic_at_hand(view, tables, *kinds))
    return min(commands, key=lambda command: wounds.get(command.get("target", 0), 0), default=None)


def _is_hard(view: View, battle: BattleView) -> bool:
    """Return whether a battle needs care.

    RP are hidden, so a hazard is judged by the wounds that it has taken and still stands.
    """
    is_tough = any(card.standing and card.wounds >= 15 for card in battle.hazards)
    return battle.highest_risk > CALM_RISK or health(view) < 0.6 or is_tough


def _fighting(view: View) -> list[HeroView]:
    return [one for one in view.party if not one.fallen and not any(s.id == "status.escaped" for s in one.status)]


def is_beaten(view: View) -> bool:
    """Return whether half of the party is out of the battle, or most of its RP are gone."""
    return len(_fighting(view)) * 2 <= len(view.party) or health(view) < 0.3


def _escape(view: View, tables: RulebookTables, battle: BattleView, hero: HeroView) -> Command | None:
    fighting, is_lost = _fighting(view), is_beaten(view) or battle.round > LONGEST_BATTLE
    alarming = ALARMING_RISK / 3 if view.options["death"] == "final" and not is_lost else ALARMING_RISK
    if battle.highest_risk < alarming and battle.round <= LONGEST_BATTLE:
        return None
    if is_lost and (escape := next(magic_at_hand(view, tables, effects.Escape), None)):
        return escape.command
    is_weakest = hero.rp <= min(one.rp for one in fighting) and hero.rp < 0.5 * hero.max_rp
    flight = first(view, "flee")
    return flight.command if flight and (is_lost or is_weakest) else None


def _spell(view: View, tables: RulebookTables, habits: Habits, battle: BattleView) -> Command | None:
    is_dire = battle.highest_risk > ALARMING_RISK
    crowd = sum(card.standing for card in battle.hazards)
    wants_rid = is_dire or habits.relies_on_fear or (is_rest_disabled(view) and crowd > 2)
    riddance = (effects.Banish, effects.DriveOff, effects.Impale) if wants_rid else ()
    curses = (effects.Banish,) if habits.relies_on_fear else CURSES if crowd > 1 or is_dire else CURSES[:2]
    is_dangerous = battle.highest_risk > 2 * CALM_RISK or _pressure(view, battle) > HEAVY_PRESSURE
    kept = KEPT_FOR_DANGER if view.options["spells"] == "once" and not is_dangerous else ()
    for kinds in (BLESSINGS, curses, CURSES[:1], riddance):
        if command := _aimed_magic(view, tables, battle, *(kind for kind in kinds if kind not in kept)):
            return command
    return None


def _pressure(view: View, battle: BattleView) -> float:
    """Return the share of the party's RP that a round would cost if every known blow hit."""
    facts = (fact for card in battle.hazards if card.standing for fact in card.facts if fact.id == "fact.attacks")
    blows = [span for fact in facts if isinstance(spans := fact.args["spans"], list) for span in spans]
    return sum(map(_mean, blows)) / sum(hero.rp for hero in living(view))


def _blow(view: View, battle: BattleView, *, is_by_hand: bool) -> Command:
    """Return an attack. Auto-battle plays out the round for everybody, so a hard fight is played hero by hero."""
    if not is_by_hand and battle.round and (auto := first(view, "auto", rounds=1)):
        return auto.command
    wounds = {card.id: card.wounds for card in battle.hazards}
    for do in ("turn",) * is_by_hand + (("shoot", "strike") if _has_better_bow(view) else ("strike", "shoot")):
        if blows := list(legal(view, do)):
            # Turning a wounded hazard would waste the blows that it has taken.
            pick = min if do == "turn" else max
            return pick(blows, key=lambda blow: wounds[blow.command["target"]]).command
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
