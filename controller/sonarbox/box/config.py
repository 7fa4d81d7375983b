"""What a builder says about one box: its driver, its parts and its calibration."""

from functools import cache
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from sonarbox.box import matrix
from sonarbox.box.broker import MqttBroker
from sonarbox.box.dimensions import LANE_TRAVEL_MM, MM_PER_COUNT, SLOT_MM, TRAVEL_MM
from sonarbox.box.kinds import BoxKind as BoxKind
from sonarbox.box.kinds import Layout
from sonarbox.box.pinout import (
    CHIP_ADDRESSES,
    LANE_SERVOS,
    LANE_WIRES,
    LED_COUNT,
    MARKER_CHIP,
    SERVO_CHANNEL,
    SERVO_CHIP,
    WIRES,
)
from sonarbox.box.signals import Leds
from sonarbox.rules.errors import BadInput
from sonarbox.rules.house_rules import HouseRules
from sonarbox.rules.reef import SLOTS

#: No servo is ever sent a pulse outside this range, in microseconds.
PULSE_RANGE = (500, 2500)
_Micros = Annotated[int, Meta(ge=PULSE_RANGE[0], le=PULSE_RANGE[1])]
_MILLIAMPS_PER_COLOUR = 20
_Line = Annotated[int, Meta(ge=0, le=27)]
#: The Pi's lines that a bus takes.
_BUS_LINES = {
    **dict.fromkeys((0, 1), "the Pi's own I2C bus"),
    **dict.fromkeys((2, 3), "the I2C bus"),
    **dict.fromkeys(range(7, 12), "the SPI bus, which sends to the LEDs"),
}
#: A Pi pulls the lines up to this one high while it starts, and the others low.
_LAST_PULLED_UP = 8
OUTPUTS = ("rail", "winch_out", "winch_home")
#: The keys of box.toml whose defaults depend on the layout, by their tables.
LAYOUT_DEFAULTS: dict[Layout, dict[str, dict[str, object]]] = {
    "full": {
        "fitted": {"strike": True, "markers": True, "lid": True},
        "leds": {"chain": "strip", "max_milliamps": 500},
    },
    "lane": {
        "fitted": {"strike": False, "markers": False, "winch": False},
        # Its LEDs hang on the host, which may be a Pico on a USB 2 port.
        "leds": {"chain": "rows", "max_milliamps": 350},
    },
}
_NOT_ON_A_LANE = {"strike": "strike sensor", "markers": "marker sensors", "winch": "winch"}


class _Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Fitted(_Section, frozen=True, kw_only=True):
    """Which of the optional parts the box has."""

    strike: bool = True
    markers: bool = True
    winch: bool = False
    #: The lid's switch, which only a lane may lack.
    lid: bool = True


class Servos(_Section, frozen=True, kw_only=True):
    """How many servos the supply can move together, and how long a move takes."""

    at_once: Annotated[int, Meta(ge=1, le=16)] = 4
    #: Time allowed for half a stroke. An SG90 needs 75 ms, and may wait 20 ms for its pulse.
    step_seconds: Annotated[float, Meta(ge=0.05, le=2)] = 0.11


class Pin(_Section, frozen=True, kw_only=True):
    """One servo's channel, and its pulse widths in microseconds. No channel: the pinout's."""

    channel: Annotated[int, Meta(ge=0, le=15)] | None = None
    down: _Micros = 1000
    half: _Micros = 1500
    up: _Micros = 2000

    def __post_init__(self) -> None:
        if not (self.down < self.half < self.up or self.down > self.half > self.up):
            raise BadInput(f"half ({self.half}) must lie between down and up").at("half")

    def micros(self, height: float) -> int:
        """The pulse width for a height between 0 (down) and 1 (up)."""
        stop = self.up if height > 0.5 else self.down
        return round(self.half + (stop - self.half) * min(abs(height - 0.5) * 2, 1))


class CordLayout(_Section, frozen=True, kw_only=True):
    """Encoder counts from home: of each slot in the order that the bell passes, and of the end."""

    reversed: bool = False
    slots: tuple[float, ...] = tuple(round(mm / MM_PER_COUNT, 1) for mm in SLOT_MM.values())
    end: float = round(TRAVEL_MM / MM_PER_COUNT, 1)

    def __post_init__(self) -> None:
        if len(self.slots) != len(SLOTS):
            raise BadInput(f"slots needs 16 counts, not {len(self.slots)}").at("slots")
        if not all(near < far for near, far in pairwise((0, *self.slots, self.end, 1e9))):
            raise BadInput("the counts must rise from 0, slot by slot, up to end").at("slots")

    @property
    def pitch(self) -> float:
        """Counts between two slots of a row."""
        return (self.slots[3] - self.slots[0]) / 3


