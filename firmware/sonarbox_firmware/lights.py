"""The chain of WS2812, within its current limit, and the light that says "no host"."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

#: Nanoseconds high and low for a 0, and for a 1. MicroPython's usual 400 for a 0 comes out longer
#: on a Pico 2, and some WS2812B allow only 380: they then read ones, and turn white.
_TIMING = (300, 950, 800, 450)
_MILLIAMPS_PER_COLOUR = 20
#: A lane's matrix.
_MOST_LEDS = 64
BLINK_MS = 500


class Lights:
    def __init__(self, machine: "Any", pin: "Any", count: int, status: int) -> None:
        self._bitstream = machine.bitstream
        self._pin = pin
        self._usual_count = count
        # Until a host has said which chain this is, the longest one is kept dark.
        self._size = 3 * _MOST_LEDS
        self._status = status
        self._most = 500 * 255 // _MILLIAMPS_PER_COLOUR
        self._green_first = True
        self._rgb = bytearray(self._size)
        self._changed = False
        #: When the beacon next changes, while it is lit.
        self.blink_at: int | None = None

    def set_up(self, max_milliamps: int, chain: str) -> None:
        """`chain` is the order of the colours, and after a slash how many LEDs there are."""
        order, _, given = chain.partition("/")
        count = int(given or self._usual_count)
        if max_milliamps < 0 or order not in ("GRB", "RGB"):
            raise ValueError
        if not self._usual_count <= count <= _MOST_LEDS:
            raise ValueError
        self._size = 3 * count
        self._rgb = bytearray(self._size)
        self._most = max_milliamps * 255 // _MILLIAMPS_PER_COLOUR
        self._green_first = order == "GRB"
        self.dark()

    def paint(self, first: int, rgb: bytes) -> None:
        """Set the LEDs from the first on, as far as there are colours."""
        start, stop = 3 * first, 3 * first + len(rgb)
        if start < 0 or stop > self._size or stop % 3:
            raise ValueError
        self._rgb[start:stop] = rgb
        self._changed = True

    def dark(self) -> None:
        self.blink_at = None
        self.paint(0, bytes(self._size))

    def beacon(self, now: int) -> None:
        """The status LED alone throbs in magenta, which no game uses."""
        level = 6 if now // BLINK_MS % 2 else 60
        self.dark()
        self.paint(self._status, bytes([level, 0, level]))
        self.blink_at = (now // BLINK_MS + 1) * BLINK_MS

    def step(self, now: int) -> None:
        """Only the newest picture is written: the chain needs a pause between two."""
        if self.blink_at is not None and now >= self.blink_at:
            self.beacon(now)
        if not self._changed:
            return
        self._changed = False
        levels, total = bytearray(self._rgb), sum(self._rgb)
        if total > self._most:
            levels = bytearray([level * self._most // total for level in levels])
        if self._green_first:
            for red in range(0, self._size, 3):
                levels[red], levels[red + 1] = levels[red + 1], levels[red]
        self._bitstream(self._pin, 0, _TIMING, levels)
