"""Encodes commands as the firmware's messages, and decodes its messages as events."""

from collections.abc import Iterator

from sonarbox.box.config import Config
from sonarbox.box.pinout import LED_COUNT
from sonarbox.box.signals import (
    SWITCHES,
    Cord,
    Event,
    Markers,
    Pulse,
    Rail,
    Ready,
    Servo,
    Strike,
    Switch,
    Winch,
)
from sonarbox_firmware.protocol import TICKS_MASK

#: The firmware allows a move a little less than the host does, so that it catches up after a delay.
_STEP_SHARE = 0.95
#: Two crystals differ by less than this.
_DRIFT = 200e-6
_LEDS_IN_A_FRAME = 32
_SWITCH = {str(name): name for name in SWITCHES}


def setup(config: Config) -> str:
    """The limits that the firmware is to keep, and the parts that it is to use."""
    pins = [config.pin(slot) for slot in config.servo_names]
    # The longest half stroke, also from wherever a servo that has not moved yet may stand.
    stride = max(
        max(abs(pin.up - pin.half), abs(pin.down - pin.half), abs(pin.half - 1500) + 500)
        for pin in pins
    )
    step_ms = int(config.servos.step_seconds * 1000 * _STEP_SHARE)
    fitted = [part for part in ("markers", "strike", "winch") if getattr(config.fitted, part)]
    limits = f"{config.servos.at_once} {step_ms} {stride} {config.leds.max_milliamps}"
    leds = config.leds
    # A firmware that knows no matrix refuses this word, and its owner is told to flash it.
    chain = leds.order if leds.count == LED_COUNT else f"{leds.order}/{leds.count}"
    return " ".join(["setup", limits, chain, *fitted])


def repaint(old: bytes, new: bytes) -> Iterator[str]:
    """Only the stretch of LEDs that differs is sent: a Pico reads about ten bytes a millisecond."""
    differs = int.from_bytes(old, "little") ^ int.from_bytes(new, "little") or 1
    first = ((differs & -differs).bit_length() - 1) // 24
    last = (differs.bit_length() - 1) // 24
    for start in range(first, last + 1, _LEDS_IN_A_FRAME):
        stop = min(start + _LEDS_IN_A_FRAME, last + 1)
        yield f"leds {start} {new[3 * start : 3 * stop].hex()}"


def text_of(command: Servo | Pulse | Rail | Winch, config: Config) -> str:
    match command:
        case Servo():
            return _servo(*config.pulse(command.pin, command.height))
        case Pulse():
            return _servo(command.channel, command.micros)
        case Rail():
            return "rail on" if command.on else "rail off"
        case Winch():
            return f"winch {round(command.power * 1000)}"


def event_of(words: list[str], t: float) -> Event:
    """Decode one message. A malformed one raises `ValueError` or `LookupError`."""
    verb = words[0]
    if verb == "cord":
        return Cord(t, int(words[2]))
    if verb == "markers":
        return Markers(t, int(words[2], 16) & 0xFFFF)
    if verb == "switch":
        return Switch(t, _SWITCH[words[2]], words[3] == "1")
    if verb == "strike":
        return Strike(t)
    if verb == "ready":
        return Ready(t)
    raise ValueError(verb)


def _servo(channel: int, micros: int | None) -> str:
    return f"servo {channel} {'off' if micros is None else micros}"


class PicoTime:
    """Puts the Pico's ticks on the host's clock, and keeps the gaps between them.

    Nothing arrives before it has happened, so the frame that travelled fastest sets the offset.
    The estimate runs slightly fast, and such frames pull it back: that follows any drift.
    """

    def __init__(self) -> None:
        self._ticks = 0
        self._t: float | None = None

    def at(self, ticks: int, now: float) -> float:
        half = TICKS_MASK // 2 + 1
        # One more, for what the Pico has rounded off.
        micros = ((ticks - self._ticks + half) & TICKS_MASK) - half + 1
        t = now if self._t is None else min(self._t + micros * 1e-6 * (1 + _DRIFT), now)
        self._ticks, self._t = ticks, t
        return t
