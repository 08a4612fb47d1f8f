"""Auto-battle. It strikes, shoots and turns, and never spends a spell or a bottle."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from engine import Bounds, Entity, Offer, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.combat.auto_summary import begin_tally, sum_up
from game.rules.combat.blows.hit_and_damage import damage_aimed_at, hit_check, melee_weapon
from game.rules.combat.blows.melee_and_missiles import Shoot, Strike, best_to_strike, most_wounded, why_not_shoot
from game.rules.combat.components import AutoBattle, Battle, HeroTurn, Pursuit
from game.rules.combat.driving_off import Turn, turnable
from game.rules.combat.events import Reach, Reaching, Surprise
from game.rules.combat.fall_risk import Forecast
from game.rules.combat.fighters import current_battle, has_room_to_strike, standing_hazards, targets_of
from game.rules.combat.rounds import RoundSystem, Wait
from game.rules.core.units import in_percent
from game.rules.heroes.components import Seat
from game.rules.heroes.wounds import rp_lost
from game.rules.items.components import Item
from game.rules.items.inventory import goods_of, next_shot, worn

USUAL_THRESHOLD = 5
MOST_ROUNDS = 200


@command("auto")
@frozen
class Auto:
    """Fight by auto-battle for `rounds`, or with 0 to the end. It stops if a death is likelier than `threshold`%."""

    rounds: int
    threshold: int = USUAL_THRESHOLD


def best_action(world: World, hero: Entity) -> Turn | Strike | Shoot | Wait:
    """Choose a hero's action: turn the least wounded hazard possible, or use the better weapon on the most wounded."""
    if hazards := turnable(world, hero):
        return Turn(hero, min(hazards, key=partial(rp_lost, world)))
    battle = current_battle(world)
    options: list[tuple[Fraction, Strike | Shoot]] = []
    if battle.round and has_room_to_strike(world, hero) and (target := best_to_strike(world, hero)):
        arrives = world.emit(Reaching(hero, target)).arrives
        mean = _mean_damage(world, hero, target, "melee", *melee_weapon(world, hero))
        options.append((mean * arrives, Strike(hero, target)))
    bow, shot = worn(world, hero, "missile"), next_shot(world, hero)
    can_shoot = bow and shot and (battle.round or battle.has_volley) and not why_not_shoot(world, hero, bow)
    if bow and shot and can_shoot and (target := most_wounded(world, targets_of(world, hero, "missile"))):
        span = goods_of(world, shot).damage or (0, 0)
        mean = _mean_damage(world, hero, target, "missile", world.get(bow, Item).kind, span)
        options.append((mean * goods_of(world, bow).shots, Shoot(hero, target)))
    return max(options, key=lambda option: option[0])[1] if options else Wait(hero)


def _mean_damage(
    world: World, hero: Entity, target: Entity, reach: Reach, weapon: str | None, span: tuple[int, int]
) -> Fraction:
    check = world.prepare(hit_check(world, hero, target, reach, weapon))
    chance = check.chance if check.odds_known else Fraction(1, 2)
    return chance * (sum(span) + 2 * damage_aimed_at(world, hero, target, weapon, span).bonus)


def _reason_to_stop(world: World, auto: AutoBattle, battle: Battle) -> Text | None:
    if auto.threshold is None:
        return None
    if most_wounded(world, standing_hazards(world)) is None:
        return Text("news.auto_useless")
    if battle.round <= auto.round:
        return None
    if (risk := world.ask(Forecast())) is None:
        return Text("news.auto_unknown")
    if 100 * risk.chance > auto.threshold:
        wording = "news.auto_risky_at_least" if risk.is_at_least else "news.auto_risky"
        return text(wording, n=in_percent(risk.chance, is_at_least=risk.is_at_least))
    if risk.provoked and 100 * risk.provoked > auto.threshold:
        return text("news.auto_provoking", cause=Text(f"risk.if.{risk.cause}"))
    if 100 * risk.worst > auto.threshold:
        return Text("news.auto_crowd")
    feared = world.ask(Forecast(fears_the_unseen=True)) if risk.has_unseen_specials else None
    return Text("news.auto_unseen") if feared and 100 * feared.worst > auto.threshold else None


def _stop(world: World, battle: Entity) -> None:
    world.remove(battle, AutoBattle)
    sum_up(world)


def _seat_to_act(world: World) -> str:
    return world.get(world.current(HeroTurn)[1].hero, Seat).name


class AutoBattleSystem(System):
    """Plays the heroes' turns. It always plays the round that it is asked in, and weighs the risk before later ones.

    Each player asks for their own heroes. Then it stops for all of them as soon as it would for any.
    """

    after = (RoundSystem,)

    @offers(Auto, during=HeroTurn)
    def offer_auto_battle(self, world: World, _turn: HeroTurn) -> Iterator[Offer]:
        barred = None if most_wounded(world, standing_hazards(world)) else Text("barred.proof")
        for rounds, label in ((1, "do.auto_round"), (0, "do.auto_battle")):
            free = {"threshold": Bounds(0, 100)}
            yield Offer(Auto(rounds), Text(label), detail=Text("detail.auto"), barred=barred, free=free)

    @on(Auto)
    def start(self, world: World, order: Auto) -> None:
        entity, battle = world.current(Battle)
        last_round = battle.round + (order.rounds or MOST_ROUNDS) - 1
        auto = AutoBattle(battle.round, last_round, order.threshold, (_seat_to_act(world),))
        if others := world.find(entity, AutoBattle):
            threshold = min(order.threshold, others.threshold or 0)
            auto = AutoBattle(battle.round, min(last_round, others.last_round), threshold, others.seats + auto.seats)
        world.set(entity, auto)
        if not order.rounds:
            begin_tally(world, battle.round)

    @on(HeroTurn)
    def play_turn(self, world: World, turn: HeroTurn) -> None:
        entity, battle = world.current(Battle)
        auto = world.find(entity, AutoBattle)
        if auto is None or not world.nearest(HeroTurn):
            return
        if battle.round > auto.last_round:
            _stop(world, entity)
        elif _seat_to_act(world) not in auto.seats:
            return
        elif reason := _reason_to_stop(world, auto, battle):
            _stop(world, entity)
            world.tell(reason)
        else:
            world.set(entity, replace(auto, round=battle.round))
            world.emit(best_action(world, turn.hero))

    @on(Pursuit)
    def skip_pursuit(self, world: World, pursuit: Pursuit) -> None:
        """Let routed hazards go, but only in a battle that nothing stops, as in the arena."""
        auto, top = world.find(world.current(Battle)[0], AutoBattle), world.top()
        if auto and auto.threshold is None and top and top[1] == pursuit:
            world.finish(Pursuit)

    @on(Surprise)
    def stop_on_surprise(self, world: World, _surprise: Surprise) -> None:
        battle = world.nearest(Battle)
        if battle and (auto := world.find(battle[0], AutoBattle)) and auto.threshold is not None:
            _stop(world, battle[0])
