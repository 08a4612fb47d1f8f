"""Conditions as clauses. What the seed has already decided is settled here, and is not printed."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from engine.packs.content import behaviour_key
from engine.scenes import verbs as scenes
from game.rules.castle.content import Adventure, easiest_first
from game.rules.story import conditions
from game.rules.story.seals import seals_meant
from game.rules.wild.components import Deal
from game.rules.wild.content import HasRingSeals
from game.tools.gm_book.context import BookContext
from game.tools.gm_book.scenes.fields import word_by_fields

Clause = Markup | bool


class ConditionWriter:
    """Words the conditions of a passage or a room. Its `homes` are castles, and None for anywhere else."""

    def __init__(self, book: BookContext, homes: Sequence[str | None]) -> None:
        self._book, self._texts, self._homes = book, book.texts, homes
        self._sites = [home for home in homes if home]

    def all_of(self, holding: Iterable[scenes.Condition], failing: Iterable[scenes.Condition] = ()) -> Clause:
        """Return the clause that some conditions hold and others fail, or True or False if the seed settles that."""
        clauses = [self._clause(one, True) for one in holding] + [self._clause(one, False) for one in failing]
        if any(clause is False for clause in clauses):
            return False
        return self._texts.joined((clause for clause in clauses if isinstance(clause, Markup)), "and") or True

    def scaled(self, amount: int) -> int:
        """Return coins, XP or RP at the scale of the castle, if there is just one."""
        is_in_one = len(self._homes) == len(self._sites) == 1
        return self._book.content[Adventure][self._sites[0]].scaled(amount) if is_in_one else amount

    def room(self, key: str) -> Markup:
        site = next((site for site in self._sites if key in self._book.content[Adventure][site].rooms), None)
        return self._book.room(site, key) if site else escape(key)

    def fixture(self, name: str) -> Markup | None:
        if name == "them":
            return self._texts.say("them")
        return next(filter(None, (self._book.fixture(site, name) for site in self._sites)), None)

    def _clause(self, condition: scenes.Condition, holds: bool) -> Clause:
        if (settled := self._book.settled(condition)) is not None:
            return settled == holds
        family, say = "if" if holds else "unless", self._texts.say
        match condition:
            case scenes.Flag(name):
                return self._flag(name, holds)
            case scenes.AtLeast(amounts):
                parts = [say(f"{family}.at_least", box=self._book.flags.box(one), n=n) for one, n in amounts.items()]
                if holds or len(parts) < 2:
                    return self._texts.joined(parts, "and") or holds
                return Markup("({})").format(self._texts.joined(parts, "or"))
            case conditions.HasSeals(seals):
                return say(f"{family}.seals", seals=seals_meant(self._book.world, seals))
            case HasRingSeals() if not self._book.content.dealt(Deal):
                return not holds
            case conditions.HasCoins(coins):
                condition = conditions.HasCoins(self.scaled(coins))
            case conditions.IsNight(night):
                return say("if.night" if night == holds else "unless.night")
            case conditions.AtMost(limits):
                counts = self._texts.joined((say(f"at_most.{name}", n=n) for name, n in limits.items()), "and")
                clause = say("if.at_most", counts=counts)
                return clause if holds else say("not", clause=clause)
            case conditions.Present(name):
                fixture = self.fixture(name)
                return say(f"{family}.present", present=fixture) if fixture else not holds
        if holds or self._texts.has(f"unless.{behaviour_key(condition)}"):
            return word_by_fields(self._book, family, condition)
        return say("not", clause=word_by_fields(self._book, "if", condition))

    def _flag(self, name: str, holds: bool) -> Clause:
        family, flags = "if" if holds else "unless", self._book.flags
        if not flags.is_changed(name) and not flags.is_counter(name):
            site, _, twist = name.partition(".")
            if site == "seal" and twist not in easiest_first(self._book.content):
                return not holds
            if site == "seal" and twist in self._book.holdings:
                return self._texts.say(f"{family}.seal", site=self._book.site(twist))
            if site in self._book.holdings and self._is_twist(site, twist):
                if twist not in self._book.holdings[site].twists:
                    return not holds
                # A twist's flag is raised when the party first comes into its castle.
                is_inside = list(self._homes) == [site]
                return holds if is_inside else self._texts.say(f"{family}.entered", site=self._book.site(site))
        return self._texts.say(f"{family}.{'counter' if flags.is_counter(name) else 'flag'}", box=flags.box(name))

    def _is_twist(self, site: str, written: str) -> bool:
        twists = self._book.content[Adventure][site].twists
        return any(written == f"{name}.{value}" for name, values in twists.items() for value in values)
