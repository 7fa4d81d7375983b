from random import Random

import pytest

from sonarbox.assembly import assemble
from sonarbox.box.config import Config, CordLayout, Fitted
from sonarbox.mock.faults import KINDS
from sonarbox.rig.checks import Run
from sonarbox.rig.diagnosis.misses import miss_limit, visible_percent
from sonarbox.rig.hands import InputSources
from sonarbox.rig.operator import StandIn
from sonarbox.rig.recorder import readings, sensed_pulls
from sonarbox.rig.rig import Rig
from sonarbox.rig.verifier import Verifier
from sonarbox.rules.reef import SLOTS
from tests.rig.rigs import FAULTS, WINCH, blamed, named, opened, parts, played, scenario, verdicts

PULL = {"do": "pull"}
ONE_REEF = scenario(PULL, {"do": "lid", "slots": [2, 4, 1, 3], "expect": {"damage": 0}})
BY_GO = scenario(PULL, {"do": "mark", "slots": [2, 4, 1, 3]})


def test_these_tests_know_every_fault():
    assert {fault.partition(":")[0] for fault in (*FAULTS, "pin-flaky", "led-dead")} == set(KINDS)


def test_a_sound_box_passes_in_about_ten_pulls_and_eight_layouts():
    run = parts()
    assert set(verdicts(run).values()) == {"passed"}
    assert len(run.checks) == 42
    assert 10 <= len(sensed_pulls(run.survey)) <= 12
    assert len([layout for layout in readings(run.survey, "markers") if layout.asked]) == 8


@pytest.mark.parametrize("config", [Config(), WINCH], ids=["hands", "winch"])
@pytest.mark.parametrize("fault", FAULTS)
def test_the_suite_names_each_fault_and_nothing_else(fault, config):
    assert blamed(parts(fault, config=config)) == FAULTS[fault]


@pytest.mark.parametrize("box", ["pi", "pico"])
@pytest.mark.parametrize("fault", FAULTS)
def test_each_driver_shows_each_fault(fault, box):
    assert blamed(parts(fault, config=Config(box=box))) == FAULTS[fault]


@pytest.mark.parametrize("n", range(16))
def test_several_faults_are_told_apart_in_any_slot(n):
    down, up, one, other, dead, stuck = (SLOTS[(n + gap) % 16] for gap in (0, 1, 4, 5, 9, 14))
    faults = (f"pin-stuck-down:{down}", f"pin-stuck-up:{up}", f"servos-swapped:{one},{other}")
    run = parts(*faults, f"marker-dead:{dead}", f"marker-stuck:{stuck}", seed=n)
    found = {check.name: check.message for check in run.checks if check.failed}
    assert "stuck down" in found.pop(f"pin {down}")
    assert "stuck up" in found.pop(f"pin {up}")
    assert f"commands for {other}" in found.pop(f"pin {one}")
    assert f"commands for {one}" in found.pop(f"pin {other}")
    assert "does not feel" in found.pop(f"marker sensor {dead}")
    assert "where there is none" in found.pop(f"marker sensor {stuck}")
    assert found == {}


@pytest.mark.parametrize("fault", FAULTS)
def test_every_scenario_that_meets_a_fault_names_it(fault):
    run = played([BY_GO if "button" in fault else ONE_REEF] * 2, fault)
    assert [named(check.message) for check in run.checks] == [FAULTS[fault]] * 2
    assert run.count("failed") == 2


@pytest.mark.parametrize("fault", ["encoder-reversed", "cord-slips", "strike-dead"])
def test_a_pull_that_is_drawn_back_blames_no_pin_for_another_part(fault):
    assert blamed(played([scenario({"do": "pull", "back_at": "r4s2"})], fault)) == FAULTS[fault]


@pytest.mark.parametrize("fault", ["pin-stuck-down:r1s2", "pin-stuck-down:r4s4", "lid-stuck"])
def test_a_scenario_knows_nothing_of_a_fault_that_it_does_not_meet(fault):
    assert played([scenario({"do": "pull", "back_at": "r2s1"})], fault).count("passed") == 1


