"""Tells perks of their occasions, and has them act within their limits.

What answers a hazard's attack waits until all hazards have had their turn, so the risk that was shown stays exact.
"""

from collections.abc import Iterable

from engine import ROOT, Entity, System, World, on, text
from engine.ecs.world import Checked
from game.rules.builds.components import Answers, PerkUses, Reacting, Reaction, Stakes
from game.rules.builds.perks.circumstances import Case, holds
from game.rules.builds.perks.content import Occasion, Period
from game.rules.builds.perks.holding import Held, perks_for
from game.rules.builds.perks.targets import AT_HAZARDS, Use, targets_for
from game.rules.combat.components import Battle, Hazard, HazardsDone
from game.rules.combat.events import BattleBegan, BattleEnded, BattleWon, HitCheck, RoundBegan, Routed, Struck
from game.rules.combat.fighters import is_standing, standing_heroes
from game.rules.core.naming import name_of
from game.rules.field.events import Guarded, Shoved, TorchThrown
from game.rules.heroes.events import Felled
from game.rules.land.events import NewDay
from game.rules.magic.events import SpellSpent
from game.rules.story.events import Sealed

GREAT_FROM, FUMBLE_UP_TO = 16, 3
ANSWERS: tuple[Occasion, ...] = ("struck", "missed", "friend_struck", "foe_fumbles")


def occur(world: World, occasion: Occasion, cases: Iterable[Case], only: str | None = None) -> None:
    """Let the perks that are for this occasion act, or `only` those of one trait."""
    if not world.has(ROOT, Stakes):
        return
    reactions = [
        Reaction(held.key, case.fighter, case.foe, case.friend, case.spell)
        for case in cases
        for held in perks_for(world, case.fighter)
        if occasion in held.perk.on and only in (None, held.trait)
        if _is_asked_of_each(held, case) or holds(world, held, case)
    ]
    if reactions and occasion in ANSWERS:
        world.set(ROOT, Answers((*(world.find(ROOT, Answers) or Answers()).reactions, *reactions)))
    elif reactions:
        world.push(*map(Reacting, reactions))


def _is_asked_of_each(held: Held, case: Case) -> bool:
    """Return whether the circumstances are asked about each target, since the occasion has no hazard of its own."""
    return case.foe is None and held.perk.whom in AT_HAZARDS


def _each_hero(world: World, foe: Entity | None = None) -> list[Case]:
    return [Case(hero, foe) for hero in standing_heroes(world)]


def _renew(world: World, *periods: Period) -> None:
    if (uses := world.find(ROOT, PerkUses)) and any(period in periods for period, _ in uses.uses):
        world.set(ROOT, PerkUses(tuple(use for use in uses.uses if use[0] not in periods)))


