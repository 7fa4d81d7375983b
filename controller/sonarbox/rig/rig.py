"""The rig, which `verify`, `doctor`, `calibrate` and the pytest fixture all work a box with."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from math import inf
from random import Random
from typing import Literal, TypeVar, cast
from unicodedata import normalize

from sonarbox.box.box import Box
from sonarbox.box.dimensions import LANE_TRAVEL_MM, SLOT_MM, TRAVEL_MM
from sonarbox.box.hands import Button, Hands
from sonarbox.box.lane import NUDGE_SECONDS
from sonarbox.box.signals import Lost, Pulse, Servo, Winch
from sonarbox.box.trace import Trace
from sonarbox.modes import make_runtime
from sonarbox.modes.loan import Loan
from sonarbox.modes.prompt import Prompt as PromptMode
from sonarbox.rig.hands import Input, InputSources
from sonarbox.rig.operator import Eyes, Person, Prompt, StandIn
from sonarbox.rig.recorder import Act, ActKind, Hardware, PullResult, Recorder, Sighting
from sonarbox.rules.reef import row_of
from sonarbox.store.journal import Journal
from sonarbox.table.runtime import Runtime
from sonarbox.table.table import Table

T = TypeVar("T")
#: Slow enough for the strike sensor to tell the slots apart, in mm/s.
PULL_SPEED = 280
RETURN_SPEED = 600
CONNECT_SECONDS = 5.0
#: A Pico that has just been plugged in may take this much longer to say anything at all.
_BOOT_SECONDS = 10.0
#: How long `verify` waits for an act, which leaves a person time to read the prompt.
PATIENCE_SECONDS = 300.0
#: How often a stalled winch and a wish to stop are looked for.
_GLANCE_SECONDS = 0.25
_STRIDE_SECONDS = 0.1
_OWNER = "rig"
_INPUT: dict[ActKind, Input] = {
    "pull": "cord",
    "return": "cord",
    "place": "markers",
    "lift": "lid",
    "shut": "lid",
    "go": "buttons",
    "repair": "buttons",
}


class Halt(Exception):
    """The run cannot go on. The message says why, and `cure` what to do."""

    def __init__(self, message: str, cure: str = "") -> None:
        super().__init__(message)
        self.cure = cure


class Rig:
    """Works a box through its hands, and records what the driver senses.

    Each method blocks until it is done, and raises `Halt` if the box is lost or the run is stopped.
    In the service, call them in an errand of the loan. A guided rig, as for `doctor` and
    `calibrate`, plays no game and never hurries its operator.
    """

    def __init__(
        self, runtime: Runtime, sources: InputSources, seed: int = 0, person: Person | None = None
    ) -> None:
        """`person` answers the questions, where a stand-in does the acts."""
        self.runtime = runtime
        self.box = runtime.box
        self.controller = runtime.controller
        self.sources = sources
        #: Of the reefs that the rig draws.
        self.seed = seed
        #: Whether the driver runs on the model of the box, and not on real hardware.
        self.on_model = not isinstance(sources.operator, Person)
        self.person = sources.operator if isinstance(sources.operator, Person) else person
        self.recorder = Recorder(self.box)
        self._loan = runtime.mode(Loan)
        self._trace: Trace | None = None
        self._stopped: Halt | None = None
        self._lost: Lost | None = None
        if self.person:
            self.person.on_leds = self.light

    @classmethod
    def alone(cls, box: Box, sources: InputSources, seed: int = 0) -> "Rig":
        """A rig with the service's own game loop to itself, on a journal that is never on disk."""
        rig = cls(make_runtime(Table(Journal.in_memory(), Random(seed)), box), sources, seed)
        if sources.guided:
            rig._loan.begin(_OWNER)
        return rig

    def open(self, trace: Trace | None = None, *, keep_still: bool = False) -> None:
        """Connect to the box, unless the service has, and wait until its pins are down.

        A guided rig that is to `keep_still` moves nothing.
        """
        box = self.box
        if trace:
            self._trace, box.tracer = trace, trace.signal
            trace.note(box.clock.now(), "rig", Hardware(self.on_model))
        if not self.runtime.serving:
            self.runtime.open()
        was_ready = box.ready
        # The service opens its rig again after a new config, which loses the box for a moment.
        box.bus.unsubscribe(self._note_lost)
        self._lost = None
        self._await_box()
        box.bus.subscribe(Lost, self._note_lost)
        if self._loan.owner and not (was_ready or keep_still):
            # The loan has begun with no box there.
            box.pins.lower(box.clock.now())
        self.settle()

    def reconnect(self) -> None:
        """Call this after slow work, such as a save: a Pico takes the silence for a lost link."""
        self._loan.run_until(lambda: False, 0.1)
        self._loan.run_until(lambda: self.box.ready, CONNECT_SECONDS)
        self._lost = self.box.lost

    def detach(self) -> None:
        """Stop listening to a box that goes on without this rig."""
        self.box.bus.unsubscribe(self._note_lost)
        self.box.bus.unsubscribe(self.recorder.take)
        self.light(None)

    def close(self) -> None:
        """Of a rig that is `alone`: stop the winch and take the pins down, come what may."""
        box = self.box
        try:
            if box.ready:
                self._loan.begin(_OWNER)
                if box.config.fitted.winch:
                    box.send(Winch(0))
                box.pins.drop(box.clock.now())
                box.run_until(lambda: not box.pins.moving, 3 * box.pins.seconds)
        finally:
            self.runtime.close()
            self.runtime.table.journal.close()

    def stop(self, why: str = "The run was stopped before it was complete.") -> None:
        """End the run at its next safe moment. A signal handler or any thread may call this."""
        self._stopped = Halt(why)
        self.box.clock.wake()

    def wait(self, done: Callable[[], object], seconds: float) -> bool:
        """Run the box until `done()` is true, for at most this long. Return whether it did."""
        clock = self.box.clock
        limit = clock.now() + seconds
        while True:
            came = self._loan.run_until(done, min(_GLANCE_SECONDS, limit - clock.now()))
            if self._stopped or self._lost:
                raise self._stopped or _unreachable(self._lost)
            if came or clock.now() >= limit - 1e-6:
                return came

    def settle(self) -> None:
        """Wait until the pins are still and no input is in doubt."""
        pins, inputs = self.box.pins, self.box.inputs
        self.wait(lambda: not pins.moving and inputs.deadline == inf, 4 * pins.seconds + 2)

    # The operator

    def say(self, text: str, about: tuple[str, ...] = ()) -> None:
        """Tell a person something that needs no answer."""
        if self.person:
            self.person.show(Prompt("note", text, about=about))

    def ask(
        self,
        question: str,
        look: Callable[[Eyes], str] = lambda _: "",
        choices: tuple[str, ...] = ("",),
        do: Callable[[Hands], None] = lambda _: None,
        about: tuple[str, ...] = (),
        step: tuple[int, int] | None = None,
    ) -> str:
        """Return the operator's answer, in lower case and without spaces.

        On mock hardware the stand-in does `do`, and with no person there it answers by `look`.
        """
        operator, person = self.sources.operator, self.person
        if isinstance(operator, StandIn):
            do(operator.hands)
            self.wait(lambda: not operator.hands.busy, inf)
            if person is None:
                return look(operator.eyes)
        assert person
        person.prompt(Prompt("question", question, choices, about, step))
        self._await_operator(lambda: not person.is_awaited)
        return "".join(normalize("NFKC", person.reply or "").lower().split())

    def confirm(
        self, question: str, look: Callable[[Eyes], bool], about: tuple[str, ...] = ()
    ) -> bool:
        """Ask until the answer is yes or no."""

        def yes_or_no(eyes: Eyes) -> str:
            return "y" if look(eyes) else "n"

        reply = ""
        while reply not in ("y", "yes", "n", "no"):
            reply = self.ask(f"{question} [y/n]", yes_or_no, ("y", "n"), about=about)
        return reply.startswith("y")

    def saw(self, part: Literal["leds", "pins"], shown: str, odd: Iterable[str]) -> None:
        """Record what the operator's answers have said of one picture or pattern."""
        now = self.box.clock.now()
        look = Sighting(now, "person" if self.person else "model", part, shown, tuple(odd))
        self.recorder.seen.append(look)
        if self._trace:
            self._trace.note(now, "seen", look)

    def counted(self, tasks: Collection[T]) -> Iterator[T]:
        """Yield each task. Meanwhile a person's prompts say which of how many it is."""
        try:
            for number, task in enumerate(tasks, 1):
                if self.person:
                    self.person.step = (number, len(tasks))
                yield task
        finally:
            if self.person:
                self.person.step = None

    def light(self, rgb: bytes | None) -> None:
        """Show this on the LEDs in place of the game's picture, until it is given None."""
        self.runtime.mode(PromptMode).show(rgb)

    # What hands do

    def pull(self, to_mm: float | None = None, speed: float = PULL_SPEED) -> PullResult:
        """Draw the bell out, to the end or to `to_mm`, and home again."""
        self.draw_out(to_mm, speed)
        if to_mm is None:
            if self._loan.owner:
                self.box.pins.drop(self.box.clock.now())
            self.settle()
        self.draw_home()
        return cast("PullResult", self.recorder.seen[-1])

    def draw_out(self, to_mm: float | None = None, speed: float = PULL_SPEED) -> None:
        """On a lane, this makes the strokes up to the row that `to_mm` lies in."""
        if self.box.lane:
            self._act("pull", lambda hands: self._strokes(hands, to_mm, speed), to_mm=to_mm)
        else:
            self._act("pull", lambda hands: hands.draw(to_mm or TRAVEL_MM, speed), to_mm=to_mm)

    def draw_home(self) -> None:
        """This ends a pull. On a lane, that takes the strokes that are left."""
        self._act("return", self._come_home)

    def place(self, markers: frozenset[str]) -> None:
        """Leave markers on just these seats. With no sensors, they are entered as from the page."""
        if self.box.config.fitted.markers:
            self._act("place", lambda hands: hands.place(markers), markers)
        else:
            self.controller.enter(markers)

    def lid(self, *, shut: bool) -> None:
        self._act("shut" if shut else "lift", lambda hands: hands.lid(shut))

    def press(self, button: Button, seconds: float = 0.1) -> None:
        self._act(button, lambda hands: hands.press(button, seconds))

    def close_interlocks(self, *, markers: bool = False) -> bool:
        """Have the hands put right what would keep the pins down. Return whether they may rise."""
        inputs = self.box.inputs
        if not inputs.closed["home"]:
            self.draw_home()
        if not inputs.closed["lid"]:
            self.lid(shut=True)
        if markers and inputs.markers:
            self.place(frozenset())
        self.settle()
        return not self.box.pins.missing

    # Pins with no game

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Take the pins and the LEDs from the game, unless the box is lent already."""
        borrows = self._loan.owner is None
        if borrows:
            self._loan.begin(_OWNER)
            self.settle()
        yield
        if borrows:
            self._loan.end(_OWNER)
        self.settle()

    def set_pins(self, reef: frozenset[str]) -> None:
        """Raise just these pins, with the bell at home and the lid shut. The box must be lent."""
        pins = self.box.pins
        for _ in range(3):
            if not self.close_interlocks():
                break
            pins.set(reef, self.box.clock.now())
            self.wait(lambda: not pins.moving, 4 * pins.seconds)
            if pins.target is not None:
                return
        raise Halt(f"The pins may not rise. The box waits for: {', '.join(pins.missing)}.")

    def jog(self, moves: Iterable[Servo | Pulse], *, watched: bool = False) -> None:
        """Make single moves, as `Pins.jog` does, or raise its `Refusal`. The box must be lent."""
        pins = self.box.pins
        self.settle()
        pins.jog(moves, self.box.clock.now(), watched=watched)
        self.wait(lambda: not pins.moving, inf)

    def test_pattern(self, pins: frozenset[str], speed: float = PULL_SPEED) -> PullResult:
        """Raise these pins and pull the bell past them. The box must be lent."""
        self.set_pins(pins)
        return self.pull(speed=speed)

    def _await_box(self) -> None:
        box = self.box
        self.wait(lambda: box.ready, CONNECT_SECONDS)
        self.wait(lambda: box.ready or box.lost, _BOOT_SECONDS)
        if not box.ready:
            raise _unreachable(box.lost)

    def _act(
        self,
        kind: ActKind,
        begin: Callable[[Hands], None],
        markers: frozenset[str] = frozenset(),
        to_mm: float | None = None,
    ) -> None:
        box = self.box
        by, hands = self.sources.pick(_INPUT[kind])
        act = Act(kind, by, markers, to_mm)
        if self._trace:
            self._trace.note(box.clock.now(), "hands", act)
        self.recorder.begin(act, box.pins.target or frozenset(), moving=box.pins.moving)
        begin(hands)
        if by == "model" and box.config.box == "sim":
            self._stride(hands)
        self._await(hands)
        if self._trace:
            self._trace.note(box.clock.now(), "done")
        self.recorder.finish()

    def _await(self, hands: Hands) -> None:
        self._await_operator(lambda: not hands.busy)
        self.wait(lambda: self.box.inputs.deadline == inf, 2)

    def _await_operator(self, done: Callable[[], object]) -> None:
        if not self.wait(done, inf if self.sources.guided else PATIENCE_SECONDS):
            raise Halt("Nobody answered the prompt.", "To run with nobody there, add --inject all.")

    def _strokes(self, hands: Hands, to_mm: float | None, speed: float) -> None:
        """Take a lane's bell as far as `to_mm` of a whole box's way, or else to the very end."""
        reached = [slot for slot, mm in SLOT_MM.items() if mm <= (to_mm or TRAVEL_MM)]
        row = row_of(reached[-1]) if reached else 1
        while (stroke := self.box.stroke) and stroke.row < row:
            if not self._whole_stroke(hands, speed):
                break
        if to_mm is None:
            hands.draw(LANE_TRAVEL_MM, speed)
            return
        row_begins = min(mm for slot, mm in SLOT_MM.items() if row_of(slot) == row)
        hands.draw(min(to_mm - row_begins + SLOT_MM["r1s1"], SLOT_MM["r1s4"]), speed)
        if reached:
            self._await(hands)
            self.wait(lambda: False, NUDGE_SECONDS)

    def _come_home(self, hands: Hands) -> None:
        hands.draw(0, RETURN_SPEED)
        if self.box.lane:
            self._await(hands)
        while (stroke := self.box.stroke) and stroke.row > 1:
            self.settle()
            if not self._whole_stroke(hands, PULL_SPEED):
                break

    def _whole_stroke(self, hands: Hands, speed: float) -> bool:
        """Draw a lane's bell to the end and home. Return whether the box took it for a stroke."""
        before = self.box.stroke
        hands.draw(LANE_TRAVEL_MM, speed)
        self._await(hands)
        self.settle()
        hands.draw(0, RETURN_SPEED)
        self._await(hands)
        self.settle()
        return self.box.stroke != before

    def _stride(self, hands: Hands) -> None:
        """Take the simulator's events in batches, which saves a quarter of a run's time.

        Each event keeps its own time, and no batch begins at a moment that depends on the reef.
        """
        clock, pins = self.box.clock, self.box.pins
        while hands.busy and self.box.ready:
            clock.wait(min(clock.now() + _STRIDE_SECONDS, pins.deadline), None)
            self.runtime.step()

    def _note_lost(self, event: Lost) -> None:
        self._lost = self._lost or event


def _unreachable(lost: Lost | None) -> Halt:
    if lost is None:
        return Halt("The box does not answer.", "Check its cables, and run sonarbox doctor.")
    return Halt(f"The box cannot be reached ({lost.part}).", lost.cure)
