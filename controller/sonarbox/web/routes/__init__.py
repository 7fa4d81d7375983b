"""The routes. To add some, write a module with functions under `@route`, and name it here."""

from sonarbox.web.routes import (  # noqa: F401
    access,
    backup,
    decks,
    games,
    hints,
    invite,
    log,
    logbook,
    pages,
    past,
    seats,
    setup,
    table,
    workshop,
)
