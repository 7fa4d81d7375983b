"""A pin is a disc set off-centre on a servo's horn, so nothing slides and nothing can jam.

It turns across the lane. A strike pushes along the servo's shaft, and cannot turn a released servo.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import radians, sin

from build123d import Compound, Location, Pos, Rot

from hardware.mechanism import art
from hardware.mechanism import layout as at
from hardware.mechanism.part import (
    BLUE,
    BRASS,
    CORAL,
    DARK,
    NAVY,
    WHITE,
    WOOD,
    Part,
    Piece,
    Step,
)
from hardware.mechanism.screws import HORN_SCREW, SERVO_SCREW, driven, nut, screw
from hardware.mechanism.shapes import UP, Point, about, bar, block, rod, rod_x, solid
from sonarbox.box.dimensions import PIN_REACHES_BELL, PIN_STROKE
from sonarbox.rules.reef import SLOTS, place_of

#: From half height to either end of the stroke, which is 500 microseconds.
SWING_DEGREES = 45.0
#: From half height to a servo's own stops, with a horn that is one tooth out.
FULL_SWING_DEGREES = 100.0
RADIUS = at.PIN_RADIUS
THROW = PIN_STROKE / 2 / sin(radians(SWING_DEGREES))

# From a slot's middle. The shaft is to one side, so that the disc's top is mid-lane when it is up.
_SHAFT_Y, _SHAFT_Z = PIN_STROKE / 2, PIN_STROKE / 2 - RADIUS
# An SG90, along its shaft from the horn's outer face, and across.
_CASE_X, _EARS_X, _BOSS_X = (9.3, 32.0), (13.6, 16.1), (5.3, 9.3)
_CASE_Y = _SHAFT_Y - 5.4
_CASE_LENGTH, _CASE_WIDTH, _EARS_LENGTH = 22.8, 12.3, 32.3
_EAR_HOLES = about(_CASE_Y, 27.8)
_MOUNT_X = (_EARS_X[1], _EARS_X[1] + 9)
MOUNT_HOLES = tuple((sum(_MOUNT_X) / 2, y) for y in about(_CASE_Y, 30))
#: Where a lead leaves its servo, and the line between two rows' pins along which it is tied.
LEAD_EXIT, LEAD_Y = (_CASE_X[1] - 3, _CASE_Y + _CASE_LENGTH / 2, _SHAFT_Z), 26.5
#: A tie holds a row's leads just before each pin that they pass.
TIES = tuple(
    (x - 8, y + LEAD_Y) for x, y in (at.slot_xy(slot) for slot in SLOTS if place_of(slot) > 1)
)
PIEZO_XY = (at.OUTER_SLOT_X + 37.5, at.LANE_Y[2])
#: Lays a shape that was drawn about the z axis onto the shaft, with its x towards the player.
_ON_SHAFT = Rot(0, 90, 0) * Rot(0, 0, -90)


def _servo() -> Compound:
    z = about(_SHAFT_Z, _CASE_WIDTH)
    return solid(
        block(_CASE_X, about(_CASE_Y, _CASE_LENGTH), z),
        block(_EARS_X, about(_CASE_Y, _EARS_LENGTH), z),
        rod_x(11.8, _BOSS_X, _SHAFT_Y, _SHAFT_Z),
        rod_x(4.6, (2, _BOSS_X[0]), _SHAFT_Y, _SHAFT_Z),
        cut=[
            *(rod_x(2.2, _EARS_X, y, _SHAFT_Z) for y in _EAR_HOLES),
            rod_x(1.6, (2, 7), _SHAFT_Y, _SHAFT_Z),
        ],
    )


def _horn() -> Compound:
    arm = bar(4.6, (0, 0), (14, 0), (0, 1.5))
    return solid(rod(7, (0, 4.5)), arm, cut=[rod(4.8, (2, 4.5)), rod(2.3, (0, 2))])


def _pin() -> Compound:
    half = at.PIN_THICKNESS / 2
    pocket = [rod(7.5, (0, half)), bar(5.8, (0, 0), (15, 0), (0, half))]
    return solid(rod(2 * RADIUS, (-half, half), (THROW, 0)), cut=[*pocket, rod(5, (-half, half))])


def _mount() -> Compound:
    top, seat = at.PLATE_UNDER, _SHAFT_Z - _CASE_WIDTH / 2 - 0.3
    return solid(
        block(_MOUNT_X, about(_CASE_Y, 36), (seat - 3, top)),
        cut=[
            block(_MOUNT_X, about(_CASE_Y, _CASE_LENGTH + 0.6), (seat, top)),
            *(rod_x(at.M2_PILOT, _MOUNT_X, y, _SHAFT_Z) for y in _EAR_HOLES),
            *(rod(at.M3_PILOT, (top - 5, top), hole) for hole in MOUNT_HOLES),
        ],
    )


def _openings(x: float, y: float) -> Iterator[Compound]:
    """What a plate needs for one slot."""
    z = at.PLATE_UNDER, at.PLATE_TOP
    yield block(about(x, 8), (y - RADIUS - 2.5, y + RADIUS + 8.5), z)
    yield from (rod(at.M3_PASS, z, (x + dx, y + dy)) for dx, dy in MOUNT_HOLES)


def _plate() -> Compound:
    z = at.PLATE_UNDER, at.PLATE_TOP
    (left, _), *_, (right, _) = at.PLATE_POSTS
    return solid(
        block((left - 7, right + 12), (at.LANE_Y[3] - 26, at.LANE_Y[0] + 34), z),
        cut=[
            *(opening for slot in SLOTS for opening in _openings(*at.slot_xy(slot))),
            *(rod(at.M3_PASS, z, post) for post in at.PLATE_POSTS),
            *(rod(13, z, leg) for leg in (*at.TURNS[::2], at.PLAIN_LEGS[-1])),
            *(rod(3.2, z, (x, y + side)) for x, y in TIES for side in (-3.5, 3.5)),
        ],
    )


def _gauge() -> Compound:
    """It stands on the plate. Its steps are a pin at half height, the toe, and a pin that is up."""
    tops = PIN_STROKE / 2, PIN_REACHES_BELL, PIN_STROKE
    steps = (
        block(about(10 * n, 10), (-5, 5), (at.PLATE_TOP, top)) for n, top in enumerate(tops, -1)
    )
    return solid(*steps)


_DAMPER_Z = at.PLATE_UNDER - 8
_NUT_Z = (_DAMPER_Z - 4.7, _DAMPER_Z - 2)


def _post() -> Compound:
    """A nut slides in from the side, for the damper's stud."""
    return solid(
        rod(12, (at.FLOOR, _DAMPER_Z)),
        cut=[
            rod(at.M3_PILOT, (at.FLOOR, at.FLOOR + 10)),
            rod(at.M3_PASS, (_DAMPER_Z - 10, _DAMPER_Z)),
            block((-3.3, 7), about(0, 5.7), _NUT_Z),
        ],
    )


