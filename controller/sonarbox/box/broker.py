"""The section [mqtt] of box.toml."""

import unicodedata
from typing import Annotated

from msgspec import Meta, Struct

from sonarbox.rules.errors import BadInput


class MqttBroker(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Where the service publishes its named events. No error here may quote a value."""

    host: str
    #: With none, the usual one: 1883, or 8883 with TLS.
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    prefix: Annotated[str, Meta(max_length=200)] = "sonarbox"
    user: str | None = None
    password: str | None = None
    tls: bool = False
    #: The certificate of the broker's own CA: a PEM file, by its path from the config's folder.
    ca: str | None = None

    def __post_init__(self) -> None:
        for key, text in (("host", self.host), ("prefix", self.prefix)):
            if unseen := next((sign for sign in text if not sign.isprintable()), None):
                what = unicodedata.name(unseen, "control character").lower()
                cause = f"it has a {what} (U+{ord(unseen):04X}), which does not show"
                raise BadInput(f"{cause}. Type it anew").at(key)
        labels = self.host.removesuffix(".").split(".")
        plain = all(sign.isalnum() or sign in ".-_:%" for sign in self.host)
        if not plain or self.host.count(":") == 1 or not all(0 < len(s) < 64 for s in labels):
            cure = 'Write only a name or an address, such as "192.168.1.5"'
            raise BadInput(f"{cure}. The port has a key of its own").at("host")
        topic = self.prefix
        if not all(topic.split("/")) or {*"#+$"} & {*topic}:
            cure = 'Write a topic such as "club/sonarbox", with no #, + or $, and no / at its ends'
            raise BadInput(cure).at("prefix")
        if self.password is not None and not self.user:
            raise BadInput('it needs a user. Add the key "user"').at("password")
        if self.ca is not None and not (self.ca.strip() and self.ca.isprintable()):
            cure = "Name the file in single quotes, such as 'ca.pem', or take the key out"
            raise BadInput(cure).at("ca")
        if self.ca and not self.tls:
            raise BadInput("it needs TLS. Add tls = true").at("ca")

    @property
    def address(self) -> tuple[str, int]:
        return self.host, self.port or (8883 if self.tls else 1883)

    def __repr__(self) -> str:
        return f"MqttBroker(host={self.host!r}, port={self.port})"
