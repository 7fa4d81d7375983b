"""On small screens, in every language, whatever the banner asks for is in view and uncovered.

The font is DejaVu Sans, which is wide. axe-core checks each screen in English.
With SONARBOX_PICTURES=DIR, a picture of each screen at each size is saved there.
"""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.catalogues import read
from sonarbox.rules.sonar.charts import CHARTS
from tests.support.axe import SPLIT_WORDS, check_screen
from tests.support.service import HOST_KEY

SIZES = [(1280, 620), (740, 340), (360, 640), (320, 640)]
LANGUAGES = os.environ.get("SONARBOX_LANGUAGES", "en hu ja nl").split()
PILE = [{"open": "NES", "reef": "#.##/###./.###/##.#"}] * 16
FOUR = {
    "clues": [[1, 0], [2, 2], [-2, 1], [0, -2]],
    "entrance": [3, 0],
    "left": PILE,
    "right": PILE,
}
#: A name may have 24 letters, and nowhere to break.
LONG_NAME = "Wolfeschlegelsteinhausen"
NAMES = {"1": LONG_NAME, "2": "Bo", "3": "大輔", "4": "Annabella van der Woudes"}
_FAULTS = Path(__file__).with_name("layout.js").read_text()
_SETTLED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Pages:
    """The same page in each language."""

    def __init__(self, open_page, served, *fragment):
        self.pages = {
            language: open_page(served, *fragment, locale=language, reduced_motion="reduce")
            for language in LANGUAGES
        }
        self.faults = []

    def click(self, selector):
        """Presses a control whether or not it is in view, which is for `show` to judge."""
        for page in self.pages.values():
            page.locator(f"{selector}:not([aria-disabled=true])").first.dispatch_event("click")

    def sign_in(self, served):
        for page in self.pages.values():
            page.keyboard.press("Escape")
            page.goto(f"{served.url}/#key={HOST_KEY}")
        for page in self.pages.values():
            page.wait_for_selector(".prompt")

    def open(self, link):
        self.click(f"#bar [data-key={link}]")

    def show(self, screen, *selectors, scrolls=False):
        """Checks a screen. One that `scrolls` a part into view is given the time to do so."""
        folder = os.environ.get("SONARBOX_PICTURES")
        for language, page in self.pages.items():
            page.wait_for_selector(selectors[0], state="attached")
            # A change of size takes time, so each round begins with the size that the page has.
            present = page.viewport_size["width"]
            for width, height in sorted(SIZES, key=lambda size: size[0] != present):
                page.set_viewport_size({"width": width, "height": height})
                if scrolls:
                    page.evaluate(_SETTLED)
                name = f"{screen}-{width}-{language}"
                faults = set(page.evaluate(_FAULTS, selectors))
                split = set(page.evaluate(SPLIT_WORDS)) - {LONG_NAME}
                faults |= {f"the word {word} is split" for word in split}
                self.faults += [f"{name}: {fault}" for fault in faults]
                if folder:
                    page.screenshot(path=Path(folder) / f"{name}.png")
        if english := self.pages.get("en"):
            check_screen(english, may_split={LONG_NAME})


@pytest.fixture
def pages(open_page):
    made = []

    def make(*args):
        made.append(Pages(open_page, *args))
        return made[-1]

    yield make
    faults = [fault for one in made for fault in one.faults]
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


NO_SEAT = "On a phone, which this game has no seat for"
BUSY = "The host is setting the box up."
BANNER = ".prompt [aria-live]"


def test_the_font_under_test_is_dejavu_sans(served, open_page):
    page = open_page(served)
    expect(page.locator(".lobby h2")).to_be_visible()
    send = page.context.new_cdp_session(page).send
    root = send("DOM.getDocument")["root"]["nodeId"]
    send("CSS.enable")
    for selector in (".lobby h2", ".lobby footer button"):
        node = send("DOM.querySelector", {"nodeId": root, "selector": selector})
        fonts = send("CSS.getPlatformFontsForNode", node)["fonts"]
        assert [font["familyName"] for font in fonts] == ["DejaVu Sans"]


