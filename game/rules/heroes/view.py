"""The heroes' sheets, and the candidates who may become heroes."""

from functools import cache

from msgspec import structs

from engine import Entity, Text, World, text
from engine.ecs.derived import derived
from game.client.model import CandidateView, HeroView, ItemView, QualityView, SpellView
from game.rules.builds.bottles import look_of_bottle
from game.rules.builds.components import Weary
from game.rules.builds.view import property_views, quirk_view, trait_views
from game.rules.combat.blows.armour_class import armour_class
from game.rules.combat.blows.hit_and_damage import damage_of, melee_weapon, shown_damage
from game.rules.combat.components import Invisible, Out
from game.rules.core.location import is_outdoors
from game.rules.core.naming import goods_name, name_of
from game.rules.core.units import QUALITIES, Quality, printed
from game.rules.core.view.panels import badges_of
from game.rules.heroes.candidates import deal_candidates
from game.rules.heroes.components import Candidates, Experience, Fallen, Hero, Party, RiskPoints, Seat
from game.rules.heroes.levels import next_level
from game.rules.heroes.party import class_of
from game.rules.heroes.qualities import modifier, modifier_of, quality_name, score
from game.rules.items.carrying import capacity
from game.rules.items.components import Backpack, Gear, Item, Purse, Unnamed
from game.rules.items.content import Goods
from game.rules.items.descriptions import apparent_kind, describe_item
from game.rules.magic.components import Spellbook
from game.rules.magic.content import Spell
from game.rules.magic.spell_uses import uses_left


def hero_view(world: World, hero: Entity, acting: Entity | None, *, is_gm: bool) -> HeroView:
    sheet = _sheet(world, hero, is_gm)
    return structs.replace(sheet, is_acting=True) if hero == acting else sheet


@derived
def _sheet(world: World, hero: Entity, is_gm: bool) -> HeroView:
    hero_class, experience, points = class_of(world, hero), world.get(hero, Experience), world.get(hero, RiskPoints)
    purse, level = world.get(hero, Purse), next_level(world, hero)
    weapon, span = melee_weapon(world, hero)
    weapon_bonus = world.content[Goods][weapon].hit_bonus if weapon else 0
    badges = badges_of(world, hero)
    return HeroView(
        id=hero,
        name=name_of(world, hero),
        hero_class=world.get(hero, Hero).hero_class,
        class_name=Text(hero_class.name),
        level=experience.level,
        xp=experience.xp,
        next_level_xp=level.xp if level else None,
        rp=printed(points.now),
        max_rp=printed(points.most),
        ac=armour_class(world, hero),
        hit_bonus=hero_class.hit_bonus + modifier(world, hero, "strength") + weapon_bonus,
        damage=shown_damage(damage_of(world, hero, None, weapon, span)),
        coins=purse.coins,
        conjured_coins=purse.conjured,
        capacity=capacity(world, hero, on_foot=not is_outdoors(world)),
        qualities=[_quality_view(quality, score(world, hero, quality)) for quality in QUALITIES],
        items=_item_views(world, hero, is_gm),
        spells=_spell_views(world, hero),
        status=_status(world, hero) + [badge.name for badge in badges],
        fallen=world.has(hero, Fallen),
        is_leader=world.the(Party).leader == hero,
        is_acting=False,
        seat=world.get(hero, Seat).name,
        traits=trait_views(world, hero),
        badges=badges,
    )


@derived
def candidate_views(world: World) -> list[CandidateView]:
    dealt = deal_candidates(world.content, world.seed)
    return [
        CandidateView(
            number,
            Text(dealt[number].name),
            [_quality_view(quality, value) for quality, value in dealt[number].scores.items()],
            list(dealt[number].dice),
            list(dealt[number].classes),
            quirk_view(world, number),
        )
        for number in world.the(Candidates).left
    ]


@cache
def _quality_view(quality: Quality, value: int) -> QualityView:
    return QualityView(quality, quality_name(quality), value, modifier_of(quality, value))


@derived
def _item_views(world: World, hero: Entity, is_gm: bool) -> list[ItemView]:
    return [_item_view(world, hero, item, is_gm) for item in world.get(hero, Backpack).items]


def _item_view(world: World, hero: Entity, item: Entity, is_gm: bool) -> ItemView:
    held, is_worn = world.get(item, Item), item in world.get(hero, Gear).worn
    kind, sort = apparent_kind(world, item), world.content[Goods][held.kind].sort
    is_known_to_gm = is_gm and world.has(item, Unnamed)
    detail = text("gm.in_truth", item=goods_name(world, held.kind)) if is_known_to_gm else describe_item(world, item)
    colour = look.colour if (look := look_of_bottle(world, item)) else None
    return ItemView(
        item, kind, name_of(world, item), detail, held.count, is_worn, sort, property_views(world, item), colour
    )


@derived
def _spell_views(world: World, hero: Entity) -> list[SpellView]:
    spells = [(known, world.content[Spell][known.spell]) for known in world.get(hero, Spellbook).spells]
    return [
        SpellView(known.spell, Text(spell.name), Text(spell.about), spell.level, uses_left(world, known))
        for known, spell in spells
    ]


def _status(world: World, hero: Entity) -> list[Text]:
    fallen, out = world.find(hero, Fallen), world.find(hero, Out)
    states = [fallen and fallen.fate, out and out.reason, world.has(hero, Invisible) and "invisible"]
    states.append(not fallen and world.has(hero, Weary) and "weary")
    return [text(f"status.{state}") for state in states if state]
