"""Why an MQTT broker does not take the events, in words that follow the broker's name.

The service's start loads this module, and must not wait for `ssl`.
"""

import socket
from pathlib import Path

from sonarbox.box.broker import MqttBroker

_HANDSHAKE_SECONDS = 3

UNREACHED = "cannot be reached. The box plays on, and keeps trying."


def refused_login(reason: object) -> str:
    return f"refuses the box ({reason}). Check user and password under [mqtt] in box.toml."


def refused_topic(broker: MqttBroker, topic: str, reason: object) -> str:
    return (
        f"refuses the topic {topic} ({reason}). At the broker, let the box's user publish under "
        f"{broker.prefix}/#. Or change prefix under [mqtt] in box.toml."
    )


def bad_ca(ca: Path | None, error: OSError) -> str:
    import ssl

    cause = "It is no certificate" if isinstance(error, ssl.SSLError) else error.strerror
    return (
        f"is not tried, since {ca} cannot be read. {cause}. Under [mqtt] in box.toml, "
        "ca names a PEM file. Put that beside box.toml."
    )


def failed_connection(broker: MqttBroker, error: OSError) -> str:
    """Why no connection came about."""
    import ssl

    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"has a certificate that the box does not trust ({error.verify_message.rstrip('.')}). "
            "Under [mqtt] in box.toml, host has to be the name in that certificate, and ca the "
            "file of the CA that signed it. Check the box's date too."
        )
    if broker.tls and isinstance(error, ssl.SSLError | ConnectionResetError):
        return "has no TLS on this port. Check port under [mqtt] in box.toml: 8883 is usual."
    return UNREACHED


def hung_up(broker: MqttBroker) -> str:
    """Why the broker has ended a connection with no answer."""
    if not broker.tls and _speaks_tls(broker):
        return "wants TLS. Add tls = true under [mqtt] in box.toml, and ca if it has its own CA."
    return (
        "hangs up with no answer. Check that this is its port for MQTT, "
        "and that it asks for no certificate of the box."
    )


def _speaks_tls(broker: MqttBroker) -> bool:
    """Begin a handshake, with no CA. Only a broker with TLS gets as far as its certificate."""
    import ssl

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with socket.create_connection(broker.address, _HANDSHAKE_SECONDS) as plain:
            context.wrap_socket(plain, server_hostname=broker.host).close()
    except OSError as error:
        return isinstance(error, ssl.SSLCertVerificationError)
    return True
