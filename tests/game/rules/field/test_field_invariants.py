"""What holds in any battle on the field, whatever is drawn and whatever is done."""

from statistics import fmean

import pytest
from drawn_field import CARDS
from field_replays import (
    is_a_heros_turn,
    is_out_of_line,
    random_battle,
    random_command,
    samples,
    z_of_losses,
)
from msgspec.structs import replace
from tabletop import HIT

from game.rules.field.board.pieces import board_of
from game.rules.field.components import Field, Guarding, Intent, Moved, OnField, Order, Patches, Stunned
from game.rules.field.ending import MOST_ROUNDS

LEFT_BEHIND = (Field, Patches, OnField, Moved, Stunned, Guarding, Intent, Order)


def check_the_board(table):
    board = board_of(table.world)
    assert len(board.standing_at) == len(board.pieces), "two fighters on one tile"
    for piece in board.pieces.values():
        square = board[piece.at]
        assert (square.is_open or square.is_deep) and not square.is_shut, "somebody in a wall"


def check_the_words(table):
    catalogue, view = table.session.rules.catalogue, table.view()
    texts = [line.text for line in table.news]
    texts += [words for one in view.prompt.choices for words in (one.label, one.detail, one.barred) if words]
    texts += [one.intent.words for one in view.battle.hazards if one.intent]
    for language in ("en", "ru"):
        assert [words.id for words in texts if words.id not in catalogue.wording[language]] == []


def check_a_success(table, command, preview):
    """A shove or a toppling that kills nobody leaves the intents that its preview showed."""
    if command["do"] not in ("shove", "topple") or preview.free_blows or table.heroes[-1] not in table.battle.queue:
        return
    with table.session.trial("success"):
        table.world.loaded_faces.extend(HIT * (command["do"] == "shove"))
        is_on_fire = any(table.ground(*point)[-1:] == ["fire"] for point in preview.way)
        news = [] if is_on_fire else table.session.apply(command, "player")
        table.world.loaded_faces.clear()
        if news and not {"news.slain", "news.flees", "news.hazard_wakes", "news.round"} & {
            line.text.id for line in news
        }:
            shown = {one.id: replace(one.intent, modifiers=()) for one in table.view().battle.hazards if one.intent}
            assert shown == preview.intents


def check_the_odds(offer, news):
    """The first roll of a deed is at the odds that its offer showed."""
    rolls = [line.roll for line in news if line.roll and line.roll.actor == offer.command["hero"] and line.roll.need]
    if offer.odds and offer.odds.chance is not None and rolls and "perilous" not in offer.tags:
        assert offer.odds.chance == pytest.approx(min(max(19 - rolls[0].need, 0), 18) / 18)


def play_out(card, seed, **options):
    table, lots = random_battle(card, seed, rp=8, **options)
    session = table.session
    while table.battle:
        assert table.battle.round <= MOST_ROUNDS
        assert session.choices(session.acting), "nobody can act"
        if session.acting == "gm":
            orders = [
                one for one in session.choices("gm") if one["do"] in ("gm.move", "gm.strike", "gm.hold", "proceed")
            ]
            command = lots.choice(orders)
        else:
            command = random_command(table, lots)
        check_the_board(table)
        if is_a_heros_turn(table) and lots.random() < 0.3:
            check_the_words(table)
            before = session.digest()
            check_a_success(table, command, table.preview_of(command))
            assert session.digest() == before, "a preview changed the game"
        loaded = table.saved_and_loaded() if lots.random() < 0.1 else None
        seat = session.acting
        offers = table.offers(**command) if command["do"] in ("strike", "shoot", "shove", "throw") else []
        table.news = session.apply(command, seat)
        for offer in offers:
            check_the_odds(offer, table.news)
        if loaded:
            assert loaded.session.apply(command, seat) == table.news
            assert loaded.session.hash == session.hash
    assert not [kind for kind in LEFT_BEHIND if table.world.every(kind)]


@pytest.mark.parametrize("card", sorted(CARDS)[::10])
def test_a_battle_of_random_commands_keeps_the_board_sound_and_ends(card):
    play_out(card, 0)


@pytest.mark.parametrize("options", [{"gm": "person"}, {"dice": "typed"}], ids=str)
def test_so_does_one_that_waits_in_the_middle_of_the_hazards_turn_or_of_a_roll(options):
    play_out("klurk", 0, **options)


def test_for_every_card_the_risk_in_a_preview_agrees_with_replays():
    rows = [row for card in CARDS for row in samples(card, 0, 2)]
    assert [row for row in rows if is_out_of_line(row)] == []
    assert fmean(row.loss > 0 for row in rows) > 1 / 3
    assert abs(z_of_losses(rows)) < 4
