"""The full box with every option fitted, and the lane, as the steps that build them."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import get_args

from build123d import Pos

from hardware.mechanism import boards, carriage, case, coupons, deck, lid, pins, track, winch
from hardware.mechanism.lane import assembly, frame
from hardware.mechanism.part import Part, Piece, Stage, Step
from sonarbox.rules.reef import SLOTS

STAGES: tuple[Stage, ...] = get_args(Stage)
#: The reef and the markers in the pictures.
_VACANT = frozenset({"r1s2", "r2s4", "r3s1", "r4s3"})


@cache
def box(way: float = 0) -> list[Step]:
    """With the carriage this far from home."""
    steps = [
        *case.steps(),
        *boards.steps(),
        *pins.steps(frozenset(SLOTS) - _VACANT),
        *track.steps(way),
        *lid.steps(),
        *deck.steps(_VACANT),
        *winch.steps(),
    ]
    return sorted(steps, key=lambda step: STAGES.index(step.stage))


def pieces(steps: Iterable[Step]) -> list[Piece]:
    return [piece for step in steps for piece in step.pieces]


def lane() -> list[Step]:
    return list(assembly.named_steps().values())


@cache
def bench() -> list[Step]:
    """What helps to build a lane or the box, but does not go into it."""
    aids = Step("lane", "aids", [carriage.JIG.at(Pos(0, 60)), frame.gauge("r1s2")], "lane")
    gauge = Step("track", "gauge", [track.GAUGE.at(Pos(0, 200))])
    return [*coupons.steps(), aids, gauge]


def _made(steps: Iterable[Step]) -> Counter[Part]:
    made = "printed", "plywood", "acrylic"
    return Counter(piece.part for piece in pieces(steps) if piece.part.source in made)


def made_for_lane() -> Counter[Part]:
    return _made(step for step in (*lane(), *bench()) if step.stage == "lane")


def made_for_box() -> Counter[Part]:
    return _made((*box(), *bench()))


def made_parts() -> Counter[Part]:
    """All that is printed or cut, and how many. The box takes over what it can from the lane."""
    return made_for_box() | made_for_lane()
