"""How hard each rung is for a simulated listener: `python -m benchmarks.ladder [GAMES]`.

All that it does is assumed. It mishears each row as the simulated crew does, and then takes
another slot at random. It doubts half of such rows, and pulls again while the hourglass allows.
It needs 10 s to mark in the median, and twice that one time in six. A late row counts as wrong.
"""

import sys
from itertools import pairwise
from math import log
from random import Random

from sonarbox.rules import reefs
from sonarbox.rules.challenge import Mark, Pull, Timeout
from sonarbox.rules.ladder import RUNGS, Rung
from sonarbox.rules.muuteekoku.crew_game import MISHEARD
from sonarbox.rules.reef import PLACES, random_reef

DOUBTS = 0.5
MARKING_SECONDS = 10


def _hear(row: str, misheard: float, rng: Random) -> tuple[int, bool]:
    """The slot that the listener takes for a gap, and whether they doubt it."""
    gap = row.index(".") + 1
    if rng.random() >= misheard:
        return gap, False
    return rng.choice([place for place in PLACES if place != gap]), rng.random() < DOUBTS


def _reef(state: reefs.State, rng: Random) -> reefs.State:
    settings = state.settings
    reef, misheard = str(random_reef(rng, settings.gaps)), MISHEARD[settings.guide]
    state = reefs.apply(reefs.apply(state, reefs.Dive(reef)), Pull())
    heard = [_hear(row, misheard, rng) for row in reef.split("/")]
    while state.hourglass and any(doubt for _, doubt in heard):
        state = reefs.apply(state, Pull())
        rows = zip(reef.split("/"), heard, strict=True)
        heard = [_hear(row, misheard, rng) if old[1] else old for row, old in rows]
    slots = tuple(slot for slot, _ in heard)
    needs = rng.lognormvariate(log(MARKING_SECONDS), log(2))
    if 0 < settings.marking_seconds < needs:
        return reefs.apply(state, Timeout(slots[: int(4 * settings.marking_seconds / needs)]))
    return reefs.apply(state, Mark(slots))


def _reefs_for_a_win(rung: Rung, games: int) -> tuple[float, float]:
    """The reefs of all games for each that is won, and the share that is won."""
    rng, played, won = Random(rung.id), 0, 0
    for _ in range(games):
        state = reefs.begin(reefs.Setup(rung=rung.id), rung.settings)
        while state.result == "playing":
            state = _reef(state, rng)
        played, won = played + state.reefs, won + (state.result == "won")
    return played / won, won / games


def main(games: int) -> None:
    print(f"{games} games for each rung.\n| Rung | Reefs for a win | Games won |")
    efforts = []
    for rung in RUNGS.values():
        effort, share = _reefs_for_a_win(rung, games)
        efforts.append(effort)
        print(f"| {rung.id} | {effort:.1f} | {share:.0%} |", flush=True)
    if not all(lower < higher for lower, higher in pairwise(efforts)):
        sys.exit("A rung is easier than the one below it.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
