"""The electronic half of the bill of materials. A quantity is of packs, as they are sold."""

import csv
import io
from collections import Counter
from math import ceil
from typing import get_args

from hardware.wiring import circuits, harness, lane, parts, quote
from hardware.wiring.parts import Build, Part
from sonarbox.rules.reef import SLOTS

COLUMNS = [
    "part",
    "quantity",
    "specification",
    "maker_part_number",
    "substitute",
    "estimated_unit_cost_usd",
    "builds",
]

_PIECES: dict[Build, dict[Part, int]] = {
    "all": {
        **dict.fromkeys(map(quote.order, circuits.BOARDS), 1),
        quote.SHIPPING: 1,
        parts.SERVO: len(SLOTS),
        parts.SERVO_EXTENSION: len(harness.EXTENDED),
        parts.MICROSWITCH: len(harness.SWITCHES),
        parts.BUTTON: len(harness.BUTTONS),
        parts.SLOT_SENSOR: len(harness.ENCODER),
        parts.SUPPLY: 1,
        parts.MAINS_LEAD: 1,
        parts.TOGGLE: 1,
        **Counter(header.part for header in circuits.MAP_PLUGS.values()),
        # The options' leads come out of the same pack.
        **Counter(lead.part for lead in harness.LEADS),
        parts.DECK_RIBBON: 1,
        parts.SLEEVE: 1,
    },
    "pi": {parts.PI: 1, parts.PI_SUPPLY: 1, parts.PI_CARD: 1, parts.PI_RIBBON: 1},
    "pico": {parts.PICO: 1, parts.PICO_LEAD: 1},
    "strike": {parts.PIEZO: 1},
    "winch": {parts.MOTOR: 1},
    "lane": {
        parts.FOUR_SERVOS: len(lane.SERVOS),
        parts.SERVO_BOARD: 1,
        parts.SMALL_SUPPLY: 1,
        parts.SUPPLY_LEAD: 1,
        parts.MICROSWITCH: 2,
        parts.LIGHT_MICROSWITCH: 1,
        parts.BUTTON: 2,
        parts.BUTTON_LEAD: 2,
        parts.MATRIX: 1,
        parts.LEADED_FUSE: 1,
        parts.RECTIFIER: 1,
        parts.LEADED_RESISTOR: 1,
        parts.BREADBOARD: 1,
        parts.JUMPERS: 1,
    },
}


def _lines(*builds: Build) -> list[tuple[Build, Part, int]]:
    return [(b, part, n) for b in builds for part, n in _PIECES.get(b, {}).items()]


def takes(build: Build) -> dict[str, int]:
    """How many of each part, by its name."""
    return {part.name: pieces for _, part, pieces in _lines(build)}


def cost(*builds: Build, boxes: int = 1) -> float:
    """For so many boxes together. They share the packs, and the parcel of boards."""
    return sum(
        part.cost * (1 if part == quote.SHIPPING else ceil(boxes * pieces / part.pack))
        for _, part, pieces in _lines(*builds)
    )


def as_csv() -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    for build, part, pieces in _lines(*get_args(Build)):
        sold = f"Pack of {part.pack}; the box takes {pieces}. " if part.pack > 1 else ""
        words = sold + part.specification, part.number, part.substitute
        writer.writerow((part.name, ceil(pieces / part.pack), *words, f"{part.cost:.2f}", build))
    return text.getvalue()
