"""The answers to what scenes ask about the party."""

from engine import System, World, answers
from engine.scenes.interpreter import Scene
from game.rules.core.location import to_scale
from game.rules.heroes.components import Experience, Hero, Party
from game.rules.heroes.party import fallen, living
from game.rules.items.inventory import find_in_party
from game.rules.items.money import pooled_purse
from game.rules.land.components import Calendar, Seals
from game.rules.story import conditions
from game.rules.story.scene_effects import caster_of
from game.rules.story.seals import seals_meant


class ConditionSystem(System):
    @answers(conditions.HasClass)
    def has_class(self, world: World, condition: conditions.HasClass, _scene: Scene) -> bool:
        return any(world.get(hero, Hero).hero_class == condition.class_ for hero in living(world))

    @answers(conditions.Has)
    def has(self, world: World, condition: conditions.Has, _scene: Scene) -> bool:
        return find_in_party(world, condition.has) is not None

    @answers(conditions.Knows)
    def knows(self, world: World, condition: conditions.Knows, _scene: Scene) -> bool:
        return caster_of(world, condition.knows) is not None

    @answers(conditions.HasCoins)
    def has_coins(self, world: World, condition: conditions.HasCoins, _scene: Scene) -> bool:
        return pooled_purse(world).coins >= to_scale(world, condition.coins)

    @answers(conditions.HasSeals)
    def has_seals(self, world: World, condition: conditions.HasSeals, _scene: Scene) -> bool:
        return len(world.the(Seals).taken) >= seals_meant(world, condition.seals)

    @answers(conditions.HasLosses)
    def has_losses(self, world: World, condition: conditions.HasLosses, _scene: Scene) -> bool:
        return len(fallen(world)) + world.the(Party).buried >= condition.losses

    @answers(conditions.FromDay)
    def is_from_day(self, world: World, condition: conditions.FromDay, _scene: Scene) -> bool:
        return world.the(Calendar).day >= condition.day

    @answers(conditions.IsNight)
    def is_night(self, world: World, condition: conditions.IsNight, _scene: Scene) -> bool:
        return world.the(Calendar).night == condition.night

    @answers(conditions.HasXp)
    def has_xp(self, world: World, condition: conditions.HasXp, _scene: Scene) -> bool:
        heroes = living(world)
        return sum(world.get(hero, Experience).xp for hero in heroes) >= condition.xp * len(heroes)

    @answers(conditions.HasOptions)
    def has_options(self, world: World, condition: conditions.HasOptions, _scene: Scene) -> bool:
        return all(world.option(name) == value for name, value in condition.option.items())
