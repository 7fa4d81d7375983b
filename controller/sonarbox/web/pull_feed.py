"""Each pull as a series of timed frames, from which a page plays it in its true rhythm."""

import asyncio
from math import inf

from msgspec import UNSET, UnsetType

from sonarbox.box.controller import Rang
from sonarbox.box.dimensions import SLOT_MM, SLOT_PITCH, TOUCH_TO_RING
from sonarbox.box.hands import PageHands
from sonarbox.box.pull import WINDOW, slot_near
from sonarbox.box.signals import Cord
from sonarbox.table.runner import AsyncRunner
from sonarbox.table.runtime import BoxChanged
from sonarbox.web.streams import PullFrame, Ring, Streams

#: Frames also come while the bell rests, so a page can tell silence from a stalled network.
_BEAT_SECONDS = 0.04
_CLOSEST_SECONDS = 0.012
#: Before the first slot, frames go on for this long after the cord has moved.
_LINGER_SECONDS = 0.3
#: The speed of a real cord is taken over this many steps of its encoder.
_SPEED_STEPS = 6


class _BellFrame(PullFrame, frozen=True, kw_only=True):
    #: On a lane, the row of this stroke.
    row: int | UnsetType = UNSET


class PullFeed:
    """Sends the rings to the streams, and during a pull the bell's place and the LEDs.

    A frame's `at` is in seconds. It promises that every earlier ring has been sent.
    """

    def __init__(self, runner: AsyncRunner, hands: PageHands | None, streams: Streams) -> None:
        self._runner, self._hands, self._streams = runner, hands, streams
        self._controller = controller = runner.controller
        self._challenge: object = None
        self._running = False
        self._row = 1
        self._moved_at = self._sent_at = -inf
        self._timer: asyncio.TimerHandle | None = None
        controller.box.bus.subscribe(Cord, self._cord_moved)
        controller.box.bus.subscribe(BoxChanged, self._box_changed)
        if hands:
            hands.listen(self._ring)
        else:
            controller.box.bus.subscribe(Rang, lambda rang: self._ring(rang.slot))

    def _now(self) -> float:
        return self._hands.finger.time if self._hands else self._controller.box.clock.now()

    def _bell_is_out(self) -> bool:
        """On a lane each stroke is played by itself. A real lane senses nothing to play."""
        box = self._controller.box
        if box.lane:
            return bool(self._hands and self._controller.takes_a_pull and not box.between_strokes)
        return self._controller.phase == "pulling"

    def _bell(self) -> float:
        """The bell's place in the layout's millimetres. A real cord has its own calibration."""
        if self._hands:
            return self._hands.bell_mm
        box = self._controller.box
        cord, position = box.config.cord, box.inputs.position
        places = zip(cord.slots, SLOT_MM.values(), strict=True)
        count, mm = min(places, key=lambda place: abs(place[0] - position))
        return max(mm + (position - count) * SLOT_PITCH / cord.pitch, 0)

    def _ring(self, slot: str) -> None:
        ring = Ring(self._controller.told_slot(slot) or UNSET)
        self._streams.ring(ring)
        if self._controller.takes_a_pull:
            if not self._running:
                self._send(over=False)
            at = self._now() if self._hands else self._sounded_at(slot)
            self._streams.frame(PullFrame(at=round(at, 4), ring=ring))

    def _sounded_at(self, slot: str) -> float:
        """When a real bell has sounded, from its strike and the cord's speed.

        The encoder alone would be out by up to a count, which is 40 ms of an even pull.
        """
        challenge = self._controller.challenge
        if not (challenge and challenge.records and len(challenge.records[-1].path) > _SPEED_STEPS):
            return self._now()
        record = challenge.records[-1]
        cord = record.layout
        (then, _), (now, _) = record.path[-1 - _SPEED_STEPS], record.path[-1]
        step = (now - then) / _SPEED_STEPS
        struck = next((t for t, at in record.strikes if slot_near(cord, at, WINDOW) == slot), now)
        sounded = struck + step * cord.pitch * TOUCH_TO_RING / SLOT_PITCH
        return min(max(sounded, now - 2 * step), now + step)

    def _cord_moved(self, _: Cord) -> None:
        if self._controller.takes_a_pull:
            self._moved_at = self._controller.box.clock.now()
            self._plan(max(self._sent_at + _CLOSEST_SECONDS - self._now(), 0))

    def _box_changed(self, _: BoxChanged) -> None:
        if self._running or self._bell_is_out():
            self._update()
        if self._challenge is not self._controller.challenge:
            self._challenge = self._controller.challenge
            self._streams.forget_frames()

    def _plan(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if self._timer and self._timer.when() <= loop.time() + seconds:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(seconds, self._beat)

    def _beat(self) -> None:
        self._timer = None
        # A frame promises that every earlier ring has been sent, so the box catches up first.
        self._runner.step()
        if not self._runner.runtime.stopping:
            self._update()

    def _update(self) -> None:
        controller, finger = self._controller, self._hands and self._hands.finger
        held = finger and (finger.backlog or finger.waiting)
        moving = held or controller.box.clock.now() < self._moved_at + _LINGER_SECONDS
        if self._bell_is_out() or (controller.takes_a_pull and moving):
            self._send(over=False)
        elif self._running:
            self._send(over=True)

    def _send(self, *, over: bool) -> None:
        controller, at = self._controller, self._now()
        if not over:
            self._plan(_BEAT_SECONDS)
            if self._running and at == self._sent_at:
                return  # The finger's clock stands still, so the pages wait too.
        if not self._running and (stroke := controller.box.stroke):
            self._row = stroke.row
        self._running, self._sent_at = not over, at
        frame = _BellFrame(
            row=self._row if controller.box.lane else UNSET,
            at=round(at, 4),
            bell=round(self._bell(), 1),
            leds="" if controller.shows_secret else controller.rgb.hex(),
            counts=controller.phase == "pulling",
            over=over,
            goal=round(self._hands.finger.goal, 1) if self._hands else UNSET,
        )
        self._streams.frame(frame)
