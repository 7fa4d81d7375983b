"""The table: games and their seats, kept in the journal. The newest game is the one at the box."""

from collections.abc import Callable
from functools import partial
from random import Random, SystemRandom
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from sonarbox.box.desired import Voided
from sonarbox.referees.game import Game
from sonarbox.referees.referee import Referee
from sonarbox.rules.action import Action
from sonarbox.rules.challenge import NO_REEF
from sonarbox.rules.errors import GAME_OVER, Refusal
from sonarbox.rules.house_rules import PLAIN, HouseRules
from sonarbox.rules.view import GameView, SeatView, StationView
from sonarbox.store.journal import Journal, Seat, Unreplayable
from sonarbox.store.keys import digest, new_key
from sonarbox.table import seating
from sonarbox.table.request import NewGame, check_last_seats, check_seats, deal
from sonarbox.table.seating import Seats

T = TypeVar("T")
_GAMES_IN_MEMORY = 16
#: The game that the box plays with no page.
_BOX_ALONE = NewGame("reefs")


class Change(NamedTuple, Generic[T]):
    """A change to the table that has been checked, but is not yet made.

    `write` blocks until it is on disk and may run in another thread. Only then does `commit` let
    it show. No other change may be prepared in between.
    """

    write: Callable[[], None]
    commit: Callable[[], T]

    def make(self) -> T:
        """Write and commit at once, where no runtime is running yet."""
        self.write()
        return self.commit()


