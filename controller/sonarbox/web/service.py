"""The parts of the running service, which the routes share."""

import asyncio
from functools import cached_property, partial
from typing import TYPE_CHECKING

from sonarbox.box.hands import PageHands
from sonarbox.modes.exhibit import NEEDS_MARKERS, Exhibit
from sonarbox.modes.script import Script, ScriptChanged
from sonarbox.referees.game import Game
from sonarbox.store.disk import DiskError
from sonarbox.store.folder import Folder
from sonarbox.table.changes import TableChanged
from sonarbox.table.events import NamedEvent
from sonarbox.table.runner import AsyncRunner
from sonarbox.table.runtime import BoxChanged, Runtime
from sonarbox.web.addresses import Addresses
from sonarbox.web.auth import Auth
from sonarbox.web.box_config import BoxConfig
from sonarbox.web.box_view import box_state
from sonarbox.web.calibrated import Calibrated
from sonarbox.web.page_hands import BoxControls
from sonarbox.web.presence import Presence
from sonarbox.web.pull_feed import PullFeed
from sonarbox.web.streams import Streams
from sonarbox.web.workshop import Workshop

if TYPE_CHECKING:
    from sonarbox.web.mqtt import Publisher
    from sonarbox.web.setup_run import SetupRun


class Service:
    """What the routes work with: the runtime, the keys, the view of the box and the streams."""

    def __init__(
        self,
        folder: Folder,
        runtime: Runtime,
        hands: PageHands | None,
        config: BoxConfig,
        addresses: Addresses,
    ) -> None:
        self.table = runtime.table
        self.runtime = runtime
        self.data = folder.path
        self.config = config
        self.addresses = addresses
        self.auth = Auth(folder, self.table)
        self.runner = AsyncRunner(runtime)
        #: The latest run of the doctor or of calibration.
        self.setup_run: SetupRun | None = None
        #: Held while a small file of the data folder is written, and while a backup comes in.
        self.saving, self.restoring = asyncio.Lock(), asyncio.Lock()
        #: Whether the service is to start again once it has stopped.
        self.restart = False
        #: The connection to the config's MQTT broker, if it has one.
        self.publisher: Publisher | None = None
        self.is_mock = hands is not None
        self.controls = BoxControls(runtime, hands)
        self.streams = Streams(partial(box_state, runtime))
        self.calibrated = Calibrated(config.path)
        self.presence = Presence(self.streams.table_changed)
        self._warnings = folder.warnings
        if self.is_exhibit and not config.current.fitted.markers:
            self._warnings.append(f"{NEEDS_MARKERS} Fit them, or remove [exhibit] from box.toml.")
        if addresses.reachable:
            try:
                self.auth.join.keep()
            except DiskError as error:
                self._warnings.append(f"{error} The join code will change at the next start.")
        runtime.bus.subscribe(BoxChanged, lambda _: self.streams.box_changed())
        runtime.bus.subscribe(TableChanged | ScriptChanged, lambda _: self.streams.table_changed())
        runtime.bus.subscribe(NamedEvent, self.streams.announce)
        self._pulls = PullFeed(self.runner, hands, self.streams)

    @property
    def game(self) -> Game | None:
        return self.table.at_the_box

    @property
    def is_exhibit(self) -> bool:
        return self.runtime.mode(Exhibit).on

    @property
    def script(self) -> Script | None:
        """The script whose page this is, if it is not the service's."""
        script = self.runtime.mode(Script)
        return script if script.on else None

    @cached_property
    def workshop(self) -> Workshop:
        """Made on first use, so that the strikes of a game cost nothing while nobody looks."""
        return Workshop(self.runtime, self.config.hardware)

    @property
    def warnings(self) -> list[str]:
        """What the host should be told."""
        broker = self.publisher.trouble if self.publisher else None
        lately = (self.runtime.changes.disk_error, broker)
        of_the_game = self.game.referee.warnings(self.game.state) if self.game else []
        return [*self._warnings, *filter(None, lately), *of_the_game]

    def warn(self, warning: str) -> None:
        """Tell the host of this, for as long as the service runs."""
        if warning not in self._warnings:
            self._warnings.append(warning)
            self.streams.table_changed()

    def restart_soon(self) -> None:
        """Stop once the answers under way are sent, and start again on the data folder."""
        self.restart = True
        self.runtime.stop()
