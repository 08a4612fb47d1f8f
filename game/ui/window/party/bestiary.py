"""The cards that the party has met, with what it has learned of each."""

from functools import partial

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.field import Field
from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Line, Span, wrap_all
from game.client.model import FighterView, View
from game.rules.combat.content import Card
from game.ui.window.battle.cards import armour, facts
from game.ui.window.dialogs.boxes import Browser, token_icon
from game.ui.window.look import pictures
from game.ui.window.look.palette import THEME
from game.ui.window.panels.tactics import tactic_lines
from game.ui.window.shell import Shell

WIDTH, HEIGHT, LIST_WIDTH = 118, 28, 38
CARD_WIDTH, CARD_HEIGHT = 28, 13


class BestiaryDialog(Browser):
    action = "bestiary"

    def __init__(self, shell: Shell, cards: list[FighterView], search: Field | None = None, *, view: View) -> None:
        super().__init__(shell, search, is_numbered=search is None)
        self.cards, self._view = cards, view

    def shown(self) -> list[FighterView]:
        return self.cards

    def draw(self, canvas: Canvas) -> None:
        shell, met = self.shell, len(self.cards)
        title = shell.word("bestiary", n=met, all=max(met, len(shell.rules_in_play.content[Card])))
        listed, page = self.box(canvas, title, WIDTH, HEIGHT).split_columns(LIST_WIDTH)
        if not self.cards:
            canvas.write(listed._replace(width=WIDTH), [Span(shell.word("bestiary.none"), THEME.faint)])
        else:
            self.draw_cards(canvas, listed, page)

    def choose(self, card: FighterView) -> None:
        """Act on a card that has been clicked, or chosen with Enter."""

    def draw_cards(self, canvas: Canvas, listed: Rect, page: Rect) -> None:
        shell = self.shell
        self.menu.draw(canvas, listed, self.rows())
        card = self.shown()[self.menu.cursor]
        picture, words = page.split_columns(2)[1].split_columns(CARD_WIDTH)
        picture = picture.split_rows(CARD_HEIGHT)[0]
        canvas.picture(picture, pictures.card, shell.gallery, "plain")
        canvas.picture(picture.inset(1), pictures.portrait, shell.gallery, card.look, "well")
        paragraphs: list[Line] = [
            [Span(shell.say(card.name), THEME.accent, True)],
            (),
            [Span(shell.say(card.about) if card.about else "", THEME.bright)],
            (),
            *(line for tactic in tactic_lines(shell, self._view, Card, card.card) for line in (tactic, ())),
            [Span(armour(shell, card), THEME.ink)],
            *(facts(shell, card) or [[Span(shell.word("bestiary.unknown"), THEME.faint)]]),
        ]
        words = words.split_columns(2)[1]
        self.scroll.draw(canvas, words, wrap_all(paragraphs, words.width - 2))

    def rows(self) -> list[Row]:
        return [
            Row(self.shell.say(card.name), partial(self.choose, card), icon=token_icon(self.shell, card.look))
            for card in self.shown()
        ]
