"""Set-up on the page: settings, the doctor, calibration and shutting down."""

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct

from sonarbox.box.config import LAYOUT_DEFAULTS, Fitted
from sonarbox.box.kinds import Layout
from sonarbox.files.validation import validate, validate_table
from sonarbox.modes.exhibit import NEEDS_MARKERS
from sonarbox.modes.loan import BOX_LENT
from sonarbox.rules.action import Schema
from sonarbox.rules.errors import BadInput, Reason, Refusal
from sonarbox.rules.house_rules import PLAIN, HouseRules
from sonarbox.system.power import NO_SHUTDOWN, can_power_off, request_power_off
from sonarbox.web.contract import Call, Done, route
from sonarbox.web.replies import Denied
from sonarbox.web.service import Service
from sonarbox.web.setup_state import SetupState, Task

if TYPE_CHECKING:
    from sonarbox.web.setup_run import SetupRun

NO_PARTS = Reason("no-parts", "The simulated box has nothing to check or to calibrate.")


class SavedSettings(Struct, frozen=True):
    """`plain` has the rules of the plain game. In a `rehearsal` nothing is written to box.toml."""

    rules: HouseRules
    plain: HouseRules
    layout: Layout
    fitted: Fitted
    brightness: float
    led_order: Literal["GRB", "RGB"]
    step_seconds: float
    has_parts: bool
    rehearsal: bool
    can_shut_down: bool


class BoxSettings(Schema, frozen=True):
    """Keys of box.toml to change, by their tables. What is left out stays as it is."""

    rules: dict[str, Any] | None = None
    #: Another layout brings the parts that it usually has, but for those named in `fitted`.
    layout: Layout | None = None
    fitted: dict[str, Any] | None = None
    brightness: Annotated[float, Meta(gt=0, le=1)] | None = None
    led_order: Literal["GRB", "RGB"] | None = None
    step_seconds: Annotated[float, Meta(ge=0.05, le=2)] | None = None


class SetupRequest(Schema, frozen=True):
    """What to begin. `parts` are those of `sonarbox calibrate`; with none, all are done."""

    task: Task
    parts: Annotated[tuple[Annotated[str, Meta(max_length=20)], ...], Meta(max_length=19)] = ()


class SetupAnswer(Schema, frozen=True):
    """The answer to the prompt with this serial number. An empty one means: go on."""

    serial: int
    text: Annotated[str, Meta(max_length=20)] = ""


@route("GET", "/api/settings", who="host")
async def settings(call: Call) -> SavedSettings:
    """The box's house rules, layout, fitted parts and brightness."""
    config = call.service.config
    return SavedSettings(
        rules=config.current.rules,
        plain=PLAIN,
        layout=config.current.layout,
        fitted=config.current.fitted,
        brightness=config.current.leds.brightness,
        led_order=config.current.leds.order,
        step_seconds=config.current.servos.step_seconds,
        has_parts=config.hardware.has_parts,
        rehearsal=config.rehearsal,
        can_shut_down=can_power_off(),
    )


@route("PATCH", "/api/settings", who="host", body=BoxSettings)
async def save_settings(call: Call, asked: BoxSettings) -> SavedSettings:
    """Save settings in box.toml. One that needs a new driver voids a challenge, at no cost."""
    service = call.service
    changes: dict[tuple[str, ...], object] = {}
    if asked.layout and asked.layout != service.config.current.layout:
        changes = _changes_for(asked.layout)
    for table, schema, given in (
        ("rules", HouseRules, asked.rules),
        ("fitted", Fitted, asked.fitted),
    ):
        keys = validate_table(given or {}, None, (table,))
        valid = validate(keys, schema, (table,))
        changes |= {(table, key): getattr(valid, key) for key in keys}
    single_keys = {
        ("leds", "brightness"): asked.brightness,
        ("leds", "order"): asked.led_order,
        ("servos", "step_seconds"): asked.step_seconds,
    }
    changes |= {key: value for key, value in single_keys.items() if value is not None}
    if service.is_exhibit and changes.get(("fitted", "markers")) is False:
        raise BadInput(NEEDS_MARKERS)
    async with service.saving:
        _need_free_box(service)
        await asyncio.to_thread(service.config.save_settings, changes)
        service.config.apply()
        service.streams.table_changed()
        return await settings(call)


@route("GET", "/api/setup", who="host")
async def setup_run(call: Call) -> SetupState | None:
    """The latest run of the doctor or of calibration: its open prompt and results, or null."""
    run = call.service.setup_run
    return run.state() if run else None


@route("POST", "/api/setup", who="host", body=SetupRequest, status=201)
async def begin_setup(call: Call, asked: SetupRequest) -> SetupState:
    """Begin the doctor or calibration. It ends 5 minutes after the last GET of this route."""
    service = call.service
    if not service.config.hardware.has_parts:
        raise Refusal(NO_PARTS)
    # Loading the rig takes seconds on a small Pi.
    await asyncio.to_thread(import_module, "sonarbox.web.setup_run")
    from sonarbox.rig.calibrate.steps import parts_of
    from sonarbox.web.setup_run import SetupRun

    parts = (
        list(asked.parts or parts_of(service.config.current)) if asked.task == "calibrate" else []
    )
    async with service.saving:
        _need_free_box(service)
        await service.workshop.leave()
        done = service.streams.table_changed
        run = SetupRun(service.runner, service.config, service.calibrated, parts, done)
        service.setup_run = run
    return run.state()


@route("DELETE", "/api/setup", who="host")
async def stop_setup(call: Call) -> SetupState:
    """Stop the run, and give the box back to its game. What it has saved stays."""
    run = _latest(call.service)
    await run.stop()
    return run.state()


@route("POST", "/api/setup/answer", who="host", body=SetupAnswer)
async def answer_setup(call: Call, asked: SetupAnswer) -> SetupState:
    """Answer the open prompt."""
    run = _latest(call.service)
    run.answer(asked.serial, asked.text)
    return run.state()


@route("POST", "/api/shutdown", who="host", status=202)
async def shut_down(call: Call) -> Done:
    """Switch off the computer, if sonarbox runs as the installed service."""
    if not request_power_off():
        raise Refusal(NO_SHUTDOWN)
    return Done()


def _changes_for(layout: Layout) -> dict[tuple[str, ...], object]:
    changes: dict[tuple[str, ...], object] = {("layout",): layout}
    for table, keys in LAYOUT_DEFAULTS[layout].items():
        changes |= {(table, key): value for key, value in keys.items()}
    return changes


def _need_free_box(service: Service) -> None:
    if service.setup_run and service.setup_run.running:
        raise Refusal(BOX_LENT)


def _latest(service: Service) -> "SetupRun":
    if service.setup_run is None:
        raise Denied(404, "Neither the doctor nor calibration has been begun.")
    return service.setup_run
