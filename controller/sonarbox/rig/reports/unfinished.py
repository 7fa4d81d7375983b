"""What a report says until its run is over, and for good if the run is killed or never begins.

These are written before the config is read, so they know nothing of the box but its label.
"""

import json
from datetime import UTC, datetime
from html import escape

from sonarbox.rig.reports.text import printable
from sonarbox.version import VERSION

RECORD_KIND, RECORD_FORMAT = "sonarbox record", 3
_WORDS = "The run did not finish, so nothing is proved. Its own output says why."


def _junit(serial: str, operator: str) -> str:
    return f"""<?xml version="1.0" encoding="utf-8"?>
<testsuites name="sonarbox verify" tests="1" failures="1" errors="0">
  <testsuite name="sonarbox verify" tests="1" failures="1" errors="0" skipped="0">
    <properties>
      <property name="Verdict" value="failed" />
      <property name="Serial" value="{escape(printable(serial))}" />
      <property name="Operator" value="{escape(printable(operator))}" />
    </properties>
    <testcase classname="run" name="the whole run">
      <failure message="{_WORDS}" />
    </testcase>
  </testsuite>
</testsuites>
"""


def _html(serial: str, operator: str) -> str:
    label = escape(printable(" · ".join(filter(None, (serial, operator)))))
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>sonarbox verify: not finished</title>
<body style="font-family: sans-serif"><h1>Verification: not finished</h1>
<p>{label}</p><p>{_WORDS}</p></html>
"""


def _json(serial: str, operator: str) -> str:
    check = {"name": "the whole run", "outcome": "failed", "message": _WORDS, "measurements": []}
    record = {
        "kind": RECORD_KIND,
        "format": RECORD_FORMAT,
        "serial": serial,
        "operator": operator,
        "verdict": "failed",
        "started": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "version": VERSION,
        "model": None,
        "layout": None,
        "rules": {},
        "checks": [check],
    }
    return json.dumps(record, indent=2) + "\n"


#: Each is given the serial and the operator.
UNFINISHED = {"junit": _junit, "html": _html, "json": _json}
