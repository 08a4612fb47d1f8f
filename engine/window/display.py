"""Shows a canvas in a window, and collects input."""

import contextlib
import math
import time
from collections.abc import Callable, Hashable

import numpy as np
import tcod.event
from PIL import Image
from tcod.cffi import ffi, lib
from tcod.console import Console
from tcod.render import SDLConsoleRender, SDLTilesetAtlas
from tcod.sdl.render import BlendMode, Texture

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.font import Glyphs, Typeface
from engine.window.drawing.geometry import Metrics
from engine.window.drawing.layers import Backing, Picture, Raster, Stamps, Tiles
from engine.window.drawing.pixels import Pixels
from engine.window.input import Input, Redraw, translate
from engine.window.sdl_window import SdlWindow

SIGNAL_CHECK_SECONDS = 0.25
"""Python sees Ctrl-C only between waits."""
SETTLING_SECONDS = 0.5
"""A window that has been left alone for so long is no longer being dragged or maximised."""
TEXTURES_LOST = (lib.SDL_EVENT_RENDER_TARGETS_RESET, lib.SDL_EVENT_RENDER_DEVICE_RESET)
"""Direct3D 9 empties textures at every resize, and any driver may when it restarts."""
PLACEMENT_CHANGED = (lib.SDL_EVENT_WINDOW_MOVED, lib.SDL_EVENT_WINDOW_RESIZED)
WINDOWS_OF_PICTURES_KEPT = 2
"""By their area. One frame seldom needs more than one."""


