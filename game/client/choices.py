"""The offers of a prompt as nested menus. It knows a few commands by name only to give them keys of their own."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from engine.grid.points import Point
from engine.texts.catalogue import Text
from game.client.model import ChoiceView, Command, FieldView, MapView, PromptView

EXPLORING, FIGHTING, SHOPPING = "exploring", "hero_turn", "shopping"
"""Kinds of prompt."""
SUPPLIED_FIELDS = {"walk": ("x", "y"), "auto": ("threshold",)}
"""Free fields that come from the map or the settings, and are never asked for."""
FLIGHTS = ("flee", "break_off")


@dataclass
class Submenu:
    label: Text
    entries: "list[Submenu | ChoiceView]" = field(default_factory=list)

    def submenu(self, label: Text) -> "Submenu | None":
        """Return the submenu with this label. It searches from the end, since choices come grouped by menu."""
        for entry in reversed(self.entries):
            if isinstance(entry, Submenu) and entry.label == label:
                return entry
        return None


Entry = Submenu | ChoiceView


def menu_of(prompt: PromptView) -> Submenu:
    """Return a prompt's choices as nested menus, without single steps and with one row for each free field."""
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


def reopened(path: Sequence[Submenu], prompt: PromptView) -> list[Submenu]:
    """Return a prompt's top menu and, as far as it has them, the submenus that are open in an earlier `path`."""
    menus = [menu_of(prompt)]
    for old_parent, old in itertools.pairwise(path):
        same: Entry | None = menus[-1].submenu(old.label)
        if same is None and len(menus[-1].entries) == len(old_parent.entries):
            same = menus[-1].entries[old_parent.entries.index(old)]  # A number in its title may have changed.
        if not isinstance(same, Submenu) or subject_of(same.label) != subject_of(old.label):
            break
        menus.append(same)
    return menus


def is_flight(entry: Entry | None) -> bool:
    """Return whether a row runs from hazards, on foot or by a spell or a thing."""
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
    """Return the choice of walking to any tile of the plan, with the warning that the way there has."""
    x, y = point
    warning = next((one.text for one in plan.warnings if "".join(one.rows[y : y + 1])[x : x + 1] == "1"), None)
    return ChoiceView({"do": "walk", "x": x, "y": y}, Text("ui.walk_there"), [], None, warning, None, None, [])


def is_barred(entry: Entry) -> bool:
    return all(map(is_barred, entry.entries)) if isinstance(entry, Submenu) else entry.barred is not None


def is_spent(entry: Entry) -> bool:
    """Return whether a row leads to a thing that has been visited, or asks what has been asked."""
    return isinstance(entry, ChoiceView) and not {"visited", "asked"}.isdisjoint(entry.tags)


def asked_fields(choice: ChoiceView) -> list[FieldView]:
    return [free for free in choice.fields if free.name not in SUPPLIED_FIELDS.get(choice.command["do"], ())]


def suggested(choice: ChoiceView) -> Command:
    """Return what a choice's fields hold before the player types. Its sample words are not meant to be said."""
    return choice.command | {name: "" for name in ("words", "name") if choice.command.get(name) == "…"}


def completed(choice: ChoiceView, values: Mapping[str, int | str], threshold: int) -> Command:
    """Return a choice's command with what the player filled in, and for auto-battle the settings' threshold."""
    return {**choice.command, **({"threshold": threshold} if choice.command["do"] == "auto" else {}), **values}


def matching(prompt: PromptView | None, /, **parts: object) -> list[ChoiceView]:
    """Return the choices whose commands have these parts, barred ones included."""
    return [choice for choice in prompt.choices if _has(choice.command, parts)] if prompt else []


def offered(prompt: PromptView | None, /, **parts: object) -> ChoiceView | None:
    """Return a choice whose command has these parts, a legal one if there is any."""
    return min(matching(prompt, **parts), key=is_barred, default=None)


def is_exploring(prompt: PromptView | None) -> bool:
    """Return whether this seat may walk about a plan now."""
    is_on_foot = prompt is not None and prompt.kind == EXPLORING
    return is_on_foot and bool(offered(prompt, do="explore") or offered(prompt, do="step"))


def can_travel(prompt: PromptView | None) -> bool:
    """Return whether this seat may pick a place to go to, on a plan or on the land."""
    return is_exploring(prompt) or offered(prompt, do="go") is not None


def is_same_entry(entry: Entry, other: Entry | None) -> bool:
    """Return whether rows of two prompts mean the same."""
    if isinstance(entry, ChoiceView) and isinstance(other, ChoiceView):
        return entry.command == other.command and subject_of(entry.label) == subject_of(other.label)
    return isinstance(entry, Submenu) and isinstance(other, Submenu) and entry.label == other.label


def subject_of(label: Text) -> object:
    """Return a label without its numbers, such as a hero's coins, for comparing it with a later one."""
    return label.id, [part for part in label.args.values() if not isinstance(part, int | float)]


def _has(command: Command, parts: dict[str, object]) -> bool:
    return parts.items() <= command.items()


def _is_sample_of(other: Entry, choice: ChoiceView) -> bool:
    if isinstance(other, Submenu) or other.fields != choice.fields or other.barred != choice.barred:
        return False
    if choice.command["do"] == "walk":  # Its free fields are for clicks; each offer is a place of its own.
        return False
    free = {field.name for field in choice.fields}
    return _has(other.command, {name: value for name, value in choice.command.items() if name not in free})


def full_label(choice: ChoiceView) -> Text:
    """Return a choice's label with the titles of its submenus, for a box that hides them."""
    label = choice.label
    for title in reversed(choice.menu):
        label = Text("ui.within", {"menu": title, "label": label})
    return label
