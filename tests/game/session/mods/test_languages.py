"""Languages are chosen, and catalogues read, as gettext does it."""

import gettext
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from small_game import examined, po, write_pack

from engine.texts.catalogue import Catalogue, text
from engine.texts.locales import LOCALE_VARIABLES, system_language_among
from game.cli import commands
from game.ui.window.shell import Shell

PROJECT = Path(__file__).parents[4]
needs_msgfmt = pytest.mark.skipif(not shutil.which("msgfmt"), reason="GNU gettext is not installed")
AS_TOOLS_WRITE_IT = r"""# A comment.
#, fuzzy
msgid ""
msgstr ""
"PO-Revision-Date: 2020-01-02\n"
"Content-Type: text/plain; charset=ISO-8859-1\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"

#, fuzzy, python-brace-format
#| msgid "older"
msgid "guessed"
msgstr "Geraten"

msgid "empty"
msgstr ""

msgid "door"
msgstr "Tür"  # a remark

msgctxt "of a car"
msgid "door"
msgstr "Wagentür"

#, fuzzy
#~| msgid "oldest"
#~ msgid "old"
#~ msgid_plural "olds"
#~ msgstr[0] "Alt"
#~ msgstr[1] "Alte"

#---- Long ones
msgid	"long"
msgstr ""
"Größer als " "\"groß\","
" und mehr"
"""
ITS_WORDS = {"door": "Tür", "long": 'Größer als "groß", und mehr'}


@pytest.fixture
def system(monkeypatch):
    def speak(**variables):
        for variable in LOCALE_VARIABLES:
            monkeypatch.delenv(variable, raising=False)
        for variable, value in variables.items():
            monkeypatch.setenv(variable, value)

    return speak


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    return str(write_pack(tmp_path_factory.mktemp("mods") / "deutsch", {"de.po": po(**{"ui.rules": "Regeln"})}).folder)


def run(*args):
    return CliRunner().invoke(commands, list(map(str, args)), catch_exceptions=False)


def wording_with(tmp_path, files):
    found = examined(tmp_path, write_pack(tmp_path / "mod", files))
    assert found.problems == []
    return found.wording


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANGUAGE": "uk:ru"}, "ru"),
        ({"LANGUAGE": "uk_UA::ru_RU:en", "LANG": "uk_UA.UTF-8"}, "ru"),
        ({"LANGUAGE": "uk:en:ru", "LANG": "ru_RU.UTF-8"}, "en"),
        ({"LANGUAGE": "", "LC_ALL": "ru_RU.KOI8-R", "LC_MESSAGES": "de_DE", "LANG": "en_US"}, "ru"),
        ({"LC_MESSAGES": "de_AT@euro", "LANG": "ru_RU"}, "de"),
        ({"LANGUAGE": "ru", "LC_ALL": "C", "LANG": "ru_RU.UTF-8"}, "en"),
        ({"LANG": "rue_UA"}, "en"),
        ({"LANG": "German_Germany.1252"}, "de"),
    ],
    ids=str,
)
def test_the_system_s_language(system, variables, language):
    system(**variables)
    assert system_language_among(["de", "en", "ru"]) == language


def test_fuzzy_obsolete_and_empty_entries_and_those_with_a_context_are_left_out(tmp_path):
    wording = wording_with(tmp_path, {"de.po": AS_TOOLS_WRITE_IT.encode("latin-1")})
    assert {key: words for key, words in wording["de"].items() if key != "#plural"} == ITS_WORDS


@pytest.mark.parametrize("mark", ["#, fuzzy", 'msgctxt "elsewhere"'])
def test_an_entry_that_gettext_would_not_find_leaves_the_game_s_words(tmp_path, mark):
    assert wording_with(tmp_path, {"en.po": f"{mark}\n{po(hello='Hi')}"})["en"]["hello"] == "Hello"


