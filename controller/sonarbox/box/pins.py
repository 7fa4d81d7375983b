"""Moves the pins, and keeps them from pinching. No other code switches the servo rail."""

from collections import deque
from collections.abc import Iterable
from math import inf
from typing import Literal

from sonarbox.box.config import Servos
from sonarbox.box.inputs import Inputs
from sonarbox.box.signals import Command, Pulse, Rail, Servo, SwitchName
from sonarbox.rules.errors import Reason, Refusal
from sonarbox.rules.reef import PLACES, ROWS, slot_name

#: What the pins need before they may rise.
Need = Literal["box", "supply", "bell", "lid"]
#: "falling" is the way straight down, with the lid open.
_Motion = Literal["still", "sweeping", "falling", "jogging"]
#: "flickered": the rail is on, but its supply has had a gap.
_Power = Literal["off", "on", "flickered"]

NO_SERVOS = Reason(
    "no-servos", "The servos cannot move. Switch on their supply, or mend the box's fault."
)
MAY_PINCH = Reason(
    "may-pinch", "A pin rises only with the bell at home and the lid shut. See to both."
)

_SWITCH_OF: dict[Need, SwitchName] = {"supply": "supply", "bell": "home", "lid": "lid"}
HALF = 0.5
#: The rail's capacitor charges before the first servo moves.
_RAIL_SECONDS = 0.02
#: The rail stays on this long after the last step, so that a slow servo is not cut off on its way.
#: Those of the earlier steps keep their pulses, and have the steps after theirs to finish in.
_SETTLE_SECONDS = 0.07
#: How long to wait before a switch that is still bouncing is looked at again.
_DOUBT_SECONDS = 0.02
#: Half-stroke steps allowed for one move of `jog`, which may be a whole stroke from a cold start.
_JOG_STEPS = 3


