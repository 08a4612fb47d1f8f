"""What the rings of a wild land do in play."""

from engine import ROOT, System, World, answers, counter, on
from engine.scenes.interpreter import Scene
from game.rules.castle.content import Adventure, easiest_first
from game.rules.land.components import Seals
from game.rules.story.events import Sealing
from game.rules.wild.components import Deal
from game.rules.wild.content import HasRingSeals, IsOnTheLand, Ring


class RingSystem(System):
    @on(Sealing)
    def pay_for_a_new_ring(self, world: World, sealing: Sealing) -> None:
        """The first seal of a ring pays more, so that going outward pays better than staying where it is safe."""
        deal = world.find(ROOT, Deal)
        if deal and (ring := deal.ring_of(sealing.site)) and ring not in map(deal.ring_of, world.the(Seals).taken):
            sealing.xp += world.content[Ring][ring].first_seal_xp

    @answers(IsOnTheLand)
    def is_on_the_land(self, world: World, condition: IsOnTheLand, _scene: Scene) -> bool:
        return condition.on_the_land in easiest_first(world.content)

    @answers(HasRingSeals)
    def has_ring_seals(self, world: World, condition: HasRingSeals, _scene: Scene) -> bool:
        """Go by the seals' flags, which a prologue may raise for castles that were not dealt."""
        if not (deal := world.find(ROOT, Deal)):
            return False
        sites = world.content[Adventure]
        rings = [deal.ring_of(site) or sites[site].ring for site in sites if counter(world, f"seal.{site}")]
        return all(rings.count(ring) >= n for ring, n in condition.ring_seals.items())
