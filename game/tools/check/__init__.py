"""`check`: finds the mistakes in a pack that can be proved without playing it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from engine.ecs.registry import Registry
from engine.ecs.set_order import set_order_uses
from engine.errors import PackError, Problem
from engine.packs.compiling import ValidatedPacks, validate_packs
from engine.packs.loading import registry_of
from engine.packs.manifest import ManifestError, Pack
from engine.packs.ordering import order_and_problems
from engine.scenes.content_index import ContentIndex, Key
from engine.texts.catalogue import Catalogue
from game.rules.castle.generation.blueprints import CastleGenerator
from game.rules.wild.holds.dealing import stock_of
from game.session.mods import PathLike, base_pack, find_mod, with_needs
from game.tools.check.art import art_findings
from game.tools.check.code import ModCode
from game.tools.check.files import unread_files
from game.tools.check.holds import hold_findings, hold_plan_findings
from game.tools.check.plans import generated_plan_problems, plan_findings
from game.tools.check.prose import prose_findings
from game.tools.check.rebuildings import rebuilding_findings
from game.tools.check.story import Finding, castle_findings, loop_findings, story_findings, unused_findings
from game.tools.check.surfaces import surface_findings
from game.tools.check.texts import text_problems

STORY_KINDS = ("passages", "adventures", "classes", "hold_themes", "hold_rooms", "set_pieces", "masters", "rebuildings")
HOLD_ROOM_KINDS = ("hold_rooms", "set_pieces", "masters")


def problems_with(mods: Iterable[PathLike], seeds: range, copies: list[Path] | None = None) -> list[Problem]:
    """Return every mistake that can be found in the last of the mods, or in the game itself if there are none.

    The files that were passed over as stray copies are added to `copies`.
    """
    problems: list[Problem] = []
    packs = [base_pack()]
    try:
        for name in mods:
            try:
                packs.append(find_mod(name))
            except ManifestError as error:
                problems += error.problems
                packs.append(error.pack)
        ordered, disorder = order_and_problems(with_needs(packs))
        problems += disorder
        problems += _problems_in(packs[-1], ordered, seeds, [] if copies is None else copies)
    except PackError as error:
        problems += error.problems
    return sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line))


def _problems_in(subject: Pack, packs: Sequence[Pack], seeds: range, copies: list[Path]) -> Iterator[Problem]:
    registry = registry_of(packs)
    validated = validate_packs(packs, registry)
    copies += validated.copies
    yield from validated.problems
    yield from (slip for slip in validated.slips if Path(slip.file).is_relative_to(subject.folder))
    yield from unread_files(subject)
    index, is_game = ContentIndex(validated.content, registry), subject is packs[0]
    code = ModCode(registry, subject.manifest.id)
    codes = [code if pack is subject else ModCode(registry, pack.manifest.id) for pack in packs[1:]]
    own = {
        (collection, name)
        for collection, entries in validated.written.items()
        for name, entry in entries.items()
        if entry.place.pack is subject or any(edit.place.pack is subject for edit in entry.edits)
    }
    if_own = [*prose_findings(index, Catalogue(validated.wording), own, needs_every_language=is_game)]
    # A patch can break a passage that it does not touch.
    anywhere = [*loop_findings(index), *castle_findings(index)]
    # After one mistake, what seems to be missing may only be misspelt.
    if not validated.problems:
        yield from code.unknown_ids(index.content)
        yield from text_problems(subject, validated, code)
        yield from set_order_uses(code.modules)
        generators = {one.site: one for one in registry.generators if isinstance(one, CastleGenerator)}
        yield from (
            one for generator in generators.values() for one in generated_plan_problems(index, generator, seeds)
        )
        if_own += unused_findings(index, lambda name: any(one.may_name(name) for one in codes))
        if_own += art_findings(index.content)
        if_own += surface_findings(index.content)
        sites = [name for kind, name in index.keys("adventures") if (kind, name) in own and name not in generators]
        if_own += plan_findings(index, sites, seeds)
        if_own += rebuilding_findings(index, sorted(name for kind, name in own if kind == "rebuildings"), seeds)
        if_own += hold_findings(index)
        if_own += _drawing_findings(index, registry) if is_game else ()
        anywhere += hold_plan_findings(index, _themes_touched(index, own), seeds)
    if all(validated.written[kind].keys() == validated.content.checked[kind].keys() for kind in STORY_KINDS):
        anywhere += story_findings(index, lambda flag: any(one.may_raise(flag) for one in codes))
    yield from _placed([*anywhere, *(finding for finding in if_own if finding[0] in own)], validated)


def _drawing_findings(index: ContentIndex, registry: Registry) -> Iterator[Finding]:
    """Yield the mistakes in the rooms of holds. The loader has found those of a mod."""
    for key in index.keys(*HOLD_ROOM_KINDS):
        yield from ((key, path, message) for path, message in registry.entry_checks[key[0]](index.content, key[1]))


def _themes_touched(index: ContentIndex, own: set[Key]) -> list[str]:
    """Return the themes whose holds may have one of these entries in them."""
    names = {name for kind, name in own if kind in ("hold_themes", *HOLD_ROOM_KINDS)}
    stocks = {theme: stock_of(index.content, theme) for _, theme in index.keys("hold_themes")}
    return [theme for theme, stock in stocks.items() if names & {theme, *stock.ids()}]


def _placed(findings: list[Finding], validated: ValidatedPacks) -> Iterator[Problem]:
    for (collection, name), path, message in findings:
        entry = validated.written[collection][name]
        yield entry.problem((*entry.place.keys, *path), message)
