import pytest
from small_game import examined, registry, write_pack

from engine.scenes.content_index import ContentIndex
from game.tools.check.story import loop_findings


@pytest.mark.parametrize(
    ("passage", "is_endless"),
    [
        ('goto = "x.a"', True),
        ('goto = "x.b"', True),
        ('each = "x.b"', True),
        ('choices = [{ en = "On", goto = "x.b" }, { en = "Pay", pay = 1, goto = "x.a" }]', True),
        ('choices = [{ en = "On", goto = "x.b" }, { en = "Stay" }], goto = "x.a"', True),
        ('roll = 9, success = "x.a", failure = "x.b"', True),
        ('if = { flag = "f" }, else = "x.b", goto = "x.a"', True),
        ('do = [{ once = "f", xp = 1 }, { goto = "x.b" }]', True),
        ('choices = [{ en = "On", goto = "x.b" }, { en = "Leave" }]', False),
        ('choices = [{ en = "Pay", pay = 1, goto = "x.b" }]', False),
        ('choices = [{ en = "Play", gamble = "dice", purse = 5, goto = "x.b" }]', False),
        ('roll = 9, failure = "x.b"', False),
        ('once = "f", goto = "x.b"', False),
        ('do = [{ if = { flag = "f" }, goto = "hut.knock" }], goto = "x.b"', False),
        ('one_of = [{ goto = "x.b" }, { end = "lost" }], goto = "x.a"', False),
        ('later = "x.b"', False),
    ],
)
def test_a_scene_is_endless_only_if_nothing_leads_out(tmp_path, passage, is_endless):
    found = examined(tmp_path, write_pack(tmp_path / "m", {"book/x.toml": f'x.a = {{ {passage} }}\nx.b.goto = "x.a"'}))
    assert found.problems == []
    findings = loop_findings(ContentIndex(found.content, registry()))
    assert [key for key, _, _ in findings] == [("passages", "x.a")] * is_endless


def test_each_loop_is_named_once_and_not_the_way_into_it(tmp_path):
    book = """
    x.before.goto = "x.a"
    x.a.goto = "x.b"
    x.b.one_of = [{ goto = "x.a" }, { goto = "x.c" }]
    x.c.goto = "x.b"
    x.apart.goto = "x.apart"
    """
    found = examined(tmp_path, write_pack(tmp_path / "m", {"book/x.toml": book}))
    ways = [
        message.split(": ")[1].split(";")[0] for _, _, message in loop_findings(ContentIndex(found.content, registry()))
    ]
    assert ways == ["x.a → x.b → x.a", "x.apart → x.apart"]
