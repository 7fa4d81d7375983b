"""The logbook and the ladder over HTTP. Every figure here was counted by hand."""

import shutil
from random import Random

import pytest

from sonarbox.rules.errors import BadInput
from sonarbox.store.tallies import FILE_NAME
from sonarbox.table.request import NewGame, deal
from tests.promises.test_format2 import FORMAT2
from tests.support.command import sonarbox

#: Its gaps are r1s2, r2s4, r3s1 and r4s3.
REEF = "#.##/###./.###/##.#"
RIGHT, LAST_WRONG, ALL_WRONG = [2, 4, 1, 3], [2, 4, 1, 1], [1, 1, 2, 1]


def score(served, game, slots, **more):
    for action in (
        {"do": "dive", "reef": REEF},
        {"do": "pull"},
        {"do": "mark", "slots": slots, **more},
    ):
        served.act(game, **action).raise_for_status()


def book(served):
    return {one["name"]: one for one in served.call("GET", "/api/logbook").json()["players"]}


def counts(served):
    return {
        name: (one["reefs"], one["right_rows"], one["rows"]) for name, one in book(served).items()
    }


def merge(served, spelling, name):
    return served.call("POST", "/api/logbook/merge", {"spelling": spelling, "name": name})


def test_a_score_belongs_to_the_player_whose_turn_it_was(served):
    game = served.new_game("reefs", setup={"players": 3}, names={"1": "Ann", "2": "Bo"})
    score(served, game, LAST_WRONG)
    assert (counts(served), served.look(game)["player"]) == ({"Ann": (1, 3, 4)}, 2)
    served.act(game, do="dive", reef=REEF)
    served.act(game, do="pull")
    served.act(game, game["seats"]["1"], do="mark", slots=RIGHT).raise_for_status()
    score(served, game, RIGHT)
    score(served, game, [1, 4, 1, 1], misheard=["r1s1"])
    assert counts(served) == {"Ann": (2, 5, 7), "Bo": (1, 4, 4)}
    ann = book(served)["Ann"]
    assert [(row["missed"], row["asked"]) for row in ann["by_row"]] == [
        (0, 1),
        (0, 2),
        (0, 2),
        (2, 2),
    ]
    asked = {
        slot: (it["missed"], it["asked"]) for slot, it in ann["by_slot"].items() if it["asked"]
    }
    assert asked == {"r1s2": (0, 1), "r2s4": (0, 2), "r3s1": (0, 2), "r4s3": (2, 2)}
    assert served.call("GET", "/api/logbook", key=game["seats"]["1"]).status_code == 403


def test_both_games_count_under_their_guides_and_an_undone_score_does_not(served):
    pile = [{"open": "NESW", "reef": REEF}] * 4
    setup = {"clues": [[3, 0], [4, 0]], "entrance": [5, 0], "left": pile, "right": pile}
    names = {"1": "Ann", "2": "Bo"}
    voyage = served.new_game(setup=setup, names=names, rules={"undo": "any", "guide": "row"})
    for at, slots in (([1, 0], LAST_WRONG), ([2, 0], ALL_WRONG)):
        served.act(voyage, do="choose", pile="left", at=at)
        served.act(voyage, do="pull")
        served.act(voyage, do="mark", slots=slots).raise_for_status()
    assert counts(served) == {"Ann": (1, 3, 4), "Bo": (1, 0, 4)}
    served.act(voyage, do="undo").raise_for_status()
    for slots in (ALL_WRONG, RIGHT):
        kept = served.new_game("reefs", setup={"score_only": True}, names={"1": "Ann"})
        score(served, kept, LAST_WRONG)
        served.act(kept, do="undo").raise_for_status()
        served.act(kept, do="mark", slots=slots).raise_for_status()
    assert counts(served) == {"Ann": (3, 7, 12)}
    guides = book(served)["Ann"]["guides"]
    over_time = {one["guide"]: [span["right_rows"] for span in one["over_time"]] for one in guides}
    assert over_time == {"row": [3], "none": [0, 4]}


