"""The rows of a game master's list that open a screen rather than give a command."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from engine.texts.catalogue import Text
from engine.turns.news import GM
from game.client.choices import matching
from game.client.model import ChoiceView, FieldView, PromptView, View
from game.client.seating import GmAccess
from game.rules.core.seat_names import MOST_TAKEN_BACK
from game.ui.window.dialogs.boxes import showing_errors
from game.ui.window.dialogs.form import Form
from game.ui.window.gm.page import Page
from game.ui.window.gm.pickers import HazardPicker, ItemPicker
from game.ui.window.gm.plans import Plans
from game.ui.window.play.controller import Controller
from game.ui.window.shell import Shell

BRING_IN, GIVE_THING, PLANS = "screen.bring_in", "screen.give_item", "screen.plans"
PAGE, TAKE_BACK = "screen.page", "screen.take_back"


def screen_row(screen: str, label: Text, *menu: Text, hero: int = 0) -> ChoiceView:
    return ChoiceView({"do": screen, "hero": hero}, label, list(menu), None, None, None, None, [])


def with_screens(view: View, prompt: PromptView) -> PromptView:
    """Add these rows to a prompt after `gm.narrate`, which is there whenever the game master may step in."""
    at = next((at + 1 for at, choice in enumerate(prompt.choices) if choice.command["do"] == "gm.narrate"), None)
    if view.seat != GM or at is None:
        return prompt
    rows = [screen_row(PAGE, Text("ui.page.row")), screen_row(BRING_IN, Text("ui.gm.bring_in"))]
    rows += [screen_row(PLANS, Text("ui.gm.plans_row"))] * (view.map is not None and view.map.kind == "plan")
    gifts = {one.command["hero"]: one.menu for one in matching(prompt, do="gm.give")}
    things = [screen_row(GIVE_THING, Text("ui.gm.give_item"), *menu, hero=hero) for hero, menu in gifts.items()]
    take_back = screen_row(TAKE_BACK, Text("ui.gm.take_back"))
    # An open submenu stays open for as long as the kind is the same, and the players must not shut the game master's.
    kind = "aside" if at == 1 else prompt.kind
    return replace(prompt, kind=kind, choices=[*prompt.choices[:at], *rows, *prompt.choices[at:], *things, take_back])


def add_screens(shell: Shell, controller: Controller, gm: GmAccess, show_afresh: Callable[[], object]) -> None:
    """Let these rows open their screens. `show_afresh` is called once commands have been taken back."""

    def take_back(values: Mapping[str, int | str]) -> None:
        with showing_errors(shell):
            gm.take_back(int(values["commands"]))
            show_afresh()

    def ask_how_many(_row: ChoiceView) -> None:
        field = FieldView("commands", Text("ui.gm.take_back.field"), "number", 1, MOST_TAKEN_BACK)
        shell.stage.open(Form(shell, [Text("ui.gm.take_back.about")], [field], {}, take_back))

    def show_plans(_row: ChoiceView) -> None:
        if floors := [floor for floor in gm.gm_book().floors if floor.rooms]:
            shell.stage.open(Plans(shell, controller.view, floors))

    def give_thing(row: ChoiceView) -> None:
        for hero in controller.view.party:
            if hero.id == row.command["hero"]:
                shell.stage.open(ItemPicker(shell, controller, hero, gm.gm_book().goods))

    controller.read_page = gm.page
    controller.screens |= {
        BRING_IN: lambda _row: shell.stage.open(HazardPicker(shell, controller, gm.bestiary())),
        GIVE_THING: give_thing,
        PLANS: show_plans,
        PAGE: lambda _row: shell.stage.open(Page(shell, gm.page())),
        TAKE_BACK: ask_how_many,
    }
