"""`sonarbox bench` and the peer in turns, against the goals: `python -m benchmarks.speed [ROUNDS]`.

Each figure is the median of the rounds.
"""

import os
import platform
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace

from benchmarks import echo, peer
from sonarbox.assembly.pico import stamp
from sonarbox.bench.child import environment, running
from sonarbox.bench.figures import (
    GAP_SECONDS,
    SAMPLES,
    WARM_UP,
    at_rest,
    in_play,
    input_to_output,
    rank,
    with_reef,
)
from sonarbox.referees.game import Game
from sonarbox.store.journal import JOURNAL_NAME, Journal, Seat
from sonarbox.store.keys import digest
from sonarbox.table.request import NewGame, deal
from tests.promises.play import next_action

SAVED_GAMES = 10_000
#: A sample that takes longer than this has stalled. It counts like any other.
STALL_SECONDS = 0.002
#: The label, our figure, the peer's, and the goal as a share of the peer's.
_AGAINST_THE_PEER = (
    ("Start to a ready box, s", "ready_s", "start_s", 0.35),
    ("Start to the first page, s", "start_s", "start_s", 0.7),
    ("Resident memory, MiB", "rss_mib", "rss_mib", 0.8),
    ("Input to output, p50, ms", "p50_ms", "p50_ms", 0.8),
    ("Input to output, p99, ms", "p99_ms", "p99_ms", 0.8),
)
_CEILINGS = (
    ("Idle, % of a core", "idle_cpu_percent", 0.5),
    ("Idle with a Pico, % of a core", "pico_idle_cpu_percent", 0.5),
    ("Input to output, p99, 40 pages, ms", "input_to_output_40_pages_p99_ms", 2),
)


def side_by_side(scratch: Path, env: dict[str, str]) -> list[dict[str, float]]:
    """Input to output of sonarbox, the peer and a bare echo.

    Their samples take turns in a random order, so whatever the machine does hits all three alike.
    """
    scratch.mkdir()
    with (
        peer.sampler(scratch / "peer", env) as theirs,
        echo.sampler() as floor,
        with_reef(scratch / "ours", env, stamp()) as (child, pico),
    ):
        samplers = (partial(input_to_output, child, pico), theirs, floor)
        rng, samples = Random(1), [[] for _ in samplers]
        for count in range(WARM_UP + SAMPLES):
            for index in rng.sample(range(len(samplers)), len(samplers)):
                pico.wait(rng.uniform(*GAP_SECONDS))
                samples[index].append(samplers[index](count))
    return [
        {
            "p50_ms": 1000 * rank(delays[WARM_UP:], 0.5),
            "p99_ms": 1000 * rank(delays[WARM_UP:], 0.99),
            "stalls": sum(delay > STALL_SECONDS for delay in delays[WARM_UP:]),
        }
        for delays in samples
    ]


def _played(name, rng):
    game, steps = Game.begin("", *deal(NewGame(name), rng)), []
    start = game
    while game.result == "playing" and game.actions < 100:
        action = next_action(game, rng)
        game = game.after(action)
        steps.append((game, action))
    return start, steps


def save_games(data: Path, names: tuple[str, ...] = ("sonar", "muuteekoku")) -> int:
    """Fifty games of random play, saved many times for a club of 30. Returns their actions."""
    rng, actions = Random(0), 0
    games = [_played(name, rng) for name in names * (50 // len(names))]
    data.mkdir()
    with closing(Journal(data / JOURNAL_NAME)) as journal, journal.transaction():
        for number in range(SAVED_GAMES):
            (start, steps), id = games[number % len(games)], rng.randbytes(6).hex()
            seats = {
                at: Seat(f"Player {rng.randrange(30)}", keys=(digest(id + at),))
                for at in start.seats
            }
            journal.add_game(replace(start, id=id), seats)
            for game, action in steps:
                journal.add_action(replace(game, id=id), action)
            actions += len(steps)
    return actions


def _with_saved_games(scratch: Path, env: dict[str, str], pairs: int) -> None:
    actions = save_games(scratch / "full")
    runs = {"empty": [], "full": []}
    for _ in range(pairs + 1):
        for name, figures in runs.items():
            with running(scratch / name, env) as child:
                figures.append((child.start_seconds, child.rss_mib()))
    size = (scratch / "full" / JOURNAL_NAME).stat().st_size / 2**20
    print(f"\n{SAVED_GAMES} saved games: {actions} actions, {size:.0f} MiB. {pairs} starts each.")
    for index, label in enumerate(("Start, s", "Resident memory, MiB")):
        empty, full = (median(run[index] for run in figures[1:]) for figures in runs.values())
        verdict = _verdict(full / empty, 1.1)
        print(f"{label}: {full:.3f}, empty {empty:.3f}: {full / empty:.2f} of it. {verdict}")


def _verdict(value: float, goal: float | None) -> str:
    return "" if goal is None else f"Goal {goal}: {'met' if value <= goal else 'MISSED'}"


def main(rounds: int = 9) -> None:
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(f"Peer {peer.RELEASE}. Load {os.getloadavg()[0]:.1f}. {rounds} rounds.\n")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        env, ours, theirs, echoes = environment(scratch), [], [], []
        for number in range(rounds):
            our, their, floor = side_by_side(scratch / f"both{number}", env)
            echoes.append(floor)
            theirs.append(their | peer.at_rest(scratch / f"peer{number}", env))
            our |= at_rest(scratch / f"sim{number}", env)
            ours.append(our | in_play(scratch / f"pico{number}", env, stamp()))
        we, they, floor = (
            {key: median(r[key] for r in runs) for key in runs[0]}
            for runs in (ours, theirs, echoes)
        )
        for label, our_key, their_key, goal in _AGAINST_THE_PEER:
            shares = [a[our_key] / b[their_key] for a, b in zip(ours, theirs, strict=True)]
            both = f"{we[our_key]:.3f}, peer {they[their_key]:.3f}"
            share = f"{median(shares):.2f} of it ({min(shares):.2f} to {max(shares):.2f})"
            print(f"{label}: {both}: {share}. {_verdict(median(shares), goal)}")
        stalls = (sum(r["stalls"] for r in runs) for runs in (ours, theirs, echoes))
        print("Stalled samples of {}: ours {}, peer {}, echo {}".format(rounds * SAMPLES, *stalls))
        for label, key, goal in _CEILINGS:
            print(f"{label}: {we[key]:.3f}. {_verdict(we[key], goal)}")
        print(f"A bare echo, p50 and p99, ms: {floor['p50_ms']:.3f}, {floor['p99_ms']:.3f}")
        print(f"The peer's idle, % of a core: {they['idle_cpu_percent']:.3f}")
        _with_saved_games(scratch, env, 11 * rounds)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
