"""The lane's cover, which stands on the board and lifts straight off.

Each end has a tall notch, with a post standing a little way behind it. Sound goes round the post's
edges, and a look does not.
"""

import numpy as np
from build123d import Compound, Kind, Polygon, Pos, extrude, offset

from hardware.mechanism import layout as at
from hardware.mechanism import sensors
from hardware.mechanism.lane import frame, places
from hardware.mechanism.lane.places import FLOOR, ROOF, SKIN
from hardware.mechanism.part import WATER, Part
from hardware.mechanism.shapes import Point, about, block, solid

#: Of the inside.
X = places.LEFT - places.COVER_BEYOND + SKIN, places.RIGHT + places.COVER_BEYOND - SKIN
Y = -24.0, 31.5
INSIDE = X[1] - X[0], Y[1] - Y[0], ROOF - FLOOR
NOTCH_TOP = at.CORD_Z + 4
#: The cut corners let it fit the printer's bed. Pleats stiffen its long, thin walls.
_CORNER, _PLEATS, _PLEAT_DEPTH = 6.5, 5, 3.0


def _side(y: float, outward: int) -> list[Point]:
    xs = np.linspace(X[0] + _CORNER, X[1] - _CORNER, 2 * _PLEATS + 1)
    folds = ((x, y + outward * _PLEAT_DEPTH * (n % 2)) for n, x in enumerate(xs))
    return [(X[0], y - outward * _CORNER), *folds, (X[1], y - outward * _CORNER)]


def _cover() -> Compound:
    notches = block((X[0] - SKIN, X[1] + SKIN), about(0, places.NOTCH_WIDTH), (FLOOR, NOTCH_TOP))
    door_z = FLOOR, FLOOR + places.DOOR_HEIGHT
    door = block(about(places.DOOR_X, places.DOOR_WIDTH), (Y[0] - 10, 0), door_z)
    plan = Polygon(*_side(Y[0], -1), *reversed(_side(Y[1], 1)), align=None).moved(Pos(0, 0, FLOOR))
    outside = extrude(offset(plan, SKIN, kind=Kind.INTERSECTION), ROOF + SKIN - FLOOR)
    shell = solid(outside, cut=[extrude(plan, ROOF - FLOOR), notches, door])
    x, y, z = (frame.LID_SWITCH * Pos(sensors.ROLLER_X, sensors.PRESSED, 3.2)).position
    return solid(shell, block(about(x, 7), about(y, 6), (z, ROOF)))


COVER = Part("lane-cover", "printed", _cover(), WATER, frame.DIAGONAL)


def open_area() -> float:
    """In mm², of the gaps at both edges of both posts."""
    return 4 * places.VENT * (NOTCH_TOP - FLOOR)
