"""Road search and journeys, on a ring of five circles: 1 - 2 - 3 - 4 - 5 - 1. Circle n is at (n, 0)."""

import pytest
from msgspec.structs import replace

from engine.texts.catalogue import Text
from engine.turns.news import News
from game.client.model import ChoiceView, LookView, MapView, PromptView, TokenView, View
from game.client.travel import Journey, routes_to_places, shortest_routes

SETS_OUT = News("event", Text("news.sets_out"))


def neighbours(circle):
    return circle % 5 + 1, (circle - 2) % 5 + 1


def ring(party, **kinds):
    look, kind_of = LookView((), "o", "#ffffff", None), {n: kind for kind, circles in kinds.items() for n in circles}
    tokens = [TokenView(n, 0, kind_of.get(n, "circle"), Text(""), look, id=n, roads=neighbours(n)) for n in range(1, 6)]
    return MapView("land", [], [], [], tokens, (party, 0))


def at(circle, **of_each_road):
    roads = [ChoiceView({"do": "go", "to": to}, Text(""), [], None, None, None, None, []) for to in neighbours(circle)]
    prompt = PromptView("travelling", "player", Text(""), [replace(road, **of_each_road) for road in roads])
    return View("player", None, Text(""), Text(""), 1, 6, False, [], 5, [], [], ring(circle), None, prompt)


@pytest.fixture
def journey():
    journey = Journey()
    journey.destination = 3, 0
    return journey


def test_a_route_goes_the_short_way_round():
    found = {route.goal.id: (route.moves, route.first) for route in shortest_routes(ring(1)).values()}
    assert found == {1: (0, 1), 2: (1, 2), 3: (2, 2), 4: (2, 5), 5: (1, 5)}


@pytest.mark.parametrize(("penalty", "moves", "first"), [(0, 2, 2), (12, 3, 5)])
def test_a_penalty_sends_a_route_round_hazards(penalty, moves, first):
    assert shortest_routes(ring(1, hazards=[2]), penalty)[3, 0][1:] == (moves, first)


@pytest.mark.parametrize(("destination", "listed"), [(None, [5, 3]), ((3, 0), [3, 5])])
def test_other_places_are_listed_by_distance_after_the_destination(destination, listed):
    assert [route.goal.id for route in routes_to_places(ring(1, place=[1, 3], site=[5]), destination)] == listed


@pytest.mark.parametrize(
    ("kind", "text_id", "goes_on"),
    [
        ("heading", "news.day", True),
        ("roll", "a roll", True),
        ("chat", "ui.net.chat", True),
        ("story", "a passage", False),
        ("gain", "a find", False),
        ("harm", "a wound", False),
    ],
)
def test_a_journey_stops_when_something_happens(journey, kind, text_id, goes_on):
    road = journey.road_to_take_unasked(at(2), [SETS_OUT, News(kind, Text(text_id))])
    assert (road and road.command) == ({"do": "go", "to": 3} if goes_on else None)


@pytest.mark.parametrize("road", [{"barred": Text("no")}, {"warning": Text("!")}, {"detail": Text("detail.lurking")}])
def test_a_journey_stops_before_a_road_that_needs_a_decision(journey, road):
    assert journey.road_to_take_unasked(at(2, **road), [SETS_OUT]) is None
    assert journey.next_road(at(2, **road)).command["to"] == 3


@pytest.mark.parametrize(("start", "to", "destination"), [(1, 2, (3, 0)), (1, 5, None), (2, 3, None)])
def test_the_destination_is_kept_until_it_is_reached_or_another_road_is_taken(journey, start, to, destination):
    journey.update(at(start), {"do": "go", "to": to}, at(to))
    assert journey.destination == destination
