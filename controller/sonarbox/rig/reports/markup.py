"""The pieces of HTML that the certificate and the details share."""

from collections.abc import Iterable, Sequence
from html import escape

from sonarbox.rig.checks import Check, Verdict
from sonarbox.rig.reports.text import printable


def text(words: str) -> str:
    return escape(printable(words))


def tag(kind: str, words: str = "") -> str:
    return f'<span class="tag {kind}">{words or kind}</span>'


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f"<th>{name}</th>" for name in heads)
    body = "".join(
        f'<tr><th scope="row">{first}</th>{"".join(f"<td>{cell}</td>" for cell in rest)}</tr>\n'
        for first, *rest in rows
    )
    return f"<table>{head and f'<tr>{head}</tr>'}{body}</table>"


def overall(checks: Iterable[Check]) -> Verdict:
    """One verdict for several checks."""
    verdicts = {check.verdict for check in checks}
    if "failed" in verdicts:
        return "failed"
    return "passed" if verdicts == {"passed"} else "not checked"
