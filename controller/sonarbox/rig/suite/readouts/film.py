"""Films the LEDs, and compares the film with the manual.

A picture of the map is written like a reef. A letter is the first of a colour, in lower case if it
is dim, and a dot is dark.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from math import inf
from typing import Literal, NamedTuple

from sonarbox.box.signals import Event, Switch
from sonarbox.rig import lights
from sonarbox.rig.checks import Measurement
from sonarbox.rig.play import Mismatch, Play
from sonarbox.rules.reef import PLACES, ROWS, slot_name
from sonarbox.table.runtime import BoxChanged

#: How far from its time a picture may come, in seconds.
TOLERANCE = 0.1
DARK = "..../..../..../...."
#: Nobody can see a picture that is gone again sooner than this.
_GLITCH_SECONDS = 0.01

View = Literal["map", "status", "gauges"]
#: For how many seconds a picture stays, and the picture.
Shot = tuple[float, str]


class _Span(NamedTuple):
    begins: float
    ends: float
    picture: str


def picture(slots: Iterable[str], letter: str) -> str:
    """The map with just these slots lit."""
    lit = set(slots)
    rows = ((letter if slot_name(row, at) in lit else "." for at in PLACES) for row in ROWS)
    return "/".join(map("".join, rows))


class Film:
    """Each picture that the box has sent since the film began, and each event of its inputs."""

    def __init__(self, play: Play) -> None:
        self.events: list[Event] = []
        self._play = play
        self._frames: list[tuple[float, bytes]] = []
        self.take_frame()

    @property
    def now(self) -> float:
        return self._play.rig.box.clock.now()

    def take_frame(self, _: BoxChanged | None = None) -> None:
        self._frames.append((self.now, self._play.rig.controller.rgb))

    def switched(self, name: str, closed: bool) -> float:
        """When a switch last closed, or opened."""
        edges = (event for event in self.events if isinstance(event, Switch))
        return max(edge.t for edge in edges if (edge.name, edge.closed) == (name, closed))

    def pictures(self, view: View, since: float) -> list[str]:
        """What has been shown from a moment on, in its order."""
        return [span.picture for span in self._spans(view) if span.ends > since + _GLITCH_SECONDS]

    def stays(self, what: str) -> None:
        """The map must not change when the game tells the box what it has told it before."""
        began, shown = self.now, _views(self._play.rig.controller.rgb)["map"]
        self._play.rig.runtime.refresh()
        self.shows(what, "map", began, [(0.3, shown)])

    def is_showing(self, what: str, **wanted: str) -> None:
        """Compare each of these views with what it shows now."""
        self._play.rig.wait(lambda: False, 2 * _GLITCH_SECONDS)
        views = _views(self._play.rig.controller.rgb)
        for view, expected in wanted.items():
            self._play.expect(f"the {view} {what}", views[view], expected)

    def shows(self, what: str, view: View, since: float, shots: Sequence[Shot]) -> None:
        """From `since` on, just these pictures have to come, each on time. The last may stay."""
        wanted = _joined(shots)
        *due, ends = accumulate((seconds for seconds, _ in wanted), initial=0.0)
        self._play.rig.wait(lambda: False, since + ends - self.now)
        spans = [span for span in self._spans(view) if span.ends > since]
        # What was there before may stay for a moment.
        while spans[0].picture != wanted[0][1] and spans[0].ends < since + TOLERANCE:
            del spans[0]
        with self._logged(what):
            offsets = [0.0]
            for at, (seconds, expected), span in zip(due, wanted, spans, strict=False):
                begins = max(span.begins - since, 0)
                if span.picture != expected:
                    raise Mismatch(f"expected {expected} at {at:.2f} s, but found {span.picture}")
                if span.ends - since < at + seconds - TOLERANCE:
                    lasted = span.ends - since - begins
                    raise Mismatch(f"{expected} stays for {lasted:.2f} s, not for {seconds:.2f} s")
                offsets.append(abs(begins - at))
            if len(spans) < len(wanted):
                at, (_, expected) = due[len(spans)], wanted[len(spans)]
                raise Mismatch(f"expected {expected} at {at:.2f} s, but found {spans[-1].picture}")
            if len(wanted) > 1:
                self._measure(
                    f"{what}: last change", spans[len(wanted) - 1].begins - since, due[-1]
                )
            self._measure(f"{what}: worst error of timing", max(offsets), None)

    def repeats(self, what: str, view: View, since: float, shots: Sequence[Shot]) -> None:
        """From `since` on, these pictures have to go round. It may begin with any of them."""
        cycle = _joined(shots)
        longest = max(seconds for seconds, _ in cycle)

        def changes() -> list[_Span]:
            """The first picture comes in the middle of its time, so it does not count."""
            return [span for span in self._spans(view) if span.begins > since + TOLERANCE]

        self._play.rig.wait(changes, since + longest + 2 * TOLERANCE - self.now)
        first = changes()[0] if changes() else _Span(since, inf, "")
        turn = next((n for n, shot in enumerate(cycle) if shot[1] == first.picture), 0)
        turned = [*cycle[turn:], *cycle[:turn]]
        self.shows(what, view, first.begins, [*turned, (TOLERANCE, turned[0][1])])

    @contextmanager
    def _logged(self, what: str) -> Iterator[None]:
        try:
            yield
        except Mismatch as mismatch:
            self._play.log(f"watch {what}", str(mismatch))
            raise Mismatch(f"{what}: {mismatch}") from None
        self._play.log(f"watch {what}")

    def _measure(self, name: str, seconds: float, due: float | None) -> None:
        low = None if due is None else round(due - TOLERANCE, 3)
        high = round((due or 0) + TOLERANCE, 3)
        measured = Measurement(name, round(seconds, 3), "s", low, high)
        self._play.measurements.append(measured)
        if not measured.within:
            raise Mismatch(f"a picture comes {abs(seconds - (due or 0)):.2f} s off its time")

    def _spans(self, view: View) -> list[_Span]:
        frames = pairwise([*self._frames, (inf, b"")])
        spans = (_Span(begins, ends, _views(rgb)[view]) for (begins, rgb), (ends, _) in frames)
        visible = (span for span in _merged(spans) if span.ends - span.begins >= _GLITCH_SECONDS)
        return _merged(visible)


@contextmanager
def filming(play: Play) -> Iterator[Film]:
    film, bus = Film(play), play.rig.box.bus
    bus.subscribe(BoxChanged, film.take_frame)
    try:
        with play.listening(film.events.append):
            yield film
    finally:
        bus.unsubscribe(film.take_frame)


def _merged(spans: Iterable[_Span]) -> list[_Span]:
    alike = ([*same] for _, same in groupby(spans, lambda span: span.picture))
    return [_Span(same[0].begins, same[-1].ends, same[0].picture) for same in alike]


def _joined(shots: Sequence[Shot]) -> list[Shot]:
    """A picture that follows itself is one longer shot."""
    alike = groupby(shots, lambda shot: shot[1])
    return [(sum(seconds for seconds, _ in same), shown) for shown, same in alike]


@lru_cache(1024)
def _views(rgb: bytes) -> dict[str, str]:
    seen = lights.read(rgb)
    rows = ([seen.map[slot_name(row, place)] for place in PLACES] for row in ROWS)
    return {
        "map": "/".join(map(_letters, rows)),
        "status": seen.status,
        "gauges": f"{_letters(seen.damage)}/{_letters(seen.hourglass)}",
    }


def _letters(colours: Iterable[str]) -> str:
    def letter(colour: str) -> str:
        first = colour.removeprefix("dim ")[0]
        return "." if colour == "dark" else first if colour.startswith("dim ") else first.upper()

    return "".join(map(letter, colours))
