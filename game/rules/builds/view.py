"""Traits as a seat is shown them."""

from collections import Counter

from engine import Entity, Text, World, text
from engine.ecs.derived import derived
from engine.turns.seats import waiting_prompt
from game.client.model import TraitView
from game.rules.builds.boons import boons_of_the_party, boons_on_offer
from game.rules.builds.components import Bestowing, LevelBoon, SealBoon
from game.rules.builds.content import Boon, BoonTheme, Property, Quirk, Trait
from game.rules.builds.perks.holding import burdens_of, properties_of, traits_of
from game.rules.builds.quirks import quirk_of_candidate

FEWEST_OF_A_STREAK = 2


def _trait_view(world: World, name: str, trait: Trait) -> TraitView:
    view = TraitView(trait.sort, name, Text(trait.name), Text(trait.about))
    if isinstance(trait, Boon):
        view.theme, view.theme_name = trait.theme, Text(world.content[BoonTheme][trait.theme].name)
    view.is_curse = isinstance(trait, Property) and trait.is_curse
    return view


def trait_views(world: World, hero: Entity) -> list[TraitView]:
    return [_trait_view(world, *pair) for pair in traits_of(world, hero)]


def property_views(world: World, item: Entity) -> list[TraitView]:
    return [_trait_view(world, *pair) for pair in properties_of(world, item)]


def quirk_view(world: World, candidate: int) -> TraitView | None:
    name = quirk_of_candidate(world, candidate)
    return _trait_view(world, name, world.content[Quirk][name]) if name else None


@derived
def burden_views(world: World) -> list[TraitView]:
    return [_trait_view(world, *pair) for pair in burdens_of(world)]


def offered_boon_views(world: World) -> list[TraitView]:
    prompt = waiting_prompt(world)
    names = boons_on_offer(world, prompt) if isinstance(prompt, SealBoon | LevelBoon) else []
    return [
        _trait_view(world, name, world.content[Boon][name])
        for name in ([prompt.boon] if isinstance(prompt, Bestowing) else names)
    ]


def build_name(world: World) -> Text | None:
    """Name the party after the theme that it has most boons of, and after the next if it has two or more of that."""
    themes = Counter(world.content[Boon][name].theme for name in boons_of_the_party(world)).most_common(2)
    if not themes:
        return None
    first, second = (world.content[BoonTheme][theme] for theme, _ in (themes[0], themes[-1]))
    if len(themes) == 1 or themes[1][1] < FEWEST_OF_A_STREAK:
        return Text(first.party)
    return text("name.build", party=Text(first.party), streak=Text(second.streak))
