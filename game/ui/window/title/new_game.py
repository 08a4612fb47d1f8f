"""The seed, the preset and the options of a new game."""

from collections.abc import Callable, Mapping
from functools import partial

from engine.errors import SetupError
from engine.texts.catalogue import Text
from engine.turns.seeds import LONGEST_SEED
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.field import Field
from engine.window.widgets.prose import Span, wrap
from engine.window.widgets.scroll import Scroll
from game.client.codex_pages import curses_up_to
from game.client.model import FieldView
from game.client.prose import error_text
from game.client.quick_start import FIRST_PRESET
from game.rules.builds.content import Curse
from game.rules.castle.content import Adventure
from game.rules.core.options import DEFAULT_PRESET, Option, Preset, curse_of, settled_options
from game.rules.core.units import WILD
from game.session.runs.codes import LONGEST_CODE, daily_seed, is_code, read_code, typed_seed
from game.ui.window.dialogs.boxes import Dialog, Message, key_label
from game.ui.window.dialogs.form import Form
from game.ui.window.games import begin_game
from game.ui.window.shell import Shell

WIDTH, NAME_WIDTH, BUTTONS_WIDTH = 100, 26, 31
PRESET, SEED, FIRST_OPTION = 0, 1, 2
WHOLE_LAND = ""


