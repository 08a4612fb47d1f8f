"""The chronicle as it is shown: a game's deeds and its luck."""

import math

from engine import ROOT, System, Text, World, answers, text
from engine.values.frozen import frozen
from game.client.model import ChronicleView, DeedView, TallyView, TraitView
from game.rules.builds.view import build_name
from game.rules.castle.content import Adventure
from game.rules.combat.content import Card
from game.rules.core.naming import card_name
from game.rules.story.components import MILLION, Chronicle, Deed, LuckRecord, Tally, Verdict
from game.rules.story.content import Ending, Feat
from game.rules.story.feats import score_of


@frozen
class ReadChronicle:
    """Asks for the chronicle, which like the bestiary is not in the view."""


def _tally_view(tally: Tally) -> TallyView:
    return TallyView(tally.rolled, tally.won, tally.expected / MILLION, math.sqrt(tally.variance / MILLION))


def _killer(world: World, deed: Deed) -> Text | None:
    if deed.by_name:
        return Text(deed.by_name)
    return card_name(world, deed.by) if deed.by in world.content[Card] else None


class ChronicleViewSystem(System):
    @answers(ReadChronicle)
    def read(self, world: World, _question: ReadChronicle) -> ChronicleView:
        chronicle, luck = world.find(ROOT, Chronicle) or Chronicle(), world.find(ROOT, LuckRecord) or LuckRecord()
        deeds = [
            DeedView(
                deed.day,
                deed.kind,
                Text(world.content[Adventure][deed.place].name if deed.place else "name.road"),
                text("name.typed", typed=deed.hero) if deed.is_typed else Text(deed.hero) if deed.hero else None,
                _killer(world, deed),
            )
            for deed in chronicle.deeds
        ]
        party, hazards = _tally_view(luck.party), _tally_view(luck.hazards)
        view = ChronicleView(
            deeds, chronicle.battles, chronicle.hazards_felled, party, hazards, build=build_name(world)
        )
        if verdict := world.find(ROOT, Verdict):
            view.score = score_of(world, verdict)
            view.feats = [_shown("feat", name, world.content[Feat][name]) for name in verdict.feats]
            view.ending = (
                _shown("ending", verdict.ending, world.content[Ending][verdict.ending]) if verdict.ending else None
            )
        return view


def _shown(sort: str, name: str, written: Feat | Ending) -> TraitView:
    return TraitView(sort, name, Text(written.name), Text(written.about))
