"""The journal of quests and rumours, and the bestiary."""

from collections.abc import Iterable
from dataclasses import replace

from engine import ROOT, System, Text, World, on, text
from engine.scenes.counters import counter, set_counter
from game.rules.castle.content import Adventure, easiest_first
from game.rules.land.components import Calendar
from game.rules.story.components import Bestiary, Journal, JournalEntry
from game.rules.story.verbs import Quest, Rumour, Settled


def enter_in_bestiary(world: World, cards: Iterable[str]) -> None:
    known = world.the(Bestiary).cards
    if new := [card for card in dict.fromkeys(cards) if card not in known]:
        world.set(ROOT, Bestiary((*known, *new)))
        for card in new:
            world.mark("card", card)


class JournalSystem(System):
    @on(Quest)
    def add_quest(self, world: World, verb: Quest) -> None:
        """Write a quest in the journal. A later entry replaces the earlier, unless the quest is settled."""
        self._write(world, JournalEntry(verb.quest, verb.entry, "quest", world.the(Calendar).day))

    @on(Rumour)
    def add_rumour(self, world: World, verb: Rumour) -> None:
        if verb.of:
            if verb.of not in easiest_first(world.content):
                return
            if world.keyed(f"exit:{verb.of}") or counter(world, verb.flag):
                world.tell(text("news.old_rumour", site=Text(world.content[Adventure][verb.of].name)))
                return
            set_counter(world, verb.flag, 1)
        self._write(world, JournalEntry(verb.rumour, verb.rumour, "rumour", world.the(Calendar).day))

    @on(Settled)
    def settle_quest(self, world: World, verb: Settled) -> None:
        entries = world.the(Journal).entries
        world.set(ROOT, Journal(tuple(replace(e, kind="settled") if e.key == verb.settled else e for e in entries)))

    def _write(self, world: World, entry: JournalEntry) -> None:
        entries = world.the(Journal).entries
        if not any(old.key == entry.key and (old.words == entry.words or old.kind == "settled") for old in entries):
            world.set(ROOT, Journal((*(old for old in entries if old.key != entry.key), entry)))
            world.tell(text(f"news.{entry.kind}", entry=Text(entry.words)), "journal")
