"""The kit as a printer gets it: each PDF is rendered by poppler, and its pixels are read."""

import shutil
import subprocess
from collections import Counter
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from sonarbox.box.dimensions import MAP_PITCH
from sonarbox.box.signs import SIGNS
from sonarbox.kit import cards, led_card, rules_sheet, tiles
from sonarbox.kit.sheet import Sheet
from sonarbox.rules.muuteekoku.deck import DECK, Deck
from sonarbox.rules.muuteekoku.schemas import Tile
from tests.support.command import sonarbox

pytestmark = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
PARTS = ("tiles", "cards", "sonar-map", "led-card", "rules")
DOTS = 5  # in a millimetre
WATER, CLUE, SEAT = (0x56, 0xCF, 0xDD), (0xE9, 0xDB, 0xFB), (0x06, 0x18, 0x2B)
OWN_DECK = """
tiles = [{ open = "N" }, { open = "EW", reef = "#.##/###./.###/##.#", count = 2 }]
cards = [[1, 0], [-3, 2], [10000, -10000]]
"""


class Page:
    """Read in millimetres from the top left of the 180 x 225 area in the middle of the paper."""

    def __init__(self, pdf, number):
        command = f"pdftoppm -r {DOTS * 25.4} -f {number} -l {number} -".split()
        image = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
        self.image = Image.open(BytesIO(image))
        width, height = self.image.size
        self.left, self.top = (width / DOTS - 180) / 2, (height / DOTS - 225) / 2

    def at(self, x, y):
        return self.image.getpixel((int((self.left + x) * DOTS), int((self.top + y) * DOTS)))

    def ink(self, left, top, right, bottom):
        """The bounds of all that is printed in a box, or None."""
        shifts = (self.left, self.top) * 2
        box = [
            round((n + by) * DOTS) for n, by in zip((left, top, right, bottom), shifts, strict=True)
        ]
        found = self.image.crop(box).convert("L").point(lambda v: v < 235).getbbox()
        return found and [n / DOTS + by for n, by in zip(found, (left, top) * 2, strict=True)]


def pages(pdf):
    return [Page(pdf, n + 1) for n in range(len(PdfReader(BytesIO(pdf)).pages))]


def words(pdf):
    return " ".join(" ".join(p.extract_text() for p in PdfReader(BytesIO(pdf)).pages).split())


def drawn(part, deck):
    sheet = Sheet("letter", "Title")
    part.draw(sheet, deck)
    return sheet.pdf()


def printed_tiles(pdf):
    sides = {"N": (22.5, 1), "E": (44, 22.5), "S": (22.5, 44), "W": (1, 22.5)}
    found = (
        "".join(s for s, (dx, dy) in sides.items() if page.at(x + dx, y + dy) == WATER)
        for page in pages(pdf)
        for y in range(0, 225, 45)
        for x in range(0, 180, 45)
    )
    return [sides for sides in found if sides]


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit") / "new" / "folder"
    assert sonarbox("kit", "--out", folder).returncode == 0
    return {path.stem: path.read_bytes() for path in folder.iterdir()}


def test_each_part_comes_on_both_papers_with_its_fonts_embedded(kit):
    assert set(kit) == {f"{part}-{paper}" for part in PARTS for paper in PAPERS}
    for name, pdf in kit.items():
        for page in PdfReader(BytesIO(pdf)).pages:
            size = [float(n) * 25.4 / 72 for n in page.mediabox.upper_right]
            assert size == pytest.approx(PAPERS[name.rpartition("-")[2]], abs=0.1)
            for font in page["/Resources"]["/Font"].values():
                assert "/FontFile2" in font.get_object()["/FontDescriptor"]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("part", PARTS)
def test_the_scale_check_is_true_and_any_printer_reaches_all_the_ink(kit, part, paper):
    page = Page(kit[f"{part}-{paper}"], 1)
    for y, length in ((235, 100), (237, 101.6)):
        left, _, right, _ = page.ink(-3, y - 0.5, 103, y + 0.5)
        assert right - left == pytest.approx(length, abs=0.5)
    width, height = page.image.size
    left, top, right, bottom = page.image.convert("L").point(lambda v: v < 235).getbbox()
    assert min(left, top, width - right, height - bottom) >= 7 * DOTS


def test_the_tiles_on_paper_are_the_deck(kit):
    wanted = Counter(tile.open for tile in DECK.tiles)
    assert Counter(printed_tiles(kit["tiles-a4"])) == wanted


def test_each_cut_between_tiles_has_a_mark_at_both_ends(kit):
    page = Page(kit["tiles-letter"], 1)
    for x in range(0, 181, 45):
        for y in (-4, 229):
            left, _, right, _ = page.ink(x - 10, y - 1, x + 10, y + 1)
            assert (left, right) == pytest.approx((x, x), abs=0.4)
    for y in range(0, 226, 45):
        for x in (-4, 184):
            _, top, _, bottom = page.ink(x - 1, y - 5, x + 1, y + 5)
            assert (top, bottom) == pytest.approx((y, y), abs=0.4)


