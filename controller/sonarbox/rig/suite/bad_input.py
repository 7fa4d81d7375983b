"""The rules of what may be written: reefs, markers, tiles, cards, charts and settings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import to_builtins

from sonarbox.files.validation import validate
from sonarbox.rig.play import Play
from sonarbox.rules.errors import BadInput
from sonarbox.rules.games import schemas
from sonarbox.rules.reef import BELL_ORDER, Reef

_REEF = "#.##/###./.###/##.#"
_SEA = {"clues": [[1, 0]], "entrance": [2, 0], "left": [{"open": "N"}], "right": []}
_CHART = ["....", ".#..", "....", "...."]


def refused(play: Play, attempt: Callable[[], object], cause: str) -> None:
    """The attempt has to be refused, with these words in the message."""
    try:
        found = f"accepted as {attempt()}"
    except BadInput as error:
        found = cause if cause in str(error) else str(error)
    play.expect("the refusal", found, cause)


def _read(game: str, what: str, given: dict[str, Any]) -> Any:
    return validate(given, getattr(schemas(game), what))


def _table(
    play: Play, game: str, what: str, base: dict[str, Any], *cases: tuple[dict[str, Any], Any]
) -> None:
    """Each case changes `base`, and is refused with these words or read as these values."""
    for change, wanted in cases:
        read = partial(_read, game, what, base | change)
        if isinstance(wanted, str):
            refused(play, read, wanted)
        else:
            found = to_builtins(read())
            play.expect(f"{change} as it is read", {key: found.get(key) for key in wanted}, wanted)


def _reef_text(play: Play) -> None:
    reef = Reef.parse(" ＃... / ..#. / .... / ...# ")
    play.expect("the pins", reef.pins, {"r1s1", "r2s3", "r4s4"})
    play.expect("the reef", repr(reef), "Reef.parse('#.../..#./..../...#')")
    alike = {reef, Reef(reef.pins), Reef.parse(_REEF)}
    play.expect(
        "the different reefs", (len(alike), reef == Reef(()), reef == str(reef)), (2, False, False)
    )
    order = "11 12 13 14 24 23 22 21 31 32 33 34 44 43 42 41"
    play.expect("the bell's way", " ".join(slot[1::2] for slot in BELL_ORDER), order)
    cases: dict[Any, str] = {
        "#.##/####/.###/##.#": 'Row 2 of the reef has no vacancy. Give it at least one ".".',
        "#.##/###./.###": "This one has 3.",
        "": "This one has none.",
        "#.##/###./.#X#/##.#": "Row 3 of the reef has 'X'.",
        "#.##/###./.###/#.#": "Row 4 of the reef has 3 slots.",
        7: "not int.",
    }
    for text, cause in cases.items():
        refused(play, partial(Reef.parse, text), cause)
    refused(play, partial(Reef, ["r5s1"]), "'r5s1' is not a slot.")


def _score(play: Play) -> None:
    score = Reef.parse(_REEF).score
    play.expect("a score", [score([2, 4, 1, 3]), score([1, 4, 1, 4])], [(0, ()), (2, (1, 4))])
    cases: tuple[tuple[Any, str], ...] = (
        ("2413", "Markers are a list of four slot numbers, such as [2, 4, 1, 3]."),
        (2413, "Markers are a list"),
        ([2, 4], "Row 3 has no marker."),
        ([2, 4, 1, 3, 1], "There are 5 markers."),
        ([2, 5, 1, 3], "The marker of row 2 is on 5."),
        ([2, 4, True, 3], "The marker of row 3 is on True."),
    )
    for markers, cause in cases:
        refused(play, partial(score, markers), cause)


def _cards_and_tiles(play: Play) -> None:
    _table(
        play,
        "muuteekoku",
        "setup",
        _SEA,
        (
            {"clues": [[1, 0], [0, 0]]},
            "clues[2]: a card names [0, 0], the start. Give it another square",
        ),
        ({"clues": [[1, 0], [1, 0]]}, "clues[2]: two cards name [1, 0]."),
        ({"entrance": [1, 0]}, "entrance: two cards name [1, 0]."),
        ({"clues": []}, "clues: "),
        ({"clues": [[1, n] for n in range(5)]}, "clues: "),
        ({"left": []}, "both piles are empty. Put tiles in left and right"),
        ({"left": [], "right": [{"open": "S"}]}, {"left": ()}),
        ({"left": [{"open": ""}]}, "left[1].open: open is ''."),
        ({"left": [{"open": "NN"}]}, "open is 'NN'."),
        ({"left": [{"open": "NX"}]}, "open is 'NX'."),
        ({"left": [{"open": "N", "reef": "#"}]}, "left[1].reef: A reef has 4 rows"),
        (
            {"left": [{"open": "w n e", "reef": f" {_REEF}"}]},
            {"left": ({"open": "NEW", "reef": _REEF},)},
        ),
    )
    _table(
        play,
        "muuteekoku",
        "action",
        {},
        ({"do": "pull", "back_at": " R2S3"}, {"back_at": "r2s3"}),
        ({"do": "pull", "back_at": "r5s1"}, "back_at: 'r5s1' is no slot."),
        ({"do": "mark", "misheard": ["r1s5"]}, "misheard: 'r1s5' is no slot."),
        ({"do": "mark", "slots": [5]}, "slots[1]: "),
        ({"do": "void", "reef": "#"}, "reef: A reef has 4 rows"),
        ({"do": "choose", "pile": "left", "at": [1, 0], "turns": 4}, "turns: "),
    )
    refused(
        play,
        partial(_read, "reefs", "action", {"do": "dive", "entered": True}),
        'the key "reef" is missing. An entered reef has to be given',
    )
    refused(
        play,
        partial(schemas, "chess"),
        """there is no game 'chess'. The games are "muuteekoku", "sonar", "reefs\"""",
    )


