import re
from contextlib import closing

import pytest

from sonarbox.assembly import assemble
from sonarbox.assembly import pi_host as pi
from sonarbox.box.config import Config, Fitted, LedChain
from sonarbox.box.pinout import MARKER_CHIP, SERVO_CHIP
from sonarbox.box.signals import Pulse, Rail, Servo
from sonarbox.mock.pi.leds import Ws2812
from sonarbox.rig import doctor
from sonarbox.rig.hands import InputSources
from sonarbox.rig.operator import StandIn
from sonarbox.rig.rig import Rig
from tests.support.command import sonarbox
from tests.support.raspberry import BOARDS, FolderPi

PI = Config(box="pi")


def examine(config=PI, faults=(), before=lambda built: None, seed=0, attended=True):
    built = box, hands, model = assemble(config, mock=True, faults=faults, seed=seed)
    before(built)
    with closing(Rig.alone(box, InputSources(box, StandIn(hands, model), guided=True))) as rig:
        return list(doctor.examine(rig, attended=attended))


def troubles(findings):
    found = [finding for finding in findings if finding.verdict in ("failed", "warning")]
    assert all(finding.cure for finding in found)
    return {finding.name: f"{finding.message} {finding.cure}" for finding in found}


@pytest.mark.parametrize(("box", "seed"), [("pi", 0), ("pico", 0), *(("sim", n) for n in range(3))])
def test_a_sound_box_passes_every_check(box, seed):
    findings = examine(Config(box=box, fitted=Fitted(winch=True)), seed=seed)
    assert {finding.verdict for finding in findings} == {"passed"}
    assert {"LEDs", "marker sensors", "encoder", "pins", "winch"} < {f.name for f in findings}


@pytest.mark.parametrize(
    ("fault", "parts", "words"),
    [
        ("pin-stuck-down:r2s3", ["pin r2s3"], "does not rise"),
        ("pin-stuck-up:r1s1", ["pin r1s1"], "does not drop"),
        ("servos-swapped:r1s2,r4s4", ["pin r1s2", "pin r4s4"], "when r4s4 should"),
        ("marker-dead:r3s1", ["marker sensor r3s1"], "P10"),
        ("marker-stuck:r2s3", ["marker sensor r2s3"], "stray magnet"),
        ("encoder-reversed", ["encoder"], "backwards"),
        ("cord-slips", ["cord"], "tension"),
        ("home-dead", ["home switch"], "GPIO 22"),
        ("end-dead", ["end switch"], "GPIO 23"),
        ("strike-dead", ["strike sensor"], "trimmer"),
        ("lid-stuck", ["lid switch"], "GPIO 24"),
        ("led-dead:r4s2", ["LEDs"], "at r4s2"),
    ],
)
def test_each_fault_is_named_alone_with_its_cure(fault, parts, words):
    found = troubles(examine(Config(box="sim" if "pin" in fault else "pi"), [fault]))
    assert list(found) == parts
    assert words in found[parts[0]]


@pytest.mark.parametrize(("address", "part"), [(SERVO_CHIP, "servo"), (MARKER_CHIP, "marker")])
@pytest.mark.parametrize("after", [0, 12])
def test_a_chip_that_is_missing_or_goes_missing_is_named(address, part, after):
    def unplug(built):
        built.model.after(after, lambda: built.box.driver.header.bus.unplug(address))

    assert list(troubles(examine(before=unplug))) == [f"{part} chip"]


def test_a_supply_that_is_off_is_not_blamed_on_the_pins():
    findings = examine(before=lambda built: built.model.switch("supply", False))
    assert list(troubles(findings)) == ["servo supply"]


def test_a_dead_rail_is_not_blamed_on_the_strike_sensor():
    def cut(built):
        built.model.rail = lambda on: None

    found = troubles(examine(before=cut))
    assert list(found) == ["pins"]
    assert "GPIO 26" in found["pins"]


def test_leds_of_another_colour_order_are_noticed():
    def fit_others(built):
        built.box.driver.header._chain = Ws2812(built.model, "GRB")

    config = Config(box="pi", leds=LedChain(order="RGB"))
    assert list(troubles(examine(config, before=fit_others))) == ["LEDs"]


def test_swapped_buttons_are_noticed():
    def swap(built):
        press = built.hands.press
        built.hands.press = lambda name, *held: press("go" if name == "repair" else "repair", *held)

    assert "acts as REPAIR" in troubles(examine(before=swap))["GO button"]


def test_parts_that_are_not_fitted_are_not_missed_and_pins_are_judged_by_eye():
    bare = Config(box="pi", fitted=Fitted(strike=False, markers=False))
    findings = examine(bare)
    assert not troubles(findings)
    assert findings[-1].name == "marker sensors, strike sensor"
    assert list(troubles(examine(bare, ["pin-stuck-up:r3s3"]))) == ["pin r3s3"]


def test_with_nobody_there_nothing_moves():
    sent = []

    def watch(built):
        built.box.tracer = lambda t, signal: sent.append(signal)
        built.model.switch("go", True)

    findings = examine(before=watch, attended=False)
    assert list(troubles(findings)) == ["GO button"]
    assert findings[-1].verdict == "not checked"
    assert not any(isinstance(signal, Rail | Servo | Pulse) for signal in sent)


@pytest.mark.parametrize("board", BOARDS)
def test_a_sound_pi_passes(tmp_path, board):
    assert {finding.verdict for finding in pi.findings(PI, FolderPi(tmp_path, board))} == {"passed"}


@pytest.mark.parametrize(
    ("harm", "part", "cure"),
    [
        (lambda host: (host.root / "dev/i2c-1").unlink(), "I2C", "do_i2c 0"),
        (lambda host: (host.root / "dev/spidev0.0").unlink(), "SPI", "do_spi 0"),
        (lambda host: host.barred.add("i2c-1"), "I2C", '"$USER" i2c'),
        (lambda host: host.barred.add("gpiochip0"), "GPIO", '"$USER" gpio'),
        (lambda host: host.modules.remove("lgpio"), "GPIO library", "apt install python3-lgpio"),
        (lambda host: host.modules.remove("gpiod"), "libraries", "sonarbox[pi]"),
        (lambda host: host.put("boot/firmware/config.txt", ""), "core clock", "core_freq_min=500"),
        (
            lambda host: host.put("boot/firmware/config.txt", "[pi3]\ncore_freq_min=500"),
            "core clock",
            "core_freq_min=500",
        ),
        (
            lambda host: host.put("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n"),
            "Pi's supply",
            "official supply",
        ),
    ],
)
def test_each_lack_of_the_host_has_its_cure(tmp_path, harm, part, cure):
    host = FolderPi(tmp_path)
    harm(host)
    found = troubles(pi.findings(PI, host))
    assert list(found) == [part]
    assert cure in found[part]


def test_on_a_pc_the_doctor_explains_itself():
    run = sonarbox("doctor", "--box", "pi", input="")
    assert run.returncode == 1
    assert re.search(r"failed +board: .* no Raspberry Pi\.\n +Cure: .*--mock", run.stdout)


@pytest.mark.parametrize(("fault", "status"), [((), 0), (("--fault", "end-dead"), 1)])
def test_on_mock_hardware_it_needs_no_terminal(fault, status):
    run = sonarbox("doctor", "--box", "pi", "--mock", *fault, input="")
    assert run.returncode == status
    assert re.search(r"(ok|failed) +end switch", run.stdout)[1] == ("ok", "failed")[status]