class LedChain(_Section, frozen=True, kw_only=True):
    """The brightness, current limit, colour order and wiring of the LEDs."""

    brightness: Annotated[float, Meta(gt=0, le=1)] = 0.4
    max_milliamps: Annotated[int, Meta(ge=20, le=LED_COUNT * 60)] = 500
    order: Literal["GRB", "RGB"] = "GRB"
    #: Flash at each ring, for deaf players.
    flash_rings: bool = False
    chain: matrix.ChainShape = "strip"
    corner: matrix.Corner = "top-left"
    direction: matrix.Direction = "horizontal"

    @property
    def count(self) -> int:
        """How many LEDs the chain has."""
        return LED_COUNT if self.chain == "strip" else matrix.SIDE**2

    def on_the_wire(self, leds: Leds) -> bytes:
        """The colours that the whole chain is to be sent, in its order and within the limits."""
        rgb = self.dimmed(leds.rgb, leds.brightness)
        if self.chain == "strip" or leds.as_wired:
            return rgb
        chain = bytearray(3 * self.count)
        for led, place in enumerate(matrix.places(self.chain, self.corner, self.direction)):
            chain[3 * place : 3 * place + 3] = rgb[3 * led : 3 * led + 3]
        return bytes(chain)

    def dimmed(self, rgb: bytes, brightness: float | None = None) -> bytes:
        """The frame at its brightness, and dimmer still if it would draw too much current."""
        most = self.max_milliamps * 255 / _MILLIAMPS_PER_COLOUR
        dim = rgb.translate(_levels(brightness or self.brightness))
        if sum(dim) <= most:
            return dim
        scale = min(brightness or self.brightness, most / sum(rgb))
        return bytes([int(level * scale) for level in rgb])


@cache
def _levels(scale: float) -> bytes:
    """A table, since nearly every frame takes this way from a sensor to the LEDs.

    What is lit stays lit, however low the brightness.
    """
    return bytes(max(int(level * scale), min(level, 1)) for level in range(256))


class PiHost(_Section, frozen=True, kw_only=True):
    """The libraries that the Pi build uses for GPIO and for the LEDs."""

    gpio: Literal["auto", "lgpio", "rpigpio"] = "auto"
    leds: Literal["auto", "neopixel", "spi"] = "auto"


class PicoLink(_Section, frozen=True, kw_only=True):
    """Where the Pico build finds its Pico."""

    #: With no port, the Pico is found by its USB id.
    port: str | None = None


class Access(_Section, frozen=True, kw_only=True):
    """How people get in."""

    #: Whoever presses both buttons can make their phone a host.
    pairing: bool = True


class I2cAddresses(_Section, frozen=True, kw_only=True):
    """The addresses of the PCA9685 and the PCF8575."""

    servos: int = SERVO_CHIP
    markers: int = MARKER_CHIP

    def __post_init__(self) -> None:
        if self.servos == self.markers:
            moved = "markers" if self.servos in CHIP_ADDRESSES["servos"] else "servos"
            cause = f"servos and markers are both at {self.servos:#x}"
            raise BadInput(f"{cause}. Give each chip its own address").at(moved)
        for chip, address in asdict(self).items():
            possible = CHIP_ADDRESSES[chip]
            if address not in possible:
                but = " (but not 0x70)" if chip == "servos" else ""
                raise BadInput(
                    f"this chip cannot be at {address:#x}, which is {address} in decimal. "
                    f"Write an address from {possible[0]:#x} to {possible[-1]:#x}{but}"
                ).at(chip)


class GpioLines(_Section, frozen=True, kw_only=True):
    """The BCM number of each wire of the Pi build that is not on a bus."""

    encoder_a: _Line = WIRES["encoder_a"].pi
    encoder_b: _Line = WIRES["encoder_b"].pi
    home: _Line = WIRES["home"].pi
    end: _Line = WIRES["end"].pi
    lid: _Line = WIRES["lid"].pi
    go: _Line = WIRES["go"].pi
    repair: _Line = WIRES["repair"].pi
    strike: _Line = WIRES["strike"].pi
    markers_changed: _Line = WIRES["markers_changed"].pi
    supply: _Line = WIRES["supply"].pi
    rail: _Line = WIRES["rail"].pi
    winch_out: _Line = WIRES["winch_out"].pi
    winch_home: _Line = WIRES["winch_home"].pi


def _check_lines(lines: dict[str, int]) -> None:
    """Raise `BadInput` for a line that is taken, or that is unsafe for its wire."""
    taken: dict[int, str] = {}
    for wire, line in lines.items():
        other = taken.setdefault(line, wire)
        if other != wire:
            moved = other if line == WIRES[wire].pi else wire
            cause = f"{other} and {wire} are both on GPIO {line}. Give each its own"
            raise BadInput(cause).at("gpio", moved)
        if line in _BUS_LINES:
            cause = f"GPIO {line} belongs to {_BUS_LINES[line]}. Use 4 to 6, or 12 to 27"
            raise BadInput(cause).at("gpio", wire)
        if wire in OUTPUTS and line <= _LAST_PULLED_UP:
            cause = f"GPIO {line} is high while the Pi starts, which would run a motor"
            raise BadInput(f"{cause}. Use 12 to 27").at("gpio", wire)


