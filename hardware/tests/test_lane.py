"""The lane moves, keeps its secret, can be built from its list, and stays within its budget."""

import numpy as np
import pytest
from build123d import Pos, Rot
from manifold3d import Manifold, OpType

from hardware.mechanism import carriage, figures, machine, meshes, pins, play, sensors
from hardware.mechanism import layout as at
from hardware.mechanism.lane import assembly, cover, frame, places
from hardware.mechanism.lane.leads import leads
from hardware.mechanism.sound.spread import PIN_ERROR
from hardware.publish import bom, effort, lane_guide, plates, slicing
from hardware.tests.solids import Crowd, run_into, sky, solid
from hardware.tests.test_assembly import LANE_GUIDE, without_tables
from hardware.tests.test_leads import SHORT, SLACK
from hardware.tests.test_motion import SLIDER, SWING, TOE, meets
from sonarbox.box.dimensions import LANE_TRAVEL_MM, PIN_STROKE, SLOT_MM, SWITCH_REACH

STEPS = assembly.named_steps()
PIECES = machine.pieces(machine.lane())
HOSTS = "pico", "pi"
WAYS = np.linspace(0, LANE_TRAVEL_MM, 101)


def named(*names):
    return [piece for piece in PIECES if piece.part.name in names]


TURNING = named("pin", pins.HORN.name)
RIDING = STEPS["carriage"].pieces + named("Knot")
FIXED = [piece for piece in PIECES if piece not in (*RIDING, *TURNING, *named("Cord"))]


def pin(slot, angle, part=pins.PIN):
    return meshes.body(part.at(pins.pose((places.PIN_X[slot], 0), angle)))


def on_the_way(body, way):
    return meshes.placed(body, frame.carriage_at(way))


def test_the_carriage_clears_its_whole_way_with_all_its_play():
    shifts = [
        (way, side, 0) for way in WAYS[1:-1] for side in (-0.95 * play.SIDE, 0.95 * play.SIDE)
    ]
    switches = named(sensors.SWITCH.name)
    assert run_into(RIDING, shifts, [piece for piece in FIXED if piece not in switches]) == set()
    assert run_into(RIDING, [(way, 0, 0) for way in WAYS], FIXED) == set()


@pytest.mark.parametrize("way", [-0.5, LANE_TRAVEL_MM + 0.5])
def test_the_rail_stops_the_carriage_at_both_ends(way):
    assert Crowd(FIXED).hit_by(on_the_way(SLIDER, way)) == ["lane-rail"]


def test_the_carriage_lifts_no_more_than_the_model_of_the_sound_allows():
    lifted = on_the_way(SLIDER, 100).translate((0, 0, play.LIFT))
    assert Crowd(FIXED).hit_by(lifted) == ["lane-rail"]


def test_the_bell_keeps_2_mm_from_every_part_and_lead():
    bell = [solid(piece).body for piece in named("Bell tube", "PVC tape")]
    swept = [Manifold.batch_hull([body, body.translate((LANE_TRAVEL_MM, 0, 0))]) for body in bell]
    others = {p.part.name + str(p.place.position): solid(p).body for p in FIXED}
    others |= {name: lead.body for name, lead in leads("pico").items()}
    assert [n for n, body in others.items() for s in swept if s.min_gap(body, 3) < 2] == []


@pytest.mark.parametrize("slot", places.PIN_X)
def test_the_toe_meets_a_raised_pin_where_the_software_expects_and_clears_one_at_half(slot):
    up, half = pin(slot, pins.angle(1)), pin(slot, pins.angle(0.5))
    assert not meets(on_the_way(TOE, SLOT_MM[slot] - 0.3), up)
    assert meets(on_the_way(TOE, SLOT_MM[slot] + 0.3), up)
    over = on_the_way(TOE, SLOT_MM[slot] + at.TOUCH)
    assert over.min_gap(half, 10) > play.TOE_ERROR + PIN_ERROR + 0.5


@pytest.mark.parametrize("slot", places.PIN_X)
def test_full_servo_travel_touches_no_part_and_no_lead(slot):
    crowd = Crowd(FIXED)
    for angle in SWING:
        assert crowd.hit_by(pin(slot, angle) + pin(slot, angle, pins.HORN)) == [], angle
    swept = Manifold.batch_hull([pin(slot, angle) for angle in SWING])
    assert min(swept.min_gap(lead.body, 3) for lead in leads("pico").values()) > 2


