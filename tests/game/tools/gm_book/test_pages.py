"""What a book says for each verb and condition, and that nothing can put markup into it."""

import itertools
import re
from collections import Counter

import pytest
from click.testing import CliRunner

from engine.scenes.verbs import Condition, Verb
from game.cli import commands
from game.cli.subcommands.print_book import file_name_for
from game.session.game_session import rules_with
from game.tools.gm_book.dice_tables import dice_table

MARKUP = "<script>alert(1)</script></style>&\"'"
HUT = """
[adventures.hut]
name = { en = "the Hut" }
about = { en = "Somebody is at home." }
levels = [0, 1]
seal_xp = 300
party = "ready"
entrance = "porch"
twists.only = ["way"]

[adventures.hut.rooms.porch]
name = { en = "the porch" }
text = { en = "The steps creak." }
at = [0, 0]
scene = "hut.start"
doors = { loft = "barred" }
bands.owner = { hazards = { black_bear = 1 } }

[adventures.hut.rooms.loft]
name = { en = "the loft" }
text = { en = "Dust." }
at = [1, 0]

[hut.end]
say.en = "The end."
"""
VERBS = {
    "coins = 30": "The party shares 30 coins.",
    "coins = -1": "The party loses 1 coin, or as many as it has.",
    "pay = 7": "The party must pay 7 coins.",
    "xp = 20": "Each hero gains 20 XP.",
    "xp = -20": "Each hero loses 20 XP.",
    'give = ["wine", "wine", "keys"]': "The party gets: wine ×2, set of keys.",
    'give = "bottle_9", named = "bottle_8"': "(bottle 9). The players are told that it is:",
    "bottles = 2": "The party gets 2 unnamed bottles:",
    'take = "wine"': "The party must give up: wine.",
    'spend = "light"': "Somebody must spend a use of Light",
    "hurt = [0.5, 1]": "The hero loses 0.5–1 RP.",
    "mend = [2, 2]": "The hero regains 2 RP.",
    "qualities = { wisdom = -1 }": "The hero's wisdom −1, for good.",
    'pick = "dwarf"': "The hero is the dwarf, or else the leader.",
    'pick = "strength"': "whoever has most strength",
    'pick = "lot"': "Draw the hero by lot.",
    'each = "hut.end"': "Play §END for each living hero",
    'roll = 11, quality = "dexterity", success = "hut.end"': "dexterity modifier, needing 11. Success: §END.",
    'luck = 9, harm = "poison", failure = "hut.end"':
        "needing 9. It is poison: a ward saves, and failure costs 1–18 RP. Failure: §END.",
    'luck = 9, harm = "petrification"': "turns the hero to stone",
    'fight = { kobold = 3 }, surprised = true, won = "hut.end"':
        "Battle: 3 kobolds [9]. The party is surprised, and has no volley. Victory: §END.",
    'fight = { kobold = 1 }, as = { kobold = { ac = -2, morale = "never" } }': "AC −2; damage 1–3, 1–3; never flees;",
    'meet = "them", aggression = 4, peace = "hut.end"': "Aggression 4: harsh. Peace: §END.",
    "temper = { owner = 2 }": "Aggression is now 2 (watchful) for 1a (black bear).",
    'remove = "owner"': "Cross off the plan: 1a (black bear).",
    'open = ["porch", "loft"]': "between 1 (the porch) and 2 (the loft) is now open",
    'bar = ["porch", "loft"]': "is now barred",
    'move = "loft"': "The party is now in 2 (the loft).",
    'ground = { loft = "water" }': "deep water, which cannot be walked on",
    'light = ["loft"]': "It is now light in 2 (the loft).",
    'darken = ["loft"]': "It is now dark in 2 (the loft).",
    "noise = 8": "within 8 squares",
    "days = 2": "2 nights pass",
    "hours = 1": "1 of the day's moves passes",
    'wait = "night"': "until it is night",
    'later = "hut.end", in_days = 3': "Write §END in the calendar, 3 days from now.",
    'quest = "pie", entry.en = "Find the pie"': "“Find the pie”",
    'settled = "pie"': "cross out task",
    'rumour.en = "Pies fly"': "a rumour: “Pies fly”",
    'companion = "kobold"': "A companion joins: kobold [9].",
    'dismiss = "kobold"': "A companion leaves: kobold [9].",
    'gear = "taken"': "gear is taken",
    'drink = "bottle_8"': "The hero drinks:",
    'shop = "trurl"': "may trade at Trurl's shop",
    'service = "inn"': "costs 5 coins a hero",
    'service = "temple"': "100 × (level + 1)",
    'service = "recruits"': "under five",
    'gamble = "cards", purse = 30, rivals = 3': "against 3 rivals, each with a purse of 30",
    'seal = "hut"': "the seal of the Hut, and each hero gains 300 XP",
    'epilogues = "all"': "Play the epilogue",
    'end = "won"': "The game is won.",
    'seal = "here"': "the seal of the Hut, and each hero gains 300 XP",
    'unbar = "loft"': "Every barred door of 2 (the loft) is now open.",
    'retile = { loft = { hay = "mud" } }': "On the plan of 2 (the loft), “hay” becomes",
    'rescenery = { water = "rock" }': "Between the rooms of this floor,",
    'lamp = "owner", over = ["loft"], beams = 2, caught = "hut.end"': "Each time it catches the party, read §END.",
    'brittle = { floor = "water" }, ducking = "hut.end"': "§END",
    'pick_quirk = "smith"': "The hero is the one with the quirk “Forge-Bred”.",
    "refreeze = true": "All the broken ground is whole again.",
    'chessboard = ["floor"], struck = "hut.end"': "§END",
    'push = "them"': "Push the piece one square away from the party.",
    'echo = [3], met = "hut.end"': "If the party walks into it: §END.",
    'mislead = ["loft"], signs = ["hay", "mud"], true = ["hay"], astray = "hut.end"': "onto a sign, read §END.",
    'straighten = ["loft"]': "These paths no longer lead astray.",
    'flock = ["owner"], rooms = ["porch"], pens = { hay = "hut.end" }': "When the party steps within 2 squares of one",
    'send_home = "owner"': "Put its counter back where it began.",
    'note.en = "Hush"': "For the GM. Hush",
    'set = "lit"': "Tick 1.",
    'clear = "lit"': "Rub out 1.",
    "count = { dark = 2 }": "Counter 1 +2.",
    'one_of = [{ say.en = "Heads" }, { say.en = "Tails" }]': "Throw a d6: 1–3: Heads 4–6: Tails",
    'do = [{ goto = "hut.end" }, { xp = 1 }]': "Go to §END.$",
    'choices = [{ en = "Leap", once = "leapt", warn.en = "Far" }]':
        "Leap ( once) — First warn them, and let them think again: “Far”",
    'once = "met", xp = 1': "Only once: Each hero gains 1 XP.",
    'if = { day = 3 }, else = "hut.end", xp = 1':
        "If it is day 3 or later: Each hero gains 1 XP. Otherwise: Go to §END.",
    'do = [{ if = { flag = "hut.only.way" }, xp = 1 }, { unless = { flag = "hut.only.way" }, xp = 2 }]': "1 XP.$",
    'rumour.en = "Pies fly", of = "hut"': "If the party has not been inside the Hut and",
}  # fmt: skip
CONDITIONS = {
    'flag = "lit"': ("1 is ticked", "1 is not ticked"),
    'flag = "seal.hut"': ("the party has the seal of the Hut", "the party lacks the seal of the Hut"),
    "at_least = { dark = 2 }": ("1 is 2 or more", "1 is below 2"),
    'class = "elf"': ("the party has a living elf", "the party has no living elf"),
    'has = "wine"': ("somebody has “wine”", "nobody has “wine”"),
    'knows = "light"': ("somebody can cast Light", "nobody can cast Light"),
    "coins = 5": ("the party has 5 coins or more", "the party has fewer than 5 coins"),
    'seals = "enough"': ("the party has 1 seal or more", "the party has fewer than 1 seal"),
    "losses = 2": ("2 or more heroes lie fallen or buried", "the heroes who lie fallen or buried number fewer than 2"),
    "day = 4": ("it is day 4 or later", "day 4 has not come"),
    "night = false": ("it is daytime", "it is night"),
    "xp = 90": ("the living heroes average 90 XP or more", "the living heroes average less than 90 XP"),
    'with = "kobold"': ("the companion kobold [9] is with the party", "the companion kobold [9] is not with the party"),
    'present = "owner"': ("1a (black bear) is still on the plan", "1a (black bear) is not on the plan"),
    "at_most = { kills = 2 }": ("the game so far has had at most 2 hazards slain", None),
    'guarded = "them"': ("another piece guards this one", None),
}
SETTLED_BY_THE_SEED = {
    'option = { layout = "book" }': True,
    'on_the_land = "hut"': True,
    'sign = "comet"': False,
    'quirk = "smith"': False,
    'cursed = "spite"': False,
    "ring_seals = { wastes = 1 }": False,
}
CASES = VERBS | {
    f"do = [{{ if = {{ {condition} }}, xp = 1 }}, {{ unless = {{ {condition} }}, xp = 2 }}]": (
        f"{1 if holds else 2} XP.$"
    )
    for condition, holds in SETTLED_BY_THE_SEED.items()
}
CASES |= {
    f"{guard} = {{ {condition} }}, xp = 1": f"If {clause}: Each hero gains 1 XP."
    for condition, clauses in CONDITIONS.items()
    for guard, clause in zip(("if", "unless"), clauses, strict=True)
    if clause
}


