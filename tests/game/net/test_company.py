"""Latecomers, pointing, votes, a mod's pictures, taking back, and what each guest takes home."""

import base64
import io
from contextlib import closing

import msgspec
import pytest
from PIL import Image

from engine import IllegalCommand
from engine.packs.files.pictures import EMBEDDED
from engine.storage.runs.reader import read_run
from engine.storage.runs.verifying import verify_run
from game.client.content.art import Icon, Sprite
from game.net.guest import Guest
from game.net.keepsakes import keep_run
from game.net.messages import AskRun, BeginGame, PointAt, Vote
from game.net.pictures import GuestArt
from game.session.game_session import rules_with

pytestmark = pytest.mark.usefixtures("no_rate_limit")
FORT = {"adventure": "toll_fort"}
SQUARE = "\n".join(["o" * 16] * 16)


@pytest.fixture
def join(leaving):
    return lambda link, name, wish="player": leaving.enter_context(closing(Guest(link, name, name * 16, wish)))


def until(guest, holds):
    for _ in range(100):
        if holds():
            return
        guest.catch_up(0.1)
    raise AssertionError("it never came")


def begun(open_table, join, *others, **options):
    hosted, links = open_table("12", **FORT | options)
    guests = [join(links.host_url, "Anna"), *(join(links.url, *other) for other in others)]
    guests[0].request(BeginGame)
    for guest in guests:
        until(guest, lambda guest=guest: guest.seen)
    return hosted, links, *guests


def heroes_of(guest):
    return [hero for hero in guest.view().party if hero.seat in guest.roster.own_seats]


def test_each_latecomer_gets_a_seat_and_a_hero_and_the_run_verifies(open_table, join):
    hosted, links, anna = begun(open_table, join)
    for name in ("Boris", "Vera", "Gleb", "Dina"):
        late = join(links.url, name)
        until(late, lambda late=late: late.seen and heroes_of(late))
        assert not heroes_of(late)[0].is_leader
    sixth = join(links.url, "Egor")
    until(anna, lambda: len(heroes_of(anna)) == 1)
    assert (sixth.roster.own_seats, sixth.roster.is_waiting_for_a_hero) == ([], False)
    assert verify_run(read_run(hosted.game_session.run_file), hosted.rules, film=True)[1] is None


def test_a_latecomer_waits_for_the_scene_to_end_and_a_spectator_gets_nothing(open_table, join):
    _, links, anna = begun(open_table, join)
    for command in ({"do": "walk", "x": 52, "y": 28}, {"do": "walk", "x": 51, "y": 29}):
        anna.apply(command)
    boris, vera = join(links.url, "Boris"), join(links.url, "Vera", "spectator")
    assert (anna.view().prompt.kind, boris.roster.is_waiting_for_a_hero) == ("choosing", True)
    anna.apply(anna.view().prompt.choices[-1].command)
    until(boris, lambda: heroes_of(boris))
    assert (vera.roster.own_seats, len(boris.roster.seats)) == ([], 2)
    with pytest.raises(IllegalCommand):
        anna.apply({"do": "welcome"})


def test_a_pointer_is_seen_by_all_until_the_party_moves(open_table, join):
    *_, anna, boris, vera = begun(open_table, join, ("Boris",), ("Vera", "spectator"))
    boris.request(lambda number: PointAt(number, 50, 20))
    until(vera, lambda: vera.roster.pointers == [("Boris", 50, 20)])
    for guest, tile in ((boris, (999, 0)), (vera, (1, 1))):
        with pytest.raises(IllegalCommand):
            guest.request(lambda number, tile=tile: PointAt(number, *tile))
    anna.apply({"do": "explore"})
    assert anna.roster.pointers == []


