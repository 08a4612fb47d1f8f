import gc
import weakref

import msgspec

from engine.packs.content import Content, PackedEntries
from game.rules.castle.content import Adventure
from game.rules.castle.signposts import Signpost, signposts
from game.session.game_session import rules_with


def test_content_goes_with_its_last_reference_and_waits_for_no_collection():
    content = rules_with().content
    assert signposts(content).keys() == content[Adventure].keys() and content[Adventure]["toll_fort"].rooms
    gc.disable()
    try:
        held = weakref.ref(content)
        del content
        assert held() is None
    finally:
        gc.enable()


def test_signposts_say_what_the_adventures_say_whether_packed_or_not():
    content = rules_with().content
    checked = dict(content.checked["adventures"])
    packed = PackedEntries({name: msgspec.Raw(msgspec.msgpack.encode(entry)) for name, entry in checked.items()})
    castles = content[Adventure].items()
    expected = {name: Signpost(one.name, one.levels, one.on_river, one.needs_seals) for name, one in castles}
    for entries in (checked, packed):
        assert signposts(Content({"adventures": entries}, {})) == expected
