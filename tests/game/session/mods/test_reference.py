"""The public API keeps its promises, and its page is true."""

import ast
import builtins
import collections.abc
import importlib
import re
import typing
from contextlib import closing

import pytest

import engine
import game
from game.bots import make_bot
from game.session.game_session import GameSession, rules_with
from scripts import reference
from scripts.reference_tasks import WHILE_LOOKING


def test_no_name_or_signature_has_left_the_api():
    assert reference.broken_promises() == []


def test_all_that_is_exported_is_promised_and_on_the_page():
    """`python -m scripts.refresh` adds what is new."""
    assert set(reference.PROMISES.read_text("utf-8").splitlines()) >= reference.promises()
    assert reference.PAGE.read_text("utf-8") == reference.page()
    listed = {(entry.owner, entry.name) for entry in reference.entries()}
    packages = ("engine", "engine.window", "game")
    assert listed >= {(package, name) for package in packages for name in importlib.import_module(package).__all__}


def test_refreshing_refuses_to_drop_a_promise(tmp_path, monkeypatch):
    monkeypatch.setattr(reference, "PROMISES", tmp_path / "api.txt")
    reference.PROMISES.write_text(older := "game.wound(world: World) -> None\n")
    with pytest.raises(SystemExit, match=r"game\.wound\(world: World\) -> None"):
        reference.write_reference()
    assert reference.PROMISES.read_text() == older


def test_every_type_in_a_public_signature_is_public():
    known = {name for module in (builtins, typing, collections.abc) for name in dir(module)}
    known |= {
        *engine.__all__,
        *game.__all__,
        "Page",
        "Fraction",
        "ModuleType",
        "NDArray",
        "np",
        "T",
        "C",
        "A",
        "Method",
    }
    for entry in reference.entries():
        if re.match(r"\w+[(:]", entry.signature):
            (declared,) = ast.parse(
                f"def {entry.signature}: ..." if entry.signature[len(entry.name)] == "(" else entry.signature
            ).body
            hints = [
                hint
                for node in ast.walk(declared)
                for key in ("annotation", "returns")
                if (hint := getattr(node, key, None))
            ]
            assert {node.id for hint in hints for node in ast.walk(hint) if isinstance(node, ast.Name)} <= known, entry


def test_every_public_event_has_an_example():
    events = [
        name for name in game.__all__ if getattr(getattr(game, name), "__module__", "").endswith((".events", ".panels"))
    ]
    assert {*events} - reference.examples().keys() == set()


def test_the_examples_play_and_the_hooks_that_run_while_looking_are_those_that_say_so(monkeypatch):
    rules, looked, played = rules_with([reference.HOOKS.parent]), set(), set()
    emit, heard = engine.World.emit, [played]

    def listen(world, event):
        heard[-1].update(kind.__name__ for kind in type(event).__mro__)
        return emit(world, event)

    monkeypatch.setattr(engine.World, "emit", listen)
    for options in ({"preset": "saga"}, {"preset": "saga", "adventure": "bone_abbey"}):
        with closing(GameSession.begin(rules, 2, options)) as game_session:
            bot = make_bot("careful", "2", rules.content)
            while game_session.commands < 250 and not game_session.outcome:
                heard.append(looked)
                command = bot.decide(game_session)
                game_session.view()
                heard.pop()
                game_session.apply(command)
    assert looked & reference.examples().keys() == {*WHILE_LOOKING}
    assert reference.examples().keys() - played - looked <= {"Rested"}
