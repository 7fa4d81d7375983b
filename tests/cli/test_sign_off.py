"""A box is signed off with one command, and each report says which box it was."""

import json
import re
from collections import Counter
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest

from sonarbox.cli import main
from sonarbox.rig.play import NotChecked
from sonarbox.rig.suite import readouts
from sonarbox.version import VERSION
from tests.support.command import SCENARIOS, sonarbox

SHORT = SCENARIOS / "muuteekoku-lost-damage-1.toml"
SERIAL, OPERATOR = 'A-07 <b>"海"</b>', "R&D"
LABEL = ("--serial", SERIAL, "--operator", OPERATOR)
REPORTS = ("--json", "a.json", "--junit", "a.xml", "--html", "a.html")
#: The attributes that the schema of Jenkins's xunit plugin, junit-10.xsd, allows.
JENKINS = {
    "testsuites": "name time tests failures errors",
    "testsuite": "name tests failures errors time skipped timestamp hostname",
    "properties": "",
    "property": "name value",
    "testcase": "name time classname",
    "failure": "type message",
    "skipped": "type message",
    "system-out": "",
}
REPEATS = """
game = "reefs"
steps = [
  { do = "dive" },
  { do = "pull", expect = { hourglass = 2, leds = { hourglass = 2 } } },
  { do = "wait", seconds = 10, expect = { damage = 4 } },
]
[setup]
[rules]
damage_per_marker = 1
"""
HOUSE = "[rules]\nhourglass = 2\nmarking_seconds = 8\ndamage_per_marker = 3\n"


