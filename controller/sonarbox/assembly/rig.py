"""Puts a rig together: the box under its lock, and its operator."""

import platform
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from sonarbox.assembly import assemble, box_lock
from sonarbox.box.config import Config
from sonarbox.referees.referee import referee
from sonarbox.rig.checks import Run
from sonarbox.rig.hands import InputSources
from sonarbox.rig.keyboard import keyboard
from sonarbox.rig.operator import Operator, Person, Prompt, StandIn
from sonarbox.rig.rig import Rig
from sonarbox.rig.verifier import Verifier
from sonarbox.rules.games import GAMES
from sonarbox.system.signals import on_stop_signals


@contextmanager
def open_rig(
    config: Config,
    *,
    mock: bool = False,
    faults: Sequence[str] = (),
    seed: int = 0,
    inject: Collection[str] = (),
    guided: bool = False,
    show: Callable[[Prompt], None] = lambda prompt: print(prompt.text),
) -> Iterator[Rig]:
    """Lock the box and give it an operator: a person at the keyboard, or the model's stand-in.

    Call the rig's `open` to connect. However the block ends, the box is left safe. A guided rig
    also stops on a signal, and when the input ends.
    """
    with box_lock(config, mock=mock), ExitStack() as stack:
        box, hands, model = assemble(config, mock=mock, faults=faults, seed=seed)
        operator: Operator = StandIn(hands, model) if hands and model else Person(box, show)
        rig = Rig.alone(box, InputSources(box, operator, inject, guided=guided), seed)
        if guided:
            stack.enter_context(on_stop_signals(rig.stop))
        if isinstance(operator, Person) and (attended(rig) if guided else "all" not in inject):
            keyboard().on_line = operator.answer
            if guided:
                keyboard().on_end = lambda: rig.stop("The input has ended.")
        yield stack.enter_context(closing(rig))


def attended(rig: Rig) -> bool:
    """Whether anybody is there to answer questions: a stand-in, or a person at a terminal."""
    return isinstance(rig.sources.operator, StandIn) or bool(sys.stdin and sys.stdin.isatty())


@contextmanager
def verifier(config: Config, **options: Any) -> Iterator[Verifier]:
    """A verifier on the rig of `open_rig`, which takes the options."""
    # An import in the middle of a run could keep a Pico waiting until it goes safe.
    for game in GAMES:
        referee(game)
    with open_rig(config, **options) as rig:
        yield Verifier(rig, Run(config, _identity(rig), on_model=rig.on_model))


def _identity(rig: Rig) -> dict[str, str]:
    hardware = f"the model, with noise of seed {rig.seed}" if rig.on_model else "real hardware"
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    return {
        "Driver": f"{rig.box.config.box}, on {hardware}",
        "Host": f"{platform.node()}, {system}",
    }