def test_a_stuck_pin_whose_one_strike_was_missed_is_caught_on_the_way_back():
    vacant = scenario(PULL, reef="#.##/###./.###/#.##")
    run = played([vacant], "pin-stuck-up:r4s2", seed=_seed_that_misses(14))
    assert sensed_pulls(list(run.checks[0].steps[1].seen))[0].surprises == []
    assert blamed(run) == {"r4s2"}


def _seed_that_misses(nth):
    def misses(seed):
        noise = Random(f"{seed} miss")
        return [n for n in range(32) if noise.random() < 0.01]

    return next(seed for seed in range(10_000) if misses(seed) == [nth])


def test_a_missed_strike_is_measured_again_after_the_last_step():
    (check,) = played([ONE_REEF], seed=_seed_that_misses(0)).checks
    first, again = (pull for entry in check.steps for pull in sensed_pulls(list(entry.seen)))
    assert (check.verdict, first.surprises, again.pins) == ("passed", ["r1s1"], first.pins)
    assert again in check.steps[-1].seen


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_sound_box_raises_no_alarm_with_five_times_the_misses(seed, monkeypatch):
    monkeypatch.setattr("sonarbox.mock.model.STRIKE_MISSED", 0.05)
    assert parts(seed=seed).count("passed") == 42


def test_a_scenario_proves_nothing_of_a_part_that_is_not_fitted():
    bare = Config(fitted=Fitted(strike=False, markers=False))
    assert verdicts(played([ONE_REEF], config=bare)) == {
        "0": "passed",
        "pins": "not checked",
        "marker sensors": "not checked",
    }


def test_pins_that_cannot_be_heard_are_neither_blamed_nor_passed():
    for fault in ("home-dead", "cord-slips"):
        pins = {check.verdict for check in parts(fault).checks if check.group == "pins"}
        assert pins == {"not checked"}


def test_a_config_that_knows_of_the_reversed_encoder_passes():
    assert (
        parts("encoder-reversed", config=Config(cord=CordLayout(reversed=True))).count("passed")
        == 42
    )


def test_a_supply_that_is_off_is_named_and_no_pin_is_blamed():
    box, hands, model = assemble(Config())
    model.switch("supply", False)
    tester = Verifier(Rig.alone(box, InputSources(box, StandIn(hands, model))), Run(box.config, {}))
    tester.rig.open()
    tester.parts()
    assert [check.name for check in tester.run.checks if check.failed] == ["servo supply"]


def test_the_limit_of_misses_follows_the_binomial_tail():
    assert [miss_limit(strikes) for strikes in (0, 5, 100, 1000)] == [0, 3, 9, 30]


def test_the_visible_rate_of_misses_follows_the_binomial_tail():
    assert [visible_percent(n, limit) for n, limit in ((0, 0), (1, 0), (50, 7))] == [None, 90, 23]


@pytest.mark.parametrize("slots", [["r2s3"], ["r2s3", "r3s2"], SLOTS])
def test_a_reversed_servo_is_named_as_such_and_no_plug_is_moved(slots):
    run = parts(*(f"pin-reversed:{slot}" for slot in slots))
    found = {check.slot: check for check in run.checks if check.failed}
    assert sorted(found) == sorted(slots)
    assert all("is reversed" in one.message and "answer r" in one.cure for one in found.values())


def test_a_soak_reports_misses_and_drift_for_each_slot():
    with opened("pin-stuck-down:r3s3") as tester:
        tester.parts()
        tester.soak(240)
    soaked = {check.slot: check for check in tester.run.checks if check.group == "soak"}
    assert [slot for slot, check in soaked.items() if check.failed] == ["r3s3"]
    assert [one.name for one in soaked["r1s1"].measurements][-1] == "drift"


def test_a_soak_finds_a_pin_that_wanders():
    def loosen(words):
        if words.startswith("soak  5"):
            marks = sorted(m._replace(mm=m.mm - 9) if m.slot == "r2s2" else m for m in landmarks)
            carriage._landmarks, carriage._places = marks, [mark.mm for mark in marks]

    with opened() as tester:
        carriage = tester.rig.sources.operator.eyes.carriage
        landmarks = carriage._landmarks
        tester.parts()
        tester.say = loosen
        tester.soak(300)
    (fault,) = (check for check in tester.run.checks if check.failed)
    assert (fault.slot, "drifted" in fault.message) == ("r2s2", True)
