"""Single tricks for battles on the field, each played as well as we know how, to measure against the careful bot."""

from collections.abc import Callable, Collection, Iterator

from engine.grid.points import around, steps_between
from engine.turns.news import News
from game.bots.careful import CarefulBot, Habits
from game.bots.careful.field import attacks
from game.bots.careful.field.foes import Foe
from game.bots.careful.field.situation import Situation
from game.bots.careful.field.tactician import auto_battle
from game.bots.careful.habits import RulebookTables
from game.bots.careful.view_queries import first, legal
from game.bots.playing import Bot, BotSeat
from game.client.model import ChoiceView, Command, PreviewView, PromptView, Spot, View

KNACKS = ("cast", "use", "move", "swap", "guard", "shove", "topple", "throw_torch", "throw", "shut")
DOOR_WITHIN = 4
A_CROWD = 3
MOST_MOVES_PREVIEWED = 4
MOST_ROUNDS_OF_WAITING = 3


class _FewerChoices(PromptView, kw_only=True):
    whole: PromptView
    allows: Callable[[Command], bool]

    def choices_like(self, command: Command) -> list[ChoiceView]:
        return self.whole.choices_like(command) if self.allows(command) else []


class Restricted:
    """A bot whose seat does not show it some kinds of command. The `spells` are shown even if casting is not."""

    _seat: BotSeat

    def __init__(self, bot: Bot, without: Collection[str], spells: Collection[str] = ()) -> None:
        self._bot, self._without, self._spells = bot, without, spells

    def decide(self, seat: BotSeat) -> Command | None:
        self._seat = seat
        return self._bot.decide(self)

    def _allows(self, command: Command) -> bool:
        return command["do"] not in self._without or command.get("spell") in self._spells

    def lazy_view(self) -> View:
        view = self._seat.lazy_view()
        if prompt := view.prompt:
            view.prompt = _FewerChoices(prompt.kind, prompt.seat, prompt.title, [], whole=prompt, allows=self._allows)
        if view.battle and (field := view.battle.field):
            field.moves = [] if "move" in self._without else field.moves
            field.torch_tiles = () if "throw_torch" in self._without else field.torch_tiles
        return view

    def choices(self) -> list[Command]:
        return list(filter(self._allows, self._seat.choices()))

    def preview(self, command: object) -> PreviewView | None:
        return self._seat.preview(command)

    def latest_news(self) -> list[News]:
        return self._seat.latest_news()


class _Trick:
    """Moves each hero as the trick says, and then takes the best attack that leaves them there.

    Against hazards that the trick cannot work on, the party closes in as usual.
    """

    def __init__(self, _seed: str, tables: RulebookTables) -> None:
        self._tables = tables
        self._moved: tuple[int, int] | None = None

    def decide(self, seat: BotSeat) -> Command | None:
        view = seat.lazy_view()
        if not (view.prompt and view.battle and view.prompt.kind == "hero_turn"):
            return next(legal(view, "wait")).command
        if first(view, "break_off") or not view.battle.round or not any(one.at for one in view.battle.hazards):
            return auto_battle(view)
        now = Situation(seat, view, self._tables)
        spot, turn = (
            None if any(map(_foils_a_trick, now.foes.values())) else self.place(now),
            (now.battle.round, now.hero.id),
        )
        if spot and spot != now.at and self._moved != turn:
            self._moved = turn
            return _move(now, spot)
        blows = [one for one in attacks.blows(now) if not spot or not _walks(now, one.command)]
        options = [*attacks.shots(now), *blows]
        return max(options, key=lambda one: one.worth).command if options else {"do": "wait", "hero": now.hero.id}

    def place(self, now: Situation) -> Spot | None:
        """Return the tile that the acting hero should act from, or None to close in as usual."""
        raise NotImplementedError


def _foils_a_trick(foe: Foe) -> bool:
    return bool(foe.tactic.shoots or foe.tactic.casts or foe.tactic.passes or foe.tactic.burrows)


def _move(now: Situation, spot: Spot) -> Command:
    return {"do": "move", "hero": now.hero.id, "x": spot[0], "y": spot[1]}


def _walks(now: Situation, command: Command) -> bool:
    preview = now.preview(command)
    return preview is not None and bool(preview.way)


