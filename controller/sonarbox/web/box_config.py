"""The running service's box.toml: saving changes to it, and putting them into effect."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from sonarbox.box.config import Config
from sonarbox.box.driver import Driver
from sonarbox.files.limits import FORMAT
from sonarbox.table.runtime import Runtime

if TYPE_CHECKING:
    from sonarbox.rig.checks import Check
    from sonarbox.rig.operator import StandIn
    from sonarbox.store.config_file import Changes, Draft


class ServiceHardware(Protocol):
    """What `assembly` makes for the service's box."""

    mock: bool
    #: False for the simulator, which has nothing to check or to calibrate.
    has_parts: bool

    def driver(self, config: Config) -> Driver: ...

    def check_host(self, config: Config) -> list["Check"]: ...

    def stand_in(self) -> "StandIn | None":
        """The model's own hands and eyes, on mock hardware."""


class BoxConfig:
    """The config of the service's box, as the host changes it on the page."""

    def __init__(
        self, runtime: Runtime, hardware: ServiceHardware, path: Path, *, rehearsal: bool = False
    ) -> None:
        """In a `rehearsal`, mock hardware shares a real box's file, and never writes it."""
        self.hardware = hardware
        self.path = path
        self.rehearsal = rehearsal
        self.current = runtime.box.config
        self._runtime = runtime
        self._saving = threading.Lock()
        self._has_copy = False

    def begin_run(self) -> None:
        """Calibration begins. Its first save keeps the file as box.toml.bak, and no later one."""
        self._has_copy = False

    def save(self, changes: "Changes") -> None:
        """Save what calibration has found.

        Call it on a thread, and then `apply`. Whatever else was edited in the file stays there,
        and counts from the next start.
        """
        from sonarbox.store.config_file import changed

        with self._saving:
            config = changed(self.current, changes)
            if not self.rehearsal:
                draft = self._draft()
                draft.change(changes)
                draft.save(keep_a_copy=not self._has_copy)
                self._has_copy = True
            self.current = config

    def save_settings(self, settings: "Changes") -> None:
        """As `save`, but a setting that the file has already is not written."""
        from sonarbox.store.config_file import changed, differences

        with self._saving:
            config = changed(self.current, settings)
            if not self.rehearsal:
                draft = self._draft()
                if changes := differences(draft.config, settings):
                    if any(table in ("rules", "layout") for table, *_ in changes):
                        changes["format",] = FORMAT
                    draft.change(changes)
                    draft.save()
            self.current = config

    def apply(self) -> None:
        """Put the saved config into effect. New rules or brightness do not disturb a reef."""
        box, config = self._runtime.box, self.current
        brightness = config.leds.brightness
        if brightness != box.config.leds.brightness:
            self._runtime.controller.set_brightness(brightness)
        leds = replace(box.config.leds, brightness=brightness)
        if replace(box.config, rules=config.rules, leds=leds) != config:
            box.reconnect(self.hardware.driver(config), config)
        box.config = config

    def _draft(self) -> "Draft":
        from sonarbox.store.config_file import Draft

        # The file must not make a later start drive hardware that was only mocked.
        return Draft(self.path, "sim" if self.hardware.mock else self.current.box)
