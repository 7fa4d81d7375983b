"""The way that each lead takes from its part to its plug, as the guide has it tied."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import dist
from typing import NamedTuple

from manifold3d import Manifold, OpType

from hardware.boards import outlines
from hardware.mechanism import boards, case, deck, pins, sensors, winch
from hardware.mechanism import layout as at
from hardware.mechanism.shapes import Point3
from sonarbox.rules.reef import SLOTS, place_of, row_of

COLOURS = {
    "servo": "#c8641e",
    "home": "#2e9e4f",
    "end": "#8a3ffc",
    "lid": "#d6336c",
    "encoder": "#1c64d8",
    "other": "#0f8b8d",
    "power": "#222222",
}


class Lead(NamedTuple):
    #: The plug's name in `outlines`, or what a lead from outside is called.
    name: str
    colour: str
    points: list[Point3]
    radius: float = 0.9

    @property
    def length(self) -> float:
        return sum(dist(a, b) for a, b in pairwise(self.points))

    @property
    def body(self) -> Manifold:
        balls = [Manifold.sphere(self.radius, 8).translate(point) for point in self.points]
        return Manifold.batch_boolean(
            [Manifold.batch_hull(two) for two in pairwise(balls)], OpType.Add
        )


def _into(plug: Point3, rise: float = 6) -> list[Point3]:
    x, y, z = plug
    return [(x, y, z + rise), plug]


def _servo(slot: str) -> Lead:
    """Along the line behind its row. Where a leg of the track is in the way, it dips to pass it."""
    (x, y), (dx, dy, z) = at.slot_xy(slot), pins.LEAD_EXIT
    line, layer = y + pins.LEAD_Y, at.PLATE_UNDER - 1.9 * place_of(slot)
    bend, edge, plug = at.OUTER_SLOT_X + 6, at.TURN_X + 30, boards.plug_end(slot)
    points = [(x + dx, y + dy + 1, z)]
    if place_of(slot) == 4:
        points += [(x + dx + 6, y + dy + 3, z), (edge, y + dy + 3, z)]
    elif row_of(slot) == 1:
        points += [(x + dx, line, layer), (bend, line, layer), (edge, line - 12, layer)]
    else:
        aside = line - 9 if line > 20 else line + 5
        points += [(x + dx, line, layer), (bend, line, layer), (bend + 4, line, -22)]
        points += [(at.TURN_X, aside, -22), (edge, aside, -16)]
    return Lead(slot, COLOURS["servo"], [*points, (plug[0] - 12, plug[1], plug[2] + 2), plug])


def _along_the_rear(name: str, start: list[Point3], lane: int) -> Lead:
    """Tied to the two legs at the rear left, taped under the track, and down the rear right leg."""
    (x, outer), (_, inner) = at.PLAIN_LEGS[:2]
    (right, corner), shift = at.CORNERS[0], 2.0 * lane
    low, high, rear = at.TRACK_UNDER - 24 - shift, at.TRACK_UNDER - 2, outer - 7 + shift
    points = [*start, (x - 6, inner, low), (x - 6, outer - 7, low), (x + 26, rear, low)]
    points += [(x + 32, rear, high), (right - 22, rear, high), (right - 6, corner - 3 + shift, 30)]
    points += [(right - 6, corner - 3 + shift, 14), (right - 10, corner - 12, 12)]
    colour = COLOURS[name.partition("_")[0]]
    return Lead(name, colour, [*points, *_into(boards.plug_end(name), 16)])


def _on_the_track() -> Iterator[Lead]:
    x, low = at.PLAIN_LEGS[0][0] - 6, at.TRACK_UNDER - 24
    for lane, (name, place) in enumerate(
        (("home", sensors.HOME_PLACE), ("end", sensors.END_PLACE))
    ):
        _, pin_y, _ = sensors.terminal(place)
        start = [sensors.terminal(place), (-at.TURN_X - 42, pin_y, at.TRACK_UNDER - 9)]
        yield _along_the_rear(name, [*start, (x, pin_y, low - 2 * lane)], lane)
    hole_x, _ = sensors.WIRE_HOLES[0]
    for lane, (name, place) in enumerate(zip("ab", sensors.SENSOR_PLACES, strict=True), 2):
        legs = sensors.sensor_legs(place)
        y = legs[1] / 4
        start = [legs, (hole_x, y, legs[2] - 6), (hole_x, y, low - 2 * lane)]
        yield _along_the_rear(f"encoder_{name}", start, lane)
    pin, (hole_x, _) = sensors.terminal(sensors.LID_PLACE), sensors.WIRE_HOLES[1]
    top = at.TRACK_TOP + 1.2
    points = [pin, (pin[0] + 16, -3.2, pin[2] - 2), (pin[0] + 22, -5, top), (hole_x - 12, -5, top)]
    points += [(hole_x, 0, top), (hole_x, 0, 25), *_into(boards.plug_end("lid"), 14)]
    yield Lead("lid", COLOURS["lid"], points)


def _through_the_divider(name: str, start: Point3, y: float, end: list[Point3]) -> Lead:
    z = case.WINDOW_Z[1] - 4
    window = [(at.RIGHT - 2, y, z), (at.BAY_LEFT + 8, y, z)]
    return Lead(name, COLOURS["other"], [*_into(start, 4)[::-1], *window, *end], 2)


def _in_the_bay() -> Iterator[Lead]:
    above = boards.plug_end("deck", outlines.MAP, deck.BOARD_PLACE)
    yield _through_the_divider("deck", boards.plug_end("deck"), -12, _into(above, -25))
    yield _through_the_divider("host", boards.plug_end("host"), -36, _into(boards.PI_PLUG, 10))
    for name, (x, y) in deck.BUTTONS.items():
        plug = boards.plug_end(name.lower(), outlines.MAP, deck.BOARD_PLACE)
        points = [(x, y, deck.BUTTON_UNDER), (x, y + 4, deck.BUTTON_UNDER - 8), *_into(plug, -8)]
        yield Lead(name.lower(), COLOURS["other"], points)


def _to_the_outside() -> Iterator[Lead]:
    x, z = case.TOGGLE_XZ
    points = [(x, at.REAR - 14, z), (x, at.REAR - 24, z), *_into(boards.plug_end("switch"), 14)]
    yield Lead("switch", COLOURS["lid"], points)
    rear, out = boards.REAR_EDGE, at.REAR + 30
    z = boards.TOP + outlines.JACK_AXIS
    yield Lead("supply", COLOURS["power"], [(boards.LEADS_X, y, z) for y in (rear, out)], 2)
    x, z = boards.plug_end("host")[0], boards.TOP + outlines.USB_AXIS
    usb = [(x, rear, z), (x, at.REAR - 18, z), (boards.LEADS_X + 3, at.REAR - 8, z - 2)]
    yield Lead("USB", COLOURS["encoder"], [*usb, (boards.LEADS_X + 3, out, z - 2)], 1.8)


@cache
def leads() -> dict[str, Lead]:
    x, y = pins.PIEZO_XY
    piezo = [(x + 4, y, at.PLATE_TOP + 1.5), (x + 22, y, at.PLATE_TOP + 3)]
    motor = [winch.TERMINALS, (*winch.TERMINALS[:2], 20)]
    found = [
        *map(_servo, SLOTS),
        Lead("piezo", COLOURS["other"], [*piezo, *_into(boards.plug_end("piezo"), 12)]),
        Lead("motor", COLOURS["home"], [*motor, *_into(boards.plug_end("motor"), 12)]),
        *_on_the_track(),
        *_in_the_bay(),
        *_to_the_outside(),
    ]
    return {lead.name: lead for lead in found}
