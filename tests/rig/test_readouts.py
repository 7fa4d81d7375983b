"""The suite's checks of the readouts, and a tester's own."""

import ast
from pathlib import Path

import pytest

from sonarbox.box import display, readouts, signs
from sonarbox.box.config import Config, Servos
from sonarbox.files.scenario import validate_scenario
from sonarbox.referees import sonar_lights
from sonarbox.rig import suite
from sonarbox.rig.play import Play
from sonarbox.rig.suite import readouts as checks
from sonarbox.rig.suite.readouts.film import filming
from sonarbox.rig.suite.readouts.signs import SIGNS
from sonarbox.rules.challenge import NO_DAMAGE
from sonarbox.rules.errors import BadInput
from tests.rig.rigs import LANE, opened, played, scenario

PULL = {"do": "pull"}
MARK = {"do": "mark", "slots": [2, 4, 1, 1]}
SWAPPED = {**signs.SIGNS, "won": signs.SIGNS["lost"], "lost": signs.SIGNS["won"]}


def blank(*args):
    pass


def wait(seconds, **expect):
    return {"do": "wait", "seconds": seconds, "expect": expect}


def outcome(key, config=None):
    with opened(config=config) as tester:
        tester.after_parts("readouts", [one for one in checks.stories() if one[0].startswith(key)])
    return tester.run


@pytest.mark.parametrize(
    ("owner", "name", "slip", "noticed_by"),
    [
        (readouts, "arming", blank, "arming-fill"),
        (readouts, "guide", blank, "guide"),
        (readouts, "countdown", blank, "countdown"),
        (readouts, "holding", blank, "hold-fill"),
        (readouts, "gauges", blank, "gauges"),
        (readouts, "status", blank, "gauges"),
        (readouts, "revealed", blank, "reveal-replay"),
        (readouts, "sign", blank, "waiting-signs"),
        (readouts, "part_missing", blank, "missing-part"),
        (readouts, "play", blank, "sonar-lights"),
        (readouts, "SIGNS", SWAPPED, "endings"),
        (readouts, "ROW_SECONDS", 0.25, "reveal-replay"),
        (readouts, "REVEAL_SECONDS", 4.25, "reveal-replay"),
        (readouts, "REPLAY_SECONDS", 3.8, "reveal-replay"),
        (readouts, "ENDING_SECONDS", 7, "endings"),
        (readouts, "HOLD_SECONDS", 2.8, "hold-fill"),
        (display, "NOTICE_SECONDS", 2.25, "refusal-signs"),
        (display, "FLASH_SECONDS", 0, "guide"),
        (sonar_lights, "_BEAT", 0.25, "sonar-lights"),
    ],
)
def test_the_suite_notices_a_wrong_readout(monkeypatch, owner, name, slip, noticed_by):
    monkeypatch.setattr(owner, name, slip)
    (check,) = outcome(noticed_by).checks
    assert check.failed
    assert "was raised in" not in check.message


@pytest.mark.parametrize(
    "config",
    [LANE, Config(servos=Servos(at_once=1, step_seconds=0.3)), Config(servos=Servos(at_once=16))],
    ids=["lane", "slow servos", "quick servos"],
)
def test_the_readouts_pass_on_any_box(config):
    assert [(one.name, one.message) for one in outcome("", config).checks if one.failed] == []


@pytest.mark.parametrize("late", [0.02, 0.1, 0.17, 0.33])
def test_a_blink_passes_in_any_phase_on_a_computer_that_lags(late):
    with opened() as tester:
        play, rig = Play(tester.rig), tester.rig
        rig.wait(lambda: False, late)
        with filming(play) as film:
            refused_at = film.now
            rig.controller.tell(NO_DAMAGE)
            rig.box.clock.time += 0.03
            film.repeats("the light", "status", refused_at, [(0.25, "red"), (0.25, "dark")])
    assert [one.within for one in play.measurements] == [True, True]


def test_a_readout_is_measured_against_its_limits():
    (check,) = outcome("countdown").checks
    length = check.measurements[0]
    assert (length.value, length.unit, length.low, length.high) == (3, "s", 2.9, 3.1)
    assert check.known_by == ["injected", "sent"]


def test_the_real_markers_count_again_after_the_readouts():
    with opened() as tester:
        tester.after_parts("readouts", checks.stories()[2:3])
        tester.parts(["markers"])
    assert tester.run.summary == "17 passed, 0 failed, 0 not checked"


