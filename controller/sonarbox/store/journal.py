"""The journal: every game's set-up, actions and seats, in SQLite.

A write has reached the disk when it returns. Reads have a connection of their own, so that they
never wait for a write.
"""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from msgspec import DecodeError, convert, json

from sonarbox.referees.game import Game
from sonarbox.rules.action import Action
from sonarbox.rules.errors import BadInput
from sonarbox.rules.games import schemas
from sonarbox.store.disk import Damaged, DiskError, beside, note_damage
from sonarbox.store.place import is_there
from sonarbox.store.rawfile import stated_format
from sonarbox.system.atomic import put_in_place

__all__ = ["JOURNAL_NAME", "Damaged", "DiskError", "GameRecord", "Journal", "Seat"]

T = TypeVar("T")
JOURNAL_NAME = "journal.sqlite"
FORMAT = 3
# SQLite does not notice a changed byte in a value, so `sum` is a CRC of what is replayed.
_FORMAT_1 = """
BEGIN;
CREATE TABLE games (
    number INTEGER PRIMARY KEY, began REAL NOT NULL, result TEXT NOT NULL, actions INTEGER NOT NULL,
    id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, setup TEXT NOT NULL, rules TEXT NOT NULL,
    sum INTEGER NOT NULL
);
CREATE INDEX results ON games (game, result);
CREATE TABLE actions (
    at REAL NOT NULL, game TEXT NOT NULL, number INTEGER NOT NULL, action TEXT NOT NULL,
    sum INTEGER NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE seats (
    game TEXT NOT NULL, seat TEXT NOT NULL, name TEXT NOT NULL, bot TEXT, taken INTEGER NOT NULL,
    keys TEXT NOT NULL, sum INTEGER NOT NULL, PRIMARY KEY (game, seat)
) WITHOUT ROWID;
COMMIT;
"""
# The games and actions of format 2 have keys that format 1 lacks. Old rows stay as they are.
_TO_FORMAT_2 = """
BEGIN;
PRAGMA user_version = 2;
COMMIT;
"""
# Format 3 has seats for further stations too, and the devices that were sent from the table.
_TO_FORMAT_3 = """
BEGIN;
CREATE TABLE dismissed (device TEXT PRIMARY KEY) WITHOUT ROWID;
PRAGMA user_version = 3;
COMMIT;
"""
#: Each brings a journal to the next format, in one transaction.
_MIGRATIONS = (_TO_FORMAT_2, _TO_FORMAT_3)
#: The logbook counts each `spelling` as its `name`. A journal of any format may lack this table.
_SPELLINGS = """
CREATE TABLE IF NOT EXISTS spellings (spelling TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;
"""
_SCHEMA = "".join((_FORMAT_1, *_MIGRATIONS, _SPELLINGS))
_DISK_TROUBLE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)
# The list of games has no checksum. Whatever a changed byte makes of a value, it keeps its type.
_GAME_AND_RESULT = "ifnull(CAST(game AS TEXT), ''), ifnull(CAST(result AS TEXT), '')"
_BEGAN = "CASE WHEN began BETWEEN 0 AND 1e10 THEN began ELSE 0 END"
_RESTART = "Restart sonarbox: it sets the file aside, and rescues all that can be read."


class Unreplayable(Damaged):
    """A game that is stored intact, but that this version's rules do not accept."""

    def __init__(self, id: str, cause: Exception) -> None:
        super().__init__(f"Game {id} cannot be replayed ({cause}). It stays in the journal.")


class Seat(NamedTuple):
    """Who is at one seat of a game, or at a further station of that seat."""

    name: str = ""
    #: The strength of the bot that sits here.
    bot: str | None = None
    #: The digest of the key of the device that has taken it.
    device: str | None = None
    #: Digests of other keys that open it: the one for a program, or an invitation.
    keys: tuple[str, ...] = ()

    @property
    def taken(self) -> bool:
        return self.device is not None


class GameRecord(NamedTuple):
    """One line of the list of games."""

    number: int
    id: str
    game: str
    began: float
    result: str
    actions: int


class NamedGame(NamedTuple):
    """A game, and the name at each of its seats that has one."""

    id: str
    began: float
    #: Differs whenever the game's last action does.
    version: str
    names: dict[str, str]