def _charts(play: Play) -> None:
    _translatable(play)
    _table(
        play,
        "sonar",
        "setup",
        {"chart": _CHART},
        (
            {"chart": ["． . . .", *_CHART[1:]], "red": " a 01"},
            {"chart": (*_CHART,), "red": "A1", "first": "red"},
        ),
        ({"chart": ["." * 26] * 26, "blue": "Z26"}, {"blue": "Z26"}),
        (
            {"chart": ["." * 28] * 4},
            "chart: the chart is 28 wide and 4 high. Give it 4 to 26 squares a side",
        ),
        ({"chart": ["...."] * 28}, "4 wide and 28 high. Give it 4 to 26"),
        ({"chart": [".."] * 4}, "2 wide and 4 high. Give it 4 to 26"),
        ({"chart": ["...."] * 2}, "4 wide and 2 high. Give it 4 to 26"),
        ({"chart": []}, "0 wide and 0 high"),
        (
            {"chart": ["....."] * 4},
            "5 wide and 4 high, so it has no equal quadrants. Give it even sides",
        ),
        ({"chart": ["...."] * 5}, "4 wide and 5 high, so it has no equal quadrants."),
        (
            {"chart": ["####"] * 4},
            "chart: the chart has no sea. Write . for sea and # for an island",
        ),
        ({"chart": [*_CHART[:2], ".xy.", "...."]}, "chart[3]: row 3 of the chart has 'x'."),
        (
            {"chart": ["......", *_CHART[1:]]},
            "chart[1]: row 1 of the chart has 6 squares. Give it 4,",
        ),
        ({"chart": ["." * 2001] * 4}, "over the limit of 2000 characters"),
        ({"red": "B2"}, "red: B2 is an island."),
        ({"blue": "E1"}, "blue: E1 is off the chart."),
        ({"red": "11"}, "red: '11' is not a square."),
    )
    _table(
        play,
        "sonar",
        "action",
        {"by": "red", "at": "b3"},
        ({"do": "start"}, {"at": "B3"}),
        ({"do": "torpedo"}, {"at": "B3"}),
    )
    _table(
        play,
        "sonar",
        "expect",
        {},
        ({"square": {"red": "b3"}}, {"square": {"red": "B3", "blue": None}}),
    )


def _translatable(play: Play) -> None:
    cases = {
        (".x..", *_CHART[1:]): {"row": 1, "sign": "'x'"},
        (*_CHART[:3], "..."): {"row": 4, "count": 3, "usual": 4},
        ("..",) * 4: {"width": 2, "height": 4},
        (".....",) * 4: {"width": 5, "height": 4},
        ("####",) * 4: {},
    }
    for rows, wanted in cases.items():
        try:
            found = _read("sonar", "setup", {"chart": [*rows]})
        except BadInput as error:
            found = error.wording and str(error.wording) and error.wording.params
        play.expect("the details that a page is given", found, wanted)


def _settings(play: Play) -> None:
    shared = {
        "damage_per_marker": 1,
        "marking_seconds": 0,
        "hourglass": 5,
        "hourglass_scope": "game",
        "guide": "slot",
        "undo": "fair",
        "hull": 6,
    }
    for game, own in (
        ("muuteekoku", {"passages": True, "low_tiles": "total"}),
        ("reefs", {"goal": 0, "gaps": 1}),
    ):
        _table(
            play,
            game,
            "settings",
            {},
            ({}, shared | own),
            ({"hull": 1, "hourglass": 0, "damage_per_marker": 0}, {"hull": 1, "hourglass": 0}),
            ({"hull": 0}, "hull: "),
            ({"hull": 7}, "hull: "),
        )
    _table(play, "sonar", "settings", {}, ({}, {"tracker": False}))
    _table(play, "reefs", "setup", {}, ({}, {"practice": False, "score_only": False, "players": 1}))


STORIES = {
    "reef-text: A reef is read row by row": _reef_text,
    "score: Four markers are scored against a reef": _score,
    "cards-and-tiles: Cards, tiles and steps that break a rule are not read": _cards_and_tiles,
    "own-charts: A chart has sea, even sides and starts on its sea": _charts,
    "settings: Each house rule has its default": _settings,
}
