"""The bell rings at each pin and nowhere else. `make bell` runs the same over many more builds."""

import numpy as np
import pytest

from hardware.mechanism import carriage, chime, cord, figures, play, springs, winch
from hardware.mechanism import layout as at
from hardware.mechanism.sound import hearing, motion, spread
from sonarbox.box import dimensions
from sonarbox.box.pull import WINDOW
from sonarbox.mock.model import STRIKE_CHATTER

SAMPLE = 18
MIDDLING = spread.Build(
    **{name: sum(limits) / 2 for name, limits in spread.RANGES.items()}, pin_errors=(0, 0, 0, 0)
)._replace(tremor=0.0, lift=0.0, sway=0.0)
FULL_ROW = [dimensions.PIN_STROKE] * 4


@pytest.mark.parametrize("speed", spread.SPEEDS)
def test_gaps_are_quiet_pins_ring_turns_do_not_and_no_pin_is_felt(speed):
    found = hearing.verdict(SAMPLE, speed, figures.tension())
    assert found.passes, found


@pytest.mark.parametrize("speed", [100, 250])
def test_the_pin_lets_go_between_the_places_where_the_software_listens(speed):
    """A piezo that fires again at the release then belongs to neither slot."""
    releases = [heard.release for _, heard in hearing.sweep(SAMPLE, speed)]
    assert min(releases) / dimensions.SLOT_PITCH > WINDOW
    assert max(releases) / dimensions.SLOT_PITCH < 1 - WINDOW


@pytest.mark.parametrize("speed", spread.SPEEDS)
def test_the_bell_sounds_where_the_software_shows_it(speed):
    rings = [heard.ring for _, heard in hearing.sweep(SAMPLE, speed)]
    assert np.median(rings) == pytest.approx(dimensions.TOUCH_TO_RING, abs=3)


@pytest.mark.parametrize("speed", [100, 250])
def test_the_toe_bounces_on_a_pin_for_about_as_long_as_the_simulators_strike_chatters(speed):
    lasts = []
    for build in spread.builds(9):
        pull = hearing.record(build, FULL_ROW, (-12, 22), speed, chime.TAPE_TURNS)
        touches = np.flatnonzero(np.diff(pull[:, motion.ON_PIN]) > 0)
        lasts.append(np.ptp(touches) * motion.SAMPLE_SECONDS)
    assert STRIKE_CHATTER[0] <= np.median(lasts) <= STRIKE_CHATTER[1]


def test_no_pin_is_silent_with_the_toe_as_high_as_the_guide_accepts():
    highest = {"too_low": -play.TOE_ERROR, "lift": play.LIFT}
    highest["pin_errors"] = (-spread.PIN_ERROR,) * 4
    builds = (build._replace(**highest) for build in spread.builds(60))
    assert [build for build in builds if hearing.listen(build, 150, 1).silent_pin] == []


def test_no_gap_rings_with_the_toe_as_low_as_the_guide_accepts():
    lowest = {"too_low": play.TOE_ERROR, "lift": 0.0, "pin_errors": (spread.PIN_ERROR,) * 4}
    builds = (build._replace(**lowest) for build in spread.builds(SAMPLE))
    assert max(hearing.listen(build, 150, 1).gap for build in builds) < -spread.QUIET_DB


@pytest.mark.parametrize("past_the_last_pin", [-60, 0, 20, 27, 45, 65])
def test_the_models_carriage_outruns_the_cord_as_the_drawn_one_does(past_the_last_pin):
    way = cord.way_to(at.OUTER_SLOT_X, 0) + past_the_last_pin
    drawn = 0.1 / (cord.counted(way + 0.05) - cord.counted(way - 0.05))
    from_first_pin = (2 * at.OUTER_SLOT_X + past_the_last_pin) / 1000
    modelled = motion.gearing(hearing.row_of_pins(MIDDLING, FULL_ROW), from_first_pin)
    assert modelled == pytest.approx(drawn, rel=0.01)