class OccasionSystem(System):
    after = ("base.Aftermath", "base.Spoils")

    @on(NewDay)
    def dawn(self, world: World, _dawn: NewDay) -> None:
        _renew(world, "day")
        occur(world, "dawn", _each_hero(world))

    @on(Sealed)
    def seal(self, world: World, _sealed: Sealed) -> None:
        _renew(world, "seal")
        occur(world, "seal", _each_hero(world))

    @on(BattleBegan)
    def begin_battle(self, world: World, _began: BattleBegan) -> None:
        _renew(world, "round", "battle")

    @on(RoundBegan)
    def begin_round(self, world: World, _began: RoundBegan) -> None:
        _renew(world, "round")
        occur(world, "round", _each_hero(world))

    @on(BattleWon)
    def win(self, world: World, _won: BattleWon) -> None:
        occur(world, "victory", _each_hero(world))

    @on(Routed)
    def rout(self, world: World, routed: Routed) -> None:
        occur(world, "rout", _each_hero(world, routed.hazard))
        if routed.by:
            occur(world, "turn", [Case(routed.by, routed.hazard)])

    @on(Checked)
    def roll(self, world: World, checked: Checked) -> None:
        check = checked.check
        if not (isinstance(check, HitCheck) and check.actor and check.target and world.has(ROOT, Stakes)):
            return
        total = check.dice.read(check.faces) or 0
        if world.has(check.actor, Hazard):
            case = [Case(check.target, check.actor, check.reach)]
            if not checked.success:
                occur(world, "missed", case)
            if total <= FUMBLE_UP_TO:
                occur(world, "foe_fumbles", case)
        elif not checked.success or total >= GREAT_FROM:
            occasion: Occasion = "great_hit" if checked.success else "fumble" if total <= FUMBLE_UP_TO else "miss"
            case = [Case(check.actor, check.target, check.reach, check.weapon)]
            occur(world, occasion, case)

    @on(Struck)
    def hit(self, world: World, struck: Struck) -> None:
        if not world.has(struck.attacker, Hazard):
            occur(world, "hit", [Case(struck.attacker, struck.target, struck.reach, struck.weapon)])
        elif world.has(ROOT, Stakes):
            occur(world, "struck", [Case(struck.target, struck.attacker, struck.reach)])
            others = (hero for hero in standing_heroes(world) if hero != struck.target)
            occur(world, "friend_struck", (Case(hero, struck.attacker, friend=struck.target) for hero in others))

    @on(Felled)
    def kill(self, world: World, felled: Felled) -> None:
        if felled.by and world.has(felled.target, Hazard) and not world.has(felled.by, Hazard):
            occur(world, "kill", [Case(felled.by, felled.target)])

    @on(SpellSpent)
    def cast(self, world: World, spent: SpellSpent) -> None:
        if world.nearest(Battle):
            occur(world, "cast", [Case(spent.hero, spell=spent.spell)])

    @on(Shoved)
    def shove(self, world: World, shoved: Shoved) -> None:
        occur(world, "shove", [Case(shoved.hero, shoved.hazard)])

    @on(Guarded)
    def guard(self, world: World, guarded: Guarded) -> None:
        occur(world, "guard", [Case(guarded.hero, friend=guarded.friend)])

    @on(TorchThrown)
    def throw_torch(self, world: World, thrown: TorchThrown) -> None:
        occur(world, "torch", [Case(thrown.hero, thrown.hazard)])

    @on(HazardsDone)
    def answer(self, world: World, _done: HazardsDone) -> None:
        if answers := world.find(ROOT, Answers):
            world.remove(ROOT, Answers)
            world.push(*map(Reacting, answers.reactions))

    @on(BattleEnded)
    def drop_answers(self, world: World, _ended: BattleEnded) -> None:
        world.remove(ROOT, Answers)


class ReactionSystem(System):
    """A perk that would do nothing is not told of, and spends no use."""

    @on(Reacting)
    def react(self, world: World, step: Reacting) -> None:
        reaction, fighter = step.reaction, Entity(step.reaction.fighter)
        perks = perks_for(world, fighter) if is_standing(world, fighter) else []
        if not (held := next((one for one in perks if one.key == reaction.perk), None)):
            return
        perk, uses = held.perk, (world.find(ROOT, PerkUses) or PerkUses()).uses
        if perk.times and uses.count((perk.per, held.key)) >= perk.times:
            return
        foe, friend = (_if_there(world, one) for one in (reaction.foe, reaction.friend))
        case = Case(fighter, foe, friend=friend, spell=reaction.spell)
        targets = targets_for(world, perk.whom, case)
        if reaction.foe is None and _is_asked_of_each(held, case):
            # An act that needs no target, such as giving coins, still needs its circumstances.
            targets = [one for one in targets if holds(world, held, case._replace(foe=one))]
            if not targets and not holds(world, held, case):
                return
        use = Use(case, targets, held.name)
        if deeds := [deed for power in perk.powers for deed in world.ask(power, use)]:
            if perk.times:
                world.set(ROOT, PerkUses((*uses, (perk.per, held.key))))
            if "gain" not in perk.on:
                world.tell(text("news.perk", hero=name_of(world, fighter), perk=held.name), "perk")
            for deed in deeds:
                deed()


def _if_there(world: World, number: int | None) -> Entity | None:
    return Entity(number) if number and world.exists(Entity(number)) else None
