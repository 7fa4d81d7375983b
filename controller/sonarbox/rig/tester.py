"""The `rig` of a pytest test: the verbs of a player at the box."""

from collections.abc import Callable, Collection, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, cast

from msgspec import to_builtins

from sonarbox.box.buttons import HOLD_SECONDS
from sonarbox.box.hands import Button
from sonarbox.box.pinout import DAMAGE_LEDS, HOURGLASS_LEDS, LED_COUNT, SLOT_LED, STATUS_LED
from sonarbox.box.signs import Colour
from sonarbox.files.scenario import Step, Wait, read_scenario
from sonarbox.files.scenario_leds import ExpectedLeds
from sonarbox.files.validation import validate
from sonarbox.rig.play import Mismatch, NotChecked, Play
from sonarbox.rig.recorder import PullResult
from sonarbox.rig.suite import Story, story
from sonarbox.rig.verifier import Verifier
from sonarbox.rules.challenge import Lid, Mark, Pull, Reveal, Uncovering
from sonarbox.rules.house_rules import HouseRules
from sonarbox.rules.reefs import SCHEMAS, Dive, Setup

#: What a pull's result owes to the strike sensor.
_HEARD = ("rings", "heard", "surprises", "strikes", "ring_starts", "rang_back")


class Leds(NamedTuple):
    """What the box has sent to its LEDs. No sensor tells whether they are really lit."""

    #: The red, green and blue of each lit slot of the sonar map.
    map: dict[str, Colour]
    #: How many LEDs of each row are lit.
    damage: int
    hourglass: int
    status: Colour


class _PartlySensed:
    """Stands in for a `PullResult`, and skips the test that reads what was not sensed."""

    def __init__(self, pull: PullResult, lacks: Collection[str], skip: Callable[[], None]) -> None:
        self._pull, self._lacks, self._skip = pull, lacks, skip

    def __getattr__(self, name: str) -> Any:
        if name in self._lacks:
            self._skip()
        return getattr(self._pull, name)


