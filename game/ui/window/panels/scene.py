"""The large panel of the play screen: the map, a battle, the candidates, or the hero who shops."""

from collections.abc import Sequence

from engine.grid.points import Point
from engine.turns.news import News
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span, wrap
from engine.window.widgets.scroll import Scroll
from game.client.choices import SHOPPING, offered
from game.client.model import ChoiceView, Command, HeroView, MapView
from game.ui.window.battle.damage import Damage
from game.ui.window.battle.dice_tray import TRAY_HEIGHT, draw_dice_tray, rolls_to_show
from game.ui.window.battle.panel import BattlePanel
from game.ui.window.gm.page import draw_branches
from game.ui.window.look import pictures
from game.ui.window.look.palette import THEME
from game.ui.window.map.backdrops import backdrop, place_of
from game.ui.window.map.labels import name_what_is_seen
from game.ui.window.map.panel import MapPanel
from game.ui.window.panels.candidates import draw_candidates, rows_for
from game.ui.window.panels.choices import ChoicePanel
from game.ui.window.panels.hero_facts import draw_hero
from game.ui.window.panels.traits import draw_boons_on_offer
from game.ui.window.play.controller import Controller
from game.ui.window.shell import Shell

KEY_ROWS = 2
AT_A_PLACE = ("choosing", "picking", "meeting", "at_temple", "gambling")
PLATE_SHAPE = 2.5
"""How many times wider than high the picture of a place is."""


class ScenePanel:
    def __init__(
        self, shell: Shell, controller: Controller, map_panel: MapPanel, choices: ChoicePanel, log: Sequence[News]
    ) -> None:
        self._shell, self._controller, self._map, self._choices = shell, controller, map_panel, choices
        self._battle = BattlePanel(shell, controller.choose)
        self._scroll, self._page_scroll = Scroll(), Scroll()
        self._news: Sequence[News] = ()
        self._earlier_rolls: Sequence[News] = rolls_to_show(log, any_roll=False)[-2:] if controller.view.battle else ()
        self.damage: Damage = {}

    def follow(self, news: Sequence[News], damage: Damage) -> None:
        self._page_scroll = Scroll()
        earlier = rolls_to_show(self._news, any_roll=False) or self._earlier_rolls
        self._news, self.damage, self._earlier_rolls = news, damage, earlier if self._controller.view.battle else ()

    def draw(self, canvas: Canvas, rect: Rect, *, is_walking: bool) -> None:
        shell, view = self._shell, self._controller.view
        entry = self._choices.highlighted if view.prompt else None
        command = entry.command if isinstance(entry, ChoiceView) else {}
        rolls = rolls_to_show(self._news, any_roll=view.battle is not None or view.map is None)
        if view.battle and not self._map.cursor:
            rect, tray = rect.split_rows(-TRAY_HEIGHT)
            self._battle.draw(canvas, rect, view, view.battle, command.get("target"), self.damage)
            draw_dice_tray(shell, canvas, tray, rolls or self._earlier_rolls, are_new=bool(rolls))
            return
        goal = wrap([Span(shell.say(view.goal), THEME.dim)], rect.width - 2)
        above, rect = rect.split_rows(len(goal))
        canvas.write_lines(above.inset(1), goal)
        if view.boons_on_offer and not self._map.cursor:
            marked = command.get("boon", view.boons_on_offer[0].id)
            draw_boons_on_offer(shell, canvas, rect, view, marked, self._pick_boon)
            return
        if (page := self._controller.page).branches and not self._map.cursor:
            draw_branches(shell, canvas, rect, page, self._page_scroll)
            return
        if view.map and not self._hero_in_question():
            rect = self._draw_place(canvas, rect, view.map)
            is_listing = not is_walking or (canvas.pointer is not None and canvas.pointer[0] > rect.right)
            pointed = self._goal(view.map, command) if is_listing else None
            self._draw_map(canvas, rect, view.map, pointed, TRAY_HEIGHT * bool(rolls))
        else:
            if rolls and rect.height - TRAY_HEIGHT < rows_for(view.candidates):
                rolls = []
            self._draw_heroes(canvas, rect.split_rows(rect.height - TRAY_HEIGHT * bool(rolls))[0])
        if rolls:
            draw_dice_tray(shell, canvas, rect.split_rows(-TRAY_HEIGHT)[1], rolls)

    @property
    def has_words(self) -> bool:
        """Whether it shows a sheet or cards to be read, which nothing should cover."""
        view = self._controller.view
        return bool(view.boons_on_offer or view.battle or self._hero_in_question())

    def _pick_boon(self, boon: str) -> None:
        if choice := offered(self._controller.view.prompt, do="boon", boon=boon):
            self._controller.choose(choice)

    def _draw_place(self, canvas: Canvas, rect: Rect, map_view: MapView) -> Rect:
        """Show the inn or the stretch of road where a scene plays, and return the room that is left for the map."""
        view, gallery, metrics = self._controller.view, self._shell.gallery, canvas.metrics
        is_scene = map_view.kind == "land" and view.prompt is not None and view.prompt.kind in AT_A_PLACE
        if not is_scene or self._map.cursor or gallery.look == "letters":
            return rect
        rows = round(rect.width * metrics.cell_width / PLATE_SHAPE / metrics.cell_height)
        picture, rest = rect.split_rows(min(rows, rect.height * 3 // 5))
        canvas.picture(picture, backdrop, gallery, place_of(view), 1.0)
        canvas.rule(rest.row(0), ())
        return rest.split_rows(1)[1]

    def _draw_map(self, canvas: Canvas, rect: Rect, view: MapView, goal: Point | None, covered: int) -> None:
        if view.kind == "plan":
            rect, key = rect.split_rows(-KEY_ROWS)
            name_what_is_seen(self._shell, canvas, key.inset(1), view)
            covered = max(0, covered - KEY_ROWS)
        self._map.draw(canvas, rect, self._controller.view, view, goal, covered)

    def _draw_heroes(self, canvas: Canvas, rect: Rect) -> None:
        shell, view = self._shell, self._controller.view
        if hero := self._hero_in_question():
            canvas.fill(rect, THEME.panel)
            draw_hero(shell, canvas, rect.inset(1, 1), hero, self._scroll)
        elif view.candidates:
            marked = next((one for one in view.candidates if self._choices.is_about(one.name)), None)
            draw_candidates(
                shell, canvas, rect, view.candidates, marked, lambda one: self._choices.open_about(one.name)
            )
        else:
            canvas.picture(rect, pictures.plate, shell.gallery, ("title",), 1.0)

    def _hero_in_question(self) -> HeroView | None:
        """Return the hero whose sheet takes the map's place: who shops, or who picks a spell."""
        view = self._controller.view
        if not view.prompt or view.prompt.kind not in (SHOPPING, "learning") or self._map.cursor:
            return None
        return next((hero for hero in view.party if hero.is_acting or self._choices.is_about(hero.name)), None)

    def _goal(self, view: MapView, command: Command) -> Point | None:
        """Return where on the map a command leads."""
        if command.get("do") == "walk":
            return command["x"], command["y"]
        return next((token.point for token in view.tokens if token.command == command), None)
