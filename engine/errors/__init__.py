"""Everything the engine raises on purpose. Each message is fit to show to a person."""

import re

from engine.texts.catalogue import Text
from engine.values.frozen import frozen

LONGEST_MESSAGE = 1000
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f]")


class EngineError(Exception):
    """The base of the errors below."""


class IllegalCommand(EngineError):
    """A command that the rules do not allow now. Nothing has changed."""

    reason: Text | None = None
    """The message in translatable form, when a rule gave it."""


class SetupError(EngineError, ValueError):
    """A new game was asked for with a seed, option or mod that does not exist."""


class LoadError(EngineError):
    """A file that cannot be opened whole."""


class MissingModError(LoadError):
    """A file that needs a mod which is not at hand, or a newer version of one."""


class NewerFileError(LoadError):
    """A file that a later version of the game wrote. It is left as it is, and nothing is opened in its place."""


class LimitError(LoadError):
    """A file that is larger, deeper or longer than any that the game writes."""


class WriteError(EngineError):
    """A save or a run could not be written. Earlier ones are unharmed."""


class NoDisplayError(EngineError):
    """There is no screen to open a window on."""


class NetworkError(EngineError):
    """A table cannot be opened or reached. `code` names the cause. If it `is_final`, calling again is no use."""

    def __init__(self, code: str, message: str, *, is_final: bool = False) -> None:
        super().__init__(message)
        self.code, self.is_final = code, is_final


class RegistrationError(EngineError):
    """A component, command or system that the engine cannot work with."""


@frozen
class Attempt:
    """A command that met a fault, and a save of the game that it was given in."""

    save: bytes
    command: object
    seat: str
    fault: str
    traceback: list[str]


class RuleError(EngineError):
    """A fault in a system. The command that met it has been rolled back."""

    attempt: Attempt | None = None


class ModError(RuleError):
    """A fault in a mod's code, and where it is."""

    file = ""
    line = 0


@frozen
class Problem:
    """One mistake in a file that a person wrote."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        """Return one short line with no control characters, which could command the terminal."""
        message, half = self.message, LONGEST_MESSAGE // 2
        message = f"{message[:half]}…{message[-half:]}" if len(message) > LONGEST_MESSAGE else message
        return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], f"{self.file}:{self.line}: {message}")


class PackError(SetupError):
    """Every mistake found in the files being loaded."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
