"""The lane's frame: a ladder that holds the pins, a rail for the carriage, and two posts.

The cord runs straight through both posts. At the left one a leaf pinches it, which is the brake.
"""

from collections.abc import Iterator
from dataclasses import replace

from build123d import Compound, Location, Pos, Rot, Sphere, Torus

from hardware.mechanism import carriage, pins, play, sensors
from hardware.mechanism import layout as at
from hardware.mechanism.lane import places
from hardware.mechanism.lane.places import END, FLOOR, HOME, LEFT, PIN_X, RIGHT, THICK, THIN
from hardware.mechanism.part import CORAL, NAVY, RED, WATER, WHITE, Part, Piece
from hardware.mechanism.screws import nut, screw, wood_screw
from hardware.mechanism.shapes import (
    UPSIDE_DOWN,
    Span,
    about,
    bar,
    block,
    prism_x,
    rod,
    rod_x,
    rod_y,
    solid,
)

#: The guide has the brake set so that it holds this many grams.
BRAKE_GRAMS = 200
#: What is longer than the printer's bed lies across it, from corner to corner.
DIAGONAL = Rot(0, 0, 43) * UPSIDE_DOWN

#: So thick that the carriage needs no sanding.
RAIL_Z = (at.TRACK_TOP - max(play.SHEETS), at.TRACK_TOP)
_RIB_Y, _RIB_Z = (11.2, 11.2 + THICK), (48.5, at.TRACK_TOP)
_LADDER_Y, _LADDER_Z = (-21.5, 27.0), (at.PLATE_TOP - 10.5, at.PLATE_TOP)
#: Each post takes two screws into the ladder, and two into the rail.
_SCREW_Y = (-13.0, 13.0)
_LADDER_SCREW_Z, _RAIL_SCREW_Z = at.PLATE_TOP - 3.5, at.TRACK_TOP - 6.5
_LUGS_X = (LEFT, LEFT + 7.5), (RIGHT - 7.5, RIGHT)
#: From a pin to the middle of the gauge, which stands on the two rungs beside it.
GAUGE_X = 9.0

HOME_SWITCH = sensors.behind_stop(HOME, -1)
END_SWITCH = sensors.behind_stop(END, 1)
#: Under the middle of the cover, so that it opens whichever edge is lifted.
_LID_X, _LID_Z, _TAB_Y = places.MIDDLE - sensors.ROLLER_X, 52.0, (_RIB_Y[1], 20.5)
LID_SWITCH = Pos(_LID_X, _TAB_Y[1] + sensors.SWITCH_THICKNESS, _LID_Z) * Rot(90, 0, 0)

# A post is drawn as the left one, from its inner face. The cord leaves through a fin.
POST_PLACES = Pos(LEFT, 0), Pos(RIGHT, 0) * Rot(0, 0, 180)
FIN_DEPTH, _JAW_X = 24.0, (-20.0, -9.0)
_FIN_Y = (at.CORD_DIAMETER / 2, at.CORD_DIAMETER / 2 + THICK)
_FOOT_Z = (FLOOR, FLOOR + 2.4)
_FOOT_SCREWS = tuple((-18.0, y) for y in (-17.5, 17.5))
#: The inner eye is so long and narrow that no look through it reaches down to a pin.
_EYE = 2.4
_LEAF_Y, _LEAF_Z = (-_FIN_Y[0] - 2.7, -_FIN_Y[0]), (at.CORD_Z - 45, at.CORD_Z + 3)
_BRAKE_X, _BRAKE_Z = sum(_JAW_X) / 2, at.CORD_Z - 22


def _lugs(z: Span) -> Iterator[Compound]:
    return (block(x, about(y, 6), z) for x in _LUGS_X for y in _SCREW_Y)


def _pilots(z: float) -> Iterator[Compound]:
    return (rod_x(at.M3_PILOT, x, y, z) for x in _LUGS_X for y in _SCREW_Y)


