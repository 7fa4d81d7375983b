"""Turns a parsed file into canonical JSON data: files that mean the same give the same data."""

from typing import Any
from unicodedata import normalize

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from sonarbox.box.config import Config
from sonarbox.files.kinds import ParsedFile
from sonarbox.files.scenario import Scenario, Step
from sonarbox.rules.muuteekoku.deck import Deck
from sonarbox.rules.reef import SLOTS


def canonical(parsed: ParsedFile) -> dict[str, Any]:
    """The file's kind and content, with every default filled in and standard spellings."""
    match parsed:
        case Config():
            kind, content = "config", _config(parsed)
        case Deck():
            kind, content = "deck", {"tiles": parsed.tiles, "cards": parsed.cards}
        case Scenario():
            kind, content = "scenario", _scenario(parsed)
        case _:
            kind, content = "chart", {"rows": parsed}
    # A config states its own format. So does a scenario. The other kinds keep format 1.
    plain: dict[str, Any] = _plain(to_builtins({"kind": kind, "format": 1, **content}))
    return plain


def _config(config: Config) -> dict[str, Any]:
    pins = {slot: replace(config.pin(slot), channel=config.channel(slot)) for slot in SLOTS}
    return {**asdict(config.without_password()), "pins": pins}


def _scenario(scenario: Scenario) -> dict[str, Any]:
    title = " ".join(normalize("NFKC", scenario.title).split())
    return {**asdict(scenario), "title": title, "steps": [_step(step) for step in scenario.steps]}


def _step(step: Step) -> dict[str, Any]:
    do = step.action.__struct_config__.tag
    expect = {**asdict(step.expect), "leds": step.leds} if step.expect else None
    return {"do": do, **asdict(step.action), "expect": expect, "refused": step.refused}


def _plain(value: Any) -> Any:
    """Drop the keys whose value is None, and write whole floats as integers."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
