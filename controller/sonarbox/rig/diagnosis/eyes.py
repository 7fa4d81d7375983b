"""What only a person's eyes can check: the LEDs, and the pins where no sensor hears them.

Each question is answered with yes or no. A no is followed by narrower ones, down to the slot.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from sonarbox.box.config import Config
from sonarbox.box.pinout import DAMAGE_LEDS, HOURGLASS_LEDS, LED_COUNT, SLOT_LED, STATUS_LED
from sonarbox.rig.checks import Check, Measurement
from sonarbox.rig.diagnosis import pins
from sonarbox.rig.diagnosis.cures import cure
from sonarbox.rig.diagnosis.misses import visible_percent
from sonarbox.rig.lights import hue
from sonarbox.rig.operator import Eyes
from sonarbox.rig.recorder import Observation, sightings
from sonarbox.rig.rig import Rig
from sonarbox.rules.reef import ROWS, SLOTS, place_of, row_of

LEDS = "LEDs"
NONE_RISES = "No pin rises."
_LIFT_AND_LOOK = "Lift the lid, look, and shut it. Do the pins stand just where the map is lit?"
_NOBODY = "Nobody was there to look."
#: From this share of its stroke on, a pin looks raised.
_STANDS = 0.75
_RGB = {"red": b"\xff\0\0", "green": b"\0\xff\0", "blue": b"\0\0\xff", "white": b"\xff\xff\xff"}
_COLOURS = tuple(_RGB)
_CHAIN = range(LED_COUNT)


class _Picture(NamedTuple):
    name: str
    question: str
    #: The colour of each LED that is lit.
    lit: dict[int, str]


_WHITE = _Picture(
    "white",
    "Are all 32 LEDs white: the map, the damage, the hourglass and the status LED?",
    dict.fromkeys(_CHAIN, "white"),
)
#: No two LEDs of the map have the same colour in both of the first two.
_IN_COLOUR = (
    _Picture(
        "rows",
        "From the top, are the rows of the map red, green, blue and white?",
        {led: _COLOURS[row_of(slot) - 1] for slot, led in SLOT_LED.items()},
    ),
    _Picture(
        "columns",
        "From the left, are the columns of the map red, green, blue and white?",
        {led: _COLOURS[place_of(slot) - 1] for slot, led in SLOT_LED.items()},
    ),
    _Picture(
        "gauges",
        "Are just the first 3 damage LEDs red, the first 5 of the hourglass green, "
        "and the status LED blue?",
        dict.fromkeys(DAMAGE_LEDS[:3], "red")
        | dict.fromkeys(HOURGLASS_LEDS[:5], "green")
        | {STATUS_LED: "blue"},
    ),
)
_BESIDE_THE_MAP = {
    "damage": ("Are all 7 damage LEDs white?", DAMAGE_LEDS),
    "hourglass": ("Are all 8 hourglass LEDs white?", HOURGLASS_LEDS),
    "status": ("Is the status LED white?", range(STATUS_LED, STATUS_LED + 1)),
}


def survey_leds(rig: Rig) -> None:
    """Light every LED, and ask which are missing. If none is, tell them apart by their colours."""
    if not rig.sources.attended:
        return
    _show(rig, _WHITE.lit)
    odd = [] if _looks_right(rig, _WHITE) else _not_white(rig)
    rig.saw("leds", _WHITE.name, odd)
    for picture in () if odd else _IN_COLOUR:
        _show(rig, picture.lit)
        rig.saw("leds", picture.name, [] if _looks_right(rig, picture) else ["all"])
    rig.light(None)


def judge_leds(seen: list[Observation], config: Config) -> list[Check]:
    """The check of the LEDs."""
    looks = sightings(seen, "leds")
    wrong = [look for look in looks if look.odd]
    if not wrong and len(looks) <= len(_IN_COLOUR):
        return [Check("parts", LEDS, "not checked", _NOBODY)]
    measured = (Measurement(f"wrong pictures, of {len(looks)}", len(wrong), high=0),)
    check = partial(Check, "parts", LEDS, measurements=measured, evidence=("seen",))
    if not wrong:
        return [check("passed", "They show every test picture.")]
    if wrong[0].shown != _WHITE.name:
        message = f"The LEDs show the picture of the {wrong[0].shown} in wrong colours or places."
        return [check("failed", message, cure("leds", config))]
    if wrong[0].odd == ("all",):
        return [check("failed", "The LEDs do not light as they should.", cure("leds", config))]
    places = (f"at {name}" if name in SLOTS else f"for {name}" for name in wrong[0].odd)
    message = f"An LED is dark or of the wrong colour {' and '.join(places)}."
    return [check("failed", message, cure("led dead", config))]


def survey_pins(rig: Rig) -> None:
    """Raise each test pattern, and ask whether it stands. The box must be lent."""
    if not rig.sources.attended or not rig.close_interlocks():
        return
    names = rig.box.config.servo_names
    patterns = dict.fromkeys(pattern.intersection(names) for pattern in pins.PATTERNS)
    suspects: list[str] = []
    lid_may_be_open = True
    for raised in rig.counted(patterns):
        if lid_may_be_open and not rig.box.config.fitted.lid:
            rig.ask("Shut the lid, and press Enter.", about=("lid", "closed"))
        rig.set_pins(raised)
        _show(rig, {SLOT_LED[slot]: "white" for slot in raised})
        lid_may_be_open = not _pins_are_right(rig, raised, _LIFT_AND_LOOK, names, "all")
        odd = _misplaced(rig, raised, suspects) if lid_may_be_open else []
        rig.light(None)
        rig.saw("pins", " ".join(sorted(raised)), odd)
        suspects = sorted({*suspects, *odd})
    rig.close_interlocks()


def judge_pins(seen: list[Observation], config: Config, why_not: str = "") -> list[Check]:
    """A check for each pin, by what was seen of it. `why_not` says why nobody has looked."""
    looks, names = sightings(seen, "pins"), config.servo_names
    if not looks:
        why = why_not or _NOBODY
        return [Check("pins", f"pin {slot}", "not checked", why, slot=slot) for slot in names]
    commanded = {slot: [slot in look.shown.split() for look in looks] for slot in names}
    stood = {
        slot: [up != (slot in look.odd) for up, look in zip(commanded[slot], looks, strict=True)]
        for slot in names
    }
    return [_judge_pin(slot, commanded, stood, config) for slot in names]


def sensitivity(seen: list[Observation], config: Config) -> str:
    """What rate of failures these looks could have shown. One wrong look fails a pin."""
    looks = [look.shown.split() for look in sightings(seen, "pins")]
    fewest = min(sum(slot in raised for raised in looks) for slot in config.servo_names)
    return pins.sensitivity_words(visible_percent(fewest, 0), fewest, "looks")


def _show(rig: Rig, lit: dict[int, str]) -> None:
    rig.light(b"".join(_RGB[lit[led]] if led in lit else bytes(3) for led in _CHAIN))
    rig.wait(lambda: False, 0.1)


def _shows(lit: dict[int, str], leds: Iterable[int]) -> Callable[[Eyes], bool]:
    """How the stand-in tells whether these LEDs are as in a picture."""
    return lambda eyes: all(
        hue(eyes.rgb[3 * led : 3 * led + 3]) == lit.get(led, "dark") for led in leds
    )


def _looks_right(rig: Rig, picture: _Picture) -> bool:
    return rig.confirm(picture.question, _shows(picture.lit, _CHAIN), ("leds", picture.name))


def _not_white(rig: Rig) -> list[str]:
    """The slots and gauges that have an LED which is not white, or "all"."""

    def is_white(question: str, leds: Iterable[int], *about: str) -> bool:
        return rig.confirm(question, _shows(_WHITE.lit, leds), ("leds", *about))

    def any_white(eyes: Eyes) -> bool:
        return any(_shows(_WHITE.lit, [led])(eyes) for led in _CHAIN)

    if not rig.confirm("Is any LED white?", any_white, ("leds", "any")):
        return ["all"]
    odd = []
    for row in ROWS:
        leds = {slot: SLOT_LED[slot] for slot in SLOTS if row_of(slot) == row}
        if not is_white(f"Is all of row {row} of the map white?", leds.values(), "row", str(row)):
            for slot, led in leds.items():
                if not is_white(f"Is the LED at {slot} white?", [led], "slot", slot):
                    odd.append(slot)
    for name, (question, gauge) in _BESIDE_THE_MAP.items():
        if not is_white(question, gauge, name):
            odd.append(name)
    return odd


def _stands(slot: str, eyes: Eyes) -> bool:
    return eyes.height(slot) >= _STANDS


def _pins_are_right(
    rig: Rig, raised: frozenset[str], question: str, slots: Sequence[str], *about: str
) -> bool:
    def look(eyes: Eyes) -> bool:
        return all(_stands(slot, eyes) == (slot in raised) for slot in slots)

    return rig.confirm(question, look, ("pins", *about))


def _misplaced(rig: Rig, raised: frozenset[str], suspects: list[str]) -> list[str]:
    """The pins that do not stand as commanded. Those that were wrong before are asked for first."""
    names = rig.box.config.servo_names

    def any_stands(eyes: Eyes) -> bool:
        return any(_stands(slot, eyes) for slot in names)

    def is_odd(slot: str) -> bool:
        question, about = f"Does pin {slot} stand?", ("pins", "slot", slot)
        return rig.confirm(question, partial(_stands, slot), about) != (slot in raised)

    if not rig.confirm("Does any pin stand?", any_stands, ("pins", "any")):
        return sorted(raised)
    odd = [*filter(is_odd, suspects)]
    others = [slot for slot in names if slot not in suspects]
    if not others:
        return odd
    if odd and _pins_are_right(rig, raised, "Are all other pins right?", others, "others"):
        return odd
    for row in sorted({row_of(slot) for slot in others}):
        slots = [slot for slot in names if row_of(slot) == row]
        question = f"Are all pins of row {row} right?"
        if not _pins_are_right(rig, raised, question, slots, "row", str(row)):
            odd += [slot for slot in slots if slot in others and is_odd(slot)]
    return sorted(odd)


def _judge_pin(
    slot: str, commanded: dict[str, list[bool]], stood: dict[str, list[bool]], config: Config
) -> Check:
    """Each list has one entry for each look."""
    seen, looks = stood[slot], len(stood[slot])
    wrong = sum(up != stands for up, stands in zip(commanded[slot], seen, strict=True))
    measured = (Measurement(f"wrong looks, of {looks}", wrong, high=0),)
    check = partial(
        Check, "pins", f"pin {slot}", measurements=measured, slot=slot, evidence=("seen",)
    )
    if not any(map(any, stood.values())):
        return check("failed", NONE_RISES, cure("pins", config))
    if not wrong:
        is_proved = any(seen) and not all(seen)
        return check("passed") if is_proved else check("not checked", "Too few looks showed it.")
    hypotheses = {
        "down": [False] * looks,
        "up": [True] * looks,
        "reversed": [not up for up in commanded[slot]],
        # Plugs are swapped in pairs or rings, so the other pin is wrong as well.
        **{other: ups for other, ups in commanded.items() if ups != stood[other]},
    }
    for obeys, expected in hypotheses.items():
        if seen == expected:
            message, fault = pins.fault(slot, obeys)
            return check("failed", message, cure(fault, config, slot))
    how_often = f"it was wrong in {wrong} of {looks} looks"
    message = f"Pin {slot} does not always stand as commanded: {how_often}."
    return check("failed", message, cure("pin flaky", config, slot))
