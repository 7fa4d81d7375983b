"""Plays a game through a rig. The rules learn of pulls and markers only from the box's sensors."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from msgspec import to_builtins

from sonarbox.box.dimensions import MM_PER_COUNT
from sonarbox.box.signals import Event
from sonarbox.files.scenario import Scenario, Step, Wait
from sonarbox.files.scenario_leds import ExpectedLeds
from sonarbox.modes.checking import Checking
from sonarbox.referees.game import Game
from sonarbox.referees.referee import referee
from sonarbox.rig import lights
from sonarbox.rig.checks import Measurement, StepLog
from sonarbox.rig.recorder import Observation, PullResult
from sonarbox.rig.rig import Rig
from sonarbox.rules.action import Action, Schema
from sonarbox.rules.challenge import Lid, Pull, Timeout, Uncovering
from sonarbox.rules.errors import Refusal
from sonarbox.rules.reef import BELL_ORDER
from sonarbox.store.keys import new_key
from sonarbox.table.changes import Refused
from sonarbox.table.request import NewGame


class Mismatch(AssertionError):
    """The box or the rules did not do what was expected."""


class NotChecked(Exception):
    """This rig lacks what the check needs."""


class Play:
    """One game on a rig: takes its steps, compares what follows, and logs both in `steps`."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.steps: list[StepLog] = []
        self.measurements: list[Measurement] = []
        self.has_read_leds = False
        #: The settings of the latest game.
        self.settings: Schema | None = None
        #: What the box waited for in vain, if it did not arm.
        self.missing: list[str] = []
        self.refusal: Refusal | None = None
        self.checking = rig.runtime.mode(Checking)
        #: Is called after each step that went as it should, and may raise `Mismatch`.
        self.after_step: Callable[[Play], None] = lambda _: None
        self._game_id: str | None = None
        self._at_the_box = True
        self._first = self._logged = len(rig.recorder.seen)

    @property
    def game(self) -> Game:
        """The game as it is now. At the box, the buttons may have begun another."""
        table = self.rig.runtime.table
        game = table.at_the_box if self._at_the_box else table.game(self._game_id or "")
        if game is None:
            raise Mismatch("no game has begun")
        return game

    @property
    def seen(self) -> list[Observation]:
        """All that was recorded since this began."""
        return self.rig.recorder.seen[self._first :]

    @property
    def refused_as(self) -> str | None:
        """The code of the latest refusal, if there is one."""
        return self.refusal.code if self.refusal else None

    def begin(self, name: str, setup: Schema, settings: Schema, *, at_the_box: bool = True) -> None:
        """Begin a game, in place of any earlier one.

        Away from the box nothing moves, and pulls and markers go straight to the rules.
        """
        self.end()
        runtime = self.rig.runtime
        # Seeded anew, so that a scenario draws the same reefs alone as among others.
        runtime.table.rng = rng = Random(self.rig.seed)
        game = Game.begin(new_key(), name, referee(name).deal(setup, None, rng), settings)
        self._game_id, self._at_the_box = game.id, at_the_box
        self.settings = settings
        self.checking.begin()
        runtime.bus.subscribe(Refused, self._note_refusal)
        runtime.make(lambda: runtime.table.new_game(NewGame(name), game))
        if not at_the_box:
            runtime.table.current = None
            runtime.refresh()
        self.rig.settle()

    def end(self) -> None:
        """Take the game off the box, and wait until the pins are down."""
        if self._game_id:
            runtime = self.rig.runtime
            self._game_id = runtime.table.current = None
            self.checking.end()
            runtime.bus.unsubscribe(self._note_refusal)
            runtime.refresh()
            self.rig.settle()
            self.log_rest("other acts")

    def scenario(self, scenario: Scenario, *, at_the_box: bool = True) -> None:
        """Play a whole scenario. Raises `Mismatch` at the first step that goes wrong."""
        self.begin(scenario.game, scenario.setup, scenario.rules, at_the_box=at_the_box)
        for index, step in enumerate(scenario.steps):
            try:
                self.step(step, number=f"{index + 1}. ")
            except Mismatch as mismatch:
                do = to_builtins(step.action)["do"]
                raise Mismatch(f"step {index + 1} ({do}): {mismatch}") from None

    def step(self, step: Step, *, number: str = "") -> None:
        """Take one step and check it."""
        label = number + _describe(step)
        try:
            self._take(step)
            self.after_step(self)
        except Mismatch as mismatch:
            self.log(label, str(mismatch))
            raise
        self.log(label)

    def expect(self, what: str, found: object, wanted: object) -> None:
        """Log a comparison, and raise `Mismatch` if the two differ."""
        try:
            self.insist(what, found, wanted)
        except Mismatch as mismatch:
            self.log(f"look at {what}", str(mismatch))
            raise
        self.log(f"look at {what}")
        # A Pico goes safe if a long row of comparisons keeps it waiting.
        self.rig.wait(lambda: True, 0)

    def insist(self, what: str, found: object, wanted: object) -> None:
        """Raise `Mismatch` if the two differ, and log nothing."""
        if found != wanted:
            raise Mismatch(f"expected {what} to be {wanted}, but found {found}")

    def log(self, label: str, problem: str = "") -> None:
        """Log a step, with all that was recorded since the last one."""
        seen = self.rig.recorder.seen
        self.steps.append(StepLog(label, tuple(seen[self._logged :]), problem))
        self._logged = len(seen)

    def log_rest(self, label: str) -> None:
        """Log a step only if something was recorded since the last one."""
        if self._logged < len(self.rig.recorder.seen):
            self.log(label)

    @contextmanager
    def listening(self, listener: Callable[[Event], None]) -> Iterator[None]:
        """Pass each event of the box to `listener`, for the length of the block."""
        self.rig.box.bus.subscribe(Event, listener)
        try:
            yield
        finally:
            self.rig.box.bus.unsubscribe(listener)

    def wait(self, seconds: float) -> None:
        """Let the box run on, and with it the marking timer."""
        with self.checking.timing():
            self.rig.wait(lambda: False, seconds)

    def expect_leds(self, expected: ExpectedLeds) -> None:
        """Raise `Mismatch` unless the box has sent this to its LEDs."""
        if wrong := [*lights.differences(self.rig, self.leds_now(), expected)]:
            raise Mismatch("; ".join(wrong))

    def leds_now(self) -> bytes:
        """What the box sends to its LEDs, with the countdown as far as it has come."""
        self.has_read_leds = True
        with self.checking.timing():
            return self.rig.controller.rgb

    def arm(self) -> None:
        """Close the interlocks, and wait until the reef stands, if the game has one."""
        controller = self.rig.controller
        if controller.phase == "waiting":
            self.rig.close_interlocks(markers=True)
        seconds = 4 * controller.box.pins.seconds
        if not self.rig.wait(lambda: controller.phase in ("idle", "armed", "spent"), seconds):
            self.missing = [*controller.challenge.missing] if controller.challenge else []
            raise Mismatch(f"the box did not arm. It waits for: {', '.join(self.missing)}")

    def pull(self, pull: Pull) -> PullResult:
        """Pull the bell through the challenge. A refusal is kept in `refusal`."""
        self.rig.runtime.refresh()
        self.arm()
        self.rig.settle()
        layout, before, to_mm = self.rig.box.config.cord, self.game, None
        if pull.back_at:
            at = layout.slots[BELL_ORDER.index(pull.back_at)]
            to_mm = (at + layout.pitch / 2) * MM_PER_COUNT
        result = self.rig.pull(to_mm)
        if self.game is before:
            self._ask_the_rules(pull)
        return result

    def _take(self, step: Step) -> None:
        if isinstance(step.action, Wait):
            self.wait(step.action.seconds)
        else:
            self._act(step)
        if step.expect:
            observed = to_builtins(self.game.referee.observe(self.game.state))
            if wrong := [*_differences(to_builtins(step.expect), observed)]:
                raise Mismatch("; ".join(wrong))
        if step.leds:
            self.expect_leds(step.leds)

    def _act(self, step: Step) -> None:
        before, action, self.refusal = self.game, step.action, None
        if not self._at_the_box or getattr(before.setup, "score_only", False):
            self.apply(action)
        elif isinstance(action, Pull):
            self.pull(action)
        elif isinstance(action, Uncovering):
            self._uncover(action)
        else:
            self.apply(action)
        self.rig.settle()
        if step.refused and self.game is not before:
            raise Mismatch("it should have been refused, but was accepted")
        if step.refused and not self.refusal:
            raise Mismatch("it should have been refused, but was ignored")
        if self.refusal and isinstance(step.refused, str) and self.refusal.code != step.refused:
            found = f'"{self.refusal.code}": {self.refusal}'
            raise Mismatch(
                f'it should have been refused as "{step.refused}", but was refused as {found}'
            )
        if not step.refused and self.game.actions != before.actions + 1:
            if self.refusal:
                raise Mismatch(f"it was refused: {self.refusal}")
            raise Mismatch("the box did not report it, or reported more")

    def _uncover(self, action: Uncovering) -> None:
        rig, before = self.rig, self.game
        if isinstance(action, Lid) and not rig.box.config.fitted.lid:
            raise NotChecked("It lifts the lid, and no lid switch is fitted.")
        self.arm()
        if self.checking.misheard is not None:
            self.checking.misheard = action.misheard
        challenge = rig.controller.challenge
        if challenge is None:
            self._ask_the_rules(action)
            return
        rig.place(action.markers)
        if isinstance(action, Lid):
            rig.lid(shut=False)
            rig.lid(shut=True)
        elif not isinstance(action, Timeout):
            rig.press("go")
        else:
            with self.checking.timing():
                rig.wait(lambda: self.game is not before, challenge.order.marking_seconds + 1)
            if self.game is before:
                self._ask_the_rules(action)
        rig.place(frozenset())

    def _ask_the_rules(self, action: Action) -> None:
        """The box took no notice of an act. That is a refusal only if the rules agree."""
        try:
            self.game.after(self.game.complete(action, Random(0)))
        except Refusal as refusal:
            self.refusal = refusal
        else:
            raise Mismatch("the rules allow it, but the box did not report it")

    def apply(self, action: Action) -> None:
        """Take an action as the host's page would. A refusal is kept in `refusal`."""
        runtime = self.rig.runtime
        try:
            runtime.make(lambda: runtime.act(self.game, action, None))
        except Refusal as refusal:
            self.refusal = refusal
            if self._at_the_box:
                runtime.controller.refuse(refusal)

    def _note_refusal(self, event: Refused) -> None:
        self.refusal = event.refusal


def _differences(expected: dict[str, Any], found: dict[str, Any], at: str = "") -> Iterator[str]:
    for name, value in expected.items():
        if isinstance(value, dict):
            yield from _differences(value, found[name], f"{at}{name}.")
        elif value is not None and value != found[name]:
            yield f"expected {at}{name} = {json.dumps(value)}, but it is {json.dumps(found[name])}"


def _describe(step: Step) -> str:
    fields = to_builtins(step.action)
    do = fields.pop("do")
    given = ", ".join(f"{name} = {json.dumps(value)}" for name, value in fields.items())
    return f"{do} {given}".strip() + (" (refused)" if step.refused else "")
