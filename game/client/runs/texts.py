"""The names of categories and splits, and the words that a film brings."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.packs.content import Content
from engine.packs.loading import Rules
from engine.storage.runs.film_reader import FilmReader, Wording
from engine.storage.runs.reader import RunFile
from engine.texts.catalogue import FALLBACK_LANGUAGE, Catalogue, Text, text
from game.rules.castle.content import Adventure
from game.rules.core.options import Preset
from game.rules.core.units import WILD
from game.session.runs.bests import Contest
from game.session.runs.codes import changed_options
from game.session.runs.livesplit import as_lss
from game.session.runs.segments import segments_of
from game.session.runs.stats import ALL_SEALS, ANY_FIVE, Category, RunStats, Split, checkpoints_of, stats_of


def category_name(content: Content, category: Category, splits: Iterable[Split] = ()) -> Text:
    """Name a category. A castle that these rules lack is named by its split, or else by its id, as a preset is."""
    site, preset = content[Adventure].get(category.goal), content[Preset].get(category.preset)
    if category.goal in (ANY_FIVE, ALL_SEALS, WILD):
        goal = Text(f"ui.goal.{category.goal}")
    else:
        named = (split.name for split in splits if split.id == category.goal)
        goal = Text(site.name) if site else next(named, Text(category.goal))
    changed = changed_options(content, dict(category.options) | {"preset": category.preset})
    return text(
        "ui.category",
        goal=goal,
        preset=Text(preset.name if preset else category.preset),
        options="".join(f" {name}={value}" for name, value in changed.items()),
        n=category.party,
        seed=Text(f"ui.seed.{category.seed}"),
        rules=category.rules,
    )


def wording_of_splits(run: RunFile, ours: Catalogue) -> Catalogue:
    """Return our words with the run's own names for its splits, which may come from a mod. Raises `LoadError`."""
    film_reader, catalogue = film_with_words(run, ours)
    for split in checkpoints_of(run.outline):
        film_reader.view_at(split.command)
    return catalogue


def film_with_words(run: RunFile, ours: Catalogue) -> tuple[FilmReader, Catalogue]:
    """Open a film, with a copy of our words that learns its own as it is read."""
    wording = {language: dict(texts) for language, texts in ours.wording.items()}
    return FilmReader(run, partial(learn_wording, wording)), Catalogue(wording)


def learn_wording(known: dict[str, dict[str, str]], film: Wording) -> None:
    """Put a film's words before ours, but for the grammar. A language that it lacks gets its English."""
    for language, texts in known.items():
        told = film.get(FALLBACK_LANGUAGE, {}) | film.get(language, {})
        texts.update((key, words) for key, words in told.items() if not key.startswith("#"))


def names_of_records(held: Collection[Contest]) -> list[Text]:
    """Name the records of one run. That of its seed goes without saying if it has the category's."""
    named = (one for one in held if not (one.category.feat or (one.seed and replace(one, seed=None) in held)))
    return [Text(f"ui.record.{'seed.' * bool(one.seed)}{one.measure}") for one in named]


def reasons_of(stats: RunStats) -> list[Text]:
    return [Text(f"ui.flag.{reason}") for reason in stats.reasons]


def splits_file(run: RunFile, others: Iterable[Path], rules: Rules, language: str) -> bytes:
    """Return a run's splits for LiveSplit, with the attempts among the other files. Raises `LoadError`."""
    stats, say = stats_of(run.outline), partial(wording_of_splits(run, rules.catalogue).render, language=language)
    return as_lss(segments_of(run, others), say(category_name(rules.content, stats.category, stats.splits)), say)
