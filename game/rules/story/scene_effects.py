"""What scenes' verbs do to the party: picking an actor, rolls, rewards and harm."""

from collections.abc import Iterator
from dataclasses import replace

from engine import Check, Entity, Offer, System, Text, World, command, offers, on, text
from engine.scenes.choices import Preview
from engine.scenes.interpreter import Casting, Scene, branch
from engine.scenes.verbs import If
from engine.values.frozen import frozen
from game.rules.combat import verbs as combat_verbs
from game.rules.combat.blows.luck_rolls import luck_check, suffer, try_luck, ward_of
from game.rules.core.dice import throw_rp
from game.rules.core.location import to_scale
from game.rules.core.naming import goods_name, name_of, spell_name
from game.rules.core.units import QUALITIES
from game.rules.heroes.components import Hero, Party
from game.rules.heroes.levels import award_xp
from game.rules.heroes.party import leader_first, living
from game.rules.heroes.qualities import alter_quality, attempt_check, score
from game.rules.heroes.wounds import heal, wound
from game.rules.items import verbs as items_verbs
from game.rules.items.content import Goods, bottle_kinds
from game.rules.items.inventory import find_in_party, use_up
from game.rules.items.loot import give_to_party
from game.rules.items.money import cannot_afford, gain_coins, pay
from game.rules.land import verbs as land_verbs
from game.rules.land.components import Repeat
from game.rules.magic.spell_uses import castable, spend_use
from game.rules.magic.using_items import swallow
from game.rules.story import conditions, verbs
from game.rules.story.components import Picking

BY_CHANCE = ("lot", "player")
PLAIN_CONSEQUENCES: dict[type, str] = {
    combat_verbs.Fight: "fight",
    items_verbs.Shop: "shop",
    items_verbs.Gamble: "gamble",
    land_verbs.Days: "days",
}
KNACKS = (conditions.HasClass, conditions.Has, conditions.Knows)


@command("pick")
@frozen
class PickHero:
    picked: Entity


def actor_of(world: World, scene: Scene | None = None) -> Entity:
    """Return the scene's actor if they are alive, and otherwise the leader."""
    actor = (scene or world.current(Scene)[1]).actor
    return actor if actor in living(world) and actor else leader_first(world)[0]


def _set_actor(world: World, hero: Entity) -> None:
    entity, scene = world.current(Scene)
    world.set(entity, replace(scene, actor=hero))


def _hero_by_rule(world: World, rule: str) -> Entity:
    heroes = leader_first(world)
    if quality := next((quality for quality in QUALITIES if quality == rule), None):
        return max(heroes, key=lambda hero: score(world, hero, quality))
    return next((hero for hero in heroes if world.get(hero, Hero).hero_class == rule), heroes[0])


def caster_of(world: World, spell: str) -> Entity | None:
    return next((hero for hero in leader_first(world) if spell in castable(world, hero)), None)


def _roll_check(world: World, scene: Scene, verb: verbs.RollVerb) -> Check:
    hero = _hero_by_rule(world, verb.quality) if verb.quality and not scene.actor else actor_of(world, scene)
    return attempt_check(world, hero, verb.roll, verb.quality)


def _rp_to_scale(world: World, span: tuple[int, int]) -> tuple[int, int]:
    return to_scale(world, span[0]), to_scale(world, span[1])


class ActorSystem(System):
    @on(Casting)
    def name_the_actor(self, world: World, casting: Casting) -> None:
        party = world.the(Party)
        if hero := casting.scene.actor or party.leader or next(iter(party.heroes), None):
            casting.args["hero"] = name_of(world, hero)

    @on(verbs.Pick)
    def pick(self, world: World, verb: verbs.Pick) -> None:
        heroes = living(world)
        if verb.pick == "player" and len(heroes) > 1:
            world.push(Picking())
        elif verb.pick == "lot":
            _set_actor(world, heroes[world.random("lot", len(heroes))])
        else:
            _set_actor(world, _hero_by_rule(world, verb.pick))

    @offers(PickHero, during=Picking)
    def offer_pick(self, world: World, _prompt: Picking) -> Iterator[Offer]:
        return (Offer(PickHero(hero), name_of(world, hero)) for hero in living(world))

    @on(PickHero)
    def take_pick(self, world: World, pick: PickHero) -> None:
        world.finish(Picking)
        _set_actor(world, pick.picked)

    @on(verbs.Each)
    def play_for_each(self, world: World, verb: verbs.Each) -> None:
        subject = world.current(Scene)[1].subject
        world.push(*(Scene(verb.each, actor=hero, subject=subject) for hero in living(world)))


