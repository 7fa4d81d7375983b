import signal
import subprocess
import sys

import pytest

from sonarbox.box.signs import GREEN
from sonarbox.rules.reef import Reef
from tests.rig.rigs import REEF
from tests.support.command import SCENARIOS


def test_the_last_repeat_leaves_the_pins_down(rig):
    rig.begin(REEF, hourglass=1)
    assert rig.pull().rings[:4] == ["r1s1", "r1s3", "r1s4", "r2s3"]
    rig.pull()
    assert rig.pull().rings == []
    assert rig.hourglass == 0


def test_markers_are_scored_or_refused(rig):
    rig.begin(REEF)
    rig.pull(back_at="r2s2")
    with pytest.raises(ValueError, match="Row 2 has no marker"):
        rig.mark(2, [], 1, 3)
    assert rig.mark(2, 4, 1, 1).wrong_rows == (4,)
    assert rig.damage == 1


def test_the_lid_scores_what_is_there(rig):
    rig.begin(REEF)
    rig.pull()
    assert rig.lift_lid(2, (3, 4)).damage == 3


def test_a_misspelt_rule_is_refused(rig):
    with pytest.raises(ValueError, match="hourglass"):
        rig.begin(REEF, hourglas=1)


def test_a_users_own_tests_name_the_broken_part(tmp_path):
    (tmp_path / "test_box.py").write_text(
        f"def test_game(rig):\n    rig.play({str(SCENARIOS / 'muuteekoku-pass.toml')!r})\n"
        f"def test_pull(rig):\n    rig.begin({REEF!r})\n    rig.pull()\n"
    )
    options = ["--sonarbox-box=pico", "--sonarbox-mock", "--sonarbox-fault=pin-stuck-down:r1s1"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *options], cwd=tmp_path, capture_output=True, text=True
    )
    assert "1 failed, 1 passed, 1 error" in run.stdout
    assert "Pin r1s1 is stuck down" in run.stdout


def pytest_in(folder, *options):
    command = [sys.executable, "-m", "pytest", "-rs", "-p", "no:schemathesis", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--sonarbox-inject", "all"], "the cord was injected"),
        (["--sonarbox-config=elsewhere/box.toml"], "no strike sensor is fitted"),
    ],
)
def test_a_test_that_reads_what_was_not_sensed_is_skipped(tmp_path, options, reason):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere" / "box.toml").write_text("[fitted]\nstrike = false\n")
    (tmp_path / "test_box.py").write_text(
        f"def test_rings(rig):\n    rig.begin({REEF!r})\n    assert rig.pull().rings == []\n"
        f"def test_score(rig):\n    rig.begin({REEF!r})\n    rig.pull()\n"
        "    assert rig.mark(2, 4, 1, 1).damage == 1\n"
    )
    output = pytest_in(tmp_path, *options)
    assert "1 passed, 1 skipped" in output
    assert reason in output


def test_the_plugin_takes_no_option_that_a_project_may_have(tmp_path):
    (tmp_path / "conftest.py").write_text("def pytest_addoption(parser): parser.addoption('--box')")
    (tmp_path / "test_box.py").write_text(
        "def test_options(rig, pytestconfig):\n"
        "    assert pytestconfig.getoption('--box') == 'crate'\n"
        "    assert pytestconfig.getoption('--mock', 'free') == 'free'\n"
    )
    assert "1 passed" in pytest_in(tmp_path, "--box=crate")


STOPPED_WITH_THE_MOTORS_ON = """
import atexit, time
from sonarbox.box.signals import Rail, Winch

def test_stopped(rig):
    box = rig._rig.box
    model = box.driver._driver._model
    atexit.register(lambda: print("at the end:", model.rail_on, model.winch_power))
    box.send(Rail(True))
    box.send(Winch(1))
    print("running:", model.rail_on, model.winch_power, flush=True)
    time.sleep(600)

def test_that_must_not_begin(rig):
    print("the next test")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_box_safe(tmp_path, name):
    (tmp_path / "test_box.py").write_text(STOPPED_WITH_THE_MOTORS_ON)
    (tmp_path / "box.toml").write_text("[fitted]\nwinch = true\n")
    command = [sys.executable, "-m", "pytest", "-s", "--sonarbox-config=box.toml"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        assert "running: True 1" in next(line for line in process.stdout if "running:" in line)
        process.send_signal(getattr(signal, name))
        rest = process.stdout.read()
    assert ("at the end: False 0" in rest, "the next test" in rest) == (True, False)


def test_the_box_alone_is_played_by_its_buttons(rig):
    assert rig.press("repair") == "no-damage"
    rig.place(2, 4, 1, 3)
    assert rig.press("go") is None
    assert rig.pull().pins == Reef.parse(REEF).pins
    rig.mark(1, 1, 1, 3)
    rig.wait(10)
    assert (rig.leds.damage, rig.leds.hourglass, rig.leds.map["r4s3"]) == (2, 5, GREEN)
    rig.repair()
    assert (rig.damage, rig.leds.damage) == (0, 0)
    with pytest.raises(ValueError, match="no damage"):
        rig.repair()
    for _ in range(2):
        rig.set_reef(REEF)
        rig.pull()
        rig.mark(1, 1, 2, 1)
    assert rig.result == "lost-damage"
    rig.hold("repair")
    assert (rig.result, rig.damage) == ("playing", 0)


def test_the_marking_timer_runs_while_a_test_waits(rig):
    rig.begin(REEF, marking_seconds=8)
    rig.pull()
    rig.place(2, 4, 1)
    rig.wait(7.9)
    assert (rig.damage, sorted(rig.leds.map)) == (0, ["r1s2", "r2s4", "r3s1", "r4s1"])
    rig.wait(60)
    rig.expect_leds(damage=1, map={"r1s2": "green"}, status="dim blue")
    with pytest.raises(AssertionError, match=r"leds\.damage = 2, but it is 1"):
        rig.expect_leds(damage=2)


WITH_HOUSE_RULES = """
import pytest

@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

def test_rules(rig):
    rig.begin(hourglass=3)
    assert rig.hourglass == 3
    rig.begin()
    assert rig.hourglass == 2
"""


def test_a_config_beside_the_project_gives_its_house_rules_and_leaves_pytest_its_ini(tmp_path):
    (tmp_path / "box.toml").write_text("[rules]\nhourglass = 2\n")
    project = tmp_path / "project"
    project.mkdir()
    (project / "pytest.ini").write_text(
        "[pytest]\npython_files = check_*.py\nfilterwarnings = error\n"
    )
    (project / "check_box.py").write_text(WITH_HOUSE_RULES)
    # With an ini file of its own, the config's folder would be taken for the project.
    (tmp_path / "pytest.ini").write_text("[pytest]\n")
    config = ("--sonarbox-config", "../box.toml")
    output = pytest_in(project, *config, "--sonarbox-house-rules", "--junitxml=a.xml")
    assert "1 passed" in output
    assert "sonarbox house rules: hourglass = 2" in output
    assert 'value="hourglass = 2"' in (project / "a.xml").read_text()
    output = pytest_in(project, *config)
    assert "1 failed" in output
    assert "not used (hourglass = 2). Add --sonarbox-house-rules" in output
