"""The order of calibration's steps, for the terminal and for the page."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sonarbox.box.config import Config
from sonarbox.rig.calibrate import cord, leds, servos
from sonarbox.rig.rig import Rig
from sonarbox.rules.errors import BadInput
from sonarbox.store.config_file import Changes

Step = Callable[[Rig], Iterator[Changes]]


def parts_of(config: Config) -> list[str]:
    """All that there is to calibrate on this box."""
    return ["leds", "wiring", "pins"] if config.layout == "lane" else ["wiring", "pins", "cord"]


def steps_for(parts: Sequence[str], config: Config) -> list[tuple[str, Step]]:
    """The steps that calibrate these parts or single pins, in order, each with its name."""
    known, pins = parts_of(config), config.servo_names
    for part in parts:
        if part not in (*known, *pins):
            raise BadInput(
                f"There is no part {part[:20]!r}. Name {', '.join(known)}, or r1s1 to {pins[-1]}."
            )
    slots = [slot for slot in pins if slot in parts or "pins" in parts]
    steps: list[tuple[object, str, Step]] = [
        ("leds" in parts, "the order of the LEDs", leds.orientation),
        ("wiring" in parts, "the order of the plugs", servos.wiring),
        (slots, "down, half and up", partial(servos.stops, slots=slots)),
        ("cord" in parts, "the encoder's direction", cord.direction),
        ("cord" in parts, "the slots along the cord", cord.slots),
    ]
    return [(name, step) for wanted, name, step in steps if wanted]
