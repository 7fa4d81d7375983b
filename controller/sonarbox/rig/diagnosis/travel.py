"""The parts that follow the bell: the home and end switches, the encoder, the cord, the winch."""

from collections import Counter

from sonarbox.box.config import Config, CordLayout
from sonarbox.rig.checks import Check, Measurement
from sonarbox.rig.diagnosis.cures import cure
from sonarbox.rig.recorder import Observation, PullResult, sensed_pulls
from sonarbox.rig.rig import Rig

NAMES = {
    "home": "home switch",
    "end": "end switch",
    "encoder": "encoder",
    "cord": "cord",
    "winch": "winch",
}
#: A symptom has to show this often before its part is blamed.
_TWICE = 2
#: What each symptom is called in a report. A message names its own part and no other.
_SYMPTOMS = {
    "home dead": "The home switch does not close when the bell is back.",
    "home stuck": "The home switch stays closed when the bell leaves.",
    "end dead": "The end switch does not close when the bell arrives.",
    "end stuck": "The end switch is closed while the bell is far from it.",
    "encoder dead": "The encoder gives no counts.",
    "encoder reversed": "The encoder counts backwards.",
    "cord slips": "The cord slips: a whole pull does not measure its calibrated length.",
    "cord jams": "The cord does not take the bell all the way.",
    "winch dead": "The winch does not move the bell.",
}


def symptoms(pull: PullResult, layout: CordLayout) -> list[str]:
    """What was wrong with one pull, as keys of `_SYMPTOMS`."""
    return _by_the_encoder(pull, layout) if pull.has_encoder else _by_the_switches(pull)


def _by_the_switches(pull: PullResult) -> list[str]:
    if not (pull.left_home or pull.reached_end or "end" in pull.before):
        return ["cord jams" if "home" in pull.before else "home dead"]
    found = {
        "home dead": not pull.back_home,
        "home stuck": "home" in pull.before and not pull.left_home and pull.reached_end,
        "end stuck": "end" in pull.before,
        "end dead": pull.whole and not pull.reached_end and "end" not in pull.before,
    }
    return [symptom for symptom, shown in found.items() if shown]


def _by_the_encoder(pull: PullResult, layout: CordLayout) -> list[str]:
    counted = abs(pull.travel) > 1
    if "end" in pull.before and not counted and not pull.left_home:
        return ["end stuck"]
    if not (counted or pull.left_home or pull.reached_end):
        return ["winch dead" if pull.by == "winch" else "cord jams"]
    off = counted and pull.whole and abs(abs(pull.travel) - layout.end) > layout.pitch / 2
    unreached = pull.whole and not pull.reached_end and "end" not in pull.before
    found = {
        "home dead": not pull.back_home,
        "home stuck": "home" in pull.before and not pull.left_home,
        "end stuck": "end" in pull.before,
        # The winch gives up at once without an encoder, and so never gets there.
        "end dead": unreached and not off and (counted or pull.by != "winch"),
        "encoder dead": not counted,
        "encoder reversed": counted and pull.travel < 0,
        "cord slips": off and not unreached,
        "cord jams": off and unreached,
    }
    return [symptom for symptom, shown in found.items() if shown]


def survey(rig: Rig) -> None:
    """Pull with the pins down, and again for as long as a symptom has shown only once."""
    if rig.sources.injected("cord"):
        return
    shown: Counter[str] = Counter()
    for _ in range(3):
        rig.close_interlocks()
        latest = symptoms(rig.pull(), rig.box.config.cord)
        shown.update(latest)
        if all(shown[symptom] >= _TWICE for symptom in latest):
            return


def judge(seen: list[Observation], config: Config) -> list[Check]:
    """A check for each of these parts that is fitted."""
    pulls = sensed_pulls(seen)
    fitted = {"encoder": "encoder_a" in config.wires, "winch": config.fitted.winch}
    parts = [part for part in NAMES if fitted.get(part, True)]
    return [_judge(part, pulls, config) for part in parts]


def blocker(checks: list[Check]) -> str:
    """Why no pin can be heard after these checks, if so. The end switch is not needed for that."""
    needed = [name for part, name in NAMES.items() if part != "end"]
    astray = any(check.failed and check.name in needed for check in checks)
    return "The bell cannot be followed." if astray else ""


def _judge(part: str, pulls: list[PullResult], config: Config) -> Check:
    if part == "winch":
        pulls = [pull for pull in pulls if pull.by == "winch"]
    shown = [symptoms(pull, config.cord) for pull in pulls]
    own = Counter(symptom for some in shown for symptom in some if symptom.startswith(part))
    wrong = Measurement(f"wrong pulls, of {len(pulls)}", own.total(), high=_TWICE - 1)
    measured = (part == "cord" and lengths(pulls, config.cord)) or (wrong,)
    for symptom, times in own.most_common(1):
        if times >= _TWICE:
            fault = symptom.replace(part, "switch") if part in ("home", "end") else symptom
            advice = cure(fault, config, part)
            return Check("parts", NAMES[part], "failed", _SYMPTOMS[symptom], advice, measured)
    if any(_proves(part, pull, some) for pull, some in zip(pulls, shown, strict=True)):
        return Check("parts", NAMES[part], measurements=measured)
    reason = "No pull could show it." if pulls else "The bell was not really pulled."
    return Check("parts", NAMES[part], "not checked", reason)


def _proves(part: str, pull: PullResult, shown: list[str]) -> bool:
    if any(symptom.startswith(part) for symptom in shown):
        return False
    counted = abs(pull.travel) > 1
    went_all_the_way = counted and pull.whole if pull.has_encoder else pull.reached_end
    proof = {"home": pull.left_home, "end": pull.reached_end, "cord": went_all_the_way}
    return proof.get(part, counted)


def lengths(pulls: list[PullResult], layout: CordLayout) -> tuple[Measurement, ...]:
    """The shortest and the longest of the whole pulls, with their limits. A lane measures none."""
    counts = [abs(pull.travel) for pull in pulls if pull.whole and pull.has_encoder]
    low, high = layout.end - layout.pitch / 2, layout.end + layout.pitch / 2
    return tuple(
        Measurement(f"{name} whole pull", pick(counts), "counts", low, high)
        for name, pick in (("shortest", min), ("longest", max))
        if counts
    )
