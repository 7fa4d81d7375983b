"""Playing the game that is at the box."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from sonarbox.box.challenge import MID_PULL
from sonarbox.box.desired import DesiredState, Held, Pressed, Report, Uncovered, Voided
from sonarbox.referees.game import Game
from sonarbox.referees.referee import Referee
from sonarbox.rules.action import Action
from sonarbox.rules.challenge import Mark, Pull, Uncovering
from sonarbox.rules.errors import Refusal
from sonarbox.table.changes import Prepare
from sonarbox.table.runtime import Mode
from sonarbox.table.table import Change


class Playing(Mode):
    """Turns what is done at the box into the game's actions, and has the box follow the game."""

    _timer_held_for: tuple[str | None, int] | None = None

    def hold_timer(self, reef: tuple[str | None, int] | None) -> None:
        """Stop the marking timer of one reef, named by its game's id and its serial; or of none."""
        if reef != self._timer_held_for:
            self._timer_held_for = reef
            self.runtime.refresh()

    def take(self, report: Report) -> None:
        table, house_rules = self.runtime.table, self.runtime.box.config.rules
        match report:
            case Pressed("go") if self.runtime.controller.challenge:
                self._mark()
            case Pressed("go", markers):
                self._press(partial(table.go, markers, house_rules))
            case Pressed("repair"):
                self._press(self._action(lambda rules, state: rules.repair(state)))
            case Held("go"):
                self._press(self._action(lambda rules, state: rules.take_back(state)))
            case Held("repair"):
                self._press(partial(table.new_game_at_box, house_rules))
            case Pressed("both") | Held("both"):
                pass
            case _:
                self.runtime.changes.add(partial(self._sensed, report, table.current), "sensor")

    def vet(self, game: Game, action: Action, seat: str | None) -> Action:
        """Add what only the box knows: that a pull is under way, or that a row was misheard."""
        challenge = self.runtime.controller.challenge
        if challenge is None or game.id != self.runtime.table.current:
            return action
        if isinstance(action, Pull) and challenge.phase == "pulling":
            raise Refusal(MID_PULL)
        if isinstance(action, Mark) and challenge.bell_is_on_its_way:
            raise Refusal(MID_PULL)
        if isinstance(action, Uncovering) and not action.misheard:
            return replace(action, misheard=challenge.misheard(action.markers))
        return action

    def shape(self, desired: DesiredState) -> DesiredState:
        game = self.runtime.table.at_the_box
        desired = game.desired if game else desired
        if desired.order is None:
            return desired
        page_is_cut_off = self._timer_held_for == (desired.game, desired.order.serial)
        if page_is_cut_off or self.runtime.changes.disk_error:
            return replace(desired, order=replace(desired.order, timer_held=True))
        return desired

    def _mark(self) -> None:
        """The challenge reports the markers once they have settled."""
        controller = self.runtime.controller
        assert controller.challenge
        try:
            controller.challenge.go()
        except Refusal as refusal:
            controller.refuse(refusal)

    def _action(self, ask: Callable[[Referee[Any], Any], Action]) -> Prepare:
        return partial(self.runtime.table.act_at_box, ask)

    def _press(self, prepare: Prepare) -> None:
        """A press that has waited behind another change must not land in the next turn."""
        table = self.runtime.table
        meant_for = table.at_the_box

        def unless_moved_on() -> Change[Any] | None:
            return prepare() if table.at_the_box is meant_for else None

        self.runtime.changes.add(unless_moved_on, "button")

    def _sensed(self, report: Report, game_id: str | None) -> Change[Game] | None:
        table = self.runtime.table
        if table.current != game_id:
            return None
        timed_out = isinstance(report, Uncovered) and report.by == "timeout"
        if isinstance(report, Uncovered) and timed_out and self.runtime.changes.disk_error:
            # The crew may have been unable to mark, so the time-out costs them nothing.
            report = Voided(report.serial, "disk")
        return table.act_at_box(lambda rules, state: rules.sense(state, report))
