"""Hazards: their cards to cut out, and how a room or a passage names a band of them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from markupsafe import Markup

from engine import Text
from engine.values.frozen import frozen
from game.rules.combat.abilities.content import Calls
from game.rules.combat.content import Card, CardChanges
from game.rules.combat.view import card_view
from game.rules.items.content import Goods
from game.tools.gm_book.context import BookContext
from game.tools.gm_book.pictures import portrait_of


@frozen
class PrintedCard:
    anchor: str
    card: Card
    picture: str | None
    facts: list[str]


def cards_to_cut_out(book: BookContext) -> list[PrintedCard]:
    """Return every card, or for one adventure those that its chapters have named and those that they call."""
    cards = book.content[Card]
    wanted = list(book.cards if book.alone else cards)
    for name in wanted:
        calls = (ability.calls for ability in cards[name].abilities if isinstance(ability, Calls))
        wanted += {called for band in calls for called in band}.difference(wanted)
    return [
        PrintedCard(book.card_anchor(name), card, portrait_of(book.content, name), _facts(book, name, card))
        for name, card in sorted(((name, cards[name]) for name in wanted), key=lambda pair: (pair[1].number, pair[0]))
    ]


def band_of(book: BookContext, hazards: Mapping[str, int], changes: Mapping[str, CardChanges]) -> Markup:
    """Name the members of a band. A card with changed numbers is given in full."""
    members = []
    for name, count in hazards.items():
        written = book.content[Card][name]
        card = changes.get(name, CardChanges()).applied_to(written)
        member = book.card(name, card.name, count)
        if replace(card, name=written.name) != written:
            facts = Markup("; ").join(_facts(book, name, card))
            member = book.texts.say("card.changed", card=member, hd=card.hd, ac=card.ac, facts=facts)
        members.append(member)
    return book.texts.joined(members)


def outcomes(book: BookContext, **branches: str | None) -> Iterator[Markup]:
    """Yield a sentence such as "Victory: §12." for each branch that has a passage."""
    return (book.texts.say(f"on.{end}", passage=book.passage(to)) for end, to in branches.items() if to)


def _facts(book: BookContext, name: str, card: Card) -> list[str]:
    texts = book.texts
    facts: list[str] = [texts.name(fact) for fact in card_view(book.world, name, card, is_gm=True).facts]
    for special in card.specials:
        limits = [texts.say("card.whole_party")] if special.whole_party else []
        limits += [texts.say("card.times", n=special.times)] if special.times else []
        if limits:
            # Before the last three, which are morale, flight and XP.
            facts.insert(-3, Markup("{}: {}").format(texts.name(f"harm.{special.harm}"), texts.joined(limits)))
    facts += [texts.say(f"kind.{kind}") if texts.has(f"kind.{kind}") else kind for kind in card.kinds]
    if card.drops:
        facts.append(texts.say("card.drops", things=[Text(book.content[Goods][kind].name) for kind in card.drops]))
    return facts
