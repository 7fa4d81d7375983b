"""A person's eyes count: for the LEDs, and for pins that no sensor hears."""

import pytest

from sonarbox.assembly import assemble
from sonarbox.box.config import Config, LedChain
from sonarbox.box.pinout import DAMAGE_LEDS, SLOT_LED, STATUS_LED
from sonarbox.files.config import validate_config
from sonarbox.mock.chain import LedsAsBuilt
from sonarbox.rig.checks import Run
from sonarbox.rig.hands import InputSources
from sonarbox.rig.operator import Person
from sonarbox.rig.rig import Halt, Rig
from sonarbox.rig.verifier import Verifier
from sonarbox.rules.reef import SLOTS
from tests.rig.rigs import LANE, NO_STRIKE, blamed, opened, parts, verdicts


def leds(*faults, spoil=None, **options):
    """The check of the LEDs. `spoil` changes the list of colours on its way to the chain."""
    with opened(*faults, **options) as tester:
        if spoil:
            model = tester.rig.sources.operator.eyes
            show = model.leds
            model.leds = lambda rgb: show(
                b"".join(spoil([rgb[at : at + 3] for at in range(0, len(rgb), 3)]))
            )
        tester.parts(["leds"])
    (check,) = tester.run.checks
    return check


@pytest.mark.parametrize("config", [Config(), LANE], ids=["strip", "matrix"])
@pytest.mark.parametrize("slot", SLOTS)
def test_a_dead_led_is_named(slot, config):
    check = leds(f"led-dead:{slot}", config=config)
    assert check.message == f"An LED is dark or of the wrong colour at {slot}."
    assert (check.verdict, check.known_by) == ("failed", ["seen"])


def changed(**colours):
    places = {"damage": DAMAGE_LEDS[6], "status": STATUS_LED, **SLOT_LED}
    new = {places[name]: rgb for name, rgb in colours.items()}
    return lambda chain: [new.get(led, rgb) for led, rgb in enumerate(chain)]


def swapped(one, other):
    places = {SLOT_LED[one]: SLOT_LED[other], SLOT_LED[other]: SLOT_LED[one]}
    return lambda chain: [chain[places.get(led, led)] for led in range(len(chain))]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (changed(r3s1=b"\x40\x40\0", r1s4=bytes(3)), "at r1s4 and at r3s1."),
        (changed(damage=bytes(3), status=bytes(3)), "for damage and for status."),
        (lambda chain: [bytes(3)] * len(chain), "do not light"),
        (swapped("r1s1", "r2s1"), "the rows in wrong colours"),
        (swapped("r1s1", "r1s2"), "the columns in wrong colours"),
    ],
)
def test_the_pictures_tell_each_led_apart(spoil, words):
    assert words in leds(spoil=spoil).message


@pytest.mark.parametrize("wired", [{"chain": "snake"}, {"chain": "rows", "corner": "top-right"}])
def test_a_matrix_that_is_turned_or_scrambled_is_sent_to_calibration(wired):
    with opened(config=LANE) as tester:
        tester.rig.sources.operator.eyes.chain = LedsAsBuilt(LedChain(**wired))
        tester.parts(["leds"])
    (check,) = tester.run.checks
    assert (check.verdict, "sonarbox calibrate leds" in check.cure) == ("failed", True)


@pytest.mark.parametrize("config", [NO_STRIKE, LANE], ids=["no strike sensor", "lane"])
@pytest.mark.parametrize(
    ("fault", "slots", "words"),
    [
        ("pin-stuck-down:r1s3", {"r1s3"}, "stuck down"),
        ("pin-stuck-up:r1s1", {"r1s1"}, "stuck up"),
        ("pin-reversed:r1s2", {"r1s2"}, "is reversed"),
        ("servos-swapped:r1s1,r1s4", {"r1s1", "r1s4"}, "obeys the commands"),
    ],
)
def test_a_pin_that_no_sensor_hears_is_named_by_eye(config, fault, slots, words):
    run = parts(fault, config=config)
    assert blamed(run) == slots
    assert all(words in check.message for check in run.checks if check.failed)


@pytest.mark.parametrize(("config", "count"), [(NO_STRIKE, 16), (LANE, 4)])
def test_sound_pins_pass_by_eye(config, count):
    run = parts(config=config)
    assert run.verdict == "passed"
    assert [check.known_by for check in run.checks if check.group == "pins"] == [["seen"]] * count


def test_a_dead_sensor_is_told_from_pins_that_do_not_rise():
    found = verdicts(parts("strike-dead"))
    assert (found["strike sensor"], found["pin r1s1"]) == ("failed", "passed")


def test_with_nobody_there_nothing_is_seen():
    found = verdicts(parts(config=LANE, inject=["all"]))
    assert (found["LEDs"], found["pin r1s1"]) == ("not checked", "not checked")


def attended(config, answer):
    """A verifier on a box that it takes for real, and the prompts that its person is given."""
    box, hands, model = assemble(config)
    prompts = []

    def read(prompt):
        prompts.append(prompt)
        model.catch_up()
        if prompt.kind == "act":
            hands.draw(0 if "home" in prompt.text else config.travel_mm, 200)
        elif (reply := answer(prompt)) is not None:
            model.after(2, lambda: person.answer(reply))

    person = Person(box, read)
    tester = Verifier(Rig.alone(box, InputSources(box, person)), Run(config, {}))
    tester.rig.open()
    return tester, prompts


def test_it_is_the_persons_word_that_counts():
    def sees_r2s3_dark(prompt):
        return "n" if prompt.about[1:] in (("white",), ("row", "2"), ("slot", "r2s3")) else "Y"

    tester, _ = attended(Config(), sees_r2s3_dark)
    tester.parts(["leds"])
    assert blamed(tester.run) == {"r2s3"}


def test_a_lane_that_cannot_feel_its_lid_asks_for_it_before_a_pin_rises():
    config = validate_config({"layout": "lane", "fitted": {"lid": False}})
    tester, prompts = attended(config, lambda prompt: "y")
    tester.parts(["pins"])
    asked = [(prompt.about, prompt.step) for prompt in prompts if prompt.kind == "question"]
    assert asked == [(("lid", "closed"), (1, 6)), *((("pins", "all"), (n, 6)) for n in range(1, 7))]
    assert tester.run.verdict == "passed"


def test_a_question_that_nobody_answers_halts_the_run():
    tester, _ = attended(Config(), lambda prompt: None)
    with pytest.raises(Halt, match="Nobody answered"):
        tester.parts(["leds"])
