"""Records what the hands were asked to do and what the sensors felt, live or from a trace."""

from itertools import pairwise
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from sonarbox.box.box import Box
from sonarbox.box.dimensions import MM_PER_COUNT
from sonarbox.box.hands import Button
from sonarbox.box.pull import RINGING_SECONDS, WINDOW, PullRecord, slot_near
from sonarbox.box.signals import Cord, Event, Strike, Switch, SwitchName
from sonarbox.rules.reef import BELL_ORDER

#: Who did an act. The model's hands work the sensors just as a person's do.
Source = Literal["model", "winch", "person", "injected"]
ActKind = Literal["pull", "return", "place", "lift", "shut", "go", "repair"]


class Act(Struct, frozen=True, omit_defaults=True):
    """One thing that hands were asked to do, as a trace stores it."""

    do: ActKind
    by: Source
    markers: frozenset[Annotated[str, Meta(pattern="^r[1-4]s[1-4]$")]] = frozenset()
    #: Where a pull stops short of the end.
    to_mm: float | None = None


class Hardware(Struct, frozen=True):
    """What a trace says of the rig: whether the driver ran on the model of the box."""

    model: bool


class PullResult(Struct, frozen=True, kw_only=True):
    """One pull of the bell, out and back, as it was sensed. Positions are in encoder counts."""

    t: float
    by: Source
    #: The pins that were commanded to stand.
    pins: frozenset[str]
    #: The hands were to pull all the way.
    whole: bool
    #: The slots that the hands pulled the bell past, if the pins were still.
    passed: tuple[str, ...]
    #: For each slot that was passed slowly enough to tell: whether it rang.
    heard: dict[str, bool]
    #: Where each pulse of the strike sensor came, and where each ring began.
    strikes: tuple[int, ...]
    ring_starts: tuple[int, ...]
    #: In mm/s, at each slot that the bell passed.
    speeds: tuple[float, ...]
    travel: int
    #: A lane has none, and so measures neither `speeds` nor `travel`.
    has_encoder: bool = True
    left_home: bool
    reached_end: bool
    #: The switches that were closed before it.
    before: frozenset[str]
    back_home: bool = False
    #: The slots that rang on the way back.
    rang_back: frozenset[str] = frozenset()

    @property
    def rings(self) -> list[str]:
        """The slots at which the bell was heard, in the order that it passed them."""
        return [slot for slot, rang in self.heard.items() if rang]

    @property
    def surprises(self) -> list[str]:
        """The slots that rang with their pin commanded down, or were silent with it up."""
        return [slot for slot, rang in self.heard.items() if rang != (slot in self.pins)]


class Reading(Struct, frozen=True):
    """What should have been closed after an act, and what was: slots, or a switch's name.

    A button that was closed before its press and stayed so is felt as "held".
    """

    t: float
    by: Source
    part: Literal["markers", "lid", "go", "repair"]
    asked: frozenset[str]
    felt: frozenset[str]


class Sighting(Struct, frozen=True):
    """What the operator saw of one picture on the LEDs, or of one pattern of pins."""

    t: float
    by: Source
    part: Literal["leds", "pins"]
    #: The picture's name, or the slots whose pins were commanded up.
    shown: str
    #: The places that looked wrong.
    odd: tuple[str, ...]


Observation = PullResult | Reading | Sighting


