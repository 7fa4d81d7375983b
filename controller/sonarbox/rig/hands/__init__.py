"""The hands of a test rig, and which of them does what."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Literal

from sonarbox.box.box import Box
from sonarbox.box.hands import Hands
from sonarbox.rig.hands.injector import Injector
from sonarbox.rig.hands.winch import WinchHands
from sonarbox.rig.operator import Operator, Person
from sonarbox.rig.recorder import Source

Input = Literal["cord", "markers", "lid", "buttons"]
INPUTS: tuple[Input, ...] = ("cord", "markers", "lid", "buttons")


class InputSources:
    """Decides which hands work each input: the winch, the operator or the injector.

    `inject` names inputs, or is "all" for all that the operator would do, or "rules" for all of
    that once the parts are checked. Make it before the box is opened. On a `guided` rig the
    operator does everything, until the winch is engaged.
    """

    def __init__(
        self, box: Box, operator: Operator, inject: Collection[str] = (), *, guided: bool = False
    ) -> None:
        self.operator = operator
        self.guided = guided
        self._box = box
        self._inject = inject
        self._injected = {name for name in INPUTS if name in inject}
        self._winch: WinchHands | None = None
        self._injector: Injector | None = None
        if box.config.fitted.winch and not guided:
            self.engage_winch()
        if not guided:
            box.driver = self._injector = Injector(box.driver, box.clock, box.config)
        if "all" in inject:
            self._skip_operator()

    def engage_winch(self) -> None:
        """Give the cord to the winch."""
        self._winch = WinchHands(self._box)

    def pick(self, what: Input) -> tuple[Source, Hands]:
        """The hands that work this input now, and their name."""
        if self._injector and what in self._injected:
            return "injected", self._injector
        if self._winch and what == "cord":
            return "winch", self._winch
        if isinstance(self.operator, Person):
            return "person", self.operator
        return "model", self.operator.hands

    def injected(self, what: Input) -> bool:
        return self.pick(what)[0] == "injected"

    @property
    def attended(self) -> bool:
        """Whether the operator has anything left to do, and so is there to answer questions."""
        return any(self.pick(name)[0] in ("person", "model") for name in INPUTS)

    def parts_checked(self) -> None:
        """From here on, `--inject rules` takes effect."""
        if "rules" in self._inject:
            self._skip_operator()

    @contextmanager
    def precise(self) -> Iterator[None]:
        """Inject the cord in place of a person, for moves that are too quick or too fine."""
        before = set(self._injected)
        if self.pick("cord")[0] == "person":
            self._injected.add("cord")
        try:
            yield
        finally:
            self._injected = before

    @contextmanager
    def injecting(self) -> Iterator[None]:
        """Inject every input, also in place of the winch. Leave all at rest when the block ends."""
        assert self._injector
        before, self._injected = self._injected, {*INPUTS}
        try:
            yield
        finally:
            self._injected = before
            if "markers" not in before:
                self._injector.give_markers_back()

    @contextmanager
    def supply_cut(self) -> Iterator[None]:
        """Have the servo supply read as off."""
        assert self._injector
        self._injector.supply(False)
        try:
            yield
        finally:
            self._injector.supply(True)

    def _skip_operator(self) -> None:
        self._injected.update(name for name in INPUTS if name != "cord" or not self._winch)
