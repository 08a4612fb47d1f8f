"""A hero's turn as the bot sees it, and the prices by which it compares options. Every price is in the party's RP."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from game.bots.careful.boons import perks_on
from game.bots.careful.field.foes import Foe, chance_to_hit, foes_in, tactic_of
from game.bots.careful.field.ground import Ground
from game.bots.careful.habits import RulebookTables
from game.bots.playing import BotSeat
from game.client.model import Command, HeroView, IntentView, PreviewView, RiskView, View

USUAL_AC = 5
BRACED = 2
"""What guarding takes off the guard's AC."""
FALL_COSTS = 15
"""And the hero's whole RP."""
SHARE_NOT_AVOIDED = 0.8
"""Of the hazards' threat in later rounds."""
ROUND_COSTS = 0.01
"""As a share of the party's RP, for each round that the battle has lasted. It keeps the bot from dawdling."""
DAMAGE_OF_A_PERK = 4
KILL_SAVES = 0.6
"""The share of a hazard's coming harm that a kill is credited with, as another hero might have made it."""


class Option(NamedTuple):
    worth: float
    command: Command


class Situation:
    def __init__(self, seat: BotSeat, view: View, tables: RulebookTables) -> None:
        assert view.battle
        assert view.battle.field
        assert view.map
        self.view, self.battle, self.field, self.tables, self._seat = view, view.battle, view.battle.field, tables, seat
        self.standing = {one.id: one for one in self.field.fighters}
        self.heroes = {hero.id: hero for hero in view.party if hero.id in self.standing}
        self.hero = next(hero for hero in view.party if hero.is_acting)
        self.at, self.tactic = self.standing[self.hero.id].at, tactic_of(self.standing[self.hero.id], tables)
        self.foes = foes_in(view, tables, self.standing)
        self.ground = Ground(view.map, self.field, tables)
        self.party_rp = sum(hero.rp for hero in self.heroes.values())
        self._previews: dict[str, PreviewView | None] = {}
        intents = {foe.id: foe.intent for foe in self.foes.values()}
        self.harms = {one: self._harm_to(hero, self.standing[one].risk, intents) for one, hero in self.heroes.items()}
        """What the hazards' coming turn will cost each hero, as things stand."""
        for one, harm in self.harms.items():
            shares = {foe.id: foe.blow * foe.intent.targets.count(one) for foe in self.foes.values()}
            for foe in self.foes.values():
                foe.harm_now += harm * shares[foe.id] / (sum(shares.values()) or 1)

    def preview(self, command: Command) -> PreviewView | None:
        if (key := repr(command)) not in self._previews:
            self._previews[key] = self._seat.preview(command)
        return self._previews[key]

    def harm_saved(self, command: Command) -> float:
        """Return by how much a command that succeeds would lower the harm of the hazards' coming turn."""
        if not (preview := self.preview(command)):
            return 0
        guard = self.hero.id if command["do"] == "guard" else None
        after = sum(
            self._harm_to(hero, preview.risks.get(one), preview.intents, BRACED * (one == guard))
            for one, hero in self.heroes.items()
        )
        if (own := preview.risks.get(self.hero.id)) and own.loss is None:
            after += sum(self.harm_of_a_blow(self.foes[foe], self.hero) for foe in preview.free_blows)
        return sum(self.harms.values()) - after

    def harm_of_a_blow(self, foe: Foe, hero: HeroView, braced: int = 0) -> float:
        """Return a guess at what one blow costs. It weighs more on a hero who has few such left in them."""
        return foe.chance_against(hero.ac - braced) * foe.blow * (1 + 4 * min(foe.blow / hero.rp, 1) ** 2)

    def _harm_to(
        self, hero: HeroView, risk: RiskView | None, intents: Mapping[int, IntentView], braced: int = 0
    ) -> float:
        if risk and risk.loss is not None and risk.chance is not None:
            return risk.loss * (0.75 + 0.25 * hero.max_rp / hero.rp) + risk.chance * (FALL_COSTS + hero.max_rp)
        aimed = ((self.foes[foe], intent.targets.count(hero.id)) for foe, intent in intents.items() if foe in self.foes)
        return sum(self.harm_of_a_blow(foe, hero, braced) * blows for foe, blows in aimed if blows)

    def worth_of_damage(self, foe: Foe, damage: float) -> float:
        """Return what a hit for about this much saves: the rounds by which it shortens the battle, and a kill."""
        kills = min(max(damage / foe.rp - 0.5, 0), 1)
        return min(damage, foe.rp + 0.25 * damage) * self._worth_of_an_rp[foe.id] + KILL_SAVES * kills * foe.harm_now

    def worth_of_perks(self, occasion: str, foe: Foe) -> float:
        """Return a guess at what the boons that a deed would set off add to it."""
        count = perks_on(self.view, self.tables, self.hero, occasion)
        return self.worth_of_damage(foe, DAMAGE_OF_A_PERK * count) if count else 0

    def worth_of_a_kill(self, foe: Foe) -> float:
        return foe.rp * self._worth_of_an_rp[foe.id] + foe.harm_now

    @cached_property
    def _worth_of_an_rp(self) -> dict[int, float]:
        """What it saves to take one RP from each hazard. It is most for the one that should fall first."""
        a_round = SHARE_NOT_AVOIDED * self.threat + ROUND_COSTS * self.party_rp * max(self.battle.round, 1)
        urgency = {foe.id: (foe.threat + 0.1) / foe.rp for foe in self.foes.values()}
        most = max(urgency.values())
        return {foe: a_round / self.damage_a_round * (value / most) ** 0.5 for foe, value in urgency.items()}

    @cached_property
    def threat(self) -> float:
        return sum(foe.threat for foe in self.foes.values())

    @cached_property
    def damage_a_round(self) -> float:
        acs = [USUAL_AC if foe.ac is None else foe.ac for foe in self.foes.values()]
        ac = sum(acs) / len(acs)
        return max(sum(chance_to_hit(ac, hero.hit_bonus) * sum(hero.damage) / 2 for hero in self.heroes.values()), 1)

    @cached_property
    def danger(self) -> float:
        """The share of the party's RP that the rest of the battle would cost, if it were fought blow for blow."""
        rounds, loss = 0.0, 0.0
        for foe in sorted(self.foes.values(), key=lambda foe: -foe.threat / foe.rp):
            rounds += foe.rp / self.damage_a_round
            loss += foe.threat * rounds
        return max(loss, sum(self.harms.values())) / self.party_rp