def _safe_moves(now: Situation) -> list[Spot]:
    return [now.at, *(move.way[-1] for move in now.field.moves if not move.perils)]


def _has_a_line(now: Situation, spot: Spot) -> bool:
    return any(now.ground.has_line(spot, foe.at, now.tactic) for foe in now.foes.values())


class BackingAway(_Trick):
    """Each hero with a bow shoots from the safest tile that has a line, and one without keeps away behind them.

    Nobody gives a free blow for it: a hero who is caught fights back.
    """

    def place(self, now: Situation) -> Spot | None:
        has_a_bow = any(attacks.worth_of_a_shot(now, foe) for foe in now.foes.values())
        spots = [spot for spot in _safe_moves(now) if not has_a_bow or _has_a_line(now, spot)]
        spots.sort(key=lambda spot: -min(steps_between(spot, foe.at) for foe in now.foes.values()))
        if not spots or (not has_a_bow and not now.harms[now.hero.id]):
            return None
        return max(spots[:MOST_MOVES_PREVIEWED], key=lambda spot: spot != now.at and now.harm_saved(_move(now, spot)))


class HoldingADoor(_Trick):
    """The party falls back behind the nearest gap of one tile. The sturdy line it, and the rest shoot past.

    Only the hazard in the gap can strike, and up to three heroes strike back.
    It comes out if there is no such gap, or if the hazards are few, get by, or will not come to it.
    """

    def __init__(self, seed: str, tables: RulebookTables) -> None:
        super().__init__(seed, tables)
        self._door: tuple[Spot, set[Spot]] | None = None
        self._has_looked, self._last_contact = False, 0

    def place(self, now: Situation) -> Spot | None:
        if not self._has_looked:
            self._has_looked, self._door = True, next(_doors(now), None) if len(now.foes) >= A_CROWD else None
        if any(foe.intent.kind in ("strike", "advance", "force", "charge") for foe in now.foes.values()):
            self._last_contact = now.battle.round
        if not self._door or now.battle.round - self._last_contact >= MOST_ROUNDS_OF_WAITING - 1:
            return None
        door, behind = self._door
        if any(foe.at in behind for foe in now.foes.values()):
            return None
        best_ac = min(hero.ac for hero in now.heroes.values())
        is_sturdy = now.hero.ac <= best_ac + 1 and now.hero.rp >= 0.4 * now.hero.max_rp
        steps = now.ground.steps_from([door])

        def drawbacks(spot: Spot) -> tuple[int, ...]:
            outside = 0 if spot in behind else 1 + steps.get(spot, len(steps))
            return outside, (steps.get(spot) == 1) != is_sturdy, not _has_a_line(now, spot), spot != now.at

        return min(_safe_moves(now), key=drawbacks)


def _doors(now: Situation) -> Iterator[tuple[Spot, set[Spot]]]:
    """Yield the tiles near the party that cut room for all of it off from every hazard, each with that room."""
    tiles = set(filter(now.ground.is_walkable, now.field.tiles))
    party = [now.standing[hero].at for hero in now.heroes]
    near = [tile for tile in sorted(tiles) if min(steps_between(tile, at) for at in party) <= DOOR_WITHIN]
    for door in sorted(near, key=lambda tile: sum(steps_between(tile, at) for at in party)):
        edge = [foe.at for foe in now.foes.values()]
        behind = tiles - {door, *edge}
        for here in edge if door not in edge else ():
            edge += (reached := [spot for spot in around(here) if spot in behind])
            behind -= {*reached}
        if door not in edge and len(behind) >= len(party) and not behind.isdisjoint(around(door)):
            yield door, behind


def _only(*knacks: str, spells: Collection[str] = ()) -> Callable[[str, RulebookTables], Bot]:
    """Return the careful bot with blows, shots and turning, and besides only these commands and spells."""
    without = [knack for knack in KNACKS if knack not in knacks]
    return lambda seed, tables: Restricted(CarefulBot(seed, tables, Habits(flees=False)), without, spells)


TRICKS: dict[str, Callable[[str, RulebookTables], Bot]] = {
    "door": HoldingADoor,
    "kite": BackingAway,
    "web": _only(spells=["web"]),
    "footwork": _only("move"),
    "shove": _only("shove"),
}
