"""A view that works out its choices one kind at a time, as they are asked for. A bot reads few of them."""

from typing import cast

from engine.turns.commands import command_from_plain
from engine.turns.session import Look, Session
from game.client.model import ChoiceView, Command, PromptView, View
from game.rules.core.view.prompts import ListChoices


class _LazyPrompt(PromptView, kw_only=True):
    session: Session
    look: Look
    known: dict[str, list[ChoiceView]] = {}  # noqa: RUF012

    def choices_like(self, command: Command) -> list[ChoiceView]:
        name, commands = command["do"], self.session.rules.registry.commands
        if name not in self.known:
            wanted = command_from_plain(command, commands) if len(command) > 1 else None
            found = cast(list[ChoiceView], self.session.ask(ListChoices(self.look, commands[name], wanted)))
            if wanted:
                return found
            self.known[name] = found
        return self.known[name]


def lazy_view(session: Session, seat: str, also: tuple[str, ...] = ()) -> View:
    """Return a view whose prompt lists no choices, but answers `choices_like` until the next command."""
    look = Look(seat, session.rules.registry.commands, also)
    view = cast(View, session.ask(look))
    if prompt := view.prompt:
        view.prompt = _LazyPrompt(prompt.kind, prompt.seat, prompt.title, [], prompt.theirs, session=session, look=look)
    return view
