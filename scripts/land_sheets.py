"""A picture of a seed's whole land, for contact sheets."""

from contextlib import closing

import numpy as np
from PIL import Image

from engine.packs.loading import Rules
from engine.window.drawing.geometry import Rect
from game.client.content.art import SPRITE_SIDE as SIDE
from game.client.settings import LookName
from game.rules.land.view import dark_on, land_view
from game.session.game_session import GameSession
from game.ui.window.look.gallery import Gallery
from game.ui.window.look.typeface import TYPEFACE
from game.ui.window.map.painting import MapPicture, in_letters, in_pixels


def land_picture(rules: Rules, seed: str, look: LookName, day: int = 1) -> Image.Image:
    """Return the land as the window's whole map paints it on that day, without the names."""
    with closing(GameSession.begin(rules, seed, {})) as game:
        view = land_view(game.session.world, [])
        view.dark = dark_on(game.session.world, day)
    window = Rect(0, 0, len(view.rows[0]), len(view.rows))
    picture = MapPicture(Gallery(rules.content, look), window, "day", None, 0, is_far=True)
    if look != "letters":
        return Image.fromarray(in_pixels(view, picture)).convert("RGB")
    console = in_letters(view, picture)
    covers = {
        code: np.asarray(TYPEFACE.tile(code, SIDE, SIDE))[..., 3:] / 255 for code in np.unique(console.ch).tolist()
    }
    cover = np.array([[covers[code] for code in row] for row in console.ch.tolist()])
    cells = console.bg[:, :, None, None] * (1 - cover) + console.fg[:, :, None, None] * cover
    return Image.fromarray(cells.astype(np.uint8).swapaxes(1, 2).reshape(window.height * SIDE, -1, 3))
