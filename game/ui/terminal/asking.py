"""From a choice to a whole command: its free fields, and a second thought before what cannot be undone."""

from engine.turns.commands import Bounds
from game.client.choices import asked_fields, completed, suggested
from game.client.model import ChoiceView, Command, FieldView
from game.ui.terminal.voice import Quit, Voice, number_in, sentences


def command_for(voice: Voice, choice: ChoiceView, threshold: int) -> Command | None:
    """None if the player thinks better of it."""
    values = {}
    for field in asked_fields(choice):
        if (value := ask(voice, field, suggested(choice)[field.name])) is None:
            return None
        values[field.name] = value
    if choice.warning:
        voice.tell([sentences(voice.say(choice.warning), voice.own("sure"))])
        order = voice.order_in(voice.read(), ("yes", "quit"))
        if order == "quit":
            raise Quit
        if not order:
            return None
    return completed(choice, values, threshold)


def ask(voice: Voice, field: FieldView, usual: int | str) -> int | str | None:
    """None to go back. A name may be any word, "q" among them, so only `back` is an order there."""
    is_number = field.type == "number"
    question = sentences(
        voice.own(f"ask.{field.type}", label=field.label, low=field.low, high=field.high),
        voice.own("ask.keep") if usual == "" else voice.own("ask.usual", usual=usual),
    )
    voice.tell([question])
    while answer := voice.read():
        order = voice.order_in(answer, ("back", "quit") if is_number else ("back",))
        value = number_in(answer) if is_number else answer
        if order == "quit":
            raise Quit
        if value is not None and not order and Bounds(field.low, field.high).admit(value):
            return value
        if order or value == 0:
            return None
        voice.tell([sentences(voice.own("bad.value"), question)])
    return None if usual == "" and field.low else usual
