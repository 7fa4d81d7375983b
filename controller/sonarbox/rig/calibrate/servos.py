"""Which plug each pin is on, and its pulses for down, half and up.

The operator has to see the pins, so here alone one at a time rises with the lid open.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from sonarbox.box.config import PULSE_RANGE, Pin
from sonarbox.box.signals import Pulse
from sonarbox.rig.calibrate import bring_home
from sonarbox.rig.diagnosis.cures import cure
from sonarbox.rig.operator import Eyes
from sonarbox.rig.rig import Halt, Rig
from sonarbox.rules.errors import BadInput, Refusal
from sonarbox.store.config_file import Changes

#: Near the middle of its range, a servo is safe however its horn was put on.
_WIGGLE = (1400, 1600, 1400, 1600)
_NUDGE = 10
_STOPS = {
    "half": (0.5, "the gauge's low step"),
    "down": (0.0, "just below the plate"),
    "up": (1.0, "the gauge's high step"),
}
_CHOICES = ("", "+", "+++", "-", "---", "r", "s", "b")
_KEYS = (
    "Enter keeps a pin where it is. + raises it and - lowers it; +++ goes three times as far.\n"
    "A number is a pulse in microseconds. r: down and up are the wrong way round.\n"
    "s skips the pin, and b goes back a step."
)
_NAME_A_SLOT = "Name a slot from r1s1 to r4s4: its row, then its place from the left."
_NAME_A_LANES_PIN = "Name a pin from r1s1, which is nearest to the bell's home, to r1s4."


class Unfinished(Halt):
    """A step has left some pins out. What it has found holds, so the next steps can go on."""

    def __init__(self, message: str, cure: str, parts: Iterable[str]) -> None:
        super().__init__(message, cure)
        #: What has to be calibrated again.
        self.parts = parts


def wiring(rig: Rig) -> Iterator[Changes]:
    """Find each pin's channel: each servo wiggles, and the operator names its slot."""
    _prepare(rig)
    config, names = rig.box.config, rig.box.config.servo_names
    rig.say("One pin after another wiggles. Enter agrees; a: again; n: none; b: back.", ("keys",))
    channels = [config.channel(slot) for slot in names]
    # For each of those channels so far, the slot that has moved, or "n".
    answers: list[str] = []
    while len(answers) < len(names):
        at = len(answers)
        answer = _wiggling(rig, channels[at], answers)
        if answer == "b":
            del answers[-1:]
            continue
        answers.append(answer)
        _drive(rig, channels[at], [config.pin(answer if answer in names else names[at]).down])
    pairs = list(zip(answers, channels, strict=True))
    found = {slot: channel for slot, channel in pairs if slot != "n"}
    still = [channel for slot, channel in pairs if slot == "n"]
    # A pin that has not moved needs a channel too, if another pin turns out to have its own.
    unmoved = [config.channel(slot) for slot in names if slot not in found]
    displaced = [slot for slot in names if slot not in found and config.channel(slot) not in still]
    found |= zip(displaced, (channel for channel in still if channel not in unmoved), strict=True)
    yield {("pins", slot, "channel"): found[slot] for slot in names if slot in found}
    if still:
        cure = "Check each such plug and its pin, and run sonarbox calibrate wiring."
        message = f"No pin moves on channel {', '.join(map(str, still))}."
        raise Unfinished(message, cure, ["wiring"])


def stops(rig: Rig, slots: Sequence[str]) -> Iterator[Changes]:
    """Find the pulses for down, half and up of these pins. The operator nudges each."""
    _prepare(rig)
    rig.say(_KEYS, ("keys",))
    pins = {slot: rig.box.config.pin(slot) for slot in slots}
    skipped: set[str] = set()
    at = 0
    while at < len(slots):
        slot = slots[at]
        answer = _stops_of(rig, slot, pins[slot], (at + 1, len(slots)))
        if isinstance(answer, Pin):
            pins[slot] = answer
        _drive(rig, rig.box.config.channel(slot), [pins[slot].down])
        if isinstance(answer, Pin):
            skipped.discard(slot)
            yield {("pins", slot, stop): getattr(answer, stop) for stop in ("down", "half", "up")}
        elif answer == "s":
            skipped.add(slot)
        at = max(at - 1, 0) if answer == "b" else at + 1
    if names := " ".join(sorted(skipped)):
        cure = f"Free each pin, and run sonarbox calibrate {names}"
        raise Unfinished(f"Skipped: {names}.", cure, skipped)


