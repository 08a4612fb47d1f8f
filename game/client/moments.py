"""The great moments between two views: a fall, a seal, a find, a boon, a level."""

from typing import Literal, NamedTuple

from engine.texts.catalogue import Text, text
from game.client.model import HeroView, ItemView, View


class Moment(NamedTuple):
    kind: Literal["fall", "seal", "find", "boon", "level"]
    icon: str
    title: Text
    line: Text
    heroes: tuple[HeroView, ...] = ()


def moments_between(before: View, after: View) -> list[Moment]:
    """Return what has happened, the weightiest first. Heroes who fall together, or rise together, share a moment."""
    earlier = {hero.id: hero for hero in before.party}
    pairs = [(earlier[hero.id], hero) for hero in after.party if hero.id in earlier]
    moments = []
    if fallen := tuple(new for old, new in pairs if new.fallen and not old.fallen):
        line = Text("ui.moment.temple" if after.options.get("death") == "temple" else "ui.moment.final")
        title = text("ui.moment.fall", heroes=[hero.name for hero in fallen], n=len(fallen))
        moments.append(Moment("fall", "moment_fall", title, line, fallen))
    for site in after.seals[len(before.seals) :]:
        line = text("ui.moment.seals", site=site, n=len(after.seals), needed=after.seals_needed)
        moments.append(Moment("seal", "moment_seal", Text("ui.moment.seal"), line))
    owned = {item.id for hero in before.party for item in hero.items}
    for _, new in pairs:
        finds = (item for item in new.items if item.properties and item.id not in owned)
        moments += (Moment("find", one.properties[0].icon, one.name, _about_find(one), (new,)) for one in finds)
    for old, new in pairs:
        gained = (trait for trait in new.traits if trait.sort == "boon" and trait not in old.traits)
        moments += (Moment("boon", boon.icon, boon.name, boon.about, (new,)) for boon in gained)
    if risen := [(old, new) for old, new in pairs if new.level > old.level]:
        lines = [
            text("ui.moment.risen", hero=new.name, level=new.level, rp=new.max_rp - old.max_rp) for old, new in risen
        ]
        heroes = tuple(new for _, new in risen)
        moments.append(Moment("level", "moment_level", Text("ui.moment.level"), text("name.list", names=lines), heroes))
    return moments


def _about_find(find: ItemView) -> Text:
    about = find.properties[0].about
    return about if find.worn else text("ui.moment.unused", about=about)
