"""Bottles that can be deduced: a colour for what a drink touches, and a smell for how much good or harm it does."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine import ROOT, Entity, Offer, System, Text, World, answers, on, text
from engine.packs.content import Content, of_content
from engine.turns.dice import Stream
from game.rules.builds.components import Label, Labels
from game.rules.builds.content import BottleColour, BottleSmell, Draught
from game.rules.builds.perks.acts import Deeds
from game.rules.builds.perks.content import NamesABottle
from game.rules.builds.perks.holding import has_boons
from game.rules.builds.perks.targets import Use
from game.rules.core.naming import goods_name, name_of
from game.rules.field.events import Splashed
from game.rules.field.surfaces import stun
from game.rules.items.components import Item, Unnamed
from game.rules.items.content import Goods
from game.rules.items.events import BottleNamed, Describing, ItemMade, Naming
from game.rules.items.inventory import goods_of, party_items
from game.rules.magic.using_items import Drink


class BottleLook(NamedTuple):
    colour: str
    smell: str


@of_content
def bottle_looks(content: Content, seed: str) -> dict[str, BottleLook]:
    """Return the look of each kind of bottle. If there are too few colours or smells, some are dealt twice."""
    draughts = content[Draught]
    colours, smells = (
        Stream(seed, kind.__name__).shuffled(sorted(content[kind])) for kind in (BottleColour, BottleSmell)
    )
    families, grades = (
        sorted({one.family for one in draughts.values()}),
        sorted({one.grade for one in draughts.values()}),
    )
    return {
        kind: BottleLook(
            colours[families.index(one.family) % len(colours)], smells[grades.index(one.grade) % len(smells)]
        )
        for kind, one in draughts.items()
        if colours and smells
    }


def look_of_bottle(world: World, item: Entity) -> BottleLook | None:
    if not (world.has(item, Unnamed) and has_boons(world)):
        return None
    return bottle_looks(world.content, world.seed).get(world.get(item, Item).kind)


def _labels(world: World) -> dict[str, Label]:
    return {label.kind: label for label in (world.find(ROOT, Labels) or Labels()).labels}


def _stick_label(world: World, item: Entity) -> None:
    """Call a bottle what its like is called. What it was called before gives way only to certainty."""
    bottle, label = world.find(item, Unnamed), _labels(world).get(world.get(item, Item).kind)
    if bottle and label and (label.is_sure or not bottle.said):
        world.set(item, replace(bottle, said=label.said))


def is_named_for_sure(world: World, item: Entity) -> bool:
    label = _labels(world).get(world.get(item, Item).kind)
    return label is not None and label.is_sure and world.get(item, Unnamed).said == label.said


class BottleLoreSystem(System):
    @on(BottleNamed)
    def name_its_like(self, world: World, named: BottleNamed) -> None:
        labels = _labels(world)
        if has_boons(world) and (named.is_sure or named.kind not in labels):
            labels[named.kind] = Label(named.kind, named.said, named.is_sure)
            world.set(ROOT, Labels(tuple(labels.values())))
            for item, _ in party_items(world):
                _stick_label(world, item)

    @on(ItemMade)
    def know_a_new_bottle(self, world: World, made: ItemMade) -> None:
        _stick_label(world, made.item)

    @on(Naming)
    def name(self, world: World, naming: Naming) -> None:
        if look := look_of_bottle(world, naming.item):
            bottle, said = Text(world.content[BottleColour][look.colour].name), world.get(naming.item, Unnamed).said
            wording = "name.sure_bottle" if is_named_for_sure(world, naming.item) else "name.said_bottle"
            smell = Text(world.content[BottleSmell][look.smell].name)
            naming.name = (
                text(wording, name=bottle, said=goods_name(world, said))
                if said
                else text("name.smelt_bottle", name=bottle, smell=smell)
            )

    @on(Describing)
    def describe(self, world: World, describing: Describing) -> None:
        """Say which named drinks have this one's colour or smell. That is all that it takes to deduce it."""
        if not (look := look_of_bottle(world, describing.item)) or is_named_for_sure(world, describing.item):
            return
        looks, own = bottle_looks(world.content, world.seed), world.get(describing.item, Item).kind
        known = [(looks[kind], label.said) for kind, label in _labels(world).items() if kind in looks and kind != own]
        line = text("fact.smells", line=describing.line or "", smell=Text(world.content[BottleSmell][look.smell].name))
        for part, wording in enumerate(("fact.same_colour", "fact.same_smell")):
            if alike := [goods_name(world, said) for other, said in known if other[part] == look[part]]:
                line = text(wording, line=line, drinks=alike)
        describing.line = line

    @on(Splashed)
    def sicken(self, world: World, splashed: Splashed) -> None:
        if has_boons(world) and "harmful" in world.content[Goods][splashed.kind].tags:
            stun(world, splashed.hazard)

    @answers(NamesABottle)
    def name_one(self, world: World, _power: NamesABottle, _use: Use) -> Deeds:
        def name(item: Entity) -> None:
            kind = world.get(item, Item).kind
            world.tell(text("news.identified", bottle=name_of(world, item), drink=goods_name(world, kind)))
            world.set(item, replace(world.get(item, Unnamed), said=kind))
            world.emit(BottleNamed(kind, kind, is_sure=True))

        bottles = [item for item, _ in party_items(world) if world.has(item, Unnamed)]
        doubtful = [item for item in bottles if not is_named_for_sure(world, item)]
        for item in sorted(doubtful, key=lambda item: world.get(item, Unnamed).said is not None)[:1]:
            yield partial(name, item)

    @on(Offer)
    def warn_only_of_doubt(self, world: World, offer: Offer) -> None:
        if isinstance(order := offer.command, Drink) and is_named_for_sure(world, order.item):
            offer.warning = Text("warning.harmful") if "harmful" in goods_of(world, order.item).tags else None
