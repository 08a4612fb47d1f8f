"""Bands that are awake walk a beat, and some hazards fight as bullies. This mod is a package of three files."""

from engine import Registry

from . import beats, bullies


def setup(registry: Registry) -> None:
    registry.add(beats, bullies)
