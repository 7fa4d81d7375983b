"""Puts a trace through the same debouncing and judges as a live run, with no box there."""

from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import Any

from msgspec import ValidationError, convert
from msgspec.structs import replace

from sonarbox.box.box import Box
from sonarbox.box.clock import VirtualClock
from sonarbox.box.config import Config
from sonarbox.box.signals import Command, Event, Rail, Servo
from sonarbox.box.trace import FORMAT, read_trace
from sonarbox.rig.checks import Check, Label, Run
from sonarbox.rig.diagnosis import contacts, judge_all, sensitivity
from sonarbox.rig.diagnosis.eyes import LEDS
from sonarbox.rig.recorder import Act, Hardware, Recorder, Sighting, sightings
from sonarbox.rules.errors import BadInput
from sonarbox.rules.reef import SLOTS

_EVENTS = ("cord", "switch", "strike", "markers", "lost", "ready")
_EVENT: Any = Event


class _Tape:
    """A driver that plays back a trace's events."""

    def __init__(self) -> None:
        self.events: list[Event] = []

    def open(self, wake: Callable[[], None]) -> None:
        pass

    def send(self, command: Command) -> None:
        pass

    def poll(self) -> list[Event]:
        events, self.events = self.events, []
        return events

    def deadline(self) -> float:
        return inf

    def fileno(self) -> int | None:
        return None

    def close(self) -> None:
        pass


class _Replay:
    def __init__(self, config: Config) -> None:
        self._tape, self._clock = _Tape(), VirtualClock()
        self.box = Box(self._tape, self._clock, config)
        self._raised: set[str] = set()
        self._rail = False
        self.on_model: bool | None = None
        self.label = Label()
        self.recorder = Recorder(self.box)

    def take(self, line: dict[str, Any]) -> None:
        kind = line["kind"]
        if kind in _EVENTS:
            self._tape.events.append(convert(line, _EVENT))
            self._poll_at(line["t"])
        elif kind == "rail":
            self._rail = convert(line, Rail).on
        elif kind == "rig":
            self.on_model = convert(line, Hardware).model
        elif kind == "label":
            self.label = convert(line, Label)
        elif kind == "seen":
            self.recorder.seen.append(convert(line, Sighting))
        elif kind == "servo":
            self._servo(convert(line, Servo))
        elif kind == "hands":
            self._poll_at(line["t"])
            self.recorder.begin(convert(line, Act), frozenset(self._raised), moving=self._rail)
        elif kind == "done":
            # Times are rounded, and this must not come just short of a sensor's settling.
            self._poll_at(line["t"] + 1e-5)
            self.recorder.finish()

    def end(self) -> None:
        """Let the last edge of a switch settle."""
        self._poll_at(self._clock.time + 1)

    def _poll_at(self, t: float) -> None:
        self._clock.time = t
        self.box.poll()

    def _servo(self, servo: Servo) -> None:
        if servo.pin not in SLOTS:
            raise ValidationError(f"{servo.pin[:20]!r} is no slot")
        if servo.height == 1:
            self._raised.add(servo.pin)
        elif servo.height is not None:
            self._raised.discard(servo.pin)


def replay(path: Path, config: Config | None = None) -> Run:
    """Judge the parts from a trace. A `config` replaces the calibration that the trace holds."""
    lines = read_trace(path)
    number, first = next(lines, (1, {}))
    if first.get("kind") != "trace" or first.get("format") not in range(1, FORMAT + 1):
        raise BadInput(
            f"{path}, line {number}: this is no trace of format 1 to {FORMAT}. "
            "Make one with sonarbox verify --trace."
        )
    try:
        recorded = convert(first.get("config"), Config)
        config = replace(config, box=recorded.box) if config else recorded
        tape = _Replay(config)
        for number, line in lines:  # noqa: B007
            tape.take(line)
        tape.end()
    except (ValidationError, OverflowError) as error:
        raise BadInput(f"{path}, line {number}: the trace is damaged. {error}.") from None
    seen = tape.recorder.seen
    checks = judge_all(seen, config)
    if not sightings(seen, "leds"):
        # The verdict is of what the trace holds, and one of an earlier format holds no look.
        checks = [check for check in checks if check.name != LEDS]
    if tape.box.ready:
        checks += [check for check in contacts.judge_supply(tape.box) if check.failed]
    if lost := tape.box.lost:
        message = f"The box could not be reached ({lost.part})."
        checks.append(Check("run", "the whole run", "failed", message, lost.cure))
    run = Run(config, {"Trace": path.name, "Driver": recorded.box}, checks, seen)
    by_model = recorded.box == "sim" or any(one.by == "model" for one in seen)
    run.on_model, run.scope = by_model or tape.on_model, "the parts in a trace"
    run.label, run.sensitivity = tape.label, sensitivity(seen, config)
    return run
