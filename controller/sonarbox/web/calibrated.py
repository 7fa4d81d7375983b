"""Which parts of the box have been calibrated."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from sonarbox.box.pinout import LANE_SERVOS
from sonarbox.files.validation import normalise_word
from sonarbox.rules.errors import BadInput
from sonarbox.rules.reef import SLOTS

Key = tuple[str, ...]


class Calibrated:
    """Goes by the keys that box.toml has, since a calibrated value may equal its default."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def note(self, changes: Mapping[Key, object]) -> None:
        self._values.update(changes)

    @property
    def never(self) -> set[str]:
        """The parts that have never been calibrated. Each pin goes by its slot."""
        is_lane = normalise_word(str(self._values.get(("layout",)))) == "lane"
        pins = LANE_SERVOS if is_lane else SLOTS
        never = {*pins, "leds" if is_lane else "cord"}.difference(map(part_of, self._values))
        # Whoever has set every pin has also seen that each is on its plug.
        plugs_are_known = never.isdisjoint(pins) or all(
            ("pins", slot, "channel") in self._values for slot in pins
        )
        return never if plugs_are_known else {"wiring", *never}

    @cached_property
    def _values(self) -> dict[Key, object]:
        import tomllib

        from sonarbox.files.document import clean_toml

        try:
            return dict(_values_in(tomllib.loads(clean_toml(self._path))))
        except BadInput:
            # A new box has no config yet.
            return {}


def part_of(key: Key) -> str | None:
    """The part whose calibration finds this key of box.toml."""
    match key:
        case ("pins", _, "channel"):
            return "wiring"
        case ("pins", slot, _):
            return slot
        case ("cord", "slots"):
            return "cord"
        case ("leds", "corner"):
            return "leds"
    return None


def in_order(parts: set[str]) -> list[str]:
    """The parts as `sonarbox calibrate` takes them, where all 16 slots are "pins"."""
    pins = ["pins"] if parts.issuperset(SLOTS) else [slot for slot in SLOTS if slot in parts]
    return [*parts & {"leds"}, *parts & {"wiring"}, *pins, *parts & {"cord"}]


def _values_in(table: dict[str, Any], path: Key = ()) -> Iterator[tuple[Key, object]]:
    for name, value in table.items():
        key = (*path, name)
        yield from _values_in(value, key) if isinstance(value, dict) else [(key, value)]
