"""A picture for each step of the full box's guide. What it adds is in colour, and the rest pale."""

from collections.abc import Iterable, Iterator
from math import atan2, degrees

from build123d import Polygon, Pos, Rot, extrude

from hardware.mechanism import cord, machine, sensors, track, wheels, winch
from hardware.mechanism import layout as at
from hardware.mechanism.leads import Lead, leads
from hardware.mechanism.part import RED, WHITE, Part, Piece, Stage, Step
from hardware.mechanism.shapes import rod
from hardware.publish.views import ALL, View
from sonarbox.box.dimensions import PIN_REACHES_BELL
from sonarbox.rules.reef import SLOTS

Pieces = list[Piece]

_LEFT_END, _BOARD_END = ((-1000, -45), ALL, ALL), ((95, at.BAY_LEFT), ALL, (-1000, 30))


def _steps(stage: Stage) -> list[Step]:
    return [step for step in (*machine.box(), *machine.bench()) if step.stage == stage]


def _of(stage: Stage, unit: str | None = None) -> Pieces:
    return machine.pieces(step for step in _steps(stage) if unit in (None, step.unit))


def only(pieces: Iterable[Piece], *names: str) -> Pieces:
    return [piece for piece in pieces if piece.part.name in names]


def without(pieces: Iterable[Piece], *names: str) -> Pieces:
    return [piece for piece in pieces if piece.part.name not in names]


def names(pieces: Iterable[Piece]) -> tuple[str, ...]:
    return tuple(piece.part.name for piece in pieces)


def _xy(piece: Piece) -> tuple[float, float]:
    return piece.place.position.X, piece.place.position.Y


def _leads(*names: str) -> list[Lead]:
    return [leads()[name] for name in names]


def _open_case() -> Pieces:
    """Only the panels that hide nothing from the front."""
    return only(_of("case"), "floor", "rear", "divider", "screen")


def _fit() -> Iterator[View]:
    yield View("coupons", _of("fit"), 0, 60, width=560)


def _case() -> Iterator[View]:
    parts = _of("case")
    well = only(parts, "well-left", "well-right", "well-back", "well-sill")
    yield View("well", well, -28, 28, exploded=True)
    yield View("rear", _open_case(), -28, 32, exploded=True)
    walls = only(parts, "front", "left-side", "right-side")
    yield View("walls", walls, -28, 32, _open_case() + well, exploded=True)
    yield View("feet", only(parts, "Rubber foot"), -20, -35, without(parts, "Rubber foot"))


def _boards() -> Iterator[View]:
    toggle, main, pico, pi = (step.pieces for step in _steps("boards"))
    there = only(_open_case(), "floor", "rear", "screen")
    yield View(
        "main-board", main, 20, 40, there, exploded=True, within=(*_BOARD_END[:2], (-1000, 45))
    )
    yield View(
        "power",
        toggle,
        25,
        55,
        there + main,
        _leads("switch", "supply"),
        within=(_BOARD_END[0], (-50, 170), _BOARD_END[2]),
    )
    yield View(
        "pico",
        pico,
        25,
        55,
        there + main + toggle,
        _leads("USB"),
        within=(_BOARD_END[0], (-50, 170), _BOARD_END[2]),
    )
    yield View(
        "pi",
        pi,
        15,
        55,
        _open_case() + main,
        _leads("host"),
        within=((95, 1000), ALL, _BOARD_END[2]),
    )


def _pins() -> Iterator[View]:
    pods = [piece for slot in SLOTS for piece in _of("pins", f"box/pins/{slot}")]
    plate, piezo = (step.pieces for step in _steps("pins") if step.unit == "box/pins")
    yield View("plate", plate + pods, -15, 45, named=("pin-plate", "Screw M3 × 8", "pin"))
    yield View("servo-leads", [], 0, -75, plate + pods, _leads(*SLOTS))
    yield View("piezo", piezo, 15, 55, plate + pods, _leads("piezo"), within=((0, 1000), ALL, ALL))
    *posts, nuts = (step.pieces for step in _steps("pins") if step.unit == "box")
    stands, floor = [piece for post in posts for piece in post], only(_of("case"), "floor")
    reef = ((-110, at.RIGHT), ALL, ALL)
    yield View("posts", stands, -20, 16, floor, exploded=True, within=reef)
    there = floor + stands + plate + pods + piezo + _steps("boards")[1].pieces
    yield View("plate-in", nuts, 12, 58, there, _leads(*SLOTS, "piezo"), within=reef, width=760)


def _track() -> Iterator[View]:
    frame, rear, front, riding, home, end, _ = (step.pieces for step in _steps("track"))
    wheeled = [leg for leg in only(frame, "leg") if _xy(leg) in (*at.TURNS, *at.CORNERS)]
    standing = [p for p in only(frame, "track", "leg", "Screw M3 × 12") if p not in wheeled]
    yield View("legs", standing, -15, 38)
    turning = [piece for piece in frame if piece not in standing]
    yield View("wheels", turning, -15, 24, standing, exploded=True, width=760)
    left_end = ((-1000, -92), ALL, ALL)
    plate = only(frame, "track")
    yield View("tensioner", rear + front, 25, 22, plate, exploded=True, within=left_end, width=760)
    there = frame + rear + front
    under_toe = [track.GAUGE.at(Pos(*at.HOME))]
    lane = ((-1000, -45), (55, 1000), ALL)
    named = ("toe-gauge", "carriage", "Bell tube", "mast", "clapper-toe")
    yield View("carriage", riding + under_toe, 20, 8, there, named=named, within=lane, width=560)
    yield View(
        "switches",
        home + end,
        -70,
        -55,
        there + riding,
        within=(*_LEFT_END[:2], (PIN_REACHES_BELL, 1000)),
    )


