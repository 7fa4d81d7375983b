"""The box with no page: games that its two buttons run."""

from sonarbox.box.buttons import HOLD_SECONDS
from sonarbox.box.hands import Button
from sonarbox.files.scenario import Step
from sonarbox.files.scenario_leds import ExpectedLeds
from sonarbox.rig.play import Play
from sonarbox.rules import reefs
from sonarbox.rules.challenge import Lid, Mark, Pull
from sonarbox.rules.reef import standard_reef

_PULL = Step(Pull())


def _press(play: Play, button: Button, *, hold: bool = False) -> str | None:
    """Return the code of the refusal, if there is one."""
    play.refusal = None
    play.rig.press(button, HOLD_SECONDS + 0.5 if hold else 0.1)
    play.rig.settle()
    return play.refused_as


def _buttons(play: Play) -> None:
    play.begin("reefs", reefs.Setup(), reefs.Settings())
    play.expect("REPAIR with no damage", _press(play, "repair"), "no-damage")
    _press(play, "go")
    drawn = play.game.state.challenge
    play.expect("that GO has set a reef", drawn is not None, True)
    vacancies = [row.count(".") for row in drawn.reef.split("/")]
    play.expect("the vacancies of a random reef", vacancies, [1, 1, 1, 1])
    _press(play, "go", hold=True)
    play.expect("the reef after a hold of GO", play.game.state.challenge, None)
    play.step(Step(reefs.Dive(str(standard_reef((3, 1, 2, 4))))))
    play.step(_PULL)
    play.step(_PULL)
    play.step(Step(Mark((1, 2, 3, 4)), reefs.Expect(damage=3)))
    play.expect_leds(ExpectedLeds(damage=3, hourglass=4))
    _press(play, "repair")
    play.expect_leds(ExpectedLeds(damage=0, hourglass=4))
    old = play.game.id
    _press(play, "repair", hold=True)
    rules, game = play.rig.box.config.rules, play.game
    play.expect("that a hold of REPAIR has begun a game", game.id != old, True)
    settings = reefs.Settings(**rules.of(reefs.Settings))
    play.expect("its rules", (game.name, game.settings), ("reefs", settings))


def _entered(play: Play) -> None:
    rig, vacancies = play.rig, (4, 2, 3, 1)
    reef, markers = standard_reef(vacancies), Mark(vacancies).markers
    play.begin("reefs", reefs.Setup(), reefs.Settings())

    def enter() -> None:
        if rig.box.config.fitted.markers:
            rig.place(markers)
            _press(play, "go")
        else:
            play.step(Step(reefs.Dive(str(reef), entered=True)))
        play.arm()
        play.expect("the raised pins", rig.box.pins.target, reef.pins)

    if rig.box.config.fitted.markers:
        rig.place(markers - {"r2s2"})
        play.expect("GO with a row empty", _press(play, "go"), "row-empty")
    enter()
    if rig.box.config.fitted.lid:
        play.step(Step(Lid()))
        play.expect("GO after an early lift of the lid", _press(play, "go"), "enter-reef")
        enter()
    play.step(_PULL)
    play.step(Step(Mark(vacancies), reefs.Expect(damage=0)))


STORIES = {
    "box-alone: The two buttons run a game of single reefs": _buttons,
    "entered: A neighbour enters a tile's reef with the markers": _entered,
}
