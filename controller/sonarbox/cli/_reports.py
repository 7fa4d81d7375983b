"""The report files and lines that the rig's commands share."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from sonarbox.cli._outputs import beginning_has, check_output, writing
from sonarbox.cli.options import F
from sonarbox.rig.reports.unfinished import RECORD_KIND, UNFINISHED
from sonarbox.rules.errors import BadInput
from sonarbox.system.atomic import replacing

if TYPE_CHECKING:
    from sonarbox.rig.checks import Check, Label, Run
    from sonarbox.rig.operator import Prompt

FILE = click.Path(dir_okay=False, path_type=Path)
_COLOURS = {"passed": "green", "failed": "red", "not checked": "yellow", "incomplete": "yellow"}


_IS_REPORT = {
    "junit": beginning_has(b"<testsuites ", b'name="sonarbox verify"'),
    "html": beginning_has(b"<!doctype html>", b"<title>sonarbox verify"),
    "json": beginning_has(f'"kind": "{RECORD_KIND}"'.encode()),
    "trace": beginning_has(b'"kind": "trace"'),
}
_KINDS = {"junit": "JUnit report", "html": "HTML report", "json": "record", "trace": "trace"}
_HELP = {
    "junit": "Write JUnit XML.",
    "html": "Write a certificate and a report to read.",
    "json": "Write the run's record.",
}
_LONGEST_LABEL = 200


def report_options(*kinds: str) -> Callable[[F], F]:
    """Adds an argument for each of these kinds of report: `junit`, `html` or `json`."""

    def add(command: F) -> F:
        for kind in reversed(kinds):
            option = click.option(
                f"--{kind}",
                type=FILE,
                metavar="FILE",
                help=_HELP[kind],
                is_eager=True,
                callback=_outdate,
            )
            command = option(command)
        return command

    return add


def label_options(command: F) -> F:
    """Adds the arguments `serial` and `operator`."""
    for name, help in (("operator", "Who tests the box."), ("serial", "Which box this is.")):
        option = click.option(f"--{name}", default="", metavar="TEXT", help=help, callback=_label)
        command = option(command)
    return command


def _label(ctx: click.Context, param: click.Parameter, text: str) -> str:
    if len(text) > _LONGEST_LABEL:
        raise click.BadParameter(f"it has {len(text)} characters. The most is {_LONGEST_LABEL}.")
    # Bytes that are no text in this locale could not be written to a report.
    return text.encode(errors="replace").decode()


def _outdate(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    """An earlier run's report must not stand for this one, even if this one never begins."""
    name = str(param.name)
    with suppress(OSError):
        if path and path.is_file() and _IS_REPORT[name](path):
            _write(path, UNFINISHED[name]("", ""))
    return path


def prepare(label: "Label", **outputs: Path | None) -> None:
    """Learn before a long run that its results can be kept, and that they replace nothing else."""
    named = {name: path for name, path in outputs.items() if path}
    # A device or a pipe, such as /dev/stdout, holds nothing that could be lost.
    files = {name: path for name, path in named.items() if not _is_stream(path)}
    places = [path.resolve() for path in files.values()]
    for name, path in files.items():
        check_output(path, f"{_KINDS[name]} of sonarbox", _IS_REPORT[name])
        if places.count(path.resolve()) > 1:
            raise BadInput(f"{path}: one output would destroy the other. Give each its own name.")
    for name, path in files.items():
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        if name in UNFINISHED:
            _write(path, UNFINISHED[name](label.serial, label.operator))


def _is_stream(path: Path) -> bool:
    with writing(path):
        return path.is_char_device() or path.is_fifo()


def _write(path: Path, report: str) -> None:
    with writing(path), path.open("wb") if _is_stream(path) else replacing(path.resolve()) as file:
        file.write(report.encode())


def say(text: str, *, err: bool = False) -> None:
    """Print a line. A closed pipe must not end a run with the pins up and no report."""
    try:
        click.echo(text, err=err)
    except OSError:
        return


def prompt(asked: "Prompt") -> None:
    """Put the rig's words before a person at the terminal."""
    hint = " (Enter, if the box does not notice)" if asked.kind == "act" else ""
    if asked.step:
        hint = " ({} of {})".format(*asked.step) + hint
    say(asked.text if asked.kind == "note" else click.style(f"> {asked.text}", bold=True) + hint)


def show(checks: "list[Check]", counter: str = "") -> None:
    """Print the results of these checks."""
    from sonarbox.rig.reports.terminal import label, lines

    for verdict, text in lines(checks, counter):
        say(click.style(label(verdict), fg=_COLOURS.get(verdict)) + text)


def say_label(run: "Run") -> None:
    """Print which box a run is of and who makes it, if the tester has said so."""
    from sonarbox.rig.reports.text import printable

    for name, text in (("Serial", run.label.serial), ("Operator", run.label.operator)):
        if text:
            say(printable(f"{name}: {text}"))


def write_reports(run: "Run", **reports: Path | None) -> None:
    """Write each report that has a path."""
    from sonarbox.rig.reports.junit import junit
    from sonarbox.rig.reports.page import page
    from sonarbox.rig.reports.record import record

    renderers = {"junit": junit, "html": page, "json": record}
    for kind, path in reports.items():
        if path:
            _write(path, renderers[kind](run))


def conclude(run: "Run", **reports: Path | None) -> NoReturn:
    """Print the verdict and the counts, write the reports, and exit with the run's status."""
    from sonarbox.rig.reports.words import facts

    for check in run.checks:
        if check.group == "run":
            say(f"Error: {check.message} {check.cure}".strip(), err=True)
    say_label(run)
    known = facts(run)
    say(f"Not fitted: {known['Not fitted']}")
    say(f"House rules: {known['House rules']}")
    if run.sensitivity:
        say(run.sensitivity)
    say(click.style(run.verdict_line, fg=_COLOURS[run.verdict], bold=True))
    say(run.summary)
    write_reports(run, **reports)
    sys.exit(0 if run.is_acceptable else 1)
