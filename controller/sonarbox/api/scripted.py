"""What a script's requests do to the runtime. Its reefs are those of one practice game."""

import logging
from typing import Any

from sonarbox.api.link import BoxError
from sonarbox.api.picture import paint
from sonarbox.api.player import SimulatedPlayer
from sonarbox.box.pinout import SLOT_LED
from sonarbox.box.signals import Lost
from sonarbox.modes.script import Script
from sonarbox.referees.game import Game
from sonarbox.rules.action import Action
from sonarbox.rules.errors import BadInput
from sonarbox.rules.reef import Reef, check_markers
from sonarbox.rules.reefs import Cancel, Dive, State
from sonarbox.table.changes import TableChanged
from sonarbox.table.events import SaidEvent
from sonarbox.table.request import NewGame
from sonarbox.table.runtime import Runtime

log = logging.getLogger("sonarbox")
#: A Pico's firmware needs a moment to answer, and each driver tries again within this time.
_OPEN_SECONDS = 5.0
#: Each page is sent the last lines again whenever the table changes.
_LONGEST_TEXT = 5000
#: It never ends, any reef can be given up for the next, and four phones can take a seat.
_GAME = NewGame("reefs", {"practice": True, "players": 4}, rules={"goal": 0, "undo": "any"})


class ScriptedBox:
    """The methods behind those of `SonarBox`. None of them waits, but for `open`.

    One that the script repeats returns None for "not yet". The runtime takes a step after each.
    """

    def __init__(
        self, runtime: Runtime, player: SimulatedPlayer | None = None, *, has_page: bool = False
    ) -> None:
        self.runtime = runtime
        self._player = player
        self._has_page = has_page
        self._mode = runtime.mode(Script)
        self._mode.on = True
        self._given: str | None = None
        #: The pulls of this reef, and how many of them the script has been told of.
        self._pulls = self._taken = 0
        table = runtime.table
        game = table.deal(_GAME, runtime.box.config.rules)
        runtime.changes.submit(lambda: table.new_game(_GAME, game))
        runtime.bus.subscribe(TableChanged, self._table_changed)

    def open(self, title: str = "") -> None:
        runtime, box = self.runtime, self.runtime.box
        self._mode.title = _encodable(title)
        runtime.open()
        runtime.run_until(lambda: box.ready or runtime.stopping, _OPEN_SECONDS)
        if not box.ready:
            raise BoxError(box.lost.cure if box.lost else "The box does not answer.")
        box.bus.subscribe(Lost, _log_fault)

    def say(self, text: str) -> None:
        if len(text) > _LONGEST_TEXT:
            raise BadInput(f"say takes up to {_LONGEST_TEXT} characters. Say it in parts.")
        text = _encodable(text)
        self._mode.say(text)
        self.runtime.bus.publish(SaidEvent(self.runtime.table.current, text))

    def now(self) -> float:
        return self.runtime.box.clock.now()

    def set_reef(self, reef: Any) -> None:
        self._given = None if reef is None else str(Reef.parse(reef))
        self._mode.button, self._mode.shows_score = None, False
        self._mode.show(None)
        if self._state.challenge:
            self._act(Cancel())
        self._dive()

    def reef(self) -> str | None:
        set_or_scored = self._state.challenge or self._state.reveal
        return set_or_scored.reef if set_or_scored else self._given

    def markers(self) -> list[str]:
        box, challenge = self.runtime.box, self.runtime.controller.challenge
        if box.config.fitted.markers:
            return sorted(box.inputs.markers)
        if reveal := self._state.reveal:
            return sorted(reveal.markers)
        return sorted(challenge.entered) if challenge else []

    def lit(self) -> list[str]:
        rgb = self.runtime.controller.rgb
        return [slot for slot, led in SLOT_LED.items() if any(rgb[3 * led : 3 * led + 3])]

    def begin_wait(self) -> None:
        if self._player:
            self._player.begin_wait()

    def take_pull(self) -> bool | None:
        self._need_a_reef()
        phase = self.runtime.controller.phase
        if self._pulls - (phase == "pulling") > self._taken:
            self._taken += 1
            return True
        if self._state.reveal or phase == "spent":
            return False
        if self._player:
            self._player.play("pull")
        return None

    def score(self) -> tuple[int, tuple[int, ...], tuple[int, ...]] | None:
        if not (self.runtime.box.config.fitted.markers or self._has_page or self._player):
            raise BoxError(
                "This box has no marker sensors, so its markers are placed on the page. "
                "Open it with SonarBox(lan=True), or ask for the markers: box.reef.score()."
            )
        self._need_a_reef()
        if reveal := self._state.reveal:
            return reveal.damage, reveal.wrong_rows, reveal.excused_rows
        if self._player:
            self._player.play("markers")
        return None

    def take_button(self) -> str | None:
        # A marker that was put down just before the press belongs to it.
        if self._mode.button and not self.runtime.box.inputs.settled:
            return None
        button, self._mode.button = self._mode.button, None
        if self._player and not button:
            self._player.play("button")
        return button

    def show_score(self) -> None:
        if not self._state.reveal:
            raise BoxError("There is no score yet. Call wait_for_markers() first.")
        self._mode.shows_score = True
        self.hide()

    def show(self, picture: object, colour: object, damage: object, hourglass: object) -> None:
        self._mode.show(paint(picture, colour, damage, hourglass))

    def hide(self) -> None:
        self._mode.show(None)

    def simulate_markers(self, markers: Any) -> None:
        check_markers(markers)
        if self._player:
            self._player.next_markers = markers

    @property
    def _game(self) -> Game:
        game = self.runtime.table.at_the_box
        assert game
        return game

    @property
    def _state(self) -> State:
        state: State = self._game.state
        return state

    def _need_a_reef(self) -> None:
        if not self._state.serial:
            raise BoxError("No reef is set. Call set_reef() first.")

    def _dive(self) -> None:
        """The script's own reef counts as entered, so that no fault swaps it for another."""
        self._act(Dive(self._given, entered=self._given is not None))

    def _act(self, action: Action) -> None:
        table = self.runtime.table
        self.runtime.changes.submit(lambda: table.apply(self._game, action))

    def _table_changed(self, _: TableChanged) -> None:
        state = self._state
        if not state.reveal:
            self._pulls = state.challenge.pulls if state.challenge else 0
            self._taken = min(self._taken, self._pulls)
        if state.enter_again:
            self._dive()


def _encodable(text: str) -> str:
    """A file's name in another code page has surrogates, which are no UTF-8."""
    return text.encode(errors="replace").decode()


def _log_fault(event: Lost) -> None:
    log.warning("The box cannot be reached (%s). %s", event.part, event.cure)
