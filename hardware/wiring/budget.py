"""The power budget. The draw of a servo is from vendors' figures, and has not been measured."""

from typing import NamedTuple

from sonarbox.box.config import LedChain, Servos
from sonarbox.box.pinout import LED_COUNT
from sonarbox.rules.reef import PLACES, SLOTS

SUPPLY_AMPS = 6
FUSE_AMPS = 5
LED_FUSE_AMPS = 0.75
LANE_SUPPLY_AMPS, LANE_FUSE_AMPS, MATRIX_LEDS = 4, 0.9, 64

SERVO_STALLED = 1.0
SERVO_MOVING = 0.25
SERVO_IDLE = 0.01
SERVO_FARADS = 22e-6
SERVOS_IDLE = SERVO_IDLE * len(SLOTS)
#: Assumed: a servo that gets power jumps, and draws as if stalled for this many seconds.
JUMP_SECONDS = 0.012
#: Assumed: after its command, a servo may wait 20 ms for its pulse, and takes 15 ms to gain speed.
START_SECONDS = 0.035
WINCH_LIMIT = 1.0
LED_WHITE = 0.06
LED_DARK = 0.001

#: In ohms, there and back: the supply's lead and plug with the board's copper, and then all the way
#: to `POWER`, with F1 when warm and the inlet's two FETs.
LEADS = 0.035 + 0.015
SUPPLY_PATH = LEADS + 0.025 + 2 * 0.0123
ROW_SWITCH = 0.06

#: What the lane's diode takes off, with the matrix dark and at its cap. Its fuse, at the worst.
DIODE_VOLTS, LANE_FUSE_OHMS = (0.6, 0.9), 0.22
#: A WS2812B needs this supply, and takes this share of its supply for a high.
LED_LEAST_VOLTS, LED_HIGH_SHARE = 3.5, 0.7


class Load(NamedTuple):
    what: str
    usual: float
    most: float


def servos_peak() -> float:
    return Servos().at_once * SERVO_STALLED + SERVOS_IDLE


def power_up() -> float:
    """One row jumps as it gets power, while the first group is on its way."""
    return len(PLACES) * SERVO_STALLED + Servos().at_once * SERVO_MOVING + SERVOS_IDLE


def on_the_supply() -> tuple[Load, ...]:
    """These follow one another."""
    moving = Servos().at_once
    usual = moving * SERVO_MOVING + SERVOS_IDLE
    return (
        Load(f"Power-up: a row jumps while {moving} servos move", usual, power_up()),
        Load(f"{moving} servos move, and the others rest", usual, servos_peak()),
        Load("The winch, limited by its chip", 0.3, WINCH_LIMIT),
    )


def leds_peak() -> float:
    return LedChain().max_milliamps / 1000 + LED_COUNT * LED_DARK


def matrix_peak() -> float:
    return LedChain().max_milliamps / 1000 + MATRIX_LEDS * LED_DARK


def matrix_volts() -> tuple[float, float]:
    """At the least and at the most, from a host that gives 4.75 to 5.25 V."""
    return 4.75 - DIODE_VOLTS[1] - LANE_FUSE_OHMS * matrix_peak(), 5.25 - DIODE_VOLTS[0]


def on_the_host() -> tuple[Load, ...]:
    return (
        Load(f"{LED_COUNT} LEDs, capped by `leds.max_milliamps` (5 V)", 0.15, leds_peak()),
        Load("Encoder lamps (3.3 V)", 0.042, 0.046),
        Load("Pull-ups, both I2C chips, hall sensors, comparator (3.3 V)", 0.015, 0.035),
    )


def servo_volts(amps: float) -> float:
    return 5 - amps * (SUPPLY_PATH + ROW_SWITCH)


def faults() -> list[str]:
    """Where the software's defaults ask more than the parts can give."""
    limits = (
        ("The servos at power-up", power_up(), SUPPLY_AMPS),
        ("The servos and the winch", servos_peak() + WINCH_LIMIT, SUPPLY_AMPS),
        ("The servos", servos_peak(), FUSE_AMPS),
        ("The LEDs", leds_peak(), LED_FUSE_AMPS),
        ("The lane's servos", len(PLACES) * SERVO_STALLED, LANE_SUPPLY_AMPS),
        ("The lane's LEDs", matrix_peak(), LANE_FUSE_AMPS),
    )
    found = [f"{who} draw {amps:g} A of {most:g} A." for who, amps, most in limits if amps > most]
    least, most = matrix_volts()
    if least < LED_LEAST_VOLTS or LED_HIGH_SHARE * most > 3.3:
        found.append(
            f"The matrix gets {least:.2f} to {most:.2f} V, which does not suit 3.3 V data."
        )
    return found
