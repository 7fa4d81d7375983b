"""Who is asking, and with which roles. Wrong guesses are rationed."""

from hmac import compare_digest
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from starlette.requests import Request

from sonarbox.referees.game import Game
from sonarbox.store.folder import Folder
from sonarbox.store.join_code import JoinCode
from sonarbox.store.keys import digest, new_key
from sonarbox.store.phones import PairedPhones, Phone
from sonarbox.store.saved_key import SavedKey
from sonarbox.table.table import Table
from sonarbox.web.guard import address_of
from sonarbox.web.limits import WRONG_GUESSES, RateLimit
from sonarbox.web.replies import Denied

#: Who may call a route. Each lets in those after it too. A player has a seat in the path's game,
#: or with none in the game at the box.
Who = Literal["anyone", "watcher", "player", "host"]
#: A key that a device has drawn at random for itself, and keeps through all its roles.
DeviceKey = Annotated[str, Meta(min_length=32, max_length=64, pattern="^[0-9a-f]+$")]

_MOST_KNOWN = 4096
WATCH_KEY_NAME = "watch.key"


class Caller(NamedTuple):
    """A key, and the roles that it has. One device can be a host and have a seat."""

    key: str = ""
    host: bool = False
    #: Its entry among the paired phones, if that is what makes it a host.
    phone: Phone | None = None
    #: Its seat, and that seat or the further station of it at which it is.
    seat: str | None = None
    place: str | None = None
    watcher: bool = False

    @property
    def has_a_role(self) -> bool:
        return self.host or self.watcher or self.seat is not None


class Auth:
    """Checks keys and the join code."""

    def __init__(self, folder: Folder, table: Table) -> None:
        self._table = table
        self._hosts = [digest(folder.host_key)]
        self.join = JoinCode(folder.path)
        self.watch = SavedKey(folder.path / WATCH_KEY_NAME)
        self.phones = PairedPhones(folder.path, folder.warnings.append)
        self._guesses = RateLimit(*WRONG_GUESSES)
        #: Keys that have been right from an address. Someone else's guesses never lock them out.
        self._known: dict[tuple[str, str], None] = {}

    def passing_key(self) -> str:
        """A further key of the host. It ends with this program, so a log may have it."""
        key = new_key()
        self._hosts.append(digest(key))
        return key

    def identify(self, key: str, game: Game | None) -> Caller:
        """The roles of a key, with its seat in this game."""
        place = self._table.place_of(game, key) if game else None
        seat = game.seat_at(place) if game and place else None
        phone = self.phones.with_key(key)
        if phone or any(compare_digest(digest(key), host) for host in self._hosts):
            return Caller(key, True, phone, seat, place)
        watcher = not seat and compare_digest(key.encode(errors="replace"), self.watch.secret())
        return Caller(key, False, None, seat, place, watcher)

    def admit(self, request: Request, who: Who, game: Game | None) -> Caller:
        """The caller of a route that is for `who`, or else raise `Denied`."""
        if who == "anyone":
            return Caller()
        caller = self.identify(key_of(request), game)
        if who == "host" and not caller.has_a_role:
            caller = self.identify(caller.key, self._table.at_the_box)
        # Only the host's key is rationed, since a person may pick it. Others are 128 random bits.
        if not (caller.seat or caller.phone or caller.watcher):
            wrong = Denied(401, "This key opens nothing here. Ask the host for the link.")
            self._ration(request, caller.key, None if caller.host else wrong)
        if caller.watcher and who != "watcher":
            raise Denied(403, "This key can only watch: GET /api/table and /api/events.")
        if who == "host" and not caller.host:
            raise Denied(403, "This needs the host's key.")
        return caller

    def guest(self, request: Request, code: str) -> None:
        """Require the join code, or raise `Denied`."""
        code = "".join(code.upper().split())
        right = compare_digest(digest(code), digest(self.join.read()))
        wrong = Denied(401, "That is not the join code. Read it from the table's page.")
        self._ration(request, code, None if right else wrong)

    def _ration(self, request: Request, secret: str, wrong: Denied | None) -> None:
        address = address_of(request.scope)
        known = (address, digest(secret))
        if known not in self._known:
            if self._guesses.left(address) < 1:
                raise Denied(429, "Too many wrong keys or codes. Wait a minute, and try again.")
            if wrong:
                self._guesses.take(address)
        if wrong:
            raise wrong
        self._known[known] = None
        if len(self._known) > _MOST_KNOWN:
            del self._known[next(iter(self._known))]


def key_of(request: Request) -> str:
    """The bearer token of a request."""
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not key.strip():
        raise Denied(401, 'This needs a key. Send the header "Authorization: Bearer KEY".')
    return key.strip()
