"""The messages about mistakes in packs, in Russian."""

import ast
import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

PROJECT = Path(__file__).parents[3]
ENGINE, GAME = (
    tomllib.loads((PROJECT / folder / "translations" / "ru.toml").read_text("utf-8"))
    for folder in ("engine/texts", "data")
)
TOML_MISTAKES = [
    "a b",
    "a = b",
    "?",
    'a = "b"c"',
    "a = [1 2]",
    "a = {b = 1",
    'a = "b',
    'a = "b\n',
    "[a",
    "[[a]",
    "a = {b = 1,}",
]
TOML_MISTAKES += ["a = 1\na = 1\n", 'a = "\\q"']


def nodes_of(package):
    sources = [file.read_bytes() for file in (PROJECT / package).rglob("*.py")]
    return [node for source in sources if b" tr\n" in source for node in ast.walk(ast.parse(source))]


def said_by_tomllib(written):
    with pytest.raises(tomllib.TOMLDecodeError) as raised:
        tomllib.loads(written)
    return str(raised.value).rpartition(" (at ")[0]


@pytest.mark.parametrize(
    ("package", "own", "known"), [("engine", ENGINE, ENGINE), ("game", GAME, ENGINE | GAME)], ids=["engine", "game"]
)
def test_every_message_is_translated_with_the_same_gaps_and_no_translation_is_stale(package, own, known):
    nodes = nodes_of(package)
    calls = [node.args for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "tr"]
    for message, *arguments in (args for args in calls if isinstance(args[0], ast.Constant)):
        assert re.search("[а-я]", known[message.value])
        if arguments:
            gaps = [
                [one[1:] for one in Formatter().parse(words) if one[1] is not None]
                for words in (message.value, known[message.value])
            ]
            assert (gaps[1], len(gaps[0])) == (gaps[0], len(arguments))
    strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
    assert own.keys() - strings - {*map(said_by_tomllib, TOML_MISTAKES)} == set()


def test_check_speaks_russian_and_answers_a_name_with_its_id(run, tmp_path):
    folder = tmp_path / "Свой замок"
    assert "Замок 'свой_замок' готов" in run("new-mod", folder, "--castle", "--lang", "ru").stdout
    book = folder / "book" / "свой_замок.toml"
    written = book.read_text("utf-8").replace('"свой_замок_lodger" = 3', "кобольд = 3").replace("seal_xp", "seal_xq")
    book.write_text(written.replace('like = "kobold"', 'like = "Чорный медведь"'), "utf-8")
    (folder / "torn.toml").write_text('name = "башня\n', "utf-8")
    said = run("check", folder, "--lang", "ru")
    for words in (
        "'кобольд' нет среди hazards; может быть, 'kobold'?",
        "'black_bear'?",
        "не хватает seal_xp",
        "не закрыта кавычка",
    ):
        assert words in said.stdout
    assert "найдено ошибок" in said.stderr
    assert "there is no 'кобольд' among the hazards; did you mean 'kobold'?" in run("check", folder).stdout