def _prepare(rig: Rig) -> None:
    bring_home(rig)
    rig.say("Lift the lid to watch, and keep your fingers clear of the pins.", ("see-pins",))


def _drive(rig: Rig, channel: int, pulses: Sequence[int]) -> None:
    bring_home(rig)
    try:
        rig.jog([Pulse(channel, micros) for micros in pulses], watched=True)
    except Refusal as refusal:
        if "supply" in rig.box.pins.missing:
            raise Halt("The servo supply is off.", cure("supply", rig.box.config)) from None
        raise Halt("The bell has left home.", "Leave it there, and try again.") from refusal


def _wiggling(rig: Rig, channel: int, answers: list[str]) -> str:
    """The slot that moves on this channel, "n" for none, or "b" to go back."""
    names = rig.box.config.servo_names
    expected, step = names[len(answers)], (len(answers) + 1, len(names))
    taken = [slot for slot in answers if slot in names]

    def look(eyes: Eyes) -> str:
        moved = (
            slot
            for slot in names
            if slot not in taken and 0.05 < abs(eyes.height(slot) - 0.5) < 0.15
        )
        return next(moved, "n")

    while True:
        _drive(rig, channel, _WIGGLE)
        question, choices = f"Which pin moved? [{expected}]", ("", "a", "n", "b", *names)
        about = ("wiring", expected, *taken)
        reply = rig.ask(question, look, choices, about=about, step=step) or expected
        if reply in ("n", "no", "none", "b", "back"):
            return reply[0]
        if reply in taken:
            rig.say(f"{reply} has moved already. b goes back.")
        elif reply in names:
            return reply
        elif reply not in ("a", "again"):
            rig.say(_NAME_A_LANES_PIN if rig.box.lane else _NAME_A_SLOT)


def _stops_of(rig: Rig, slot: str, old: Pin, step: tuple[int, int]) -> Pin | str:
    """The pin as the operator has set it, "s" if they skip it, or "b" to go to the one before."""
    pulses = {stop: getattr(old, stop) for stop in _STOPS}
    order, at = list(_STOPS), 0
    while at >= 0:
        reply = _adjust(rig, slot, order[at], pulses, step)
        if reply == "s":
            return reply
        at += -1 if reply == "b" else 1
        if at == len(order):
            try:
                return Pin(**pulses)
            except BadInput as error:
                rig.say(f"{error}. Once more:")
                at = 0
    return "b"


def _adjust(rig: Rig, slot: str, stop: str, pulses: dict[str, int], step: tuple[int, int]) -> str:
    """Let the operator set one stop in `pulses`. Return their last answer: "", "s" or "b"."""
    height, words = _STOPS[stop]
    look = partial(_stand_in_answer, slot, height, [])
    while True:
        _drive(rig, rig.box.config.channel(slot), [pulses[stop]])
        question = f"{slot} {stop} ({words}), at {pulses[stop]}:"
        about = ("stop", slot, stop, str(pulses[stop]))
        reply = rig.ask(question, look, _CHOICES, about=about, step=step)
        if reply in ("", "s", "b"):
            return reply
        if reply == "r":
            pulses["down"], pulses["up"] = pulses["up"], pulses["down"]
        elif (
            micros := _new_pulse(reply, pulses[stop], rising=pulses["up"] > pulses["down"])
        ) is None:
            rig.say(_KEYS, ("keys",))
        elif PULSE_RANGE[0] <= micros <= PULSE_RANGE[1]:
            pulses[stop] = micros
        else:
            rig.say("A pulse lies between {} and {}.".format(*PULSE_RANGE))


def _new_pulse(reply: str, micros: int, *, rising: bool) -> int | None:
    if re.fullmatch(r"[0-9]{1,5}", reply):
        return int(reply)
    if not re.fullmatch(r"[+-]+", reply):
        return None
    return micros + (reply.count("+") - reply.count("-")) * (_NUDGE if rising else -_NUDGE)


def _stand_in_answer(slot: str, wanted: float, seen: list[float], eyes: Eyes) -> str:
    """What the stand-in answers. It gives up on a pin that does not come nearer."""
    height = eyes.height(slot)
    seen.append(abs(height - wanted))
    if seen[-1] < 0.008:
        return ""
    nudge = "-" if height > wanted else "+"
    if len(seen) > 1 and seen[-1] >= seen[-2]:
        if len(seen) == 2:
            return "r"
        return "s" if len(seen) > 3 else nudge
    return nudge * max(round(seen[-1] * 1000 / _NUDGE), 1)
