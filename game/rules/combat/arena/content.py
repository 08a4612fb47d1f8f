"""An arena file: some heroes against some hazards."""

from dataclasses import field
from pathlib import Path

from engine.errors import PackError
from engine.packs.content import Content
from engine.packs.files.limits import LARGEST_SMALL_FILE
from engine.packs.files.toml_files import read_toml
from engine.packs.loading import Rules
from engine.packs.validation import Validator
from engine.values.frozen import frozen
from game.rules.combat.content import Card, CardChanges
from game.rules.core.units import CardId, Headcount, Mistakes
from game.rules.heroes.content import MOST_HEROES, WrittenHero

MOST_HAZARDS = 500


@frozen
class ArenaHazard:
    card: CardId
    count: Headcount = 1
    set: CardChanges = field(default_factory=CardChanges)

    def changed_card(self, content: Content) -> Card:
        return self.set.applied_to(content[Card][self.card])


@frozen
class Arena:
    hero: tuple[WrittenHero, ...]
    hazard: tuple[ArenaHazard, ...]

    def mistakes(self, content: Content) -> Mistakes:
        if not 1 <= len(self.hero) <= MOST_HEROES:
            yield ("hero",), f"an arena takes 1 to {MOST_HEROES} heroes"
        if not 1 <= sum(hazard.count for hazard in self.hazard) <= MOST_HAZARDS:
            yield ("hazard",), f"an arena takes 1 to {MOST_HAZARDS} hazards"
        for number, hero in enumerate(self.hero):
            yield from ((("hero", number, *path), message) for path, message in hero.mistakes(content))


def read_arena(file: Path, rules: Rules) -> Arena:
    """Read an arena file. Raises `PackError` with every mistake in it."""
    source, content = read_toml(file, largest=LARGEST_SMALL_FILE), rules.content
    unkept_words: dict[str, dict[str, str]] = {language: {} for language in rules.catalogue.languages}
    validator = Validator(source, content.checked, rules.registry.behaviours, unkept_words)
    checked = validator.check(source.tables, Arena, ())
    if validator.problems:
        raise PackError(validator.problems)
    arena = content.build(checked, Arena)
    if problems := [source.problem(path, message) for path, message in arena.mistakes(content)]:
        raise PackError(problems)
    return arena
