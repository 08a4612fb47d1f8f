"""What `check` finds in a mod's Python and `.po` files."""

import ast
import shutil
import textwrap

import pytest

from engine.ecs.purity import chance_and_clock_uses
from engine.ecs.set_order import set_order_uses
from game.session.game_session import rules_with
from game.session.mods import find_mod
from game.tools.check import playtest, problems_with


@pytest.mark.parametrize(
    ("code", "is_found"),
    [
        ("for hero in {a, b}: act(hero)", True),
        ("hurt = set(living(w))\nfirst = next(iter(hurt))", True),
        ("names = list(KINDS - {'a'})", True),
        ("act([one for one in left() if one])", True),
        ("act(max(KINDS, key=len))", True),
        ("act(', '.join(self.SEEN))", True),
        ("act(*(a.keys() & b.keys()))", True),
        ("seen: set[str] = make()\nseen.pop()", True),
        ("for hero in sorted({a, b}): act(hero)", False),
        ("act(sorted(one.name for one in KINDS), len(KINDS), 'a' in KINDS, max(KINDS))", False),
        ("act(sum(len(one) for one in KINDS), {one for one in KINDS}, any(map(len, KINDS)))", False),
        ("KINDS = sorted(other)\nfor one in KINDS: act(one)", False),
        ("for one in {'a': 1}: act(one)", False),
    ],
)
def test_the_order_of_a_set_is_found_where_it_counts(code, is_found):
    shared = "KINDS = frozenset('ab')\ndef left():\n    return {1, 2}\nclass Base:\n    SEEN = {'a'}"
    modules = {"shared.py": ast.parse(shared), "own.py": ast.parse("def f(self):\n" + textwrap.indent(code, "    "))}
    found = [(problem.file, problem.line) for problem in set_order_uses(modules)]
    assert found == [("own.py", 2 + code.count("\n"))] * is_found


def test_chance_is_found_in_a_function_that_another_file_calls():
    dice = "import random\ndef lot():\n    return random.random()\ndef unused():\n    return random.random()"
    modules = {"dice.py": ast.parse(dice), "rules.py": ast.parse("from .dice import lot\nlot()")}
    assert [(problem.file, problem.line) for problem in chance_and_clock_uses(modules)] == [("dice.py", 3)]


CODE = """\
from engine import Scene, System, on, text as say
from game import NewDay, add_item, living

from .names import OMEN

class OwlSystem(System):
    @on(NewDay)
    def hoot(self, world, morning):
        world.tell(say("owl.hoots", n=morning.day))
        world.tell(say(f"owl.mood.{morning.day % 2}"))
        world.push(Scene(OMEN), Scene("owl.visit"))
        add_item(world, living(world)[0], "dagger")

def setup(registry):
    registry.add(OwlSystem)
"""
FILES = {
    "pack.toml": 'id = "owl"\nversion = "1"\ncode = "owl.py"',
    "owl.py": CODE,
    "names.py": 'OMEN = "owl.omen"',
    "book/owl.toml": "[owl.omen]\nxp = 1\n[owl.visit]\nfight = { owl_chick = 1 }\n"
    '[hazards.owl_chick]\nlike = "kobold"\nname.en = "chick"',
    "en.po": 'msgid "owl.hoots"\nmsgstr "{n} hoots"\n'
    'msgid "owl.mood.0"\nmsgstr "Sad"\nmsgid "owl.mood.1"\nmsgstr "Glad"',
    "ru.po": 'msgid "owl.hoots"\nmsgstr "Ухает: {n}"\nmsgid "news.camp"\nmsgstr "Привал {day}"',
}


