"""The lines that a tester watches go by."""

from collections.abc import Iterator

from sonarbox.rig.checks import Check
from sonarbox.rig.reports.text import printable
from sonarbox.rig.reports.words import GROUPS, injected, measured

_WIDTH = len("not checked  ")


def lines(checks: list[Check], counter: str = "") -> Iterator[tuple[str, str]]:
    """Each line's verdict, and the rest of it. Checks with the same result share a line."""
    alike: dict[object, list[Check]] = {}
    for check in checks:
        alike.setdefault(_news(check), []).append(check)
    for first, *others in alike.values():
        name = first.name
        if others:
            name = f"{len(others) + 1} {GROUPS.get(first.group, first.group)}"
        notes = [f"({counter})"] if counter else []
        if made_up := injected(first):
            notes.append(f"(injected: {', '.join(made_up)})")
        yield first.verdict, printable(" ".join([name, *notes]))
        details = [first.message, first.cure]
        if first.group == "soak":
            details.append("; ".join(map(measured, first.measurements)))
        yield from (("", printable(detail)) for detail in details if detail)


def label(verdict: str) -> str:
    """A verdict, padded to the width of its column."""
    return (verdict.upper() if verdict == "failed" else verdict).ljust(_WIDTH)


def _news(check: Check) -> object:
    alone = check.failed or check.group in ("parts", "soak", "required", "left out")
    return check.name if alone else (check.group, check.verdict, check.message)
