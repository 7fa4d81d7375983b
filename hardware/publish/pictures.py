"""The manual's pictures: the whole box and what is made for it here, and the steps in `guide`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from build123d import Pos
from PIL import Image

from hardware.mechanism import carriage, cord, machine, meshes, pins
from hardware.mechanism import layout as at
from hardware.mechanism.leads import leads
from hardware.mechanism.part import WHITE, Part, Piece, Stage, Step
from hardware.mechanism.shapes import Point3, block
from hardware.publish import guide, lane_guide, plates, sheets
from hardware.publish.camera import Subject, shoot
from hardware.publish.captions import contact_sheet
from hardware.publish.guide import only, without
from hardware.publish.nesting import Bed
from hardware.publish.views import ALL, View, draw


def _shifted(pieces: Iterable[Piece], by: Point3) -> list[Piece]:
    return [piece.moved(Pos(*by)) for piece in pieces]


def _of(steps: list[Step], *stages: Stage, unit: str = "") -> list[Piece]:
    wanted = (s for s in steps if (s.stage in stages or not stages) and s.unit.startswith(unit))
    return machine.pieces(wanted)


def _overall() -> Iterator[View]:
    steps = [step for step in machine.box(cord.way_to(-2, 0)) if step.build != "pi"]
    whole = _of(steps)
    yield View("assembled", whole, -14, 44, named=(), width=1300)
    lid, deck = _of(steps, "lid"), _of(steps, unit="box/deck") + _of(steps, unit="markers")
    track, reef = _of(steps, unit="box/track"), _of(steps, unit="box/pins")
    main = ("track", "pin", "brake", "encoder-wheel", "Bell tube", "Cord", "deck", "Main board")
    opened, wired = [p for p in whole if p not in lid], list(leads().values())
    yield View("open", opened, -12, 58, leads=wired, named=main, width=1000)
    layers = [
        *_of(steps, "case", "boards"),
        *_shifted(reef, (0, 0, 270)),
        *_shifted(track, (0, 0, 470)),
    ]
    layers += [*_shifted(lid, (0, 0, 610)), *_shifted(deck, (0, 0, 190))]
    yield View("exploded", layers, -22, 24, named=(*main, "lid", "pin-plate", "floor"), width=1400)
    cut = (ALL, (at.LANE_Y[0], 1000), ALL)
    named = (*main, "lid", "lid-liner", "Micro servo", "carriage", "leg", "pin-plate", "Map board")
    yield View("section", without(whole, "rear"), 0, 0, named=named, within=cut, width=1200)


def _row() -> View:
    """Row 1, with pins down, at half height and up, and the clapper about to meet the last."""
    places = [at.slot_xy(f"r1s{place}") for place in (1, 2, 3)]
    pods = [p for xy, height in zip(places, (0, 0.5, 1), strict=True) for p in pins.pod(xy, height)]
    place = cord.carriage_at(cord.way_to(places[2][0] - at.TOUCH, 0))
    pieces = [
        *pods,
        *only(machine.pieces(machine.box()), "track", "pin-plate"),
        *carriage.whole(place),
    ]
    return View("row", pieces, -10, 6, within=((-75, 56), (at.LANE_Y[0], 110), ALL), width=800)


def _beds(name: str, laid: Iterable[list[Piece]], bed: Bed, columns: int) -> View:
    """They are in reading order."""
    blank = Part("bed", "included", block((0, bed.length), (0, bed.width), (-1, 0)), WHITE)
    pieces = []
    for index, on_bed in enumerate(laid):
        row, column = divmod(index, columns)
        corner = column * (bed.length + 12), -row * (bed.width + 12), 0
        pieces += _shifted([blank.at(), *on_bed], corner)
    return View(name, pieces, 0, 90, width=1400, flat=True)


def views() -> Iterator[View]:
    yield from (*_overall(), _row(), *guide.views(), *lane_guide.overall(), *lane_guide.steps())
    stock = [sheet for material in sheets.MATERIALS for sheet in sheets.stock(material)]
    named = tuple(part.name for part in machine.made_parts() if part.name != "lid-spacer")
    yield replace(_beds("sheets", stock, sheets.SHEET, 2), named=named)
    for name, batches in (("plates", plates.BOX_BATCHES), ("lane-plates", plates.LANE_BATCHES)):
        yield replace(_beds(name, plates.plates(*batches).values(), plates.BED, 3), named=())


def _printed() -> Image.Image:
    """Each printed part of the full box, as it lies on the bed."""
    shots = {
        part.name: shoot([Subject(meshes.body(part.at(part.lay)), part.colour)], -50, 35, 340)
        for part in machine.made_for_box()
        if part.source == "printed"
    }
    return contact_sheet(shots)


def write(folder: Path) -> None:
    for name, picture in (("printed", _printed()), *((v.name, draw(v)) for v in views())):
        few = picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        few.save(folder / f"{name}.png", optimize=True)
