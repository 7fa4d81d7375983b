"""Past games: the list, the statistics and the replay."""

import asyncio
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from sonarbox.referees.game import Game
from sonarbox.rules.action import Action
from sonarbox.rules.challenge import Guide
from sonarbox.rules.errors import Reason, Refusal
from sonarbox.rules.ladder import RUNGS
from sonarbox.rules.view import GameView, SeatView
from sonarbox.store.disk import Damaged
from sonarbox.store.journal import GameRecord, Journal
from sonarbox.web.contract import Call, route
from sonarbox.web.limits import MOST_REPLAYED_ACTIONS
from sonarbox.web.logbook import merged_name
from sonarbox.web.replies import Denied, whole_number

_PAGE = 30

STILL_PLAYING = Reason(
    "still-playing", "This game is still being played. Its replay comes when it is over."
)


class PastGame(Struct, frozen=True):
    """One game of the journal. `began` is in seconds since 1970.

    Of a game that is `damaged`, any of this may be wrong.
    """

    number: int
    id: str
    game: str
    began: float
    result: str
    actions: int
    names: list[str]
    damaged: bool
    #: What a pull showed, if the game has reefs. Single reefs may be `practice` or `score_only`.
    guide: Guide = "slot"
    practice: bool = False
    score_only: bool = False
    #: The number of the ladder's rung that it was.
    rung: int | None = None
    #: Whether a run of clean reefs wins it.
    has_goal: bool = False


class _Kind(Struct, frozen=True):
    """What tells one game from another of its name. Format 1 stored no guide, and showed slots."""

    guide: Guide = "slot"
    practice: bool = False
    score_only: bool = False
    rung: str | None = None
    goal: int = 0


class ResultCount(Struct, frozen=True):
    """How many games of one kind have had one result."""

    game: str
    result: str
    count: int


class PastGames(Struct, frozen=True):
    """A page of games, the newest first, and the results of all."""

    games: list[PastGame]
    results: list[ResultCount]


class Replay(Struct, frozen=True):
    """A game as it began, and after each action."""

    game: str
    seats: dict[str, SeatView]
    moments: list[GameView]


@route("GET", "/api/games", who="host", query=("before",))
async def past_games(call: Call) -> PastGames:
    """The newest games `before` a number, and how all games ended."""
    journal = call.service.table.journal
    entries = journal.entries(_PAGE, whole_number(call.request, "before"))
    spellings = journal.spellings()
    games = [_past_game(journal, entry, spellings) for entry in entries]
    return PastGames(games, [ResultCount(*counted) for counted in journal.results()])


def _past_game(journal: Journal, entry: GameRecord, spellings: dict[str, str]) -> PastGame:
    # To check the actions of a whole page of games would hold up the box.
    try:
        names = [merged_name(seat.name, spellings) for seat in journal.seats(entry.id).values()]
        setup, rules = journal.glance(entry.id, _Kind)
    except Damaged:
        return PastGame(*entry, names=[], damaged=True)
    rung = RUNGS.get(setup.rung or "")
    return PastGame(
        *entry,
        names=names,
        damaged=False,
        guide=rules.guide,
        practice=setup.practice,
        score_only=setup.score_only,
        rung=rung.number if rung else None,
        has_goal=rules.goal > 0,
    )


@route("GET", "/api/games/{id}/replay", who="player")
async def replay(call: Call) -> Replay:
    """Each moment of a game, and its action. It has secrets only once it has ended for good."""
    game = call.game
    if game.actions > MOST_REPLAYED_ACTIONS:
        limit = f"The limit is {MOST_REPLAYED_ACTIONS} actions."
        raise Denied(413, f"This game is too long to replay. {limit}")
    start, actions = stored_game(call)
    rules, seats = game.referee, call.service.table.seat_views(game)
    show = rules.hindsight if rules.is_final(game.state) else rules.moment

    def moments() -> list[GameView]:
        shown = [replace(show(start.state), action=None, by=None)]
        for (before, after), action in zip(pairwise(start.replay(actions)), actions, strict=True):
            acting = rules.acting(before.state)
            by = acting[0] if len(acting) == 1 else None
            shown.append(replace(show(after.state), action=rules.public(action), by=by))
        return shown

    return Replay(game.name, seats, await asyncio.to_thread(moments))


def stored_game(call: Call) -> tuple[Game, Sequence[Action]]:
    """The path's game as it began, and its actions, once it is over or has left the box."""
    game, table = call.game, call.service.table
    if game.result == "playing" and game.id == table.current:
        raise Refusal(STILL_PLAYING)
    stored = table.journal.read(game.id)
    if stored is None:
        raise Denied(404, "There is no game with this id.")
    return stored
