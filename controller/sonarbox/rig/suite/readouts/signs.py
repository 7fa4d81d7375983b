"""The signs on the map, and the status LED that goes with each."""

from sonarbox.box.signals import Lost
from sonarbox.files.scenario import Step
from sonarbox.rig.play import Play
from sonarbox.rig.suite.at_the_box import REEF
from sonarbox.rig.suite.lane import draw
from sonarbox.rig.suite.readouts.film import DARK, Film, Shot
from sonarbox.rig.suite.readouts.in_a_reef import A_WHILE, ring_mm
from sonarbox.rules import reefs
from sonarbox.rules.errors import Reason, Refusal

BEAT = 0.25
#: The manual's table of signs: the colour of each, and its pictures.
SIGNS = {
    "bell": (
        "A",
        "...#/..../..../.... ..#./..../..../.... .#../..../..../.... "
        "#.../..../..../.... #.../..../..../....",
    ),
    "lid": ("A", "####/#..#/#..#/#### ####/#..#/#..#/#### dark dark"),
    "markers": ("A", "#.#./.#.#/#.#./.#.# .#.#/#.#./.#.#/#.#."),
    "supply": ("R", "..#./.##./.##./.#.. ..#./.##./.##./.#.. dark dark"),
    "fault": ("R", ".##./.##./..../.##. dark"),
    "pull-first": (
        "W",
        "#.../..../..../.... ##../..../..../.... ###./..../..../.... ####/..../..../....",
    ),
    "mid-pull": (
        "W",
        "..../..../..../...# ..../..../..../..## ..../..../..../.### ..../..../..../####",
    ),
    "too-early": ("A", "#..#/#..#/#..#/#..# dark"),
    "no-hourglass": ("A", "####/.##./.##./#### dark"),
    "no-damage": ("G", "...#/..#./##../.#.. dark"),
    "no-challenge": ("W", "..../.##./.##./.... dark"),
    "in-challenge": ("W", ".#../.#../.#../.#.. ..#./..#./..#./..#."),
    "row-empty": ("A", "..../####/..../.... dark"),
    "row-doubled": ("A", "..../##../..../.... ..../..##/..../...."),
    "markers-slid": ("A", "#.../.#../..#./...# ...#/..#./.#../#..."),
    "enter-reef": ("W", "#..#/..../..../#..# #..#/..../..../#..# dark dark"),
    "no-buttons": ("W", ".##./#..#/#..#/.##. dark"),
    "refused": ("A", "#..#/.##./.##./#..# dark"),
    "won": ("G", "..../.##./.##./.... .##./#..#/#..#/.##. ####/#..#/#..#/#### .##./#..#/#..#/.##."),
    "lost": (
        "R",
        "####/..../..../.... ..../####/..../.... ..../..../####/.... "
        "..../..../..../#### #..#/.##./.##./#..# #..#/.##./.##./#..#",
    ),
}
#: The codes of refusals whose sign has another name.
_SIGN_OF = {"no-reef": "no-challenge", "lifted": "lid", "disk": "fault", "game-over": "refused"}
_NO_REFUSALS = ("bell", "lid", "markers", "supply", "refused", "won", "lost")
_AMBER_BLINKS = [(0.5, "amber"), (0.5, "dark")]
_MISSING_PARTS = {"servo chip": 1, "marker chip": 2, "I2C bus": 3, "GPIO": 4, "link": 0}


def beats(sign: str) -> list[Shot]:
    """One round of a sign."""
    letter, pictures = SIGNS[sign]
    drawn = pictures.replace("dark", DARK).replace("#", letter)
    return [(BEAT, shown) for shown in drawn.split()]


def waiting(play: Play, film: Film) -> None:
    rig, fitted = play.rig, play.rig.box.config.fitted

    def waits_for(what: str) -> None:
        film.repeats(f"the sign for the {what}", "map", film.now, beats(what))

    def set_a_reef() -> None:
        play.begin("reefs", reefs.Setup(), reefs.Settings())
        play.step(Step(reefs.Dive(REEF)))

    rig.draw_out(ring_mm(play, "r1s1") / 3)
    # A lane takes half a second to tell this from a nudge.
    rig.wait(lambda: False, 0.6)
    set_a_reef()
    began = film.now
    waits_for("bell")
    film.repeats("the light to wait", "status", began, _AMBER_BLINKS)
    play.end()
    rig.draw_home()
    if rig.box.lane:
        set_a_reef()
        draw(play, rig.box.config.travel_mm)
        began = film.now
        waits_for("bell")
        film.repeats("the light after a stroke", "status", began, _AMBER_BLINKS)
        play.end()
        draw(play, 0)
    if fitted.lid:
        rig.lid(shut=False)
        set_a_reef()
        waits_for("lid")
        play.end()
        rig.lid(shut=True)
    if fitted.markers:
        rig.place(frozenset({"r1s1"}))
        set_a_reef()
        under_a_marker = [(seconds, f"R{shown[1:]}") for seconds, shown in beats("markers")]
        film.repeats("the sign for the markers", "map", film.now, under_a_marker)
        play.end()
        rig.place(frozenset())
    if "supply" in rig.box.config.wires:
        with rig.sources.supply_cut():
            rig.wait(lambda: False, A_WHILE)
            film.repeats("the light for the supply", "status", film.now, [(1, "red"), (1, "dark")])
            set_a_reef()
            waits_for("supply")
            play.end()
        rig.wait(lambda: False, A_WHILE)
    play.begin("reefs", reefs.Setup(), reefs.Settings())
    play.apply(reefs.Dive(REEF, entered=True))
    play.apply(reefs.Cancel(lifted=True))
    film.repeats("the sign for a tile's reef", "map", film.now, beats("enter-reef"))


def refusals(play: Play, film: Film) -> None:
    """The checks of the rules show that each refusal has its code. This shows each code's sign."""

    def refuse(code: str) -> float:
        params = {"row": 2} if code.startswith("row-") else {}
        play.rig.controller.refuse(Refusal(Reason(code, code), **params))
        return film.now

    play.begin("reefs", reefs.Setup(), reefs.Settings())
    for code in (*(sign for sign in SIGNS if sign not in _NO_REFUSALS), *_SIGN_OF):
        shots = beats(_SIGN_OF.get(code, code))
        film.shows(f'the sign for "{code}"', "map", refuse(code), [*shots, shots[0]])
    began = refuse("pull-first")
    film.shows("a refusal's sign", "map", began, [*beats("pull-first") * 2, (A_WHILE, DARK)])
    film.shows("the light after a refusal", "status", began + 2, [(A_WHILE, "dim blue")])
    began = refuse("no-damage")
    film.repeats("the light of a refusal", "status", began, [(BEAT, "red"), (BEAT, "dark")])


def missing_part(play: Play, film: Film) -> None:
    """Nobody can unplug a chip on request, so only the LEDs are told of it."""
    rig = play.rig
    play.begin("reefs", reefs.Setup(), reefs.Settings())
    for part, count in _MISSING_PARTS.items():
        began = film.now
        rig.box.lost = Lost(began, part, "")
        try:
            rig.runtime.refresh()
            film.shows(f"the sign for the {part}", "map", began, [(0.7, beats("fault")[0][1])])
            film.shows(f"the light for the {part}", "status", began, [(0.7, "red")])
            film.is_showing(f"with no {part}", gauges=f"{'R' * count:.<7}/........")
        finally:
            rig.box.lost = None
            rig.runtime.refresh()
