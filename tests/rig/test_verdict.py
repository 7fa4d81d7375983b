"""A green run means that this box and these rules were proved."""

from xml.etree import ElementTree

import pytest

from sonarbox.box.config import Config, Fitted
from sonarbox.rig import suite
from sonarbox.rig.diagnosis import pins
from sonarbox.rig.recorder import sensed_pulls
from sonarbox.rules.reef import SLOTS
from tests.rig.rigs import LANE, WINCH, blamed, opened, scenario, whole_suite
from tests.support.command import SCENARIOS, sonarbox

SHORT = SCENARIOS / "muuteekoku-lost-damage-1.toml"
HEAD = '{"t": 0, "kind": "trace", "format": 1, "config": {}}\n'
EVERYTHING = ("pins", "cord", "markers", "switches", "rules")


def verdict_of(command):
    line = command.stdout.splitlines()[-2]
    assert line.startswith("Verdict: ")
    return line


def whole(*faults, require=(), **options):
    with opened(*faults, **options) as tester:
        whole_suite(tester, require)
    return tester


def unmet(run):
    return {check.name.split()[1] for check in run.checks if check.group == "required"}


def test_a_run_with_everything_injected_is_incomplete_in_every_report(tmp_path):
    faults = ("--fault", "pin-stuck-down:r2s3", "--fault", "strike-dead")
    reports = ("--junit", "a.xml", "--html", "a.html", "--trace", "t")
    run = sonarbox("verify", "--inject", "all", *faults, *reports, cwd=tmp_path)
    assert run.returncode == 0
    assert "incomplete" in verdict_of(run)
    assert "<h1>Verification: incomplete</h1>" in (tmp_path / "a.html").read_text()
    stated = ElementTree.parse(tmp_path / "a.xml").find(".//property[@name='Verdict']")
    assert stated.get("value") == "incomplete"
    assert "incomplete" in verdict_of(sonarbox("replay", tmp_path / "t"))


def test_an_empty_trace_proves_nothing(tmp_path):
    (tmp_path / "t").write_text(HEAD)
    assert "incomplete" in verdict_of(sonarbox("replay", tmp_path / "t"))


def test_the_model_is_no_hardware(tmp_path):
    run = sonarbox("verify", SHORT, "--data", tmp_path)
    assert verdict_of(run) == "Verdict: passed (1 scenario, with the sim driver on the model)"
    run = sonarbox("verify", SHORT, "--box", "pi", "--mock", "--require", "hardware")
    assert run.returncode == 1
    assert verdict_of(run) == "Verdict: incomplete (1 scenario, with the pi driver on the model)"


@pytest.mark.long
@pytest.mark.parametrize(
    ("config", "inject", "lacking"),
    [
        (Config(), [], set()),
        (Config(), ["rules"], set()),
        (Config(), ["all"], {"pins", "cord", "markers", "switches"}),
        (Config(), ["buttons"], {"switches"}),
        (WINCH, ["all"], {"markers", "switches"}),
        (Config(fitted=Fitted(strike=False, markers=False)), [], {"pins", "markers"}),
        (LANE, ["rules"], set()),
        (LANE, ["all"], {"pins", "cord", "switches"}),
    ],
)
def test_what_is_required_has_to_be_really_checked(config, inject, lacking):
    run = whole(config=config, inject=inject, require=["all"]).run
    assert (unmet(run), run.count("failed")) == (lacking, 0)
    assert run.verdict == ("incomplete" if lacking else "passed")


def test_one_scenario_proves_neither_every_part_nor_the_rules():
    with opened() as tester:
        tester.scenarios([("one", suite.story(scenario({"do": "pull"})))])
        tester.conclude(EVERYTHING)
    assert unmet(tester.run) == {"pins", "markers", "switches", "rules"}


def test_reefs_that_nothing_hears_are_not_checked():
    with opened("pin-stuck-down:r1s1", config=Config(fitted=Fitted(strike=False))) as tester:
        tester.after_parts("reefs", list(suite.standard_reefs())[:3])
    assert tester.run.count("not checked") == 3


@pytest.mark.long
@pytest.mark.parametrize("slot", ["r1s2", "r3s1", "r4s4"])
def test_a_pin_that_fails_one_time_in_four_is_named(slot):
    run = whole(f"pin-flaky:{slot}").run
    assert (run.verdict, blamed(run)) == ("failed", {slot})


@pytest.mark.long
def test_the_rules_pull_past_every_pin_often_and_the_report_says_so():
    tester = whole()
    pulls = sensed_pulls(tester.rig.recorder.seen)
    stood = [sum(slot in pull.pins for pull in pulls) for slot in pulls[0].passed]
    assert min(stood) >= 40
    assert max(stood) <= len(pulls) - 10
    assert "is named in 9 of 10 such runs" in tester.run.sensitivity


@pytest.mark.parametrize(("misses", "goes_on"), [(3, False), (4, True)])
def test_a_sign_off_takes_more_pulls_only_for_a_pin_that_has_missed_very_often(misses, goes_on):
    with opened(inject=["rules"]) as tester:
        rig, model = tester.rig, tester.rig.sources.operator.eyes
        model.missed_strikes = 0
        tester.parts()
        model.faults.add("pin-stuck-down:r2s3")
        with rig.lent():
            for _ in range(misses):
                rig.test_pattern(frozenset(SLOTS))
            model.faults.clear()
        pins.top_up(rig)
    assert (len(sensed_pulls(rig.recorder.seen)) > 18) == goes_on


def test_a_sensor_that_misses_much_is_blamed_and_not_its_pins():
    with opened() as tester:
        tester.parts()
        tester.rig.sources.operator.eyes.missed_strikes = 0.2
        with tester.rig.lent():
            for _ in range(30):
                tester.rig.test_pattern(frozenset(tester.run.survey[-1].passed))
        tester.conclude()
    assert blamed(tester.run) == {"strike"}


@pytest.mark.long
def test_a_soak_repeats_the_testers_own_scenarios_until_a_flaky_pin_shows():
    options = ("verify", SHORT, "--soak", "15m")
    sound = sonarbox(*options)
    assert "passed" in verdict_of(sound)
    assert "rounds of the scenarios" in sound.stdout
    flaky = sonarbox(*options, "--fault", "pin-flaky:r2s3")
    assert (flaky.returncode, "Pin r2s3" in flaky.stdout) == (1, True)


def test_a_soak_of_scenarios_that_never_use_the_box_ends_at_once():
    run = sonarbox("verify", next(SCENARIOS.glob("sonar*.toml")), "--soak", "8h")
    assert "No step uses the box." in run.stdout
