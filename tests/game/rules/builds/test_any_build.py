"""What holds of a battle whatever traits the party has."""

import random

import pytest
from built import BOONS, PROPERTIES, QUIRKS, Built
from drawn_field import CARDS
from field_replays import GROUND, is_a_heros_turn, random_command
from tabletop import hero

from game.rules.builds.components import Answers
from game.rules.field.board.pieces import board_of

GEAR = ("leather", "short_sword", "short_bow")
WIDTH, HEIGHT = 7, 5


def laden(seed, battles):
    """Three heroes who have a third of the boons between them, and quirks and finds, against three hazards."""
    lots = random.Random(seed)
    party = [hero(kind, *GEAR, rp=30, supplies={"short_arrow": 20}) for kind in ("warrior", "elf", "kron")]
    table = Built(*party, battles=battles, luck=seed, curse=str(seed % 11)).with_seals("toll_fort")
    for boon in sorted(BOONS)[seed % 3 :: 3]:
        table.with_boons(boon, who=lots.choice(table.heroes))
    for place, one in enumerate(table.heroes):
        table.with_quirk(sorted(QUIRKS)[(3 * seed + place) % len(QUIRKS)], one)
        for number in range(len(GEAR)):
            table.with_find(lots.choice(sorted(PROPERTIES)), who=one, number=number)
    hazards = [(name, CARDS[name], 30) for name in lots.sample(sorted(CARDS), 3)]
    if battles == "cards":
        return table.fight(*hazards), lots
    marks = lots.choices(GROUND, k=WIDTH * HEIGHT)
    for mark, at in zip("123abc", lots.sample(range(len(marks)), 6), strict=True):
        marks[at] = mark
    return table.on(" ".join("".join(marks[at : at + WIDTH]) for at in range(0, len(marks), WIDTH)), *hazards), lots


@pytest.mark.parametrize(("seed", "battles"), [*((seed, "field") for seed in range(8)), (0, "cards"), (1, "cards")])
def test_random_commands_keep_the_board_sound_and_a_save_plays_on_alike(seed, battles):
    table, lots = laden(seed, battles)
    wording = table.session.rules.catalogue.wording
    for _ in range(300):
        if not table.battle:
            break
        command, seat = (
            random_command(
                table, lots, None if lots.random() < 0.3 or table.prompt != "hero_turn" else ("strike", "shoot", "wait")
            ),
            "player",
        )
        if battles == "field" and is_a_heros_turn(table):
            assert len(board_of(table.world).standing_at) == len(board_of(table.world).pieces)
        loaded = table.saved_and_loaded() if lots.random() < 0.1 else None
        news = table.session.apply(command, seat)
        assert [line.text.id for line in news if line.text.id not in wording["ru"]] == []
        if loaded:
            assert (loaded.session.apply(command, seat), loaded.session.hash) == (news, table.session.hash)
    assert not table.battle and not table.world.every(Answers)
