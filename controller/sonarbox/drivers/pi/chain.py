"""The chain of LEDs."""

from typing import Any

from sonarbox.box.config import LedChain
from sonarbox.box.signals import ALL_DARK, Leds
from sonarbox.drivers.pi.header import Header


class Chain:
    """The LEDs, through `neopixel` or `neopixel_spi`.

    A chain that has failed has freed its pin. Drop it without closing it, and make a new one:
    after rpi_ws281x has failed to start, another write is a segmentation fault.
    """

    def __init__(self, header: Header, settings: LedChain) -> None:
        self._header, self._settings = header, settings
        #: Only `neopixel` holds the pin as a GPIO line.
        self._pin: Any = None
        options = {"auto_write": False, "pixel_order": settings.order}
        if found := header.neopixel():
            neopixel, pin = found
            self._pixels = neopixel.NeoPixel(pin, settings.count, **options)
            self._pin = self._pixels.pin
        else:
            from neopixel_spi import NeoPixel_SPI

            self._pixels = NeoPixel_SPI(header.spi(), settings.count, **options)
        self._rgb = bytes(3 * settings.count)

    def show(self, leds: Leds) -> None:
        rgb = self._settings.on_the_wire(leds)
        for led in range(self._settings.count):
            at = slice(3 * led, 3 * led + 3)
            if rgb[at] != self._rgb[at]:
                self._pixels[led] = tuple(rgb[at])
        self._rgb = rgb
        try:
            self._pixels.show()
        except RuntimeError as error:
            if self._pin is not None:
                self._header.neopixel_failed(error)
                self._pin.deinit()
            raise

    def close(self) -> None:
        """Darken the LEDs, and free their pin."""
        self.show(ALL_DARK)
        if self._pin is not None:
            self._pin.deinit()
