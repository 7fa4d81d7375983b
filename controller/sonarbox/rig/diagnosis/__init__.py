"""The one check of each part.

A `survey` works the box. A `judge` only reads what was recorded, so it also serves `replay`.
"""

from collections import Counter
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from sonarbox.box.config import Config
from sonarbox.rig.checks import Check, unchecked
from sonarbox.rig.diagnosis import contacts, eyes, pins, travel
from sonarbox.rig.diagnosis.cures import cure
from sonarbox.rig.diagnosis.doubts import Doubt, doubts
from sonarbox.rig.parts import TOPICS, Topic, fitted_parts
from sonarbox.rig.recorder import Observation, PullResult, sensed_pulls, sightings
from sonarbox.rig.rig import Rig

#: With the first hearing, that makes five misses in a row before a survey.
_REPEATS = 4


class Stage(NamedTuple):
    """The survey of one kind of part, which returns its checks. The box must be lent."""

    title: str
    survey: Callable[[], list[Check]]


def failures(checks: list[Check]) -> list[Check]:
    return [check for check in checks if check.failed]


def judge_all(seen: list[Observation], config: Config) -> list[Check]:
    """Check every part that acts can show, from what was recorded alone."""
    checks = [
        *eyes.judge_leds(seen, config),
        *contacts.judge_lid(seen, config),
        *contacts.judge_buttons(seen, config),
        *contacts.judge_markers(seen, config),
        *travel.judge(seen, config),
    ]
    checks += _judge_pins(seen, config, travel.blocker(checks))
    fitted = fitted_parts(config)
    return [check for check in checks if check.name in fitted]


def sensitivity(seen: list[Observation], config: Config) -> str:
    """What rate of a pin's misses could have shown, if the pins were heard or seen at all."""
    if sightings(seen, "pins"):
        return eyes.sensitivity(seen, config)
    strike, *_ = pins.judge(seen, config, travel.blocker(travel.judge(seen, config)))
    return pins.sensitivity(sensed_pulls(seen)) if strike.verdict == "passed" else ""


def _judge_pins(seen: list[Observation], config: Config, blocker: str) -> list[Check]:
    """The checks of the strike sensor and the pins. Pins that were looked at are judged by that."""
    strike, *heard = pins.judge(seen, config, blocker)
    if config.fitted.strike and not sightings(seen, "pins"):
        return [strike, *heard]
    looked_at = eyes.judge_pins(seen, config, blocker)
    if looked_at[0].message == eyes.NONE_RISES:
        strike = unchecked(pins.STRIKE, "It needs pins that stand.")
    return [strike, *looked_at]


