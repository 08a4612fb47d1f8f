"""Plays one game in the terminal, until it ends or the player leaves."""

import contextlib
import difflib
import signal
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from engine.errors import EngineError, RuleError, WriteError
from engine.texts.catalogue import Text, text
from engine.turns.news import GM, News
from game.client import frequent
from game.client.choices import EXPLORING, FIGHTING, Submenu, can_travel, is_exploring, offered
from game.client.chronicle import chronicle, keep_chronicle
from game.client.field_queries import field_of
from game.client.model import ChoiceView, View
from game.client.seating import OneScreen, seat_name
from game.client.settings import read_settings
from game.client.travel import Journey, route_to
from game.session.folders import as_argument, home_folder
from game.session.game_session import GameSession
from game.ui.faults.input_log import InputLog
from game.ui.terminal import rows
from game.ui.terminal.field_briefing import FieldBriefing
from game.ui.terminal.field_menu import takes_any_tile
from game.ui.terminal.keywords import KeywordHandler, Keywords
from game.ui.terminal.line_io import LineIO, Quit, number_in, sentences
from game.ui.terminal.log import log_lines
from game.ui.terminal.menu import RULING, TextMenu
from game.ui.terminal.pages import gm_page, panel, players_codex
from game.ui.terminal.questions import command_for
from game.ui.terminal.surroundings import battle_summary, on_arrival
from game.ui.terminal.travel import pick_destination, pick_walk, step_through

