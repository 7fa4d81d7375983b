"""People play a script, through the service's own routes."""

import re
import socket

import pytest

from sonarbox import BoxError, SonarBox
from sonarbox.web.app import ENDPOINTS
from tests.support.bench import GAPS, REEF
from tests.support.openapi import Described
from tests.support.service import eventually

TWO_REEFS = f"""
    with SonarBox(port=0, lan=True) as box:
        for _ in range(2):
            box.set_reef({REEF!r})
            print(box.wait_for_markers().damage)
            input()
            box.show_score(0)
            print(box.wait_for_button())
        box.say("<b>Bye</b> \\udc80")
"""


def play_a_reef(script, key, markers):
    def hands(**touch):
        assert script.call("POST", "/api/hands", touch, key).status_code == 200

    eventually(lambda: script.table()["box"]["phase"] == "armed")
    hands(cord=2000)
    eventually(lambda: script.table()["game"]["challenge"]["pulls"])
    eventually(lambda: script.table()["box"]["phase"] != "pulling")
    hands(markers=markers, press="go")


def test_any_friend_plays_each_reef_and_the_stream_tells_of_it_to_the_last_word(scripts):
    script = scripts(TWO_REEFS).find_page()
    assert re.fullmatch(r"Play at http://127.0.0.1:\d+/", script.greeting)
    described = Described(script.http.get("/openapi.json").json())
    code = script.table()["join"]["code"]
    assert code not in script.line()
    keys = [script.call("POST", "/api/join", {"code": code, "seat": at}).json() for at in "42"]
    with script.events(script.call("GET", "/api/watch-key").json()["key"]) as events:
        for friend, markers, damage in zip(keys, (GAPS, ["r1s1", *GAPS[1:]]), "01", strict=True):
            play_a_reef(script, friend["key"], list(markers))
            assert script.line() == damage
            assert script.table()["game"]["reveal"] is None
            script.go_on()
            eventually(lambda: script.table()["game"]["reveal"])
            script.call("POST", "/api/hands", {"press": "repair"}, friend["key"])
            assert script.line() == "repair"
        told = list(events)
    for name, data in told:
        described.check_event(name, data)
    named = [name for name, _ in told if name in ("pulled", "scored", "button", "said")]
    assert named == [*["pulled", "button", "scored", "button"] * 2, "said"]
    last = [data for name, data in told if name == "table"][-1]["script"]
    assert (last["title"], last["said"], last["ended"]) == ("My game", ["<b>Bye</b> ?"], True)
    assert script.process.wait(30) == 0
    assert not list(scripts.data.glob("journal*"))


def test_nobody_plays_unasked_and_no_route_takes_the_box_from_the_script(scripts):
    (scripts.data / "box.toml").unlink()
    code = """
        with SonarBox(port=0) as box:
            box.set_reef()
            print(box.wait_for_button(timeout=0.5))
            input()
    """
    script = scripts(code, SONARBOX_KEY="").find_page()
    key, lasting = script.greeting.partition("#key=")[2], (scripts.data / "host.key").read_text()
    assert key != lasting.strip()
    assert script.line() == "None"
    game = script.table(key)["game"]
    assert script.table(lasting.strip())["host"]
    for endpoint in ENDPOINTS:
        if endpoint.who == "host" and "watch-key" not in endpoint.path:
            reply = script.call(endpoint.method, endpoint.path.format_map(_Ids(game)), key=key)
            assert (reply.status_code, reply.json()["code"]) == (409, "script-runs"), endpoint.path
    assert script.act(game, key, do="cancel").status_code == 409
    assert script.table(key)["game"]["challenge"]["pulls"] == 0


def test_a_real_box_has_a_page_only_if_asked_and_needs_one_for_markers_with_no_sensors(
    scripts, tmp_path
):
    (scripts.data / "box.toml").write_text('box = "pi"\n[fitted]\nmarkers = false')
    code = """
        for page in ({}, {"port": 0}):
            with SonarBox(**page) as box:
                box.set_reef()
                try:
                    print(box.wait_for_markers(timeout=0))
                except BoxError as error:
                    print(error)
                input()
    """
    script = scripts(code, RAIL_FILE=str(tmp_path / "rail"))
    assert "its markers are placed on the page" in script.line()
    script.go_on()
    assert script.find_page().line() == "None"
    assert script.call("POST", "/api/hands", {"press": "go"}).json()["code"] == "real-box"
    assert not script.table()["uncalibrated"]


class _Ids(dict):
    def __missing__(self, _):
        return "1"


def test_a_port_that_is_in_use_is_told_in_the_words_of_a_script():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BoxError, match=rf"Port {port} is in use.*SonarBox\(port="):
            SonarBox(port=port)
    with SonarBox(port=port), pytest.raises(BoxError, match="This program has the box open"):
        SonarBox(port=port)