class Diagnosis:
    """Checks the parts of a box. It remembers faults, so that none is measured twice."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._known: dict[str, list[Check]] = {}

    def stages(self, topics: Collection[Topic] = TOPICS) -> list[Stage]:
        """What it takes to check the fitted parts that these topics name."""
        box = self._rig.box
        wanted = {
            name for name, part in fitted_parts(box.config).items() if {*part.topics} & {*topics}
        }
        bell = Stage("the cord", self.travel)
        if "pins" in topics:
            bell = Stage("the cord and the pins", partial(self.bell, by_eye=True))
        # Each stage stands under the name of a check that calls for it.
        stages = {
            eyes.LEDS: Stage("the LEDs", self.leds),
            "servo supply": Stage("the supply", partial(contacts.judge_supply, box)),
            "lid switch": Stage("the lid", self.lid),
            "GO button": Stage("the buttons", self.buttons),
            "marker sensor r1s1": Stage("the markers", self.markers),
            "pin r1s1" if "pins" in topics else "home switch": bell,
        }
        return [
            Stage(title, partial(self._of_parts, wanted, survey))
            for name, (title, survey) in stages.items()
            if name in wanted
        ]

    def leds(self) -> list[Check]:
        return eyes.judge_leds(self._measure(eyes.survey_leds), self._rig.box.config)

    def lid(self) -> list[Check]:
        return contacts.judge_lid(self._measure(contacts.survey_lid), self._rig.box.config)

    def buttons(self) -> list[Check]:
        return contacts.judge_buttons(self._measure(contacts.survey_buttons), self._rig.box.config)

    def markers(self) -> list[Check]:
        return contacts.judge_markers(self._measure(contacts.survey_markers), self._rig.box.config)

    def travel(self) -> list[Check]:
        """Check the parts that follow the bell, with the pins down."""
        return travel.judge(self._measure(travel.survey), self._rig.box.config)

    def bell(self, *, by_eye: bool = False) -> list[Check]:
        """Check the parts that follow the bell, and then the strike sensor and the pins.

        Pins that no sensor hears can be checked `by_eye`.
        """
        rig, config = self._rig, self._rig.box.config
        first = len(rig.recorder.seen)
        blocker = travel.blocker(self.travel())
        if not blocker and rig.box.pins.missing:
            blocker = "The pins may not rise."
        if not blocker and config.fitted.strike and not rig.sources.injected("cord"):
            with rig.lent():
                pins.survey(rig, first)
        seen = rig.recorder.seen[first:]
        deaf = not config.fitted.strike or pins.judge(seen, config)[0].message == pins.DEAF
        if by_eye and deaf and not blocker:
            eyes.survey_pins(rig)
            seen = rig.recorder.seen[first:]
        return [*travel.judge(seen, config), *_judge_pins(seen, config, blocker)]

    def explain(self, seen: list[Observation], missing: Collection[str] = ()) -> list[Check]:
        """Check each part that read wrong in a scenario, and return the faults.

        `missing` names the interlocks that kept the box from arming.
        """
        box, pulls = self._rig.box, sensed_pulls(seen)
        travel_is_odd = any(travel.symptoms(pull, box.config.cord) for pull in pulls)
        faults = failures(contacts.judge_supply(box)) if "supply" in missing else []
        if "lid" in missing or contacts.doubtful(seen, "lid"):
            faults += self._faults(self.lid)
        if any(contacts.doubtful(seen, button) for button in contacts.BUTTONS):
            faults += self._faults(self.buttons)
        if "markers" in missing or contacts.doubtful(seen, "markers"):
            faults += self._faults(self.markers)
        if travel_is_odd or "bell" in missing:
            faults += self._faults(self.travel)
        if box.config.fitted.strike and not box.pins.missing and not travel.blocker(faults):
            faults += self._pin_faults(pulls)
        return list({fault.name: fault for fault in faults}.values())

    def _of_parts(self, wanted: set[str], survey: Callable[[], list[Check]]) -> list[Check]:
        """The wanted checks of a survey. A fault that it meets on the way is never kept quiet."""
        fitted = fitted_parts(self._rig.box.config)
        found = (check for check in survey() if check.name in fitted)
        return [check for check in found if check.name in wanted or check.failed]

    def _pin_faults(self, pulls: list[PullResult]) -> list[Check]:
        left = doubts(pulls, [])
        if known := _causes(left, self._known.get("bell", [])):
            return known
        if left and not any(doubt.rang for doubt in left):
            left = self._repeat(pulls)
        if not left:
            return []
        self._known.pop("bell", None)
        faults = _causes(left, self._faults(self.bell))
        return faults or [
            self._unproven(slot) for slot in sorted({d.slot for d in self._repeat(pulls)})
        ]

    def _repeat(self, pulls: list[PullResult]) -> list[Doubt]:
        """Set each doubtful reef again, and return the silences that remain."""
        repeats: list[PullResult] = []
        tries: Counter[frozenset[str]] = Counter()
        with self._rig.lent():
            while left := [doubt for doubt in doubts(pulls, repeats) if not doubt.rang]:
                reef = left[0].pins
                if tries[reef] == _REPEATS:
                    return [doubt for doubt in left if doubt.pins == reef]
                tries[reef] += 1
                repeats.append(self._rig.test_pattern(reef))
        return []

    def _unproven(self, slot: str) -> Check:
        message = f"Pin {slot} was not heard as commanded in {_REPEATS + 1} pulls of one reef."
        advice = cure("pin unheard", self._rig.box.config)
        return Check("pins", f"pin {slot}", "failed", message, advice, slot=slot)

    def _faults(self, survey: Callable[[], list[Check]]) -> list[Check]:
        name = survey.__name__
        self._known[name] = self._known.get(name) or failures(survey())
        return self._known[name]

    def _measure(self, survey: Callable[[Rig], None]) -> list[Observation]:
        rig = self._rig
        first = len(rig.recorder.seen)
        with rig.lent():
            survey(rig)
        return rig.recorder.seen[first:]


def _causes(left: list[Doubt], faults: list[Check]) -> list[Check]:
    """The faults that these doubts come from."""
    slots = {doubt.slot for doubt in left}
    named = (fault for fault in faults if fault.name != travel.NAMES["end"])
    return [fault for fault in named if slots and (not fault.slot or fault.slot in slots)]
