"""From plugging in to playing on a phone, with no terminal; and the same page behind nginx."""

import zipfile
from random import Random
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from sonarbox.files.config import read_config
from sonarbox.rules.reef import SLOTS
from sonarbox.system.power import POWER_OFF
from tests.cli.test_backup import packed
from tests.promises.play import CHOOSE, SETUP
from tests.support.alarms import CUT_OFF, refused
from tests.support.axe import check_screen
from tests.support.nginx import NAME, nginx
from tests.support.player import drag, mark, press
from tests.support.service import HOST_KEY

SMALL_PHONE = {"width": 360, "height": 640}


def pair(phone, served):
    press(phone, "Become the host")
    check_screen(phone)
    served.press_both()
    pattern = served.pattern()
    for slot in (*pattern["steady"], *pattern["blinking"], *pattern["blinking"]):
        phone.locator(f'dialog [data-slot="{slot}"]').click()
    press(phone, "Pair")


def answer(phone, button):
    """Tap a button of the open prompt, and wait until that prompt has gone."""
    prompt = phone.locator("[data-serial]:not([inert])")
    serial = prompt.get_attribute("data-serial")
    prompt.get_by_role("button", name=button).first.click()
    expect(phone.locator(f'[data-serial="{serial}"]')).to_have_count(0)


def padded(backup):
    """The same games in a file that is larger than nginx lets through in one request."""
    journal = zipfile.ZipFile(backup).read("journal.sqlite")
    return packed(backup, {"journal.sqlite": journal + Random(0).randbytes(2**21)})


def open_section(page, title):
    if page.get_by_role("button", name="Menu").is_visible():
        press(page, "Menu")
    press(page, "Set-up")
    page.locator("summary", has_text=title).click()


@pytest.mark.long
def test_a_newcomer_pairs_calibrates_and_scores_a_reef(at_the_box, open_page):
    served = at_the_box("--box", "pi", "--mock", "--lan")
    phone = open_page(served, "", SMALL_PHONE)
    pair(phone, served)
    expect(phone.get_by_role("heading", name="A new box")).to_be_visible()
    check_screen(phone)
    press(phone, "Save, and calibrate")
    for slot in SLOTS:
        answer(phone, f"Row {slot[1]}, slot {slot[3]}, expected")
    answer(phone, "Higher")
    check_screen(phone)
    for _ in range(3 * len(SLOTS)):
        answer(phone, "It is right")
    expect(phone.get_by_text("The box is calibrated.")).to_be_visible(timeout=120_000)
    config = read_config(served.data / "box.toml")
    assert (len(config.pins), config.pin("r1s1").half) == (16, 1510)
    press(phone, "Check the box")
    for _ in range(4):
        answer(phone, "Yes")
    expect(phone.get_by_text("Nothing has failed.")).to_be_visible(timeout=120_000)
    check_screen(phone)

    press(phone, "Start playing")
    phone.get_by_label("Single reefs").check()
    press(phone, "Start the game")
    phone.locator(".prompt button.primary").click()
    expect(phone.locator(".box")).to_have_attribute("data-phase", "armed")
    gaps = [slot for slot in SLOTS if slot not in served.touch("standing")]
    drag(phone)
    mark(phone, gaps)
    expect(phone.get_by_text("Right rows: 4 of 4.").first).to_be_visible()


