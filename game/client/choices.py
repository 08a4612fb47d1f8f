"""The offers of a prompt as nested menus. It knows a few commands by name only to give them keys of their own."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from engine.grid.points import Point
from engine.texts.catalogue import Text
from game.client.model import ChoiceView, Command, FieldView, MapView, PromptView

EXPLORING = "exploring"
SUPPLIED_FIELDS = {"walk": ("x", "y"), "auto": ("threshold",)}
"""Free fields that come from the map or the settings, and are never asked for."""
FLIGHTS = ("flee", "break_off")


@dataclass
class Submenu:
    label: Text
    entries: "list[Submenu | ChoiceView]" = field(default_factory=list)

    def submenu(self, label: Text) -> "Submenu | None":
        """From the end, since choices come grouped by their menus."""
        for entry in reversed(self.entries):
            if isinstance(entry, Submenu) and entry.label == label:
                return entry
        return None


Entry = Submenu | ChoiceView


def menu_of(prompt: PromptView) -> Submenu:
    root = Submenu(prompt.title)
    for choice in prompt.choices:
        if prompt.kind == EXPLORING and choice.command["do"] == "step":
            continue
        menu = root
        for label in choice.menu:
            if (inner := menu.submenu(label)) is None:
                menu.entries.append(inner := Submenu(label))
            menu = inner
        if not (choice.fields and any(_is_sample_of(other, choice) for other in menu.entries)):
            menu.entries.append(choice)
    if any(map(is_flight, prompt.choices)):
        _put_flight_last(root)
    return root


def is_flight(entry: Entry | None) -> bool:
    """Whether it runs from hazards, on foot or by a spell or a thing."""
    return isinstance(entry, ChoiceView) and (entry.command["do"] in FLIGHTS or "flight" in entry.tags)


def _put_flight_last(menu: Submenu) -> None:
    """Keep flight from the first legal row, which a hasty key takes. If no other row is legal, it asks first."""
    menu.entries.sort(key=is_flight)
    is_alone = all(is_flight(entry) or is_barred(entry) for entry in menu.entries)
    for at, entry in enumerate(menu.entries):
        if isinstance(entry, Submenu):
            _put_flight_last(entry)
        elif is_alone and not (entry.barred or entry.warning):
            menu.entries[at] = replace(entry, warning=Text("ui.flight"))


def walk_to(plan: MapView, point: Point) -> ChoiceView:
    """A walk to any tile of the plan, with the warning that the way there has."""
    x, y = point
    warning = next((one.text for one in plan.warnings if "".join(one.rows[y : y + 1])[x : x + 1] == "1"), None)
    return ChoiceView({"do": "walk", "x": x, "y": y}, Text("ui.walk_there"), [], None, warning, None, None, [])


def is_barred(entry: Entry) -> bool:
    return all(map(is_barred, entry.entries)) if isinstance(entry, Submenu) else entry.barred is not None


def has_lurkers(road: ChoiceView) -> bool:
    """Whether hazards are known to wait on it, so that no journey takes it unasked."""
    return road.detail == Text("detail.lurking")


def asked_fields(choice: ChoiceView) -> list[FieldView]:
    return [free for free in choice.fields if free.name not in SUPPLIED_FIELDS.get(choice.command["do"], ())]


def suggested(choice: ChoiceView) -> Command:
    """What its fields hold before the player types. The game master's sample words are not meant to be said."""
    return choice.command | {"words": ""}


def completed(choice: ChoiceView, values: Mapping[str, int | str], threshold: int) -> Command:
    """Its command, with what the player filled in, and for auto-battle the threshold from the settings."""
    return {**choice.command, **({"threshold": threshold} if choice.command["do"] == "auto" else {}), **values}


def offered(prompt: PromptView | None, /, **parts: object) -> ChoiceView | None:
    """The choice whose command has these parts, a legal one if there is any."""
    found = [choice for choice in prompt.choices if _has(choice.command, parts)] if prompt else []
    return min(found, key=is_barred, default=None)


def _has(command: Command, parts: dict[str, object]) -> bool:
    return parts.items() <= command.items()


def _is_sample_of(other: Entry, choice: ChoiceView) -> bool:
    if isinstance(other, Submenu) or other.fields != choice.fields or other.barred != choice.barred:
        return False
    if choice.command["do"] == "walk":  # Its free fields are for clicks; each offer is a place of its own.
        return False
    free = {field.name for field in choice.fields}
    return _has(other.command, {name: value for name, value in choice.command.items() if name not in free})
