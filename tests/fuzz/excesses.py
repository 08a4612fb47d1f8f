"""Files past each stated limit. Run as a program, it tries them under a cap on memory and on each one's time."""

import io
import json
import os
import resource
import signal
import sys
import zipfile
import zlib
from pathlib import Path

from fuzzers import MANIFEST, SCORE, compiled, pack_in, rules
from PIL import Image

from engine.errors import EngineError, SetupError
from engine.packs.files.finding import open_folder_or_zip
from engine.turns.seeds import seed_text
from game.client.settings import read_settings
from game.rules.combat.arena.content import read_arena
from game.session.runs.codes import read_code
from game.tools.scout.queries import parse_query

MB = 2**20
MOST_MEMORY, SECONDS_EACH = 1024 * MB, 5
PATCH = "a.b = {}\n[change.a.b.count]\n"
DENSE_SCORE = SCORE.replace("A4 -", "A4," * 500 + "A4 -").replace("Am |", "Am |" * 999)
MANY_PLURALS = b"""msgid ""
msgstr "Plural-Forms: nplurals=9999999999; plural=n;"
msgid "a"
msgid_plural "b"
msgstr[0] "c"
"""


def toml(written):
    return lambda folder: compiled(folder, {"book/a.toml": written().encode()})


def po(*pairs, name="de.po"):
    written = "".join(f"msgid {json.dumps(key)}\nmsgstr {json.dumps(words)}\n" for key, words in pairs)
    return lambda folder: compiled(folder, {name: written.encode()})


def sheet(rows):
    return lambda folder: compiled(folder, {"a.csv": ("name;HD\n" + rows()).encode()})


def sparse(file, size):
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as stream:
        stream.truncate(size)
    return file


def with_files(lay_out):
    return lambda folder: (pack_in(folder / "mod", {}), lay_out(folder / "mod"), compiled(folder, {}))


def zipped(members, method=zipfile.ZIP_DEFLATED, change=bytes):
    def attempt(folder):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", method, compresslevel=1) as archive:
            for name, data in [("pack.toml", MANIFEST), *members()]:
                archive.writestr(name, data)
        (folder / "a.zip").write_bytes(change(packed.getvalue()))
        open_folder_or_zip(folder / "a.zip", folder / "cache")

    return attempt


def png(side, claimed=None):
    Image.new("1", (side, side)).save(file := io.BytesIO(), "PNG")
    header = b"IHDR" + (claimed or side).to_bytes(4) * 2 + file.getvalue()[24:29]
    return file.getvalue()[:12] + header + zlib.crc32(header).to_bytes(4) + file.getvalue()[33:]


def plates(picture, count):
    names = "".join(f'plates.p{n}.drawing = "a.png"\n' for n in range(count))
    return lambda folder: compiled(folder, {"a.png": picture(), "a.toml": names.encode()})


def settings_in(folder):
    def refuse(warning):
        raise SetupError(warning.args["why"])

    read_settings(folder, refuse)


def claiming_less(data):
    return data.replace((20 * MB).to_bytes(4, "little"), (20).to_bytes(4, "little"))


