"""Set-up through the routes: settings, the doctor and calibration, and shutting down."""

import pytest

from sonarbox.assembly import assemble
from sonarbox.box.config import Config
from sonarbox.box.pinout import MARKER_CHIP, SERVO_CHIP
from sonarbox.files.config import read_config
from sonarbox.modes import make_runtime
from sonarbox.modes.errand import Recalled
from sonarbox.modes.loan import Loan
from sonarbox.rig.calibrate import cord
from sonarbox.rig.hands import InputSources
from sonarbox.rig.operator import Person
from sonarbox.rig.rig import Rig
from sonarbox.rules.errors import Refusal
from sonarbox.rules.reef import SLOTS, Reef
from sonarbox.rules.reefs import Dive
from sonarbox.store.journal import Journal
from sonarbox.system.power import POWER_OFF
from sonarbox.table.table import Table
from tests.support.bench import REEF
from tests.support.service import eventually

MOCK_PI = ("--box", "pi", "--mock")


def box_of(served):
    return served.call("GET", "/api/table").json()["box"]


def next_prompt(served):
    """The run's state, once it has a prompt or is over."""

    def look():
        state = served.call("GET", "/api/setup").json()
        return (state["prompt"] or not state["running"]) and state

    return eventually(look)


def answer(served, text):
    body = {"serial": next_prompt(served)["prompt"]["serial"], "text": text}
    assert served.call("POST", "/api/setup/answer", body).status_code == 200
    return body


@pytest.mark.parametrize("box", ["pi", "pico"])
def test_settings_take_effect_at_once_and_the_files_comments_stay(at_the_box, box):
    at_the_box.data.mkdir()
    path = at_the_box.data / "box.toml"
    path.write_text("# Mine.\n[leds]\nbrightness = 0.2  # The club is dark.\n")
    served = at_the_box("--box", box, "--mock")
    eventually(lambda: box_of(served)["leds"])

    def white():
        served.press_both()
        return served.touch("lit")[served.pattern()["steady"][0]][0]

    dim = white()
    saved = served.call("PATCH", "/api/settings", {"brightness": 0.4, "fitted": {"strike": False}})
    assert saved.json()["brightness"] == 0.4
    eventually(lambda: not box_of(served)["lost"])
    assert white() == pytest.approx(2 * dim, abs=2)
    assert served.call("GET", "/api/table").json()["layout"]["fitted"]["strike"] is False
    text = path.read_text()
    assert text.startswith("# Mine.\n[leds]\nbrightness = 0.4  # The club is dark.\n")
    for bad in ({"brightness": 2}, {"fitted": {"sonar": True}}, {"fitted": {"winch": "yes"}}):
        assert served.call("PATCH", "/api/settings", bad).status_code == 400
    assert path.read_text() == text


def test_house_rules_hold_for_the_next_game_at_the_box_and_disturb_no_reef(served):
    served.act(served.new_game("reefs"), do="dive")
    eventually(lambda: box_of(served)["phase"] == "armed")
    assert served.call("PATCH", "/api/settings", {"rules": {"hourglass": 2}}).status_code == 200
    assert (box_of(served)["phase"], box_of(served)["lost"]) == ("armed", None)
    assert served.call("GET", "/api/table").json()["layout"]["rules"]["hourglass"] == 2
    config = read_config(served.data / "box.toml")
    assert (config.format, config.rules.hourglass, config.servos.at_once) == (3, 2, 16)


def test_calibration_saves_each_answer_once_and_gives_the_game_its_box_back(serve):
    served = serve(*MOCK_PI)
    game = served.new_game("reefs")
    served.act(game, do="dive")
    eventually(lambda: box_of(served)["phase"] == "armed")
    begin = {"task": "calibrate", "parts": ["r2s3", "r2s4"]}
    assert served.call("POST", "/api/setup", begin, *game["seats"].values()).status_code == 403
    assert served.call("POST", "/api/setup", {**begin, "parts": ["r9"]}).status_code == 400
    assert served.call("POST", "/api/setup", begin).status_code == 201
    assert served.call("POST", "/api/setup", begin).json()["code"] == "setup-runs"
    assert box_of(served)["lost"]["part"] == "set-up"
    doubled = answer(served, "+++")
    assert next_prompt(served)["prompt"]["about"] == ["stop", "r2s3", "half", "1530"]
    assert served.call("POST", "/api/setup/answer", doubled).json()["code"] == "old-prompt"
    for _ in range(3):
        answer(served, "")
    assert next_prompt(served)["prompt"]["about"][1] == "r2s4"
    stopped = served.call("DELETE", "/api/setup").json()
    assert (stopped["running"], stopped["error"]) == (False, None)
    config = read_config(serve.data / "box.toml")
    assert (list(config.pins), config.pin("r2s3").half) == (["r2s3"], 1530)
    eventually(lambda: box_of(served)["phase"] == "armed")
    left = served.call("GET", "/api/table").json()["to_calibrate"]
    assert left == ["wiring", *(slot for slot in SLOTS if slot != "r2s3"), "cord"]


