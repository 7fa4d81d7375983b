"""A part is a design, a piece is one copy of it in its place, and a step fits some pieces."""

from dataclasses import dataclass, field, replace
from typing import Literal

from build123d import Compound, Location, Pos
from manifold3d import CrossSection

from hardware.mechanism.shapes import Point3
from hardware.wiring.parts import Build

#: An electronic part is on the wiring's list. An included one comes with another part.
Source = Literal["printed", "plywood", "acrylic", "bought", "electronic", "included"]
Stage = Literal["fit", "lane", "case", "boards", "pins", "track", "cord", "lid", "deck", "winch"]

WOOD, CLEAR, STEEL, DARK = "#e2c48f", "#a9dde6", "#aab2ba", "#3b4048"
NAVY, WATER, CORAL, BRASS = "#4673a3", "#56cfdd", "#ff8f5a", "#f6c453"
RED, WHITE, GREEN, BLUE = "#d92f27", "#f2f2ee", "#3f9a63", "#4a5fd0"


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    source: Source
    shape: Compound
    colour: str
    #: Turns the shape as it lies on the printer's or the cutter's bed.
    lay: Location = field(default_factory=Location)
    #: On the face that is on top after `lay`.
    engraving: CrossSection | None = None
    #: Of a screw: diameter and length. Its shank hangs down from the origin.
    thread: tuple[float, float] | None = None

    def at(self, place: Location | None = None, away: Point3 = (0, 0, 0)) -> "Piece":
        return Piece(self, Location() if place is None else place, away)

    @property
    def laid(self) -> Compound:
        shape = self.shape.moved(self.lay)
        return shape.moved(Pos(-shape.bounding_box().min))


@dataclass(frozen=True, eq=False)
class Piece:
    part: Part
    place: Location
    #: Where it goes in an exploded picture.
    away: Point3 = (0, 0, 0)

    def moved(self, by: Location) -> "Piece":
        return replace(self, place=by * self.place)


@dataclass(frozen=True)
class Step:
    stage: Stage
    #: What is on the bench, as a path. Work on "box/pins" has "box/pins/r1s1" in its way, but not
    #: "box/track".
    unit: str
    #: In the order in which they are fitted.
    pieces: list[Piece]
    build: Build = "all"