KEYWORDS_THAT_ASK = ("go", "bestiary", "codex", "rules", "dice", "risk", "language")
"""The keywords that ask questions of their own, after which the list is read again."""
CLOSING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class GameLoop:
    """Reads the player's lines and answers them. Unless it `keeps_going`, an unexpected exception ends it."""

    def __init__(self, io: LineIO, game_session: GameSession, *, keeps_going: bool = True) -> None:
        self._keeps_going = keeps_going
        self._input_log = InputLog(read_settings(home_folder()), io.language, game_session)
        io.note = self._input_log.note
        self._seat = OneScreen(game_session, without=frozenset())
        self._io, self._game_session, self._view = io, game_session, self._seat.view()
        self._menu, self._keywords = TextMenu(io, self._seat.preview), Keywords(io, game_session, self._seat)
        self._menu.scene_rows.note(self._seat.log())
        self._journey, self._briefing = Journey(), FieldBriefing(io)
        gm_words: dict[str, KeywordHandler] = {
            "gm": lambda *_: self._turn_to_gm(),
            "page": lambda *_: io.write(gm_page(io, self._seat.page())),
            "undo": lambda _, number: self._take_back(number or 1),
        }
        self._known: dict[str, KeywordHandler] = {
            "go": lambda *_: self._go(),
            **{action: partial(self._act, action) for action in frequent.COMMANDS},
            "odds": lambda _, number: self._explain(number),
            **self._keywords.known,
            **(gm_words if self._seat.has_gm else {}),
            "help": lambda _, number: self._help() if number is None else self._explain(number),
            "back": lambda *_: self._choose(0),
            "quit": lambda *_: _leave(),
        }

    def run(self) -> None:
        io, game_session = self._io, self._game_session
        with contextlib.suppress(Quit, KeyboardInterrupt):
            for notice in game_session.notices:
                io.write_raw(notice)
            seed = Text("ui.menu.hidden") if game_session.hides_seed else text("terminal.seed", seed=game_session.seed)
            io.write([io.say(seed)])
            if self._view.prompt:
                with self._surviving_faults():
                    self._keywords.recent(None if game_session.commands else len(game_session.log()))
                    self._present(None, [])
            while self._view.prompt:
                answer = io.read()
                with self._surviving_faults():
                    self._handle(answer)
        if game_session.outcome:
            self._end()
        else:
            game_session.keep()
            io.write_word_raw("kept", file=as_argument(game_session.run_file or self._keywords.save()))

    @contextlib.contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        io = self._io
        try:
            yield
        except (Quit, BrokenPipeError):
            raise
        except Exception as error:
            if isinstance(error, EngineError) and (not isinstance(error, RuleError) or error.attempt):
                io.write_error(error)
                return
            if not self._keeps_going:
                raise
            io.write_raw(Text("files.fault"))
            io.write_raw(self._input_log.report(error, "terminal"))
            self._view = self._seat.view()
            if self._view.prompt:
                self._menu.show(self._view)

    def _handle(self, answer: str) -> None:
        io, (word, *rest) = self._io, answer.replace("?", "? ").split() or [""]
        numbers = [number_in(part) for part in rest]
        if not answer:
            self._menu.read(self._view, in_full=True)
        elif (number := number_in(answer)) is not None:
            self._choose(number)
        elif not (keyword := io.keyword_in(word, self._known)):
            names = [io.word(f"order.{name}").split()[0] for name in self._known]
            guesses = [io.word("bad.guess", word=name) for name in difflib.get_close_matches(word.lower(), names, 1)]
            io.write([sentences(io.word("bad.word", n=len(self._menu.entries)), *guesses)])
        elif None in numbers or len(numbers) > 1:
            io.write([io.word("bad.after")])
        else:
            before = self._view
            self._known[keyword](before, numbers[0] if numbers else None)
            if keyword in KEYWORDS_THAT_ASK and self._view is before:
                self._menu.forget()
                self._menu.read(before)

    def _choose(self, number: int) -> None:
        io, menu = self._io, self._menu
        if number > len(menu.entries):
            io.write([io.word("bad.number", n=len(menu.entries))])
        elif number == 0:
            if menu.back():
                menu.read(self._view)
            else:
                io.write([io.word("bad.back")])
        elif isinstance(entry := menu.entries[number - 1], Submenu):
            menu.open(entry)
            menu.read(self._view)
        elif takes_any_tile(entry):
            menu.open_tiles(self._view, entry)
            menu.read(self._view)
        else:
            self._give(entry)

    def _act(self, action: str, view: View, _number: int | None) -> None:
        if choice := frequent.choice_for(view, action):
            self._give(choice)
        else:
            self._io.write([self._io.word("bad.not_now")])

    def _give(self, choice: ChoiceView) -> None:
        before = self._view
        if choice == frequent.BEGIN:
            while (wait := frequent.idle_wait(self._view)) and self._apply(wait) is not None:
                pass
            self._present(before, [])
            return
        if (news := self._apply(choice)) is None:
            return
        if not news and choice.command["do"] == "walk" and (step := step_through(before, self._view)):
            news = self._apply(step) or []
            # There is often only a passage behind a door.
            if not news and (onward := offered(self._view.prompt, do="explore")) and not onward.barred:
                news = self._apply(onward) or []
        self._present(before, news)

    def _apply(self, choice: ChoiceView) -> list[News] | None:
        """Give a choice's command and print its news. Return the news, or None if nothing was done."""
        io = self._io
        if choice.barred:
            io.write([sentences(io.word("row.barred", why=io.say(choice.barred)))])
            return None
        if (command := command_for(io, choice, self._keywords.threshold)) is None:
            io.write([io.word("not_done")])
            return None
        try:
            with _uninterrupted():
                news = self._seat.apply(command)
        except WriteError as error:
            io.write_error(error)
            if io.pick(io.say(Text("ui.play_unrecorded")), [io.say(Text("ui.yes"))]) is not None:
                self._game_session.stop_recording()
            return None
        before, self._view = self._view, self._seat.view()
        if not field_of(self._view) or _hazards_of(before).isdisjoint(_hazards_of(self._view)):
            self._briefing.forget_the_battle()
        self._journey.update(before, command, self._view)
        self._menu.scene_rows.note(news)
        io.write(log_lines(io, news, self._keywords.dice))
        return news

    def _present(self, before: View | None, news: list[News]) -> None:
        """Say what a sighted player would see had changed, and then the choices."""
        if self._game_session.acting == GM and not self._seat.is_turned_to_gm:
            self._seat.turn()
            self._view = self._seat.view()
        io, view = self._io, self._view
        if view.prompt is None:
            return
        if len(self._game_session.seats) > 1 and view.prompt.seat != (before and before.prompt and before.prompt.seat):
            io.write([sentences(io.say(text("ui.turn.of", who=seat_name(view.prompt.seat))))])
        if field_of(view):
            if view.prompt.kind in (FIGHTING, RULING):
                io.write(self._briefing.news(view))
        elif view.battle and view.prompt.kind == FIGHTING:
            if before is None or _round_of(before) != _round_of(view):
                io.write(battle_summary(io, view.battle))
        elif view.map and view.prompt.kind == EXPLORING and (before is None or _spot_of(before) != _spot_of(view)):
            if not any(line.kind == "heading" for line in news):
                io.write([sentences(io.say(view.place))])
            io.write(on_arrival(io, view.map))
        io.write(panel(io, one) for one in view.panels if before is None or one not in before.panels)
        if route := route_to(view, self._journey.destination):
            io.write([io.word("go.on", place=route.goal.name)])
        self._menu.show(view)
        self._menu.read(view)

    def _turn_to_gm(self) -> None:
        self._seat.turn()
        self._view = self._seat.view()
        if self._seat.is_turned_to_gm:
            self._io.write([sentences(self._io.say(Text("ui.turn.behind_screen")))])
        self._menu.forget()
        self._present(None, [])

    def _take_back(self, commands: int) -> None:
        self._seat.take_back(commands)
        self._view = self._seat.view()
        self._io.write([self._io.word("taken_back", n=commands)])
        self._menu.forget()
        self._present(None, [])

    def _go(self) -> None:
        io, view = self._io, self._view
        if field_of(view):
            self._open_moves()
        elif not (view.map and can_travel(view.prompt)):
            io.write([io.word("go.not_now")])
        elif is_exploring(view.prompt):
            if walk := pick_walk(io, view, view.map):
                self._menu.forget()
                self._give(walk)
        elif destination := pick_destination(io, view.map, self._journey.destination):
            self._journey.destination = destination
            self._travel()

    def _open_moves(self) -> None:
        view = self._view
        if move := offered(view.prompt, do="move") or offered(view.prompt, do="gm.move"):
            self._menu.show(view)
            self._menu.open_tiles(view, move)
        else:
            self._io.write([self._io.word("field.no_move")])

    def _travel(self) -> None:
        before, news = self._view, list[News]()
        road = self._journey.next_road(before)
        while road and (leg := self._apply(road)) is not None:
            news += leg
            road = self._journey.road_to_take_unasked(self._view, leg)
        if self._view is not before:
            self._menu.forget()
            self._present(before, news)

    def _explain(self, number: int | None) -> None:
        io, entries = self._io, self._menu.entries
        if number and number <= len(entries):
            io.write(rows.in_full(io, self._view, entries[number - 1], self._seat.preview))
        else:
            io.write([io.word("bad.odds", n=len(entries))])

    def _help(self) -> None:
        io = self._io
        io.write([io.word("help"), *(io.word(f"help.{keyword}") for keyword in self._known), io.word("help.terms")])

    def _end(self) -> None:
        io, game_session = self._io, self._game_session
        # The chronicle opens with the book's last words, which a player who made the last move has just heard.
        heard = {io.say(line.text) for line in game_session.latest_news()}
        io.write(["", *(sentences(line) for line in chronicle(game_session, io.language) if line not in heard)])
        players_codex()
        try:
            io.write_word_raw("story_kept", file=str(keep_chronicle(game_session, io.language)))
        except WriteError as error:
            io.write_error(error)


def _round_of(view: View) -> int | None:
    return view.battle.round if view.battle and view.prompt and view.prompt.kind == FIGHTING else None


def _hazards_of(view: View) -> set[int]:
    return {one.id for one in view.battle.hazards} if view.battle else set()


def _spot_of(view: View) -> object:
    return (view.place, view.map.party) if view.map and view.prompt and view.prompt.kind == EXPLORING else None


def _leave() -> None:
    raise Quit


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold back the signals that end the program, or one could fall between a move and its record."""
    held: list[int] = []
    with handling((signal.SIGINT, *CLOSING_SIGNALS), held.append):
        yield
    for number in held[:1]:
        signal.raise_signal(number)


@contextlib.contextmanager
def handling(numbers: Iterable[int], handle: Callable[[int], object]) -> Iterator[None]:
    usual = {number: signal.signal(number, lambda received, _: handle(received)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
