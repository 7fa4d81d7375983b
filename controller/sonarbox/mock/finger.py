"""A finger on the page's cord, whose movements reach the model over an uneven network."""

from collections import deque
from collections.abc import Iterable
from functools import partial

from sonarbox.mock.model import Model

_FASTEST = 2000.0


class ModelFinger:
    """Moves the bell along a queue of legs, each in its own time. See `box.hands.Finger`."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._legs: deque[tuple[float, float]] = deque()
        #: The leg under way. Its end is ignored if it has been given up meanwhile.
        self._leg: object = None
        self._goal = 0.0
        self._more = False
        self._waiting_since: float | None = None
        self._waited = 0.0

    @property
    def time(self) -> float:
        since = self._waiting_since
        return (self._model.time if since is None else since) - self._waited

    @property
    def goal(self) -> float:
        return self._goal if self._leg else self._model.bell_mm

    @property
    def backlog(self) -> int:
        return len(self._legs) + (self._leg is not None)

    @property
    def waiting(self) -> bool:
        return self._waiting_since is not None

    def follow(self, legs: Iterable[tuple[float, float]], *, more: bool) -> None:
        self._model.catch_up()
        self._stop_waiting()
        for mm, seconds in legs:
            self._goal = min(mm, self._model.carriage.travel)
            self._legs.append((self._goal, seconds))
        self._more = more
        if not self._leg:
            self._next(None)

    def lift(self) -> None:
        self._legs.clear()
        self._leg = None
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        if self._waiting_since is not None:
            self._waited += self._model.time - self._waiting_since
            self._waiting_since = None

    def _next(self, ended: object) -> None:
        model = self._model
        if ended is not self._leg:
            return
        if not self._legs:
            self._leg, self._waiting_since = None, model.time if self._more else None
            return
        mm, seconds = self._legs.popleft()
        self._leg = object()
        then, distance = partial(self._next, self._leg), abs(mm - model.bell_mm)
        if distance < 0.01:
            model.after(seconds, then)
        else:
            model.carriage.glide(mm, distance / max(seconds, distance / _FASTEST), model.time, then)