def test_a_turn_of_muuteekoku(served, pages):
    game = served.new_game(setup=FOUR, names=NAMES, rules={"marking_seconds": 3000, "undo": "any"})
    host = pages(served)
    host.show("first-turn", ".offer", ".pile button", ".crew button", BANNER)
    host.click(".offer")
    host.show("trial", ".prompt .primary", ".prompt button", ".offer", BANNER)
    served.act(game, do="choose", pile="left", at=[1, 0], turns=1).raise_for_status()
    host.show("armed", "[data-phase=armed] .cord", ".controls button:not([hidden])", BANNER)
    served.act(game, do="pull")
    host.show("marking", ".go:enabled", ".seat", ".cord", ".gauges", BANNER)
    served.act(game, do="mark", slots=[1, 1, 1, 3])
    host.show("repair", "[data-stage=sea] .move", ".pile button", ".offer", BANNER)
    for at in ([-1, 0], [0, 1]):
        served.act(game, do="choose", pile="left", at=at).raise_for_status()
        served.act(game, do="pull")
        served.act(game, do="mark", slots=[1, 1, 2, 1])
    host.show("wrecked", "[data-key=again]", "[data-key=replay]", BANNER)
    host.click("[data-key=replay]")
    for _ in range(3):
        host.click(".player button:last-of-type")
    host.show("replay", ".player button", ".moment .step")
    english = host.pages.get("en")
    if english:
        english.get_by_role("slider", name="Moment").press("End")
        expect(english.get_by_text("Damage: 10 of 6.")).to_be_visible()
        host.open("past")
        expect(english.get_by_role("row", name="Muuteekoku Wrecked 1 100%")).to_be_visible()


def test_single_reefs(served, pages):
    game = served.new_game("reefs", setup={"practice": True})
    host = pages(served)
    served.act(game, do="dive", reef=PILE[0]["reef"])
    served.act(game, do="pull")
    host.show("reef-marking", ".go:enabled", ".seat", ".cord", BANNER)
    served.act(game, do="mark", slots=[1, 1, 1, 3])
    host.show("reef-result", ".prompt .primary", ".seat", ".news", BANNER)
    served.new_game("reefs")
    host.show("tiles", "[data-key=enter]", ".prompt button", BANNER)
    host.click("[data-key=enter]")
    host.show("entry", "dialog .seat", "dialog footer button")


@pytest.mark.long
def test_a_crew_the_ladder_and_the_logbook(served, pages):
    def score(game, slots):
        served.act(game, do="dive", reef=PILE[0]["reef"])
        served.act(game, do="pull")
        served.act(game, do="mark", slots=slots).raise_for_status()

    rung = served.new_game("reefs", deal={"rung": "two-gaps"}, setup={"players": 4}, names=NAMES)
    host = pages(served)
    host.show("rung", ".prompt .primary", ".news", BANNER)
    for slots in ([1, 4, 1, 1], [2, 4, 1, 3], [2, 4, 1, 3]):
        score(rung, slots)
    host.show("rung-won", "[data-key=climb]", ".prompt button", BANNER)
    for wrong in (1, 3, 1):
        game = served.new_game("reefs", setup={"players": 4}, names=NAMES)
        score(game, [2, 4, 2, wrong])
    host.show("crew", "[data-key=repair]", ".prompt button", BANNER)
    host.click("[data-key=end]")
    host.show("crew-ending", "dialog .primary", "dialog button")
    served.act(game, do="finish", result="won").raise_for_status()
    host.show("crew-won", "body:not(:has(dialog)) .prompt[data-mood=won]", ".prompt button", BANNER)
    host.open("past")
    host.click(".logbook summary")
    host.show("logbook", ".logbook details[open]:has(.misses) > summary")
    host.open("lobby")
    host.click(".ladder summary")
    host.show("ladder", ".lobby:has(.ladder li) footer button")


@pytest.mark.long
def test_a_lane(serve, pages, alarms):
    served = serve("--box", "pi", "--mock")
    served.call("PATCH", "/api/settings", {"layout": "lane"})
    game = served.new_game(setup=FOUR, names=NAMES)
    host = pages(served)
    served.act(game, do="choose", pile="left", at=[1, 0], turns=1).raise_for_status()
    controls = ".controls button:not([hidden])"
    host.show("lane-armed", ".lane[data-step=ready]", ".cord", controls, BANNER)
    served.call("POST", "/api/hands", {"cord": 2000})
    between = "[data-phase=pulling] .lane[data-step=ready]"
    host.show("lane-between", between, ".go:enabled", ".seat", ".cord", BANNER)
    served.act(game, do="mark", slots=[2, 4, 1, 3]).raise_for_status()
    host.open("setup")
    host.show("lane-set-up", ".setup .choice")
    host.pages = dict(list(host.pages.items())[:1])
    alarms.expect(*(read(code)[BUSY].string for code in ("hu", "ja", "nl")), BUSY)
    host.click(".setup .primary")
    host.show("lane-lights", ".led-bar", ".question")