def record_in(folder):
    return json.loads((folder / "a.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def signed_off(tmp_path_factory):
    folder = tmp_path_factory.mktemp("signed")
    (folder / "box.toml").write_text(HOUSE)
    options = ("--inject", "rules", "--require", "all", "--require", "leds", "--house-rules")
    run = sonarbox("verify", "--data", ".", *options, *LABEL, *REPORTS, "--trace", "t", cwd=folder)
    assert run.returncode == 0, run.stdout
    return folder, run.stdout


def test_a_sign_off_takes_20_pulls_and_ten_minutes_at_most(signed_off):
    folder, output = signed_off
    lines = [json.loads(line) for line in (folder / "t").read_text().splitlines()]
    by_hand = Counter(line["do"] for line in lines if line.get("by") == "model" and "do" in line)
    assert 10 < by_hand["pull"] <= 20
    assert 8 < by_hand["place"] <= 20
    assert lines[-1]["t"] < 600
    assert "Checking the markers (5 of 6)" in output
    assert re.search(r"miss rate of \d+%.*\nVerdict: passed", output)


def test_the_record_says_which_box_it_was_and_how_each_thing_is_known(signed_off):
    record = record_in(signed_off[0])
    wanted = {"serial": SERIAL, "operator": OPERATOR, "verdict": "passed", "model": True}
    wanted |= {"layout": "full", "version": VERSION, "rules": {}, "not_fitted": ["winch"]}
    assert {key: record[key] for key in wanted} == wanted
    started = datetime.strptime(record["started"], "%Y-%m-%dT%H:%M:%SZ").replace(tzinfo=UTC)
    assert 0 <= (datetime.now(UTC) - started).total_seconds() < 3600
    checks = {check["name"].partition(":")[0]: check for check in record["checks"]}
    assert {check["outcome"] for check in checks.values()} == {"passed"}
    evidence = [checks[name]["evidence"] for name in ("LEDs", "pin r1s1", "markers", "hold-fill")]
    assert evidence == [["seen"], ["sensed"], ["injected"], ["injected", "sent"]]
    for one in (one for check in checks.values() for one in check["measurements"]):
        assert one.keys() == {"name", "value", "unit", "low", "high"}
        assert one["low"] is None or one["low"] <= one["value"]
        assert one["high"] is None or one["value"] <= one["high"]


def test_every_report_has_the_label_and_says_that_the_house_rules_were_not_used(signed_off):
    folder, output = signed_off
    properties = ElementTree.parse(folder / "a.xml").iter("property")
    facts = {one.get("name"): one.get("value") for one in properties}
    assert (facts["Serial"], facts["Operator"]) == (SERIAL, OPERATOR)
    page = (folder / "a.html").read_text("utf-8")
    assert "Box A-07 &lt;b&gt;&quot;海&quot;&lt;/b&gt;" in page
    assert "R&amp;D" in page
    for report in (output, facts["House rules"], page):
        assert "not used (damage_per_marker = 3, marking_seconds = 8, hourglass = 2)" in report
    assert sonarbox("replay", "t", "--json", "b.json", cwd=folder).returncode == 0
    again = json.loads((folder / "b.json").read_text("utf-8"))
    assert (again["serial"], again["verdict"], again["checks"][0]["name"]) == (
        SERIAL,
        "passed",
        "LEDs",
    )


def test_junit_holds_only_what_jenkins_allows(tmp_path):
    sonarbox("verify", "--only", "leds", "--fault", "led-dead:r2s3", *REPORTS, cwd=tmp_path)
    elements = list(ElementTree.parse(tmp_path / "a.xml").iter())
    assert {element.tag for element in elements} == JENKINS.keys()
    assert all({*one.keys()} <= {*JENKINS[one.tag].split()} for one in elements)


def test_a_scenario_has_the_house_rules_only_if_asked_and_its_own_beat_them(tmp_path):
    (tmp_path / "box.toml").write_text(HOUSE)
    (tmp_path / "s.toml").write_text(REPEATS)
    command = ("verify", "s.toml", "--config", "box.toml", *REPORTS)
    run = sonarbox(*command, cwd=tmp_path)
    assert (run.returncode, "Add --house-rules" in run.stdout) == (1, True)
    assert record_in(tmp_path)["rules"] == {}
    run = sonarbox(*command, "--house-rules", cwd=tmp_path)
    assert run.returncode == 0, run.stdout
    record = record_in(tmp_path)
    assert record["rules"] == {"damage_per_marker": 3, "marking_seconds": 8, "hourglass": 2}
    assert record["checks"][0]["rules"]["damage_per_marker"] == 1
    for name in ("a.xml", "a.html"):
        assert "ules: marking_seconds = 8, hourglass = 2" in (tmp_path / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("only", "names"),
    [
        (["switches"], {"lid switch", "GO button", "REPAIR button", "home switch", "end switch"}),
        (["cord", "cord"], {"home switch", "end switch", "encoder", "cord"}),
    ],
)
def test_only_repeats_one_part_and_signs_nothing_off(tmp_path, only, names):
    options = [word for what in only for word in ("--only", what)]
    run = sonarbox("verify", *options, "--fault", "pin-stuck-down:r1s1", *REPORTS, cwd=tmp_path)
    record = record_in(tmp_path)
    assert (run.returncode, record["verdict"]) == (0, "incomplete")
    assert {check["name"] for check in record["checks"] if check["outcome"] == "passed"} == names


def test_leds_are_required_only_by_name():
    options = ("verify", "--only", "leds", "--inject", "all")
    assert "--require leds" not in sonarbox(*options, "--require", "all").stdout
    assert sonarbox(*options, "--require", "leds").returncode == 1


def test_the_suite_exits_with_1_if_it_leaves_out_what_it_was_not_asked_to(monkeypatch, capsys):
    def lacking(play):
        raise NotChecked("It cannot be checked.")

    monkeypatch.setattr(readouts, "stories", lambda: [("one", lacking)])
    with pytest.raises(SystemExit) as ended:
        main(["verify", "--only", "leds"])
    assert (ended.value.code, "Verdict: incomplete" in capsys.readouterr().out) == (1, True)


def test_a_trace_keeps_what_was_seen(tmp_path):
    (tmp_path / "box.toml").write_text('layout = "lane"\n')
    options = ("--data", ".", "--fault", "pin-stuck-down:r1s3", "--trace", "t")
    assert sonarbox("verify", *options, *REPORTS, cwd=tmp_path).returncode == 1
    assert record_in(tmp_path)["layout"] == "lane"
    again = sonarbox("replay", "t", cwd=tmp_path)
    assert (again.returncode, "Pin r1s3 is stuck down" in again.stdout) == (1, True)


def test_the_doctor_writes_a_record(tmp_path):
    options = ("doctor", "--fault", "led-dead:r1s4", *LABEL, "--json", "a.json")
    assert sonarbox(*options, cwd=tmp_path).returncode == 1
    record = record_in(tmp_path)
    assert (record["serial"], record["operator"], record["verdict"]) == (SERIAL, OPERATOR, "failed")
    checks = {check["name"]: check for check in record["checks"]}
    assert "r1s4" in checks["LEDs"]["message"]
    assert len(checks["pins"]["measurements"]) == 32


@pytest.mark.parametrize("command", [("verify", SHORT), ("doctor",)], ids=["verify", "doctor"])
def test_a_record_replaces_only_a_record_and_never_outlives_its_run(tmp_path, command):
    (tmp_path / "mine.json").write_text('{"serial": "mine"}')
    assert sonarbox(*command, "--json", "mine.json", cwd=tmp_path).returncode == 2
    assert (tmp_path / "mine.json").read_text() == '{"serial": "mine"}'
    assert sonarbox(*command, "--json", "a.json", cwd=tmp_path).returncode == 0
    run = sonarbox(*command, "--json", "a.json", "--fault", "none", *LABEL, cwd=tmp_path)
    record = record_in(tmp_path)
    assert (run.returncode, record["verdict"], record["serial"]) == (2, "failed", SERIAL)
