"""Tags a choice as `kind` or `cruel`, which a reader sees from its words and a bot cannot."""

from engine import System, World, on
from engine.packs.content import Content
from engine.scenes.choices import Preview
from engine.scenes.verbs import Passage, Verb

TAGS = {"kindness": "kind", "treachery": "cruel"}


def _leanings(content: Content, verbs: list[Verb]) -> set[str]:
    """Return the tags of the counters that these verbs may add to before the next choice."""
    found, seen = set[str](), set[str]()
    for verb in verbs:
        if (flow := verb.scene_flow()).runs == "chosen":
            continue
        found.update(tag for name, tag in TAGS.items() if flow.counts.get(name, 0) > 0)
        verbs += (inner for block in flow.blocks for inner in block)
        for passage in (name for name in (*flow.jumps, *flow.calls) if name and name not in seen):
            seen.add(passage)
            verbs += content[Passage][passage].verbs if passage in content[Passage] else ()
    return found


class LeaningSystem(System):
    @on(Preview)
    def tag(self, world: World, preview: Preview) -> None:
        preview.tags += sorted(_leanings(world.content, [preview.verb]).difference(preview.tags))
