from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sonarbox.cli._reports import prompt
from sonarbox.cli.options import box_options, config_path, fault_option, say_if_new
from sonarbox.rules.errors import BadInput

if TYPE_CHECKING:
    from sonarbox.box.config import BoxKind, Config
    from sonarbox.rig.calibrate.steps import Step
    from sonarbox.store.config_file import Changes


@click.command("calibrate")
@click.argument("parts", nargs=-1, metavar="[PART]...")
@fault_option
@box_options
def command(
    parts: tuple[str, ...],
    faults: tuple[str, ...],
    box: "BoxKind | None",
    mock: bool,
    config_file: Path | None,
    data: Path | None,
) -> None:
    """Guided calibration of pins and cord. Each result is saved at once; comments are kept.

    A PART is wiring, pins, cord, or one pin such as r2s3. A lane has leds in place of cord.
    With none, all are done.
    """
    from sonarbox.rig.calibrate.servos import Unfinished
    from sonarbox.rig.calibrate.steps import parts_of, steps_for
    from sonarbox.rig.rig import Halt
    from sonarbox.store.config_file import Draft
    from sonarbox.store.place import config_or_default

    path, named = config_path(config_file, data), bool(config_file or data)
    stored = config_or_default(path)
    config = stored.driven_by(box)
    steps = steps_for([part.lower() for part in parts] or parts_of(config), config)
    on_model = mock or config.box == "sim"
    rehearsal = on_model and (stored.box != "sim" or not named)
    # The file must not make a later start drive hardware that was only mocked.
    draft = Draft(path, "sim" if on_model else config.box)
    if not on_model and stored.box == "sim":
        # From now on it is a real box's config, which no run on the model writes.
        draft.change({("box",): config.box})
    if not (rehearsal or config_file):
        say_if_new(path.parent)
    troubles: list[Halt] = []
    try:
        for name, step in steps:
            try:
                for changes in _run(step, draft.config.driven_by(config.box), faults, mock=mock):
                    draft.change(changes)
                    if not rehearsal:
                        draft.save()
            except Unfinished as unfinished:
                troubles.append(unfinished)
            else:
                click.echo(f"Calibrated: {name}.")
    except Halt as halt:
        troubles.append(halt)
    finally:
        if draft.saved:
            click.echo(
                f"Saved in {path}." + (f" The old file is {draft.copy}." if draft.copy else "")
            )
    if troubles:
        raise click.ClickException("\n".join(f"{halt} {halt.cure}".strip() for halt in troubles))
    if rehearsal:
        click.echo(
            "Nothing was saved, as the hardware is mock. To save, name a new file with --config."
        )


def _run(
    step: "Step", config: "Config", faults: Sequence[str], *, mock: bool
) -> Iterator["Changes"]:
    """Each step has a box of its own, which is set up with what the steps before it have found."""
    from sonarbox.assembly.rig import attended, open_rig

    with open_rig(config, mock=mock, faults=faults, guided=True, show=prompt) as rig:
        rig.open()
        if not attended(rig):
            raise BadInput(
                "Calibration asks questions. Run it in a terminal; over SSH, use ssh -t."
            )
        for changes in step(rig):
            yield changes
            rig.reconnect()
