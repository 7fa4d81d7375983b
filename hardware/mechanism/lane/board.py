"""The lane's wooden board, and the stock modules that are screwed or stuck to it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from build123d import Compound, Location, Pos, Rot

from hardware.mechanism import boards, case, deck
from hardware.mechanism import layout as at
from hardware.mechanism.lane import places
from hardware.mechanism.lane.places import FLOOR, SKIN
from hardware.mechanism.part import BLUE, DARK, GREEN, NAVY, STEEL, WHITE, WOOD, Part, Piece
from hardware.mechanism.screws import wood_screw
from hardware.mechanism.shapes import Point, Point3, about, block, rod, rod_y, solid, turned
from hardware.wiring import lane, parts

X, Y, _THICKNESS = about(places.MIDDLE, 300), (-150.0, 50.0), 18.0
_RAISED, _PCB = FLOOR + boards.SPACER_HEIGHT, 1.6

#: A PCA9685 module. Its servo headers face the lane, with channel 0 on the right.
SERVO_BOARD_PLACE = Pos(-8, -52, _RAISED)
_SERVO_BOARD_HOLES = tuple(product(about(0, 55.9), about(0, 19)))
BREADBOARD_PLACE = Pos(92, -62, FLOOR)
_BREADBOARD_HEIGHT, _ROW = 9.0, 2.54
#: Its sockets face the board's front and left edges.
PI_PLACE = Pos(-127, -76, _RAISED) * Rot(0, 0, -90)
MATRIX_PLACE, _MATRIX_SIZE = Pos(places.MIDDLE, -115, FLOOR + 6), 65.0
BUTTONS = {"repair": (places.MIDDLE - 71, -128.0), "go": (places.MIDDLE + 71, -128.0)}
#: A button's push-on tabs and the bend of its lead need this much height.
_STAND_TOP = FLOOR + 48
_STAND_SCREWS = (-19.5, 0.0), (19.5, 0.0)
#: A clip is drawn from the edge that it holds.
_CLIP_SCREW, _CLIP_TOP, CLIP_CHANNEL = (9.5, 0.0), FLOOR + 3.6, 4.0
SUPPLY_CLIP = Pos(112, -96) * Rot(0, 0, -90)


def point(place: Location, x: float, y: float, z: float = 0) -> Point3:
    x, y, z = (place * Pos(x, y, z)).position
    return x, y, z


def servo_plug(channel: int) -> Point3:
    """Where the lead leaves it."""
    return point(SERVO_BOARD_PLACE, 23 - _ROW * channel, 8.5, _PCB + 17)


def _servo_board() -> Compound:
    return solid(
        block(about(0, 62.5), about(0, 25.4), (0, _PCB)),
        *(block(about(x, 10), (4.7, 12.3), (_PCB, _PCB + 9)) for x in (-19.2, -6.4, 6.4, 19.2)),
        block(about(0, 8), (-12, -5), (_PCB, _PCB + 9)),
        block((28, 37), about(0, 14), (_PCB, _PCB + 2.5)),
        rod(8, (_PCB, _PCB + 12), (16, -7)),
        cut=[rod(2.5, (0, _PCB), hole) for hole in _SERVO_BOARD_HOLES],
    )


def row_x(row: float) -> float:
    """Of a row of the breadboard. Row 1 is on the right, where a Pico's USB lead leaves."""
    return (15.5 - row) * _ROW


def _legged(
    part: parts.Part, rows: tuple[int, int], y: float, diameter: float, colour: str
) -> Part:
    """A small part that stands in two rows of the breadboard."""
    left, right = sorted(map(row_x, rows))
    z = _BREADBOARD_HEIGHT, _BREADBOARD_HEIGHT + 7
    body = block((left + 0.8, right - 0.8), about(y, diameter), about(z[1], diameter))
    bridge = block((left - 0.3, right + 0.3), about(y, 0.6), about(z[1], 0.6))
    legs = (block(about(x, 0.6), about(y, 0.6), z) for x in (left, right))
    return Part(part.name, "electronic", solid(body, bridge, *legs), colour)


def _pico() -> Compound:
    z = _BREADBOARD_HEIGHT + 2.5
    headers = (
        block((row_x(20.5), row_x(0.5)), about(y, 2.5), (_BREADBOARD_HEIGHT, z))
        for y in about(0, 7 * _ROW)
    )
    usb = block((row_x(2.5), row_x(0)), about(0, 8), (z + 1, z + 3.6))
    return solid(block((row_x(20.5), row_x(0.5)), about(0, 21), (z, z + 1)), *headers, usb)


def _leds() -> Compound:
    places_on_side = [(n - 3.5) * _MATRIX_SIZE / 8 for n in range(8)]
    spots = product(places_on_side, repeat=2)
    return solid(*(block(about(x, 5), about(y, 5), (_PCB, _PCB + 1.6)) for x, y in spots))


