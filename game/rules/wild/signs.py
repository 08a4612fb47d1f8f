"""The sign that a game is played under: how it amends the rules, and how it opens and closes the story."""

from collections.abc import Iterator
from dataclasses import replace

from engine import Check, System, Text, World, answers, on, text
from engine.packs.content import Content
from engine.scenes.interpreter import Scene
from engine.texts.messages import tr
from engine.turns.agenda import Begin, Setup
from game.rules.combat.components import Hazard
from game.rules.combat.events import HitCheck
from game.rules.core.figures import Figuring
from game.rules.core.location import is_outdoors
from game.rules.core.units import Mistakes
from game.rules.field.board.squares import Covering
from game.rules.field.content import Surface
from game.rules.heroes.party import living
from game.rules.land.content import Region, Tile
from game.rules.magic.spell_uses import restore_uses
from game.rules.story.events import Sealed
from game.rules.story.verbs import Epilogues
from game.rules.wild.components import Deal
from game.rules.wild.content import IsUnderSign, Sign


def sign_of(content: Content) -> Sign | None:
    deal = content.dealt(Deal)
    return content[Sign][deal.sign] if deal and deal.sign else None


def regions_under_the_sign(content: Content, _setup: Setup) -> Iterator[tuple[str, Region]]:
    """Yield the regions between the sites, with the sign's tiles."""
    if (sign := sign_of(content)) and sign.land:
        for name, region in content[Region].items():
            if region.wild or name == "place":
                yield name, replace(region, tiles=region.tiles | sign.land)


def sign_mistakes(content: Content, name: str) -> Mistakes:
    for tile, cover in content[Sign][name].covers.items():
        surface = content[Surface][cover]
        if not content[Tile][tile].walkable or surface.is_deep or surface.bars:
            yield ("covers", tile), tr("a sign covers only a walkable tile, and with a surface that can be stood on")


class SignSystem(System):
    before = ("base.Beginning", "base.Seal")

    @on(Begin)
    def announce(self, world: World, _begin: Begin) -> None:
        """Tell the sign before the party is made, so that the party can be made for it."""
        if sign := sign_of(world.content):
            world.tell(text("news.sign", sign=Text(sign.name)), "heading")
            world.tell(Text(sign.text), "story")
            world.tell(Text(sign.about), "journal")

    @answers(IsUnderSign)
    def is_under_sign(self, world: World, condition: IsUnderSign, _scene: Scene) -> bool:
        deal = world.content.dealt(Deal)
        return deal is not None and deal.sign == condition.sign

    @on(Figuring)
    def change_figure(self, world: World, figuring: Figuring) -> None:
        if sign := sign_of(world.content):
            figuring.value = figuring.value * sign.percent.get(figuring.name, 100) // 100
            figuring.value += sign.plus.get(figuring.name, 0)

    @on(Check)
    def add_bonuses(self, world: World, check: Check) -> None:
        for bonus in sign.bonuses if (sign := sign_of(world.content)) else ():
            if sign and bonus.roll == check.purpose and bonus.by in ("both", _side_of(world, check)):
                is_in_reach = not isinstance(check, HitCheck) or check.reach in bonus.reaches
                check.add(Text(sign.name), bonus.amount * is_in_reach)

    @on(Covering)
    def cover_the_ground(self, world: World, covering: Covering) -> None:
        if (sign := sign_of(world.content)) and is_outdoors(world):
            covering.surfaces |= sign.covers

    @on(Sealed)
    def restore_spells(self, world: World, _sealed: Sealed) -> None:
        if (sign := sign_of(world.content)) and sign.seals_restore_spells:
            world.tell(text("news.spells_restored", sign=Text(sign.name)), "gain")
            for hero in living(world):
                restore_uses(world, hero)

    @on(Epilogues)
    def play_epilogue(self, world: World, _verb: Epilogues) -> None:
        if (sign := sign_of(world.content)) and sign.epilogue:
            world.push(Scene(sign.epilogue))


def _side_of(world: World, check: Check) -> str:
    return "hazards" if world.has(check.actor, Hazard) else "party"
