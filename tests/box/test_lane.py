"""The rules of a box with one lane, as its model shows them."""

import pytest

from sonarbox.box.config import Config
from sonarbox.box.dimensions import LANE_TRAVEL_MM
from sonarbox.box.lane import Stroke
from sonarbox.box.pinout import STATUS_LED
from sonarbox.box.signals import Servo
from sonarbox.rules.challenge import Mark
from sonarbox.rules.errors import Refusal
from sonarbox.rules.reef import BELL_ORDER, Reef
from tests.support.bench import GAPS, REEF, lane
from tests.support.impatient import Watcher

DRIVERS = ["sim", "pi", "pico"]
#: The pins that stand for each row of `REEF`, #.##/###./.###/##.#. Rows 2 and 4 begin at slot 4.
ROWS = [
    {"r1s1", "r1s3", "r1s4"},
    {"r1s2", "r1s3", "r1s4"},
    {"r1s2", "r1s3", "r1s4"},
    {"r1s1", "r1s3", "r1s4"},
]


@pytest.fixture
def bench(benches):
    bench = benches(config=lane())
    bench.begin()
    return bench


def glide(bench, mm, speed=400):
    """Move the bell evenly, and wait for nothing else."""
    model = bench.model
    model.carriage.glide(mm, speed, model.catch_up())
    bench.wait(abs(mm - model.bell_mm) / speed + 0.001)


def is_green(bench):
    red, green, _ = bench.model.rgb[3 * STATUS_LED :]
    return green > 4 * red


@pytest.mark.parametrize("driver", DRIVERS)
def test_four_strokes_are_one_pull_in_the_order_of_the_full_box(benches, driver):
    bench = benches(config=lane(driver))
    bench.begin()
    for row, pins in enumerate(ROWS, 1):
        assert (bench.model.standing, bench.box.stroke) == (pins, Stroke(row, "ready"))
        bench.draw(LANE_TRAVEL_MM)
        assert not bench.model.standing
        bench.draw(0)
        assert bench.state.challenge.pulls == 1
    assert bench.rings == [slot for slot in BELL_ORDER if slot in Reef.parse(REEF).pins]
    assert (bench.controller.phase, bench.model.standing) == ("armed", ROWS[0])
    bench.pull()
    assert (bench.state.challenge.pulls, bench.state.hourglass) == (2, 4)
    bench.place(*GAPS)
    bench.press("go")
    assert bench.state.reveal.wrong_rows == ()
    bench.wait(10)
    assert not bench.model.standing
    assert {s.pin for _, s in bench.signals if isinstance(s, Servo)} == set(ROWS[0] | ROWS[1])


@pytest.mark.parametrize("strokes", [0, 2])
@pytest.mark.parametrize(("away", "counts"), [(0.45, False), (0.55, True)])
def test_a_bell_that_is_home_within_half_a_second_was_only_nudged(bench, strokes, away, counts):
    for _ in range(strokes):
        bench.stroke()
    glide(bench, 10, 4000)
    bench.wait(away)
    glide(bench, 0, 4000)
    bench.rest()
    assert bench.box.stroke == Stroke(1 + strokes + counts, "ready")
    assert bench.state.challenge.pulls == int(counts or strokes > 0)


def test_a_stroke_that_reaches_the_end_counts_however_quick_it_is(bench):
    glide(bench, LANE_TRAVEL_MM, 2000)
    glide(bench, 0, 2000)
    bench.rest()
    assert (bench.state.challenge.pulls, bench.box.stroke) == (1, Stroke(2, "ready"))


def test_a_bell_that_wobbles_at_the_end_passes_no_further_row(bench):
    for mm in (LANE_TRAVEL_MM, 170, LANE_TRAVEL_MM, 170, LANE_TRAVEL_MM, 0):
        bench.draw(mm)
    assert bench.box.stroke == Stroke(2, "ready")


def test_four_strokes_that_turn_back_early_are_a_pull_too(benches):
    bench = benches(config=lane())
    bench.begin(marking_seconds=20)
    for _ in range(4):
        assert bench.controller.challenge.timeout == float("inf")
        bench.draw(100, 100)
        bench.draw(0)
    bench.wait(20)
    assert bench.state.reveal.by == "timeout"


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_row_changes_within_half_a_second_and_sounds_the_same_for_any_reef(benches, driver):
    sounds = set()
    for reef in (REEF, ".###/.###/.###/.###", "..../###./..../#.#."):
        bench = benches(config=lane(driver))
        watcher = Watcher(bench)
        bench.begin(reef)
        for row in (2, 3, 4):
            glide(bench, LANE_TRAVEL_MM)
            glide(bench, 6.1, 2000 if row == 3 else 400)
            home_at = bench.now
            glide(bench, 0)
            assert bench.runtime.run_until(lambda b=bench: is_green(b), 1)
            assert bench.now - home_at <= 0.5
            assert bench.model.servos.still_at <= bench.now
        sounds.add(
            tuple((round(t, 3), pin, round(abs(b - a), 1)) for t, pin, a, b in watcher.moves)
        )
    assert len(sounds) == 1


