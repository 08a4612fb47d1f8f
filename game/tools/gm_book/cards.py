"""Hazards: their cards to cut out, and how a room or a passage names a band of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from markupsafe import Markup

from engine import Text
from game.rules.combat.abilities.content import Calls
from game.rules.combat.content import Card, CardChanges
from game.rules.combat.view import card_view
from game.rules.items.content import Goods
from game.tools.gm_book.edition import Edition
from game.tools.gm_book.engravings import portrait_of


@dataclass(frozen=True, slots=True)
class PrintedCard:
    anchor: str
    card: Card
    picture: str | None
    facts: list[str]


def cards_to_cut_out(edition: Edition) -> list[PrintedCard]:
    """All of them, or for one adventure those that its chapters have named, and whom they call."""
    cards = edition.content[Card]
    wanted = list(edition.cards if edition.alone else cards)
    for name in wanted:
        calls = (ability.calls for ability in cards[name].abilities if isinstance(ability, Calls))
        wanted += {called for band in calls for called in band}.difference(wanted)
    return [
        PrintedCard(edition.card_anchor(name), card, portrait_of(edition.content, name), _facts(edition, name, card))
        for name, card in sorted(((name, cards[name]) for name in wanted), key=lambda pair: (pair[1].number, pair[0]))
    ]


def band_of(edition: Edition, hazards: Mapping[str, int], changes: Mapping[str, CardChanges]) -> Markup:
    """A card with changed numbers is given in full."""
    members = []
    for name, count in hazards.items():
        written = edition.content[Card][name]
        card = changes.get(name, CardChanges()).applied_to(written)
        member = edition.card(name, card.name, count)
        if replace(card, name=written.name) != written:
            facts = Markup("; ").join(_facts(edition, name, card))
            member = edition.pen.say("card.changed", card=member, hd=card.hd, ac=card.ac, facts=facts)
        members.append(member)
    return edition.pen.joined(members)


def outcomes(edition: Edition, **branches: str | None) -> Iterator[Markup]:
    return (edition.pen.say(f"on.{end}", passage=edition.passage(to)) for end, to in branches.items() if to)


def _facts(edition: Edition, name: str, card: Card) -> list[str]:
    pen = edition.pen
    facts: list[str] = [pen.name(fact) for fact in card_view(edition.world, name, card, is_gm=True).facts]
    for special in card.specials:
        limits = [pen.say("card.whole_party")] if special.whole_party else []
        limits += [pen.say("card.times", n=special.times)] if special.times else []
        if limits:
            # Before the last three, which are morale, flight and XP.
            facts.insert(-3, Markup("{}: {}").format(pen.name(f"harm.{special.harm}"), pen.joined(limits)))
    facts += [pen.say(f"kind.{kind}") if pen.has(f"kind.{kind}") else kind for kind in card.kinds]
    if card.drops:
        facts.append(pen.say("card.drops", things=[Text(edition.content[Goods][kind].name) for kind in card.drops]))
    return facts
