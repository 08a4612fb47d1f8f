import gc
import weakref

from engine.scenes.verbs import Passage
from game.rules.castle.content import Adventure, easiest_first
from game.rules.combat.content import Card
from game.session.game_session import rules_with


def test_content_goes_with_its_last_reference_and_waits_for_no_collection():
    content = rules_with().content
    assert len(easiest_first(content)) == 15 and content[Adventure]["toll_fort"].rooms
    gc.disable()
    try:
        held = weakref.ref(content)
        del content
        assert held() is None
    finally:
        gc.enable()


def test_an_entry_made_in_code_is_read_back_as_it_was_given():
    content = rules_with().content
    written = {kind: dict(content[kind]) for kind in (Adventure, Passage, Card)}
    copied = content.with_entries((f"copy.{name}", entry) for of in written.values() for name, entry in of.items())
    for kind, entries in written.items():
        assert dict(copied[kind]) == entries | {f"copy.{name}": entry for name, entry in entries.items()}
        assert dict(content[kind]) == entries
