"""One connection to an MQTT broker, through paho. On a small Pi its import takes a second."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion, MQTTProtocolVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode

from sonarbox.box.broker import MqttBroker

_KEEPALIVE_SECONDS = 15


class Connection:
    """Notes what the broker answers, on paho's thread, and then calls `wake`.

    It is never opened again, since paho would then send its old messages once more.
    """

    def __init__(
        self, broker: MqttBroker, client_id: str, wake: Callable[[], None], *, mqtt5: bool
    ) -> None:
        #: The broker's answer to the login.
        self.welcome: ReasonCode | None = None
        self.ended = False
        #: Whether the broker has answered the last `ping`.
        self.awake = False
        self.status_topic = f"{broker.prefix}/status"
        self._broker, self._wake, self._mqtt5 = broker, wake, mqtt5
        self._unanswered: dict[int, str] = {}
        self._receipts: deque[tuple[int, ReasonCode]] = deque()
        self._client = client = Client(
            CallbackAPIVersion.VERSION2,
            client_id,
            protocol=MQTTProtocolVersion.MQTTv5 if mqtt5 else MQTTProtocolVersion.MQTTv311,
            reconnect_on_failure=False,
        )
        if broker.user:
            client.username_pw_set(broker.user, broker.password)
        client.will_set(self.status_topic, "offline", qos=1, retain=True)
        # What paho holds back, it sends whenever it can, however old that is by then.
        client.max_inflight_messages = 0
        client.on_connect, client.on_disconnect = self._on_connect, self._on_disconnect
        client.on_publish, client.on_unsubscribe = self._on_publish, self._on_unsubscribe

    def use_tls(self, ca: Path | None) -> None:
        """Trust this CA alone, or with none the computer's own. May raise `OSError`."""
        self._client.tls_set(str(ca) if ca else None)

    def open(self) -> None:
        """Connect and send the login, or raise `OSError`."""
        self._client.connect(*self._broker.address, _KEEPALIVE_SECONDS)
        self._client.loop_start()

    def close(self) -> None:
        """Hang up. With no way back to this object, paho's is freed with its sockets at once."""
        client = self._client
        client.on_connect = client.on_disconnect = client.on_publish = client.on_unsubscribe = None
        client.disconnect()

    def ping(self) -> None:
        """paho tells of no answer to its own pings, so this ends a subscription that is none."""
        self.awake = False
        self._client.unsubscribe(self.status_topic)

    def send_status(self, status: str) -> None:
        sent = self._client.publish(self.status_topic, status, qos=1, retain=True)
        self._unanswered[sent.mid] = self.status_topic

    def send_event(self, name: str, data: bytes, expiry_seconds: int) -> None:
        """Only MQTT 5 tells of a refusal, and keeps no old event for a listener who is away."""
        topic = f"{self._broker.prefix}/event/{name}"
        if not self._mqtt5:
            self._client.publish(topic, data)
            return
        properties = Properties(PacketTypes.PUBLISH)  # type: ignore[no-untyped-call]
        properties.MessageExpiryInterval = expiry_seconds
        self._unanswered[self._client.publish(topic, data, 1, properties=properties).mid] = topic

    @property
    def has_receipts(self) -> bool:
        return bool(self._receipts)

    @property
    def is_settled(self) -> bool:
        """Whether the broker has answered every message."""
        return self._unanswered.keys() <= {number for number, _ in self._receipts.copy()}

    def take_receipts(self) -> list[tuple[str, ReasonCode]]:
        """The topics for which the broker has answered since the last call, with its answers."""
        receipts = [self._receipts.popleft() for _ in range(len(self._receipts))]
        return [
            (self._unanswered.pop(n), reason) for n, reason in receipts if n in self._unanswered
        ]

    def _on_connect(self, _: Client, __: Any, ___: Any, reason: ReasonCode, *____: Any) -> None:
        self.welcome = reason
        self._wake()

    def _on_disconnect(self, *_: Any) -> None:
        self.ended = True
        self._wake()

    def _on_publish(self, _: Client, __: Any, number: int, reason: ReasonCode, *___: Any) -> None:
        self._receipts.append((number, reason))
        self._wake()

    def _on_unsubscribe(self, *_: Any) -> None:
        self.awake = True
        self._wake()
