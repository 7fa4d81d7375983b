"""What goes to the cutter, the printer and the shop holds every part, as those machines read it."""

import csv
import re
from collections import Counter
from itertools import combinations
from pathlib import Path

import ezdxf
import numpy as np
import pytest
from manifold3d import CrossSection

from hardware.mechanism import coupons, machine, meshes
from hardware.mechanism.part import WOOD, Part
from hardware.mechanism.shapes import block
from hardware.publish import bom, likeness, plates, sheets, slicing
from hardware.publish.nesting import nest
from hardware.tests.solids import in_box

HARDWARE = Path(__file__).parents[1]
EXPORTS = HARDWARE / "exports"
BEDS = {
    **{
        f"{m}-{n}": (s, sheets.SHEET)
        for m in sheets.MATERIALS
        for n, s in enumerate(sheets.stock(m), 1)
    },
    **{name: (plate, plates.BED) for name, plate in plates.plates().items()},
}


def test_each_made_part_is_on_a_sheet_or_a_plate_as_often_as_it_is_needed():
    files = (*sheets.jobs().values(), *plates.plates().values())
    assert Counter(piece.part for pieces in files for piece in pieces) == machine.made_parts()


@pytest.mark.parametrize("name", BEDS)
def test_parts_lie_flat_within_the_margin_and_apart(name):
    pieces, bed = BEDS[name]
    bodies = [meshes.body(piece) for piece in pieces]
    boxes = np.array([body.bounding_box() for body in bodies])
    assert np.allclose(boxes[:, 2], 0, atol=1e-6)
    assert boxes[:, :2].min() > bed.margin - 0.05
    assert (boxes[:, 3:5].max(axis=0) < np.array(bed[:2]) - bed.margin + 0.05).all()
    for one, other in combinations(boxes, 2):
        assert max(*(one[:2] - other[3:5]), *(other[:2] - one[3:5])) > bed.gap - 0.1


@pytest.mark.parametrize("bed", [(220, 220), (250, 210)])
def test_every_plate_fits_a_common_bed_as_it_lies(bed):
    boxes = [meshes.body(p).bounding_box() for plate in plates.plates().values() for p in plate]
    assert (np.array(boxes)[:, 3:5] < bed).all()


def test_the_markers_have_a_plate_and_a_red_spool_to_themselves():
    assert Counter(piece.part.name for piece in plates.plates()[plates.RED_PLATE]) == {"marker": 4}
    assert "Red filament" in {line.part for line in bom.mechanical()}


def test_a_part_that_is_too_large_for_the_stock_is_named():
    plank = Part("plank", "plywood", block((0, 595), (0, 20), (0, 4)), WOOD)
    with pytest.raises(ValueError, match="plank does not fit on 600 × 300"):
        nest([plank], sheets.SHEET)


@pytest.mark.parametrize("name", sheets.jobs())
def test_a_dxf_has_only_closed_outlines_and_the_svg_has_the_same(name):
    document = ezdxf.readfile(EXPORTS / f"sheets/{name}.dxf")
    assert document.units == ezdxf.units.MM
    assert {(line.dxftype(), line.closed) for line in document.modelspace()} == {
        ("LWPOLYLINE", True)
    }
    drawn = likeness.dxf_outlines(EXPORTS / f"sheets/{name}.dxf")
    downwards = likeness.svg_outlines(EXPORTS / f"sheets/{name}.svg")
    for up, down in zip(drawn, downwards, strict=True):
        assert np.allclose(up, down * (1, -1) + (0, sheets.SHEET.width), atol=0.002)


@pytest.mark.parametrize("kerf", [0, 0.15, 0.3])
def test_what_the_beam_leaves_is_the_part_at_its_drawn_size(kerf):
    (coupon,) = sheets.jobs()["coupon"]
    left = CrossSection.even_odd(sheets.cuts([coupon], kerf)).offset(-kerf / 2)
    x0, y0, x1, y1 = left.bounds()
    assert max(x1 - x0, y1 - y0) == pytest.approx(coupons.LENGTH, abs=0.005)
    assert left.area() == pytest.approx(meshes.body(coupon).slice(1).area(), abs=0.5)


@pytest.mark.parametrize("name", [p.part.name for p in in_box() if p.part.engraving])
def test_engraving_lies_on_the_wood_and_under_no_screw(name):
    (piece,) = in_box(name)
    part, marks = piece.part, meshes.engraving(piece)
    assert (part.engraving - meshes.body(part.at(part.lay)).project()).area() < 0.01
    heads = (meshes.body(screw) for screw in in_box() if screw.part.thread)
    assert sum((marks ^ head).volume() for head in heads) < 0.01


@pytest.mark.parametrize("name", plates.plates())
def test_a_plate_file_holds_closed_solids_where_they_were_laid(name):
    read = likeness.plate_meshes(EXPORTS / f"plates/{name}.3mf")
    for mesh, piece in zip(read, plates.plates()[name], strict=True):
        assert mesh.is_volume
        assert mesh.bounds.ravel() == pytest.approx(meshes.body(piece).bounding_box(), abs=0.05)
    assert slicing.kept()[name].minutes > 0


@pytest.mark.parametrize("steps", [machine.box, machine.lane])
def test_the_list_has_each_electronic_part_that_the_cad_mounts(steps):
    listed = Counter()
    for line in bom.electronic():
        takes = re.search(r"the box takes (\d+)", line.specification)
        listed[line.part, line.builds] += int(takes[1]) if takes else line.quantity
    mounted = Counter(
        (piece.part.name, step.build)
        for step in steps()
        for piece in step.pieces
        if piece.part.source == "electronic"
    )
    assert {key: listed[key] for key in mounted} == mounted


def test_the_list_buys_enough_whole_packs_and_nothing_that_is_not_used():
    with (HARDWARE / "mechanism/bought.csv").open(encoding="utf-8") as file:
        packs = {row["part"]: int(row["in_a_pack"]) for row in csv.DictReader(file)}
    assert {line.part for line in bom.mechanical()} == packs.keys()
    for for_lane, steps in (False, machine.box()), (True, machine.lane()):
        lines = (line for line in bom.mechanical() if (line.builds == "lane") == for_lane)
        bought = Counter({line.part: line.quantity * packs[line.part] for line in lines})
        used = Counter(p.part.name for p in machine.pieces(steps) if p.part.source == "bought")
        assert used - bought == Counter()
    assert all(all(line) and line.maker_part_number != "Generic" for line in bom.lines())


def test_each_guides_plates_hold_what_it_builds():
    def printed(batches):
        return Counter(p.part for plate in plates.plates(*batches).values() for p in plate)

    assert printed(plates.LANE_BATCHES) == machine.made_for_lane()
    missing = machine.made_for_box() - printed(plates.BOX_BATCHES)
    assert [part.name for part in missing if part.source == "printed"] == []
