"""The switches, sensors and outputs that are wired to GPIO lines, through gpiozero."""

from collections.abc import Callable
from contextlib import ExitStack
from math import inf
from traceback import clear_frames
from typing import Any, NamedTuple

from sonarbox.box.config import Config
from sonarbox.box.inputs import BOUNCE_SECONDS
from sonarbox.box.signals import SWITCHES, Cord, Strike, Switch, SwitchName


class Interrupt(NamedTuple):
    """The marker chip's interrupt: one of its inputs has changed."""

    t: float


Edge = Cord | Switch | Strike | Interrupt


class Lines:
    """The claimed GPIO lines. Each edge calls `tell` on gpiozero's thread, with no debouncing."""

    def __init__(
        self, factory: Any, config: Config, now: Callable[[], float], tell: Callable[[Edge], None]
    ) -> None:
        import gpiozero

        self._now, self._tell = now, tell
        fitted, line_of = config.fitted, config.lines
        with ExitStack() as stack:
            stack.callback(factory.close)

            def claim(kind: Any, *wires: str, **options: object) -> Any:
                numbers = [line_of[wire] for wire in wires]
                try:
                    return stack.enter_context(kind(*numbers, pin_factory=factory, **options))
                except Exception as error:
                    _cancel_callbacks(factory)
                    # The half-made device reserves its lines for as long as the traceback
                    # holds it, and the service never collects the garbage of its start.
                    clear_frames(error.__traceback__)
                    lines = " or ".join(f"GPIO{number}" for number in numbers)
                    raise RuntimeError(f"{lines}: {error}") from error

            def sense(wire: str) -> Any:
                return claim(gpiozero.DigitalInputDevice, wire, pull_up=True)

            # The outputs come first, so that the box is safe even if an input cannot be had.
            self._rail = self._encoder = None
            if "rail" in line_of:
                self._rail = claim(gpiozero.OutputDevice, "rail", initial_value=False)
            self._winch = claim(gpiozero.Motor, "winch_out", "winch_home") if fitted.winch else None
            if "encoder_a" in line_of:
                encoder = claim(gpiozero.RotaryEncoder, "encoder_a", "encoder_b", max_steps=0)
                encoder.when_rotated = lambda: tell(Cord(now(), encoder.steps))
                self._encoder = encoder
            self._switches = {
                name: self._follow(name, sense(name)) for name in SWITCHES if name in line_of
            }
            if fitted.strike:
                sense("strike").when_activated = lambda: tell(Strike(now()))
            if fitted.markers:
                sense("markers_changed").when_activated = lambda: tell(Interrupt(now()))
            stack.callback(_cancel_callbacks, factory)
            self._claimed = stack.pop_all()

    def _follow(self, name: SwitchName, switch: Any) -> Any:
        """Pass on a switch's edges, each with its time.

        Edges reach Python late if the program is held up. In a burst, a press would pass for a
        bounce, so the gap that the kernel saw is kept, as far as debouncing needs it. One by one,
        a bounce would pass for a press, so an edge that the line has undone waits for the next.
        """
        last_stamp = last_t = -inf
        waiting: list[tuple[float, bool]] = []

        def edge(closed: bool) -> None:
            nonlocal last_stamp, last_t
            age = switch.active_time if closed else switch.inactive_time
            waiting.append((switch.pin_factory.ticks() - (age or 0), closed))
            if switch.is_active != closed:
                return
            now, edges = self._now(), []
            for stamp, level in waiting:
                last_t = max(now, last_t + min(stamp - last_stamp, 2 * BOUNCE_SECONDS))
                last_stamp = stamp
                edges.append(Switch(last_t, name, level))
            waiting.clear()
            for told in edges:
                self._tell(told)

        switch.when_activated = lambda: edge(True)
        switch.when_deactivated = lambda: edge(False)
        return switch

    def inputs(self, t: float) -> list[Cord | Switch]:
        switches = (Switch(t, name, switch.is_active) for name, switch in self._switches.items())
        cord = [] if self._encoder is None else [Cord(t, self._encoder.steps)]
        return [*cord, *switches]

    def rail(self, on: bool) -> None:
        if self._rail is not None:
            self._rail.value = on

    def winch(self, power: float) -> None:
        if self._winch is not None:
            self._winch.value = min(max(power, -1), 1)

    def rest(self) -> None:
        self.rail(False)
        self.winch(0)

    def close(self) -> None:
        self._claimed.close()


def _cancel_callbacks(factory: Any) -> None:
    """On lgpio a closed device keeps its callback, which kills the edge thread when next called."""
    for pin in factory.pins.values():
        pin.when_changed = None
