"""The logbook: how well each named player listens, over all games with reefs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, get_args
from unicodedata import normalize

from msgspec import Struct

from sonarbox.rules.challenge import Guide
from sonarbox.rules.reef import SLOTS

if TYPE_CHECKING:
    from sonarbox.store.tallies import Line

#: A player's games under one guide are drawn as at most this many spans.
_MOST_SPANS = 16


class Span(Struct, frozen=True):
    """Some games in a row. `began` is of the first, in seconds since 1970."""

    began: float
    rows: int
    right_rows: int


class UnderGuide(Struct, frozen=True):
    """A player's rows under one guide, in all and from their first game to their last."""

    guide: Guide
    rows: int
    right_rows: int
    over_time: list[Span]


class Misses(Struct, frozen=True):
    """How often a row was asked, or a slot was the gap; and how often the marker was wrong then."""

    asked: int
    missed: int


class LogbookPlayer(Struct, frozen=True):
    """One player. `rows` leaves the excused ones out. `spellings` have been merged into `name`."""

    name: str
    reefs: int
    rows: int
    right_rows: int
    spellings: list[str]
    guides: list[UnderGuide]
    by_row: list[Misses]
    by_slot: dict[str, Misses]


class Logbook(Struct, frozen=True):
    """The players, with the one who has had the most reefs first."""

    players: list[LogbookPlayer]


def logbook(lines: Iterable["Line"], spellings: Mapping[str, str]) -> Logbook:
    by_name: dict[str, list[Line]] = {}
    for line in lines:
        by_name.setdefault(merged_name(line.name, spellings), []).append(line)
    players = [_player(name, own, spellings) for name, own in by_name.items()]
    return Logbook(sorted(players, key=lambda player: (-player.reefs, player.name)))


def merged_name(name: str, spellings: Mapping[str, str]) -> str:
    """Two keyboards may give an accented letter in two ways, which is no other spelling."""
    name = normalize("NFC", name)
    return spellings.get(name, name)


def after_merge(spellings: Mapping[str, str], spelling: str, name: str) -> dict[str, str]:
    """The spellings once this one stands for that name. One that stands for itself is set apart."""
    spelling, name = normalize("NFC", spelling), normalize("NFC", name)
    others = {other: meant for other, meant in spellings.items() if other != spelling}
    if name == spelling:
        return others
    if others.get(name) == spelling:
        del others[name]
    name = others.get(name, name)
    moved = {other: name if meant == spelling else meant for other, meant in others.items()}
    return {**moved, spelling: name}


def _player(name: str, lines: Sequence["Line"], spellings: Mapping[str, str]) -> LogbookPlayer:
    tallies = [line.tally for line in lines]
    by_guide = {g: [line for line in lines if line.tally.guide == g] for g in get_args(Guide)}
    guides = [_under_guide(guide, own) for guide, own in by_guide.items() if own]
    by_slot = _misses([one.gaps for one in tallies], [one.missed_gaps for one in tallies])
    return LogbookPlayer(
        name=name,
        reefs=sum(tally.reefs for tally in tallies),
        rows=sum(guide.rows for guide in guides),
        right_rows=sum(guide.right_rows for guide in guides),
        spellings=sorted(other for other, meant in spellings.items() if meant == name),
        guides=guides,
        by_row=_misses([one.rows for one in tallies], [one.missed_rows for one in tallies]),
        by_slot=dict(zip(SLOTS, by_slot, strict=True)),
    )


def _misses(asked: list[tuple[int, ...]], missed: list[tuple[int, ...]]) -> list[Misses]:
    """Add up each place of these counts."""
    columns = zip(zip(*asked, strict=True), zip(*missed, strict=True), strict=True)
    return [Misses(sum(times), sum(misses)) for times, misses in columns]


def _under_guide(guide: Guide, lines: Sequence["Line"]) -> UnderGuide:
    count = min(len(lines), _MOST_SPANS)
    spans = []
    for n in range(count):
        own = lines[n * len(lines) // count : (n + 1) * len(lines) // count]
        rows = sum(sum(line.tally.rows) for line in own)
        missed = sum(sum(line.tally.missed_rows) for line in own)
        spans.append(Span(own[0].began, rows, rows - missed))
    rows, right = sum(span.rows for span in spans), sum(span.right_rows for span in spans)
    return UnderGuide(guide, rows, right, spans)
