"""Single reefs at the table: practice, the ladder, and the box alone."""

from random import Random
from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from sonarbox.box.desired import DesiredState, Report
from sonarbox.referees import at_the_box
from sonarbox.referees.referee import Listening, Referee, Sequel
from sonarbox.rules import ladder, reefs
from sonarbox.rules.action import Action, Schema
from sonarbox.rules.challenge import PRESET_GUIDES, ROW_EMPTY, Guide, Lid, Preset, Reveal, Void
from sonarbox.rules.errors import GAME_OVER, BadInput, Reason, Refusal
from sonarbox.rules.reef import ROWS, SLOTS, Reef, places_by_row
from sonarbox.rules.reefs import (
    ENTER_REEF,
    Act,
    Cancel,
    Dive,
    Expect,
    Repair,
    Result,
    Settings,
    Setup,
    State,
)
from sonarbox.rules.view import GameView

MARKERS_SLID = Reason(
    "markers-slid",
    "These markers were slid from the last reef. Clear the map, then enter the new one.",
)


class Deal(Schema, frozen=True):
    """There is nothing to deal, but a preset names the `guide`, and a rung all the settings."""

    preset: Preset | None = None
    rung: str | None = None


class ReefChallenge(Struct, frozen=True):
    """The reef that is set. `voided` says why it has replaced another."""

    serial: int
    pulls: int
    voided: str | None
    entered: bool


class PlayedRung(Struct, frozen=True):
    """The rung that a game is. It is `helped` if the guide shows more than the rung's own."""

    id: str
    number: int
    title: str
    news: str
    helped: bool
    is_the_top: bool


class ReefsView(GameView, frozen=True, kw_only=True, tag="reefs"):
    """A game of single reefs."""

    rules: Settings
    result: Result
    practice: bool
    score_only: bool
    rung: PlayedRung | None
    #: Whose reef is set, or comes next.
    player: int
    #: The action that `undo` would take back.
    undo: str | None
    damage: int
    hourglass: int
    challenge: ReefChallenge | None
    may_cancel: bool
    enter_again: bool
    reveal: Reveal | None
    reefs: int
    right_rows: int
    streak: int
    action: Act | UnsetType | None = UNSET


