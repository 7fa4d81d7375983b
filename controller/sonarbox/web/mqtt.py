"""Publishes the named events to an MQTT broker. It subscribes to nothing.

All waiting for the network is done on paho's own thread, so no broker can hold up the box.
"""

import logging
import socket
import threading
from collections import deque
from contextlib import suppress
from hashlib import sha256
from time import monotonic
from typing import TYPE_CHECKING, Any

from msgspec import json

from sonarbox.box.broker import MqttBroker
from sonarbox.table.events import NamedEvent

if TYPE_CHECKING:
    from paho.mqtt.client import Client
    from paho.mqtt.reasoncodes import ReasonCode

log = logging.getLogger("sonarbox")

#: An event that could not be sent for this long is dropped: no lock should open an hour late.
FRESH_SECONDS = 10.0
_MOST_WAITING = 100
_KEEPALIVE_SECONDS = 15
_LONGEST_RETRY_SECONDS = 5
_GOODBYE_SECONDS = 1.0


class Publisher:
    """Keeps a connection to one broker, with a retained status and a last will."""

    def __init__(self, broker: MqttBroker) -> None:
        #: Why nothing is published at present, in words for the host.
        self.trouble: str | None = None
        self._broker = broker
        self._status = f"{broker.prefix}/status"
        self._waiting: deque[tuple[float, NamedEvent]] = deque(maxlen=_MOST_WAITING)
        #: Keeps the events in order, and a late connection from outliving `close`.
        self._lock = threading.Lock()
        self._online: Client | None = None
        self._client: Client | None = None
        self._closed = False
        threading.Thread(target=self._start, name="mqtt", daemon=True).start()

    def publish(self, event: NamedEvent) -> None:
        """Queue an event, and return at once."""
        with self._lock:
            self._waiting.append((monotonic(), event))
            self._send_waiting()

    def close(self) -> None:
        """Say `offline`, and hang up. If that does not get through, the last will says it."""
        with self._lock:
            online, self._online, self._closed = self._online, None, True
        if online:
            with suppress(RuntimeError, ValueError):
                said = online.publish(self._status, "offline", qos=1, retain=True)
                said.wait_for_publish(_GOODBYE_SECONDS)
        if self._client:
            self._client.disconnect()

    def _start(self) -> None:
        """On a small Pi the import alone takes a second."""
        try:
            from paho.mqtt.client import Client
            from paho.mqtt.enums import CallbackAPIVersion
        except ImportError:
            self._complain("MQTT needs its extra: install sonarbox[mqtt].")
            return
        broker = self._broker
        # Under a lasting name, a new connection ends a dead one, whose will cannot then come late.
        name = sha256(f"{socket.gethostname()} {broker.prefix}".encode()).hexdigest()[:12]
        client = Client(CallbackAPIVersion.VERSION2, f"sonarbox{name}")
        if broker.user:
            client.username_pw_set(broker.user, broker.password)
        client.will_set(self._status, "offline", qos=1, retain=True)
        client.reconnect_delay_set(1, _LONGEST_RETRY_SECONDS)
        client.on_connect, client.on_disconnect = self._connected, self._disconnected
        client.on_connect_fail = self._disconnected
        with self._lock:
            if not self._closed:
                self._client = client
                client.connect_async(broker.host, broker.port, _KEEPALIVE_SECONDS)
                client.loop_start()

    def _connected(
        self, client: "Client", _: Any, __: Any, reason: "ReasonCode", *___: Any
    ) -> None:
        if reason.is_failure:
            self._complain(
                f"{self._name} refuses the box ({reason}). "
                "Check user and password under [mqtt] in box.toml."
            )
            return
        with self._lock:
            if self._closed:
                client.disconnect()
                return
            self._online, self.trouble = client, None
            client.publish(self._status, "online", retain=True)
            self._send_waiting()
        log.info("%s is connected.", self._name)

    def _disconnected(self, *_: Any) -> None:
        self._online = None
        if not (self._closed or self.trouble):
            self._complain(f"{self._name} cannot be reached. The box plays on, and keeps trying.")

    def _send_waiting(self) -> None:
        while self._waiting and (client := self._online):
            at, event = self._waiting.popleft()
            if monotonic() - at <= FRESH_SECONDS:
                client.publish(f"{self._broker.prefix}/event/{event.event}", json.encode(event))

    @property
    def _name(self) -> str:
        return f"The MQTT broker at {self._broker.host}:{self._broker.port}"

    def _complain(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            log.warning("%s", trouble)
