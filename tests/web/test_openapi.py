"""Every answer has a schema in /openapi.json, and the real answers keep to it."""

import json
from base64 import b64encode
from random import Random

import pytest
from jsonschema import Draft202012Validator
from msgspec import json as msgspec_json

from sonarbox.box.dimensions import TRAVEL_MM
from sonarbox.box.pinout import SERVO_CHIP
from sonarbox.rules.games import GAMES
from sonarbox.store.journal import Journal
from sonarbox.system.power import POWER_OFF
from sonarbox.table.request import NewGame
from sonarbox.table.table import Table
from sonarbox.web.app import ENDPOINTS
from sonarbox.web.openapi import describe
from tests.promises.play import CHOOSE, REEF, SETUP, next_action
from tests.support.openapi import Described
from tests.support.service import HOST_KEY, bearer, eventually


def test_every_answer_has_a_valid_schema():
    description = describe()
    for schema in description["components"]["schemas"].values():
        Draft202012Validator.check_schema(schema)
    for endpoint in ENDPOINTS:
        operation = description["paths"][endpoint.path.replace(":path", "")][
            endpoint.method.lower()
        ]
        content = operation["responses"][str(endpoint.status)]["content"][endpoint.media]
        assert content.get("schema"), endpoint


def checking(served):
    described = Described(served.http.get("/openapi.json").json())
    served.http.event_hooks["response"].append(described.check)
    return described


@pytest.mark.parametrize("name", GAMES)
def test_the_views_of_a_game_of_random_play_keep_to_it(served, name):
    checking(served)
    rules = {"sonar": {"tracker": True}}.get(name, {"marking_seconds": 3600})
    made = served.new_game(name, seed=1, rules=rules)
    game, rng = Table(Journal.in_memory()).deal(NewGame(name, seed=1, rules=rules)), Random(1)
    for _ in range(40):
        if game.result == "playing":
            game = game.after(action := next_action(game, rng))
            served.act(made, **json.loads(msgspec_json.encode(action)))
            served.look(made, rng.choice(list(made["seats"].values())))
    assert served.call("GET", f"/api/games/{made['id']}/hints").is_success
    served.new_game("reefs")
    assert len(served.call("GET", f"/api/games/{made['id']}/replay").json()["moments"]) > 5


def _climb(served):
    rung = served.new_game("reefs", deal={"rung": "two-gaps"}, names={"1": "Ann"})
    for _ in range(2):
        served.act(rung, do="dive", reef=".###/.###/.###/.###")
        served.act(rung, do="pull")
        served.act(rung, do="mark", slots=[1, 1, 1, 1])
    served.call("POST", "/api/ladder/next")
    served.call("POST", "/api/logbook/merge", {"spelling": "Anne", "name": "Ann"})
    for path in ("/api/ladder", "/api/logbook"):
        served.call("GET", path)


def test_every_route_and_every_event_keeps_to_it(at_the_box, tmp_path, monkeypatch):
    monkeypatch.setenv(POWER_OFF, str(tmp_path / "power-off"))
    served = at_the_box("--box", "pi", "--mock", "--lan")
    described, call = checking(served), served.call
    files = ("/", "/page/main.js", "/page-0/main.js")
    for path in (*files, "/locales/nl", "/openapi.json", "/locales/none"):
        call("GET", path)
    _set_up(served)
    game = _take_seats(served)
    with served.events() as events:
        code = call("GET", "/api/table").json()["join"]["code"]
        call("POST", "/api/join", {"code": code, "seat": "2"}, None)
        described.check_event("seat", next(data for name, data in events if name == "seat"))
    _play_at_the_box(served, described)
    for part in ("hints", "replay", "scenario"):
        call("GET", f"/api/games/{game['id']}/{part}")
    call("POST", f"/api/games/{game['id']}/resume")
    call("GET", "/api/games")
    _climb(served)
    call("GET", "/api/log")
    deck = 'cards = [[1, 0], [2, 0], [3, 0]]\n[[tiles]]\nopen = "NS"\n'
    call("POST", "/api/decks", {"base64": b64encode(deck.encode()).decode(), "name": "deck.toml"})
    call("POST", "/api/shutdown")
    backup = call("GET", "/api/backup").content
    served.http.post("/api/restore", content=backup, headers=bearer(HOST_KEY))
    # Only a script says something, and tests/api holds that to the description.
    assert described.unseen <= {"said"}, "Have this test ask for these, too."


def _set_up(served):
    call = served.call
    eventually(lambda: call("GET", "/api/workshop").json()["ready"])
    served.press_both()
    call("POST", "/api/pair", served.pattern(), None)
    call("DELETE", f"/api/phones/{call('GET', '/api/phones').json()['phones'][0]['id']}")
    for method in ("GET", "POST"):
        call(method, "/api/card")
    call("POST", "/api/workshop", {"pin": "r1s1", "to": "half"})
    call("DELETE", "/api/workshop")
    call("GET", "/api/settings")
    call("PATCH", "/api/settings", {"rules": {"goal": 1}})
    call("GET", "/api/setup")
    call("POST", "/api/setup", {"task": "doctor"})
    prompt = eventually(lambda: call("GET", "/api/setup").json()["prompt"])
    call("POST", "/api/setup/answer", {"serial": prompt["serial"]})
    call("DELETE", "/api/setup")


def _take_seats(served):
    call, game = served.call, served.new_game("muuteekoku", setup=SETUP)
    code = call("GET", "/api/table").json()["join"]["code"]
    call("GET", "/api/invite")
    call("POST", "/api/join", {"code": code}, None)
    key = call("POST", "/api/join", {"code": code, "seat": "1"}, None).json()["key"]
    served.look(game, key)
    assert served.act(game, key, do="pull").status_code == 409
    served.act(game, key, **CHOOSE)
    call("PATCH", f"/api/games/{game['id']}/seats/1", {"name": "Ada"})
    call("POST", "/api/device", {"device": "0" * 32}, key)
    call("DELETE", f"/api/games/{game['id']}/seats/1")
    return game


def _play_at_the_box(served, described):
    call = served.call
    watcher = call("GET", "/api/watch-key").json()["key"]
    with served.events(watcher) as plain, served.events(watcher, frames="") as timed:

        def until(wanted, events=plain):
            for name, data in events:
                described.check_event(name, data)
                if name == wanted:
                    return

        game = served.new_game("reefs", rules={"goal": 1, "marking_seconds": 3600})
        until("started")
        served.act(game, do="dive", reef=REEF)
        until("armed")
        call("POST", "/api/hands", {"press": "repair"})
        until("button")
        call("POST", "/api/hands", {"cord": TRAVEL_MM})
        until("ring")
        until("armed")
        served.act(game, do="mark", slots=[1, 1, 1, 1])
        served.act(game, do="repair")
        served.act(game, do="dive", reef=REEF)
        served.act(game, do="void", reef=REEF)
        served.act(game, do="pull")
        served.act(game, do="mark", slots=[2, 4, 1, 3])
        until("ended")
        served.touch("unplug_chip", SERVO_CHIP)
        until("fault")
        call("GET", "/api/table")
        call("PATCH", "/api/settings", {"step_seconds": 0.1})
        until("ready")
        call("POST", "/api/watch-key")
        until("gone")
        until("gone", timed)
