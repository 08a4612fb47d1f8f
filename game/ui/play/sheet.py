"""A hero's sheet. In a battle the hazards' cards follow the heroes."""

from functools import partial

from engine.window.canvas import Canvas
from engine.window.geometry import Rect
from engine.window.prose import Line, Span, wrap
from engine.window.scroll import Scroll
from game.ui.dialogs import Dialog
from game.ui.look.icons import CROWN
from game.ui.look.palette import COOL, THEME
from game.ui.play.battle_panel import card_in_full
from game.ui.play.candidates import modifier
from game.ui.shell import Shell
from game.view.model import HeroView, View

WIDTH, HEIGHT, LEFT_WIDTH = 112, 27, 36
NAME_WIDTH = 18


class Sheet(Dialog):
    def __init__(self, shell: Shell, view: View, page: int) -> None:
        super().__init__(shell)
        self._party = view.party
        self._fighters = [*view.battle.hazards, *view.battle.allies] if view.battle else []
        self._turn_to(page)

    def act(self, action: str) -> None:
        self._scroll.act(action)
        if action in ("left", "right", "switch"):
            self._turn_to(self._page + (-1 if action == "left" else 1))
        elif action in ("back", "sheet", "confirm"):
            self.close()

    def draw(self, canvas: Canvas) -> None:
        shell = self.shell
        inside = self.box(canvas, shell.word("sheet"), WIDTH, HEIGHT)
        tabs, body = inside.split_rows(2)
        names = [shell.say(hero.name)[:16] for hero in self._party] + [shell.word("sheet.cards")] * bool(self._fighters)
        x = tabs.x - 1
        for page, name in enumerate(names):
            is_open = page == self._page
            label = [Span("▶ " * is_open + name, THEME.accent if is_open else THEME.dim, is_open)]
            x = canvas.button(x, tabs.y, label, partial(self._turn_to, page)).right + 1
        canvas.write(tabs.split_columns(-3)[1], [Span("← →", THEME.faint)])
        canvas.rule(tabs.row(1))
        if self._page < len(self._party):
            draw_hero(shell, canvas, body, self._party[self._page], self._scroll)
        else:
            cards = [line for fighter in self._fighters for line in (*card_in_full(shell, fighter), ())]
            _draw_paragraphs(canvas, body, cards, self._scroll)

    def _turn_to(self, page: int) -> None:
        self._page, self._scroll = page % (len(self._party) + bool(self._fighters)), Scroll()


def draw_hero(shell: Shell, canvas: Canvas, rect: Rect, hero: HeroView, scroll: Scroll) -> None:
    left, right = rect.split_columns(min(LEFT_WIDTH, rect.width * 3 // 7))
    canvas.write_lines(left, _numbers(shell, hero))
    _draw_paragraphs(canvas, right, _belongings(shell, hero), scroll)


def _draw_paragraphs(canvas: Canvas, rect: Rect, paragraphs: list[Line], scroll: Scroll) -> None:
    scroll.draw(canvas, rect, [line for text in paragraphs for line in wrap(text, rect.width - 2, hang=4)])


def _numbers(shell: Shell, hero: HeroView) -> list[Line]:
    word = shell.word
    low, high = hero.damage
    facts = {
        "rp": word("out_of", part=hero.rp, whole=hero.max_rp),
        "ac": word("number", n=hero.ac),
        "hit": word("signed", n=hero.hit_bonus),
        "damage": word("range", low=low, high=high),
        "xp": word("out_of", part=hero.xp, whole=hero.next_level_xp) if hero.next_level_xp else str(hero.xp),
        "coins": str(hero.coins),
        **({"conjured": str(hero.conjured_coins)} if hero.conjured_coins else {}),
        "capacity": str(hero.capacity),
    }
    lines: list[Line] = [
        [Span(shell.say(hero.name), THEME.bright, True)],
        [Span(word("sheet.class", hero_class=hero.class_name, level=hero.level), THEME.ink)],
        [Span(f"{CROWN} {word('sheet.leader')}" if hero.is_leader else "", THEME.accent)],
    ]
    for quality in hero.qualities:
        lines.append([*_fact(shell.say(quality.name), f"{quality.score:<3}"), modifier(shell, quality)])
    lines += [(), *(_fact(word(f"sheet.{name}"), value) for name, value in facts.items()), ()]
    return lines + [line for text in hero.status for line in wrap([Span(shell.say(text), COOL)], LEFT_WIDTH - 2)]


def _belongings(shell: Shell, hero: HeroView) -> list[Line]:
    say, word = shell.say, shell.word
    nothing: list[Line] = [[Span(f"  {word('sheet.nothing')}", THEME.faint)]]
    items: list[Line] = [
        [
            Span("● " if item.worn else "  ", THEME.accent),
            Span(say(item.name) + (f" ×{item.count}" if item.count > 1 else ""), THEME.bright),
            Span(f"  {shell.phrase(item.detail)}" if item.detail else "", THEME.dim),
        ]
        for item in sorted(hero.items, key=lambda item: not item.worn)
    ]
    spells: list[Line] = [
        [
            Span(f"  {say(spell.name)} ", THEME.bright),
            Span("∞" if spell.uses is None else f"×{spell.uses}", THEME.accent),
            Span(f"  {say(spell.about)}", THEME.dim),
        ]
        for spell in hero.spells
    ]
    return [
        [Span(word("sheet.items"), THEME.accent, True), Span(f"  {word('sheet.worn')}", THEME.faint)],
        *(items or nothing),
        (),
        [Span(word("sheet.spells"), THEME.accent, True)],
        *(spells or nothing),
    ]


def _fact(name: str, value: str) -> Line:
    return [Span(f"{name} ".ljust(NAME_WIDTH), THEME.dim), Span(value, THEME.bright, True)]
