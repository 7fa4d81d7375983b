"""Reads the box's config file."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from sonarbox.box.config import LAYOUT_DEFAULTS, Config

if TYPE_CHECKING:
    from sonarbox.files.text import TextFile

CONFIG_NAME = "box.toml"


def read_config(path: Path) -> Config:
    from sonarbox.files.text import load

    text = load(path, quickly=True)
    if text.guessed and re.search("(?m)^[^#\n]*\ufffd", text.content):
        # More than a comment is in a code page.
        text = load(path)
    return _read(text)


def parse_config(content: str, name: str = CONFIG_NAME) -> Config:
    from sonarbox.files.text import TextFile

    return _read(TextFile(name, content))


def _read(source: "TextFile") -> Config:
    # A service with no config file starts without the reader.
    from sonarbox.files.document import open_toml

    with open_toml(source) as parsed:
        return validate_config(parsed)


def validate_config(parsed: object) -> Config:
    """Turn parsed TOML into a `Config`, or raise `ValidationError`."""
    from msgspec.structs import replace

    from sonarbox.files.text import to_halfwidth
    from sonarbox.files.validation import UnknownKey, ValidationError, validate

    try:
        config = validate(_with_a_lanes_defaults(parsed), Config)
    except UnknownKey as unknown:
        home = _home_of(str(unknown.path[-1]))
        raise UnknownKey(unknown.path, f"It belongs {home}") if home else unknown from None
    except ValidationError as invalid:
        if invalid.path[:1] != ("mqtt",):
            raise
        # The value may be a password, or an address with one in it.
        raise ValidationError(invalid.path, invalid.cause.partition(", but found")[0]) from None
    port = to_halfwidth(config.pico.port or "").strip() or None
    return replace(config, pico=replace(config.pico, port=port))


def _with_a_lanes_defaults(parsed: object) -> object:
    from sonarbox.files.validation import normalise_word

    if not isinstance(parsed, dict) or normalise_word(str(parsed.get("layout"))) != "lane":
        return parsed
    tables = dict(parsed)
    for name, defaults in LAYOUT_DEFAULTS["lane"].items():
        if isinstance(given := parsed.get(name, {}), dict):
            tables[name] = defaults | given
    return tables


def _home_of(key: str) -> str | None:
    """The table in which a correctly spelled but misplaced key belongs, in words."""
    defaults = Config()
    if key in ("user", "password", "prefix", "tls", "ca"):
        return "in [mqtt]"
    if key == "idle_seconds":
        return "in [exhibit]"
    if key in defaults.pin("r1s1").__struct_fields__:
        return "in the table of a pin, such as [pins.r1s1]"
    for name in Config.__struct_fields__:
        section = getattr(defaults, name)
        if key in getattr(section, "__struct_fields__", ()):
            return f"in [{name}]"
        if key == name and isinstance(section, str | int):
            return "at the top, above the first [table]"
    return None
