"""What the field shows at rest, what pointing adds, and how a command is played out."""

from itertools import combinations

import numpy as np
import pytest
from drawn_field import CARDS, DrawnField, able, dummy, foe
from field_window import FieldTable, point, sit_at, stamped
from staged import press, shown
from tabletop import HIT, MISS, hero, main

from engine.grid.points import steps_between
from engine.window.drawing.sketches import rasterise
from game.client.content.art import SPRITE_SIDE as SIDE
from game.client.model import LookView
from game.ui.window.battle.damage import damage_between
from game.ui.window.field import paints
from game.ui.window.field.mist import with_mist
from game.ui.window.field.scene import Scene
from game.ui.window.field.timeline import BREATH, timeline_of
from game.ui.window.look.icons import ICONS, INTENTS, SKULL, SWORD
from game.ui.window.look.ink_look import RED
from game.ui.window.look.palette import THEME
from game.ui.window.play.hints import LESSONS
from game.ui.window.shell import LOOKS


def swordsman():
    return hero("warrior", "long_sword")


def badges(shell):
    return [(tile, subject[0]) for tile, subject in stamped(shell, paints.badge)]


def in_words(shell):
    """The text of the frame's right side, as one line."""
    left = shell.stage.screens[-1].field.camera.rect.right
    return " ".join(word for row in shown(shell).split("\n") for word in row[left:].split())


def run_for(shell, seconds):
    shell.stage.clock.is_running = True
    shell.stage.draw()
    shell.stage.clock.now += seconds


@pytest.mark.parametrize("look", ["colour", "ink"])
def test_each_card_has_a_token_of_its_own(shell, look):
    shell.settings.look = look
    looks = (LookView((card,), "?", "#ffffff", None) for card in CARDS)
    assert len({paints.body(shell.gallery, one, "hazard", "well", 32).tobytes() for one in looks}) == len(CARDS)


def test_the_signs_of_intents_differ_in_shape():
    shapes = [np.asarray(rasterise(ICONS[sign[0]], 16, 16))[..., 3] > 127 for sign in INTENTS.values()]
    assert min((one != other).mean() for one, other in combinations(shapes, 2)) > 0.1


@pytest.mark.parametrize("look", LOOKS)
def test_an_intent_and_its_risk_are_seen_without_pointing(shell, look):
    shell.settings.look = look
    sit_at(shell, DrawnField(hero(rp=2)).on("1..a", foe()))
    # A blow of 2 RP hits an unarmoured hero at 9, which is 10 times in 18.
    assert {((3, 0), INTENTS["strike"]), ((0, 0), f"{SKULL}56%")} <= set(badges(shell))
    assert [subject[0] for _, subject in stamped(shell, paints.arrowhead)] == [180]


def test_a_large_field_is_framed_on_the_fighting_until_the_player_zooms_out(shell):
    sit_at(shell, DrawnField(hero()).on("..1.a" + "." * 35, dummy()))
    cameras = []
    for key in ("f8", "left", "minus"):
        press(shell, key)
        shell.stage.draw()
        cameras.append(shell.stage.screens[-1].field.camera)
    near, after_a_step, whole = cameras
    assert near == after_a_step
    assert [(camera.shows((0, 0)), camera.shows((39, 0))) for camera in (near, whole)] == [(True, False), (True, True)]


def test_pointing_at_a_tile_shows_what_standing_there_would_change(shell):
    sit_at(shell, DrawnField(hero(rp=2)).on(".....1...a", foe()))
    point(shell, 0, 0)
    assert "→ 0%" in in_words(shell)
    assert "comes nearer" in in_words(shell)
    assert [tile for tile, _ in stamped(shell, paints.body)].count((0, 0)) == 1
    assert not any(SKULL in words for _, words in badges(shell))


def test_pointing_at_a_tile_names_who_would_have_a_free_blow(shell):
    sit_at(shell, DrawnField(hero("warrior")).on("..1a", foe()))
    point(shell, 0, 0)
    assert ((3, 0), f"{SWORD}!") in badges(shell)
    assert "A free blow on the way" in in_words(shell)


def test_pointing_at_a_hazard_shows_the_odds_its_tactic_and_its_ground(shell):
    sit_at(shell, DrawnField(hero(), hero()).on("1a2", foe(), under={"a": "%"}))
    point(shell, 1, 0)
    assert all(words in in_words(shell) for words in ("from two sides +2", "Brute.", "Mire."))


