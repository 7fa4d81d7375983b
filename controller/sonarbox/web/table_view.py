"""The table as one key may see it."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from sonarbox.modes.script import Script, ScriptView
from sonarbox.rules.games import GAMES
from sonarbox.rules.view import GameView
from sonarbox.version import VERSION
from sonarbox.web.box_view import BoxLayout, BoxState, box_layout
from sonarbox.web.service import Service


class JoinLink(Struct, frozen=True):
    """Where phones join, and with which code."""

    url: str
    code: str


class TableState(Struct, frozen=True):
    """The table as the key's holder may see it. `away`, `join` and `warnings` are the host's."""

    version: str
    host: bool
    #: The key is that of a paired phone, which can take a seat too.
    paired: bool
    games: tuple[str, ...]
    game: GameView | None
    away: list[str]
    layout: BoxLayout
    join: JoinLink | None
    exhibit: bool
    #: What a script has said and shown, if a script has the box.
    script: ScriptView | None
    uncalibrated: bool
    #: The parts that have never been calibrated.
    to_calibrate: list[str]
    warnings: list[str]
    #: The stream has this as an event of its own.
    box: BoxState | UnsetType = UNSET


def table_state(service: Service, key: str) -> TableState | None:
    """What this key's holder may know of the table; None if the key opens nothing any more."""
    game, table = service.game, service.table
    caller = service.auth.identify(key, game)
    if not caller.has_a_role:
        return None
    if caller.seat:
        service.presence.note(key)
    host = caller.host
    url = service.addresses.page_url() if host and not service.is_exhibit else None
    has_parts = service.config.hardware.has_parts
    script = service.script
    may_calibrate = host and has_parts and not script
    to_calibrate = service.calibrated.left(service.config.current) if may_calibrate else []
    view = table.view(game, caller.place) if game else None
    return TableState(
        version=VERSION,
        host=host,
        paired=caller.phone is not None,
        games=GAMES,
        game=_in_a_script(view, script) if view and script else view,
        away=service.presence.away(table.seats(game)) if game and host else [],
        layout=box_layout(service.runtime.box.config, mock=service.is_mock),
        join=JoinLink(url, service.auth.join.read()) if url else None,
        exhibit=service.is_exhibit,
        script=script.view() if script else None,
        uncalibrated=bool(to_calibrate),
        to_calibrate=to_calibrate,
        warnings=service.warnings if host else [],
    )


def _in_a_script(view: GameView, script: Script) -> GameView:
    """Every seat may act, and a score is seen only while the script shows it."""
    view = replace(view, acting=tuple(view.seats or ()))
    return view if script.shows_score and not script.picture else replace(view, reveal=None)
