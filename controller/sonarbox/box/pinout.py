"""The one pinout. It feeds the drivers, the firmware, wiring.md and the diagrams."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from sonarbox.rules.reef import BELL_ORDER, SLOTS


class Wire(NamedTuple):
    """One signal: its BCM number on a Pi, its GP number on a Pico, and what it does."""

    pi: int
    pico: int
    purpose: str


WIRES = {
    "sda": Wire(2, 4, "I2C data"),
    "scl": Wire(3, 5, "I2C clock"),
    "leds": Wire(10, 22, "LED data, through the level shifter"),
    "encoder_a": Wire(17, 2, "Encoder A, which leads B on the way out"),
    "encoder_b": Wire(27, 3, "Encoder B"),
    "home": Wire(22, 6, "Home switch, low when the bell is home"),
    "end": Wire(23, 7, "End switch, low when the bell is at the end"),
    "lid": Wire(24, 8, "Lid switch, low when the lid is shut"),
    "go": Wire(5, 9, "GO button, low when pressed"),
    "repair": Wire(6, 10, "REPAIR button, low when pressed"),
    "strike": Wire(25, 11, "Strike comparator, low during a strike"),
    "markers_changed": Wire(16, 12, "Interrupt of the marker expander, low after a change"),
    "supply": Wire(20, 16, "Servo supply sense, low when the supply is on"),
    "rail": Wire(26, 13, "Servo rail switch, high for on"),
    "winch_out": Wire(12, 14, "Winch H-bridge, PWM, towards the end"),
    "winch_home": Wire(13, 15, "Winch H-bridge, PWM, towards home"),
}
#: Those that a lane has.
LANE_WIRES = ("sda", "scl", "leds", "home", "end", "lid", "go", "repair")
#: A lane's servos, in the order in which the bell meets their pins.
LANE_SERVOS = SLOTS[:4]

#: I2C address of the PCA9685.
SERVO_CHIP = 0x40
#: I2C address of the PCF8575. An input is low under a marker.
MARKER_CHIP = 0x20
#: The addresses that each chip's jumpers can give it. Every PCA9685 also answers at 0x70.
CHIP_ADDRESSES = {
    "servos": tuple(address for address in range(0x40, 0x78) if address != 0x70),
    "markers": tuple(range(0x20, 0x28)),
}

SERVO_CHANNEL = {slot: channel for channel, slot in enumerate(SLOTS)}
MARKER_BIT = {slot: bit for bit, slot in enumerate(SLOTS)}

# The chain snakes through the sonar map as the bell does, which keeps its wires short.
SLOT_LED = {slot: led for led, slot in enumerate(BELL_ORDER)}
DAMAGE_LEDS = range(16, 23)
HOURGLASS_LEDS = range(23, 31)
STATUS_LED = 31
LED_COUNT = 32


def found_elsewhere(chip: str, addresses: Iterable[int]) -> str:
    """The cure for a chip that is missing while other addresses answer, or "" if none could be it.

    `chip` is its key under [i2c].
    """
    found = [f"{address:#x}" for address in addresses if address in CHIP_ADDRESSES[chip]]
    if not found:
        return ""
    return (
        f"A chip answers at {' and at '.join(found)}. "
        f"If that is the one, set {chip} = {found[0]} under [i2c] in box.toml."
    )


def marker_bits(slots: frozenset[str]) -> int:
    return sum(1 << MARKER_BIT[slot] for slot in slots)


@lru_cache(256)
def marker_slots(bits: int) -> frozenset[str]:
    return frozenset(slot for slot, bit in MARKER_BIT.items() if bits >> bit & 1)
