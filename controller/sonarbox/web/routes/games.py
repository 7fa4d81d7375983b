"""Making a game, acting in it and looking at it."""

import asyncio
from typing import Any

from msgspec import Struct
from starlette.requests import Request

from sonarbox.referees.game import Game
from sonarbox.rules.action import Action
from sonarbox.rules.errors import Reason, Refusal
from sonarbox.rules.games import schemas
from sonarbox.rules.view import GameView
from sonarbox.table.request import NewGame
from sonarbox.table.table import Change
from sonarbox.web.contract import Call, route
from sonarbox.web.replies import Denied
from sonarbox.web.routes.logbook import count_ahead

MOVED_ON = Reason(
    "moved-on", "The game has moved on, so this was not done. Look again.", secret=True
)


class StartedGame(Struct, frozen=True):
    """The new game's id, and the key of each seat."""

    id: str
    seats: dict[str, str]


def check_place(game: Game, place: str) -> None:
    if place not in game.places:
        raise Denied(404, f"There is no such seat. This game has {', '.join(game.seats)}.")


def _actions_of(game: str) -> Any:
    return schemas(game).action


@route("POST", "/api/games", who="host", body=NewGame, status=201)
async def new_game(call: Call, asked: NewGame) -> StartedGame:
    """Start a game, and give it the box."""
    table = call.service.table
    dealt = await asyncio.to_thread(table.deal, asked, call.service.config.current.rules)
    game, keys = await call.change(lambda: table.new_game(asked, dealt))
    count_ahead(call.service)
    return StartedGame(game.id, keys)


@route("GET", "/api/games/{id}", who="player", query=("seat",))
async def look(call: Call) -> GameView:
    """What the key's holder may see. The host may look through a `seat` that nobody has taken."""
    game, caller, table = call.game, call.caller, call.service.table
    wanted = call.request.query_params.get("seat")
    if wanted is None or wanted in (caller.seat, caller.place):
        return table.view(game, caller.place)
    check_place(game, wanted)
    seat = table.seats(game)[game.seat_at(wanted)]
    if not caller.host or seat.taken or seat.bot:
        raise Denied(403, "That seat is somebody else's.")
    return table.view(game, wanted)


@route("POST", "/api/games/{id}/actions", who="player", body=_actions_of, headers=("If-Match",))
async def act(call: Call, action: Action) -> GameView:
    """Take one action, written as in a scenario. It is on disk when the answer comes.

    With `If-Match: "12"` it is taken only if the game's `actions` is 12.
    """
    runtime = call.service.runtime

    def prepare() -> Change[Game]:
        game, caller = call.game, call.caller
        _check_unchanged(call.request, game)
        if caller.host:
            return runtime.act(game, game.referee.from_host(action), None)
        return runtime.act(game, action, caller.seat)

    try:
        after = await call.change(prepare)
    except Refusal as refusal:
        if call.game.id == runtime.table.current:
            runtime.controller.refuse(refusal)
        raise
    return runtime.table.view(after, call.caller.place)


@route("POST", "/api/games/{id}/resume", who="host")
async def resume(call: Call) -> GameView:
    """Give the box back to an unfinished game, also across a restart."""
    table = call.service.table
    game = await call.change(lambda: table.bring_back(call.game))
    return table.view(game, table.place_of(game, call.caller.key))


def _check_unchanged(request: Request, game: Game) -> None:
    """Refuse the request if it has `If-Match`, and that does not name the game's `actions`."""
    wanted = ",".join(request.headers.getlist("if-match"))
    if "if-match" not in request.headers or wanted.strip() == "*":
        return
    # As in HTTP, a weak or malformed tag matches nothing. The quotes may be left out.
    if str(game.actions) not in [tag.strip().strip('"') for tag in wanted.split(",")]:
        raise Refusal(MOVED_ON, actions=game.actions)
