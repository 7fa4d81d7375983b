import os
import pty
import subprocess
import sys
import tomllib

import pytest
from msgspec import to_builtins

from sonarbox.assembly import assemble
from sonarbox.assembly.rig import open_rig
from sonarbox.box.config import Config, Fitted, Pin
from sonarbox.box.dimensions import TRAVEL_MM
from sonarbox.files.config import parse_config, read_config
from sonarbox.rig.calibrate import cord, servos
from sonarbox.rig.hands import InputSources
from sonarbox.rig.operator import Person, StandIn
from sonarbox.rig.recorder import PullResult
from sonarbox.rig.rig import Halt, Rig
from sonarbox.store.config_file import Draft, template
from sonarbox.store.disk import DiskError
from tests.support.command import SCENARIOS, sonarbox

MOCK = ("--box", "pi", "--mock")
UP = {("pins", "r1s1", "up"): 1900, ("cord", "end"): 200}


def test_the_template_has_every_key_with_its_default():
    assert parse_config(template("pico")) == Config(format=3, box="pico")
    written = tomllib.loads(template("sim"))
    missing = {
        key
        for name, section in to_builtins(Config()).items()
        for key in (section if isinstance(section, dict) else ())
        if key not in written.get(name, ())
    }
    by_layout = {"strike", "markers", "chain", "corner", "direction", "max_milliamps"}
    assert missing == {"slots", "end", "port", *by_layout}
    assert all(f"# {key} = " in template("sim") for key in by_layout)


def test_a_miswired_box_plays_once_it_is_calibrated(tmp_path):
    config = tmp_path / "box.toml"
    old = "# My box\n[pins.r2s3]  # the stiff one\nup = 1700  # was 2000\ndown = 1100\n"
    config.write_text(old)
    faults = ("--fault", "encoder-reversed", "--fault", "servos-swapped:r1s1,r3s2")
    verify = ("verify", SCENARIOS / "muuteekoku-lost-damage-1.toml", *MOCK, "--config", config)
    assert sonarbox(*verify, *faults).returncode == 1
    run = sonarbox("calibrate", *MOCK, "--config", config, *faults, input="")
    assert run.returncode == 0, run.stderr
    assert sonarbox(*verify, *faults).returncode == 0
    assert read_config(config).pin("r2s3") == Pin(channel=6)
    assert all(note in config.read_text() for note in ("# My box", "# the stiff one", "# was 2000"))
    assert (tmp_path / "box.toml.bak").read_text() == old


def test_a_rehearsal_leaves_the_real_config_alone(tmp_path):
    home = {**os.environ, "XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    del home["SONARBOX_DATA"]
    run = sonarbox("calibrate", "r1s1", *MOCK, env=home)
    assert (run.returncode, list(tmp_path.rglob("*.toml"))) == (0, [])
    assert "Nothing was saved" in run.stdout


def test_a_stuck_pin_is_skipped_and_the_others_are_kept(tmp_path):
    run = sonarbox(
        "calibrate", "r1s1", "R1S2", "r1s3", "--data", tmp_path, "--fault", "pin-stuck-down:r1s2"
    )
    assert run.returncode == 1
    assert "Skipped: r1s2." in run.stderr
    assert set(read_config(tmp_path / "box.toml").pins) == {"r1s1", "r1s3"}


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [(("--box", "pi"), 1, "no Raspberry Pi"), (("pin",), 2, "Name wiring, pins, cord")],
)
def test_what_cannot_be_calibrated_is_explained(tmp_path, args, status, words):
    run = sonarbox("calibrate", *args, "--data", tmp_path, input="")
    assert (run.returncode, words in run.stderr) == (status, True)
    assert not list(tmp_path.iterdir())


def changes_of(step, config, faults=(), seed=0):
    with open_rig(config, mock=True, faults=faults, seed=seed, guided=True) as rig:
        rig.open()
        return {key[-1]: value for made in step(rig) for key, value in made.items()}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("how", ["by ear", "no sensor", "deaf sensor"])
def test_the_slots_are_found(seed, how):
    config = Config(fitted=Fitted(strike=how != "no sensor"))
    found = changes_of(cord.slots, config, ["strike-dead"] * (how == "deaf sensor"), seed)
    assert found["slots"] == pytest.approx(config.cord.slots, abs=1)
    assert found["end"] == pytest.approx(config.cord.end, abs=1)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("share", [0.5, 1])
def test_a_sensor_that_fires_again_when_a_pin_lets_go_finds_the_first_touches(seed, share):
    box, hands, model = assemble(Config(), mock=True, seed=seed)
    model.release_strikes = share
    rig = Rig.alone(box, InputSources(box, StandIn(hands, model), guided=True))
    rig.open()
    (found,) = cord.slots(rig)
    assert found["cord", "slots"] == pytest.approx(Config().cord.slots, abs=1)
    knocks = [len(seen.ring_starts) for seen in rig.recorder.seen if isinstance(seen, PullResult)]
    assert max(knocks) > 18, "the sensor did fire twice"
    assert all(seen.whole for seen in rig.recorder.seen if isinstance(seen, PullResult)), "by ear"


