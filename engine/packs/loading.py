"""Loads packs into the rules of one game, through a cache of their compiled form."""

import contextlib
import inspect
import sys
from collections.abc import Sequence
from hashlib import blake2b, sha256
from pathlib import Path

import msgspec

from engine.ecs import store
from engine.ecs.esper_calls import setting_up
from engine.ecs.registry import Registry
from engine.ecs.renamed_ids import Renamed
from engine.ecs.snapshots import pack as packed
from engine.errors import LoadError, PackError, WriteError
from engine.packs.compiling import Compiled, compile_packs
from engine.packs.content import Content, Entries, PackedEntries
from engine.packs.files.limits import LARGEST_FILE
from engine.packs.files.toml_files import read_at_most
from engine.packs.manifest import MANIFEST, Pack
from engine.packs.ordering import in_load_order
from engine.scenes import choices, counters, interpreter, verbs
from engine.storage.checksummed_file import LARGEST_CHECKSUMMED, read_checked_bytes, with_checksum
from engine.storage.writing import replace_file
from engine.texts.catalogue import Catalogue
from engine.turns import agenda, commands, dice, typed_dice
from engine.values.frozen import frozen

ENGINE_MODULES = (store, dice, agenda, commands, typed_dice, verbs, counters, interpreter, choices)
CACHE_FORMAT, CACHE_VERSION = "compiled packs", 1
_last_compiled: dict[str, Compiled] = {}


class PackName(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    version: str


class _Packed(msgspec.Struct):
    """`Compiled`, with each entry and each language left packed until it is first read."""

    content: dict[str, dict[str, msgspec.Raw]]
    wording: dict[str, msgspec.Raw]
    rules_hash: str
    edition: str


class _Cache(msgspec.Struct):
    key: str
    compiled: _Packed


@frozen
class Rules:
    """Everything loaded from a game's packs. Games with one fingerprint play the same commands to the same end."""

    registry: Registry
    content: Content
    catalogue: Catalogue
    packs: tuple[PackName, ...]
    fingerprint: str
    renamed: Renamed

    def content_for(self, setup: agenda.Setup, dealt: Sequence[object] | None = None) -> Content:
        """Return one game's content: what the packs hold, with what the registry's generators make from its seed.

        Whatever reads a game's castles and passages reads them from this, so it cannot tell written from generated.
        A loaded game gives what it was `dealt`, and a new one is dealt by the registry's dealers.
        """
        if dealt is None:
            dealt = [one for deal in self.registry.dealers.values() if (one := deal(self.content, setup))]
        content = self.content.with_entries((), dealt) if dealt else self.content
        made = [entry for generate in self.registry.generators for entry in generate(content, setup)]
        return content.with_entries(made) if made else content


def load_rules(packs: Sequence[Pack], cache_folder: Path | None = None) -> Rules:
    packs = in_load_order(packs)
    names = tuple(PackName(pack.manifest.id, pack.manifest.version) for pack in packs)
    registry = registry_of(packs)
    compiled = _compiled(packs, registry, cache_folder)
    fingerprint = blake2b(packed((names, compiled.rules_hash)), digest_size=16).hexdigest()
    content = Content(compiled.content, registry.behaviours)
    catalogue = Catalogue(compiled.wording, compiled.edition)
    return Rules(registry, content, catalogue, names, fingerprint, Renamed(packs, registry, content, catalogue))


def registry_of(packs: Sequence[Pack]) -> Registry:
    """Run the packs' code, and return what it has registered."""
    registry = Registry()
    registry.add(*ENGINE_MODULES)
    for pack in packs:
        registry.mod = "" if pack is packs[0] else pack.manifest.id
        registry.pack = pack.manifest.id
        with setting_up():
            pack.set_up(registry)
    return registry


def _compiled(packs: Sequence[Pack], registry: Registry, cache_folder: Path | None) -> Compiled:
    key = _cache_key(packs, registry)
    if key not in _last_compiled:
        name = blake2b(packed([pack.manifest.id for pack in packs]), digest_size=8).hexdigest()
        file = cache_folder / f"packs-{name}.cache" if cache_folder else None
        compiled = _read_cache(file, key) if file else None
        if compiled is None:
            compiled = compile_packs(packs, registry)
            # A cache that cannot be written costs only time.
            with contextlib.suppress(WriteError):
                if file:
                    body = {"key": key, "compiled": compiled}
                    replace_file(file, with_checksum(CACHE_FORMAT, CACHE_VERSION, body), keep=False)
        _last_compiled.clear()
        _last_compiled[key] = compiled
    return _last_compiled[key]


def _read_cache(file: Path, key: str) -> Compiled | None:
    try:
        cached = msgspec.msgpack.decode(
            read_checked_bytes(file, CACHE_FORMAT, CACHE_VERSION, LARGEST_CHECKSUMMED), type=_Cache
        )
    except (LoadError, msgspec.DecodeError, ValueError):
        return None
    found = cached.compiled
    # Copied, or each would keep all the file's bytes alive.
    copies = {name: {key: raw.copy() for key, raw in entries.items()} for name, entries in found.content.items()}
    content = {name: PackedEntries(entries) for name, entries in copies.items()}
    wording = Entries({language: raw.copy() for language, raw in found.wording.items()}, msgspec.msgpack.decode)
    return Compiled(content, wording, found.rules_hash, found.edition) if cached.key == key else None


def _cache_key(packs: Sequence[Pack], registry: Registry) -> str:
    """Return a hash of the packs' files, and of the code that says how to read them."""
    described = [*registry.collections.values(), *(cls for by in registry.behaviours.values() for cls in by.values())]
    modules = [sys.modules[name] for name in sorted({cls.__module__ for cls in described})]
    code = [__file__, *map(inspect.getfile, registry.readers.values())]
    code += [file for module in modules if (file := getattr(module, "__file__", None))]
    # With the files beside them, which may hold the types of their fields.
    files = [file for folder in sorted({Path(file).parent for file in code}) for file in sorted(folder.glob("*.py"))]
    for pack in packs:
        files += [pack.folder / MANIFEST, *pack.files(".toml", ".po", ".png", *registry.readers)]
    key = sha256()  # Processors have instructions for this one.
    for file in files:
        key.update(bytes(file))
        with contextlib.suppress(PackError):
            key.update(sha256(read_at_most(file, LARGEST_FILE)).digest())
    return key.hexdigest()
