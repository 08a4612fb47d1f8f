"""Checks castles as a wild land rebuilds them: what the new scenes name, and that all can be walked up to."""

from collections.abc import Iterator

from engine.scenes.content_index import ContentIndex
from engine.texts.messages import tr
from game.rules.castle.content import Adventure
from game.rules.wild.rebuilding import Rebuilding, rebuilding_mistakes, rebuildings_of, rebuilt, trials_of
from game.tools.check.plans import plan_faults
from game.tools.check.story import Finding, names_in_vain


def rebuilding_findings(index: ContentIndex, names: list[str], seeds: range) -> Iterator[Finding]:
    content = index.content
    for name in names:
        key, castle = ("rebuildings", name), content[Rebuilding][name].castle
        # A scene may serve several rebuildings, and what it names in another one is passed over in play.
        plans = [content[Adventure][castle].rooms]
        plans += [content[Rebuilding][other].rooms for other in rebuildings_of(content, castle)]
        yield from names_in_vain(index, key, castle, [pair for rooms in plans for pair in rooms.items()])
        if mistakes := [*rebuilding_mistakes(content, name)]:
            yield from ((key, path, message) for path, message in mistakes)
            continue
        for together in trials_of(content, name):
            with_it = content.with_entries([(castle, rebuilt(content, castle, together))])
            told = index.with_passages([("adventures", castle), *(("rebuildings", one) for one in together)])
            for seed in map(str, seeds):
                if faults := plan_faults(index, with_it, told, castle, seed):
                    for path, fault in faults:
                        yield key, (), tr("on seed {}, in {}, {}", seed, " ".join(map(str, path[1:2])), fault)
                    break
