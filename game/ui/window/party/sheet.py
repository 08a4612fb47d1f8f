"""A hero's sheet, as a printed form filled in by hand. In a battle the hazards' cards follow the heroes."""

from functools import partial
from itertools import zip_longest

from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, wrap_all
from engine.window.widgets.scroll import Scroll
from game.client.model import FighterView, HeroView
from game.rules.combat.content import Card
from game.rules.heroes.content import HeroClass
from game.ui.window.battle.cards import card_in_full
from game.ui.window.look import pictures
from game.ui.window.look.heroes import change_face, look_of_hero
from game.ui.window.look.icons import CROWN
from game.ui.window.look.ink_look import as_print
from game.ui.window.look.palette import THEME
from game.ui.window.panels.hero_facts import figures, item_lines, modifier, spell_lines, xp_figure
from game.ui.window.panels.tactics import tactic_lines
from game.ui.window.panels.traits import draw_icons, trait_line, traits_in_play
from game.ui.window.party.hero_tabs import HeroTabs

PORTRAIT_WIDTH, HEAD_HEIGHT, BOX_HEIGHT = 22, 8, 3
GUTTER, STATUS_WIDTH = 3, 24


class Sheet(HeroTabs):
    action = "sheet"

    def names(self) -> list[str]:
        return super().names() + [self.shell.word("sheet.cards")] * bool(self._fighters())

    def turn_to(self, page: int) -> None:
        super().turn_to(page)
        self._scroll = Scroll()

    def act(self, action: str) -> None:
        self._scroll.act(action)
        party = self.controller.view.party
        if action == "confirm" and self.page < len(party):
            change_face(self.shell, party[self.page])
        super().act(action)

    def draw(self, canvas: Canvas) -> None:
        page, party = self.draw_tabs(canvas), self.controller.view.party
        if self.page == len(party):
            cards = [text for fighter in self._fighters() for text in self._card(fighter)]
            self._scroll.draw(canvas, page, wrap_all(cards, page.width - 2, hang=2))
            return
        canvas.fill(page, THEME.panel)
        head, rest = page.inset(1).split_rows(HEAD_HEIGHT)
        boxes, lists = rest.split_rows(BOX_HEIGHT)
        self._draw_head(canvas, head, party[self.page])
        facts = figures(self.shell, party[self.page]).items()
        _draw_boxes(canvas, boxes, {name: [Span(value, THEME.bright, True)] for name, value in facts})
        self._draw_lists(canvas, lists.inset(1), party[self.page])
        if self.shell.gallery.look == "colour":
            canvas.recolour(page, as_print)

    def _fighters(self) -> list[FighterView]:
        battle = self.controller.view.battle
        return battle.fighters if battle else []

    def _card(self, fighter: FighterView) -> list[Line]:
        shell = self.shell
        return [*card_in_full(shell, fighter), *tactic_lines(shell, self.controller.view, Card, fighter.card), ()]

    def _draw_head(self, canvas: Canvas, rect: Rect, hero: HeroView) -> None:
        shell, word = self.shell, self.shell.word
        frame, rest = rect.split_columns(PORTRAIT_WIDTH)
        face = canvas.frame(frame, edge=THEME.dim).inset(-1)
        mood: pictures.Mood = "fallen" if hero.fallen else "well"
        canvas.picture(face, pictures.portrait, shell.gallery, look_of_hero(shell, hero), mood)
        canvas.write(frame.row(-1).inset(1), [Span(f" {word('sheet.face')} ", THEME.faint)], "centre")
        canvas.spots.append(Spot(frame, partial(change_face, shell, hero)))
        leader = f"  {CROWN} {word('sheet.leader')}" * hero.is_leader
        blanks = (
            {word("sheet.name"): shell.say(hero.name) + leader, word("column.class"): shell.say(hero.class_name)},
            {word("sheet.level"): str(hero.level), word("sheet.xp"): xp_figure(shell, hero)},
        )
        for row, pair in enumerate(blanks):
            halves = rest.row(1 + row).inset(1).split_columns(rest.width // 2)
            for area, (name, value) in zip(halves, pair.items(), strict=True):
                dots = Span(" " + "." * max(0, area.width - len(name) - len(value) - 5), THEME.rule)
                canvas.write(area, [Span(f"{name}: ", THEME.accent), Span(value, THEME.bright, True), dots])
        canvas.write(rest.row(3).inset(1), [Span(", ".join(map(shell.phrase, hero.status)), THEME.accent)])
        draw_icons(shell, canvas, rest.row(3).split_columns(STATUS_WIDTH)[1], traits_in_play(hero))
        scores: dict[str, Line] = {
            shell.say(quality.name): [Span(f"{quality.score} ", THEME.bright, True), modifier(shell, quality)]
            for quality in hero.qualities
        }
        _draw_boxes(canvas, rest.split_rows(-BOX_HEIGHT)[1], scores)

    def _draw_lists(self, canvas: Canvas, rect: Rect, hero: HeroView) -> None:
        width = (rect.width - GUTTER - 1) // 2
        things, spells = (wrap_all(texts(self.shell, hero), width, hang=4) for texts in (item_lines, spell_lines))
        if knack := tactic_lines(self.shell, self.controller.view, HeroClass, hero.hero_class):
            spells = [[Span(self.shell.word("knack"), THEME.accent, True)], *wrap_all(knack, width), (), *spells]
        if hero.traits:
            traits = wrap_all((trait_line(self.shell, trait) for trait in hero.traits), width, hang=2)
            spells += [(), [Span(self.shell.word("traits"), THEME.accent, True)], *traits]
        self._scroll.draw_bar(canvas, rect, max(len(things), len(spells)))
        shown = list(zip_longest(things, spells, fillvalue=()))[self._scroll.top :]
        for row in range(rect.height):
            left, right = rect.row(row).split_columns(width + GUTTER)
            for area, line in zip((left, right), shown[row] if row < len(shown) else ((), ()), strict=True):
                canvas.write(area, line or [Span("." * width, THEME.rule)])


def _draw_boxes(canvas: Canvas, rect: Rect, boxes: dict[str, Line]) -> None:
    for index, (name, value) in enumerate(boxes.items()):
        left, right = (rect.width * at // len(boxes) for at in (index, index + 1))
        box = Rect(rect.x + left, rect.y, right - left, rect.height)
        inside = canvas.frame(box, [Span(name, THEME.accent)], THEME.dim)
        canvas.write(inside.inset(-1), value, "centre")
