"""Scenes that can never end, whatever is chosen or rolled."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.scenes import interpreter as scenes
from engine.scenes.interpreter import Block, Passage, Verb
from game.rules.combat import verbs as combat_verbs
from game.rules.items import verbs as items_verbs
from game.rules.land import verbs as land_verbs
from game.rules.story import verbs as story_verbs
from game.tools.check.book import Book, Finding

MAY_SHUT_A_CHOICE = (
    scenes.If,
    scenes.Unless,
    scenes.Once,
    story_verbs.Pay,
    story_verbs.Take,
    story_verbs.Spend,
    land_verbs.Service,
    items_verbs.Gamble,
)
MOST_NAMED = 5


class Ways(NamedTuple):
    """Whether reading can end the scene from here, and whether it can get to what comes next."""

    out: bool = False
    on: bool = True


def loop_findings(book: Book) -> Iterator[Finding]:
    passages = book.content[Passage]
    endless = set(passages)
    while ending := {name for name in endless if any(_through(passages[name].verbs, endless))}:
        endless -= ending
    told: set[str] = set()
    for name in passages:
        if name in endless and name not in told and (loop := _loop_from(book, name, endless)):
            told |= {other for _, other in book.passages_from([("passages", name)])}
            way = " → ".join([*loop[:MOST_NAMED], *["…"] * (len(loop) > MOST_NAMED), name])
            advice = "give it a choice or a branch that leads out, or guard the goto with if or once"
            yield ("passages", name), (), f"this scene loops without end: {way}; {advice}"


def _through(block: Block, endless: set[str]) -> Ways:
    out = False
    for number, verb in enumerate(block):
        if _is_guard(verb):
            return Ways(out or _through(block[number + 1 :], endless).out, True)
        ways = _past(verb, endless)
        out = out or ways.out
        if not ways.on:
            return Ways(out, False)
    return Ways(out, True)


def _is_guard(verb: Verb) -> bool:
    """It may pass over the rest of its table."""
    return isinstance(verb, scenes.Unless | scenes.Once) or (isinstance(verb, scenes.If) and not verb.else_)


def _past(verb: Verb, endless: set[str]) -> Ways:
    """A passage that is not known counts as one that ends, and so does a verb that a mod has added."""
    match verb:
        case scenes.Goto(passage):
            return Ways(passage not in endless, False)
        case scenes.If(_, otherwise):
            return Ways(otherwise not in endless)
        case scenes.Do(tables):
            return _one_after_another([_through(table, endless) for table in tables])
        case scenes.OneOf(tables) if tables:
            return _any_of([_through(table, endless) for table in tables])
        case scenes.Choices(choices):
            is_asked = any(not any(isinstance(part, MAY_SHUT_A_CHOICE) for part in one.verbs) for one in choices)
            taken = [_through(tuple(part for part in one.verbs if not _is_guard(part)), endless) for one in choices]
            return _any_of([*taken, Ways(on=not is_asked)])
        case (
            story_verbs.RollVerb(success=success, failure=failure) | story_verbs.Luck(success=success, failure=failure)
        ):
            return _any_of([Ways(branch not in endless, False) if branch else Ways() for branch in (success, failure)])
        case story_verbs.Each(passage):
            return Ways(on=passage not in endless)
    return Ways(isinstance(verb, story_verbs.End | combat_verbs.Fight | combat_verbs.Meet) or not _is_ours(verb))


def _is_ours(verb: Verb) -> bool:
    return type(verb).__module__.startswith(("engine.", "game."))


def _any_of(ways: list[Ways]) -> Ways:
    return Ways(any(way.out for way in ways), any(way.on for way in ways))


def _one_after_another(ways: list[Ways]) -> Ways:
    stop = next((number for number, way in enumerate(ways) if not way.on), len(ways))
    return Ways(any(way.out for way in ways[: stop + 1]), stop == len(ways))


def _loop_from(book: Book, start: str, endless: set[str]) -> list[str]:
    """The shortest way back to it, or nothing if it only leads into a loop."""
    ways, seen = [[start]], {start}
    for way in ways:
        for collection, name in book.nodes["passages", way[-1]].refers_to:
            if collection == "passages" and name == start:
                return way
            if collection == "passages" and name in endless and name not in seen:
                seen.add(name)
                ways.append([*way, name])
    return []
