"""A maker's script has the box."""

from collections import deque
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from sonarbox.box.desired import Animation, DesiredState, Held, Pressed, Report
from sonarbox.rules.errors import Reason
from sonarbox.table.runtime import Mode, Runtime

_LINES_KEPT = 20

SCRIPT_RUNS = Reason(
    "script-runs", "A script has the box. For that, end it and run sonarbox serve.", secret=True
)


class Picture(Struct, frozen=True):
    """What a script has drawn: the colours of the whole chain, and its two gauges as numbers."""

    rgb: bytes
    damage: int
    hourglass: int


class ScriptView(Struct, frozen=True):
    """What a page shows of a script. `said` has the last lines, of `lines` in all."""

    title: str
    said: list[str]
    lines: int
    damage: int
    hourglass: int
    ended: bool


class ScriptChanged(Struct, frozen=True):
    """The script has said or shown something."""


class Script(Mode):
    """Keeps the buttons for the script, and shows a score or a picture only when it says so."""

    on = False
    title = ""
    #: The last button that was pressed, until the script takes it.
    button: str | None = None
    picture: Picture | None = None
    shows_score = False

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._said: deque[str] = deque(maxlen=_LINES_KEPT)
        self._lines = 0
        self._requests: deque[Callable[[], object]] = deque()

    def request(self, work: Callable[[], object]) -> None:
        """Have the box's loop do this. Any thread may ask."""
        self._requests.append(work)
        self.runtime.box.clock.wake()

    def step(self) -> None:
        """Do one request. The changes that it has queued are made before the next."""
        if self._requests:
            self._requests.popleft()()
            self.runtime.box.clock.wake()

    def say(self, text: str) -> None:
        self._said.append(text)
        self._lines += 1
        self.runtime.bus.publish(ScriptChanged())

    def show(self, picture: Picture | None) -> None:
        self.picture = picture
        self.runtime.refresh()
        self.runtime.bus.publish(ScriptChanged())

    def view(self) -> ScriptView:
        gauges = self.picture or self.runtime.controller.desired
        return ScriptView(
            title=self.title,
            said=list(self._said),
            lines=self._lines,
            damage=gauges.damage,
            hourglass=gauges.hourglass,
            ended=self.runtime.stopping,
        )

    def take(self, report: Report) -> Report | None:
        """No button sets a reef, gives one up or starts a game."""
        if not (self.on and isinstance(report, Pressed | Held)):
            return report
        is_mark = isinstance(report, Pressed) and report.button == "go"
        if is_mark and self.runtime.controller.challenge:
            return report
        if report.button != "both":
            self.button = report.button
        return None

    def shape(self, desired: DesiredState) -> DesiredState:
        if not self.on:
            return desired
        reveal = desired.reveal if self.shows_score else None
        return replace(
            desired,
            reveal=reveal,
            damage=reveal.damage if reveal else 0,
            hourglass=desired.hourglass if desired.order else 0,
            animation=Animation("script", (), self.picture.rgb) if self.picture else None,
        )
