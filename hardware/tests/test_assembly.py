"""The guide can be followed: each screw can be reached and holds, and each unit goes in."""

import re
from pathlib import Path

import numpy as np
import pytest
from manifold3d import Manifold

from hardware.mechanism import boards, carriage, chime, machine, meshes, play
from hardware.mechanism import layout as at
from hardware.mechanism.lane import frame
from hardware.mechanism.leads import leads
from hardware.publish import guide, lane_guide, pictures
from hardware.tests.solids import Crowd, all_but, in_box, run_into

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/build.md").read_text(encoding="utf-8")
LANE_GUIDE = (ROOT / "docs/lane.md").read_text(encoding="utf-8")
#: A screwdriver's blade, and then its handle, above a screw's head.
DRIVER = Manifold.cylinder(75, 2) + Manifold.cylinder(80, 11).translate((0, 0, 75))
#: A grub screw takes the short arm of a hex key.
KEY = Manifold.cylinder(16, 0.9)


def screws_with_their_bench():
    for steps in (machine.box(), machine.lane()):
        fitted = []
        for step in steps:
            for piece in step.pieces:
                if piece.part.thread:
                    bench = [p for unit, p in fitted if f"{unit}/".startswith(f"{step.unit}/")]
                    yield step, piece, bench
                fitted.append((step.unit, piece))


def test_a_screwdriver_reaches_each_screw_when_its_turn_comes():
    blocked = set()
    for step, screw, bench in screws_with_their_bench():
        tool = KEY if screw.part.name.startswith("Grub") else DRIVER.translate((0, 0, 2.5))
        hits = Crowd(bench).hit_by(meshes.placed(tool, screw.place))
        blocked |= {(step.unit, screw.part.name, hit) for hit in hits}
    assert blocked == set()


@pytest.mark.parametrize("steps", [machine.box, machine.lane])
def test_each_screw_has_enough_thread_to_hold(steps):
    """That is a whole nut, or else 3.5 mm of a printed part. An axle takes twice its diameter."""
    pieces = machine.pieces(steps())
    crowd = Crowd(piece for piece in pieces if not piece.part.thread)
    for screw in (piece for piece in pieces if piece.part.thread):
        size, length = screw.part.thread
        shank = Manifold.cylinder(length, size / 2 - 0.05).translate((0, 0, -length))
        shank = meshes.placed(shank, screw.place)
        holds = False
        for name, body in crowd.near(shank):
            if (bite := body ^ shank).volume() > 0.3:
                _, _, low, _, _, high = meshes.placed(bite, screw.place.inverse()).bounding_box()
                axle = screw.place.position.Z > at.CORD_Z and name in ("leg", "tensioner-keel")
                needs = {"Nut M2": 1.6, "Nut M3": 2.4}.get(name, 2 * size if axle else 3.5)
                holds |= high - low > needs - 0.01
        assert holds, (screw.part.name, screw.place.position)


def test_a_thin_screwdriver_reaches_the_strike_sensors_trimmer_with_the_lid_off():
    blade = Manifold.cylinder(150, 1.5).translate(boards.TRIMMER)
    assert Crowd(all_but(in_box(stage="lid"))).hit_by(blade) == []


def test_the_pin_plate_goes_down_at_the_rear_and_then_forward_under_the_well():
    down = [(0, 13, z) for z in np.arange(150, 20, -6.0)]
    forward = [(0, y, 24) for y in np.arange(13, -1, -3.0)] + [(0, 0, z) for z in range(24, 0, -3)]
    there = in_box(stage="case") + in_box(stage="boards") + in_box("plate-post", "Rubber damper")
    assert run_into(in_box(unit="box/pins"), down + forward, there) == set()
    assert run_into(in_box("pin-plate"), [(0, 0, 34)], there) != set()


def test_the_track_lifts_straight_out_with_all_that_it_carries():
    """But for the cord, which a finger hooks out of its two slits."""
    track = [p for p in in_box(unit="box/track") if p.part.name != "Cord"]
    there = in_box(stage="case") + in_box(stage="boards") + in_box(stage="pins")
    there += in_box("deck", "deck-block")
    assert run_into(track, [(0, 0, z) for z in np.arange(4, 170, 6.0)], there) == set()


def test_the_deck_lifts_straight_out():
    there = in_box(stage="case") + in_box("deck-block", "lid")
    assert run_into(in_box(unit="box/deck"), [(0, 0, z) for z in range(2, 40, 4)], there) == set()


def test_the_guide_has_each_stage_in_order_and_each_ends_with_a_check():
    sections = re.split(r"^## ", GUIDE, flags=re.MULTILINE)
    stages = [section for section in sections if re.match(r"\d+\. ", section)]
    tables = [name for stage in stages for name in re.findall(r"<!-- table: (\S+)", stage)]
    assert [name for name in tables if name in machine.STAGES] == list(machine.STAGES[2:])
    assert all(
        re.search(r"\*\*Check(, blind)?\.\*\*.*sonarbox (doctor|verify)", s, re.DOTALL)
        for s in stages
    )


def without_tables(text):
    return " ".join(re.sub(r"<!-- table.*?<!-- end -->", "", text, flags=re.DOTALL).split())


def test_the_guides_say_what_to_do_with_each_part_that_is_made():
    for parts, text in (
        (machine.made_for_lane(), LANE_GUIDE),
        (machine.made_parts(), LANE_GUIDE + GUIDE),
    ):
        assert [p.name for p in parts if f"`{p.name}`" not in without_tables(text)] == []


def test_the_guides_accept_what_the_model_of_the_sound_allows_for():
    both = f"lifts by {play.LIFT:g} mm at most", f"within {play.GAUGE_ERROR:g} mm"
    track = f"{at.TRACK_UNDER - at.PLATE_TOP:g} mm plus the track's thickness"
    box = (*both, f"{track}, within {play.TRACK_ERROR:g} mm")
    lane = (
        *both,
        f"within {play.TOE_ERROR:g} mm",
        f"leaving {carriage.COILS_LENGTH:g} mm of coils",
        f"{chime.GAP - 1:g} to {chime.GAP + 1:g} mm from its front wall",
        f"{frame.BRAKE_GRAMS} g",
    )
    for limits, text in (box, GUIDE), (lane, LANE_GUIDE):
        assert [limit for limit in limits if limit not in without_tables(text)] == []


def pictures_of_steps(text):
    steps = re.findall(r"^\d+\. .*?(?=^\S|\Z)", text, flags=re.MULTILINE | re.DOTALL)
    return [re.findall(r"/([\w-]+)\.(?:png|svg)", step) for step in steps]


def test_each_numbered_step_has_its_own_picture_in_order():
    assert pictures_of_steps(GUIDE) == [[view.name] for view in guide.views()][1:]
    *built, covered = ([view.name] for view in lane_guide.steps())
    assert pictures_of_steps(LANE_GUIDE) == [*built, ["lane-pico", "lane-pi"], covered]


def test_the_steps_fit_each_piece_and_lay_each_lead():
    """That is the guide walked against the model: nothing is left over at the end."""
    views = list(guide.views())
    shown = {piece for view in views for piece in view.pieces}
    assert [piece.part.name for piece in in_box() if piece not in shown] == []
    assert {lead.name for view in views for lead in view.leads} == set(leads())


def test_the_manual_shows_each_picture():
    pages = GUIDE + LANE_GUIDE + (ROOT / "hardware/README.md").read_text(encoding="utf-8")
    shown = set(re.findall(r"exports/pictures/([\w-]+)\.png", pages))
    assert shown == {"printed", *(view.name for view in pictures.views())}
