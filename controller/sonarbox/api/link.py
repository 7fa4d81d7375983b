"""The way from a script to the box's own process.

A thread would not do for the box: one long sum in the script could keep it from cutting the
servos' power.
"""

import json
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Collection
from contextlib import suppress
from io import BufferedReader
from queue import Empty, SimpleQueue
from typing import Any

from sonarbox.rules.errors import BadInput


class BoxError(RuntimeError):
    """The box cannot be opened, or cannot do this now. The message says what to do."""


CLOSED = "The box is closed. Use it inside its `with` block."
_ENDED = "The box's process has ended. Open the box again."
_FORKED = "Only the process that opened the box can use it. Have this one return what it has found."

_links: "weakref.WeakSet[Link]" = weakref.WeakSet()


class Link:
    """Starts the box's process, and passes each request to it.

    One thread has the pipes. So a caller holds no lock, and a signal's handler may use the box in
    the middle of another call.
    """

    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "sonarbox.api.process", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            # Ctrl-C and Ctrl-Z are for the script. The box's process ends when its input does.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        #: What the box's process holds: its id, which a lock names, and its port.
        self.holds: list[int | None] = [None, None]
        self._why_unusable: str | None = None
        self._requests: SimpleQueue[tuple[bytes, SimpleQueue[bytes]] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._pass_on, name="sonarbox", daemon=True)
        self._thread.start()
        _links.add(self)

    def ask(self, request: str, *arguments: object) -> Any:
        """Call a method of `ScriptedBox`, and return or raise as it does."""
        if self._why_unusable:
            raise BoxError(self._why_unusable)
        answer: SimpleQueue[bytes] = SimpleQueue()
        self._requests.put((f"{encode([request, arguments])}\n".encode(), answer))
        while self._thread.is_alive() or not answer.empty():
            with suppress(Empty):
                outcome, value = json.loads(answer.get(timeout=0.1))
                if outcome == "ok":
                    return value
                raise (BadInput if outcome == "bad" else BoxError)(value)
        raise BoxError(self._why_unusable or _ENDED)

    def close(self) -> None:
        """End the box's process, and wait until it has made the box safe."""
        if self._why_unusable:
            return
        self._why_unusable = CLOSED
        self._requests.put(None)
        # The collector of garbage may close a box on any thread.
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def let_go(self) -> None:
        """In a forked child: close its copy of the input, so that the box ends with the script."""
        self._why_unusable = _FORKED
        assert self.process.stdin
        self.process.stdin.close()

    def _pass_on(self) -> None:
        requests = self.process.stdin
        assert requests
        with BufferedReader(self.process.stdout) as answers:  # type: ignore[type-var]
            with requests, suppress(OSError):
                while waiting := self._requests.get():
                    request, answer = waiting
                    while request:
                        request = request[requests.write(request) :]
                    if not (line := answers.readline()).endswith(b"\n"):
                        break
                    answer.put(line)
            # After a kill, this lasts until `assembly.standby` has made the box safe.
            answers.read()
        self.process.wait()
        _links.discard(self)


def held_by_this_program() -> list[list[int | None]]:
    """What each of the boxes that this program has open holds."""
    return [link.holds for link in list(_links)]


def encode(request: object) -> str:
    """A request as JSON. What JSON has no form for is sent as a list, or as text."""
    return json.dumps(request, default=_plain, skipkeys=True)


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return list(value) if isinstance(value, Collection) else str(value)


def _after_fork() -> None:
    while _links:
        _links.pop().let_go()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
