"""Hand-made views, for cases that a real game seldom reaches, and a way to press keys with no window."""

import re
from contextlib import closing

from msgspec.structs import replace

from engine.texts.catalogue import Text
from engine.turns.news import News, Roll
from engine.window.input import Pointer, Press
from game.bots import make_bot
from game.bots.playing import play_on
from game.client import model
from game.rules.land.content import Appearance, Tile
from game.session.game_session import GameSession, rules_with
from game.ui.window.play.ending import GameActions
from game.ui.window.play.screen import Play

QUALITIES = ("Strength", "Dexterity", "Wisdom", "Constitution", "Bravery")
PLAN = ["#########", "#.......#", "#.......+", "#.......#", "#########"]


class StagedTable:
    """Shows the views it is given in turn, and notes the commands."""

    seed, outcome, run_file, notices, outline, hides_seed = "staged", None, "staged.run", (), None, False

    def __init__(self, rules, views, news=()):
        self.rules, self.views, self.news, self.commands = rules, list(views), list(news), []
        self.error, self.options = None, {}

    def view(self):
        return self.views[min(len(self.commands), len(self.views) - 1)]

    def stop_recording(self):
        self.run_file = None

    def bestiary(self):
        return []

    def log(self):
        return self.news

    def apply(self, command):
        if self.error:
            raise self.error
        self.commands.append(command)
        return []

    def close(self):
        pass


def sit(shell, *views, news=()):
    shell.game_session = StagedTable(shell.rules, views, news)
    Play(shell, shell.game_session, GameActions(None, None, None)).open()
    return shell.game_session


def press(shell, *keys):
    for key in keys:
        shell.stage.draw()
        shell.stage.receive(key if isinstance(key, Press) else Press(key, key if len(key) == 1 else ""))


def shown(shell):
    return shell.stage.draw().text()


def click(shell, words):
    y, row = next((y, row) for y, row in enumerate(shown(shell).split("\n")) if words in row)
    shell.stage.receive(Pointer(row.index(words) + 0.5, y + 0.5, click=True))


def choose(shell, *rows):
    """By their English words, each at the start of a row of the list on the right."""
    shell.language = "en"
    for words in rows:
        lines = enumerate(shown(shell).split("\n"))
        x, y = max((found.start(), y) for y, line in lines for found in re.finditer(rf"(?<=[\d ] ){words}", line))
        shell.stage.receive(Pointer(x + 0.5, y + 0.5, click=True))


def choice(label, do="pick", *, menu=(), fields=(), barred=None, warning=None, detail=None, odds=None, **parts):
    barred, warning, detail = (words and Text(words) for words in (barred, warning, detail))
    titles = [title if isinstance(title, Text) else Text(title) for title in menu]
    return model.ChoiceView({"do": do, **parts}, Text(label), titles, detail, warning, barred, odds, list(fields))


def number(name, low, high):
    return model.FieldView(name, Text(name), "number", low, high)


def qualities():
    return [model.QualityView(name, Text(name), 17 - 3 * at, 2 - at) for at, name in enumerate(QUALITIES)]


def hero(at=0):
    return model.HeroView(
        *(
            at,
            Text("Василиса Премудрая"),
            "mage",
            Text("Warrior"),
            12,
            25000,
            26000,
            10.5 + 9 * at,
            60,
            -2,
            3,
            (0.5, 9),
        ),
        *(123456, 500, 1700, qualities()),
        items=[model.ItemView(n, None, Text("Bottle"), Text("Cloudy " * 20), n, n == 1) for n in range(1, 30)],
        spells=[model.SpellView("web", Text("Web"), Text("Sticky"), 6, None)],
        status=[Text("invisible")] * (at % 2),
        fallen=at == 4,
        is_leader=at == 0,
        is_acting=at == 1,
    )


def hazard(at):
    look = model.LookView(("bandit",), "b", "#e0a070", None)
    facts = [Text("Two blows of 0.5–1"), Text("Paralysis at 14, luck roll 10")]
    rp = (4, 9, 6) if at % 2 else (None,) * 3
    return model.FighterView(100 + at, "bandit", Text(f"Bandit {at}"), Text("Rude"), look, at, *rp, facts, [], at != 2)


def plan(rules):
    ids = {"#": "wall", ".": "floor", "+": "door"}
    looks, tiles = rules.content[Appearance], rules.content[Tile]
    legend = [
        model.TileView(
            id,
            Text(tiles[id].name),
            model.LookView((id,), looks[id].glyph, looks[id].colour, looks[id].background),
            True,
        )
        for id in ids.values()
    ]
    rows = [row.translate(str.maketrans("#.+", "012")) for row in PLAN]
    chest = model.TokenView(6, 1, "chest", Text("Chest"), model.LookView(("chest",), "■", "#ffd24a", None))
    return model.MapView("plan", legend, rows, ["1" * 7 + "00"] * len(rows), [chest], (2, 2))


def view(*choices, kind="scene", **changes):
    prompt = model.PromptView(kind, "player", Text("What now?"), list(choices))
    party = [hero(at) for at in range(5)]
    plain = model.View("player", None, Text("Ford"), Text("Go on"), 3, 4, False, [], 5, party, [], None, None, prompt)
    return replace(plain, **changes)


def battle(rules, hazards):
    odds = model.OddsView(7, 18, 7 / 18, (3, 6), 15, 12, None, [model.ModifierView(Text("strength"), 3)])
    blows = [choice(f"Strike {at}", "strike", hero=1, target=100 + at, odds=odds) for at in range(hazards)]
    auto = choice("To the end", "auto", rounds=0, threshold=5, fields=[number("threshold", 0, 100)])
    fight = model.BattleView(2, [hazard(at) for at in range(hazards)], [], 0.12)
    return view(auto, *blows, kind="battle", battle=fight, map=plan(rules))


def blow():
    return News("roll", Text("Ivan strikes the bandit"), Roll("hit", (3, 6), (2, 5), 11, need=12, success=False))


def record_a_defeat(file):
    """A short one, in a battle."""
    for seed in map(str, range(1, 50)):
        with closing(GameSession.begin(rules_with(), seed, {"adventure": "old_mill"}, file)) as table:
            list(play_on(table, make_bot("random", seed, table.rules.content), 150))
            if table.outcome == "lost":
                return
    raise AssertionError("the random bot never loses")
