"""A mod with one small handler for each hook. docs/reference.md quotes them, and the tests play with it."""

from dataclasses import dataclass

from engine import (
    ROOT,
    Begin,
    Check,
    Checked,
    Offer,
    Registry,
    System,
    World,
    component,
    counter,
    on,
    set_counter,
    text,
)
from game import (
    HALVES,
    Armouring,
    At,
    BattleBegan,
    BattleEnded,
    BattleWon,
    ChestOpened,
    Crossing,
    Damaging,
    Describing,
    Discovered,
    Enlisted,
    Felled,
    HitCheck,
    Intending,
    Item,
    ItemGained,
    LevelGained,
    LuckCheck,
    Marking,
    Naming,
    NerveTest,
    NewDay,
    Panel,
    PanelRow,
    Reached,
    Rested,
    RiskPoints,
    Roaming,
    RoundBegan,
    RoundEnded,
    Routed,
    Sealed,
    Shoved,
    Showing,
    SpellSpent,
    Stepped,
    Struck,
    Targeting,
    Token,
    Turning,
    Wavering,
    Wounded,
    add_item,
    free_tiles,
    heal,
    is_outdoors,
    living,
    name_of,
    position_of,
    rout,
    standing_hazards,
)


@component("hooks.Tally")
@dataclass(frozen=True)
class Tally:
    wins: int = 0


@component("hooks.Dazed")
@dataclass(frozen=True)
class Dazed:
    pass


