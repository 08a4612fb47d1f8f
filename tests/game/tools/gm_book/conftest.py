from functools import cache
from xml.etree import ElementTree

import pytest

from game.session.game_session import rules_with
from game.tools.gm_book.render import book_for


class Printed:
    """A book, read back. Its HTML is also well-formed XML, so a stray tag fails the reading."""

    def __init__(self, html):
        self.html, self.root = html, ElementTree.fromstring(html)
        self.by_id = {element.get("id"): element for element in self.root.iter() if element.get("id")}
        self.words = self.read(self.root.find("body"))

    @staticmethod
    def read(element):
        return " ".join("".join(element.itertext()).split())

    def __getitem__(self, anchor):
        return self.read(self.by_id[anchor])

    def passage(self, opening):
        """The number and the words of the one that begins so."""
        passages = (self.read(div).split(" ", 1) for div in self.root.iter("div") if div.get("class") == "passage")
        return next((number, words) for number, words in passages if words.startswith(opening))


@cache
def _printed(seed="42", language="en", mods=(), **options):
    return Printed(book_for(rules_with(mods), seed, options, language))


@pytest.fixture(scope="session")
def printed():
    return _printed
