"""Registers the wild land: its content shapes, how it is dealt, and its systems."""

from engine import Registry
from game.rules.wild import components, content, dealing, rebuilding, rings, signposts, signs, time_in_sites
from game.rules.wild.holds import content as hold_content
from game.rules.wild.holds import drawing_checks


def setup(registry: Registry) -> None:
    registry.add(content, hold_content, components, rebuilding, rings, signs, signposts, time_in_sites)
    registry.dealers[components.Deal] = dealing.deal
    registry.generators += [dealing.holds, rebuilding.rebuilt_castles, signs.regions_under_the_sign]
    registry.entry_checks["signs"] = signs.sign_mistakes
    checks = {
        "set_pieces": drawing_checks.set_piece_mistakes,
        "hold_rooms": drawing_checks.theme_room_mistakes,
        "masters": drawing_checks.master_mistakes,
    }
    registry.entry_checks |= checks
    registry.checks_rest_on |= dict.fromkeys(checks, (*registry.checks_rest_on["adventures"], "hold_themes"))
    registry.entry_checks["rebuildings"] = rebuilding.rebuilding_mistakes
    registry.checks_rest_on["rebuildings"] = (*registry.checks_rest_on["adventures"], "adventures")
