"""The rig's cures, for a builder who has the page and no terminal."""

import re

from sonarbox.box.config import Config
from sonarbox.rig.calibrate.steps import parts_of
from sonarbox.rules.reef import SLOTS

_CALIBRATE = re.compile(r"\b([Rr])un sonarbox calibrate((?: (?:wiring|cord|leds|r\ds\d))*)")
_PART_WORDS = {"wiring": "the plugs", "cord": "the cord", "leds": "the lights"}
_SETTING = "under Parts and brightness"
_ON_THE_PAGE = {
    r"Run sonarbox doctor": "Choose Check the box",
    r"and answer r, or swap .* in box\.toml": "and say that it moves the wrong way",
    r"change order under \[leds\] in box\.toml": f"say so {_SETTING}",
    r"set strike = false under \[fitted\] in box\.toml": f"untick it {_SETTING}",
    r"raise step_seconds under \[servos\] in box\.toml": f"give the servos more time {_SETTING}",
}


def parts_to_calibrate(cure: str, config: Config) -> list[str]:
    """The parts whose calibration the cure asks for."""
    found = _CALIBRATE.search(cure)
    return [] if found is None else found[2].split() or parts_of(config)


def on_the_page(cure: str) -> str:
    """The cure, with the page's controls in place of commands and of box.toml."""
    for in_a_terminal, here in _ON_THE_PAGE.items():
        cure = re.sub(in_a_terminal, here, cure)
    return _CALIBRATE.sub(_calibrate, cure)


def _calibrate(found: re.Match[str]) -> str:
    parts = [part if part in SLOTS else _PART_WORDS[part] for part in found[2].split()]
    verb = "Calibrate" if found[1] == "R" else "calibrate"
    return f"{verb} {', '.join(parts) or 'the box'}"
