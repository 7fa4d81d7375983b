"""What `verify --require` asks for, and whether a run has really checked it."""

from collections.abc import Collection, Iterator

from sonarbox.rig.checks import Check, Run, unchecked
from sonarbox.rig.parts import TOPICS, fitted_parts

#: What `all` stands for. A lane is not asked for the sensors that no lane has.
_ALL = ("pins", "cord", "markers", "switches", "rules")


def unmet(wanted: Collection[str], run: Run, parts: list[Check]) -> Iterator[Check]:
    """A check that is "not checked" for each requirement that the run has not met.

    `parts` are the checks of the fitted parts, as all that the run has sensed bears them out.
    """
    fitted = fitted_parts(run.config)
    needs = {what: [one for one in parts if what in fitted[one.name].topics] for what in TOPICS}
    needs["markers"] = needs["markers"] or [unchecked("marker sensors", "None are fitted.")]
    is_lane = run.config.layout == "lane"
    if not (is_lane or run.config.fitted.strike):
        needs["pins"].insert(0, unchecked("strike sensor", "None is fitted."))
    if "all" in wanted:
        wanted = {*wanted, *(what for what in _ALL if not (is_lane and what == "markers"))}
    needs["rules"] = [check for check in run.checks if check.group == "rules"] or [
        unchecked("the built-in suite", "A PATH or --only has left its rules out.")
    ]
    for what, checks in needs.items():
        left = [check for check in checks if check.verdict == "not checked"]
        if left and what in wanted:
            more = f" and {len(left) - 1} more" if left[1:] else ""
            yield _unmet(what, f"Unproved: {left[0].name}{more}. {left[0].message}")
    if "hardware" in wanted and run.on_model is not False:
        yield _unmet("hardware", f"The {run.config.box} driver ran on the model, not on a box.")


def _unmet(what: str, why: str) -> Check:
    return Check("required", f"--require {what}", "not checked", why)