@pytest.mark.parametrize(
    ("fault", "words"), [("cord-slips", "slips"), ("home-dead", "home"), ("end-dead", "end")]
)
def test_a_cord_with_a_fault_is_not_calibrated(fault, words):
    with pytest.raises(Halt, match=words):
        changes_of(cord.slots, Config(), [fault])


def test_a_servo_that_is_set_the_wrong_way_round_is_turned():
    config = Config(pins={"r1s1": Pin(down=1900, half=1450, up=1200)})
    found = changes_of(lambda rig: servos.stops(rig, ["r1s1"]), config)
    assert found == {"down": 1000, "half": 1500, "up": 2000}


def typing(*lines):
    """A rig with a person at a mock box, who answers each prompt with the next line."""
    box, hands, model = assemble(Config(), mock=True)
    left, said = list(lines), []

    def show(prompt):
        said.append(prompt.text)
        if prompt.kind != "note":
            assert not model.rail_on, "no servo strains while somebody thinks"
            reply = left.pop(0) if left else lambda _: rig.stop("The input has ended.")
            reply(hands) if callable(reply) else person.answer(reply)

    person = Person(box, show)
    rig = Rig.alone(box, InputSources(box, person, guided=True))
    rig.open()
    return rig, said


def test_a_person_nudges_types_and_mistypes():
    rig, said = typing("++", "", "r", "++", "9000", "what", "", "１１００", "-", "")
    (made,) = servos.stops(rig, ["r2s3"])
    assert list(made.values()) == [1980, 1520, 1110]
    assert "A pulse lies between 500 and 2500." in said


def test_a_half_outside_the_stroke_is_asked_for_again():
    rig, said = typing("2100", "", "", "", "1500", "", "", "")
    (made,) = servos.stops(rig, ["r2s3"])
    assert list(made.values()) == [1000, 1500, 2000]
    assert any("must lie between" in words for words in said)


def test_a_person_names_the_pins_that_move():
    rig, _ = typing("a", "r1 s2", "r1s2", "r9s9", "r1s1", *[""] * 14)
    (made,) = servos.wiring(rig)
    assert list(made.values()) == [1, 0, *range(2, 16)]


def test_a_person_who_pulls_needs_no_key():
    rig, _ = typing(lambda hands: hands.draw(TRAVEL_MM, 200), lambda hands: hands.draw(0, 400))
    assert list(cord.direction(rig)) == [{("cord", "reversed"): False}]


def test_the_end_of_the_input_ends_the_calibration():
    with pytest.raises(Halt, match="input has ended"):
        list(servos.wiring(typing()[0]))


_AT_A_TERMINAL = """
import sonarbox.assembly.rig as rig
from sonarbox.assembly import Assembly, assemble
from sonarbox.cli import main
rig.assemble = lambda config, **_: Assembly(assemble(config, mock=True, live=True).box)
main()
"""


def test_at_a_terminal_each_line_is_an_answer(tmp_path):
    """The hardware is mock, but the command is not told, so it asks a person."""
    keys, terminal = pty.openpty()
    command = [sys.executable, "-c", _AT_A_TERMINAL, "calibrate", "r1s1", f"--data={tmp_path}"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, stdin=terminal, **pipes) as process:
        replies = iter([b"+\n", b"\n", b"\n", b"\n"])
        for line in process.stdout:
            if line.startswith(">"):
                os.write(keys, next(replies))
    assert process.returncode == 0
    assert read_config(tmp_path / "box.toml").pin("r1s1").half == 1510
    run = subprocess.run(command, stdin=subprocess.DEVNULL, check=False, **pipes)
    assert (run.returncode, "in a terminal" in run.stdout) == (2, True)
    os.close(keys)
    os.close(terminal)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# no end of line",
        "pins.r1s1.up = 1800 # note\ncord.reversed = true\n",
        "pins.r2s2.up = 1800 # note\nbox = 'pi'\n[leds]\norder = 'RGB'\n",
        "pins = { r2s2 = { up = 1800 } } # note\n",
        "[pins]\nr1s1 = { down = 900 } # note\n",
        "[pins.r1s2]\nup = 1800\n[leds] # note\norder = 'RGB'\n[pins.r1s3]\nup = 1800\n",
        "\ufeff# note\r\n[PINS.R1S1]\r\nUP = 1800\r\n",
    ],
)
def test_saving_keeps_whatever_way_the_file_was_written(tmp_path, text):
    path, link = tmp_path / "real.toml", tmp_path / "box.toml"
    path.write_bytes(text.encode())
    path.chmod(0o640)
    link.symlink_to(path)
    expected = to_builtins(read_config(path))
    expected["pins"]["r1s1"] = {**to_builtins(read_config(path).pin("r1s1")), "up": 1900}
    expected["cord"]["end"] = 200
    draft = Draft(link, "pi")
    draft.change(UP)
    draft.save()
    saved = path.read_bytes().decode()
    assert to_builtins(read_config(link)) == expected
    assert (saved.count("#"), "\r\n" in saved) == (text.count("#"), "\r\n" in text)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o640)


def test_a_save_that_fails_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "box.toml"
    path.write_text("# mine\n")
    draft = Draft(path, "pi")
    draft.change(UP)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DiskError, match="No space left"):
        draft.save()
    assert {file.read_text() for file in tmp_path.iterdir()} == {"# mine\n"}