class NewGame(Dialog):
    """The dialog of a new game, starting from the `given` options. With a `host`, the lobby settles the seats."""

    def __init__(
        self,
        shell: Shell,
        given: Mapping[str, str] = {},
        host: Callable[[str | None, Mapping[str, str]], object] | None = None,
    ) -> None:
        super().__init__(shell)
        self._start = host or partial(begin_game, shell)
        content = shell.rules.content
        sites = {name: site.name for name, site in sorted(content[Adventure].items(), key=lambda pair: pair[1].levels)}
        self._presets = content[Preset]
        hidden = ("level", "players", "gm") if host else ("level",)
        self._all_options = {
            **{name: option for name, option in content[Option].items() if name not in hidden},
            "adventure": Option("ui.new.where", {WHOLE_LAND: "ui.new.whole_land", WILD: "ui.new.one_hold", **sites}),
            **{name: option for name, option in content[Option].items() if name == "level"},
        }
        self._given = {"preset": FIRST_PRESET if FIRST_PRESET in self._presets else DEFAULT_PRESET, **given}
        if curse := self._all_options.get("curse"):
            asked = [options.get("curse", "") for options in (given, *(one.options for one in self._presets.values()))]
            opened = max(shell.codex().opened, curse_of(next(iter(curse.values), "")), *map(curse_of, asked))
            self._all_options["curse"] = curses_up_to(content, curse, opened)
        self._seed = Field("", LONGEST_CODE)
        self._cursor = PRESET
        self._scroll = Scroll()
        self._options_shown = 1

    @property
    def _options(self) -> dict[str, Option]:
        """The options that are listed. The last is the level, which only a hold has."""
        is_hold = self._given.get("adventure") == WILD
        return {name: option for name, option in self._all_options.items() if is_hold or name != "level"}

    def type(self, text: str) -> bool:
        if is_code(text):
            self._cursor = SEED
            self._seed.suggest("")
        if self._cursor == SEED:
            self._seed.type(text)
        return self._cursor == SEED

    def act(self, action: str) -> None:
        super().act(action)
        if action == "confirm":
            self._begin()
        elif action in ("up", "down", "switch"):
            self._cursor = (self._cursor + (-1 if action == "up" else 1)) % (FIRST_OPTION + len(self._options))
            option = self._cursor - FIRST_OPTION
            self._scroll.go_to(min(option, max(self._scroll.top, option - self._options_shown + 1)))
        elif self._cursor == SEED:
            self._seed.act(action)
        elif action in ("left", "right"):
            self._turn(self._cursor, 1 if action == "right" else -1)

    def draw(self, canvas: Canvas) -> None:
        shell, theme = self.shell, canvas.theme
        inside = self.box(canvas, shell.word("title.new"), WIDTH, len(self._all_options) + 12)
        self._draw_presets(canvas, inside)
        value = self._draw_name(canvas, inside.row(5), SEED, shell.word("new.seed"))
        typed, beside = value.inset(1).split_columns(-BUTTONS_WIDTH)
        self._seed.draw(canvas, typed, has_focus=self._cursor == SEED)
        x = beside.x + 1
        for name, click in (("spell", self._spell_seed), ("paste", self._paste), ("daily", self._take_daily)):
            x = canvas.button(x, beside.y, [Span(shell.word(f"new.{name}"), theme.accent)], click).right
        canvas.write(value._replace(y=value.y + 1).inset(2), [Span(shell.word("new.seed.about"), theme.dim)])
        settled = self._settled()
        listed = inside.split_rows(8)[1].split_rows(-4)[0]
        self._options_shown = listed.height
        self._scroll.draw_bar(canvas, listed, len(self._options))
        for row, (name, option) in enumerate(list(self._options.items())[self._scroll.top :][: listed.height]):
            index = FIRST_OPTION + self._scroll.top + row
            place = listed.row(row).split_columns(-1)[0]
            value = self._draw_name(canvas, place, index, shell.say(Text(option.name)))
            label = Span(shell.phrase(Text(option.values[settled[name]])), theme.ink)
            canvas.write(value.inset(1), [Span("‹ ", theme.accent), label, Span(" ›", theme.accent)])
            canvas.spots.append(Spot(value, partial(self._turn, index, 1)))
            canvas.spots.append(Spot(value._replace(width=3), partial(self._turn, index, -1)))
        canvas.write(inside.row(-3), [self._advice(canvas, settled)])
        canvas.button(inside.x - 1, inside.bottom - 1, key_label(canvas, "Enter", shell.word("new.begin")), self._begin)

    def _advice(self, canvas: Canvas, settled: Mapping[str, str]) -> Span:
        """Return the keys, or on the row of curses, what the last of them does."""
        shell = self.shell
        if ["preset", "seed", *self._options][self._cursor] != "curse":
            return Span(shell.word("new.keys"), canvas.theme.faint)
        last = (one for one in shell.rules.content[Curse].values() if one.number == curse_of(settled["curse"]))
        return Span(next((shell.say(Text(one.about)) for one in last), shell.word("new.curses")), canvas.theme.dim)

    def _draw_presets(self, canvas: Canvas, rect: Rect) -> None:
        shell, theme = self.shell, canvas.theme
        value = self._draw_name(canvas, rect.row(0), PRESET, shell.word("new.preset"))
        place = value
        for name, preset in self._presets.items():
            is_chosen = name == self._given["preset"]
            label = f"{'●' if is_chosen else '·'} {shell.say(Text(preset.name))}"
            taken, place = place.split_columns(len(label) + 3)
            canvas.write(taken.inset(1), [Span(label, theme.accent if is_chosen else theme.dim, is_chosen)])
            canvas.spots.append(Spot(taken, partial(self._choose_preset, name)))
        about = Rect(value.x + 1, value.y + 1, value.width - 2, 3)
        text = shell.say(Text(self._presets[self._given["preset"]].about))
        canvas.write_lines(about, wrap([Span(text, theme.ink)], about.width))

    def _draw_name(self, canvas: Canvas, rect: Rect, index: int, name: str) -> Rect:
        """Draw a row's name, and return the room for its value."""
        theme, is_current = canvas.theme, index == self._cursor
        left, right = rect.split_columns(NAME_WIDTH)
        if is_current:
            canvas.tint(rect, theme.selected)
        canvas.write(left, [Span("▶ " if is_current else "  ", theme.accent), Span(name, theme.bright)])
        canvas.spots.append(Spot(rect, partial(self._point_at, index)))
        return right

    def _spell_seed(self) -> None:
        """Open a form for the seed, with letters to click on."""
        field = FieldView("seed", Text("ui.new.seed"), "text", 0, LONGEST_SEED)
        self.shell.stage.open(Form(self.shell, [], [field], {"seed": self._seed.text}, self._take_spelt))

    def _take_spelt(self, given: dict[str, int | str]) -> None:
        self._seed.suggest(str(given["seed"]) or self._seed.text)

    def _paste(self) -> None:
        self._cursor = SEED
        self._seed.suggest("")
        self._seed.type(self.shell.stage.clipboard.strip())

    def _take_daily(self) -> None:
        self._seed.suggest(daily_seed())

    def _chosen(self) -> dict[str, str]:
        chosen = {name: value for name, value in self._given.items() if (name, value) != ("adventure", WHOLE_LAND)}
        return {name: value for name, value in chosen.items() if name != "level" or chosen.get("adventure") == WILD}

    def _settled(self) -> dict[str, str]:
        return {"adventure": WHOLE_LAND} | dict(settled_options(self.shell.rules.content, self._chosen()))

    def _point_at(self, index: int) -> None:
        self._cursor = index

    def _choose_preset(self, name: str) -> None:
        """Choose a preset. It takes back the options that it sets itself, and leaves the others."""
        own = {*self._presets[name].options, "preset"}
        self._given = {"preset": name} | {key: value for key, value in self._given.items() if key not in own}
        self._cursor = PRESET

    def _turn(self, index: int, step: int) -> None:
        self._cursor = index
        name = "preset" if index == PRESET else list(self._options)[index - FIRST_OPTION]
        values = list(self._presets if index == PRESET else self._options[name].values)
        now = self._settled()[name]
        value = values[(values.index(now) + step) % len(values)]
        if index == PRESET:
            self._choose_preset(value)
        else:
            self._given[name] = value

    def _begin(self) -> None:
        typed, content = self._seed.text, self.shell.rules.content
        try:
            seed, options = read_code(content, typed) if is_code(typed) else (typed_seed(typed), self._chosen())
        except SetupError as error:
            told = Text("ui.code.bad", {"why": str(error)}) if is_code(typed) else error_text(error)
            self.shell.stage.open(Message(self.shell, told))
        else:
            self._start(seed, options)
