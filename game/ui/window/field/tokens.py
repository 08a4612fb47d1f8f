"""The fighters' tokens, and the badges on them."""

from collections.abc import Iterator

from engine.values.frozen import frozen
from engine.window.drawing.colours import Colour
from engine.window.drawing.layers import Stamp
from game.client.model import FighterView, HeroView, IntentView, LookView, RiskView
from game.ui.window.field import paints
from game.ui.window.field.risks import is_grave, risk_figure
from game.ui.window.field.scene import Figure, Scene
from game.ui.window.field.timeline import Place
from game.ui.window.look import pictures
from game.ui.window.look.gallery import Gallery
from game.ui.window.look.heroes import HERO_COLOUR, look_of_hero
from game.ui.window.look.icons import INTENTS, SHIELD, SKULL, TICK
from game.ui.window.map.camera import Camera
from game.ui.window.shell import Shell

SMALLEST_BADGE, MOST_STATUSES = 13, 2
BADGED_ROWS = 2.4
"""Badges grow with a tile only until it is so many rows of text high."""
SHOWN_UNDERFOOT = ("fire", "web", "smoke")


@frozen
class Stamper:
    """Makes stamps at places on the field, which are in tiles and may lie between them."""

    shell: Shell
    gallery: Gallery
    inks: paints.Inks
    camera: Camera

    @property
    def side(self) -> int:
        return self.camera.side

    def pixel(self, place: Place, right: float = 0, down: float = 0) -> tuple[float, float]:
        camera = self.camera
        return (place[0] + right - camera.left + 0.5) * camera.side, (place[1] + down - camera.top + 0.5) * camera.side

    def badge(self, words: str, ink: Colour, ground: Colour, at: tuple[float, float], size: float = 0.32) -> Stamp:
        height = max(SMALLEST_BADGE, round(min(self.side, self.camera.metrics.cell_height * BADGED_ROWS) * size))
        return Stamp(paints.badge, (words, ink, ground, self.inks.rim, height), *at)

    def body(self, figure: Figure, place: Place, mood: paints.Mood = "well", opacity: float = 1) -> Stamp:
        subject = self.gallery, self._look(figure), figure.side, mood, self.side
        return Stamp(paints.body, subject, *self.pixel(place, 0, -0.04), opacity)

    def brackets(self, place: Place, ink: Colour) -> Stamp:
        return Stamp(paints.brackets, (ink, self.inks.rim, self.side), *self.pixel(place))

    def _look(self, figure: Figure) -> LookView:
        if isinstance(figure.who, FighterView):
            return figure.who.look
        return look_on_the_field(self.shell, figure.who)


def look_on_the_field(shell: Shell, hero: HeroView) -> LookView:
    """Return a hero's look. In letters it is their initial, as five of "@" could not be told apart."""
    if shell.gallery.look == "letters":
        return LookView((), shell.say(hero.name)[:1], HERO_COLOUR, None)
    return look_of_hero(shell, hero)


def surfaces_underfoot(stamper: Stamper, scene: Scene, place: Place) -> Iterator[Stamp]:
    for surface in scene.field.surfaces:
        if surface.is_laid and surface.id in SHOWN_UNDERFOOT and place in surface.tiles:
            yield Stamp(paints.underfoot, (stamper.gallery, surface.look, stamper.side), *stamper.pixel(place, 0, 0.22))


def has_acted(scene: Scene, figure: Figure) -> bool:
    is_heroes_turn = scene.acting is not None and scene.acting.side == "hero" and scene.battle.round > 0
    return is_heroes_turn and figure.side == "hero" and not figure.standing.is_waiting and figure is not scene.acting


def label_of(shell: Shell, scene: Scene, figure: Figure) -> str:
    """Return what tells a fighter from their like: a hazard's number, or the start of a hero's name."""
    if isinstance(who := figure.who, FighterView):
        return str(who.name.args.get("n", ""))
    if shell.gallery.look == "letters":
        like = [hero for hero in scene.view.party if shell.say(hero.name)[:1] == shell.say(who.name)[:1]]
    else:
        like = [hero for hero in scene.view.party if hero.hero_class == who.hero_class]
    return shell.say(who.name)[:2] if len(like) > 1 else ""


def name_and_health(stamper: Stamper, scene: Scene, figure: Figure, place: Place) -> Iterator[Stamp]:
    """Yield a token's label, statuses and bar of RP. A closed card has the wounds that it was seen to take instead."""
    inks, who = stamper.inks, figure.who
    if who.rp is not None and who.max_rp:
        width, share = stamper.side * 5 // 8, max(0, min(1, who.rp / who.max_rp))
        subject = max(1, round(width * share)), width, inks.health if share > 0.5 else inks.foe, inks.rim
        yield Stamp(paints.health_bar, subject, *stamper.pixel(place, 0, 0.44))
    elif isinstance(who, FighterView) and who.wounds:
        wounds = stamper.shell.word("signed", n=-who.wounds)
        yield stamper.badge(wounds, inks.foe, inks.rim, stamper.pixel(place, 0, 0.36), 0.3)
    if label := label_of(stamper.shell, scene, figure):
        yield stamper.badge(label, inks.light, inks.rim, stamper.pixel(place, -0.33, -0.33), 0.32)
    size = max(SMALLEST_BADGE, stamper.side * 3 // 8)
    for number, badge in enumerate(who.badges[:MOST_STATUSES]):
        subject_of_badge = stamper.gallery, badge.look, size, size
        yield Stamp(pictures.status, subject_of_badge, *stamper.pixel(place, 0.36 * (2 * number - 1), 0.06))


def intent_badge(stamper: Stamper, intent: IntentView, place: Place) -> Stamp:
    inks, is_harmless = stamper.inks, intent.kind in ("advance", "rest")
    ink, ground = (inks.light, inks.rim) if is_harmless else (inks.on_foe, inks.deep_foe)
    return stamper.badge(
        INTENTS[intent.kind], ink, ground, stamper.pixel(place, 0.33, -0.33), 0.32 if is_harmless else 0.36
    )


def hero_badges(stamper: Stamper, scene: Scene, figure: Figure, risk: RiskView | None, place: Place) -> Iterator[Stamp]:
    """Yield a hero's chance of falling, if there is any, and a sign if they act, guard or have acted."""
    inks = stamper.inks
    if risk and risk.chance != 0:
        ink, ground = (inks.on_foe, inks.deep_foe) if is_grave(stamper.shell, risk) else (inks.light, inks.rim)
        yield stamper.badge(SKULL + risk_figure(risk), ink, ground, stamper.pixel(place, 0, 0.24), 0.3)
    if figure is scene.acting:
        yield stamper.badge("▶", inks.rim, inks.chosen, stamper.pixel(place, 0.36, -0.36), 0.34)
    elif figure.standing.guards is not None:
        yield stamper.badge(SHIELD, inks.rim, inks.friend, stamper.pixel(place, 0.33, -0.33), 0.32)
    elif has_acted(scene, figure):
        yield stamper.badge(TICK, inks.light, inks.rim, stamper.pixel(place, 0.33, -0.33), 0.28)