def test_merged_spellings_outlast_a_restart_and_a_restore_and_can_be_set_apart(serve, tmp_path):
    served = serve()
    for name in ("Zoë", "Zoe\u0308", "zoe", "Zo", "Bo"):
        score(served, served.new_game("reefs", names={"1": name}), LAST_WRONG)
    assert counts(served)["Zoë"] == (2, 6, 8)
    for spelling, name in (("Zo", "zoe"), ("zoe", "Zoë"), ("Zoë", "Zo")):
        merge(served, spelling, name).raise_for_status()
    assert counts(served) == {"Zo": (4, 12, 16), "Bo": (1, 3, 4)}
    assert [game["names"] for game in served.call("GET", "/api/games").json()["games"]][1:] == [
        ["Zo"]
    ] * 4
    assert [merge(served, "Bo", name).status_code for name in (" ", "a\nb")] == [400, 400]
    served.stop()
    assert sonarbox("backup", tmp_path / "b.zip", "--data", serve.data).returncode == 0
    shutil.rmtree(serve.data)
    assert sonarbox("restore", tmp_path / "b.zip", "--data", serve.data).returncode == 0
    served = serve()
    assert book(served)["Zo"]["spellings"] == ["Zoë", "zoe"]
    merge(served, "zoe", "zoe")
    assert counts(served) == {"Zo": (3, 9, 12), "zoe": (1, 3, 4), "Bo": (1, 3, 4)}


def test_the_kept_counts_hold_nothing_of_their_own(served):
    game = served.new_game("reefs", names={"1": "Ann"})
    score(served, game, LAST_WRONG)
    assert counts(served) == {"Ann": (1, 3, 4)}
    served.call("PATCH", f"/api/games/{game['id']}/seats/1", {"name": "Anna"})
    assert counts(served) == {"Anna": (1, 3, 4)}
    (served.data / FILE_NAME).write_bytes(b'{"torn')
    assert counts(served) == {"Anna": (1, 3, 4)}
    (served.data / FILE_NAME).unlink()
    (served.data / FILE_NAME).mkdir()
    assert counts(served) == {"Anna": (1, 3, 4)}


def test_older_games_count_wherever_they_say_who_pulled(serve):
    shutil.copy(FORMAT2 / "journal.sqlite", serve.data)
    served = serve()
    games = served.call("GET", "/api/games").json()["games"]
    wanted = {}
    for past in (past for past in games if past["game"] != "sonar"):
        view = served.look(past)
        for seat in view["seats"]:
            name = f"{past['number']} {seat}"
            served.call("PATCH", f"/api/games/{past['id']}/seats/{seat}", {"name": name})
        if past["game"] == "muuteekoku":
            wanted[past["number"]] = len(view["sea"]) - 1
        else:
            wanted[past["number"]] = view["reefs"] if len(view["seats"]) == 1 else 0
    found = dict.fromkeys(wanted, 0)
    for name, (reefs, _, _) in counts(served).items():
        found[int(name.split()[0])] += reefs
    assert found == wanted
    assert sum(wanted.values()) > 0


def rungs(served):
    found = served.call("GET", "/api/ladder").json()["rungs"]
    return {one["id"]: one["helped"] for one in found if one["won"]}


def test_a_rung_is_won_with_help_until_it_is_won_without(served):
    served.call("PATCH", "/api/settings", {"rules": {"goal": 1, "hull": 1, "guide": "none"}})
    for rules, helped in (({"guide": "slot"}, True), ({}, False)):
        game = served.new_game("reefs", deal={"rung": "row-only"}, rules=rules)
        for slots in (RIGHT, ALL_WRONG, RIGHT, RIGHT, RIGHT):
            assert served.look(game)["result"] == "playing"
            score(served, game, slots)
        assert served.look(game)["rung"]["helped"] == helped
        assert rungs(served) == {"row-only": helped}


def test_a_seat_climbs_on_but_cannot_choose_its_reef(served):
    game = served.new_game("reefs", deal={"rung": "two-gaps"}, setup={"players": 2})
    key = game["seats"]["2"]
    assert served.act(game, key, do="dive", reef=REEF, entered=True).json()["code"] == "host-only"
    assert served.call("POST", "/api/ladder/next", key=key).json()["code"] == "no-next-rung"
    score(served, game, RIGHT)
    served.act(game, key, do="dive")
    served.act(game, do="void", reef=REEF)
    served.act(game, do="pull")
    served.act(game, do="mark", slots=RIGHT)
    answers = [served.call("POST", "/api/ladder/next", key=key).status_code for _ in range(2)]
    now = served.call("GET", "/api/table", key=key).json()["game"]
    assert (answers, now["rung"]["id"], now["seat"]) == ([200, 409], "one-gap", "2")


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"deal": {"rung": "top"}}, "no rung 'top'"),
        ({"deal": {"rung": "by-ear"}, "rules": {"goal": 1}}, "rules.goal"),
        ({"setup": {"rung": "by-ear"}, "rules": {"hourglass": 9}}, "rules.hourglass"),
        ({"deal": {"rung": "one-gap", "preset": "hard"}}, "rules.guide"),
        ({"deal": {"rung": "by-ear"}, "setup": {"score_only": True}}, "only players"),
    ],
)
def test_a_rungs_settings_are_fixed(request_, words):
    with pytest.raises(BadInput, match=words):
        deal(NewGame("reefs", **request_), Random(0))
