"""The simulated player of a script's box."""

from collections import deque
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from sonarbox.box.challenge import ChallengeRun
from sonarbox.box.controller import BoxController
from sonarbox.box.hands import BUTTONS, Button, PageHands
from sonarbox.rules.errors import BadInput
from sonarbox.rules.reef import PLACES, ROWS, check_markers, slot_name

#: In mm/s.
_PULL_SPEED, _RETURN_SPEED = 300, 1000

Wanted = Literal["pull", "markers", "button"]


class _Press(NamedTuple):
    button: Button

    def __str__(self) -> str:
        return f'press("{self.button}")'


class _Mark(NamedTuple):
    places: Sequence[int] | None = None
    wrong_rows: Collection[int] = ()

    def __str__(self) -> str:
        return "mark()"


class _Idle:
    def __str__(self) -> str:
        return "idle()"


class SimulatedPlayer:
    """Does one act that it was told in each wait of the script, in their order.

        sim_box.player.press("go")
        sim_box.player.mark([2, 4, 1, 3])
        sim_box.player.idle()

    With none left it does what the script waits for: it plays by ear, and presses GO.
    """

    def __init__(self, controller: BoxController, hands: PageHands) -> None:
        #: Where the next markers go, in place of the silent slots.
        self.next_markers: Sequence[int] | None = None
        #: The act that it was told, and has done, in this wait.
        self.done: _Press | _Mark | _Idle | None = None
        #: How often it has marked or pressed with nobody telling it to.
        self.untold_acts = 0
        self._told: deque[_Press | _Mark | _Idle] = deque()
        self._controller = controller
        self._hands = hands
        self._rang: set[str] = set()
        self._marked: ChallengeRun | None = None
        hands.listen(self._hear)

    def press(self, button: Button) -> None:
        """Press "go" or "repair" when the script next waits."""
        if button not in BUTTONS:
            raise BadInput(f'{button!r} is no button. They are "go" and "repair".')
        self._told.append(_Press(button))

    def mark(
        self, markers: Sequence[int] | None = None, *, wrong_rows: Collection[int] = ()
    ) -> None:
        """Pull, if nobody has, put a marker on one slot of each row, and press GO.

        With no `markers` they go on the silent slots, and in `wrong_rows` on one that rang.
        """
        if markers is not None:
            check_markers(markers)
        if not isinstance(wrong_rows, Collection) or any(row not in ROWS for row in wrong_rows):
            raise BadInput("wrong_rows is a list of rows from 1 to 4, such as [1, 4].")
        if markers and wrong_rows:
            raise BadInput("Give the markers or wrong_rows, not both.")
        self._told.append(_Mark(markers and tuple(markers), tuple(wrong_rows)))

    def idle(self) -> None:
        """Do nothing when the script next waits, so that the wait times out."""
        self._told.append(_Idle())

    def begin_wait(self) -> None:
        self.done = None

    def play(self, wanted: Wanted) -> None:
        """Take the next step of a wait. It is called again until that wait is over."""
        if self.done is not None:
            return
        if not self._told:
            self._play_untold(wanted)
        elif self._carry_out(self._told[0], wanted):
            self.done = self._told.popleft()

    def _carry_out(self, act: _Press | _Mark | _Idle, wanted: Wanted) -> bool:
        """Return whether the act is done."""
        if isinstance(act, _Idle):
            return True
        if isinstance(act, _Press):
            return self._press(act.button)
        if wanted == "button" and not self._controller.challenge:
            raise AssertionError(
                "The player is to mark(), but the script waits for a button, and has set no reef. "
                'Tell the player to press("go") or press("repair") first.'
            )
        if wanted == "pull":
            self._pull()
            return False
        return self._mark(act)

    def _play_untold(self, wanted: Wanted) -> None:
        if wanted == "pull":
            self._pull()
        elif wanted == "markers":
            self.untold_acts += self._mark(_Mark())
        else:
            self.untold_acts += self._press("repair" if self._controller.challenge else "go")

    def _pull(self) -> None:
        """Make one stroke. On a lane a pull has four."""
        hands, controller = self._hands, self._controller
        challenge = controller.challenge
        if hands.busy or not challenge:
            return
        if "markers" in challenge.missing:
            hands.place(frozenset())
        elif controller.takes_a_pull:
            if challenge.phase == "armed":
                self._rang.clear()
            hands.draw(controller.box.config.travel_mm, _PULL_SPEED)
            hands.draw(0, _RETURN_SPEED)

    def _hear(self, pin: str) -> None:
        if self._controller.takes_a_pull:
            self._rang.add(self._controller.box.pins.slot_on(pin))

    def _mark(self, mark: _Mark) -> bool:
        challenge = self._controller.challenge
        if not challenge or not challenge.pulls or challenge.phase == "pulling":
            self._pull()
            return False
        if self._hands.busy or challenge is self._marked:
            return False
        by_ear = [self._place_in(row, ringing=row in mark.wrong_rows) for row in ROWS]
        markers = frozenset(map(slot_name, ROWS, mark.places or self.next_markers or by_ear))
        self._marked, self.next_markers = challenge, None
        # As on a page, which serves a box with marker sensors and one without.
        self._controller.enter(markers)
        self._hands.place(markers)
        self._hands.press("go")
        return True

    def _press(self, button: Button) -> bool:
        if self._hands.busy:
            return False
        self._hands.press(button)
        return True

    def _place_in(self, row: int, *, ringing: bool) -> int:
        """The first slot of a row that rang, or the first that was silent."""
        return max(PLACES, key=lambda place: (slot_name(row, place) in self._rang) == ringing)
