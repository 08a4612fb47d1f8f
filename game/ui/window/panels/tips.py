"""What is said of a spot on the map when it is pointed or looked at."""

from collections.abc import Callable

from engine.grid.points import Point
from engine.window.widgets.prose import Line, Span
from game.client.map_queries import is_lit, tile_at
from game.client.model import FighterView, View
from game.client.travel import route_to
from game.ui.window.battle.cards import armour, facts
from game.ui.window.look.palette import COOL, THEME
from game.ui.window.shell import Shell


def describe(shell: Shell, view: View, point: Point, bestiary: Callable[[], list[FighterView]]) -> list[Line]:
    if view.map is None or not (tile := tile_at(view.map, point)):
        return []
    say = shell.say
    tip: list[Line] = [[Span(shell.word("party"), THEME.accent, True)]] if point == view.map.party else []
    for token in view.map.tokens:
        if token.point == point:
            tip.append([Span(say(token.name), THEME.bright, True)])
            tip += [[Span(say(token.detail), THEME.ink)]] if token.detail else []
            known = bestiary() if token.kind == "hazards" else []
            for card in (card for card in known if card.card in token.look.ids):
                tip += [[Span(armour(shell, card), THEME.ink)], *facts(shell, card)]
                tip += [[Span(say(card.about), THEME.dim)]] if card.about else []
    tip = tip or [[Span(say(tile.name), THEME.ink)]]
    tip += [[Span(say(overlay.name), COOL)] for overlay in view.map.overlays if point in overlay.points]
    if not is_lit(view.map, point):
        tip.append([Span(shell.word("tip.remembered"), THEME.faint)])
    if route := route_to(view, point):
        tip.append([Span(shell.word("tip.route", n=route.moves), COOL)])
    return tip
