"""Lets bots play a mod briefly, and finds what would break its saves and replays."""

from collections.abc import Iterator
from contextlib import closing

from engine.ecs.purity import PurityTracer, chance_and_clock_uses
from engine.ecs.snapshots import pack as packed
from engine.errors import EngineError, ModError, Problem
from engine.packs.loading import Rules
from engine.packs.manifest import Pack
from engine.texts.messages import tr
from game.bots import make_bot
from game.rules.castle.content import Adventure, easiest_first
from game.rules.core.options import Option
from game.session.folders import as_argument
from game.session.game_session import GameSession, rules_with
from game.tools.check.code import ModCode
from game.tools.check.texts import unworded_in_play

COMMANDS_A_GAME = 120
COMMANDS_A_LOOK = 8


def problems_in_play(pack: Pack, rules: Rules) -> list[Problem]:
    """Let bots play a mod, and return the first thing that went wrong at each line of it."""
    files = [file for file, mod in rules.registry.mod_files.items() if mod == pack.manifest.id]
    code = ModCode(rules.registry, pack.manifest.id)
    problems = list(chance_and_clock_uses(code.modules))
    witness = None if problems or not files else PurityTracer(files)
    for seed, (bot, options) in enumerate(_games(rules), 1):
        problems += _play(pack, code, rules, witness, seed, bot, options)
    return list({(problem.file, problem.line): problem for problem in reversed(problems)}.values())[::-1]


def _games(rules: Rules) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield a bot and options for each game: the land, once with the mods' options changed, and each new castle.

    The new castles, or else the easiest one, are then played with battles on the field.
    """
    base = rules_with().content
    changed = {name: [*option.values][-1] for name, option in rules.content[Option].items() if name not in base[Option]}
    yield "careful", {"preset": "quick"}
    yield "random", {"preset": "quick", "encounters": "often", **changed}
    yield "random", {"preset": "adventure"}
    castles = [name for name in rules.content[Adventure] if name not in base[Adventure]]
    for name in castles:
        yield "careful", {"adventure": name}
    for name in castles or easiest_first(rules.content)[:1]:
        yield "careful", {"adventure": name, "battles": "field"}


def _play(
    pack: Pack, code: ModCode, rules: Rules, witness: PurityTracer | None, seed: int, bot: str, options: dict[str, str]
) -> Iterator[Problem]:
    player, played = make_bot(bot, str(seed), rules.content), 0
    try:
        with closing(GameSession.begin(rules, seed, options)) as game_session:
            while game_session.outcome is None and (played := game_session.commands) < COMMANDS_A_GAME:
                if (command := player.decide(game_session)) is None:
                    raise EngineError(tr("nobody can act"))
                if witness is None:
                    game_session.apply(command)
                elif problem := _apply_twice(game_session, command, witness):
                    yield problem
                    return
                view = None if played % COMMANDS_A_LOOK else game_session.view()
                yield from unworded_in_play((game_session.latest_news(), view), rules.catalogue, code)
    except EngineError as error:
        how = " ".join(f"--option {name}={value}" for name, value in options.items())
        how += f" --mod {as_argument(pack.folder)}"
        message = tr("{}; near command {} of sim --seeds {} --bot {} {}", error, played + 1, seed, bot, how)
        yield Problem(error.file, error.line, message) if isinstance(error, ModError) else pack.problem((), message)


def _apply_twice(game_session: GameSession, command: object, witness: PurityTracer) -> Problem | None:
    """Apply a command, undo it and apply it again. Any difference between the two comes from outside the world."""

    def outcome() -> bytes:
        news = game_session.apply(command)
        return packed(
            (game_session.session.hash, news, None if game_session.commands % COMMANDS_A_LOOK else game_session.view())
        )

    def rehearsal() -> bytes:
        with game_session.session.trial(dice_salt=""):
            return outcome()

    return witness.compare(rehearsal, outcome)
