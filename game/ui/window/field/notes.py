"""What is said of the tile and the choice that the player is weighing."""

from collections.abc import Iterator

from engine.texts.catalogue import Text
from engine.window.widgets.prose import Line, Span
from game.client.choices import full_label
from game.client.map_queries import tile_at
from game.client.model import FighterView, IntentView
from game.client.prose import modifier_text
from game.ui.window.battle.cards import armour, facts, health
from game.ui.window.battle.odds import odds_in_full
from game.ui.window.field.deeds import BLOWS, WALKS, deeds_at
from game.ui.window.field.focus import Focus
from game.ui.window.field.risks import risk_and_loss
from game.ui.window.field.scene import Figure, Scene
from game.ui.window.look.icons import CROSS, INTENTS, SKULL, SWORD
from game.ui.window.look.palette import BAD, COOL, GOOD, THEME
from game.ui.window.panels.tactics import tactic_line
from game.ui.window.shell import Shell

MOST_CHANGES = 3


def notes_on(shell: Shell, scene: Scene, focus: Focus, *, is_brief: bool) -> list[list[Line]]:
    """Return the notes as sections of paragraphs: the choice and what it changes, the fighter, and the ground.

    Brief ones have only the choice and the first line on the fighter.
    """
    figure = scene.standing_at.get(focus.tile) if focus.tile else None
    sections = (
        [*_choice(shell, scene, focus), *_changes(shell, scene, focus), *_other_deeds(shell, scene, focus)],
        list(_fighter(shell, scene, figure)) if figure else [],
        list(_ground(shell, scene, focus, is_taken=figure is not None)),
    )
    return list(filter(None, [sections[0] + sections[1][:1]] if is_brief else sections))


def _choice(shell: Shell, scene: Scene, focus: Focus) -> Iterator[Line]:
    if not (choice := focus.choice) or not (
        focus.tile or choice.barred or choice.odds or choice.detail or choice.warning
    ):
        return
    say, way = shell.say, focus.way(scene)
    steps = [Span(f" · {shell.word('field.way', n=len(way))}", THEME.dim)] if way else []
    label = choice.label if choice.command["do"] in (*BLOWS, *WALKS) else full_label(choice)
    yield [Span(say(label), THEME.accent, True), *steps]
    if choice.barred:
        yield [Span(f"{CROSS} {say(choice.barred)}", BAD)]
    if choice.odds:
        yield odds_in_full(shell, choice.odds)
    if choice.detail:
        yield [Span(say(choice.detail), THEME.dim)]
    if choice.warning:
        yield [Span(f"! {say(choice.warning)}", BAD)]
    strikers = focus.preview.free_blows if focus.preview else ()
    if blows := [scene.figures[one].name for one in strikers if one in scene.figures]:
        yield [Span(f"{SWORD} {shell.word('field.free_blows', names=Text('name.list', {'names': blows}))}", BAD)]
    elif way and (move := scene.moves.get(way[-1])) and move.way == way and move.perils:
        yield [Span(f"! {shell.word('field.perils', n=move.perils)}", BAD)]


def _changes(shell: Shell, scene: Scene, focus: Focus) -> Iterator[Line]:
    """Yield how the choice would change each hero's risk, and whom the hazards strike."""
    for figure in scene.figures.values():
        old, new = figure.standing.risk, focus.new_risk(scene, figure.id)
        if old and new and (was := risk_and_loss(shell, old)) != (now := risk_and_loss(shell, new)):
            is_better = new.chance is not None and (new.chance, new.loss or 0) < (old.chance or 0, old.loss or 0)
            ink = GOOD if is_better or (old.chance is None and not new.loss) else BAD
            yield [Span(f"{SKULL} {shell.say(figure.name)} {was} → ", THEME.ink), Span(now, ink, True)]
    changed = [
        (scene.figures[hazard], intent)
        for hazard, intent in focus.intents(scene).items()
        if not (was_to := scene.intents.get(hazard)) or was_to.words != intent.words
    ]
    for figure, intent in changed[:MOST_CHANGES]:
        words = shell.word("field.then", name=figure.name, intent=intent.words)
        yield [Span(f"{INTENTS[intent.kind]} {words}", COOL)]
    if changed[MOST_CHANGES:]:
        yield [Span(shell.word("field.more_changes", n=len(changed) - MOST_CHANGES), COOL)]


def _other_deeds(shell: Shell, scene: Scene, focus: Focus) -> Iterator[Line]:
    if focus.is_by_mouse and focus.tile:
        others = [deed for deed in deeds_at(scene, focus.tile) if deed != focus.choice and not deed.barred]
        if others and focus.tile in scene.standing_at:
            yield [Span(shell.word("field.right_click", n=len(others)), THEME.faint)]


def _fighter(shell: Shell, scene: Scene, figure: Figure) -> Iterator[Line]:
    who, standing = figure.who, figure.standing
    if isinstance(who, FighterView):
        figures = f"{health(shell, who)} · {armour(shell, who)}"
    else:
        figures = f"{shell.word('battle.rp', rp=who.rp, most=who.max_rp)} · {shell.word('battle.ac', ac=who.ac)}"
    yield [Span(shell.say(who.name), THEME.bright, True), Span(f" · {figures}", THEME.ink)]
    if intent := scene.intents.get(figure.id):
        yield _intent(shell, intent)
    if standing.risk and standing.risk.chance is None:
        yield [Span(f"{SKULL} {shell.word('field.risk_unknown')}", BAD)]
    elif standing.risk and standing.risk.loss:
        yield [Span(f"{SKULL} {shell.word('field.risk', risk=risk_and_loss(shell, standing.risk))}", BAD)]
    yield from ([Span(shell.say(mark), COOL)] for mark in standing.marks if mark not in who.status)
    if standing.tactic_name and standing.tactic_about:
        yield tactic_line(shell, standing.tactic_name, standing.tactic_about)
    if isinstance(who, FighterView):
        yield from facts(shell, who)
    else:
        yield from ([Span(shell.say(status), COOL)] for status in who.status)


def _intent(shell: Shell, intent: IntentView) -> Line:
    words = Span(f"{INTENTS[intent.kind]} {shell.say(intent.words)}", BAD if intent.targets else THEME.ink)
    added = "; ".join(shell.phrase(modifier_text(one)) for one in intent.modifiers)
    return [words, Span(f" ({added})", THEME.dim)] if added else [words]


def _ground(shell: Shell, scene: Scene, focus: Focus, *, is_taken: bool) -> Iterator[Line]:
    if not (point := focus.tile):
        return
    if not is_taken and (tile := tile_at(scene.plan, point)):
        things = [token.name for token in scene.plan.tokens if token.point == point]
        yield [Span(" · ".join(map(shell.say, (*things, tile.name))), THEME.bright, True)]
    for surface in scene.surfaces_at(point):
        yield [Span(f"{shell.say(surface.name)}. ", COOL, True), Span(shell.say(surface.about), THEME.ink)]
    for hazard, intent in scene.intents.items():
        if point in intent.tiles:
            words = shell.word("field.marked", name=scene.figures[hazard].name)
            yield [Span(f"{INTENTS[intent.kind]} {words}", BAD)]
    if point in scene.field.ways_out:
        yield [Span(shell.word("field.way_out"), GOOD)]
