"""Muuteekoku at the table."""

from random import Random
from typing import Annotated

from msgspec import Meta, structs

from sonarbox.box.desired import DesiredState, Report
from sonarbox.referees import at_the_box
from sonarbox.referees.referee import Listening, Referee
from sonarbox.rules.action import Action, Schema
from sonarbox.rules.challenge import NO_CHALLENGE, PRESET_GUIDES, Preset
from sonarbox.rules.errors import GAME_OVER, NOT_YOUR_TURN, Refusal
from sonarbox.rules.muuteekoku import turn, view
from sonarbox.rules.muuteekoku.deck import DECK, Deck, with_reefs
from sonarbox.rules.muuteekoku.deck import deal as deal_from
from sonarbox.rules.muuteekoku.schemas import PILES, Act, Repair, Settings, Setup, Undo
from sonarbox.rules.muuteekoku.state import State, begin
from sonarbox.rules.muuteekoku.view import MuuteekokuHints, MuuteekokuView


class Deal(Schema, frozen=True):
    """How to deal a set-up, where a request gives none."""

    players: Annotated[int, Meta(ge=1, le=4)] = 2
    deck: Deck | None = None
    #: It also names the `guide`. With none, the deal is that of "easy".
    preset: Preset | None = None


class MuuteekokuReferee(Referee[State]):
    """The referee of Muuteekoku."""

    deal_schema = Deal

    def deal(self, setup: Setup | None, deal: Deal, rng: Random) -> Setup:
        return with_reefs(setup, rng) if setup else self.deal_under(Settings(), deal, rng)

    def deal_under(self, settings: Settings, deal: Deal, rng: Random) -> Setup:
        return deal_from(deal.deck or DECK, deal.players, deal.preset or "easy", rng, settings)

    def preset_rules(self, deal: Deal) -> dict[str, str]:
        return {"guide": PRESET_GUIDES[deal.preset]} if deal.preset else {}

    def begin(self, setup: Setup, settings: Settings) -> State:
        return begin(setup, settings)

    def seats(self, state: State) -> tuple[str, ...]:
        return tuple(str(player + 1) for player in range(state.players))

    def acting(self, state: State) -> tuple[str, ...]:
        return (str(state.player),) if state.result == "playing" else ()

    def permit(self, state: State, action: Act, seat: str) -> None:
        at_the_box.check_not_host_only(action)
        # A slip is taken back by the player who made it, though the turn may have passed on.
        player = (state.earlier[-1] if isinstance(action, Undo) and state.earlier else state).player
        if seat != str(player) and (state.result == "playing" or isinstance(action, Undo)):
            raise Refusal(NOT_YOUR_TURN, seat=player)

    def complete(self, state: State, action: Act, rng: Random) -> Action:
        return at_the_box.complete(state.challenge, action, rng)

    def apply(self, state: State, action: Act) -> State:
        return turn.apply(state, action)

    def result(self, state: State) -> str:
        return state.result

    def observe(self, state: State) -> Schema:
        return view.observe(state)

    def view(self, state: State, seat: str | None) -> MuuteekokuView:
        return view.view(state, int(seat) if seat else None)

    def hindsight(self, state: State) -> MuuteekokuView:
        return structs.replace(self.view(state, None), clues=list(state.setup.clues))

    def is_final(self, state: State) -> bool:
        return view.is_final(state)

    def public(self, action: Act) -> Action:
        return at_the_box.public(action)

    def hints(self, state: State) -> MuuteekokuHints:
        from sonarbox.rules.muuteekoku.outlook import may_be_won

        return MuuteekokuHints(winnable=may_be_won(state))

    def desired(self, state: State) -> DesiredState:
        over = state.result != "playing"
        return DesiredState(
            order=at_the_box.order(
                state.challenge, state.hourglass, state.settings.marking_seconds
            ),
            reveal=state.reveal,
            damage=state.damage,
            hourglass=state.hourglass,
            ending=("won" if state.result == "won" else "lost") if over else None,
            guide=state.settings.guide,
        )

    def go(self, state: State, markers: frozenset[str] | None) -> Action:
        raise Refusal(NO_CHALLENGE if state.result == "playing" else GAME_OVER)

    def repair(self, state: State) -> Action:
        return Repair(max(PILES, key=state.height))

    def take_back(self, state: State) -> Action:
        return Undo()

    def listening(self, state: State) -> Listening:
        laid = len(state.sea) - 1
        return Listening(laid, str(state.player), state.reveal, state.settings.guide)

    def sense(self, state: State, report: Report) -> Action | None:
        return at_the_box.action_for(state.challenge, report)


REFEREE = MuuteekokuReferee()
