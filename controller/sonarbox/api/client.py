"""`SonarBox`, which a script holds. Each method is a request to the box's own process."""

import os
import sys
import time
import weakref
from collections.abc import Collection, Sequence
from math import inf
from numbers import Real
from pathlib import Path
from typing import Any, Self

from sonarbox.api.link import Link, held_by_this_program
from sonarbox.rules.errors import BadInput
from sonarbox.rules.reef import Reef, Score
from sonarbox.system.lock import program_name

POLL_SECONDS = 0.03


class SonarBox:
    """One box, real or simulated. A simulated one prints a link, and is played on that page.

        with SonarBox() as box:
            box.set_reef("#.##/###./.###/##.#")
            box.say("Pull the bell, and listen.")
            box.wait_for_markers()
            box.show_score()

    `config` is the path of a box.toml; the default is the one that `sonarbox serve` reads. `box`
    overrides its driver. The page is on `port`, by default 8642, and with `lan` phones can join.
    A real box has a page only if one of the two is given.

    With `mock`, or SONARBOX_MOCK=1, a simulated player plays on mock hardware, and there is no
    page. However the script ends, the pins' power is cut and the LEDs go dark.
    """

    _has_page = False

    def __init__(
        self,
        config: str | os.PathLike[str] | None = None,
        *,
        box: str | None = None,
        mock: bool = False,
        port: int | None = None,
        lan: bool | None = None,
    ) -> None:
        self._link = Link(program_name())
        self._end = weakref.finalize(self, self._link.close)
        wishes = {
            "config": config,
            "box": box,
            "mock": True if os.environ.get("SONARBOX_MOCK") == "1" else mock,
            "port": port,
            "lan": lan,
            "title": _title(),
            "on_terminal": bool(sys.stdout and sys.stdout.isatty()),
            "held": held_by_this_program(),
        }
        try:
            self._link.holds, greeting = self._ask("open", wishes)
        except BaseException:
            self.close()
            raise
        if greeting:
            self._has_page = True
            print(greeting, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Make the box safe, and free it for other programs. Leaving the block does this."""
        self._end()

    def say(self, text: object) -> None:
        """Show this text on the page. With no page it is printed."""
        self._ask("say", str(text))
        if not self._has_page:
            print(text, flush=True)

    def now(self) -> float:
        """The box's clock, in seconds. In a test it is virtual, so use it in place of `time`."""
        return float(self._ask("now"))

    def sleep(self, seconds: float) -> None:
        """Wait this long on the box's clock. The box plays on meanwhile."""
        self._pass(check_seconds("seconds", seconds))

    def set_reef(self, reef: Reef | str | None = None) -> None:
        """Set this reef, or a random one, in place of any other. It returns at once.

        The pins rise when the bell is home, the lid is shut and the map is clear.
        """
        self._ask("set_reef", reef)

    @property
    def reef(self) -> Reef | None:
        """The reef that is set, or was last scored."""
        text = self._ask("reef")
        return Reef.parse(text) if text else None

    @property
    def markers(self) -> frozenset[str]:
        """The slots on which markers lie now, such as {"r1s2", "r2s4"}."""
        return frozenset(self._ask("markers"))

    @property
    def lit(self) -> frozenset[str]:
        """The slots of the map whose LEDs are on now."""
        return frozenset(self._ask("lit"))

    def wait_for_pull(self, timeout: float | None = None) -> bool:
        """Wait until one more pull of this reef is over. One that you slept through counts.

        Return False if the time runs out, or if this reef can have no more pulls.
        """
        return bool(self._wait("take_pull", timeout))

    def wait_for_markers(self, timeout: float | None = None) -> Score | None:
        """Wait until the markers are placed and GO is pressed. Return None if the time runs out."""
        score = self._wait("score", timeout)
        if score is None:
            return None
        damage, wrong_rows, excused_rows = score
        return Score(damage, tuple(wrong_rows), tuple(excused_rows))

    def wait_for_button(self, timeout: float | None = None) -> str | None:
        """Wait for "go" or "repair", and return it. Return None if the time runs out.

        While a reef is set, GO belongs to the markers.
        """
        button: str | None = self._wait("take_button", timeout)
        return button

    def show_score(self, seconds: float = 6) -> None:
        """Reveal the scored reef, its markers and its damage on the LEDs, and wait this long."""
        seconds = check_seconds("seconds", seconds)
        self._ask("show_score")
        self._pass(seconds)

    def show(
        self,
        picture: str | Collection[str] = (),
        colour: str | tuple[int, int, int] = "white",
        *,
        damage: int = 0,
        hourglass: int = 0,
        seconds: float | None = None,
    ) -> None:
        """Light these slots, or a picture such as "#..#/.##./.##./#..#", and the two gauges.

        With `seconds`, wait that long and take it off again. Without, it stays until the next
        picture, reef or score.
        """
        if seconds is not None:
            seconds = check_seconds("seconds", seconds)
        self._ask("show", picture, colour, damage, hourglass)
        if seconds is not None:
            self._pass(seconds)
            self._ask("hide")

    def simulate_markers(self, markers: Sequence[int]) -> None:
        """Have the simulated player put the next markers on these slots, one for each row.

        Where people play, it does nothing.
        """
        self._ask("simulate_markers", markers)

    def _wait(self, request: str, timeout: float | None) -> Any:
        """Repeat a request until its answer is not None."""
        limit = time.monotonic() + (inf if timeout is None else check_seconds("timeout", timeout))
        self._ask("begin_wait")
        while (answer := self._ask(request)) is None and time.monotonic() < limit:
            time.sleep(POLL_SECONDS)
        return answer

    def _pass(self, seconds: float) -> None:
        time.sleep(seconds)

    def _ask(self, request: str, *arguments: object) -> Any:
        return self._link.ask(request, *arguments)


def check_seconds(name: str, seconds: object) -> float:
    """A length of time. One that is over already, such as `end - box.now()`, is 0."""
    if not isinstance(seconds, Real) or seconds != seconds:
        raise BadInput(f"{name} is a number of seconds, such as 2.5, not {seconds!r}.")
    return max(float(seconds), 0)


def _title() -> str:
    """The page's heading: pearl_diver.py is "Pearl diver". A notebook has no file."""
    file = getattr(sys.modules["__main__"], "__file__", None) or ""
    return Path(file).stem.replace("__main__", "").replace("_", " ").strip().capitalize()