@pytest.mark.parametrize("box", ["pi", "pico"])
def test_the_doctor_asks_the_page_and_reports_to_it(serve, box):
    served = serve("--box", box, "--mock")
    served.call("POST", "/api/setup", {"task": "doctor"})
    answer(served, "n")
    answer(served, "n")
    verdicts = {check["name"]: check["verdict"] for check in next_prompt(served)["checks"]}
    assert (verdicts["LEDs"], verdicts["pins"]) == ("failed", "passed")
    # The service stops at once, though a run waits for an answer.
    served.call("POST", "/api/setup", {"task": "doctor"})
    next_prompt(served)
    served.stop()
    assert served.process.returncode == 0


def errand(bench, owner, work):
    """Borrow the box as the service does, and run its loop until the work is done."""
    loan = bench.runtime.mode(Loan)
    loan.begin(owner)
    result = loan.send(work, may_skip=lambda: False)
    bench.runtime.run_until(result.done, 60)
    return result


def test_on_a_real_box_the_person_is_prompted_for_each_act(benches):
    """The model's hands stand at a box that the rig takes for real."""
    bench, prompts = benches(config=Config(box="pi"), serving=True), []

    def obey(prompt):
        prompts.append(prompt.about)
        bench.hands.draw({"end": 2000, "home": 0}[prompt.about[1]], 280)

    rig = Rig(bench.runtime, InputSources(bench.box, Person(bench.box, obey), guided=True))
    assert errand(bench, "set-up", rig.open).result() is None
    found = errand(bench, "set-up", lambda: list(cord.direction(rig))).result()
    assert (prompts, found) == (
        [("cord", "end"), ("cord", "home")],
        [{("cord", "reversed"): False}],
    )


def test_the_buttons_shut_down_while_a_question_waits_for_a_phone_that_has_gone(benches, power_off):
    bench = benches(config=Config(box="pi"), serving=True)
    rig = Rig(bench.runtime, InputSources(bench.box, Person(bench.box, print), guided=True))
    bench.model.after(2, lambda: bench.model.switch("go", True))
    bench.model.after(2, lambda: bench.model.switch("repair", True))
    asked = errand(bench, "set-up", lambda: rig.ask("Is anybody there?"))
    assert (asked.done(), power_off.exists()) == (False, True)
    bench.runtime.mode(Loan).end("set-up")
    assert isinstance(asked.exception(), Recalled)


def test_a_loan_begins_by_dropping_the_pins_and_has_one_owner_and_one_lease(bench):
    bench.new_game("reefs")
    bench.act(Dive(REEF, entered=True))
    bench.rest()
    loan = bench.runtime.mode(Loan)
    loan.begin("set-up", lease_seconds=30)
    with pytest.raises(Refusal, match="being checked"):
        loan.begin("workshop")
    bench.wait(20)
    assert bench.model.standing == set()
    bench.press("repair", 4)
    loan.renew("set-up")
    bench.wait(25)
    assert (loan.owner, bench.model.standing) == ("set-up", set())
    bench.wait(10)
    assert (loan.owner, bench.model.standing) == (None, Reef.parse(REEF).pins)


def test_the_page_shuts_down_only_an_installed_box(serve, tmp_path, monkeypatch):
    served = serve()
    assert served.call("POST", "/api/shutdown").json()["code"] == "no-shutdown"
    served.stop()
    monkeypatch.setenv(POWER_OFF, str(request := tmp_path / "power-off"))
    served = serve()
    (seat,) = served.new_game("reefs")["seats"].values()
    assert served.call("POST", "/api/shutdown", key=seat).status_code == 403
    assert not request.exists()
    assert served.call("POST", "/api/shutdown").status_code == 202
    assert request.exists()


@pytest.mark.parametrize("kind", ["pi", "pico"])
@pytest.mark.parametrize("chip", [SERVO_CHIP, MARKER_CHIP])
@pytest.mark.parametrize("from_the_start", [True, False])
def test_with_a_chip_missing_the_buttons_shut_down_and_do_nothing_else(
    kind, chip, from_the_start, power_off
):
    box, hands, model = assemble(Config(box=kind), mock=True)
    bus = box.driver.header.bus if kind == "pi" else box.driver.pico.machine.bus
    runtime = make_runtime(Table(Journal.in_memory()), box, serving=True)
    runtime.open()
    if not from_the_start:
        assert runtime.run_until(lambda: box.ready, 5)
    bus.unplug(chip)
    assert runtime.run_until(lambda: box.lost, 5)
    hands.press("go", 0.6)
    hands.press("repair", 4)
    runtime.run_until(lambda: False, 6)
    assert (runtime.table.current, power_off.exists()) == (None, False)
    held = box.clock.now()
    model.switch("go", True)
    model.switch("repair", True)
    assert runtime.run_until(power_off.exists, 5)
    assert box.clock.now() == pytest.approx(held + 3.25, abs=0.3)
    runtime.close()
