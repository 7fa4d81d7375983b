"""Each part can be made, and all of them fit together."""

import numpy as np
import pytest
import trimesh
from build123d import Axis

from hardware.mechanism import layout as at
from hardware.mechanism import machine, meshes
from hardware.mechanism.screws import WOOD_SCREW
from hardware.tests.solids import Crowd, in_box

MADE = {part.name: part for part in machine.made_parts()}
PRINTED = [name for name, part in MADE.items() if part.source == "printed"]
CUT = [name for name in MADE if name not in PRINTED]


@pytest.mark.parametrize("name", MADE)
def test_a_part_is_one_watertight_solid(name, tmp_path):
    meshes.triangles(MADE[name].laid).export(tmp_path / "part.stl")
    mesh = trimesh.load_mesh(tmp_path / "part.stl")
    assert mesh.is_volume
    assert mesh.body_count == 1
    assert mesh.volume == pytest.approx(MADE[name].shape.volume, rel=0.01)


@pytest.mark.parametrize("name", PRINTED)
def test_a_print_needs_no_support(name):
    """Each layer lies on the last, give or take 45 degrees, a small ledge or a short bridge."""
    body = meshes.placed(meshes.body(MADE[name].at()), MADE[name].lay)
    _, _, bed, _, _, top = body.bounding_box()
    assert body.slice(bed + 0.05).area() > 15
    for z in np.arange(bed + 0.55, top, 0.5):
        held = body.slice(z - 0.5).offset(0.5 + 2.8)
        assert (body.slice(z) - held).area() < 0.1, f"{z - bed:.1f} mm up"


@pytest.mark.parametrize("name", CUT)
def test_a_sheet_part_is_cut_straight_through(name):
    laid = MADE[name].laid
    thickness = at.ACRYLIC if MADE[name].source == "acrylic" else at.PLYWOOD
    assert pytest.approx(thickness) == laid.bounding_box().size.Z
    assert laid.volume == pytest.approx(laid.faces().sort_by(Axis.Z)[-1].area * thickness)


@pytest.mark.parametrize("steps", [machine.box, machine.lane, machine.bench])
def test_no_two_pieces_collide(steps):
    crowd = Crowd(machine.pieces(steps()))
    hits = {(s.name, *crowd.hit_by(s.body, first=n)) for n, s in enumerate(crowd.solids)}
    own_hole = WOOD_SCREW.name, "Wooden board"
    assert [names for names in hits if len(names) > 1 and names != own_hole] == []


def test_a_piece_that_is_out_of_place_is_seen_to_collide():
    (servo, *_), mounts = in_box("Micro servo"), Crowd(in_box("servo-mount"))
    assert mounts.hit_by(meshes.body(servo).translate((0.2, 0, 0))) == ["servo-mount"]
