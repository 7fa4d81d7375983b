"""Single reefs for a crew, and the ladder, where a scenario file has no words for them."""

from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from sonarbox.files.scenario import Step
from sonarbox.rig.play import Play
from sonarbox.rig.suite.at_the_box import REEF
from sonarbox.rig.suite.at_the_table import shows, take, view_of
from sonarbox.rig.suite.bad_input import refused
from sonarbox.rules import reefs
from sonarbox.rules.challenge import Lid, Mark, Pull, ReefAction, Void
from sonarbox.rules.house_rules import HouseRules
from sonarbox.table.request import Dealt, NewGame, deal

_RIGHT, _WRONG = Mark((2, 4, 1, 3)), Mark((1, 1, 2, 1))
#: The manual's table: each rung's id, and what is new in it.
_LADDER: dict[str, dict[str, Any]] = {
    "two-gaps": {"gaps": 2, "goal": 2},
    "one-gap": {"gaps": 1},
    "three-reefs": {"goal": 3},
    "row-only": {"guide": "row"},
    "two-repeats": {"hourglass": 2},
    "timer": {"marking_seconds": 30},
    "by-ear": {"guide": "none"},
    "one-repeat": {"hourglass": 1},
    "no-repeat": {"hourglass": 0},
}
_HOUSE = HouseRules(goal=9, gaps=2, hull=1, hourglass=7, guide="none", damage_per_marker=3)


def _deal(rung: str, **rules: Any) -> Dealt:
    return deal(NewGame("reefs", rules=rules, deal={"rung": rung}), Random(0), _HOUSE)


def _score(play: Play, mark: Mark, times: int) -> None:
    for _ in range(times):
        for action in (reefs.Dive(REEF), Pull(), mark):
            play.apply(action)


def _gaps(play: Play) -> None:
    play.begin("reefs", reefs.Setup(), reefs.Settings(gaps=2), at_the_box=False)
    rng = Random(0)
    for action in (reefs.Dive(), Void()):
        drawn = (play.game.complete(action, rng) for _ in range(60))
        rows = {row for one in drawn if isinstance(one, ReefAction) for row in one.drawn.split("/")}
        wanted = ["##..", "#.#.", "#..#", ".##.", ".#.#", "..##"]
        play.expect("the rows of random reefs", sorted(rows), wanted)
    take(play, reefs.Dive(REEF))
    play.expect("a reef that was given", play.game.state.challenge.reef, REEF)


def _finish(play: Play) -> None:
    play.begin("reefs", reefs.Setup(), reefs.Settings(goal=1), at_the_box=False)
    play.step(Step(reefs.Finish("won"), refused="has-goal"))
    play.begin("reefs", reefs.Setup(), reefs.Settings(), at_the_box=False)
    take(play, reefs.Dive(REEF, entered=True), Lid(), reefs.Finish("won"))
    shows(play, view_of(play), result="won", enter_again=False, undo=None)


def _long_undo(play: Play) -> None:
    play.begin("reefs", reefs.Setup(score_only=True), reefs.Settings(), at_the_box=False)
    take(play, *[reefs.Dive(REEF, entered=True), _RIGHT] * 21)
    shows(play, view_of(play), undo="mark")
    take(play, *[reefs.Undo()] * 20)
    play.step(Step(reefs.Undo(), refused="nothing-to-undo"))
    take(play, _RIGHT, reefs.Dive(REEF, entered=True))
    play.expect("the reefs and the serial", (view_of(play).reefs, play.game.state.serial), (2, 22))


def _rungs(play: Play) -> None:
    settings, ids = reefs.Settings(), [*_LADDER]
    for number, (rung, change) in enumerate(_LADDER.items(), 1):
        settings = replace(settings, **change)
        play.begin(*_deal(rung), at_the_box=False)
        play.expect(f"the settings of {rung}", play.game.settings, settings)
        shown = view_of(play).rung
        shows(play, shown, id=rung, number=number, helped=False, is_the_top=rung == ids[-1])
        play.expect("that it has a title and news", bool(shown.title and shown.news), True)
        _score(play, _RIGHT, settings.goal)
        sequel = play.game.referee.sequel(play.game.state)
        above = [sequel.setup["rung"]] if sequel else []
        play.expect(f"what follows a win of {rung}", above, ids[number:][:1])
    refused(play, partial(_deal, "top"), "There is no rung 'top'.")
    for asked in ({"hourglass": 9}, {"guide": "none"}):
        refused(play, partial(_deal, "row-only", **asked), "a rung's settings are fixed")


def _climb(play: Play) -> None:
    def go_begins(rung: str) -> None:
        ended = play.game.id
        play.rig.press("go")
        play.expect("that GO has begun a game", play.game.id != ended, True)
        shows(play, view_of(play).rung, id=rung, helped=True)
        shows(play, play.game.settings, guide="slot")

    play.begin(*_deal("row-only", guide="slot"))
    _score(play, _WRONG, 1)
    play.step(Step(reefs.Repair(), refused="no-tiles"))
    _score(play, _WRONG, 1)
    go_begins("row-only")
    _score(play, _RIGHT, 3)
    go_begins("two-repeats")


STORIES = {
    "gaps: A random reef can have two vacancies in each row": _gaps,
    "finish: A crew tells its own ending, unless it has a goal": _finish,
    "reefs-long-undo: Twenty scores can be taken back": _long_undo,
    "rungs: Each rung has its fixed settings": _rungs,
    "climb: GO begins the next rung, or the same after a loss, and help stays": _climb,
}
