"""One row that passes the turns before the first round, of which every caster has one."""

from msgspec.structs import replace

from engine.texts.catalogue import Text
from game.client.choices import FIGHTING, offered
from game.client.model import ChoiceView, PromptView, View
from game.ui.window.play.controller import Controller

BEGIN = ChoiceView(
    {"do": "screen.begin"}, Text("ui.field.begin"), [], Text("ui.field.begin.about"), None, None, None, []
)


def with_begin(view: View, prompt: PromptView) -> PromptView:
    """Put the row at the head of a list, if the hero would lose no shot by it."""
    return replace(prompt, choices=[BEGIN, *prompt.choices]) if _idle_wait(view) else prompt


def begin(controller: Controller) -> None:
    """Let each hero wait, up to the first round or to one who can shoot."""
    for _ in controller.view.party:
        if wait := _idle_wait(controller.view):
            controller.choose(wait)


def _idle_wait(view: View) -> ChoiceView | None:
    if not (view.battle and view.prompt and view.prompt.kind == FIGHTING) or view.battle.round:
        return None
    can_shoot = any(choice.command["do"] == "shoot" and not choice.barred for choice in view.prompt.choices)
    return None if can_shoot else offered(view.prompt, do="wait")
