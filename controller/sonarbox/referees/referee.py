"""What the table needs to know of a game. Each game's module beside this has one `REFEREE`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from sonarbox.box.desired import DesiredState, Report
from sonarbox.rules.action import Action, Schema
from sonarbox.rules.challenge import Guide, Reveal
from sonarbox.rules.errors import Reason, Refusal
from sonarbox.rules.games import check_game
from sonarbox.rules.view import GameView, Hints

S = TypeVar("S")

NO_BUTTONS = Reason(
    "no-buttons", "This game does not use the buttons. Hold REPAIR to play single reefs."
)


class Listening(NamedTuple):
    """What the logbook needs of a game with reefs, at one moment."""

    #: How many scores stand. An undo makes it less.
    reefs: int
    #: Whose reef is set, or comes next.
    seat: str
    reveal: Reveal | None
    guide: Guide


class Sequel(NamedTuple):
    """The `setup` and the `rules` of the game that follows one that has ended."""

    setup: dict[str, Any]
    rules: dict[str, Any]


class Referee(ABC, Generic[S]):
    """Fits one game's rules to the table and the box. It holds no state: `S` is the game's own."""

    #: The schema of a request's `deal`: how to make a set-up where none is given.
    deal_schema: type[Schema]

    @abstractmethod
    def deal(self, setup: Any, deal: Any, rng: Random) -> Schema:
        """The set-up as it is played and stored: `setup` with its gaps filled, or a new one."""

    def deal_under(self, settings: Any, deal: Any, rng: Random) -> Schema:
        """A new set-up that suits these house rules. Most games deal the same under any."""
        return self.deal(None, deal, rng)

    def preset_rules(self, deal: Any) -> dict[str, str]:
        """The settings that this `deal` implies, where the request does not name them."""
        return {}

    def fixed_rules(self, setup: Any, deal: Any, asked: dict[str, Any]) -> dict[str, Any] | None:
        """All the settings of a game that takes no house rules, or None. May raise `BadInput`."""
        return None

    @abstractmethod
    def begin(self, setup: Any, settings: Any) -> S: ...

    @abstractmethod
    def seats(self, state: S) -> tuple[str, ...]: ...

    @abstractmethod
    def acting(self, state: S) -> tuple[str, ...]:
        """The seats that may act now."""

    @abstractmethod
    def permit(self, state: S, action: Any, seat: str) -> None:
        """Raise `Refusal` if this action is not this seat's to take. The host is never asked."""

    def from_host(self, action: Any) -> Action:
        """The action that the host means by this one, when it comes over HTTP."""
        meant: Action = action
        return meant

    def complete(self, state: S, action: Any, rng: Random) -> Action:
        """The action as it is stored, with all that it leaves to chance drawn."""
        completed: Action = action
        return completed

    @abstractmethod
    def apply(self, state: S, action: Any) -> S: ...

    @abstractmethod
    def result(self, state: S) -> str:
        """How the game ended, or "playing"."""

    def is_final(self, state: S) -> bool:
        """Whether the game has ended for good, so that its secrets may be shown."""
        return self.result(state) != "playing"

    @abstractmethod
    def observe(self, state: S) -> Schema:
        """All that a scenario may expect, secrets included."""

    @abstractmethod
    def view(self, state: S, seat: str | None) -> GameView:
        """What a seat may know; with None, what everybody may."""

    def moment(self, state: S) -> GameView:
        """One moment of a game that could go on, for its replay. It keeps the secrets."""
        return self.view(state, None)

    def hindsight(self, state: S) -> GameView:
        """One moment of a game that has ended for good, for its replay."""
        return self.moment(state)

    def public(self, action: Any) -> Action | None:
        """What a replay may show of an action, or None if the moments say it all."""
        return None

    def hints(self, state: S) -> Hints:
        """What the game works out for all its players. It is called off the loop."""
        return Hints()

    @abstractmethod
    def desired(self, state: S) -> DesiredState:
        """What the box is to do and show. The table fills in `game`."""

    def go(self, state: S, markers: frozenset[str] | None) -> Action:
        """The action for GO outside a challenge, with these markers on the sonar map.

        `markers` is None if they were only slid from the last reef. A button always answers, so
        this and the next two methods raise `Refusal` if there is no action.
        """
        raise Refusal(NO_BUTTONS)

    def repair(self, state: S) -> Action:
        """The action for the REPAIR button."""
        raise Refusal(NO_BUTTONS)

    def take_back(self, state: S) -> Action:
        """The action that takes the last step back, when that is asked for at the box."""
        raise Refusal(NO_BUTTONS)

    def sense(self, state: S, report: Report) -> Action | None:
        """The action for what the box sensed in a challenge: a pull, the markers or a fault."""
        return None

    def sequel(self, state: S) -> Sequel | None:
        """The game that GO begins, now that this one has ended."""
        return None

    def listening(self, state: S) -> Listening:
        """Only games with reefs have this."""
        raise NotImplementedError

    def warnings(self, state: S) -> list[str]:
        """What the host should know of this game. It holds no secret."""
        return []

    def stalemate(self, state: S) -> bool:
        """Whether nobody can win any more. Bots then stop playing against each other."""
        return False

    def bot(self, state: S, seat: str, strength: str, rng: Random) -> Action | None:
        """The move of a bot in an acting seat. It is called off the service's loop."""
        return None

    #: The strengths at which a bot can take a seat.
    strengths: tuple[str, ...] = ()
    #: The further stations at which a second device can play a seat, each with that seat.
    stations: Mapping[str, str] = {}


@cache
def referee(game: str) -> Referee[Any]:
    found: Referee[Any] = import_module(f"sonarbox.referees.{check_game(game)}").REFEREE
    return found
