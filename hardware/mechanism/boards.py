"""The circuit boards in their places, as blocks as large as they are with their plugs."""

from collections.abc import Iterable, Iterator

from build123d import Compound, Location, Pos
from manifold3d import CrossSection

from hardware.boards import outlines
from hardware.boards.outlines import THICKNESS, Outline, Plug
from hardware.mechanism import art
from hardware.mechanism import layout as at
from hardware.mechanism.part import BLUE, GREEN, NAVY, WHITE, Part, Piece, Step
from hardware.mechanism.screws import nut, screw
from hardware.mechanism.shapes import Point, Point3, about, block, rod, solid

SPACER_HEIGHT = 6.0
SPACER = Part(
    "board-spacer",
    "printed",
    solid(rod(6.4, (0, SPACER_HEIGHT)), cut=[rod(at.M3_PASS, (0, SPACER_HEIGHT))]),
    NAVY,
)
_Z = at.FLOOR + SPACER_HEIGHT
#: Beside the pin plate, where every servo's own lead reaches it.
MAIN_PLACE = Pos(at.RIGHT - 107, -30, _Z)
TOP, REAR_EDGE = _Z + THICKNESS, MAIN_PLACE.position.Y + outlines.MAIN.y[1]
PI_PLACE = Pos(at.BAY_X - 8, 30, _Z)
PI = Outline(
    "Raspberry Pi",
    about(0, 85),
    about(0, 56),
    tuple((x, y) for x in about(-10, 58) for y in about(0, 49)),
    16,
    {"host": Plug((-10, 24.5), (51, 6), 22)},
)


def _point(place: Location, xy: Point, z: float = 0) -> Point3:
    x, y, z = (place * Pos(*xy, z)).position
    return x, y, z


def plug_end(name: str, board: Outline = outlines.MAIN, place: Location = MAIN_PLACE) -> Point3:
    """Where the lead leaves this plug."""
    plug = board.plugs[name]
    return _point(place, plug.middle, -plug.height if plug.underneath else THICKNESS + plug.height)


PI_PLUG = plug_end("host", PI, PI_PLACE)
#: The top of the strike sensor's trimmer, which is set through a hole in the track.
TRIMMER = _point(MAIN_PLACE, outlines.TRIMMER, THICKNESS + outlines.MAIN.parts_height)
#: The supply's lead and the USB lead go out through the rear wall here, in line with the jack.
LEADS_X = plug_end("jack")[0]


def _room(plug: Plug) -> Compound:
    z = (-plug.height, 0) if plug.underneath else (THICKNESS, THICKNESS + plug.height)
    return block(about(plug.middle[0], plug.size[0]), about(plug.middle[1], plug.size[1]), z)


def bare(board: Outline) -> Part:
    holes = (rod(outlines.HOLE, (0, THICKNESS), hole) for hole in board.holes)
    shape = solid(block(board.x, board.y, (0, THICKNESS)), cut=holes)
    return Part(board.name, "electronic", shape, GREEN)


def plugs(board: Outline, without: Iterable[str] = ()) -> Part:
    rooms = [_room(plug) for name, plug in board.plugs.items() if name not in without]
    return Part(f"{board.name}'s plugs", "included", solid(*rooms), WHITE)


def envelope(board: Outline) -> Part:
    """All the room that its small parts and their pins may take. Only the checks use it."""
    z = -outlines.PIN_TAILS, THICKNESS + board.parts_height
    clear = (rod(outlines.HOLE_CLEAR, z, hole) for hole in board.holes)
    return Part(board.name, "included", solid(block(board.x, board.y, z), cut=clear), GREEN)


_HOST = outlines.MAIN.plugs["host"]
PICO = Part("Raspberry Pi Pico H", "electronic", _room(_HOST._replace(height=14)), BLUE)
_ON_THE_FLOOR = ((outlines.MAIN, MAIN_PLACE, 3), (PI, PI_PLACE, 2))


def openings() -> Iterator[Compound]:
    z = at.FLOOR - at.PLYWOOD, at.FLOOR
    for board, place, size in _ON_THE_FLOOR:
        width = at.M3_PASS if size == 3 else at.M2_PASS
        yield from (rod(width, z, _point(place, hole)[:2]) for hole in board.holes)


def floor_plan() -> CrossSection:
    """Each board's name, engraved where it goes."""
    names = []
    for board, place, _ in _ON_THE_FLOOR:
        x, y, _ = _point(place, (sum(board.x) / 2, sum(board.y) / 2))
        names.append(art.text(board.name.upper(), (x, y), 4))
    return art.together(*names, art.text("FRONT", (at.BAY_X, 14 - at.REAR), 4))


def _mounted(board: Outline, place: Location, size: int) -> list[Piece]:
    holes = [_point(place, hole)[:2] for hole in board.holes]
    pieces = [SPACER.at(Pos(*hole, at.FLOOR), (0, 0, 12)) for hole in holes]
    pieces += [part.at(place, (0, 0, 30)) for part in (bare(board), plugs(board, _without(board)))]
    for hole in holes:
        pieces += [screw(size, 16, (*hole, _Z + THICKNESS), out=62)]
        pieces += [nut(size, (*hole, at.FLOOR - at.PLYWOOD))]
    return pieces


def _without(board: Outline) -> tuple[str, ...]:
    """The Pico stands for the main board's host plug."""
    return ("host",) if board is outlines.MAIN else ()


def steps() -> Iterator[Step]:
    main, pi = (_mounted(*each) for each in _ON_THE_FLOOR)
    yield Step("boards", "box", main)
    yield Step("boards", "box", [PICO.at(MAIN_PLACE, (0, 0, 30))], "pico")
    yield Step("boards", "box", pi, "pi")
