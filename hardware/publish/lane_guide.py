"""A picture for each step of the lane's guide, and two of the whole lane."""

from collections.abc import Iterator

from build123d import Pos, Rot

from hardware.mechanism import carriage, machine, pins
from hardware.mechanism.lane import assembly, frame, places
from hardware.mechanism.lane.leads import leads
from hardware.mechanism.part import Piece
from hardware.publish.guide import names, only, without
from hardware.publish.views import ALL, View


def _of(*steps: str, way: float = 0) -> list[Piece]:
    return machine.pieces(assembly.named_steps(way)[step] for step in steps)


def _carried_over() -> Iterator[View]:
    """What the full box takes from the lane."""
    clapper = carriage.clapper(Pos())
    lie_down = Rot(0, 0, 90) * carriage.JIG.lay.inverse() * Rot(180, 0, 0)
    lying = [piece.moved(lie_down) for piece in (*clapper, carriage.JIG.at())]
    yield View("clapper", lying, -15, 50, width=520)
    yield View("bell", only(_of("carriage"), "Bell tube", "PVC tape"), 0, 25, width=300)
    pod = pins.pod((0, 0), 0.5)
    pin = only(pod, "pin", pins.HORN.name)
    yield View("horn", pin, 60, 15, exploded=True, named=("pin", pins.HORN.name), width=380)
    yield View("pod", pod, 28, 22, exploded=True, named=names(pod), width=620)


def _frame() -> Iterator[View]:
    pods, ladder, rail, riding = _of(*places.PIN_X), _of("ladder"), _of("switches"), _of("carriage")
    named = ("lane-ladder", "Screw M3 × 8", "pin", "servo-mount")
    yield View("lane-ladder", ladder + pods, -15, 35, named=named)
    yield View("lane-switches", rail, 8, -48, exploded=True, width=860)
    at_home = ((-1000, places.HOME + 40), ALL, ALL)
    slider = only(riding, "carriage", "mast", "Screw M3 × 8", "O-ring")
    bare_rail = only(rail, frame.RAIL.name)
    yield View("slider", slider, 25, 12, bare_rail, exploded=True, within=at_home, width=520)
    hung = [piece for piece in riding if piece not in slider]
    halved = (at_home[0], (0, 1000), ALL)
    yield View("bell-on", hung, -10, 6, slider + bare_rail, within=halved, width=520)
    there = ladder + pods + rail + riding
    yield View("lane-posts", _of("posts"), -28, 20, there, exploded=True, width=760)
    x = places.PIN_X["r1s2"] + frame.GAUGE_X
    over_it = _of("carriage", way=x - places.HOME)
    shown = [frame.gauge("r1s2"), *only(over_it, "clapper-toe", "Grub screw M3 × 6")]
    around = ladder + pods + rail + without(over_it, *names(shown))
    near = ((x - 35, x + 22), ALL, (-12, 1000))
    yield View("lane-height", shown, 58, 6, around, within=near, width=520)
    there = there + _of("posts")
    yield View("lane-board", _of("board"), -25, 12, there, exploded=True, width=760)
    left_end = ((-1000, places.HOME + 25), ALL, (22, 1000))
    named = ("Cord", "Knot", "lane-brake", "Screw M3 × 8")
    before = only(there, "lane-post", "lane-rail", "mast", "carriage", "Bell tube")
    yield View("lane-brake", _of("cord"), -18, 18, before, named=named, within=left_end, width=560)


def _board() -> Iterator[View]:
    steps = list(assembly.named_steps())
    there = _of(*steps[: steps.index("servo-board")])
    board, front = only(there, "Wooden board"), (ALL, (-1000, -20), ALL)
    modules = _of("servo-board", "breadboard", "pico", "pi")
    yield View("lane-modules", modules, 0, 65, board, within=front, width=820)
    yield View("lane-readouts", _of("readouts"), 0, 55, board + modules, within=front, width=820)
    there = there + _of("servo-board", "breadboard", "pico", "readouts")
    inside = [leads("pico")[name] for name in (*places.PIN_X, "home", "lid", "end")]
    yield View("lane-leads", [], 170, 20, there, inside, width=820)
    yield View("lane-cover", _of("cover"), -22, 22, there, exploded=True, named=("lane-cover",))


def steps() -> Iterator[View]:
    yield from (*_carried_over(), *_frame(), *_board())


def overall() -> Iterator[View]:
    with_pico = [name for name in assembly.named_steps() if name != "pi"]
    whole, wired = _of(*with_pico, way=62), list(leads("pico").values())
    yield View("lane", whole, -18, 28, leads=wired, named=(), width=1100)
    opened = without(whole, "lane-cover")
    yield View("lane-open", opened, -18, 24, leads=wired, named=(), width=1100)
