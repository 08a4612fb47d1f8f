"""The quirks that the seed gives its candidates, and how scenes ask about them."""

from dataclasses import replace
from itertools import cycle, islice

from engine import Entity, Offer, System, Text, World, answers, on, text
from engine.ecs.derived import derived
from engine.packs.content import Content
from engine.scenes.choices import Preview
from engine.scenes.interpreter import Scene
from engine.turns.dice import Stream
from game.rules.builds.components import Quirky
from game.rules.builds.content import HasQuirk, PickByQuirk, Quirk
from game.rules.builds.perks.circumstances import Case
from game.rules.builds.perks.holding import has_boons
from game.rules.builds.perks.occasions import occur
from game.rules.core.naming import name_of
from game.rules.field.board.squares import has_field_battles
from game.rules.heroes.candidates import CANDIDATES_DEALT
from game.rules.heroes.creation import Enlist
from game.rules.heroes.events import Enlisted
from game.rules.heroes.party import leader_first


def quirk_of_candidate(world: World, number: int) -> str | None:
    """Return a candidate's quirk. No two have the same, if there are enough to go round."""
    dealt = _dealt(world) if has_boons(world) else []
    return dealt[number] if dealt else None


def deal_quirks(content: Content, seed: str, *, on_the_field: bool) -> list[str]:
    """Return a quirk for each candidate in turn, or none if the packs have none."""
    quirks = [name for name, one in sorted(content[Quirk].items()) if on_the_field or not one.needs_the_field]
    return list(islice(cycle(Stream(seed, "quirks").dealt(quirks, CANDIDATES_DEALT)), CANDIDATES_DEALT))


@derived
def _dealt(world: World) -> list[str]:
    return deal_quirks(world.content, world.seed, on_the_field=has_field_battles(world))


def _hero_with(world: World, quirk: str) -> Entity | None:
    return next((hero for hero in leader_first(world) if world.find(hero, Quirky) == Quirky(quirk)), None)


class QuirkSystem(System):
    @on(Enlisted)
    def give_quirk(self, world: World, enlisted: Enlisted) -> None:
        if enlisted.candidate is not None and (name := quirk_of_candidate(world, enlisted.candidate)):
            hero = enlisted.hero
            world.set(hero, Quirky(name))
            world.tell(text("news.quirk", hero=name_of(world, hero), quirk=Text(world.content[Quirk][name].name)))
            occur(world, "gain", [Case(hero)], only=f"quirk:{name}")

    @on(Offer)
    def note_the_quirk(self, world: World, offer: Offer) -> None:
        if isinstance(offer.command, Enlist) and (name := quirk_of_candidate(world, offer.command.candidate)):
            quirk = world.content[Quirk][name]
            offer.detail = text(
                "detail.quirk", detail=offer.detail or "", name=Text(quirk.name), about=Text(quirk.about)
            )

    @answers(HasQuirk)
    def has_quirk(self, world: World, condition: HasQuirk, _scene: Scene) -> bool:
        return _hero_with(world, condition.quirk) is not None

    @on(PickByQuirk)
    def pick(self, world: World, verb: PickByQuirk) -> None:
        entity, scene = world.current(Scene)
        world.set(entity, replace(scene, actor=_hero_with(world, verb.pick_quirk) or scene.actor))

    @on(Preview)
    def preview_pick(self, world: World, preview: Preview) -> None:
        if isinstance(verb := preview.verb, PickByQuirk):
            preview.scene = replace(preview.scene, actor=_hero_with(world, verb.pick_quirk) or preview.scene.actor)