def test_a_card_shows_its_square_in_the_picture_and_in_words():
    clues = ((2, 1), (-1, -2), (0, 2))
    pdf = drawn(cards, Deck(DECK.tiles, clues))
    page, cell = Page(pdf, 1), 37 / 5
    squares = [(x, y) for x in range(-2, 3) for y in range(-2, 3)]
    for n, clue in enumerate(clues):
        middle = 22.5 + 45 * n
        shown = [(x, y) for x, y in squares if page.at(middle + x * cell, 39 - y * cell) == CLUE]
        assert shown == [clue]
    assert "2 east 1 north N 1 west 2 south N 2 north" in words(pdf)


def test_the_backs_land_behind_the_faces():
    faces, backs = pages(drawn(cards, Deck(DECK.tiles, ((1, 0), (0, 1), (1, 1)))))
    left, top, right, bottom = faces.ink(0, 12, 180, 77)
    assert backs.ink(0, 12, 180, 77) == pytest.approx(
        [180 - right, top, 180 - left, bottom], abs=0.4
    )
    assert right < 140


def test_the_start_tile_is_as_large_as_the_others(kit):
    bounds = Page(kit["sonar-map-a4"], 1).ink(-1, 164, 46, 211)
    assert bounds == pytest.approx([0, 165, 45, 210], abs=0.5)


def test_the_paper_map_has_the_pitch_of_the_box(kit):
    page, steps = Page(kit["sonar-map-a4"], 1), (-1.5, -0.5, 0.5, 1.5)
    for x in (90 + n * MAP_PITCH for n in steps):
        for y in (75 + n * MAP_PITCH for n in steps):
            assert {page.at(x + dx, y + dy) for dx, dy in ((8, 0), (-8, 0), (0, 8), (0, -8))} == {
                SEAT
            }


def test_the_led_card_has_every_sign_and_follows_a_new_one(monkeypatch):
    monkeypatch.setitem(SIGNS, "whale", SIGNS["lid"]._replace(meaning="A whale passes."))
    pdf = drawn(led_card, DECK)
    text = words(pdf)
    assert [sign.meaning for sign in SIGNS.values() if sign.meaning not in text] == []
    assert Page(pdf, 1).ink(2, 224, 178, 233) is None


def test_the_led_card_shows_a_lanes_matrix_as_the_lane_lights_it():
    pdf = drawn(led_card, DECK)
    page, pitch = Page(pdf, 2), 64 / 8.4
    lines = [
        "".join(
            ".#"[max(page.at(3 + (x + 0.7) * pitch, 11.5 + (y + 0.7) * pitch)) > 128]
            for x in range(8)
        )
        for y in range(8)
    ]
    assert lines == ["##.....#", "........", "..####..", *["........"] * 4, "#####..."]
    assert "four strokes" in words(pdf)


def test_the_longest_rules_fit_their_page():
    deck = Deck((*DECK.tiles, Tile("N", "#.##/###./.###/##.#")), DECK.cards)
    pdf = drawn(rules_sheet, deck)
    assert "its own reef" in words(pdf)
    assert Page(pdf, 1).ink(0, 228, 180, 232.5) is None


def test_an_own_deck_is_printed_with_its_reefs_on_a_list_apart(tmp_path):
    (tmp_path / "mine.toml").write_text(OWN_DECK)
    assert sonarbox("kit", "--out", tmp_path, "--deck", tmp_path / "mine.toml").returncode == 0
    pdf = (tmp_path / "tiles-a4.pdf").read_bytes()
    assert printed_tiles(pdf) == ["N", "EW", "EW"]
    assert "Tile 2 Tile 3" in words(pdf)
    reefs = Page(pdf, 2)
    red = [[reefs.at(6 + 6 * s, 10 + 6 * r)[0] > 200 for s in range(4)] for r in range(4)]
    assert "/".join("".join("#."[gap] for gap in row) for row in red) == "#.##/###./.###/##.#"
    assert "10000 east 10000 south" in words((tmp_path / "cards-a4.pdf").read_bytes())


def test_tiles_that_just_fill_their_pages_leave_no_empty_one():
    assert len(pages(drawn(tiles, Deck((Tile("N"),) * 20, DECK.cards)))) == 1


def test_a_bad_deck_is_named_and_nothing_is_written(tmp_path):
    (tmp_path / "mine.toml").write_text('tiles = [{ open = "NX" }]')
    run = sonarbox("kit", "--out", tmp_path / "kit", "--deck", tmp_path / "mine.toml")
    assert (run.returncode, "mine.toml, line 1" in run.stderr) == (2, True)
    assert not (tmp_path / "kit").exists()


def test_a_file_that_cannot_be_replaced_is_named_and_no_draft_is_left(tmp_path):
    (tmp_path / "tiles-a4.pdf").mkdir()
    run = sonarbox("kit", "--out", tmp_path)
    assert (run.returncode, "tiles-a4.pdf: cannot write" in run.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["tiles-a4.pdf"]
