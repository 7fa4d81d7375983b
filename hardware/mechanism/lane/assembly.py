"""The whole lane, with either host, as the steps that build it."""

from functools import cache

from hardware.mechanism import pins
from hardware.mechanism.lane import board, cover, frame
from hardware.mechanism.lane.places import PIN_X
from hardware.mechanism.part import Piece, Step
from hardware.wiring.parts import Build

#: The gap in the pictures.
_VACANT = "r1s3"


@cache
def named_steps(way: float = 0) -> dict[str, Step]:
    """In the guide's order, with the carriage this far from home."""

    def step(unit: str, pieces: list[Piece], build: Build = "lane") -> Step:
        return Step("lane", unit, pieces, build)

    pods = {s: step(f"lane/ladder/{s}", pins.pod((x, 0), s != _VACANT)) for s, x in PIN_X.items()}
    pod_screws = [screw for x in PIN_X.values() for screw in pins.pod_screws((x, 0))]
    return {
        **pods,
        "ladder": step("lane/ladder", [frame.LADDER.at(), *pod_screws]),
        "switches": step("lane/rail", [frame.RAIL.at(), *frame.switches()]),
        "carriage": step("lane/rail", frame.riding(way)),
        "posts": step("lane", list(frame.posts())),
        "board": step("lane", [*board.bare(), *frame.foot_screws()]),
        "cord": step("lane", [*frame.cord(way), *frame.brake()]),
        "servo-board": step("lane", board.servo_board()),
        "breadboard": step("lane", board.breadboard()),
        "pico": step("lane", [board.PICO.at(board.BREADBOARD_PLACE)], "pico"),
        "pi": step("lane", board.pi(), "pi"),
        "readouts": step("lane", list(board.readouts())),
        "cover": step("lane", [cover.COVER.at(away=(0, 0, 125))]),
    }