def _clip() -> Compound:
    """Its groove takes a board's edge, short of the LEDs. Its channel pinches a lead instead."""
    y, groove = about(0, 10), (MATRIX_PLACE.position.Z, MATRIX_PLACE.position.Z + _PCB + 0.2)
    return solid(
        block((-1, 13), y, (FLOOR, _CLIP_TOP)),
        block((-1, 2), y, (FLOOR, groove[1] + 1.2)),
        cut=[
            block((-1, 0), y, groove),
            block(about(CLIP_CHANNEL, 4), y, (FLOOR, FLOOR + 1.8)),
            rod(at.M2_PASS + 0.2, (FLOOR, _CLIP_TOP), _CLIP_SCREW),
        ],
    )


def _stand() -> Compound:
    """A tube that narrows to the panel which a button's clips expect. Its lead leaves behind."""
    bore, hole, top = 14.0, 12.05, _STAND_TOP
    outside = (bore + SKIN, FLOOR), (bore + SKIN, top), (hole, top)
    tube = turned((bore, FLOOR), *outside, (hole, top - 2), (bore, top - 4))
    foot = FLOOR, FLOOR + 1.8
    return solid(
        tube,
        solid(rod(2 * bore + 3.4, foot), cut=[rod(2 * bore, foot)]),
        *(block((side * 14.2, side * 23), about(0, 8), foot) for side in (-1, 1)),
        cut=[
            rod_y(8, (0, 20), 0, FLOOR),
            *(rod(at.M2_PASS + 0.2, foot, hole) for hole in _STAND_SCREWS),
        ],
    )


BOARD = Part("Wooden board", "bought", block(X, Y, (FLOOR - _THICKNESS, FLOOR)), WOOD)
SERVO_BOARD = Part(parts.SERVO_BOARD.name, "electronic", _servo_board(), BLUE)
BREADBOARD = Part(
    parts.BREADBOARD.name,
    "electronic",
    block(about(0, 82), about(0, 55), (0, _BREADBOARD_HEIGHT)),
    WHITE,
)
_SMALL_PARTS = (
    _legged(parts.LEADED_FUSE, lane.FUSE_ROWS, 8.9, 3.4, "#e0a526"),
    _legged(parts.RECTIFIER, lane.DIODE_ROWS, 14.0, 2.7, DARK),
    _legged(parts.LEADED_RESISTOR, lane.RESISTOR_ROWS, -8.9, 2.4, STEEL),
)
PICO = replace(boards.PICO, shape=_pico(), colour=GREEN)
MATRIX = Part(
    parts.MATRIX.name,
    "electronic",
    block(about(0, _MATRIX_SIZE), about(0, _MATRIX_SIZE), (0, _PCB)),
    DARK,
)
_LEDS = Part("LEDs", "included", _leds(), WHITE)
CLIP = Part("lane-clip", "printed", _clip(), NAVY)
STAND = Part("lane-button-stand", "printed", _stand(), NAVY)


def bare() -> list[Piece]:
    corners = product((X[0] + 16, X[1] - 16), (Y[0] + 16, Y[1] - 16))
    down = FLOOR - _THICKNESS - case.FOOT.shape.bounding_box().max.Z
    return [BOARD.at(), *(case.FOOT.at(Pos(x, y, down), (0, 0, -25)) for x, y in corners)]


def _on_spacers(place: Location, holes: tuple[Point, ...], *modules: Part) -> Iterator[Piece]:
    spots = [point(place, *hole)[:2] for hole in holes]
    yield from (boards.SPACER.at(Pos(*spot, FLOOR), (0, 0, 10)) for spot in spots)
    yield from (module.at(place, (0, 0, 25)) for module in modules)
    yield from (wood_screw((*spot, _RAISED + _PCB), out=55) for spot in spots)


def _clip_at(place: Location) -> list[Piece]:
    return [CLIP.at(place), wood_screw(point(place, *_CLIP_SCREW, _CLIP_TOP))]


def servo_board() -> list[Piece]:
    module = _on_spacers(SERVO_BOARD_PLACE, _SERVO_BOARD_HOLES, SERVO_BOARD)
    return [*module, *_clip_at(SUPPLY_CLIP)]


def breadboard() -> list[Piece]:
    return [part.at(BREADBOARD_PLACE) for part in (BREADBOARD, *_SMALL_PARTS)]


def pi() -> list[Piece]:
    modules = boards.bare(boards.PI), boards.plugs(boards.PI)
    return list(_on_spacers(PI_PLACE, boards.PI.holes, *modules))


def readouts() -> Iterator[Piece]:
    yield from (part.at(MATRIX_PLACE) for part in (MATRIX, _LEDS))
    x, y, _ = MATRIX_PLACE.position
    for turn in 0, 180:
        yield from _clip_at(Pos(x, y) * Rot(0, 0, turn) * Pos(_MATRIX_SIZE / 2, 0))
    for x, y in BUTTONS.values():
        yield STAND.at(Pos(x, y))
        yield from (wood_screw((x + dx, y + dy, FLOOR + 1.8)) for dx, dy in _STAND_SCREWS)
        yield deck.BUTTON.at(Pos(x, y, _STAND_TOP), (0, 0, 40))
