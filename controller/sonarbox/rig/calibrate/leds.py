"""How a lane's LEDs are wired and turned, from two questions."""

from collections.abc import Container, Iterator
from itertools import product
from math import dist
from typing import get_args

from sonarbox.box import matrix
from sonarbox.box.signals import ALL_DARK, Leds
from sonarbox.box.signs import DARK, WHITE
from sonarbox.rig.diagnosis.cures import cure
from sonarbox.rig.operator import Eyes
from sonarbox.rig.rig import Halt, Rig
from sonarbox.store.config_file import Changes

#: Each way in which a matrix's chain can begin, by the answer that names it.
_STARTS: dict[str, tuple[matrix.Corner, matrix.Direction]] = {
    str(number): start
    for number, start in enumerate(product(get_args(matrix.Corner), get_args(matrix.Direction)), 1)
}
_BAR = (0, 1, 2)
_STRIP, _NONE = "s", "n"


def orientation(rig: Rig) -> Iterator[Changes]:
    """Find the corner and the direction in which the chain begins, and whether it is a snake."""
    _light(rig, _BAR)
    answer = _ask_for_the_bar(rig)
    rig.box.send(ALL_DARK)
    if answer == _NONE:
        raise Halt("The LEDs stay dark.", cure("leds dark", rig.box.config))
    if answer == _STRIP:
        yield {("leds", "chain"): "strip", ("leds", "corner"): "top-left"}
        return
    # The second line begins beside the first LED, unless it runs back as a snake's does.
    _light(rig, (0, matrix.SIDE))
    in_rows = rig.confirm("Are the two lights next to each other?", _are_neighbours, ("two-leds",))
    rig.box.send(ALL_DARK)
    corner, direction = _STARTS[answer]
    yield {
        ("leds", "chain"): "rows" if in_rows else "snake",
        ("leds", "corner"): corner,
        ("leds", "direction"): direction,
    }


def _light(rig: Rig, leds: Container[int]) -> None:
    colours = (WHITE if led in leds else DARK for led in range(rig.box.config.leds.count))
    rig.box.send(Leds(b"".join(map(bytes, colours)), as_wired=True))
    rig.wait(lambda: False, 0.1)


def _ask_for_the_bar(rig: Rig) -> str:
    starts = [" ".join(start) for start in _STARTS.values()]
    lines = [
        "A bar of three lights begins in a corner. Where is it, as the player sees it?",
        *(f"{number}: {start}" for number, start in zip(_STARTS, starts, strict=True)),
        f"{_STRIP}: the LEDs are a strip. {_NONE}: none is lit.",
    ]
    choices, answer = (*_STARTS, _STRIP, _NONE), ""
    while answer not in choices:
        answer = rig.ask("\n".join(lines), _find_the_bar, choices, about=("led-bar", *starts))
    return answer


def _find_the_bar(eyes: Eyes) -> str:
    if eyes.lit_cells is None:
        return _STRIP
    for number, start in _STARTS.items():
        if {matrix.along_the_chain(cell, "rows", *start) for cell in eyes.lit_cells} == {*_BAR}:
            return number
    return _NONE


def _are_neighbours(eyes: Eyes) -> bool:
    return dist(*eyes.lit_cells or ()) == 1
