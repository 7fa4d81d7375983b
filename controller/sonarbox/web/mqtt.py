"""Publishes the named events to an MQTT broker. It subscribes to nothing.

All waiting for the network is done on other threads, so no broker can hold up the box.
"""

import logging
import os
import threading
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from math import inf
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from msgspec import json

from sonarbox.box.broker import MqttBroker
from sonarbox.table.events import NamedEvent
from sonarbox.web import mqtt_trouble

if TYPE_CHECKING:
    from sonarbox.web.mqtt_connection import Connection

log = logging.getLogger("sonarbox")

#: An event that could not be sent for this long is dropped: no lock should open an hour late.
FRESH_SECONDS = 10
#: By then the broker has sent the last will of a run that a power cut has ended.
LATE_WILL_SECONDS = 30
_MOST_WAITING = 100
_LOGIN_SECONDS = 15
_LONGEST_RETRY_SECONDS = 5
_GOODBYE_SECONDS = 1.5


class _Trouble(Exception):
    """Why there is no connection, in words that follow the broker's name."""


class Publisher:
    """Keeps a connection to one broker, with a retained status and a last will."""

    def __init__(self, broker: MqttBroker, config_folder: Path = Path()) -> None:
        #: Why something is not published at present, in words for the host.
        self.trouble: str | None = None
        self._broker = broker
        self._ca = config_folder / broker.ca if broker.ca else None
        self._name = "The MQTT broker at {}:{}".format(*broker.address)
        # Two boxes from one SD card have everything else in common.
        self._client_id = f"sonarbox{os.urandom(7).hex()}"
        self._waiting: deque[tuple[float, NamedEvent]] = deque(maxlen=_MOST_WAITING)
        self._news = threading.Event()
        self._closing = self._out_of_time = False
        self._thread = threading.Thread(target=self._run, name="mqtt", daemon=True)
        self._thread.start()

    def publish(self, event: NamedEvent) -> None:
        """Queue an event, and return at once."""
        self._waiting.append((monotonic(), event))
        self._news.set()

    def close(self) -> None:
        """Send what waits, and say `offline`. If that does not get through, the will says it."""
        self._closing = True
        self._news.set()
        self._thread.join(_GOODBYE_SECONDS)
        self._out_of_time = True
        self._news.set()

    def _run(self) -> None:
        try:
            import_module("sonarbox.web.mqtt_connection")
        except ImportError:
            self._complain("MQTT needs its extra: install sonarbox[mqtt].")
            return
        pause = 1
        while True:
            try:
                with ExitStack() as stack:
                    connection = self._connect(stack)
                    pause = 1
                    self._use(connection)
            except _Trouble as trouble:
                if not self._out_of_time:
                    self._complain(f"{self._name} {trouble}")
            if self._wait_until(lambda: self._closing, pause):
                return
            pause = min(2 * pause, _LONGEST_RETRY_SECONDS)

    def _connect(self, stack: ExitStack) -> "Connection":
        """A connection whose login is accepted. An older broker is asked again in MQTT 3.1.1."""
        connection = self._log_in(stack, mqtt5=True)
        if connection.welcome is None or connection.welcome == "Unsupported protocol version":
            connection = self._log_in(stack, mqtt5=False)
        if connection.welcome is None:
            raise _Trouble(mqtt_trouble.hung_up(self._broker))
        if connection.welcome.is_failure:
            raise _Trouble(mqtt_trouble.refused_login(connection.welcome))
        return connection

    def _log_in(self, stack: ExitStack, *, mqtt5: bool) -> "Connection":
        from sonarbox.web.mqtt_connection import Connection

        connection = Connection(self._broker, self._client_id, self._news.set, mqtt5=mqtt5)
        stack.callback(connection.close)
        try:
            if self._broker.tls:
                connection.use_tls(self._ca)
        except OSError as error:
            raise _Trouble(mqtt_trouble.bad_ca(self._ca, error)) from None
        try:
            connection.open()
        except OSError as error:
            raise _Trouble(mqtt_trouble.failed_connection(self._broker, error)) from None
        if not self._wait_until(lambda: connection.welcome or connection.ended, _LOGIN_SECONDS):
            raise _Trouble(mqtt_trouble.UNREACHED)
        return connection

    def _use(self, connection: "Connection") -> None:
        """Publish until the connection ends, or `close` is called."""

        def has_work() -> object:
            return self._waiting or self._closing or connection.ended or connection.has_receipts

        refused: dict[str, str] = {}
        connection.send_status("online")
        say_again_at, is_new = monotonic() + LATE_WILL_SECONDS, True
        while not (self._closing or connection.ended):
            if not self._wait_until(has_work, say_again_at - monotonic()):
                connection.send_status("online")
                say_again_at = inf
            for topic, reason in connection.take_receipts():
                refused.pop(topic, None)
                if reason.is_failure:
                    words = mqtt_trouble.refused_topic(self._broker, topic, reason)
                    refused[topic] = f"{self._name} {words}"
                elif is_new:
                    log.info("%s is connected.", self._name)
                is_new = False
                self._complain(refused[min(refused)] if refused else None)
            self._send_waiting(connection)
        if connection.ended:
            raise _Trouble(mqtt_trouble.UNREACHED)
        self._send_waiting(connection)
        connection.send_status("offline")
        self._wait_until(lambda: connection.is_settled or connection.ended)

    def _send_waiting(self, connection: "Connection") -> None:
        """A broker that hangs would pass an event on when it wakes, so it has to answer first."""
        if not self._waiting:
            return
        connection.ping()
        self._wait_until(lambda: connection.awake or connection.ended)
        while self._waiting and connection.awake and not connection.ended:
            at, event = self._waiting.popleft()
            if monotonic() - at <= FRESH_SECONDS:
                connection.send_event(event.event, json.encode(event), FRESH_SECONDS)

    def _wait_until(self, done: Callable[[], object], seconds: float = inf) -> bool:
        """Return whether `done()` has come true in this time, and before `close` has given up."""
        limit = monotonic() + seconds
        while True:
            self._news.clear()
            if done():
                return True
            if self._out_of_time or (left := limit - monotonic()) <= 0:
                return False
            self._news.wait(None if left == inf else left)

    def _complain(self, trouble: str | None) -> None:
        if trouble and trouble != self.trouble:
            log.warning("%s", trouble)
        self.trouble = trouble
