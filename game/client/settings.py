"""What the player has chosen about the window, kept between starts."""

import contextlib
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from engine.errors import WriteError
from engine.packs.files.limits import LARGEST_SMALL_FILE
from engine.packs.files.toml_files import read_text
from engine.packs.suggestions import nearest
from engine.texts.catalogue import Text, text
from game.client.keys import FIXED_BINDINGS, USUAL

SETTINGS_FILE = "settings.json"
VERSION = 1
"""The version of the file's format. It is written only once it is above 1."""
LookName = Literal["colour", "ink", "letters"]
KEY_NAME = re.compile(r"(shortcut\+)?([!-@\[-~]|[a-z][a-z0-9_]+)")
UNREADABLE = (OSError, ValueError, RecursionError, msgspec.MsgspecError)
MOST_MISTAKES_TOLD, LONGEST_QUOTE = 6, 40
EXAMPLES = {"language": "ru", "mods": ["hunger"], "keys": {"explore": "g"}, "name": "Anna"}
"""Right values to show beside a wrong one, where the default would tell nothing."""


class Settings(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The contents of the settings file. With no `language` it follows the system.

    Auto-battle stops at a risk of death above `threshold` percent. `keys` has the actions that are not on their usual
    keys, and `other_faces` the heroes whose portrait was changed.
    """

    version: int = VERSION
    language: Annotated[str, msgspec.Meta(pattern="^[a-z]{2,3}$")] | None = None
    threshold: Annotated[int, msgspec.Meta(ge=0, le=100)] = 5
    look: LookName = "colour"
    music: bool = True
    effects: bool = True
    animation: bool = True
    timer: bool = False
    hints: bool = True
    hints_seen: list[str] = []
    mods: list[str] = []
    keys: dict[str, str] = {}
    other_faces: list[str] = []
    name: str = ""
    """What the last table over a network called the player."""

    def __post_init__(self) -> None:
        for action, key in self.keys.items():
            if action not in USUAL:
                raise ValueError(f"keys: there is no action {action!r}")
            if key in FIXED_BINDINGS or not KEY_NAME.fullmatch(key):
                raise ValueError(f"keys: {action!r} cannot be put on {key!r}")


NAMES = Settings.__struct_fields__
Written = dict[str, Any]
"""The file's JSON object, with whatever in it is not understood."""


class _NewerSettingsError(ValueError):
    """The file is of a later format."""


def read_settings(home: Path, warn: Callable[[Text], object] | None = None) -> Settings:
    """Read each setting that is understood, and `warn` of the rest. A missing or broken file gives the defaults."""
    file = home / SETTINGS_FILE
    try:
        settings, mistakes = _parse(_read(file))
    except UNREADABLE as error:
        settings, warnings = Settings(), [text("ui.error.settings", file=str(file), why=str(error))]
    else:
        heading = text("ui.settings_file.mistakes", file=str(file))
        warnings = [heading, *map(_describe, mistakes[:MOST_MISTAKES_TOLD])] if mistakes else []
    if warn:
        for warning in warnings:
            warn(warning)
    return settings


def write_settings(home: Path, settings: Settings, before: Settings | None = None) -> None:
    """Write what has changed since `before`, which by default is what the file holds. Raises `WriteError`.

    The rest of the file stays, so another window's changes and the player's own mistakes are not lost.
    """
    from engine.storage.writing import replace_file

    file = home / SETTINGS_FILE
    try:
        written = _read(file)
    except _NewerSettingsError as error:
        raise WriteError(f"cannot write {file}: {error}") from None
    except UNREADABLE:
        merged, keep = _merge({}, Settings(), settings), True
    else:
        stored, mistakes = _parse(written)
        merged = _merge(written, before or stored, settings)
        # A file with mistakes is copied when it is first rewritten, and whenever one of them is written over.
        has_copy = file.with_name(f"{file.name}.previous").exists()
        keep = bool(mistakes) and (not has_copy or _parse(merged)[1] != mistakes)
    replace_file(file, msgspec.json.format(msgspec.json.encode(merged)) + b"\n", keep=keep)


def _read(file: Path) -> Written:
    if not file.exists():
        return {}
    written = msgspec.json.decode(read_text(file, LARGEST_SMALL_FILE).rstrip() or "{}", type=Written)
    if (version := _converted("version", written.get("version")) or VERSION) > VERSION:
        raise _NewerSettingsError(f"it is of format version {version}, from a newer game; this one reads {VERSION}")
    return written


def _parse(written: Written) -> tuple[Settings, list[tuple[str, Any]]]:
    """Return the settings, and the names and values that were passed over. Each key and each mod counts by itself."""
    values: dict[str, Any] = {}
    mistakes: list[tuple[str, Any]] = []
    for name, value in written.items():
        parts = [value]
        if isinstance(value, dict) and value:
            parts = [{action: key} for action, key in value.items()]
        elif isinstance(value, list) and value:
            parts = [[item] for item in value]
        for part in parts if name in NAMES else [value]:
            if part is None and name in NAMES:
                continue
            if (good := _converted(name, part)) is None:
                mistakes.append((name, part))
            elif isinstance(good, dict):
                values.setdefault(name, {}).update(good)
            elif isinstance(good, list):
                values.setdefault(name, []).extend(good)
            else:
                values[name] = good
    return Settings(**values), mistakes


def _converted(name: str, value: Any) -> Any:
    """Return the value as the setting holds it, or None if it cannot. Languages, looks and keys may be in capitals."""
    if name in ("language", "look") and isinstance(value, str):
        value = re.split("[-_]", value.strip().lower())[0]  # "ru-RU" is Russian.
    elif name == "keys" and isinstance(value, dict):
        value = {action: key.lower() if isinstance(key, str) else key for action, key in value.items()}
    with contextlib.suppress(msgspec.ValidationError):
        return getattr(msgspec.convert({name: value}, Settings, strict=False), name)
    return None


def _describe(mistake: tuple[str, Any]) -> Text:
    name, value = mistake
    known: Collection[str] = NAMES
    if name == "keys" and isinstance(value, dict):
        ((name, value),), known = value.items(), USUAL
        if name in known:
            return text("ui.settings_file.bad_key", name=_quoted(name), value=_quoted(value))
    if name in known:
        example = _quoted(EXAMPLES.get(name, getattr(Settings(), name)))
        return text("ui.settings_file.bad_value", name=_quoted(name), value=_quoted(value), example=example)
    if near := nearest(name.lower(), known, 1):
        return text("ui.settings_file.misspelt", name=_quoted(name), near=_quoted(near[0]))
    return text("ui.settings_file.unknown", name=_quoted(name))


def _quoted(value: object) -> str:
    written = msgspec.json.encode(value).decode()
    return written if len(written) <= LONGEST_QUOTE else written[:LONGEST_QUOTE] + "…"


def _merge(written: Written, before: Settings, after: Settings) -> Written:
    """Return the file's object with the changes from `before` to `after`. Lists and keys change item by item."""
    merged, defaults = dict(written), Settings()
    for name in NAMES:
        old, new, stored = getattr(before, name), getattr(after, name), written.get(name)
        if new == old:
            continue
        if isinstance(new, list):
            items = [item for item in (stored if isinstance(stored, list) else []) if item in new or item not in old]
            new = items + [item for item in new if item not in old and item not in items]
        elif isinstance(new, dict):
            keys = stored if isinstance(stored, dict) else {}
            keys = {action: key for action, key in keys.items() if action in new or action not in old}
            new = keys | {action: key for action, key in new.items() if key != old.get(action)}
        merged[name] = new
        if new == getattr(defaults, name):
            del merged[name]
    return merged
