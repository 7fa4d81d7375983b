"""The workshop: the box's sensors as they are, and a test of each pin and LED."""

import asyncio
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from sonarbox.box.pinout import LED_COUNT
from sonarbox.box.readouts import Frame
from sonarbox.box.signals import Servo, Strike, SwitchName
from sonarbox.modes.errand import Recalled
from sonarbox.modes.prompt import Prompt
from sonarbox.rules.action import Schema
from sonarbox.rules.errors import BadInput
from sonarbox.rules.reef import SLOTS, no_slot
from sonarbox.table.runtime import Runtime
from sonarbox.web.box_config import ServiceHardware

if TYPE_CHECKING:
    from sonarbox.web.borrower import Borrower

#: The box goes back to its game this long after the last word from the workshop's page.
LEASE_SECONDS = 10.0
_COLOURS = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255), "white": (255, 255, 255)}
_HEIGHTS = {"down": 0.0, "half": 0.5, "up": 1.0}


class Trial(Schema, frozen=True):
    """What to try. With nothing in it, it only takes the box for tests, or keeps it."""

    pin: str | None = None
    to: Literal["down", "half", "up"] = "up"
    #: The LEDs to light, counted along the chain from 0. All others go dark.
    leds: (
        Annotated[
            tuple[Annotated[int, Meta(ge=0, le=LED_COUNT - 1)], ...], Meta(max_length=LED_COUNT)
        ]
        | None
    ) = None
    colour: Literal["red", "green", "blue", "white"] = "white"

    def __post_init__(self) -> None:
        if self.pin is not None and self.pin not in SLOTS:
            raise no_slot(self.pin)


class WorkshopState(Struct, frozen=True):
    """Every sensor, and what a test has raised or lit. `cord` is in the encoder's counts."""

    testing: bool
    ready: bool
    switches: dict[SwitchName, bool]
    cord: int
    cord_end: float
    strikes: int
    markers: list[str]
    pins: dict[str, Literal["half", "up"]]
    leds: str


class Workshop:
    """Borrows the box for a short lease, to move single pins and light LEDs."""

    def __init__(self, runtime: Runtime, hardware: ServiceHardware) -> None:
        self._runtime, self._hardware = runtime, hardware
        self._strikes = 0
        self._borrower: Borrower | None = None
        #: Only what a test has raised: a game's reef is never told.
        self._raised: dict[str, Literal["half", "up"]] = {}
        self._turn = asyncio.Lock()
        runtime.bus.subscribe(Strike, self._count_strike)

    def state(self) -> WorkshopState:
        box = self._runtime.box
        testing = self._borrower is not None and self._borrower.has_the_box
        lit = self._runtime.mode(Prompt).rgb if testing else None
        return WorkshopState(
            testing=testing,
            ready=box.ready,
            switches=box.inputs.closed,
            cord=box.inputs.position,
            cord_end=box.config.cord.end,
            strikes=self._strikes,
            markers=sorted(box.inputs.felt),
            pins=self._raised if testing else {},
            leds=(lit or bytes(3 * LED_COUNT)).hex(),
        )

    async def attempt(self, trial: Trial) -> None:
        """Make a trial, or raise its `Refusal`."""
        if trial.pin and trial.pin not in self._runtime.box.config.servo_names:
            raise BadInput(f"A lane has no pin {trial.pin}. Its pins are r1s1 to r1s4.")
        async with self._turn:
            borrower = await self._borrow()
            if trial.leds is not None:
                frame = Frame(0)
                for led in trial.leds:
                    frame.led(led, _COLOURS[trial.colour])
                borrower.rig.light(bytes(frame.rgb))
            if trial.pin:
                move = Servo(trial.pin, _HEIGHTS[trial.to])
                with suppress(Recalled):
                    await borrower.do(lambda: borrower.rig.jog([move]))
                self._raised.pop(trial.pin, None)
                if trial.to != "down":
                    self._raised[trial.pin] = trial.to

    async def leave(self) -> None:
        """End the tests, and give the box back to its game."""
        async with self._turn:
            if self._borrower:
                self._borrower.give_back()

    async def _borrow(self) -> "Borrower":
        if self._borrower and self._borrower.has_the_box:
            self._borrower.renew()
            return self._borrower
        # Loading the rig takes seconds on a small Pi.
        await asyncio.to_thread(import_module, "sonarbox.web.borrower")
        from sonarbox.web.borrower import Borrower

        self._borrower = Borrower(self._runtime, self._hardware, "workshop", LEASE_SECONDS)
        self._raised = {}
        return self._borrower

    def _count_strike(self, _: Strike) -> None:
        self._strikes += 1
