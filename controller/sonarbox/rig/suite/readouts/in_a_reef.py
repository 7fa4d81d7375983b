"""The readouts from the setting of a reef until its markers are scored."""

from typing import Any

from sonarbox.box.dimensions import MM_PER_COUNT, SLOT_PITCH, TOUCH_TO_RING
from sonarbox.box.signals import Strike
from sonarbox.files.scenario import Step
from sonarbox.rig.play import Play
from sonarbox.rig.suite.at_the_box import REEF
from sonarbox.rig.suite.lane import draw
from sonarbox.rig.suite.readouts.film import DARK, Film, picture
from sonarbox.rules import reefs
from sonarbox.rules.challenge import Guide, Mark, Pull
from sonarbox.rules.reef import BELL_ORDER, SLOTS, row_of

#: How long a picture that stays is watched.
A_WHILE = 0.3
_FILL = (
    "..../..../..../bbbb",
    "..../..../bbbb/bbbb",
    "..../bbbb/bbbb/bbbb",
    "bbbb/bbbb/bbbb/bbbb",
)


def armed(play: Play, **rules: Any) -> None:
    """Begin a game of single reefs with these settings, and have `REEF` stand."""
    play.begin("reefs", reefs.Setup(), reefs.Settings(**rules))
    play.step(Step(reefs.Dive(REEF)))
    play.arm()


def ring_mm(play: Play, slot: str) -> float:
    """How far out the bell is when the pin of this slot lets it go."""
    layout = play.rig.box.config.cord
    count = layout.slots[BELL_ORDER.index(slot)] + layout.pitch * TOUCH_TO_RING / SLOT_PITCH
    return count * MM_PER_COUNT


def arming(play: Play, film: Film) -> None:
    rig = play.rig
    play.begin("reefs", reefs.Setup(), reefs.Settings())
    film.is_showing("with no reef", map=DARK, status="dim blue")
    began = film.now
    play.apply(reefs.Dive(REEF))
    rig.wait(lambda: not rig.box.pins.moving, 4 * rig.box.pins.seconds)
    stood = film.now
    quarters = [((stood - began) / 4, filled) for filled in _FILL]
    film.shows("the fill", "map", began, [*quarters, (A_WHILE, DARK)])
    film.shows("the light to pull", "status", stood, [(A_WHILE, "green")])
    meanwhile = {*film.pictures("status", began)[:-1]} - {"dim blue"}
    play.expect("the status while the pins move", meanwhile <= {"amber", "dark"}, True)


def guides(play: Play, film: Film) -> None:
    rig = play.rig
    stops = BELL_ORDER[::4] if rig.box.lane else BELL_ORDER
    kinds: tuple[Guide, ...] = ("slot", "row", "none")
    for guide in kinds:
        shows = "row" if guide == "slot" and rig.box.lane else guide
        armed(play, guide=guide)
        began, wanted = film.now, []
        for slot in stops:
            row = [other for other in SLOTS if row_of(other) == row_of(slot)]
            wanted.append(picture({"slot": [slot], "row": row, "none": []}[shows], "B"))
            rig.draw_out(ring_mm(play, slot))
            film.is_showing(f'at {slot} with "{guide}"', map=wanted[-1], status="green")
        others = {*film.pictures("map", began)} - {DARK, *wanted}
        play.expect("other blue pictures", [shown for shown in others if "B" in shown], [])
        told = rig.controller.told_slot("r2s3")
        play.expect("the slot that a ring tells", told, "r2s3" if shows == "slot" else None)
        play.end()
        rig.draw_home()
    if rig.box.config.fitted.strike:
        _flash(play, film)
    if rig.box.lane:
        _next_row(play, film)


def _next_row(play: Play, film: Film) -> None:
    """A lane's row is lit from when the bell leaves, and the next one as soon as it stands."""
    rig = play.rig
    armed(play)
    draw(play, 25)
    film.is_showing("as a stroke begins", map="BBBB/..../..../....", status="green")
    draw(play, rig.box.config.travel_mm)
    rig.settle()
    draw(play, 0)
    home = film.now
    rig.wait(lambda: rig.controller.takes_a_pull, 4 * rig.box.pins.seconds)
    stood = film.now
    film.shows(
        "the next row", "map", home, [(stood - home, DARK), (A_WHILE, "..../BBBB/..../....")]
    )
    play.expect("the light while the row rises", film.pictures("status", home)[0] == "green", False)
    film.shows("the light for the next row", "status", stood, [(A_WHILE, "green")])
    play.end()


def _flash(play: Play, film: Film) -> None:
    rig, controller = play.rig, play.rig.controller
    armed(play, guide="none")
    rig.place(frozenset({"r4s4"}))
    rig.draw_out(rig.box.config.cord.slots[0] * MM_PER_COUNT)
    flashed, controller.flash_rings = controller.flash_rings, True
    try:
        rig.box.bus.publish(Strike(film.now))
        rig.draw_out(ring_mm(play, "r1s1") + MM_PER_COUNT)
        flash = [(0.06, "WWWW/WWWW/WWWW/WWWR"), (A_WHILE, "..../..../..../...R")]
        film.shows("a ring's flash", "map", film.now, flash)
    finally:
        controller.flash_rings = flashed


def countdown(play: Play, film: Film) -> None:
    rig, seconds = play.rig, 3
    armed(play, marking_seconds=seconds)
    rig.place(frozenset({"r1s2"}))
    with play.checking.timing():
        rig.draw_out()
        left = (picture(BELL_ORDER[gone:], "a") for gone in range(16))
        drain = [(seconds / 16, f"{shown[0]}R{shown[2:]}") for shown in left]
        reveal = (A_WHILE, "bGbb/..../..../....")
        film.shows("the countdown", "map", film.switched("end", True), [*drain, reveal])


def hold(play: Play, film: Film) -> None:
    play.begin("reefs", reefs.Setup(), reefs.Settings())
    fill = [(2 / 16, picture(SLOTS[:count], "W")) for count in range(1, 17)]
    play.rig.press("go", 1.5 - 1 / 16)
    given_up = [(1, DARK), *fill[:3], (1 / 16, fill[3][1]), (A_WHILE, DARK)]
    film.shows("a hold that is given up", "map", film.switched("go", True), given_up)
    play.rig.press("repair", 3.3)
    whole = [(1, DARK), *fill, (A_WHILE, DARK)]
    film.shows("a whole hold", "map", film.switched("repair", True), whole)


def gauges(play: Play, film: Film) -> None:
    armed(play, hourglass=9)
    film.is_showing("with a stock of 9", gauges="......./AAAAAAAA")
    armed(play, hourglass=1)
    for pull, status, hourglass in (("first", "green", "A"), ("last", "dim white", ".")):
        play.step(Step(Pull()))
        shown = f"......./{hourglass}......."
        film.is_showing(f"after the {pull} pull", map=DARK, status=status, gauges=shown)
    play.step(Step(Mark((1, 1, 2, 3))))
    film.is_showing("after three wrong markers", status="dim blue", gauges="RRR..../........")
    play.step(Step(reefs.Repair()))
    film.is_showing("after a repair", gauges="......./........")
