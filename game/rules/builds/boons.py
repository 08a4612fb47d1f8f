"""Offers boons for a seal and for every third level, and gives the one that is picked."""

from collections import Counter
from collections.abc import Iterator

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.scenes.interpreter import Scene
from engine.turns.dice import Stream
from engine.values.frozen import frozen
from game.rules.builds.components import Bestowing, Boons, LevelBoon, SealBoon
from game.rules.builds.content import Boon
from game.rules.builds.perks.circumstances import Case
from game.rules.builds.perks.holding import has_boons, is_playable
from game.rules.builds.perks.occasions import occur
from game.rules.core.components import Done
from game.rules.core.figures import figure
from game.rules.core.naming import name_of
from game.rules.core.options import played_alone
from game.rules.heroes.components import Fallen, Hero, Party
from game.rules.heroes.events import LevelGained
from game.rules.heroes.party import class_of, leader_first, living
from game.rules.land.components import Seals
from game.rules.story.events import Sealed

BOONS_OFFERED, LEVELS_A_BOON = 3, 3


@command("boon")
@frozen
class PickBoon:
    boon: str


@command("bestow")
@frozen
class Bestow:
    to: Entity


def boons_of_the_party(world: World) -> list[str]:
    return [name for hero in world.the(Party).heroes for name in (world.find(hero, Boons) or Boons()).boons]


def _takers(world: World, boon: Boon, heroes: list[Entity]) -> list[Entity]:
    return [hero for hero in heroes if world.get(hero, Hero).hero_class not in boon.never]


def _heroes_for(world: World, prompt: SealBoon | LevelBoon) -> list[Entity]:
    if isinstance(prompt, SealBoon):
        return leader_first(world)
    return [] if world.has(prompt.hero, Fallen) else [prompt.hero]


def boons_on_offer(world: World, prompt: SealBoon | LevelBoon) -> list[str]:
    """Return boons that the party lacks, each of another theme while there are enough themes.

    The first is of the theme that it has most of, so that a party which has begun on something can go on with it.
    """
    boons, held, heroes = world.content[Boon], boons_of_the_party(world), _heroes_for(world, prompt)
    themes = Counter(boons[name].theme for name in held)
    open_ones = [
        name
        for name, boon in sorted(boons.items())
        if name not in held and boon.after <= themes[boon.theme] and is_playable(world, boon)
        if _takers(world, boon, heroes)
    ]
    occasion = (
        prompt.site if isinstance(prompt, SealBoon) else f"{world.the(Party).heroes.index(prompt.hero)}/{prompt.level}"
    )
    shuffled = Stream(world.seed, f"boons/{occasion}").shuffled(open_ones)
    leading = sorted(shuffled, key=lambda name: -themes[boons[name].theme])[:1]
    first_of_each: dict[str, str] = {}
    for name in leading + shuffled:
        first_of_each.setdefault(boons[name].theme, name)
    return list(dict.fromkeys([*first_of_each.values(), *shuffled]))[: figure(world, "boons_offered", BOONS_OFFERED)]


def give_boon(world: World, hero: Entity, name: str) -> None:
    title = Text(world.content[Boon][name].name)
    world.set(hero, Boons((*(world.find(hero, Boons) or Boons()).boons, name)))
    world.tell(text("news.boon", hero=name_of(world, hero), boon=title), "gain")
    world.mark("boon", name)
    occur(world, "gain", [Case(hero)], only=f"boon:{name}")


class BoonSystem(System):
    @on(Sealed)
    def offer_for_a_seal(self, world: World, sealed: Sealed) -> None:
        if has_boons(world):
            world.push_after(world.current(Scene)[0], SealBoon(sealed.site))

    @on(LevelGained)
    def offer_for_a_level(self, world: World, gained: LevelGained) -> None:
        if has_boons(world) and gained.level % LEVELS_A_BOON == 0:
            world.push(LevelBoon(gained.hero, gained.level))

    @on(SealBoon)
    @on(LevelBoon)
    def skip_if_needless(self, world: World, prompt: SealBoon | LevelBoon) -> None:
        if played_alone(world) in world.the(Seals).taken or not boons_on_offer(world, prompt):
            world.finish(type(prompt))

    @offers(PickBoon, during=(SealBoon, LevelBoon))
    def offer_boon(self, world: World, prompt: SealBoon | LevelBoon) -> Iterator[Offer]:
        for name in boons_on_offer(world, prompt):
            boon = world.content[Boon][name]
            yield Offer(PickBoon(name), Text(boon.name), detail=Text(boon.about))

    @on(PickBoon)
    def pick_boon(self, world: World, pick: PickBoon) -> None:
        top, boon = world.top(), world.content[Boon][pick.boon]
        assert top
        assert isinstance(top[1], SealBoon | LevelBoon)
        takers = _takers(world, boon, _heroes_for(world, top[1]))
        if len(takers) > 1 and boon.is_personal:
            world.push(Bestowing(pick.boon))
        else:
            world.drop(top[0])
            give_boon(world, takers[0], pick.boon)

    @offers(Bestow, during=Bestowing)
    def offer_bestow(self, world: World, prompt: Bestowing) -> Iterator[Offer]:
        boon = world.content[Boon][prompt.boon]
        for hero in _takers(world, boon, living(world)):
            label = text("do.bestow", hero=name_of(world, hero), kind=Text(class_of(world, hero).name))
            yield Offer(Bestow(hero), label, detail=Text(boon.about))

    @offers(Done, during=Bestowing)
    def offer_to_go_back(self, _world: World, _prompt: Bestowing) -> Iterator[Offer]:
        yield Offer(Done(), Text("do.another_boon"))

    @on(Bestowing)
    def skip_if_nobody_is_left(self, world: World, prompt: Bestowing) -> None:
        if not any(self.offer_bestow(world, prompt)):
            world.finish(Bestowing)

    @on(Bestow)
    def bestow(self, world: World, order: Bestow) -> None:
        boon = world.finish(Bestowing).boon
        world.finish(SealBoon)
        give_boon(world, order.to, boon)
