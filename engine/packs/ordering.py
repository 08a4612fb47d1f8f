"""The order that packs load in, and whether each has what it needs."""

import re
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from engine.errors import PackError, Problem
from engine.packs.manifest import Pack
from engine.texts.messages import tr

STAGES = {"dev": 0, "a": 1, "alpha": 1, "b": 2, "beta": 2, "pre": 3, "rc": 3}
RELEASED = 4
STAGE = re.compile(r"(?<=[0-9])[-._ ]?(alpha|beta|dev|pre|rc|[ab](?=[0-9]))")


def version_key(version: str) -> tuple[list[int], int, list[int]]:
    """Return what versions are ordered by: the numbers of the release, its stage, and the numbers of that.

    >>> sorted(["1.10", "1.9", "1.10-rc1", "1.10-beta.2"], key=version_key), version_key("2.0") == version_key("2")
    (['1.9', '1.10-beta.2', '1.10-rc1', '1.10'], True)
    """
    release, stage, rest = (*STAGE.split(version.lower(), maxsplit=1), "", "")[:3]
    return _numbers(release), STAGES.get(stage, RELEASED), _numbers(rest)


def _numbers(written: str) -> list[int]:
    numbers = [int(digits) for digits in re.findall(r"[0-9]{1,18}", written)]
    while numbers[-1:] == [0]:
        numbers.pop()
    return numbers


def in_load_order(packs: Sequence[Pack]) -> list[Pack]:
    """Sort packs as their manifests ask, and otherwise as given. The first is the game and stays first."""
    ordered, problems = order_and_problems(packs)
    if problems:
        raise PackError(problems)
    return ordered


def order_and_problems(packs: Sequence[Pack]) -> tuple[list[Pack], list[Problem]]:
    """Return the best load order there is, and its problems, so that the packs can be checked in spite of them."""
    by_id: dict[str, Pack] = {}
    problems = []
    for pack in packs:
        if (first := by_id.setdefault(pack.manifest.id, pack)) is not pack:
            advice = tr("give it once") if first == pack else tr("drop this one or {}, or change its id", first.path)
            problems.append(pack.problem(("id",), tr("the pack {!r} is given twice; {}", pack.manifest.id, advice)))
    problems += _unmet_needs(by_id)
    earlier = _earlier_packs(by_id)
    while cycle := _cycle(earlier):
        problems.append(_cycle_problem(cycle, by_id))
        earlier[cycle[0]].remove(cycle[1])
    ordered: list[str] = []
    while waiting := [name for name in by_id if name not in ordered]:
        ordered.append(next(name for name in waiting if {*earlier[name]} <= {*ordered}))
    return [by_id[name] for name in ordered], problems


def _unmet_needs(by_id: dict[str, Pack]) -> Iterator[Problem]:
    for pack in by_id.values():
        for name, least in pack.manifest.needs.items():
            if name not in by_id:
                fault = tr("which is not in play; install it, and enable it or give it with --mod")
            elif _is_too_old(found := by_id[name].manifest.version, least):
                fault = tr("version {} or later, and this is version {}; update it", least, found)
            else:
                continue
            yield pack.problem(("needs", name), tr("{!r} needs {!r}, {}", pack.manifest.id, name, fault))


def _is_too_old(found: str, least: str) -> bool:
    """Return whether a version fails a need. A beta will do for the release that it leads to."""
    ours, needed = version_key(found), version_key(least)
    return ours[0] < needed[0] if needed[1] == RELEASED else ours < needed


def _earlier_packs(by_id: dict[str, Pack]) -> dict[str, list[str]]:
    earlier: dict[str, list[str]] = {}
    for name, pack in by_id.items():
        named = [*list(earlier)[:1], *pack.manifest.needs, *pack.manifest.after]
        earlier[name] = [other for other in by_id if other in named or name in by_id[other].manifest.before]
    return earlier


def _cycle(earlier: dict[str, list[str]]) -> list[str]:
    """Return packs each of which loads after the next, the last being the first again, or none."""
    try:
        TopologicalSorter(earlier).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def _cycle_problem(cycle: list[str], by_id: dict[str, Pack]) -> Problem:
    message = tr(
        "the load order is a cycle: {}; drop one of these from needs, after or before", tr(" after ").join(cycle)
    )
    written = (
        (by_id[owner], key)
        for later, sooner in pairwise(cycle)
        for owner, key, other in ((later, "needs", sooner), (later, "after", sooner), (sooner, "before", later))
        if other in getattr(by_id[owner].manifest, key)
    )
    pack, key = next(written)
    return pack.problem((key,), message)


def is_ordered(sooner: Pack, later: Pack) -> bool:
    """Return whether a manifest asks for this order. The later pack then overrules the other on purpose."""
    first, second = sooner.manifest, later.manifest
    return first.id in (*second.needs, *second.after) or second.id in first.before