class Tester:
    """The `rig` fixture. Each method does what a player would, on the box.

    `skip` ends the test as skipped, and is given the reason. The `house` rules hold wherever the
    test names no setting.
    """

    def __init__(
        self, verifier: Verifier, skip: Callable[[str], NoReturn], house: HouseRules | None = None
    ) -> None:
        self._house = house
        self._verifier = verifier
        self._rig = verifier.rig
        self._skip = skip
        self._play = Play(verifier.rig)
        self._begun = False

    @property
    def damage(self) -> int:
        return int(self._play.game.state.damage)

    @property
    def hourglass(self) -> int:
        return int(self._play.game.state.hourglass)

    @property
    def result(self) -> str:
        """How the game has ended, or "playing"."""
        return self._play.game.result

    @property
    def leds(self) -> Leds:
        """The LEDs as they were last sent."""
        rgb = self._play.leds_now() or bytes(3 * LED_COUNT)
        chain = [cast("Colour", tuple(rgb[at : at + 3])) for at in range(0, len(rgb), 3)]
        lit = {slot: chain[led] for slot, led in sorted(SLOT_LED.items()) if any(chain[led])}
        rows = [sum(any(chain[led]) for led in row) for row in (DAMAGE_LEDS, HOURGLASS_LEDS)]
        return Leds(lit, rows[0], rows[1], chain[STATUS_LED])

    def begin(self, reef: str | None = None, **rules: Any) -> None:
        """Begin a game, and set this reef if one is given. Keywords are a scenario's [rules]."""
        dive = Dive(reef)
        unnamed = self._house.of(SCHEMAS.settings) if self._house else {}
        settings = validate({**unnamed, **rules}, SCHEMAS.settings, ("rules",))
        self._play.begin("reefs", Setup(), settings)
        self._begun = True
        if reef is not None:
            self._play.step(Step(dive))

    def set_reef(self, reef: str | None = None) -> None:
        """Set a further reef in the same game: this one, or a random one."""
        self._step(Step(Dive(reef)))

    def pull(self, back_at: str | None = None) -> PullResult:
        """Pull the bell. The result's `rings` are the slots at which it was heard, in order."""
        pull = self._play.pull(Pull(back_at))
        lacks: Collection[str] = _HEARD
        if pull.by == "injected":
            why = "the cord was injected"
            lacks = {*_HEARD, *pull.__struct_fields__} - {"t", "by", "pins", "whole", "passed"}
        elif not self._rig.box.config.fitted.strike:
            why = "no strike sensor is fitted"
        elif set(pull.passed) - set(pull.heard):
            why = "the bell could not be followed, or was too fast to tell the slots apart"
        else:
            return pull
        reason = f"The pull was not sensed: {why}."
        return cast("PullResult", _PartlySensed(pull, lacks, lambda: self._skip(reason)))

    def mark(self, *slots: int | Sequence[int]) -> Reveal:
        """Place the markers, row by row, and press GO. A refusal raises a `ValueError`."""
        return self._uncover(Mark, slots)

    def lift_lid(self, *slots: int | Sequence[int]) -> Reveal:
        """Place the markers, row by row, and lift the lid."""
        return self._uncover(Lid, slots)

    def place(self, *slots: int | Sequence[int]) -> None:
        """Leave markers on these slots, row by row, and press nothing. With none, clear the map."""
        self._rig.place(_uncovering(Mark, slots).markers)

    def repair(self) -> None:
        """Press REPAIR. A refusal raises a `ValueError`."""
        self.press("repair")
        if self._play.refusal:
            raise self._play.refusal

    def press(self, button: Button) -> str | None:
        """Press "go" or "repair". Return the code of the refusal, if the box shows one."""
        return self._push(button, 0.1)

    def hold(self, button: Button, seconds: float = HOLD_SECONDS + 0.5) -> str | None:
        """Hold "go" to give a reef up, or "repair" for a new game. Returns as `press` does."""
        return self._push(button, seconds)

    def wait(self, seconds: float) -> None:
        """Let the box run for this long on its own clock. Only then does a marking timer run."""
        self._play.wait(validate({"seconds": seconds}, Wait).seconds)

    def expect_leds(self, **expected: Any) -> None:
        """Fail unless this is lit. The keywords are those of a scenario's `leds`."""
        self._play.expect_leds(validate(expected, ExpectedLeds))

    def play(self, path: str | PathLike[str]) -> None:
        """Play a scenario file, as `sonarbox verify` does."""
        self._judge(story(read_scenario(Path(path), self._house)))

    def check(self) -> None:
        """End the game and measure again what was doubtful. A failure names the part."""
        self._judge(lambda _: None)

    def _push(self, button: Button, seconds: float) -> str | None:
        validate(button, cast("Any", Button), ("button",))
        if not self._begun:
            self.begin()
        play, display = self._play, self._rig.controller.display
        play.refusal, before = None, display.notice
        self._rig.press(button, seconds)
        self._rig.settle()
        return display.notice.code if display.notice and display.notice is not before else None

    def _judge(self, last: Story) -> None:
        check = self._verifier.examine("pytest", "", last, self._play)
        self._play, self._begun = Play(self._rig), False
        if check.failed:
            raise Mismatch(f"{check.message} {check.cure}".strip())
        if check.verdict == "not checked":
            self._skip(check.message)

    def _step(self, step: Step) -> None:
        try:
            self._play.step(step)
        except NotChecked as reason:
            self._skip(str(reason))
        except Mismatch as mismatch:
            raise self._play.refusal or mismatch from None

    def _uncover(self, kind: type[Uncovering], slots: object) -> Reveal:
        self._step(Step(_uncovering(kind, slots)))
        reveal: Reveal | None = self._play.game.state.reveal
        if reveal is None:
            raise Mismatch("the bell had not been pulled, so a fresh reef was set")
        return reveal


def _uncovering(kind: type[Uncovering], slots: object) -> Uncovering:
    return validate({**to_builtins(kind()), "slots": _listed(slots)}, kind)


def _listed(slots: object) -> object:
    return [*map(_listed, slots)] if isinstance(slots, tuple | list) else slots