@pytest.mark.parametrize("slot", places.PIN_X)
def test_the_gauge_stands_on_two_rungs_beside_each_pin_with_the_toe_on_its_middle_step(slot):
    gauge, (ladder,) = meshes.body(frame.gauge(slot)), named("lane-ladder")
    assert Crowd(PIECES).hit_by(gauge) == []
    assert len((gauge.translate((0, 0, -0.1)) ^ solid(ladder).body).decompose()) == 2
    toe = on_the_way(TOE, places.PIN_X[slot] + frame.GAUGE_X - places.HOME)
    assert not meets(toe, gauge)
    assert meets(toe.translate((0, 0, -0.1)), gauge)


def test_the_clapper_slides_far_enough_up_and_down_to_be_set():
    shifts = [(0, 0, z) for z in (-1.5 * play.TOE_ERROR, 1.5 * play.TOE_ERROR)]
    holders = named("carriage", "Screw M3 × 8", "Bell tube")
    assert run_into(named(carriage.STEM.name), shifts, holders) == set()


def test_the_bell_comes_off_downwards_beside_the_first_pin():
    shifts = [(18, 0, -z) for z in range(0, 42, 2)]
    assert run_into(named("Bell tube", "PVC tape"), shifts, FIXED + TURNING) == set()


@pytest.mark.parametrize(
    ("stop", "switch"), [(0, frame.HOME_SWITCH), (LANE_TRAVEL_MM, frame.END_SWITCH)]
)
def test_the_carriage_closes_a_switch_near_its_stop_and_never_overdrives_it(stop, switch):
    roller = Manifold.cylinder(6, sensors.ROLLER_RADIUS, quality=64)
    closing = switch * sensors.ROLLER_CLOSING
    for before in np.arange(0.25, 12, 0.5):
        body = on_the_way(SLIDER, abs(stop - before))
        assert meets(body, meshes.placed(roller, closing)) == (before < SWITCH_REACH), before
        assert not meets(body, meshes.placed(roller, closing * Pos(0, -sensors.OVERTRAVEL)))


def test_the_brake_pinches_the_cord_between_its_leaf_and_the_post():
    (cord,), (leaf,), (post, _) = named("Cord"), named("lane-brake"), named("lane-post")
    jaw = solid(cord).body ^ Manifold.hull(solid(leaf).body).translate((0, 0.5, 0))
    assert jaw.volume() > 0
    assert max(solid(cord).body.min_gap(solid(p).body, 1) for p in (leaf, post)) < 0.1


def opaque(cover_moved):
    """Only what every lane has, with a plug for each screw's head."""
    parts = named("Wooden board", "lane-post", "lane-rail", "lane-ladder", "Screw M3 × 8")
    bodies = [solid(piece).body for piece in parts] + [meshes.body(cover.COVER.at(cover_moved))]
    return Manifold.batch_boolean(bodies, OpType.Add)


def seen(walls, heights):
    points = [(x, y, z) for x in places.PIN_X.values() for y in (-4, 0, 4) for z in heights]
    return max(sky(walls, point) for point in points)


TELLING = PIN_STROKE, PIN_STROKE - 2 * pins.RADIUS, -2 * pins.RADIUS


