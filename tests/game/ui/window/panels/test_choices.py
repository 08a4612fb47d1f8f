"""Any offer that the rules or a mod make can be chosen, and only on purpose."""

import pytest
from staged import battle, choice, click, number, plan, press, shown, sit, view

from engine.errors import IllegalCommand, RuleError, WriteError
from engine.texts.catalogue import Text
from engine.turns.news import News
from engine.window.input import Pointer, Press


def shop(coins, *goods):
    purse = Text("ui.number", {"n": coins})
    return view(choice("Leave"), *(choice(name, "buy", item=name, menu=[purse, "Arms"]) for name in goods))


def walking(rules):
    steps = [choice("Step", "step", dx=dx, dy=dy) for dx, dy in ((1, 0), (0, -1), (-1, 1))]
    free = [number("x", 0, 8), number("y", 0, 4)]
    walks = [choice(name, "walk", x=x, y=1, fields=free) for name, x in (("To the gate", 1), ("To the shop", 5))]
    return view(choice("Explore", "explore"), *steps, *walks, kind="exploring", map=plan(rules))


def test_a_purchase_leaves_the_cursor_where_it_was(shell):
    table = sit(shell, shop(100, "axe", "bow", "club"), shop(60, "bow", "club"))
    press(shell, "2", "1", "2", "return")
    assert [command["item"] for command in table.commands] == ["bow", "bow"]


def test_a_long_list_scrolls_to_the_cursor(shell):
    table = sit(shell, view(*(choice(f"Row {n}.", n=n) for n in range(60))))
    press(shell, "up")
    click(shell, "Row 59.")
    assert table.commands == [{"do": "pick", "n": 59}]


def test_a_barred_choice_says_why_and_does_nothing(shell):
    table = sit(shell, view(choice("Wait"), choice("Plate", barred="Too dear")))
    press(shell, "2")
    assert "Too dear" in shown(shell)
    assert not table.commands


def test_a_warning_applies_nothing_until_yes(shell):
    table = sit(shell, view(choice("Drink", warning="It may be poison")))
    press(shell, "return", "return", "1", "escape")
    assert not table.commands
    press(shell, "1", "2")
    assert table.commands == [{"do": "pick"}]


def test_samples_of_a_free_field_are_one_row_and_the_bounds_hold(shell):
    table = sit(shell, view(*(choice(f"Stake {n}", stake=n, fields=[number("stake", 1, 50)]) for n in (5, 50))))
    assert "Stake 50" not in shown(shell)
    press(shell, "1", "9", "9", "return")
    assert not table.commands
    press(shell, "backspace", "return", "1")
    click(shell, "max")
    click(shell, "Done")
    assert [command["stake"] for command in table.commands] == [9, 50]


def test_the_key_that_opens_a_field_is_not_typed_into_it(shell):
    table = sit(shell, view(choice("Stake", stake=5, fields=[number("stake", 1, 50)])))
    press(shell, Press("1"), Press("", "1"), "return")
    assert table.commands[0]["stake"] == 5


def test_a_held_key_answers_once(shell):
    table = sit(shell, view(choice("Go on")))
    press(shell, "return", Press("return", is_repeat=True))
    assert len(table.commands) == 1


def test_the_russian_question_mark_is_help_and_not_seven(shell):
    table = sit(shell, view(*(choice(f"Row {n}", n=n) for n in range(9))))
    press(shell, Press("7", "?"))
    assert "main roll" in shown(shell)
    assert not table.commands


def test_enter_turns_the_pages_of_a_long_passage_before_it_chooses(shell):
    table = sit(shell, view(choice("Go on")), news=[News("story", Text("First " + "word " * 600 + "last"))])
    assert "First" in shown(shell)
    while "last" not in shown(shell):
        press(shell, "return")
    assert not table.commands
    press(shell, "return")
    assert table.commands


def test_on_a_plan_keys_walk_until_tab_gives_them_to_the_list(shell):
    table = sit(shell, walking(shell.rules))
    assert "Step" not in shown(shell)
    press(shell, "right", "kp_8", "b", "left", "x", "tab", "up", "return")
    assert [tuple(command.values()) for command in table.commands] == [
        ("step", 1, 0),
        ("step", 0, -1),
        ("step", -1, 1),
        ("explore",),
        ("walk", 5, 1),
    ]


def test_after_a_walk_from_a_submenu_the_keys_walk_again(shell):
    step, far = choice("Step", "step", dx=1, dy=0), choice("Gate", "walk", x=1, y=1, menu=["Walk to"])
    table = sit(shell, view(far, step, kind="exploring", map=plan(shell.rules)))
    press(shell, "1", "1", "right")
    assert [command["do"] for command in table.commands] == ["walk", "step"]


def test_a_click_on_a_tile_walks_to_it(shell):
    table = sit(shell, walking(shell.rules))
    shown(shell)
    pointer = shell.stage.screens[-1].map.camera.cell_of(6.5, 1.5)
    shell.stage.receive(Pointer(*pointer))
    assert shown(shell).count("Chest") == 2
    shell.stage.receive(Pointer(*pointer, click=True))
    assert table.commands == [{"do": "walk", "x": 6, "y": 1}]


def test_a_click_on_a_card_strikes_and_auto_battle_takes_the_remembered_threshold(shell):
    table = sit(shell, battle(shell.rules, 2))
    click(shell, "Bandit 1")
    press(shell, "escape")
    click(shell, "Settings")
    click(shell, "Auto-battle")
    press(shell, "2", "0", "return", "escape", "escape", "1")
    assert table.commands == [
        {"do": "strike", "hero": 1, "target": 101},
        {"do": "auto", "rounds": 0, "threshold": 20},
    ]


@pytest.mark.parametrize("error", [WriteError, RuleError, IllegalCommand])
def test_an_error_is_a_message(shell, error):
    sit(shell, view(choice("Go on"))).error = error("mishap")
    press(shell, "1")
    assert "mishap" in shown(shell)
