"""The adviser, as the bot GM plays it. It answers three kinds of question with yes or no, and lies one time in six."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.ecs.store import Key
from game.rules.castle.components import At
from game.rules.castle.doors import secret_doors
from game.rules.core.components import Leisure
from game.rules.core.naming import name_of
from game.rules.gm.components import Advising
from game.rules.items.components import Unnamed
from game.rules.items.inventory import goods_of, party_items
from game.rules.magic.effects import Advise
from game.rules.magic.effects_that_reveal import bands_in, current_room, known_exits, lie_stream


@command("ask")
@dataclass(frozen=True, slots=True)
class Ask:
    """Ask whether there is a secret door in this room, a hazard behind this door, or harm in this bottle."""

    about: Entity


class BotAnswer(NamedTuple):
    """The bot GM's answer. To a question in a player's own words it knows no truth, only whether a lie is due."""

    truth: bool | None
    said: bool | None
    is_lie: bool


def has_adviser(world: World) -> bool:
    return any(isinstance(effect, Advise) for _, goods in party_items(world) for effect in goods.effect)


def question_of(world: World, asked: Advising) -> Text:
    return _questions(world).get(asked.about) or text("name.typed", typed=asked.words or "?")


def bot_answer(world: World, asked: Advising) -> BotAnswer:
    truth: bool | None
    about = asked.about
    if about is None or about not in _questions(world):
        truth, subject = None, f"words {asked.words}"
    elif bottle := world.find(about, Unnamed):
        truth, subject = "harmful" in goods_of(world, about).tags, f"harm in bottle {bottle.number}"
    elif world.has(about, At):
        room = next(room for door, room, _ in known_exits(world) if door == about)
        truth, subject = bool(bands_in(world, room)), f"hazards in {world.get(room, Key).key}"
    else:
        truth, subject = bool(secret_doors(world, about)), f"secret in {world.get(about, Key).key}"
    is_lie = lie_stream(world, subject) is not None
    return BotAnswer(truth, None if truth is None else truth != is_lie, is_lie)


def tell_answer(world: World, asked: Advising, said: bool | None) -> None:
    wording = "news.adviser_silent" if said is None else "news.adviser_yes" if said else "news.adviser_no"
    world.tell(text(wording, question=question_of(world, asked)), "speech")


def _questions(world: World) -> dict[Entity | None, Text]:
    questions: dict[Entity | None, Text] = {
        door: text("ask.hazards", heading=way) for door, _, way in known_exits(world)
    }
    if room := current_room(world):
        questions[room] = Text("ask.secret_door")
    bottles = [item for item, _ in party_items(world) if world.has(item, Unnamed)]
    return questions | {bottle: text("ask.bottle", bottle=name_of(world, bottle)) for bottle in bottles}


class AdviserSystem(System):
    @offers(Ask, during=Leisure)
    def offer_ask(self, world: World, _prompt: Leisure) -> Iterator[Offer]:
        for about, question in _questions(world).items() if has_adviser(world) else ():
            if about:
                yield Offer(Ask(about), question, (Text("menu.ask"),), Text("detail.ask"))

    @on(Ask)
    def ask(self, world: World, ask: Ask) -> None:
        world.push(Advising(ask.about))

    @on(Advising)
    def answer(self, world: World, asked: Advising) -> None:
        tell_answer(world, asked, bot_answer(world, asked).said)
