"""The encoder's two slot sensors, and the home, end and lid switches."""

from collections.abc import Iterator
from math import sqrt

from build123d import Compound, Location, Pos, Rot

from hardware.mechanism import carriage, wheels
from hardware.mechanism import layout as at
from hardware.mechanism.part import DARK, NAVY, Part, Piece
from hardware.mechanism.screws import nut, screw
from hardware.mechanism.shapes import (
    UP,
    UPSIDE_DOWN,
    Point,
    Point3,
    about,
    bar,
    block,
    rod,
    rod_y,
    solid,
)
from sonarbox.box.dimensions import COUNTS_PER_TURN, SWITCH_REACH

# A TCST2103, hanging from its base. Its beam is as wide as the data sheet's aperture.
_SENSOR_HEIGHT, _EAR, _GAP, _EAR_HOLES = 10.8, 3.1, 3.1, (-9.5, 9.5)
BEAM_BELOW_BASE, BEAM_WIDTH = 8.2, 1.0
_UPRIGHT = Pos(wheels.BEAM_RADIUS + BEAM_BELOW_BASE, 0, sum(wheels.TEETH_Z) / 2) * Rot(0, 90, 0)
#: A and B, a tooth and a quarter apart. The wheel turns from A to B going out.
SENSOR_PLACES = tuple(
    Pos(*at.TURNS[1]) * Rot(0, 0, angle) * _UPRIGHT
    for angle in about(180, 1.25 * 360 / COUNTS_PER_TURN)
)
_POST_X = at.TURNS[1][0] - 52
_POST_SCREWS = tuple((_POST_X, y) for y in (-9.0, 9.0))
#: Holes in the track for the encoder's leads, and for the lid switch's.
WIRE_HOLES = ((_POST_X - 14, 0.0), (at.TURN_X + 54, 0.0))

# An Omron SS with a roller, from the middle of its two holes. Its lever is hinged at -x.
SWITCH_THICKNESS, SWITCH_HOLES = 6.4, (-4.75, 4.75)
ROLLER_X, ROLLER_RADIUS = 6.3, 2.4
#: The roller's top when the switch closes, how much further it may go, and how far back it opens.
CLOSES_AT, OVERTRAVEL, DIFFERENTIAL = 14.5, 1.2, 0.8
ROLLER_CLOSING = Pos(ROLLER_X, CLOSES_AT - ROLLER_RADIUS)
#: The carriage passes the roller by this much, so that the lever holds it against its stop.
_DETENT = 1.0
_APART = carriage.DIAMETER / 2 + ROLLER_RADIUS
PRESSED = CLOSES_AT - _APART + sqrt(_APART**2 - (SWITCH_REACH - _DETENT) ** 2)
_ASIDE = carriage.DIAMETER / 2 + PRESSED
HOME_PLACE = Pos(at.HOME[0] + _DETENT + ROLLER_X, at.HOME[1] - _ASIDE, at.TRACK_UNDER) * Rot(
    0, 180, 0
)
TRACK_Z = at.TRACK_UNDER, at.TRACK_TOP


def behind_stop(x: float, sense: int) -> Location:
    """A switch behind y = 0, for a carriage that stops at `x` going right (1) or left (-1)."""
    place = Pos(x - sense * (_DETENT + ROLLER_X), _ASIDE, at.TRACK_UNDER)
    return place * (UPSIDE_DOWN if sense > 0 else Pos(0, 0, -SWITCH_THICKNESS) * Rot(0, 0, 180))


END_PLACE = Pos(0, at.END[1]) * behind_stop(at.END[0], -1)
#: Under the middle of the lid, so that it opens whichever edge is lifted.
_LID_X = (at.LEFT + at.RIGHT) / 2 - ROLLER_X
_LID_Z = at.LID_UNDER - PRESSED
LID_PLACE = Pos(_LID_X, 0, _LID_Z) * Rot(90, 0, 0)
_LID_SCREWS = tuple((x, 0.0) for x in about(_LID_X, 12))


def _xy(place: Location, x: float) -> Point:
    position = (place * Pos(x, 0)).position
    return position.X, position.Y


def _sensor() -> Compound:
    y = about(0, 6.3)
    return solid(
        block(about(0, 24.5), y, (-_EAR, 0)),
        block(about(0, 11.9), y, (-_SENSOR_HEIGHT, 0)),
        *(rod(0.6, (0, 7), (dx, dy)) for dx in (-3.8, 3.8) for dy in (-1.27, 1.27)),
        cut=[
            block(about(0, _GAP), y, (-_SENSOR_HEIGHT, -_EAR)),
            *(rod(3.3, (-_EAR, 0), (x, 0)) for x in _EAR_HOLES),
        ],
    )


