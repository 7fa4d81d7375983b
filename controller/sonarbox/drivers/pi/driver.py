"""The `pi` driver's connection to its parts, with health checks and reconnecting."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, TypeVar

from msgspec.structs import replace

from sonarbox.box.config import Config
from sonarbox.box.hands import BUTTONS
from sonarbox.box.pinout import CHIP_ADDRESSES, found_elsewhere
from sonarbox.box.readouts import Frame, part_missing
from sonarbox.box.signals import (
    ALL_DARK,
    Command,
    Event,
    Leds,
    Lost,
    Markers,
    Pulse,
    Rail,
    Ready,
    Servo,
    Switch,
    Winch,
)
from sonarbox.drivers.pi.chain import Chain
from sonarbox.drivers.pi.chips import MarkerChip, ServoChip, answering
from sonarbox.drivers.pi.header import Header
from sonarbox.drivers.pi.lines import Edge, Interrupt, Lines
from sonarbox.drivers.pi.parts import BUS, GPIO, LEDS, MARKERS, SERVOS, using
from sonarbox.system.raspberry import Missing

#: A chip cannot say that it has gone, so it is asked: seldom at rest, often while servos move.
RESTING_SECONDS = 2.0
MOVING_SECONDS = 0.1
RETRY_SECONDS = 1.0
#: The key of each chip under [i2c].
_I2C_KEY = {SERVOS: "servos", MARKERS: "markers"}

T = TypeVar("T")


class PiDriver:
    """Drives the box from a Pi's header. If a part is lost, it makes the box safe and retries."""

    def __init__(self, config: Config, now: Callable[[], float], header: Header) -> None:
        self._config = config
        self._now = now
        self._header = header
        self._wake: Callable[[], None] = lambda: None
        self._edges: deque[Edge] = deque()
        self._events: list[Event] = []
        self._latest = -inf
        self._due = inf
        self._lines: Lines | None = None
        self._chain: Chain | None = None
        self._i2c: Any = None
        self._servos: ServoChip | None = None
        self._markers: MarkerChip | None = None
        self._felt = 0
        self._ready = self._powered = False
        self._told = ""

    def open(self, wake: Callable[[], None]) -> None:
        self.close()
        self._wake, self._due = wake, self._now()

    def send(self, command: Command) -> None:
        if self._ready:
            try:
                self._obey(command)
            except Missing as missing:
                self._lose(missing)
        elif self._told and isinstance(command, Leds):
            # A box that lacks a chip can still pair the phone that is to set it up.
            with suppress(Missing):
                self._show(command)

    def poll(self) -> list[Event]:
        try:
            self._take_edges()
            if self._ready:
                self._check_edge_thread()
            if self._now() >= self._due:
                self._check() if self._ready else self._connect()
        except Missing as missing:
            self._lose(missing)
        events, self._events = self._events, []
        return events

    def deadline(self) -> float:
        return self._now() if self._events or self._edges else self._due

    def fileno(self) -> int | None:
        return None

    def close(self) -> None:
        self._go_safe()
        if self._chain:
            with suppress(Missing):
                using(LEDS, self._chain.close)
        self._chain = None
        self._free_lines()
        self._due, self._told, self._events = inf, "", []
        self._edges.clear()

    def _obey(self, command: Command) -> None:
        assert self._lines
        match command:
            case Leds():
                self._show(command)
            case Servo():
                self._pulse(*self._config.pulse(command.pin, command.height))
            case Pulse():
                self._pulse(command.channel, command.micros)
            case Rail():
                self._check_servo_chip()
                using(GPIO, partial(self._lines.rail, command.on))
                self._powered = command.on
                self._plan()
            case Winch():
                using(GPIO, partial(self._lines.winch, command.power))

    def _pulse(self, channel: int, micros: int | None) -> None:
        assert self._servos
        self._using_chip(SERVOS, partial(self._servos.pulse, channel, micros))

    def _edge(self, edge: Edge) -> None:
        self._edges.append(edge)
        self._wake()

    def _take_edges(self) -> None:
        while self._edges:
            edge = self._edges.popleft()
            if not self._ready:
                # A box that lacks a chip can still be shut down.
                if self._told and isinstance(edge, Switch) and edge.name in BUTTONS:
                    self._emit(edge)
                continue
            # What is about to be scored is read afresh, in case an interrupt went astray.
            scores = isinstance(edge, Switch) and edge.name in ("go", "lid")
            if scores or isinstance(edge, Interrupt):
                self._read_markers(edge.t)
            if not isinstance(edge, Interrupt):
                self._emit(edge)

    def _emit(self, event: Event) -> None:
        """Queue an event. Its time is kept from going back to before the last poll."""
        self._latest = max(self._latest, event.t)
        self._events.append(event if event.t == self._latest else replace(event, t=self._latest))

    def _read_markers(self, t: float) -> None:
        if self._markers and (felt := self._using_chip(MARKERS, self._markers.read)) != self._felt:
            self._felt = felt
            self._emit(Markers(t, felt))

    def _check(self) -> None:
        self._check_servo_chip()
        self._read_markers(self._now())
        self._plan()

    def _check_edge_thread(self) -> None:
        if not self._header.reports_edges():
            raise Missing(
                GPIO,
                "The thread in which lgpio watches the inputs has died.",
                "It is started again. If this recurs, the log has the error that ends it.",
            )

    def _check_servo_chip(self) -> None:
        if self._servos and not self._using_chip(SERVOS, self._servos.was_reset):
            return
        if self._powered:
            raise Missing(
                SERVOS,
                "The PCA9685 lost its power for a moment while pins moved.",
                "Feed the servos from a supply of their own, or lower at_once in box.toml.",
            )
        # With the rail off no pin has missed a move, so the players need not know.
        self._servos = self._find_chip(SERVOS, ServoChip)

    def _plan(self) -> None:
        self._due = self._now() + (MOVING_SECONDS if self._powered else RESTING_SECONDS)

    def _connect(self) -> None:
        """Try every part even if one fails, so that the rail is cut and the LEDs show the fault."""
        absent = []
        for find in (self._find_lines, self._find_chips, self._find_chain):
            try:
                find()
            except Missing as missing:
                absent.append(missing)
        if absent:
            raise absent[0]
        assert self._lines
        self._show(ALL_DARK)
        # The inputs are read after this, so that no edge falls between the two.
        self._edges.clear()
        t = self._now()
        self._felt = self._using_chip(MARKERS, self._markers.read) if self._markers else 0
        inputs = using(GPIO, partial(self._lines.inputs, t))
        self._check_edge_thread()
        for event in (*inputs, Markers(t, self._felt), Ready(t)):
            self._emit(event)
        self._ready, self._told = True, ""
        self._plan()

    def _find_lines(self) -> None:
        self._lines = self._lines or using(
            GPIO, lambda: Lines(self._header.pins(), self._config, self._now, self._edge)
        )

    def _free_lines(self) -> None:
        if self._lines:
            with suppress(Missing):
                using(GPIO, self._lines.close)
        self._lines = None

    def _find_chips(self) -> None:
        if self._i2c is None:
            self._i2c = using(BUS, self._header.i2c)
        self._servos = self._find_chip(SERVOS, ServoChip)
        if self._config.fitted.markers:
            self._markers = self._find_chip(MARKERS, MarkerChip)

    def _find_chip(self, part: str, chip: Callable[[Any, int], T]) -> T:
        """Open a chip. If it is missing, say where else on the bus it may be."""
        key = _I2C_KEY[part]
        address = getattr(self._config.i2c, key)
        try:
            return using(part, partial(chip, self._i2c, address), address)
        except Missing as missing:
            others = (other for other in CHIP_ADDRESSES[key] if other != address)
            if cure := found_elsewhere(key, answering(self._i2c, others)):
                raise Missing(part, missing.seen, cure) from missing
            raise

    def _using_chip(self, part: str, work: Callable[[], T]) -> T:
        return using(part, work, getattr(self._config.i2c, _I2C_KEY[part]))

    def _find_chain(self) -> None:
        self._chain = self._chain or using(LEDS, partial(Chain, self._header, self._config.leds))

    def _show(self, leds: Leds) -> None:
        if self._chain:
            try:
                using(LEDS, partial(self._chain.show, leds))
            except Missing:
                # Nothing may write to it again. The next try makes a new one.
                self._chain = None
                raise

    def _lose(self, missing: Missing) -> None:
        self._go_safe()
        if missing.part == GPIO:
            self._free_lines()
        self._due = self._now() + RETRY_SECONDS
        if str(missing) == self._told:
            return
        self._told = str(missing)
        self._emit(Lost(self._now(), missing.part, self._told))
        frame = Frame(0)
        part_missing(frame, missing.part)
        with suppress(Missing):
            self._show(Leds(bytes(frame.rgb)))

    def _go_safe(self) -> None:
        """Cut the rail and release the servos. The rail is first, since it needs no servo chip."""
        self._ready = self._powered = False
        if self._lines:
            with suppress(Missing):
                using(GPIO, self._lines.rest)
        if self._servos:
            with suppress(Missing):
                self._using_chip(SERVOS, self._servos.release)
        self._servos = self._markers = None
