"""The HTML report prints as a certificate of one page, with the details behind it."""

import subprocess

import pytest
from msgspec.structs import replace

from sonarbox.rig.checks import Check, Label
from sonarbox.rig.reports.page import page
from sonarbox.rules.house_rules import HouseRules
from tests.rig.rigs import WINCH, parts

FAULTS = ("led-dead:r1s2", "pin-reversed:r2s3", "marker-dead:r3s3", "end-dead", "lid-stuck")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_fullest_certificate_fits_its_page(browser, tmp_path, paper):
    rules = HouseRules(hourglass=2, hull=3, guide="none", undo="any", marking_seconds=30)
    run = parts(*FAULTS, config=replace(WINCH, rules=rules))
    run.label, run.sensitivity = Label("Box of the club " * 12, "An operator " * 16), "word " * 22
    groups = ("hearing", "rules", "reefs", "readouts", "soak", "required", "left out", "run")
    run.checks[:0] = [Check(group, "name " * 99, "failed", group * 99) for group in groups]
    tab = browser.new_page()
    tab.set_content(page(run))
    tab.pdf(path=tmp_path / "a.pdf", format=paper)
    tab.close()
    printed = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], text=True)
    first, second, *rest = printed.split("\f")
    assert all(words in first for words in ("Verification: failed", "An operator", "Signed"))
    assert second.startswith("The slots")
    assert "Pin r2s3 is reversed" in "".join([second, *rest])
