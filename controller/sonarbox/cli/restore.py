from contextlib import suppress
from pathlib import Path

import click

from sonarbox.cli.options import data_option
from sonarbox.rules.errors import BadInput
from sonarbox.store.disk import DiskError


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@data_option
def command(file: Path, data: Path | None) -> None:
    """Put a backup's games, config and calibration back, and keep what they replace.

    Stop the service first, or restore on its page. A damaged file changes nothing. FILE may also
    be the folder into which a browser has unpacked the backup.
    """
    from sonarbox.store.folder import lock_folder
    from sonarbox.store.place import default_data
    from sonarbox.store.restore import finish_restore, stage_restore

    data = data or default_data()
    missing = [folder for folder in (data, *data.parents) if not folder.exists()]
    try:
        with lock_folder(data):
            finish_restore(data)
            contents = stage_restore(file, str(file), data)
            kept = finish_restore(data)
    except (BadInput, DiskError):
        for folder in missing:
            with suppress(OSError):
                folder.rmdir()
        raise
    click.echo(f"Restored into {data}." + (" That folder is new." if missing else ""))
    if contents.has_journal:
        click.echo(f"Games: {contents.games}.")
    else:
        click.echo("It has no journal, so the games stay.")
    if not contents.has_config:
        click.echo(
            "It has no config for this kind of box, so the settings and the calibration stay."
        )
    if contents.warning:
        click.echo(f"Warning: {contents.warning}", err=True)
    if kept:
        click.echo(f"What it replaced is kept in {kept}.")
