"""No line of sight reaches a pin, and a marker is felt on its own seat only."""

import numpy as np
import pytest
from build123d import Pos, Rot
from manifold3d import Manifold, OpType

from hardware.mechanism import deck, figures, lid, meshes, pins, sensors
from hardware.mechanism import layout as at
from hardware.tests.solids import in_box, sky, solid
from sonarbox.rules.reef import SLOTS

LID = in_box(unit="box/lid")


def opaque(lid_moved=None):
    """The panels, with a plug for each screw's head. Parts that a build may lack are left out."""
    panels = [p for p in in_box(stage="case") if p.part.source == "plywood"]
    covers = [piece.moved(lid_moved or Pos()) for piece in LID if piece.part.source == "plywood"]
    bodies = [
        solid(p).body for p in (*panels, *covers, *in_box("deck", "Map board", "Supply switch"))
    ]
    through_floor = [p for p in in_box("Screw M3 × 12", "Nut M3") if p.place.position.Z < at.FLOOR]
    screws = [*through_floor, *(p.moved(lid_moved or Pos()) for p in LID if p.part.thread)]
    head = Manifold.cylinder(2, 2.7, quality=6)
    return Manifold.batch_boolean(
        bodies + [meshes.placed(head, screw.place) for screw in screws], OpType.Add
    )


def telling_points(slot):
    """A pin shows its state above the plate, and below it too."""
    x, y = at.slot_xy(slot)
    return [(x, y, 12), (x, y, 12 - 2 * pins.RADIUS), (x, y, -2 * pins.RADIUS)]


def test_no_line_of_sight_reaches_a_pin():
    walls = opaque()
    seen = {
        s: sky(walls, point)
        for s in SLOTS
        for point in telling_points(s)
        if sky(walls, point) > 1e-7
    }
    assert seen == {}


def test_the_lids_slots_would_show_the_pins_without_the_liners_offset():
    walls = opaque() - Manifold.cube((300, 100, 4.2), center=True).translate(
        (0, 0, at.LID_UNDER + 2)
    )
    assert sky(walls, telling_points("r2s2")[0]) > 1e-3


def test_the_slots_let_most_of_the_loudness_out():
    """10 dB is half as loud."""
    assert figures.case_loss(lid.open_area()) < min(10, figures.case_loss(0) - 6)


def lifted(edge, at_switch):
    """The lid, tipped on one edge until it has risen this much over the switch."""
    switch = (sensors.LID_PLACE * sensors.ROLLER_CLOSING).position
    if edge in (at.LEFT, at.RIGHT):
        hinge, turn = Pos(edge, 0, at.RIM), Rot(0, np.degrees(at_switch / (edge - switch.X)), 0)
    else:
        hinge, turn = Pos(0, edge, at.RIM), Rot(np.degrees(at_switch / (switch.Y - edge)), 0, 0)
    return hinge * turn * hinge.inverse()


@pytest.mark.parametrize("edge", [at.LEFT, at.RIGHT, at.REAR, -at.REAR])
def test_the_lid_switch_opens_before_a_gap_shows_a_pin(edge):
    tops = [telling_points(slot)[0] for slot in ("r1s1", "r1s4", "r4s1", "r4s4")]
    ajar = opaque(lifted(edge, sensors.OVERTRAVEL + sensors.DIFFERENTIAL))
    assert max(sky(ajar, top) for top in tops) < 1e-7
    assert sky(opaque(lifted(edge, 12)), tops[0]) > 1e-3


def test_the_shut_lid_closes_its_switch():
    roller = (sensors.LID_PLACE * sensors.ROLLER_CLOSING).position.Z + sensors.ROLLER_RADIUS
    pressed = roller - min(solid(liner).body.bounding_box()[2] for liner in in_box("lid-liner"))
    assert 0.8 < pressed <= sensors.OVERTRAVEL


@pytest.mark.parametrize("below", [3, 5, 8, 15])
def test_the_field_agrees_with_the_formula_for_the_axis(below):
    ends = np.array([below + deck.MAGNET_HEIGHT, below])
    cosines = ends / np.hypot(ends, deck.MAGNET_DIAMETER / 2)
    assert figures.field(0, below) == pytest.approx(1170 / 2 * -np.diff(cosines)[0], rel=0.01)


def test_a_magnet_trips_its_own_sensor_and_no_neighbour():
    (chips,) = in_box(deck.CHIPS.name)
    for seat in deck.SEATS.values():
        assert (Manifold.sphere(0.3).translate((*seat, deck.HALL_Z)) - solid(chips).body).is_empty()
    assert figures.own_field() > 5 * figures.HALL_TRIPS[1]
    assert 4 * figures.stray_field() < figures.HALL_TRIPS[0] / 2
    # A sensor lets go when its marker is lifted, even with the other three all round it.
    assert 3 * figures.stray_field() < figures.HALL_RELEASES_BY
