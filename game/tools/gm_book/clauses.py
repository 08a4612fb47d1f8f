"""Conditions as clauses. What the seed has already decided is settled here, and is not printed."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from engine.packs.content import behaviour_key
from engine.scenes import verbs as scenes
from game.rules.castle.content import Adventure
from game.rules.story import conditions
from game.rules.story.seals import seals_needed
from game.tools.gm_book.edition import Edition
from game.tools.gm_book.fields import by_its_fields

Clause = Markup | bool


class Clauses:
    """For a passage or a room of these `homes`: castles, and None for anywhere else."""

    def __init__(self, edition: Edition, homes: Sequence[str | None]) -> None:
        self._edition, self._pen, self._homes = edition, edition.pen, homes
        self._sites = [home for home in homes if home]

    def all_of(self, holding: Iterable[scenes.Condition], failing: Iterable[scenes.Condition] = ()) -> Clause:
        clauses = [self._clause(one, True) for one in holding] + [self._clause(one, False) for one in failing]
        if any(clause is False for clause in clauses):
            return False
        return self._pen.joined((clause for clause in clauses if isinstance(clause, Markup)), "and") or True

    def room(self, key: str) -> Markup:
        site = next((site for site in self._sites if key in self._edition.content[Adventure][site].rooms), None)
        return self._edition.room(site, key) if site else escape(key)

    def fixture(self, name: str) -> Markup | None:
        if name == "them":
            return self._pen.say("them")
        return next(filter(None, (self._edition.fixture(site, name) for site in self._sites)), None)

    def _clause(self, condition: scenes.Condition, holds: bool) -> Clause:
        family, say = "if" if holds else "unless", self._pen.say
        match condition:
            case scenes.Flag(name):
                return self._flag(name, holds)
            case scenes.AtLeast(amounts):
                parts = [say(f"{family}.at_least", box=self._edition.marks.box(one), n=n) for one, n in amounts.items()]
                if holds or len(parts) < 2:
                    return self._pen.joined(parts, "and") or holds
                return Markup("({})").format(self._pen.joined(parts, "or"))
            case conditions.HasSeals(seals):
                return say(f"{family}.seals", seals=seals_needed(self._edition.world) if seals == "enough" else seals)
            case conditions.IsNight(night):
                return say("if.night" if night == holds else "unless.night")
            case conditions.Present(name):
                fixture = self.fixture(name)
                return say(f"{family}.present", present=fixture) if fixture else not holds
        if holds or self._pen.has(f"unless.{behaviour_key(condition)}"):
            return by_its_fields(self._edition, family, condition)
        return say("not", clause=by_its_fields(self._edition, "if", condition))

    def _flag(self, name: str, holds: bool) -> Clause:
        family, marks = "if" if holds else "unless", self._edition.marks
        if not marks.is_changed(name) and not marks.is_counter(name):
            site, _, twist = name.partition(".")
            if site == "seal" and twist in self._edition.holdings:
                return self._pen.say(f"{family}.seal", site=self._edition.site(twist))
            if site in self._edition.holdings and self._is_twist(site, twist):
                if twist not in self._edition.holdings[site].twists:
                    return not holds
                # A twist's flag is raised when the party first comes into its castle.
                is_inside = list(self._homes) == [site]
                return holds if is_inside else self._pen.say(f"{family}.entered", site=self._edition.site(site))
        return self._pen.say(f"{family}.{'counter' if marks.is_counter(name) else 'flag'}", box=marks.box(name))

    def _is_twist(self, site: str, written: str) -> bool:
        twists = self._edition.content[Adventure][site].twists
        return any(written == f"{name}.{value}" for name, values in twists.items() for value in values)
