"""The report as one HTML file, with no script and nothing to fetch: a certificate, then details."""

from collections.abc import Iterable
from pathlib import Path

from sonarbox.box.config import Config
from sonarbox.rig.checks import Check, Rule, Run, StepLog
from sonarbox.rig.diagnosis.pins import hearings
from sonarbox.rig.recorder import Observation, PullResult, sensed_pulls, sightings
from sonarbox.rig.reports import words
from sonarbox.rig.reports.certificate import certificate
from sonarbox.rig.reports.markup import overall, table, tag, text
from sonarbox.rig.reports.plot import plot
from sonarbox.rules.reef import BELL_ORDER

_MARKS = {"passed": "✓", "failed": "✗", "not checked": "not checked"}
_LEGEND = (
    "In each plot the bell runs from home, on the left, to the end. A full dot is a pin that was "
    "commanded up, and a stroke is a pulse of the strike sensor. A slot is red if they disagree, "
    "and dashed if it could not be judged. One silence may be a miss, and the turns may click."
)


def page(run: Run) -> str:
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    title = ", ".join(filter(None, (run.verdict, run.label.serial)))
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>sonarbox verify: {text(title)}</title><style>{style}</style>
{certificate(run)}
<main><h2>The slots</h2>{_map(run)}
{_measurements(run)}{_steps(run)}{_rules(run)}{_calibration(run.config)}</main></html>
"""


def _of_parts(run: Run) -> list[Check]:
    """The checks of parts, with those that were made to explain a scenario."""
    own = [check for check in run.checks if not check.played]
    found = own + [fault for check in run.checks for fault in check.faults]
    return list({check.name: check for check in found}.values())


def _map(run: Run) -> str:
    logged = [seen for check in run.checks for entry in check.steps for seen in entry.seen]
    pulls, checks = sensed_pulls(run.survey + logged), _of_parts(run)
    for look in sightings(run.survey, "leds"):
        checks += [Check("parts", f"LED {slot}", "failed", slot=slot) for slot in look.odd]
    names = run.config.servo_names
    cells = (_cell(slot, [c for c in checks if c.slot == slot], pulls) for slot in names)
    note = "How often each slot rang, with its pin commanded up and down."
    legend = f'<p class="note">{note}</p>' if any(pull.heard for pull in pulls) else ""
    return f'<div class="map">{"".join(cells)}</div>{legend}'


def _cell(slot: str, checks: list[Check], pulls: list[PullResult]) -> str:
    lines = [f"<b>{slot}</b>"]
    for part in ("pin", "marker", "LED"):
        if own := [check for check in checks if part in check.name.split()]:
            lines.append(f"{part} {_MARKS[overall(own)]}")
    for name, up in (("up", True), ("down", False)):
        if rang := hearings(slot, pulls, up=up):
            lines.append(f"{name}: {sum(rang)} of {len(rang)}")
    return f'<div class="{overall(checks)}">{"<br>".join(lines)}</div>'


def _measurements(run: Run) -> str:
    def row(check: Check) -> list[str]:
        values = (
            f'<span class="{"" if one.within else "bad"}">{one.name}: {words.value(one)}</span>'
            for one in check.measurements
        )
        limits = "<br>".join(map(words.limits, check.measurements))
        news = [text(f"{check.message} {check.cure}")] if check.message else []
        found = "<br>".join([*values, *news])
        return [text(check.name), tag(check.verdict), found, limits]

    groups: dict[str, list[Check]] = {}
    for check in _of_parts(run):
        groups.setdefault(check.group, []).append(check)
    folds = "".join(
        _fold(
            f"{tag(overall(checks))} {group}",
            table(("Part", "Verdict", "Measured", "Limits"), map(row, checks)),
            opened=group == "parts" or overall(checks) == "failed",
        )
        for group, checks in groups.items()
    )
    return folds and f'<h2>Measurements</h2><div class="measurements">{folds}</div>'


def _measured(check: Check) -> str:
    rows = ([one.name, words.value(one), words.limits(one)] for one in check.measurements)
    return table(("Measured", "Value", "Limits"), rows) if check.measurements else ""


def _fold(summary: str, body: str, *, opened: bool = False) -> str:
    return f"<details{' open' * opened}><summary>{summary}</summary>{body}</details>\n"


def _steps(run: Run) -> str:
    first = next((check for check in run.checks if check.failed), None)
    folds = []
    if run.survey:
        body = _step_list([StepLog("", tuple(run.survey))], run.config)
        folds.append(
            _fold("All that was done to the parts", body, opened=bool(first and not first.steps))
        )
    for check in run.checks:
        if check.steps or check.played:
            made_up = tag("injected") if words.injected(check) else ""
            body = f'<p class="note">{text(check.message)}</p>' if check.message else ""
            if check.settings:
                body += f"<p>Rules: {text(words.rules(check.settings))}.</p>"
            body += _measured(check) + _step_list(check.steps, run.config)
            summary = f"{tag(check.verdict)} {text(check.name)} {made_up}"
            folds.append(_fold(summary, body, opened=check is first))
    legend = f'<p class="note">{_LEGEND}</p>' if run.config.layout == "full" else ""
    return f"<h2>Steps and pulls</h2>{legend}{''.join(folds)}" if folds else ""


def _step_list(steps: Iterable[StepLog], config: Config) -> str:
    def item(entry: StepLog) -> str:
        problem = entry.problem and f' <span class="bad">{text(entry.problem)}</span>'
        seen = "".join(_seen(one, config) for one in entry.seen)
        felt = f"<ul>{seen}</ul>" if seen else " <small>(no input of the box)</small>"
        return f"<li>{text(entry.label)}{problem}{felt}</li>\n"

    return f"<ul>{''.join(map(item, steps))}</ul>"


def _seen(seen: Observation, config: Config) -> str:
    source = tag("injected" if seen.by == "injected" else "sensed", words.source(seen))
    picture = ""
    if isinstance(seen, PullResult) and seen.has_encoder and seen.by != "injected":
        picture = plot(seen, config.cord)
    return f"<li>{text(words.told(seen))} {source}{picture}</li>"


def _rules(run: Run) -> str:
    checks = {check.name.partition(":")[0]: check for check in run.checks}

    def row(rule: Rule) -> list[str]:
        made = [checks.get(key, Check("rules", key, "not checked")) for key in rule.checks]
        return [
            text(rule.text),
            rule.game,
            rule.kind,
            ", ".join(rule.checks),
            tag(overall(made)) if made else tag("not fitted"),
        ]

    heads = ("Rule", "Game", "Kind", "Checks", "Verdict")
    return (
        f"<h2>Each rule and its checks</h2>{table(heads, map(row, run.rules))}" if run.rules else ""
    )


def _calibration(config: Config) -> str:
    def row(slot: str) -> list[str]:
        pin, at = config.pin(slot), config.cord.slots[BELL_ORDER.index(slot)]
        return [slot, *(f"{n:g}" for n in (config.channel(slot), pin.down, pin.half, pin.up, at))]

    heads = ("Slot", "Channel", "Down, µs", "Half, µs", "Up, µs", "Counts from home")
    rows = [*map(row, config.servo_names)]
    if config.layout == "lane":
        return f"<h2>Calibration</h2>{table(heads[:-1], (cells[:-1] for cells in rows))}"
    way = "backwards" if config.cord.reversed else "forwards"
    note = f"The end is at {config.cord.end:g} counts, and the encoder is wired {way}."
    return f"<h2>Calibration</h2><p>{note}</p>{table(heads, rows)}"
