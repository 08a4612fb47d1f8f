"""One fuzzer for each reader. Each takes dice and an empty folder, and raises nothing but a refusal.

python tests/fuzz/fuzzers.py FIRST LAST [NAME]... runs those seeds, and prints each kind of fault once.
"""

import contextlib
import copy
import io
import json
import random
import shutil
import signal
import sys
import tempfile
import tomllib
import traceback
import zipfile
import zlib
from collections import Counter
from functools import cache
from pathlib import Path

from messages import requests, updates
from spoiling import STRANGERS, as_toml, places_in, spoilt_bytes, spoilt_tables, spoilt_text

from engine.audio.synth import render
from engine.errors import UNPRINTABLE, EngineError, RuleError, SetupError
from engine.packs import loading
from engine.packs.compiling import compile_packs
from engine.packs.content import Content
from engine.packs.files.finding import open_folder_or_zip
from engine.packs.files.toml_files import TomlFile
from engine.packs.manifest import open_pack
from engine.packs.validation import Validator
from engine.scenes.interpreter import Scene
from engine.scenes.verbs import Passage
from engine.storage.checksummed_file import read_checksummed, write_checksummed
from engine.texts.catalogue import Catalogue, Text, text
from engine.window.drawing.pixels import from_drawing
from game.bots import make_bot
from game.bots.playing import play_on
from game.client.content.art import INKS, Plate, Portrait, Sprite
from game.client.content.music import NamedInstrument, SoundEffect
from game.client.settings import read_settings
from game.rules.castle.generation.layout import layout_mistakes
from game.rules.combat.arena.bouts import fight_out
from game.rules.combat.arena.content import read_arena
from game.rules.core.options import settled_options
from game.session.folders import data_folder
from game.session.game_session import GameSession, rules_with
from game.session.mods import base_pack
from game.session.runs.codes import read_code
from game.tools.gm_book.render import book_for
from game.tools.scout.queries import parse_query
from game.tools.scout.seed_report import SeedReport

BASE, LETTERS = data_folder() / "base", data_folder() / "mods" / "dead_letters"
MANIFEST = b'id = "mod"\nversion = "1.2"\nneeds = { base = "" }\nafter = ["other"]\nbefore = []\n'
TEXTS = """msgid ""
msgstr ""
"Language: de\\n"
"PO-Revision-Date: 2020-01-02 03:04+0100\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 ? 0 : n/2 < 3 ? 1 : 2);\\n"

#: rules.py:3
#, fuzzy
msgid "loot"
msgstr "{who:the} {n} {n:Münze|Münzen} {who:many} {who!c:a|b}"

msgid "#the"
msgstr "der {name:acc}"

msgid "#the_unless"
msgstr "[^a-z]|(der|die?) "

msgid "wolf"
msgstr "wolf"
""".encode()
SHEET = """Карточки;;
№;Название;ЖК;КД;ИО;Атаки;Особая атака;Порог;ПБ;Мораль;Бегство;Вид
24;Скелет;2;6;160;2 × 0,5–1;паралич;14;10;Ам;1–4;нежить
;"Леший";3;−1;1 200;1-6 + 1-3;яд/газ;14/15;10/9;12;1, 3;
""".encode()
ARENA = """hero = [
  { class = "mage", level = 1, rp = 6, qualities = { strength = 17 }, items = ["dagger"], spells = ["light"] },
  { class = "elf", items = ["short_bow", "leather"], supplies = { holy_water = 2 }, coins = 3, name = { en = "Al" } }]
hazard = [{ card = "kobold", count = 2, set = { ac = 2, hd = 1, attacks = [{ damage = [1, 3] }], morale = "never" } },
  { card = "ghoul", set = { specials = [{ harm = "gas", trigger = 9, luck = 9, times = 1 }], flight = [1], xp = 5 } }]
"""
SETTINGS = {"language": "ru", "threshold": 9, "look": "ink", "music": False, "mods": ["a"], "keys": {"help": "f6"}}
SCORE = """[instruments.pipe]
partials = [100, 30]
ratios = [100, 200]
noise = 9
width = 3
decay = 90
release = 9
tremolo = 9
slide = 2
[sounds.call]
tempo = 3000
steps = 4
chords = "Am | C G"
[[sounds.call.parts]]
instrument = "pipe"
notes = "A4 - C5+E5 * | F5 E5,D5 10 ."
lowest = "E2"
enters = 1
pan = 9
volume = 9
"""
CONTENT_FILES = sorted(file for file in BASE.rglob("*.toml") if file.name != "pack.toml")
RULE_FILES = ["tiles.toml", "heroes.toml", "book/campaign.toml", "book/places.toml", "book/roads/night.toml"]
RULE_FILES += [f"rules/{name}.toml" for name in ("bottles", "classes", "goods", "shops", "spells", "variants")]
RULE_FILES += ["field/surfaces.toml", "field/tactics.toml"]
RULE_FILES += [f"builds/{file.name}" for file in sorted(BASE.glob("builds/*.toml"))]
RULE_FILES += ["cards/people.toml", "cards/half_people.toml", *["book/adventures/toll_fort.toml"] * 6]

