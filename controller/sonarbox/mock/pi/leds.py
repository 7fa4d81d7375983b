"""A chain of WS2812, and the two ways in which a Pi reaches it."""

import re
import sys
from importlib.util import find_spec, module_from_spec
from types import ModuleType, SimpleNamespace

from sonarbox.mock.model import Model

#: A high that lasts this long is a one.
_ONE_SECONDS = 550e-9


class Ws2812:
    """The mock chain of LEDs, which shows its frames on the model."""

    def __init__(self, model: Model, order: str) -> None:
        self._model = model
        self._places = [order.index(colour) for colour in "RGB"]

    def shift_in(self, data: bytes) -> None:
        size = len(data) // 3 * 3
        rgb = bytearray(size)
        for colour, place in enumerate(self._places):
            rgb[colour:size:3] = data[place:size:3]
        self._model.leds(bytes(rgb))


class Spi:
    """As `busio.SPI`, with the LEDs on MOSI. They measure how long it stays high each time."""

    def __init__(self, chain: Ws2812) -> None:
        self._chain = chain
        self.frequency = 100_000

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        pass

    def configure(self, baudrate: int, polarity: int = 0, phase: int = 0) -> None:
        self.frequency = baudrate

    def write(self, buffer: bytes) -> None:
        highs = re.findall("1+", f"{int.from_bytes(buffer):b}")
        shortest_one = _ONE_SECONDS * self.frequency
        bits = "".join(["1" if len(high) >= shortest_one else "0" for high in highs])
        self._chain.shift_in(int(bits, 2).to_bytes(len(bits) // 8))


class SegmentationFault(BaseException):
    """Stands for the death of the process, so no `except Exception` catches it."""


class _DataPin:
    def __init__(self, chain: Ws2812) -> None:
        self.chain: Ws2812 | None = chain

    def deinit(self) -> None:
        self.chain = None


class Ws281x:
    """As Blinka's `neopixel_write` on rpi_ws281x, which starts with a chain's first write."""

    def __init__(self) -> None:
        self.can_start = True
        #: Blinka keeps a strip that has failed to start, and uses it at the next write.
        self.half_started = False
        self._started_for: _DataPin | None = None

    def write(self, pin: _DataPin, data: bytes) -> None:
        if self.half_started or pin.chain is None:
            raise SegmentationFault
        if pin is not self._started_for and not self.can_start:
            self.half_started = True
            raise RuntimeError("ws2811_init failed with code -13 (Unable to initialize SPI)")
        self._started_for = pin
        pin.chain.shift_in(bytes(data))


def load_neopixel(ws281x: Ws281x) -> ModuleType:
    """A private copy of Adafruit's `neopixel`, whose pins are `Ws2812` chains.

    Off a Pi the three modules through which it reaches hardware refuse to load.
    """
    spec = find_spec("neopixel")
    if spec is None or spec.loader is None:
        raise ModuleNotFoundError("No module named 'neopixel'", name="neopixel")
    stand_ins = {
        "board": SimpleNamespace(),
        "digitalio": SimpleNamespace(DigitalInOut=_DataPin, Direction=SimpleNamespace(OUTPUT=1)),
        "microcontroller": SimpleNamespace(Pin=Ws2812),
        "neopixel_write": SimpleNamespace(neopixel_write=ws281x.write),
    }
    hidden = {name: sys.modules[name] for name in stand_ins if name in sys.modules}
    sys.modules.update(stand_ins)  # type: ignore[arg-type]
    try:
        neopixel = module_from_spec(spec)
        spec.loader.exec_module(neopixel)
    finally:
        for name in stand_ins:
            del sys.modules[name]
        sys.modules.update(hidden)
    return neopixel
