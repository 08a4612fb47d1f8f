"""The game's own kinds of content over a few entries, so that a test of loading need not compile the whole book."""

from functools import cache

from engine.packs.compiling import validate_packs
from engine.packs.loading import registry_of
from engine.packs.manifest import open_pack
from game.session.mods import base_pack

CARDS = """
[hazards.kobold]
number = 9
name = { en = "kobold", ru = "кобольд", ru_acc = "кобольда" }
about.en = "Small."
voice.en = "Eek."
hd = 1
ac = 7
xp = 70
attacks = [{ damage = [1, 4] }]
morale = 8
flight = [1, 2, 3]

[hazards.white_dragon]
number = 12
name = { en = "white dragon", ru = "белый дракон" }
about.en = "Large."
voice.en = "Hm."
hd = 6
ac = 3
xp = 900
attacks = [{ damage = [1, 4] }, { damage = [2, 8] }]
specials = [{ harm = "gas", trigger = 12, luck = 11, times = 3 }]
"""
HUT = """
[tiles.floor]
name.en = "floor"

[classes.cook]
name.en = "cook"
about.en = "Cooks."
main = []
rp = [1, 2]
levels = []

[parties.ready]
heroes = [{ class = "cook" }]

[adventures.hut]
name.en = "the Hut"
about.en = "Low."
levels = [0, 1]
seal_xp = 1
party = "ready"
entrance = "porch"
rooms.porch = { name.en = "porch", text.en = "Creaks.", at = [0, 0], doors.parlour = "door" }
rooms.parlour = { name.en = "parlour", text.en = "Warm.", at = [1, 0], bands.host.hazards.kobold = 1 }

[hut.knock]
choices = [{ en = "Knock" }, { en = "Wait" }, { en = "Leave" }]
"""


def po(**texts):
    return "".join(f'msgid "{text_id}"\nmsgstr "{words}"\n\n' for text_id, words in texts.items())


def write_pack(folder, files, manifest=""):
    files = {"pack.toml": f'id = "{folder.name}"\nversion = "1"\n{manifest}', **files}
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return open_pack(folder)


@cache
def registry():
    return registry_of([base_pack()])


def examined(folder, *mods):
    texts = {"en.po": po(hello="Hello"), "ru.po": po(**{"hazards.kobold.name#many": "кобольда|кобольдов"})}
    base = write_pack(folder / "base", {"cards.toml": CARDS, "book/hut.toml": HUT, **texts})
    return validate_packs([base, *mods], registry())
