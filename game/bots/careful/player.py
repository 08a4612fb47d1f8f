"""The careful bot itself: what it remembers, and which of its parts answers each prompt."""

from collections import defaultdict
from collections.abc import Callable

from engine.turns.dice import Stream
from game.bots.careful.boons import pick_boon, pick_taker
from game.bots.careful.choosing import SERVICES, Chooser
from game.bots.careful.exploring import Explorer
from game.bots.careful.field.tactician import Tactician, auto_battle
from game.bots.careful.fighting import fight, meet
from game.bots.careful.habits import Habits, RulebookTables
from game.bots.careful.heroes import magic_at_hand, muster, pick_spell, tend
from game.bots.careful.outfitting import share_out, shop
from game.bots.careful.travelling import Traveller
from game.bots.careful.view_queries import coins, first, health, is_rest_disabled, legal, living
from game.bots.playing import BotSeat
from game.client.model import Command, View
from game.rules.heroes.content import MOST_HEROES
from game.rules.magic.effects import Unlock

MOST_FLIGHTS_FROM_A_PLACE = 3
LEAVES_A_CASTLE_BELOW = 0.45
MOST_BETS_A_TABLE = 30
NO_WAY_ON = frozenset(
    {"pass", "pass_coins", "equip", "unequip", "lead", "ask", "ask_riddle", "shut", "step", "linger", "march"}
    | {"share_out", "outfit", "buy_for_all", "walk_far"}
)


