"""A script's page. It is the service's own, on the script's runtime."""

import asyncio
import logging
import os
from collections.abc import Callable
from pathlib import Path

from sonarbox.assembly import Assembly
from sonarbox.assembly.service import Start, make_service
from sonarbox.rules.errors import BadInput
from sonarbox.store.disk import DiskError
from sonarbox.store.folder import Folder
from sonarbox.store.keys import host_key
from sonarbox.table.runtime import Runtime
from sonarbox.web import listener, server
from sonarbox.web.addresses import Addresses
from sonarbox.web.service import Service

log = logging.getLogger("sonarbox")


class Page:
    """Holds the page's port. Of the data folder it uses only the keys, so it takes no lock."""

    def __init__(self, port: int, data: Path, *, lan: bool) -> None:
        self._data = data.absolute()
        self._warnings: list[str] = []
        self._key = self._host_key()
        self._listener = listener.listen(port, lan=lan)
        self.port: int = self._listener.getsockname()[1]
        self._addresses = Addresses(self.port, lan=lan)

    def service(self, runtime: Runtime, built: Assembly, config_path: Path) -> Service:
        config, is_mock = runtime.box.config, built.model is not None
        start = Start(config, config_path, self._data, self._addresses, is_mock, rehearsal=True)
        folder = Folder(runtime.table.journal, self._key, self._warnings, self._data)
        return make_service(start, folder, runtime, built)

    def greeting(self, service: Service, on_terminal: bool) -> str:
        """The link. A lasting key or code goes only to a terminal, never into a log or notebook."""
        link = f"http://127.0.0.1:{self.port}/"
        if on_terminal:
            link += f"#key={self._key}"
        elif os.environ.get("SONARBOX_KEY", "").strip() != self._key:
            link += f"#key={service.auth.passing_key()}"
        greeting = f"Play at {link}"
        if url := self._addresses.page_url():
            code = service.auth.join.read() if on_terminal else "that the page has under Seats"
            greeting += f"\nPhones join at {url} with the code {code}."
        return greeting

    def serve(self, service: Service, started: Callable[[], None]) -> None:
        """Run the box and the page until the runtime stops."""
        asyncio.run(server.serve(service, self._listener, started))

    def close(self) -> None:
        self._listener.close()

    def _host_key(self) -> str:
        try:
            if not self._data.exists():
                self._data.mkdir(parents=True, exist_ok=True, mode=0o700)
                log.warning("The data folder %s is new.", self._data)
            return host_key(self._data, self._warnings.append)
        except (OSError, DiskError):
            raise BadInput(
                f"The page's key is kept in {self._data}, which this user cannot use. "
                "Name another folder in SONARBOX_DATA."
            ) from None
