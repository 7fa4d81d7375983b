"""The LED reference card."""

from collections.abc import Sequence
from itertools import product

from sonarbox.box import matrix, readouts
from sonarbox.box.pinout import DAMAGE_LEDS, HOURGLASS_LEDS, SLOT_LED, STATUS_LED
from sonarbox.kit import legend
from sonarbox.kit.palette import ABYSS, LINE
from sonarbox.kit.sheet import HEIGHT, WIDTH, Grid, Sheet, TextStyle
from sonarbox.rules.challenge import HULL
from sonarbox.rules.muuteekoku.deck import Deck
from sonarbox.rules.reef import SLOTS, place_of, row_of

_HEADING = TextStyle(3.6, bold=True)
_BODY = TextStyle(2.7)
_LARGER = TextStyle(3.2)
_LEFT, _RIGHT = 3.0, 93.0
_COLUMN = 85.0
#: The width for a line's pictures, which take at most this much each.
_PICTURES, _PICTURE = 42.0, 10.5
_ROW, _PLAY_ROW = 11.7, 10.8
#: Grey, so that nobody takes it for dim blue.
_DARK = "#262b31"


def draw(sheet: Sheet, deck: Deck) -> None:
    sheet.page(
        "Keep this beside the box. The pictures of a line follow one another, left to right."
    )
    signs = legend.signs()
    y = _readouts(sheet, _LEFT, "In play", legend.play(), _PLAY_ROW)
    _readouts(sheet, _RIGHT, "Signs", signs, min(_ROW, (HEIGHT - 11) / len(signs)))
    y = _statuses(sheet, y + 1)
    _buttons(sheet, _gauges(sheet, y + 1) + 1)
    sheet.cut_marks(Grid(WIDTH, HEIGHT, 1, 1), 1)
    _lane(sheet)


def _colour(rgb: bytes | bytearray, led: int) -> str:
    """As on the page: the eye sees a dim LED far brighter than its duty cycle."""
    levels = rgb[3 * led : 3 * led + 3]
    most = max(levels)
    if not most:
        return _DARK
    glow = (most / 255) ** 0.25
    return "#" + bytes(round(255 * glow * level / most) for level in levels).hex()


def _heading(sheet: Sheet, x: float, y: float, words: str) -> float:
    sheet.text(x, y + 3.6, words, _HEADING)
    sheet.line(x, y + 5, x + _COLUMN - 1, y + 5, LINE)
    return y + 6.5


def _readouts(
    sheet: Sheet, x: float, heading: str, rows: Sequence[legend.Readout], row: float
) -> float:
    y = _heading(sheet, x, 3, heading)
    for meaning, frames in rows:
        step = min(_PICTURE, row - 0.3, _PICTURES / len(frames))
        for n, rgb in enumerate(frames):
            _map(sheet, x + n * step, y, step - 0.7, rgb)
        indent = len(frames) * step + 1.3
        sheet.caption(x + indent, y + (step - 0.7) / 2, _COLUMN - indent, meaning, _BODY)
        y += row
    return y


def _map(sheet: Sheet, x: float, y: float, size: float, rgb: bytes) -> None:
    sheet.box(x, y, size, size, ABYSS, 1)
    pitch = size / 4.4
    for slot in SLOTS:
        across, down = ((n - 0.3) * pitch for n in (place_of(slot), row_of(slot)))
        sheet.disc(x + across, y + down, pitch * 0.4, _colour(rgb, SLOT_LED[slot]))


def _lamps(sheet: Sheet, y: float, colours: Sequence[str], meaning: str) -> float:
    sheet.box(_LEFT, y, 2.9 * len(colours) + 1.2, 4.4, ABYSS, 1)
    for n, colour in enumerate(colours):
        sheet.disc(_LEFT + 2.05 + 2.9 * n, y + 2.2, 1.2, colour)
    sheet.text(_LEFT + 26, y + 3.1, meaning, _BODY)
    return y + 5.6


def _statuses(sheet: Sheet, top: float) -> float:
    y = _heading(sheet, _LEFT, top, "The status LED, over two seconds")
    for meaning, colour, beats in legend.STATUSES.values():
        frames = [readouts.Frame(n * readouts.BEAT) for n in range(8)]
        for frame in frames:
            readouts.status(frame, colour, beats)
        y = _lamps(sheet, y, [_colour(frame.rgb, STATUS_LED) for frame in frames], meaning)
    return y


def _gauges(sheet: Sheet, top: float) -> float:
    y = _heading(sheet, _LEFT, top, "The gauges")
    frame = readouts.Frame(0)
    readouts.gauges(frame, damage=2, hourglass=5)
    for leds, meaning in (
        (DAMAGE_LEDS, f"Damage. More than the hull ({HULL}) sinks you."),
        (HOURGLASS_LEDS, "Hourglass: the repeats that are left."),
    ):
        y = _lamps(sheet, y, [_colour(frame.rgb, led) for led in leds], meaning)
    return y


def _buttons(sheet: Sheet, top: float) -> None:
    y = _heading(sheet, _LEFT, top, "The buttons")
    for press, meaning in legend.BUTTONS.items():
        sheet.text(_LEFT, y + 3.1, press, _BODY._replace(bold=True))
        sheet.text(_LEFT + 26, y + 3.1, meaning, _BODY)
        y += 4.4


def _lane(sheet: Sheet) -> None:
    sheet.page("This page is for a lane, whose lights are an 8 x 8 matrix.")
    steps = legend.lane()
    y = _heading(sheet, _LEFT, 3, "The matrix of a lane") + 2
    _matrix(sheet, _LEFT, y, 64, steps[1].frames[0])
    for line, words in (
        (0.5, "Damage, from the left. The last LED of this line is the status LED."),
        (4, "The sonar map, with row 1 at the top."),
        (7.5, "Hourglass: the repeats that are left."),
    ):
        sheet.caption(_LEFT + 68, y + 64 * (line + 0.2) / 8.4, 105, words, _LARGER)
    y = _heading(sheet, _LEFT, y + 68, "One pull") + 2
    for n, (meaning, frames) in enumerate(steps):
        _matrix(sheet, _LEFT + 44.5 * n, y, 40, frames[0])
        sheet.paragraph(_LEFT + 44.5 * n, y + 42, 40, meaning, _LARGER)
    y = _heading(sheet, _LEFT, y + 58, "Good to know") + 1
    for note in legend.LANE_NOTES:
        y = sheet.paragraph(_LEFT, y, WIDTH - 2 * _LEFT, note, _LARGER) + 2
    sheet.cut_marks(Grid(WIDTH, HEIGHT, 1, 1), 1)


def _matrix(sheet: Sheet, x: float, y: float, size: float, rgb: bytes) -> None:
    """The LEDs that no readout uses are drawn small."""
    sheet.box(x, y, size, size, ABYSS, 1.5)
    pitch = size / (matrix.SIDE + 0.4)
    led_in = {cell: led for led, cell in matrix.CELLS.items()}
    for cell in product(range(matrix.SIDE), repeat=2):
        across, down = ((n + 0.7) * pitch for n in cell)
        if cell in led_in:
            sheet.disc(x + across, y + down, pitch * 0.4, _colour(rgb, led_in[cell]))
        else:
            sheet.disc(x + across, y + down, pitch * 0.12, _DARK)