def test_go_is_refused_in_a_stroke(bench):
    bench.place(*GAPS)
    bench.draw(100, 100)
    bench.press("go")
    assert (bench.notice, bench.state.reveal) == ("mid-pull", None)
    with pytest.raises(Refusal, match="Finish the pull"):
        bench.act(Mark((2, 4, 1, 3)))


@pytest.mark.parametrize("bell_at", [0, LANE_TRAVEL_MM])
def test_between_two_strokes_a_go_that_is_accepted_ends_the_pull_and_marks(bench, bell_at):
    bench.stroke()
    bench.draw(LANE_TRAVEL_MM)
    bench.draw(bell_at)
    bench.place(*GAPS[:3])
    bench.press("go")
    assert (bench.notice, bench.box.stroke.row) == ("row-empty", 3)
    bench.place(*GAPS)
    bench.press("go")
    assert (bench.state.reveal.wrong_rows, bench.state.hourglass) == ((), 5)
    assert (bench.box.stroke, bench.model.standing) == (None, frozenset())


def test_a_pause_between_two_strokes_is_no_jam_but_a_stroke_that_never_ends_is(bench):
    serial = bench.state.challenge.serial
    bench.stroke()
    bench.wait(100)
    bench.draw(LANE_TRAVEL_MM)
    bench.wait(100)
    assert bench.state.challenge.serial == serial
    bench.draw(0)
    bench.draw(100)
    bench.wait(46)
    assert bench.state.challenge.voided == "jam"


@pytest.mark.parametrize(("rests", "row", "words"), [(0.05, 2, "not risen"), (0.25, 3, "may have")])
def test_a_stroke_before_its_row_stands_is_made_again_unless_it_may_have_rung(
    bench, rests, row, words
):
    bench.draw(LANE_TRAVEL_MM)
    glide(bench, 0)
    bench.wait(rests)
    glide(bench, LANE_TRAVEL_MM, 2000)
    assert words in bench.controller.display.notice.reason.template
    bench.draw(0)
    assert (bench.box.stroke, bench.state.challenge.pulls) == (Stroke(row, "ready"), 1)


def test_a_row_does_not_rise_once_the_bell_has_left(bench):
    bench.draw(LANE_TRAVEL_MM)
    glide(bench, 0)
    bench.wait(0.05)
    glide(bench, 20)
    assert not bench.runtime.run_until(lambda: bench.model.standing, 1)


@pytest.mark.parametrize("speed", [100, 2000])
def test_a_bell_that_may_have_met_the_rising_reef_gains_the_crew_nothing(benches, speed):
    bench = benches(config=lane())
    bench.new_game("reefs")
    bench.hands.press("go")
    bench.runtime.run_until(lambda: bench.box.pins.may_ring, 5)
    glide(bench, LANE_TRAVEL_MM, speed)
    assert (bench.state.challenge.voided, bench.state.challenge.pulls) == ("early", 0)


def test_the_last_repeat_leaves_the_pins_down(benches):
    bench = benches(config=lane())
    bench.begin(hourglass=0)
    assert bench.pull()
    assert bench.pull() == []
    assert (bench.notice, bench.state.challenge.pulls) == ("no-hourglass", 1)


def test_lifting_the_lid_between_two_strokes_marks(bench):
    bench.stroke()
    bench.place(GAPS[0])
    bench.lid(shut=False)
    assert (bench.state.reveal.by, bench.state.reveal.wrong_rows) == ("lid", (2, 3, 4))


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_lane_with_no_lid_switch_plays(benches, driver):
    bench = benches(config=lane(driver, fitted={"lid": False}))
    bench.begin()
    bench.lid(shut=False)
    assert set(bench.pull()) == Reef.parse(REEF).pins


@pytest.mark.parametrize(("guide", "lit"), [("slot", 4), ("row", 4), ("none", 0)])
def test_the_guide_shows_no_more_than_the_row(benches, guide, lit):
    bench = benches(config=lane())
    bench.begin(guide=guide)
    bench.draw(LANE_TRAVEL_MM)
    assert not is_green(bench)
    bench.draw(0)
    bench.draw(100, 100)
    assert bench.lit == {"r2s1", "r2s2", "r2s3", "r2s4"} if lit else not bench.lit
    assert bench.controller.told_slot("r2s3") is None


@pytest.mark.parametrize("configs", [(Config(), lane()), (lane(), Config())])
def test_a_stored_game_moves_between_a_lane_and_a_full_box(benches, configs):
    first = benches("club", config=configs[0])
    first.begin()
    first.pull()
    first.place("r1s1", *GAPS[1:])
    first.press("go")
    first.close()
    second = benches("club", config=configs[1])
    assert (second.game.id, second.state.damage) == (first.table.current, 1)
    second.press("go")
    rang = second.pull()
    second.place(*(set(BELL_ORDER) - set(rang)))
    second.press("go")
    assert (second.state.reefs, second.state.damage) == (2, 1)
