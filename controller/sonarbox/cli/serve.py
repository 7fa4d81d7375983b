import gc
import logging
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sonarbox.cli.options import box_options, config_path, fault_option, is_rehearsal, say_if_new

if TYPE_CHECKING:
    from sonarbox.box.config import BoxKind
    from sonarbox.web.service import Service

log = logging.getLogger("sonarbox")


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8642, metavar="N", show_default=True)
@click.option("--lan", is_flag=True, help="Let phones on the local network join.")
@click.option(
    "--allow-host",
    "allowed_hosts",
    multiple=True,
    metavar="NAME",
    help="A further name to answer to, such as a proxy's. It can be repeated.",
)
@click.option("--open", "open_page", is_flag=True, help="Open the page in a browser.")
@box_options
@fault_option
def command(
    port: int,
    lan: bool,
    allowed_hosts: tuple[str, ...],
    open_page: bool,
    box: "BoxKind | None",
    mock: bool,
    config_file: Path | None,
    data: Path | None,
    faults: tuple[str, ...],
) -> None:
    """Run the service."""
    # Loading makes many objects and no garbage, so looking for garbage meanwhile is wasted time.
    gc.disable()
    from sonarbox.assembly import assemble, box_lock
    from sonarbox.assembly.service import Start, finish_any_restore, run
    from sonarbox.files.config import read_config
    from sonarbox.store.place import config_or_default, default_data
    from sonarbox.system.watchdog import Watchdog
    from sonarbox.web.addresses import Addresses
    from sonarbox.web.listener import listen

    _set_up_log()
    path, named = config_path(config_file, data), bool(config_file or data)
    read = read_config if config_file else config_or_default
    data = data or default_data()
    finish_any_restore(data)
    stored = read(path)
    config = stored.driven_by(box)
    if faults:
        # A fault that this box cannot have is refused before a folder is made.
        assemble(config, mock=mock, faults=faults)
    greeted = False

    def started(service: "Service", key: str) -> None:
        nonlocal greeted
        if not greeted:
            _greet(service, key, data, open_page=open_page)
        greeted = True

    with box_lock(config, mock=mock), listen(port, lan=lan) as listener, ExitStack() as stack:
        say_if_new(data)
        addresses = Addresses(listener.getsockname()[1], lan=lan, allowed=allowed_hosts)
        stack.callback(Watchdog().stopping)
        while True:
            rehearsal = is_rehearsal(stored, config, mock=mock, named=named)
            start = Start(config, path.absolute(), data, addresses, mock, rehearsal, faults)
            if not run(start, listener, started):
                return
            finish_any_restore(data)
            stored = read(path)
            config = stored.driven_by(config.box)


def _set_up_log() -> None:
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)


def _greet(service: "Service", key: str, data: Path, *, open_page: bool) -> None:
    """Keys and codes go only to a terminal, never into a log."""
    url = f"http://127.0.0.1:{service.addresses.port}/"
    if open_page:
        _open_page(f"{url}#key={key}")
    # Only a page can tell the address of a proxy.
    lan_url = service.addresses.page_url() if service.addresses.lan else None
    for warning in service.warnings:
        log.warning("Warning: %s", warning)
    if not sys.stdout.isatty():
        click.echo(f"sonarbox is at {lan_url or url}")
        click.echo(f"The page asks for the host's key: SONARBOX_KEY, or host.key in {data}.")
        return
    click.echo(f"The host's page: {url}#key={key}")
    if lan_url and not service.is_exhibit:
        import segno

        code = service.auth.join.read()
        segno.make_qr(f"{lan_url}#join={code}").terminal(compact=True)
        click.echo(f"Phones join at {lan_url} with the code {code}.")
    click.echo("Ctrl-C stops the service. The game is kept.")


def _open_page(url: str) -> None:
    import threading
    import webbrowser

    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
