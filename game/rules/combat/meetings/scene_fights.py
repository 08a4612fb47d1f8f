"""The meetings and battles that a scene starts."""

from dataclasses import replace

from engine import Entity, System, World, on
from engine.scenes.interpreter import Scene
from game.rules.combat.blows.armour_class import armour_class
from game.rules.combat.blows.hit_and_damage import damage_of, melee_weapon
from game.rules.combat.components import Band, Branches
from game.rules.combat.content import PROOF_AC, Attack, CardChanges
from game.rules.combat.meetings.bands import make_members, meet, start_battle
from game.rules.combat.verbs import Fight, Meet
from game.rules.core.naming import card_in_band
from game.rules.heroes.components import RiskPoints
from game.rules.heroes.party import living
from game.rules.land.components import Repeat
from game.rules.story.components import Double


def _make_doubles(world: World, entity: Entity) -> None:
    band, heroes = world.get(entity, Band), living(world)
    name, cards = band.cards[0][0], []
    for hero in heroes:
        blow = damage_of(world, hero, None, *melee_weapon(world, hero))
        attacks = (Attack((blow.span[0] + blow.bonus, blow.span[1] + blow.bonus)),)
        ac = max(armour_class(world, hero), PROOF_AC + 1)
        cards.append((name, replace(card_in_band(world, band, name), ac=ac, attacks=attacks, hd=0)))
    world.set(entity, replace(band, cards=((name, len(heroes)),)))
    make_members(world, entity, cards)
    for hero, double in zip(heroes, world.get(entity, Band).members, strict=True):
        points = world.get(hero, RiskPoints).now
        world.set(double, Double(hero), RiskPoints(points, points))


class SceneFightSystem(System):
    @on(Fight)
    def fight(self, world: World, verb: Fight) -> None:
        written = Branches(None, verb.won, verb.routed, verb.fled, verb.captured)
        if band := self._band(world, verb.fight, verb.as_, None):
            if verb.doubles and not world.get(band, Band).members:
                _make_doubles(world, band)
            start_battle(world, band, self._branches(world, band, written), has_volley=not verb.surprised)

    @on(Meet)
    def meet(self, world: World, verb: Meet) -> None:
        written = Branches(verb.peace, verb.won, verb.routed, verb.fled, verb.captured)
        if band := self._band(world, verb.meet, verb.as_, verb.aggression):
            meet(world, band, self._branches(world, band, written))

    def _band(
        self, world: World, hazards: dict[str, int] | str, changes: dict[str, CardChanges], aggression: int | None
    ) -> Entity | None:
        scene = world.current(Scene)[1]
        if isinstance(hazards, str):
            if scene.subject and (band := world.find(scene.subject, Band)):
                world.set(scene.subject, replace(band, aggression=aggression or band.aggression))
                return scene.subject
            return None
        cards, changed = tuple(hazards.items()), tuple(changes.items())
        entity = world.spawn(Band(scene.passage, cards, Branches(), aggression=aggression, changes=changed))
        if world.nearest(Repeat):
            world.set(entity, Repeat())
        return entity

    def _branches(self, world: World, band: Entity, written: Branches) -> Branches:
        """Return the verb's branches, and the band's where the verb has none."""
        own = world.get(band, Band).branches
        won, routed = (written.won, written.routed) if written.won else (own.won, written.routed or own.routed)
        return Branches(written.peace, won, routed, written.fled or own.fled, written.captured or own.captured)
