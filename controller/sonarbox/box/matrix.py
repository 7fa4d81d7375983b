"""Where the 32 LEDs of the readouts lie on a lane's 8 x 8 matrix, however it is wired and turned.

D D D D D D D S     damage, and the status LED
. . . . . . . .
. . M M M M . .     the sonar map, on four such lines
. . . . . . . .
H H H H H H H H     the hourglass
"""

from functools import cache
from typing import Literal

from sonarbox.box.pinout import DAMAGE_LEDS, HOURGLASS_LEDS, LED_COUNT, SLOT_LED, STATUS_LED
from sonarbox.rules.reef import place_of, row_of

SIDE = 8
#: In "rows" every line of a matrix runs the same way. In a "snake" every second one runs back.
ChainShape = Literal["strip", "rows", "snake"]
#: Where a matrix has its first LED, as the player sees it.
Corner = Literal["top-left", "top-right", "bottom-left", "bottom-right"]
#: How the first line leaves that corner.
Direction = Literal["horizontal", "vertical"]

#: The column and the line of each LED of the readouts, from the top left.
CELLS = {
    **{led: (column, 0) for column, led in enumerate((*DAMAGE_LEDS, STATUS_LED))},
    **{led: (1 + place_of(slot), 1 + row_of(slot)) for slot, led in SLOT_LED.items()},
    **{led: (column, SIDE - 1) for column, led in enumerate(HOURGLASS_LEDS)},
}


def along_the_chain(
    cell: tuple[int, int], shape: ChainShape, corner: Corner, direction: Direction
) -> int:
    """How many LEDs of the chain come before the one in this cell."""
    column, line = cell
    if corner.endswith("right"):
        column = SIDE - 1 - column
    if corner.startswith("bottom"):
        line = SIDE - 1 - line
    if direction == "vertical":
        column, line = line, column
    if shape == "snake" and line % 2:
        column = SIDE - 1 - column
    return SIDE * line + column


@cache
def places(shape: ChainShape, corner: Corner, direction: Direction) -> tuple[int, ...]:
    """The place along a matrix's chain of each LED of the readouts."""
    return tuple(along_the_chain(CELLS[led], shape, corner, direction) for led in range(LED_COUNT))
