"""One game, from where it stands to its end or until the player leaves."""

import contextlib
import difflib
import signal
from collections.abc import Callable, Iterable, Iterator

from engine.errors import EngineError, RuleError, WriteError
from engine.texts.catalogue import Text, text
from engine.turns.news import GM, News
from game.client.choices import EXPLORING, Submenu, has_lurkers, offered
from game.client.chronicle import chronicle, keep_chronicle
from game.client.model import ChoiceView, TokenView, View
from game.client.seating import OneScreen, seat_name
from game.client.settings import read_settings
from game.session.folders import as_argument, home_folder
from game.session.game_session import GameSession
from game.ui.faults.input_log import InputLog
from game.ui.terminal import rows
from game.ui.terminal.asking import command_for
from game.ui.terminal.going import pick_goal, pick_walk, road_to, step_through
from game.ui.terminal.menu import FIGHTING, SpokenMenu
from game.ui.terminal.orders import Order, Orders
from game.ui.terminal.pages import panel
from game.ui.terminal.surroundings import glance, line_up
from game.ui.terminal.telling import told
from game.ui.terminal.voice import Quit, Voice, number_in, sentences

UNEVENTFUL = {"news.sets_out", "news.fork", "news.camp", "news.day", "news.nightfall", "news.healed"}
"""A journey goes on through a fork if nothing else was told on the way."""
ORDERS_THAT_ASK = ("go", "bestiary", "rules", "dice", "risk", "language")
"""After these the list is read again."""
CLOSING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class GameLoop:
    """Unless it `keeps_going`, an unexpected exception ends it."""

    def __init__(self, voice: Voice, game_session: GameSession, *, keeps_going: bool = True) -> None:
        self._keeps_going, self._input_log = (
            keeps_going,
            InputLog(read_settings(home_folder()), voice.language, game_session),
        )
        voice.note = self._input_log.note
        self._place = OneScreen(game_session, without=frozenset())
        self._voice, self._game_session, self._view = voice, game_session, self._place.view()
        self._menu, self._orders = SpokenMenu(voice), Orders(voice, game_session, self._place)
        self._goal: TokenView | None = None
        self._known: dict[str, Order] = {
            "go": lambda *_: self._go(),
            "odds": lambda _, number: self._explain(number),
            **self._orders.known,
            **({"gm": lambda *_: self._turn_to_gm()} if self._place.has_gm else {}),
            "help": lambda _, number: self._help() if number is None else self._explain(number),
            "back": lambda *_: self._choose(0),
            "quit": lambda *_: _leave(),
        }

    def run(self) -> None:
        voice, game_session = self._voice, self._game_session
        with contextlib.suppress(Quit, KeyboardInterrupt):
            for notice in game_session.notices:
                voice.verbatim(notice)
            seed = (
                voice.say(Text("ui.menu.hidden"))
                if game_session.hides_seed
                else voice.own("seed", seed=game_session.seed)
            )
            voice.tell([seed])
            if self._view.prompt:
                with self._keeping_the_game():
                    self._orders.recent(None if game_session.commands else len(game_session.log()))
                    self._present(None, [])
            while self._view.prompt:
                answer = voice.read()
                with self._keeping_the_game():
                    self._obey(answer)
        if game_session.outcome:
            self._end()
        else:
            game_session.keep()
            voice.quote("kept", file=as_argument(game_session.run_file or self._orders.save()))

    @contextlib.contextmanager
    def _keeping_the_game(self) -> Iterator[None]:
        voice = self._voice
        try:
            yield
        except (Quit, BrokenPipeError):
            raise
        except Exception as error:
            if isinstance(error, EngineError) and (not isinstance(error, RuleError) or error.attempt):
                voice.complain(error)
                return
            if not self._keeps_going:
                raise
            voice.verbatim(Text("files.fault"))
            voice.verbatim(self._input_log.report(error, "terminal"))
            self._view = self._place.view()
            if self._view.prompt:
                self._menu.show(self._view)

    def _obey(self, answer: str) -> None:
        voice, (word, *rest) = self._voice, answer.replace("?", "? ").split() or [""]
        numbers = [number_in(part) for part in rest]
        if not answer:
            self._menu.read(self._view, in_full=True)
        elif (number := number_in(answer)) is not None:
            self._choose(number)
        elif not (order := voice.order_in(word, self._known)):
            names = [voice.own(f"order.{name}").split()[0] for name in self._known]
            guesses = [voice.own("bad.guess", word=name) for name in difflib.get_close_matches(word.lower(), names, 1)]
            voice.tell([sentences(voice.own("bad.word", n=len(self._menu.entries)), *guesses)])
        elif None in numbers or len(numbers) > 1:
            voice.tell([voice.own("bad.after")])
        else:
            before = self._view
            self._known[order](before, numbers[0] if numbers else None)
            if order in ORDERS_THAT_ASK and self._view is before:
                self._menu.forget()
                self._menu.read(before)

    def _choose(self, number: int) -> None:
        voice, menu = self._voice, self._menu
        if number > len(menu.entries):
            voice.tell([voice.own("bad.number", n=len(menu.entries))])
        elif number == 0:
            if menu.back():
                menu.read(self._view)
            else:
                voice.tell([voice.own("bad.back")])
        elif isinstance(entry := menu.entries[number - 1], Submenu):
            menu.open(entry)
            menu.read(self._view)
        else:
            self._give(entry)

    def _give(self, choice: ChoiceView) -> None:
        before = self._view
        if (news := self._apply(choice)) is None:
            return
        if self._goal and choice.command["do"] == "go" and choice is not road_to(before, self._goal):
            self._goal = None
        if not news and choice.command["do"] == "walk" and (step := step_through(before, self._view)):
            news = self._apply(step) or []
            # There is often only a passage behind a door.
            if not news and (onward := offered(self._view.prompt, do="explore")) and not onward.barred:
                news = self._apply(onward) or []
        self._present(before, news)

    def _apply(self, choice: ChoiceView) -> list[News] | None:
        """None if nothing was done."""
        voice = self._voice
        if choice.barred:
            voice.tell([sentences(voice.own("row.barred", why=voice.say(choice.barred)))])
            return None
        if (command := command_for(voice, choice, self._orders.threshold)) is None:
            voice.tell([voice.own("not_done")])
            return None
        try:
            with _uninterrupted():
                news = self._place.apply(command)
        except WriteError as error:
            voice.complain(error)
            if voice.pick(voice.say(Text("ui.play_unrecorded")), [voice.say(Text("ui.yes"))]) is not None:
                self._game_session.stop_recording()
            return None
        self._view = self._place.view()
        voice.tell(told(voice, news, self._orders.dice))
        return news

    def _present(self, before: View | None, news: list[News]) -> None:
        """Say what a sighted player would see had changed, and then the choices."""
        if self._game_session.acting == GM and not self._place.is_turned_to_gm:
            self._place.turn()
            self._view = self._place.view()
        voice, view = self._voice, self._view
        if view.prompt is None:
            return
        if len(self._game_session.seats) > 1 and view.prompt.seat != (before and before.prompt and before.prompt.seat):
            voice.tell([sentences(voice.say(text("ui.turn.of", who=seat_name(view.prompt.seat))))])
        if view.battle and view.prompt.kind == FIGHTING:
            if before is None or _round_of(before) != _round_of(view):
                voice.tell(line_up(voice, view.battle))
        elif view.map and view.prompt.kind == EXPLORING and (before is None or _spot_of(before) != _spot_of(view)):
            if not any(line.kind == "heading" for line in news):
                voice.tell([sentences(voice.say(view.place))])
            voice.tell(glance(voice, view.map))
        voice.tell(panel(voice, one) for one in view.panels if before is None or one not in before.panels)
        if self._goal and view.map and view.map.party == (self._goal.x, self._goal.y):
            self._goal = None
        if self._goal and road_to(view, self._goal):
            voice.tell([voice.own("go.on", place=self._goal.name)])
        self._menu.show(view)
        self._menu.read(view)

    def _turn_to_gm(self) -> None:
        self._place.turn()
        self._view = self._place.view()
        if self._place.is_turned_to_gm:
            self._voice.tell([sentences(self._voice.say(Text("ui.turn.behind_screen")))])
        self._menu.forget()
        self._present(None, [])

    def _go(self) -> None:
        voice, view = self._voice, self._view
        if view.map and view.prompt and view.prompt.kind == EXPLORING:
            if walk := pick_walk(voice, view, view.map, view.prompt):
                self._menu.forget()
                self._give(walk)
        elif view.map and offered(view.prompt, do="go"):
            if goal := pick_goal(voice, view.map, self._goal):
                self._goal = goal
                self._travel(goal)
        else:
            voice.tell([voice.own("go.not_now")])

    def _travel(self, goal: TokenView) -> None:
        before, news = self._view, list[News]()
        road = road_to(before, goal)
        while road and (leg := self._apply(road)) is not None:
            news += leg
            road = road_to(self._view, goal)
            if any(line.text.id not in UNEVENTFUL for line in leg) or (road and has_lurkers(road)):
                break
        if self._view is not before:
            self._menu.forget()
            self._present(before, news)

    def _explain(self, number: int | None) -> None:
        voice, entries = self._voice, self._menu.entries
        if number and number <= len(entries):
            voice.tell(rows.in_full(voice, self._view, entries[number - 1]))
        else:
            voice.tell([voice.own("bad.odds", n=len(entries))])

    def _help(self) -> None:
        voice = self._voice
        voice.tell([voice.own("help"), *(voice.own(f"help.{order}") for order in self._known), voice.own("help.terms")])

    def _end(self) -> None:
        voice, game_session = self._voice, self._game_session
        # The chronicle opens with the book's last words, which a player who made the last move has just heard.
        heard = {voice.say(line.text) for line in game_session.latest_news()}
        voice.tell(["", *(sentences(line) for line in chronicle(game_session, voice.language) if line not in heard)])
        try:
            voice.quote("story_kept", file=str(keep_chronicle(game_session, voice.language)))
        except WriteError as error:
            voice.complain(error)


def _round_of(view: View) -> int | None:
    return view.battle.round if view.battle and view.prompt and view.prompt.kind == FIGHTING else None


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
