"""The play screen at a field that a test has drawn."""

from staged import StagedTable

from engine.window.drawing.layers import Stamps
from engine.window.input import Pointer
from game.ui.window.play.ending import GameActions
from game.ui.window.play.screen import Play


class FieldTable(StagedTable):
    """Gives the screen's commands to a `DrawnField`, and notes them."""

    def __init__(self, top, seat):
        super().__init__(top.session.rules, ())
        self.top, self.seat = top, seat or top.session.filmed_seat

    def view(self):
        return self.top.session.view(self.seat)

    def apply(self, command):
        self.commands.append(command)
        return list(self.top.session.apply(command, self.seat))

    def preview(self, command):
        return self.top.preview_of(command)


def sit_at(shell, top, seat=None):
    """Open the play screen, and return the list that its commands go to."""
    shell.game_session = FieldTable(top, seat)
    Play(shell, shell.game_session, GameActions(None, None, None)).open()
    return shell.game_session.commands


def done(commands):
    return [command["do"] for command in commands]


def point(shell, x, y, *, click=False):
    shell.stage.draw()
    shell.stage.receive(Pointer(*shell.stage.screens[-1].field.camera.cell_of(x + 0.5, y + 0.5), click=click))


def stamped(shell, paint):
    """The stamps of one kind in the present frame, each as the tile under its middle and its subject."""
    layers = [layer for layer in shell.stage.draw().underlay if isinstance(layer, Stamps)]
    camera = shell.stage.screens[-1].field.camera
    return [
        ((camera.left + int(one.x // camera.side), camera.top + int(one.y // camera.side)), one.subject)
        for layer in layers
        for one in layer.stamps
        if one.paint is paint
    ]
