"""The top of the HTML report, which prints as one page however much has failed."""

from typing import get_args

from sonarbox.rig.checks import Check, Evidence, Run
from sonarbox.rig.parts import fitted_parts
from sonarbox.rig.reports import words
from sonarbox.rig.reports.markup import overall, table, tag, text

#: On paper there is room for this many faults and gaps, of this many characters each.
_MOST_NOTES, _LONGEST_NOTE = 3, 200
_KEY = (
    "Sensed: by the box's own sensors. Seen: by the operator's eyes. Injected: made-up input took "
    "the place of a sensor's. Sent: read from the commands to the LEDs."
)
_MODEL = "This run was on the model of the box. It proves nothing of real hardware."


def certificate(run: Run) -> str:
    verdict, serial = run.verdict, run.label.serial
    box = f'<p class="serial">Box {text(serial)}</p>' if serial else ""
    facts = table((), ([text(name), text(line or "—")] for name, line in words.facts(run).items()))
    model = f'<p class="gap"><b>{_MODEL}</b></p>' if run.on_model else ""
    return f"""<article class="certificate">
<header class="{verdict}"><h1>Verification: {verdict}</h1>{box}
<p>Of {run.subject}.</p><p>{run.summary}</p></header>
{_notes(run)}{model}
<div class="beside"><section class="facts"><h2>The run</h2>{facts}</section>
<section class="results"><h2>The checks</h2>{_results(run)}</section></div>
<p class="note">{_KEY}</p>
<p class="signature on-paper"><span>Signed</span><span>Date</span></p></article>"""


def _results(run: Run) -> str:
    """One line for each kind of part, and for each group of games."""
    parts = fitted_parts(run.config)
    kinds: dict[str, list[Check]] = {}
    for check in run.checks:
        part = None if check.played else parts.get(check.name)
        kind = part.name if part else words.GROUPS.get(check.group, check.group)
        kinds.setdefault(kind, []).append(check)

    def row(kind: str, checks: list[Check]) -> list[str]:
        verdict = overall(checks)
        alike = sum(check.verdict == verdict for check in checks)
        count = f" {alike} of {len(checks)}" if checks[1:] else ""
        found = {how for check in checks for how in check.known_by}
        evidence = ", ".join(how for how in get_args(Evidence) if how in found)
        return [text(kind), tag(verdict) + count, evidence]

    return table(("Checked", "Outcome", "Evidence"), (row(*kind) for kind in kinds.items()))


def _notes(run: Run) -> str:
    """Each fault with its cure, and then what was not checked, by its reason."""
    faults: dict[tuple[str, str], list[str]] = {}
    gaps: dict[str, list[str]] = {}
    for check in run.checks:
        for fault in check.faults or ([check] if check.failed else []):
            faults.setdefault((fault.message, fault.cure), []).append(check.name)
        if check.verdict == "not checked":
            gaps.setdefault(check.message, []).append(check.name.partition(": ")[0])
    notes = [
        f'<p class="fault"><b>{_short(message)}</b> {text(cure)}<br>'
        f"<small>Failed: {_first_of(names)}</small></p>"
        for (message, cure), names in faults.items()
    ]
    notes += [
        f'<p class="gap"><b>Not checked: {_first_of(names)}.</b> {_short(why)}</p>'
        for why, names in gaps.items()
    ]
    first, rest = "".join(notes[:_MOST_NOTES]), notes[_MOST_NOTES:]
    if not rest:
        return first
    more = f'<p class="on-paper">The next pages have {len(rest)} more.</p>'
    return f'{first}<div class="on-screen">{"".join(rest)}</div>{more}'


def _first_of(names: list[str]) -> str:
    return _short(names[0]) + (f" and {len(names) - 1} more" if names[1:] else "")


def _short(long: str) -> str:
    return text(long if len(long) <= _LONGEST_NOTE else f"{long[:_LONGEST_NOTE]}…")
