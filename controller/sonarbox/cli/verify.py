import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sonarbox.cli._outputs import writing
from sonarbox.cli._reports import (
    FILE,
    conclude,
    label_options,
    prepare,
    prompt,
    report_options,
    say,
    show,
)
from sonarbox.cli.options import box_options, load_config
from sonarbox.system.signals import on_stop_signals

if TYPE_CHECKING:
    from sonarbox.box.config import BoxKind, Config
    from sonarbox.box.trace import Trace
    from sonarbox.rig.checks import Check
    from sonarbox.rig.parts import Topic
    from sonarbox.rig.suite import Stories
    from sonarbox.rules.house_rules import HouseRules

_TOPICS = ("pins", "cord", "markers", "switches", "leds", "rules")
_UNITS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}


def _duration(ctx: click.Context, param: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*(\d{1,6}(?:\.\d+)?)\s*(|s|m|min|h)\s*", text.lower())
    if not match or not float(match[1]):
        raise click.BadParameter(f"{text!r} is no length of time. Write it like 90s, 20m or 8h.")
    return float(match[1]) * _UNITS[match[2]]


@click.command("verify")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path))
@label_options
@report_options("junit", "html", "json")
@click.option("--trace", type=FILE, metavar="FILE", help="Write every command and event.")
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(_TOPICS, case_sensitive=False),
    help="Check just this again, as after a repair.",
)
@click.option(
    "--house-rules", is_flag=True, help="Use the config's [rules] where a scenario names none."
)
@click.option("--exhaustive", is_flag=True, help="Also set all 256 standard reefs.")
@click.option("--soak", metavar="TIME", callback=_duration, help="Then go on for this long: 20m.")
@click.option(
    "--require",
    multiple=True,
    type=click.Choice([*_TOPICS, "all", "hardware"], case_sensitive=False),
    help="Exit with 1 unless this was really checked. hardware: not on the model.",
)
@click.option(
    "--inject",
    multiple=True,
    type=click.Choice(["all", "rules", "cord", "markers", "lid", "buttons"], case_sensitive=False),
    help="Skip the person: always, once the parts are checked, or for one input.",
)
@click.option(
    "--fault",
    "faults",
    multiple=True,
    metavar="FAULT",
    help="Break a part of the mock hardware: pin-stuck-down:r2s3.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Of random reefs and mock noise.")
@box_options
def command(
    paths: tuple[Path, ...],
    serial: str,
    operator: str,
    junit: Path | None,
    html: Path | None,
    json: Path | None,
    trace: Path | None,
    only: "tuple[Topic, ...]",
    house_rules: bool,
    exhaustive: bool,
    soak: float | None,
    require: tuple[str, ...],
    inject: tuple[str, ...],
    faults: tuple[str, ...],
    seed: int,
    box: "BoxKind | None",
    mock: bool,
    config_file: Path | None,
    data: Path | None,
) -> None:
    """Play scenario files, or folders of them, through the box.

    With no path, check every part, rule and readout. To sign a box off in ten minutes, add
    --inject rules.
    """
    from sonarbox.assembly.rig import verifier
    from sonarbox.files.scenario import find_scenarios
    from sonarbox.rig import suite
    from sonarbox.rig.checks import Label

    if paths and exhaustive:
        raise click.UsageError("--exhaustive adds to the built-in suite. Give no PATH.")
    if paths and only:
        raise click.UsageError("--only picks from the built-in suite. Give no PATH.")
    config, label = load_config(box, config_file, data), Label(serial, operator)
    only = tuple(dict.fromkeys(only))
    if paths:
        house = config.rules if house_rules else None
        groups: suite.Suite = {"scenarios": _read(find_scenarios(list(paths)), house)}
    else:
        groups = suite.built_in(config, only, exhaustive=exhaustive)
    rules = () if paths else suite.rules(config)
    prepare(label, junit=junit, html=html, json=json, trace=trace)
    with ExitStack() as traces, ExitStack() as stack:
        tester = stack.enter_context(
            verifier(config, mock=mock, faults=faults, seed=seed, inject=inject, show=prompt)
        )
        tester.run.label, tester.run.rules, tester.say = label, rules, say
        tester.run.built_in, tester.run.house_rules = not paths, house_rules and bool(paths)
        tester.on_checks = _counting(sum(map(len, groups.values())))
        written = traces.enter_context(_tracing(trace, config)) if trace else None
        if written:
            written.note(0, "label", label)
        traces.enter_context(on_stop_signals(tester.rig.stop))
        try:
            with tester.halting():
                tester.rig.open(written)
                if paths:
                    tester.scenarios(groups["scenarios"])
                else:
                    tester.built_in(groups, only)
                if soak and paths:
                    tester.soak_scenarios(soak, groups["scenarios"])
                elif soak:
                    tester.soak(soak)
        finally:
            stack.close()
        tester.conclude(require)
        conclude(tester.run, junit=junit, html=html, json=json)


def _read(files: list[Path], house: "HouseRules | None") -> "Stories":
    from sonarbox.files.scenario import read_scenario
    from sonarbox.rig.suite import story

    scenarios = {path: read_scenario(path, house) for path in files}
    return [
        (f"{path}: {scenario.title}" if scenario.title else str(path), story(scenario))
        for path, scenario in scenarios.items()
    ]


def _counting(total: int) -> "Callable[[list[Check]], None]":
    done = 0

    def shown(checks: "list[Check]") -> None:
        nonlocal done
        played = len(checks) == 1 and checks[0].played
        done += played
        show(checks, f"{done}/{total}" if played and 1 < total >= done else "")

    return shown


@contextmanager
def _tracing(path: Path, config: "Config") -> "Iterator[Trace]":
    from sonarbox.box.trace import Trace

    with writing(path), path.open("w", encoding="utf-8", newline="\n") as file:
        trace = Trace(file, config)
        try:
            yield trace
        finally:
            if trace.error:
                raise trace.error
