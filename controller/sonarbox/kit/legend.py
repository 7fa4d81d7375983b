"""The content of the LED card. Its pictures are frames of the box's own readouts."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from sonarbox.box import readouts
from sonarbox.box.buttons import HOLD_SECONDS
from sonarbox.box.readouts import BEAT, REVEAL_SECONDS, Frame
from sonarbox.box.signs import AMBER, BLUE, GREEN, MISSING_PARTS, RED, SIGNS, WHITE, Colour, dim
from sonarbox.rules.challenge import Guide, Reveal
from sonarbox.rules.reef import BELL_ORDER, slot_name

_REEF = "#.##/###./.###/##.#"
_RIGHT = ("r1s2", "r2s4", "r3s1", "r4s3")
_WRONG = ("r1s2", "r2s1", "r3s1", "r4s3")


class Readout(NamedTuple):
    """One line of the card: a few frames, and what they mean."""

    meaning: str
    #: The whole chain at each moment.
    frames: tuple[bytes, ...]


class Status(NamedTuple):
    """One state of the status LED."""

    meaning: str
    colour: Colour
    #: Beats on, and as many off. With 0 it is steady.
    beats: int = 0


STATUSES = {
    "armed": Status("Green: pull the cord", GREEN),
    "arming": Status("Amber: wait, or do as the map says", AMBER, 2),
    "spent": Status("Dim white: no pull is left, so mark", dim(WHITE)),
    "idle": Status("Dim blue: no reef is set", dim(BLUE)),
    "refused": Status("Red, fast: refused, and the map says why", RED, 1),
    "supply": Status("Red, slow: the servo supply is off", RED, 4),
}
BUTTONS = {
    "GO": "Set a reef, or mark it",
    "REPAIR": "Repair all damage",
    "Both": "Show a pattern that pairs a phone",
    "Hold GO": "Give up this reef, if the rules allow it",
    "Hold REPAIR": "Begin a new game on paper",
    "Hold both": "Shut down a Pi that runs the service",
}


def _readout(meaning: str, moments: Iterable[float], paint: Callable[[Frame], object]) -> Readout:
    frames = [Frame(now) for now in moments]
    for frame in frames:
        paint(frame)
    return Readout(meaning, tuple(rgb for rgb, _ in groupby(bytes(frame.rgb) for frame in frames)))


def _sign(name: str) -> Readout:
    sign = SIGNS[name]
    moments = (n * BEAT for n in range(len(sign.pictures)))
    return _readout(sign.meaning, moments, lambda frame: readouts.sign(frame, name))


def signs() -> list[Readout]:
    """A line for each sign, and one for a missing part."""
    parts = ", ".join(f"{part} {count}" for part, count in MISSING_PARTS.items())
    missing = f"Steady: a part is missing. Damage LEDs: {parts}."
    return [*map(_sign, SIGNS), _readout(missing, [0], lambda f: readouts.part_missing(f, ""))]


def _reveal(meaning: str, wrong: tuple[int, ...], excused: tuple[int, ...]) -> Readout:
    markers = _WRONG if wrong or excused else _RIGHT
    shown = Reveal(0, _REEF, markers, wrong, excused, (), len(wrong))
    moments = (REVEAL_SECONDS - 2 * BEAT, REVEAL_SECONDS - BEAT)
    return _readout(meaning, moments, lambda frame: readouts.reveal(frame, shown, 0, []))


def _guide(meaning: str, kind: Guide, passed: range) -> Readout:
    return _readout(meaning, passed, lambda f: readouts.guide(f, kind, BELL_ORDER[int(f.now)]))


def play() -> list[Readout]:
    """The lines for what the map shows in the course of a challenge."""
    shown = Reveal(0, _REEF, _RIGHT, (), (), (), 0)
    passes = [float(n) for n in range(len(BELL_ORDER))]
    return [
        _readout("The reef is rising. Wait.", range(4), lambda f: readouts.arming(f, 0, 4)),
        _guide('Guide "slot": the slot that is sounding.', "slot", range(4)),
        _guide('Guide "row": only its row. With "none" it is dark.', "row", range(0, 16, 4)),
        _readout("The box feels these markers.", [0], lambda f: f.slots(_RIGHT, RED)),
        _readout("Marking time runs out.", (0, 5, 10, 14), lambda f: readouts.countdown(f, 16, 16)),
        _reveal("The reveal: pins glow blue, and right markers green.", (), ()),
        _reveal("A row that blinks red is wrong.", (2,), ()),
        _reveal("A row that blinks with amber was the box's fault, and is free.", (), (2,)),
        _readout(
            "The pull again: white where the bell rang.",
            (REVEAL_SECONDS + n * BEAT for n in range(4)),
            lambda frame: readouts.reveal(frame, shown, 0, passes),
        ),
        _readout(
            "A button is held. It counts when the map is full.",
            (HOLD_SECONDS * share for share in (0.4, 0.6, 0.8, 0.99)),
            lambda frame: readouts.holding(frame, 0),
        ),
    ]


def lane() -> list[Readout]:
    """A lane's whole matrix at each step of a pull, with its gauges and its status LED."""

    def step(meaning: str, colour: Colour, paint: Callable[[Frame], object]) -> Readout:
        frame = Frame(0)
        readouts.gauges(frame, damage=2, hourglass=5)
        readouts.status(frame, colour)
        paint(frame)
        return Readout(meaning, (bytes(frame.rgb),))

    def row(number: int) -> Callable[[Frame], None]:
        return lambda frame: readouts.guide(frame, "row", slot_name(number, 1))

    return [
        step("1. Green: row 1 stands. Pull slowly to the end.", GREEN, lambda _: None),
        step("2. The row that is being pulled is lit.", GREEN, row(1)),
        step("3. Amber: bring the bell home.", AMBER, lambda frame: readouts.sign(frame, "bell")),
        step("4. Green again: the next row stands. Pull.", GREEN, row(2)),
    ]


LANE_NOTES = (
    "A pull is four strokes of the cord, one for each row. Wait for green before each.",
    "In rows 2 and 4 the first sound is slot 4, as on the full box.",
    "A bell that is home again within half a second was only nudged, and nothing counts.",
    "Place the markers on the page. Between two strokes, GO ends the pull and marks.",
    'The guide "slot" shows the row. With "none", no row is lit.',
    "All other pictures are those of the first page, in the middle of the matrix.",
    "If the picture is turned or scrambled, calibrate the lights under Set-up.",
)