def test_a_bell_without_its_tape_rings_into_the_gap():
    assert hearing.listen(MIDDLING, 250, 1, tape_turns=0).gap > -spread.QUIET_DB


def test_a_clapper_that_hangs_too_high_is_found_silent():
    assert hearing.listen(MIDDLING._replace(too_low=-3.5), 150, 1).silent_pin


def test_a_clapper_that_all_but_touches_the_bell_is_found_to_jingle():
    heard = hearing.listen(MIDDLING._replace(gap_error=-chime.GAP - 0.2, restitution=0.8), 250, 1)
    assert max(heard.gap, heard.turn) > -spread.QUIET_DB


def test_a_slow_pull_rings_as_loud_as_a_brisk_one():
    slow, brisk = (hearing.listen(MIDDLING, speed, 1).faintest for speed in (50, 250))
    assert slow == pytest.approx(brisk, rel=0.3)


def test_the_bell_gets_less_energy_than_the_hand_gives_and_gives_all_of_it_off():
    pull = hearing.record(MIDDLING, FULL_ROW, (-12, 160), 100, chime.TAPE_TURNS)
    work = np.sum(pull[1:, motion.TUG] * np.diff(pull[:, motion.WAY]))
    struck, sound = pull[:, motion.STRUCK].sum(), pull[:, motion.SOUND].sum()
    assert 0.05 * work < struck < work
    assert sound == pytest.approx(struck, rel=0.01)


def test_the_clapper_also_passes_raised_pins_on_the_way_home():
    """The pins drop for the way home, but not if the power fails."""
    for build in spread.builds(6):
        pull = hearing.record(build, FULL_ROW, (135, -30), 150, chime.TAPE_TURNS)
        assert not pull[-150:, motion.ON_PIN].any()
        assert np.convolve(pull[:, motion.TUG], np.ones(20) / 20).max() < 1


@pytest.mark.parametrize("speed", spread.SPEEDS)
def test_the_lane_sounds_as_a_row_does_and_its_brake_hides_the_pins(speed):
    found = hearing.lane_verdict(SAMPLE, speed, figures.lane_drag())
    assert found.passes, found
    assert not hearing.lane_verdict(SAMPLE, speed, figures.lane_drag() / 2).passes


def test_the_lanes_last_pin_has_rung_before_the_end_switch_drops_it():
    rings = [heard.ring for _, heard in hearing.sweep(SAMPLE, max(spread.SPEEDS), hearing.LANE)]
    closes = dimensions.LANE_TRAVEL_MM - dimensions.SWITCH_REACH
    assert dimensions.SLOT_MM["r1s4"] + max(rings) + 5 < closes


def test_the_lanes_end_stop_is_not_heard_as_a_fourth_pin_in_a_stroke_of_one_second():
    speed, builds = dimensions.LANE_TRAVEL_MM, spread.builds(60)
    stops = [hearing.listen(build, speed, 3, course=hearing.LANE).stop for build in builds]
    assert max(stops) < -spread.QUIET_DB


def test_the_drawn_head_and_toe_weigh_what_the_model_takes():
    head = chime.WASHERS * carriage.WASHER.shape.volume * 7.85e-3
    assert pytest.approx(head, rel=0.1) == chime.HEAD_MASS
    assert pytest.approx(carriage.TOE.shape.volume * 1.27e-3, rel=0.25) == chime.TOE_MASS


def test_the_winch_grips_hard_enough_to_draw_the_cord_over_the_brake():
    """It pulls on the brake's tight side. Rubber holds a cord with at least 0.6 of its pressure."""
    rough = MIDDLING._replace(cord_friction=spread.RANGES["cord_friction"][1])
    share = hearing.drag(rough, 1)
    assert figures.tension() * share / (1 - share) < 0.6 * springs.force(winch.DRIVE_SPAN)
