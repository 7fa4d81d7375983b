"""The steps of a turn, and the four endings."""

from msgspec.structs import replace

from sonarbox.rules.challenge import (
    IN_CHALLENGE,
    NO_CHALLENGE,
    NO_DAMAGE,
    NOTHING_TO_UNDO,
    REEF_HEARD,
    STEP_SEEN,
    UNDO_DEPTH,
    Challenge,
    Pull,
    Uncovering,
    Void,
    pull,
    uncover,
)
from sonarbox.rules.errors import GAME_OVER, Reason, Refusal
from sonarbox.rules.muuteekoku.schemas import (
    PILES,
    Act,
    Choose,
    Move,
    Pass,
    Pile,
    Repair,
    Result,
    Undo,
)
from sonarbox.rules.muuteekoku.sea import beside, fits, places, shore, turned, ways
from sonarbox.rules.muuteekoku.state import State

REPAIR_FIRST = Reason(
    "repair-first", "A repair comes first in a turn, and only once. Choose a tile."
)
MOVED_ALREADY = Reason("moved-already", "The submarine has moved in this turn. Choose a tile.")
NO_TILE_THERE = Reason("no-tile-there", "No tile lies on that side. Lay one there first.")
NO_PASSAGE = Reason("no-passage", "No passage leads that way. Both facing sides must be open.")
PILE_EMPTY = Reason("pile-empty", "The {pile} pile is empty. Take the other one.")
SQUARE_TAKEN = Reason("square-taken", "A tile lies on that square. Choose an empty one.")
NO_OPENING = Reason(
    "no-opening", "The tile must meet an opening of a laid tile. Turn it, or place it elsewhere."
)
MUST_LAY = Reason("must-lay", "You may pass only if no tile can be laid. Choose a tile.")


def apply(state: State, action: Act) -> State:
    """The game after an action. One that is not allowed raises `Refusal`."""
    if isinstance(action, Undo):
        return _undo(state, action.drawn)
    if state.result != "playing":
        raise Refusal(GAME_OVER)
    after = _step(state, action)
    if not isinstance(action, Pull | Void):
        earlier = (*state.earlier, replace(state, earlier=()))
        after = replace(after, last_step=action, earlier=earlier[-UNDO_DEPTH:])
    result = _result(after, moved=isinstance(action, Move))
    if result == "playing":
        return after
    return replace(after, result=result, choice=None, challenge=None)


def legal_steps(state: State) -> list[Repair | Move | Choose | Pass]:
    """All that the player may do before a reef is set."""
    if state.result != "playing" or state.challenge:
        return []
    steps: list[Repair | Move | Choose | Pass] = []
    if state.done == "nothing" and state.damage:
        steps += [Repair(pile) for pile in PILES if state.height(pile)]
    if state.done != "move":
        steps += [Move(side) for side in ways(state.sea, state.sub)]
    choices = [
        Choose(pile, at, turns)
        for pile in PILES
        for at, turns in places(state.sea, state.top_sides(pile))
    ]
    return [*steps, *choices] if choices else [*steps, Pass()]


def why_no_undo(state: State) -> Reason | None:
    """Why the last step cannot be taken back, or None if it can."""
    if not state.earlier:
        return NOTHING_TO_UNDO
    if state.settings.undo == "any":
        return None
    if state.result != "playing":
        return GAME_OVER
    if state.challenge:
        return REEF_HEARD if state.challenge.pulls else None
    no_clue_turned = state.reached == state.earlier[-1].reached
    return None if isinstance(state.last_step, Move | Pass) and no_clue_turned else STEP_SEEN


def _step(state: State, action: Act) -> State:
    if isinstance(action, Pull | Uncovering | Void):
        return _challenge_step(state, action)
    if state.challenge:
        raise Refusal(IN_CHALLENGE)
    match action:
        case Repair():
            return _repair(state, action.pile)
        case Move():
            return _move(state, action)
        case Choose():
            return _choose(state, action)
    if shore(state.sea):
        raise Refusal(MUST_LAY)
    return _next_turn(state)


