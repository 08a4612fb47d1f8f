"""A world as plain values and back, and the two hashes: the digest of a state and the running hash of a game."""

from contextlib import suppress
from hashlib import blake2b
from operator import itemgetter
from typing import Any

import msgpack
import msgspec
import numpy as np

from engine.ecs.components import Entity, field_types, layout_of
from engine.ecs.store import ROOT, Identity, Store, Write
from engine.errors import LoadError, RuleError
from engine.grid.tiles import Grid

RUNNING_HASH_BYTES = 8


class Snapshot(msgspec.Struct, forbid_unknown_fields=True):
    """A world as plain values. `versions` has the version of each component that appears in `entities`."""

    versions: dict[str, int]
    entities: list[tuple[int, dict[str, dict[str, Any]]]]


def plain(value: object) -> Any:
    return msgspec.to_builtins(value, builtin_types=(bytes,), enc_hook=_grid_to_plain)


def pack(value: object) -> bytes:
    return _ENCODER.encode(value)


def as_stored(value: object) -> Any:
    """Return the value as `unpack(pack(value))` would, several times faster."""
    return msgspec.msgpack.decode(pack(value))


def as_json(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_grid_to_plain)


def unpack(data: bytes) -> Any:
    try:
        return msgpack.unpackb(data)
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise LoadError("its data is damaged") from error


def take_snapshot(store: Store) -> Snapshot:
    labels = {kind: layout.label for kind, layout in store.layouts.items()}
    versions, entities = {}, []
    for entity in store.entities():
        named = {}
        for value in store.components(entity):
            label = labels[type(value)]
            versions[label.name], named[label.name] = label.version, value
        entities.append((int(entity), named))
    return Snapshot(dict(sorted(versions.items())), plain(entities))


def restore_snapshot(store: Store, snapshot: Snapshot) -> None:
    classes = {layout.label.name: cls for cls, layout in store.layouts.items()}
    present = {entity for entity, _ in snapshot.entities}
    if ROOT not in present:
        raise LoadError("it holds no world")
    by_name: dict[str, list[dict[str, Any]]] = {}
    for _, stored in snapshot.entities:
        for name, fields in stored.items():
            by_name.setdefault(name, []).append(fields)
    values = {}
    for name, alike in by_name.items():
        if name not in classes:
            raise LoadError(f"it holds {name}, which neither the game nor any loaded mod knows")
        read, layout = (
            _read_components(classes[name], alike, snapshot.versions.get(name, 1)),
            store.layouts[classes[name]],
        )
        if layout.references and not all(present.issuperset(layout.targets(value)) for value in read):
            raise LoadError(f"its {name} refers to something that is not there")
        values[name] = iter(read)
    for entity, stored in snapshot.entities:
        store.restore(Entity(entity), [next(values[name]) for name in stored])


def digest(snapshot: Snapshot) -> str:
    return blake2b(pack(snapshot.entities), digest_size=16).hexdigest()


def advance_hash(previous: bytes, cause: object, store: Store, journal: list[Write]) -> bytes:
    """Return the running hash after a change, from its cause and its final values.

    What came and went in between does not count.
    """
    first = {(entity, kind): old for entity, kind, old, _ in reversed(journal)}
    changes = [
        (entity, store.layouts[kind].label.name, None if kind is Identity else new)
        for (entity, kind), old in first.items()
        if (new := store.find(entity, kind)) is not None or old is not None
    ]
    changes.sort(key=itemgetter(0, 1))
    return blake2b(previous + pack((cause, changes)), digest_size=RUNNING_HASH_BYTES).digest()


def check_storable(value: object) -> None:
    """Refuse a component that a save could not bring back as it is, as one with 0.5 in a field of whole numbers."""
    kind: type = type(value)
    for name, hint in field_types(kind).items():
        held = getattr(value, name)
        try:
            is_kept = type(held) is hint or msgspec.convert(plain(held), hint, dec_hook=_grid_from_plain) == held
        except (ValueError, TypeError):
            is_kept = False
        if not is_kept or (type(held) is int and held.bit_length() > 63):
            expected = hint.__name__ if isinstance(hint, type) else hint
            raise RuleError(f"{layout_of(kind).label.name}.{name} is {expected}, and cannot hold {held!r:.60}")


def _read_components(cls: type, stored: list[dict[str, Any]], version: int) -> list[object]:
    """Decode the stored components of one class.

    They are read all at once if they are just as this version would store them, and else one by one.
    """
    with suppress(ValueError, TypeError, KeyError, OverflowError):
        values: list[object] = msgspec.convert(stored, list[cls], dec_hook=_grid_from_plain)  # type: ignore[valid-type]
        if version == layout_of(cls).label.version and pack(values) == pack(stored):
            return values
    return [_read_component(cls, fields, version) for fields in stored]


def _read_component(cls: type, fields: dict[str, Any], version: int) -> object:
    label = layout_of(cls).label
    if version > label.version:
        raise LoadError(f"its {label.name} is of version {version}, newer than the {label.version} known here")
    if version < 1:
        raise LoadError(f"its {label.name} is of version {version}, which there never was")
    for old_version in range(version, label.version):
        try:
            fields = label.migrations.get(old_version, dict)(fields)
        except Exception as error:
            raise LoadError(f"its {label.name} cannot be brought up from version {old_version}: {error!r}") from error
    try:
        value: object = msgspec.convert(fields, cls, dec_hook=_grid_from_plain)
    except (ValueError, TypeError, KeyError) as error:
        raise LoadError(f"its {label.name} cannot be read: {error}") from error
    if lost := _dropped_field(fields, plain(value)):
        raise LoadError(f"its {label.name} has a field {lost!r} that this version would lose")
    return value


def _dropped_field(stored: object, kept: Any) -> str | None:
    """Return a stored field that decoding lost, as msgspec ignores those that a dataclass does not have."""
    if isinstance(stored, dict):
        for name, value in stored.items():
            if lost := _dropped_field(value, kept[name]) if name in kept else name:
                return str(lost)
    elif isinstance(stored, list | tuple):
        return next(filter(None, map(_dropped_field, stored, kept)), None)
    return None


def _grid_to_plain(value: object) -> object:
    if isinstance(value, Grid):
        return (value.width, value.height, value.cells.tobytes())
    raise TypeError(f"{type(value).__name__} cannot be stored")


def _grid_from_plain(_kind: type, stored: Any) -> Grid:
    width, height, cells = stored
    return Grid(np.frombuffer(cells, dtype=np.uint8).reshape(height, width))


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_grid_to_plain)