EXCESSES = {
    "a huge file": ("larger than 8 MB", with_files(lambda mod: sparse(mod / "a.toml", 90 * MB))),
    "a huge pack": ("more than 100 MB", with_files(lambda mod: sparse(mod / "a.po", 2**34))),
    "huge manifest": ("larger than 256 KB", lambda at: open_folder_or_zip(sparse(at / "pack.toml", 2**34).parent, at)),
    "many files": ("more than 5000 files", with_files(lambda mod: [(mod / str(n)).touch() for n in range(5001)])),
    "deep folders": ("16 folders", with_files(lambda mod: (mod / ("a/" * 20)).mkdir(parents=True))),
    "a long id": ("1 to 64", lambda folder: pack_in(folder, {"pack.toml": MANIFEST.replace(b"mod", b"m" * 65)})),
    "deep lists": ("40 deep", toml(lambda: "a = " + "[" * 10**6)),
    "deep tables": ("40 deep", toml(lambda: "a.b = " + "{ do = [" * 100 + "] }" * 100)),
    "a deep key": ("40 deep", toml(lambda: '"a".' * 10**5 + "a." * 10**6 + "a = 1")),
    "a long key": ("200 characters", toml(lambda: "a" * 10**6 + " = 1")),
    "a long list": ("2000 items", toml(lambda: "a.b.do = [" + "{}," * 2001 + "]")),
    "a long number": ("too large", toml(lambda: "a.b.coins = " + "9" * 10**5)),
    "a long hex number": ("too large", toml(lambda: "a.b.hurt = [1, 0x" + "f" * 10**5 + "]")),
    "long words": ("10000 characters", toml(lambda: f'a.b.say.en = "{"a" * 10**6}"')),
    "many arguments": ("30 arguments", toml(lambda: f'a.b.say.en = "{"{hero}" * 31}"')),
    "many entries": ("100000 entries", toml(lambda: "[a]\n" + "".join(f"b{n}={{}}\n" for n in range(100_001)))),
    "many mistakes": ("more mistakes", toml(lambda: "".join(f'a.b{n}.goto = "z{n}"\n' for n in range(3000)))),
    "many patches": ("2000 places", toml(lambda: PATCH + "".join(f"c{n} = 1\n" for n in range(9000)))),
    "many tiles": ("at most 4096", toml(lambda: "".join(f'tiles.t{n}.name.en = "t"\n' for n in range(4097)))),
    "a long score": ("20000 characters", toml(lambda: SCORE.replace("A4 -", "A4," * 10**6 + "A4 -"))),
    "a dense score": ("10000 notes", toml(lambda: DENSE_SCORE)),
    "a long .po": ("100000 lines", lambda folder: compiled(folder, {"de.po": b"#\n" * 10**6})),
    "many plurals": ("within msgstr", lambda folder: compiled(folder, {"de.po": MANY_PLURALS})),
    "a slow pattern": ("regular expression", po(("#the_unless", "(a+)+$"))),
    "code for a plural": ("such as n != 1", po(("#plural", "__import__('os')"))),
    "a wide picture": ("2048 pixels", plates(lambda: png(1, claimed=2**30), 1)),
    "many pictures": ("256 MB when unpacked", plates(lambda: png(2048), 1000)),
    "a huge sheet": ("larger than 1 MB", sheet(lambda: "a;1\n" * MB)),
    "a long sheet": ("2000 rows", sheet(lambda: "a;1\n" * 10**5)),
    "a wide sheet": ("100 cells", sheet(lambda: "a;" * 10**4)),
    "a long cell": ("2000 characters", sheet(lambda: "a" * 10**5 + ";1")),
    "a huge zip": ("larger than 100 MB", lambda folder: open_folder_or_zip(sparse(folder / "a.zip", 2**34), folder)),
    "a zip bomb": ("more than 100 MB", zipped(lambda: ((str(n), bytes(26 * MB)) for n in range(4)))),
    "a zip that lies": ("cannot be unpacked", zipped(lambda: [("a", bytes(20 * MB))], change=claiming_less)),
    "a zip of bzip2": ("Deflate", zipped(list, zipfile.ZIP_BZIP2)),
    "a crowded zip": ("5000 files", zipped(lambda: ((str(n), b"") for n in range(10_001)), zipfile.ZIP_STORED)),
    "a zip that climbs": ("outside the pack", zipped(lambda: [("a/../../../../out", b"")])),
    "a zip that climbs on Windows": ("outside the pack", zipped(lambda: [("..\\..\\out", b"")])),
    "a zip with a drive": ("Windows cannot", zipped(lambda: [("C:out", b"")])),
    "an endless arena": ("larger than 256 KB", lambda _: read_arena(Path("/dev/zero"), rules())),
    "huge settings": ("larger than 256 KB", lambda folder: settings_in(sparse(folder / "settings.json", 2**34).parent)),
    "a long code": ("4000 characters", lambda _: read_code(rules().content, "EL:1:" + "a" * 10**7)),
    "a long query": ("500 printable", lambda _: parse_query("item=" + "a " * 10**6, rules(), {})),
    "a vast seed": ("1 to 200", lambda _: seed_text(10**5000)),
    "a pipe for a file": ("", with_files(lambda mod: (os.mkfifo(mod / "a.toml"), (mod / "loop").symlink_to(mod)))),
}  # fmt: skip
"""What the refusal must say, which is nothing if the excess is passed over, and how to make and read it."""


def main(scratch):
    rules()
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    for number, (name, (_, attempt)) in enumerate(EXCESSES.items()):
        (folder := Path(scratch, str(number))).mkdir()
        print(name, file=sys.stderr, flush=True)
        signal.setitimer(signal.ITIMER_PROF, SECONDS_EACH)  # Of processor time; the signal ends the process.
        try:
            attempt(folder)
            print(json.dumps(""))
        except EngineError as error:
            print(json.dumps(str(error)))


if __name__ == "__main__":
    main(sys.argv[1])
