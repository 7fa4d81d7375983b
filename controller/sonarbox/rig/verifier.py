"""The runs of `verify`: the parts, the rules, scenarios and a soak."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

from msgspec.structs import replace

from sonarbox.rig import soak
from sonarbox.rig.checks import Check, Run, Verdict
from sonarbox.rig.diagnosis import Diagnosis, failures, judge_all, sensitivity
from sonarbox.rig.diagnosis.pins import STRIKE, follow_up, silences, top_up
from sonarbox.rig.diagnosis.travel import lengths
from sonarbox.rig.hands import INPUTS
from sonarbox.rig.parts import TOPICS, Topic, fitted_parts
from sonarbox.rig.play import Mismatch, NotChecked, Play
from sonarbox.rig.recorder import sensed_pulls
from sonarbox.rig.require import unmet
from sonarbox.rig.rig import Halt, Rig
from sonarbox.rig.suite import Stories, Story, Suite

#: The groups of checks that need real pulls and the strike sensor.
_BY_EAR = ("hearing", "reefs", "soak")


class Verifier:
    """Runs checks on a rig, one after another, and collects them in `run`."""

    def __init__(self, rig: Rig, run: Run) -> None:
        self.rig = rig
        self.run = run
        #: Is given checks as they are made.
        self.on_checks: Callable[[list[Check]], None] = lambda _: None
        #: Is given word of progress.
        self.say: Callable[[str], None] = lambda _: None
        self._diagnosis = Diagnosis(rig)

    @contextmanager
    def halting(self) -> Iterator[None]:
        """Turn a `Halt` into a failed check, since a run cut short has proved too little."""
        try:
            yield
        except Halt as halt:
            self._add([Check("run", "the whole run", "failed", str(halt), halt.cure)])

    def parts(self, topics: Collection[Topic] = TOPICS) -> None:
        """Check each fitted part that these topics name."""
        stages = self._diagnosis.stages(topics)
        with self._surveying(), self.rig.lent():
            for number, (title, survey) in enumerate(stages, 1):
                self.say(f"Checking {title} ({number} of {len(stages)})")
                self._add(survey())

    def after_parts(self, group: str, stories: Stories) -> None:
        """Play these stories, unless a part has failed: they would only fail for its sake."""
        if self._part_failed():
            reason = "A part has to be mended first."
            self._add([Check(group, name, "not checked", reason) for name, _ in stories])
        else:
            self._stories(group, stories)

    def built_in(self, suite: Suite, only: Collection[Topic] = ()) -> None:
        """Check the parts, and then play the suite's stories. What needs real pulls comes first."""
        run, sources, topics = self.run, self.rig.sources, only or TOPICS
        run.built_in = True
        run.scope = (
            f"only {' and '.join(only)}" if only else "the parts, the rules and the readouts"
        )
        self.parts(topics)
        self.after_parts("hearing", suite.get("hearing", ()))
        self._pull_more(top_up)
        was_attended = sources.attended
        sources.parts_checked()
        if was_attended and not sources.attended and not self._part_failed():
            self.say("Your part is done. Leave the lid shut and the map empty until the verdict.")
        for group, stories in suite.items():
            if group != "hearing":
                self.after_parts(group, stories)
        self._pull_more(follow_up)
        if only:
            why = "--only checks a part of the box, so it signs nothing off."
            self._add([Check("left out", "the rest", "not checked", why, waived=True)])

    def scenarios(self, stories: Stories) -> None:
        """Play a tester's own scenarios, with no check of the parts before them."""
        self.rig.sources.parts_checked()
        self.run.scope = f"{len(stories)} scenario{'s' * (len(stories) != 1)}"
        self._stories("scenarios", stories)
        self._add([Check("parts", name, "not checked", why) for name, why in self._unproven()])

    def soak(self, seconds: float) -> None:
        """Pull past random reefs for this long, and check the parts by those pulls."""
        if not self._pins_are_heard():
            self._add([Check("soak", "soak", "not checked", "The pins cannot be heard.")])
            return
        with self._soaking(every_part=True):
            soak.soak(self.rig, seconds, self.say)

    def soak_scenarios(self, seconds: float, stories: Stories) -> None:
        """Play a tester's scenarios round after round, for this long or until one fails."""
        rig, rounds = self.rig, 0
        if self.run.count("failed") or not rig.recorder.seen:
            why = "A scenario has failed." if self.run.count("failed") else "No step uses the box."
            self._add([Check("soak", "soak", "not checked", why)])
            return
        with self._soaking(every_part=False):
            for _ in soak.laps(rig, seconds, self.say):
                rounds += 1
                for name, story in stories:
                    check = self.examine("scenarios", f"soak, round {rounds}: {name}", story)
                    if check.verdict != "passed":
                        self._add([check])
                        return
            self._add([Check("soak", f"soak of {rounds} rounds of the scenarios")])

    def conclude(self, required: Collection[str] = ()) -> None:
        """Judge the parts by every act of the run, and note what was required in vain."""
        run, seen = self.run, self.rig.recorder.seen
        parts = self._judge_again()
        run.sensitivity = sensitivity(seen, run.config)
        self._add(list(unmet(required, run, parts)))

    def examine(self, group: str, name: str, story: Story, play: Play | None = None) -> Check:
        """Play a story. Only then measure again what was doubtful, since that depends on the reef.

        `play` is one that is under way already.
        """
        play = play or Play(self.rig)
        verdict: Verdict = "passed"
        problem, began = "", self.rig.box.clock.now()
        try:
            story(play)
        except Mismatch as mismatch:
            verdict, problem = "failed", str(mismatch)
        except NotChecked as reason:
            verdict, problem = "not checked", str(reason)
        except Halt:
            raise
        except Exception as error:
            # A broken rule may raise anything, and the other checks and the reports are still due.
            where = extract_tb(error.__traceback__)[-1]
            verdict = "failed"
            problem = f"{error!r} was raised in {Path(where.filename).name}, line {where.lineno}."
        pulls = sensed_pulls(play.seen)
        faults = self._faults_behind(play)
        return Check(
            group,
            name,
            "failed" if faults else verdict,
            " ".join(fault.message for fault in faults) or problem,
            " ".join(dict.fromkeys(fault.cure for fault in faults)),
            (*play.measurements, *lengths(pulls, self.rig.box.config.cord), *silences(pulls)),
            faults=tuple(faults),
            steps=tuple(play.steps),
            seconds=self.rig.box.clock.now() - began,
            evidence=("sent",) if play.has_read_leds else (),
            settings=play.settings if group == "scenarios" else None,
        )

    def _judge_again(self) -> list[Check]:
        """A part that fails only now and then gets through its own tests, but not through all."""
        run = self.run
        parts = judge_all(self.rig.recorder.seen, run.config)
        if self._part_failed():
            return parts
        places = {check.name: n for n, check in enumerate(run.checks) if not check.played}
        for check in parts:
            if check.name in places and check.verdict != "not checked":
                old, run.checks[places[check.name]] = run.checks[places[check.name]], check
                self.on_checks([check] if check.verdict != old.verdict else [])
            elif check.failed:
                self._add([check])
        return parts

    def _pull_more(self, pull: Callable[[Rig], None]) -> None:
        if self._pins_are_heard() and not self._part_failed():
            with self._surveying():
                pull(self.rig)
            self._judge_again()

    def _pins_are_heard(self) -> bool:
        heard = any(check.name == STRIKE and check.verdict == "passed" for check in self.run.checks)
        return heard and not self.rig.sources.injected("cord")

    @contextmanager
    def _surveying(self) -> Iterator[None]:
        """Add what is recorded in the block to the run's survey, however it ends."""
        first = len(self.rig.recorder.seen)
        try:
            yield
        finally:
            self.run.survey += self.rig.recorder.seen[first:]

    def _part_failed(self) -> bool:
        return any(one.faults or (one.failed and not one.played) for one in self.run.checks)

    @contextmanager
    def _soaking(self, *, every_part: bool) -> Iterator[None]:
        """Report on the pulls of the block, however it ends. Scenarios need not use every part."""
        first = len(self.rig.recorder.seen)
        try:
            yield
        finally:
            found = soak.judge(self.rig.recorder.seen[first:], self.run.config)
            self._add([one for one in found if every_part or one.verdict != "not checked"])

    def _faults_behind(self, play: Play) -> list[Check]:
        play.end()
        faults = failures(self._diagnosis.explain(play.seen, play.missing))
        play.log_rest("after the last step: doubtful measurements, made again")
        return faults

    def _stories(self, group: str, stories: Stories) -> None:
        for name, story in stories:
            self._add([self.examine(group, name, story)])

    def _unproven(self) -> Iterator[tuple[str, str]]:
        """What the scenarios used, though they could prove nothing of it."""
        rig = self.rig
        if not rig.recorder.seen:
            return
        fitted = rig.box.config.fitted
        if not fitted.strike:
            yield "pins", "No strike sensor is fitted."
        if not fitted.markers:
            yield "marker sensors", "No marker sensors are fitted."
        for name in INPUTS:
            if rig.sources.injected(name):
                yield "cord and pins" if name == "cord" else name, "Its input was injected."

    def _add(self, checks: list[Check]) -> None:
        checks = [replace(one, waived=True) if self._was_injected(one) else one for one in checks]
        self.run.checks += checks
        self.on_checks(checks)

    def _was_injected(self, check: Check) -> bool:
        """Whether it is `--inject` that has kept a check from being made."""
        if check.verdict != "not checked":
            return False
        sources, part = self.rig.sources, fitted_parts(self.run.config).get(check.name)
        needs = "cord" if check.group in _BY_EAR else part.needs if part else None
        if needs == "eyes":
            return not sources.attended
        return needs is not None and sources.injected(needs)