def _ladder() -> Compound:
    """It is open at home, so that the bell can be pulled off downwards."""
    (front, rear), plate = _LADDER_Y, (at.PLATE_UNDER, at.PLATE_TOP)
    ends_z = (at.PLATE_TOP - 7, at.PLATE_TOP)
    rungs = ((x + start, x + end) for x in PIN_X.values() for start, end in ((4, 6.5), (12, 24.5)))
    holes = ((x + dx, y) for x in PIN_X.values() for dx, y in pins.MOUNT_HOLES)
    return solid(
        *(
            block((LEFT, RIGHT), y, _LADDER_Z)
            for y in ((front, front + THICK), (rear - THICK, rear))
        ),
        *(block(x, _LADDER_Y, ends_z) for x in ((LEFT, LEFT + THICK), (RIGHT - THICK, RIGHT))),
        *(block(x, _LADDER_Y, plate) for x in rungs),
        *_lugs(ends_z),
        cut=[*(rod(at.M3_PASS, plate, hole) for hole in holes), *_pilots(_LADDER_SCREW_Z)],
    )


def _rail() -> Compound:
    """The ends of its slot are the carriage's stops. The rear rib stops short of both levers."""
    near, far = _RIB_Y
    stop_switches = HOME_SWITCH, END_SWITCH
    wings = (block(about(s.position.X, 17), (near, 27), sensors.TRACK_Z) for s in stop_switches)
    slot = bar(play.SLOT_WIDTH, (HOME + play.SIDE, 0), (END - play.SIDE, 0), RAIL_Z)
    upright = bar(at.M2_PASS, (0, -1.5), (0, 1.5), (0, LID_SWITCH.position.Y - near))
    nuts_room = block(about(_LID_X, 15.5), _RIB_Y, (_RIB_Z[0], RAIL_Z[0]))
    return solid(
        block((LEFT, RIGHT), (-far, far), RAIL_Z),
        block((LEFT, RIGHT), (-far, -near), _RIB_Z),
        block((HOME + 20, END - 20), _RIB_Y, _RIB_Z),
        block(about(_LID_X, 20), _TAB_Y, _RIB_Z),
        *wings,
        *_lugs(_RIB_Z),
        cut=[
            slot,
            nuts_room,
            *(hole for switch in stop_switches for hole in sensors.switch_slots(switch)),
            *(upright.moved(LID_SWITCH * Pos(dx, 0)) for dx in sensors.SWITCH_HOLES),
            *_pilots(_RAIL_SCREW_Z),
        ],
    )


def _swelling(x: Span, y: Span, z: Span) -> Compound:
    """A block on the fin, whose underside slopes so that it prints."""
    (front, rear), (low, high), (face, back) = y, z, _FIN_Y
    below = low - max(face - front, rear - back)
    return prism_x(
        x, (face, below), (back, below), (rear, low), (rear, high), (front, high), (front, low)
    )


def _post() -> Compound:
    """Its foot holds the cover in its place, and a collar at the top keeps it from leaning."""
    head_z, out = about(at.CORD_Z, 7), -FIN_DEPTH
    neck = places.NOTCH_WIDTH - 2 * places.COVER_PLAY
    shoulder = -places.COVER_BEYOND - places.COVER_PLAY
    levels = _LADDER_SCREW_Z, _RAIL_SCREW_Z
    return solid(
        block((-THIN, 0), about(0, places.POST_WIDTH), (FLOOR, places.ROOF - 0.5)),
        block((out, 0), _FIN_Y, (FLOOR, head_z[1])),
        block((out, 0), about(0, neck), _FOOT_Z),
        block((out + 2, shoulder), about(0, 43), _FOOT_Z),
        *(_swelling(x, about(0, 6), head_z) for x in ((out, _JAW_X[0]), (_JAW_X[1], 0))),
        _swelling((shoulder, shoulder + 2.5), about(0, neck), (head_z[1] - 1, head_z[1])),
        _swelling(about(_BRAKE_X, 7), (_FIN_Y[0] + 0.1, 5.5), about(_BRAKE_Z, 7)),
        cut=[
            *(rod_x(_EYE, x, 0, at.CORD_Z) for x in ((out, _JAW_X[0]), (_JAW_X[1], 0))),
            rod_y(at.M3_PILOT, (0, 6), _BRAKE_X, _BRAKE_Z),
            *(rod_x(at.M3_PASS, (-THIN, 0), y, z) for y in _SCREW_Y for z in levels),
            *(rod(at.M2_PASS + 0.2, _FOOT_Z, hole) for hole in _FOOT_SCREWS),
        ],
    )


