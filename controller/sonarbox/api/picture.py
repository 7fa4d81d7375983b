"""Turns a script's picture into the colours of the LED chain."""

from typing import Any

from sonarbox.box import readouts, signs
from sonarbox.box.pinout import DAMAGE_LEDS, HOURGLASS_LEDS
from sonarbox.box.signs import Colour
from sonarbox.files.validation import describe, suggestion
from sonarbox.modes.script import Picture
from sonarbox.rules.errors import BadInput
from sonarbox.rules.reef import SLOTS, no_slot

_COLOURS = {
    "white": signs.WHITE,
    "red": signs.RED,
    "amber": signs.AMBER,
    "green": signs.GREEN,
    "blue": signs.BLUE,
}


def paint(picture: object, colour: object, damage: object, hourglass: object) -> Picture:
    """The whole chain, or `BadInput`. The driver dims it to the config's limits."""
    frame = readouts.Frame(0)
    frame.slots(_slots(picture), _colour(colour))
    gauges = _gauge("damage", damage, DAMAGE_LEDS), _gauge("hourglass", hourglass, HOURGLASS_LEDS)
    readouts.gauges(frame, *gauges)
    return Picture(bytes(frame.rgb), *gauges)


def _slots(picture: object) -> tuple[str, ...]:
    if isinstance(picture, list):
        for slot in picture:
            if slot not in SLOTS:
                raise no_slot(str(slot))
        return tuple(picture)
    rows = str(picture).replace("/", " ").split()
    if [len(row) for row in rows] != [4] * 4 or set("".join(rows)) - set("#."):
        raise BadInput(
            f"{describe(picture)} is no picture. Write 4 rows of 4, with # for a light and . for "
            'none, as in "#..#/.##./.##./#..#". Or give a list of slots, as in ["r1s1"].'
        )
    return tuple(slot for slot, sign in zip(SLOTS, "".join(rows), strict=True) if sign == "#")


def _colour(colour: Any) -> Colour:
    if isinstance(colour, str):
        if colour.lower() not in _COLOURS:
            raise BadInput(f"{describe(colour)} is no colour here. {suggestion(colour, _COLOURS)}")
        return _COLOURS[colour.lower()]
    levels = colour if isinstance(colour, list) else []
    if len(levels) != 3 or not all(type(level) is int and 0 <= level < 256 for level in levels):
        raise BadInput("A colour is a name, or red, green and blue from 0 to 255: (255, 0, 128).")
    return levels[0], levels[1], levels[2]


def _gauge(name: str, lit: object, leds: range) -> int:
    if not isinstance(lit, int) or not 0 <= lit <= len(leds):
        raise BadInput(f"{name} is a whole number from 0 to {len(leds)}, not {describe(lit)}.")
    return int(lit)
