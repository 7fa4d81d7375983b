"""The lane's wires, which join stock modules. Each signal is on the same pin as in the full box."""

from collections.abc import Iterator
from typing import NamedTuple

from hardware.wiring import parts
from hardware.wiring.hosts import Host
from sonarbox.box.pinout import LANE_WIRES, SERVO_CHANNEL
from sonarbox.rules.reef import PLACES, slot_name

SERVOS = tuple(slot_name(1, place) for place in PLACES)
SERVO_BOARD, BREADBOARD, MATRIX = parts.SERVO_BOARD.name, parts.BREADBOARD.name, parts.MATRIX.name
SUPPLY_LEAD = parts.SUPPLY_LEAD.name
#: The breadboard's rows that each small part stands in. A Pico takes rows 1 to 20.
FUSE_ROWS, DIODE_ROWS, RESISTOR_ROWS = (23, 25), (25, 29), (25, 29)
ON_THE_BREADBOARD = (
    "Fuse: {}c to {}c".format(*FUSE_ROWS),
    "Diode: {}a to {}a, band at {}a".format(*DIODE_ROWS, DIODE_ROWS[1]),
    "Resistor: {}h to {}h".format(*RESISTOR_ROWS),
)


class End(NamedTuple):
    device: str
    pin: str


class Wire(NamedTuple):
    net: str
    start: End
    end: End
    soldered: bool = False


def _from_the_host() -> Iterator[tuple[str, dict[str, str], bool]]:
    """Each device, its pin for each net of the host, and whether those are soldered."""
    yield SERVO_BOARD, {"sda": "SDA", "scl": "SCL", "3V3": "VCC", "GND": "GND"}, False
    for net in LANE_WIRES:
        if net in ("home", "end", "lid"):
            yield f"{net.title()} switch", {net: "NO", "GND": "COM"}, True
        if net in ("go", "repair"):
            yield f"{net.upper()} button", {net: "one tab", "GND": "other tab"}, False
    yield BREADBOARD, {"leds": f"{RESISTOR_ROWS[0]}j", "5V": f"{FUSE_ROWS[0]}e"}, False
    yield MATRIX, {"GND": "GND"}, True


def wires(host: Host) -> list[Wire]:
    """Each device has a ground pin of the host to itself, so that no wire has to branch."""
    grounds = [pin for pin, name in enumerate(host.header, 1) if name == "GND"]
    found = [
        Wire("5V", End(SUPPLY_LEAD, "centre, +"), End(SERVO_BOARD, "screw V+")),
        Wire("GND", End(SUPPLY_LEAD, "sleeve, -"), End(SERVO_BOARD, "screw GND")),
    ]
    for device, pins, soldered in _from_the_host():
        for net, pin in pins.items():
            number = grounds.pop(0) if net == "GND" else host.nets.index(net) + 1
            found.append(Wire(net, End(host.title, host.label(number)), End(device, pin), soldered))
    for net, hole, pad in (
        ("leds", f"{RESISTOR_ROWS[1]}j", "DIN"),
        ("5V", f"{DIODE_ROWS[1]}e", "5V"),
    ):
        found.append(Wire(net, End(BREADBOARD, hole), End(MATRIX, pad), soldered=True))
    for slot in SERVOS:
        channel = End(SERVO_BOARD, f"channel {SERVO_CHANNEL[slot]}")
        found.append(Wire("servo", channel, End("Servos, from home", slot)))
    return found


def joints(host: Host) -> int:
    return sum(wire.soldered for wire in wires(host))
