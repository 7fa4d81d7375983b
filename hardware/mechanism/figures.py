"""What can be computed of the machine's behaviour. The checks hold each figure to its limit."""

from math import log10, pi, sqrt

import numpy as np

from hardware.mechanism import carriage, cord, deck, lid, sensors, springs, wheels, winch
from hardware.mechanism import layout as at
from hardware.mechanism.lane import cover, frame
from hardware.mechanism.shapes import Point3
from sonarbox.box.dimensions import SLOT_MM
from sonarbox.rules.reef import row_of

#: In millitesla: of an N35 magnet, and where a DRV5032FA may trip and must have let go.
_REMANENCE, HALL_TRIPS, HALL_RELEASES_BY = 1170.0, (1.5, 4.8), 0.5
#: Assumed shares of the sound at the bell's pitch that meets a wall or a slot.
_ABSORBED, _THROUGH_PLYWOOD, _THROUGH_SLOTS = 0.1, 0.003, 0.7
#: Assumed: the share of its setting that the lane's brake keeps.
_BRAKE_KEEPS = 0.75
_CASE = at.RIGHT - at.LEFT, 2 * at.REAR, at.LID_UNDER - at.FLOOR
#: A slot sensor turns off when this much of its beam is covered: a weak one, and a strong one.
SWITCHING_SHARES = (0.25, 1.0)
#: In millimetres: a printed tooth's error in width, and a sensor's in its place.
TOOTH_ERROR, SENSOR_PLAY = 0.2, 0.25


def slot_error() -> float:
    """The most by which the encoder differs from the software's default at a first touch."""
    touches = {s: cord.way_to(at.slot_xy(s)[0], row_of(s) - 1) - at.TOUCH for s in SLOT_MM}
    return max(abs(cord.counted(way) - SLOT_MM[slot]) for slot, way in touches.items())


def loop_change() -> float:
    lengths = [cord.loop_length(way) for way in np.linspace(0, cord.WAY, 200)]
    return max(lengths) - min(lengths)


def tension(inward: float = 0) -> float:
    """In N, with a sprung wheel this far from rest."""
    return springs.force(wheels.SPRING_SPAN + inward) / 2


def switch_reach() -> float:
    """How far from home the carriage closes the switch."""
    roller = (sensors.HOME_PLACE * sensors.ROLLER_CLOSING).position
    apart = carriage.DIAMETER / 2 + sensors.ROLLER_RADIUS
    return roller.X - at.HOME[0] + sqrt(apart**2 - (roller.Y - at.HOME[1]) ** 2)


def winch_speed() -> float:
    return 2 * pi * winch.TYRE_RADIUS * winch.MOTOR_RPM / 60


def field(aside: float, below: float) -> float:
    """The upright field in mT under a magnet, from the pole on each of its two faces."""
    radius = deck.MAGNET_DIAMETER / 2
    x, y = np.meshgrid(*[np.linspace(-radius, radius, 120)] * 2)
    flat = ((x - aside) ** 2 + y**2)[x**2 + y**2 <= radius**2]
    near, far = (np.mean(z / (flat + z**2) ** 1.5) for z in (below, below + deck.MAGNET_HEIGHT))
    return abs(float(near - far)) * _REMANENCE * radius**2 / 4


def magnet_gap() -> float:
    return at.RIM + deck.MAGNET_DEPTH - deck.HALL_Z


def own_field() -> float:
    """With the marker at the edge of its seat, and the sensor a millimetre out."""
    return field(1.5, magnet_gap())


def stray_field() -> float:
    """At an empty seat, from one marker on the next."""
    seats = deck.SEATS
    return field(seats["r1s2"][0] - seats["r1s1"][0] - 1.5, magnet_gap())


def lane_drag() -> float:
    """In N, once the brake's leaf has crept and lost some of what it was set to."""
    return frame.BRAKE_GRAMS * 9.81e-3 * _BRAKE_KEEPS


def case_loss(open_area: float, inside: Point3 = _CASE) -> float:
    """In dB. Sound bounces round inside until a wall soaks it up, or it gets out."""
    length, depth, height = inside
    walls = 2 * (length * depth + length * height + depth * height)
    out = _THROUGH_SLOTS * open_area + _THROUGH_PLYWOOD * walls
    return 10 * log10(1 + _ABSORBED * walls / out)


def encoder_margin() -> float:
    """How long both sensors are dark, or both light, at the least. It is measured at the teeth."""
    dark = [wheels.TOOTH + (1 - 2 * share) * sensors.BEAM_WIDTH for share in SWITCHING_SHARES]
    narrowest = min(*dark, *(wheels.TOOTH_PITCH - width for width in dark)) - TOOTH_ERROR
    return narrowest - wheels.TOOTH_PITCH / 4 - 2 * SENSOR_PLAY


def table() -> list[tuple[str, str]]:
    slack, taut = tension(-wheels.TAKE), tension(wheels.GIVE)
    return [
        ("Cord in the loop", f"{cord.loop_length(0):.0f} mm"),
        ("Its change as the carriage goes round", f"{loop_change():.1f} mm"),
        (
            "Tension at rest, and its range",
            f"{tension():.1f} N, {slack:.1f} to {taut:.1f} N",
        ),
        ("Cord that a hand can reach", f"{at.WELL_RIGHT - at.WELL_LEFT:.0f} mm"),
        ("Open area of the lid", f"{lid.open_area() / 100:.0f} cm²"),
        (
            "Sound that the case takes off, and would with no slots",
            f"{case_loss(lid.open_area()):.0f} dB; {case_loss(0):.0f} dB",
        ),
        ("Shortest of the encoder's four states, at its worst", f"{encoder_margin():.1f} mm"),
        ("Largest error of a slot's place, before calibration", f"{slot_error():.1f} mm"),
        ("The home switch closes before the stop by", f"{switch_reach():.1f} mm"),
        ("Winch speed with no load", f"{winch_speed():.0f} mm/s"),
        ("Field under a marker", f"{own_field():.0f} mT; a sensor trips by {HALL_TRIPS[1]}"),
        ("Field at the next seat", f"{stray_field():.2f} mT; it lets go by {HALL_RELEASES_BY}"),
        ("Open area of the lane's cover", f"{cover.open_area() / 100:.0f} cm²"),
        ("Sound that this cover takes off", f"{case_loss(cover.open_area(), cover.INSIDE):.0f} dB"),
    ]
