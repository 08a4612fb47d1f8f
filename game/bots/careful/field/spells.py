"""The options of magic. A use has a price, so that it is kept for a battle that is worth it."""

from collections.abc import Iterator

from engine.grid.points import steps_between
from game.bots.careful.field.attacks import chance_of
from game.bots.careful.field.foes import FACES, Foe
from game.bots.careful.field.situation import Option, Situation
from game.bots.careful.heroes import healing, magic_at_hand
from game.bots.careful.view_queries import legal_like
from game.client.model import ChoiceView, Command
from game.rules.magic import effects
from game.rules.magic.content import Spell

USE_COSTS = 0.03
"""As a share of the party's RP, for the last use of a spell. It is less where more are left."""
USE_FOR_EVER_COSTS = 3
"""Times as much, where uses never come back."""
XP_LOST_COSTS = 0.15
"""As a share of the spell's worth."""
HEALS_AT_A_RISK_OF = 0.05
# The share of the battle's danger that each is reckoned to take away.
BLESSINGS: dict[type[effects.Effect], float] = {
    effects.StrikeFirst: 0.15,
    effects.Phantoms: 0.25,
    effects.Hide: 0.12,
    effects.Boost: 0.06,
}
# The share of a victim's worth that each takes away.
CURSES: dict[type[effects.Effect], float] = {
    effects.Destroy: 1,
    effects.Banish: 0.8,
    effects.Web: 0.5,
    effects.Blind: 0.4,
    effects.Weaken: 0.12,
}


def _price(now: Situation, uses: int | None) -> float:
    scarcity = USE_FOR_EVER_COSTS if now.view.options["spells"] == "once" else 1
    return USE_COSTS * scarcity * now.party_rp / uses**0.5 if uses else 0


def _known(now: Situation) -> Iterator[tuple[Spell, float, Command]]:
    """Yield the acting hero's spells that have uses left, each with its price and its command."""
    for known in (known for known in now.hero.spells if known.uses != 0):
        command = {"do": "cast", "hero": now.hero.id, "spell": known.id}
        yield now.tables.spells[known.id], _price(now, known.uses), command


def free_magic(now: Situation) -> Command | None:
    """Return the best of the magic that leaves the hero their action, if any is worth its price."""
    risks = (now.standing[hero].risk for hero in now.heroes)
    is_in_peril = any(risk and (risk.chance or 0) > HEALS_AT_A_RISK_OF for risk in risks)
    if is_in_peril and (command := healing(now.view, now.tables, below=0.4)):
        return command
    options = [Option(0, {})]
    for spell, price, command in _known(now):
        worth = BLESSINGS.get(type(spell.effect[0]), 0) * now.danger * now.party_rp - price
        if worth > 0:
            offered = [one.command for one in legal_like(now.view, command)]
            options += [Option(worth, one) for one in offered if one.get("target") in (None, now.hero.id)]
        elif spell.on_the_field and spell.on_the_field.effect and sum(now.harms.values()) > 2 * price:
            options += _screens(now, command, price)
    return max(options, key=lambda option: option.worth).command or None


def _screens(now: Situation, command: Command, price: float) -> Iterator[Option]:
    """Yield a spell that changes the field, aimed at whoever deals or takes most harm."""
    at_stake = now.harms | {foe.id: foe.harm_now for foe in now.foes.values()}
    aimed = [choice for choice in legal_like(now.view, command) if choice.command.get("target") in at_stake]
    if now.battle.round and aimed:
        choice = max(aimed, key=lambda choice: at_stake[choice.command["target"]])
        yield Option(
            (choice.odds.chance if choice.odds else 1) * now.harm_saved(choice.command) - price, choice.command
        )


def curses(now: Situation) -> Iterator[Option]:
    """Yield each spell that is cast at hazards, aimed where it does most, and the things that rid the field of one."""
    for spell, price, command in _known(now):
        if share := CURSES.get(type(spell.effect[0])):
            aimed = [choice for choice in legal_like(now.view, command) if choice.command["target"] in now.foes]
            options = (Option(_worth(now, spell, share, price, choice), choice.command) for choice in aimed)
            if best := max(options, key=lambda option: option.worth, default=None):
                lays = spell.on_the_field and spell.on_the_field.lays and best.worth > 0
                yield Option(best.worth + 0.5 * now.harm_saved(best.command), best.command) if lays else best
    for choice in magic_at_hand(now.view, now.tables, effects.DriveOff, effects.Impale):
        if foe := now.foes.get(choice.command.get("target", 0)):
            chance = choice.odds.chance if choice.odds else 1
            yield Option(chance * now.worth_of_a_kill(foe) - _price(now, 1), choice.command)


def _worth(now: Situation, spell: Spell, share: float, price: float, choice: ChoiceView) -> float:
    target, unresisted = now.foes[choice.command["target"]], ((spell.resist or FACES + 1) - 1) / FACES
    chance = choice.odds.chance if choice.odds else chance_of(now, choice, target) * unresisted
    worth = sum(map(now.worth_of_a_kill, _victims(now, spell, target)))
    return chance * (share * (1 - XP_LOST_COSTS) * worth - price / unresisted)


def _victims(now: Situation, spell: Spell, target: Foe) -> list[Foe]:
    shape, most = spell.on_the_field, round(sum(spell.rolled) / 2) if spell.rolled else spell.up_to
    others = [foe for foe in now.foes.values() if foe is not target]
    if shape and shape.ray:
        others = [foe for foe in others if _is_in_line(now, target, foe)]
    elif shape:
        others = [foe for foe in others if steps_between(foe.at, target.at) <= shape.radius]
    return [target, *others][:most]


def _is_in_line(now: Situation, target: Foe, other: Foe) -> bool:
    (ax, ay), (bx, by) = ((foe.at[0] - now.at[0], foe.at[1] - now.at[1]) for foe in (target, other))
    return ax * bx + ay * by > 0 and 2 * abs(ax * by - ay * bx) < steps_between(now.at, target.at)
