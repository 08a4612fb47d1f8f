"""The files of a new mod or castle, from the templates in the data folder."""

import re
from pathlib import Path

from engine.errors import SetupError, WriteError
from engine.packs.files.toml_files import with_quoted_keys
from engine.packs.manifest import LONGEST_NAME
from engine.packs.patches import VERBS
from engine.scenes.verbs import PASSAGES
from engine.storage.writing import replace_file
from engine.texts.messages import tr
from game.session.folders import data_folder
from game.session.game_session import rules_with
from game.tools.new_mods.holds import hold_files

Files = dict[str, str]
"""Texts, by their paths within the mod."""
TAKEN_IDS = ("base", "engine")


def id_for(folder: Path, *, is_castle: bool) -> str:
    """Return the id of a mod in this folder. A castle's is also its own and its chapter's. Raises `SetupError`."""
    mod_id, taken = re.sub(r"\W+", "_", folder.resolve().name.lower()).strip("_")[:LONGEST_NAME], {"", *TAKEN_IDS}
    if is_castle:
        content = rules_with().content.checked
        taken |= {*VERBS, *content, "wild", *(name.partition(".")[0] for name in content[PASSAGES])}
        taken |= {
            name for collection in ("adventures", "hold_themes", "looks", "regions") for name in content[collection]
        }
    if mod_id in taken:
        raise SetupError(tr("a mod takes its id from its folder, and cannot be called {!r}", folder.resolve().name))
    return mod_id


def code_mod(mod_id: str) -> Files:
    return _from_template(data_folder() / "new_mod", "my_mod", mod_id)


def castle(mod_id: str, language: str, seed: str | None, options: dict[str, str]) -> Files:
    """Return a small castle with comments in this language, or else a seed's hold. Raises `SetupError`."""
    templates = data_folder() / "new_castle"
    files = _from_template(templates / (language if (templates / language).is_dir() else "en"), "my_castle", mod_id)
    heading = files.pop("hold.toml")
    if seed is not None:
        book, art = hold_files(rules_with(), seed, options, mod_id)
        files |= {f"book/{mod_id}.toml": f"{heading}\n{book}", "art.toml": art}
    return files


def write_mod(folder: Path, files: Files) -> None:
    """Write the files into a new or empty folder. Raises `SetupError` or `WriteError`."""
    try:
        if folder.exists() and any(folder.iterdir()):
            raise SetupError(tr("{} is not empty; name a new folder", folder))
        for name, written in files.items():
            replace_file(folder / name, (with_quoted_keys(written) if name.endswith(".toml") else written).encode())
    except OSError as error:
        raise WriteError(tr("cannot write {}: {}", folder, error.strerror)) from None


def _from_template(template: Path, placeholder: str, mod_id: str) -> Files:
    files = sorted(file for suffix in ("toml", "py", "po") for file in template.rglob(f"*.{suffix}"))
    texts = {file.relative_to(template).as_posix(): file.read_text("utf-8") for file in files}
    return {name.replace(placeholder, mod_id): written.replace(placeholder, mod_id) for name, written in texts.items()}
