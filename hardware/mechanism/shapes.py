"""Solids given by their limits, which reads better here than centres and sizes."""

from collections.abc import Iterable
from math import atan2, degrees, dist

from build123d import (
    Axis,
    Box,
    Compound,
    Cylinder,
    Location,
    Plane,
    Polygon,
    Pos,
    Rot,
    SlotCenterToCenter,
    extrude,
    revolve,
)

Span = tuple[float, float]
Point = tuple[float, float]
Point3 = tuple[float, float, float]

UP, DOWN = (0.0, 0.0, 1.0), (0.0, 0.0, -1.0)
UPSIDE_DOWN = Rot(180, 0, 0)


def about(middle: float, size: float) -> Span:
    return middle - size / 2, middle + size / 2


def facing(origin: Point3, way: Point3) -> Location:
    """The place at `origin` whose z points this way."""
    return Plane(origin, z_dir=way).location


def block(x: Span, y: Span, z: Span) -> Compound:
    spans = x, y, z
    length, width, height = (abs(high - low) for low, high in spans)
    return Box(length, width, height).moved(Pos(sum(x) / 2, sum(y) / 2, sum(z) / 2))


def rod(diameter: float, z: Span, at: Point = (0, 0)) -> Compound:
    return Cylinder(diameter / 2, abs(z[1] - z[0])).moved(Pos(*at, sum(z) / 2))


def rod_x(diameter: float, x: Span, y: float, z: float) -> Compound:
    return rod(diameter, x).moved(facing((0, y, z), (1, 0, 0)))


def rod_y(diameter: float, y: Span, x: float, z: float) -> Compound:
    return rod(diameter, y).moved(facing((x, 0, z), (0, 1, 0)))


def bar(width: float, start: Point, end: Point, z: Span) -> Compound:
    """Round at both ends, as a slot is."""
    (x0, y0), (x1, y1) = start, end
    place = Pos((x0 + x1) / 2, (y0 + y1) / 2, min(z)) * Rot(0, 0, degrees(atan2(y1 - y0, x1 - x0)))
    return extrude(SlotCenterToCenter(dist(start, end), width), abs(z[1] - z[0])).moved(place)


def prism_x(x: Span, *outline: Point) -> Compound:
    """An outline of (y, z), drawn out along x."""
    face = Polygon(*outline, align=None).moved(Plane.YZ.offset(min(x)).location)
    return extrude(face, abs(x[1] - x[0]), dir=(1, 0, 0))


def turned(*profile: Point) -> Compound:
    """A profile of (radius, z), spun round the z axis."""
    return revolve(Polygon(*profile, align=None).moved(Plane.XZ.location), Axis.Z)


def solid(*add: Compound, cut: Iterable[Compound] = ()) -> Compound:
    whole = Compound(add[0].fuse(*add[1:]).solids()) if add[1:] else add[0]
    tools = list(cut)
    return Compound(whole.cut(*tools).solids()) if tools else whole
