"""Scenario files: a set-up, and steps with what to expect after each."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal
from unicodedata import normalize

from msgspec import Meta, Struct, defstruct
from msgspec.structs import asdict

from sonarbox.files.document import check_format, open_toml
from sonarbox.files.limits import MAX_ITEMS
from sonarbox.files.scenario_leds import ExpectedLeds
from sonarbox.files.text import TextFile
from sonarbox.files.validation import (
    UnknownKey,
    ValidationError,
    closest_match,
    validate,
    validate_table,
)
from sonarbox.rules.action import Action, Schema
from sonarbox.rules.errors import BadInput
from sonarbox.rules.games import GAMES, Schemas, schemas
from sonarbox.rules.house_rules import HouseRules

MOST_STEPS = MAX_ITEMS
KEYS = ("format", "game", "title", "setup", "rules", "steps")
_GAME: Any = Literal[GAMES]
#: The format that brought `wait` and `leds`.
_TIMED_FORMAT = 3


class Wait(Action, frozen=True, tag="wait"):
    """The box runs on, and so does a marking timer. It is a step of scenarios, not of games."""

    seconds: Annotated[float, Meta(ge=0, le=86400)]


class Step(Struct, frozen=True):
    """An action, what to expect after it, and whether it must be refused."""

    action: Action
    expect: Schema | None = None
    #: True, or the code of the reason that it must be refused for.
    refused: bool | str = False
    leds: ExpectedLeds | None = None


class Scenario(Struct, frozen=True):
    """A validated scenario file."""

    game: str
    title: str
    setup: Schema
    rules: Schema
    steps: tuple[Step, ...]
    #: It is 3 if a step waits or reads the LEDs.
    format: int = 1


def read_scenario(path: Path | TextFile, house: HouseRules | None = None) -> Scenario:
    """Read a file. The `house` rules hold wherever it names no setting."""
    with open_toml(path) as parsed:
        return validate_scenario(parsed, house)


def find_scenarios(paths: list[Path]) -> list[Path]:
    """The files named, and the TOML files in the folders named."""
    found = []
    for path in paths:
        if not path.is_dir():
            found.append(path)
        elif inside := _scenarios_in(path):
            found += inside
        else:
            raise BadInput(f"{path}: this folder has no scenario. Their names end in .toml.")
    return found


def _scenarios_in(folder: Path) -> list[Path]:
    """What a file manager hides is passed over, such as the ._ file that a Mac adds to each."""
    files = (file for file in folder.rglob("*") if file.suffix.lower() == ".toml")
    return sorted(
        file
        for file in files
        if not any(part.startswith((".", "__MACOSX")) for part in file.relative_to(folder).parts)
    )


def validate_scenario(parsed: object, house: HouseRules | None = None) -> Scenario:
    """Turn parsed TOML into a `Scenario`, or raise `ValidationError`."""
    given = validate_table(parsed, KEYS)
    check_format(given)
    _check_order(given)
    for key in ("game", "setup", "steps"):
        if key not in given:
            raise ValidationError(
                (), f'the key "{key}" is missing. A scenario has game, steps and setup'
            )
    game = validate(given["game"], _GAME, ("game",))
    game_schemas = schemas(game)
    steps = given["steps"]
    if not isinstance(steps, list) or not 0 < len(steps) <= MOST_STEPS:
        raise ValidationError(("steps",), f"expected a list of 1 to {MOST_STEPS} steps")
    named = validate_table(given.get("rules", {}), None, ("rules",))
    unnamed = house.of(game_schemas.settings) if house else game_schemas.unnamed
    title = normalize("NFC", validate(given.get("title", ""), str, ("title",))).strip()
    setup = validate(given["setup"], game_schemas.setup, ("setup",))
    rules = validate({**unnamed, **named}, game_schemas.settings, ("rules",))
    valid = tuple(_step(step, game_schemas, index) for index, step in enumerate(steps))
    is_timed = any(isinstance(step.action, Wait) or step.leds for step in valid)
    return Scenario(game, title, setup, rules, valid, _TIMED_FORMAT if is_timed else 1)


def _check_order(given: dict[str, Any]) -> None:
    """Name a top-level key that was typed below a [table], and so fell into that table."""
    for name in ("setup", "rules"):
        for key in ("game", "title", "steps"):
            if key not in given and isinstance(given.get(name), dict) and key in given[name]:
                raise UnknownKey((name, key), "It belongs at the top, above the first [table]")


def _refused(given: object, path: tuple[str | int, ...]) -> bool | str:
    if not isinstance(given, str) or given.strip().lower() in ("true", "false"):
        return validate(given, bool, path)
    if not re.fullmatch(r"[a-z]+(-[a-z]+)*", code := given.strip().lower()):
        raise ValidationError(path, 'expected true, or the code of a reason, such as "pull-first"')
    return code


def _step(parsed: object, game_schemas: Schemas, index: int) -> Step:
    path = ("steps", index)
    given = validate_table(parsed, None, path)
    expect, refused = given.pop("expect", None), given.pop("refused", False)
    try:
        action = validate(given, game_schemas.action | Wait, path)
    except UnknownKey as unknown:
        # The action's own schema does not know the two keys that every step may have.
        close = closest_match(str(unknown.path[-1]), ("expect", "refused"), 0.7)
        raise UnknownKey(unknown.path, f'Did you mean "{close}"?') if close else unknown from None
    refused = _refused(refused, (*path, "refused"))
    if refused and isinstance(action, Wait):
        raise ValidationError((*path, "refused"), "a wait is never refused. Leave this key out")
    if expect is None:
        return Step(action, refused=refused)
    expected = asdict(validate(expect, _with_leds(game_schemas.expect), (*path, "expect")))
    leds = expected.pop("leds")
    return Step(action, game_schemas.expect(**expected), refused, leds)


@cache
def _with_leds(expect: type[Schema]) -> Any:
    """What a step may expect of its game, and of the LEDs, which are the same in every game."""
    return defstruct("Expect", [("leds", ExpectedLeds | None, None)], bases=(expect,))
