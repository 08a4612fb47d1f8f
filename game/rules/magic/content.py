"""A spell, as a pack writes it."""

from typing import Annotated

from engine.packs.content import Within, Words, collection
from engine.texts.messages import tr
from engine.values.frozen import frozen
from game.rules.core.units import Headcount, Mistakes, Need, Range, SurfaceId
from game.rules.magic.effects import Effect

SpellLevel = Annotated[int, Within(1, 12)]


@frozen
class OnTheField:
    """How a spell differs in a battle on the field: another `effect`, and at most `times` a battle for each caster.

    Its victims are within `radius` of the target, or on a `ray` through it. It `lays` a surface there.
    """

    about: Words
    effect: tuple[Effect, ...] = ()
    radius: Annotated[int, Within(0, 12)] = 0
    ray: bool = False
    lays: SurfaceId | None = None
    times: Headcount | None = None

    def mistakes(self) -> Mistakes:
        if self.radius and self.ray:
            yield ("ray",), tr("a spell has a `radius` or is a `ray`, not both")


@collection("spells")
@frozen
class Spell:
    """A spell. One with `resist` is aimed at hazards: it replaces a blow, needs a hit, and they escape at that number.

    It has one victim, or `up_to` as many as the caster chooses, or a number `rolled` on a range.
    """

    name: Words
    about: Words
    level: SpellLevel
    effect: tuple[Effect, ...]
    uses: Headcount | None = None
    comes_back: bool = True
    resist: Need | None = None
    up_to: Headcount = 1
    rolled: Range | None = None
    on_the_field: OnTheField | None = None

    def mistakes(self) -> Mistakes:
        if not (written := self.on_the_field):
            return
        yield from ((("on_the_field", *at), message) for at, message in written.mistakes())
        for key in ("radius", "ray", "lays"):
            if getattr(written, key) and not self.resist:
                yield (
                    ("on_the_field", key),
                    tr("only a spell that is aimed at hazards has a shape; this has no `resist`"),
                )
