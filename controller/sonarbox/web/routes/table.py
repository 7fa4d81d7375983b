"""The table as it is now: its game, its box and its live events."""

from functools import partial

from msgspec.structs import replace

from sonarbox.modes.exhibit import NO_SEATS
from sonarbox.rules.errors import GAME_OVER, NOT_YOUR_TURN, Refusal
from sonarbox.web.box_view import box_state
from sonarbox.web.contract import Call, Done, route
from sonarbox.web.page_hands import BoxInput
from sonarbox.web.routes.invite import accept_invitation
from sonarbox.web.streams import EventStream
from sonarbox.web.table_view import TableState, table_state


@route("GET", "/api/table", who="watcher")
async def table(call: Call) -> TableState:
    """The game at the box as the key's holder may see it, and the box itself."""
    await accept_invitation(call)
    state = table_state(call.service, call.check().key)
    assert state
    return replace(state, box=box_state(call.service.runtime))


@route("GET", "/api/events", who="watcher", query=("frames",), media="text/event-stream")
async def events(call: Call) -> EventStream:
    """Server-sent events. `table` and `box` are whole states; `ring` is one ring of the bell.

    The named events, such as `scored`, tell what has just happened.

    With `frames`, each pull comes as timed `frame` events instead of rings. Its value is the id of
    the last frame that the client has, or empty.
    """
    await accept_invitation(call)
    caller, frames = call.caller, call.request.query_params.get("frames")
    state = partial(table_state, call.service, caller.key)
    counted_as = None if caller.host else caller.place or "watcher"
    return EventStream(call.service.streams, counted_as, state, frames)


@route("POST", "/api/hands", who="player", body=BoxInput)
async def touch(call: Call, asked: BoxInput) -> Done:
    """Use the box from a page. A seat may do so only in its turn; a script has no turns."""
    service, game = call.service, call.service.game
    if game and not (call.caller.host or service.script):
        if service.is_exhibit:
            raise Refusal(NO_SEATS)
        acting = game.referee.acting(game.state)
        if call.caller.seat not in acting:
            raise Refusal(NOT_YOUR_TURN, seat=acting[0]) if acting else Refusal(GAME_OVER)
    service.controls.touch(asked)
    return Done()
