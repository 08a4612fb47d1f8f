"""What scenes can do to the plan, the clock, the party and the journal."""

from tabletop import HIT, MISS, Tabletop, hazard, hero

from engine.scenes.counters import counter
from game.rules.castle.components import At, Door, Room
from game.rules.castle.movement.routes import known_ways
from game.rules.castle.plan_queries import set_tile, tile_at
from game.rules.combat.components import Band
from game.rules.combat.view import BrowseBestiary
from game.rules.land.content import Campaign


def inside(*heroes):
    return Tabletop(*heroes or [hero(rp=100)]).enter()


def fixture(table, name):
    return table.world.keyed(f"fixture:trial/{name}")


def open_the_door_to(table, room):
    door = next(entity for entity, door in table.world.every(Door) if door.rooms[1] == room)
    return table.arrange(lambda world: set_tile(world, world.get(door, At), "open_door"))


def test_a_fixture_is_there_only_while_its_conditions_hold():
    table = inside().go_to("hall")
    there = [table.world.has(fixture(table, "ghost"), At)]
    there += [table.scene(name).world.has(fixture(table, "ghost"), At) for name in ("dusk", "night")]
    assert there == [False, True, False]


def test_in_a_castle_six_hours_bring_the_night_and_three_more_the_morning():
    table = inside()
    times = [(view.day, view.night) for view in (table.scene("hour").view() for _ in range(9))]
    assert times == [(1, False)] * 5 + [(1, True)] * 3 + [(2, False)]


def test_a_rooms_second_scene_plays_on_each_return():
    table = inside().go_to("hall").go_to("porch").go_to("hall").go_to("porch").go_to("hall")
    assert counter(table.world, "trial.returns") == 2


def test_noise_wakes_a_sleeper_but_not_through_a_shut_door():
    table = inside()
    sleeper = fixture(table, "sleeper")
    assert table.scene("shout").world.get(sleeper, Band).aggression == 1
    assert open_the_door_to(table, "den").scene("shout").world.get(sleeper, Band).aggression == 6


def test_a_battle_is_noise():
    table = inside(hero("elf", "long_sword")).go_to("den").fight(hazard(rp=1)).do("strike", dice=HIT)
    assert table.told("news.woken")


def test_a_creeping_band_moves_only_unseen():
    table = inside().go_to("hall").scene("statue")
    statue = fixture(table, "statue")
    start = table.world.get(statue, At)
    assert table.do("step").do("step").world.get(statue, At) == start
    open_the_door_to(table, "hall").go_to("porch")
    for _ in range(4):
        table.do("step")
    assert table.battle or table.world.get(statue, At) != start


def test_a_room_is_flooded_and_drained_and_a_door_barred_and_opened():
    table = inside()
    cellar = table.world.get(table.world.keyed("room:trial/cellar"), Room)
    door = next(entity for entity, door in table.world.every(Door) if door.rooms[1] == "den")
    states = [
        (tile_at(table.scene(name).world, cellar.plan, (cellar.x, cellar.y)), table.world.get(door, Door).kind)
        for name in ("flood", "drain")
    ]
    assert states == [("water", "barred"), ("floor", "door")]


def test_captors_take_the_gear_and_it_comes_back_as_it_was():
    table = Tabletop(hero("elf", "cuirass", "dagger", "sack", "trial_key", "bottle_1", supplies={"bolt": 7}))
    before = table.sheet()
    assert ({item.kind for item in table.scene("strip").sheet().items}, table.sheet().ac) == ({"sack", "trial_key"}, 8)
    after = table.scene("dress").sheet()
    assert sorted(after.items, key=lambda item: item.id) == before.items


def test_each_hero_meets_a_double():
    table = Tabletop(hero("elf", "cuirass", "long_sword", rp=9), hero("mage", rp=4)).scene("mirror", dice=[6, 1])
    assert [(card.rp, card.ac) for card in table.view().battle.hazards] == [(9, 3), (4, 8)]
    assert table.do("wait").do("wait", dice=[*HIT, 1, *MISS]).rolls("damage")[0].total == 2


def test_a_scene_can_change_a_card_and_name_it():
    (card,) = Tabletop(hero()).scene("boss", dice=[3, 4, 6, 1]).view().battle.hazards
    assert (card.name.args["name"].id, card.rp, card.ac) == ("trial.boss.as.warg.name", 7, 1)


def test_a_companion_fights_earns_nothing_and_can_leave():
    table = Tabletop(hero()).scene("friend").scene("friend").fight(hazard(rp=6))
    assert [ally.rp for ally in table.view().battle.allies] == [7]
    assert (table.do("wait", dice=[*HIT, 6]).prompt, table.xp()) == ("travelling", 0)
    assert (len(table.view().companions), table.scene("farewell").view().companions) == (1, [])


def test_the_journal_keeps_each_entry_once_and_a_scene_can_come_later():
    table = Tabletop(hero()).scene("errand").scene("errand")
    kinds = [[entry.kind for entry in table.scene("night").view().journal] for _ in range(2)]
    assert kinds == [["quest", "rumour"], ["settled", "rumour"]]


def test_a_bottle_can_come_with_a_name_or_be_drunk_on_the_spot():
    table = Tabletop(hero()).scene("toast")
    assert (table.sheet().items[0].kind, table.rp()) == ("bottle_8", 18)


def test_the_bestiary_fills_in_as_cards_are_met():
    table = Tabletop(hero(), cards="closed")
    assert table.world.ask(BrowseBestiary("player")) == []
    assert [(card.card, card.ac) for card in table.scene("meeting", dice=[1]).world.ask(BrowseBestiary("player"))] == [
        ("bandit", None)
    ]


def test_the_dark_grows_on_the_days_that_the_clock_shows():
    table = Tabletop(hero())
    days = [omen.day for omen in table.view().omens]
    assert days == [omen.day for omen in table.world.content[Campaign]["main"].omens]
    for day in range(2, max(days, default=0) + 2):
        assert counter(table.scene("night").world, "dark") == sum(due <= day for due in days)


def test_a_band_that_the_party_has_lost_sight_of_is_no_wall_on_its_plan():
    table = inside().go_to("hall").scene("statue")
    door = table.world.get(next(entity for entity, door in table.world.every(Door) if door.rooms[1] == "hall"), At)
    table.go_to("porch").go_to("vault")
    table.arrange(lambda world: world.set(fixture(table, "statue"), door))
    assert "hazards" not in [token.kind for token in table.view().map.tokens]
    assert known_ways(table.world)[door.y, door.x]
