"""The view of the companions, animals and carts that are drawn behind the party in a castle."""

from engine import Entity, World
from engine.ecs.derived import derived
from game.client.model import FollowerView, LookView
from game.rules.core.location import is_outdoors
from game.rules.core.naming import guise_of, name_of
from game.rules.core.view.looks import look_of
from game.rules.heroes.components import Companion, Companions
from game.rules.heroes.party import living
from game.rules.items.carrying import has_drawn_cart
from game.rules.items.components import Item
from game.rules.items.inventory import owned


def look_of_ally(world: World, ally: Entity) -> LookView:
    """Return the look of a companion, an animal, a cart or a phantom."""
    item, companion = world.find(ally, Item), world.find(ally, Companion)
    drawn_as = (guise_of(world, ally, companion.card).look or companion.card) if companion else "phantom"
    return look_of(world, item.kind if item else drawn_as, "beast")


@derived
def follower_views(world: World) -> list[FollowerView]:
    """Return the companions, and outdoors each hero's animal with the cart that it draws."""
    followers = list(world.the(Companions).entities)
    for hero in living(world) if is_outdoors(world) else ():
        for sort in ("animal", "cart") if has_drawn_cart(world, hero) else ("animal",):
            followers += [item for item, goods in owned(world, hero) if goods.sort == sort]
    return [FollowerView(name_of(world, one), look_of_ally(world, one)) for one in followers]