def _arrows() -> Iterator[Piece]:
    """One on each straight run of the cord."""
    outline = Polygon((-6, -4), (6, 0), (-6, 4), align=None)
    arrow = Part("arrow", "included", extrude(outline, 1), RED)
    for (x0, y0), (x1, y1) in cord.runs(0):
        heading = Rot(0, 0, degrees(atan2(y1 - y0, x1 - x0)))
        yield arrow.at(Pos((x0 + x1) / 2, (y0 + y1) / 2, at.CORD_Z - 1) * heading)


def _threading(loop: Pieces, there: Pieces) -> View:
    """Cut open at the cord's height, so that no rim hides its wrap. The wheels are numbered."""
    in_order = *at.TURNS, at.TENSIONERS[1], *reversed(at.CORNERS), at.TENSIONERS[0]
    plaque = rod(26, (at.CORD_Z, at.CORD_Z + 0.5))
    numbers = [
        Part(f"{n} brake" if axle == wheels.BRAKE_XY else str(n), "included", plaque, WHITE).at(
            Pos(*axle)
        )
        for n, axle in enumerate(in_order, 1)
    ]
    mast = only(there, "mast")
    return View(
        "cord",
        [*loop, *mast, *_arrows(), *numbers],
        0,
        90,
        without(there, "mast"),
        named=names(numbers + mast),
        within=(ALL, ALL, (at.TRACK_UNDER, at.CORD_Z + 0.2)),
        width=900,
        flat=True,
    )


def _cord() -> Iterator[View]:
    loop, encoder, lid, from_below, feet = (step.pieces for step in _steps("cord"))
    there = without(_of("track"), "toe-gauge")
    yield _threading(loop, there)
    rear_left = ((-1000, -70), (45, 1000), (5, 1000))
    yield View(
        "knot", loop, -35, 12, there, named=("Knot", "Cord", "Spring"), within=rear_left, width=560
    )
    yield View("encoder", encoder, 55, 20, exploded=True, width=460)
    yield View("lid-switch", lid, 25, 12, exploded=True, width=420)
    wired = _leads("home", "end", "encoder_a", "encoder_b", "lid")
    posts = ("encoder-post", "lid-switch-post", "encoder-wheel")
    yield View("sensors", encoder + lid + from_below, -20, 40, there + loop, named=posts, width=760)
    there = there + loop + encoder + lid
    yield View("track-leads", [], 165, -28, there, wired, width=820)
    below = _open_case() + _steps("boards")[1].pieces + _of("pins")
    reef = ((-1000, at.RIGHT - 1), ALL, ALL)
    yield View("track-in", [], 25, 14, there + below, wired, within=((60, at.RIGHT - 1), ALL, ALL))
    yield View(
        "leg-screws",
        feet,
        -20,
        -40,
        without(_of("case"), "Rubber foot"),
        exploded=True,
        within=reef,
    )


def _lid() -> Iterator[View]:
    yield View("lid", _of("lid"), -15, 28, exploded=True, width=700)
    x = sensors.LID_PLACE.position.X
    near = ((x - 45, x + 45), (-7, 40), (at.TRACK_UNDER, 1000))
    switch, there = _of("cord", "box/track/lid-switch"), _of("lid") + only(_of("track"), "track")
    yield View("lid-on", switch, 12, 5, there, within=near, width=480)


def _deck() -> Iterator[View]:
    face, board, buttons, *blocks, screws, markers, magnets = (s.pieces for s in _steps("deck"))
    yield View("window", face, 55, 20, exploded=True)
    yield View("map-board", board, 60, -30, face, exploded=True)
    yield View("buttons", buttons, 25, -50, face + board, _leads("repair", "go"), width=560)
    bay, fitted = ((at.RIGHT, 1000), ALL, ALL), [piece for pair in blocks for piece in pair]
    yield View("blocks", fitted, 25, 50, _of("case"), within=bay, width=560)
    there = _open_case() + _steps("boards")[1].pieces + fitted + face + board + buttons
    yield View(
        "deck-in",
        screws,
        38,
        16,
        there,
        _leads("deck"),
        exploded=True,
        within=((110, 1000), ALL, ALL),
    )
    yield View("markers", markers + magnets, 10, 40, face + buttons, exploded=True, width=560)


def _winch() -> Iterator[View]:
    arm, fixed = (step.pieces for step in _steps("winch"))
    yield View("winch-arm", arm, 115, 15, exploded=True, width=560)
    there = [
        *wheels.mounted(at.CORNERS[0]),
        *only(_of("track"), "track"),
        *only(_of("cord"), "Cord"),
    ]
    near = ((115, 1000), (-35, 1000), ALL)
    yield View("winch", fixed, 30, 45, there + arm, within=near, width=560)
    motor, board = only(arm, winch.MOTOR.name), _steps("boards")[1].pieces
    yield View(
        "winch-lead",
        motor,
        70,
        14,
        there + board + without(arm, winch.MOTOR.name),
        _leads("motor"),
        within=near,
        width=560,
    )


def views() -> Iterator[View]:
    for stage in (_fit, _case, _boards, _pins, _track, _cord, _lid, _deck, _winch):
        yield from stage()
