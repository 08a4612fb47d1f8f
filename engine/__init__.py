"""What any turn-based roguelike needs. The names exported here are the ones a pack's code is written with."""

from typing import TYPE_CHECKING

from engine.exports import on_demand

if TYPE_CHECKING:
    from engine.commands import Bounds, Offer, Refusal, command
    from engine.components import Entity, component
    from engine.dice import Check, Dice, Modifier
    from engine.errors import IllegalCommand, LoadError, RuleError
    from engine.grid import Grid
    from engine.packs.content import Words, behaviour
    from engine.playthrough import Playthrough, Verdict
    from engine.registry import Registry
    from engine.scenes import Condition, Scene, Verb
    from engine.session import Look
    from engine.steps import Begin, Prompt, Step, Task
    from engine.store import ROOT
    from engine.systems import System, answers, offers, on
    from engine.texts import Text, text
    from engine.world import Checked, World
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = [
    "ROOT",
    "Begin",
    "Bounds",
    "Check",
    "Checked",
    "Condition",
    "Dice",
    "Entity",
    "Grid",
    "IllegalCommand",
    "LoadError",
    "Look",
    "Modifier",
    "Offer",
    "Playthrough",
    "Prompt",
    "Refusal",
    "Registry",
    "RuleError",
    "Scene",
    "Step",
    "System",
    "Task",
    "Text",
    "Verb",
    "Verdict",
    "Words",
    "World",
    "answers",
    "behaviour",
    "command",
    "component",
    "offers",
    "on",
    "text",
]
