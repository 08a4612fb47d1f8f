"""Records the games that the window is measured in."""

from contextlib import closing
from pathlib import Path

from game.bots import make_bot
from game.bots.playing import play_on
from game.rules.castle.content import Adventure
from game.rules.land.content import Tile
from game.session.folders import RUN
from game.session.game_session import GameSession, rules_with
from game.session.save_library import SaveLibrary

HAZARDS = 20
CROWD = "skeleton"
"""It never flees, and strikes twice a round."""
MOST_COMMANDS, LONG_LOG = 2000, 250


def largest_castle() -> str:
    castles = rules_with().content[Adventure]
    return max(castles, key=lambda name: len(castles[name].rooms))


def in_the_largest_castle(home: Path, seed: str, *, is_quick: bool = False) -> Path:
    """Record the careful bot in the largest castle, until the log is long and the party is free to walk."""
    file = SaveLibrary(home).new_file(RUN)
    with closing(GameSession.begin(rules_with(), seed, {"adventure": largest_castle()}, file)) as game_session:
        for _ in play_on(game_session, make_bot("careful", seed, game_session.rules.content), MOST_COMMANDS):
            is_long = is_quick or len(game_session.log()) >= LONG_LOG
            if is_long and any(command["do"] == "step" for command in game_session.choices()):
                break
    return file


def crowd_mod(home: Path, *, is_on_tinder: bool = False) -> Path:
    """Write a mod that puts a band larger than any in the book at the gate of the largest castle.

    With `is_on_tinder` every plain floor burns, so that one torch starts a fire that spreads to the battle's end.
    """
    folder, castle = home / ("tinder" if is_on_tinder else "crowd"), largest_castle()
    gate = rules_with().content[Adventure][castle].entrance
    folder.mkdir()
    (folder / "pack.toml").write_text('id = "crowd"\nversion = "1"\n', "utf-8")
    band = f"bands.crowd = {{ hazards = {{ {CROWD} = {HAZARDS} }}, aggression = 6 }}"
    (folder / "crowd.toml").write_text(f"[change.adventures.{castle}.rooms.{gate}]\n{band}\n", "utf-8")
    if is_on_tinder:
        floors = [name for name, tile in rules_with().content[Tile].items() if tile.walkable and not tile.surface]
        changes = (f'[change.tiles.{name}]\nsurface = "tinder"\n' for name in floors)
        (folder / "tinder.toml").write_text("".join(changes), "utf-8")
    return folder


def in_a_crowd(home: Path, seed: str, mod: Path, battles: str = "cards") -> Path:
    """Record a game up to the first round of the battle with that band."""
    file = SaveLibrary(home).new_file(RUN)
    options = {"adventure": largest_castle(), "battles": battles}
    with closing(GameSession.begin(rules_with([mod]), seed, options, file)) as game_session:
        for _ in play_on(game_session, make_bot("reckless", seed, game_session.rules.content), MOST_COMMANDS):
            if (battle := game_session.view().battle) and battle.round:
                break
    return file


def on_the_road(home: Path, seed: str, commands: int) -> Path:
    file = SaveLibrary(home).new_file(RUN)
    with closing(GameSession.begin(rules_with(), seed, {"preset": "quick"}, file)) as game_session:
        list(play_on(game_session, make_bot("careful", seed, game_session.rules.content), commands))
    return file
