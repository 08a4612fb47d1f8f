"""The mods that a person plays with: those on the command line, and those turned on in the settings."""

from collections.abc import Iterable

from game.mods import find_mod, installed_mods


def with_enabled(given: tuple[str, ...], enabled: Iterable[str]) -> tuple[str, ...]:
    """One that is no longer installed is left out, and one that is also given is taken as given."""
    named = {find_mod(mod).manifest.id for mod in given}
    wanted = [name for name in dict.fromkeys(enabled) if name not in named]
    installed = {pack.manifest.id: pack for pack in installed_mods()} if wanted else {}
    # By path, or a folder of that name in the current directory would be run in its place.
    return (*given, *(str(installed[name].path) for name in wanted if name in installed))
