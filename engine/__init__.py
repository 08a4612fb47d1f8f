"""What any turn-based roguelike needs. The names exported here are the ones a pack's code is written with."""

from engine.app.playthrough import PathLike, Playthrough, Verdict
from engine.ecs.components import Entity, Migration, component
from engine.ecs.registry import Registry
from engine.ecs.store import ROOT
from engine.ecs.systems import System, answers, offers, on
from engine.ecs.world import Checked, World
from engine.errors import IllegalCommand, LoadError, RuleError
from engine.grid.points import Mask, Point
from engine.grid.tiles import Grid
from engine.packs.content import Ref, Within, Words, behaviour
from engine.scenes.counters import counter, set_counter
from engine.scenes.interpreter import Scene, branch, enter_block
from engine.scenes.verbs import Block, Condition, Flow, PassageId, Verb
from engine.texts.catalogue import Argument, Text, text
from engine.turns.agenda import Begin, Prompt, Step, Task
from engine.turns.commands import Bounds, Offer, Refusal, command
from engine.turns.dice import Check, Dice, Modifier
from engine.turns.session import Look

__all__ = [
    "ROOT",
    "Argument",
    "Begin",
    "Block",
    "Bounds",
    "Check",
    "Checked",
    "Condition",
    "Dice",
    "Entity",
    "Flow",
    "Grid",
    "IllegalCommand",
    "LoadError",
    "Look",
    "Mask",
    "Migration",
    "Modifier",
    "Offer",
    "PassageId",
    "PathLike",
    "Playthrough",
    "Point",
    "Prompt",
    "Ref",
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
    "Within",
    "Words",
    "World",
    "answers",
    "behaviour",
    "branch",
    "command",
    "component",
    "counter",
    "enter_block",
    "offers",
    "on",
    "set_counter",
    "text",
]
