"""Puts the service together: the data folder, the box, its runtime and the web server."""

import gc
import logging
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from importlib import import_module
from math import inf
from pathlib import Path
from socket import socket
from typing import TYPE_CHECKING, NamedTuple

from sonarbox.assembly import Assembly, assemble
from sonarbox.box.box import SET_UP
from sonarbox.box.config import Config
from sonarbox.box.signals import Lost, Ready
from sonarbox.modes import make_runtime
from sonarbox.rules.errors import BadInput
from sonarbox.store.disk import Damaged, DiskError
from sonarbox.store.folder import Folder, lock_folder, open_folder
from sonarbox.store.journal import Unreplayable
from sonarbox.store.restore import finish_restore, restore_is_staged
from sonarbox.system.log import LOG_NAME, keeping_log
from sonarbox.system.signals import on_stop_signals
from sonarbox.system.watchdog import Watchdog
from sonarbox.table.events import NamedEvent, NamedEvents
from sonarbox.table.runtime import Runtime
from sonarbox.table.table import Table
from sonarbox.web.addresses import Addresses

if TYPE_CHECKING:
    from sonarbox.web.mqtt import Publisher
    from sonarbox.web.service import Service

log = logging.getLogger("sonarbox")


class Start(NamedTuple):
    """What one start of the service is made from. A restore on the page leads to another."""

    config: Config
    config_path: Path
    data: Path
    addresses: Addresses
    mock: bool
    #: Nothing is written to the config.
    rehearsal: bool
    #: What is broken in the model.
    faults: tuple[str, ...] = ()


def run(start: Start, listener: socket, started: Callable[["Service", str], None]) -> bool:
    """Run the service until it stops. Return whether it is to start again.

    `started` is given the service and the host's key, once the page can be asked for.
    """
    signalled = False

    def stop() -> None:
        nonlocal signalled
        signalled = True
        runtime.stop()

    with ExitStack() as stack:
        built = assemble(start.config, mock=start.mock, faults=start.faults, live=True)
        folder = stack.enter_context(open_folder(start.data))
        stack.enter_context(keeping_log(start.data / LOG_NAME))
        runtime = make_runtime(resumed_table(folder), built.box, serving=True)
        runtime.bus.subscribe(Lost | Ready, _log_link)
        NamedEvents(runtime)
        publisher = publish_events(runtime, start.config_path, stack)
        stack.enter_context(on_stop_signals(stop))
        stack.callback(runtime.close)
        runtime.open()
        _play_while_loading(runtime, "sonarbox.web.server")

        import asyncio

        from sonarbox.web.server import serve

        service = make_service(start, folder, runtime, built)
        service.publisher = publisher

        def on_the_loop() -> None:
            if not gc.isenabled():
                # From here on, no collection of garbage has to look at what was loaded.
                gc.freeze()
                gc.enable()
            started(service, folder.host_key)
            _serve_systemd()

        # The server closes its socket. The original keeps the port through a restart.
        if not asyncio.run(serve(service, stack.enter_context(listener.dup()), on_the_loop)):
            sys.exit(1)
    return service.restart and not signalled


def make_service(start: Start, folder: Folder, runtime: Runtime, built: Assembly) -> "Service":
    """What the routes work with, for the service or for a script's page."""
    from sonarbox.assembly.served import ServedHardware
    from sonarbox.web.box_config import BoxConfig
    from sonarbox.web.service import Service

    hardware = ServedHardware(built)
    config = BoxConfig(runtime, hardware, start.config_path, rehearsal=start.rehearsal)
    return Service(folder, runtime, built.hands, config, start.addresses)


def resumed_table(folder: Folder) -> Table:
    """The table of an open data folder, with its newest game at the box."""
    table = Table(folder.journal)
    try:
        table.resume()
    except Unreplayable as error:
        folder.warnings.append(f"{error} Start a new game.")
    except (DiskError, Damaged) as error:
        raise BadInput(f"{folder.path}: {error}") from None
    return table


def finish_any_restore(data: Path) -> None:
    """Swap in a backup that the page has sent, or whose restore a power cut has interrupted."""
    if restore_is_staged(data):
        with lock_folder(data):
            replaced = finish_restore(data)
        log.info("A backup is restored. What it replaced: %s.", replaced or "nothing")


def publish_events(runtime: Runtime, config_path: Path, stack: ExitStack) -> "Publisher | None":
    """Send the named events to the config's MQTT broker, if it has one."""
    broker = runtime.box.config.mqtt
    # An upgrade's trial (system/trial.py) would tell the broker that the real service is offline.
    if broker is None or "SONARBOX_TRIAL" in os.environ:
        return None
    from sonarbox.web.mqtt import Publisher

    publisher = stack.enter_context(closing(Publisher(broker, config_path.parent)))
    runtime.bus.subscribe(NamedEvent, publisher.publish)
    return publisher


def _play_while_loading(runtime: Runtime, module: str) -> None:
    """Run the box while a thread imports the web server, which takes seconds on a small Pi."""
    # Neither this thread nor a bot's may hold up an LED for milliseconds.
    sys.setswitchinterval(0.0005)
    runtime.step()
    with ThreadPoolExecutor(1, "loader") as loader:
        loading = loader.submit(import_module, module)
        loading.add_done_callback(lambda _: runtime.box.clock.wake())
        runtime.run_until(loading.done, inf)


def _log_link(event: Lost | Ready) -> None:
    if isinstance(event, Ready):
        log.info("The box is ready.")
    elif event.part == SET_UP:
        log.info("%s", event.cure)
    else:
        log.warning("The box cannot be reached (%s). %s", event.part, event.cure)


def _serve_systemd() -> None:
    import asyncio

    watchdog = Watchdog()

    def beat() -> None:
        watchdog.alive()
        asyncio.get_running_loop().call_later(watchdog.interval, beat)

    watchdog.ready()
    if watchdog.interval < inf:
        beat()
