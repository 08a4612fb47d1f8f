"""What is said unasked before a turn on the field: only what the player has not heard yet."""

from collections.abc import Iterator

from engine.grid.points import Point
from game.client.choices import FIGHTING
from game.client.field_queries import hazards_on_field, names_of, threats_now
from game.client.model import View
from game.ui.terminal import field_pages
from game.ui.terminal.field_risks import chance_of
from game.ui.terminal.line_io import LineIO, sentences
from game.ui.terminal.surroundings import bearing, state_of


class FieldBriefing:
    """Remembers what has been said of this battle. A manner or a kind of ground is explained once in a sitting."""

    def __init__(self, io: LineIO) -> None:
        self._io = io
        self._explained: set[tuple[str, str]] = set()
        self._met: set[int] = set()
        self._ground: dict[tuple[str, bool], set[Point]] = {}
        self._intents: dict[int, str | None] = {}
        self._risks: dict[int, str] = {}
        self._round: int | None = None

    def forget_the_battle(self) -> None:
        self._met, self._ground, self._intents, self._risks, self._round = set(), {}, {}, {}, None

    def news(self, view: View) -> list[str]:
        assert view.battle and view.prompt
        lines = [self._io.word("field.hint")] if self._is_new("hint", "") else []
        lines += [*self._newcomers(view), *self._manners(view), *self._new_ground(view)]
        # In the volley nobody can answer an intent, and in the hazards' turn each is read as it comes.
        if view.battle.round and view.prompt.kind == FIGHTING:
            lines += [*self._changed_intents(view), *self._changed_risks(view)]
            self._round = view.battle.round
        return lines

    def _newcomers(self, view: View) -> Iterator[str]:
        io, plan = self._io, view.map
        newcomers = [one for one in hazards_on_field(view) if one.id not in self._met]
        self._met.update(one.id for one in newcomers)
        placed: dict[str, list[str]] = {}
        for one in newcomers:
            if plan and one.at:
                placed.setdefault(bearing(io, plan, one.at), []).append(
                    ", ".join([io.phrase(one.name), *state_of(io, one)])
                )
        if placed:
            groups = [f"{where}: {'; '.join(names)}" for where, names in placed.items()]
            yield sentences(io.word("field.against"), *groups)

    def _manners(self, view: View) -> Iterator[str]:
        for tactic, line in field_pages.manners(self._io, view).items():
            if self._is_new("tactic", tactic):
                yield line

    def _new_ground(self, view: View) -> Iterator[str]:
        io, before, ground = self._io, self._ground, field_pages.ground_of(view)
        self._ground = {(surface.id, surface.is_laid): set(surface.tiles) for surface in ground}
        for surface in ground:
            if not before.get((surface.id, surface.is_laid), set()).issuperset(surface.tiles):
                about = io.say(surface.about) if self._is_new("surface", surface.id) else None
                yield sentences(field_pages.surface_line(io, view, surface), about)

    def _changed_intents(self, view: View) -> Iterator[str]:
        assert view.battle
        io, before, hazards = self._io, self._intents, [one for one in hazards_on_field(view) if one.intent]
        self._intents = {one.id: field_pages.intent_of(io, view, one) for one in hazards}
        changed = [one for one in hazards if self._intents[one.id] != before.get(one.id)]
        yield from field_pages.intent_lines(io, view, changed)
        if view.battle.round != self._round and len(changed) < len(hazards):
            yield io.word("field.rest_as_before" if changed else "field.as_before")

    def _changed_risks(self, view: View) -> Iterator[str]:
        """Word the risks that have changed, and at the start of a round all that are above nothing."""
        assert view.battle
        io, before, names, threats = self._io, self._risks, names_of(view), threats_now(view)
        self._risks = {hero: chance_of(io, risk) for hero, (_, risk) in threats.items() if risk.chance != 0}
        is_new_round = view.battle.round != self._round
        alike: dict[str, list[int]] = {}
        for hero, (_, risk) in threats.items():
            # Within a round, the intents have already said that a closed card's blow has come or gone.
            is_news = is_new_round or risk.chance or before.get(hero) not in (None, io.word("field.unknown"))
            if is_news and self._risks.get(hero) != (None if is_new_round else before.get(hero)):
                alike.setdefault(chance_of(io, risk), []).append(hero)
        if alike:
            parts = [
                io.word("field.whose", who=[names[one] for one in heroes], risk=risk) for risk, heroes in alike.items()
            ]
            yield io.word("field.risks", risks="; ".join(parts))

    def _is_new(self, kind: str, name: str) -> bool:
        is_new = (kind, name) not in self._explained
        self._explained.add((kind, name))
        return is_new
