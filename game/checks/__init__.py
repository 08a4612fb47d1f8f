"""What can be proved about content without playing it. The loader has already checked its keys, types and ids."""

from collections.abc import Iterator, Sequence

from engine.errors import Problem
from engine.packs.compiling import read_entries
from engine.packs.loading import Rules
from engine.packs.manifest import Pack
from game.checks.book import Book, Finding
from game.checks.plans import plan_findings
from game.checks.prose import prose_findings
from game.checks.story import story_findings


def problems_in(packs: Sequence[Pack], rules: Rules, seeds: range) -> Iterator[Problem]:
    """Those in the last of the packs."""
    book, written = Book(rules.content, rules.registry), read_entries(packs[-1:], rules.registry, [])
    findings: list[Finding] = [
        *story_findings(book),
        *prose_findings(book, rules.catalogue, needs_every_language=len(packs) == 1),
        *plan_findings(book, list(written["adventures"]), seeds),
    ]
    for (collection, entry), path, message in dict.fromkeys(findings):
        if entry in written[collection]:
            source, place, _ = written[collection][entry]
            yield source.problem((*place, *path), message)
