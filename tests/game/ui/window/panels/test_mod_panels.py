"""A mod's panels in the window."""

from msgspec.structs import replace
from staged import battle, click, shown, sit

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
    assert ("Row 5" in screen, "Row 6" in screen, "Bandit 1" in screen) == (True, False, True)


def test_panels_that_have_no_room_are_named_and_can_be_read_whole_in_the_journal(shell):
    panels = [Panel(Text(f"Topic {at}"), [PanelRow(Text(f"Item {at}"), Text("some"), (at, 9))]) for at in range(8)]
    sit(shell, replace(battle(shell.rules, 2), panels=panels))
    assert "More in the journal: Topic 3, Topic 4" in shown(shell)
    click(shell, "More in the journal")
    assert [at for at in range(8) if f"Item {at}  some  {at}/9" not in shown(shell)] == []
