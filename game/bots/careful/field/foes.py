"""What the bot makes of a hazard. Where its card is closed, the numbers are guesses."""

from collections import Counter
from dataclasses import dataclass

from engine.texts.catalogue import Text
from game.bots.careful.habits import RulebookTables
from game.client.model import FighterView, IntentView, Spot, StandingView, View
from game.rules.field.content import Tactic

NO_TACTIC = Tactic("", "")
NO_INTENT = IntentView("rest", (), (), (), Text("intent.rest"))
FACES = 18
RP_FOR_A_POINT_OF_DAMAGE = 2.3
ALONE_IS_BIGGER_BY = 1.5
LEAST_SHARE_LEFT = 0.3
HARM_OF_A_SPECIAL = 12


@dataclass(slots=True)
class Foe:
    """A hazard with the `rp` left to it and the mean damage of its `blows`. It `hits_at` a need, if no armour counts.

    Its `threat` is the RP that it costs the party in a usual round, and `harm_now` what its coming turn will.
    """

    id: int
    at: Spot
    tactic: Tactic
    intent: IntentView
    rp: float
    ac: int | None
    blows: list[float]
    hits_at: int | None
    is_stunned: bool
    threat: float = 0
    harm_now: float = 0

    @property
    def blow(self) -> float:
        return sum(self.blows) / len(self.blows)

    def chance_against(self, ac: int) -> float:
        return (FACES + 1 - self.hits_at) / FACES if self.hits_at else chance_to_hit(ac)


def chance_to_hit(ac: float, bonus: int = 0) -> float:
    """Return the chance of a main roll at 17 − AC or more.

    >>> chance_to_hit(7), chance_to_hit(4, bonus=3)
    (0.5, 0.5)
    """
    return min(max(2 + ac + bonus, 1), FACES) / FACES


def mean_of(span: Text) -> float:
    """Return the middle of the range that a text gives, or its one number."""
    numbers = [value for name in ("low", "high", "n") if isinstance(value := span.args.get(name), int | float)]
    return sum(numbers[:2]) / len(numbers[:2]) if numbers else 0


def tactic_of(standing: StandingView, tables: RulebookTables) -> Tactic:
    return tables.tactics.get(standing.tactic or "", NO_TACTIC)


def foes_in(view: View, tables: RulebookTables, standing: dict[int, StandingView]) -> dict[int, Foe]:
    """Return the hazards that stand on the field."""
    assert view.battle
    cards, usual_blow = Counter(card.card for card in view.battle.hazards), 3 + 0.8 * tables.level_of(view)
    heroes = [hero for hero in view.party if hero.at] or view.party
    foes = {}
    for card in (card for card in view.battle.hazards if card.id in standing):
        blows = _known_blows(card) or [usual_blow]
        whole = RP_FOR_A_POINT_OF_DAMAGE * max(sum(blows), 1) * (ALONE_IS_BIGGER_BY if cards[card.card] == 1 else 1)
        rp = card.rp or max(whole - card.wounds, LEAST_SHARE_LEFT * max(whole, card.wounds))
        blows = [blow + _special_harm(card) for blow in blows]
        place, intent = standing[card.id], card.intent or NO_INTENT
        facts, is_stunned = {fact.id: fact.args for fact in card.facts}, Text("status.stunned") in place.marks
        hits_at = need if isinstance(need := facts.get("fact.hits_at", {}).get("hits_at"), int) else None
        foe = Foe(card.id, place.at, tactic_of(place, tables), intent, rp, card.ac, blows, hits_at, is_stunned)
        hits = sum(foe.chance_against(hero.ac) for hero in heroes) / len(heroes)
        foe.threat, foes[card.id] = hits * sum(blows) / (2 if "fact.ponderous" in facts else 1), foe
    return foes


def _known_blows(card: FighterView) -> list[float]:
    facts = (fact.args["spans"] for fact in card.facts if fact.id == "fact.attacks")
    return [mean_of(span) for spans in facts if isinstance(spans, list) for span in spans]


def _special_harm(card: FighterView) -> float:
    """Return what the known special attacks add to a hit, on average."""
    needs = ((fact.args["trigger"], fact.args["luck"]) for fact in card.facts if fact.id == "fact.special")
    return sum(
        HARM_OF_A_SPECIAL * (FACES + 1 - trigger) * (luck - 1) / FACES**2
        for trigger, luck in needs
        if isinstance(trigger, int) and isinstance(luck, int)
    )
