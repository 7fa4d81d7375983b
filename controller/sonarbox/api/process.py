"""The process that runs the box for a script: `python -m sonarbox.api.process PROGRAM`.

Each line of its input is a request, as JSON: a method of `ScriptedBox`, and its arguments. The
first opens the box. The input's end, as when the script is killed, closes it.
"""

import json
import logging
import os
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from msgspec import Meta, Struct

from sonarbox.api.link import BoxError
from sonarbox.api.player import SimulatedPlayer
from sonarbox.api.scripted import ScriptedBox
from sonarbox.assembly import assemble, box_lock
from sonarbox.assembly.kind import driver_kind
from sonarbox.assembly.service import publish_events
from sonarbox.assembly.standby import standing_by
from sonarbox.box.config import Config
from sonarbox.box.kinds import BoxKind
from sonarbox.files.config import CONFIG_NAME, read_config
from sonarbox.files.validation import validate
from sonarbox.modes import make_runtime
from sonarbox.modes.script import Script
from sonarbox.rules.errors import BadInput
from sonarbox.store.journal import Journal
from sonarbox.store.place import config_or_default, existing_data
from sonarbox.system.lock import Taken
from sonarbox.system.signals import on_stop_signals
from sonarbox.table.events import NamedEvents
from sonarbox.table.table import Table
from sonarbox.web.listener import DEFAULT_PORT, PortRefused

_OPEN_ALREADY = (
    "This program has the box open already. Call close() on that SonarBox first, "
    "or open each in a `with` block."
)


class Wishes(Struct, frozen=True):
    """The arguments of `SonarBox`, and what only the script's own process knows."""

    config: str | None
    box: BoxKind | None
    mock: bool
    port: Annotated[int, Meta(ge=0, le=65535)] | None
    lan: bool | None
    title: str
    on_terminal: bool
    #: The process and the port of each other box that the script has open.
    held: tuple[tuple[int | None, ...], ...]

    @property
    def page_port(self) -> int:
        return DEFAULT_PORT if self.port is None else self.port


class _Pipes:
    """The script's requests, and the way back for their answers."""

    def __init__(self) -> None:
        self.requests: BinaryIO = os.fdopen(os.dup(0), "rb")
        self.answers: BinaryIO = os.fdopen(os.dup(1), "wb")
        # What a hardware library prints must not be taken for an answer.
        os.dup2(2, 1)

    def answer(self, work: Callable[..., object], *arguments: Any) -> None:
        try:
            self.send("ok", work(*arguments))
        except (BadInput, BoxError) as error:
            self.refuse(error)

    def refuse(self, error: BadInput | BoxError) -> None:
        self.send("bad" if isinstance(error, BadInput) else "box", str(error))

    def send(self, outcome: str, value: object) -> None:
        with suppress(OSError):  # The script has ended, which the reader notices too.
            self.answers.write(f"{json.dumps([outcome, value])}\n".encode())
            self.answers.flush()

    def pass_requests_to(self, scripted: ScriptedBox) -> None:
        """Have the box's loop answer each request, and stop at their end."""
        runtime = scripted.runtime

        def read() -> None:
            while (line := self.requests.readline()).endswith(b"\n"):
                method, arguments = json.loads(line)
                work = partial(self.answer, getattr(scripted, method), *arguments)
                runtime.mode(Script).request(work)
            runtime.stop()

        threading.Thread(target=read, daemon=True).start()


def main() -> None:
    logging.basicConfig(format="sonarbox: %(message)s")
    # A lock names its holder, who is to be the script.
    del sys.argv[0]
    pipes = _Pipes()
    if not (first := pipes.requests.readline()):
        return
    _, (asked,) = json.loads(first)
    try:
        _run(validate(asked, Wishes), pipes)
    except (BadInput, BoxError) as error:
        pipes.refuse(error)


def _run(wishes: Wishes, pipes: _Pipes) -> None:
    config, config_path = _config(wishes)
    kind = driver_kind(config.box)
    is_real = bool(kind.real) and not wishes.mock
    asks_for_page = wishes.port is not None or wishes.lan is not None
    page = None
    with ExitStack() as stack:
        try:
            stack.enter_context(box_lock(config, mock=wishes.mock))
            if not wishes.mock and (asks_for_page or not is_real):
                # The web server takes seconds to load on a small Pi.
                from sonarbox.api.page import Page

                page = Page(wishes.page_port, _data_folder(), lan=bool(wishes.lan))
                stack.callback(page.close)
        except (Taken, PortRefused) as error:
            raise _in_use(error, wishes) from None
        if is_real and kind.access.after_stop:
            stack.enter_context(standing_by(config, pipes.answers.fileno()))
        built = assemble(config, mock=wishes.mock, live=True)
        journal = stack.enter_context(closing(Journal.in_memory()))
        runtime = make_runtime(Table(journal), built.box)
        NamedEvents(runtime)
        publisher = publish_events(runtime, config_path, stack)
        stack.enter_context(on_stop_signals(runtime.stop))
        stack.callback(runtime.close)
        hands = built.hands if wishes.mock else None
        player = SimulatedPlayer(runtime.controller, hands) if hands else None
        scripted = ScriptedBox(runtime, player, has_page=page is not None)
        scripted.open(wishes.title)

        def opened(greeting: str = "") -> None:
            pipes.send("ok", [[os.getpid(), page and page.port], greeting])
            pipes.pass_requests_to(scripted)

        if page:
            service = page.service(runtime, built, config_path)
            service.publisher = publisher
            page.serve(service, partial(opened, page.greeting(service, wishes.on_terminal)))
        else:
            opened()
            runtime.run_until(lambda: runtime.stopping, inf)


def _config(wishes: Wishes) -> tuple[Config, Path]:
    if wishes.config is None:
        path = _data_folder() / CONFIG_NAME
        config = config_or_default(path)
    elif wishes.config:
        path = Path(wishes.config)
        config = read_config(path)
    else:
        raise BadInput('config is the path of a file, such as "box.toml". It cannot be empty.')
    return config.driven_by(wishes.box), path.absolute()


def _data_folder() -> Path:
    named = os.environ.get("SONARBOX_DATA")
    return existing_data(Path(named) if named else None)


def _in_use(error: Taken | PortRefused, wishes: Wishes) -> BoxError:
    """The error, with a cure that the writer of a script can follow."""
    if isinstance(error, Taken):
        is_own = any(process and process == error.process for process, _ in wishes.held)
        return BoxError(_OPEN_ALREADY if is_own else str(error))
    if any(port == wishes.page_port for _, port in wishes.held):
        return BoxError(_OPEN_ALREADY)
    return BoxError(f"{error.cause} Choose another, as in SonarBox(port=8643), or any with port=0.")


if __name__ == "__main__":
    main()
