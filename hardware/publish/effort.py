"""How much work a box is: counted from the model where that can be done, and else estimated."""

from math import ceil

import numpy as np

from hardware.mechanism import machine
from hardware.mechanism.part import Piece, Step
from hardware.publish import plates, sheets, slicing
from hardware.wiring import harness, hosts, lane
from hardware.wiring.parts import Build

Row = tuple[str, str, str]

#: The Pico build with both sensors.
_BUILDS: tuple[Build, ...] = ("all", "pico", "strike", "markers")
#: Assumed of a 40 W laser: mm/s through a sheet, and minutes for all the engraving and loading.
_CUTTING_SPEED, _ENGRAVING_MINUTES = 12, 45
#: Guesses at the hours of handwork, for one who has built kits before. Drying is left out.
HOURS = {
    "coupons and cleaning up the parts": 1.5,
    "bell": 1.0,
    "case": 1.0,
    "boards": 1.0,
    "pins": 3.5,
    "track": 2.0,
    "cord": 2.0,
    "lid and calibration": 1.0,
    "deck": 1.5,
}
LANE_HOURS = {"bell": 0.75, "pins": 0.5, "frame": 1.0, "board and wires": 1.0, "calibration": 0.5}


def metres_cut(pieces: list[Piece]) -> float:
    sides = (outline - np.roll(outline, 1, axis=0) for outline in sheets.cuts(pieces, 0))
    return sum(float(np.linalg.norm(side, axis=1).sum()) for side in sides) / 1000


def _screws(steps: list[Step], builds: tuple[Build, ...]) -> Row:
    pieces = machine.pieces(step for step in steps if step.build in builds)
    sources = [piece.part.source for piece in pieces if piece.part.thread]
    included = sources.count("included")
    return "Screws", str(len(sources)), f"Counted. {included} of them come with the servos."


def _printing(*batches: str) -> Row:
    hours, grams = slicing.total(*batches)
    return "Printing", f"{hours:.1f} h, {grams} g", "Sliced with PrusaSlicer's default speeds"


def _handwork(hours: dict[str, float]) -> Row:
    guesses = ", ".join(f"{work} {time:g}" for work, time in hours.items())
    return "Handwork", f"About {ceil(sum(hours.values()))} h", f"Guessed, in hours: {guesses}"


def lane_table() -> list[Row]:
    return [
        _printing(*plates.LANE_BATCHES),
        _screws(machine.lane(), ("lane", "pico")),
        ("Solder joints", str(lane.joints(hosts.PICO)), "Counted"),
        _handwork(LANE_HOURS),
    ]


def table() -> list[Row]:
    metres = sum(map(metres_cut, sheets.jobs().values()))
    cutting = (1000 * metres / _CUTTING_SPEED / 60 + _ENGRAVING_MINUTES) / 60
    return [
        _printing(*(batch for batch in plates.BOX_BATCHES if batch != "winch")),
        (
            "Cutting",
            f"{metres:.0f} m, about {cutting:.1f} h",
            f"At {_CUTTING_SPEED} mm/s, and {_ENGRAVING_MINUTES} min to engrave and load",
        ),
        _screws(machine.box(), _BUILDS),
        ("Solder joints", str(harness.joints(*_BUILDS)), "Counted"),
        _handwork(HOURS),
    ]
