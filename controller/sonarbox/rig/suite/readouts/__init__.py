"""The checks of the readouts: what the box sends to its LEDs, when, and for how long.

Every picture and time in this package is copied from docs/box-alone.md. It imports nothing that
draws, so a slip there cannot hide here. All input is injected, since a prompt would cover the LEDs.
"""

from collections.abc import Callable
from functools import partial

from sonarbox.rig.play import Mismatch, Play
from sonarbox.rig.suite.readouts import after_a_reef, in_a_reef, signs, sonar
from sonarbox.rig.suite.readouts.film import Film, filming

_Scene = Callable[[Play, Film], None]
_SCENES: dict[str, _Scene] = {
    "arming-fill: The map fills while the pins move": in_a_reef.arming,
    "guide: The LEDs show the slot, the row or nothing": in_a_reef.guides,
    "countdown: The map drains while the marking timer runs": in_a_reef.countdown,
    "hold-fill: The map fills while a button is held": in_a_reef.hold,
    "gauges: The status LED, damage and hourglass follow the game": in_a_reef.gauges,
    "reveal-replay: The reveal comes row by row, and then the pull again": after_a_reef.reveal,
    "endings: A win and a loss each have their sign": after_a_reef.endings,
    "waiting-signs: The map shows what the pins wait for": signs.waiting,
    "refusal-signs: A refusal shows its sign for 2 s": signs.refusals,
    "missing-part: The damage LEDs name a part that does not answer": signs.missing_part,
    "sonar-lights: Sonar shows the turn, the damage and each call": sonar.lights,
}


def stories() -> list[tuple[str, Callable[[Play], None]]]:
    return [(name, partial(_story, scene)) for name, scene in _SCENES.items()]


def _story(scene: _Scene, play: Play) -> None:
    """A real computer may stall for a moment, so a readout has to be wrong twice."""
    play.has_read_leds = True
    try:
        _take(scene, play)
    except Mismatch:
        play.measurements.clear()
        _take(scene, play)


def _take(scene: _Scene, play: Play) -> None:
    rig = play.rig
    rig.close_interlocks(markers=True)
    with rig.sources.injecting(), filming(play) as film:
        try:
            scene(play, film)
        except Mismatch:
            _tidy_up(play)
            raise
        _tidy_up(play)


def _tidy_up(play: Play) -> None:
    """Take back what was injected, so that the real sensors can take over."""
    play.end()
    play.rig.close_interlocks(markers=True)
