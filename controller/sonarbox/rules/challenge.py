"""One reef, from its first pull to its reveal. Muuteekoku and the single reefs share it."""

from functools import lru_cache
from typing import Annotated, Literal
from unicodedata import normalize

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from sonarbox.rules.action import Action, Schema
from sonarbox.rules.errors import BadInput, Reason, Refusal
from sonarbox.rules.reef import ROWS, SLOTS, Reef, no_slot, places_by_row, row_of, slot_name

#: The most damage that a submarine can survive. The box has one damage LED more.
HULL = 6
#: What the LEDs and the page show of the bell's place during a pull.
Guide = Literal["slot", "row", "none"]
Preset = Literal["easy", "normal", "hard"]
PRESET_GUIDES: dict[Preset, Guide] = {"easy": "slot", "normal": "row", "hard": "none"}
#: What a stored game or a scenario means where it names no `undo`. Format 1 had no such setting.
UNNAMED_IN_FILES = {"undo": "any"}
#: How many steps can be taken back in a row.
UNDO_DEPTH = 20

_Place = Annotated[int, Meta(ge=1, le=4)]
#: Row by row: the marker's slot, or a list of slots for a row that is empty or doubled.
Slots = Annotated[tuple[_Place | tuple[_Place, ...], ...], Meta(max_length=4)]

IN_CHALLENGE = Reason("in-challenge", "A reef is waiting. Pull the bell and mark it first.")
NO_CHALLENGE = Reason("no-challenge", "No reef is set. Choose a tile first.")
NO_REEF = Reason("no-reef", "No reef is set. Press GO for one.")
NO_DAMAGE = Reason("no-damage", "There is no damage to repair. Move, or choose a tile.")
NO_HOURGLASS = Reason(
    "no-hourglass", "The hourglass is empty, so there is no repeat. Place your markers."
)
PULL_FIRST = Reason("pull-first", "Pull the bell at least once before you mark.")
ROW_EMPTY = Reason("row-empty", "Row {row} has no marker. Put one in each row.")
ROW_DOUBLED = Reason("row-doubled", "Row {row} has more than one marker. Leave one in each row.")
REEF_HEARD = Reason(
    "reef-heard", "This reef has been heard, so it has to be marked. Place your markers."
)
NOTHING_TO_UNDO = Reason("nothing-to-undo", "There is nothing left to undo. Play on.")
STEP_SEEN = Reason("step-seen", "That step showed the crew something, so it stays. Play on.")
NO_TIMER = Reason("no-timer", "The marking timer is off. Press GO when you are ready.")


class ChallengeSettings(Schema, frozen=True):
    """The house rules of every game that sets reefs."""

    damage_per_marker: Annotated[int, Meta(ge=0, le=100)] = 1
    marking_seconds: Annotated[float, Meta(ge=0, le=3600)] = 0
    hourglass: Annotated[int, Meta(ge=0, le=1000)] = 5
    hourglass_scope: Literal["game", "turn"] = "game"
    guide: Guide = "slot"
    #: With "fair", only a step that showed the crew nothing can be taken back.
    undo: Literal["any", "fair"] = "fair"
    #: The submarine survives this much damage.
    hull: Annotated[int, Meta(ge=1, le=HULL)] = HULL


def normalise_reef(schema: Struct) -> None:
    """Validate a schema's `reef` field, and replace it with its standard spelling."""
    text = getattr(schema, "reef", None)
    if text is not None:
        try:
            force_setattr(schema, "reef", _standard_spelling(text))
        except BadInput as error:
            raise error.at("reef") from None


@lru_cache(512)
def _standard_spelling(reef: str) -> str:
    """Remembered, since this is half the time that it takes to read a stored game."""
    return str(Reef.parse(reef))


def _slot(typed: str, key: str) -> str:
    slot = normalize("NFKC", typed).strip().lower()
    if slot not in SLOTS:
        raise no_slot(typed).at(key)
    return slot


class Pull(Action, frozen=True, tag="pull"):
    """Pull the bell once."""

    #: Where the bell is drawn back. It means something only to a scenario's hands.
    back_at: str | None = None

    def __post_init__(self) -> None:
        if self.back_at is not None:
            force_setattr(self, "back_at", _slot(self.back_at, "back_at"))