class Journal:
    """An open journal. Its methods raise `DiskError` or `Damaged`."""

    def __init__(self, path: Path, *, writable: bool = True) -> None:
        """Open the journal, and bring one of an older format up to date.

        A journal that is not `writable` keeps what it holds, and may be in use by a service.
        """
        self.path = path
        self._within = False
        with self._watching(), ExitStack() as stack:
            if writable and not is_there(path):
                with drafting(path):
                    pass
                put_in_place(beside(path, ".new"), path)
            check_format(path)
            roll_back(path)
            if stated_format(path) not in range(1, FORMAT + 1):
                raise sqlite3.DatabaseError("it is no journal, or its start is lost")
            self._file = path.stat()
            self._writer = stack.enter_context(connect(path, "rw" if writable else "ro"))
            self._writer.execute("PRAGMA synchronous = FULL")
            # A short log is recovered quickly after a power cut.
            self._writer.execute("PRAGMA wal_autocheckpoint = 250")
            if writable:
                self._writer.execute("PRAGMA journal_mode = WAL")
                # The file's own number may be that of a write which a power cut has torn.
                (found,) = self._writer.execute("PRAGMA user_version").fetchone()
                self._writer.executescript("".join((*_MIGRATIONS[found - 1 :], _SPELLINGS)))
            self._reader = stack.enter_context(_reader(path))
            self.close = stack.pop_all().close

    @staticmethod
    def in_memory() -> "Journal":
        """A journal that is never on disk, for games that are only checks."""
        return _MemoryJournal()

    @contextmanager
    def on_this_thread(self) -> Iterator["Journal"]:
        """The same journal, for long reads that must not hold up those of the box."""
        view = copy(self)
        with self._watching(), _reader(self.path) as view._reader:
            yield view

    def add_game(self, game: Game, seats: Mapping[str, Seat]) -> None:
        row = summed(game.id, game.name, _text(game.setup), _text(game.settings))
        with self.transaction() as db:
            query = "INSERT INTO games VALUES (NULL, ?, ?, 0, ?, ?, ?, ?, ?)"
            db.execute(query, (time.time(), game.result, *row))
            _put_seats(db, game.id, seats)

    def add_action(self, after: Game, action: Action) -> None:
        row = summed(after.id, after.actions, _text(action))
        with self.transaction() as db:
            db.execute("INSERT INTO actions VALUES (?, ?, ?, ?, ?)", (time.time(), *row))
            db.execute("UPDATE games SET actions = ? WHERE id = ?", (after.actions, after.id))
            query = "UPDATE games SET result = ? WHERE id = ? AND result != ?"
            db.execute(query, (after.result, after.id, after.result))

    def make_newest(self, id: str) -> None:
        """Move a game to the end of the list, so that the next start takes it up."""
        with self.transaction() as db:
            (number,) = db.execute("SELECT number FROM games WHERE id = ?", (id,)).fetchone()
            (last,) = db.execute("SELECT max(number) FROM games").fetchone()
            # The numbers keep no gap, which a rescue relies on. Negative ones cannot collide.
            query = "UPDATE games SET number = -(CASE id WHEN ? THEN ? ELSE number - 1 END)"
            db.execute(f"{query} WHERE number >= ?", (id, last, number))
            db.execute("UPDATE games SET number = -number WHERE number < 0")

    def set_seats(self, id: str, seats: Mapping[str, Seat], dismissed: Iterable[str] = ()) -> None:
        """Store these seats, and the devices that are to have no seat in any game."""
        with self.transaction() as db:
            _put_seats(db, id, seats)
            db.executemany("INSERT OR IGNORE INTO dismissed VALUES (?)", zip(dismissed))

    def set_spellings(self, spellings: Mapping[str, str]) -> None:
        with self.transaction() as db:
            db.execute("DELETE FROM spellings")
            db.executemany("INSERT INTO spellings VALUES (?, ?)", spellings.items())

    def spellings(self) -> dict[str, str]:
        """The name that each other spelling stands for."""
        with self._reading() as db:
            return dict(db.execute("SELECT spelling, CAST(name AS TEXT) FROM spellings"))

    def named_games(self) -> list["NamedGame"]:
        """The games with reefs in which a player has a name, the oldest first."""
        with self._reading() as db:
            names: dict[str, dict[str, str]] = {}
            query = "SELECT game, seat, CAST(name AS TEXT) FROM seats WHERE name != ''"
            for id, seat, name in db.execute(query):
                names.setdefault(id, {})[seat] = name
            query = (
                f"SELECT id, {_BEGAN}, games.actions || ' ' || actions.sum || ' ' || actions.at"
                " FROM games JOIN actions ON actions.game = id AND actions.number = games.actions"
                " WHERE games.game != 'sonar' ORDER BY games.number"
            )
            rows = db.execute(query).fetchall()
        return [NamedGame(id, began, last, names[id]) for id, began, last in rows if id in names]

    def won_rungs(self) -> list[tuple[str, str]]:
        """Each rung of the ladder that has been won, with each guide under which it has."""
        query = (
            "SELECT DISTINCT json_extract(setup, '$.rung') AS rung, json_extract(rules, '$.guide')"
            " FROM games WHERE game = 'reefs' AND result = 'won'"
            " AND json_valid(setup) AND json_valid(rules) AND rung IS NOT NULL"
        )
        with self._reading() as db:
            return db.execute(query).fetchall()

    def entries(self, limit: int = -1, before: int | None = None) -> list[GameRecord]:
        """The newest games first. With no `limit`, all of them."""
        query = (
            f"SELECT number, ifnull(CAST(id AS TEXT), ''), {_GAME_AND_RESULT},"
            f" {_BEGAN}, ifnull(CAST(actions AS INTEGER), 0)"
            " FROM games WHERE number < ? ORDER BY number DESC LIMIT ?"
        )
        with self._reading() as db:
            rows = db.execute(query, (before or 2**63 - 1, limit)).fetchall()
        return [
            GameRecord(number, id, game, began, result, actions)
            for number, id, game, result, began, actions in rows
        ]

    def results(self) -> list[tuple[str, str, int]]:
        """How many games of each kind had each result."""
        with self._reading() as db:
            query = f"SELECT {_GAME_AND_RESULT}, count(*) FROM games GROUP BY game, result"
            return db.execute(query).fetchall()

    def is_whole(self, id: str) -> bool:
        """Whether a game is there, and its set-up, seats and actions match their checksums."""
        try:
            self.seats(id)
            with self._reading() as db:
                count, *_ = _listed_game_row(db, id)
                _action_texts(db, id, count)
        except Damaged:
            return False
        return True

    def read(self, id: str) -> tuple[Game, Sequence[Action]] | None:
        """A game as it began, and its actions."""
        with self._reading() as db:
            if (row := _game_row(db, id)) is None:
                return None
            count, _, name, setup, rules = row
            actions = _action_texts(db, id, count)
        try:
            form = schemas(name)
            named = json.decode(rules, type=dict[str, Any])
            settings = convert({**form.unnamed, **named}, form.settings)
            game = Game.begin(id, name, json.decode(setup, type=form.setup), settings)
            decode = json.Decoder(form.action).decode
            return game, [decode(text) for text in actions]
        except (ValueError, DecodeError) as error:
            raise Unreplayable(id, error) from None

    def glance(self, id: str, wanted: type[T]) -> tuple[T, T]:
        """Just the `wanted` keys of a game's set-up, and of its settings; or `Damaged`."""
        with self._reading() as db:
            *_, setup, rules = _listed_game_row(db, id)
        return json.decode(setup, type=wanted), json.decode(rules, type=wanted)

    def seats(self, id: str) -> dict[str, Seat]:
        with self._reading() as db:
            rows = map(_checked, db.execute("SELECT * FROM seats WHERE game = ?", (id,)))
            return {at: _seat(*columns) for _, at, *columns in rows}

    def is_dismissed(self, device: str) -> bool:
        """Whether this device has left the table or was sent from it, and has stayed away."""
        with self._reading() as db:
            query = "SELECT 1 FROM dismissed WHERE device = ?"
            return db.execute(query, (device,)).fetchone() is not None

    def check_pages(self) -> None:
        """Read the whole file. This takes time in proportion to its size."""
        with self._reading() as db:
            if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("its pages do not fit together")

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._watching(), self._reader:
            self._reader.execute("BEGIN")
            yield self._reader

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All the writes in this block are kept, or none."""
        if self._within:
            yield self._writer
            return
        with self._watching(), self._writer:
            # SQLite would go on writing to a deleted file, and all of it would be lost.
            if self._is_gone():
                raise DiskError("The journal has been moved or deleted. Restart sonarbox.")
            self._within = True
            try:
                yield self._writer
            finally:
                self._within = False

    def _is_gone(self) -> bool:
        return not self.path.exists() or self.path.stat().st_ino != self._file.st_ino

    @contextmanager
    def _watching(self) -> Iterator[None]:
        """Tell a disk that fails from a file that is damaged."""
        try:
            yield
        except (sqlite3.Error, OSError, DecodeError, UnicodeError) as error:
            if is_disk_trouble(error):
                raise DiskError(
                    f"The journal cannot be written ({getattr(error, 'strerror', error)}), so "
                    "nothing was changed. If the disk is full or read-only, free some space in the "
                    "data folder or make it writable. Then try again."
                ) from None
            note_damage(self.path)
            raise Damaged(f"The journal is damaged ({error}). {_RESTART}") from error


class _MemoryJournal(Journal):
    def __init__(self) -> None:
        self.path, self._within = Path(os.devnull), False
        self._reader = self._writer = sqlite3.connect(":memory:")
        self._writer.executescript(_SCHEMA)
        self.close = self._writer.close

    def _is_gone(self) -> bool:
        return False


def is_disk_trouble(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, OSError) or code in _DISK_TROUBLE


def check_format(path: Path) -> int | None:
    """The journal's format number, if it has one. One from a newer sonarbox is refused."""
    found = stated_format(path)
    if found is not None and found > FORMAT:
        raise BadInput(
            f"{path} was written by a newer sonarbox (format {found}; this one reads {FORMAT}). "
            "It is untouched. Upgrade sonarbox, or choose another folder with --data."
        )
    return found


