"""Which parts of the box have been calibrated."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from sonarbox.box.config import Config
from sonarbox.rules.errors import BadInput

Key = tuple[str, ...]


class Calibrated:
    """Goes by the keys that box.toml has, since a calibrated value may equal its default."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def note(self, keys: Iterable[Key]) -> None:
        self._keys.update(keys)

    def left(self, config: Config, unfinished: Iterable[str] = ()) -> list[str]:
        """The parts that have never been calibrated or are `unfinished`, in calibration's order.

        A pin goes by its slot, unless all are left: those are "pins".
        """
        parts, pins = self._never(config).union(unfinished), config.servo_names
        named = ["pins"] if parts.issuperset(pins) else [pin for pin in pins if pin in parts]
        return [*parts & {"leds"}, *parts & {"wiring"}, *named, *parts & {"cord"}]

    def _never(self, config: Config) -> set[str]:
        pins = config.servo_names
        others = {"leds"} if config.layout == "lane" else {"cord"}
        never = others.union(pins).difference(map(part_of, self._keys))
        # Whoever has set every pin has also seen that each is on its plug.
        plugs_are_known = never.isdisjoint(pins) or all(
            ("pins", pin, "channel") in self._keys for pin in pins
        )
        return never if plugs_are_known else {"wiring", *never}

    @cached_property
    def _keys(self) -> set[Key]:
        import tomllib

        from sonarbox.files.document import clean_toml

        try:
            return set(_keys_in(tomllib.loads(clean_toml(self._path))))
        except BadInput:
            # A new box has no config yet.
            return set()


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


def _keys_in(table: dict[str, Any], path: Key = ()) -> Iterator[Key]:
    for name, value in table.items():
        key = (*path, name)
        yield from _keys_in(value, key) if isinstance(value, dict) else [key]
