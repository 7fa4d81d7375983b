"""Questions about solids that several checks ask."""

from functools import cache
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, Manifold

from hardware.mechanism import machine, meshes

#: In cubic millimetres. Faces that only touch overlap by less than this, once they are facets.
TOUCHING = 0.05
#: Turns that bring each face of a cube to the top.
FACES = [(0, 0, 0), (180, 0, 0), (90, 0, 0), (-90, 0, 0), (0, 90, 0), (0, -90, 0)]
PYRAMID = Manifold.hull_points(
    [(x * z, y * z, z) for x in (-1.01, 1.01) for y in (-1.01, 1.01) for z in (0.5, 900)]
)


class Solid(NamedTuple):
    name: str
    body: Manifold


@cache
def solid(piece):
    return Solid(piece.part.name, meshes.body(piece))


@cache
def _limits(piece):
    return solid(piece).body.bounding_box()


class Crowd:
    """Solids that something may run into."""

    def __init__(self, pieces):
        pieces = list(pieces)
        self.solids = [solid(piece) for piece in pieces]
        self._boxes = np.array([_limits(piece) for piece in pieces]).reshape(-1, 6)

    def near(self, body, first=None):
        box, boxes = np.array(body.bounding_box()), self._boxes[:first]
        close = ((boxes[:, :3] < box[3:] - 1e-3) & (boxes[:, 3:] > box[:3] + 1e-3)).all(axis=1)
        return [self.solids[index] for index in np.flatnonzero(close)]

    def hit_by(self, body, first=None):
        """Names those that `body` overlaps, of all or of the first so many."""
        near = self.near(body, first)
        return sorted({each.name for each in near if (each.body ^ body).volume() > TOUCHING})


def sky(walls, point):
    """How much of the outside a point sees, as area on the six faces of a cube round it.

    It is the walls' exact shadow in all directions, not a sample of rays.
    """

    def perspective(corners):
        return np.column_stack([corners[:, :2], -np.ones(len(corners))]) / corners[:, 2:]

    centred, face = walls.translate(-np.array(point)), CrossSection.square((2, 2), center=True)
    shadows = ((centred.rotate(turn) ^ PYRAMID).warp_batch(perspective).project() for turn in FACES)
    return sum((face - shadow).area() for shadow in shadows)


def run_into(unit, way, obstacles):
    """Names the obstacles that the unit's pieces meet, when they are shifted along this way."""
    crowd, moving = Crowd(obstacles), [solid(p).body for p in unit]
    return {hit for shift in way for body in moving for hit in crowd.hit_by(body.translate(shift))}


def in_box(*names, unit="", stage=None):
    """The pieces of the whole box that have one of these names, or all."""
    steps = (s for s in machine.box() if s.unit.startswith(unit) and stage in (None, s.stage))
    return [p for p in machine.pieces(steps) if p.part.name in names or not names]


def all_but(pieces):
    return [piece for piece in in_box() if piece not in pieces]
