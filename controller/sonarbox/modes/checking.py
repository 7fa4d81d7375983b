"""Playing a scenario on a rig, where neither slow hands nor noise may change a score."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from msgspec.structs import replace

from sonarbox.box.desired import DesiredState, Pulled, Report, Uncovered
from sonarbox.table.runtime import Mode


class Checking(Mode):
    """Lets the scenario say when the marking timer runs, and which rows are excused."""

    #: Whether a scenario is being played.
    on = False
    #: The slots that excuse their rows. With None, the strike sensor says.
    misheard: tuple[str, ...] | None = ()
    _timer_runs = False
    #: How much of the marking timer has gone since the last pull, in seconds.
    _timer_gone = 0.0

    def begin(self) -> None:
        self.on, self.misheard = True, ()

    def end(self) -> None:
        self.on = False

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Let the marking timer run on from where it stood. Outside this block it stands still."""
        runtime, controller = self.runtime, self.runtime.controller
        self._run_timer(True)
        if challenge := controller.challenge:
            # The box has begun its timer afresh.
            challenge.timeout -= self._timer_gone
            runtime.refresh()
            runtime.step()
        try:
            yield
        finally:
            challenge = controller.challenge
            if challenge and challenge.timeout != inf:
                left = challenge.timeout - runtime.box.clock.now()
                self._timer_gone = challenge.order.marking_seconds - left
            self._run_timer(False)

    def take(self, report: Report) -> Report:
        if isinstance(report, Pulled):
            self._timer_gone = 0.0
        if self.on and isinstance(report, Uncovered) and self.misheard is not None:
            return replace(report, misheard=self.misheard)
        return report

    def shape(self, desired: DesiredState) -> DesiredState:
        if self.on and desired.order and not self._timer_runs:
            return replace(desired, order=replace(desired.order, timer_held=True))
        return desired

    def _run_timer(self, runs: bool) -> None:
        self._timer_runs = runs
        self.runtime.refresh()
        self.runtime.step()
