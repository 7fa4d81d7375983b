"""Pulls the drawn bell along a row of each build, and says what a listener gets."""

from collections.abc import Callable
from functools import cache
from math import cos, exp, log, log10, pi, radians, sin, sqrt
from typing import NamedTuple

import numpy as np

from hardware.mechanism import chime
from hardware.mechanism import layout as at
from hardware.mechanism.lane import places
from hardware.mechanism.sound import motion, spread
from hardware.mechanism.sound.spread import Build
from sonarbox.box.dimensions import CORD_RADIUS, LANE_PITCH, PIN_STROKE, SLOT_PITCH

_MM = 1e-3
#: Of aluminium: Young's modulus in MPa, and sqrt(modulus / 12 / density) in m/s.
_ALUMINIUM, _PLATE_SPEED = 70_000.0, 1470.0
#: Of stainless wire: in g/mm³, and E / 2.3 + G in MPa, which is how its open coils bend.
_STEEL_DENSITY, _COIL_MODULUS = 7.9e-3, 154_000.0
#: A hand feels the mean force over about this long.
_FEELING_SECONDS = 0.02


class Course(NamedTuple):
    """Where the carriage begins to turn, and where it stops dead, in mm from the first pin."""

    turn: float
    stop: float


_TURN = at.TURN_X + at.OUTER_SLOT_X
#: A row of the full box, and the turn after it.
ROW = Course(_TURN, _TURN + pi * LANE_PITCH / 2)
#: The lane never turns, and stops soon after its last ring.
LANE = Course(1e6, places.END - places.PIN_X["r1s1"])


def pitch(build: Build) -> float:
    """In hertz, of the tube's first oval mode."""
    radius = (chime.BELL_DIAMETER - build.wall) / 2 * _MM
    return 2.683 / (2 * pi) * build.wall * _MM / radius**2 * _PLATE_SPEED


def decay(build: Build, tape_turns: int = chime.TAPE_TURNS) -> float:
    """The seconds in which a ring's energy falls to 1/e. The tape is a free layer, after Oberst."""
    layer = tape_turns * chime.TAPE_THICKNESS / build.wall
    covered = chime.TAPE_WIDTH / (chime.BELL_Z[1] - chime.BELL_Z[0])
    taped = build.tape_modulus / _ALUMINIUM * layer * (3 + 6 * layer + 4 * layer**2) * covered
    return 1 / (2 * pi * pitch(build) * (build.bare_loss + taped))


def ring_seconds(build: Build) -> float:
    """Until a ring has fallen by 60 dB."""
    return decay(build) * log(1e6)


def drag(build: Build, tension: float) -> float:
    """In N, of the cord over a quarter of the brake, whose groove wedges it. Bearings add more."""
    return tension * (1 - exp(-build.cord_friction * sqrt(2) * pi / 2))


def _clapper(build: Build) -> motion.Clapper:
    wire, coil = chime.SPRING_WIRE, chime.SPRING_DIAMETER - chime.SPRING_WIRE
    head, upper = chime.HEAD_Z + build.head_error, 5
    lower = (head + chime.TOE_Z) / 2, chime.TOE_Z
    heights = np.array([chime.ROOT_Z + 5, *np.linspace(chime.ROOT_Z, head, upper), *lower])
    links = -np.diff(heights)
    grams = _STEEL_DENSITY * pi**2 * wire * coil / 4 * (np.r_[0, links] + np.r_[links, 0]) / 2
    grams[[upper, -1]] += build.mass * np.array([chime.HEAD_MASS, chime.TOE_MASS])
    radii = np.full(len(heights), chime.SPRING_DIAMETER / 2)
    radii[[upper, -1]] = chime.HEAD_RADIUS, at.TOE_RADIUS
    return motion.Clapper(
        (heights - build.too_low + build.lift) * _MM,
        grams / 1000,
        radii * _MM,
        rigidity=build.stiffness * _COIL_MODULUS * wire**5 / (32 * coil) * _MM**2,
        opening_moment=pi * wire**3 * build.initial_stress / 16 * _MM,
        coil_friction=build.coil_friction,
    )


def _bell(build: Build, tape_turns: int) -> motion.Bell:
    behind, askew = chime.BEHIND - build.gap_error, radians(build.askew)
    return motion.Bell(
        chime.BELL_BORE / 2 * _MM,
        behind * cos(askew) * _MM,
        behind * sin(askew) * _MM,
        (chime.BELL_Z[0] + build.lift) * _MM,
        build.restitution,
        decay(build, tape_turns),
    )


