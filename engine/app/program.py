"""Runs a pack that is a whole game as a program. SDL is loaded only when something is drawn."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from engine.app.game_folder import GameFolder
from engine.app.keys import KeyMap
from engine.app.page import Page
from engine.app.playthrough import PathLike, Playthrough, rules_of
from engine.errors import LoadError
from engine.storage.writing import replace_file
from engine.texts.catalogue import FALLBACK_LANGUAGE, Text
from engine.texts.locales import system_language_among

if TYPE_CHECKING:
    from engine.app.page_screen import PageScreen


class App:
    """A window with saves and recorded runs, and the commands `play` and `verify`.

    `draw(view)` gives the page of what the rules answer to `Look`. `move(dx, dy)` gives the command of the keys that
    move, and `keys` that of any other key, by names such as `q`, `>`, `enter` or `ctrl+s`. A class of commands opens a
    menu or a cursor. A class of prompts has a dict of the keys that work there. The text `title` names the game.
    Raises `ValueError` for a key that could not work.
    """

    def __init__(
        self,
        pack: PathLike,
        draw: Callable[[Any], Page],
        *,
        move: Callable[[int, int], object] | None = None,
        keys: Mapping[Any, object] | None = None,
    ) -> None:
        self._pack, self._draw, self._move, self._keys = Path(pack), draw, move, KeyMap(keys or {})

    def main(self, args: Sequence[str] | None = None) -> NoReturn:
        """Run the command line, and exit with its status."""
        from engine.app.commands import BAD_INPUT, commands_of
        from engine.app.standard_streams import checked_output, use_utf8_unless_terminal

        use_utf8_unless_terminal()
        with checked_output(BAD_INPUT):
            commands_of(self._pack, self._play).main(args)

    def photograph(self, playthrough: Playthrough, png: PathLike, language: str = FALLBACK_LANGUAGE) -> None:
        """Write what the window would show. It needs no display."""
        from engine.window.drawing.font import FONT, Typeface

        stage = self._screen(playthrough, GameFolder(self._pack, Path()), language).stage
        replace_file(Path(png), stage.png(Typeface(FONT, {})))

    def _screen(self, playthrough: Playthrough, folder: GameFolder, language: str) -> "PageScreen":
        from engine.app.page_screen import Controls, PageScreen

        return PageScreen(playthrough, folder, Controls(self._draw, self._move, self._keys), language)

    def _play(self, folder: GameFolder, seed: str | None, file: Path | None, language: str | None) -> None:
        from engine.window.display import Display
        from engine.window.drawing.font import FONT, Typeface
        from engine.window.sdl_window import SdlWindow

        catalogue = rules_of(self._pack).catalogue
        language = language or system_language_among(catalogue.languages)
        playthrough, trouble = folder.load(file) if file else None, None
        sdl_window = SdlWindow(catalogue.render(Text("title"), language), folder=folder.path)
        with closing(Display(sdl_window, Typeface(FONT, {}))) as display:
            if playthrough is None and seed is None:
                try:
                    playthrough = folder.unfinished()
                except LoadError as error:
                    trouble = error  # One broken run must not keep the player from a new game.
            screen = self._screen(playthrough or folder.new(seed), folder, language)
            if trouble:
                screen.complain(trouble)
            try:
                with suppress(KeyboardInterrupt):
                    screen.stage.run(display)
            finally:
                screen.playthrough.close()
