"""The service's listening socket. This loads no web server, so a bad port is refused at once."""

import errno
import os
import socket

from sonarbox.rules.errors import BadInput

BACKLOG = 256
DEFAULT_PORT = 8642


class PortRefused(BadInput):
    """The port cannot be had. `cause` says why, for a caller who has another cure."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Choose another with --port.")
        self.cause = cause


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=BACKLOG)
    except OSError as error:
        barred = f"is barred ({os.strerror(error.errno or 0)})"
        cause = "is in use" if error.errno == errno.EADDRINUSE else barred
        raise PortRefused(f"Port {port} {cause}.") from None


def lan_address() -> str:
    """This machine's address on the local network, or its name if it has none yet."""
    import ifaddr

    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    # Home networks use the first two ranges. The third is mostly a container's bridge.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return usable[0] if usable else f"{socket.gethostname().partition('.')[0]}.local"
