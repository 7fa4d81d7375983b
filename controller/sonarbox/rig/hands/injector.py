"""Hands that touch nothing: they slip events in between the driver and the box's logic."""

from collections import deque
from collections.abc import Callable
from functools import partial
from math import inf

from sonarbox.box.clock import Clock
from sonarbox.box.config import Config
from sonarbox.box.dimensions import MM_PER_COUNT, SWITCH_COUNTS
from sonarbox.box.driver import Driver
from sonarbox.box.hands import Button
from sonarbox.box.pinout import marker_bits
from sonarbox.box.signals import Command, Cord, Event, Markers, Switch, SwitchName

#: Nobody listens to an injected pull, so it need not be slow. In mm/s.
_SPEED = 1000
_REACH_SECONDS = 0.1
#: These keep the pins down. An injection can open them, but never close one that is really open.
_GUARDS = ("home", "lid", "supply")


class Injector:
    """Wraps the real driver, and adds the events that hands would cause, but never a strike."""

    def __init__(self, driver: Driver, clock: Clock, config: Config) -> None:
        self._driver = driver
        self._clock = clock
        self._reversed, self._travel = config.cord.reversed, config.travel_mm
        self._end = round(
            self._travel / MM_PER_COUNT if config.layout == "lane" else config.cord.end
        )
        self._plan: deque[tuple[float, Callable[[float], Event]]] = deque()
        self._free_at = 0.0
        self._count = self._drawn = 0
        self._closed: dict[SwitchName, bool] = {}
        self._has_markers = False
        self._real_marker_bits = 0

    # As hands

    @property
    def busy(self) -> bool:
        return bool(self._plan) or self._clock.now() < self._free_at

    def draw(self, to_mm: float, speed: float) -> None:
        end = self._end
        goal = end if to_mm >= self._travel else round(to_mm / MM_PER_COUNT)
        way = 1 if goal > self._drawn else -1
        while self._drawn != goal:
            step = {self._drawn, self._drawn + way}
            self._drawn += way
            self._then(partial(self._cord, self._drawn), MM_PER_COUNT / _SPEED)
            if step == {SWITCH_COUNTS, SWITCH_COUNTS + 1}:
                self._then(partial(self._switch, "home", way < 0), 0)
            elif step == {end - SWITCH_COUNTS, end - SWITCH_COUNTS - 1}:
                self._then(partial(self._switch, "end", way > 0), 0)

    def place(self, markers: frozenset[str]) -> None:
        self._has_markers = True
        self._then(lambda t: Markers(t, marker_bits(markers)), _REACH_SECONDS)

    def lid(self, shut: bool) -> None:
        self._then(partial(self._switch, "lid", shut), _REACH_SECONDS)

    def press(self, button: Button, seconds: float = 0.1) -> None:
        self._then(partial(self._switch, button, True), seconds)
        self._then(partial(self._switch, button, False), _REACH_SECONDS)

    def supply(self, on: bool) -> None:
        self._then(partial(self._switch, "supply", on), 0)

    def give_markers_back(self) -> None:
        """Let the real marker sensors count again."""
        if self._has_markers:
            self._has_markers = False
            self._then(lambda t: Markers(t, self._real_marker_bits), 0)

    def _then(self, event: Callable[[float], Event], seconds: float) -> None:
        start = self._free_at if self._plan else max(self._free_at, self._clock.now())
        self._plan.append((start, event))
        self._free_at = start + seconds

    def _cord(self, drawn: int, t: float) -> Cord:
        return Cord(t, self._count + (-drawn if self._reversed else drawn))

    def _switch(self, name: SwitchName, closed: bool, t: float) -> Switch:
        return Switch(t, name, closed and (name not in _GUARDS or self._closed.get(name, False)))

    # As a driver

    def open(self, wake: Callable[[], None]) -> None:
        self._driver.open(wake)

    def send(self, command: Command) -> None:
        self._driver.send(command)

    def poll(self) -> list[Event]:
        events = [event for event in self._driver.poll() if self._passes(event)]
        now = self._clock.now()
        while self._plan and self._plan[0][0] <= now:
            events.append(self._plan.popleft()[1](now))
        return events

    def deadline(self) -> float:
        rested = self._free_at if self._free_at > self._clock.now() else inf
        return min(self._driver.deadline(), self._plan[0][0] if self._plan else rested)

    def fileno(self) -> int | None:
        return self._driver.fileno()

    def close(self) -> None:
        self._driver.close()

    def _passes(self, real: Event) -> bool:
        if isinstance(real, Cord):
            self._count = real.count
        elif isinstance(real, Switch):
            self._closed[real.name] = real.closed
        elif isinstance(real, Markers):
            self._real_marker_bits = real.bits
            return not self._has_markers
        return True
