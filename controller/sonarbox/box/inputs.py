"""Debounces raw events: switches without bounce, settled markers, and a cord zeroed at home."""

from collections.abc import Collection, Iterator
from math import inf

from sonarbox.box.dimensions import SWITCH_COUNTS
from sonarbox.box.pinout import marker_bits, marker_slots
from sonarbox.box.signals import SWITCHES, Cord, Event, Lost, Markers, Ready, Switch, SwitchName

#: Contacts bounce for up to 10 ms.
BOUNCE_SECONDS = 0.015
#: A marker that slides over a seat is gone again sooner than this.
SETTLE_SECONDS = 0.3
#: A fast bell touches these only briefly, so their first edge counts. Elsewhere, a glitch must not.
_PROMPT = ("home", "end")


class Inputs:
    """The present state of every input. Positions count outwards from home."""

    def __init__(self, *, reverse: bool, left_out: Collection[SwitchName] = ()) -> None:
        """A switch that is `left_out` counts as closed, so that nothing waits for it."""
        #: Whether the driver has the box. Without it, what follows may be out of date.
        self.connected = False
        self.closed: dict[SwitchName, bool] = {name: name in left_out for name in SWITCHES}
        self.position = 0
        #: The slots whose sensor detects a magnet, and those on which a marker has settled.
        self.felt: frozenset[str] = frozenset()
        self.markers: frozenset[str] = frozenset()
        self.deadline = inf
        self._sign = -1 if reverse else 1
        self._count = self._zero = 0
        self._raw = dict(self.closed)
        self._bouncing: dict[SwitchName, float] = {}
        self._settling: dict[str, float] = {}

    def steady(self, name: SwitchName) -> bool:
        """Whether a switch is closed, and has stopped bouncing."""
        return self.closed[name] and name not in self._bouncing

    def level(self, name: SwitchName) -> bool | None:
        """Whether a switch is closed, or None while it bounces."""
        return None if name in self._bouncing else self.closed[name]

    @property
    def settled(self) -> bool:
        return not self._settling

    def take(self, event: Event) -> Event | None:
        """Take a raw event, and return what counts of it now. Call `until` for its time first."""
        match event:
            case Cord():
                return self._cord(event)
            case Switch():
                return self._switch(event)
            case Markers():
                self._markers(event)
                return None
            case Ready():
                self._begin()
            case Lost():
                self.connected = False
        return event

    def until(self, now: float) -> Iterator[Event]:
        """The changes that have held long enough by now."""
        while self.deadline <= now:
            due = self.deadline
            names = [name for name, at in self._bouncing.items() if at <= due]
            slots = {slot for slot, at in self._settling.items() if at <= due}
            self._bouncing = {name: at for name, at in self._bouncing.items() if at > due}
            self._settling = {slot: at for slot, at in self._settling.items() if at > due}
            self._plan()
            for name in names:
                if self._raw[name] != self.closed[name]:
                    yield self._flip(name, due)
            if slots:
                self.markers ^= slots
                yield Markers(due, marker_bits(self.markers))

    def _cord(self, event: Cord) -> Cord:
        self._count = self._sign * event.count
        if self.closed["home"] and self._count < self._zero:
            self._zero = self._count
        self.position = self._count - self._zero
        return Cord(event.t, self.position)

    def _switch(self, event: Switch) -> Switch | None:
        name = event.name
        prompt = name in _PROMPT and name not in self._bouncing
        self._raw[name] = event.closed
        self._bouncing[name] = event.t + BOUNCE_SECONDS
        self._plan()
        return self._flip(name, event.t) if prompt and event.closed != self.closed[name] else None

    def _flip(self, name: SwitchName, t: float) -> Switch:
        closed = self.closed[name] = not self.closed[name]
        if name == "home" and closed:
            self._zero, self.position = self._count - SWITCH_COUNTS, SWITCH_COUNTS
        return Switch(t, name, closed)

    def _markers(self, event: Markers) -> None:
        felt = marker_slots(event.bits)
        for slot in felt ^ self.felt:
            if self._settling.pop(slot, None) is None:
                self._settling[slot] = event.t + SETTLE_SECONDS
        self.felt = felt
        self._plan()

    def _begin(self) -> None:
        """What came just before `Ready` is the state of the box, not a change."""
        self.connected = True
        self.closed = dict(self._raw)
        self.markers = self.felt
        self._bouncing, self._settling, self.deadline = {}, {}, inf
        self._zero, self.position = self._count, 0

    def _plan(self) -> None:
        self.deadline = min((*self._bouncing.values(), *self._settling.values()), default=inf)
