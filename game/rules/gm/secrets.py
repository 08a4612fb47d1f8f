"""The notes on the castle that the party is in or stands before, and the twists that the seed has dealt it."""

from engine import ROOT, Scene, System, Text, World, answers, text
from engine.packs.content import Content, of_content
from engine.scenes.interpreter import words_in
from engine.scenes.verbs import If, Passage, Say
from engine.values.frozen import frozen
from game.client.model import PageView
from game.rules.castle.components import Inside
from game.rules.castle.content import Adventure
from game.rules.castle.generation.twists_and_treasure import holdings_of
from game.rules.land.components import Site, Whereabouts


@frozen
class OpenNotes:
    """Asks for the game master's page, with no branches yet."""


@of_content
def _first_words_under(content: Content, site: str) -> dict[str, str]:
    """Return, by flag, the first thing that a castle's chapter says only when that flag is raised."""
    blocks = [passage.verbs for name, passage in content[Passage].items() if name.startswith(f"{site}.")]
    found: dict[str, str] = {}
    for block in blocks:
        flags = [flag for verb in block if isinstance(verb, If) for one in verb.if_ for flag in one.scene_flow().reads]
        for verb in block:
            blocks += verb.scene_flow().blocks
            if isinstance(verb, Say):
                found = dict.fromkeys(flags, verb.say) | found
    return found


def _twist(world: World, site: str, twist: str) -> Text:
    """Name a twist by its id, which has no wording, and show what it means by a line that is told under it."""
    name, _, value = twist.replace("_", " ").partition(".")
    if words := _first_words_under(world.content, site).get(f"{site}.{twist}"):
        return text("gm.twist.told", name=name, value=value, words=words_in(world, Scene(""), words))
    return text("gm.twist", name=name, value=value)


class NotesSystem(System):
    @answers(OpenNotes)
    def open_notes(self, world: World, _question: OpenNotes) -> PageView:
        here = world.find(ROOT, Whereabouts)
        if not (place := world.find(ROOT, Inside) or (world.find(here.stop, Site) if here else None)):
            return PageView()
        site = place.adventure
        twists = [_twist(world, site, twist) for twist in holdings_of(world.content, world.seed, site).twists]
        return PageView([], [Text(words) for words in world.content[Adventure][site].notes], twists)