def test_the_expectations_come_from_the_manual_and_not_from_what_draws():
    manual = (Path(__file__).parents[2] / "docs/box-alone.md").read_text()
    colours = {"A": "amber", "R": "red", "G": "green", "W": "white"}
    for name, (letter, pictures) in SIGNS.items():
        (row,) = (
            line for line in manual.splitlines() if f"| {signs.SIGNS[name].meaning} | `" in line
        )
        assert f"| `{pictures}` |" in row
        assert colours[letter] in row.lower()
    assert SIGNS.keys() == signs.SIGNS.keys()
    drawing = {module.__name__ for module in (display, readouts, signs, sonar_lights)}
    for path in Path(checks.__file__).parent.glob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text()))
        assert not {node.module for node in nodes if isinstance(node, ast.ImportFrom)} & drawing


def test_a_scenario_waits_and_reads_the_leds():
    still = {"r1s1": "dim blue", "r1s2": "green", "r4s1": "red", "r4s3": "dark"}
    steps = (
        {**PULL, "expect": {"leds": {"status": "green", "map": "dark", "hourglass": 5}}},
        {"do": "mark", "refused": True, "expect": {"leds": {"status": "Red, blinking fast"}}},
        {**MARK, "expect": {"leds": {"damage": 1, "status": "dim blue"}}},
        wait(9, leds={"map": still}),
        wait(0, leds={"map": "####/####/####/##.#"}),
    )
    (check,) = played([scenario(*steps)]).checks
    assert (check.verdict, check.message, check.known_by) == ("passed", "", ["sensed", "sent"])


@pytest.mark.parametrize(
    ("leds", "message"),
    [
        ({"damage": 1}, "expected leds.damage = 1, but it is 0"),
        ({"hourglass": 0}, "expected leds.hourglass = 0, but it is 5"),
        ({"map": "..../..#./..../...."}, 'expected leds.map.r2s3 = "lit", but it is "dark"'),
        ({"status": "dark"}, 'expected leds.status = "dark", but it is "green"'),
        ({"status": "amber, blinking"}, '"amber, blinking", but it is "green"'),
    ],
)
def test_a_wrong_expectation_of_the_leds_is_named(leds, message):
    (check,) = played([scenario(PULL, wait(1, leds=leds))]).checks
    assert check.message.startswith("step 3 (wait): ")
    assert check.message.endswith(message)


@pytest.mark.parametrize("config", [Config(), LANE], ids=["full", "lane"])
def test_the_marking_timer_runs_while_a_scenario_waits(config):
    steps = (
        wait(60, damage=0),
        PULL,
        wait(6, damage=0, leds={"map": "..../..../..../####"}),
        PULL,
        wait(4, damage=0),
        {"do": "mark", "refused": "row-empty"},
        wait(3.9, damage=0),
        wait(0.2, damage=4, player=1, tiles_left=5),
    )
    check, *_ = played([scenario(*steps, marking_seconds=8)], config=config).checks
    assert (check.verdict, check.message) == ("passed", "")


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"do": "wait"}, '"seconds" is missing'),
        ({"do": "wait", "seconds": -1}, "too small"),
        ({"do": "wiat", "seconds": 1}, 'Did you mean "wait"'),
        ({**wait(1), "refused": True}, "never refused"),
        (wait(1, led={}), 'Did you mean "leds"'),
        (wait(1, leds={"damage": 8}), "The most is 7"),
        (wait(1, leds={"status": "amber blinking"}), 'Did you mean "amber, blinking"'),
        (wait(1, leds={"map": "####"}), "leds.map: write"),
        (wait(1, leds={"map": {"r5s1": "red"}}), "leds.map: unknown key"),
        (wait(1, leds={"map": {"r1s1": "gren"}}), 'Did you mean "green"'),
    ],
)
def test_a_bad_step_is_refused_with_its_cause(step, cause):
    with pytest.raises(BadInput, match=cause):
        scenario(step)


def test_only_a_scenario_that_waits_or_reads_the_leds_is_of_format_3():
    lit = {**PULL, "expect": {"leds": {"damage": 0}}}
    assert [scenario(step).format for step in (PULL, wait(1), lit)] == [1, 3, 3]


def test_sonar_can_wait_for_its_animation_too():
    steps = [wait(1, leds={"status": "red", "map": "##../##../##../##.."})]
    setup = {"chart": ["...."] * 4, "red": "A1", "blue": "D4"}
    with opened() as tester:
        read = validate_scenario({"game": "sonar", "setup": setup, "steps": steps})
        tester.scenarios([("", suite.story(read))])
    assert tester.run.verdict == "passed"
