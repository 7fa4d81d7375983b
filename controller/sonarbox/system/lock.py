"""One program at a time on a real box. Whoever is refused is told which program has it."""

import errno
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from sonarbox.rules.errors import BadInput
from sonarbox.system.power import can_power_off

_SERVICE = "the installed service"
#: The name of a socket may have 107 bytes.
_NOTE_BYTES = 70


class Taken(BadInput):
    """Another program has the box. `process` is its id, if that can be seen from here."""

    def __init__(self, box: str, note: str) -> None:
        number, _, program = note.partition(" ")
        self.process = int(number) if number.isdecimal() else None
        cure = "Let it finish, or stop it."
        if program == _SERVICE:
            cure = "Stop it with: sudo systemctl stop sonarbox"
        elif program == "pytest" and "PYTEST_XDIST_WORKER" in os.environ:
            cure = "One box takes one test at a time, so run pytest without -n."
        who = f": {program}, process {number}" if self.process else ""
        super().__init__(f"Another sonarbox is using the {box} box{who}. {cure}")


@contextmanager
def exclusive(box: str, device: str | None) -> Iterator[None]:
    """Hold the lock of one box, or raise `Taken`. The system frees it if the program dies."""
    # The variable keeps test processes apart that all name a box which is not there.
    place = (os.environ.get("SONARBOX_LOCK_SCOPE"), device and os.path.realpath(device))
    name = f"sonarbox-{box}-{sha256(repr(place).encode()).hexdigest()[:12]}"
    note = f"{os.getpid()} {program_name()}".encode(errors="replace")[:_NOTE_BYTES]
    with ExitStack() as stack:
        if (holder := _take(name, note, stack)) is not None:
            raise Taken(box, holder.decode(errors="ignore"))
        yield


def program_name() -> str:
    """This program as its user knows it, such as "sonarbox serve" or "game.py"."""
    if can_power_off():
        return _SERVICE
    if "pytest" in sys.modules:
        return "pytest"
    path = Path(sys.argv[0])
    name = path.parent.name if path.name == "__main__.py" else path.name
    if name.removesuffix(".exe") == "sonarbox":
        return " ".join(["sonarbox", *sys.argv[1:2]])
    return "Python" if name in ("", "-", "-c") else name


def _take(name: str, note: bytes, stack: ExitStack) -> bytes | None:
    """Take the lock and leave the note, or else return the note of its holder."""
    if sys.platform == "linux":
        return _bind(name, note, stack)
    return _lock_file(name, note, stack)


def _bind(name: str, note: bytes, stack: ExitStack) -> bytes | None:
    """An abstract socket name, unlike a file, is the same for every user and in systemd's sandbox.
    The note is the name of a second socket. Nothing listens on either.
    """
    start = f"{name} ".encode()
    try:
        stack.enter_context(socket.socket(socket.AF_UNIX)).bind(f"\0{name}")
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        return _read(Path("/proc/net/unix")).partition(b"@" + start)[2].partition(b"\n")[0]
    stack.enter_context(socket.socket(socket.AF_UNIX)).bind(b"\0" + start + note)
    return None


def _lock_file(name: str, note: bytes, stack: ExitStack) -> bytes | None:
    from tempfile import gettempdir

    from filelock import FileLock, Timeout

    path = Path(gettempdir()) / f"{name}.lock"
    try:
        stack.enter_context(FileLock(path, blocking=False))
    except Timeout:
        return _read(path.with_suffix(".txt"))
    with suppress(OSError):
        path.with_suffix(".txt").write_bytes(note)
    return None


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
