"""The cards that the party has met, with what it has learned of each."""

from functools import partial

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Line, Span, wrap
from engine.window.widgets.scroll import Scroll
from game.client.model import FighterView
from game.rules.combat.content import Card
from game.ui.window.battle.cards import armour, facts
from game.ui.window.dialogs.boxes import Dialog
from game.ui.window.look import pictures
from game.ui.window.look.palette import THEME
from game.ui.window.shell import Shell

WIDTH, HEIGHT, LIST_WIDTH = 118, 28, 38
CARD_WIDTH, CARD_HEIGHT = 28, 13


class BestiaryDialog(Dialog):
    def __init__(self, shell: Shell, cards: list[FighterView]) -> None:
        super().__init__(shell)
        self.cards, self.menu, self._scroll = cards, Menu(), Scroll()

    def act(self, action: str) -> None:
        super().act("back" if action == "bestiary" else action)
        if action in ("page_up", "page_down"):
            self._scroll.act(action)
        else:
            self.menu.act(action, self._rows())

    def draw(self, canvas: Canvas) -> None:
        shell = self.shell
        title = shell.word(
            "bestiary", n=len(self.cards), all=max(len(self.cards), len(shell.rules_in_play.content[Card]))
        )
        listed, page = self.box(canvas, title, WIDTH, HEIGHT).split_columns(LIST_WIDTH)
        if not self.cards:
            canvas.write(listed._replace(width=WIDTH), [Span(shell.word("bestiary.none"), THEME.faint)])
        else:
            self.draw_cards(canvas, listed, page)

    def choose(self, card: FighterView) -> None:
        """A card has been clicked, or chosen with Enter."""

    def draw_cards(self, canvas: Canvas, listed: Rect, page: Rect) -> None:
        shell = self.shell
        self.menu.draw(canvas, listed, self._rows())
        card = self.cards[self.menu.cursor]
        picture, words = page.split_columns(2)[1].split_columns(CARD_WIDTH)
        picture = picture.split_rows(CARD_HEIGHT)[0]
        canvas.picture(picture, pictures.card, shell.gallery, "plain")
        canvas.picture(picture.inset(1), pictures.portrait, shell.gallery, card.look, "well")
        paragraphs: list[Line] = [
            [Span(shell.say(card.name), THEME.accent, True)],
            (),
            [Span(shell.say(card.about) if card.about else "", THEME.bright)],
            (),
            [Span(armour(shell, card), THEME.ink)],
            *(facts(shell, card) or [[Span(shell.word("bestiary.unknown"), THEME.faint)]]),
        ]
        words = words.split_columns(2)[1]
        self._scroll.draw(canvas, words, [line for text in paragraphs for line in wrap(text, words.width - 2)])

    def _rows(self) -> list[Row]:
        return [
            Row(self.shell.say(card.name), partial(self.choose, card), icon=partial(self._draw_token, card))
            for card in self.cards
        ]

    def _draw_token(self, card: FighterView, canvas: Canvas, rect: Rect) -> None:
        canvas.picture(rect, pictures.token, self.shell.gallery, card.look)
