"""Passages as lines to run at a table, in the order in which the scene interpreter would run them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import Literal

from markupsafe import Markup

from engine.scenes import verbs as scenes
from engine.scenes.verbs import Block, Choice, Guard, If, Once, Unless
from game.tools.gm_book.clauses import Clause, Clauses
from game.tools.gm_book.edition import Edition
from game.tools.gm_book.lots import lot_of
from game.tools.gm_book.orders import Instructions


@dataclass(slots=True)
class PrintedLine:
    """`inner` lines are indented under it. Nothing after a line that `is_last` can be reached."""

    kind: Literal["say", "note", "do", "if", "choice"]
    words: str
    inner: list["PrintedLine"] = field(default_factory=list)
    is_last: bool = False
    proviso: str = ""


@dataclass(frozen=True, slots=True)
class Numbered:
    number: int
    lines: list[PrintedLine]


def passages_referred_to(edition: Edition) -> list[Numbered]:
    """Those that have a number and are not yet printed, with all that they lead to."""
    printed = []
    while edition.unprinted:
        name = edition.unprinted.popleft()
        lines = _PassagePrinter(edition, name).lines(edition.content[scenes.Passage][name].verbs)
        printed.append(
            Numbered(edition.passages[name], lines or [PrintedLine("do", edition.pen.say("nothing_happens"))])
        )
    return printed


class _PassagePrinter:
    def __init__(self, edition: Edition, passage: str) -> None:
        self._edition, self._pen, self._say = edition, edition.pen, edition.pen.say
        self._clauses = Clauses(edition, edition.homes.get(passage, ()))
        self._orders = Instructions(edition, passage, self._clauses)

    def lines(self, block: Block) -> list[PrintedLine]:
        """Orders that follow each other share a line."""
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
                    yield PrintedLine("say", self._pen.story(words))
                case scenes.Note(words):
                    yield PrintedLine("note", self._pen.story(words))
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
                    if sentences := self._orders.of(verb):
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
        """Marks that are rubbed out one after another make one order."""
        marks = self._edition.marks

        def cleared(table: Block) -> str:
            verb = table[0] if len(table) == 1 else None
            return verb.clear if isinstance(verb, scenes.Clear) and not marks.is_counter(verb.clear) else ""

        for only_clear, alike in groupby(tables, lambda table: bool(cleared(table))):
            if only_clear:
                yield PrintedLine(
                    "do", self._say("verb.clear", box=self._pen.joined(map(marks.box, map(cleared, alike))))
                )
            else:
                yield from (line for table in alike for line in self._read(table))

    def _guarded(self, block: Block) -> Iterator[PrintedLine]:
        """Guards share a line as far as that changes nothing: `else` is one guard's own, and `once` acts at once."""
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
        warnings = [self._pen.story(verb.warn) for verb in choice.verbs if isinstance(verb, scenes.Warn)]
        deeds = (*self._ticks(guards), *(verb for verb in choice.verbs if not isinstance(verb, Guard)))
        inner = [PrintedLine("do", self._say("verb.warn", warn=words)) for words in warnings[:1]] + self.lines(deeds)
        proviso = self._proviso(clause, boxes, "proviso") if boxes or clause is not True else ""
        return PrintedLine("choice", self._pen.story(choice.label), inner, proviso=proviso)

    def _by_lot(self, tables: tuple[Block, ...]) -> Iterator[PrintedLine]:
        if len(tables) < 2:
            yield from self._read(tables[0] if tables else ())
            return
        lot = lot_of(len(tables))
        rows = self._rows(lot.faces, tables)
        yield PrintedLine("if", self._say("lot.with_blanks" if lot.has_blanks else "lot", dice=lot.dice), rows)

    def _condition(self, guards: Block) -> tuple[Clause, int]:
        """And how many of the guards are a `once` whose box stands in the line itself."""
        holding = [one for guard in guards if isinstance(guard, If) for one in guard.if_]
        failing = [one for guard in guards if isinstance(guard, Unless) for one in guard.unless]
        shared = [scenes.Flag(tick.set) for tick in self._ticks(guards)]
        boxes = sum(isinstance(guard, Once) for guard in guards) - len(shared)
        return self._clauses.all_of(holding, [*failing, *shared]), boxes

    def _ticks(self, guards: Block) -> list[scenes.Set]:
        flags = (guard.once for guard in guards if isinstance(guard, Once))
        return [scenes.Set(flag) for flag in flags if not self._edition.marks.is_private(flag)]

    def _proviso(self, clause: Clause, boxes: int, text_id: str) -> Markup:
        box = Markup('<span class="box"></span>')
        if isinstance(clause, Markup):
            return self._say(f"{text_id}.if_once" if boxes else f"{text_id}.if", clause=clause, box=box)
        return self._say(f"{text_id}.once", box=box)


def _only_asks(verb: scenes.Verb) -> bool:
    return isinstance(verb, Unless) or (isinstance(verb, If) and not verb.else_)


def _ends(lines: list[PrintedLine]) -> bool:
    return bool(lines) and lines[-1].is_last
