"""The reveal, the replay of the pull, and the endings."""

from itertools import pairwise

from sonarbox.box.signals import Cord
from sonarbox.files.scenario import Step
from sonarbox.rig.play import Play
from sonarbox.rig.suite.at_the_box import REEF
from sonarbox.rig.suite.readouts.film import Film, Shot, picture
from sonarbox.rig.suite.readouts.in_a_reef import A_WHILE, armed, ring_mm
from sonarbox.rig.suite.readouts.signs import BEAT, beats
from sonarbox.rules import reefs
from sonarbox.rules.challenge import Mark, Pull
from sonarbox.rules.reef import BELL_ORDER, Reef

#: Rows 1 and 4 are right, row 2 is wrong, and row 3 is wrong but excused.
_MARK = Mark((2, 1, 2, 3), misheard=("r3s2",))
_STILL = "bGbb/Rrr./.Abb/bbGb"
_REVEAL = [
    (2 * BEAT, "bGbb/..../..../...."),
    (BEAT, "bGbb/Rrr./..../...."),
    (BEAT, "bGbb/..../..../...."),
    (BEAT, "bGbb/Rrr./.Abb/...."),
    (BEAT, "bGbb/..../..../...."),
    *[(BEAT, _STILL), (BEAT, "bGbb/..../..../bbGb")] * 5,
]


def reveal(play: Play, film: Film) -> None:
    rig = play.rig
    armed(play)
    # The pull stops for a moment, so that it has a rhythm.
    rig.draw_out(ring_mm(play, "r2s3"))
    rig.wait(lambda: False, 0.4)
    rig.pull()
    replay = _replay(play, film, 16)
    play.step(Step(_MARK))
    marked = film.switched("go", False)
    film.shows("the reveal", "map", marked, [*_REVEAL, replay[0]])
    film.shows("the replay", "map", marked + 4, [*replay, (A_WHILE, _STILL)])
    film.stays("the still picture")
    if rig.box.config.fitted.markers:
        rig.place(frozenset({"r3s4"}))
        film.is_showing("once a marker is laid", map="..../..../...R/....")


def endings(play: Play, film: Film) -> None:
    armed(play, damage_per_marker=7)
    play.step(Step(Pull("r1s4")))
    replay = _replay(play, film, 16 if play.rig.box.lane else 4)
    play.step(Step(_MARK))
    marked = film.switched("go", False)
    film.shows("a last reveal", "map", marked, [*_REVEAL, *replay])
    sinking = [*beats("lost") * 4, (1, "R..R/.RR./.RR./R..R")]
    film.shows("the loss", "map", marked + 8, sinking)
    film.is_showing("after the loss", gauges="RRRRRRR/AAAAA...")

    play.begin("reefs", reefs.Setup(), reefs.Settings())
    won = film.now
    play.step(Step(reefs.Finish("won")))
    film.shows("the win", "map", won, [*beats("won") * 6, (1, ".GG./G..G/G..G/.GG.")])
    film.stays("the ring of the win")


def _replay(play: Play, film: Film, slots: int) -> list[Shot]:
    """The replay of the film's pull, which has passed so many slots."""
    box, pins = play.rig.box, Reef.parse(REEF).pins
    way = [event for event in film.events if isinstance(event, Cord)]
    passed: list[float] = [*range(slots)]
    if not box.lane:
        places = box.config.cord.slots[:slots]
        passed = [next(step.t for step in way if step.count >= at - 0.5) for at in places]
    pace = 3.5 / (passed[-1] - passed[0])
    seconds = [pace * (left - came) for came, left in pairwise(passed)] + [0.5]
    pictures = (picture([slot], "W" if slot in pins else "b") for slot in BELL_ORDER)
    return [*zip(seconds, pictures, strict=False)]