def _leaf() -> Compound:
    """It rests on its heel and on the cord, and the screw between them bends it."""
    x, (low, _) = about(_BRAKE_X, 10.4), _LEAF_Z
    heel = block(x, (_LEAF_Y[1], _FIN_Y[0]), (low, low + 3))
    hole = rod_y(at.M3_PASS, _LEAF_Y, _BRAKE_X, _BRAKE_Z)
    return solid(block(x, _LEAF_Y, _LEAF_Z), heel, cut=[hole])


LADDER = Part("lane-ladder", "printed", _ladder(), WATER, DIAGONAL)
RAIL = Part("lane-rail", "printed", _rail(), NAVY, DIAGONAL)
POST = Part("lane-post", "printed", _post(), WHITE)
LEAF = Part("lane-brake", "printed", _leaf(), CORAL, Rot(90, 0, 0))
#: The cover's own weight has to close it.
LIGHT_SWITCH_NEWTONS = 0.16
LIGHT_SWITCH = replace(sensors.SWITCH, name="Light microswitch")
_BEAD = solid(Sphere(2.2), cut=[rod_x(at.CORD_DIAMETER, (-3, 3), 0, 0)])
_KNOT = Part("Knot", "included", _BEAD.moved(Pos(0, 0, at.CORD_Z)), RED)


def carriage_at(way: float) -> Location:
    return Pos(HOME + way, 0)


def gauge(slot: str) -> Piece:
    return pins.GAUGE.at(Pos(PIN_X[slot] + GAUGE_X, 0) * Rot(0, 0, 90))


def switches() -> Iterator[Piece]:
    yield from sensors.stop_switch(HOME_SWITCH)
    yield from sensors.stop_switch(END_SWITCH)
    yield LIGHT_SWITCH.at(LID_SWITCH, (0, 14, 0))
    for x in (_LID_X + dx for dx in sensors.SWITCH_HOLES):
        yield screw(2, 16, (x, LID_SWITCH.position.Y, _LID_Z), (0, -1, 0), out=40)
        yield nut(2, (x, _TAB_Y[0], _LID_Z), (0, -1, 0), out=5)


def posts() -> Iterator[Piece]:
    for place, inward in zip(POST_PLACES, (1, -1), strict=True):
        yield POST.at(place, (-20 * inward, 0, 0))
        x = place.position.X - THIN * inward
        for z in _LADDER_SCREW_Z, _RAIL_SCREW_Z:
            yield from (screw(3, 8, (x, y, z), (inward, 0, 0), out=55) for y in _SCREW_Y)


def foot_screws() -> Iterator[Piece]:
    for place in POST_PLACES:
        for hole in _FOOT_SCREWS:
            x, y, _ = (place * Pos(*hole)).position
            yield wood_screw((x, y, _FOOT_Z[1]))


def brake() -> list[Piece]:
    head = LEFT + _BRAKE_X, _LEAF_Y[0], _BRAKE_Z
    return [LEAF.at(POST_PLACES[0], (0, -18, 0)), screw(3, 8, head, (0, 1, 0), out=36)]


def cord(way: float) -> list[Piece]:
    """Its two tails are drawn short, each with its loop for a finger."""
    ends, radius = (LEFT - FIN_DEPTH - 14, RIGHT + FIN_DEPTH + 14), at.CORD_DIAMETER / 2 - 0.05
    loops = (
        Torus(10, radius + 0.04).moved(Pos(x + side * 10, 0, at.CORD_Z) * Rot(90, 0, 0))
        for x, side in zip(ends, (-1, 1), strict=True)
    )
    shape = solid(rod_x(2 * radius, ends, 0, at.CORD_Z), *loops)
    knots = (carriage_at(way) * Pos(x, 0) for x in about(0, play.MAST_DIAMETER + 4.4))
    return [Part("Cord", "bought", shape, RED).at(), *map(_KNOT.at, knots)]


def riding(way: float) -> list[Piece]:
    return carriage.whole(carriage_at(way))
