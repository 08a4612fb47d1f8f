"""Registers the story: verbs, conditions and components, then systems in running order."""

from engine import Registry
from game.rules.story import (
    chronicle,
    components,
    condition_answers,
    conditions,
    content,
    feats,
    journal,
    leanings,
    scene_effects,
    seals,
    verbs,
    view,
)


def setup(registry: Registry) -> None:
    registry.add(content, components, verbs, conditions)
    registry.add(seals, scene_effects, condition_answers, journal, chronicle, feats, leanings, view)
