"""How the bot chooses where to go next, and by which road."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from game.bots.careful.habits import Habits, RulebookTables
from game.bots.careful.view_queries import coins, first, health, legal
from game.client.model import Command, TokenView, View
from game.client.travel import shortest_routes
from game.rules.core.units import WILD

MOVES_A_LEVEL_TOO_HIGH = 14
MOVES_A_LEVEL_TOO_LOW = 4
MOVES_A_SETBACK = 25
MOVES_TO_AVOID_A_FIGHT = 12
TEMPLE_PRICE_A_LEVEL = 100
MOST_SEALS_WANTED, MOST_SEALS_WANTED_IN_THE_WILD = 8, 6
XP_WORTH_A_MOVE = 100
"""On a wild land, where time in a site brings the dark, it goes where a seal pays most."""


@dataclass
class Traveller:
    tables: RulebookTables
    habits: Habits
    setbacks: Counter[int] = field(default_factory=Counter)
    services: dict[int, set[str]] = field(default_factory=lambda: defaultdict(set))
    """What each place offered on the last visit."""
    here: int = 0
    temple_price: int = TEMPLE_PRICE_A_LEVEL
    """What a temple last asked for each level. A sign, a quirk or a curse may change it."""
    _taken: Counter[int] = field(default_factory=Counter)

    def note_the_place(self, view: View) -> None:
        if view.map and view.map.kind == "land":
            self.here = next(token.id for token in view.map.tokens if token.id and (token.x, token.y) == view.map.party)

    def at_temple(self, view: View) -> Command | None:
        """Raise whoever the party can pay for, and note the price."""
        levels = {hero.id: hero.level for hero in view.party}
        for row in view.prompt.choices_like({"do": "raise"}) if view.prompt else ():
            if isinstance(price := row.label.args.get("n"), int):
                self.temple_price = price // (levels[row.command["fallen"]] + 1)
        return choice.command if (choice := first(view, "raise")) else None

    def needs(self, view: View) -> list[str]:
        """Return the services that are worth a journey."""
        fallen = [hero for hero in view.party if hero.fallen]
        can_raise = view.options["death"] == "temple" and any(
            coins(view) >= self.temple_price * (hero.level + 1) for hero in fallen
        )
        is_worn = self.habits.rests and view.options["rest"] != "never" and health(view) < 0.75 and coins(view) >= 25
        return ["temple"] * can_raise + ["inn"] * is_worn

    def next_move(self, view: View) -> Command:
        assert view.map
        stops = {token.id: token for token in view.map.tokens if token.id}
        found = shortest_routes(view.map, MOVES_TO_AVOID_A_FIGHT).values()
        routes = {route.goal.id: (route.moves, route.first) for route in found}
        goal = self._nearest_service(view, stops, routes) or self._next_site(view, stops, routes)
        if view.day <= self.habits.farming_days and not self.needs(view):
            road = min(legal(view, "go"), key=lambda road: self._taken[road.command["to"]]).command
            self._taken[road["to"]] += 1
            return road
        choice = first(view, "enter") if goal == self.here else first(view, "go", to=routes[goal][1])
        return (choice or next(legal(view, "go"))).command

    def _nearest_service(
        self, view: View, stops: dict[int, TokenView], routes: dict[int, tuple[int, int]]
    ) -> int | None:
        """Return the nearest place with a service that the party needs. One not yet visited is taken for an inn."""
        for need in self.needs(view):
            places = [stop for stop, token in stops.items() if token.kind == "place" and stop != self.here]
            if fitting := [stop for stop in places if need in self.services.get(stop, {"inn"})]:
                return min(fitting, key=routes.__getitem__)
        return None

    def _next_site(self, view: View, stops: dict[int, TokenView], routes: dict[int, tuple[int, int]]) -> int:
        level, seals = self.tables.level_of(view), len(view.seals)
        sites = {stop: token.site for stop, token in stops.items() if token.site and not token.site.is_taken}
        last = next((stop for stop, site in sites.items() if site.needs_seals), None)
        is_wild = view.options.get("layout") == WILD
        if last and seals >= view.seals_needed:
            wanted = MOST_SEALS_WANTED_IN_THE_WILD if is_wild else MOST_SEALS_WANTED
            is_ready = level >= sites[last].levels[0] or seals >= wanted or self.habits.rushes
            is_ready &= not self.habits.takes_every_seal or all(self.setbacks[one] for one in sites if one != last)
            if (is_ready and self.setbacks[last] <= seals - view.seals_needed + 2) or len(sites) == 1:
                return last

        def cost(stop: int) -> int:
            low, high = sites[stop].levels
            misfit = MOVES_A_LEVEL_TOO_HIGH * max(low - level, 0) + MOVES_A_LEVEL_TOO_LOW * max(level - high, 0)
            misfit = 10 * (low + high) if self.habits.rushes else misfit
            pay = sites[stop].seal_xp // XP_WORTH_A_MOVE if is_wild and not self.habits.rushes else 0
            return routes[stop][0] + misfit - pay + MOVES_A_SETBACK * self.setbacks[stop]

        home = next(stop for stop, token in stops.items() if token.kind == "place")
        return min((stop for stop in sites if stop != last), key=cost, default=home)
