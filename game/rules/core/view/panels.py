"""What mods add to the screen: panels, and the statuses of fighters."""

from dataclasses import dataclass, field

from engine import Entity, Text, World
from game.client.model import BadgeView, Panel
from game.rules.core.view.looks import look_of


@dataclass(slots=True)
class Showing:
    """A proposal: the panels in this seat's view. A handler appends to them, and may not write to the world."""

    seat: str
    panels: list[Panel] = field(default_factory=list)


@dataclass(slots=True)
class Marking:
    """A proposal: the statuses of a hero, a hazard or an ally. Each is named, and drawn on portrait and token."""

    fighter: Entity
    statuses: list[tuple[Text, str]] = field(default_factory=list)

    def add(self, name: Text, look: str) -> None:
        """Add a status. It is drawn by the icon with the id `look`, or else by that look's letter."""
        if not isinstance(name, Text) or not isinstance(look, str):
            raise TypeError('a status is text("ID") and the id of a look')
        self.statuses.append((name, look))


def badges_of(world: World, fighter: Entity) -> list[BadgeView]:
    return [BadgeView(name, look_of(world, look)) for name, look in world.emit(Marking(fighter)).statuses]
