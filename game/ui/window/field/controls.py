"""Turns keys and clicks on the field into choices.

The arrows have three uses. At first they step the fighter who acts. With a `cursor` they move it, and the list has
what can be done to its tile. While the list `has_focus`, as it does once a target is picked, they move in the list.
"""

from collections.abc import Callable

from msgspec.structs import replace

from engine.grid.points import Point
from engine.texts.catalogue import Text
from game.client.choices import FIGHTING, matching, offered
from game.client.frequent import with_begin
from game.client.keys import STEPS
from game.client.map_queries import tile_at
from game.client.model import ChoiceView, PromptView
from game.ui.window.field.deeds import (
    WALKS,
    at_tile,
    deed_of_a_click,
    deeds_at,
    foes_by_nearness,
    short_list,
    takes_a_tile,
    tile_of,
    tiles_for,
)
from game.ui.window.field.scene import Scene
from game.ui.window.panels.choices import ChoicePanel
from game.ui.window.play.controller import Controller

OWN_KEYS = {"torch": "throw_torch", "next_hero": "switch", "take_back": "take_back"}
"""The field's own actions, with the commands that they need."""


class FieldControls:
    def __init__(self, controller: Controller, choices: ChoicePanel, show_prompt: Callable[[], object]) -> None:
        self._controller, self._choices, self._show_prompt = controller, choices, show_prompt
        self._scene: Scene | None = None
        self.cursor: Point | None = None
        self.aiming: ChoiceView | None = None
        """The choice that waits for a tile."""
        self._is_in_list = False

    @property
    def scene(self) -> Scene | None:
        if not (self._scene and self._scene.view is self._controller.view):
            self._scene = Scene.of(self._controller.view)
        return self._scene

    @property
    def has_focus(self) -> bool:
        """Whether the arrows are the list's."""
        return self._is_in_list or self._choices.is_in_submenu or not (self.cursor or self._is_on_foot)

    @property
    def _is_on_foot(self) -> bool:
        scene, prompt = self.scene, self._controller.view.prompt
        if not (scene and prompt and prompt.choices and scene.battle.round):
            return False
        return prompt.kind == FIGHTING or bool(matching(prompt, do="gm.move"))

    @property
    def mode(self) -> str:
        """The name of what the arrows do now, or nothing if there is only the list."""
        if self.cursor and self._is_in_list and self._choices.highlighted is None:
            return "no_deed"
        if self.cursor:
            return "aiming" if self.aiming else "target" if self._is_in_list else "cursor"
        return "" if not self._is_on_foot else "list" if self.has_focus else "steps"

    def key_actions(self) -> list[str]:
        """Return the field's own actions that would do something now."""
        return [action for action, do in OWN_KEYS.items() if offered(self._controller.view.prompt, do=do)]

    def can_list(self, point: Point) -> bool:
        """Return whether a tile has deeds that are not listed already."""
        return bool(self.scene and not self.aiming and point != self.cursor and deeds_at(self.scene, point))

    def reset(self) -> None:
        self.cursor, self.aiming, self._is_in_list = None, None, False

    def listed(self, prompt: PromptView) -> PromptView:
        """Return the choices to list: those for the cursor's tile, or else the short list."""
        if not (scene := self.scene) or not prompt.choices:
            return with_begin(self._controller.view, prompt) if self._controller.has_seat else prompt
        if self.cursor is None:
            short = short_list(scene, prompt)
            return with_begin(scene.view, short) if self._controller.has_seat else short
        figure, tile = scene.standing_at.get(self.cursor), tile_at(scene.plan, self.cursor)
        deeds = list(filter(None, [self.deed_at(self.cursor)])) if self.aiming else deeds_at(scene, self.cursor)
        title = figure.name if figure else tile.name if tile else prompt.title
        title = at_tile(self.aiming, self.cursor).label if self.aiming else title
        # A kind of its own for each tile puts the list's cursor back on the first row.
        return replace(prompt, kind=f"tile {self.cursor}", title=title, choices=deeds)

    def deed_at(self, point: Point) -> ChoiceView | None:
        """Return what a click on a tile would do now."""
        if not (scene := self.scene):
            return None
        if self.aiming:
            return at_tile(self.aiming, point) if point in tiles_for(scene, self.aiming) else None
        return deed_of_a_click(scene, point)

    def choose(self, choice: ChoiceView) -> None:
        """Take a row of the list. One that needs a tile asks for it."""
        scene, prompt = self.scene, self._controller.view.prompt
        if scene and takes_a_tile(choice) and not choice.barred:
            tiles = tiles_for(scene, choice)
            foes = (foe.at for foe in foes_by_nearness(scene) if foe.at in tiles)
            self._choices.leave_submenus()
            self.aiming = choice
            self.select(next(foes, scene.plan.party), is_in_list=False)
        elif scene and prompt:
            # The controller knows a choice as it was offered, not as it is listed.
            same = (replace(one, warning=choice.warning) for one in prompt.choices if one.command == choice.command)
            self._controller.choose(next((one for one in same if not takes_a_tile(one)), choice))
        else:
            self._controller.choose(choice)

    def click(self, point: Point) -> None:
        self._controller.refusal = None
        if deed := self.deed_at(point):
            self.choose(deed)
        elif self.aiming:
            self._controller.refusal = Text("ui.field.not_there")
        elif self.scene and point in self.scene.standing_at and self.can_list(point):
            self.select(point, is_in_list=True)
        else:
            self.select(None, is_in_list=False)

    def select(self, point: Point | None, *, is_in_list: bool) -> None:
        self.cursor, self._is_in_list = point, is_in_list
        self.aiming = self.aiming if point else None
        self._choices.leave_submenus()
        self._show_prompt()

    def look(self, action: str) -> bool:
        """Show, move or hide the cursor, as one who only watches can too. Return whether the action did."""
        if not (scene := self.scene):
            return False
        if self.cursor and (action == "back" or (action == "look" and not self._is_in_list)):
            self.select(None, is_in_list=False)
        elif action == "look":
            self.select(self.cursor or scene.plan.party, is_in_list=False)
        elif self.cursor and action == "switch":
            self._pick_target(scene, 1)
        elif self.cursor and action in STEPS and not self._is_in_list:
            point = self.cursor[0] + STEPS[action][0], self.cursor[1] + STEPS[action][1]
            self.select(point if scene.bounds.holds(*point) else self.cursor, is_in_list=False)
        else:
            return False
        return True

    def act(self, action: str) -> bool:
        """Do what a key does on the field for one who plays, and return whether it did anything."""
        if not (scene := self.scene):
            return False
        prompt, is_stepping = scene.view.prompt, not (self.has_focus or self.cursor)
        if action == "erase" and is_stepping:
            action = "take_back"
        if action == "take_back":
            self._controller.choose(offered(prompt, do="take_back"))
        elif action == "next_hero":
            self._controller.choose(_next_hero(scene))
        elif action == "torch":
            for torch in filter(takes_a_tile, matching(prompt, do="throw_torch")):
                self.choose(torch)
        elif action == "switch" or (self.cursor and action in ("left", "right")):
            self._pick_target(scene, -1 if action == "left" else 1)
        elif action == "back" and self._is_in_list and not self._choices.is_in_submenu:
            self._is_in_list = False
        elif action == "confirm" and is_stepping:
            self._is_in_list = True
        elif action == "confirm" and self.cursor and not self._is_in_list and not self.deed_at(self.cursor):
            self._is_in_list = not self.aiming and self._choices.highlighted is not None
        elif action in STEPS and is_stepping:
            self._step(scene, (scene.plan.party[0] + STEPS[action][0], scene.plan.party[1] + STEPS[action][1]))
        else:
            return False
        return True

    def _step(self, scene: Scene, point: Point) -> None:
        """Take a step that costs nothing. Any other is only shown, so that a held key does no harm."""
        move, deed, figure = scene.moves.get(point), self.deed_at(point), scene.standing_at.get(point)
        if move and not move.perils and deed and deed.command["do"] in WALKS:
            self.choose(deed)
        elif move or deed or figure:
            self.select(point, is_in_list=figure is not None and figure.side == "hazard")
        elif not scene.field.steps_left:
            self._controller.refusal = Text("ui.field.no_steps")

    def _pick_target(self, scene: Scene, step: int) -> None:
        """Go to the next foe, from the nearest outwards, and then to what else a choice is aimed at."""
        choices = scene.view.prompt.choices if scene.view.prompt else []
        others = filter(None, (tile_of(scene, choice) for choice in choices if not self.aiming))
        if order := list(dict.fromkeys([*(foe.at for foe in foes_by_nearness(scene)), *others])):
            at = order.index(self.cursor) + step if self.cursor in order else 0
            is_choosing = bool(choices) and self._controller.has_seat
            self.select(order[at % len(order)], is_in_list=is_choosing and not self.aiming)


def _next_hero(scene: Scene) -> ChoiceView | None:
    """Return the switch to the next hero in the party's order, so that one key goes round them all."""
    party = [hero.id for hero in scene.view.party]
    at = party.index(scene.field.acting) + 1 if scene.field.acting in party else 0
    switches = (offered(scene.view.prompt, do="switch", to=hero) for hero in party[at:] + party[:at])
    return next(filter(None, switches), None)
