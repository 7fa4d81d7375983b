"""The challenge at the box: arming, pulls, repeats and the ways in which it ends."""

from collections.abc import Callable
from math import inf
from typing import Literal

from sonarbox.box.box import Box
from sonarbox.box.desired import Pulled, ReefOrder, Report, Uncovered, Voided
from sonarbox.box.pins import Need
from sonarbox.box.pull import PullRecord, misheard
from sonarbox.box.signals import Cord, Event, Lost, Ready, Switch
from sonarbox.rules.errors import Reason, Refusal
from sonarbox.rules.reef import BELL_ORDER

#: "spent": the hourglass cannot pay for a repeat. "closed": the end has been reported.
Phase = Literal["waiting", "arming", "armed", "pulling", "spent", "closed"]
Missing = Literal[Need, "markers"]

#: A bell that stands still this long in the middle of a pull has jammed.
JAM_SECONDS = 45.0

MID_PULL = Reason("mid-pull", "The bell is on its way. Finish the pull first.")


class ChallengeRun:
    """One reef at the box: raises its pins, counts the pulls and reports how it ends."""

    def __init__(self, order: ReefOrder, box: Box, report: Callable[[Report], None]) -> None:
        self.order = order
        self.phase: Phase = "waiting"
        #: Ahead of the order's own count while a pull is on its way to the disk.
        self.pulls = 0
        self.records: list[PullRecord] = []
        #: When the marking timer runs out.
        self.timeout = inf
        #: Markers entered on the page, for a box that has no marker sensors.
        self.entered: frozenset[str] = frozenset()
        #: Slots that were silent when their pin last stood.
        self.suspects: frozenset[str] = frozenset()
        self._box = box
        self._report = report
        self._record = PullRecord(box.config.cord)
        self._go_waits_for_markers = False
        self._jam = inf
        self._timer_held = False
        #: The times that this reef was raised since its last pull, by their `Pins.raisings`.
        self._raisings_without_pull: set[int] = set()
        self._position = box.inputs.position

    @property
    def deadline(self) -> float:
        return min(self.timeout, self._jam)

    @property
    def bell_is_on_its_way(self) -> bool:
        """Whether it is too soon to mark. Between two strokes of a lane, a mark ends the pull."""
        return self.phase == "pulling" and not self._box.between_strokes

    @property
    def markers(self) -> frozenset[str]:
        return self._box.inputs.markers if self._box.config.fitted.markers else self.entered

    @property
    def missing(self) -> list[Missing]:
        """What arming waits for. A repeat leaves the markers where they are."""
        if self.phase != "waiting":
            return []
        inputs = self._box.inputs
        cluttered = self._box.config.fitted.markers and (inputs.markers or inputs.felt)
        missing: list[Missing] = [*self._box.pins.missing]
        return [*missing, "markers"] if cluttered and not self.pulls else missing

    def misheard(self, markers: frozenset[str]) -> tuple[str, ...]:
        """The slots that clearly sounded unlike the reef.

        A marker on a silent slot makes it suspect: the player heard nothing there either.
        """
        if not self._box.config.fitted.strike:
            return ()
        pins, really_rang = self.order.pins, self._box.really_rang
        doubted = misheard(pins, self.records, self.suspects | markers)
        if really_rang is None:
            return doubted
        return tuple(slot for slot in doubted if (slot in really_rang) != (slot in pins))

    def take(self, event: Event) -> None:
        """Follow one debounced event."""
        if self.phase in ("armed", "pulling"):
            self._follow(event)
        elif isinstance(event, Cord) and self.phase in ("waiting", "arming"):
            self._check_early(event)
        self._position = self._box.inputs.position
        if isinstance(event, Cord) or self.phase == "closed":
            return
        if isinstance(event, Lost):
            self._fault(event.part)
        elif isinstance(event, Ready):
            self._fault("box")
        elif isinstance(event, Switch) and not event.closed:
            if event.name == "supply":
                self._fault("supply")
            elif event.name == "lid":
                self._close(self._uncovered("lid") if self.pulls else self._void("lid"))

    def go(self) -> None:
        """GO is `mark`, as soon as the markers have settled."""
        if self.bell_is_on_its_way:
            raise Refusal(MID_PULL)
        self._go_waits_for_markers = self.phase != "closed"

    def step(self, now: float) -> None:
        """Do what is due: arm, time out, or report a GO whose markers have settled."""
        if self.phase == "closed":
            return
        if self.order.pulls > self.pulls:
            self.pulls = self.order.pulls
            self._start_timer(now)
        if self.order.timer_held != self._timer_held:
            self._timer_held, self.timeout = self.order.timer_held, inf
            if self.pulls:
                self._start_timer(now)
        if self.phase != "pulling":
            self._arm(now)
        elif self._box.between_strokes:
            self._jam = inf
        if now >= self._jam:
            self._close(self._void("jam"))
        elif now >= self.timeout:
            self._close(self._uncovered("timeout"))
        elif self._go_waits_for_markers and self._box.inputs.settled:
            self._go_waits_for_markers = False
            self._report(self._uncovered("mark"))

    def _arm(self, now: float) -> None:
        pins = self._box.pins
        if self.pulls >= self.order.pulls_allowed:
            self.phase = "spent"
        elif self.phase == "waiting" and not self.missing:
            self.phase = "arming"
            pins.set(self.order.pins, now)
            self._raisings_without_pull.add(pins.raisings)
        elif self.phase == "arming" and pins.target is None:
            self.phase = "waiting"
        elif self.phase == "arming" and not pins.moving:
            self.phase, self._record = "armed", PullRecord(self._box.config.cord)
        if self.phase in ("waiting", "spent"):
            self._box.pins.drop(now)

    def _follow(self, event: Event) -> None:
        record = self._record
        record.take(event)
        home = isinstance(event, Switch) and event.name == "home" and event.closed
        if self.phase == "armed":
            if not record.counts:
                if home:
                    self._record = PullRecord(self._box.config.cord)
                return
            self.phase, self.timeout, self._go_waits_for_markers = "pulling", inf, False
            self.records.append(record)
            self._count_pull(early=False)
        if record.over or home:
            self.phase, self._jam = "waiting", inf
            self._start_timer(event.t)
            self._box.pins.drop(event.t)
        elif isinstance(event, Cord):
            self._jam = event.t + JAM_SECONDS

    def _check_early(self, event: Cord) -> None:
        """The crew gains nothing from a bell that meets this reef while it rises or drops."""
        layout, may_ring = self._box.config.cord, self._box.pins.may_ring
        near, far = sorted((self._position, event.count))
        if not any(
            may_ring.get(slot) in self._raisings_without_pull
            and near - layout.pitch < at <= far + 0.5
            for slot, at in zip(BELL_ORDER, layout.slots, strict=True)
        ):
            return
        if self.pulls or self.order.entered:
            self._count_pull(early=True)
            self._start_timer(event.t)
        else:
            self._close(self._void("early"))

    def _count_pull(self, *, early: bool) -> None:
        self.pulls += 1
        self._raisings_without_pull.clear()
        self._report(Pulled(self.order.serial, early))

    def _start_timer(self, now: float) -> None:
        if self.order.marking_seconds and self.phase != "pulling" and not self._timer_held:
            self.timeout = now + self.order.marking_seconds

    def _fault(self, part: str) -> None:
        if self._raisings_without_pull or self.pulls:
            self._close(self._void(part))

    def _void(self, cause: str) -> Voided:
        return Voided(self.order.serial, cause)

    def _uncovered(self, by: Literal["mark", "lid", "timeout"]) -> Uncovered:
        return Uncovered(self.order.serial, by, self.markers, self.misheard(self.markers))

    def _close(self, report: Report) -> None:
        self.phase, self.timeout, self._jam = "closed", inf, inf
        self._box.pins.drop(self._box.clock.now())
        self._report(report)
