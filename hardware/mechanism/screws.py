"""Screws and nuts. A shank is drawn at its core, so it fits a pilot hole that is deep enough."""

from functools import cache

from build123d import RegularPolygon, extrude

from hardware.mechanism.part import DARK, STEEL, Part, Piece
from hardware.mechanism.shapes import DOWN, Point3, facing, rod, solid

#: By thread: the core, the head's diameter and height, the nut across its flats and its height.
_CORE = {2: 1.5, 3: 2.4}
_HEAD = {2: (3.8, 1.6), 3: (5.6, 2.4)}
_NUT = {2: (4.0, 1.6), 3: (5.5, 2.4)}
_LOCK_NUT_HEIGHT = 4.0


@cache
def _screw(size: int, length: int) -> Part:
    diameter, height = _HEAD[size]
    head = solid(rod(diameter, (0, height)), cut=[rod(diameter / 2.4, (height / 2, height))])
    shape = solid(head, rod(_CORE[size], (-length, 0)))
    return Part(f"Screw M{size} × {length}", "bought", shape, STEEL, thread=(size, length))


@cache
def _nut(size: int, locking: bool) -> Part:
    flats, height = _NUT[size]
    height = _LOCK_NUT_HEIGHT if locking else height
    body = extrude(RegularPolygon(flats / 2, 6, major_radius=False), height)
    shape = solid(body, cut=[rod(_CORE[size] + 0.1, (0, height))])
    return Part(f"{'Lock nut' if locking else 'Nut'} M{size}", "bought", shape, STEEL)


GRUB = Part("Grub screw M3 × 6", "bought", rod(_CORE[3], (-6, 0)), DARK, thread=(3, 6))
SERVO_SCREW = Part("Servo's own screw", "included", _screw(2, 8).shape, STEEL, thread=(2, 8))
HORN_SCREW = Part("Horn's own screw", "included", _screw(2, 6).shape, STEEL, thread=(2, 6))
WOOD_SCREW = Part("Tapping screw 2.2 × 13", "bought", _screw(2, 13).shape, STEEL, thread=(2.2, 13))


def driven(part: Part, head: Point3, way: Point3, out: float = 25) -> Piece:
    """A screw whose head bears at `head` and which points this way. `out` explodes it."""
    x, y, z = way
    return part.at(facing(head, (-x, -y, -z)), (-x * out, -y * out, -z * out))


def screw(size: int, length: int, head: Point3, way: Point3 = DOWN, out: float = 25) -> Piece:
    return driven(_screw(size, length), head, way, out)


def wood_screw(head: Point3, out: float = 25) -> Piece:
    return driven(WOOD_SCREW, head, DOWN, out)


def nut(size: int, face: Point3, way: Point3 = DOWN, out: float = 15, lock: bool = False) -> Piece:
    """A nut that bears at `face`, on a screw that points this way."""
    x, y, z = way
    return _nut(size, lock).at(facing(face, way), (x * out, y * out, z * out))