def write_mod(folder, book, manifest="", **files):
    (folder / "book").mkdir(parents=True)
    files |= {"pack.toml": manifest or 'id = "hut"\nversion = "1"', "book/hut.toml": book}
    for name, written in files.items():
        (folder / name).write_text(written, "utf-8")
    return (folder,)


@pytest.fixture(scope="module")
def every_verb(tmp_path_factory):
    choices = ", ".join(f'{{ en = "Case", goto = "hut.case{n}" }}' for n in range(len(CASES)))
    cases = "".join(f'[hut.case{n}]\ndo = [{{ say.en = "Case {n}." }}, {{ {case} }}]\n' for n, case in enumerate(CASES))
    return write_mod(tmp_path_factory.mktemp("verbs") / "hut", f"{HUT}[hut.start]\nchoices = [{choices}]\n{cases}")


def test_the_cases_below_leave_out_no_verb_and_no_condition():
    behaviours = rules_with().registry.behaviours
    assert behaviours[Verb].keys() <= set(re.findall(r"(\w+)(?:\.en)? = ", " ".join(CASES)))
    assert behaviours[Condition].keys() == {condition.split()[0] for condition in (*CONDITIONS, *SETTLED_BY_THE_SEED)}


def test_each_verb_and_condition_is_put_into_words(printed, every_verb):
    book = printed(mods=every_verb, adventure="hut")
    end = book.passage("The end.")[0]
    said = {case: book.passage(f"Case {n}.")[1] + "$" for n, case in enumerate(CASES)}
    assert {case: said[case] for case, words in CASES.items() if words.replace("§END", end) not in said[case]} == {}


