"""Print times and weights, from PrusaSlicer. Only a plate that has changed is sliced again."""

import csv
import re
import shutil
import subprocess
from functools import cache
from math import isclose
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hardware.mechanism import meshes
from hardware.mechanism.part import Piece
from hardware.publish import plates

KEPT = Path(__file__).parent.parent / "exports/plates/sliced.csv"
#: The rest are the slicer's own defaults, which are those of a slow printer.
_SETTINGS = {
    "skirts": 0,
    "perimeters": 4,
    "fill-density": "20%",
    "filament-density": 1.27,
    "bed-shape": "0x0,{0}x0,{0}x{1},0x{1}".format(*plates.BED),
}


class Sliced(NamedTuple):
    plate: str
    #: Of the solids in mm³, which tells whether the plate has changed since.
    volume: int
    minutes: int
    grams: int


def _volume(pieces: list[Piece]) -> int:
    return round(sum(meshes.body(piece).volume() for piece in pieces))


def _slice(name: str, pieces: list[Piece]) -> Sliced:
    slicer = shutil.which("prusa-slicer")
    if slicer is None:
        raise FileNotFoundError(f"The plate {name} has changed. Install prusa-slicer to time it.")
    with TemporaryDirectory() as folder:
        plate, gcode = Path(folder, "plate.3mf"), Path(folder, "plate.gcode")
        plates.write_plate(pieces, plate)
        layers = dict.fromkeys(("layer-height", "first-layer-height"), plates.layer(name))
        options = [f"--{option}={value}" for option, value in (_SETTINGS | layers).items()]
        command = [
            slicer,
            "--export-gcode",
            "--dont-arrange",
            *options,
            "-o",
            str(gcode),
            str(plate),
        ]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        said = dict(re.findall(r"^; (.+?) = (.*)$", gcode.read_text("utf-8"), re.MULTILINE))
    time = re.findall(r"(\d+)([dhm])", said["estimated printing time (normal mode)"])
    minutes = sum(int(count) * {"d": 1440, "h": 60, "m": 1}[unit] for count, unit in time)
    return Sliced(name, _volume(pieces), minutes, round(float(said["total filament used [g]"])))


@cache
def kept() -> dict[str, Sliced]:
    with KEPT.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return {name: Sliced(name, *map(int, numbers)) for name, *numbers in rows}


def total(*batches: str) -> tuple[float, int]:
    """The hours and the grams of these batches of plates."""
    rows = [kept()[name] for name in plates.plates(*batches)]
    return sum(row.minutes for row in rows) / 60, sum(row.grams for row in rows)


def changed() -> list[str]:
    """The plates that are new, gone, or not what they were when they were sliced."""
    then = {name: row.volume for name, row in kept().items()}
    now = {name: _volume(pieces) for name, pieces in plates.plates().items()}
    names = sorted(then.keys() | now.keys())
    return [
        name for name in names if not isclose(then.get(name, 0), now.get(name, 0), rel_tol=0.002)
    ]


def refresh() -> None:
    stale = changed()
    rows = [
        _slice(name, p) if name in stale else kept()[name] for name, p in plates.plates().items()
    ]
    with KEPT.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([Sliced._fields, *rows])
    kept.cache_clear()
