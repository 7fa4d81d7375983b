"""The box at a game: it follows a `DesiredState`, and reports what the players do."""

from math import inf
from typing import Literal

from msgspec import Struct

from sonarbox.box.bell import Bell
from sonarbox.box.box import Box
from sonarbox.box.buttons import Buttons
from sonarbox.box.challenge import ChallengeRun, Phase
from sonarbox.box.desired import DesiredState, Pressed, Pulled, Report, Voided
from sonarbox.box.display import Display, Notice
from sonarbox.box.entry import ReefEntry
from sonarbox.box.lane import TooSoon
from sonarbox.box.signals import Cord, Event, Leds, Lost, Markers, Ready, Strike, Switch, Winch
from sonarbox.rules.challenge import NO_CHALLENGE, NO_HOURGLASS
from sonarbox.rules.errors import Reason, Refusal
from sonarbox.rules.reef import Reef

TOO_EARLY = Reason(
    "too-early", "The reef is not ready. Bring the bell home and wait for the steady light."
)
LIFTED = Reason("lifted", "The lid was lifted, so a fresh reef is set. Shut the lid.")
LIFTED_ENTERED = Reason(
    "lifted", "The lid was lifted. Shut it, and have the tile's reef entered again."
)
FAULT_ENTERED = Reason(
    "fault", "The box was interrupted ({part}). The same reef is set, and repeats are given back."
)
RANG_EARLY = Reason(
    "too-early", "The bell left too early, so a fresh reef is set. Wait for the steady light."
)
COUNTED_EARLY = Reason(
    "too-early", "The bell left too early and may have rung, so that counts as a pull."
)
ROW_NOT_READY = Reason(
    "too-early", "Row {next} had not risen yet. Bring the bell home and wait for the steady light."
)
ROW_PULLED_EARLY = Reason(
    "too-early", "The bell left too early and may have rung, so that was the stroke of row {next}."
)
FAULT = Reason(
    "fault", "The box was interrupted ({part}). A fresh reef is set, and repeats are given back."
)


class Rang(Struct, frozen=True):
    """The bell has sounded at a pin that the strike sensor felt. Tell players only `told_slot`."""

    slot: str


