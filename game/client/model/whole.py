"""The whole view."""

from msgspec import Struct

from engine.texts.catalogue import Text
from game.client.model.battles import BattleView
from game.client.model.heroes import CandidateView, HeroView, TraitView
from game.client.model.maps import MapView, SceneryView
from game.client.model.mods import Panel
from game.client.model.prompts import PromptView
from game.client.model.story import EntryView, OmenView, SignView


class View(Struct):
    """All that one seat is shown. `prompt` is None once the game is over, and `map` while the party is made."""

    seat: str
    outcome: str | None
    place: Text
    goal: Text
    day: int
    moves_left: int
    night: bool
    seals: list[Text]
    seals_needed: int
    party: list[HeroView]
    candidates: list[CandidateView]
    map: MapView | None
    battle: BattleView | None
    prompt: PromptView | None
    options: dict[str, str] = {}
    companions: list[Text] = []
    journal: list[EntryView] = []
    omens: list[OmenView] = []
    panels: list[Panel] = []
    scenery: SceneryView | None = None
    sign: SignView | None = None
    burdens: list[TraitView] = []
    boons_on_offer: list[TraitView] = []

    def journal_entries(self, kind: str) -> list[EntryView]:
        """Return the entries of one kind, latest first."""
        return [entry for entry in reversed(self.journal) if entry.kind == kind]
