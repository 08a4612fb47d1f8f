"""The public API keeps its promises, and its page is true."""

import importlib

import pytest

from scripts import reference


def test_no_name_or_signature_has_left_the_api():
    assert reference.broken_promises() == []


def test_all_that_is_exported_is_promised_and_on_the_page():
    """`python -m scripts.refresh` adds what is new."""
    assert set(reference.PROMISES.read_text("utf-8").splitlines()) >= reference.promises()
    assert reference.PAGE.read_text("utf-8") == reference.page()
    listed = {(entry.owner, entry.signature.split("(")[0].split()[0].rstrip(":")) for entry in reference.entries()}
    packages = ("engine", "engine.window", "game")
    assert listed >= {(package, name) for package in packages for name in importlib.import_module(package).__all__}


def test_refreshing_refuses_to_drop_a_promise(tmp_path, monkeypatch):
    monkeypatch.setattr(reference, "PROMISES", tmp_path / "api.txt")
    reference.PROMISES.write_text(older := "game.wound(world: World) -> None\n")
    with pytest.raises(SystemExit, match=r"game\.wound\(world: World\) -> None"):
        reference.write_reference()
    assert reference.PROMISES.read_text() == older
