"""Direct3D 9 empties the textures that hold the text whenever the window is resized."""

from contextlib import closing

import pytest
from tcod.cffi import ffi, lib
from tcod.sdl.render import Renderer

from engine.window.display import Display
from engine.window.input import Redraw
from engine.window.sdl_window import FIRST_SIZE, SdlWindow
from game.ui.window.look.typeface import TYPEFACE


@pytest.mark.parametrize("reset", ["SDL_EVENT_RENDER_TARGETS_RESET", "SDL_EVENT_RENDER_DEVICE_RESET"])
def test_all_is_drawn_again_when_textures_are_lost(shell, monkeypatch, reset):
    made, new_texture = [], Renderer.new_texture

    def noted(renderer, *size, **options):
        texture = new_texture(renderer, *size, **options)
        if options.get("access") == lib.SDL_TEXTUREACCESS_TARGET:
            made.append(texture)
        return texture

    monkeypatch.setattr(Renderer, "new_texture", noted)
    with closing(Display(sdl_window := SdlWindow("", FIRST_SIZE, off_screen=True), TYPEFACE)) as display:
        shell.stage.metrics = display.metrics
        whole = display.photograph(shell.stage.draw()).tobytes()
        display.wait(0)
        while made:
            with sdl_window.renderer.set_render_target(made.pop()):
                sdl_window.renderer.draw_color = (0, 0, 0, 0)
                sdl_window.renderer.clear()
        is_whole = [display.photograph(shell.stage.draw()).tobytes() == whole]
        for kind in (getattr(lib, reset), lib.SDL_EVENT_USER):  # The second takes over tcod's one buffer.
            lib.SDL_PushEvent(ffi.new("SDL_Event*", {"type": kind}))
        inputs = display.wait(0)
        is_whole.append(display.photograph(shell.stage.draw()).tobytes() == whole)
        made.clear()  # They must go before their renderer.
    assert (is_whole, inputs) == ([False, True], [Redraw()])
