from pathlib import Path
from typing import TYPE_CHECKING

import click

from sonarbox.cli._outputs import writing
from sonarbox.cli._reports import FILE
from sonarbox.cli.options import data_option
from sonarbox.rules.errors import BadInput, Refusal

if TYPE_CHECKING:
    from sonarbox.store.journal import Journal


@click.command("export")
@click.argument("game", required=False)
@click.option("--list", "listing", is_flag=True, help="List the games, newest first.")
@click.option("--out", type=FILE, metavar="FILE", help="A new file. Default: standard output.")
@data_option
def command(game: str | None, listing: bool, out: Path | None, data: Path | None) -> None:
    """Write a journalled game as a scenario: the one with this id, or the newest.

    The service may be running. A scenario holds all the secrets of its game.
    """
    from contextlib import closing

    from sonarbox.store.folder import check_settled
    from sonarbox.store.journal import JOURNAL_NAME, Damaged, DiskError, Journal
    from sonarbox.store.place import existing_data

    path = existing_data(data) / JOURNAL_NAME
    try:
        check_settled(path.parent)
        if not path.exists():
            raise BadInput(f"{path.parent} has no journal. Name the service's folder with --data.")
        with closing(Journal(path, writable=False)) as journal:
            text = _listed(journal) if listing else _exported(journal, game)
    except (DiskError, OSError):
        raise BadInput(f"{path}: cannot be read. Run this as the service's user.") from None
    except (Damaged, Refusal) as error:
        raise BadInput(f"{path}: {error}") from None
    if out is None:
        click.echo(text, nl=False)
        return
    with writing(out), out.open("x", encoding="utf-8") as file:
        file.write(text)


def _listed(journal: "Journal") -> str:
    from datetime import datetime

    return "".join(
        f"{entry.id}  {datetime.fromtimestamp(entry.began):%Y-%m-%d %H:%M}  {entry.game:<10}  "
        f"{entry.actions:>4} actions  {entry.result if journal.is_whole(entry.id) else 'damaged'}\n"
        for entry in journal.entries()
    )


def _exported(journal: "Journal", id: str | None) -> str:
    from sonarbox.rig.export import as_scenario
    from sonarbox.rig.reports.text import printable

    name = printable(id or "") or next((entry.id for entry in journal.entries(1)), "")
    found = journal.read(name)
    if found is None:
        cause = f"has no game {name!r}" if name else "has no game yet"
        raise BadInput(f"{journal.path} {cause}. See sonarbox export --list.")
    return as_scenario(*found)
