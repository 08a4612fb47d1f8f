"""Prints and reads lines. Signs that a screen reader would skip or garble are put into words."""

import re
from collections.abc import Callable, Iterable, Sequence

import click

from engine.errors import EngineError, IllegalCommand, RuleError
from engine.texts.catalogue import Argument, Catalogue, Text
from game.client.prose import error_text
from game.session.fault_reports import report_attempt

INSTEAD = "terminal.instead."
"""The text `terminal.instead.ID` is read in place of `ID`."""
NUMBER = r"\d+(?:[.,]\d+)?"
SIGNS = {
    "times": re.compile(r" ?× ?(?P<a>\d+)"),
    "times_of": re.compile(r" ?× ?"),
    "span": re.compile(rf"(?P<a>{NUMBER})–(?P<b>{NUMBER})"),
    "or_more": re.compile(r"(?P<a>\d+)\+(?!\d)"),
    "under": re.compile(r"<(?P<a>\d+)"),
    "over": re.compile(r">(?P<a>\d+)"),
    "minus": re.compile(r"− ?"),
    "becomes": re.compile(r" ?→ ?"),
    "endless": re.compile("∞"),
    "pause": re.compile(" · "),
}
LONGEST_NUMBER = 9


class Quit(Exception):
    """The player has asked to quit, or their input has ended."""


class LineIO:
    def __init__(self, catalogue: Catalogue, language: str) -> None:
        self.language = language
        self.note: Callable[[str], object] = lambda _line: None
        """Called with every line that is typed."""
        self.use(catalogue)

    def use(self, catalogue: Catalogue) -> None:
        """Take the words of this catalogue, as a loaded game may have brought its own mods."""
        self.languages = catalogue.languages
        self._catalogue = Catalogue(
            {
                language: {**texts, **{key.removeprefix(INSTEAD): texts[key] for key in texts if INSTEAD in key}}
                for language, texts in catalogue.wording.items()
            }
        )

    def say(self, message: Text) -> str:
        return self._catalogue.render(message, self.language)

    def phrase(self, message: Text) -> str:
        return self._catalogue.phrase(message, self.language)

    def word(self, name: str, /, **args: Argument) -> str:
        """Return one of the terminal's own texts."""
        return self.phrase(Text(f"terminal.{name}", args))

    def write(self, lines: Iterable[str]) -> None:
        for line in lines:
            for name, sign in SIGNS.items():
                line = self._spell_out(line, name, sign)
            click.echo(line)

    def write_word_raw(self, name: str, /, **args: Argument) -> None:
        """Print one of the terminal's own texts without spelling out its signs, as a path needs."""
        self.write_raw(Text(f"terminal.{name}", args))

    def write_raw(self, message: Text) -> None:
        click.echo(self.phrase(message))

    def write_error(self, error: EngineError) -> None:
        if isinstance(error, IllegalCommand) and error.reason:
            self.write([sentences(self.say(error.reason))])
        else:
            self.write_raw(error_text(error, "terminal"))
        if isinstance(error, RuleError) and error.attempt:
            self.write_raw(report_attempt(error.attempt))

    def read(self) -> str:
        try:
            line = input(self.word("cue") + " ").strip()
        except EOFError:
            click.echo()
            raise Quit from None
        self.note(line)
        return line

    def keyword_in(self, typed: str, keywords: Iterable[str]) -> str | None:
        """Return which of these keywords was typed. Any language will do, as the keyboard may be in another."""
        for keyword in keywords:
            for language in self._catalogue.languages:
                if typed.lower() in self._catalogue.phrase(Text(f"terminal.order.{keyword}"), language).split():
                    return keyword
        return None

    def pick(self, title: str, rows: Sequence[str], way_out: str = "back") -> int | None:
        """Ask for one of the rows, and return its index, or None to go back."""
        listing = [title, *numbered(rows), self.word(way_out)]
        self.write(listing)
        while True:
            answer = self.read()
            keyword, number = self.keyword_in(answer, ("back", "quit")), number_in(answer)
            if keyword == "quit":
                raise Quit
            if keyword or number == 0:
                return None
            if number and number <= len(rows):
                return number - 1
            self.write([self.word("bad.pick", n=len(rows))] if answer else listing)

    def _spell_out(self, line: str, name: str, sign: re.Pattern[str]) -> str:
        return sign.sub(lambda found: self.word(f"sign.{name}", **found.groupdict()), line)


def number_in(word: str) -> int | None:
    """Return the number that was typed, if it is one.

    >>> number_in("12"), number_in("3."), number_in("-1"), number_in("²")
    (12, 3, None, None)
    """
    return int(found[1]) if (found := re.fullmatch(rf"([0-9]{{1,{LONGEST_NUMBER}}})\.?", word)) else None


def numbered(rows: Iterable[str]) -> list[str]:
    return [f"{number}. {row}" for number, row in enumerate(rows, 1)]


def sentences(*parts: str | None) -> str:
    """Join the parts as sentences. A screen reader draws breath at each stop.

    >>> sentences("a door", None, "Is it shut?", "it is")
    'A door. Is it shut? It is.'
    """
    said = [part[0].upper() + part[1:] for part in parts if part]
    return " ".join(part if part.rstrip('"»”)')[-1:] in ".!?…:" else part + "." for part in said)
