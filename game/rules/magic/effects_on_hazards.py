"""Effects that fall on hazards."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from engine import Check, Entity, System, World, answers, on, text
from game.rules.combat.abilities.wariness import is_wary_of
from game.rules.combat.components import Battle, Blinded, Hazard, Out, Weakened, Webbed
from game.rules.combat.driving_off import drive_off
from game.rules.combat.events import BattleEnded, Eliminated, Reaching
from game.rules.combat.fighters import routed_hazards, targets_of
from game.rules.combat.spoils import cut_xp
from game.rules.core.dice import MAIN
from game.rules.core.naming import name_of
from game.rules.core.units import printed
from game.rules.heroes.components import RiskPoints
from game.rules.heroes.wounds import fell, wound
from game.rules.magic import effects
from game.rules.magic.aims import Aim, Source


def _foes(world: World, source: Source, *, without: type | None = None) -> list[Entity]:
    hazards = targets_of(world, source.hero, "spell") if world.nearest(Battle) else []
    hazards = [hazard for hazard in hazards if not is_wary_of(world, hazard, source.spell)]
    return [hazard for hazard in hazards if without is None or not world.has(hazard, without)]


def _at_each(hazards: Iterable[Entity], act: Callable[[Entity], None]) -> Iterator[Aim]:
    return (Aim(hazard, partial(act, hazard)) for hazard in hazards)


def _tell(world: World, wording: str, hazard: Entity) -> None:
    world.tell(text(wording, hazard=name_of(world, hazard)), "gain")


class CurseSystem(System):
    """A hazard is weakened, webbed or blinded once, for the battle. Web and blindness cut the XP of its later death."""

    @answers(effects.Weaken)
    def weaken(self, world: World, effect: effects.Weaken, source: Source) -> Iterator[Aim]:
        def act(hazard: Entity) -> None:
            world.set(hazard, Weakened(effect.weaken))
            _tell(world, "news.weakened", hazard)

        return _at_each(_foes(world, source, without=Weakened), act)

    @answers(effects.Web)
    def web(self, world: World, effect: effects.Web, source: Source) -> Iterator[Aim]:
        def act(hazard: Entity) -> None:
            world.set(hazard, Webbed())
            cut_xp(world, hazard, effect.web)
            halves = world.get(hazard, RiskPoints).now // 2
            world.tell(text("news.webbed", hazard=name_of(world, hazard), rp=printed(halves)), "gain")
            wound(world, hazard, halves, source.hero)

        return _at_each(_foes(world, source, without=Webbed), act)

    @answers(effects.Blind)
    def blind(self, world: World, effect: effects.Blind, source: Source) -> Iterator[Aim]:
        def act(hazard: Entity) -> None:
            world.set(hazard, Blinded(effect.blind))
            cut_xp(world, hazard, effect.share)
            _tell(world, "news.blinded", hazard)

        return _at_each(_foes(world, source, without=Blinded), act)

    @answers(effects.Recall)
    def recall(self, world: World, _effect: effects.Recall, _source: Source) -> Iterator[Aim]:
        def act(hazard: Entity) -> None:
            world.remove(hazard, Out)
            _tell(world, "news.recalled", hazard)

        return _at_each(routed_hazards(world), act)

    @on(BattleEnded)
    def reset_after_battle(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            world.remove(fighter, Weakened, Webbed, Blinded)


class RiddanceSystem(System):
    @answers(effects.Destroy)
    def destroy(self, world: World, effect: effects.Destroy, source: Source) -> Iterator[Aim]:
        def act(hazard: Entity) -> None:
            cut_xp(world, hazard, effect.destroy)
            fell(world, hazard, "dead", source.hero)
            world.emit(Eliminated(hazard, source.spell))

        return _at_each(_foes(world, source), act)

    @answers(effects.Banish)
    def banish(self, world: World, _effect: effects.Banish, source: Source) -> Iterator[Aim]:
        def act(hazard: Entity) -> None:
            world.set(hazard, Out("gone"))
            _tell(world, "news.vanishes", hazard)
            world.emit(Eliminated(hazard, source.spell))

        return _at_each(_foes(world, source), act)

    @answers(effects.DriveOff)
    def drive_off(self, world: World, effect: effects.DriveOff, source: Source) -> Iterator[Aim]:
        hazards = [hazard for hazard in _foes(world, source) if effect.drive_off in world.get(hazard, Hazard).kinds]
        return _at_each(hazards, partial(drive_off, world))

    @answers(effects.Impale)
    def impale(self, world: World, effect: effects.Impale, source: Source) -> Iterator[Aim]:
        def act(hazard: Entity, check: Check) -> None:
            if world.emit(Reaching(source.hero, hazard, is_real=True)).arrives and world.roll(check):
                fell(world, hazard, "dead", source.hero)

        for hazard in _foes(world, source):
            if world.get(hazard, Hazard).card in effect.impale and world.emit(Reaching(source.hero, hazard)).arrives:
                about = text("roll.hit_melee", actor=name_of(world, source.hero), target=name_of(world, hazard))
                check = Check("stake", about, MAIN, effect.need, actor=source.hero, target=hazard)
                yield Aim(hazard, partial(act, hazard, check), check=check)
