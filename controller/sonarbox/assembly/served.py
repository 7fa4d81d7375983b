"""The hardware of a running service, for set-up on the page."""

from typing import TYPE_CHECKING

from sonarbox.assembly import Assembly, check_host
from sonarbox.assembly.kind import driver_kind
from sonarbox.box.config import Config
from sonarbox.box.driver import Driver

if TYPE_CHECKING:
    from sonarbox.rig.checks import Check
    from sonarbox.rig.operator import StandIn


class ServedHardware:
    """Makes drivers for the box of a service, which holds that box's lock."""

    def __init__(self, built: Assembly) -> None:
        self._built = built
        self._kind = driver_kind(built.box.config.box)
        self.mock = built.model is not None
        self.has_parts = self._kind.real is not None

    def driver(self, config: Config) -> Driver:
        """A new driver for the service's own box, on the same clock and model."""
        clock, model = self._built.box.clock, self._built.model
        if model:
            if (config.layout, config.fitted.lid) != (model.config.layout, model.config.fitted.lid):
                model.build_as(config)
            return self._kind.mock(config, clock, model)
        assert self._kind.real
        return self._kind.real(config, clock)

    def check_host(self, config: Config) -> list["Check"]:
        return check_host(config, mock=self.mock)

    def stand_in(self) -> "StandIn | None":
        from sonarbox.rig.operator import StandIn

        _, hands, model = self._built
        return StandIn(hands, model) if hands and model else None
