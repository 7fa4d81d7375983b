import json
import re
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from sonarbox.assembly import box_lock
from sonarbox.files.config import read_config
from tests.rig.rigs import named
from tests.support.command import SCENARIOS, sonarbox

SHORT = SCENARIOS / "muuteekoku-lost-damage-1.toml"
HEAD = '{"t": 0, "kind": "trace", "format": 1, "config": {}}\n'


def test_the_whole_games_pass():
    run = sonarbox("verify", SCENARIOS)
    assert run.returncode == 0, run.stdout


def test_a_wrong_expectation_fails_and_names_its_step(tmp_path):
    text = (SCENARIOS / "muuteekoku-lost-damage-1.toml").read_text()
    (tmp_path / "wrong.toml").write_text(text.replace("damage = 4", "damage = 3", 1))
    run = sonarbox("verify", tmp_path)
    assert run.returncode == 1
    assert "step 3" in run.stdout + run.stderr


def test_a_trace_repeats_exactly(tmp_path):
    for name in "ab":
        sonarbox("verify", SCENARIOS / "muuteekoku-won-1.toml", "--trace", tmp_path / name)
    assert '"kind": "servo", "pin": "r1s1", "height": 0.5' in (tmp_path / "a").read_text()
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def cases(path):
    return list(ElementTree.parse(path).iter("testcase"))


def failures(path):
    return [failure.get("message") for failure in ElementTree.parse(path).iter("failure")]


def test_the_built_in_suite_passes_and_tables_its_rules(tmp_path):
    run = sonarbox("verify", "--junit", tmp_path / "a.xml", "--html", tmp_path / "new" / "a.html")
    assert run.returncode == 0, run.stdout
    assert f"{len(cases(tmp_path / 'a.xml'))} passed, 0 failed, 0 not checked" in run.stdout
    page = (tmp_path / "new" / "a.html").read_text()
    assert "lost-trapped: the sea is closed" in page
    assert page.count("<svg") > 40
    assert not re.search(r"<script|src=|href=|url\(", page)


def test_a_fault_is_named_in_junit_and_again_from_its_trace(tmp_path):
    trace, live, again = (tmp_path / name for name in ("t.jsonl", "live.xml", "again.xml"))
    faults = ("--fault", "servos-swapped:r2s1,r4s4", "--fault", "marker-dead:r3s2")
    assert sonarbox("verify", *faults, "--junit", live, "--trace", trace).returncode == 1
    assert named(*failures(live)) == {"r2s1", "r4s4", "r3s2"}
    trace.write_text(trace.read_text()[:-9])
    assert sonarbox("replay", trace, "--junit", again).returncode == 1
    assert failures(again) == failures(live)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no trace"),
        ("hello", "line 1"),
        ('{"t": 0, "kind": "trace", "format": 4}', "format 1"),
        (HEAD + "[]\n", "line 2"),
        (HEAD + '{"t": 1, "kind": "cord", "count": "x"}\n', "line 2"),
        (
            HEAD + '{"t": 1, "kind": "hands", "do": "place", "by": "person", "markers": [""]}\n',
            "line 2",
        ),
    ],
)
def test_a_bad_trace_is_refused(tmp_path, text, cause):
    (tmp_path / "t").write_text(text, "utf-8")
    run = sonarbox("replay", tmp_path / "t")
    assert (run.returncode, cause in run.stderr) == (2, True), run.stderr


def test_a_title_stays_text(tmp_path):
    text = re.sub("title = .*", r'title = "<b>海</b> & \\u001b\\u0000"', SHORT.read_text())
    (tmp_path / "a.toml").write_text(text, "utf-8")
    run = sonarbox("verify", "a.toml", "--junit", "a.xml", "--html", "a.html", cwd=tmp_path)
    assert "\x1b" not in run.stdout
    assert cases(tmp_path / "a.xml")[0].get("name") == "a.toml: <b>海</b> & ��"
    assert "&lt;b&gt;海&lt;/b&gt; &amp;" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--fault", "pin-stuck:r1s1"], "Did you mean"),
        (["--box", "pi", "--fault", "end-dead"], "--mock"),
        (["--soak", "long"], "20m"),
        ([SHORT, "--exhaustive"], "Give no PATH"),
        ([SHORT, "--only", "pins"], "Give no PATH"),
        (["--serial", "A" * 201], "The most is 200"),
        (["--junit", "a.toml"], "destroy"),
        (["--junit", "a", "--html", "a"], "destroy"),
        (["--html", SHORT / "a.html"], "cannot be written"),
    ],
)
def test_bad_usage_is_refused_before_the_run(tmp_path, args, cause):
    run = sonarbox("verify", *args, cwd=tmp_path)
    assert (run.returncode, run.stdout, cause in run.stderr) == (2, "", True), run.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_run_does_not_share_a_real_box(tmp_path):
    (tmp_path / "box.toml").write_text(f"box = 'pico'\n[pico]\nport = '{tmp_path / 'none'}'\n")
    with box_lock(read_config(tmp_path / "box.toml"), mock=False):
        run = sonarbox("verify", "--data", tmp_path)
    assert (run.returncode, "Another sonarbox" in run.stderr) == (2, True)
    run = sonarbox("verify", "--data", tmp_path, stdin=subprocess.DEVNULL)
    assert (run.returncode, "cannot be reached" in run.stderr) == (1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one program Ctrl-C.")
def test_ctrl_c_leaves_the_box_safe_and_writes_the_reports(tmp_path):
    command = [sys.executable, "-m", "sonarbox", "verify", "--soak", "999h"]
    command += ["--junit", "a.xml", "--html", "a.html", "--trace", "t"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if line.startswith("soak"))
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=300)
    assert process.returncode == 1
    assert failures(tmp_path / "a.xml") == ["The run was stopped before it was complete."]
    assert "soak of pin r4s4" in (tmp_path / "a.html").read_text()
    lines = [json.loads(line) for line in (tmp_path / "t").read_text().splitlines()]
    heights = [line["height"] for line in lines if line["kind"] == "servo"]
    assert heights[-32:] == [0] * 16 + [None] * 16