class CarefulBot:
    def __init__(self, seed: str, tables: RulebookTables, habits: Habits) -> None:
        self._tables, self._habits = tables, habits
        self._stream = Stream(seed, "careful bot")
        self._chooser = Chooser(self._stream, habits)
        self._traveller = Traveller(tables, habits)
        self._tactician = Tactician(tables)
        self._explorers: dict[int, Explorer] = defaultdict(lambda: Explorer(habits))
        self._served: set[str] = set()
        """The services used since the party last took a step or a road."""
        self._shared_out: list[tuple[int, bool]] = []
        self._flights: dict[int, int] = defaultdict(int)
        self._seals_on_entry = self._bets = 0
        self._is_leaving = self._has_arrived = False
        self._answers: dict[str, Callable[[View], Command | None]] = {
            "mustering": lambda view: muster(view, habits),
            "learning": lambda view: pick_spell(view, tables, habits),
            "seal_boon": lambda view: pick_boon(view, tables, habits),
            "level_boon": lambda view: pick_boon(view, tables, habits),
            "bestowing": lambda view: pick_taker(view, tables),
            "rolling": lambda _view: {"do": "face", "face": 0},
            "pursuit": lambda view: next(legal(view, "wait")).command,
            "at_temple": self._traveller.at_temple,
            "shopping": lambda view: shop(view, tables),
            "gambling": self._answer_gambling,
            "picking": self._answer_picking,
            "at_chest": self._answer_at_chest,
            "meeting": self._answer_meeting,
            "choosing": self._answer_choosing,
            "travelling": self._answer_travelling,
            "exploring": self._answer_exploring,
        }

    def decide(self, seat: BotSeat) -> Command | None:
        view = seat.lazy_view()
        if view.prompt is None:
            return None
        self._traveller.note_the_place(view)
        self._read_news(seat)
        self._has_arrived |= view.prompt.kind != "exploring"
        if view.prompt.kind == "hero_turn":
            return self._answer_hero_turn(seat, view)
        command = self._answers[view.prompt.kind](view) if view.prompt.kind in self._answers else None
        if command is None and (done := first(view, "done")):
            return done.command
        return command or next((one for one in seat.choices() if one["do"] not in NO_WAY_ON), None)

    @property
    def _explorer(self) -> Explorer:
        return self._explorers[self._traveller.here]

    def _read_news(self, seat: BotSeat) -> None:
        news = seat.latest_news()
        has_heading = any(line.kind == "heading" for line in news)
        for line in news:
            self._explorer.hear(line)
            if line.text.id in ("news.wounded", "news.battle") and news[0].kind == "choice":
                self._chooser.note_harm()
            if line.text.id == "news.stairs":
                self._explorer.climbed()
            if line.text.id == "news.escaped":
                self._flights[self._traveller.here] += 1
                self._traveller.setbacks[self._traveller.here] += 1
                self._is_leaving = True
            self._has_arrived |= line.text.id.startswith("news.door_") or (line.kind == "story" and not has_heading)

    def _answer_gambling(self, view: View) -> Command | None:
        """Bet half of the party's coins each time, until one side is cleaned out."""
        self._bets += 1
        bet = first(view, "bet") if self._habits.gambles and self._bets < MOST_BETS_A_TABLE else None
        return bet.command | {"stake": max(1, min(bet.fields[0].high, coins(view) // 2))} if bet else None

    def _answer_picking(self, view: View) -> Command:
        return {"do": "pick", "picked": max(living(view), key=lambda hero: hero.rp).id}

    def _answer_at_chest(self, view: View) -> Command | None:
        choice = next(magic_at_hand(view, self._tables, Unlock), None) or first(view, "open_chest")
        return choice.command if choice else None

    def _answer_meeting(self, view: View) -> Command:
        return meet(view, self._habits, is_desperate=self._is_inside(view) and self._explorer.is_desperate)

    def _answer_hero_turn(self, seat: BotSeat, view: View) -> Command:
        if self._habits.brawls:
            return auto_battle(view)
        may_flee = self._flights[self._traveller.here] < MOST_FLIGHTS_FROM_A_PLACE
        if view.battle and view.battle.field:
            return self._tactician.decide(seat, view, may_flee=may_flee and self._habits.flees)
        return fight(view, self._tables, self._habits, may_flee=may_flee)

    def _answer_choosing(self, view: View) -> Command:
        is_inside, rows = self._is_inside(view), view.prompt.choices_like({"do": "choose"}) if view.prompt else []
        offered = {tag for row in rows for tag in row.tags if tag in SERVICES}
        if not is_inside and (offered or self._traveller.here not in self._traveller.services):
            self._traveller.services[self._traveller.here] = offered
        is_tired = health(view) < 0.9 or any(spell.uses == 0 for hero in living(view) for spell in hero.spells)
        sleeps = self._habits.rests and is_tired and not is_rest_disabled(view)
        wanted = [service for service in SERVICES if service not in self._served and (service != "inn" or sleeps)]
        choice = self._chooser.choose(view, wanted, is_bold=is_inside and self._explorer.is_bold, is_inside=is_inside)
        self._served |= {*choice.tags} & {*SERVICES}
        return choice.command

    def _answer_travelling(self, view: View) -> Command:
        if command := self._at_leisure(view) or self._burial(view):
            return command
        self._served.clear()
        self._is_leaving, self._seals_on_entry, self._bets = False, len(view.seals), 0
        command = self._traveller.next_move(view)
        if command["do"] == "enter" and self._explorer.has_given_up:
            self._explorer.come_back()
        return command

    def _at_leisure(self, view: View) -> Command | None:
        things = [(item.id, item.worn) for hero in view.party for item in hero.items]
        things += [(hero.id, hero.fallen) for hero in view.party]
        if things != self._shared_out:
            if command := share_out(view, self._tables):
                return command
            self._shared_out = things
        return tend(view, self._tables)

    def _burial(self, view: View) -> Command | None:
        """Bury a fallen hero where no temple could help, which makes room for a recruit."""
        burial = first(view, "bury") if view.options["death"] == "final" else None
        return burial.command if burial else None

    def _answer_exploring(self, view: View) -> Command | None:
        if command := self._at_leisure(view):
            return command
        explorer, is_alone = self._explorer, "adventure" in view.options
        if self._has_arrived:
            explorer.arrived(has_more_to_try=self._chooser.has_more_to_try)
        self._served.clear()
        self._has_arrived, self._chooser.has_more_to_try, self._bets = False, False, 0
        has_seal = len(view.seals) > self._seals_on_entry
        is_worn = "inn" in (needs := self._traveller.needs(view)) and health(view) < LEAVES_A_CASTLE_BELOW
        is_maimed = "temple" in needs and self._habits.rests and len(living(view)) < MOST_HEROES - 1
        is_worn |= has_seal and self._habits.rests and is_rest_disabled(view)
        if not is_alone and (is_worn or is_maimed or self._is_leaving) and (command := explorer.way_out(view)):
            return command
        if command := explorer.next_step(view, may_start_round=not has_seal):
            return command
        if not is_alone and (command := explorer.way_out(view)):
            self._traveller.setbacks[self._traveller.here] += not has_seal
            return command
        # Shut in: there is nothing for it but to try everything again.
        explorer.come_back()
        return explorer.next_step(view, may_start_round=False) or self._stream.pick(list(legal(view, "walk"))).command

    def _is_inside(self, view: View) -> bool:
        return view.map is not None and view.map.kind == "plan"
