"""The question that the game asks, and its choices with their odds."""

from typing import Literal

from msgspec import Struct

from engine.texts.catalogue import Text
from game.client.model.units import Command


class ModifierView(Struct, frozen=True):
    """A bonus to a roll. One whose `amount` is 0 changes it in the way that its `reason` says."""

    reason: Text
    amount: int


class OddsView(Struct):
    """A check's odds: in `ways` of `out_of`, one of its `attempts` is `need` or more, or else is `on`.

    A spell that hits still fails if its target then rolls `resisted_at` or more, and the ways count both rolls.
    """

    ways: int
    out_of: int
    chance: float
    sides: tuple[int, ...]
    base_need: int | None
    need: int | None
    on: tuple[int, ...] | None
    modifiers: list[ModifierView]
    attempts: int = 1
    resisted_at: int | None = None


class FieldView(Struct):
    """A field of the command that the player fills in. For text, the bounds are its length."""

    name: str
    label: Text
    type: Literal["number", "text"]
    low: int
    high: int


class ChoiceView(Struct):
    """One offer: see `engine.turns.commands.Offer`. A `barred` one is shown with that reason and is not legal."""

    command: Command
    label: Text
    menu: list[Text]
    detail: Text | None
    warning: Text | None
    barred: Text | None
    odds: OddsView | None
    fields: list[FieldView]
    tags: tuple[str, ...] = ()


class PromptView(Struct):
    """A question for `seat`. If that is another seat, `theirs` is what it is choosing between for the party."""

    kind: str
    seat: str
    title: Text
    choices: list[ChoiceView]
    theirs: list[Text] = []

    def choices_like(self, command: Command) -> list[ChoiceView]:
        """Return the choices of this command's kind. If it has fields, choices that differ in them may be left out."""
        return [choice for choice in self.choices if choice.command["do"] == command["do"]]
