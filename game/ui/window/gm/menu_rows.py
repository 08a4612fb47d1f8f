"""The rows of a game master's list that open a screen rather than give a command."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.texts.catalogue import Text
from engine.turns.news import GM
from game.client.choices import matching
from game.client.model import ChoiceView, FighterView, GmBookView, PromptView, View
from game.ui.window.gm.pickers import HazardPicker, ItemPicker
from game.ui.window.gm.plans import Plans
from game.ui.window.play.controller import Controller
from game.ui.window.shell import Shell

BRING_IN, GIVE_THING, PLANS = "screen.bring_in", "screen.give_item", "screen.plans"


def screen_row(screen: str, label: Text, *menu: Text, hero: int = 0) -> ChoiceView:
    return ChoiceView({"do": screen, "hero": hero}, label, list(menu), None, None, None, None, [])


def with_screens(view: View, prompt: PromptView) -> PromptView:
    """Add these rows to a prompt after `gm.narrate`, which is there whenever the game master may step in."""
    at = next((at + 1 for at, choice in enumerate(prompt.choices) if choice.command["do"] == "gm.narrate"), None)
    if view.seat != GM or at is None:
        return prompt
    rows = [screen_row(BRING_IN, Text("ui.gm.bring_in"))]
    rows += [screen_row(PLANS, Text("ui.gm.plans_row"))] * (view.map is not None and view.map.kind == "plan")
    gifts = {one.command["hero"]: one.menu for one in matching(prompt, do="gm.give")}
    things = [screen_row(GIVE_THING, Text("ui.gm.give_item"), *menu, hero=hero) for hero, menu in gifts.items()]
    # An open submenu stays open for as long as the kind is the same, and the players must not shut the game master's.
    kind = "aside" if at == 1 else prompt.kind
    return replace(prompt, kind=kind, choices=[*prompt.choices[:at], *rows, *prompt.choices[at:], *things])


def add_screens(
    shell: Shell, controller: Controller, bestiary: Callable[[], list[FighterView]], book: Callable[[], GmBookView]
) -> None:
    def show_plans(_row: ChoiceView) -> None:
        if floors := [floor for floor in book().floors if floor.rooms]:
            shell.stage.open(Plans(shell, controller.view, floors))

    def give_thing(row: ChoiceView) -> None:
        for hero in controller.view.party:
            if hero.id == row.command["hero"]:
                shell.stage.open(ItemPicker(shell, controller, hero, book().goods))

    controller.screens |= {
        BRING_IN: lambda _row: shell.stage.open(HazardPicker(shell, controller, bestiary())),
        GIVE_THING: give_thing,
        PLANS: show_plans,
    }