class SceneRollSystem(System):
    @on(Preview)
    def preview_roll(self, world: World, preview: Preview) -> None:
        verb, scene = preview.verb, preview.scene
        if isinstance(verb, verbs.Pick) and verb.pick in BY_CHANCE:
            preview.is_foreseeable = False
        elif isinstance(verb, verbs.Pick):
            preview.scene = replace(scene, actor=_hero_by_rule(world, verb.pick))
        elif isinstance(verb, verbs.Spend):
            preview.scene = replace(scene, actor=caster_of(world, verb.spend) or scene.actor)
        elif isinstance(verb, verbs.RollVerb) and preview.is_foreseeable:
            preview.check, preview.is_foreseeable = _roll_check(world, scene, verb), False
        elif isinstance(verb, verbs.Luck) and preview.is_foreseeable:
            hero, preview.is_foreseeable = actor_of(world, scene), False
            if not (verb.harm and ward_of(world, hero, verb.harm, None, is_real=False)):
                preview.check = luck_check(world, hero, verb.luck, verb.harm)
                if verb.harm:
                    preview.tags.append("peril")
                    preview.detail = text("detail.leads_to.peril", harm=Text(f"harm.{verb.harm}"))

    @on(Preview)
    def tag_consequences(self, world: World, preview: Preview) -> None:
        """Tag a choice with what it does at once and for certain, which its label says too."""
        verb = preview.verb
        tag = verb.service if isinstance(verb, land_verbs.Service) else PLAIN_CONSEQUENCES.get(type(verb))
        if tag and preview.is_foreseeable:
            preview.tags.append(tag)
            if tag in ("fight", "days"):
                preview.detail = preview.detail or Text(f"detail.leads_to.{tag}")

    @on(Preview)
    def tag_knack(self, _world: World, preview: Preview) -> None:
        """Tag a choice that is open only thanks to a class, a thing or a spell, such as "Let the dwarf…"."""
        if isinstance(preview.verb, If) and any(isinstance(condition, KNACKS) for condition in preview.verb.if_):
            preview.tags.append("knack")

    @on(verbs.RollVerb)
    def roll(self, world: World, verb: verbs.RollVerb) -> None:
        entity, scene = world.current(Scene)
        check = _roll_check(world, scene, verb)
        world.set(entity, replace(scene, actor=check.actor))
        branch(world, verb.success if world.roll(check) else verb.failure)

    @on(verbs.Luck)
    def roll_luck(self, world: World, verb: verbs.Luck) -> None:
        hero = actor_of(world)
        _set_actor(world, hero)
        is_saved = try_luck(world, hero, verb.luck, verb.harm)
        branch(world, verb.success if is_saved else verb.failure)
        if verb.harm and not is_saved:
            suffer(world, hero, verb.harm)


class RewardSystem(System):
    """Gives and takes coins, XP, items, RP and qualities. An encounter met a second time gives nothing."""

    @on(Preview)
    def preview_costs(self, world: World, preview: Preview) -> None:
        verb = preview.verb
        if isinstance(verb, verbs.Pay):
            preview.barred = preview.barred or cannot_afford(world, to_scale(world, verb.pay))
            preview.detail = text("detail.costs", n=to_scale(world, verb.pay))
            preview.tags.append("pay")
        elif isinstance(verb, verbs.Take) and not find_in_party(world, verb.take):
            preview.barred = text("barred.lacks", thing=goods_name(world, verb.take))
        elif isinstance(verb, verbs.Spend) and not caster_of(world, verb.spend):
            preview.barred = text("barred.lacks_spell", spell=spell_name(world, verb.spend))

    @on(verbs.Coins)
    def change_coins(self, world: World, verb: verbs.Coins) -> None:
        if verb.coins < 0:
            pay(world, to_scale(world, -verb.coins))
        elif not world.nearest(Repeat):
            gain_coins(world, to_scale(world, verb.coins))

    @on(verbs.Pay)
    def pay(self, world: World, verb: verbs.Pay) -> None:
        pay(world, to_scale(world, verb.pay))

    @on(verbs.Xp)
    def change_xp(self, world: World, verb: verbs.Xp) -> None:
        if verb.xp < 0 or not world.nearest(Repeat):
            award_xp(world, living(world), to_scale(world, verb.xp))

    @on(verbs.Give)
    def give(self, world: World, verb: verbs.Give) -> None:
        if not world.nearest(Repeat):
            for kind in verb.kinds:
                give_to_party(world, kind, actor_of(world), named=verb.named)

    @on(verbs.Bottles)
    def give_bottles(self, world: World, verb: verbs.Bottles) -> None:
        kinds, stream = bottle_kinds(world.content), "bottles:" + world.current(Scene)[1].passage
        for _ in range(0 if world.nearest(Repeat) else verb.bottles):
            give_to_party(world, kinds[world.random(stream, len(kinds))], actor_of(world))

    @on(verbs.Take)
    def take(self, world: World, verb: verbs.Take) -> None:
        if item := find_in_party(world, verb.take):
            world.tell(text("news.parts_with", item=name_of(world, item)))
            use_up(world, item)

    @on(verbs.Spend)
    def spend(self, world: World, verb: verbs.Spend) -> None:
        if caster := caster_of(world, verb.spend):
            _set_actor(world, caster)
            spend_use(world, caster, verb.spend)
            world.tell(text("news.casts", hero=name_of(world, caster), spell=spell_name(world, verb.spend)))

    @on(verbs.Hurt)
    def hurt(self, world: World, verb: verbs.Hurt) -> None:
        # In a scene played for each hero, one who has already fallen passes nothing on to the leader.
        hero = world.current(Scene)[1].actor or actor_of(world)
        if hero in living(world):
            _set_actor(world, hero)
            wound(
                world, hero, throw_rp(world, _rp_to_scale(world, verb.hurt), "damage", Text("roll.damage"), target=hero)
            )

    @on(verbs.Mend)
    def mend(self, world: World, verb: verbs.Mend) -> None:
        if not world.nearest(Repeat):
            hero = actor_of(world)
            about = text("roll.healing", hero=name_of(world, hero))
            heal(world, hero, throw_rp(world, _rp_to_scale(world, verb.mend), "healing", about, hero))

    @on(verbs.Taste)
    def taste(self, world: World, verb: verbs.Taste) -> None:
        goods = world.content[Goods][verb.drink]
        if "harmful" in goods.tags or not world.nearest(Repeat):
            _set_actor(world, hero := actor_of(world))
            swallow(world, hero, goods)

    @on(verbs.Qualities)
    def change_qualities(self, world: World, verb: verbs.Qualities) -> None:
        for quality, amount in verb.qualities.items():
            if amount < 0 or not world.nearest(Repeat):
                alter_quality(world, actor_of(world), quality, amount)