def row_of_pins(build: Build, tops: list[float], course: Course = ROW) -> motion.Row:
    return motion.Row(
        (np.array(tops) + build.pin_errors) * _MM,
        SLOT_PITCH * _MM,
        at.PIN_RADIUS * _MM,
        at.PIN_THICKNESS * _MM,
        build.aside * _MM,
        course.turn * _MM,
        LANE_PITCH / 2 * _MM,
        CORD_RADIUS * _MM,
        build.pin_friction,
    )


def record(
    build: Build,
    tops: list[float],
    way: tuple[float, float],
    speed: float,
    tape_turns: int,
    course: Course = ROW,
) -> motion.Floats:
    """One pull over pins of these heights, between two places measured from the first of them."""
    start, stop = way
    hand = motion.Hand(
        start * _MM,
        stop * _MM,
        speed * _MM,
        build.tremor,
        build.tremor_hertz,
        build.sway * _MM,
        rest=0.2,
    )
    row = row_of_pins(build, tops, course)
    return motion.pull(_clapper(build), _bell(build, tape_turns), row, hand)


class Heard(NamedTuple):
    """One row and the turn after it. Levels are in dB, against the mean of the row's pins."""

    gap: float
    #: Of any blow in the turn, and of any when the carriage then stops dead, as at the end stop.
    turn: float
    stop: float
    #: The faintest pin: against the loudest, and in joules.
    uneven: float
    faintest: float
    #: In N.
    tug: float
    #: In mm after the first pin's first touch: where it lets go, and where the bell is struck.
    release: float
    ring: float

    @property
    def silent_pin(self) -> bool:
        return self.uneven < -spread.SILENT_DB or self.faintest < spread.SILENT_JOULES


def _decibels(energy: float, reference: float) -> float:
    return 10 * log10((energy + 1e-15) / (reference + 1e-15))


def listen(
    build: Build, speed: float, gap: int, tape_turns: int = chime.TAPE_TURNS, course: Course = ROW
) -> Heard:
    """`gap` counts from 0. Its pin stands at half height, which is the nearest that it comes."""
    tops = [PIN_STROKE / 2 if slot == gap else PIN_STROKE for slot in range(4)]
    pull = record(build, tops, (-12, course.stop), speed, tape_turns, course)
    way = pull[:, motion.WAY] / _MM + at.TOUCH
    slot = np.where(way >= course.stop + at.TOUCH, 5, np.clip(way // SLOT_PITCH, 0, 4).astype(int))
    sound, struck = (np.bincount(slot, pull[:, kind], 6) for kind in (motion.SOUND, motion.STRUCK))
    pins = np.delete(sound[:4], gap)
    samples = round(_FEELING_SECONDS / motion.SAMPLE_SECONDS)
    first = way < 0.8 * SLOT_PITCH
    return Heard(
        _decibels(sound[gap], pins.mean()),
        _decibels(struck[4], pins.mean()),
        _decibels(struck[5], pins.mean()),
        _decibels(pins.min(), pins.max()),
        float(pins.min()),
        float(np.convolve(pull[:, motion.TUG], np.ones(samples) / samples).max()),
        float(way[first & (pull[:, motion.ON_PIN] > 0)].max()),
        float(way[first][pull[first, motion.STRUCK].argmax()]),
    )


@cache
def sweep(count: int, speed: float, course: Course = ROW) -> list[tuple[Build, Heard]]:
    """The gap is never a row's first slot, which has no ring before it and is always quiet."""
    builds = enumerate(spread.builds(count))
    return [(build, listen(build, speed, 1 + n % 3, course=course)) for n, build in builds]


class Verdict(NamedTuple):
    """Of many builds at one speed."""

    quiet_gaps: float
    silent_rows: int
    ringing_turns: int
    ringing_stops: int
    #: The hardest tug, as a share of its build's drag.
    felt: float

    @property
    def passes(self) -> bool:
        flawless = not self.silent_rows and not self.ringing_turns
        return flawless and self.quiet_gaps >= spread.QUIET_GAPS and self.felt <= spread.FELT_SHARE


def verdict(count: int, speed: float, tension: float) -> Verdict:
    """Of the full box, whose cord has this tension in N."""
    return _judged(sweep(count, speed), lambda build: drag(build, tension))


def lane_verdict(count: int, speed: float, brake: float) -> Verdict:
    """Of the lane, whose brake is set to this drag in N."""
    return _judged(sweep(count, speed, LANE), lambda _: brake)


def _judged(found: list[tuple[Build, Heard]], drag_of: Callable[[Build], float]) -> Verdict:
    return Verdict(
        sum(heard.gap <= -spread.QUIET_DB for _, heard in found) / len(found),
        sum(heard.silent_pin for _, heard in found),
        sum(heard.turn > -spread.QUIET_DB for _, heard in found),
        sum(heard.stop > -spread.QUIET_DB for _, heard in found),
        max(heard.tug / drag_of(build) for build, heard in found),
    )
