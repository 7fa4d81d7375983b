"""The ladder of listening: games of single reefs, each with one thing harder than the last.

The journal keeps a rung's id, so that never changes. `benchmarks/ladder.py` checks their order.
"""

from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from sonarbox.rules.challenge import Guide
from sonarbox.rules.reefs import Settings


class Rung(NamedTuple):
    """One rung. `news` is a sentence on what is new in it."""

    id: str
    number: int
    title: str
    news: str
    settings: Settings

    def is_helped_by(self, guide: Guide) -> bool:
        """Whether a guide shows more than this rung's own."""
        most_first = get_args(Guide)
        return most_first.index(guide) < most_first.index(self.settings.guide)


#: The id, the title, the news and the change of each rung.
_STEPS: tuple[tuple[str, str, str, dict[str, Any]], ...] = (
    (
        "two-gaps",
        "Two gaps",
        "Each row has two gaps, and either will do. Mark two clean reefs in a row.",
        {"gaps": 2, "goal": 2},
    ),
    ("one-gap", "One gap", "Each row has only one gap, as in the game.", {"gaps": 1}),
    ("three-reefs", "Three in a row", "It takes three clean reefs in a row.", {"goal": 3}),
    (
        "row-only",
        "Count the beats",
        "You are shown only the row, so count its four beats yourself.",
        {"guide": "row"},
    ),
    ("two-repeats", "Two repeats", "The hourglass holds only two repeats.", {"hourglass": 2}),
    (
        "timer",
        "Against the timer",
        "After a pull you have 30 seconds to mark.",
        {"marking_seconds": 30},
    ),
    (
        "by-ear",
        "By ear alone",
        "Nothing shows where the bell is, so count the rows too.",
        {"guide": "none"},
    ),
    ("one-repeat", "One repeat", "The hourglass holds only one repeat.", {"hourglass": 1}),
    ("no-repeat", "No repeat", "The hourglass is empty: one pull has to do.", {"hourglass": 0}),
)


def _rungs() -> dict[str, Rung]:
    rungs, settings = {}, Settings()
    for number, (id, title, news, change) in enumerate(_STEPS, 1):
        settings = replace(settings, **change)
        rungs[id] = Rung(id, number, title, news, settings)
    return rungs


#: By id, from the lowest up.
RUNGS = _rungs()


def above(rung: Rung) -> Rung | None:
    return next((other for other in RUNGS.values() if other.number == rung.number + 1), None)
