"""The one model of the physical box. It sits behind every driver, and commands have effects in it.

Its noise is assumed, not measured. Each source has its own seeded stream, so a run repeats exactly,
and a reef's rings shift no other timing.
"""

import heapq
from collections.abc import Callable
from itertools import count
from math import inf
from random import Random

from sonarbox.box.clock import Clock
from sonarbox.box.config import Config
from sonarbox.box.dimensions import PIN_REACHES_BELL, PIN_STROKE, SLOT_MM, WINCH_SPEED
from sonarbox.box.pinout import SERVO_CHANNEL, SLOT_LED, marker_bits
from sonarbox.box.signals import SWITCHES, Cord, Event, Markers, Strike, Switch, SwitchName
from sonarbox.mock.carriage import Carriage, Landmark
from sonarbox.mock.chain import LedsAsBuilt
from sonarbox.mock.faults import Faults
from sonarbox.mock.servos import ServoBank

STRIKE_LATE = 0.005
STRIKE_CHATTER = (0.003, 0.040)
STRIKE_MISSED = 0.01
FALSE_STRIKE_IN_TURN = 0.25
BOUNCE = 0.010
#: The share of its steps that the encoder loses on a slipping cord.
SLIP = 0.15
#: The share of its moves in which a flaky pin stays down.
FLAKY = 0.25
#: The bell has to swing clear of a pin before the pin can ring it again.
_SWING_MM = 5.0


