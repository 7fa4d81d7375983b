"""The host's end of one session with the firmware, from the greeting until the first trouble."""

from collections.abc import Callable

from sonarbox.box.config import Config
from sonarbox.box.signals import Command, Event, Leds, Rail, Ready
from sonarbox.drivers.pico import messages, trouble
from sonarbox_firmware.channel import Channel
from sonarbox_firmware.frames import UNCOUNTED, decode, encode
from sonarbox_firmware.protocol import HOST, PICO, VERSION, Stop

HELLO_SECONDS = 0.05
#: A Pico's port is there before its firmware has started.
GREETING_SECONDS = 1.5
#: Ctrl-C and Ctrl-D: at MicroPython's prompt, they clear the line and run main.py again.
_RESTART = b"\x03\x04"


class Session:
    """One session with the firmware. A call that raises `LinkError` or `Stop` ends it."""

    def __init__(
        self,
        name: str,
        port: str,
        write: Callable[[bytes], None],
        config: Config,
        pinout: str,
        now: float,
    ) -> None:
        self.ready = False
        #: The checksum of the firmware's source, once it has answered.
        self.build = ""
        self._name = name
        self._port = port
        self._write = write
        self._config = config
        self._pinout = pinout
        self._channel: Channel | None = None
        self._time = messages.PicoTime()
        self._rgb = bytes(3 * config.leds.count)
        self._inputs: list[Event] = []
        self._hello_at, self._mute_at = now, now + GREETING_SECONDS
        self._restarted = self._rail_on = False

    @property
    def due(self) -> float:
        return self._channel.due if self._channel else min(self._hello_at, self._mute_at)

    def send(self, command: Command, now: float) -> None:
        if not (self._channel and self.ready):
            return
        if isinstance(command, Rail):
            self._rail_on = command.on
        if isinstance(command, Leds):
            old, self._rgb = self._rgb, self._config.leds.on_the_wire(command)
            for text in messages.repaint(old, self._rgb):
                self._channel.send(text, now)
        else:
            self._channel.send(messages.text_of(command, self._config), now)

    def speak(self, now: float) -> bool:
        """Send what is due. Return whether a command was sent again while servos move."""
        if self._channel:
            tries = self._channel.tries
            self._channel.speak("beat", now)
            return self._rail_on and self._channel.tries > tries
        if now >= self._hello_at:
            self._hello_at = now + HELLO_SECONDS
            self._say(f"hello {VERSION}")
        return False

    def check(self, now: float) -> None:
        if self._channel:
            self._channel.check(now)
        elif now >= self._mute_at:
            raise trouble.mute(self._port)

    def hear(self, line: bytes, now: float) -> list[Event]:
        frame = decode(PICO, line)
        if frame is None:
            self._junk(line)
            return []
        name, number, ack, words = frame
        if name != self._name:
            return []
        try:
            if words[0] == "bye":
                raise Stop(words[1], *words[2:])
            if self._channel is None:
                self._greeted(words, now)
            elif self._channel.take(number, ack, words[0], now):
                t = self._time.at(int(words[1]), now)
                return self._once_ready(messages.event_of(words, t))
            elif words[0] == "beat":
                self._time.at(int(words[1]), now)
        except (ValueError, LookupError):
            raise trouble.mismatch(self._port, "says things that make no sense") from None
        return []

    def leave(self) -> None:
        self._say("bye")

    def _say(self, text: str) -> None:
        self._write(encode(HOST, self._name, UNCOUNTED, 0, text))

    def _junk(self, line: bytes) -> None:
        if self._channel is None and not self._restarted and line.startswith(b">>> "):
            self._restarted = True
            self._write(_RESTART)

    def _greeted(self, words: list[str], now: float) -> None:
        if words[0] != "pico":
            return
        if int(words[1]) != VERSION:
            raise trouble.mismatch(self._port, f"speaks protocol {int(words[1])}, not {VERSION}")
        if words[2] != self._pinout:
            raise trouble.mismatch(self._port, "was made for other I2C addresses or another pinout")
        self.build = words[3]
        self._channel = Channel(HOST, self._name, self._write, now, 0.001)
        self._channel.send(messages.setup(self._config), now)

    def _once_ready(self, event: Event) -> list[Event]:
        """Hold events back until `Ready`, so that the inputs' first state arrives whole."""
        if self.ready:
            return [event]
        self._inputs.append(event)
        self.ready = isinstance(event, Ready)
        return self._inputs if self.ready else []
