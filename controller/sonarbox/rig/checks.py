"""The results of checks. The doctor, the terminal, JUnit and the HTML report all show these."""

import platform
from datetime import UTC, datetime
from typing import Literal, get_args

from msgspec import Struct, field

from sonarbox.box.config import Config
from sonarbox.rig.recorder import Observation
from sonarbox.rules.action import Schema
from sonarbox.version import VERSION

#: Of one check. A whole `Run` has a verdict of its own.
Verdict = Literal["passed", "warning", "failed", "not checked"]
#: How a check knows: from a sensor, from a person's eyes, from made-up input, or from the commands
#: that went to the LEDs.
Evidence = Literal["sensed", "seen", "injected", "sent"]


class Measurement(Struct, frozen=True):
    """A measured value, with the limits that it should keep."""

    name: str
    value: float
    unit: str = ""
    low: float | None = None
    high: float | None = None

    @property
    def within(self) -> bool:
        return (self.low is None or self.low <= self.value) and (
            self.high is None or self.value <= self.high
        )


class StepLog(Struct, frozen=True):
    """One step of a check, with what the box sensed of it."""

    label: str
    seen: tuple[Observation, ...] = ()
    problem: str = ""


class Check(Struct, frozen=True):
    """The result of one check: of the host, of a part, of a rule or of a scenario."""

    group: str
    name: str
    verdict: Verdict = "passed"
    #: Why it failed or was not checked. Of a fault, it names the part and no healthy one.
    message: str = ""
    cure: str = ""
    measurements: tuple[Measurement, ...] = ()
    #: The slot that it is about.
    slot: str = ""
    #: The failed checks of parts that explain a failed scenario.
    faults: tuple["Check", ...] = ()
    steps: tuple[StepLog, ...] = ()
    #: On the box's clock.
    seconds: float = 0
    evidence: tuple[Evidence, ...] = ()
    #: The settings that a scenario was played with.
    settings: Schema | None = None
    #: It was not checked because `--inject` or `--only` asked for that.
    waived: bool = False

    @property
    def failed(self) -> bool:
        return self.verdict == "failed"

    @property
    def known_by(self) -> list[Evidence]:
        """All the evidence of this check. Rules that were played away from the box have none."""
        found = {*self.evidence}
        for seen in (seen for step in self.steps for seen in step.seen):
            found.add("injected" if seen.by == "injected" else "sensed")
        is_of_a_part = not self.played and self.group not in ("run", "required", "left out")
        if is_of_a_part and not found and self.verdict != "not checked":
            found.add("sensed")
        return [kind for kind in get_args(Evidence) if kind in found]

    @property
    def played(self) -> bool:
        """Whether it is of a game that was played, and not of a part."""
        return self.group in ("rules", "hearing", "readouts", "reefs", "scenarios")


def passed(part: str, message: str = "") -> Check:
    """The check of a part that works."""
    return Check("parts", part, "passed", message)


def warning(part: str, message: str, cure: str) -> Check:
    """The check of a part that may give trouble. Only the doctor warns."""
    return Check("parts", part, "warning", message, cure)


def failed(part: str, message: str, cure: str) -> Check:
    """The check of a part that is at fault."""
    return Check("parts", part, "failed", message, cure)


def unchecked(part: str, why: str) -> Check:
    """The check of a part of which nothing is known."""
    return Check("parts", part, "not checked", why)


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """One rule of a game, and the names of the checks that cover it."""

    game: str
    kind: Literal["published", "house"]
    text: str
    checks: tuple[str, ...]


class Label(Struct, frozen=True):
    """Which box a run is of, and who makes it, as the tester has typed them."""

    serial: str = ""
    operator: str = ""


def now() -> datetime:
    """The time of day as a record has it: in UTC, to the second."""
    return datetime.now(UTC).replace(microsecond=0)


class Run(Struct):
    """All that one run of `verify`, `doctor` or `replay` has found."""

    config: Config
    #: What it was tested with, as labelled lines.
    identity: dict[str, str]
    checks: list[Check] = field(default_factory=list)
    #: All that was done to check the parts.
    survey: list[Observation] = field(default_factory=list)
    rules: tuple[Rule, ...] = ()
    #: Whether the driver ran on the model of the box. None if a trace does not say.
    on_model: bool | None = None
    #: What the run set out to check.
    scope: str = "the parts and the rules"
    #: What rate of misses of a pin the run could have seen.
    sensitivity: str = ""
    label: Label = Label()
    started: datetime = field(default_factory=now)
    version: str = VERSION
    host: str = field(default_factory=platform.node)
    #: Whether the config's house rules held, wherever a scenario named no setting.
    house_rules: bool = False
    #: Whether it is of the built-in suite, which has to check all that it was not asked to skip.
    built_in: bool = False

    def count(self, verdict: Verdict) -> int:
        return sum(check.verdict == verdict for check in self.checks)

    @property
    def verdict(self) -> Literal["passed", "incomplete", "failed"]:
        """Passed only if there were checks, and each of them was made and has passed."""
        if self.count("failed"):
            return "failed"
        return "passed" if 0 < self.count("passed") == len(self.checks) else "incomplete"

    @property
    def is_acceptable(self) -> bool:
        """Whether nothing has failed, and nothing is missing that had to be checked."""
        left = [one for one in self.checks if one.verdict == "not checked" and not one.waived]
        due = [one for one in left if self.built_in or one.group == "required"]
        return self.verdict != "failed" and not due

    @property
    def subject(self) -> str:
        """What the verdict is about: the scope, the driver and its hardware."""
        hardware = {True: "on the model", False: "on real hardware", None: "on unknown hardware"}
        return f"{self.scope}, with the {self.config.box} driver {hardware[self.on_model]}"

    @property
    def verdict_line(self) -> str:
        return f"Verdict: {self.verdict} ({self.subject})"

    @property
    def summary(self) -> str:
        verdicts: tuple[Verdict, ...] = ("passed", "failed", "not checked")
        return ", ".join(f"{self.count(verdict)} {verdict}" for verdict in verdicts)
