"""The parts that are either closed or open: marker sensors, lid, buttons and the supply sense."""

from collections import Counter

from sonarbox.box.box import Box
from sonarbox.box.config import Config
from sonarbox.box.hands import Button
from sonarbox.rig.checks import Check, Measurement, failed, passed, unchecked
from sonarbox.rig.diagnosis.cures import cure
from sonarbox.rig.recorder import Observation, Reading, readings
from sonarbox.rig.rig import Rig
from sonarbox.rules.reef import PLACES, ROWS, SLOTS, slot_name

BUTTONS: tuple[Button, ...] = ("go", "repair")
#: Each seat is in one row and one column, so crossed wires show too.
LAYOUTS = (
    *(frozenset(slot_name(row, place) for place in PLACES) for row in ROWS),
    *(frozenset(slot_name(row, place) for row in ROWS) for place in PLACES),
)
#: A contact has to read wrong this often before it is blamed.
_TWICE = 2
#: A message and a cure for each way to go wrong: it stayed open, it stayed closed, or both.
_Faults = tuple[tuple[str, str], ...]
_MARKER = (
    ("does not feel a marker", "marker dead"),
    ("feels a marker where there is none", "marker stuck"),
    ("feels the markers of another seat", "marker crossed"),
)
_LID = (
    ("does not close when the lid is shut", "lid dead"),
    ("stays closed when the lid is lifted", "lid stuck"),
    ("reads the wrong way round", "lid reversed"),
)


def survey_markers(rig: Rig) -> None:
    """Lay each layout, and again those with a seat that read wrong only once. Clear the map."""
    if not rig.box.config.fitted.markers or rig.sources.injected("markers"):
        return
    first = len(rig.recorder.seen)
    for layout in rig.counted(LAYOUTS):
        rig.place(layout)
    made = readings(rig.recorder.seen[first:], "markers")
    wrong = Counter(slot for reading in made for slot in reading.asked ^ reading.felt)
    for reading in made:
        if any(wrong[slot] < _TWICE for slot in reading.asked ^ reading.felt):
            rig.place(frozenset())
            rig.place(reading.asked)
    rig.place(frozenset())


def survey_lid(rig: Rig) -> None:
    """Lift and shut the lid, and once more if it read wrong."""
    if not rig.box.config.fitted.lid or rig.sources.injected("lid"):
        return
    rig.close_interlocks()
    for _ in range(_TWICE):
        rig.lid(shut=False)
        rig.lid(shut=True)
        if not doubtful(rig.recorder.seen[-2:], "lid"):
            return


def survey_buttons(rig: Rig) -> None:
    """Press each button, and once more if it read wrong."""
    for button in () if rig.sources.injected("buttons") else BUTTONS:
        rig.press(button)
        if doubtful(rig.recorder.seen[-1:], button):
            rig.press(button)


def doubtful(seen: list[Observation], part: str) -> frozenset[str]:
    """The contacts of this part that read otherwise than the hands left them."""
    return frozenset(name for one in readings(seen, part) for name in one.asked ^ one.felt)


def judge_markers(seen: list[Observation], config: Config) -> list[Check]:
    """A check for each marker sensor. A lane has none."""
    if config.layout == "lane":
        return []
    made, group = readings(seen, "markers"), "marker sensors"
    names = {slot: f"marker sensor {slot}" for slot in SLOTS}
    if not config.fitted.markers:
        why = "No marker sensors are fitted."
        return [Check(group, names[slot], "not checked", why, slot=slot) for slot in SLOTS]
    checks = [_judge(group, names[slot], slot, made, _MARKER, config) for slot in SLOTS]
    if all(check.failed for check in checks) and not any(reading.felt for reading in made):
        fault = "No seat feels a marker.", cure("markers dead", config)
        return [Check(group, names[slot], "failed", *fault, slot=slot) for slot in SLOTS]
    return checks


def judge_lid(seen: list[Observation], config: Config) -> list[Check]:
    """The check of the lid switch."""
    if not config.fitted.lid:
        return [unchecked("lid switch", "No lid switch is fitted.")]
    return [_judge("parts", "lid switch", "lid", readings(seen, "lid"), _LID, config)]


def judge_buttons(seen: list[Observation], config: Config) -> list[Check]:
    """A check for each button."""

    def judge(button: Button, other: Button) -> Check:
        made = readings(seen, button)
        felt = Counter(name for reading in made for name in reading.felt)
        if felt["held"] >= _TWICE:
            return stuck_button(config, button)
        words = f"acts as {other.upper()}" if felt[other] else "does not answer a press"
        faults = ((words, "button dead"),)
        return _judge("parts", f"{button.upper()} button", button, made, faults, config)

    return [judge("go", "repair"), judge("repair", "go")]


def stuck_button(config: Config, button: Button) -> Check:
    """The failed check of a button that never opens."""
    name = f"{button.upper()} button"
    message = f"The {name} reads as pressed all the time."
    return failed(name, message, cure("switch stuck", config, button))


def judge_supply(box: Box) -> list[Check]:
    """The check of the servo supply, from its sense wire as it reads now. A lane has none."""
    if "supply" not in box.config.wires:
        return []
    if box.inputs.closed["supply"]:
        return [passed("servo supply")]
    return [failed("servo supply", "The servo supply is off.", cure("supply", box.config))]


def _judge(
    group: str, name: str, contact: str, made: list[Reading], faults: _Faults, config: Config
) -> Check:
    states = Counter((contact in one.asked, contact in one.felt) for one in made)
    deaf, stuck = states[True, False], states[False, True]
    slot = contact if contact in SLOTS else ""
    measured = (Measurement(f"wrong readings, of {len(made)}", deaf + stuck, high=_TWICE - 1),)
    if deaf + stuck >= _TWICE:
        words, fault = faults[2 if deaf and stuck else 0 if deaf else 1]
        advice = cure(fault, config, contact)
        return Check(group, name, "failed", f"The {name} {words}.", advice, measured, slot)
    # A button's reading covers both the press and the release.
    if states[True, True] and (states[False, False] or contact in BUTTONS):
        return Check(group, name, measurements=measured, slot=slot)
    reason = "It was not seen both closed and open." if made else "It was not really touched."
    return Check(group, name, "not checked", reason, slot=slot)
