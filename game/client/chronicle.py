"""A finished game as a page of text: its story, its heroes and its luck."""

import math
from collections.abc import Iterator
from pathlib import Path
from statistics import NormalDist

from engine.storage.writing import replace_file
from engine.texts.catalogue import Text, text
from engine.turns.news import News
from game.client.model import ChronicleView, TallyView, View
from game.session.folders import STORY, new_file
from game.session.game_session import GameSession

TALE = ("heading", "story", "speech")
FEWEST_ROLLS_TO_RANK = 30
"""Luck is ranked only from so many rolls: with fewer, the normal curve is too rough a guide."""


def story(view: View, record: ChronicleView, log: list[News]) -> list[News]:
    return [*_last_words(log), *verdict(record), *_deeds(view, record), *_heroes(view), *_luck(record)]


def story_of(game_session: GameSession) -> list[News]:
    return story(game_session.view(), game_session.chronicle(), game_session.log())


def chronicle(game_session: GameSession, language: str) -> list[str]:
    """Return the summary and the story as paragraphs."""
    lines = [News("note", summary(game_session)), *story_of(game_session)]
    return [game_session.rules.catalogue.render(line.text, language) for line in lines]


def keep_chronicle(game_session: GameSession, language: str) -> Path:
    """Write the chronicle to a file named like the run, and return its path. Raises `WriteError`."""
    file = new_file(STORY)
    file = file.with_stem(game_session.run_file.stem) if game_session.run_file else file
    replace_file(file, ("\n\n".join(chronicle(game_session, language)) + "\n").encode())
    return file


def summary(game_session: GameSession) -> Text:
    view = game_session.view()
    outcome = Text("ui.ending.won" if view.outcome == "won" else "ui.ending.lost")
    return text("ui.ending.summary", outcome=outcome, day=view.day, seals=len(view.seals), seed=game_session.seed)


def luck_rank(party: TallyView, hazards: TallyView) -> float | None:
    """Return the share of games with the same rolls to make in which the dice would have been less kind."""
    deviation = math.hypot(party.deviation, hazards.deviation)
    if party.rolled + hazards.rolled < FEWEST_ROLLS_TO_RANK or not deviation:
        return None
    return NormalDist(0, deviation).cdf((party.won - party.expected) - (hazards.won - hazards.expected))


def _last_words(log: list[News]) -> list[News]:
    """Return the story that was told after the last choice or roll."""
    start = max((at + 1 for at, line in enumerate(log) if line.kind in ("choice", "roll")), default=0)
    return [line for line in log[start:] if line.kind in TALE]


def verdict(record: ChronicleView) -> Iterator[News]:
    if record.ending:
        yield News("heading", text("ui.story.ending", name=record.ending.name))
    if record.build:
        yield News("journal", text("ui.story.build", build=record.build))
    yield from (News("gain", text("ui.story.feat", name=feat.name, about=feat.about)) for feat in record.feats)
    if record.score is not None:
        yield News("journal", text("ui.story.score", n=record.score))


def _deeds(view: View, record: ChronicleView) -> Iterator[News]:
    yield News("heading", Text("ui.story.road"))
    if view.sign:
        yield News("event", text("ui.sign", sign=view.sign.name))
    if curses := [one.name for one in view.burdens if one.sort == "curse"]:
        yield News("harm", text("ui.story.curses", curses=curses))
    for deed in record.deeds:
        told = text(f"ui.story.{deed.kind}", day=deed.day, place=deed.place, hero=deed.hero or "")
        told = text("ui.story.by", deed=told, by=deed.by) if deed.by else told
        yield News("gain" if deed.kind == "seal" else "harm", told)
    yield News("event", text("ui.story.battles", day=view.day, n=record.battles, felled=record.hazards_felled))


def _heroes(view: View) -> Iterator[News]:
    if view.party:
        yield News("heading", Text("ui.party"))
    for hero in view.party:
        told = text("ui.story.hero", hero=hero.name, kind=hero.class_name, level=hero.level, xp=hero.xp)
        yield News("event", text("ui.story.fallen", hero=told, fate=hero.status) if hero.fallen else told)
        finds = [item.name for item in hero.items if item.worn and item.properties]
        if traits := [trait.name for trait in hero.traits if trait.sort != "state"] + finds:
            yield News("note", text("ui.story.traits", traits=traits))


def _luck(record: ChronicleView) -> Iterator[News]:
    yield News("heading", Text("ui.story.luck"))
    for side, tally in (("party", record.party), ("hazards", record.hazards)):
        figures = {"won": tally.won, "n": tally.rolled, "expected": round(tally.expected, 1)}
        yield News("event", text(f"ui.story.luck.{side}", **figures))
    if (rank := luck_rank(record.party, record.hazards)) is not None:
        yield News("note", text("ui.story.luck.rank", percent=min(99, max(1, round(100 * rank)))))
