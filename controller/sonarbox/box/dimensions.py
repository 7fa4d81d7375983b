"""The one set of dimensions, in millimetres. It feeds the CAD, the model and the cord decoder."""

from math import pi

from sonarbox.rules.reef import BELL_ORDER, place_of, row_of

SLOT_PITCH = 40.0
LANE_PITCH = 48.0
#: From home to the first slot, and from the last slot to the end stop.
LEAD_IN = 40.0
#: Cord travel from the last slot of a row to the first slot of the next.
ROW_TO_ROW = 115.4
#: Cord travel from the bell's first touch of a pin, which the strike sensor feels, to where the
#: pin has let go and the bell sounds.
TOUCH_TO_RING = 22.0
#: How near its stop the carriage closes the home or the end switch.
SWITCH_REACH = 6.0
#: Cord travel for one whole quadrature cycle of the encoder.
MM_PER_COUNT = 5.0
SWITCH_COUNTS = round(SWITCH_REACH / MM_PER_COUNT)
COUNTS_PER_TURN = 24
#: From the axle of a wheel to the middle of the cord. The middle turn's wheel is the encoder.
CORD_RADIUS = COUNTS_PER_TURN * MM_PER_COUNT / (2 * pi)
#: The straight run between a lane's outer slot and its turn.
RUN_OUT = (ROW_TO_ROW - pi * CORD_RADIUS) / 2

#: How far a pin rises from down (height 0) to up (height 1).
PIN_STROKE = 12.0
#: A pin that has risen less than this is clear of the bell.
PIN_REACHES_BELL = 8.0

#: Cord speed with the winch at full power, in mm/s.
WINCH_SPEED = 300.0

#: From seat to seat of the sonar map.
MAP_PITCH = 1000 / 30
MARKER_DIAMETER = 14.0

_ROW = 3 * SLOT_PITCH + ROW_TO_ROW


def _along_cord(slot: str) -> float:
    row, place = row_of(slot), place_of(slot)
    passed = place - 1 if row % 2 else 4 - place
    return LEAD_IN + (row - 1) * _ROW + passed * SLOT_PITCH


#: How far the cord has travelled from home when the bell first touches each pin, in bell order.
SLOT_MM = {slot: _along_cord(slot) for slot in BELL_ORDER}
#: How far it has travelled when the bell sounds there.
RING_MM = {slot: mm + TOUCH_TO_RING for slot, mm in SLOT_MM.items()}
#: The middle of each of the three turns.
TURN_MM = tuple(LEAD_IN + lanes * _ROW - ROW_TO_ROW / 2 for lanes in (1, 2, 3))
#: From the home stop to the end stop.
TRAVEL_MM = max(SLOT_MM.values()) + LEAD_IN

#: From the home stop to the end stop of a lane. Its four pins stand where those of row 1 do.
LANE_TRAVEL_MM = SLOT_MM["r1s4"] + LEAD_IN
