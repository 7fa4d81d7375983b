"""Reads the LEDs as a person would. It knows the chain's order, and nothing that draws on it."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sonarbox.box.pinout import DAMAGE_LEDS, HOURGLASS_LEDS, LED_COUNT, SLOT_LED, STATUS_LED
from sonarbox.files.scenario_leds import ExpectedLeds
from sonarbox.rig.rig import Rig
from sonarbox.rules.reef import SLOTS

#: How long the status LED stays on, and then off, for each of the manual's words.
BLINKS = {"blinking fast": 0.25, "blinking": 0.5, "blinking slowly": 1.0}


class Lights(NamedTuple):
    """The colour of each LED, in words such as "green", "dim blue" and "dark"."""

    map: dict[str, str]
    damage: tuple[str, ...]
    hourglass: tuple[str, ...]
    status: str


@cache
def hue(rgb: bytes) -> str:
    """The name of one LED's colour, however dim it is."""
    if not any(rgb):
        return "dark"
    red, green, blue = (level / max(rgb) for level in rgb)
    if min(red, green, blue) > 0.6:
        return "white"
    if red == 1 and blue < 0.3 and green < 0.8:
        return "amber" if green > 0.3 else "red"
    if green == 1 and red < 0.3 and blue < 0.6:
        return "green"
    return "blue" if blue == 1 and red < 0.3 and green < 0.6 else "tinted"


def read(rgb: bytes) -> Lights:
    """The words for a picture of the whole chain, as it is sent: before the box's brightness."""
    chain = [_colour(rgb[3 * led : 3 * led + 3]) for led in range(LED_COUNT)]
    return Lights(
        {slot: chain[SLOT_LED[slot]] for slot in SLOTS},
        tuple(chain[led] for led in DAMAGE_LEDS),
        tuple(chain[led] for led in HOURGLASS_LEDS),
        chain[STATUS_LED],
    )


def differences(rig: Rig, rgb: bytes, expected: ExpectedLeds) -> Iterator[str]:
    """Each way in which this picture is not as expected. A blink is watched on the rig."""
    lights = read(rgb)
    for name, row in (("damage", lights.damage), ("hourglass", lights.hourglass)):
        wanted, lit = getattr(expected, name), len(row) - row.count("dark")
        if wanted not in (None, lit):
            yield f"expected leds.{name} = {wanted}, but it is {lit}"
    for slot, word in (expected.map or {}).items():
        found = lights.map[slot]
        if word not in (found, "dark" if found == "dark" else "lit"):
            yield f'expected leds.map.{slot} = "{word}", but it is "{found}"'
    if expected.status:
        found = _watch_status(rig) if "blinking" in expected.status else lights.status
        if found != expected.status:
            yield f'expected leds.status = "{expected.status}", but it is "{found}"'


def _colour(rgb: bytes) -> str:
    return f"dim {hue(rgb)}" if 0 < max(rgb, default=0) < 128 else hue(rgb)


def _watch_status(rig: Rig) -> str:
    """Run the box for one blink of the status LED, and return the words for it."""

    def status() -> str:
        return read(rig.controller.rgb).status

    def await_change() -> bool:
        before = status()
        return rig.wait(lambda: status() != before, 1.2 * max(BLINKS.values()))

    if not await_change():
        return status()
    first, began = status(), rig.box.clock.now()
    if not await_change() or "dark" not in (first, status()):
        return status()
    lasted = rig.box.clock.now() - began
    rhythm = min(BLINKS, key=lambda words: abs(BLINKS[words] - lasted))
    return f"{status() if first == 'dark' else first}, {rhythm}"