def test_a_player_has_one_vote_which_goes_with_its_question(open_table, join):
    *_, anna, boris = begun(open_table, join, ("Boris",))
    for command in ({"do": "walk", "x": 52, "y": 28}, {"do": "walk", "x": 51, "y": 29}):
        anna.apply(command)
    until(boris, lambda: boris.commands == 2)
    for choice in (0, 1):
        boris.request(lambda number, choice=choice: Vote(number, boris.commands, choice))
    until(anna, lambda: anna.roster.votes == [("Boris", anna.view().prompt.choices[1].label)])
    with pytest.raises(IllegalCommand):
        boris.request(lambda number: Vote(number, boris.commands, 99))
    anna.apply(anna.view().prompt.choices[-1].command)
    assert anna.roster.votes == []


def test_only_the_game_master_reads_the_page_and_takes_back_and_all_see_it(open_table, join):
    hosted, _, anna, gm = begun(open_table, join, ("Boris", "gm"))
    start, old = anna.view().map.party, hosted.table_file.run
    anna.apply({"do": "explore"})
    until(gm, lambda: gm.commands == 1)
    assert (bool(gm.page().notes), anna.page().notes) == (True, [])
    with pytest.raises(IllegalCommand):
        anna.take_back(1)
    gm.take_back(1)
    until(anna, lambda: anna.commands == 0)
    assert (anna.view().map.party, anna.starts_afresh, hosted.table_file.run != old) == (start, True, True)
    assert (anna.log()[-1].text.id, anna.roster.is_waiting_for_a_hero) == ("ui.net.taken_back", False)


def test_the_run_is_sent_only_after_the_end_and_kept_once(open_table, join, tmp_path, monkeypatch):
    hosted, _, anna, gm = begun(open_table, join, ("Boris", "gm"))
    with pytest.raises(IllegalCommand):
        anna.request(lambda number: AskRun(number, 0))
    gm.apply({"do": "gm.end", "outcome": "won"})
    data = anna.run()
    assert keep_run(data) == hosted.game_session.run_file
    monkeypatch.setenv("ENCHANTED_LAND_HOME", str(tmp_path / "guest"))
    assert keep_run(data) == keep_run(data) != hosted.game_session.run_file
    assert read_run(keep_run(data)).outline.summary.outcome == "won"


def test_a_guest_is_sent_a_mods_picture_only_once_it_is_in_sight(open_table, join, tmp_path):
    (mod := tmp_path / "paint").mkdir()
    (mod / "pack.toml").write_text('id = "paint"\nversion = "1"\n')
    (mod / "art.toml").write_text(f"[icons.keepsake]\ndrawing = '''\n{SQUARE}'''\n")
    *_, anna, gm = begun(open_table, join, ("Boris", "gm"), mods=(str(mod),))
    assert anna.art.count == 0
    gm.apply({"do": "gm.invent_item", "hero": anna.view().party[0].id, "name": "A red box"})
    until(anna, lambda: anna.art.count)
    assert anna.art.over(rules_with().content)[Icon]["keepsake"].drawing.split() == SQUARE.split()


def png(side):
    Image.new("RGBA", (side, side)).save(data := io.BytesIO(), "PNG")
    return EMBEDDED + base64.b64encode(data.getvalue()).decode()


@pytest.mark.parametrize(
    ("collection", "entry"),
    [
        ("icons", {"drawing": "oo"}),
        ("icons", {"drawing": png(16)[:60]}),
        ("icons", {"drawing": EMBEDDED + "!"}),
        ("plates", {"drawing": png(2049)}),
        ("sprites", {"drawings": []}),
        ("sprites", 5),
        ("adventures", {}),
    ],
)
def test_a_faulty_or_huge_picture_from_a_host_is_left_out(collection, entry):
    art = GuestArt()
    art.take(collection, "x", msgspec.Raw(msgspec.json.encode(entry)))
    art.take("sprites", "y", msgspec.Raw(msgspec.json.encode({"drawings": [png(16)], "on": "nothing"})))
    assert (art.count, art.over(rules_with().content)[Sprite]["y"].on) == (1, None)
