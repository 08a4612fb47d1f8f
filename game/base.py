"""The code of the base pack, registered the way any mod's is."""

import importlib
import pkgutil
from types import ModuleType

from engine import Registry
from game import components, content
from game.sheets.cards import read_sheet
from game.systems import beginning, chronicle, conditions, events, journal, places, renaming, seats, story
from game.systems.castle import changing, chests, doors, gate, noise, walking, watch
from game.systems.combat import arena, armour, auto, battle, blows, flight, hazards, hits, luck, meetings, scene_fights
from game.systems.combat.abilities import aim, growth, hides, lookup, timing, touches, wariness
from game.systems.gm import adviser as gm_adviser
from game.systems.gm import doors as gm_doors
from game.systems.gm import gifts, reins, rolls, voice
from game.systems.gm import hazards as gm_hazards
from game.systems.goods import carrying, gambling, impounding, packs, trade
from game.systems.heroes import companions, levels, muster, party, wounds
from game.systems.land import days, encounters, omens, services, travel
from game.systems.magic import adviser, casting, in_battle, insight, on_hazards, on_heroes, using
from game.view import bestiary, looking
from game.view import chronicle as chronicle_view
from game.view import gm as gm_view


def setup(registry: Registry) -> None:
    registry.add(*_modules_of(content), *_modules_of(components))
    registry.readers[".csv"] = read_sheet
    # Choices are listed in this order, so what is wanted most often comes first.
    registry.add(events, places, story, conditions, journal, muster, levels, meetings, blows)
    registry.add(gate, travel, walking, chests, doors, watch)
    registry.add(trade, gambling, services, days, casting, using, flight, battle, auto, insight, adviser)
    registry.add(party, seats, packs, wounds, carrying, armour, hits, luck, hazards)
    registry.add(scene_fights, changing, noise, impounding, companions, encounters, omens, bestiary)
    registry.add(lookup, aim, hides, touches, growth, timing, wariness)
    registry.add(on_hazards, on_heroes, in_battle, beginning, arena, looking)
    registry.add(chronicle, chronicle_view, gm_view, renaming)
    registry.add(
        reins.ReinSystem, gm_adviser, gm_hazards.DirectingSystem, voice, gm_hazards, rolls, gifts, gm_doors, reins
    )


def _modules_of(package: ModuleType) -> list[ModuleType]:
    names = sorted(module.name for module in pkgutil.iter_modules(package.__path__))
    return [importlib.import_module(f"{package.__name__}.{name}") for name in names]
