"""One box: its driver, its inputs and its pins, on one clock. It knows nothing of games."""

from collections.abc import Callable, Container, Iterator
from typing import Protocol

from sonarbox.box.bus import Bus
from sonarbox.box.clock import Clock
from sonarbox.box.config import Config
from sonarbox.box.driver import Driver
from sonarbox.box.hands import BUTTONS
from sonarbox.box.inputs import Inputs
from sonarbox.box.lane import Lane, Stroke
from sonarbox.box.pins import Pins
from sonarbox.box.signals import (
    SWITCHES,
    Command,
    Cord,
    Delayed,
    Event,
    Lost,
    Markers,
    Ready,
    Strike,
    Switch,
)

#: The part that is `Lost` while the box takes a new config.
SET_UP = "set-up"
#: Is given the time, and a command or a raw event.
Tracer = Callable[[float, Command | Event], None]


class Steppable(Protocol):
    """Logic that a loop can drive: `step` does what is due, `deadline` says when more will be."""

    def step(self) -> None: ...

    def deadline(self) -> float: ...


class Box:
    """Reads a driver's events into debounced `inputs`, and sends it the moves of `pins`."""

    def __init__(self, driver: Driver, clock: Clock, config: Config) -> None:
        self.driver = driver
        self.clock = clock
        #: Carries each debounced event, with `inputs` as they were at that event.
        self.bus = Bus()
        self._configure(config)
        self.ready = False
        #: Why the box is not ready, once the driver has said so.
        self.lost: Lost | None = None
        self.tracer: Tracer | None = None
        #: The slots that rang in the last pull. Only a simulated box knows them for sure.
        self.really_rang: Container[str] | None = None

    def _configure(self, config: Config) -> None:
        self.config = config
        wires = config.wires
        sensors = {Strike: "strike", Markers: "markers_changed", Cord: "encoder_a"}
        self._sensors_left_out = tuple(kind for kind, wire in sensors.items() if wire not in wires)
        self._switches_left_out = [name for name in SWITCHES if name not in wires]
        self.inputs = Inputs(reverse=config.cord.reversed, left_out=self._switches_left_out)
        self.lane = Lane(config, self.inputs) if config.layout == "lane" else None
        self.pins = self.lane or Pins(config.servos, self.inputs)

    @property
    def stroke(self) -> Stroke | None:
        """How far a pull on a lane has come. A full box has no strokes."""
        return self.lane.stroke if self.lane else None

    @property
    def between_strokes(self) -> bool:
        return self.stroke is not None and self.stroke.step != "out"

    @property
    def row_is_down(self) -> bool:
        """Whether a lane's next row has yet to stand. A full box raises its rows all at once."""
        return self.stroke is not None and self.stroke.step in ("back", "rising")

    def open(self) -> None:
        self.driver.open(self.clock.wake)

    def reconnect(self, driver: Driver, config: Config) -> None:
        """Go on with a driver that was made for another config.

        The box is lost until that driver is ready, so a challenge is voided.
        """
        self.close()
        self.driver = driver
        self._configure(config)
        self.lost = Lost(self.clock.now(), SET_UP, "The host is setting the box up.")
        self.bus.publish(self.lost)
        self.open()
        self.clock.wake()

    def close(self) -> None:
        self.driver.close()
        self.ready = False

    def send(self, command: Command) -> None:
        if self.tracer:
            self.tracer(self.clock.now(), command)
        self.driver.send(command)

    def poll(self) -> None:
        """Read the driver's events, and publish them."""
        events = self._events()
        for event in self.lane.adapt(events, self.clock.now()) if self.lane else events:
            self.bus.publish(event)
        self.pins.guard(self.clock.now())

    def move(self) -> None:
        """Send the servo commands that are due."""
        now = self.clock.now()
        if self.ready and (commands := self.pins.step(now)):
            for command in commands:
                self.send(command)
            # On a slow host the last servo of a group starts late, and needs its whole step too.
            self.pins.deadline += self.clock.now() - now

    def step(self) -> None:
        self.poll()
        self.move()

    def deadline(self) -> float:
        soonest = min(self.driver.deadline(), self.inputs.deadline)
        if self.lane:
            soonest = min(soonest, self.lane.counts_at)
        return min(soonest, self.pins.deadline) if self.ready else soonest

    def run_until(
        self, done: Callable[[], object], seconds: float, loop: Steppable | None = None
    ) -> bool:
        """Block until `done()` is true, for at most this long. Return whether it came true.

        `loop` is stepped in place of the bare box: a controller or a runtime that is built on it.
        """
        clock, loop = self.clock, loop or self
        limit = clock.now() + seconds
        while True:
            loop.step()
            if done():
                return True
            if clock.now() >= limit:
                return False
            clock.wait(min(loop.deadline(), limit), self.driver.fileno())

    def _events(self) -> Iterator[Event]:
        inputs = self.inputs
        for raw in self.driver.poll():
            if isinstance(raw, self._sensors_left_out):
                continue
            if isinstance(raw, Switch) and raw.name in self._switches_left_out:
                continue
            if isinstance(raw, Delayed):
                self.pins.postpone(raw.t)
                continue
            if self.tracer:
                self.tracer(raw.t, raw)
            if inputs.deadline <= raw.t:
                yield from filter(self._counts, inputs.until(raw.t))
            if isinstance(raw, (Lost, Ready)):
                self.ready = isinstance(raw, Ready)
                self.lost = raw if isinstance(raw, Lost) else None
                self.pins.forget()
            elif isinstance(raw, Switch) and raw.name == "supply" and not raw.closed:
                self.pins.interrupt(raw.t)
            event = inputs.take(raw)
            if event is not None and self._counts(event):
                yield event
        now = self.clock.now()
        if inputs.deadline <= now:
            yield from filter(self._counts, inputs.until(now))

    def _counts(self, event: Event) -> bool:
        """A box that has lost a part still hears its buttons, so that it can be shut down."""
        if self.ready or isinstance(event, Lost):
            return True
        return self.lost is not None and isinstance(event, Switch) and event.name in BUTTONS
