"""A mod's panels in the window."""

from msgspec.structs import replace
from staged import battle, shown, sit

from engine import Text
from game import Panel, PanelRow


def test_a_panel_shows_its_values_and_gauges(shell):
    rows = [
        PanelRow(Text("Ivan"), gauge=(3, 4)),
        PanelRow(Text("Olga"), Text("starving")),
        PanelRow(Text("Nobody else")),
    ]
    sit(shell, replace(battle(shell.rules, 2), panels=[Panel(Text("Larder"), rows)]))
    screen = shown(shell)
    assert [word for word in ("Larder", "Ivan", "3/4", "Olga", "starving", "Nobody else") if word not in screen] == []


def test_panels_of_any_size_leave_the_battle_and_the_party_their_room(shell):
    rows = [PanelRow(Text(f"Row {at} " * 40), Text("long " * 40), (9, 0)) for at in range(50)]
    sit(shell, replace(battle(shell.rules, 2), panels=[Panel(Text("Title " * 40), rows), Panel(Text("Empty"), [])]))
    screen = shown(shell)
    assert ("Row 6" in screen, "Row 7" in screen, "Bandit 1" in screen) == (True, False, True)
