"""Sonar's own animation."""

from typing import cast

from sonarbox.rig.play import Play
from sonarbox.rig.suite.at_the_table import take
from sonarbox.rig.suite.readouts.film import Film
from sonarbox.rig.suite.readouts.in_a_reef import A_WHILE
from sonarbox.rules.action import Action
from sonarbox.rules.sonar.chart import Side
from sonarbox.rules.sonar.schemas import (
    ENEMY,
    Answer,
    Move,
    Settings,
    Setup,
    Sonar,
    Start,
    Surface,
    Team,
    Torpedo,
)

_REDS_TURN = "rr../rr../rr../rr.."
_BLUES_TURN = "..bb/..bb/..bb/..bb"
_PING = ["..../.GG./.GG./....", ".GG./G..G/G..G/.GG.", "G..G/..../..../G..G"]
_MISS = ["..../.WW./.WW./....", "..../.ww./.ww./....", ".ww./w..w/w..w/.ww."]
_BLAST = ["..../.WW./.WW./....", "AAAA/AAAA/AAAA/AAAA"]


def lights(play: Play, film: Film) -> None:
    def sail(team: Team, way: str) -> None:
        for side in way:
            take(play, Move(team, cast("Side", side)), Surface(ENEMY[team]))

    def call(what: str, action: Action, pictures: list[str], then: str) -> None:
        began = film.now
        play.apply(action)
        film.shows(what, "map", began, [*((0.2, shown) for shown in pictures), (A_WHILE, then)])

    play.begin("sonar", Setup(("." * 8,) * 8, first="blue"), Settings())
    film.is_showing("while both choose a start", map="rrbb/rrbb/rrbb/rrbb", status="dark")
    take(play, Start("red", "A1"), Start("blue", "D1"))
    film.is_showing("in Blue's turn", map=_BLUES_TURN, status="blue", gauges="......./........")
    sail("blue", "SSSW")
    call("a hit on Red", Torpedo("blue", "A1"), [*_BLAST, "AA../AA../AA../AA.."] * 2, _REDS_TURN)
    film.is_showing("in Red's turn", status="red", gauges="R....../........")
    sail("red", "EE")
    call("a ping", Sonar("red"), _PING * 2, _BLUES_TURN)
    take(play, Answer("blue", "row"), Surface("blue"))
    sail("red", "ESWW")
    call("a miss", Torpedo("red", "A1"), _MISS, _BLUES_TURN)
    hit = [*_BLAST, "..AA/..AA/..AA/..AA"] * 2
    call("a turn with no effect", Surface("blue"), [], _REDS_TURN)
    sail("red", "WSEE")
    call("a hit on Blue", Torpedo("red", "C4"), hit, _BLUES_TURN)
    film.is_showing("after a hit on each", gauges="R.....B/........")
    take(play, Surface("blue"))
    sail("red", "ESWW")
    call("Red's win", Torpedo("red", "C4"), hit, ".RR./R..R/R..R/.RR.")
    film.stays("the ring of the win")
    film.is_showing("after the win", status="dark", gauges="R....BB/........")
