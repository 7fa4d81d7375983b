"""The way that each of the lane's leads takes, as the guide has it taped."""

from collections.abc import Iterator
from functools import cache

from hardware.mechanism import layout as at
from hardware.mechanism import pins, sensors
from hardware.mechanism.lane import board, frame, places
from hardware.mechanism.lane.board import BREADBOARD_PLACE, SERVO_BOARD_PLACE, point
from hardware.mechanism.lane.places import DOOR_X, FLOOR, PIN_X
from hardware.mechanism.leads import COLOURS, Lead
from hardware.mechanism.shapes import Point3
from hardware.wiring import lane
from hardware.wiring.parts import Build
from sonarbox.box.pinout import SERVO_CHANNEL

#: Leads lie on the board, and arch over the modules at this height.
_FLAT, _ARCH = FLOOR + 1, FLOOR + 36
#: A switch's wires come down just inside the ladder's rear beam, each at this x.
_SWITCHES = {
    "home": (frame.HOME_SWITCH, places.HOME + 6),
    "lid": (frame.LID_SWITCH, PIN_X["r1s2"] + 9),
    "end": (frame.END_SWITCH, places.END + 1),
}
_BEAM_Y = 24.0


def _through_the_door(start_x: float, start_y: float, place: int) -> list[Point3]:
    """Side by side, in the order in which they come from the left."""
    x = DOOR_X + 5 * (place - 3)
    return [(start_x, start_y, _FLAT), (x, -20, _FLAT), (x, -33, _FLAT)]


def _servos() -> Iterator[Lead]:
    dx, dy, z = pins.LEAD_EXIT
    for (slot, x), place in zip(PIN_X.items(), (1, 3, 4, 5), strict=True):
        plug = board.servo_plug(SERVO_CHANNEL[slot])
        points = [(x + dx, dy + 1, z), (x + dx, dy + 5, z - 3)]
        points += _through_the_door(x + dx, dy + 5, place)
        yield Lead(slot, COLOURS["servo"], [*points, (plug[0], -36, plug[2] + 4), plug])


def _to_the_host(host: Build, place: int) -> list[Point3]:
    """Down onto the host's header. The leads end side by side, not each on its own pin."""
    if host == "pi":
        x, y, z = point(board.PI_PLACE, -30 + 5 * place, 24.5, 25)
    else:
        x, y, z = point(BREADBOARD_PLACE, board.row_x(2 + 2 * place), 14, 10)
    return [(x, y, _ARCH + 2), (x, y, z)]


def _on_the_breadboard(row: int, y: float) -> list[Point3]:
    x, y, z = point(BREADBOARD_PLACE, board.row_x(row), y, 10)
    return [(x, y, z), (x, y, _ARCH - 6)]


def _switches(host: Build) -> Iterator[Lead]:
    for number, (name, (switch, x)) in enumerate(_SWITCHES.items()):
        lugs = sensors.terminal(switch)
        points = [lugs, (lugs[0], lugs[1], 40), (x, _BEAM_Y, at.PLATE_TOP + 12)]
        points += _through_the_door(x, _BEAM_Y, (0, 2, 6)[number])
        points += [(points[-1][0], -34, _ARCH), *_to_the_host(host, 2 + number)]
        yield Lead(name, COLOURS[name], points)


def _on_the_board(host: Build) -> Iterator[Lead]:
    for number, (name, (x, y)) in enumerate(board.BUTTONS.items()):
        points = [(x, y, FLOOR + 14), (x, y + 4, _FLAT), (x, y + 21, _FLAT), (x, y + 23, _ARCH)]
        yield Lead(name, COLOURS["other"], [*points, *_to_the_host(host, 5 + number)])
    x, y, z = point(SERVO_BOARD_PLACE, 38, 0, 3)
    bus = [(x, y, z), (x + 12, y, z), (x + 14, y, _ARCH), *_to_the_host(host, 1)]
    yield Lead("servo_board", COLOURS["encoder"], bus)
    feed = _on_the_breadboard(lane.FUSE_ROWS[0], 3.8) + _to_the_host(host, 7)
    yield Lead("matrix_feed", COLOURS["lid"], feed)
    x, y, z = point(board.MATRIX_PLACE, 20, 28, -1)
    pads = [(x, y, z), (x, y + 4, _FLAT), (x + 22, y + 8, _FLAT)]
    yield Lead("matrix", COLOURS["lid"], pads + _on_the_breadboard(lane.DIODE_ROWS[1], 3.8)[::-1])


def _to_the_outside(host: Build) -> Iterator[Lead]:
    x, y, z = point(SERVO_BOARD_PLACE, 0, -13, 5)
    _, clip_y, _ = point(board.SUPPLY_CLIP, board.CLIP_CHANNEL, 0)
    low = FLOOR + 0.9
    points = [(x, y, z), (x, y - 6, z), (x + 8, y - 10, low), (36, y - 10, low)]
    points += [(48, clip_y, low), (board.X[1] + 5, clip_y, low)]
    yield Lead("supply", COLOURS["power"], points, 0.85)
    if host == "pico":
        x, y, z = point(BREADBOARD_PLACE, board.row_x(-1), 0, 14)
        yield Lead("USB", COLOURS["power"], [(x, y, z), (board.X[1] + 15, y, z)], 1.8)


@cache
def leads(host: Build) -> dict[str, Lead]:
    found = (*_servos(), *_switches(host), *_on_the_board(host), *_to_the_outside(host))
    return {lead.name: lead for lead in found}