def test_each_is_in_russian_too(printed, every_verb):
    book = printed(language="ru", mods=every_verb, adventure="hut")
    own = {"Case", "the", "Hut", "porch", "loft", "Find", "pie", "Pies", "fly", "Hush", "Heads", "Tails", "Leap", "Far"}
    said = " ".join(book.passage(f"Case {n}.")[1] for n in range(len(CASES)))
    assert set(re.findall("[A-Za-z]+", said)) == own


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_whole_book_stands_alone_and_every_link_leads_somewhere(printed, language):
    book = printed("42", language, preset="quick")
    ids = Counter(element.get("id") for element in book.root.iter() if element.get("id"))
    assert max(ids.values()) == 1
    assert {element.get("href")[1:] for element in book.root.iter() if element.get("href")} <= ids.keys()
    assert all(image.get("src").startswith("data:image/png;") for image in book.root.iter("img"))
    assert not re.search(r"<script|<link|https?:|@import|url\((?!#)", book.html)
    assert len(book.by_id["cards"].findall(".//img")) == 100
    # A text with no wording, an argument that was not given and an id would all show as one of these.
    assert re.findall(r"[a-z]+[._][a-z_]{2,}|[{}\ue000]" if language == "en" else "[A-Za-z]{3,}", book.words) == (
        [] if language == "en" else ["quick"]
    )


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 6, 7, 9, 18, 19, 36, 37, 216])
def test_a_table_of_lots_is_fair(count):
    if count <= 18:
        throws = range(1, 7 if count <= 6 else 19)
    else:
        throws = [int("".join(dice)) for dice in itertools.product("123456", repeat=2 if count <= 36 else 3)]
    lot = dice_table(count)
    spans = [[int(end) for end in face.split("–")] for face in lot.faces]
    picks = [place for throw in throws for place, span in enumerate(spans) if span[0] <= throw <= span[-1]]
    assert Counter(picks) == dict.fromkeys(range(count), len(throws) // count)
    assert lot.has_blanks == (len(picks) < len(throws))


MUD = """
from dataclasses import dataclass
from engine import Condition, Verb, behaviour
from engine.scenes.verbs import PassageId
from game.rules.core.units import ItemId, Rp

@behaviour
@dataclass(frozen=True)
class Mud(Verb):
    mud: Rp
    spoils: tuple[ItemId, ...] = ()
    sunk: PassageId | None = None
    remark: str = ""

@behaviour
@dataclass(frozen=True)
class Soap(Verb):
    soap: int

@behaviour
@dataclass(frozen=True)
class Grimy(Condition):
    grimy: bool

def setup(registry):
    registry.add(Mud, Soap, Grimy)
"""


def test_a_mods_own_verb_shows_its_values_or_its_own_wording(printed, tmp_path):
    start = '[hut.start]\nchoices = [{ en = "On", goto = "hut.bog" }]\n[hut.bog]\nunless = { grimy = true }\n'
    start += 'soap = 2\nmud = 1.5\nspoils = ["wine"]\nsunk = "hut.end"\nremark = "<b>"\n'
    stray = '[hut.stray]\nsay.en = "Only code leads here."'
    texts = 'msgid "book.verb.soap"\nmsgstr "Wash {soap} {soap:hero|heroes}."'
    manifest = 'id = "hut"\nversion = "1"\ncode = "mud.py"'
    mods = write_mod(tmp_path / "hut", HUT + start + stray, manifest, **{"mud.py": MUD, "en.po": texts})
    book = printed(mods=mods, adventure="hut")
    assert book.passage("If it is not so")[1] == (
        "If it is not so that a mod's own condition holds, as you judge it (grimy = yes): Wash 2 heroes. "
        "A mod's own rule, to play as you see fit: "
        f"mud = 1.5, spoils = wine, sunk = {book.passage('The end.')[0]}, remark = <b>."
    )
    assert "Only code leads here." in book["strays"]


def test_markup_in_a_seed_a_mod_or_any_text_stays_text(printed, tmp_path):
    """The mod puts it into every text of the game, and into ids."""
    wording, quoted = rules_with().catalogue.wording["en"], MARKUP.replace('"', '\\"')
    spoilt = {key: words.replace("\n", " ").replace("\\", "").replace('"', '\\"') for key, words in wording.items()}
    texts = "".join(f'msgid "{key}"\nmsgstr "{words}{quoted}"\n\n' for key, words in spoilt.items() if "#" not in key)
    start = f'[hut.start]\nsay.en = "{quoted}\ue0000\ue001"\nset = "{quoted}"\nmove = "{quoted}"\n'
    start += f'[change.hazards.kobold]\nkinds = ["{quoted}"]'
    hut = (
        HUT.replace("adventures.hut", f'adventures."{quoted}"')
        .replace("the Hut", quoted)
        .replace("owner", f'"{quoted}"')
    )
    mods = write_mod(tmp_path / "hut", hut + start, f'id = "hut"\nversion = "1{quoted}"', **{"en.po": texts})
    book = printed(MARKUP, mods=mods, preset="quick")
    assert "<script" not in book.html
    assert book.html.count("</style>") == 1
    assert f"Seed: {MARKUP}" in book.words
    assert book.words.count(MARKUP) > 10_000


@pytest.mark.parametrize("seed", ["../../x", "CON", "a:b*?<>|\\/", " . ", "ё" * 200, "😀" * 200, "-rf", MARKUP])
def test_the_default_file_name_is_safe(seed):
    name = file_name_for(seed, "../hut", "ru")
    assert re.fullmatch(r"book-[\w-]+-ru\.html", name)
    assert len(name.encode()) < 120
    assert name.lower() != file_name_for(seed.swapcase() + "?", "../hut", "ru").lower()


def test_the_command_writes_the_file_or_says_why_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    alone = ["print", "--seed", "7", "--adventure", "old_mill", "--lang", "ru"]
    assert CliRunner().invoke(commands, alone).stdout == "book-7-old_mill-ru.html\n"
    assert "Книга ведущего" in (tmp_path / "book-7-old_mill-ru.html").read_text("utf-8")
    for wrong, cause in (
        (["--out", "book-7-old_mill-ru.html/book.html"], "cannot write"),
        (["--seed", "\n"], "a seed is"),
        (["--preset", "x"], "preset"),
    ):
        refused = CliRunner().invoke(commands, alone + wrong, catch_exceptions=False)
        assert (refused.exit_code, cause in refused.stderr) == (2, True)
