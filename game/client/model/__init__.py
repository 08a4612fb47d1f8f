"""What a seat is shown. The window, the bots, the film and the network see this and nothing else of a game.

Risk points and damage are in printed units. A value that the seat may not know is None.
"""

from game.client.model.battles import (
    BattlefieldView,
    BattleView,
    FighterView,
    IntentView,
    MoveView,
    PreviewView,
    RiskView,
    StandingView,
    SurfaceView,
)
from game.client.model.gm_book import BranchView, FloorView, GmBookView, GoodsView, OutcomeView, PageView, RoomView
from game.client.model.heroes import CandidateView, HeroView, ItemView, QualityView, SpellView, TraitView
from game.client.model.maps import (
    BadgeView,
    DarkView,
    FollowerView,
    LookView,
    MapView,
    OverlayView,
    SceneryView,
    SiteView,
    TileView,
    TokenView,
    WalkWarning,
)
from game.client.model.mods import Panel, PanelRow
from game.client.model.prompts import ChoiceView, FieldView, ModifierView, OddsView, PromptView
from game.client.model.story import ChronicleView, DeedView, EntryView, OmenView, SignView, TallyView
from game.client.model.units import FIRST_TILE, UNSEEN, Command, Number, Spot
from game.client.model.whole import View

__all__ = [
    "FIRST_TILE",
    "UNSEEN",
    "BadgeView",
    "BattleView",
    "BattlefieldView",
    "BranchView",
    "CandidateView",
    "ChoiceView",
    "ChronicleView",
    "Command",
    "DarkView",
    "DeedView",
    "EntryView",
    "FieldView",
    "FighterView",
    "FloorView",
    "FollowerView",
    "GmBookView",
    "GoodsView",
    "HeroView",
    "IntentView",
    "ItemView",
    "LookView",
    "MapView",
    "ModifierView",
    "MoveView",
    "Number",
    "OddsView",
    "OmenView",
    "OutcomeView",
    "OverlayView",
    "PageView",
    "Panel",
    "PanelRow",
    "PreviewView",
    "PromptView",
    "QualityView",
    "RiskView",
    "RoomView",
    "SceneryView",
    "SignView",
    "SiteView",
    "SpellView",
    "Spot",
    "StandingView",
    "SurfaceView",
    "TallyView",
    "TileView",
    "TokenView",
    "TraitView",
    "View",
    "WalkWarning",
]
