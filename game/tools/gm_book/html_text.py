"""Texts as HTML. Whatever is not already `Markup` is escaped, so no seed, mod or wording can add a tag."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from engine.texts.catalogue import Argument, Catalogue, Text

# The catalogue fills in plain text, so markup goes through it as a number between two private-use characters.
STAND_IN = re.compile("\ue000([0-9]{1,3})\ue001")
HERO = Text("book.hero")


class HtmlText:
    """Words texts in one language. `say` and `has` take text ids without their `book.`."""

    def __init__(self, catalogue: Catalogue, language: str) -> None:
        self._catalogue, self.language = catalogue, language

    def title(self, message: Text | str) -> str:
        """Word a text, beginning with a capital."""
        return self._catalogue.render(Text(message) if isinstance(message, str) else message, self.language)

    def name(self, message: Text | str) -> str:
        return self._catalogue.phrase(Text(message) if isinstance(message, str) else message, self.language)

    def story(self, words: str) -> str:
        """Word a scene's text, with a blank for the hero's name."""
        return self.title(Text(words, {"hero": HERO}))

    def has(self, text_id: str) -> bool:
        return any(f"book.{text_id}" in table for table in self._catalogue.wording.values())

    def say(self, text_id: str, /, **args: Argument) -> Markup:
        """Word one of the book's own texts as HTML. Arguments that are `Markup` stay as they are."""
        markup: dict[str, Markup] = {}
        for name, value in args.items():
            if isinstance(value, Markup):
                args[name] = f"\ue000{len(markup)}\ue001"
                markup[str(len(markup))] = value
        said = escape(self.name(Text(f"book.{text_id}", args)))
        return Markup(STAND_IN.sub(lambda found: markup.get(found[1], ""), said))

    def joined(self, parts: Iterable[str], by: str = "") -> Markup:
        """Join parts with commas, or `by` a word such as `and`."""
        return (Markup(" {} ").format(self.say(by)) if by else Markup(", ")).join(parts)


def link(anchor: str, label: object, style: str = "") -> Markup:
    return Markup('<a href="#{}" class="{}">{}</a>').format(anchor, style or "to", label)