@pytest.fixture
def check(tmp_path, monkeypatch):
    def problems_after(*changes, plays=False):
        files = dict(FILES)
        for name, old, new in changes:
            assert old in files[name]
            files[name] = files[name].replace(old, new)
        for name, written in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(written, "utf-8")
        monkeypatch.setattr(playtest, "_games", lambda _rules: [("careful", {"preset": "quick"})])
        found = (
            playtest.problems_in_play(find_mod(tmp_path), rules_with([tmp_path]))
            if plays
            else problems_with([tmp_path], range(1))
        )
        return [
            f"{problem.file.removeprefix(str(tmp_path))[1:]}:{problem.line}: {problem.message}" for problem in found
        ]

    return problems_after


def test_a_sound_mod_of_two_files_passes_with_passages_and_cards_that_only_its_code_leads_to(check):
    assert check() == []


def test_each_slip_in_code_and_catalogues_has_its_line(check):
    found = check(
        ("owl.py", "n=morning.day))", "day=morning.day)); say('owl.hots')"),
        ("owl.py", '"owl.visit"', '"owl.vist"'),
        ("owl.py", '"dagger"', '"кинжал"'),
        ("owl.py", "owl.mood.", "owl.mod."),
        ("ru.po", "{day}", "{den}"),
    )
    expected = [
        ("book/owl.toml:3:", "nothing leads to this passage"),
        ("book/owl.toml:5:", "can never be met"),
        ("owl.py:9:", "did you mean 'owl.hoots'"),
        ("owl.py:9:", "needs the argument n"),
        ("owl.py:10:", "no .po file has the text 'owl.mod.{}'"),
        ("owl.py:11:", "did you mean 'owl.visit'"),
        ("owl.py:12:", "there is no 'кинжал' among the items"),
        ("ru.po:3:", "{den} stands for nothing in this text"),
    ]
    assert len(found) == len(expected), found
    assert all(
        line.startswith(place) and words in line for line, (place, words) in zip(found, expected, strict=True)
    ), found


def test_a_slip_in_one_language_is_laid_at_its_door(check):
    found = check(("ru.po", "{n}", "{m}"), ("ru.po", "news.camp", "news.campp"))
    assert [line.split(": ")[0] for line in found] == ["ru.po:1", "ru.po:3"]
    assert ("{m} stands for nothing" in found[0], "did you mean 'news.camp'" in found[1]) == (True, True)


def test_an_id_that_is_put_together_in_play_and_has_no_words_is_found(check):
    (found,) = check(("en.po", "owl.mood.0", "owl.mood.2"), plays=True)
    assert found.startswith("owl.py:10: no .po file has the text 'owl.mood.0'")


def test_a_file_that_is_imported_without_a_dot_gets_the_line_to_write(check):
    (found,) = check(("owl.py", "from .names", "from names"))
    assert found.startswith("owl.py:4:") and "from .names import" in found


def test_a_fault_in_another_file_of_the_package_has_that_files_line(check):
    function = 'OMEN = "owl.omen"\ndef omen():\n    return 1 / 0'
    changes = (
        ("names.py", FILES["names.py"], function),
        ("owl.py", "import OMEN", "import omen"),
        ("owl.py", "(OMEN)", "(omen())"),
    )
    (found,) = check(*changes, plays=True)
    assert found.startswith("names.py:3: the mod 'owl' failed in OwlSystem.hoot")


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ('plan.add_room("a", "mouht", (0, 0))', 3, "did you mean 'mouth'"),
        (
            'plan.add_room("a", "mouth", (0, 0)); plan.add_room("b", "nest", (1, 0))',
            2,
            "rooms.b: this room cannot be reached",
        ),
    ],
)
def test_a_generated_castle_is_checked_on_its_plans(tmp_path, body, line, cause):
    folder = shutil.copytree(find_mod("burrows").folder, tmp_path / "burrows")
    code = f"from game import generate_castle\ndef dig(plan):\n    {body}\n"
    code += 'def setup(registry):\n    generate_castle(registry, "burrows", dig)'
    (folder / "burrows.py").write_text(code)
    assert [(problem.line, cause in problem.message) for problem in problems_with([folder], range(1))] == [(line, True)]
