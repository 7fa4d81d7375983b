"""The logbook and the ladder, which are both worked out from the journal."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct

from sonarbox.rules.action import Schema
from sonarbox.rules.challenge import Guide
from sonarbox.rules.errors import BadInput, Reason, Refusal
from sonarbox.rules.ladder import RUNGS
from sonarbox.store.disk import Damaged, DiskError
from sonarbox.store.journal import Journal
from sonarbox.table.request import check_name
from sonarbox.table.table import Change
from sonarbox.web.contract import Call, Done, route
from sonarbox.web.logbook import Logbook, after_merge, logbook
from sonarbox.web.service import Service

#: A service that is told to stop waits for no more than this many replays.
_REPLAYS_AT_ONCE = 1000
#: At every so many new games the newest are counted, so that the logbook never has many to do.
_COUNT_EVERY = 25

NO_NEXT_RUNG = Reason("no-next-rung", "No rung is waiting. Choose one under New game.", secret=True)

_Spelling = Annotated[str, Meta(max_length=24)]


class LadderRung(Struct, frozen=True):
    """One rung. It is `helped` if it has been won only with more guide than its own."""

    id: str
    title: str
    news: str
    guide: Guide
    won: bool
    helped: bool


class Ladder(Struct, frozen=True):
    """The rungs, from the lowest up."""

    rungs: list[LadderRung]


class Merge(Schema, frozen=True):
    """Count `spelling` as `name`. With both the same, that spelling stands for itself again."""

    spelling: _Spelling
    name: _Spelling

    def __post_init__(self) -> None:
        for key in self.__struct_fields__:
            check_name(getattr(self, key), key)
            if not getattr(self, key).strip():
                raise BadInput("a name cannot be empty").at(key)


@route("GET", "/api/ladder", who="player")
async def ladder(call: Call) -> Ladder:
    """The ladder of listening, and which of its rungs have been won on this box."""
    wins = await asyncio.to_thread(_won_rungs, call.service.table.journal)
    rungs = []
    for rung in RUNGS.values():
        guides = {guide for id, guide in wins if id == rung.id}
        own = rung.settings.guide
        helped = bool(guides) and own not in guides
        rungs.append(LadderRung(rung.id, rung.title, rung.news, own, bool(guides), helped))
    return Ladder(rungs)


@route("POST", "/api/ladder/next", who="player")
async def next_rung(call: Call) -> Done:
    """After a rung has ended, start the next, or after a loss the same, for the same players."""

    def begin() -> Change[Any]:
        if (sequel := call.service.table.sequel()) is None:
            raise Refusal(NO_NEXT_RUNG)
        return sequel

    await call.change(begin)
    return Done()


@route("GET", "/api/logbook", who="host")
async def read_logbook(call: Call) -> Logbook:
    """Each named player's right rows and misses, over both games with reefs."""
    journal = call.service.table.journal
    while (book := await asyncio.to_thread(_logbook, journal, journal.spellings())) is None:
        pass
    return book


@route("POST", "/api/logbook/merge", who="host", body=Merge)
async def merge(call: Call, asked: Merge) -> Done:
    """Merge two spellings of a name, or set one apart again. The games keep what was typed."""
    journal = call.service.table.journal

    def respell() -> Change[None]:
        spellings = after_merge(journal.spellings(), asked.spelling.strip(), asked.name.strip())
        return Change(partial(journal.set_spellings, spellings), lambda: None)

    await call.change(respell)
    return Done()


def count_ahead(service: Service) -> None:
    """Call this when a game has been started."""
    journal = service.table.journal
    if journal.entries(1)[0].number % _COUNT_EVERY == 0:
        service.runner.spawn(asyncio.to_thread(_count_the_newest, journal))


def _won_rungs(journal: Journal) -> list[tuple[str, str]]:
    with journal.on_this_thread() as reader:
        return reader.won_rungs()


def _logbook(journal: Journal, spellings: dict[str, str]) -> Logbook | None:
    from sonarbox.store.tallies import lines

    found = lines(journal, _REPLAYS_AT_ONCE)
    return None if found is None else logbook(found, spellings)


def _count_the_newest(journal: Journal) -> None:
    from sonarbox.store.tallies import lines

    with suppress(Damaged, DiskError):
        lines(journal, 2 * _COUNT_EVERY)
