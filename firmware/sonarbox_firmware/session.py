"""One session with a host: its commands go to the parts, and what they feel goes back."""

from binascii import unhexlify

from sonarbox_firmware.channel import Channel
from sonarbox_firmware.edges import STRIKE
from sonarbox_firmware.parts import Parts
from sonarbox_firmware.protocol import SWITCHES, Stop
from sonarbox_firmware.winch import stop_of

#: How often the chips are asked whether they are still there.
CHECK_MS = 250


class Session:
    """`now` is in milliseconds and never wraps. `ticks` is the time that events carry."""

    def __init__(self, channel: Channel, parts: Parts) -> None:
        self.channel = channel
        self._parts = parts
        self._ready = False
        self._fitted: list[str] = []
        self._count = self._bits = self._check_at = 0

    def obey(self, words: "list[str]", now: int, ticks: int) -> None:
        try:
            if self._ready:
                self._command(words[0], words[1:], now)
            elif words[0] == "setup":
                self._set_up(words[1:], now, ticks)
            else:
                raise ValueError
        except (ValueError, IndexError):
            raise Stop("command") from None

    def feel(self, now: int, ticks: int) -> None:
        if not self._ready:
            return
        parts, send = self._parts, self.channel.send
        while edge := parts.edges.take():
            at, index, closed = edge
            if index != STRIKE:
                if closed:
                    parts.winch.reached(SWITCHES[index])
                send(f"switch {at} {SWITCHES[index]} {closed}", now)
            elif "strike" in self._fitted:
                send(f"strike {at}", now)
        count = parts.encoder.count()
        if count != self._count:
            self._count = count
            parts.winch.moved(now)
            send(f"cord {ticks} {count}", now)
        checking = now >= self._check_at
        if checking:
            self._check_at = now + CHECK_MS
            parts.servo_chip.check()
        if "markers" in self._fitted and (checking or parts.marker_chip.changed()):
            bits = parts.marker_chip.bits()
            if bits != self._bits:
                self._bits = bits
                send(f"markers {ticks} {bits:04x}", now)

    def _command(self, verb: str, args: "list[str]", now: int) -> None:
        parts = self._parts
        if verb == "leds":
            parts.lights.paint(int(args[0]), unhexlify(args[1]))
        elif verb == "servo":
            parts.servos.pulse(int(args[0]), None if args[1] == "off" else int(args[1]))
        elif verb == "rail":
            parts.servos.rail(bool(("off", "on").index(args[0])))
        elif verb == "winch":
            power = int(args[0])
            free = "winch" in self._fitted and not parts.edges.closed(stop_of(power))
            parts.winch.run(power if free else 0, now)
        else:
            raise ValueError

    def _set_up(self, args: "list[str]", now: int, ticks: int) -> None:
        parts, send = self._parts, self.channel.send
        at_once, step_ms, stride, max_milliamps, chain, *self._fitted = args
        parts.servos.set_up(int(at_once), int(step_ms), int(stride))
        if "markers" in self._fitted:
            parts.marker_chip.set_up()
            self._bits = parts.marker_chip.bits()
        parts.lights.set_up(int(max_milliamps), chain)
        parts.edges.forget()
        self._count, self._ready = parts.encoder.count(), True
        send(f"cord {ticks} {self._count}", now)
        send(f"markers {ticks} {self._bits:04x}", now)
        for name in SWITCHES:
            send(f"switch {ticks} {name} {int(parts.edges.closed(name))}", now)
        send(" ".join(["ready", str(ticks), "servos", "leds"] + self._fitted), now)