class ExhibitSettings(_Section, frozen=True, kw_only=True):
    """A box that runs unattended."""

    #: With none, the goal of the house rules, or else 3.
    goal: Annotated[int, Meta(ge=1, le=1000)] | None = None
    #: A game that nobody touches for this long makes way for a new one.
    idle_seconds: Annotated[float, Meta(ge=1, le=86400)] = 90


class Config(_Section, frozen=True, kw_only=True):
    """All of box.toml."""

    format: Literal[1, 2, 3] = 1
    box: BoxKind = "sim"
    layout: Layout = "full"
    fitted: Fitted = Fitted()
    servos: Servos = Servos()
    pins: dict[str, Pin] = field(default_factory=dict)
    cord: CordLayout = CordLayout()
    leds: LedChain = LedChain()
    pi: PiHost = PiHost()
    pico: PicoLink = PicoLink()
    rules: HouseRules = HouseRules()
    access: Access = Access()
    i2c: I2cAddresses = I2cAddresses()
    gpio: GpioLines = GpioLines()
    mqtt: MqttBroker | None = None
    exhibit: ExhibitSettings | None = None

    def __post_init__(self) -> None:
        self._check_parts()
        _check_lines(self.lines)
        for slot in self.pins:
            if slot not in self.servo_names:
                cause = "a lane has no such servo" if slot in SLOTS else "there is no such slot"
                raise BadInput(f"{cause}. They are r1s1 to {self.servo_names[-1]}").at("pins", slot)
        taken: dict[int, str] = {}
        for slot in self.servo_names:
            other = taken.setdefault(self.channel(slot), slot)
            if other != slot:
                moved = other if self.pin(slot).channel is None else slot
                cause = f"{other} and {slot} are both on channel {self.channel(slot)}"
                raise BadInput(f"{cause}. Give each its own").at("pins", moved, "channel")

    def _check_parts(self) -> None:
        """There are two layouts, and no mixtures of their parts."""
        if self.layout == "lane":
            for key, part in _NOT_ON_A_LANE.items():
                if getattr(self.fitted, key):
                    cause = f"a lane has no {part}. Write false, or delete the line"
                    raise BadInput(cause).at("fitted", key)
            return
        cure = 'Delete the line, or write layout = "lane" at the top'
        if not self.fitted.lid:
            raise BadInput(f"only a lane may lack the lid switch. {cure}").at("fitted", "lid")
        if self.leds.chain != "strip":
            raise BadInput(f"only a lane has a matrix. {cure}").at("leds", "chain")

    @property
    def servo_names(self) -> tuple[str, ...]:
        return LANE_SERVOS if self.layout == "lane" else SLOTS

    @property
    def travel_mm(self) -> float:
        """From the bell's home to its end stop."""
        return LANE_TRAVEL_MM if self.layout == "lane" else TRAVEL_MM

    @property
    def wires(self) -> list[str]:
        """The wires of the pinout that this box has."""
        fitted = self.fitted
        optional = {
            "lid": fitted.lid,
            "strike": fitted.strike,
            "markers_changed": fitted.markers,
            "winch_out": fitted.winch,
            "winch_home": fitted.winch,
        }
        possible = LANE_WIRES if self.layout == "lane" else WIRES
        return [wire for wire in possible if optional.get(wire, True)]

    @property
    def lines(self) -> dict[str, int]:
        """The GPIO line of each wire on a Pi. A part that is left out leaves its lines free."""
        wires = self.wires
        return {wire: line for wire, line in asdict(self.gpio).items() if wire in wires}

    @property
    def pairs_phones(self) -> bool:
        """Whether a press of both buttons can make a phone a host."""
        return self.access.pairing and self.exhibit is None

    def driven_by(self, box: BoxKind | None) -> "Config":
        """The config with another driver, if one is named."""
        return replace(self, box=box) if box else self

    def without_password(self) -> "Config":
        """The config as it may be printed or written to another file."""
        return replace(self, mqtt=self.mqtt and replace(self.mqtt, password=None))

    def pin(self, slot: str) -> Pin:
        return self.pins.get(slot, _UNCALIBRATED)

    def channel(self, slot: str) -> int:
        channel = self.pin(slot).channel
        return SERVO_CHANNEL[slot] if channel is None else channel

    def pulse(self, slot: str, height: float | None) -> tuple[int, int | None]:
        """The channel and the pulse width that send a pin to a height."""
        return self.channel(slot), None if height is None else self.pin(slot).micros(height)


_UNCALIBRATED = Pin()
