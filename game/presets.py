"""A preset and an adventure are named apart, and kept among the options."""

from collections.abc import Mapping

from engine.errors import SetupError


def with_preset(options: Mapping[str, str] | None, preset: str | None, adventure: str | None) -> dict[str, str]:
    if not isinstance(options, Mapping | None):
        raise SetupError("options are a map of names to values")
    named = {"preset": preset, "adventure": adventure}
    return {**(options or {}), **{name: value for name, value in named.items() if value is not None}}
