"""Turns a choice into a command: it asks for the free fields, and for a yes before what cannot be undone."""

from engine.turns.commands import Bounds
from game.client.choices import asked_fields, completed, suggested
from game.client.model import ChoiceView, Command, FieldView
from game.ui.terminal.line_io import LineIO, Quit, number_in, sentences


def command_for(io: LineIO, choice: ChoiceView, threshold: int) -> Command | None:
    """Ask what a choice needs and return its command, or None if the player thinks better of it."""
    values = {}
    for field in asked_fields(choice):
        if (value := ask(io, field, suggested(choice)[field.name])) is None:
            return None
        values[field.name] = value
    if choice.warning:
        io.write([sentences(io.say(choice.warning), io.word("sure"))])
        keyword = io.keyword_in(io.read(), ("yes", "quit"))
        if keyword == "quit":
            raise Quit
        if not keyword:
            return None
    return completed(choice, values, threshold)


def ask(io: LineIO, field: FieldView, usual: int | str) -> int | str | None:
    """Ask for a field's value, or return None to go back. A name may be "q", so in text only `back` is a keyword."""
    is_number = field.type == "number"
    question = sentences(
        io.word(f"ask.{field.type}", label=field.label, low=field.low, high=field.high),
        io.word("ask.keep") if usual == "" else io.word("ask.usual", usual=usual),
    )
    io.write([question])
    while answer := io.read():
        keyword = io.keyword_in(answer, ("back", "quit") if is_number else ("back",))
        value = number_in(answer) if is_number else answer
        if keyword == "quit":
            raise Quit
        if value is not None and not keyword and Bounds(field.low, field.high).admit(value):
            return value
        if keyword or value == 0:
            return None
        io.write([sentences(io.word("bad.value"), question)])
    return None if usual == "" and field.low else usual
