"""The seven later castles: each one's other method leads to its seal, and their people and plans remember."""

from functools import cache

import pytest

from engine import counter
from engine.scenes.counters import set_counter
from engine.scenes.interpreter import Scene
from game.rules.castle.components import At, Plan, Room, Thing
from game.rules.castle.content import Adventure, easiest_first
from game.rules.castle.generation.twists_and_treasure import holdings_of
from game.rules.castle.plan_queries import named_in_castle, room_at
from game.rules.combat.components import Band
from game.rules.combat.content import Card
from game.rules.combat.meetings.bands import disband
from game.session.game_session import rules_with
from tests.castle_visit import Visit

CASTLES = (
    "bone_abbey", "statue_garden", "ogre_court", "mirror_palace", "alchemist_tower", "underground_castle",
    "dragon_peak",
)  # fmt: skip


@cache
def wild_content():
    return Visit("bone_abbey").world.content


class Call(Visit):
    """A visit that goes straight to what matters, on the first seed that deals these twists."""

    def __init__(self, site, *twists):
        dealt = (seed for seed in range(1, 999) if {*twists} <= {*holdings_of(wild_content(), str(seed), site).twists})
        super().__init__(site, next(dealt))

    def arrange(self, change):
        super().arrange(change)
        self.told += [line.text.id for line in self.world.news]

    def play(self, passage, *choices, subject=None):
        self.arrange(lambda world: world.push(Scene(f"{self.site}.{passage}", subject=subject)))
        for words in choices:
            self.choose(words)

    def meet(self, name, *choices):
        assert self.stands(name)
        fixture = self.fixture(name)
        scene = (self.world.find(fixture, Thing) or self.world.get(fixture, Band)).scene
        self.play(scene.removeprefix(f"{self.site}."), *choices, subject=fixture)

    def beat(self, *names):
        for name in names:
            self.arrange(lambda world, name=name: disband(world, self.fixture(name)))

    def suppose(self, *flags):
        for flag in flags:
            self.arrange(lambda world, flag=flag: set_counter(world, f"{self.site}.{flag}", 1))

    def stands(self, name):
        return self.world.has(self.fixture(name), At)

    def tiles(self, room):
        entity = named_in_castle(self.world, "room", room)
        floor = self.world.get(self.world.get(entity, Room).plan, Plan)
        inside = floor.room_numbers.cells == floor.rooms.index(entity) + 1
        return [floor.legend[number] for number in floor.tiles.cells[inside]]

    def labels(self):
        return [self.game.rules.catalogue.render(one.label, "en") for one in self.game.view().prompt.choices]

    @property
    def has_seal(self):
        return bool(counter(self.world, f"seal.{self.site}"))


@pytest.mark.parametrize("site", CASTLES)
def test_each_other_garrison_is_worth_about_what_it_replaces(site):
    content = rules_with().content

    def worth(band):
        own = {card: changes.xp for card, changes in band.as_.items() if changes.xp}
        return sum(count * own.get(card, content[Card][card].xp) for card, count in band.hazards.items())

    adventure = content[Adventure][site]
    assert {"garrison", "method"} <= {*adventure.wild_twists}
    usual, *others = adventure.twists["garrison"]
    bands = [band for room in adventure.rooms.values() for band in room.bands.values() if band.under]
    assert (usual, len(others), bool(bands)) == ("usual", 2, True)
    for band in bands:
        for other in others:
            assert worth(band.dealt([f"garrison.{other}"])) == pytest.approx(worth(band), rel=0.1)


def test_the_abbey_rests_when_the_right_old_man_is_carried_up():
    call = Call("bone_abbey", "method.abbot", "abbot.brow")
    call.meet("bell")
    assert "Ring nine full strokes" not in call.labels()
    call.put_in("infirmary")
    call.meet("old_hand", "on your back")
    call.meet("old_brow", "back to bed")
    assert call.stands("old_hand") and not call.count("bearing_abbot")
    call.meet("old_brow", "Fold him")
    call.put_in("belfry")
    call.meet("timosha", "Unwrap")
    assert call.has_seal and call.count("kind")


def test_the_atlas_lets_in_only_the_white_who_limp_on_the_left():
    call = Call("statue_garden", "method.whitewash", "rhyme.crow")
    assert "water" in call.tiles("tunnel") and call.fixture("unfinished") is None
    call.meet("whitening", "Get in")
    call.meet("atlas", "Do nothing", "right leg")
    assert not call.count("whitened") and not call.count("delivered")
    call.meet("whitening", "Get in")
    call.meet("atlas", "Do nothing", "left leg", "Bite")
    assert call.count("delivered")
    call.meet("asya", "faces to the wall", "crow", "Keep your faces")
    assert call.has_seal


@pytest.mark.parametrize("are_beaten", [False, True])
def test_footsteps_follow_only_while_the_seasons_stand(are_beaten):
    call = Call("statue_garden", "garrison.usual")
    call.beat(*["seasons"] * are_beaten)
    for _ in range(7):
        call.play("behind_you")
    assert bool(call.count("heard_steps")) != are_beaten


