"""The one place that picks a driver and, if asked, puts mock hardware under it."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, NamedTuple

from sonarbox.assembly.kind import driver_kind
from sonarbox.box.box import Box
from sonarbox.box.clock import Clock, ModelClock, RealClock, VirtualClock
from sonarbox.box.config import Config
from sonarbox.box.hands import PageHands
from sonarbox.rules.errors import BadInput
from sonarbox.system.lock import exclusive

if TYPE_CHECKING:
    from sonarbox.mock.model import Model
    from sonarbox.rig.checks import Check


class Assembly(NamedTuple):
    """A box, not yet opened. Only mock hardware has hands and a model."""

    box: Box
    hands: PageHands | None = None
    model: "Model | None" = None


def assemble(
    config: Config,
    *,
    mock: bool = False,
    faults: Sequence[str] = (),
    seed: int = 0,
    live: bool = False,
) -> Assembly:
    """Make the box that the config names. A mock one runs on a virtual clock unless `live`."""
    kind = driver_kind(config.box)
    clock: Clock
    if kind.real and not mock:
        if faults:
            raise BadInput("A fault can only be put into mock hardware. Add --mock.")
        clock = RealClock()
        return Assembly(Box(kind.real(config, clock), clock, config))

    from sonarbox.mock.faults import Faults
    from sonarbox.mock.hands import ModelHands
    from sonarbox.mock.model import Model

    clock = ModelClock() if live else VirtualClock()
    broken = Faults(faults)
    broken.check_parts(config)
    model = Model(clock, broken, seed, config)
    if live:
        # People play on it, and a deaf player's flash follows the sensor.
        model.missed_strikes = 0
    box = Box(kind.mock(config, clock, model), clock, config)
    box.really_rang = model.met
    return Assembly(box, ModelHands(model), model)


def box_lock(config: Config, *, mock: bool) -> AbstractContextManager[None]:
    """Keep other programs off a real box for the length of a block. Mock boxes need no lock."""
    kind = driver_kind(config.box)
    return exclusive(config.box, kind.device(config)) if kind.real and not mock else nullcontext()


def check_host(config: Config, *, mock: bool) -> list["Check"]:
    """Check that this computer has what the driver needs."""
    from sonarbox.rig.checks import unchecked

    kind = driver_kind(config.box)
    if not kind.real:
        return [unchecked("host", "This is the simulator. For a real box, add --box pi or pico.")]
    if mock:
        return [unchecked("host", f"The {config.box} driver runs on mock hardware.")]
    return kind.check_host(config)
