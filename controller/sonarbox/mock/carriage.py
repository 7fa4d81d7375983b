"""The bell's carriage, and the points on its track at which something happens."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from math import ceil, inf
from typing import Literal, NamedTuple

from sonarbox.box.dimensions import (
    MM_PER_COUNT,
    RING_MM,
    SLOT_MM,
    SWITCH_REACH,
    TOUCH_TO_RING,
    TURN_MM,
)


class Landmark(NamedTuple):
    """A point on the track at which something happens, such as a slot or a switch."""

    mm: float
    kind: Literal["count", "slot", "let-go", "let-go-back", "turn", "home", "end"]
    slot: str = ""


@cache
def _landmarks(travel: float) -> list[Landmark]:
    """Those of a track of this length. A lane's is the beginning of a full box's."""
    counts = range(ceil(travel / MM_PER_COUNT))
    slots = [slot for slot, mm in SLOT_MM.items() if mm < travel]
    return sorted(
        [
            *(Landmark((count + 0.5) * MM_PER_COUNT, "count") for count in counts),
            *(Landmark(SLOT_MM[slot], "slot", slot) for slot in slots),
            *(Landmark(RING_MM[slot], "let-go", slot) for slot in slots),
            *(Landmark(SLOT_MM[slot] - TOUCH_TO_RING, "let-go-back", slot) for slot in slots),
            *(Landmark(mm, "turn") for mm in TURN_MM if mm < travel),
            Landmark(SWITCH_REACH, "home"),
            Landmark(travel - SWITCH_REACH, "end"),
        ]
    )


class Carriage:
    """Moves at a steady speed in each leg, and reports each landmark as it is passed."""

    def __init__(self, travel: float, passed: Callable[[Landmark, int, float], None]) -> None:
        self.travel = travel
        self._landmarks = _landmarks(travel)
        self._places = [landmark.mm for landmark in self._landmarks]
        #: When the next landmark is passed or the leg ends.
        self.due = inf
        self._passed = passed
        self._from = self._to = self._start = 0.0
        self._speed = 1.0
        self._way = 0
        self._behind = 0
        self._next: Landmark | None = None
        self._then: Callable[[], None] | None = None

    def mm(self, t: float) -> float:
        gone = min((t - self._start) * self._speed, abs(self._to - self._from))
        return self._from + self._way * gone

    def glide(
        self, to_mm: float, speed: float, t: float, then: Callable[[], None] | None = None
    ) -> None:
        """Start a new leg from the present position, in place of the current one."""
        self._from, self._start = self.mm(t), t
        self._to, self._speed, self._then = min(max(to_mm, 0), self.travel), speed, then
        self._way = 1 if self._to > self._from else -1
        self._plan()

    def stop(self, t: float) -> None:
        self.glide(self.mm(t), 1, t)

    def step(self) -> None:
        """Pass the next landmark, or end the leg."""
        t, landmark, way = self.due, self._next, self._way
        if landmark is not None:
            self._behind += way
            self._plan()
            self._passed(landmark, way, t)
            return
        then, self._then, self.due = self._then, None, inf
        self._from = self._to
        if then:
            then()

    def _plan(self) -> None:
        left = bisect_right(self._places, self._to) - self._behind
        ahead = self._behind if self._way > 0 else self._behind - 1
        self._next = self._landmarks[ahead] if left * self._way > 0 else None
        goal = self._next.mm if self._next else self._to
        self.due = self._start + max((goal - self._from) * self._way, 0) / self._speed
