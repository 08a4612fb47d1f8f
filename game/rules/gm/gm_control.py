"""Which rulings wait for the game master, and cutting a scene or the game short."""

from collections.abc import Iterator
from typing import Literal, get_args

from engine import ROOT, Entity, Offer, Scene, Step, System, Text, World, command, offers, on
from engine.scenes.choices import Choosing
from engine.scenes.interpreter import Branch
from engine.turns.commands import GmCommand
from engine.turns.seats import Consulting
from engine.values.frozen import frozen
from game.rules.combat.components import Battle, HazardTurn, HeroTurn, Meeting, NerveTest, NerveTested
from game.rules.combat.driving_off import drive_off
from game.rules.combat.fighters import has_room_to_strike, is_standing, standing_hazards
from game.rules.combat.meetings.talking import make_peace
from game.rules.gm.components import Advising, Called, ControlArea, GmControl, RoundByTheBook
from game.rules.story.components import Picking

CONTROL_AREAS: tuple[ControlArea, ...] = get_args(ControlArea)
CONTROL_MENU, STORY_MENU = Text("gm.menu.reins"), Text("gm.menu.story")


@command("gm.take_over")
@frozen
class TakeOver(GmCommand):
    rein: ControlArea


@command("gm.hand_back")
@frozen
class HandBack(GmCommand):
    """Give an area of control back to the bot GM. With no `rein`, all of them."""

    rein: ControlArea | None = None


@command("gm.run_round")
@frozen
class RunRound(GmCommand):
    """Let the bot GM play the hazards for the rest of this round."""


@command("gm.skip")
@frozen
class Skip(GmCommand):
    """End the battle, the meeting, the roll or the scene that is waiting."""


@command("gm.end")
@frozen
class EndGame(GmCommand):
    outcome: Literal["won", "lost"]


def gm_controls(world: World, rein: ControlArea) -> bool:
    return (reins := world.find(ROOT, GmControl)) is not None and rein in reins.held


def waiting_step(world: World) -> tuple[Entity, Step]:
    """Return the prompt or ruling that a command has just answered."""
    top = world.top()
    assert top and top[1]
    return top[0], top[1]


def _has_a_choice(world: World, ruling: HazardTurn | NerveTest) -> bool:
    entity, battle = world.current(Battle)
    if world.find(entity, RoundByTheBook) == RoundByTheBook(battle.round) or not is_standing(world, ruling.hazard):
        return False
    if isinstance(ruling, NerveTest):
        return not world.has(ruling.hazard, NerveTested)
    return has_room_to_strike(world, ruling.hazard)


class GmControlSystem(System):
    @on(Consulting)
    def consult(self, world: World, consulting: Consulting) -> None:
        """Decide whether a ruling waits for the person. Bands' moves never do, as they come at every step."""
        match consulting.ruling:
            case HazardTurn() | NerveTest() as ruling:
                consulting.waits = gm_controls(world, "hazards") and _has_a_choice(world, ruling)
            case Advising():
                consulting.waits = gm_controls(world, "adviser")
            case ruling:
                consulting.waits = isinstance(ruling, Branch) and bool(ruling.passage) and gm_controls(world, "scenes")

    @offers(RunRound, during=(HazardTurn, NerveTest))
    def offer_run_round(self, _world: World, _ruling: Step) -> Iterator[Offer]:
        yield Offer(RunRound(), Text("gm.run_round"))

    @on(RunRound)
    def run_round(self, world: World, _order: RunRound) -> None:
        entity, battle = world.current(Battle)
        world.set(entity, RoundByTheBook(battle.round))


class HandingBackSystem(System):
    @offers(TakeOver, during=Step)
    def offer_take_over(self, world: World, _step: Step) -> Iterator[Offer]:
        for rein in CONTROL_AREAS:
            if not gm_controls(world, rein):
                yield Offer(TakeOver(rein), Text(f"gm.take_over.{rein}"), (CONTROL_MENU,), Text(f"gm.rein.{rein}"))

    @on(TakeOver)
    def take_over(self, world: World, order: TakeOver) -> None:
        world.set(
            ROOT, GmControl(tuple(rein for rein in CONTROL_AREAS if rein == order.rein or gm_controls(world, rein)))
        )
        world.tell(Text(f"gm.taken_over.{order.rein}"), "note", secret=True)

    @offers(HandBack, during=Step)
    def offer_hand_back(self, world: World, _step: Step) -> Iterator[Offer]:
        if held := world.the(GmControl).held:
            for rein in held:
                yield Offer(HandBack(rein), Text(f"gm.hand_back.{rein}"), (CONTROL_MENU,), Text(f"gm.rein.{rein}"))
            yield Offer(HandBack(), Text("gm.hand_back.all"), (CONTROL_MENU,), Text("gm.rein.all"))

    @on(HandBack)
    def hand_back(self, world: World, order: HandBack) -> None:
        world.set(ROOT, GmControl(tuple(rein for rein in world.the(GmControl).held if order.rein not in (None, rein))))
        world.tell(Text(f"gm.handed_back.{order.rein or 'all'}"), "note", secret=True)


class SkippingSystem(System):
    """Cuts things short. A battle counts as a rout, a meeting as peace, and what a scene would give is lost."""

    @offers(Skip, during=(HeroTurn, HazardTurn, NerveTest, Meeting, Called, Choosing, Picking, Branch))
    def offer_skip(self, _world: World, step: Step) -> Iterator[Offer]:
        if isinstance(step, Choosing | Picking | Branch):
            yield Offer(Skip(), Text("gm.skip.scene"), (STORY_MENU,), warning=Text("gm.skip.warning"))
        else:
            what = "meeting" if isinstance(step, Meeting) else "roll" if isinstance(step, Called) else "battle"
            yield Offer(Skip(), Text(f"gm.skip.{what}"), (STORY_MENU,))

    @on(Skip)
    def skip(self, world: World, _order: Skip) -> None:
        entity, step = waiting_step(world)
        world.drop(entity)
        if isinstance(step, Choosing | Picking | Branch):
            world.finish(Scene)
            world.tell(Text("gm.skipped"))
        elif isinstance(step, Meeting):
            world.tell(Text("news.passes_by"))
            make_peace(world, step)
        elif not isinstance(step, Called):
            for hazard in standing_hazards(world):
                drive_off(world, hazard)

    @offers(EndGame, during=Step)
    def offer_end_game(self, _world: World, _step: Step) -> Iterator[Offer]:
        yield Offer(EndGame("won"), Text("gm.end.won"), (STORY_MENU,), warning=Text("gm.end.warning"))
        yield Offer(EndGame("lost"), Text("gm.end.lost"), (STORY_MENU,), warning=Text("gm.end.warning"))

    @on(EndGame)
    def end_game(self, world: World, order: EndGame) -> None:
        world.tell(Text("gm.ended"), "story")
        world.end(order.outcome)
