"""The link and the QR code that bring another device to the table."""

from msgspec import Struct
from starlette.requests import Request

from sonarbox.modes.exhibit import NO_SEATS
from sonarbox.referees.game import Game
from sonarbox.rules.errors import Refusal
from sonarbox.store.journal import Seat
from sonarbox.store.keys import digest, new_key
from sonarbox.table.table import Change
from sonarbox.web.contract import Call, route
from sonarbox.web.qr import qr_picture
from sonarbox.web.replies import Denied

NO_LAN = "Phones cannot join. Start sonarbox with --lan."
_NO_LAN_IN_A_SCRIPT = "Phones cannot join. Open the box with SonarBox(lan=True)."


class Invitation(Struct, frozen=True):
    """A link, and its QR code as a data URI."""

    url: str
    page: str
    picture: str


def whereabouts(request: Request) -> tuple[str | None, str | None]:
    """The address on which a request came in, and the URL that its sender gives as `page`."""
    server = request.scope.get("server")
    return server[0] if server else None, request.query_params.get("page")


@route("GET", "/api/invite", who="player", query=("page", "role"))
async def invite(call: Call) -> Invitation:
    """A link and its QR code. The host's lets a phone join, and a seat's opens that very seat.

    In Sonar a Captain's link has a new key, for the Radio Operator. A host who has a seat asks for
    that one with `role=radio`. Behind a proxy, give the URL at which you see the page as `page`.
    """
    service, request, caller = call.service, call.request, call.caller
    if service.is_exhibit:
        raise Refusal(NO_SEATS)
    page = service.addresses.page_url(*whereabouts(request))
    if caller.seat and (not caller.host or "role" in request.query_params):
        page = page or str(request.base_url)
        url = f"{page}#key={await _key_for_a_mate(call)}&role=radio"
    elif page:
        url = f"{page}#join={service.auth.join.read()}"
    else:
        raise Denied(404, _NO_LAN_IN_A_SCRIPT if service.script else NO_LAN)
    return Invitation(url, page, await qr_picture(url))


async def accept_invitation(call: Call) -> None:
    """Whoever comes to the table with an invitation's key has taken its station."""
    table, game, key = call.service.table, call.service.game, digest(call.caller.key)
    place = call.caller.place
    if game is None or place is None or place not in game.referee.stations:
        return
    if key not in table.seats(game)[place].keys:
        return

    def accept() -> Change[None]:
        return table.reseat(game, {**table.seats(game), place: Seat(device=key)})

    await call.change(accept)


async def _key_for_a_mate(call: Call) -> str:
    """A new invitation to the seat's further station, in place of any earlier one."""
    table, game, key = call.service.table, call.service.game, new_key()
    station = _other_station(game, call) if game else None
    if game is None or station is None:
        if call.caller.host:
            raise Denied(404, "This seat has no further station.")
        return call.caller.key

    def offer() -> Change[None]:
        seats = table.seats(game)
        return table.reseat(game, {**seats, station: seats[station]._replace(keys=(digest(key),))})

    await call.change(offer)
    return key


def _other_station(game: Game, call: Call) -> str | None:
    stations = game.referee.stations
    return next((at for at, seat in stations.items() if seat == call.caller.seat), None)