def _challenge_step(state: State, action: Pull | Uncovering | Void) -> State:
    challenge, choice = state.challenge, state.choice
    if challenge is None or choice is None:
        raise Refusal(NO_CHALLENGE)
    if isinstance(action, Pull):
        challenge, hourglass = pull(challenge, state.hourglass)
        return replace(state, challenge=challenge, hourglass=hourglass)
    if isinstance(action, Void):
        return _start_over(state, choice, challenge, action.drawn, action.cause)
    reveal = uncover(challenge, action, state.settings)
    sea = {**state.sea, choice.at: turned(state.top_sides(choice.pile), choice.turns)}
    laid = replace(_take(state, choice.pile), sea=sea, choice=None, challenge=None)
    return _next_turn(replace(laid, reveal=reveal, damage=state.damage + reveal.damage))


def _repair(state: State, pile: Pile) -> State:
    if not state.damage:
        raise Refusal(NO_DAMAGE)
    if state.done != "nothing":
        raise Refusal(REPAIR_FIRST)
    if not state.height(pile):
        raise Refusal(PILE_EMPTY, pile=pile)
    return replace(_take(state, pile), damage=0, done="repair")


def _move(state: State, move: Move) -> State:
    if state.done == "move":
        raise Refusal(MOVED_ALREADY)
    sub = beside(state.sub, move.to)
    if sub not in state.sea:
        raise Refusal(NO_TILE_THERE)
    if move.to not in ways(state.sea, state.sub):
        raise Refusal(NO_PASSAGE)
    found = {player for player, clue in enumerate(state.setup.clues, 1) if clue == sub}
    return replace(state, sub=sub, done="move", reached=tuple(sorted({*state.reached, *found})))


def _choose(state: State, choice: Choose) -> State:
    if not state.height(choice.pile):
        raise Refusal(PILE_EMPTY, pile=choice.pile)
    if choice.at in state.sea:
        raise Refusal(SQUARE_TAKEN)
    if not fits(state.sea, choice.at, turned(state.top_sides(choice.pile), choice.turns)):
        raise Refusal(NO_OPENING)
    return _set_reef(state, choice)


def _set_reef(state: State, choice: Choose, voided: str | None = None) -> State:
    challenge = Challenge(state.serial + 1, state.top_reef(choice.pile), voided=voided)
    return replace(state, choice=choice, challenge=challenge, serial=challenge.serial, reveal=None)


def _start_over(
    state: State, choice: Choose, challenge: Challenge, reef: str, cause: str | None = None
) -> State:
    fresh = {**state.fresh, (choice.pile, state.taken[choice.pile]): reef}
    refunded = replace(state, fresh=fresh, hourglass=state.hourglass + challenge.repeats)
    return _set_reef(refunded, choice, cause)


def _take(state: State, pile: Pile) -> State:
    return replace(state, taken={**state.taken, pile: state.taken[pile] + 1})


def _next_turn(state: State) -> State:
    refill = state.settings.hourglass_scope == "turn"
    return replace(
        state,
        player=state.player % state.players + 1,
        done="nothing",
        hourglass=state.settings.hourglass if refill else state.hourglass,
    )


def _undo(state: State, reef: str) -> State:
    if reason := why_no_undo(state):
        raise Refusal(reason)
    fresh = dict(state.fresh)
    if state.choice and state.challenge and state.challenge.pulls:
        fresh[state.choice.pile, state.taken[state.choice.pile]] = reef
    back = replace(state.earlier[-1], serial=state.serial, fresh=fresh, earlier=state.earlier[:-1])
    if back.choice and back.challenge:
        return _start_over(back, back.choice, back.challenge, reef)
    return back


def _result(state: State, *, moved: bool) -> Result:
    setup = state.setup
    if moved and state.sub == setup.entrance and len(state.reached) == state.players:
        return "won"
    if state.damage > state.settings.hull:
        return "lost-damage"
    either = state.settings.low_tiles == "either"
    if (min(map(state.height, PILES)) if either else state.tiles_left) < 2:
        return "lost-tiles"
    if any(card not in state.sea for card in (*setup.clues, setup.entrance)) and not shore(
        state.sea
    ):
        return "lost-trapped"
    return "playing"
