"""The ways to play together: on one screen, as a host, or as a guest."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from functools import partial

from engine.errors import EngineError
from engine.net.links import EVERY_ADDRESS, LONGEST_LINK, LOOPBACK
from engine.texts.catalogue import Text
from engine.window.widgets.menu import Row
from game.client.model import FieldView
from game.client.prose import error_text
from game.net.hosted_game import HostedGame
from game.net.hosting import HostThread
from game.net.messages import NAME, Wish
from game.net.table_file import has_unfinished_table
from game.session.runs.runner import read_runner
from game.ui.window.dialogs.boxes import ListDialog, Message
from game.ui.window.dialogs.form import Form
from game.ui.window.net.guest_screens import GuestScreens, connect
from game.ui.window.shell import Shell
from game.ui.window.title.new_game import NewGame

NAME_FIELD = FieldView("name", Text("ui.net.your_name"), "text", NAME.low, NAME.high)
LINK_FIELD = FieldView("link", Text("ui.net.link"), "text", 1, LONGEST_LINK)


class MultiplayerMenu(ListDialog):
    width = 70
    about_id = "net.about"
    title_id = "title.together"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._is_open_to_network = False
        self._can_resume = has_unfinished_table(shell.home)

    def rows(self) -> list[Row]:
        shell, word = self.shell, self.shell.word
        resume = Row(word("net.resume"), partial(self._host, lambda: HostedGame.latest(None, {}, ())))
        return [
            Row(word("net.one_screen"), lambda: shell.stage.open(NewGame(shell, {"players": "2"}))),
            Row(word("net.join"), partial(ask_to_join, shell, None, "player")),
            Row(word("net.host"), lambda: shell.stage.open(NewGame(shell, host=self._host_new))),
            *[resume] * self._can_resume,
            Row(word("net.reach.network" if self._is_open_to_network else "net.reach.machine"), self._switch_reach),
        ]

    def _switch_reach(self) -> None:
        self._is_open_to_network = not self._is_open_to_network

    def _host_new(self, seed: str | None, options: Mapping[str, str]) -> None:
        self._host(lambda: HostedGame.new(seed, options, self.shell.mods))

    def _host(self, open_game: Callable[[], HostedGame | None]) -> None:
        def host(name: str, _link: str) -> None:
            with ExitStack() as on_failure:
                if hosted_game := open_game():
                    address = EVERY_ADDRESS if self._is_open_to_network else LOOPBACK
                    links = on_failure.enter_context(closing(HostThread(hosted_game, address))).links
                    guest = connect(self.shell, links.host_url, name, "player")
                    self.shell.cleanup.push(on_failure.pop_all())
                    GuestScreens(self.shell, guest, links.url).open()
                    if hosted_game.notices:
                        self.shell.stage.open(Message(self.shell, *hosted_game.notices))

        _ask(self.shell, [NAME_FIELD], host)


def ask_to_join(shell: Shell, link: str | None, wish: Wish) -> None:
    def join(name: str, typed_link: str) -> None:
        GuestScreens(shell, connect(shell, link or typed_link, name, wish)).open()

    _ask(shell, [NAME_FIELD] if link else [NAME_FIELD, LINK_FIELD], join)


def _ask(shell: Shell, fields: list[FieldView], go: Callable[[str, str], None], link: str = "") -> None:
    """Ask for a name and maybe a link, and `go` with them. After a refusal, ask again with what was typed."""

    def filled(values: Mapping[str, int | str]) -> None:
        shell.settings.name, typed_link = str(values["name"]), str(values.get("link", ""))
        shell.keep_settings()
        try:
            go(shell.settings.name, typed_link)
        except EngineError as error:
            _ask(shell, fields, go, typed_link)
            shell.stage.open(Message(shell, error_text(error)))

    if shell.is_replaying_report:
        return
    shell.input_log.has_stopped = True
    pasted = shell.stage.clipboard.strip()
    suggested = {
        "name": shell.settings.name or read_runner(shell.home).name,
        "link": link or (pasted if pasted.startswith(("ws://", "wss://")) else ""),
    }
    shell.stage.open(Form(shell, [Text("ui.net.same_name")], fields, suggested, filled))
