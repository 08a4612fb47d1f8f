"""Connects the window to a host, and shows the lobby and then the game."""

from collections import ChainMap
from typing import cast

from engine.texts.catalogue import Catalogue
from game.client.prose import error_text
from game.net.guest import Guest, token_for
from game.net.messages import Wish
from game.ui.window.dialogs.boxes import Message
from game.ui.window.net.guest_play import GuestPlay
from game.ui.window.net.seats import Lobby
from game.ui.window.shell import Shell


def connect(shell: Shell, link: str, name: str, wish: Wish) -> Guest:
    """Join a host's table under this machine's token. Raises `NetworkError`."""
    return Guest(link, name, token_for(shell.home, link, name), wish)


class GuestScreens:
    """Keeps a guest's screens up with the host. `link` is the one to pass on, if this window is the host's."""

    def __init__(self, shell: Shell, guest: Guest, link: str | None = None) -> None:
        self._shell, self._guest, self._link = shell, guest, link
        self._play: GuestPlay | None = None
        self._pictures = 0

    def open(self) -> None:
        shell, stage = self._shell, self._shell.stage
        shell.cleanup.callback(self._guest.close)
        shell.cleanup.callback(stage.before_frame.remove, self.catch_up)
        stage.before_frame.append(self.catch_up)
        self._guest.client.wake = stage.wake
        shell.input_log.has_stopped, shell.reopen_game = True, self._show_lobby
        self._show_lobby()

    def _show_lobby(self) -> None:
        del self._shell.stage.screens[1:]
        self._play = None
        self._shell.stage.open(Lobby(self._shell, self._guest, self._link))
        self.catch_up()

    def catch_up(self) -> None:
        shell, guest = self._shell, self._guest
        guest.catch_up()
        if guest.art.count != self._pictures:
            shell.hosts_art, self._pictures = guest.art.over(shell.rules.content), guest.art.count
        if guest.error and guest.error.is_final:
            shell.leave_game()
            shell.stage.open(Message(shell, error_text(guest.error)))
        elif self._play:
            self._play.catch_up()
        elif guest.seen:
            del shell.stage.screens[1:]
            self._play = GuestPlay(shell, guest, self._link, self._catalogue())
            self._play.open()

    def _catalogue(self) -> Catalogue:
        """Return the host's words over this machine's, which has none of the host's mods."""
        own = cast(dict[str, dict[str, str]], self._shell.rules.catalogue.wording)
        return Catalogue(
            {language: ChainMap(self._guest.wording.setdefault(language, {}), own[language]) for language in own}
        )
