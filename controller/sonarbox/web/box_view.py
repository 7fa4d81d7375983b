"""The box as a page shows it."""

from itertools import cycle
from math import inf
from typing import Literal

from msgspec import Struct

from sonarbox.box.box import SET_UP, Box
from sonarbox.box.challenge import Missing, Phase
from sonarbox.box.config import Config, Fitted
from sonarbox.box.dimensions import MM_PER_COUNT, RING_MM, SLOT_MM
from sonarbox.box.display import NOTICE_SECONDS
from sonarbox.box.kinds import BoxKind, Layout
from sonarbox.box.lane import Stroke
from sonarbox.box.pinout import DAMAGE_LEDS, HOURGLASS_LEDS, SLOT_LED, STATUS_LED
from sonarbox.modes.loan import Loan
from sonarbox.rules.errors import Refusal
from sonarbox.rules.house_rules import HouseRules
from sonarbox.rules.reef import BELL_ORDER
from sonarbox.table.runtime import Runtime
from sonarbox.web.replies import worded


class LostPart(Struct, frozen=True):
    """Why nobody can play at the box."""

    part: str
    cure: str


class BoxNotice(Struct, frozen=True):
    """A refusal or a fault that the LEDs show at present."""

    at: float
    error: str
    code: str
    template: str
    params: dict[str, int | str]


class BoxState(Struct, frozen=True):
    """What anyone can see at the box. `leds` is RGB in hex, and `bell` is in mm from home."""

    phase: Literal[Phase, "idle", "lent"]
    missing: list[Missing]
    #: Only on a lane, while a reef is set.
    stroke: Stroke | None
    leds: str
    markers: list[str]
    bell: float
    seconds_left: float | None
    flash: bool
    lost: LostPart | None
    notice: BoxNotice | None


class LedPlaces(Struct, frozen=True):
    """The places of the LEDs along the chain."""

    slots: dict[str, int]
    damage: list[int]
    hourglass: list[int]
    status: int


class BoxLayout(Struct, frozen=True):
    """What changes only when the host sets the box up. Places are in mm from home."""

    kind: BoxKind
    layout: Layout
    servos: tuple[str, ...]
    mock: bool
    fitted: Fitted
    slots: dict[str, float]
    rings: dict[str, float]
    rules: HouseRules
    travel: float
    leds: LedPlaces


def box_layout(config: Config, *, mock: bool) -> BoxLayout:
    leds = LedPlaces(SLOT_LED, list(DAMAGE_LEDS), list(HOURGLASS_LEDS), STATUS_LED)
    # A lane's pins stand for the slots of each row in turn.
    pins = dict(zip(BELL_ORDER, cycle(config.servo_names))) if config.layout == "lane" else {}
    return BoxLayout(
        kind=config.box,
        layout=config.layout,
        servos=config.servo_names,
        mock=mock,
        fitted=config.fitted,
        slots={slot: SLOT_MM[pins.get(slot, slot)] for slot in BELL_ORDER},
        rings={slot: RING_MM[pins.get(slot, slot)] for slot in BELL_ORDER},
        rules=config.rules,
        travel=config.travel_mm,
        leds=leds,
    )


def box_state(runtime: Runtime) -> BoxState:
    """What anyone can see who stands beside the box."""
    box, controller = runtime.box, runtime.controller
    challenge, now = controller.challenge, box.clock.now()
    entered = challenge.entered if challenge else frozenset()
    timeout = challenge.timeout if challenge else inf
    return BoxState(
        phase="lent" if controller.desired.lent else controller.phase,
        missing=challenge.missing if challenge else [],
        stroke=box.stroke if challenge else None,
        leds="" if controller.shows_secret else controller.rgb.hex(),
        markers=sorted(box.inputs.felt if box.config.fitted.markers else entered),
        bell=_bell_mm(box),
        seconds_left=None if timeout == inf else round(timeout - now, 1),
        flash=controller.flash_rings,
        lost=_lost(runtime),
        notice=_notice(runtime),
    )


def _bell_mm(box: Box) -> float:
    """Between its two switches, a lane's bell is said to be half way."""
    if not box.lane:
        return box.inputs.position * MM_PER_COUNT
    if box.inputs.closed["home"]:
        return 0
    return box.config.travel_mm if box.inputs.closed["end"] else box.config.travel_mm / 2


def _lost(runtime: Runtime) -> LostPart | None:
    if runtime.mode(Loan).owner == SET_UP:
        return LostPart(SET_UP, "The host is setting the box up.")
    lost = runtime.box.lost
    return LostPart(lost.part, lost.cure) if lost else None


def _notice(runtime: Runtime) -> BoxNotice | None:
    notice = runtime.controller.display.notice
    if notice is None or runtime.box.clock.now() >= notice.t + NOTICE_SECONDS:
        return None
    return BoxNotice(notice.t, **worded(Refusal(notice.reason, **notice.params)))
