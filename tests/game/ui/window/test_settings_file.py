"""settings.json is shared by every window, and edited by hand."""

import json

import pytest
from staged import press, shown

from game.client.settings import Settings, read_settings, write_settings
from game.ui.window.app import at_title

GOOD = {"threshold": 9, "music": False, "mods": ["hunger"], "keys": {"help": "f6"}}


def stored(home, name="settings.json"):
    return json.loads((home / name).read_bytes())


def store(home, **settings):
    (home / "settings.json").write_text(json.dumps(settings))


def test_two_windows_keep_each_others_changes(home):
    one, other = at_title(language="en"), at_title(language="en")
    press(one, "f5")
    press(other, "f4")
    press(one, "f2")
    assert stored(home) == {"music": False, "look": "ink", "language": "ru"}
    press(one, "f5")
    press(other, "f4")
    assert stored(home) == {"look": "letters", "language": "ru"}


def test_two_windows_keep_each_others_keys_and_mods(home):
    store(home, mods=["ranks"], keys={"help": "f6"})
    one, other = at_title(language="en"), at_title(language="en")
    one.settings.mods, one.settings.keys = [], {"explore": "w"}
    other.settings.mods, other.settings.keys = ["ranks", "hunger"], {"help": "f6", "look": "o"}
    one.keep_settings()
    other.keep_settings()
    assert stored(home) == {"mods": ["hunger"], "keys": {"explore": "w", "look": "o"}}


@pytest.mark.parametrize(
    "mistake",
    [
        {"volume": {"music": 3}},
        {"language": "Russian"},
        {"look": "sepia"},
        {"hints": "perhaps"},
        {"version": "one"},
        {"mods": [7, "hunger"]},
        {"keys": {"explor": "g", "help": "f6", "look": "escape", "chat": None}},
    ],
)
def test_a_mistake_affects_only_itself_and_stays_in_the_file(home, mistake):
    store(home, **GOOD | mistake)
    warnings = []
    settings = read_settings(home, warnings.append)
    assert settings == Settings(**GOOD)
    assert warnings
    settings.timer = True
    write_settings(home, settings)
    assert stored(home) == GOOD | mistake | {"timer": True}


@pytest.mark.parametrize("language", ["RU", "Ru", "ru-RU", "ru_RU.UTF-8", " ru "])
def test_a_language_a_look_and_a_key_may_be_written_in_capitals(home, language):
    store(home, **GOOD | {"language": language, "look": "Ink", "keys": {"help": "F6"}})
    assert read_settings(home, pytest.fail) == Settings(**GOOD, language="ru", look="ink")


def test_a_wrong_value_that_is_written_over_is_kept_beside_the_file(home):
    store(home, look="sepia", musik=False)
    press(at_title(language="en"), "return", "f5", "f4", "f4", "f5")
    assert stored(home) == {"look": "letters", "musik": False}
    assert stored(home, "settings.json.previous")["look"] == "sepia"


def test_a_file_that_is_broken_under_an_open_window_gets_all_its_settings_back(home):
    store(home, **GOOD)
    shell = at_title(language="en")
    (home / "settings.json").write_text("{,")
    shell.switch("timer")
    assert (stored(home), (home / "settings.json.previous").read_text()) == (GOOD | {"timer": True}, "{,")


@pytest.mark.parametrize(("language", "asked"), [("en", 'Did you mean "music"?'), ("ru", 'Может быть, "music"?')])
def test_each_mistake_is_named(home, language, asked):
    store(home, musik=False, threshold=200, zzz=1, keys={"look": "escape"})
    said = shown(at_title(language=language))
    assert [part for part in (asked, '"threshold"', "200", '"zzz"', '"escape"') if part not in said] == []


def test_an_emptied_file_is_no_mistake(home):
    (home / "settings.json").write_text("\n")
    assert read_settings(home, pytest.fail) == Settings()