def test_sonar(served, pages):
    game = served.new_game("sonar", setup={"chart": CHARTS["atoll"], "blue": "J9"})
    host = pages(served)
    host.show("cover", ".cover button", BANNER)
    host.click(".cover button")
    squares = ".station:first-child [role=gridcell]"
    host.show("start", squares, "[data-key=confirm]", BANNER)
    served.act(game, do="start", by="red", at="A1")
    for own, other in zip("SSS", "NNW", strict=True):
        served.act(game, do="move", by="red", to=own).raise_for_status()
        served.act(game, do="move", by="blue", to=other).raise_for_status()
    served.act(game, do="sonar", by="red")
    host.click(".cover.blue button")
    host.show("answer", "[data-key=row]", "[data-key=column]", BANNER)
    served.act(game, do="answer", by="blue", reveal="row")
    served.act(game, do="silence", by="blue", to="N").raise_for_status()
    host.click(".cover.red button")
    host.show("captain", ".systems button", ".station:first-child .helm button", squares, BANNER)
    host.click(".team .choice label:nth-child(2) input")
    host.show("radio", ".radio .helm button", ".fit", ".calls", squares, BANNER)
    host.click(".team .choice label:nth-child(3) input")
    host.show("both", ".systems button", squares, BANNER)
    served.new_game()
    host.open("past")
    host.click(".list li:nth-child(2) button:nth-child(2)")
    host.show("sonar-replay", ".player button")


def test_sonar_on_a_phone_with_the_largest_chart(serve, pages):
    served = serve("--lan")
    game = served.new_game(
        "sonar",
        setup={"chart": ["." * 26] * 26, "red": "T20", "blue": "T25"},
        rules={"tracker": True},
        names={"red": LONG_NAME},
    )
    phone = pages(served, f"key={game['seats']['red']}&role=captain")
    around = [f"[data-square={square}]" for square in ("T20", "T19", "T21", "S20", "U20")]
    phone.show("large-chart", *around, ".orders button", ".roles > button", BANNER, scrolls=True)
    for page in phone.pages.values():
        assert page.locator(around[0]).bounding_box()["width"] >= 24
    phone.click(".roles > button")
    phone.show("invitation", "dialog .qr", "dialog footer button")
    phone.click("dialog footer button")

    def charge(sides):
        for side in sides:
            served.act(game, do="move", by="red", to=side).raise_for_status()
            served.act(game, do="surface", by="blue").raise_for_status()

    charge("EEEE")
    phone.click("[data-key=torpedo]")
    phone.show("aiming", "[data-key=confirm]", "[data-key=cancel]", BANNER)
    served.act(game, do="torpedo", by="red", at="T25").raise_for_status()
    served.act(game, do="surface", by="blue").raise_for_status()
    charge("NWWW")
    served.act(game, do="torpedo", by="red", at="T25").raise_for_status()
    phone.show("sonar-won", "[data-key=replay]", BANNER)
    phone.click("[data-key=replay]")
    phone.show("hindsight", ".player button")


def test_the_screens_around_a_game(serve, pages, alarms):
    served = serve("--lan")
    served.new_game("sonar")
    served.new_game(setup=FOUR, names=NAMES)
    code = served.call("GET", "/api/table").json()["join"]["code"]
    served.call("POST", "/api/join", {"code": code, "seat": "1", "name": LONG_NAME})
    served.call("PATCH", "/api/settings", {"rules": {"hourglass": 3, "low_tiles": "either"}})
    guest = pages(served, f"join={code}")
    guest.show("join", ".free-seats button", ".field input")
    guest.click("[data-key=pair]")
    guest.show("pair", "dialog button")
    host = guest
    host.sign_in(served)
    served.call("POST", "/api/join", {"code": code, "seat": "4", "name": NAMES["4"]})
    host.show("seat-news", "#seat-news button", "#seat-news p", ".offer", BANNER)
    host.click("#seat-news button")
    host.open("seats")
    host.show("seats", "dialog .qr", "dialog .code", "dialog footer button")
    host.click("dialog footer button")
    host.open("settings")
    host.show("settings", "dialog footer button")
    host.click("dialog footer button")
    host.click("[data-key=rules]")
    host.show("rules", "dialog footer button")
    host.click("dialog footer button")
    host.open("setup")
    host.click(".setup summary")
    host.show("setup", ".setup h2")
    host.open("workshop")
    host.show("workshop", ".workshop .primary")
    host.open("past")
    host.show("past", ".list li:first-child button")
    host.open("lobby")
    # The roster says that the fourth player's phone gets no seat in a game for one.
    alarms.expect(*(read(code)[NO_SEAT].string for code in ("hu", "ja", "nl")), NO_SEAT)
    host.click(".pair .choice input")
    host.show("lobby", ".lobby footer button")
    host.click(".lobby footer button")
    host.show("question", "dialog button", "dialog h2")
