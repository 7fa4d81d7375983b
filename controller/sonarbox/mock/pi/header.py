"""Wires the model to a mock header, and keeps it running under the unchanged `pi` driver."""

from collections.abc import Callable
from types import ModuleType

from sonarbox.box.config import Config
from sonarbox.box.driver import Driver
from sonarbox.box.signals import Command, Cord, Event, Markers, Strike, Switch
from sonarbox.mock.model import Model
from sonarbox.mock.pi.chips import Chip, I2c, Pca9685, Pcf8575
from sonarbox.mock.pi.leds import Spi, Ws281x, Ws2812, load_neopixel
from sonarbox.mock.pi.pins import WiredPins


class MockHeader:
    """A Pi 4, with the parts that the config says are fitted."""

    def __init__(self, config: Config, model: Model) -> None:
        self.model = model
        self.wires = WiredPins(self._driven, config.lines)
        self._over_spi = config.pi.leds != "neopixel"
        self._chain = Ws2812(model, config.leds.order)
        self.ws281x = Ws281x()
        self._expander = Pcf8575(lambda low: self.wires.ground("markers_changed", low))
        chips: dict[int, Chip] = {config.i2c.servos: Pca9685(model)}
        if config.fitted.markers:
            chips[config.i2c.markers] = self._expander
        self.bus = I2c(chips)
        self._winch = {"winch_out": 0.0, "winch_home": 0.0}
        self._count = model.count
        self._moment: float | None = None
        self.wires.ticks = self.now
        for event in model.inputs():
            self._signal(event)

    def pins(self) -> WiredPins:
        self.wires.thread_alive = True
        return self.wires

    def reports_edges(self) -> bool:
        return self.wires.thread_alive

    def i2c(self) -> I2c:
        return self.bus

    def spi(self) -> Spi:
        return Spi(self._chain)

    def neopixel(self) -> tuple[ModuleType, Ws2812] | None:
        return None if self._over_spi else (load_neopixel(self.ws281x), self._chain)

    def neopixel_failed(self, error: RuntimeError) -> None:
        self.ws281x.half_started = False

    def now(self) -> float:
        """An edge is stamped with its own moment, as if a thread had been waiting for it."""
        return self.model.clock.now() if self._moment is None else self._moment

    def advance(self) -> None:
        for event in self.model.advance():
            self._moment = event.t
            self._signal(event)
        self._moment = None

    def _signal(self, event: Event) -> None:
        ground = self.wires.ground
        match event:
            case Cord():
                self._turn_encoder(event.count)
            case Switch():
                ground(event.name, event.closed)
            case Strike():
                ground("strike", True)
                ground("strike", False)
            case Markers():
                self._expander.feel(event.bits)

    def _turn_encoder(self, count: int) -> None:
        wires = ("encoder_a", "encoder_b") if count > self._count else ("encoder_b", "encoder_a")
        for low in (True, False) * abs(count - self._count):
            for wire in wires:
                self.wires.ground(wire, low)
        self._count = count

    def _driven(self, wire: str, level: float) -> None:
        if wire == "rail":
            self.model.rail(bool(level))
        elif wire in self._winch:
            self._winch[wire] = level
            self.model.winch(self._winch["winch_out"] - self._winch["winch_home"])


class OnMockHeader:
    """Wraps the `pi` driver, and advances the mock hardware whenever the driver is polled."""

    def __init__(self, driver: Driver, header: MockHeader) -> None:
        self.header = header
        self._driver = driver

    def open(self, wake: Callable[[], None]) -> None:
        # Each edge comes during a poll, so nobody has to be woken for it.
        self._driver.open(lambda: None)

    def send(self, command: Command) -> None:
        self._driver.send(command)

    def poll(self) -> list[Event]:
        self.header.advance()
        return self._driver.poll()

    def deadline(self) -> float:
        return min(self._driver.deadline(), self.header.model.deadline())

    def fileno(self) -> int | None:
        return None

    def close(self) -> None:
        self._driver.close()