class Recorder:
    """Turns the events between `begin` and `finish` of each act into an entry of `seen`."""

    def __init__(self, box: Box) -> None:
        self.seen: list[Observation] = []
        self._box = box
        self._events: list[Event] = []
        self._act = Act("shut", "model")
        self._t, self._from = 0.0, 0
        self._before: frozenset[str] = frozenset()
        self._pins: frozenset[str] = frozenset()
        self._moving = False
        self._out: PullResult | None = None
        box.bus.subscribe(Event, self.take)

    def take(self, event: Event) -> None:
        self._events.append(event)

    def begin(self, act: Act, pins: frozenset[str], *, moving: bool) -> None:
        """Start an act, with these pins commanded up. Pins that are `moving` cannot be judged."""
        self._moving = moving
        inputs = self._box.inputs
        self._events.clear()
        self._act, self._pins, self._t = act, pins, self._box.clock.now()
        self._before = self._closed()
        self._from = 0 if "home" in self._before else inputs.position

    def finish(self) -> None:
        """End the act. A pull is recorded once the bell has come back."""
        act, inputs = self._act, self._box.inputs
        if act.do == "pull":
            self._out = self._way_out()
        elif act.do == "return":
            if self._out:
                self.seen.append(self._way_back(self._out))
            self._out = None
        elif act.do == "place":
            self.seen.append(Reading(self._t, act.by, "markers", act.markers, inputs.markers))
        elif act.do == "go" or act.do == "repair":
            pressed = {it for it in get_args(Button) if self._edge(it, True)} - self._closed()
            felt = frozenset({"held"} if act.do in self._before & self._closed() else pressed)
            self.seen.append(Reading(self._t, act.by, act.do, frozenset({act.do}), felt))
        else:
            asked = frozenset({"lid"} if act.do == "shut" else ())
            self.seen.append(Reading(self._t, act.by, "lid", asked, self._closed() & {"lid"}))

    def _closed(self) -> frozenset[str]:
        return frozenset(name for name, closed in self._box.inputs.closed.items() if closed)

    def _edge(self, name: SwitchName, closed: bool) -> bool:
        edges = (event for event in self._events if isinstance(event, Switch))
        return any(edge.name == name and edge.closed == closed for edge in edges)

    def _way_out(self) -> PullResult:
        layout, act = self._box.config.cord, self._act
        record = PullRecord(layout)
        for event in self._events:
            record.take(event)
            # From here on the pins drop, and their rattle means nothing.
            if record.farthest >= layout.slots[0] and record.over:
                break
        furthest = max((count - self._from for _, count in record.path), key=abs, default=0)
        reach = layout.end if act.to_mm is None else act.to_mm / MM_PER_COUNT
        listening = self._box.config.fitted.strike and act.by != "injected" and not self._moving
        has_encoder = "encoder_a" in self._box.config.wires
        return PullResult(
            t=self._t,
            by=act.by,
            pins=self._pins,
            whole=act.to_mm is None,
            passed=() if self._moving else BELL_ORDER[: sum(at < reach for at in layout.slots)],
            heard=record.heard() if listening else {},
            strikes=tuple(where for _, where in record.strikes),
            ring_starts=_ring_starts(record),
            speeds=_speeds(record) if has_encoder else (),
            travel=furthest if has_encoder else 0,
            has_encoder=has_encoder,
            left_home=self._edge("home", False),
            reached_end=record.end is not None,
            before=self._before,
        )

    def _way_back(self, out: PullResult) -> PullResult:
        rang, position, last = set(), out.travel, -RINGING_SECONDS
        # A pull that was cut short comes back while the pins still rattle.
        for event in self._events if out.reached_end and out.heard else ():
            if isinstance(event, Cord):
                position = event.count
            elif isinstance(event, Strike):
                slot = slot_near(self._box.config.cord, position, WINDOW)
                if slot and event.t - last > RINGING_SECONDS:
                    rang.add(slot)
                last = event.t
        return replace(out, back_home=self._box.inputs.closed["home"], rang_back=frozenset(rang))


def _ring_starts(record: PullRecord) -> tuple[int, ...]:
    pulses = pairwise([(-RINGING_SECONDS, 0), *record.strikes])
    return tuple(at for (before, _), (t, at) in pulses if t - before >= RINGING_SECONDS)


def _speeds(record: PullRecord) -> tuple[float, ...]:
    reach = round(record.layout.pitch / 4)
    speeds = []
    for at in record.layout.slots:
        near, gone = record.passed_at(at - reach), record.passed_at(at + reach)
        if near is not None and gone is not None:
            speeds.append(2 * reach * MM_PER_COUNT / max(gone - near, 1e-3))
    return tuple(speeds)


def sensed_pulls(seen: list[Observation]) -> list[PullResult]:
    """The pulls that were not injected, since an injected input is no proof of its sensor."""
    return [one for one in seen if isinstance(one, PullResult) and one.by != "injected"]


def readings(seen: list[Observation], part: str) -> list[Reading]:
    """The readings of one part that were not injected."""
    return [r for r in seen if isinstance(r, Reading) and r.part == part and r.by != "injected"]


def sightings(seen: list[Observation], part: str) -> list[Sighting]:
    """Each look at the LEDs, or at the pins."""
    return [one for one in seen if isinstance(one, Sighting) and one.part == part]
