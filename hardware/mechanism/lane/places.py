"""Where everything of the lane is, in millimetres.

Its x and its heights are those of the full box's row 1, so the carriage, the pins and the gauge
serve both. The bell runs along y = 0.
"""

from hardware.mechanism import layout as at
from sonarbox.box.dimensions import LANE_TRAVEL_MM, SLOT_MM
from sonarbox.rules.reef import PLACES, slot_name

#: Where each pin stands.
PIN_X = {slot_name(1, place): at.slot_xy(slot_name(1, place))[0] for place in PLACES}
#: The carriage's two stops.
HOME = PIN_X["r1s1"] - at.TOUCH - SLOT_MM["r1s1"]
END = HOME + LANE_TRAVEL_MM

#: The top of the board, and the underside of the cover's roof.
FLOOR, ROOF = -40.0, at.CORD_Z + 9.5
#: One wide line of the printer's nozzle, two lines, and four. A wall of whole lines prints fastest.
SKIN, THIN, THICK = 0.6, 0.9, 1.7

#: The inner faces of the two posts. The bell hangs behind the clapper, so home needs more room.
LEFT, RIGHT = HOME - 21, END + 12
MIDDLE = (LEFT + RIGHT) / 2
POST_WIDTH = 32.0
#: The sound leaves through a gap this wide, between each post and the cover's end.
VENT = 5.0
#: How far the outside of the cover's end lies beyond a post's inner face.
COVER_BEYOND = THIN + VENT + SKIN
#: The opening in each end of the cover, which its post screens.
NOTCH_WIDTH = 22.0
#: Between the cover and the posts, which hold it in its place.
COVER_PLAY = 0.5
#: The leads leave through a low opening in the cover's front.
DOOR_X, DOOR_WIDTH, DOOR_HEIGHT = 15.0, 40.0, 3.0
