"""The winch, a prompted person, and injection."""

import os
import threading
from functools import partial

import pytest

from sonarbox.assembly import assemble
from sonarbox.box.config import Config
from sonarbox.box.dimensions import SLOT_MM, TRAVEL_MM
from sonarbox.box.pinout import SLOT_LED
from sonarbox.rig import suite
from sonarbox.rig.checks import Run
from sonarbox.rig.hands import InputSources
from sonarbox.rig.keyboard import Keyboard
from sonarbox.rig.operator import Person
from sonarbox.rig.reports.words import injected
from sonarbox.rig.rig import Halt, Rig
from sonarbox.rig.verifier import Verifier
from sonarbox.rules.reef import SLOTS
from tests.rig.rigs import FAULTS, WINCH, blamed, named, opened, parts, verdicts, whole_suite


class Tester:
    """Reads each prompt and does as it says, then presses Enter if the box has not noticed."""

    __test__ = False

    def __init__(self, *faults, config=None, inject=(), speed=200):
        box, self.hands, self.model = assemble(config or Config(), faults=faults)
        self.person, self.prompts, self.enters, self.speed = Person(box, self.read), [], 0, speed
        self.verifier = Verifier(
            Rig.alone(box, InputSources(box, self.person, inject)), Run(box.config, {})
        )
        self.verifier.rig.open()

    def read(self, prompt):
        words = prompt.text
        self.prompts.append(words)
        self.model.catch_up()
        if prompt.kind == "question":
            self.model.after(3, lambda: self.person.answer("y"))
            return
        self.model.after(0.3, lambda: self.obey(words))

    def obey(self, words):
        slots = frozenset(named(words)) & set(SLOTS)
        hands, rgb = self.hands, self.model.rgb
        if "marker" in words:
            lit = {slot for slot, led in SLOT_LED.items() if any(rgb[3 * led : 3 * led + 3])}
            assert lit == slots or not slots
            hands.place(slots)
        elif "lid" in words:
            hands.lid("Shut" in words)
        elif "Press" in words:
            hands.press(words.split()[1].lower(), 4 if "hold" in words else 0.1)
        else:
            to = SLOT_MM[min(slots)] + 28 if slots else 0 if "home" in words else TRAVEL_MM
            hands.draw(to, self.speed)
        self.model.after(10, partial(self.enter, len(self.prompts)))

    def enter(self, prompt):
        if prompt == len(self.prompts) and self.person.busy:
            self.enters += 1
            self.person.answer()


@pytest.mark.long
def test_a_person_gets_through_the_whole_suite_without_the_keyboard():
    tester = Tester()
    run = whole_suite(tester.verifier)
    assert [(c.name, c.message) for c in run.checks if c.verdict != "passed"] == []
    assert tester.enters == 0
    assert tester.prompts[4:7] == ["Lift the lid.", "Shut the lid.", "Press GO briefly."]


@pytest.mark.parametrize("fault", ["lid-stuck", "home-dead", "end-dead", "marker-stuck:r2s3"])
def test_a_person_says_with_enter_what_a_broken_sensor_cannot(fault):
    tester = Tester(fault)
    tester.verifier.parts()
    assert blamed(tester.verifier.run) == FAULTS[fault]
    assert tester.enters
    assert tester.model.contacts["lid"]


def test_pulls_that_are_too_fast_prove_nothing():
    tester = Tester("pin-stuck-down:r2s2", speed=3000)
    tester.verifier.parts()
    assert {c.verdict for c in tester.verifier.run.checks if c.group == "pins"} == {"not checked"}


def test_a_prompt_that_nobody_answers_halts_the_run():
    box = assemble(Config()).box
    rig = Rig.alone(box, InputSources(box, Person(box, lambda words: None)))
    rig.open()
    with pytest.raises(Halt, match="Nobody answered"):
        rig.lid(shut=False)


def test_the_person_can_leave_once_the_parts_are_checked():
    tester = Tester(inject=["rules"])
    tester.verifier.parts()
    prompts = len(tester.prompts)
    tester.verifier.rig.sources.parts_checked()
    tester.verifier.after_parts("rules", list(suite.stories())[:4])
    assert (tester.verifier.run.count("passed"), len(tester.prompts)) == (46, prompts)


@pytest.mark.long
def test_the_winch_and_injection_need_nobody():
    tester = Tester(config=WINCH, inject=["all"])
    found = verdicts(whole_suite(tester.verifier))
    assert tester.prompts == []
    unproven = {name for name, verdict in found.items() if verdict != "passed"}
    assert unproven == {"LEDs", "lid switch", "GO button", "REPAIR button"} | {
        f"marker sensor {slot}" for slot in SLOTS
    }
    assert "failed" not in found.values()
    assert tester.model.winch_power == 0


def test_an_injected_input_is_no_proof_of_its_sensor():
    with opened("strike-dead", "end-dead", "marker-dead:r1s2", "lid-stuck", inject=["all"]) as rig:
        run = whole_suite(rig)
    parts = [check for check in run.checks if not check.played]
    assert [check.name for check in parts if check.verdict != "not checked"] == ["servo supply"]
    assert run.count("failed") == 0
    (markers,) = (check for check in run.checks if check.name.startswith("markers:"))
    assert (markers.verdict, injected(markers)) == ("passed", ["cord", "go", "markers"])


def test_one_input_can_be_injected_by_itself():
    found = verdicts(parts(inject=["lid"]))
    assert [name for name, verdict in found.items() if verdict != "passed"] == ["lid switch"]


def test_no_injection_raises_pins_under_an_open_lid():
    tester = Tester(inject=["all"])
    tester.model.switch("lid", False)
    name, story = next(one for one in suite.stories() if one[0].startswith("void"))
    check = tester.verifier.examine("rules", name, story)
    assert "waits for: lid" in check.message
    assert not tester.model.standing


def test_the_keyboard_hears_enter():
    reading, writing = os.pipe()
    heard = threading.Event()
    Keyboard(reading).on_line = lambda line: heard.set()
    os.write(writing, b"\n")
    os.close(writing)
    assert heard.wait(60)
