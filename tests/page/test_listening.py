"""Sound in a real browser: through a real cut of the network, and on a silent phone."""

import signal

from playwright.sync_api import expect

from tests.support.alarms import CUT_OFF, HELD_UP
from tests.support.browser import PHONE
from tests.support.ear import Ear
from tests.support.player import drag, mark, press

REEF = "#.##/###./.###/##.#"


def set_reef(served, preset):
    game = served.new_game("reefs", deal={"preset": preset})
    served.act(game, do="dive", reef=REEF)


def unblock_sound(page):
    expect(page.get_by_role("button", name="Tap for sound")).to_be_visible()
    page.locator("#bar img").click()


def test_a_phone_hears_a_real_box_through_a_cut(serve, open_page, proxy_to, alarms):
    served = serve(program="tests.support.real_box")
    set_reef(served, "hard")
    link = proxy_to(served, jitter=0.1)
    page = open_page(link, size=PHONE)
    unblock_sound(page)
    expect(page.locator(".box")).to_have_attribute("data-phase", "armed")
    ear = Ear(page)
    served.process.send_signal(signal.SIGUSR1)
    expect(page.locator(".box")).to_have_attribute("data-phase", "pulling")
    alarms.expect(*HELD_UP, *CUT_OFF)
    link.cut()
    expect(page.get_by_text("This silence is no gap.")).to_be_visible()
    expect(page.locator(".map .bell")).to_be_hidden()
    link.restore()
    assert len(ear.until_the_end().rings) == 12


def test_a_phone_leads_through_the_strokes_of_a_real_lane(serve, open_page):
    (serve.data / "box.toml").write_text('layout = "lane"')
    served = serve(program="tests.support.real_box")
    set_reef(served, "easy")
    page = open_page(served, size=PHONE)
    for words in ("Pull the cord slowly", "Bring the bell home. Row 2 comes next.", "Row 2 stands"):
        expect(page.get_by_text(words)).to_be_visible()
        served.process.send_signal(signal.SIGUSR1)
    expect(page.get_by_text("Bring the bell home. Row 3 comes next.")).to_be_visible()
    expect(page.get_by_role("slider")).to_have_count(0)
    mark(page, ["r1s2", "r2s4", "r3s1", "r4s3"])
    expect(page.locator(".prompt")).to_contain_text("Through without a scratch!")


def test_the_page_says_when_it_is_silent_and_plays_despite_an_iphones_switch(served, open_page):
    set_reef(served, "easy")
    page = open_page(served)
    page.evaluate("navigator.audioSession = { type: 'auto' }")
    unblock_sound(page)
    expect(page.locator(".sound-notice")).to_be_hidden()
    assert page.evaluate("navigator.audioSession.type") == "playback"
    press(page, "Settings")
    page.get_by_label("Sound on this device").uncheck()
    press(page, "Close")
    press(page, "Sound is off")
    expect(page.locator(".sound-notice")).to_be_hidden()
    assert drag(page) == 12