SERVO = Part("Micro servo", "electronic", _servo(), BLUE)
HORN = Part("Servo's one-armed horn", "included", _horn(), WHITE)
PIN = Part("pin", "printed", _pin(), CORAL)
MOUNT = Part("servo-mount", "printed", _mount(), NAVY)
GAUGE = Part("pin-gauge", "printed", _gauge(), WHITE)
_NAMES = art.together(
    *(art.text(slot, (at.slot_xy(slot)[0] + 15, at.slot_xy(slot)[1]), 4) for slot in SLOTS),
    art.ring(PIEZO_XY, 14, 0.4),
    art.text("PIEZO", PIEZO_XY, 3),
)
PLATE = Part("pin-plate", "plywood", _plate(), WOOD, engraving=_NAMES)
POST = Part("plate-post", "printed", _post(), NAVY)
DAMPER = Part(
    "Rubber damper",
    "bought",
    solid(rod(8, (_DAMPER_Z, at.PLATE_UNDER)), rod(2.4, (_DAMPER_Z - 8, at.PLATE_UNDER + 8))),
    DARK,
)
PIEZO = Part("Piezo disc", "electronic", rod(27, (0, 0.55)), BRASS)


def angle(height: float) -> float:
    """The horn's angle above level, for a height from 0 to 1."""
    return (2 * height - 1) * SWING_DEGREES


def pose(where: Point, degrees: float) -> Location:
    return Pos(where[0], where[1] + _SHAFT_Y, _SHAFT_Z) * Rot(-degrees, 0, 0) * _ON_SHAFT


def pod(where: Point, height: float) -> list[Piece]:
    """One servo with its pin and its mount."""
    x, y = where
    heads = [(x + _EARS_X[0], y + dy, _SHAFT_Z) for dy in _EAR_HOLES]
    return [
        MOUNT.at(Pos(x, y), (28, 0, 0)),
        SERVO.at(Pos(x, y)),
        *(driven(SERVO_SCREW, head, (1, 0, 0), out=14) for head in heads),
        HORN.at(pose(where, angle(height)), (-20, 0, 0)),
        PIN.at(pose(where, angle(height)), (-40, 0, 0)),
        driven(HORN_SCREW, (x, y + _SHAFT_Y, _SHAFT_Z), (1, 0, 0), out=66),
    ]


def pod_screws(where: Point) -> list[Piece]:
    return [screw(3, 8, (where[0] + dx, where[1] + dy, at.PLATE_TOP)) for dx, dy in MOUNT_HOLES]


def steps(raised: frozenset[str]) -> Iterator[Step]:
    for slot in SLOTS:
        yield Step("pins", f"box/pins/{slot}", pod(at.slot_xy(slot), slot in raised))
    screws = [piece for slot in SLOTS for piece in pod_screws(at.slot_xy(slot))]
    yield Step("pins", "box/pins", [PLATE.at(), *screws])
    yield Step("pins", "box/pins", [PIEZO.at(Pos(*PIEZO_XY, at.PLATE_TOP))], "strike")
    for x, y in at.PLATE_POSTS:
        stand = [
            POST.at(Pos(x, y), (0, 0, 12)),
            screw(3, 12, (x, y, at.FLOOR - at.PLYWOOD), UP, out=22),
            replace(nut(3, (x, y, _NUT_Z[1])), away=(16, 0, 12)),
            DAMPER.at(Pos(x, y), (0, 0, 30)),
        ]
        yield Step("pins", "box", stand)
    yield Step("pins", "box", [nut(3, (*post, at.PLATE_TOP), UP) for post in at.PLATE_POSTS])