@needs_msgfmt
def test_gettext_reads_the_same_words(tmp_path):
    written = AS_TOOLS_WRITE_IT.replace("nplurals=INTEGER; plural=EXPRESSION", "nplurals=2; plural=n!=1")
    (tmp_path / "de.po").write_bytes(written.encode("latin-1"))
    subprocess.run(["msgfmt", "de.po", "-o", "de.mo"], cwd=tmp_path, check=True)
    with (tmp_path / "de.mo").open("rb") as stream:
        theirs = gettext.GNUTranslations(stream)
    ids = ("guessed", "empty", "door", "old", "long")
    assert {key: words for key in ids if (words := theirs.gettext(key)) != key} == ITS_WORDS


@pytest.mark.parametrize(
    ("header", "forms"),
    [
        ("", ["монета", "монети", "монет", "монета"]),
        ('msgid ""\nmsgstr "Language: en\\n"\n', ["монета", "монети", "монет", "монета"]),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n > 2;\\n"\n', ["монета", "монета", "монети", "монети"]),
    ],
    ids=["no header", "copied from English", "a rule of its own"],
)
def test_plurals_follow_a_header_of_the_language_or_else_the_language(tmp_path, header, forms):
    files = {"a/uk.po": po(coins="{n:монета|монети|монет}"), "b/uk.po": header}
    catalogue = Catalogue(wording_with(tmp_path, files))
    assert [catalogue.phrase(text("coins", n=n), "uk") for n in (1, 2, 5, 21)] == forms


@pytest.mark.parametrize("name", ["de_DE.po", "de-AT.po", "DE.PO", "locale/de/LC_MESSAGES/mod.po", "German.po"])
def test_a_catalogue_is_named_as_translators_name_it(tmp_path, name):
    header = 'msgid ""\nmsgstr ""\n"Language: de_DE\\n"\n' * (name == "German.po")
    assert wording_with(tmp_path, {name: header + po(hello="Hallo")})["de"]["hello"] == "Hallo"


def test_two_regions_of_a_language_are_not_mixed_in_silence(tmp_path):
    mod = write_pack(tmp_path / "mod", {"pt_BR.po": po(hello="Oi"), "pt_PT.po": po(hello="Olá")})
    assert ["pt_BR" in problem.message for problem in examined(tmp_path, mod).problems] == [True]


def test_a_slip_that_gettext_refuses_loses_no_letter_and_is_listed(tmp_path):
    written = 'msgid "a"\nmsgstr "Open\nmsgid "b"\nmsgstr "Say "no""\nmsgid "a"\nmsgstr "Again"\n'
    found = examined(tmp_path, write_pack(tmp_path / "mod", {"en.po": written}))
    assert (found.problems, found.wording["en"]["a"], found.wording["en"]["b"]) == ([], "Open", 'Say "no"')
    assert [slip.line for slip in found.slips] == [2, 4, 5]


@pytest.mark.parametrize("name", ["de", "DE", "de_DE.UTF-8"])
def test_lang_takes_the_language_of_a_mod(german, name):
    assert "# Regeln" in run("rules", "--lang", name, "--mod", german).stdout


def test_lang_names_the_languages_that_there_are(german):
    refusal = run("rules", "--lang", "fr", "--mod", german)
    assert (refusal.exit_code, "de, en, ru" in refusal.stderr) == (2, True)


def test_the_system_s_language_may_come_from_a_mod(german, system):
    system(LANGUAGE="de:ru")
    assert "# Regeln" in run("rules", "--mod", german).stdout
    assert "# Правила" in run("rules").stdout
    assert (Shell((german,)).language, Shell().language) == ("de", "ru")


@needs_msgfmt
def test_every_catalogue_that_is_shipped_or_written_for_a_new_mod_passes_msgfmt(tmp_path):
    assert run("new-mod", tmp_path / "fresh").exit_code == 0
    files = [file for folder in (PROJECT / "data", PROJECT / "examples", tmp_path) for file in folder.rglob("*.po")]
    assert tmp_path / "fresh" / "texts" / "en.po" in files
    for file in files:
        checked = subprocess.run(["msgfmt", "-c", "-o", tmp_path / "out.mo", file], capture_output=True, check=False)
        assert (file, checked.returncode, checked.stderr) == (file, 0, b"")
