"""What a scenario expects of the LEDs, in the manual's words."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from sonarbox.files.validation import ValidationError, normalise_word, validate, validate_table
from sonarbox.rules.action import Schema
from sonarbox.rules.errors import BadInput
from sonarbox.rules.reef import SLOTS

Status = Literal[
    "dark",
    "dim blue",
    "dim white",
    "green",
    "red",
    "blue",
    "amber, blinking",
    "red, blinking fast",
    "red, blinking slowly",
]
_COLOURS = ("red", "amber", "green", "blue", "white")
_SLOT_WORD: Any = Literal[("dark", "lit", *_COLOURS, *(f"dim {colour}" for colour in _COLOURS))]
_SIGNS = {"#": "lit", ".": "dark"}


class ExpectedLeds(Schema, frozen=True):
    """What is to be lit after a step. Whatever is left out is not checked."""

    damage: Annotated[int, Meta(ge=0, le=7)] | None = None
    hourglass: Annotated[int, Meta(ge=0, le=8)] | None = None
    status: Status | None = None
    #: It is written as "dark", as a picture or as a table, and kept as a word for each slot.
    map: Any = None

    def __post_init__(self) -> None:
        if self.map is None:
            return
        try:
            words = _picture(self.map) if isinstance(self.map, str) else _table(self.map)
        except ValidationError as invalid:
            raise BadInput(str(invalid)).at("map") from None
        force_setattr(self, "map", words)


def _picture(text: str) -> dict[str, str]:
    drawn = "".join(normalise_word(text).split())
    if drawn == "dark":
        return dict.fromkeys(SLOTS, "dark")
    rows = drawn.split("/")
    if [len(row) for row in rows] != [4, 4, 4, 4] or not set("".join(rows)) <= set(_SIGNS):
        raise ValidationError(
            (),
            'write "dark", a picture such as "#.##/###./.###/##.#" with # for a lit LED, '
            'or colours such as { r1s2 = "green" }',
        )
    return {slot: _SIGNS[sign] for slot, sign in zip(SLOTS, "".join(rows), strict=True)}


def _table(given: object) -> dict[str, str]:
    words = validate_table(given, SLOTS)
    return {slot: validate(words[slot], _SLOT_WORD, (slot,)) for slot in sorted(words)}
