"""What was seen and measured, in the words that all reports share."""

import json
from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from sonarbox.rig.checks import Check, Measurement, Run
from sonarbox.rig.parts import not_fitted
from sonarbox.rig.recorder import Observation, PullResult, Reading, Sighting
from sonarbox.rules.action import Schema
from sonarbox.rules.house_rules import HouseRules
from sonarbox.rules.reef import pattern

#: The groups of checks whose own name would puzzle a reader.
GROUPS = {
    "hearing": "rules by ear",
    "reefs": "standard reefs",
    "run": "the whole run",
    "left out": "the rest",
}
_HANDS = {"model": "the model's hands", "winch": "the winch", "person": "a person"}
_LAYOUTS = {"full": "full box", "lane": "lane"}


def facts(run: Run) -> dict[str, str]:
    """What was tested, by whom, with what and how closely, as labelled lines."""
    lines = {
        "Serial": run.label.serial,
        "Operator": run.label.operator,
        "Begun": f"{run.started:%Y-%m-%d %H:%M:%S} UTC",
        "Layout": _LAYOUTS[run.config.layout],
        "Not fitted": ", ".join(not_fitted(run.config)) or "nothing",
        "House rules": house_rules(run.config.rules, used=run.house_rules, hint=_why_not(run)),
        **run.identity,
        "Software": f"sonarbox {run.version}",
    }
    return {**lines, "Sensitivity": run.sensitivity} if run.sensitivity else lines


def _why_not(run: Run) -> str:
    """What to say of house rules that were not used. A replay plays no game."""
    if run.built_in:
        return "The built-in suite sets its own."
    return "Add --house-rules to use them." if any(one.played for one in run.checks) else ""


def changed_rules(settings: Schema) -> dict[str, Any]:
    """The settings that differ from the plain game's."""
    plain = asdict(type(settings)())
    return {name: value for name, value in asdict(settings).items() if value != plain[name]}


def rules(settings: Schema) -> str:
    """Those settings as a file has them, or that there are none."""
    changed = changed_rules(settings).items()
    written = (f"{name} = {json.dumps(value).removesuffix('.0')}" for name, value in changed)
    return ", ".join(written) or "the plain game's"


def house_rules(house: HouseRules, *, used: bool, hint: str) -> str:
    """Whether a config's house rules were used, and which they are. `hint` is for unused ones."""
    if used:
        return rules(house)
    return f"not used ({rules(house)}). {hint}".strip() if changed_rules(house) else "none"


def source(seen: Observation) -> str:
    """Whether something was injected, sensed or seen, and by whom."""
    if isinstance(seen, Sighting):
        return "seen, by a person" if seen.by == "person" else "seen, by the model's eyes"
    return "injected" if seen.by == "injected" else f"sensed, by {_HANDS[seen.by]}"


def told(seen: Observation) -> str:
    """One line on a pull, a reading or a look."""
    if isinstance(seen, Sighting):
        return _sighting(seen)
    return _pull(seen) if isinstance(seen, PullResult) else _reading(seen)


def limits(measurement: Measurement) -> str:
    low, high = measurement.low, measurement.high
    if low is not None and high is not None:
        return f"{low:g} to {high:g}"
    return f"at least {low:g}" if low is not None else "" if high is None else f"at most {high:g}"


def value(measurement: Measurement) -> str:
    return f"{measurement.value:g} {measurement.unit}".strip()


def measured(measurement: Measurement) -> str:
    return f"{measurement.name}: {value(measurement)} ({limits(measurement)})"


def injected(check: Check) -> list[str]:
    """The inputs that were injected in a check."""
    made_up = (seen for entry in check.steps for seen in entry.seen if seen.by == "injected")
    return sorted({"cord" if isinstance(seen, PullResult) else seen.part for seen in made_up})


def log(check: Check) -> Iterator[str]:
    """The lines of a check's measurements and steps."""
    if check.settings:
        yield f"rules: {rules(check.settings)}"
    for owner in (check, *check.faults):
        yield from map(measured, owner.measurements)
    for entry in check.steps:
        yield entry.label + (f": {entry.problem}" if entry.problem else "")
        yield from (f"    {told(seen)} [{source(seen)}]" for seen in entry.seen)


def _pull(pull: PullResult) -> str:
    words = f"pull past {pattern(pull.pins)}"
    if not pull.has_encoder:
        return words
    words += f", {pull.travel} counts"
    if not pull.heard:
        return f"{words}, no slot could be judged"
    odd = [f"{slot} {'rang' if pull.heard[slot] else 'was silent'}" for slot in pull.surprises]
    if unclear := [slot for slot in pull.passed if slot not in pull.heard]:
        odd.append(f"{len(unclear)} too fast to tell")
    return f"{words}, {len(pull.rings)} rings" + (f"; {', '.join(odd)}" if odd else "")


def _sighting(look: Sighting) -> str:
    shown = f"pins up: {look.shown or 'none'}" if look.part == "pins" else f"LEDs: {look.shown}"
    return shown + (f"; wrong: {', '.join(look.odd)}" if look.odd else "")


def _reading(reading: Reading) -> str:
    agrees = reading.asked == reading.felt
    if reading.part == "markers":
        asked, felt = (" ".join(sorted(slots)) or "none" for slots in (reading.asked, reading.felt))
        return f"markers {asked}" + ("" if agrees else f"; the box felt {felt}")
    deed = f"{reading.part.upper()} pressed"
    if reading.part == "lid":
        deed = "lid shut" if reading.asked else "lid lifted"
    return deed + ("" if agrees else "; the box did not feel it")
