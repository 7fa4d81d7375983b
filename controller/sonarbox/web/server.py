"""Listening on a port, and running the service until it is told to stop."""

import asyncio
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn

from sonarbox.web.app import make_app
from sonarbox.web.connection import Connection
from sonarbox.web.limits import SILENT_SECONDS
from sonarbox.web.listener import BACKLOG
from sonarbox.web.service import Service
from sonarbox.web.streams import Streams


class _Server(uvicorn.Server):
    ending: asyncio.Event
    streams: Streams

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield

    async def main_loop(self) -> None:
        """Uvicorn's own loop wakes ten times a second. This one sleeps until the end."""
        await self.ending.wait()
        self.streams.close()


async def serve(service: Service, listener: socket.socket, started: Callable[[], None]) -> bool:
    """Run the open runtime and the web server until the runtime stops. Return False on a crash."""
    # Uvicorn warns of each malformed request, with which anybody could fill the log.
    logging.getLogger("uvicorn").setLevel(logging.ERROR)
    config = uvicorn.Config(
        make_app(service),
        http=Connection,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=int(SILENT_SECONDS),
        backlog=BACKLOG,
        timeout_graceful_shutdown=10,
    )
    server = _Server(config)
    runner = service.runner
    server.ending, server.streams = runner.ended, service.streams
    runner.start()
    started()
    await server.serve([listener])
    return not runner.crashed
