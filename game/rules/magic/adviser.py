"""The adviser, as the bot GM plays it. It says yes or no, answers riddles, and lies one time in six."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.ecs.store import Key
from engine.scenes.choices import Choosing
from engine.values.frozen import frozen
from game.rules.castle.components import At, Inside
from game.rules.castle.doors import secret_doors
from game.rules.core.components import Leisure
from game.rules.core.naming import name_of
from game.rules.gm.components import Advising
from game.rules.items.components import Unnamed
from game.rules.items.inventory import goods_of, party_items
from game.rules.magic.effects import Advise
from game.rules.magic.effects_that_reveal import bands_in, current_room, known_exits, lie_stream
from game.rules.magic.riddles import open_question, riddles_at_hand


@command("ask")
@frozen
class Ask:
    """Ask whether there is a secret door in this room, a hazard behind this door, or harm in this bottle."""

    about: Entity


@command("ask_riddle")
@frozen
class AskRiddle:
    """Ask for the answer to a riddle of this castle, or with no id where its seal lies."""

    riddle: str


class BotAnswer(NamedTuple):
    """The bot GM's answer. To a question in a player's own words it knows no truth, only whether a lie is due."""

    truth: bool | Text | None
    said: bool | Text | None
    is_lie: bool


def has_adviser(world: World) -> bool:
    return any(isinstance(effect, Advise) for _, goods in party_items(world) for effect in goods.effect)


def question_of(world: World, asked: Advising) -> Text:
    if asked.riddle is not None and (riddle := open_question(world, asked.riddle)):
        return riddle.question
    return _questions(world).get(asked.about) or text("name.typed", typed=asked.words or "?")


def bot_answer(world: World, asked: Advising) -> BotAnswer:
    if asked.riddle is not None and (riddle := open_question(world, asked.riddle)):
        lie = lie_stream(world, f"riddle {world.the(Inside).adventure}/{asked.riddle}") if riddle.lies else None
        return BotAnswer(riddle.truth, lie.pick(riddle.lies) if lie else riddle.truth, lie is not None)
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


def tell_answer(world: World, asked: Advising, said: bool | Text | None) -> None:
    if isinstance(said, Text):
        world.tell(text("news.adviser_answers", question=question_of(world, asked), answer=said), "speech")
        return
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

    @offers(AskRiddle, during=(Leisure, Choosing))
    def offer_ask_riddle(self, world: World, prompt: Leisure | Choosing) -> Iterator[Offer]:
        for name in riddles_at_hand(world, prompt) if has_adviser(world) else ():
            if riddle := open_question(world, name):
                yield Offer(AskRiddle(name), riddle.question, (Text("menu.ask"),), Text("detail.ask"))

    @on(AskRiddle)
    def ask_riddle(self, world: World, ask: AskRiddle) -> None:
        world.push(Advising(None, riddle=ask.riddle))

    @on(Advising)
    def answer(self, world: World, asked: Advising) -> None:
        tell_answer(world, asked, bot_answer(world, asked).said)
