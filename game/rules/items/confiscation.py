"""Captors take the party's gear, and it can be won back."""

from engine import System, Text, World, on
from game.rules.heroes.components import Party
from game.rules.heroes.party import leader_first
from game.rules.items.components import Backpack, Gear, Impounded
from game.rules.items.inventory import owned, put_in_backpack, put_on
from game.rules.items.verbs import Impound


class ImpoundingSystem(System):
    """Takes and returns gear. What holds coins stays, and so does what no shop would buy, such as a story's key."""

    @on(Impound)
    def take_or_return(self, world: World, verb: Impound) -> None:
        if verb.gear == "taken":
            self._take(world)
        elif impounded := world.every(Impounded):
            for item, held in impounded:
                world.remove(item, Impounded)
                owner = held.owner or leader_first(world)[0]
                stowed = put_in_backpack(world, owner, item)
                if held.was_worn and held.owner:
                    put_on(world, owner, stowed)
            world.tell(Text("news.gear_returned"), "gain")

    def _take(self, world: World) -> None:
        for hero in world.the(Party).heroes:
            worn, things = world.get(hero, Gear).worn, list(owned(world, hero))
            taken = [
                item for item, goods in things if goods.sort == "bottle" or not (goods.price is None or goods.capacity)
            ]
            for item in taken:
                world.set(item, Impounded(hero, item in worn))
            kept = tuple(item for item, _ in things if item not in taken)
            world.set(hero, Backpack(kept), Gear(tuple(item for item in worn if item in kept)))
        world.tell(Text("news.gear_taken"), "harm")
