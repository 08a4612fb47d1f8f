"""The baseline: a program that imports numpy and tcod, opens a window like the game's, and refills it at each key."""

import numpy as np
import tcod.console
import tcod.context
import tcod.event
import tcod.tileset

SIZE, CELL = (1280, 800), (10, 22)
LETTERS = range(33, 127)


def main() -> None:
    tileset, console = tcod.tileset.Tileset(*CELL), tcod.console.Console(SIZE[0] // CELL[0], SIZE[1] // CELL[1])
    pixels, cells = np.arange(CELL[0] * CELL[1]).reshape(CELL[::-1]), np.arange(console.ch.size)
    for code in LETTERS:
        tileset[code] = (pixels * code % 256).astype(np.uint8)
    with tcod.context.new(width=SIZE[0], height=SIZE[1], tileset=tileset, vsync=False) as context:
        context.present(console)
        while True:
            for event in tcod.event.wait(0.25):
                if isinstance(event, tcod.event.Quit):
                    return
                if isinstance(event, tcod.event.KeyDown):
                    cells += 1
                    console.ch[:] = LETTERS.start + cells.reshape(console.ch.shape) % len(LETTERS)
                    context.present(console)


if __name__ == "__main__":
    main()
