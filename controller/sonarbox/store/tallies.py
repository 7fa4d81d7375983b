"""How each seat of each game has listened, worked out from the journal.

That takes a replay of the game, so the results are kept in a file beside the journal. The file
holds nothing that cannot be worked out again.
"""

import threading
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from msgspec import DecodeError, Struct, json

from sonarbox.rules.challenge import Guide, Reveal
from sonarbox.rules.reef import ROWS, SLOTS, Reef, row_of
from sonarbox.store.disk import Damaged, DiskError, write_file
from sonarbox.store.journal import Journal, NamedGame

#: Give the file another name if the counting changes.
FILE_NAME = "logbook-1.cache"
_ONE_AT_A_TIME = threading.Lock()


class Tally(Struct, frozen=True, array_like=True, gc=False):
    """One seat's reefs in one game. Excused rows are left out."""

    guide: Guide
    reefs: int
    #: For each row, and below for each of `SLOTS`: how often it was asked, and how often missed.
    rows: tuple[int, ...]
    missed_rows: tuple[int, ...]
    #: A slot is asked when it is a gap, and missed when its row's marker is wrong.
    gaps: tuple[int, ...]
    missed_gaps: tuple[int, ...]


class _Counted(Struct, frozen=True, array_like=True, gc=False):
    version: str
    seats: dict[str, Tally]


class Line(NamedTuple):
    """One player in one game."""

    name: str
    began: float
    tally: Tally


class _Turns(Struct, frozen=True):
    """Single reefs have had turns for as long as they have had this setting."""

    players: int = 1
    gaps: int | None = None


def lines(journal: Journal, most_replays: int) -> list[Line] | None:
    """A line for each named player of each game, the oldest first. Call this on a thread.

    If more games than `most_replays` are new to the file, it takes in the newest of them, and the
    result is None.
    """
    path = journal.path.with_name(FILE_NAME)
    with _ONE_AT_A_TIME, journal.on_this_thread() as reader:
        games, counted = reader.named_games(), {}
        with suppress(OSError, DecodeError):
            counted = json.decode(path.read_bytes(), type=dict[str, _Counted])
        new = [game for game in games if _version(counted.get(game.id)) != game.version]
        counted |= {game.id: _count(reader, game) for game in new[-most_replays:]}
        if new:
            try:
                write_file(path, json.encode(counted))
            except DiskError:
                # With nothing kept, the next call would come no further.
                counted |= {game.id: _count(reader, game) for game in new[:-most_replays]}
            else:
                if len(new) > most_replays:
                    return None
    return [
        Line(game.names[seat], game.began, tally)
        for game in games
        for seat, tally in counted[game.id].seats.items()
        if seat in game.names
    ]


def _version(counted: _Counted | None) -> str | None:
    return counted.version if counted else None


def _count(journal: Journal, game: NamedGame) -> _Counted:
    """A game that is damaged, or that does not say who pulled, counts for nobody."""
    with suppress(Damaged, ValueError):
        if (stored := journal.read(game.id)) and _says_who_pulled(journal, stored[0].name, game):
            start, actions = stored
            moments = [start.referee.listening(moment.state) for moment in start.replay(actions)]
            scores: list[tuple[str, Reveal]] = []
            for before, after in pairwise(moments):
                del scores[after.reefs :]
                if after.reefs > before.reefs and after.reveal:
                    scores.append((before.seat, after.reveal))
            guide = moments[0].guide
            seats = {
                seat: _tally(guide, [reveal for by, reveal in scores if by == seat])
                for seat in dict(scores)
            }
            return _Counted(game.version, seats)
    return _Counted(game.version, {})


def _says_who_pulled(journal: Journal, name: str, game: NamedGame) -> bool:
    if name != "reefs":
        return True
    setup, rules = journal.glance(game.id, _Turns)
    return setup.players == 1 or rules.gaps is not None


def _tally(guide: Guide, reveals: list[Reveal]) -> Tally:
    rows = [row for reveal in reveals for row in ROWS if row not in reveal.excused_rows]
    missed_rows = [row for reveal in reveals for row in reveal.wrong_rows]
    gaps, missed_gaps = [], []
    for reveal in reveals:
        for gap in set(SLOTS) - Reef.parse(reveal.reef).pins:
            if row_of(gap) not in reveal.excused_rows:
                gaps.append(gap)
            if row_of(gap) in reveal.wrong_rows:
                missed_gaps.append(gap)
    return Tally(
        guide,
        len(reveals),
        rows=tuple(map(rows.count, ROWS)),
        missed_rows=tuple(map(missed_rows.count, ROWS)),
        gaps=tuple(map(gaps.count, SLOTS)),
        missed_gaps=tuple(map(missed_gaps.count, SLOTS)),
    )
