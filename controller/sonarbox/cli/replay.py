from pathlib import Path

import click

from sonarbox.cli._reports import FILE, conclude, prepare, report_options, say, show


@click.command("replay")
@click.argument("trace", type=FILE)
@report_options("junit", "html", "json")
@click.option("--config", type=FILE, metavar="FILE", help="Judge by this calibration instead.")
def command(
    trace: Path, junit: Path | None, html: Path | None, json: Path | None, config: Path | None
) -> None:
    """Judge a box's parts again from its trace, with no box there."""
    from sonarbox.files.config import read_config
    from sonarbox.rig.replay import replay
    from sonarbox.rig.reports.words import source, told

    run = replay(trace, read_config(config) if config else None)
    prepare(run.label, junit=junit, html=html, json=json)
    for seen in run.survey:
        say(f"{seen.t:9.2f} s  {told(seen)} [{source(seen)}]")
    show(run.checks)
    conclude(run, junit=junit, html=html, json=json)
