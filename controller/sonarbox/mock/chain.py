"""The model's LEDs: a strip, or a matrix that is wired and turned in some way."""

from sonarbox.box import matrix
from sonarbox.box.config import LedChain
from sonarbox.box.pinout import LED_COUNT


class LedsAsBuilt:
    """Holds what the chain was sent, and reads it as somebody who stands before it would."""

    def __init__(self, built: LedChain) -> None:
        self.built = built
        #: The colours along the wire.
        self.on_the_wire = bytes(3 * built.count)

    def shift_in(self, rgb: bytes) -> None:
        """Too few colours leave the last LEDs as they were, and too many fall off the end."""
        self.on_the_wire = rgb[: len(self.on_the_wire)] + self.on_the_wire[len(rgb) :]

    @property
    def readouts(self) -> bytes:
        """The colours in the places of the 32 LEDs of the readouts."""
        if self.built.chain == "strip":
            return self.on_the_wire
        return b"".join(self._at(matrix.CELLS[led]) for led in range(LED_COUNT))

    @property
    def lit_cells(self) -> frozenset[tuple[int, int]] | None:
        """The column and the line of each LED of a matrix that is lit. None for a strip."""
        if self.built.chain == "strip":
            return None
        cells = ((column, line) for column in range(matrix.SIDE) for line in range(matrix.SIDE))
        return frozenset(cell for cell in cells if any(self._at(cell)))

    def _at(self, cell: tuple[int, int]) -> bytes:
        built = self.built
        place = matrix.along_the_chain(cell, built.chain, built.corner, built.direction)
        return self.on_the_wire[3 * place : 3 * place + 3]