rules = cache(rules_with)
registry = cache(lambda: loading.registry_of([base_pack()]))
tables_in = cache(lambda file: tomllib.loads(file.read_text("utf-8")))


def pack_in(folder, files):
    for name, data in {"pack.toml": MANIFEST, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return open_pack(folder)


def compiled(folder, files, first=None):
    """On a base with two languages and little else, which is a hundred times quicker than the game's."""
    base = pack_in(
        folder / "base", {"pack.toml": b'id = "base"\nversion = "1"', "en.po": b"", "ru.po": b"", **(first or {})}
    )
    result = compile_packs([base, pack_in(folder / "mod", files)], registry())
    return Content(result.content, registry().behaviours), Catalogue(result.wording)


def spoilt_toml(dice, written):
    return (
        spoilt_bytes(dice, written)
        if dice.random() < 0.4
        else as_toml(spoilt_tables(dice, tomllib.loads(written.decode())))
    )


def some_entries(dice):
    """Of any kind, from the game's own."""
    file = dice.choice(CONTENT_FILES)
    kind = dice.choice(sorted(tables_in(file)))
    entries = tables_in(file)[kind]
    return {kind: {key: entries[key] for key in dice.sample(sorted(entries), min(2, len(entries)))}}


def manifest(dice, folder):
    compiled(folder, {"pack.toml": spoilt_toml(dice, MANIFEST)})


def content(dice, folder):
    compiled(folder, {"book/some.toml": spoilt_toml(dice, as_toml(some_entries(dice)))})


def patches(dice, folder):
    entries, written = some_entries(dice), {}
    for number in range(dice.choice((1, 3))):
        holder, key, path = dice.choice(list(places_in(entries)))
        patch = dice.choice((True, True, holder[key], [holder[key]], dice.choice(STRANGERS)))
        for step in reversed(path):
            patch = {str(step + 1) if isinstance(step, int) else step: patch}
        tables = {dice.choice(("change", "append", "remove")): patch}
        written[f"{number}.toml"] = as_toml(spoilt_tables(dice, tables) if dice.random() < 0.3 else tables)
    compiled(folder, written, {"book/some.toml": as_toml(entries)})


def texts(dice, folder):
    _, catalogue = compiled(folder, {"de.po": spoilt_bytes(dice, TEXTS)})
    for count in (0, 1, 5, 0.5):
        catalogue.render(text("loot", who=Text("wolf"), n=count), "de")


def pictures(dice, folder):
    picture = spoilt_bytes(dice, (LETTERS / "art" / "blot.png").read_bytes())
    start = 8
    while dice.random() < 0.95 and (end := start + 8 + int.from_bytes(picture[start : start + 4])) + 4 <= len(picture):
        # With its checksums mended, a spoilt picture gets past the first guard.
        picture, start = picture[:end] + zlib.crc32(picture[start + 4 : end]).to_bytes(4) + picture[end + 4 :], end + 4
    art = b'portraits.a.drawing = "a.png"\nplates.b = { drawing = "K.a\\nx.K", inks = { x = "#102030" } }\n'
    loaded, _ = compiled(folder, {"a.png": picture, "art.toml": spoilt_toml(dice, art) if dice.random() < 0.3 else art})
    for drawn in (*loaded[Portrait].values(), *loaded[Plate].values()):
        from_drawing(drawn.drawing, INKS | drawn.inks)
    assert not loaded[Sprite]


def scores(dice, folder):
    written = dice.choice(
        (spoilt_toml(dice, SCORE.encode()), as_toml(spoilt_tables(dice, tomllib.loads(SCORE), keeping_types=True)))
    )
    loaded, _ = compiled(folder, {"music.toml": written})
    for score in loaded[SoundEffect].values():
        render(score, loaded[NamedInstrument], loops=dice.random() < 0.5)


def cache_file(dice, folder):
    """Whatever has become of it, the packs load as they would without it."""
    packs = [
        pack_in(
            folder / "mod", {"pack.toml": b'id = "a"\nversion = "1"', "en.po": b"", "book/a.toml": b'a.b.say.en = "c"'}
        )
    ]
    loading._last_compiled.clear()
    fingerprint = loading.load_rules(packs, folder).fingerprint
    (file,) = folder.glob("*.cache")
    if dice.random() < 0.7:
        file.write_bytes(spoilt_bytes(dice, file.read_bytes()))
    else:
        body = read_checksummed(file, loading.CACHE_FORMAT, loading.CACHE_VERSION)
        body[dice.choice(sorted(body))] = dice.choice([None, 1, "", [], {}, {"content": 1}])
        write_checksummed(
            file, loading.CACHE_FORMAT, loading.CACHE_VERSION, dict(list(body.items())[dice.randrange(2) :])
        )
    loading._last_compiled.clear()
    try:
        assert loading.load_rules(packs, folder).fingerprint == fingerprint
    except EngineError as error:
        raise AssertionError("a cache is never a reason to refuse") from error


def zips(dice, folder):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in (
            "mod/pack.toml",
            spoilt_text(dice, dice.choice(("mod/книга/a.toml",) * 3 + ("mod/../../a",)))
            .encode(errors="replace")
            .decode(),
        ):
            archive.writestr(zipfile.ZipInfo(name), MANIFEST, dice.choice((zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)))
        archive.writestr(zipfile.ZipInfo("mod/en.po"), TEXTS, zipfile.ZIP_DEFLATED)
    data = bytearray(packed.getvalue())
    for _ in range(dice.choice((0, 1, 1, 3))):
        data[dice.randrange(len(data))] = dice.choice((0, 1, 8, 12, 14, 99, 255, dice.randrange(256)))
    (file := folder / "mod.zip").write_bytes(spoilt_bytes(dice, bytes(data)) if dice.random() < 0.2 else data)
    try:
        open_folder_or_zip(file, folder / "cache").files(".toml")
    finally:
        outside = {path for path in folder.rglob("*") if path.is_file() and "mod.zip" not in path.parts}
        assert not outside


@cache
def few_cards():
    card = tables_in(BASE / "cards" / "living_dead.toml")["hazards"]["skeleton"]
    return as_toml({"hazards": {"skeleton": {key: value for key, value in card.items() if key != "tactic"}}})


def sheets(dice, folder):
    first = {"cards.toml": spoilt_toml(dice, few_cards()) if dice.random() < 0.2 else few_cards()}
    compiled(folder, {"cards.csv": spoilt_bytes(dice, SHEET)}, first)


def arenas(dice, folder):
    typed = as_toml(spoilt_tables(dice, tomllib.loads(ARENA), keeping_types=True))
    (folder / "arena.toml").write_bytes(dice.choice((spoilt_toml(dice, ARENA.encode()), typed)))
    arena = read_arena(folder / "arena.toml", rules())
    if sum(hazard.count for hazard in arena.hazard) < 50:
        fight_out(rules(), arena, "1")


def settings(dice, folder):
    spoilt = json.dumps(spoilt_tables(dice, SETTINGS), default=str).encode()
    (folder / "settings.json").write_bytes(dice.choice((spoilt, spoilt_bytes(dice, json.dumps(SETTINGS).encode()))))
    read_settings(folder, lambda warning: rules().catalogue.render(warning, "en"))


def codes(dice, _folder):
    read_code(rules().content, spoilt_text(dice, "EL:Зима%3A42:book:cards=open:adventure=toll_fort"))


def queries(dice, _folder):
    options = dict(settled_options(rules().content, {}))
    good = dice.choice(
        ("item=magic_31@bone_abbey", "route<=20", "twist!=wages.well@toll_fort", "strength > 17", "coins>=9")
    )
    parse_query(spoilt_text(dice, good), rules(), options).holds(SeedReport(rules().content, "1", options))


LAST_CASTLE = b"""
[adventures.black_castle]
name.en = "the end"
about.en = "Rumours point to it."
levels = [9, 9]
seal_xp = 0
party = "ready"
entrance = "gate"
needs_seals = true
rooms.gate = { name.en = "the gate", text.en = "Shut.", at = [0, 0] }
"""


@cache
def one_castle():
    """The game's rules, with no art, and only the Toll Fort to play."""
    names = [
        *RULE_FILES,
        "parties.toml",
        "edges.toml",
        "land.toml",
        "book/wild.toml",
        "field/battlegrounds.toml",
        "rules/magic_things.toml",
        *(f"cards/{file.name}" for file in BASE.glob("cards/*")),
    ]
    return {name: (BASE / name).read_bytes() for name in names if "looks" not in name} | {"book/end.toml": LAST_CASTLE}


def is_sound(kind, table):
    """As far as it can be told from the entry alone."""
    validator = Validator(TomlFile(BASE, "", {}), rules().content.checked, registry().behaviours, {"en": {}, "ru": {}})
    checked = validator.check(table, kind, ())
    return not validator.problems and not any(getattr(rules().content.build(checked, kind), "mistakes", tuple)())


def play(dice, folder):
    """Content that loads must also play. Each case has many odd entries, all of which the loader lets through."""
    files, passages = dict(one_castle()), []
    for name in dict.fromkeys(dice.sample(RULE_FILES, 3)):
        tables = copy.deepcopy(tables_in(BASE / name))
        for kind in dice.choices(sorted(tables), k=12):
            key, cls = dice.choice(sorted(tables[kind])), registry().collections.get(kind, Passage)
            if is_sound(cls, odd := spoilt_tables(dice, tables[kind][key], keeping_types=True)):
                tables[kind][key] = odd
                passages += [f"{kind}.{key}"] * (cls is Passage)
        files[name] = as_toml(tables)
    files |= {"en.po": b"", "ru.po": b"", "pack.toml": (BASE / "pack.toml").read_bytes()}
    kind = dice.choice(("items", "spells", "tiles", "options", "presets", "classes", "names", "campaigns"))
    unwanted = [
        key for key in rules().content.checked[kind] if not any(f'"{key}"'.encode() in one for one in files.values())
    ]
    unwanted = [key for key in unwanted if any(f"{key}".encode() in one for one in files.values())]
    removals = {"remove": {kind: dict.fromkeys(dice.choice(([], unwanted[:1], unwanted)), True)}}
    loaded = loading.load_rules([pack_in(folder, files | {"removals.toml": as_toml(removals)})])
    # These files stand for the game's own, whose plans are laid out by its tests and not on loading.
    if any(layout_mistakes(loaded.content, "toll_fort")):
        raise SetupError("the plan cannot be laid out")
    options = dice.choice(
        ({"adventure": "toll_fort"}, {"adventure": "toll_fort", "battles": "field"}, {"preset": "quick"}, {})
    )
    with contextlib.closing(GameSession.begin(loaded, dice.randrange(99), options)) as table:
        for _ in play_on(table, make_bot("random", "1", loaded.content), 60):
            if table.view().party and passages and table.commands % 5 == 0 and options and not table.outcome:
                with table.session.change() as world:
                    world.push(Scene(passages.pop()))
    if dice.random() < 0.2:
        book_for(loaded, "1", options, "en")


FUZZERS = [
    manifest,
    content,
    patches,
    texts,
    pictures,
    scores,
    cache_file,
    zips,
    sheets,
    arenas,
    settings,
    codes,
    queries,
    play,
    requests,
    updates,
]
SECONDS_A_CASE = 10


def is_accepted(fuzzer, seed, folder):
    """False if it was refused, in words that any terminal can show. A fault in the rules is no refusal."""
    folder.mkdir()
    try:
        fuzzer(random.Random(f"{fuzzer.__name__} {seed}"), folder)
    except EngineError as error:
        if isinstance(error, RuleError) and error.__cause__:
            raise
        assert str(error) and not UNPRINTABLE.search(str(error).replace("\n", ""))
        return False
    finally:
        shutil.rmtree(folder)
    return True


class Hang(BaseException):
    pass


def main(first, last, *names):
    def give_up(*_):
        raise Hang

    signal.signal(signal.SIGVTALRM, give_up)
    for fuzzer in (fuzzer for fuzzer in FUZZERS if fuzzer.__name__ in names or not names):
        tally, seen = Counter(), set()
        with tempfile.TemporaryDirectory() as scratch:
            for seed in range(int(first), int(last) + 1):
                signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_A_CASE)
                try:
                    tally["accepted" if is_accepted(fuzzer, seed, Path(scratch, "case")) else "refused"] += 1
                except (Exception, Hang) as error:
                    tally["faults"] += 1
                    cause = error.__cause__ or error
                    frames = [
                        f"{Path(one.filename).name}:{one.lineno}" for one in traceback.extract_tb(cause.__traceback__)
                    ]
                    if (kind := (type(cause), frames[-1])) not in seen:
                        seen.add(kind)
                        print(fuzzer.__name__, seed, repr(cause)[:150], *frames[-4:], flush=True)
        print(fuzzer.__name__, dict(tally), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
