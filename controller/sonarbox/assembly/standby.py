"""Makes a Pi's box safe after a script's box was killed, as systemd does for the service.

It is a process of its own, which loads all that it needs and then waits for its input to end. A
Pico needs none: its firmware cuts the rail when the host falls silent.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

from msgspec import to_builtins
from msgspec.structs import replace

from sonarbox.assembly.safe import take_and_make_safe
from sonarbox.box.config import Config
from sonarbox.files.config import validate_config
from sonarbox.system.signals import on_stop_signals


@contextmanager
def standing_by(config: Config, kept_open: int) -> Iterator[None]:
    """Have the box made safe if this process dies inside the block.

    Until that is done, the descriptor `kept_open` stays open.
    """
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(os.getpid())],
        stdin=subprocess.PIPE,
        bufsize=0,
        pass_fds=[kept_open],
        # A kill of this process's whole group must miss it.
        start_new_session=True,
    ) as standby:
        assert standby.stdin
        standby.stdin.write(json.dumps(to_builtins(replace(config, mqtt=None))).encode() + b"\n")
        try:
            yield
        finally:
            standby.kill()


def main(watched: int) -> None:
    config = validate_config(json.loads(sys.stdin.readline()))
    # The rail is the first thing that the driver opens, and needs only these.
    with suppress(ImportError):
        import_module("sonarbox.assembly.pi")
        import_module("gpiozero")
    sys.stdin.read()
    # A dying process frees its lock and its lines one by one, and then its children.
    while os.getppid() == watched:
        time.sleep(0.001)
    take_and_make_safe(config)


if __name__ == "__main__":
    with on_stop_signals(lambda: None):
        main(int(sys.argv[1]))
