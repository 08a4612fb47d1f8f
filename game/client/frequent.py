"""The actions that are wanted all the time. Each has one key in the window and one word in the terminal."""

from msgspec.structs import replace

from engine.texts.catalogue import Text
from game.client.choices import FIGHTING, offered
from game.client.model import ChoiceView, PromptView, View

COMMANDS: dict[str, tuple[dict[str, object], ...]] = {
    "explore": ({"do": "explore"},),
    "auto": ({"do": "auto", "rounds": 0},),
    "auto_round": ({"do": "auto", "rounds": 1},),
    "end_turn": ({"do": "wait"}, {"do": "linger"}, {"do": "done"}),
}
BEGIN = ChoiceView(
    {"do": "screen.begin"}, Text("ui.field.begin"), [], Text("ui.field.begin.about"), None, None, None, []
)
"""The row that passes the turns before the first round, of which every caster has one."""


def choice_for(view: View, action: str) -> ChoiceView | None:
    """Return what a frequent action does now, if anything."""
    if action == "end_turn" and idle_wait(view):
        return BEGIN
    return next(filter(None, (offered(view.prompt, **parts) for parts in COMMANDS.get(action, ()))), None)


def with_begin(view: View, prompt: PromptView) -> PromptView:
    """Put `BEGIN` at the head of a list, if the hero would lose no shot by it."""
    return replace(prompt, choices=[BEGIN, *prompt.choices]) if idle_wait(view) else prompt


def idle_wait(view: View) -> ChoiceView | None:
    """Return the wait of a hero who cannot shoot, before the first round. `BEGIN` gives these until there is none."""
    if not (view.battle and view.prompt and view.prompt.kind == FIGHTING) or view.battle.round:
        return None
    can_shoot = any(choice.command["do"] == "shoot" and not choice.barred for choice in view.prompt.choices)
    return None if can_shoot else offered(view.prompt, do="wait")
