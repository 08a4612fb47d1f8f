"""The adviser, when a person is game master and answers for it. It can then be asked anything."""

from collections.abc import Iterator

from engine import Offer, System, Text, World, command, offers, on, text
from engine.turns.commands import GmCommand, Proceed
from engine.values.frozen import frozen
from game.rules.core.components import Leisure
from game.rules.gm.components import Advising
from game.rules.gm.gm_control import gm_controls
from game.rules.gm.narration import SAMPLE_WORDS, WORDS
from game.rules.magic.adviser import bot_answer, has_adviser, question_of, tell_answer


@command("ask_anything")
@frozen
class AskAnything:
    words: str


@command("gm.answer")
@frozen
class Answer(GmCommand):
    yes: bool


@command("gm.answer_in_words")
@frozen
class AnswerInWords(GmCommand):
    words: str


class AnswerSystem(System):
    @offers(AskAnything, during=Leisure)
    def offer_ask_anything(self, world: World, _prompt: Leisure) -> Iterator[Offer]:
        if gm_controls(world, "adviser") and has_adviser(world):
            label, menu = Text("do.ask_anything"), (Text("menu.ask"),)
            yield Offer(AskAnything(SAMPLE_WORDS), label, menu, Text("detail.ask"), free=WORDS)

    @on(AskAnything)
    def ask(self, world: World, question: AskAnything) -> None:
        world.push(Advising(None, question.words))

    @offers(Answer, during=Advising)
    def offer_answer(self, world: World, asked: Advising) -> Iterator[Offer]:
        truth, _, is_lie = bot_answer(world, asked)
        for yes in () if isinstance(truth, Text) else (True, False):
            note = ("lie_due" if is_lie else "truth_due") if truth is None else "true" if yes == truth else "false"
            yield Offer(Answer(yes), Text("gm.answer.yes" if yes else "gm.answer.no"), detail=Text(f"gm.answer.{note}"))

    @on(Answer)
    def answer(self, world: World, answer: Answer) -> None:
        tell_answer(world, world.finish(Advising), answer.yes)

    @offers(AnswerInWords, during=Advising)
    def offer_answer_in_words(self, _world: World, _asked: Advising) -> Iterator[Offer]:
        yield Offer(AnswerInWords(SAMPLE_WORDS), Text("gm.answer.words"), free=WORDS)

    @on(AnswerInWords)
    def answer_in_words(self, world: World, answer: AnswerInWords) -> None:
        question = question_of(world, world.finish(Advising))
        world.tell(text("news.adviser_says", question=question, words=answer.words), "speech")

    @on(Offer)
    def show_bot_answer(self, world: World, offer: Offer) -> None:
        if isinstance(offer.command, Proceed) and (top := world.top()) and isinstance(top[1], Advising):
            truth, said, is_lie = bot_answer(world, top[1])
            if isinstance(said, Text) and isinstance(truth, Text):
                offer.detail = text("gm.book_says.lie" if is_lie else "gm.book_says.answer", answer=said, truth=truth)
            else:
                offer.detail = Text(f"gm.book_says.{'nothing' if said is None else 'yes' if said else 'no'}")