class Display:
    """Draws canvases in an SDL window and reads its input. Closing it closes the window."""

    def __init__(self, sdl_window: SdlWindow, typeface: Typeface) -> None:
        self._sdl_window, self.window, self._renderer = sdl_window, sdl_window.window, sdl_window.renderer
        self._typeface = typeface
        self._glyphs: dict[tuple[int, int], tuple[Glyphs, SDLConsoleRender]] = {}
        self._pictures: dict[Hashable, tuple[Texture, int, int]] = {}
        self._shown: Metrics | None = None
        self._settles_at = math.inf

    @property
    def metrics(self) -> Metrics:
        return Metrics.fitting(*self._renderer.output_size, lib.SDL_GetWindowDisplayScale(self.window.p) or 1.0)

    def wait(self, seconds: float) -> list[Input]:
        """Return all the input that has come, or nothing after so many seconds at most."""
        events: list[tcod.event.Event] = []
        has_lost_textures = False
        # tcod cuts typed text at 32 bytes, even in the middle of a letter.
        with contextlib.suppress(UnicodeDecodeError):
            for event in tcod.event.wait(max(0.001, min(seconds, SIGNAL_CHECK_SECONDS))):
                # tcod reuses `sdl_event` for the next event, so its type must be read now.
                kind = event.sdl_event.type if event.sdl_event else None
                has_lost_textures |= kind in TEXTURES_LOST
                if kind in PLACEMENT_CHANGED:
                    self._settles_at = time.monotonic() + SETTLING_SECONDS
                events.append(event)
        if time.monotonic() >= self._settles_at:
            self.remember_placement()
        metrics = self.metrics
        inputs = translate(events, lambda x, y: metrics.cell_at(*self._renderer.coordinates_from_window((x, y))))
        if has_lost_textures:
            self._drop_textures()
            inputs.append(Redraw())
        return inputs

    def wake(self) -> None:
        """End a `wait`. It alone may be called from another thread."""
        lib.SDL_PushEvent(ffi.new("SDL_Event*", {"type": lib.SDL_EVENT_WINDOW_EXPOSED}))

    def show(self, canvas: Canvas) -> None:
        self._compose(canvas)
        self._renderer.present()

    def photograph(self, canvas: Canvas) -> Image.Image:
        self._compose(canvas)
        return Image.fromarray(self._renderer.read_pixels()).convert("RGB")

    def toggle_full_screen(self) -> None:
        self._sdl_window.placer.toggle_full_screen()

    def remember_placement(self) -> None:
        self._settles_at = math.inf
        self._sdl_window.placer.remember()

    def copy(self, text: str) -> None:
        lib.SDL_SetClipboardText(text.encode())

    def paste(self) -> str:
        text = ffi.gc(lib.SDL_GetClipboardText(), lib.SDL_free)
        return bytes(ffi.string(text)).decode(errors="replace")

    def close(self) -> None:
        self.remember_placement()
        self._drop_textures()  # SDL frees them with their renderer, so they must go first.
        self._sdl_window.close()

    def _drop_textures(self) -> None:
        self._glyphs.clear()
        self._pictures.clear()

    def _compose(self, canvas: Canvas) -> None:
        renderer, metrics = self._renderer, canvas.metrics
        if metrics != self._shown:
            self._shown = metrics
            self._drop_textures()
        # First, as turning to another target waits for all that has been drawn so far.
        text = self._rendered(canvas.console, metrics.cell_width, metrics.cell_height)
        renderer.draw_color = (*canvas.margin, 255)
        renderer.clear()
        for layer in canvas.underlay:
            if isinstance(layer, Tiles):
                place = metrics.pixels(layer.rect)
                # Whole cells may be larger than the tiles, which would be stretched to fill them.
                width, height = layer.console.width * layer.side, layer.console.height * layer.side
                place = place._replace(width=min(place.width, width), height=min(place.height, height))
                texture = self._rendered(layer.console, layer.side, layer.side)
                renderer.copy(texture, (0, 0, place.width, place.height), place)
            elif isinstance(layer, Raster):
                self._place_raster(layer, metrics)
            elif isinstance(layer, Stamps):
                self._place_stamps(layer, metrics)
            elif isinstance(layer, Backing):
                self._place_backing(layer, metrics)
            else:
                self._place_picture(layer, metrics)
        text.blend_mode = BlendMode.BLEND
        lib.SDL_SetTextureScaleMode(text.p, lib.SDL_SCALEMODE_NEAREST)
        for place in map(metrics.pixels, canvas.written_parts()):
            renderer.copy(text, (place.x - metrics.left, place.y - metrics.top, place.width, place.height), place)

    def _rendered(self, console: Console, width: int, height: int) -> Texture:
        if (width, height) not in self._glyphs:
            glyphs = Glyphs(self._typeface, width, height)
            glyphs.provide(console.ch)
            self._glyphs[width, height] = glyphs, SDLConsoleRender(SDLTilesetAtlas(self._renderer, glyphs.tileset))
        glyphs, render = self._glyphs[width, height]
        glyphs.provide(console.ch)
        return render.render(console)

    def _place_backing(self, backing: Backing, metrics: Metrics) -> None:
        red, green, blue, opacity = backing.pixels[0, 0].tolist()
        if opacity == 255 and (backing.pixels == backing.pixels[0, 0]).all():
            self._renderer.draw_color = red, green, blue, opacity
            self._renderer.fill_rect(metrics.pixels(backing.rect))
        else:
            self._renderer.copy(self._uploaded(backing.pixels), dest=metrics.pixels(backing.rect))

    def _place_picture(self, picture: Picture, metrics: Metrics) -> None:
        place = metrics.pixels(picture.rect)
        texture = self._painted(picture.paint, (*picture.subject, place.width, place.height))[0]
        self._renderer.copy(texture, dest=place._replace(x=place.x + picture.shift[0], y=place.y + picture.shift[1]))

    def _place_stamps(self, layer: Stamps, metrics: Metrics) -> None:
        place, renderer, box = metrics.pixels(layer.rect), self._renderer.p, ffi.new("SDL_FRect*")
        lib.SDL_SetRenderClipRect(renderer, ffi.new("SDL_Rect*", tuple(place)))
        for stamp in layer.stamps:
            texture, width, height = self._painted(stamp.paint, stamp.subject)
            box[0] = place.x + round(stamp.x) - width // 2, place.y + round(stamp.y) - height // 2, width, height
            lib.SDL_SetTextureAlphaModFloat(texture.p, stamp.opacity)
            lib.SDL_RenderTexture(renderer, texture.p, ffi.NULL, box)
        lib.SDL_SetRenderClipRect(renderer, ffi.NULL)

    def _painted(self, paint: Callable[..., Image.Image], subject: tuple[Hashable, ...]) -> tuple[Texture, int, int]:
        """Return the texture of a picture and its size, painting it unless it is among those last used."""
        kept = self._pictures.pop(key := (paint, subject), None)
        if kept is None:
            image = paint(*subject)
            kept = self._uploaded(np.array(image)), image.width, image.height
            self._make_room_for(image.width * image.height)
        self._pictures[key] = kept
        return kept

    def _make_room_for(self, area: int) -> None:
        most = WINDOWS_OF_PICTURES_KEPT * math.prod(self._renderer.output_size)
        area += sum(width * height for _, width, height in self._pictures.values())
        while self._pictures and area > most:
            _, width, height = self._pictures.pop(next(iter(self._pictures)))
            area -= width * height

    def _place_raster(self, raster: Raster, metrics: Metrics) -> None:
        place, (height, width) = metrics.pixels(raster.rect), raster.pixels.shape[:2]
        texture = self._uploaded(raster.pixels, is_smooth=raster.zoom % 1 != 0)
        lib.SDL_SetRenderClipRect(self._renderer.p, ffi.new("SDL_Rect*", tuple(place)))
        self._renderer.copy(texture, dest=(place.x, place.y, width * raster.zoom, height * raster.zoom))
        lib.SDL_SetRenderClipRect(self._renderer.p, ffi.NULL)

    def _uploaded(self, pixels: Pixels, *, is_smooth: bool = False) -> Texture:
        texture = self._renderer.upload_texture(np.ascontiguousarray(pixels))
        texture.blend_mode = BlendMode.BLEND
        lib.SDL_SetTextureScaleMode(texture.p, lib.SDL_SCALEMODE_LINEAR if is_smooth else lib.SDL_SCALEMODE_NEAREST)
        return texture
