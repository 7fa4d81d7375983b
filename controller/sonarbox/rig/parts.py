"""The parts of a box: the checks of each, whether it is fitted, and which options name it."""

from typing import Literal, NamedTuple, get_args

from sonarbox.box.config import Config
from sonarbox.rig.hands import Input
from sonarbox.rules.reef import SLOTS

#: What `--only` and `--require` can name.
Topic = Literal["pins", "cord", "markers", "switches", "leds", "rules"]
TOPICS: tuple[Topic, ...] = get_args(Topic)


class Part(NamedTuple):
    """One kind of part. `needs` is the input without which nothing is learnt of it."""

    name: str
    topics: tuple[Topic, ...]
    needs: Input | Literal["eyes"] | None
    fitted: bool = True
    #: Where there is one for each slot: the names of their checks.
    each: tuple[str, ...] = ()

    @property
    def checks(self) -> tuple[str, ...]:
        return self.each or (self.name,)


def parts_of(config: Config) -> list[Part]:
    """Every part that a box can have, in the order in which they are checked."""
    fitted, full = config.fitted, config.layout == "full"
    markers = tuple(f"marker sensor {slot}" for slot in SLOTS)
    pins = tuple(f"pin {slot}" for slot in config.servo_names)
    return [
        Part("LEDs", ("leds",), "eyes"),
        Part("servo supply", ("pins",), None, full),
        Part("lid switch", ("switches",), "lid", fitted.lid),
        Part("GO button", ("switches",), "buttons"),
        Part("REPAIR button", ("switches",), "buttons"),
        Part("marker sensors", ("markers",), "markers", fitted.markers, markers),
        Part("home switch", ("cord", "switches"), "cord"),
        Part("end switch", ("cord", "switches"), "cord"),
        Part("encoder", ("cord",), "cord", full),
        Part("cord", ("cord",), "cord"),
        Part("winch", ("cord",), "cord", fitted.winch),
        Part("strike sensor", ("pins",), "cord", fitted.strike),
        Part("pins", ("pins",), "cord" if fitted.strike else "eyes", True, pins),
    ]


def fitted_parts(config: Config) -> dict[str, Part]:
    """The parts that this box has, by the names of their checks."""
    return {name: part for part in parts_of(config) if part.fitted for name in part.checks}


def not_fitted(config: Config) -> list[str]:
    """What the config says that this box lacks. Every report names them."""
    lacking = (part.name for part in parts_of(config) if not part.fitted)
    return ["supply sense" if name == "servo supply" else name for name in lacking]
