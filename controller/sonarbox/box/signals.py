"""Commands to the box and events from it: all that a driver and the logic say to each other."""

from typing import Literal

from msgspec import Struct

from sonarbox.box.pinout import LED_COUNT

#: All are active low and bounce. "supply" is closed while the servo supply is on.
SwitchName = Literal["home", "end", "lid", "go", "repair", "supply"]
SWITCHES: tuple[SwitchName, ...] = ("home", "end", "lid", "go", "repair", "supply")


class _Signal(Struct, frozen=True, gc=False, tag_field="kind"):
    """A command or an event. Traces store its `tag`, so a tag never changes."""


class Servo(_Signal, frozen=True, tag="servo"):
    """Send a pin to a height: 0 is down, 1 is up, None releases its servo."""

    pin: str
    height: float | None


class Pulse(_Signal, frozen=True, tag="pulse"):
    """Drive one servo channel with no calibration. None releases it."""

    channel: int
    micros: int | None


class Rail(_Signal, frozen=True, tag="rail"):
    """Switch the power of all servos."""

    on: bool


class Leds(_Signal, frozen=True, tag="leds", omit_defaults=True):
    """Red, green and blue of each LED of the readouts, before brightness and the current cap."""

    rgb: bytes
    #: In place of the one that the driver was made with.
    brightness: float | None = None
    #: `rgb` is of the whole chain in the order of its wire, as calibration needs it.
    as_wired: bool = False


ALL_DARK = Leds(bytes(3 * LED_COUNT))


class Winch(_Signal, frozen=True, tag="winch"):
    """Run the winch: 1 is full power towards the end, -1 towards home, 0 stops."""

    power: float


Command = Servo | Pulse | Rail | Leds | Winch


class Cord(_Signal, frozen=True, tag="cord"):
    """The encoder's count. Its zero is arbitrary, and as wired it may run backwards."""

    t: float
    count: int


class Switch(_Signal, frozen=True, tag="switch"):
    """One edge of a switch or button, bounces included."""

    t: float
    name: SwitchName
    closed: bool


class Strike(_Signal, frozen=True, tag="strike"):
    """One pulse of the strike comparator, chatter included."""

    t: float


class Markers(_Signal, frozen=True, tag="markers"):
    """The hall sensors that feel a magnet, by `pinout.MARKER_BIT`, settled or not."""

    t: float
    bits: int


class Lost(_Signal, frozen=True, tag="lost"):
    """The driver has lost a part, or events. It has made the box safe, and keeps trying.

    `cure` is a sentence for the builder. Commands are dropped until the next `Ready`.
    """

    t: float
    part: str
    cure: str


class Ready(_Signal, frozen=True, tag="ready"):
    """The box is there, with its servos released and its rail off.

    A `Cord`, a `Markers` and a `Switch` for each switch come just before this, with the present
    state of every input.
    """

    t: float


class Delayed(_Signal, frozen=True, tag="delayed"):
    """A servo command has had to be sent again, so its move begins only now. It is not traced."""

    t: float


Event = Cord | Switch | Strike | Markers | Lost | Ready | Delayed