class BoxController:
    """Drives one box towards the state that the game asks for, and reports what the players do.

    Each `Report` goes onto the box's bus in the middle of a step, so a listener only queues it.
    """

    def __init__(self, box: Box) -> None:
        self.box = box
        self.desired = DesiredState()
        self.challenge: ChallengeRun | None = None
        #: The LEDs as last sent.
        self.rgb = b""
        self._brightness: float | None = None
        #: Grows whenever anything that a page shows may have changed.
        self.version = 0
        self.flash_rings = box.config.leds.flash_rings
        self._buttons, self._bell, self._entry = Buttons(), Bell(), ReefEntry()
        self.display = Display(box, self._buttons, self._bell, self._entry)
        #: Slots that were silent when their pin last stood.
        self._suspects: frozenset[str] = frozenset()
        self._redraw_at = -inf
        #: What the last frame was drawn from, of all that can change without an event.
        self._drawn_from: object = None
        box.bus.subscribe(Cord, self._cord)
        box.bus.subscribe(Strike, self._strike)
        box.bus.subscribe(TooSoon, self._too_soon)
        box.bus.subscribe(Switch | Markers | Lost | Ready, self._change)

    @property
    def phase(self) -> Literal[Phase, "idle"]:
        """The phase of the challenge, or "idle" with none."""
        return self.challenge.phase if self.challenge else "idle"

    @property
    def takes_a_pull(self) -> bool:
        """Whether the pins stand for the bell, so that it may be drawn out or on."""
        return self.phase in ("armed", "pulling") and not self.box.row_is_down

    @property
    def shows_secret(self) -> bool:
        """Whether the LEDs show something that no page may."""
        return bool(self.desired.animation and self.desired.animation.secret)

    def told_slot(self, slot: str) -> str | None:
        """The slot of a ring as players may be told it: None unless the guide shows slots."""
        return slot if self.desired.guide == "slot" and not self.box.lane else None

    def follow(self, desired: DesiredState) -> None:
        """Work towards this state from the next step on."""
        old, now = self.desired, self.box.clock.now()
        if desired.lent != old.lent:
            self._change_hands(now)
        self.desired = desired
        other_game, order, challenge = desired.game != old.game, desired.order, self.challenge
        if challenge and order and order.serial == challenge.order.serial and not other_game:
            challenge.order = order
        elif challenge or order or other_game:
            self._change_challenge(now)
        self.display.follow(old, desired, now)
        if desired.reveal != old.reveal or other_game or (old.order and not order):
            self._entry.begin(left_over=self.box.inputs.felt)
        self._redraw()

    def enter(self, markers: frozenset[str]) -> None:
        """Take markers from the page, for a box that has no marker sensors."""
        if self.challenge:
            self.challenge.entered = markers
            self._redraw()

    def refuse(self, refusal: Refusal) -> None:
        """Show a refusal on the LEDs and the pages, unless it is secret."""
        if not refusal.reason.secret:
            self.tell(refusal.reason, **refusal.params)

    def tell(self, reason: Reason, **params: int | str) -> None:
        """Show a notice on the LEDs and the pages for a moment."""
        self.display.notice = Notice(self.box.clock.now(), reason, params)
        self._redraw()

    def set_brightness(self, brightness: float) -> None:
        """Change the LEDs' brightness at once, and disturb nothing else."""
        self._brightness = brightness
        if self.box.ready and self.rgb:
            self.box.send(Leds(self.rgb, brightness))

    def forget_buttons(self) -> None:
        """Let a button that is down now count as neither a press nor a hold."""
        self._buttons.forget(self.box.clock.now())

    def step(self) -> None:
        """Read the box, decide, and send the servo and LED commands that are due."""
        box = self.box
        box.poll()
        now = box.clock.now()
        self._decide(now)
        if now >= box.pins.deadline:
            box.move()
            if not box.pins.moving:
                self._decide(now)
        drawn_from = (self.phase, box.inputs.felt, box.inputs.deadline, box.stroke)
        if now >= self._redraw_at or drawn_from != self._drawn_from:
            self._drawn_from = drawn_from
            self._draw(now)

    def deadline(self) -> float:
        soonest = min(self.box.deadline(), self._redraw_at, self._buttons.deadline)
        return min(soonest, self.challenge.deadline) if self.challenge else soonest

    def _redraw(self) -> None:
        """Ask for a new frame. The caller may be outside a step, so this wakes the loop too."""
        self._redraw_at = -inf
        self.box.clock.wake()

    def _report(self, report: Report) -> None:
        self.box.bus.publish(report)
        if isinstance(report, Pulled) and report.early:
            self.tell(COUNTED_EARLY)
        elif isinstance(report, Voided) and report.cause == "early":
            self.tell(RANG_EARLY)
        elif isinstance(report, Voided):
            entered = self.desired.order and self.desired.order.entered
            lifted, fault = (LIFTED_ENTERED, FAULT_ENTERED) if entered else (LIFTED, FAULT)
            self.tell(lifted if report.cause == "lid" else fault, part=report.cause)

    def _change_hands(self, now: float) -> None:
        """Neither a borrower nor the game finds the other's pins up, or its winch running."""
        box = self.box
        self._buttons.forget()
        if self.challenge and self.challenge.phase != "closed":
            self._report(Voided(self.challenge.order.serial, "workshop"))
        if box.ready:
            box.pins.lower(now)
            if box.config.fitted.winch:
                box.send(Winch(0))

    def _change_challenge(self, now: float) -> None:
        if self.challenge:
            self._remember(self.challenge)
        self.challenge = None
        if self.desired.lent:
            return
        self.box.pins.drop(now)
        if order := self.desired.order:
            self.challenge = ChallengeRun(order, self.box, self._report)
            self.challenge.suspects = self._suspects

    def _remember(self, challenge: ChallengeRun) -> None:
        """Keep what outlives a challenge: the last pull's rhythm, and the pins that were silent."""
        self.display.passes = []
        for record in challenge.records:
            heard = {s: rang for s, rang in record.heard().items() if s in challenge.order.pins}
            silent = {slot for slot, rang in heard.items() if not rang}
            self._suspects = self._suspects.difference(heard) | silent
            times = (record.passed_at(at) for at in record.layout.slots)
            passes = [t for t in times if t is not None]
            # A lane knows which rows were pulled, but not in what rhythm.
            self.display.passes = list(range(len(passes))) if self.box.lane else passes

    def _decide(self, now: float) -> None:
        held = self._buttons.step(now)
        if held and (self.box.ready or held.button == "both"):
            self._report(held)
            self._redraw_at = -inf
        pins = self.box.pins
        if challenge := self.challenge:
            before = challenge.phase
            challenge.step(now)
            if challenge.phase == "arming" and before != "arming":
                self.display.arming_at = now
        elif self.desired.lent:
            return
        elif self.desired.reveal is None:
            pins.drop(now)
        elif pins.target is None and not pins.moving:
            pins.show(Reef.parse(self.desired.reveal.reef).pins, now)

    def _change(self, event: Event) -> None:
        self._redraw_at = -inf
        if self.challenge:
            self.challenge.take(event)
        if isinstance(event, Markers):
            self._entry.follow(self.box.inputs.markers, in_challenge=self.challenge is not None)
        elif isinstance(event, Switch):
            self._switch(event)
        else:
            self._buttons.forget()
            self.rgb = b""
            if isinstance(event, Ready):
                self._entry.begin(left_over=self.box.inputs.markers)
                self._lower_unless_lent(event.t)

    def _switch(self, event: Switch) -> None:
        if event.name == "go" or event.name == "repair":
            pressed = self._buttons.change(event.name, event.closed, event.t)
            if pressed and (self.box.ready or pressed.button == "both"):
                markers = self._entry.at_a_press(self.box.inputs.markers)
                self._report(Pressed(pressed.button, markers))
        elif event.name == "supply" and event.closed:
            self._lower_unless_lent(event.t)

    def _lower_unless_lent(self, now: float) -> None:
        """Nobody knows where the pins were left."""
        if not self.desired.lent:
            self.box.pins.lower(now)

    def _cord(self, event: Cord) -> None:
        layout, bell, notice = self.box.config.cord, self._bell, self.display.notice
        if self.challenge:
            self.challenge.take(event)
        was_told = self.display.notice is not notice
        if bell.sets_out(layout, event.count) and not was_told and not self.desired.lent:
            self._tell_of_a_pull_in_vain()
        sounded = bell.slot
        if self.phase == "pulling":
            for slot in bell.follow(layout, event.count):
                self._ring(slot, event.t)
        else:
            bell.rest()
        if bell.slot != sounded:
            self._redraw_at = -inf

    def _ring(self, slot: str, t: float) -> None:
        self.box.bus.publish(Rang(slot))
        if self.flash_rings:
            self.display.ring_at, self._redraw_at = t, -inf

    def _tell_of_a_pull_in_vain(self) -> None:
        if self.phase == "spent":
            self.tell(NO_HOURGLASS)
        elif self.phase in ("waiting", "arming"):
            self.tell(TOO_EARLY)
        elif self.phase == "idle" and self.box.pins.target is None:
            self.tell(NO_CHALLENGE)

    def _too_soon(self, event: TooSoon) -> None:
        self.tell(ROW_PULLED_EARLY if event.counted else ROW_NOT_READY, next=event.row)

    def _strike(self, event: Strike) -> None:
        if self.challenge:
            self.challenge.take(event)
        layout, position = self.box.config.cord, self.box.inputs.position
        self._bell.strike(layout, position, event.t, pulling=self.phase == "pulling")

    def _draw(self, now: float) -> None:
        self._redraw_at = inf
        self.version += 1
        # While a part is missing the driver says so on the LEDs, unless a phone is being paired.
        if not (self.box.ready or self.shows_secret or self.rgb):
            return
        frame = self.display.frame(now, self.desired, self.challenge)
        self._redraw_at = frame.until
        if frame.rgb != self.rgb:
            self.rgb = bytes(frame.rgb)
            self.box.send(Leds(self.rgb, self._brightness))
