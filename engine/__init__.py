"""What any turn-based roguelike needs. The names exported here are the ones a pack's code is written with."""

from engine.commands import Bounds, Offer, Refusal, command
from engine.components import Entity, component
from engine.dice import Check, Dice
from engine.errors import IllegalCommand, LoadError
from engine.grid import Grid
from engine.playthrough import Playthrough, Verdict
from engine.registry import Registry
from engine.session import Look
from engine.steps import Begin, Prompt, Step, Task
from engine.store import ROOT
from engine.systems import System, answers, offers, on
from engine.texts import Text, text
from engine.world import World

__all__ = [
    "ROOT",
    "Begin",
    "Bounds",
    "Check",
    "Dice",
    "Entity",
    "Grid",
    "IllegalCommand",
    "LoadError",
    "Look",
    "Offer",
    "Playthrough",
    "Prompt",
    "Refusal",
    "Registry",
    "Step",
    "System",
    "Task",
    "Text",
    "Verdict",
    "World",
    "answers",
    "command",
    "component",
    "offers",
    "on",
    "text",
]
