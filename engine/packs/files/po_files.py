"""Reads one `.po` file as `msgfmt` does: without its fuzzy, obsolete and empty entries, or those with a context."""

import codecs
import contextlib
import io
import re
from pathlib import Path

from msgspec import Struct

from engine.errors import PackError, Problem
from engine.packs.files.limits import LARGEST_FILE
from engine.packs.files.toml_files import TomlFile, read_at_most, read_text
from engine.texts.catalogue import PLURAL_RULE, fault_in
from engine.texts.messages import tr

MOST_LINES = 100_000
LOCALE_NAME = re.compile(r"([a-z]{2,3}|[A-Z]{2})([-_][A-Z][a-z]{3})?([-_]([A-Za-z]{2}|[0-9]{3}))?(@[a-z]+)?")
PLURAL_ENTRY = re.compile(r'^[^\w\n"#]*+(msgid_plural|msgstr\[)', re.MULTILINE)
HEADER_FIELD = r'^(?:msgstr)?[ \t]*"(?:[^\n]*?\\n)??{}:[ \t]*([^\n"\\]*)'
STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"')
STRING_LINE = re.compile(rf'(msgctxt|msgid|msgstr)?\s*+((?:{STRING.pattern}\s*+)+)(?:#[^"]*)?')
OPEN_STRING_LINE = re.compile(r'(?:(msgctxt|msgid|msgstr)\s++"?|")(.*?)"?')
# Babel stops at a date in another form, and at the placeholders of a template. gettext does not.
IDLE_HEADER_LINE = re.compile(r'"(?:(?:PO-Revision|POT-Creation)-Date:|Plural-Forms: nplurals=INTEGER)[^"]*\\n"')


class PoFile(Struct, frozen=True):
    """A `.po` file as read. `plural_rule` is None if no header gives one; `slips` are mistakes only `check` lists."""

    source: TomlFile
    plural_rule: str | None
    slips: list[Problem]


def locale_of(file: Path) -> str:
    """Return a catalogue's locale: by gettext's folders, by its name, or else by its header. Raises `PackError`."""
    name = file.parent.parent.name if file.parent.name == "LC_MESSAGES" else file.stem
    if not LOCALE_NAME.fullmatch(name):
        name = _header_field(_text_of(file), "Language").strip()
    if not LOCALE_NAME.fullmatch(name):
        raise PackError([Problem(str(file), 1, tr("is not named by its language, as en.po or de.po are"))])
    return name


def usual_plural_rule(language: str) -> str:
    """Return the plural rule of a language whose catalogues give none."""
    from babel import UnknownLocaleError
    from babel.messages.plurals import DEFAULT_PLURAL, get_plural

    try:
        return get_plural(language).plural_expr
    except (UnknownLocaleError, ValueError):
        return DEFAULT_PLURAL[1]


def read_po(file: Path) -> PoFile:
    """Read a `.po` file. Raises `PackError`."""
    from babel.messages import pofile

    text = _text_of(file)
    if text.count("\n") > MOST_LINES:
        raise PackError([Problem(str(file), 1, tr("has more than {} lines", MOST_LINES))])
    if plural := PLURAL_ENTRY.search(text):
        line = text.count("\n", 0, plural.start()) + 1
        raise PackError([Problem(str(file), line, tr("plural forms are written within msgstr, as {n:coin|coins}"))])
    slips: list[Problem] = []
    text = "\n".join(_plain_lines(file, text, slips))
    try:
        catalog = pofile.read_po(io.StringIO(text), abort_invalid=True)
        messages = [message for message in catalog if message.id and message.string and not message.fuzzy]
    except Exception as error:  # Babel raises errors of many kinds over a spoilt header.
        line = getattr(error, "lineno", 0) + 1
        raise PackError([Problem(str(file), line, tr("is not a valid .po file: {}", error))]) from None
    rule = catalog.plural_expr if _header_field(text, "Plural-Forms") else None
    if rule is not None and (fault := fault_in(PLURAL_RULE, rule)):
        raise PackError([Problem(str(file), 1, f"Plural-Forms: {fault}")])
    unused = tr("an entry with a msgctxt is never shown, as the game asks for texts without one; delete that line")
    slips += [Problem(str(file), message.lineno or 1, unused) for message in messages if message.context]
    messages = [message for message in messages if not message.context]
    words = {str(message.id): str(message.string) for message in messages}
    lines = {(str(message.id),): message.lineno or 1 for message in messages}
    return PoFile(TomlFile(file, "", words, lines), rule, slips)


def _text_of(file: Path) -> str:
    """Return its text. Unless that is Unicode, it is in the charset that the header names."""
    content_type = _header_field(read_at_most(file, LARGEST_FILE).decode("latin-1"), "Content-Type")
    with contextlib.suppress(LookupError, ValueError):
        charset = codecs.lookup(content_type.partition("charset=")[2].strip()).name
        if charset.startswith(("cp", "iso8859", "koi8", "euc", "gb", "big5", "shift")):
            return read_text(file, code_page=charset)
    return read_text(file)


def _header_field(text: str, name: str) -> str:
    found = re.search(HEADER_FIELD.format(name), text, re.MULTILINE | re.IGNORECASE)
    return found[1] if found else ""


def _plain_lines(file: Path, text: str, slips: list[Problem]) -> list[str]:
    """Return each line in the one form that Babel reads rightly. It takes a string's quotes on trust."""
    lines: list[str] = []
    flag_lines: list[int] = []
    first_lines: dict[tuple[str, str], int] = {}
    context = ""
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("#~"):
            # The flags of an obsolete entry would otherwise go to the next one.
            for flags in flag_lines:
                lines[flags] = ""
            flag_lines, line = [], ""
        elif line.startswith("#,"):
            flag_lines.append(len(lines))
        elif line.startswith("#") or IDLE_HEADER_LINE.fullmatch(line):
            line = ""
        elif found := STRING_LINE.fullmatch(line) or OPEN_STRING_LINE.fullmatch(line):
            keyword, string = found[1] or "", found[2]
            if found.re is STRING_LINE:
                string = "".join(STRING.findall(string))
            else:
                slips.append(Problem(str(file), number, tr('a string is in quotes, and one within it is written \\"')))
            if keyword == "msgid" and string and first_lines.setdefault((context, string), number) != number:
                first = first_lines[context, string]
                slips.append(Problem(str(file), number, tr("{} is also on line {}; keep one", string, first)))
            context = string if keyword == "msgctxt" else "" if keyword == "msgstr" else context
            flag_lines, line = [], f'{keyword} "{string}"'.lstrip()
        lines.append(line)
    return lines
