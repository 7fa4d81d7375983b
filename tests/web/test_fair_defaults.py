"""With nothing named, a game follows the box's house rules, and nobody can cheat in it."""

import pytest

from sonarbox.rules.reef import Reef
from tests.promises.play import CHOOSE, REEF, SETUP
from tests.support.service import QUICK_BOX

WRONG = [1, 1, 2, 1]


def join(served, **more):
    code = served.call("GET", "/api/table").json()["join"]["code"]
    return served.call("POST", "/api/join", {"code": code, **more}, key=None)


def test_a_setting_comes_from_the_request_its_preset_the_box_or_the_default(served):
    house = {"guide": "none", "hull": 3, "hourglass": 2, "passages": False, "goal": 4}
    saved = served.call("PATCH", "/api/settings", {"rules": house}).json()
    assert saved["rules"] == saved["plain"] | house
    plain = served.look(served.new_game())["rules"]
    assert {**plain, "goal": 4, "gaps": 1} == saved["rules"]
    named = served.new_game("reefs", deal={"preset": "normal"}, rules={"Hull": 5})
    rules = served.look(named)["rules"]
    found = [rules[name] for name in ("hull", "guide", "hourglass", "goal", "undo")]
    assert found == [5, "row", 2, 4, "fair"]


def test_a_reef_that_was_heard_at_the_box_cannot_be_given_up(bench):
    bench.press("go")
    bench.pull()
    bench.pull()
    bench.press("go", 4)
    assert (bench.notice, bench.state.hourglass) == ("reef-heard", 4)


@pytest.mark.parametrize(("undo", "clue"), [("any", None), ("fair", [0, 7])])
def test_no_view_or_replay_has_a_clue_while_an_undo_could_resume_the_game(served, undo, clue):
    game = served.new_game(setup=SETUP, rules={"hull": 1, "undo": undo})
    for action in (CHOOSE, {"do": "pull"}, {"do": "mark", "slots": WRONG}):
        assert served.act(game, **action).status_code == 200
    seat, watch = game["seats"]["1"], served.call("GET", "/api/watch-key").json()["key"]
    views = [served.call("GET", "/api/table", key=key).json()["game"] for key in (seat, watch)]
    moments = served.call("GET", f"/api/games/{game['id']}/replay", key=seat).json()["moments"]
    assert views[0]["result"] == "lost-damage"
    assert [view["clues"][1] for view in (*views, *moments)] == [clue] * 6


def test_the_table_is_told_of_each_coming_and_going(serve):
    served = serve("--lan")
    game = served.new_game(setup=SETUP)
    with served.events(game["seats"]["1"]) as events:
        key = join(served, seat="2", name="Spy").json()["key"]
        served.call("DELETE", f"/api/games/{game['id']}/seats/2", key=key)
        told = (data for name, data in events if name == "seat")
        spy = {"game": game["id"], "seat": "2", "name": "Spy"}
        assert [next(told), next(told)] == [spy | {"change": "taken"}, spy | {"change": "freed"}]


def test_a_seat_whose_key_has_acted_is_not_free_even_after_a_restart(serve):
    served = serve("--lan")
    game = served.new_game("sonar")
    assert served.act(game, game["seats"]["red"], do="start", by="red", at="A1").status_code == 200
    served.stop()
    served = serve("--lan")
    assert join(served, seat="red").json()["code"] == "seat-taken"
    assert join(served, seat="blue").status_code == 200


def test_only_the_box_wins_an_exhibit(serve):
    served = serve("--lan")
    code = served.call("GET", "/api/table").json()["join"]["code"]
    game = served.new_game("reefs", rules={"goal": 1})
    seat = join(served, seat="1").json()["key"]
    served.stop()
    (serve.data / "box.toml").write_text(f"{QUICK_BOX}[exhibit]\ngoal = 1\n")
    served = serve("--lan")
    table = served.call("GET", "/api/table").json()
    assert (table["game"]["id"], table["exhibit"], table["join"]) == (game["id"], True, None)
    refused = [
        served.call("POST", "/api/join", {"code": code, "seat": "1"}, key=None),
        served.act(game, seat, do="dive", reef=REEF, entered=True),
        served.call("POST", "/api/hands", {"press": "go"}, seat),
    ]
    assert [answer.json()["code"] for answer in refused] == ["no-seats"] * 3
    assert served.act(game, do="dive", reef=REEF).status_code == 200
    assert served.act(game, do="pull").json()["code"] == "box-only"
    assert served.act(game, do="mark", slots=[2, 4, 1, 3]).json()["code"] == "box-only"


def test_a_sound_simulated_box_excuses_nothing_though_its_sensor_misses(bench):
    bench.model.missed_strikes = 0.3
    for _ in range(8):
        bench.begin(REEF)
        bench.pull()
        bench.place("r1s1", "r2s1", "r3s2", "r4s1")
        bench.press("go")
        assert (bench.state.reveal.damage, bench.state.reveal.excused_rows) == (4, ())
        bench.place()


def test_a_broken_pin_excuses_its_own_row_and_no_other(benches):
    bench = benches(faults=["pin-stuck-down:r2s1"])
    bench.model.missed_strikes = 0.3
    for _ in range(8):
        bench.begin(REEF)
        assert set(bench.pull()) == Reef.parse(REEF).pins - {"r2s1"}
        bench.place("r1s1", "r2s1", "r3s2", "r4s1")
        bench.press("go")
        assert (bench.state.reveal.wrong_rows, bench.state.reveal.excused_rows) == ((1, 3, 4), (2,))
        bench.place()
