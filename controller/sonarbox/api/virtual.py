"""A script's box on the virtual clock, for tests."""

import json
from random import Random
from typing import Any

from msgspec.structs import replace

from sonarbox.api.client import POLL_SECONDS, SonarBox, check_seconds
from sonarbox.api.link import CLOSED, BoxError, encode
from sonarbox.api.player import SimulatedPlayer
from sonarbox.api.scripted import ScriptedBox
from sonarbox.assembly import assemble
from sonarbox.box.config import Config, CordLayout
from sonarbox.modes import make_runtime
from sonarbox.store.journal import Journal
from sonarbox.table.table import Table

#: A wait that has lasted this long after the marking timer never ends.
_FOR_EVER_SECONDS = 600
#: A game that the player has played alone for this long does not end.
_MOST_UNTOLD_ACTS = 200


class VirtualBox(SonarBox):
    """A `SonarBox` whose waits take no time. Its random reefs are the same in each run.

    def test_a_wrong_marker_loses(sim_box):
        sim_box.player.mark(wrong_rows=[2])
        play(sim_box)
        assert sim_box.said[-1] == "You lose."
    """

    def __init__(self, config: Config) -> None:
        # The calibration of a real box does not fit the model.
        built = assemble(replace(config, box="sim", pins={}, cord=CordLayout()))
        assert built.hands
        self._journal = Journal.in_memory()
        self._runtime = make_runtime(Table(self._journal, Random(0)), built.box)
        #: What the script has said.
        self.said: list[str] = []
        self.player = SimulatedPlayer(self._runtime.controller, built.hands)
        self._scripted = ScriptedBox(self._runtime, self.player)
        self._scripted.open()

    def close(self) -> None:
        if not self._runtime.stopping:
            self._runtime.close()
            self._journal.close()

    def say(self, text: object) -> None:
        super().say(text)
        self.said.append(str(text))

    def _wait(self, request: str, timeout: float | None) -> Any:
        for_ever = _FOR_EVER_SECONDS + self._runtime.box.config.rules.marking_seconds
        seconds = for_ever if timeout is None else check_seconds("timeout", timeout)
        self._ask("begin_wait")
        poll, answer = getattr(self._scripted, request), None

        def is_answered() -> bool:
            nonlocal answer
            answer = poll()
            return answer is not None

        # A loop of waits with no time has to let the clock run too.
        self._runtime.run_until(is_answered, max(seconds, POLL_SECONDS))
        if answer is None and timeout is None:
            after = f" after the player's {self.player.done}" if self.player.done else ""
            raise AssertionError(
                f"The script would wait for ever{after}: this wait has no timeout."
            )
        if self.player.untold_acts > _MOST_UNTOLD_ACTS:
            raise AssertionError(
                f"The game does not end: left alone, the player has acted {_MOST_UNTOLD_ACTS} "
                "times. Tell sim_box.player what ends it."
            )
        return answer

    def _pass(self, seconds: float) -> None:
        self._need_open()
        self._runtime.run_until(lambda: False, seconds)

    def _ask(self, request: str, *arguments: object) -> Any:
        self._need_open()
        # The arguments arrive as they would in the box's own process.
        answer = getattr(self._scripted, request)(*json.loads(encode(arguments)))
        self._runtime.step()
        return answer

    def _need_open(self) -> None:
        if self._runtime.stopping:
            raise BoxError(CLOSED)
