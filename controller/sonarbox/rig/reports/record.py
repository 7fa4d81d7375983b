"""The record of a run, as JSON for a program."""

from datetime import datetime
from typing import Any

from msgspec import Struct, json, to_builtins

from sonarbox.rig.checks import Check, Evidence, Measurement, Run
from sonarbox.rig.parts import not_fitted
from sonarbox.rig.reports.text import printable
from sonarbox.rig.reports.unfinished import RECORD_FORMAT, RECORD_KIND
from sonarbox.rig.reports.words import changed_rules


class RecordedCheck(Struct):
    """One check. The doctor's warning is no proof, so its outcome is "not checked"."""

    name: str
    group: str
    outcome: str
    evidence: list[Evidence]
    message: str
    cure: str
    measurements: list[Measurement]
    #: The settings that a tester's scenario was played with.
    rules: dict[str, Any] | None


class Record(Struct):
    """Which box was tested, by whom and when, and all that was found."""

    kind: str
    format: int
    serial: str
    operator: str
    verdict: str
    started: datetime
    version: str
    host: str
    #: Whether the driver ran on the model. None if a trace does not say.
    model: bool | None
    driver: str
    layout: str
    not_fitted: list[str]
    scope: str
    #: The house rules that were used, as far as they differ from the plain game's.
    rules: dict[str, Any]
    sensitivity: str
    checks: list[RecordedCheck]


def record(run: Run) -> str:
    made = Record(
        kind=RECORD_KIND,
        format=RECORD_FORMAT,
        serial=run.label.serial,
        operator=run.label.operator,
        verdict=run.verdict,
        started=run.started,
        version=run.version,
        host=run.host,
        model=run.on_model,
        driver=run.config.box,
        layout=run.config.layout,
        not_fitted=not_fitted(run.config),
        scope=run.scope,
        rules=changed_rules(run.config.rules) if run.house_rules else {},
        sensitivity=run.sensitivity,
        checks=[*map(_check, run.checks)],
    )
    return json.format(json.encode(made), indent=2).decode() + "\n"


def _check(check: Check) -> RecordedCheck:
    return RecordedCheck(
        name=printable(check.name),
        group=check.group,
        outcome="not checked" if check.verdict == "warning" else check.verdict,
        evidence=check.known_by,
        message=printable(check.message),
        cure=check.cure,
        measurements=[one for owner in (check, *check.faults) for one in owner.measurements],
        rules=to_builtins(check.settings),
    )