class Model:
    """The simulated physical box: servos, pins, bell, cord, switches, markers and faults."""

    def __init__(
        self,
        clock: Clock,
        faults: Faults | None = None,
        seed: int = 0,
        config: Config | None = None,
    ) -> None:
        self.clock = clock
        self.faults = faults or Faults()
        self.seed = seed
        self.servos = ServoBank()
        #: The model's own time. It trails the clock until `catch_up`.
        self.time = clock.now()
        self.rail_on = False
        self.winch_power = 0.0
        self.markers: frozenset[str] = frozenset()
        self.count = 0
        #: The share of its releases at which a pin fires the strike sensor a second time.
        self.release_strikes = 0.0
        #: The share of its strikes that the sensor misses.
        self.missed_strikes = STRIKE_MISSED
        #: The pins that stood when the bell last went out past a reef.
        self.met: set[str] = set()
        #: Each is given the slot whenever the bell really rings, which is when a pin lets it go.
        self.ears: list[Callable[[str], None]] = []
        #: Where each contact really stands, whatever its wire says.
        self.contacts: dict[SwitchName, bool] = {}
        self._changes = dict.fromkeys(SWITCHES, 0)
        # A stream for each source, so that the reef's noise never shifts any other timing.
        self._noise = {source: Random(f"{seed} {source}") for source in _SOURCES}
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()
        self._events: list[Event] = []
        self._rung: str | None = None
        #: The pins that hold the bell back, and the way that it went when it touched each.
        self._holding: dict[str, int] = {}
        self._rattling = False
        #: The flaky pins that stay down, until their servos are next sent somewhere.
        self._balking: set[str] = set()
        self.build_as(config or Config())

    def build_as(self, config: Config) -> None:
        """Become a box of this layout, with its bell at home. It lacks what the config lacks."""
        self.config = config
        self.carriage = Carriage(config.travel_mm, self._passed)
        self.chain = LedsAsBuilt(config.leds)
        self._is_lane = config.layout == "lane"
        self.contacts = {name: name in ("home", "lid", "supply") for name in SWITCHES}
        self._wires = {name: self._reads(name) for name in SWITCHES}
        self._power()

    # What a driver does to the box

    def pulse(self, channel: int, micros: int | None) -> None:
        t = self.catch_up()
        if micros not in (None, self.servos.pulses[channel]):
            self._balk(channel)
        self.servos.pulse(channel, micros, t)
        self._start_rattle()

    def rail(self, on: bool) -> None:
        self.catch_up()
        self.rail_on = on
        self._power()

    def leds(self, rgb: bytes) -> None:
        """Take colours in the order of the chain's wire."""
        self.chain.shift_in(rgb)

    def winch(self, power: float) -> None:
        t = self.catch_up()
        if power:
            self.carriage.glide(
                self.carriage.travel if power > 0 else 0, abs(power) * WINCH_SPEED, t
            )
        elif self.winch_power:
            self.carriage.stop(t)
        self.winch_power = power

    # What a driver gets from it

    def advance(self) -> list[Event]:
        """Run the model up to now, and return the raw events since the last call."""
        self.catch_up()
        events, self._events = self._events, []
        return events

    def deadline(self) -> float:
        if self._events:
            return self.time
        return min(self.carriage.due, self._agenda[0][0] if self._agenda else inf)

    def inputs(self) -> list[Event]:
        """The state of every input, as events."""
        t = self.catch_up()
        switches = (Switch(t, name, closed) for name, closed in self._wires.items())
        return [Cord(t, self.count), Markers(t, self._marker_bits()), *switches]

    # What the world does to it, at the model's own time

    def catch_up(self) -> float:
        """Run everything that is due by the clock, and return the time."""
        now, carriage, agenda = self.clock.now(), self.carriage, self._agenda
        while True:
            planned = agenda[0][0] if agenda else inf
            soonest = min(planned, carriage.due)
            if soonest > now:
                break
            self.time = max(soonest, self.time)
            if planned <= carriage.due:
                heapq.heappop(agenda)[2]()
            else:
                carriage.step()
        self.time = now
        return now

    def after(self, seconds: float, happening: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (self.time + seconds, next(self._order), happening))

    def switch(self, name: SwitchName, closed: bool) -> None:
        """Open or close a switch, with contact bounce."""
        self.contacts[name] = closed
        if name == "supply":
            self._power()
        reads = self._reads(name)
        change = self._changes[name] = self._changes[name] + 1

        def edge(level: bool) -> Callable[[], None]:
            return lambda: self._edge(name, level) if self._changes[name] == change else None

        if reads == closed and self._wires[name] != reads:
            rng = self._noise["bounce"]
            moments = sorted(rng.uniform(0, BOUNCE) for _ in range(2 * rng.randrange(3)))
            for index, moment in enumerate(moments):
                self.after(moment, edge(reads == bool(index % 2)))
        self._edge(name, reads)

    def lay(self, markers: frozenset[str]) -> None:
        self.markers = markers
        self._events.append(Markers(self.time, self._marker_bits()))

    # What a test may see

    @property
    def rgb(self) -> bytes:
        """The 32 LEDs of the readouts, as a person sees them."""
        seen = self.chain.readouts
        for slot in self.faults.slots("led-dead"):
            at = 3 * SLOT_LED[slot]
            seen = seen[:at] + bytes(3) + seen[at + 3 :]
        return seen

    @property
    def lit_cells(self) -> frozenset[tuple[int, int]] | None:
        return self.chain.lit_cells

    def height(self, slot: str) -> float:
        """The height of a pin, from 0 (down) to 1 (up)."""
        if slot in self._balking or slot in self.faults.slots("pin-stuck-down"):
            return 0
        if slot in self.faults.slots("pin-stuck-up"):
            return 1
        turned = self.servos.position(SERVO_CHANNEL[self.faults.wired_as(slot)], self.time)
        return 1 - turned if slot in self.faults.slots("pin-reversed") else turned

    def stands(self, slot: str) -> bool:
        return self.height(slot) * PIN_STROKE >= PIN_REACHES_BELL

    @property
    def standing(self) -> frozenset[str]:
        return frozenset(filter(self.stands, self.config.servo_names))

    @property
    def bell_mm(self) -> float:
        return self.carriage.mm(self.time)

    def _balk(self, channel: int) -> None:
        flaky = self.faults.slots("pin-flaky")
        self._balking &= flaky
        for slot in flaky:
            if SERVO_CHANNEL[self.faults.wired_as(slot)] == channel:
                balks = self._noise["flaky"].random() < FLAKY
                (self._balking.add if balks else self._balking.discard)(slot)

    def _reads(self, name: SwitchName) -> bool:
        if name not in self.config.wires:
            return False
        if name == "lid" and "lid-stuck" in self.faults:
            return True
        dead = f"{name}-dead" in self.faults or name in self.faults.slots("button-dead")
        return self.contacts[name] and not dead

    def _edge(self, name: SwitchName, closed: bool) -> None:
        if closed != self._wires[name]:
            self._wires[name] = closed
            self._events.append(Switch(self.time, name, closed))

    def _marker_bits(self) -> int:
        felt = self.markers - self.faults.slots("marker-dead") | self.faults.slots("marker-stuck")
        return marker_bits(felt)

    def _power(self) -> None:
        supplied = self.contacts["supply"] and "supply-dead" not in self.faults
        # A lane has no rail switch.
        self.servos.power(supplied and (self.rail_on or self._is_lane), self.time)
        self._start_rattle()

    def _passed(self, landmark: Landmark, way: int, t: float) -> None:
        if landmark.kind == "count":
            if self._rung and abs(landmark.mm - SLOT_MM[self._rung]) > _SWING_MM:
                self._rung = None
            slips = "cord-slips" in self.faults and self._noise["slip"].random() < SLIP
            if not (slips or self._is_lane):
                self.count += -way if "encoder-reversed" in self.faults else way
                self._events.append(Cord(self.time, self.count))
        elif landmark.kind == "slot":
            self._meet(landmark.slot, way)
        elif landmark.kind == "let-go" or landmark.kind == "let-go-back":
            if self._holding.get(landmark.slot) == way:
                del self._holding[landmark.slot]
                for ear in self.ears:
                    ear(landmark.slot)
                if self._noise["release"].random() < self.release_strikes:
                    self._chatter()
        elif landmark.kind == "turn":
            if self._noise["turn"].random() < FALSE_STRIKE_IN_TURN:
                self._chatter()
        else:
            self.switch(landmark.kind, way == (1 if landmark.kind == "end" else -1))

    def _meet(self, slot: str, way: int) -> None:
        if way > 0 and self.stands(slot):
            self.met.add(slot)
        elif way > 0 and self.standing:
            self.met.discard(slot)
        # A bell that backs away from a pin before it lets go does not sound.
        if self._holding.pop(slot, None) is None and self.stands(slot):
            self._holding[slot] = way
        missed = self._noise["miss"].random() < self.missed_strikes
        if slot == self._rung or not self.stands(slot):
            return
        self._rung = slot
        if not missed:
            self._chatter()

    def _chatter(self) -> None:
        rng = self._noise["chatter"]
        late, lasts = rng.uniform(0, STRIKE_LATE), rng.uniform(*STRIKE_CHATTER)
        for moment in (0, rng.uniform(0, lasts), lasts):
            self.after(late + moment, self._strike)

    def _strike(self) -> None:
        if not ("strike-dead" in self.faults or self._is_lane):
            self._events.append(Strike(self.time))

    def _start_rattle(self) -> None:
        if not self._rattling and self.servos.still_at > self.time:
            self._rattling = True
            self.after(self._noise["rattle"].uniform(0.02, 0.06), self._rattle)

    def _rattle(self) -> None:
        """Trigger the strike sensor, as the noise of moving servos does."""
        self._rattling = False
        if self.servos.still_at > self.time:
            self._strike()
            self._start_rattle()


_SOURCES = ("bounce", "slip", "turn", "miss", "chatter", "rattle", "flaky", "release")