class Table:
    """Holds the games and seats. Its methods prepare a `Change`, which the runtime then makes."""

    def __init__(self, journal: Journal, rng: Random | None = None) -> None:
        self.journal = journal
        self.rng = rng or SystemRandom()
        #: The id of the game at the box.
        self.current: str | None = None
        self._games: dict[str, Game] = {}
        self._seats: dict[str, Seats] = {}

    def resume(self) -> None:
        """Take up the newest game. A challenge that was cut off is voided."""
        for entry in self.journal.entries(1):
            game = self.game(entry.id)
            if game is None:
                return
            self.current = game.id
            if order := game.desired.order:
                void = Voided(order.serial, "restart")
                if action := game.referee.sense(game.state, void):
                    self.apply(game, action).make()

    @property
    def at_the_box(self) -> Game | None:
        return self.game(self.current) if self.current else None

    @property
    def _present_seats(self) -> Seats:
        return self._seats.get(self.current or "", {})

    def game(self, id: str) -> Game | None:
        """A game by its id, read from the journal if need be."""
        if change := self.load(id):
            change.make()
        return self._games.get(id)

    def holds(self, id: str) -> bool:
        """Whether a game is in memory."""
        return id in self._games

    def load(self, id: str) -> Change[None] | None:
        """Bring a stored game into memory. Here the slow part is no write, but the replay."""
        if id in self._games or (stored := self.journal.read(id)) is None:
            return None
        game, actions = stored

        def replay() -> None:
            nonlocal game
            try:
                for action in actions:
                    game = game.after(action)
            except ValueError as error:
                raise Unreplayable(id, error) from None

        return Change(replay, lambda: self._keep(self._games.get(id, game), self.seats(game)))

    def seats(self, game: Game) -> Seats:
        """Who is at each seat, and at each further station."""
        if game.id in self._seats:
            return self._seats[game.id]
        # A game that was rescued from a damaged journal may have lost a seat, which is then free.
        stored = self.journal.seats(game.id)
        return {at: stored.get(at, Seat()) for at in game.places}

    def place_of(self, game: Game, key: str) -> str | None:
        """The seat or the station that a key opens."""
        place = seating.place_of(self.seats(game), digest(key))
        if place and game.id != self.current and self.journal.is_dismissed(digest(key)):
            return None
        return place

    def seat_views(self, game: Game) -> dict[str, SeatView]:
        """What anybody may know of the seats."""
        seats = self.seats(game)
        return {at: SeatView(seats[at].name, seats[at].bot, seats[at].taken) for at in game.seats}

    def view(self, game: Game, place: str | None) -> GameView:
        """What may be known of a game at a seat or a station; with None, what everybody may."""
        seats, seat = self.seats(game), game.seat_at(place) if place else None
        stations = {
            at: StationView(of, seats[at].name, seats[at].taken)
            for at, of in game.referee.stations.items()
        }
        return replace(
            game.referee.view(game.state, seat),
            id=game.id,
            actions=game.actions,
            seat=seat,
            place=place,
            acting=game.referee.acting(game.state),
            seats=self.seat_views(game),
            stations=stations,
        )

    def deal(self, request: NewGame, house_rules: HouseRules = PLAIN) -> Game:
        """A game that is not yet at the table. This may take a while, and any thread may do it."""
        game = Game.begin(new_key()[:12], *deal(request, self.rng, house_rules))
        check_seats(request, game)
        return game

    def new_game(
        self, request: NewGame, dealt: Game | None = None
    ) -> Change[tuple[Game, dict[str, str]]]:
        """Prepare a new game at the box. Its result is the game, and a key for each seat."""
        game = dealt or self.deal(request)
        check_last_seats(request, self.at_the_box)
        keys = {at: new_key() for at in game.seats}
        digests = {at: digest(key) for at, key in keys.items()}
        seats = seating.for_new_game(game, request, self._present_seats, digests)
        stored = {at: seat for at, seat in seats.items() if seat != Seat()}

        def commit() -> tuple[Game, dict[str, str]]:
            self.current = game.id
            self._keep(game, seats)
            return game, keys

        return Change(partial(self.journal.add_game, game, stored), commit)

    def bring_back(self, game: Game) -> Change[Game]:
        """Prepare to give the box back to an unfinished game, which becomes the newest.

        A reef that has been heard is drawn anew, since its markers are gone.
        """
        if game.result != "playing":
            raise Refusal(GAME_OVER)
        if game.id == self.current:
            return Change(lambda: None, lambda: game)
        order = game.desired.order
        heard = order and order.pulls and Voided(order.serial, "resume")
        action = game.referee.sense(game.state, heard) if heard else None
        void = self.apply(game, action) if action else Change(lambda: None, lambda: game)
        own = self.seats(game)
        seats = seating.for_resumed_game(own, self._present_seats, self.journal.is_dismissed)

        def to_the_box() -> None:
            self.current = game.id

        newest = Change(partial(self.journal.make_newest, game.id), to_the_box)
        return self._together(newest, self._together(self.reseat(game, seats), void))

    def apply(self, game: Game, action: Action) -> Change[Game]:
        """Prepare an action, with all that it leaves to chance drawn. May raise `Refusal`."""
        action = game.complete(action, self.rng)
        after = game.after(action)

        def commit() -> Game:
            self._keep(after, self.seats(game))
            return after

        return Change(partial(self.journal.add_action, after, action), commit)

    def new_game_at_box(self, house_rules: HouseRules) -> Change[tuple[Game, dict[str, str]]]:
        """Prepare the game that the box plays with no page: single reefs under these rules."""
        return self.new_game(_BOX_ALONE, self.deal(_BOX_ALONE, house_rules))

    def act_at_box(self, ask: Callable[[Referee[Any], Any], Action | None]) -> Change[Game] | None:
        """Prepare the action, if any, that `ask` gets from the present game's referee and state."""
        if (game := self.at_the_box) is None:
            raise Refusal(NO_REEF)
        action = ask(game.referee, game.state)
        return None if action is None else self.apply(game, action)

    def sequel(self) -> Change[tuple[Game, dict[str, str]]] | None:
        """Prepare the game that follows the one at the box, if one does, for the same players."""
        game = self.at_the_box
        if game is None or (sequel := game.referee.sequel(game.state)) is None:
            return None
        names = {at: seat.name for at, seat in self.seats(game).items()}
        return self.new_game(NewGame(game.name, *sequel, names=names, keep_seats=True))

    def go(self, markers: frozenset[str] | None, house_rules: HouseRules) -> Change[Any] | None:
        """Prepare a press of GO. On a box that has never played, it also begins a game."""
        if sequel := self.sequel():
            return sequel
        if self.current:
            return self.act_at_box(lambda rules, state: rules.go(state, markers))
        game = self.deal(_BOX_ALONE, house_rules)
        action = game.referee.go(game.state, markers)
        return self._together(self.new_game(_BOX_ALONE, game), self.apply(game, action))

    def by_seat(self, game: Game, at: str, action: Change[Game]) -> Change[Game]:
        """The same prepared action, from a seat's key. Whoever acts with it has taken that seat."""
        seats = self.seats(game)
        seat = seats[at]
        if seat.taken or seat.bot or not seat.keys:
            return action
        taken = seat._replace(device=seat.keys[-1], keys=seat.keys[:-1])
        return self._together(self.reseat(game, {**seats, at: taken}), action)

    def reseat(self, game: Game, seats: Seats) -> Change[None]:
        """Prepare new seats. A device that has none of them loses those of other games too."""
        before = self.seats(game)
        changed = {at: seat for at, seat in seats.items() if seat != before[at]}
        gone = seating.devices(before) - seating.devices(seats)
        dismissed = gone if game.id == self.current else ()
        write = partial(self.journal.set_seats, game.id, changed, dismissed)
        return Change(write, lambda: self._keep(game, seats))

    def _together(self, first: Change[Any], second: Change[T]) -> Change[T]:
        """Two changes as one: both are stored, or neither."""

        def write() -> None:
            with self.journal.transaction():
                first.write()
                second.write()

        def commit() -> T:
            first.commit()
            return second.commit()

        return Change(write, commit)

    def _keep(self, game: Game, seats: Seats) -> None:
        self._games.pop(game.id, None)
        self._games[game.id], self._seats[game.id] = game, seats
        if len(self._games) > _GAMES_IN_MEMORY:
            oldest = next(id for id in self._games if id != self.current)
            del self._games[oldest], self._seats[oldest]
