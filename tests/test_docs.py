"""The docs name only what exists."""

import re
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
PAGES = sorted([*PROJECT.glob("*.md"), *PROJECT.glob("docs/*.md")])
IN_THE_PROJECT = r"`((?:engine|game|tests|scripts|examples|data)/(?!_data)[a-z_/.]*)`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_and_link_leads_somewhere(page):
    written = page.read_text("utf-8")
    named = [PROJECT / path for path in re.findall(IN_THE_PROJECT, written)]
    named += [page.parent / link for link in re.findall(r"\]\(([\w./-]+)[#)]", written)]
    assert [path for path in named if not path.exists()] == []
