"""A script's page in Chromium, on the host's phone and on a friend's."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import check_screen
from tests.support.bench import GAPS, REEF
from tests.support.browser import PHONE
from tests.support.player import armed_cord, drag, mark, press

GAME = f"""
    with SonarBox(port=0, lan=True) as box:
        box.say("<img src=x> Choose & press.")
        box.show("#.../..../..../....", damage=2, hourglass=7)
        box.say((box.wait_for_button(), sorted(box.markers)))
        box.set_reef({REEF!r})
        box.say(f"Damage: {{box.wait_for_markers().damage}}")
        box.show_score(0)
        box.wait_for_button()
        box.say("Goodbye.")
"""


@pytest.mark.long
def test_a_lane_is_played_with_its_markers_on_the_page(scripts, open_page):
    (scripts.data / "box.toml").write_text('layout = "lane"')
    script = scripts(GAME).find_page()
    page = open_page(script, size=PHONE)
    press(page, "GO")
    armed_cord(page)
    press(page, "Pull evenly")
    expect(page.get_by_text("Put a red marker on the gap of each row.")).to_be_visible()
    mark(page, ["r1s1", *GAPS[1:]])
    expect(page.get_by_text("Damage: 1", exact=True)).to_be_visible()


def test_a_friend_plays_while_the_host_looks_on(scripts, open_page, alarms):
    script = scripts(GAME).find_page()
    host = open_page(script, size=PHONE)
    said = host.get_by_role("log", name="What the script says").locator("p")
    expect(said).to_have_text(["<img src=x> Choose & press."])
    expect(host.locator(".gauge b")).to_have_text(["2", "7"])
    expect(host.locator("nav button")).to_have_text(["Seats", "Settings"])
    check_screen(host)

    friend = open_page(script, f"join={script.table()['join']['code']}", PHONE)
    press(friend, "Take seat 3")
    for name in ("Row 2, slot 1", "Row 2, slot 2", "REPAIR"):
        press(friend, name)
    expect(said.last).to_have_text("('repair', ['r2s1', 'r2s2'])")
    assert drag(friend) == 12
    mark(friend, GAPS)
    expect(said.last).to_have_text("Damage: 0")
    expect(host.get_by_text("Through without a scratch!").first).to_be_visible()

    alarms.expect("ERR_CONNECTION_REFUSED")
    press(host, "GO")
    expect(said.last).to_have_text("Goodbye.")
    expect(friend.get_by_text("The script has ended.")).to_be_visible()
    expect(friend.get_by_role("button", name="REPAIR")).to_be_disabled()
