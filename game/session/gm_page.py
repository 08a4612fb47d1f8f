"""The game master's page: each way that a scene could go from here, found by playing it and taking it back.

So it is true of any verb, a mod's too, and of this party with its flags and things.
"""

from typing import cast

from engine.errors import EngineError
from engine.scenes.choices import Choosing
from engine.scenes.interpreter import Branch
from engine.texts.catalogue import Text
from engine.turns.news import GM, News
from engine.turns.seats import waiting_prompt
from engine.turns.session import Session
from engine.turns.typed_dice import Rolling
from game.client.model import BranchView, Command, OutcomeView, PageView, PromptView
from game.rules.gm.secrets import OpenNotes

PROCEED: Command = {"do": "proceed"}
MOST_PAGES_TURNED, MOST_LINES = 12, 14
HIGHEST, LOWEST = (3, 6), (1, 1)
"""The faces of the main roll."""
AT_REST = ("exploring", "travelling")


def page_of(session: Session) -> PageView:
    page, step = cast(PageView, session.ask(OpenNotes())), waiting_prompt(session.world)
    if isinstance(step, Branch):
        page.branches = [BranchView(Text("gm.page.next"), _outcomes(session, PROCEED))]
    elif isinstance(step, Choosing):
        others = session.rules.registry.commands.keys() - {"gm.choose"}
        choices = cast(PromptView, session.view(GM, others).prompt).choices
        page.branches = [BranchView(choice.label, _outcomes(session, choice.command)) for choice in choices]
    return page


def _outcomes(session: Session, command: Command) -> list[OutcomeView]:
    """Return the one outcome on the game's own dice or, if it begins with a main roll, that of either result."""
    if (usual := _rehearsed(session, command, ())) is None:
        return []
    first = next((line.roll for line in usual.lines if line.roll), None)
    if first is None or first.success is None or first.sides != HIGHEST:
        return [usual]
    both: dict[bool, OutcomeView] = {}
    for outcome in filter(None, (_rehearsed(session, command, faces) for faces in (HIGHEST, LOWEST))):
        if at := next((at + 1 for at, line in enumerate(outcome.lines) if line.roll), None):
            roll = outcome.lines[at - 1].roll
            is_won = bool(roll and roll.success)
            case = Text("gm.page.success" if is_won else "gm.page.failure", {"need": first.need or 0})
            both[is_won] = OutcomeView(case, outcome.lines[: at - 1] + outcome.lines[at:], outcome.then)
    return list(both.values()) or [usual]


def _rehearsed(session: Session, command: Command, faces: tuple[int, ...]) -> OutcomeView | None:
    """Play a command up to the players' next question, and undo it. Return None if the rules fail on the way."""
    world, told = session.world, list[News]()
    try:
        with session.trial(world.dice_salt):
            world.loaded_faces.extend(faces)
            told += session.apply(command, GM)
            for _ in range(MOST_PAGES_TURNED):
                if isinstance(step := waiting_prompt(world), Rolling):
                    told += session.apply({"do": "face", "face": 0}, step.seat)
                elif isinstance(step, Branch):
                    told += session.apply(PROCEED, GM)
            prompt = session.view(GM, session.rules.registry.commands).prompt
    except EngineError:
        return None
    finally:
        world.loaded_faces.clear()
    battle = next((at + 1 for at, line in enumerate(told) if line.text.id == "news.battle"), None)
    then, told = None if battle or prompt is None or prompt.kind in AT_REST else prompt.title, told[:battle]
    return OutcomeView(None, [line for line in told if line.kind != "choice"][:MOST_LINES], then)