@pytest.mark.parametrize("shift", [(0, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_no_line_of_sight_reaches_a_pin_wherever_the_cover_stands_in_its_play(shift):
    assert seen(opaque(Pos(*np.multiply(shift, places.COVER_PLAY))), TELLING) < 1e-7


def tipped(edge, at_switch):
    """The cover, tipped on its left or right end until it has risen this much over the switch."""
    hinge = Pos(edge, 0, places.FLOOR)
    return hinge * Rot(0, np.degrees(at_switch / (edge - places.MIDDLE)), 0) * hinge.inverse()


@pytest.mark.parametrize("edge", cover.X)
def test_the_lid_switch_opens_before_a_gap_shows_a_pins_top(edge):
    ajar = tipped(edge, sensors.OVERTRAVEL + sensors.DIFFERENTIAL)
    assert seen(opaque(ajar), [PIN_STROKE]) < 1e-7
    assert seen(opaque(tipped(edge, 30)), [PIN_STROKE]) > 1e-3


@pytest.mark.parametrize(("edge", "degrees"), [(cover.Y[0], 1), (cover.Y[1], -1)])
def test_the_posts_stop_a_leaning_cover_before_it_shows_a_pin(edge, degrees):
    hinge = Pos(0, edge, places.FLOOR)
    leaning = hinge * Rot(degrees, 0, 0) * hinge.inverse()
    assert Crowd(named("lane-post")).hit_by(meshes.body(cover.COVER.at(leaning)))
    assert seen(opaque(leaning), TELLING) < 1e-7


def test_the_cover_is_heavy_enough_to_close_its_switch_and_rests_on_it():
    (switch,), (lid,) = named(frame.LIGHT_SWITCH.name), named("lane-cover")
    assert solid(switch).body.min_gap(solid(lid).body, 1) < 0.05
    newtons = solid(lid).body.volume() * 1.27e-6 * 9.81
    assert newtons > 3 * frame.LIGHT_SWITCH_NEWTONS


def test_the_cover_lifts_straight_off_and_the_posts_feet_hold_it_in_place():
    lid, others = named("lane-cover"), [p for p in PIECES if p.part is not cover.COVER]
    assert run_into(lid, [(0, 0, z) for z in range(1, 130, 3)], others) == set()
    out = places.COVER_PLAY + 0.3
    for shift in (out, 0, 0), (-out, 0, 0), (0, out, 0), (0, -out, 0):
        assert run_into(lid, [shift], others) == {"lane-post"}


def test_the_vents_are_open_and_let_most_of_the_loudness_out():
    walls = solid(*named("lane-cover")).body.slice(20)
    for post in named("lane-post"):
        screen = (solid(post).body ^ Manifold.cube((300, 100, 1), center=True)).project()
        assert (screen.offset(places.VENT - 0.7) ^ walls).is_empty()
    closed = figures.case_loss(0, cover.INSIDE)
    assert figures.case_loss(cover.open_area(), cover.INSIDE) < min(10, closed - 6)


@pytest.mark.parametrize("host", HOSTS)
def test_no_lead_passes_through_a_part(host):
    pieces = machine.pieces(step for step in machine.lane() if step.build in ("lane", host))
    crowd = Crowd(pieces)
    hits = {name: crowd.hit_by(lead.body) for name, lead in leads(host).items()}
    assert {name: hit for name, hit in hits.items() if hit} == {}


@pytest.mark.parametrize("host", HOSTS)
def test_each_lead_reaches(host):
    """A switch and the matrix have a jumper soldered on, and a second one plugged into that."""
    jumper, button_lead, servo_lead = 300, 200, 250
    sold = dict.fromkeys(("home", "end", "lid", "matrix"), 2 * jumper)
    sold |= dict.fromkeys(("go", "repair"), button_lead + jumper)
    sold |= dict.fromkeys(("servo_board", "matrix_feed"), jumper)
    sold |= dict.fromkeys((*places.PIN_X, "supply"), servo_lead)
    lengths = {name: lead.length for name, lead in leads(host).items() if name != "USB"}
    assert {n: mm for n, mm in lengths.items() if mm + SLACK > SHORT * sold[n]} == {}


def test_each_piece_is_new_in_the_picture_of_a_step():
    pictured = {piece.part.name for view in lane_guide.steps() for piece in view.pieces}
    assert {piece.part.name for piece in PIECES} - pictured == set()


def test_the_steps_use_everything_that_the_list_buys():
    _, steps = without_tables(LANE_GUIDE).lower().split("## the bell and the pins")
    bought = {line.part for line in bom.lines() if line.builds in bom.LANE}
    called = {"Filament": "", "Bell tube": "aluminium tube", "Raspberry Pi Pico H": "Pico"}
    called |= {f"Screw {size}": size for size in ("M2 × 16", "M3 × 8")}
    called |= {"Washer M3": "M3 washer", "Nut M2": "nuts", "Grub screw M3 × 6": "grub screw"}
    called |= {"Tapping screw 2.2 × 13": "tapping screw", "Rubber foot": "rubber feet"}
    assert [name for name in bought if called.get(name, name).lower() not in steps] == []


def test_the_lane_is_a_weekends_work_within_its_budget():
    hours, _ = slicing.total(*plates.LANE_BATCHES)
    assert hours <= 12
    assert sum(effort.LANE_HOURS.values()) <= 4
    assert bom.cost(*bom.LANE) <= 130
    assert {part.source for part in machine.made_for_lane()} == {"printed"}
