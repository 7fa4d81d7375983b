"""JUnit XML, with one test case for each check."""

from xml.etree import ElementTree as xml

from sonarbox.rig.checks import Check, Run
from sonarbox.rig.reports.text import printable
from sonarbox.rig.reports.words import facts, log


def junit(run: Run) -> str:
    counts = {
        "tests": str(len(run.checks)),
        "failures": str(run.count("failed")),
        "errors": "0",
        "time": f"{sum(check.seconds for check in run.checks):.3f}",
    }
    root = xml.Element("testsuites", counts, name="sonarbox verify")
    suite = xml.SubElement(root, "testsuite", counts, name="sonarbox verify")
    # Jenkins's schema has these for a suite, but not for the root.
    suite.set("skipped", str(run.count("not checked")))
    suite.set("timestamp", f"{run.started:%Y-%m-%dT%H:%M:%S}")
    suite.set("hostname", printable(run.host))
    properties = xml.SubElement(suite, "properties")
    for name, value in {"Verdict": run.verdict, **facts(run)}.items():
        xml.SubElement(properties, "property", name=name, value=printable(value))
    suite.extend(map(_case, run.checks))
    xml.SubElement(suite, "system-out").text = run.verdict_line
    xml.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + xml.tostring(root, "unicode") + "\n"


def _case(check: Check) -> xml.Element:
    names = {"classname": check.group.replace(" ", "_"), "name": printable(check.name)}
    case = xml.Element("testcase", names, time=f"{check.seconds:.3f}")
    if check.verdict != "passed":
        tag = "failure" if check.failed else "skipped"
        outcome = xml.SubElement(case, tag, message=printable(check.message))
        outcome.text = printable(f"{check.message}\n{check.cure}".strip())
    if text := "\n".join(log(check)):
        xml.SubElement(case, "system-out").text = printable(text)
    return case
