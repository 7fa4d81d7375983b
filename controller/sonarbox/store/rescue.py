"""Sets a damaged journal aside, and copies all that is intact in it into a new one."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import ValidationError, convert

from sonarbox.store.disk import DAMAGE_SEEN, DiskError, beside, name_aside, set_aside
from sonarbox.store.journal import connect, drafting, is_intact
from sonarbox.store.rawfile import stated_format
from sonarbox.system.atomic import put_in_place

#: No game takes less room, which bounds the search if the file cannot say how many it has.
_LEAST_GAME_BYTES = 100
#: The new journal waits under the name that the damaged one is to get, with this ending.
_RESCUED = ".rescued"


def rescue(path: Path) -> str:
    """Replace a damaged journal by what is intact in it. Return a sentence on what was done."""
    try:
        with drafting(path) as new:
            copied = list(_copy_games(path, new)) if stated_format(path) is not None else []
    except sqlite3.Error as error:
        raise DiskError(
            f"The journal is damaged, and a new one cannot be written ({error}). "
            "Free some space in the data folder, or make it writable."
        ) from None
    put_in_place(beside(path, ".new"), beside(name_aside(path), _RESCUED))
    aside = finish_rescue(path)
    if not copied:
        return f"It is set aside as {aside}. No game could be rescued from it."
    return (
        f"It is set aside as {aside}. Games rescued from it: {len(copied)}, "
        f"of which {copied.count(False)} only in part. Check the last moves before you play on."
    )


def waiting_rescue(path: Path) -> Path | None:
    """The rescued journal that has yet to take this one's place, if there is one."""
    return next(path.parent.glob(f"{path.stem}.damaged-*{path.suffix}{_RESCUED}"), None)


def finish_rescue(path: Path) -> Path | None:
    """Swap in a waiting rescue, also after a kill. Return the damaged journal's new name."""
    if (rescued := waiting_rescue(path)) is None:
        return None
    aside = set_aside(path, rescued.with_suffix(""))
    beside(path, DAMAGE_SEEN).unlink(missing_ok=True)
    put_in_place(rescued, path)
    return aside


def _copy_games(path: Path, new: sqlite3.Connection) -> Iterator[bool]:
    """Copy each game alone, to get past a bad page, and yield whether it was whole."""
    with connect(path, "ro") as old:
        # With this, SQLite also reads a file that is shorter than its header says.
        list(_rows(old, "PRAGMA writable_schema = ON"))
        if next(_rows(old, "SELECT 1 FROM sqlite_master WHERE name = 'games'"), None) is None:
            return
        most = path.stat().st_size // _LEAST_GAME_BYTES
        (last,) = next(_rows(old, "SELECT coalesce(max(number), 0) FROM games"), (most,))
        for number in range(1, min(last, most) + 1):
            for row in _rows(old, "SELECT * FROM games WHERE number = ?", number):
                with suppress(ValidationError, sqlite3.IntegrityError):
                    if is_intact(row[4:]):
                        yield _copy_game(old, new, row)
        dismissed = _rows(old, "SELECT device FROM dismissed")
        new.executemany("INSERT OR IGNORE INTO dismissed VALUES (?)", dismissed)
        spellings = _rows(old, "SELECT spelling, name FROM spellings")
        new.executemany("INSERT OR IGNORE INTO spellings VALUES (?, ?)", spellings)


def _copy_game(old: sqlite3.Connection, new: sqlite3.Connection, row: tuple[Any, ...]) -> bool:
    """A game is kept up to its first action that is damaged."""
    number, began, result, count, id = convert(row[:5], tuple[int, float, str, int, str])
    actions: list[tuple[Any, ...]] = []
    for action in _rows(old, "SELECT * FROM actions WHERE game = ? ORDER BY number", id):
        if not is_intact(action[1:]) or action[1:3] != (id, len(actions) + 1):
            break
        actions.append((action[0] or began, *action[1:]))
    whole = len(actions) >= count
    start = (number, began, result if whole else "playing", len(actions))
    new.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*start, *row[4:]))
    new.executemany("INSERT INTO actions VALUES (?, ?, ?, ?, ?)", actions)
    seats = filter(is_intact, _rows(old, "SELECT * FROM seats WHERE game = ?", id))
    new.executemany("INSERT OR IGNORE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", seats)
    return whole


def _rows(db: sqlite3.Connection, query: str, *values: object) -> Iterator[tuple[Any, ...]]:
    """As many as can be read."""
    with suppress(sqlite3.Error, UnicodeError):
        yield from db.execute(query, values)
