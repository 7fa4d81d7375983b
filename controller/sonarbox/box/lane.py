"""The lane: its four strokes, made to look like one pull through a whole box."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import Literal

from msgspec import Struct

from sonarbox.box.config import Config
from sonarbox.box.inputs import Inputs
from sonarbox.box.pinout import LANE_SERVOS
from sonarbox.box.pins import Pins
from sonarbox.box.signals import Cord, Event, Switch
from sonarbox.rules.reef import BELL_ORDER, PLACES, ROWS

#: A bell that is home again this soon was only nudged.
NUDGE_SECONDS = 0.5


class Stroke(Struct, frozen=True):
    """The row that is being pulled or comes next, and how far its stroke has come."""

    row: int
    #: "back": the bell has to come home first.
    step: Literal["back", "rising", "ready", "out"]


class TooSoon(Struct, frozen=True):
    """The bell has set out in the middle of a pull, before its row had risen."""

    row: int
    #: It may have rung, so that was the row's stroke.
    counted: bool


class Lane(Pins):
    """Four pins that stand for one row of the reef after another.

    To its callers it is the pins of a whole box: they set a reef and drop it. Of a pull they hear
    the bell leave home once, a `Cord` for each row that it passes, and the end of the fourth
    stroke. The switches in between stay here, and change the rows.
    """

    _ORDER = LANE_SERVOS

    def __init__(self, config: Config, inputs: Inputs) -> None:
        super().__init__(config.servos, inputs)
        #: When a bell that has left home will have been away for too long to be a nudge.
        self.counts_at = inf
        self._cord_at = config.cord.slots
        #: The reef of the pull that is under way, from when its first stroke counts.
        self._pulled: frozenset[str] | None = None
        self._row = 1
        #: Whether the bell has left home while its row stood, and has yet to end that stroke.
        self._in_stroke = False
        #: `may_ring` as it was when the bell left home.
        self._risked: dict[str, int] = {}
        #: The count of `raisings` at the last stroke.
        self._last_heard = 0

    @property
    def stroke(self) -> Stroke | None:
        """None while no reef is set."""
        if self._pulled is None and self.target is None:
            return None
        if self._in_stroke:
            return Stroke(self._row, "out")
        if not self._inputs.closed["home"]:
            return Stroke(self._row, "back")
        return Stroke(self._row, "ready" if self._row_stands else "rising")

    @property
    def may_ring(self) -> dict[str, int]:
        """With no encoder, the bell may have met any pin that could ring when it left home."""
        return self._risked | super().may_ring

    def slot_on(self, pin: str) -> str:
        return BELL_ORDER[len(PLACES) * (self._row - 1) + LANE_SERVOS.index(pin)]

    def set(self, reef: frozenset[str], now: float) -> bool:
        self._end_pull()
        return super().set(reef, now)

    def show(self, reef: frozenset[str], now: float) -> None:
        """Four pins cannot show a reef."""

    def lower(self, now: float) -> None:
        self._end_pull()
        super().lower(now)

    def drop(self, now: float) -> None:
        self._end_pull()
        super().drop(now)

    def forget(self) -> None:
        self._end_pull()
        self.counts_at, self._risked = inf, {}
        super().forget()

    def guard(self, now: float) -> None:
        """Within a pull, a row also rises as soon as the interlocks allow it."""
        if self._pulled is None:
            super().guard(now)
        elif self.target is None:
            super().set(self._pulled, now)
        elif self.moving and self.missing:
            super().lower(now)

    def adapt(self, events: Iterable[Event], now: float) -> Iterator[Event | TooSoon]:
        """Take the lane's debounced events, and give those of a whole box."""
        for event in events:
            if self.counts_at <= event.t:
                yield from self._count_stroke(self.counts_at)
            if not isinstance(event, Switch) or event.name not in ("home", "end"):
                yield event
                continue
            yield from self._follow(event)
            if self._pulled is None:
                yield event
        if self.counts_at <= now:
            yield from self._count_stroke(self.counts_at)

    @property
    def _row_stands(self) -> bool:
        return self.target is not None and not self.moving

    def _follow(self, switch: Switch) -> Iterator[Cord | TooSoon]:
        if switch.name == "home" and switch.closed:
            yield from self._come_home(switch.t)
        elif switch.name == "home":
            self._leave_home(switch.t)
        elif switch.closed:
            yield from self._reach_end(switch.t)

    def _leave_home(self, t: float) -> None:
        self.counts_at = t + NUDGE_SECONDS
        self._risked = dict(super().may_ring)
        self._in_stroke = self._row_stands

    def _reach_end(self, t: float) -> Iterator[Cord | TooSoon]:
        """The end switch proves a stroke, however quick, and whatever the home switch says."""
        if self._row_stands and not self._in_stroke:
            self._leave_home(t)
        if self.counts_at != inf:
            yield from self._count_stroke(t)
        if self._in_stroke:
            self._end_stroke(t)

    def _come_home(self, t: float) -> Iterator[Cord]:
        only_nudged = self.counts_at != inf
        self.counts_at, self._risked = inf, {}
        if self._in_stroke and not only_nudged:
            self._end_stroke(t)
        self._in_stroke = False
        if self._pulled is None:
            yield self._cord(t, 0)

    def _count_stroke(self, t: float) -> Iterator[Cord | TooSoon]:
        """The bell was more than nudged."""
        self.counts_at = inf
        if self._in_stroke:
            self._pulled = self.target
        if self._in_stroke or self._pulled is None:
            yield self._past_the_row(t)
            return
        may_have_rung = any(raising > self._last_heard for raising in self._risked.values())
        yield TooSoon(self._row, may_have_rung)
        if may_have_rung:
            yield self._past_the_row(t)
            self._end_stroke(t)

    def _end_stroke(self, t: float) -> None:
        self._in_stroke, self._last_heard = False, self.raisings
        if self.target is not None:
            super().lower(t)
        if self._row == ROWS[-1]:
            self._end_pull()
        else:
            self._row += 1

    def _end_pull(self) -> None:
        self._pulled, self._row, self._in_stroke = None, 1, False

    def _past_the_row(self, t: float) -> Cord:
        return self._cord(t, round(self._cord_at[len(PLACES) * self._row - 1]))

    def _cord(self, t: float, position: int) -> Cord:
        self._inputs.position = position
        return Cord(t, position)
