"""The named events: what happens at the table, for programs that react to it.

The event stream and MQTT both get them from here. None holds a secret.
"""

from typing import ClassVar, Literal

from msgspec import Struct

from sonarbox.box.hands import Button
from sonarbox.box.signals import Event, Lost, Ready, Switch
from sonarbox.referees.game import Game
from sonarbox.rules.challenge import Pull, Uncovering, Void
from sonarbox.table.changes import TableChanged
from sonarbox.table.runtime import BoxChanged, Runtime


class NamedEvent(Struct, frozen=True):
    """`game` is the id of the game at the box, or None on a box that has never played."""

    event: ClassVar[str]
    game: str | None


class StartedEvent(NamedEvent, frozen=True):
    """A game has come to the box, new or resumed. `name` says which of the games it is."""

    event = "started"
    name: str


class ArmedEvent(NamedEvent, frozen=True):
    """The reef stands, for the first pull or for a repeat."""

    event = "armed"


class PulledEvent(NamedEvent, frozen=True):
    """A pull has counted. `pulls` is the count for this reef."""

    event = "pulled"
    pulls: int


class ScoredEvent(NamedEvent, frozen=True):
    """Markers have been scored. `damage` is that of this reef. An excused row cost nothing."""

    event = "scored"
    damage: int
    wrong_rows: tuple[int, ...]
    excused_rows: tuple[int, ...]


class VoidedEvent(NamedEvent, frozen=True):
    """The challenge begins again at no cost."""

    event = "voided"
    cause: str


class RepairedEvent(NamedEvent, frozen=True):
    """The crew has repaired the submarine."""

    event = "repaired"


class EndedEvent(NamedEvent, frozen=True):
    """A game has ended."""

    event = "ended"
    result: str


class SeatEvent(NamedEvent, frozen=True):
    """Somebody has come to a seat, and can see its secrets; or has left it."""

    event = "seat"
    seat: str
    name: str
    change: Literal["taken", "freed"]


class ButtonEvent(NamedEvent, frozen=True):
    """A button of the box has gone down, whatever the game makes of it."""

    event = "button"
    button: Button


class SaidEvent(NamedEvent, frozen=True):
    """A script has said something to the players."""

    event = "said"
    text: str


class FaultEvent(NamedEvent, frozen=True):
    """The box cannot play, since this part cannot be reached."""

    event = "fault"
    part: str


class ReadyEvent(NamedEvent, frozen=True):
    """The box has all its parts, at the start or after a fault."""

    event = "ready"


class NamedEvents:
    """Watches a runtime, and publishes each `NamedEvent` on its bus."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._tell = runtime.bus.publish
        self._game = runtime.table.at_the_box
        self._seats = runtime.table.seats(self._game) if self._game else {}
        self._standing = False
        runtime.bus.subscribe(TableChanged, self._table_changed)
        runtime.bus.subscribe(BoxChanged, self._check_reef)
        runtime.bus.subscribe(Switch | Lost | Ready, self._sensed)

    def _check_reef(self, _: BoxChanged) -> None:
        stood, self._standing = self._standing, self._runtime.controller.phase in _STANDING
        if self._standing and not stood:
            self._tell(ArmedEvent(self._runtime.table.current))

    def _table_changed(self, _: TableChanged) -> None:
        before, game = self._game, self._runtime.table.at_the_box
        self._game = game
        if game is None:
            return
        seated, self._seats = self._seats, self._runtime.table.seats(game)
        if before is None or before.id != game.id:
            self._tell(StartedEvent(game.id, game.name))
            return
        for at, seat in self._seats.items():
            if seat.taken != seated[at].taken:
                name = seat.name or seated[at].name
                self._tell(SeatEvent(game.id, at, name, "taken" if seat.taken else "freed"))
        if game.actions > before.actions:
            if event := _of_last_action(game):
                self._tell(event)
            if before.result == "playing" and game.result != "playing":
                self._tell(EndedEvent(game.id, game.result))

    def _sensed(self, event: Event) -> None:
        game = self._runtime.table.current
        if isinstance(event, Switch):
            if event.closed and (event.name == "go" or event.name == "repair"):
                self._tell(ButtonEvent(game, event.name))
        elif isinstance(event, Lost):
            self._tell(FaultEvent(game, event.part))
        elif isinstance(event, Ready):
            self._tell(ReadyEvent(game))


_STANDING = ("armed", "pulling")


def _of_last_action(game: Game) -> NamedEvent | None:
    """The games that take a challenge's actions all keep a `challenge` and a `reveal`."""
    action = game.last_action
    if isinstance(action, Pull):
        return PulledEvent(game.id, game.state.challenge.pulls)
    if isinstance(action, Uncovering):
        reveal = game.state.reveal
        return ScoredEvent(game.id, reveal.damage, reveal.wrong_rows, reveal.excused_rows)
    if isinstance(action, Void):
        return VoidedEvent(game.id, action.cause)
    if action and action.__struct_config__.tag == "repair":
        return RepairedEvent(game.id)
    return None
