import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING

import click

from sonarbox.cli._reports import (
    label_options,
    prepare,
    prompt,
    report_options,
    say_label,
    write_reports,
)
from sonarbox.cli.options import box_options, fault_option, load_config

if TYPE_CHECKING:
    from sonarbox.box.config import BoxKind
    from sonarbox.rig.checks import Check, Verdict
    from sonarbox.rig.rig import Rig

_COLOURS: "dict[Verdict, str | None]" = {
    "passed": "green",
    "warning": "yellow",
    "failed": "red",
    "not checked": None,
}
_MARGIN = " " * 13


@click.command("doctor")
@label_options
@report_options("json")
@fault_option
@box_options
def command(
    serial: str,
    operator: str,
    json: Path | None,
    faults: tuple[str, ...],
    box: "BoxKind | None",
    mock: bool,
    config_file: Path | None,
    data: Path | None,
) -> None:
    """Test the host, the wiring and each part, and say how to mend what fails."""
    from sonarbox.assembly.rig import open_rig
    from sonarbox.rig.checks import Label, Run

    config, label = load_config(box, config_file, data), Label(serial, operator)
    prepare(label, json=json)
    with open_rig(config, mock=mock, faults=faults, guided=True, show=prompt) as rig:
        run = Run(config, {}, on_model=rig.on_model, scope="the host and the parts", label=label)
        say_label(run)
        for check in _checks(rig, mock=mock):
            _print(check)
            run.checks.append(check)
    counts = (f"{run.count(kind)} {_word(kind)}" for kind in _COLOURS if run.count(kind))
    click.echo(f"\n{', '.join(counts)}.")
    write_reports(run, json=json)
    sys.exit(0 if run.is_acceptable else 1)


def _checks(rig: "Rig", *, mock: bool) -> Iterator["Check"]:
    from sonarbox.assembly import check_host
    from sonarbox.assembly.rig import attended
    from sonarbox.rig.checks import unchecked
    from sonarbox.rig.doctor import examine

    yield from (host := check_host(rig.box.config, mock=mock))
    if any(check.failed for check in host):
        yield unchecked("the box", "It comes once the host is mended.")
    else:
        yield from examine(rig, attended=attended(rig))


def _word(verdict: str) -> str:
    return "ok" if verdict == "passed" else verdict


def _print(check: "Check") -> None:
    # Only a terminal gets wrapped lines, so that a script finds each result on one.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize

    def wrapped(text: str) -> str:
        lines = fill(
            text, width, initial_indent=_MARGIN, subsequent_indent=_MARGIN, break_on_hyphens=False
        )
        return lines.lstrip()

    verdict = click.style(_word(check.verdict).ljust(len(_MARGIN)), fg=_COLOURS[check.verdict])
    click.echo(verdict + wrapped(f"{check.name}: {check.message or 'It works.'}"))
    if check.cure:
        click.echo(_MARGIN + wrapped(f"Cure: {check.cure}"))
