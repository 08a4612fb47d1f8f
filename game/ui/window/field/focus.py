"""What the player is weighing: a tile, a choice, and how things would stand after it."""

from engine.grid.points import Point
from engine.values.frozen import frozen
from game.client.model import ChoiceView, IntentView, PreviewView, RiskView
from game.ui.window.field.deeds import WALKS
from game.ui.window.field.scene import Scene


@frozen
class Focus:
    tile: Point | None = None
    choice: ChoiceView | None = None
    preview: PreviewView | None = None
    is_by_mouse: bool = False

    def way(self, scene: Scene) -> tuple[Point, ...]:
        """Return the way that the choice walks. That of a plain move is known with no preview."""
        if self.preview:
            return self.preview.way
        is_walk = self.choice is not None and self.choice.command["do"] in WALKS
        return scene.moves[self.tile].way if is_walk and self.tile and self.tile in scene.moves else ()

    def intents(self, scene: Scene) -> dict[int, IntentView]:
        intents = self.preview.intents if self.preview else scene.intents
        return {hazard: intent for hazard, intent in intents.items() if hazard in scene.figures}

    def new_risk(self, scene: Scene, hero: int) -> RiskView | None:
        """Return a hero's risk after the choice, if it differs from the present one."""
        risk = self.preview.risks.get(hero) if self.preview and hero in scene.figures else None
        return risk if risk and risk != scene.figures[hero].standing.risk else None

    def places(self, scene: Scene) -> dict[int, Point]:
        """Return where each fighter would stand."""
        places = {figure.id: figure.at for figure in scene.figures.values()}
        if not (self.choice and (acting := scene.acting)):
            return places
        if way := self.way(scene):
            places[acting.id] = way[-1]
        do, aimed_at = self.choice.command["do"], scene.standing_at.get(self.tile) if self.tile else None
        if aimed_at and self.preview and do == "swap":
            places |= {acting.id: aimed_at.at, aimed_at.id: acting.at}
        elif aimed_at and self.preview and do == "shove":
            free = [tile for tile in self.preview.tiles if tile not in scene.standing_at and scene.is_open(tile)]
            places[aimed_at.id] = free[-1] if free else aimed_at.at
        return places
