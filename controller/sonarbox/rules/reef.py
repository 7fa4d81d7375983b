"""The reef, its slots, and the scoring of markers."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple, Self
from unicodedata import normalize

from sonarbox.rules.errors import BadInput

if TYPE_CHECKING:
    from random import Random

ROWS = (1, 2, 3, 4)
PLACES = (1, 2, 3, 4)
_EXAMPLE = "#.##/###./.###/##.#"


def slot_name(row: int, place: int) -> str:
    return f"r{row}s{place}"


def row_of(slot: str) -> int:
    return int(slot[1])


def place_of(slot: str) -> int:
    return int(slot[3])


#: Every slot, as the sonar map is read: r1s1, r1s2 ... r4s4.
SLOTS = tuple(slot_name(row, place) for row in ROWS for place in PLACES)
#: Every slot, in the order in which the bell passes: even rows run from right to left.
BELL_ORDER = tuple(
    slot_name(row, place) for row in ROWS for place in (PLACES if row % 2 else PLACES[::-1])
)


def places_by_row(slots: Iterable[str]) -> tuple[tuple[int, ...], ...]:
    """Sort slots into their rows: {"r1s2", "r3s1"} is ((2,), (), (1,), ())."""
    ordered = sorted(slots)
    return tuple(tuple(place_of(s) for s in ordered if row_of(s) == row) for row in ROWS)


def no_slot(typed: str) -> BadInput:
    """The error for text that names no slot."""
    return BadInput(f"{typed[:20]!r} is no slot. They are r1s1 to r4s4")


def pattern(pins: frozenset[str]) -> str:
    """Pins as a reef is written. Unlike a reef, they may fill a row."""
    return "/".join(
        "".join("#" if slot_name(row, place) in pins else "." for place in PLACES) for row in ROWS
    )


class _Cost(NamedTuple):
    damage: int
    wrong_rows: tuple[int, ...]


class Score(_Cost):
    """What four markers cost: the pair of `damage` and `wrong_rows`."""

    #: Rows whose marker was wrong at no cost, since the box did not ring them as it should.
    excused_rows: tuple[int, ...] = ()

    def __new__(
        cls, damage: int, wrong_rows: tuple[int, ...], excused_rows: tuple[int, ...] = ()
    ) -> Self:
        score = super().__new__(cls, damage, wrong_rows)
        score.excused_rows = excused_rows
        return score

    def __repr__(self) -> str:
        excused = f", excused_rows={self.excused_rows}" if self.excused_rows else ""
        return f"Score(damage={self.damage}, wrong_rows={self.wrong_rows}{excused})"


class Reef:
    """Four rows of four slots, each a pin or a vacancy. Make one with `Reef.parse`."""

    __slots__ = ("_pins",)

    def __init__(self, pins: Iterable[str]) -> None:
        self._pins = frozenset(pins)
        if unknown := self._pins.difference(SLOTS):
            raise BadInput(f"{min(unknown)!r} is not a slot. To read a reef, use Reef.parse.")
        for row, places in zip(ROWS, places_by_row(self._pins), strict=True):
            if len(places) == len(PLACES):
                raise BadInput(f'Row {row} of the reef has no vacancy. Give it at least one ".".')

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a reef written row by row, `#` for a pin and `.` for a vacancy."""
        if not isinstance(text, str):
            raise BadInput(f'A reef is text, such as "{_EXAMPLE}", not {type(text).__name__}.')
        rows = "".join(normalize("NFKC", text).split()).split("/")
        if len(rows) != len(ROWS):
            raise BadInput(
                f'A reef has 4 rows with "/" between them, such as "{_EXAMPLE}". '
                f"This one has {len(rows) if rows != [''] else 'none'}."
            )
        for row, signs in zip(ROWS, rows, strict=True):
            _check_row(row, signs)
        return cls(slot for slot, sign in zip(SLOTS, "".join(rows), strict=True) if sign == "#")

    @property
    def pins(self) -> frozenset[str]:
        """The slots in which a pin stands."""
        return self._pins

    def score(self, markers: Sequence[int]) -> Score:
        """Score one marker for each row, given as its slot number from the left."""
        check_markers(markers)
        wrong = tuple(
            row
            for row, place in zip(ROWS, markers, strict=True)
            if slot_name(row, place) in self._pins
        )
        return Score(len(wrong), wrong)

    def __str__(self) -> str:
        return pattern(self._pins)

    def __repr__(self) -> str:
        return f"Reef.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reef) and self._pins == other._pins

    def __hash__(self) -> int:
        return hash(self._pins)


def _check_row(row: int, signs: str) -> None:
    for sign in signs:
        if sign not in "#.":
            raise BadInput(
                f'Row {row} of the reef has {sign!r}. Write "#" for a pin and "." for a vacancy.'
            )
    if len(signs) != len(PLACES):
        raise BadInput(f"Row {row} of the reef has {len(signs)} slots. It needs 4.")


def check_markers(markers: Sequence[object]) -> None:
    """Raise `BadInput` unless these are four slot numbers, one for each row."""
    if isinstance(markers, str | bytes) or not isinstance(markers, Sequence):
        raise BadInput("Markers are a list of four slot numbers, such as [2, 4, 1, 3].")
    if len(markers) < len(ROWS):
        raise BadInput(f"Row {len(markers) + 1} has no marker. Give one for each of the 4 rows.")
    if len(markers) > len(ROWS):
        raise BadInput(f"There are {len(markers)} markers. Give one for each of the 4 rows.")
    for row, place in zip(ROWS, markers, strict=True):
        if type(place) is not int or place not in PLACES:
            raise BadInput(f"The marker of row {row} is on {place!r}. Slots are 1, 2, 3 and 4.")


def standard_reef(vacancies: Sequence[int]) -> Reef:
    """The reef with exactly these vacancies, one for each row."""
    vacant = {slot_name(row, place) for row, place in zip(ROWS, vacancies, strict=True)}
    return Reef(slot for slot in SLOTS if slot not in vacant)


def random_reef(rng: "Random", gaps: int = 1) -> Reef:
    """A reef with this many vacancies in each row."""
    rows = list(combinations(PLACES, gaps))
    vacant = {slot_name(row, place) for row in ROWS for place in rng.choice(rows)}
    return Reef(slot for slot in SLOTS if slot not in vacant)
