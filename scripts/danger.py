"""How dangerous each card is, beside the XP that it gives.

Danger is the mean RP that one fixed party loses in the arena to a pair of the card, halved. The party is too hardy to
die of wounds and nothing is turned, so that the figure is the card's own. What a card drains or steals is not counted.
"""

import click

from engine.packs.loading import Rules
from game.rules.combat.arena.bouts import fight_out
from game.rules.combat.arena.content import Arena, ArenaHazard
from game.rules.combat.content import PROOF_AC, Card, CardChanges
from game.rules.core.units import HALVES
from game.rules.heroes.content import WrittenHero
from game.session.game_session import rules_with

PAIR = 2
HARDY_RP = 1000
RP_FOR_A_DEATH = 30
# Armed as a party is in the middle of the campaign.
PARTY = tuple(
    WrittenHero(kind, rp=HALVES * HARDY_RP, qualities=qualities, items=items)  # type: ignore[arg-type]
    for kind, qualities, items in (
        ("warrior", {"strength": 16}, ("plate", "shield", "magic_32")),
        ("elf", {"strength": 13, "dexterity": 15}, ("cuirass", "shield", "long_sword", "long_bow")),
        ("dwarf", {"strength": 13, "dexterity": 13}, ("cuirass", "shield", "battle_axe")),
        ("kron", {"dexterity": 14, "wisdom": 14}, ("cuirass", "shield", "short_sword", "short_bow")),
        ("mage", {"dexterity": 14, "wisdom": 17}, ("leather", "silver_dagger")),
    )
)


def danger(rules: Rules, card: str, runs: int) -> float:
    arena = Arena(PARTY, (ArenaHazard(card, PAIR, CardChanges(kinds=())),))
    results = [fight_out(rules, arena, f"danger/{run}") for run in range(runs)]
    return sum(result.losses / HALVES + RP_FOR_A_DEATH * result.fallen for result in results) / (PAIR * runs)


@click.command()
@click.argument("names", nargs=-1, metavar="[CARD]...")
@click.option("--runs", type=click.IntRange(min=1), default=20, show_default=True)
def main(names: tuple[str, ...], runs: int) -> None:
    """Print the danger and the XP of these cards, or of all that weapons can harm."""
    rules = rules_with()
    cards = rules.content[Card]
    if unknown := [name for name in names if name not in cards]:
        raise click.BadParameter(f"there is no card {unknown[0]!r}")
    click.echo(f"{'card':<20}{'RP lost':>8}{'XP':>6}")
    for name in sorted(names or cards, key=lambda name: cards[name].xp):
        if cards[name].ac > PROOF_AC:
            click.echo(f"{name:<20}{danger(rules, name, runs):>8.1f}{cards[name].xp:>6}")


if __name__ == "__main__":
    main()
