"""What can be wrong with the model of the box."""

from collections.abc import Iterable

from sonarbox.box.config import Config
from sonarbox.rules.errors import BadInput
from sonarbox.rules.reef import SLOTS

#: Each fault, and how many slots or buttons it names.
KINDS = {
    "pin-stuck-down": 1,
    "pin-stuck-up": 1,
    "pin-flaky": 1,
    "pin-reversed": 1,
    "servos-swapped": 2,
    "marker-dead": 1,
    "marker-stuck": 1,
    "encoder-reversed": 0,
    "cord-slips": 0,
    "home-dead": 0,
    "end-dead": 0,
    "strike-dead": 0,
    "lid-stuck": 0,
    "button-dead": 1,
    "supply-dead": 0,
    "led-dead": 1,
}
#: The wire of the part that each of these faults is about.
_WIRE_OF = {
    "marker-dead": "markers_changed",
    "marker-stuck": "markers_changed",
    "encoder-reversed": "encoder_a",
    "cord-slips": "encoder_a",
    "strike-dead": "strike",
    "lid-stuck": "lid",
}
_EXAMPLES = ("", ":r2s3", ":r1s1,r1s2")


class Faults:
    """A set of faults, each written as on the command line. It may change while the model runs."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._found: dict[str, list[tuple[str, ...]]] = {}
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        kind, slots = _parse(text)
        self._found.setdefault(kind, []).append(slots)

    def clear(self) -> None:
        self._found.clear()

    def check_parts(self, config: Config) -> None:
        """Raise `BadInput` for a fault of a part that this lane does not have."""
        if config.layout != "lane":
            return
        for kind in self._found:
            if kind in _WIRE_OF and _WIRE_OF[kind] not in config.wires:
                raise BadInput(f"The fault {kind} is of a part that this lane does not have.")
            is_of_servos = kind.startswith(("pin-", "servos-"))
            if is_of_servos and (others := self.slots(kind) - {*config.servo_names}):
                raise BadInput(f"A lane has no pin {min(others)}. Its pins are r1s1 to r1s4.")

    def __contains__(self, kind: str) -> bool:
        return kind in self._found

    def slots(self, kind: str) -> frozenset[str]:
        return frozenset(slot for slots in self._found.get(kind, ()) for slot in slots)

    def wired_as(self, slot: str) -> str:
        """The slot whose plug this slot's servo is on."""
        for one, other in self._found.get("servos-swapped", ()):
            slot = {one: other, other: one}.get(slot, slot)
        return slot


def _parse(text: str) -> tuple[str, tuple[str, ...]]:
    kind, _, rest = "".join(text.lower().split()).partition(":")
    if kind not in KINDS:
        from difflib import get_close_matches

        close = get_close_matches(kind, KINDS, n=1)
        hint = f'Did you mean "{close[0]}"?' if close else f"The faults are {', '.join(KINDS)}."
        raise BadInput(f"There is no fault {kind!r}. {hint}")
    slots = tuple(rest.split(",")) if rest else ()
    if kind == "button-dead":
        if slots not in (("go",), ("repair",)):
            raise BadInput(f"The fault {text!r} is written {kind}:go or {kind}:repair.")
    elif len(slots) != KINDS[kind] or len(set(slots).intersection(SLOTS)) != len(slots):
        raise BadInput(
            f"The fault {text!r} is written like {kind}{_EXAMPLES[KINDS[kind]]}."
            + (" Slots run from r1s1 to r4s4, and each is named once." if KINDS[kind] else "")
        )
    return kind, slots
