"""Runs the doctor or calibration for the host's page, which shows the prompts and answers them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from typing import TypeVar

from sonarbox.box.box import SET_UP
from sonarbox.modes.errand import Recalled
from sonarbox.rig.calibrate.servos import Unfinished
from sonarbox.rig.calibrate.steps import steps_for
from sonarbox.rig.checks import Check, unchecked
from sonarbox.rig.doctor import examine
from sonarbox.rig.operator import Prompt
from sonarbox.rig.rig import Halt
from sonarbox.rules.errors import BadInput, Reason, Refusal
from sonarbox.store.config_file import Changes
from sonarbox.store.disk import DiskError
from sonarbox.table.runner import AsyncRunner
from sonarbox.web.borrower import Borrower
from sonarbox.web.box_config import BoxConfig
from sonarbox.web.calibrated import Calibrated, part_of
from sonarbox.web.page_cures import on_the_page, parts_to_calibrate
from sonarbox.web.setup_state import SetupCheck, SetupNote, SetupPrompt, SetupState

T = TypeVar("T")
#: The box goes back to its game this long after the page last asked. A phone's screen may sleep.
LEASE_SECONDS = 300.0
log = logging.getLogger("sonarbox")

OLD_PROMPT = Reason("old-prompt", "That question has been answered already.")


class SetupRun:
    """One run of the doctor or of calibration, for which the box is lent."""

    def __init__(
        self,
        runner: AsyncRunner,
        config: BoxConfig,
        calibrated: Calibrated,
        parts: list[str],
        done: Callable[[], None],
    ) -> None:
        """Begin: calibrate these parts, or with none, run the doctor."""
        self._steps = steps_for(parts, config.current)
        self._runtime, self._config = runner.runtime, config
        self._state = SetupState(
            task="calibrate" if parts else "doctor",
            parts=parts,
            running=True,
            prompt=None,
            notes=[],
            checks=[],
            error=None,
            stopped=False,
            left=[],
        )
        self._calibrated = calibrated
        all_pins = config.current.servo_names if "pins" in parts else ()
        self._unfinished = {*parts, *all_pins} - {"pins"}
        self._prompts = 0
        config.begin_run()
        self._borrower = Borrower(
            runner.runtime, config.hardware, SET_UP, LEASE_SECONDS, self._show
        )
        self._task = runner.spawn(self._run(done))

    @property
    def running(self) -> bool:
        return self._state.running

    def state(self) -> SetupState:
        """What the page shows. Asking keeps the run alive."""
        self._borrower.renew()
        return self._state

    def answer(self, serial: int, text: str) -> None:
        """Answer the open prompt. A doubled tap must not answer the next one too."""
        state = self._state
        if state.prompt is None or state.prompt.serial != serial:
            raise Refusal(OLD_PROMPT)
        state.prompt, state.notes = None, []
        self._borrower.person.answer(text)

    async def stop(self) -> None:
        """End the run, and give the game its box back. What was saved stays saved."""
        self._borrower.give_back()
        await asyncio.shield(self._task)

    async def _run(self, done: Callable[[], None]) -> None:
        state = self._state
        try:
            await (self._calibrate() if self._steps else self._doctor())
        except Recalled:
            state.stopped = True
        except Halt as halt:
            self._tell(halt)
        except (BadInput, DiskError) as error:
            state.error = str(error)
        except Exception:
            log.exception("Set-up has failed.")
            state.error = "Set-up has failed. The service's log has the error."
        if self._steps:
            state.left = self._calibrated.left(self._config.current, self._unfinished)
        state.prompt, state.notes, state.running = None, [], False
        if not self._runtime.stopping:
            self._borrower.give_back()
            self._config.apply()
            done()

    async def _doctor(self) -> None:
        config = self._config
        host = await asyncio.to_thread(config.hardware.check_host, config.current)
        for check in host:
            self._found(check)
        if any(check.failed for check in host):
            self._found(unchecked("the box", "It comes once the host is mended."))
            return
        async for check in self._each(examine(self._borrower.rig)):
            self._found(check)

    async def _calibrate(self) -> None:
        rig = self._borrower.rig
        for _, step in self._steps:
            # Each step begins from what the steps before it have found.
            self._config.apply()
            await self._borrower.do(rig.open)
            try:
                async for changes in self._each(step(rig)):
                    await self._save(changes)
            except Unfinished as unfinished:
                self._tell(unfinished)
                self._unfinished.update(unfinished.parts)

    async def _save(self, changes: Changes) -> None:
        await asyncio.to_thread(self._config.save, changes)
        self._calibrated.note(changes)
        self._unfinished.difference_update(map(part_of, changes))

    def _tell(self, halt: Halt) -> None:
        sentences = (self._state.error, str(halt), on_the_page(halt.cure))
        self._state.error = " ".join(filter(None, sentences))

    async def _each(self, results: Iterator[T]) -> AsyncIterator[T]:
        """The results of a generator that works the rig."""
        while (result := await self._borrower.do(lambda: next(results, None))) is not None:
            yield result

    def _found(self, check: Check) -> None:
        cure, parts = on_the_page(check.cure), parts_to_calibrate(check.cure, self._config.current)
        self._state.checks.append(SetupCheck(check.name, check.verdict, check.message, cure, parts))

    def _show(self, prompt: Prompt) -> None:
        state = self._state
        if prompt.kind != "note":
            self._prompts += 1
            state.prompt = SetupPrompt(*prompt, serial=self._prompts)
        elif prompt.about != ("keys",):
            state.notes = [*state.notes[-1:], SetupNote(*prompt)]