class HookSystem(System):
    @on(Begin)
    def begin(self, world: World, _begin: Begin) -> None:
        world.set(ROOT, Tally())

    @on(Offer)
    def forbid_camping(self, world: World, offer: Offer) -> None:
        if offer.label.id == "do.camp" and counter(world, "hooks.sleepless"):
            offer.barred = text("hooks.sleepless")

    @on(Check)
    def bless_morale_rolls(self, world: World, check: Check) -> None:
        if check.purpose == "morale":
            check.add(text("hooks.reason"), 1)

    @on(Checked)
    def count_failures(self, world: World, checked: Checked) -> None:
        set_counter(world, "hooks.failures", counter(world, "hooks.failures") + (not checked.success))

    @on(Enlisted)
    def give_a_dagger(self, world: World, enlisted: Enlisted) -> None:
        add_item(world, enlisted.hero, "dagger")

    @on(LevelGained)
    def heal_in_full(self, world: World, gained: LevelGained) -> None:
        heal(world, gained.hero)

    @on(Wounded)
    def cry_out(self, world: World, wounded: Wounded) -> None:
        if wounded.halves >= 10 * HALVES:
            world.tell(text("hooks.cry", who=name_of(world, wounded.target)), "harm")

    @on(Felled)
    def feed_the_victor(self, world: World, felled: Felled) -> None:
        if felled.by in living(world):
            heal(world, felled.by, 1)

    @on(LuckCheck)
    def resist_poison(self, world: World, check: LuckCheck) -> None:
        if check.harm == "poison":
            check.add(text("hooks.reason"), 2)

    @on(SpellSpent)
    def tire_the_caster(self, world: World, spent: SpellSpent) -> None:
        world.set(spent.hero, Dazed())

    @on(ItemGained)
    def count_finds(self, world: World, gained: ItemGained) -> None:
        if gained.giver is None:
            set_counter(world, "hooks.finds", counter(world, "hooks.finds") + 1)

    @on(Naming)
    def call_daggers_trusty(self, world: World, naming: Naming) -> None:
        if world.get(naming.item, Item).kind == "dagger":
            naming.name = text("hooks.trusty", name=naming.name)

    @on(Describing)
    def explain_daggers(self, world: World, describing: Describing) -> None:
        if world.get(describing.item, Item).kind == "dagger":
            describing.line = text("hooks.about_daggers")

    @on(BattleBegan)
    def daze_the_first(self, world: World, _began: BattleBegan) -> None:
        world.set(standing_hazards(world)[0], Dazed())

    @on(RoundBegan)
    def come_round(self, world: World, began: RoundBegan) -> None:
        for fighter, _ in world.every(Dazed) if began.round == 3 else ():
            world.remove(fighter, Dazed)

    @on(RoundEnded)
    def lose_interest(self, world: World, ended: RoundEnded) -> None:
        for hazard in standing_hazards(world) if ended.round == 20 else ():
            rout(world, hazard)

    @on(BattleEnded)
    def clear_heads(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            world.remove(fighter, Dazed)

    @on(BattleWon)
    def count_wins(self, world: World, _won: BattleWon) -> None:
        world.set(ROOT, Tally(world.the(Tally).wins + 1))

    @on(Targeting)
    def spare_the_dazed(self, world: World, targeting: Targeting) -> None:
        if others := [one for one in targeting.targets if not world.has(one, Dazed)]:
            targeting.targets = others

    @on(HitCheck)
    def miss_when_dazed(self, world: World, check: HitCheck) -> None:
        if world.has(check.actor, Dazed):
            check.add(text("hooks.dazed"), -2)

    @on(Armouring)
    def drop_the_guard(self, world: World, armouring: Armouring) -> None:
        if world.has(armouring.fighter, Dazed):
            armouring.add(text("hooks.dazed"), -1)

    @on(Damaging)
    def sharpen_daggers(self, world: World, damaging: Damaging) -> None:
        if damaging.weapon == "dagger":
            damaging.add(text("hooks.reason"), 1 * HALVES)

    @on(Struck)
    def daze_with_a_hammer(self, world: World, blow: Struck) -> None:
        if blow.weapon == "war_hammer":
            world.set(blow.target, Dazed())

    @on(NerveTest)
    def flee_when_dazed(self, world: World, test: NerveTest) -> None:
        if world.has(test.hazard, Dazed):
            rout(world, test.hazard)

    @on(Wavering)
    def steady_outdoors(self, world: World, wavering: Wavering) -> None:
        if wavering.morale and is_outdoors(world):
            wavering.morale += 2

    @on(Turning)
    def turn_the_dazed(self, world: World, turning: Turning) -> None:
        if world.has(turning.hazard, Dazed):
            turning.add(text("hooks.dazed"), 3)

    @on(Routed)
    def jeer(self, world: World, routed: Routed) -> None:
        world.tell(text("hooks.jeer", who=name_of(world, routed.hazard)))

    @on(Intending)
    def pick_on_the_weakest(self, world: World, intending: Intending) -> None:
        if intending.reachable:
            intending.target = min(intending.reachable, key=lambda foe: world.get(foe, RiskPoints).now)

    @on(Shoved)
    def daze_with_a_shove(self, world: World, shoved: Shoved) -> None:
        world.set(shoved.hazard, Dazed())

    @on(Discovered)
    def drop_a_crumb(self, world: World, discovered: Discovered) -> None:
        for at in free_tiles(world, discovered.room)[:1]:
            world.spawn(Token(at.plan, at.x, at.y, "hooks.crumb", "coins"))

    @on(Stepped)
    def pick_up_crumbs(self, world: World, step: Stepped) -> None:
        for token, _ in world.every(Token):
            if position_of(world, token) == At(step.plan, step.x, step.y):
                world.despawn(token)

    @on(Roaming)
    def come_to_look(self, world: World, roaming: Roaming) -> None:
        if roaming.aggression == 2 and not roaming.has_scene and world.random("hooks.curious", 4) == 0:
            roaming.goal = position_of(world, ROOT)

    @on(ChestOpened)
    def sneeze(self, world: World, _opened: ChestOpened) -> None:
        world.tell(text("hooks.sneeze"))

    @on(Reached)
    def count_places(self, world: World, _reached: Reached) -> None:
        set_counter(world, "hooks.places", counter(world, "hooks.places") + 1)

    @on(Crossing)
    def wade(self, world: World, crossing: Crossing) -> None:
        if crossing.terrain == "marsh":
            crossing.add(text("hooks.reason"), 1)

    @on(NewDay)
    def keep_the_sabbath(self, world: World, morning: NewDay) -> None:
        for hero in living(world) if morning.day % 7 == 0 else ():
            heal(world, hero, 2 * HALVES)

    @on(Rested)
    def sleep_at_last(self, world: World, _rested: Rested) -> None:
        set_counter(world, "hooks.sleepless", 0)

    @on(Sealed)
    def lie_awake(self, world: World, sealed: Sealed) -> None:
        set_counter(world, "hooks.sleepless", int(sealed.site == "bone_abbey"))

    @on(Showing)
    def show_wins(self, world: World, showing: Showing) -> None:
        row = PanelRow(text("hooks.wins", n=world.the(Tally).wins))
        showing.panels.append(Panel(text("hooks.panel"), [row]))

    @on(Marking)
    def show_the_daze(self, world: World, marking: Marking) -> None:
        if world.has(marking.fighter, Dazed):
            marking.add(text("hooks.dazed"), "thing")


def setup(registry: Registry) -> None:
    registry.add(Tally, Dazed, HookSystem)
