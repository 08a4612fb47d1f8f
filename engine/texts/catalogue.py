"""Texts as ids and arguments, and the catalogue that words them in a language."""

import gettext
import re
import threading
import warnings
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from hashlib import blake2b
from string import Formatter

import msgspec

from engine.texts.messages import tr

GENDERS = ("m", "f", "n", "pl")
FALLBACK_LANGUAGE = "en"
GRAMMAR = ""
"""The id whose forms are the rules of a language."""
LONGEST_SAYING = 100_000
PLURAL_RULE = "#plural"
DECIMAL_MARK = "decimal_mark"
LONGEST_WORDING, MOST_ARGUMENTS = 10_000, 30
LONGEST_PATTERN, MOST_FORKS_IN_A_PATTERN = 100, 6


class Text(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something to say, in no language yet."""

    id: str
    args: "dict[str, int | float | str | Text | list[Text]]" = {}


Argument = int | float | str | Text | list[Text]
"""What a text can be given to fill its gaps."""


def text(text_id: str, /, **args: Argument) -> Text:
    """Make a `Text`: the id of a wording in a `.po` file, and its arguments."""
    return Text(text_id, args)


class _CharacterBudget(threading.local):
    """The characters that the text being worded may still take."""

    left: int | None = None

    def spend(self, characters: int) -> bool:
        self.left = (self.left or 0) - characters - 1
        return self.left > 0


_budget = _CharacterBudget()


class Catalogue:
    """The wording of every text id, by language. `id#form` holds a case or the gender of a name.

    | In a wording    | Gives                                                       |
    |-----------------|-------------------------------------------------------------|
    | `{who}`         | the argument; `{who!c}` with a capital                      |
    | `{who:acc}`     | that form of a name; `{who:*}` the form asked of this text  |
    | `{n:a|b|c}`     | the language's plural form for a number                     |
    | `{who:a|b|c|d}` | the masculine, feminine, neuter or plural word for a name   |
    | `{who:a|b}`     | the singular or plural word for a name                      |
    | `{n:+}`         | a number with its sign                                      |
    | `{name:many}`   | the argument `n`, and the name in the form that it takes    |

    | Key             | Holds                                                       |
    |-----------------|-------------------------------------------------------------|
    | `id#many`       | the plural forms after the first, as `b|c`                  |
    | `id#one`        | a plural name's singular, used beside a number              |
    | `id#2`, `id#3`  | other ways to say it; the arguments decide which is used    |
    | `#form`         | how to make that form of a `{name}` that lacks it           |
    | `#form_unless`  | a pattern, with no repeats, for names that stay as they are |

    >>> words = Catalogue({"en": {"#plural": "n != 1", "loot": "{n} {n:coin|coins}"}})
    >>> words.render(text("loot", n=2), "en")
    '2 coins'
    """

    def __init__(self, wording: Mapping[str, Mapping[str, str]], edition: str = "") -> None:
        self.wording, self._edition = wording, edition

    @property
    def edition(self) -> str:
        """A hash of all its wording, unless that was given."""
        if not self._edition:
            tables = [(language, sorted(table.items())) for language, table in sorted(self.wording.items())]
            self._edition = blake2b(msgspec.msgpack.encode(tables), digest_size=8).hexdigest()
        return self._edition

    @property
    def languages(self) -> list[str]:
        return sorted(self.wording)

    def render(self, message: Text, language: str) -> str:
        """Word a text as a sentence or a label, so with a capital."""
        return capitalised(self.phrase(message, language))

    def phrase(self, message: Text, language: str, form: str = "") -> str:
        """Word a text for the middle of a line. Endless wording, which a film or a host may bring, is cut short."""
        is_outermost = _budget.left is None
        if is_outermost:
            _budget.left = LONGEST_SAYING
        try:
            said = self._phrase(message, language, form) if _budget.spend(0) else ""
            _budget.spend(len(said) * (not is_outermost))
            return said[:LONGEST_SAYING]
        except ValueError:
            return message.id
        finally:
            if is_outermost:
                _budget.left = None

    def _phrase(self, message: Text, language: str, form: str) -> str:
        language = self._language_of(message.id, language)
        table = self.wording.get(language, {})
        written = table.get(f"{message.id}#{form}")
        wording = written or _variant_of(message, table)
        said = self._filled(wording, _arguments(message, table), form, language)
        if written or not (rule := table.get(f"{GRAMMAR}#{form}")) or ":*}" in wording or ":many}" in wording:
            return said
        exempt = _pattern(table.get(f"{GRAMMAR}#{form}_unless", ""))
        if _asks_for_a_rule(rule, table) or (exempt and exempt.match(said)):
            return said
        return self._filled(rule, {"name": message}, "", language)

    def unfilled(self, text_id: str, language: str) -> str:
        """Return an id's wording with a capital, and with the places for arguments as they were written."""
        return capitalised(self.wording.get(self._language_of(text_id, language), {}).get(text_id, text_id))

    def excerpt(self, text_ids: Iterable[str]) -> dict[str, dict[str, str]]:
        """Return the wording of just these ids, with their forms."""
        keys = [key for text_id in text_ids for key in (text_id, *(text_id + form for form in self._forms))]
        found = {
            language: {key: table[key] for key in keys if key in table} for language, table in self.wording.items()
        }
        return {language: table for language, table in found.items() if table}

    @cached_property
    def _forms(self) -> list[str]:
        """Every form that some id has, such as `#acc`."""
        return sorted({form for table in self.wording.values() for form in re.findall("#.*", "\n".join(table))})

    def _language_of(self, text_id: str, wanted: str) -> str:
        """Return `wanted`, or else a language that has this text, as one language is enough for a mod."""
        if text_id in self.wording.get(wanted, ()):
            return wanted
        others = (FALLBACK_LANGUAGE, *self.languages)
        return next((other for other in others if text_id in self.wording.get(other, ())), wanted)

    def _filled(self, wording: str, args: Mapping[str, Argument], form: str, language: str) -> str:
        if "{" not in wording:
            return wording
        parts = []
        for literal, name, spec, conversion in parse_wording(wording):
            parts.append(literal)
            if name is not None:
                argument, count = args.get(name, name), args.get("n")
                if spec == "many" and isinstance(argument, Text) and isinstance(count, int):
                    filled = self._counted_name(argument, count, form, language)
                else:
                    filled = self._fill(argument, form if spec == "*" else spec or "", language)
                parts.append(capitalised(filled) if conversion else filled)
                if not _budget.spend(len(filled)):
                    break
        return "".join(parts)

    def _counted_name(self, name: Text, count: int, form: str, language: str) -> str:
        plurals = self.wording.get(language, {}).get(f"{name.id.partition('#')[0]}#many")
        if not plurals:
            return f"{self.phrase(name, language, form)} ×{count}"
        forms = [self.phrase(name, language, form), *plurals.split("|")]
        return f"{count} {forms[min(self._agreement(count, language), len(forms) - 1)]}"

    def _fill(self, argument: Argument, spec: str, language: str) -> str:
        if "|" in spec:
            forms = spec.split("|")
            form = self._agreement(argument, language)
            if isinstance(argument, Text) and len(forms) < len(GENDERS):
                form = GENDERS[form] == "pl"
            return forms[min(form, len(forms) - 1)]
        if isinstance(argument, Text):
            return self.phrase(argument, language, spec)
        if isinstance(argument, list):
            return ", ".join(self.phrase(part, language, spec) for part in argument)
        if isinstance(argument, str):
            return argument
        number = f"{argument:+}" if spec == "+" else str(argument)
        return number.replace("-", "−").replace(".", self.wording.get(language, {}).get(DECIMAL_MARK, "."))

    def _agreement(self, argument: Argument, language: str) -> int:
        table = self.wording.get(language, {})
        if isinstance(argument, Text):
            if isinstance(inner := _arguments(argument, table).get("name"), Text):
                return self._agreement(inner, language)
            gender = table.get(f"{argument.id}#gender", "m")
            return GENDERS.index(gender) if gender in GENDERS else 0
        if isinstance(argument, int):
            try:
                return max(0, _plural_rule(table.get(PLURAL_RULE, "n != 1"))(abs(argument)))
            except (ValueError, ZeroDivisionError):
                return 0
        return 1 if isinstance(argument, float) else 0


def fault_in(key: str, wording: str) -> str | None:
    """Return why a pack may not have this wording under this key, or None if it may."""
    if len(wording) > LONGEST_WORDING:
        return tr("is longer than {} characters", LONGEST_WORDING)
    if key.startswith(f"{GRAMMAR}#") and key.endswith("_unless"):
        return None if _pattern(wording) else tr("expected a short regular expression with no *, + or {")
    try:
        if key == PLURAL_RULE:
            _plural_rule(wording)
        elif "{" in wording or "}" in wording:
            places = sum(name is not None for _, name, _, _ in parse_wording(wording))
            return tr("has more than {} arguments", MOST_ARGUMENTS) if places > MOST_ARGUMENTS else None
    except ValueError:
        if key == PLURAL_RULE:
            return tr("expected a rule such as n != 1")
        return tr("has a brace without its pair; write {{ or }} for a plain one")
    return None


@cache
def _pattern(written: str) -> re.Pattern[str] | None:
    """Compile a pattern, or return None unless it is so simple that no name can take long to match."""
    forks = sum(map(written.count, "?("))
    if not 0 < len(written) <= LONGEST_PATTERN or forks > MOST_FORKS_IN_A_PATTERN or {*"*+{"} & {*written}:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return re.compile(written)
    except (re.error, ValueError):
        return None


def _asks_for_a_rule(rule: str, table: Mapping[str, str]) -> bool:
    """Return whether a rule for a form uses another rule. That is refused, as they could go round for ever."""
    return any(spec and f"{GRAMMAR}#{spec}" in table for _, _, spec, _ in parse_wording(rule)) or f"{GRAMMAR}#" in table


def _variant_of(message: Text, table: Mapping[str, str]) -> str:
    ways = [table.get(message.id, message.id)]
    while other := table.get(f"{message.id}#{len(ways) + 1}"):
        ways.append(other)
    return ways[zlib.crc32(msgspec.json.encode(message.args, order="sorted")) % len(ways)] if ways[1:] else ways[0]


def _arguments(message: Text, table: Mapping[str, str]) -> Mapping[str, Argument]:
    name = message.args.get("name")
    if isinstance(name, Text) and "n" in message.args and f"{name.id}#one" in table:
        return {**message.args, "name": Text(f"{name.id}#one")}
    return message.args


@cache
def parse_wording(wording: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    """Split a wording into text and places for arguments. Raises `ValueError` for an unmatched brace."""
    return tuple(Formatter().parse(wording))


@cache
def _plural_rule(expression: str) -> Callable[[int], int]:
    """Compile a plural rule, of nothing but `n`, numbers and arithmetic. Raises `ValueError`."""
    try:
        return gettext.c2py(expression)
    except (SyntaxError, MemoryError):
        raise ValueError(expression) from None


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]