@pytest.mark.parametrize("preview", [None, lambda *_: None], ids=["no method", "no answer"])
def test_a_seat_with_no_preview_still_shows_the_way(shell, monkeypatch, preview):
    monkeypatch.setattr(FieldTable, "preview", preview)
    sit_at(shell, DrawnField(hero()).on("1...........a", dummy("shambler")))
    at_rest = len(stamped(shell, paints.segment))
    point(shell, 3, 0)
    assert len(stamped(shell, paints.segment)) - at_rest == 3 * 2  # Each step has a line and its rim.


@pytest.mark.parametrize(
    ("dice", "rp", "kinds"),
    [(MISS, 9, "walk lunge miss"), (HIT, 9, "walk lunge hurt"), (HIT, 0.5, "walk lunge hurt fall")],
)
def test_a_blow_is_played_out_in_the_order_of_its_news(dice, rp, kinds):
    top = DrawnField(swordsman(), hero()).on("21..a..b", dummy(rp=rp), dummy())
    before = Scene.of(top.view())
    news = top.do("strike", dice, target=top.foe).news
    timeline = timeline_of(before, Scene.of(top.view()), news)
    assert [act.kind for act in timeline.acts] == kinds.split()
    assert [timeline.place_of(top.hero, now) for now in (0, timeline.length)] == [(1, 0), (3, 0)]


def test_one_who_is_shoved_moves_after_the_shove():
    top = DrawnField(hero(), hero()).on("21a...", dummy())
    before = Scene.of(top.view())
    news = top.do("shove", HIT).news
    acts = timeline_of(before, Scene.of(top.view()), news).acts
    assert [(act.kind, act.who, act.path[-1]) for act in acts] == [
        ("lunge", top.hero, (2, 0)),
        ("walk", top.foe, (4, 0)),
    ]


@pytest.mark.parametrize(
    ("is_animated", "keys", "tile"), [(True, (), (0, 0)), (True, ("f8",), (4, 0)), (False, (), (4, 0))]
)
def test_a_walk_is_seen_unless_a_key_or_the_setting_skips_it(shell, is_animated, keys, tile):
    sit_at(shell, DrawnField(hero()).on("1.........a", dummy()))
    point(shell, 4, 0, click=True)
    shell.stage.clock.is_running = is_animated
    press(shell, *keys)
    assert [at for at, subject in stamped(shell, paints.body) if subject[2] == "hero"] == [tile]


def test_the_field_stays_until_the_last_blow_has_been_seen(shell):
    sit_at(shell, top := DrawnField(swordsman()).on("1a", dummy(rp=0.5)))
    top.world.loaded_faces.extend(HIT)
    press(shell, "1")
    run_for(shell, 0.1)
    assert top.view().battle is None
    assert len(stamped(shell, paints.body)) == 2
    run_for(shell, 2)
    assert stamped(shell, paints.body) == []


def test_a_battle_teaches_one_thing(shell):
    sit_at(shell, top := DrawnField(swordsman()).on("1.a", dummy(rp=0.5)))
    press(shell, "right")
    assert "Click an outlined tile" in shown(shell)
    top.world.loaded_faces.extend(HIT)
    press(shell, "1")
    assert shell.settings.hints_seen == [LESSONS[0]]


@pytest.mark.parametrize("battles", ["field", "cards"])
def test_knacks_and_tactics_are_shown_only_for_the_field(shell, monkeypatch, battles):
    top = DrawnField(hero("dwarf"), battles=battles).fight(foe("archer"))
    monkeypatch.setattr(FieldTable, "bestiary", lambda _: top.view().battle.hazards)
    sit_at(shell, top)
    for key, words in (("c", "Bulwark."), ("e", "Archer. It shoots")):
        press(shell, key)
        assert (words in shown(shell)) == (battles == "field")
        press(shell, "escape")


def test_the_title_offers_the_saga_first_with_knacks_for_its_classes(shell):
    press(shell, "1", "return", "2")
    assert shell.game_session.options["preset"] == "saga"
    assert "Knack: " in shown(shell)


def test_quick_start_is_the_toll_fort_on_the_field(shell):
    press(shell, "return")
    assert {"adventure": "toll_fort", "battles": "field"}.items() <= shell.game_session.options.items()


