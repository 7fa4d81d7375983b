"""The pytest fixture `sim_box`, which `plugin` registers. It loads no more until it is used."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from sonarbox.api.virtual import VirtualBox


@pytest.fixture
def sim_box(pytestconfig: pytest.Config) -> "Iterator[VirtualBox]":
    """A simulated `SonarBox` on the virtual clock, with a `player` and a list of what was `said`.

    It has the rules and the parts of --sonarbox-config. It never drives a real box, or publishes.
    """
    from sonarbox.api.virtual import VirtualBox
    from sonarbox.box.config import Config
    from sonarbox.files.config import read_config

    path = pytestconfig.option.sonarbox_config
    config = read_config(path) if path else Config()
    with VirtualBox(config) as box:
        yield box
