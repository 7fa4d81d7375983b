"""Single reefs, one after another: practice on the page, and play with tiles on the table.

There is no sea here. The box keeps damage and hourglass, and knows the loss by damage and the win
by a run of clean reefs. A crew with tiles on the table tells it of any other ending.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from sonarbox.rules import challenge as reef_rules
from sonarbox.rules.action import Action, Schema
from sonarbox.rules.challenge import (
    IN_CHALLENGE,
    NO_DAMAGE,
    NO_REEF,
    NOTHING_TO_UNDO,
    REEF_HEARD,
    STEP_SEEN,
    UNDO_DEPTH,
    UNNAMED_IN_FILES,
    Challenge,
    ChallengeSettings,
    Lid,
    Mark,
    Pull,
    ReefAction,
    Reveal,
    Timeout,
    Uncovering,
    Void,
)
from sonarbox.rules.errors import GAME_OVER, BadInput, Reason, Refusal
from sonarbox.rules.games import Schemas

Result = Literal["playing", "won", "lost-damage", "lost-tiles"]

ENTER_REEF = Reason("enter-reef", "The tile's own reef is needed. Have a neighbour enter it.")
HAS_A_GOAL = Reason("has-goal", "This game has a goal, and ends when that is reached. Play on.")
NO_TILES = Reason("no-tiles", "A repair costs a tile, and the ladder has none. Play on.")


class Settings(ChallengeSettings, frozen=True):
    """The house rules of single reefs."""

    #: This many reefs in a row with no wrong marker win the game. With 0 there is no goal.
    goal: Annotated[int, Meta(ge=0, le=1000)] = 0
    #: The vacancies in each row of a random reef.
    gaps: Annotated[int, Meta(ge=1, le=2)] = 1


class Setup(Schema, frozen=True):
    """How a game of single reefs begins."""

    #: In practice the submarine never sinks, and the hourglass is refilled for each reef.
    practice: bool = False
    #: The group plays on a box of its own, and only the score is kept here. Every reef is entered.
    score_only: bool = False
    #: The reefs go round these players. Any of them may act.
    players: Annotated[int, Meta(ge=1, le=4)] = 1
    #: The id of the ladder's rung that this game is.
    rung: Annotated[str, Meta(max_length=40)] | None = None


class Dive(ReefAction, frozen=True, tag="dive"):
    """Set a reef: the one given, or a random one."""

    #: The reef is a paper tile's own, so no fault may replace it.
    entered: bool | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.entered and self.reef is None:
            raise BadInput('the key "reef" is missing. An entered reef has to be given')


class Repair(Action, frozen=True, tag="repair"):
    """Repair all damage."""


class Cancel(Action, frozen=True, tag="cancel"):
    """Give up the reef that is set, at no cost."""

    #: The lid was lifted on an entered reef before the first pull, so it is asked for again.
    lifted: bool = False


class Finish(Action, frozen=True, tag="finish"):
    """A crew with tiles on the table has found the city, or has run out of tiles."""

    result: Literal["won", "lost-tiles"]


class Undo(Action, frozen=True, tag="undo"):
    """Take back the last score, repair or ending of a game in which only the score is kept."""


Act = Dive | Repair | Cancel | Finish | Undo | Pull | Mark | Lid | Timeout | Void


class Expect(Schema, frozen=True):
    """What a scenario may check after a step."""

    damage: Annotated[int, Meta(ge=0)] | None = None
    hourglass: Annotated[int, Meta(ge=0)] | None = None
    result: Result | None = None
    player: Annotated[int, Meta(ge=1, le=4)] | None = None


SCHEMAS = Schemas(Setup, Settings, Act, Expect, UNNAMED_IN_FILES)


class State(Struct, frozen=True):
    """A game of single reefs at one moment."""

    setup: Setup
    settings: Settings
    hourglass: int
    damage: int = 0
    serial: int = 0
    challenge: Challenge | None = None
    reveal: Reveal | None = None
    reefs: int = 0
    right_rows: int = 0
    #: Reefs in a row without a wrong marker.
    streak: int = 0
    #: The last reef has to be entered again.
    enter_again: bool = False
    #: The ending that the crew has told.
    finished: Result | None = None
    #: Each step that can be taken back, by its action's name, with the game before it.
    earlier: tuple[tuple[str, "State"], ...] = ()

    @property
    def player(self) -> int:
        """Whose reef is set, or comes next."""
        return self.reefs % self.setup.players + 1

    @property
    def result(self) -> Result:
        if self.finished:
            return self.finished
        if 0 < self.settings.goal <= self.streak:
            return "won"
        return "lost-damage" if self.damage > self.settings.hull else "playing"

    @property
    def may_cancel(self) -> bool:
        """Whether the reef that is set can be given up."""
        if self.challenge is None:
            return False
        return self.settings.undo == "any" or self.setup.score_only or not self.challenge.pulls


def begin(setup: Setup, settings: Settings) -> State:
    return State(setup, settings, settings.hourglass)


def apply(state: State, action: Act) -> State:
    """The game after an action. One that is not allowed raises `Refusal`."""
    if isinstance(action, Undo):
        return _undo(state)
    after = _step(state, action)
    if not (state.setup.score_only and isinstance(action, Uncovering | Repair | Finish)):
        return after
    step = str(action.__struct_config__.tag), replace(state, earlier=())
    return replace(after, earlier=(*state.earlier, step)[-UNDO_DEPTH:])


def _undo(state: State) -> State:
    if not state.earlier:
        raise Refusal(NOTHING_TO_UNDO if state.setup.score_only else STEP_SEEN)
    *earlier, (_, before) = state.earlier
    return replace(before, serial=state.serial, earlier=tuple(earlier))


def _step(
    state: State, action: Dive | Repair | Cancel | Finish | Pull | Uncovering | Void
) -> State:
    if state.result != "playing":
        raise Refusal(GAME_OVER)
    challenge = state.challenge
    if challenge and isinstance(action, Dive | Repair | Finish):
        raise Refusal(IN_CHALLENGE)
    if isinstance(action, Dive):
        return _dive(state, action)
    if isinstance(action, Repair):
        return _repair(state)
    if isinstance(action, Finish):
        return _finish(state, action)
    if state.enter_again and isinstance(action, Cancel):
        return replace(state, enter_again=False)
    if challenge is None:
        raise Refusal(NO_REEF)
    if isinstance(action, Pull):
        challenge, hourglass = reef_rules.pull(challenge, state.hourglass)
        return replace(state, challenge=challenge, hourglass=hourglass)
    if isinstance(action, Uncovering):
        return _score(state, reef_rules.uncover(challenge, action, state.settings))
    if isinstance(action, Cancel) and not state.may_cancel:
        raise Refusal(REEF_HEARD)
    state = replace(state, challenge=None, hourglass=state.hourglass + challenge.repeats)
    if isinstance(action, Cancel):
        return replace(state, enter_again=action.lifted)
    still_entered = challenge.entered and action.drawn == challenge.reef
    return _set(state, action.drawn, entered=still_entered, voided=action.cause)


def _dive(state: State, dive: Dive) -> State:
    if state.setup.score_only and not dive.entered:
        raise Refusal(ENTER_REEF)
    return _set(state, dive.drawn, entered=bool(dive.entered))


def _set(state: State, reef: str, *, entered: bool, voided: str | None = None) -> State:
    # With no box to count pulls, the free one is taken as made, and each `pull` is a repeat.
    challenge = Challenge(state.serial + 1, reef, int(state.setup.score_only), voided, entered)
    return replace(
        state, serial=challenge.serial, challenge=challenge, reveal=None, enter_again=False
    )


def _repair(state: State) -> State:
    if not state.damage:
        raise Refusal(NO_DAMAGE)
    if state.setup.rung:
        raise Refusal(NO_TILES)
    return replace(state, damage=0)


def _finish(state: State, finish: Finish) -> State:
    if state.settings.goal:
        raise Refusal(HAS_A_GOAL)
    return replace(state, finished=finish.result, enter_again=False)


def _score(state: State, reveal: Reveal) -> State:
    practice = state.setup.practice
    refill = practice or state.settings.hourglass_scope == "turn"
    return replace(
        state,
        challenge=None,
        reveal=reveal,
        damage=0 if practice else state.damage + reveal.damage,
        hourglass=state.settings.hourglass if refill else state.hourglass,
        reefs=state.reefs + 1,
        right_rows=state.right_rows + 4 - len(reveal.wrong_rows),
        streak=0 if reveal.wrong_rows else state.streak + 1,
    )