def _encoder_post() -> Compound:
    """One part holds both sensors, so that nothing has to be adjusted."""
    wall = block((-12.25, sum(wheels.TEETH_Z) / 2 - at.TRACK_TOP), about(0, 15.4), (0, 5))
    window = block(about(0, 11), about(0, 5), (0, 5))
    ears = [rod(at.M3_PILOT, (0, 5), (x, 0)) for x in _EAR_HOLES]
    foot = at.TRACK_TOP, at.TRACK_TOP + 7
    return solid(
        block(about(_POST_X, 12), about(0, 28), foot),
        *(wall.moved(place) for place in SENSOR_PLACES),
        cut=[
            *(cut.moved(place) for place in SENSOR_PLACES for cut in (window, *ears)),
            *(rod(at.M3_PILOT, foot, xy) for xy in _POST_SCREWS),
        ],
    )


def _switch() -> Compound:
    """Drawn pressed."""
    z, narrow = (0, SWITCH_THICKNESS), about(SWITCH_THICKNESS / 2, 3.2)
    roller = ROLLER_X, PRESSED - ROLLER_RADIUS
    return solid(
        block(about(0, 19.8), (-2.9, 7.3), z),
        bar(0.6, (-8, 7.3), (ROLLER_X, roller[1] - 2), narrow),
        rod(2 * ROLLER_RADIUS, narrow, roller),
        *(block(about(x, 0.6), (-6.4, -2.9), narrow) for x in (-8.1, 0.7, 8)),
        cut=[rod(2.35, z, (x, 0)) for x in SWITCH_HOLES],
    )


def _lid_post() -> Compound:
    x = about(_LID_X, 22)
    slot = bar(at.M2_PASS, (0, -2.5), (0, 2.5), (-3, 0))
    return solid(
        block(x, (0, 3), (at.TRACK_TOP, _LID_Z + 6)),
        block(x, (-7, 3), (at.TRACK_TOP, at.TRACK_TOP + 7)),
        cut=[
            *(slot.moved(LID_PLACE * Pos(dx, 0)) for dx in SWITCH_HOLES),
            *(rod(at.M3_PILOT, (at.TRACK_TOP, at.TRACK_TOP + 7), xy) for xy in _LID_SCREWS),
            rod_y(4, (0, 3), _LID_X, at.TRACK_TOP + 13),
        ],
    )


SENSOR = Part("Slot sensor", "electronic", _sensor(), DARK)
ENCODER_POST = Part("encoder-post", "printed", _encoder_post(), NAVY)
SWITCH = Part("Roller microswitch", "electronic", _switch(), DARK)
LID_POST = Part("lid-switch-post", "printed", _lid_post(), NAVY, Rot(-90, 0, 0))


def switch_slots(place: Location) -> Iterator[Compound]:
    """A switch under the track sits in slots, so that it can be set."""
    for x, y in (_xy(place, dx) for dx in SWITCH_HOLES):
        yield bar(at.M2_PASS, (x, y - 2), (x, y + 2), TRACK_Z)


def openings() -> Iterator[Compound]:
    """In the track."""
    yield from (rod(at.M3_PASS, TRACK_Z, xy) for xy in (*_POST_SCREWS, *_LID_SCREWS))
    yield from (*switch_slots(HOME_PLACE), *switch_slots(END_PLACE))
    # A plug passes through each.
    yield from (rod(13, TRACK_Z, xy) for xy in WIRE_HOLES)


def terminal(switch: Location) -> Point3:
    """Where a switch's lead is soldered."""
    x, y, z = (switch * Pos(0.7, -7.5, SWITCH_THICKNESS / 2)).position
    return x, y, z


def sensor_legs(sensor: Location) -> Point3:
    x, y, z = (sensor * Pos(0, 0, 8)).position
    return x, y, z


def stop_switch(place: Location) -> Iterator[Piece]:
    yield SWITCH.at(place, (0, 0, -15))
    for x, y in (_xy(place, dx) for dx in SWITCH_HOLES):
        yield screw(2, 16, (x, y, at.TRACK_TOP))
        yield nut(2, (x, y, at.TRACK_UNDER - SWITCH_THICKNESS), out=30)


def lid_switch() -> Iterator[Piece]:
    yield LID_POST.at()
    yield SWITCH.at(LID_PLACE, (0, -12, 0))
    for x in (_LID_X + dx for dx in SWITCH_HOLES):
        yield screw(2, 16, (x, -SWITCH_THICKNESS, _LID_Z), (0, 1, 0), out=35)
        yield nut(2, (x, 3, _LID_Z), (0, 1, 0))


def encoder() -> Iterator[Piece]:
    yield ENCODER_POST.at()
    for place in SENSOR_PLACES:
        yield SENSOR.at(place, (18, 0, 0))
        x, y, _ = (place * Pos(0, 0, 1)).position - place.position
        for ear in _EAR_HOLES:
            head = (place * Pos(ear, 0, -_EAR)).position
            yield screw(3, 8, (head.X, head.Y, head.Z), (x, y, 0), out=36)


def screws_from_below() -> list[Piece]:
    return [screw(3, 8, (*xy, at.TRACK_UNDER), UP) for xy in (*_POST_SCREWS, *_LID_SCREWS)]