class ReefsReferee(Referee[State]):
    """The referee of single reefs."""

    deal_schema = Deal

    def deal(self, setup: Setup | None, deal: Deal | None, rng: Random) -> Setup:
        return _on_the_rung(setup, deal)

    def preset_rules(self, deal: Deal) -> dict[str, str]:
        return {"guide": PRESET_GUIDES[deal.preset]} if deal.preset else {}

    def fixed_rules(
        self, setup: Setup | None, deal: Deal, asked: dict[str, Any]
    ) -> dict[str, Any] | None:
        """Of a rung's settings, only the guide can be asked for, and only more of it."""
        setup = _on_the_rung(setup, deal)
        if setup.rung is None:
            return None
        if (rung := ladder.RUNGS.get(setup.rung)) is None:
            raise BadInput(
                f"There is no rung {setup.rung[:40]!r}. They are {', '.join(ladder.RUNGS)}."
            )
        if setup.practice or setup.score_only:
            raise BadInput("A rung is no practice, and is played on this box. Give only players.")
        fixed = asdict(rung.settings)
        for name, value in asked.items():
            is_help = name == "guide" and rung.is_helped_by(value)
            if value != fixed[name] and not is_help:
                raise BadInput(
                    f"rules.{name}: a rung's settings are fixed, and only its guide may show more. "
                    "Leave it out."
                )
        return fixed | asked

    def begin(self, setup: Setup, settings: Settings) -> State:
        return reefs.begin(setup, settings)

    def seats(self, state: State) -> tuple[str, ...]:
        return tuple(str(player + 1) for player in range(state.setup.players))

    def acting(self, state: State) -> tuple[str, ...]:
        return self.seats(state) if state.result == "playing" else ()

    def permit(self, state: State, action: Act, seat: str) -> None:
        neighbour_enters = isinstance(action, Dive) and action.entered and _has_tiles(state)
        if not neighbour_enters:
            at_the_box.check_not_host_only(action)

    def from_host(self, action: Act) -> Action:
        if isinstance(action, Dive) and action.reef and action.entered is None:
            return replace(action, entered=True)
        return action

    def complete(self, state: State, action: Act, rng: Random) -> Action:
        challenge = state.challenge
        if challenge and challenge.entered:
            own_void = isinstance(action, Void) and action.reef is None
            lifted = isinstance(action, Lid) or (own_void and action == Void(cause="lid"))
            if lifted and not challenge.pulls:
                return Cancel(lifted=True)
            if own_void:
                return replace(action, reef=challenge.reef)
        return at_the_box.complete(challenge, action, rng, state.settings.gaps)

    def public(self, action: Act) -> Action:
        return at_the_box.public(action)

    def apply(self, state: State, action: Act) -> State:
        return reefs.apply(state, action)

    def result(self, state: State) -> str:
        return state.result

    def observe(self, state: State) -> Schema:
        return Expect(state.damage, state.hourglass, state.result, state.player)

    def view(self, state: State, seat: str | None) -> ReefsView:
        reef = state.challenge
        shown = ReefChallenge(reef.serial, reef.pulls, reef.voided, reef.entered) if reef else None
        return ReefsView(
            rules=state.settings,
            result=state.result,
            practice=state.setup.practice,
            score_only=state.setup.score_only,
            rung=_played_rung(state),
            player=state.player,
            undo=state.earlier[-1][0] if state.earlier else None,
            damage=state.damage,
            hourglass=state.hourglass,
            challenge=shown,
            may_cancel=state.may_cancel,
            enter_again=state.enter_again,
            reveal=state.reveal,
            reefs=state.reefs,
            right_rows=state.right_rows,
            streak=state.streak,
        )

    def desired(self, state: State) -> DesiredState:
        over = state.result != "playing"
        gauges = DesiredState(
            damage=state.damage,
            hourglass=state.hourglass,
            ending=("won" if state.result == "won" else "lost") if over else None,
        )
        if state.setup.score_only:
            return gauges
        return replace(
            gauges,
            order=at_the_box.order(
                state.challenge, state.hourglass, state.settings.marking_seconds
            ),
            reveal=state.reveal,
            guide=state.settings.guide,
            enter_again=state.enter_again,
        )

    def go(self, state: State, markers: frozenset[str] | None) -> Action:
        if state.result != "playing":
            raise Refusal(GAME_OVER)
        if state.setup.rung:
            # The markers would enter a reef that the climber knows.
            return Dive()
        if markers is None:
            raise Refusal(MARKERS_SLID)
        if markers:
            return Dive(_entered(markers), entered=True)
        if state.enter_again:
            raise Refusal(ENTER_REEF)
        return Dive()

    def repair(self, state: State) -> Action:
        return Repair()

    def take_back(self, state: State) -> Action:
        return Cancel()

    def sense(self, state: State, report: Report) -> Action | None:
        return at_the_box.action_for(state.challenge, report)

    def sequel(self, state: State) -> Sequel | None:
        """After a win the next rung, and after a loss the same. Help that was asked for stays."""
        rung, guide = ladder.RUNGS.get(state.setup.rung or ""), state.settings.guide
        if rung is None or state.result == "playing":
            return None
        following = ladder.above(rung) if state.result == "won" else rung
        if following is None:
            return None
        help_asked = {"guide": guide} if rung.is_helped_by(guide) else {}
        return Sequel({"rung": following.id, "players": state.setup.players}, help_asked)

    def listening(self, state: State) -> Listening:
        # The published game's own box shows nothing.
        guide: Guide = "none" if state.setup.score_only else state.settings.guide
        return Listening(state.reefs, str(state.player), state.reveal, guide)


def _on_the_rung(setup: Setup | None, deal: Deal | None) -> Setup:
    """The set-up, with the rung that the deal names, if it names one."""
    setup = setup or Setup()
    return setup if deal is None or deal.rung is None else replace(setup, rung=deal.rung)


def _has_tiles(state: State) -> bool:
    return not (state.setup.practice or state.setup.rung)


def _played_rung(state: State) -> PlayedRung | None:
    rung = ladder.RUNGS.get(state.setup.rung or "")
    if rung is None:
        return None
    helped = rung.is_helped_by(state.settings.guide)
    return PlayedRung(rung.id, rung.number, rung.title, rung.news, helped, not ladder.above(rung))


def _entered(vacancies: frozenset[str]) -> str:
    """The reef whose vacancies these markers show."""
    for row, places in zip(ROWS, places_by_row(vacancies), strict=True):
        if not places:
            raise Refusal(ROW_EMPTY, row=row)
    return str(Reef(slot for slot in SLOTS if slot not in vacancies))


REFEREE = ReefsReferee()
