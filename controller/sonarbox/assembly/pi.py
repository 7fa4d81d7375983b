"""The Pi build: the `pi` driver on the real header, or on a mock one."""

import atexit
from pathlib import Path
from typing import TYPE_CHECKING

from sonarbox.assembly.kind import DriverKind
from sonarbox.box.clock import Clock
from sonarbox.box.config import OUTPUTS, Config
from sonarbox.box.driver import Driver
from sonarbox.drivers.pi import outputs
from sonarbox.drivers.pi.driver import PiDriver
from sonarbox.drivers.pi.header import PiHeader
from sonarbox.rules.errors import BadInput
from sonarbox.system.access import DeviceAccess
from sonarbox.system.raspberry import LIBRARIES, Missing, Raspberry

if TYPE_CHECKING:
    from sonarbox.mock.model import Model
    from sonarbox.rig.checks import Check

_UDEV_RULES = """\
SUBSYSTEM=="gpio", KERNEL=="gpiochip[0-9]*", GROUP="gpio", MODE="0660"
KERNEL=="gpiomem*", GROUP="gpio", MODE="0660"
SUBSYSTEM=="i2c-dev", KERNEL=="i2c-1", GROUP="i2c", MODE="0660"
SUBSYSTEM=="spidev", KERNEL=="spidev0.0", GROUP="spi", MODE="0660"
"""
_AFTER_STOP = ("sonarbox.drivers.pi.outputs", "sonarbox.assembly.safe")


def real(config: Config, clock: Clock) -> Driver:
    driver = PiDriver(config, clock.now, PiHeader(config.pi, Raspberry()))
    # Covers an exception that nobody catches. For a kill, the unit runs `_AFTER_STOP`.
    atexit.register(driver.close)
    lines = config.lines
    outputs.leave_note(lines[wire] for wire in OUTPUTS if wire in lines)
    return driver


def mock(config: Config, clock: Clock, model: "Model") -> Driver:
    try:
        Raspberry().need_libraries(LIBRARIES)
    except Missing as missing:
        raise BadInput(f"--box pi --mock runs the real libraries. {missing}") from None
    from sonarbox.mock.pi.header import MockHeader, OnMockHeader

    header = MockHeader(config, model)
    return OnMockHeader(PiDriver(config, header.now, header), header)


def check_host(config: Config) -> list["Check"]:
    from sonarbox.assembly.pi_host import findings

    return findings(config)


def left_to_do(data: Path) -> list[str]:
    pi = Raspberry()
    if pi.needs_restart:
        return ["Restart the Pi: sudo reboot. The LEDs stay dark until then."]
    try:
        pi.need_board()
        pi.need_bus("I2C")
        pi.need_bus("SPI")
        pi.need_steady_clock()
    except Missing as missing:
        return [str(missing)]
    return []


KIND = DriverKind(
    mock=mock,
    real=real,
    check_host=check_host,
    access=DeviceAccess(("gpio", "i2c", "spi"), _UDEV_RULES, _AFTER_STOP),
    left_to_do=left_to_do,
)
