"""The bill of materials: what the CAD uses, counted, and the wiring's list."""

import csv
import io
from collections import Counter
from decimal import Decimal
from math import ceil
from pathlib import Path
from typing import NamedTuple, get_args

from hardware.mechanism import machine, pins
from hardware.publish import plates, sheets, slicing
from hardware.wiring import shopping
from hardware.wiring.parts import Build

_HARDWARE = Path(__file__).parent.parent
TOTALS: dict[str, tuple[Build, ...]] = {
    "Smallest playable build": ("all", "pico"),
    "Pico build with both sensors": ("all", "pico", "strike", "markers"),
    "Full build": ("all", "pi", "strike", "markers", "winch"),
}
LANE: tuple[Build, ...] = ("lane", "pico")
#: Bought once, and used up as needed.
_SUNDRIES = ("Wood glue", "Epoxy")
#: For the track's leads, besides the ties of the pin plate.
_LOOSE_TIES = 8


class Line(NamedTuple):
    part: str
    #: Of packs, as the specification says that it is sold.
    quantity: int
    specification: str
    maker_part_number: str
    substitute: str
    estimated_unit_cost_usd: Decimal
    builds: str

    @property
    def cost(self) -> Decimal:
        return self.quantity * self.estimated_unit_cost_usd


def _rows(path: str) -> list[dict[str, str]]:
    with (_HARDWARE / path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _line(row: dict[str, str], quantity: int, price: str, build: str) -> Line:
    words = row["specification"], row["maker_part_number"], row["substitute"]
    return Line(row["part"], quantity, *words, Decimal(price), build)


def lane_takes() -> Counter[str]:
    """Of what is bought and is not electronic. It includes the screws for a Pi."""
    parts = (piece.part for piece in machine.pieces(machine.lane()))
    takes = Counter(part.name for part in parts if part.source == "bought")
    return takes + Counter({"Epoxy": 1, "Filament": slicing.total(*plates.LANE_BATCHES)[1]})


def _used() -> Counter[tuple[str, Build]]:
    """How many each build takes. Filament is in grams."""
    used: Counter[tuple[str, Build]] = Counter(
        (piece.part.name, step.build)
        for step in machine.box()
        for piece in step.pieces
        if piece.part.source == "bought"
    )
    used.update((name, "all") for name in _SUNDRIES)
    used["Cable tie", "all"] = len(pins.TIES) + _LOOSE_TIES
    _, red = slicing.total(plates.RED_PLATE)
    used["Red filament", "all"] = red
    used["Filament", "all"] = slicing.total(*plates.BOX_BATCHES)[1] - red
    for material in sheets.MATERIALS:
        used[material.capitalize(), "all"] = len(sheets.stock(material))
    used.update({(name, "lane"): count for name, count in lane_takes().items()})
    return used


def mechanical() -> list[Line]:
    """In whole packs. What every box needs is bought once, in enough for all the options."""
    used, found = _used(), []
    for row in _rows("mechanism/bought.csv"):
        counts = {build: n for (name, build), n in used.items() if name == row["part"]}
        if "all" in counts:
            options = [build for build in counts if build not in ("all", "lane")]
            counts["all"] += sum(map(counts.pop, options))
        for build, count in counts.items():
            packs = ceil(count / int(row["in_a_pack"]))
            found.append(_line(row, packs, row["estimated_pack_cost_usd"], build))
    return found


def electronic() -> list[Line]:
    rows = _rows("wiring/electronics.csv")
    return [_line(r, int(r["quantity"]), r["estimated_unit_cost_usd"], r["builds"]) for r in rows]


def lines() -> list[Line]:
    return sorted(mechanical() + electronic(), key=lambda line: get_args(Build).index(line.builds))


def cost(*builds: Build) -> Decimal:
    return sum((line.cost for line in lines() if line.builds in builds), Decimal())


def cost_of_each(boxes: int, *builds: Build) -> Decimal:
    """Of one of so many boxes, which share the boards' order and what is left in each pack."""
    used, rows = _used(), _rows("mechanism/bought.csv")
    total = Decimal(f"{shopping.cost(*builds, boxes=boxes):.2f}")
    for row in rows:
        count = sum(used[row["part"], build] for build in builds)
        count *= 1 if row["part"] in _SUNDRIES else boxes
        total += ceil(count / int(row["in_a_pack"])) * Decimal(row["estimated_pack_cost_usd"])
    return total / boxes


def as_csv() -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*Line._fields, "estimated_cost_usd"])
    writer.writerows([*line, line.cost] for line in lines())
    for name, builds in {**TOTALS, "Lane with a Pico": LANE}.items():
        writer.writerow([f"Total: {name}", *[""] * 5, " + ".join(builds), cost(*builds)])
    return text.getvalue()
