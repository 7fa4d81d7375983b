"""The doctor: the rig's checks of the parts, for a builder."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from sonarbox.box.box import Box
from sonarbox.box.config import Config
from sonarbox.rig.checks import Check, failed, passed, unchecked, warning
from sonarbox.rig.diagnosis import Diagnosis, contacts
from sonarbox.rig.parts import not_fitted
from sonarbox.rig.rig import Halt, Rig

_PARTS = "LEDs, buttons, markers, lid, cord, pins"


def examine(rig: Rig, *, attended: bool = True) -> Iterator[Check]:
    """Open a guided rig and check each part. If nobody attends, nothing moves."""
    box = rig.box
    try:
        rig.open(keep_still=not attended)
        yield passed("driver", f"The {box.config.box} driver has found its chips.")
        yield from _with_operator(rig) if attended else _at_rest(box)
        yield from _left_out(box.config)
    except Halt as halt:
        yield failed(box.lost.part if box.lost else "doctor", str(halt), halt.cure)
        yield unchecked("the rest", "Mend that, and run the doctor again.")


def _left_out(config: Config) -> Iterator[Check]:
    """Most boxes have no winch, so only the other parts are worth a line."""
    if lacking := [name for name in not_fitted(config) if name != "winch"]:
        yield unchecked(", ".join(lacking), "Not fitted, as the config says.")


def _at_rest(box: Box) -> Iterator[Check]:
    closed = box.inputs.closed
    yield from contacts.judge_supply(box)
    yield from (contacts.stuck_button(box.config, it) for it in contacts.BUTTONS if closed[it])
    if closed["home"] and closed["end"]:
        advice = "Use the normally open contact, and look for a short to ground."
        yield failed("home and end switches", "Both are closed.", advice)
    if not closed["home"]:
        yield warning("home switch", "It is open.", "Bring the bell home.")
    if not closed["lid"]:
        yield warning("lid switch", "It is open.", "Shut the lid.")
    if felt := ", ".join(sorted(box.inputs.markers)):
        yield warning("marker sensors", f"Markers are felt on {felt}.", "Take them off the map.")
    yield unchecked(_PARTS, "They need somebody at the box. Run the doctor in a terminal.")


def _with_operator(rig: Rig) -> Iterator[Check]:
    rig.say("Do as asked. If you have done it and nothing happens, press Enter.", ("keys",))
    diagnosis = Diagnosis(rig)
    for stage in diagnosis.stages():
        yield from _folded(stage.survey())
    if rig.box.config.fitted.winch:
        rig.ask("Engage the winch, let go of the cord, and press Enter.", about=("winch",))
        rig.sources.engage_winch()
        yield from (check for check in diagnosis.travel() if check.name == "winch")


def _folded(checks: list[Check]) -> Iterator[Check]:
    """Give the pins, or the marker sensors, one line, unless some of them are at fault."""
    for group, members in groupby(checks, lambda check: check.group):
        some = list(members)
        odd = [check for check in some if check.verdict != "passed"]
        if group == "parts":
            yield from (check for check in some if check.name != "winch")
        elif not odd:
            yield _as_one(some, f"Each of the {len(some)} works, and is on its own plug.")
        elif len(odd) == len(some) and len({(one.message, one.cure) for one in odd}) == 1:
            yield _as_one(some, odd[0].message)
        else:
            yield from odd


def _as_one(alike: list[Check], message: str) -> Check:
    measured = tuple(
        replace(one, name=f"{check.slot}: {one.name}")
        for check in alike
        for one in check.measurements
    )
    first = alike[0]
    return replace(
        first, group="parts", name=first.group, message=message, measurements=measured, slot=""
    )
