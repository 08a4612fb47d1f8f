"""Sorts a turn's choices: the short list, all that can be done to one tile, and what one click does."""

from msgspec.structs import replace

from engine.grid.points import Point, steps_between
from engine.texts.catalogue import Text
from game.client.choices import FIGHTING, full_label, is_barred, matching, offered
from game.client.model import ChoiceView, PromptView
from game.ui.window.field.scene import Figure, Scene

BLOWS = ("strike", "shoot", "gm.strike")
WALKS = ("move", "gm.move")
SELDOM = ("move", "swap", "switch", "take_back")
"""Commands that have a key or a click of their own, and so are kept out of the top list."""
MOST_BLOWS_LISTED = 3
MORE, ALL_BLOWS = Text("ui.field.more"), Text("ui.field.all_blows")


def takes_a_tile(choice: ChoiceView) -> bool:
    return "tile" in choice.tags


def at_tile(choice: ChoiceView, point: Point) -> ChoiceView:
    """Return a choice that takes any tile, aimed at this one."""
    tags = tuple(tag for tag in choice.tags if tag != "tile")
    label = choice.menu[-1] if choice.menu else choice.label
    command = choice.command | {"x": point[0], "y": point[1]}
    return replace(choice, command=command, label=label, menu=[], fields=[], tags=tags)


def tiles_for(scene: Scene, choice: ChoiceView) -> tuple[Point, ...]:
    """Return the tiles that such a choice can be aimed at. For a mod's choice they are not known, so all are."""
    if choice.command["do"] in WALKS:
        return tuple(scene.moves)
    return scene.field.torch_tiles if choice.command["do"] == "throw_torch" else scene.field.tiles


def tile_of(scene: Scene, choice: ChoiceView) -> Point | None:
    """Return the tile of whom or what a choice is aimed at."""
    command = choice.command
    for part in ("target", "friend", "to"):
        if isinstance(aim := command.get(part), int) and aim in scene.figures:
            return scene.figures[aim].at
    x, y = command.get("x"), command.get("y")
    return (x, y) if isinstance(x, int) and isinstance(y, int) and not takes_a_tile(choice) else None


def deeds_at(scene: Scene, point: Point) -> list[ChoiceView]:
    """Return all that can be done to a tile or to whoever stands on it, the likeliest first."""
    choices = scene.view.prompt.choices if scene.view.prompt else []
    deeds = [_unnested(one, scene.standing_at.get(point)) for one in choices if tile_of(scene, one) == point]
    for choice in filter(takes_a_tile, choices):
        aimed = at_tile(choice, point)
        if point in tiles_for(scene, choice) and all(aimed.command != deed.command for deed in deeds):
            deeds.append(aimed)
    if point in scene.field.ways_out and scene.acting and scene.acting.at == point:
        deeds += filter(None, [offered(scene.view.prompt, do="flee")])
    return sorted(deeds, key=lambda deed: _rank(scene, deed))


def deed_of_a_click(scene: Scene, point: Point) -> ChoiceView | None:
    """Return the blow, walk, toppling or change of hero that a click gives. Nothing is spent by one."""
    plain = (*BLOWS, *WALKS, "switch", "topple")
    return next((deed for deed in deeds_at(scene, point) if deed.command["do"] in plain and not deed.barred), None)


def foes_by_nearness(scene: Scene) -> list[Figure]:
    """Return the foes of whoever acts, the nearest first."""
    is_hazard = scene.acting is not None and scene.acting.side == "hazard"
    foes = [figure for figure in scene.figures.values() if (figure.side == "hazard") != is_hazard]
    return sorted(foes, key=lambda foe: steps_between(foe.at, scene.plan.party))


def short_list(scene: Scene, prompt: PromptView) -> PromptView:
    """Return a hero's turn with one blow at each of the nearest hazards, and what is seldom wanted in a submenu.

    Rows that are left over go to the other way of attacking the same hazards.
    """
    if prompt.kind != FIGHTING:
        return prompt
    aimed = [replace(choice, menu=[]) for choice in prompt.choices if choice.command["do"] in BLOWS]
    best: dict[object, ChoiceView] = {}
    for blow in sorted(aimed, key=lambda blow: (_rank(scene, blow), _distance(scene, blow))):
        best.setdefault(blow.command.get("target"), blow)
    seconds = [blow for blow in aimed if blow not in best.values() and not blow.barred and "far" not in blow.tags]
    listed = sorted(sorted([*best.values(), *seconds], key=is_barred)[:MOST_BLOWS_LISTED], key=aimed.index)
    listed.sort(key=lambda blow: (is_barred(blow), "perilous" in blow.tags))  # The first row is pressed unread.
    top, more, last = list(listed), list[ChoiceView](), list[ChoiceView]()
    if len(aimed) > len(listed):
        more += [replace(blow, menu=[MORE, ALL_BLOWS]) for blow in aimed]
    guards = iter(sorted(matching(prompt, do="guard"), key=lambda guard: _danger(scene, guard), reverse=True))
    for choice in prompt.choices:
        do = choice.command["do"]
        choice = next(guards) if do == "guard" else choice
        if takes_a_tile(choice):
            choice = replace(choice, fields=[])
        if do in SELDOM or (do == "auto" and choice.command.get("rounds")):
            more.append(replace(choice, menu=[MORE, *choice.menu]))
        elif do in ("wait", "auto", "flee"):
            last.append(choice)
        elif do not in BLOWS:
            top.append(choice)
    return replace(prompt, choices=[*top, *more, *last])


def _unnested(choice: ChoiceView, aimed_at: Figure | None) -> ChoiceView:
    """Return a choice with its submenus in its label, less the name of the target that heads the list."""
    if choice.command["do"] in BLOWS:
        return replace(choice, menu=[])
    if aimed_at and choice.menu and aimed_at.name in (choice.label, *choice.label.args.values()):
        choice = replace(choice, label=choice.menu[-1], menu=choice.menu[:-1])
    return replace(choice, label=full_label(choice), menu=[])


def _danger(scene: Scene, guard: ChoiceView) -> tuple[float, float]:
    """Return the risk of the friend who would be guarded, so that the one in most need heads the list."""
    friend = scene.standing_at.get(tile_of(scene, guard) or scene.plan.party)
    risk = friend.standing.risk if friend else None
    return (float(risk.chance or 0), float(risk.loss or 0)) if risk else (0, 0)


def _distance(scene: Scene, deed: ChoiceView) -> int:
    return steps_between(tile_of(scene, deed) or scene.plan.party, scene.plan.party)


def _rank(scene: Scene, deed: ChoiceView) -> tuple[bool, int]:
    """Order deeds: a blow at a neighbour, a shot, a blow after a walk, a walk, closing in, and all else."""
    do = deed.command["do"]
    if do in BLOWS:
        rank = 4 if "far" in deed.tags else 1 if do == "shoot" else 0 if _distance(scene, deed) <= 1 else 2
    else:
        rank = 3 if do in (*WALKS, "switch", "topple") else 5
    return is_barred(deed), rank
