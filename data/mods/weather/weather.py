"""Each morning brings its weather. Rain and snow slow some roads, and fog spoils any shot under the sky."""

from dataclasses import dataclass

from engine import ROOT, Registry, System, Text, World, component, on, text
from game import Crossing, HitCheck, NewDay, Panel, PanelRow, Showing, is_outdoors, terrain_of

BY_TERRAIN = {
    "meadow": ("clear", "clear", "clear", "rain"),
    "forest": ("clear", "clear", "rain", "fog"),
    "hills": ("clear", "clear", "snow", "fog"),
    "marsh": ("clear", "rain", "fog", "fog"),
}
SLOWS = {"rain": ("meadow", "marsh"), "snow": ("hills", "forest")}
FOG_PENALTY = -3


@component("weather.Weather")
@dataclass(frozen=True, slots=True)
class Weather:
    """On the root."""

    kind: str = "clear"


def weather_of(world: World) -> str:
    return (world.find(ROOT, Weather) or Weather()).kind


def name_of_weather(world: World) -> Text:
    return text(f"weather.{weather_of(world)}")


class WeatherSystem(System):
    @on(NewDay)
    def change(self, world: World, _morning: NewDay) -> None:
        kinds, before = BY_TERRAIN[terrain_of(world) or "meadow"], weather_of(world)
        world.set(ROOT, Weather(kind := kinds[world.random("weather", len(kinds))]))
        if kind != before and is_outdoors(world):
            world.tell(text(f"weather.{kind}.comes"), "story")

    @on(Crossing)
    def slow(self, world: World, crossing: Crossing) -> None:
        if crossing.terrain in SLOWS.get(weather_of(world), ()):
            crossing.add(name_of_weather(world), 1)

    @on(HitCheck)
    def blind(self, world: World, check: HitCheck) -> None:
        if check.reach == "missile" and weather_of(world) == "fog" and is_outdoors(world):
            check.add(name_of_weather(world), FOG_PENALTY)

    @on(Showing)
    def show(self, world: World, showing: Showing) -> None:
        if terrain_of(world) and is_outdoors(world):
            row = PanelRow(name_of_weather(world), text(f"weather.{weather_of(world)}.does"))
            showing.panels.append(Panel(text("weather.panel"), [row]))


def setup(registry: Registry) -> None:
    registry.add(Weather, WeatherSystem)
