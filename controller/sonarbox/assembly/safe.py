"""Makes a Pi's box safe after its service was killed: `python -m sonarbox.assembly.safe CONFIG`.

A PCA9685 goes on pulsing, and LEDs stay lit, when their program dies. `drivers.pi.outputs` has
cut the rail by now where there is lgpio. Installed units name this module, so it may not move.
"""

import sys
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from sonarbox.assembly import assemble, box_lock
from sonarbox.box.box import Box
from sonarbox.box.config import Config
from sonarbox.files.config import read_config
from sonarbox.rules.errors import BadInput


def make_safe(box: Box) -> None:
    """Open and close the box: opening a driver cuts the rail and releases the servos."""
    with closing(box):
        box.open()
        box.step()


def take_and_make_safe(config: Config) -> None:
    """If another program has the box by now, it is theirs to keep safe."""
    with suppress(BadInput), box_lock(config, mock=False):
        make_safe(assemble(config).box)


def main(config_file: Path) -> None:
    config = Config()
    # A bad config may be the very reason why the service has ended.
    with suppress(BadInput):
        config = read_config(config_file)
    take_and_make_safe(replace(config, box="pi"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