class Pins:
    """Plans the servo commands, so that every change sounds the same, whatever the reef.

    A change is two sweeps over all pins, a group at a time: to half height, and then each to its
    place. So each pin travels half a stroke twice, at the same moments, whatever its start and end.
    The rail is on only while something moves.

    The interlock is here. A reef rises only while nothing is `missing`, and drops by itself if
    something goes missing on the way up. With the lid open all pins go straight down.
    """

    #: Row 4 goes first, since that is where the bell is when a pull ends.
    _ORDER = tuple(slot_name(row, place) for row in reversed(ROWS) for place in PLACES)

    def __init__(self, servos: Servos, inputs: Inputs) -> None:
        self._inputs = inputs
        self.move_as(servos)
        #: The reef that stands, or will once the change is over. None after a drop.
        self.target: frozenset[str] | None = None
        self.deadline = inf
        #: How many reefs have been set.
        self.raisings = 0
        self._may_ring: dict[str, int] = {}
        self._motion: _Motion = "still"
        self._power: _Power = "off"
        #: How many half-stroke steps of the change have begun, and how long the last one takes.
        self._step, self._step_seconds = 0, 0.0
        self._sinking: tuple[str, ...] = ()
        self._jogs: deque[Servo | Pulse] = deque()

    @property
    def moving(self) -> bool:
        return self._motion != "still"

    @property
    def may_ring(self) -> dict[str, int]:
        """The slots where a pin may be high enough to ring, each with its count of `raisings`.

        It is the same for every reef, so whatever follows from it gives nothing away.
        """
        return self._may_ring

    @property
    def seconds(self) -> float:
        """How long a change takes."""
        return _RAIL_SECONDS + self._steps * self._pace + _SETTLE_SECONDS

    @property
    def missing(self) -> list[Need]:
        """What keeps the pins from rising."""
        if not self._inputs.connected:
            return ["box"]
        return [need for need, switch in _SWITCH_OF.items() if not self._inputs.steady(switch)]

    def move_as(self, servos: Servos) -> None:
        """Set how many servos move together, and how fast. The pins must be still."""
        size, order = servos.at_once, self._ORDER
        self._groups = [order[first : first + size] for first in range(0, len(order), size)]
        self._steps = 2 * len(self._groups)
        self._pace = servos.step_seconds

    def set(self, reef: frozenset[str], now: float) -> bool:
        """Begin to raise a reef, unless something is `missing`. Return whether it has begun.

        Every pin moves even if this reef stands already: silence would tell.
        """
        if self.missing:
            return False
        self.raisings += 1
        self._sweep(reef, now)
        return True

    def show(self, reef: frozenset[str], now: float) -> None:
        """Raise a reef that has been revealed, for anyone who wants to look."""
        self.set(reef, now)

    def slot_on(self, pin: str) -> str:
        """The slot of the reef that a pin stands for."""
        return pin

    def lower(self, now: float) -> None:
        """Take all pins down, wherever they were left."""
        self._sweep(None, now)

    def drop(self, now: float) -> None:
        """Take a reef down. Even one without a single pin is dropped, or the silence would tell."""
        if self.target is not None:
            self.lower(now)

    def jog(self, moves: Iterable[Servo | Pulse], now: float, *, watched: bool = False) -> None:
        """Make these moves one at a time, or raise `Refusal`. The pins must be still.

        Only a calibration is `watched`, with the lid open. The servo is released afterwards, since
        one that is blocked heats fast.
        """
        jogs, missing = deque(moves), self.missing
        if "box" in missing or "supply" in missing:
            raise Refusal(NO_SERVOS)
        highest = max((move.height or 0) if isinstance(move, Servo) else 1 for move in jogs)
        # Half height is clear of the bell, but not of a finger.
        meets_bell = "bell" in missing and highest > HALF
        meets_finger = "lid" in missing and highest > 0 and not watched
        if meets_bell or meets_finger:
            raise Refusal(MAY_PINCH)
        self._motion, self._jogs, self.deadline = "jogging", jogs, now

    def guard(self, now: float) -> None:
        """Drop a reef that is on its way up, if an interlock has opened."""
        if self.target is not None and self._motion == "sweeping" and self.missing:
            self.lower(now)

    def forget(self) -> None:
        """The driver has released the servos and cut the rail by itself."""
        self.target, self._power, self._sinking = None, "off", ()
        self._come_to_rest()

    def interrupt(self, now: float) -> None:
        """The supply has flickered or gone. Let go at once, and begin the change again.

        Otherwise every servo that has missed its move would start when the supply comes back.
        """
        if self._power != "off":
            self.deadline, self._power = now, "flickered"

    def postpone(self, t: float) -> None:
        """The last commands reach their servos only at `t`, and need their whole time from then."""
        if self._power == "on":
            self.deadline = max(self.deadline, t + self._step_seconds)

    def step(self, now: float) -> list[Command]:
        """The commands that are due."""
        if now < self.deadline:
            return []
        supply, lid_shut = self._inputs.level("supply"), self._inputs.level("lid")
        if supply is False:
            self._come_to_rest()
            return self._let_go()
        if self._power == "flickered":
            self._start_over(now)
            return self._let_go()
        if supply is None or lid_shut is None:
            self.deadline = now + _DOUBT_SECONDS
            return []
        if self._power == "off":
            self._power = "on"
            self._wait(now, _RAIL_SECONDS)
            return [Rail(True)]
        for pin in self._sinking:
            self._may_ring.pop(pin, None)
        if self._jogs:
            self._wait(now, _JOG_STEPS * self._pace)
            return [self._jogs.popleft()]
        if self._motion == "jogging" or self._step >= self._steps:
            self._come_to_rest()
            return self._let_go()
        if not lid_shut and self._motion == "sweeping":
            self.target, self._motion, self._step = None, "falling", 0
        return self._move_group(now)

    def _sweep(self, target: frozenset[str] | None, now: float) -> None:
        # The sweep to half height is the same for every target, so one that is under way goes on.
        if self._motion != "sweeping" or self._step > len(self._groups):
            self._step = 0
        if self._motion == "still":
            self.deadline = now
        self.target, self._motion = target, "sweeping"
        self._jogs.clear()

    def _move_group(self, now: float) -> list[Command]:
        falling = self._motion == "falling"
        steps = 2 if falling else 1
        sweep, index = divmod(self._step // steps, len(self._groups))
        group = self._groups[index]
        self._step += steps
        settling = _SETTLE_SECONDS if self._step >= self._steps else 0
        # Counted from now, so that a late step never lets two groups move together.
        self._wait(now, steps * self._pace + settling)
        if sweep and self.target is not None:
            self._sinking = ()
            self._may_ring.update(dict.fromkeys(group, self.raisings))
        else:
            self._sinking = group
        if sweep or falling:
            return [Servo(pin, float(self.slot_on(pin) in (self.target or ()))) for pin in group]
        return [Servo(pin, HALF) for pin in group]

    def _wait(self, now: float, seconds: float) -> None:
        self.deadline, self._step_seconds = now + seconds, seconds

    def _start_over(self, now: float) -> None:
        self.deadline, self._step = now + _DOUBT_SECONDS, 0
        if self._motion == "falling":
            self._motion = "sweeping"

    def _come_to_rest(self) -> None:
        self._motion, self.deadline = "still", inf
        self._jogs.clear()

    def _let_go(self) -> list[Command]:
        """Release the servos, and cut the rail."""
        was_off = self._power == "off"
        self._power, self._sinking = "off", ()
        return [] if was_off else [*(Servo(pin, None) for pin in sorted(self._ORDER)), Rail(False)]
