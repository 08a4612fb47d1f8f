"""The names of categories and splits, and the words that a film brings."""

from collections.abc import Iterable
from functools import partial

from engine.packs.content import Content
from engine.packs.loading import Rules
from engine.storage.runs.film_reader import FilmReader, Wording
from engine.storage.runs.reader import RunFile
from engine.texts.catalogue import FALLBACK_LANGUAGE, Catalogue, Text, text
from game.rules.castle.content import Adventure
from game.rules.core.options import Preset
from game.rules.core.units import WILD
from game.session.runs.codes import changed_options
from game.session.runs.livesplit import as_lss
from game.session.runs.stats import ALL_SEALS, ANY_FIVE, Category, Split, stats_of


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
    wording = {language: dict(texts) for language, texts in ours.wording.items()}
    film_reader = FilmReader(run, partial(learn_wording, wording))
    for split in stats_of(run.outline).splits:
        film_reader.view_at(split.command)
    return Catalogue(wording)


def learn_wording(known: dict[str, dict[str, str]], film: Wording) -> None:
    """Put a film's words before ours, but for the grammar. A language that it lacks gets its English."""
    for language, texts in known.items():
        told = film.get(FALLBACK_LANGUAGE, {}) | film.get(language, {})
        texts.update((key, words) for key, words in told.items() if not key.startswith("#"))


def splits_file(run: RunFile, rules: Rules, language: str) -> bytes:
    """Return a run's splits for LiveSplit. Raises `LoadError`."""
    stats, say = stats_of(run.outline), partial(wording_of_splits(run, rules.catalogue).render, language=language)
    return as_lss(stats, say(category_name(rules.content, stats.category, stats.splits)), say)
