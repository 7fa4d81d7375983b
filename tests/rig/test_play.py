import pytest
from msgspec.structs import replace

from sonarbox.box import challenge
from sonarbox.box.config import Config, Servos
from sonarbox.box.pull import PullRecord
from sonarbox.box.signals import Servo
from sonarbox.rig import suite
from sonarbox.rules import reefs
from sonarbox.rules.muuteekoku import state, turn
from tests.rig.rigs import LANE, opened, played, scenario, whole_suite

PULL = {"do": "pull"}
STORIES = list(suite.stories())


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (
            [{**PULL, "expect": {"sub": [1, 0]}}],
            "step 2 (pull): expected sub = [1, 0], but it is [0, 0]",
        ),
        ([{**PULL, "refused": True}], "step 2 (pull): it should have been refused"),
        ([{"do": "mark", "slots": [2, 4, 1, 3]}], "step 2 (mark): it was refused: Pull the bell"),
        (
            [{"do": "mark", "refused": "row-empty"}],
            'step 2 (mark): it should have been refused as "row-empty", but was refused as "pull-f',
        ),
        ([PULL, PULL], "step 3 (pull): it was refused: The hourglass is empty"),
        ([PULL, {"do": "timeout"}], "step 3 (timeout): it was refused: The marking timer is off"),
    ],
)
def test_a_step_that_goes_wrong_is_named(steps, message):
    (check,) = played([scenario(*steps, hourglass=0)]).checks
    assert check.failed
    assert check.message.startswith(message)


def test_a_failed_scenario_leaves_nothing_behind_for_the_next():
    broken = scenario(PULL, {"do": "mark", "slots": [[1, 2]]})
    sound = scenario(PULL, {"do": "mark", "slots": [2, 4, 1, 3], "expect": {"damage": 0}})
    assert [check.verdict for check in played([broken, sound]).checks] == ["failed", "passed"]


@pytest.mark.parametrize("last", ["mark", "timeout"])
def test_a_short_timer_does_not_race_the_hands(last):
    steps = (PULL, PULL, {"do": last, "slots": [2, 4, 1, 1], "expect": {"damage": 1}})
    assert played([scenario(*steps, marking_seconds=0.5)]).count("passed") == 1


def test_servo_timing_tells_nothing_of_the_reef():
    def moves(reef):
        signals = []
        with opened() as tester:
            tester.rig.box.tracer = lambda t, signal: signals.append((t, signal))
            steps = (PULL, PULL, {"do": "mark", "slots": [1, 2, 3, 4]})
            tester.scenarios([("", suite.story(scenario(*steps, reef=reef)))])
        return [(t, signal.pin) for t, signal in signals if isinstance(signal, Servo)]

    assert moves("#.##/###./.###/##.#") == moves("..../..../..../....") != []


def test_every_rule_has_checks_and_every_check_a_rule():
    covered = set()
    for config in (Config(), LANE):
        keys = {
            suite.key_of(name) for group in suite.built_in(config).values() for name, _ in group
        }
        assert {key for rule in suite.rules(config) for key in rule.checks} == keys
        covered |= {rule.text for rule in suite.rules(config) if rule.checks}
    assert covered == {rule.text for rule in suite.rules(LANE)}


@pytest.mark.parametrize(
    ("owner", "name", "slip", "noticed_by"),
    [
        (state.State, "players", property(lambda it: min(len(it.setup.clues), 2)), "four-players"),
        (reefs.State, "result", "playing", "reefs-sink"),
        (reefs, "_repair", lambda it: replace(it, damage=it.damage - 1), "box-alone"),
        (turn, "_move", None, "four-players"),
        (challenge, "JAM_SECONDS", 10, "jam"),
        (challenge.ChallengeRun, "_fault", lambda *_: None, "faults"),
        (PullRecord, "over", property(lambda it: it.end is not None), "drawn-back"),
        (turn, "UNDO_DEPTH", 19, "long-undo"),
    ],
)
def test_the_suite_notices_a_wrong_rule(monkeypatch, owner, name, slip, noticed_by):
    monkeypatch.setattr(owner, name, slip)
    with opened() as tester:
        tester.after_parts("rules", [one for one in STORIES if one[0].startswith(noticed_by)])
    assert tester.run.count("failed") == 1


@pytest.mark.parametrize("at_once", [1, 16])
def test_the_timed_rules_pass_at_any_pace_of_the_servos(at_once):
    with opened(config=Config(servos=Servos(at_once=at_once, step_seconds=0.3))) as tester:
        tester.after_parts(
            "rules", [one for one in STORIES if one[0].startswith(("timer", "early"))]
        )
    assert tester.run.summary == "3 passed, 0 failed, 0 not checked"


def test_a_crash_of_the_rules_is_no_refusal(monkeypatch):
    monkeypatch.setattr(turn, "uncover", None)
    (check,) = played([scenario({"do": "mark", "slots": [2, 4, 1, 3], "refused": True})]).checks
    assert "but was ignored" in check.message


@pytest.mark.long
@pytest.mark.parametrize("box", ["pi", "pico"])
@pytest.mark.parametrize("config", [Config(), LANE], ids=["full", "lane"])
def test_the_suite_passes_on_each_driver(box, config):
    with opened(config=config.driven_by(box)) as tester:
        whole_suite(tester)
    assert [(c.name, c.message) for c in tester.run.checks if c.verdict != "passed"] == []


def test_a_lost_link_halts_the_run_and_says_so():
    with opened(config=Config(box="pico")) as tester, tester.halting():
        tester.on_checks = lambda checks: tester.rig.box.driver._driver.pico.unplug()
        tester.parts()
    assert [check.message[:25] for check in tester.run.checks if check.failed] == [
        "The box cannot be reached"
    ]


def test_the_standard_reefs_are_256_different_ones():
    assert len({name for name, _ in suite.standard_reefs()}) == 256