@pytest.mark.long
def test_a_builder_leaves_comes_back_and_is_led_on_to_the_rest(serve, open_page, alarms):
    serve.data.mkdir(exist_ok=True)
    (serve.data / "box.toml").write_text("[pins.r4s4]\nhalf = 1005\nup = 1010\n")
    served = serve("--box", "pi", "--mock")
    phone = open_page(served, size=SMALL_PHONE)
    press(phone, "Menu")
    press(phone, "Set-up")
    press(phone, "More set-up")
    phone.locator("summary", has_text="Calibration").click()
    check_screen(phone)
    press(phone, "Row 2, slot 3")
    answer(phone, "Higher")
    answer(phone, "It is right")
    alarms.expect("The host is setting the box up.")
    phone.go_back()
    served.new_game("sonar")
    expect(phone.get_by_text("The host is setting the box up.")).to_be_visible()
    press(phone, "Menu")
    press(phone, "Set-up")
    answer(phone, "Undo")
    served.new_game("reefs")
    expect(phone.get_by_text("1510 µs")).to_be_visible()
    for _ in range(3):
        answer(phone, "It is right")
    expect(phone.get_by_text("Still to calibrate: Plugs; 14 pins; Cord.")).to_be_visible()
    check_screen(phone)
    press(phone, "Calibrate the rest")
    answer(phone, "Row 1, slot 1")
    expect(phone.get_by_text("2 of 16")).to_be_visible()
    check_screen(phone)

    alarms.expect("Stopped.", "Something has failed.")
    press(phone, "Stop")
    press(phone, "Back to set-up")
    press(phone, "Check the box")
    for _ in range(4):
        answer(phone, "Yes")
    expect(phone.get_by_text("Something has failed.")).to_be_visible(timeout=120_000)
    expect(phone.get_by_text("channel 15, and calibrate r4s4.")).to_be_visible()
    check_screen(phone)
    press(phone, "Calibrate")
    expect(phone.get_by_text("Row 4, slot 4", exact=True)).to_be_visible()


def test_the_host_saves_rules_takes_the_card_and_the_log_and_shuts_down(
    serve, open_page, tmp_path, monkeypatch
):
    monkeypatch.setenv(POWER_OFF, str(tmp_path / "power-off"))
    served = serve("--lan")
    game = served.new_game(setup=SETUP)
    served.act(game, **CHOOSE)
    served.new_game("reefs")
    page = open_page(served)
    press(page, "Past games")
    press(page, "Export")
    expect(page.get_by_role("dialog")).to_contain_text("The file has all its secrets.")
    with page.expect_download() as export:
        page.get_by_role("dialog").get_by_role("button", name="Export").click()
    assert f'title = "Game {game["id"]}"' in export.value.path().read_text()

    open_section(page, "House rules")
    page.get_by_label("Repeats in the hourglass").fill("3")
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert read_config(serve.data / "box.toml").rules.hourglass == 3
    for title in ("Paired phones", "Card for the lid", "Backup", "Log"):
        page.locator("summary", has_text=title).click()
    check_screen(page)
    with page.expect_download() as card:
        press(page, "Download the card")
    assert card.value.path().read_bytes().startswith(b"%PDF")
    with page.expect_download() as log:
        press(page, "Download the log")
    assert "The box is ready." in log.value.path().read_text()
    press(page, "Shut down")
    page.locator("dialog").get_by_role("button", name="Shut down").click()
    expect(page.get_by_text("The box is shutting down")).to_be_visible()
    assert (tmp_path / "power-off").exists()


@pytest.mark.parametrize(("scheme", "path"), [("http", "/"), ("https", "/games/box/")])
def test_behind_nginx_the_page_is_live_links_to_the_proxy_and_restores(
    serve, open_page, alarms, tmp_path, scheme, path
):
    served = serve("--allow-host", NAME)
    served.new_game(setup=SETUP)
    with nginx(tmp_path / "nginx", served, path) as ports:
        url = f"{scheme}://{NAME}:{ports[scheme]}{path}"
        page = open_page(SimpleNamespace(url=url.rstrip("/")), ignore_https_errors=True)
        press(page, "Seats")
        expect(page.get_by_text(f"open {url} and")).to_be_visible()
        press(page, "Close")
        open_section(page, "Backup")
        with page.expect_download() as backup:
            press(page, "Download a backup")
        backup.value.save_as(file := tmp_path / "backup.zip")

        press(page, "Back to the game")
        served.new_game("reefs")
        expect(page.locator(".alone")).to_be_visible()
        open_section(page, "Backup")
        page.get_by_label("Restore a backup").set_input_files(padded(file))
        alarms.expect(*CUT_OFF)  # The service starts again.
        with page.expect_event("load", timeout=120_000):
            press(page, "Restore")
        expect(page.get_by_text("The backup is restored.")).to_be_visible()
        assert served.call("GET", "/api/table").json()["game"]["game"] == "muuteekoku"

        stranger = f"{scheme}://stranger.test:{ports[scheme]}{path}"
        alarms.expect(stranger, refused(403), "has not loaded")
        page.goto(f"{stranger}#key={HOST_KEY}")
        status = page.evaluate("fetch('api/games', { method: 'POST' }).then((it) => it.status)")
        assert status == 403
        page.close()