def test_the_field_stays_put_when_the_turn_comes_to_the_rear(shell):
    sit_at(shell, DrawnField(hero(), hero()).on("." * 20 + "2...1.......a" + "." * 20, dummy()))
    cameras = []
    for key in ("f8", "w"):
        press(shell, key)
        shell.stage.draw()
        cameras.append(shell.stage.screens[-1].field.camera)
    assert cameras[0] == cameras[1]


def test_long_notes_leave_the_newest_lines_of_the_log(shell):
    sit_at(shell, DrawnField(swordsman(), hero()).on("21.a", able("hydra"), under={"a": "%"}))
    press(shell, "period")
    assert "Click an outlined tile" in shown(shell)
    point(shell, 3, 0)
    assert "holds back" in in_words(shell)
    assert "Click an outlined tile" not in shown(shell)


def test_a_spell_flies_from_its_caster_and_falls_on_its_victim():
    top = DrawnField(hero("mage", spells=["lightning"]), hero()).on("21..a.b", dummy(), dummy())
    before = Scene.of(top.view())
    news = top.do("cast", HIT + MISS, target=top.foe).news
    acts = timeline_of(before, Scene.of(top.view()), news).acts
    assert [(act.kind, act.path[-1]) for act in acts[:3]] == [("glow", (1, 0)), ("bolt", (4, 0)), ("glow", (4, 0))]


def test_a_breath_rolls_over_its_marked_tiles_from_the_nearest(shell):
    dragon = foe("dragon", specials=[("fire", 10, 12, 1, True)])
    top = DrawnField(hero(rp=99)).on("a..1. ..... .....", dragon, early=main(10))
    marked = top.intent().tiles
    sit_at(shell, top)
    press(shell, "period")
    reached = []
    for _ in range(10):
        run_for(shell, BREATH / 10)
        reached += [tile for tile, _ in stamped(shell, paints.burst) if tile not in reached]
    assert set(reached) == set(marked)
    assert steps_between(reached[0], (0, 0)) == 1


def test_an_unseen_tile_amid_the_field_is_misted_and_the_far_dark_is_not():
    is_known = np.zeros((5, 12), bool)
    is_known[:, :5] = True
    is_known[2, 2] = False
    grass, dark = (40, 160, 40, 255), (*THEME.paper, 255)
    pixels = np.where(is_known[..., None], grass, dark).astype(np.uint8).repeat(SIDE, 0).repeat(SIDE, 1)
    tiles = with_mist(pixels, is_known).reshape(5, SIDE, 12, SIDE, 4).mean(axis=(1, 3))
    assert (tiles[is_known] == grass).all()
    assert grass[1] > tiles[2, 2, 1] > tiles[2, 5, 1] > tiles[2, 11, 1] == dark[1]


def test_after_a_click_the_card_makes_room_for_the_log_until_the_mouse_moves(shell):
    sit_at(shell, DrawnField(swordsman(), swordsman()).on("..1a ..2.", dummy()))
    point(shell, 3, 0, click=True)
    assert [words in in_words(shell) for words in ("Chance", "AC 8", "Brute.")] == [True, True, False]
    point(shell, 1, 0)
    point(shell, 3, 0)
    assert "Brute." in in_words(shell)


def test_a_way_out_points_through_its_gap_and_not_at_the_nearest_wall():
    top = DrawnField(hero()).on("########## #1...a...# #>######## #.########", dummy())
    assert Scene.of(top.view()).outwards[1, 2] == (0, 1)


def test_fire_is_red_in_ink(shell):
    shell.settings.look = "ink"
    fire = next(one for one in DrawnField().on("1..a", dummy()).lay("fire", (1, 0)).field.surfaces if one.id == "fire")
    assert (paints.laid(shell.gallery, fire.look, 0) == (*RED, 255)).all(axis=2).mean() > 0.25


def test_a_whole_loss_from_a_half_is_shown_without_a_fraction():
    top = DrawnField(hero(rp=9.5)).on("1a", foe())
    before = top.view()
    assert str(damage_between(before, top.end_round(HIT).view())[top.hero]) == "2"


def test_the_page_of_spells_says_what_one_does_on_the_field(shell):
    sit_at(shell, DrawnField(hero("mage", spells=["darkness"])).on("1..a", dummy()))
    press(shell, "z")
    assert "A spell of level 1" in shown(shell)
    assert "The party escapes" not in shown(shell)
