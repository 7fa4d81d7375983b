"""How long the logbook takes with 10,000 games: `python -m benchmarks.logbook`."""

import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.speed import SAVED_GAMES, save_games
from sonarbox.bench.child import environment, running

STARTS = 5
GOAL_SECONDS = 0.5


def _opening(data: Path, env: dict[str, str]) -> tuple[float, int]:
    """The seconds of the first request after a start, and the reefs in its answer."""
    with running(data, env) as child:
        began = time.perf_counter()
        players = child.call("GET", "/api/logbook")["players"]
        return time.perf_counter() - began, sum(player["reefs"] for player in players)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        data, env = Path(folder) / "data", environment(Path(folder))
        actions = save_games(data, ("muuteekoku",))
        first, reefs = _opening(data, env)
        print(f"{SAVED_GAMES} games of Muuteekoku: {actions} actions, {reefs} reefs.")
        print(f"With no game counted yet, as after an upgrade: {first:.1f} s")
        later = median(_opening(data, env)[0] for _ in range(STARTS))
        print(f"From then on: {later:.2f} s. Goal {GOAL_SECONDS}: ", end="")
        print("met" if later < GOAL_SECONDS else "MISSED")


if __name__ == "__main__":
    main()
