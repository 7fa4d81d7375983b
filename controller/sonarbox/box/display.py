"""Chooses which readout has the LEDs."""

from math import inf
from typing import NamedTuple

from sonarbox.box import readouts
from sonarbox.box.bell import Bell
from sonarbox.box.box import Box
from sonarbox.box.buttons import PRESS_SECONDS, Buttons
from sonarbox.box.challenge import ChallengeRun
from sonarbox.box.desired import DesiredState
from sonarbox.box.entry import ReefEntry
from sonarbox.box.readouts import Frame
from sonarbox.box.signs import AMBER, BLUE, GREEN, RED, SIGNS, WHITE, dim
from sonarbox.rules.challenge import Guide
from sonarbox.rules.errors import Reason
from sonarbox.rules.reef import SLOTS, slot_name

NOTICE_SECONDS = 2.0
FLASH_SECONDS = 0.06
_SIGN_OF = {"no-reef": "no-challenge", "box": "fault", "disk": "fault", "lifted": "lid"}


class Notice(NamedTuple):
    """A refusal or a fault, which the LEDs show for a moment and the page puts into words."""

    t: float
    reason: Reason
    params: dict[str, int | str]

    @property
    def code(self) -> str:
        return self.reason.code


class Display:
    """Builds the LEDs' present frame, and holds the times at which each readout began."""

    def __init__(self, box: Box, buttons: Buttons, bell: Bell, entry: ReefEntry) -> None:
        self.notice: Notice | None = None
        self.arming_at = self.reveal_at = self.ending_at = self.animation_at = 0.0
        self.ring_at = -inf
        #: When the bell passed each slot in the last pull.
        self.passes: list[float] = []
        self._box = box
        self._buttons = buttons
        self._bell = bell
        self._entry = entry

    def follow(self, old: DesiredState, new: DesiredState, now: float) -> None:
        """Begin each readout that the new state brings."""
        other_game = new.game != old.game
        if new.reveal != old.reveal or other_game:
            self.reveal_at, self.notice = now, None
        if new.ending != old.ending:
            self.ending_at = now
        old_key = old.animation.key if old.animation and not other_game else None
        if new.animation and new.animation.key != old_key:
            self.animation_at = now

    def frame(self, now: float, desired: DesiredState, challenge: ChallengeRun | None) -> Frame:
        frame = Frame(now)
        buttons, notice = self._buttons, self.notice
        lost, secret = self._box.lost, desired.animation and desired.animation.secret
        if lost and not secret:
            readouts.part_missing(frame, lost.part)
            return frame
        if buttons.deadline != inf and not frame.before(buttons.since + PRESS_SECONDS):
            readouts.holding(frame, buttons.since)
        elif notice and not desired.lent and frame.before(notice.t + NOTICE_SECONDS):
            name, row = _SIGN_OF.get(notice.code, notice.code), notice.params.get("row")
            readouts.sign(frame, name if name in SIGNS else "refused", notice.t, _number(row))
            readouts.status(frame, RED, 1)
        elif desired.animation:
            readouts.play(frame, desired.animation, self.animation_at)
            return frame
        elif challenge:
            self._challenge(frame, challenge, desired.guide)
        else:
            self._between(frame, desired)
        # A deaf player listens by the flashes, so no other picture may hide one.
        if (
            challenge
            and challenge.phase == "pulling"
            and frame.before(self.ring_at + FLASH_SECONDS)
        ):
            frame.slots(SLOTS, WHITE)
            self._markers(frame, challenge)
        readouts.gauges(frame, desired.damage, desired.hourglass)
        return frame

    def _challenge(self, frame: Frame, challenge: ChallengeRun, guide: Guide) -> None:
        box, missing = self._box, challenge.missing
        if challenge.timeout != inf:
            readouts.countdown(frame, challenge.timeout, challenge.order.marking_seconds)
        elif missing:
            readouts.sign(frame, _SIGN_OF.get(missing[0], missing[0]))
        elif challenge.phase == "arming":
            readouts.arming(frame, self.arming_at, box.pins.seconds)
        elif box.lane:
            self._stroke(frame, challenge, guide)
        elif challenge.phase == "pulling" and self._bell.slot:
            readouts.guide(frame, guide, self._bell.slot)
        self._markers(frame, challenge)
        if challenge.phase in ("armed", "pulling") and not box.row_is_down:
            readouts.status(frame, GREEN)
        elif challenge.phase == "spent":
            readouts.status(frame, dim(WHITE))
        else:
            readouts.status(frame, AMBER, 2)

    def _stroke(self, frame: Frame, challenge: ChallengeRun, guide: Guide) -> None:
        """A lane cannot follow the bell, so its guide shows the row that stands."""
        stroke = self._box.stroke
        if stroke is None or (challenge.phase != "pulling" and stroke.step != "out"):
            return
        if stroke.step == "back":
            readouts.sign(frame, "bell")
        elif stroke.step != "rising" and guide != "none":
            readouts.guide(frame, "row", slot_name(stroke.row, 1))

    def _markers(self, frame: Frame, challenge: ChallengeRun) -> None:
        box = self._box
        frame.slots(box.inputs.felt if box.config.fitted.markers else challenge.entered, RED)

    def _between(self, frame: Frame, desired: DesiredState) -> None:
        shown = desired.reveal
        if shown and not readouts.reveal(frame, shown, self.reveal_at, self.passes):
            self.ending_at = max(self.ending_at, frame.until)
        elif desired.ending:
            readouts.ending(frame, desired.ending, min(self.ending_at, frame.now))
        elif desired.enter_again and not self._box.inputs.felt:
            readouts.sign(frame, "enter-reef")
        elif shown and not self._entry.markers:
            readouts.revealed(frame, shown)
        else:
            frame.slots(self._box.inputs.felt, RED)
        if self._box.inputs.closed["supply"]:
            readouts.status(frame, dim(BLUE))
        else:
            readouts.status(frame, RED, 4)


def _number(value: int | str | None) -> int | None:
    return value if isinstance(value, int) else None
