"""Passages as lines to run at a table, in the order in which the scene interpreter would run them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import Literal

from markupsafe import Markup

from engine.scenes import verbs as scenes
from engine.scenes.verbs import Block, Choice, Guard, If, Once, Unless
from engine.values.frozen import frozen
from game.tools.gm_book.context import BookContext
from game.tools.gm_book.dice_tables import dice_table
from game.tools.gm_book.scenes.conditions import Clause, ConditionWriter
from game.tools.gm_book.scenes.instructions import InstructionWriter


@dataclass(slots=True)
class PrintedLine:
    """A line of a passage, with `inner` lines indented under it. Nothing after one that `is_last` can be reached."""

    kind: Literal["say", "note", "do", "if", "choice"]
    words: str
    inner: list["PrintedLine"] = field(default_factory=list)
    is_last: bool = False
    proviso: str = ""


@frozen
class PrintedPassage:
    number: int
    lines: list[PrintedLine]


def print_queued_passages(book: BookContext) -> list[PrintedPassage]:
    """Print the passages that have a number and are not yet printed, with all that they lead to."""
    printed = []
    while book.unprinted:
        name = book.unprinted.popleft()
        lines = _PassagePrinter(book, name).lines(book.content[scenes.Passage][name].verbs)
        printed.append(
            PrintedPassage(book.passages[name], lines or [PrintedLine("do", book.texts.say("nothing_happens"))])
        )
    return printed


class _PassagePrinter:
    def __init__(self, book: BookContext, passage: str) -> None:
        self._book, self._texts, self._say = book, book.texts, book.texts.say
        self._conditions = ConditionWriter(book, book.homes.get(passage, ()))
        self._instructions = InstructionWriter(book, passage, self._conditions)

    def lines(self, block: Block) -> list[PrintedLine]:
        """Return the lines of a block. Instructions that follow each other share one."""
        lines: list[PrintedLine] = []
        for line in self._read(block):
            if lines and line.kind == lines[-1].kind == "do":
                line.words = Markup(" ").join((lines.pop().words, line.words))
            lines.append(line)
            if line.is_last:
                break
        return lines

    def _read(self, block: Block) -> Iterator[PrintedLine]:
        for place, verb in enumerate(block):
            match verb:
                case Guard():
                    yield from self._guarded(block[place:])
                    return
                case scenes.Say(words):
                    yield PrintedLine("say", self._texts.story(words))
                case scenes.Note(words):
                    yield PrintedLine("note", self._texts.story(words))
                case scenes.Warn():
                    pass  # It stands with its choice.
                case scenes.Do(tables):
                    yield from self._in_turn(tables)
                case scenes.OneOf(tables):
                    yield from self._by_lot(tables)
                case scenes.Choices(choices):
                    if offered := [line for choice in choices if (line := self._choice(choice))]:
                        yield PrintedLine("if", self._say("choices"), offered)
                case _:
                    if sentences := self._instructions.sentences(verb):
                        flow = verb.scene_flow()
                        inner, is_last = self._nested(flow), not (flow.falls_through or flow.blocks)
                        yield PrintedLine("if" if inner else "do", Markup(" ").join(sentences), inner, is_last)

    def _nested(self, flow: scenes.Flow) -> list[PrintedLine]:
        """Return the lines of the blocks of a mod's verb, which are numbered if it runs one of several."""
        if flow.runs == "all" or len(flow.blocks) < 2:
            return [line for block in flow.blocks for line in self.lines(block)]
        return self._rows(range(1, len(flow.blocks) + 1), flow.blocks)

    def _rows(self, labels: Iterable[object], blocks: Iterable[Block]) -> list[PrintedLine]:
        nothing = [PrintedLine("do", self._say("nothing_happens"))]
        return [
            PrintedLine("if", f"{label}:", self.lines(one) or nothing)
            for label, one in zip(labels, blocks, strict=True)
        ]

    def _in_turn(self, tables: tuple[Block, ...]) -> Iterator[PrintedLine]:
        """Yield the lines of a `do`. Flags that are cleared one after another make one instruction."""
        flags = self._book.flags

        def cleared(table: Block) -> str:
            verb = table[0] if len(table) == 1 else None
            return verb.clear if isinstance(verb, scenes.Clear) and not flags.is_counter(verb.clear) else ""

        for only_clear, alike in groupby(tables, lambda table: bool(cleared(table))):
            if only_clear:
                yield PrintedLine(
                    "do", self._say("verb.clear", box=self._texts.joined(map(flags.box, map(cleared, alike))))
                )
            else:
                yield from (line for table in alike for line in self._read(table))

    def _guarded(self, block: Block) -> Iterator[PrintedLine]:
        """Yield the lines of a block that begins with a guard.

        Guards share a line as far as that changes nothing: `else` is one guard's own, and `once` acts at once.
        """
        first, otherwise = block[0], None
        if isinstance(first, If) and first.else_:
            count, otherwise = 1, first.else_
        else:
            count = len(list(takewhile(_only_asks, block)))
            count += count < len(block) and isinstance(block[count], Once)
        clause, boxes = self._condition(block[:count])
        if clause is False:
            yield from self._read((scenes.Goto(otherwise),) if otherwise else ())
        elif clause is True and not boxes:
            yield from self._read(block[count:])
        elif (inner := self.lines((*self._ticks(block[:count]), *block[count:]))) or otherwise:
            head = self._proviso(clause, boxes, "guard")
            yield PrintedLine("if", head, inner or [PrintedLine("do", self._say("read_on"))])
            if otherwise:
                yield PrintedLine(
                    "if", self._say("otherwise"), self.lines((scenes.Goto(otherwise),)), is_last=_ends(inner)
                )

    def _choice(self, choice: Choice) -> PrintedLine | None:
        guards = tuple(verb for verb in choice.verbs if isinstance(verb, Guard))
        clause, boxes = self._condition(guards)
        if clause is False:
            return None
        warnings = [self._texts.story(verb.warn) for verb in choice.verbs if isinstance(verb, scenes.Warn)]
        deeds = (*self._ticks(guards), *(verb for verb in choice.verbs if not isinstance(verb, Guard)))
        inner = [PrintedLine("do", self._say("verb.warn", warn=words)) for words in warnings[:1]] + self.lines(deeds)
        proviso = self._proviso(clause, boxes, "proviso") if boxes or clause is not True else ""
        return PrintedLine("choice", self._texts.story(choice.label), inner, proviso=proviso)

    def _by_lot(self, tables: tuple[Block, ...]) -> Iterator[PrintedLine]:
        if len(tables) < 2:
            yield from self._read(tables[0] if tables else ())
            return
        lot = dice_table(len(tables))
        rows = self._rows(lot.faces, tables)
        yield PrintedLine("if", self._say("lot.with_blanks" if lot.has_blanks else "lot", dice=lot.dice), rows)

    def _condition(self, guards: Block) -> tuple[Clause, int]:
        """Return the clause of some guards, and how many of them are a `once` whose box stands in the line itself."""
        holding = [one for guard in guards if isinstance(guard, If) for one in guard.if_]
        failing = [one for guard in guards if isinstance(guard, Unless) for one in guard.unless]
        shared = [scenes.Flag(tick.set) for tick in self._ticks(guards)]
        boxes = sum(isinstance(guard, Once) for guard in guards) - len(shared)
        return self._conditions.all_of(holding, [*failing, *shared]), boxes

    def _ticks(self, guards: Block) -> list[scenes.Set]:
        flags = (guard.once for guard in guards if isinstance(guard, Once))
        return [scenes.Set(flag) for flag in flags if not self._book.flags.is_private(flag)]

    def _proviso(self, clause: Clause, boxes: int, text_id: str) -> Markup:
        box = Markup('<span class="box"></span>')
        if isinstance(clause, Markup):
            return self._say(f"{text_id}.if_once" if boxes else f"{text_id}.if", clause=clause, box=box)
        return self._say(f"{text_id}.once", box=box)


def _only_asks(verb: scenes.Verb) -> bool:
    return isinstance(verb, Unless) or (isinstance(verb, If) and not verb.else_)


def _ends(lines: list[PrintedLine]) -> bool:
    return bool(lines) and lines[-1].is_last
