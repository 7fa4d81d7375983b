"""The rules of a box with one lane, where a pull is four strokes."""

from sonarbox.box.dimensions import LANE_TRAVEL_MM
from sonarbox.box.pinout import LANE_SERVOS
from sonarbox.box.signals import Command, Event, Servo
from sonarbox.files.scenario import Step
from sonarbox.files.scenario_leds import ExpectedLeds
from sonarbox.rig.play import Play
from sonarbox.rig.rig import PULL_SPEED, RETURN_SPEED
from sonarbox.rig.suite.at_the_box import REEF
from sonarbox.rules import reefs
from sonarbox.rules.challenge import Mark

#: The lane's four pins for each stroke of `REEF`. The second and the fourth begin with slot 4.
_STROKES = ("#.##", ".###", ".###", "#.##")


def _armed(play: Play) -> None:
    play.begin("reefs", reefs.Setup(), reefs.Settings())
    play.step(Step(reefs.Dive(REEF)))
    play.arm()


def draw(play: Play, to_mm: float, rest: float = 0) -> None:
    """Move the bell with no regard for the rows, which `Rig.pull` would see to."""
    rig = play.rig
    _, hands = rig.sources.pick("cord")
    hands.draw(to_mm, PULL_SPEED if to_mm else RETURN_SPEED)
    rig.wait(lambda: not hands.busy, 60)
    rig.wait(lambda: False, rest)


def _strokes(play: Play) -> None:
    rig, box = play.rig, play.rig.box
    heights = dict.fromkeys(LANE_SERVOS, 0.0)
    tracer = box.tracer

    def note(t: float, signal: Command | Event) -> None:
        if isinstance(signal, Servo) and signal.height is not None:
            heights[signal.pin] = signal.height
        if tracer:
            tracer(t, signal)

    def standing() -> str:
        rig.settle()
        return "".join("#" if height == 1 else "." for height in heights.values())

    box.tracer = note
    try:
        with rig.sources.precise():
            _armed(play)
            for row, wanted in enumerate(_STROKES, 1):
                play.expect(f"the pins for stroke {row}", standing(), wanted)
                draw(play, LANE_TRAVEL_MM)
                play.expect("the pins for the way back", standing(), "....")
                play.expect("the count of pulls", play.game.state.challenge.pulls, 1)
                draw(play, 0)
    finally:
        box.tracer = tracer


def _nudge(play: Play) -> None:
    rig = play.rig
    _armed(play)
    with rig.sources.precise():
        for rest, pulls in ((0.1, 0), (0.6, 1)):
            draw(play, 25, rest)
            draw(play, 0)
            rig.settle()
            play.expect("the count of pulls", play.game.state.challenge.pulls, pulls)
    play.wait(47)
    challenge = play.game.state.challenge
    play.expect("the void and the pulls", (challenge.voided, challenge.pulls), (None, 1))
    play.expect_leds(ExpectedLeds(map="..../####/..../....", status="green"))
    rig.place(Mark((2, 4, 1, 1)).markers)
    rig.press("go")
    play.expect("the damage", play.game.state.damage, 1)


STORIES = {
    "strokes: A pull is four strokes, with the pins down for each way back": _strokes,
    "nudge: A nudge is no stroke. Between two strokes nothing jams, and GO marks": _nudge,
}