def test_the_ogre_king_gives_the_seal_for_his_tooth():
    call = Call("ogre_court", "method.tooth")
    call.meet("child", "gap in her teeth")
    call.meet("reel")
    call.meet("king")
    assert "Play at riddles" not in call.labels()
    for words in ("open wide", "as it is", "Morsel", "no one be eaten"):
        call.choose(words)
    assert call.has_seal and call.count("kind")


def test_morsel_is_off_the_plan_while_she_is_in_the_chest():
    call = Call("ogre_court")
    call.meet("child", "hide-and-seek")
    assert not call.stands("child")
    call.meet("toy_chest", "let her go")
    assert call.stands("child") and not call.stands("toy_chest")


def test_the_seals_reflection_comes_from_the_false_wing_and_is_made_true_by_a_mirror():
    call = Call("mirror_palace", "method.image", "real.swan")
    call.suppose("dancers")
    call.meet("swan_companion", "Dive")
    assert not call.count("image_taken")
    call.meet("crane_companion", "Take a run", "warmth")
    assert call.count("image_taken") and not call.has_seal
    call.meet("crane_mirror", "Step through")
    assert call.has_seal


def test_the_glass_footmen_stand_in_the_cloakroom():
    call = Call("mirror_palace", "garrison.usual")
    assert room_at(call.world, call.plan, call.where("footmen")) == named_in_castle(call.world, "room", "cloakroom")


def test_the_made_man_is_only_where_the_party_is():
    call = Call("alchemist_tower")
    men = {"hall": "man_0", "glasshouse": "man_in_glasshouse", "kitchen": "man_in_kitchen"}
    for room in ("hall", "glasshouse", "hall", "kitchen"):
        call.put_in(room)
        assert [name for name in men.values() if call.stands(name)] == [men[room]]


@pytest.mark.parametrize("heart", ["egg", "ember"])
def test_a_leaking_man_takes_an_egg_or_an_ember_and_a_wheel(heart):
    call = Call("alchemist_tower", "method.heart")
    call.suppose("assay_open", "watch_down")
    call.meet("nest", "ask her himself")
    assert not call.count("egg_given")
    call.arrange(lambda world: set_counter(world, "alchemist_tower.words", 3))
    call.meet("nest", "ask her himself")
    call.play("ember")
    call.play("balance")
    call.put_in("roof")
    call.meet("man_4", "Frankenstein", f"Put in the {'swallow' if heart == 'egg' else heart}")
    assert call.has_seal and bool(call.count("bird_heart")) == (heart == "egg")


def test_the_puddles_go_with_the_hounds():
    call = Call("alchemist_tower")
    call.put_in("kennel")
    assert call.stands("puddle") and call.stands("other_puddle")
    call.play("belt_taken")
    assert not call.stands("puddle") and not call.stands("other_puddle")


def test_the_spire_comes_out_when_topsy_jumps_and_the_eye_opens_and_shuts():
    call = Call("underground_castle", "method.jump")
    call.meet("foreman")
    assert not any("Hire" in label for label in call.labels())
    call.play("nursery")
    call.play("sky")
    call.meet("elder", "piece of sky")
    call.put_in("belfry")
    call.meet("bell", "Bail")
    call.meet("prince", "doll")
    assert call.tiles("back").count("underground_castle_shut_eye") == 9
    call.meet("monster")
    assert call.tiles("back").count("underground_eye") == 9
    call.choose("Tug the thread")
    tiles = call.tiles("back")
    assert (tiles.count("underground_castle_shut_eye"), tiles.count("underground_castle_bare_spire")) == (9, 4)
    assert not {"underground_eye", "underground_spire"} & {*tiles}
    call.meet("seal")
    assert call.has_seal


def test_beaten_stairs_and_a_beaten_monster_leave_the_plan(tmp_path):
    call = Call("underground_castle")
    call.put_in("stairhead")
    assert call.stands("false_stair") and call.stands("other_false_stair")
    call.play("stair_slain")
    assert not call.stands("false_stair") and not call.stands("other_false_stair")
    folds = call.tiles("back").count("underground_flesh")
    call.play("monster_beaten")
    call.save_and_load(tmp_path)
    assert call.tiles("back").count("underground_flesh") == folds + 9


def test_the_red_dragon_leaves_the_door_for_his_penny_face_up():
    call = Call("dragon_peak", "method.coin")
    call.put_in("ledge")
    assert "dragon_peak_slates" not in call.tiles("ledge")
    call.play("runt", "be a knight")
    call.do(**call.game.choices()[0])
    call.meet("red", "bald queen", "herring up")
    assert not call.count("rolled")
    call.meet("red", "bald queen", "queen up")
    assert call.count("rolled")
    call.meet("knot", "Draw out", "Leave it as it is")
    call.put_in("foot")
    assert call.has_seal


@pytest.mark.parametrize(
    ("site", "passage", "other"),
    [("bone_abbey", "trunk", "mirror_palace"), ("alchemist_tower", "trurl", "dragon_peak")],
)
def test_a_rumour_is_told_only_of_a_castle_that_is_on_the_land(site, passage, other):
    call = Call(site)
    assert other not in easiest_first(call.world.content)
    call.play(passage)
    assert call.told and not any("rumour" in text for text in call.told)
