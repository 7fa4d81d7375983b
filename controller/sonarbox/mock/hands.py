"""The hands of the model's player: uneven, and a little shaky."""

from collections import deque
from collections.abc import Callable
from functools import partial
from random import Random

from sonarbox.box.hands import Button
from sonarbox.mock.finger import ModelFinger
from sonarbox.mock.model import Model

SPEED_VARIES = 0.5
TREMOR_MM = 2.0
_STRIDE_MM = (20, 90)
_REACH_SECONDS = 0.1
#: The bell catches up with a finger on the page in this time, within the speeds of a hand.
_FOLLOW_SECONDS = 0.006
_FOLLOW_SPEEDS = (300, 2000)


class ModelHands:
    """A simulated player. Its acts are queued, and done in the order of the calls."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.finger = ModelFinger(model)
        self._rng = Random(f"{model.seed} hands")
        self._acts: deque[Callable[[], None]] = deque()
        self._busy = False
        self._drawing = False
        self._taps: set[Button] = set()

    @property
    def busy(self) -> bool:
        return self._busy

    @property
    def bell_mm(self) -> float:
        return self._model.bell_mm

    @property
    def markers(self) -> frozenset[str]:
        return self._model.markers

    def listen(self, ring: Callable[[str], None]) -> None:
        self._model.ears.append(ring)

    def draw(self, to_mm: float, speed: float) -> None:
        self._begin(partial(self._stride, min(max(to_mm, 0), self._model.carriage.travel), speed))

    def drag(self, to_mm: float) -> None:
        model = self._model
        t = model.catch_up()
        self.finger.lift()
        slowest, fastest = _FOLLOW_SPEEDS
        speed = min(max(abs(to_mm - model.bell_mm) / _FOLLOW_SECONDS, slowest), fastest)
        model.carriage.glide(to_mm, speed, t)
        if self._drawing:
            self._next()
        model.clock.wake()

    def place(self, markers: frozenset[str]) -> None:
        self._begin(partial(self._do, partial(self._model.lay, markers), _REACH_SECONDS))

    def lid(self, shut: bool) -> None:
        self._begin(partial(self._do, partial(self._model.switch, "lid", shut), _REACH_SECONDS))

    def press(self, button: Button, seconds: float = 0.1) -> None:
        switch = self._model.switch
        self._begin(partial(self._do, partial(switch, button, True), seconds))
        self._begin(partial(self._do, partial(switch, button, False), _REACH_SECONDS))

    def tap(self, button: Button) -> None:
        if button not in self._taps:
            self._taps.add(button)
            self._begin(partial(self._tap, button, True))
            self._begin(partial(self._tap, button, False))

    def let_go(self) -> bool:
        taps, self._taps = self._taps, set()
        return bool(taps)

    def _tap(self, button: Button, down: bool) -> None:
        if down and button not in self._taps:
            self._next()
            return
        if not down:
            self._taps.discard(button)
        self._do(partial(self._model.switch, button, down), _REACH_SECONDS)

    def _begin(self, act: Callable[[], None]) -> None:
        self._model.catch_up()
        self._acts.append(act)
        if not self._busy:
            self._next()
        self._model.clock.wake()

    def _next(self) -> None:
        self._busy, self._drawing = bool(self._acts), False
        if self._acts:
            self._acts.popleft()()

    def _do(self, deed: Callable[[], None], seconds: float) -> None:
        deed()
        self._model.after(seconds, self._next)

    def _stride(self, to_mm: float, speed: float) -> None:
        model, rng = self._model, self._rng
        self._drawing = True
        left = to_mm - model.bell_mm
        pace = speed * rng.uniform(1 - SPEED_VARIES, 1 + SPEED_VARIES)
        stride = rng.uniform(*_STRIDE_MM)
        if abs(left) <= stride:
            model.carriage.glide(to_mm, pace, model.time, self._next)
            return
        way = 1 if left > 0 else -1
        there = model.bell_mm + way * stride
        shaken = there - way * rng.uniform(0, TREMOR_MM)

        def tremble() -> None:
            model.carriage.glide(shaken, pace, model.time, partial(self._stride, to_mm, speed))

        model.carriage.glide(there, pace, model.time, tremble)