class Uncovering(Action, frozen=True):
    """An action that ends a challenge and scores the markers."""

    slots: Slots = ()
    #: Slots that the strike sensor clearly heard differently from the reef.
    misheard: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        force_setattr(self, "misheard", tuple(_slot(slot, "misheard") for slot in self.misheard))

    @property
    def markers(self) -> frozenset[str]:
        return frozenset(
            slot_name(row, place)
            for row, places in zip(ROWS, self.slots, strict=False)
            for place in ((places,) if isinstance(places, int) else places)
        )


class Mark(Uncovering, frozen=True, tag="mark"):
    """Score one marker in each row."""


class Lid(Uncovering, frozen=True, tag="lid"):
    """The lid is lifted: empty and doubled rows count as wrong."""


class Timeout(Uncovering, frozen=True, tag="timeout"):
    """The marking timer runs out: empty and doubled rows count as wrong."""


class ReefAction(Action, frozen=True):
    """An action that needs a reef. If none is given, the table draws one and stores it."""

    reef: str | None = None

    def __post_init__(self) -> None:
        normalise_reef(self)

    @property
    def drawn(self) -> str:
        if self.reef is None:
            raise BadInput("This action needs a reef, and none was drawn.")
        return self.reef


class Void(ReefAction, frozen=True, tag="void"):
    """Begin the challenge again with this reef, and give its repeats back."""

    cause: Annotated[str, Meta(max_length=40)] = "host"


class Challenge(Struct, frozen=True):
    """The reef that is set, and how often it has been pulled."""

    #: Differs for each reef that is set in one game.
    serial: int
    reef: str
    pulls: int = 0
    #: The cause of the void that set this reef, if one did.
    voided: str | None = None
    #: It is a paper tile's own reef, which somebody entered by hand.
    entered: bool = False

    @property
    def repeats(self) -> int:
        return max(self.pulls - 1, 0)


class Reveal(Struct, frozen=True):
    """A scored challenge: the reef, the markers and what they cost."""

    serial: int
    reef: str
    markers: tuple[str, ...]
    #: The rows that cost damage.
    wrong_rows: tuple[int, ...]
    #: Wrong rows that cost nothing, since the box itself was at fault.
    excused_rows: tuple[int, ...]
    misheard: tuple[str, ...]
    damage: int
    #: The action that ended the challenge: "mark", "lid" or "timeout".
    by: str = "mark"


def slots_of(markers: frozenset[str]) -> Slots:
    """Markers in the row-by-row form of `Slots`."""
    return tuple(places[0] if len(places) == 1 else places for places in places_by_row(markers))


def pulls_allowed(challenge: Challenge, hourglass: int) -> int:
    """How many pulls this challenge can have in all, including those already made."""
    return max(challenge.pulls, 1) + hourglass


def pull(challenge: Challenge, hourglass: int) -> tuple[Challenge, int]:
    """The challenge and the hourglass after one more pull. The first is free."""
    cost = 1 if challenge.pulls else 0
    if cost > hourglass:
        raise Refusal(NO_HOURGLASS)
    return replace(challenge, pulls=challenge.pulls + 1), hourglass - cost


def uncover(challenge: Challenge, action: Uncovering, settings: ChallengeSettings) -> Reveal:
    """Score the markers. Raise `Refusal` if that is not allowed yet."""
    if not challenge.pulls:
        raise Refusal(PULL_FIRST)
    if isinstance(action, Timeout) and not settings.marking_seconds:
        raise Refusal(NO_TIMER)
    pins = Reef.parse(challenge.reef).pins
    doubted = {row_of(slot) for slot in action.misheard}
    wrong, excused = [], []
    for row, places in zip(ROWS, places_by_row(action.markers), strict=True):
        if len(places) != 1:
            if isinstance(action, Mark):
                raise Refusal(ROW_DOUBLED if places else ROW_EMPTY, row=row)
            missed = True
        else:
            missed = slot_name(row, places[0]) in pins
        if missed and row in doubted:
            excused.append(row)
        elif missed:
            wrong.append(row)
    return Reveal(
        serial=challenge.serial,
        reef=challenge.reef,
        markers=tuple(sorted(action.markers)),
        wrong_rows=tuple(wrong),
        excused_rows=tuple(excused),
        misheard=action.misheard,
        damage=len(wrong) * settings.damage_per_marker,
        by=str(action.__struct_config__.tag),
    )