def connect(path: Path, mode: str) -> closing[sqlite3.Connection]:
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(uri, uri=True, check_same_thread=False))


@contextmanager
def _reader(path: Path) -> Iterator[sqlite3.Connection]:
    with connect(path, "ro") as db:
        # Text that is damaged then fails its own checksum, and not the whole query.
        db.text_factory = lambda text: text.decode(errors="replace")
        yield db


def roll_back(path: Path) -> None:
    """Undo a switch to the log that a kill has cut short. A read-only connection cannot."""
    if beside(path.resolve(), "-journal").exists():
        with connect(path, "rw") as db:
            db.execute("PRAGMA schema_version")


@contextmanager
def drafting(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty journal at `path` + ".new". It gets its name once whole, so none is ever blank."""
    draft = beside(path, ".new")
    for suffix in ("", "-journal"):
        beside(draft, suffix).unlink(missing_ok=True)
    with connect(draft, "rwc") as db, db:
        db.executescript(_SCHEMA)
        yield db


def summed(*values: Any) -> tuple[Any, ...]:
    """A row: the values, and then their checksum."""
    return (*values, crc32("\n".join(map(str, values)).encode()))


def is_intact(row: Sequence[Any]) -> bool:
    return summed(*row[:-1]) == tuple(row)


def _checked(row: Sequence[Any]) -> Sequence[Any]:
    if not is_intact(row):
        raise sqlite3.DatabaseError("a record does not match its checksum")
    return row[:-1]


def _listed_game_row(db: sqlite3.Connection, id: str) -> Sequence[Any]:
    """The row of a game that the list of games has."""
    if (row := _game_row(db, id)) is None:
        raise sqlite3.DatabaseError(f"game {id} cannot be found")
    return row


def _game_row(db: sqlite3.Connection, id: str) -> tuple[Any, ...] | None:
    """A game's number of actions, and then its id, name, set-up and rules."""
    query = "SELECT actions, id, game, setup, rules, sum FROM games WHERE id = ?"
    row = db.execute(query, (id,)).fetchone()
    return None if row is None else (row[0], *_checked(row[1:]))


def _action_texts(db: sqlite3.Connection, id: str, count: int) -> list[str]:
    query = "SELECT game, number, action, sum FROM actions WHERE game = ? ORDER BY number"
    actions = [_checked(action) for action in db.execute(query, (id,))]
    if count != len(actions) or any(a[1] != n for n, a in enumerate(actions, 1)):
        raise sqlite3.DatabaseError(f"actions of game {id} are missing")
    return [text for _, _, text in actions]


def _seat(name: str, bot: str | None, taken: int, keys: str) -> Seat:
    """Of a seat that is taken, the last key is the device's."""
    digests = keys.split()
    device = digests.pop() if taken and digests else None
    return Seat(name, bot, device, tuple(digests))


def _put_seats(db: sqlite3.Connection, id: str, seats: Mapping[str, Seat]) -> None:
    for at, seat in seats.items():
        keys = " ".join(filter(None, (*seat.keys, seat.device)))
        row = summed(id, at, seat.name, seat.bot, int(seat.taken), keys)
        db.execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        db.execute("DELETE FROM dismissed WHERE device = ?", (seat.device,))


def _text(form: object) -> str:
    return json.encode(form).decode()
