"""Wires the model of the box to the guest's header, and the mock Pico to its USB port.

This is the only file here that imports sonarbox's internals. guest/header.c is the other end.
"""

import socket
from math import inf
from random import Random

from sonarbox.box.config import Config
from sonarbox.box.dimensions import TRAVEL_MM
from sonarbox.box.pinout import (
    DAMAGE_LEDS,
    HOURGLASS_LEDS,
    MARKER_CHIP,
    SERVO_CHIP,
    STATUS_LED,
    WIRES,
)
from sonarbox.box.signs import AMBER, BLUE, GREEN, MISSING_PARTS, RED, WHITE
from sonarbox.files.config import parse_config
from sonarbox.mock.hands import ModelHands
from sonarbox.mock.model import Model
from sonarbox.mock.pi.header import MockHeader
from sonarbox.mock.pico.pico import MockPico
from sonarbox.rules.reef import SLOTS

__all__ = [
    "COLOURS",
    "DAMAGE_LEDS",
    "HOURGLASS_LEDS",
    "MARKER_CHIP",
    "MISSING_PARTS",
    "SERVO_CHIP",
    "SLOTS",
    "STATUS_LED",
    "TRAVEL_MM",
    "WIRES",
    "Wires",
]

COLOURS = {"amber": AMBER, "blue": BLUE, "green": GREEN, "red": RED, "white": WHITE}
_WIRE_ON_LINE = {wire.pi: name for name, wire in WIRES.items()}
#: The shortest and the longest wait for the guest's timer, in seconds.
_TICK = (0.012, 0.05)
#: A guest that is later than this was held up by its host.
_LATE_SECONDS = 0.02


class GuestClock:
    """The model's clock. It moves with the time stamps of the guest's messages."""

    def __init__(self) -> None:
        self.time = 0.0

    def now(self) -> float:
        return self.time

    def wait(self, until: float, fileno: int | None) -> None:
        raise NotImplementedError("The model never waits.")

    def wake(self) -> None:
        pass


class NoBounce(Random):
    """Draws no bounces for a contact. tests/drivers has them, on a clock that never stalls.

    A host that pauses the guest between two edges of a bounce turns it into a second press.
    """

    def randrange(self, *limits: int) -> int:  # type: ignore[override]
        return 0


class Wires:
    """The box outside the guest. Like a real one, it stays as it is when the guest restarts."""

    def __init__(self) -> None:
        self.clock = GuestClock()
        self.model = Model(self.clock)
        self.model._noise["bounce"] = NoBounce()
        self.hands = ModelHands(self.model)
        self.header = MockHeader(Config(box="pi"), self.model)
        self.pico: MockPico | None = None
        #: Counts the guest's messages.
        self.heard = 0
        #: Counts what has been sent to the LEDs.
        self.frames = 0
        #: The guest's monotonic clock at its last message.
        self.uptime: float | None = None
        self._grounded = set(self.header.wires.grounded)
        self.header.wires.ground = self._ground  # type: ignore[method-assign]
        self._spi = self.header.spi()
        self._orders: list[str] = []
        self._tick_at = inf

    def connect(self, header_port: socket.socket, pico_port: socket.socket) -> None:
        self._header_port, self._pico_port = header_port, pico_port
        self.uptime, self._orders = None, []

    def greet(self) -> None:
        """Tell a guest that has just come up the state of every wire."""
        for wire in WIRES:
            self._ground(wire, wire in self._grounded)
        self.ask_time()

    def ask_time(self) -> None:
        self._tick_at = self.clock.time
        self._orders.append("tick 0")
        self.advance()

    def lose_power(self) -> None:
        """The chips and the LEDs hang on the Pi's supply, and a resistor pulls the rail off."""
        self.model.rail(False)
        self.model.leds(bytes(len(self.model.chain.on_the_wire)))
        for chip in self.header.bus.chips.values():
            chip.reset()

    def build_as(self, settings: str) -> None:
        """Make the box the one that these lines of box.toml describe."""
        config = parse_config(settings)
        self.model.build_as(config)
        self.header.bus.unplugged = set() if config.fitted.markers else {MARKER_CHIP}
        for event in self.model.inputs():
            self.header._signal(event)
        self.advance()

    def fit_pico(self) -> MockPico:
        """Move the box's wires from the header to a Pico, whose cable is not yet plugged in."""
        self.pico = MockPico(Config(box="pico"), self.model)
        self.pico.unplug()
        return self.pico

    def hear_pico(self, data: bytes) -> None:
        if self.pico and self.pico.cable.plugged:
            self.pico.cable.held = True
            self.pico.receive(data)
            self.advance()

    def hear_header(self, line: bytes) -> None:
        micros, kind, *words = line.decode().split()
        self.heard += 1
        self._keep_time(int(micros) / 1e6)
        self._move()
        if kind == "tick":
            self._tick_at = inf
        elif kind == "out" and (wire := _WIRE_ON_LINE.get(int(words[0]))):
            self.header.wires.driven(wire, int(words[1]))
        elif kind == "spi":
            self.frames += 1
            self._spi.configure(int(words[0]))
            self._spi.write(bytes.fromhex(words[1]))
        elif kind == "i2c":
            self._orders.append(self._transfer(int(words[0]), words[1], "".join(words[2:])))
        self.advance()

    def advance(self) -> None:
        """Let all happen that is due, send it to the guest, and set its timer for what is next."""
        self._move()
        due = (self.pico or self.model).deadline()
        wait = min(max(due - self.clock.time, 0.002 if self.pico else _TICK[0]), _TICK[1])
        if due != inf and self.clock.time + wait < self._tick_at:
            self._tick_at = self.clock.time + wait
            self._orders.append(f"tick {round(wait * 1e6)}")
        orders, self._orders = self._orders, []
        self._header_port.sendall("".join(f"{order}\n" for order in orders).encode())
        if self.pico:
            self._pico_port.sendall(self.pico.cable.to_host.take())

    def _move(self) -> None:
        self.pico.run() if self.pico else self.header.advance()

    def _keep_time(self, stamp: float) -> None:
        """A hand waits for a guest that was held up, or its edges would all come at once.

        Servos do not wait, since the guest times them by its own clock.
        """
        passed = 0.0 if self.uptime is None else max(stamp - self.uptime, 0)
        now = self.clock.time
        latest = max(self._tick_at, self.model.servos.still_at, now) + _LATE_SECONDS
        self.uptime, self.clock.time = stamp, min(now + passed, latest)

    def _transfer(self, address: int, way: str, what: str) -> str:
        data = bytearray(int(what) if way == "read" else 0)
        try:
            if way == "read":
                self.header.bus.readfrom_into(address, data)
            else:
                self.header.bus.writeto(address, bytes.fromhex(what))
        except OSError:
            return "nak"
        return f"ack {data.hex()}"

    def _ground(self, wire: str, low: bool) -> None:
        self._grounded.add(wire) if low else self._grounded.discard(wire)
        self._orders.append(f"ground {WIRES[wire].pi} {int(low)}")
