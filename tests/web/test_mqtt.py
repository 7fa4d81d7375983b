"""MQTT, on a real mosquitto on loopback."""

import getpass
import json
import os
import queue
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from sonarbox.box.broker import MqttBroker
from sonarbox.table.events import PulledEvent
from sonarbox.web import mqtt
from sonarbox.web.app import ENDPOINTS
from tests.support.bench import REEF
from tests.support.service import QUICK_BOX, eventually

MOSQUITTO = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")
PASSWORD = "open sesame#ü"
pytestmark = pytest.mark.skipif(not MOSQUITTO, reason="needs mosquitto")


class Mosquitto:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.config, users = folder / "mosquitto.conf", folder / "users"
        subprocess.run(["mosquitto_passwd", "-c", "-b", users, "box", PASSWORD], check=True)
        self.config.write_text(
            f"listener {self.port} 127.0.0.1\npassword_file {users}\nuser {getpass.getuser()}\n"
        )
        self.process, self.clients = None, []

    def start(self):
        self.process = subprocess.Popen([MOSQUITTO, "-c", self.config], stderr=subprocess.DEVNULL)
        eventually(self._answers)
        return self

    def _answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True

    def stop(self):
        while self.clients:
            self.clients.pop().disconnect()
        if self.process:
            self.process.kill()
            self.process.wait()

    def subscribe(self, topic):
        """Return a function that waits for the next message: topic, text, and whether retained."""
        heard, client = queue.SimpleQueue(), Client(CallbackAPIVersion.VERSION2)
        client.username_pw_set("box", PASSWORD)
        client.on_subscribe = lambda *_: heard.put(None)
        client.on_message = lambda _, __, m: heard.put((m.topic, m.payload.decode(), m.retain))
        client.connect("127.0.0.1", self.port)
        client.subscribe(topic)
        client.loop_start()
        self.clients.append(client)
        heard.get(timeout=60)
        return lambda: heard.get(timeout=60)

    def toml(self, password=PASSWORD):
        login = f'user = "box"\npassword = "{password}"\nprefix = "club/box"\n'
        return f'{QUICK_BOX}[mqtt]\nhost = "127.0.0.1"\nport = {self.port}\n{login}'


@pytest.fixture
def broker(tmp_path, serve):
    made = Mosquitto(tmp_path)
    (serve.data / "box.toml").write_text(made.toml(), encoding="utf-8")
    yield made
    made.stop()


def warnings(served):
    return " ".join(served.call("GET", "/api/table").json()["warnings"])


def win_a_reef(served):
    game = served.new_game("reefs", rules={"goal": 1})
    served.act(game, do="dive", reef=REEF)
    eventually(lambda: served.call("GET", "/api/table").json()["box"]["phase"] == "armed")
    served.act(game, do="pull")
    assert served.act(game, do="mark", slots=[2, 4, 1, 3]).json()["result"] == "won"
    return game["id"]


def test_each_event_goes_to_its_topic_as_the_stream_has_it(broker, serve):
    hear = broker.start().subscribe("club/box/#")
    served = serve()
    assert hear() == ("club/box/status", "online", False)
    assert hear()[0] == "club/box/event/ready"
    with served.events(served.call("GET", "/api/watch-key").json()["key"]) as events:
        next(events)
        game = win_a_reef(served)
        named = (event for event in events if event[0] not in ("table", "box"))
        streamed = [next(named) for _ in range(5)]
    assert streamed == [
        ("started", {"game": game, "name": "reefs"}),
        ("armed", {"game": game}),
        ("pulled", {"game": game, "pulls": 1}),
        ("scored", {"game": game, "damage": 0, "wrong_rows": [], "excused_rows": []}),
        ("ended", {"game": game, "result": "won"}),
    ]
    for name, fields in streamed:
        topic, text, _ = hear()
        assert (topic, json.loads(text)) == (f"club/box/event/{name}", fields)
    assert broker.subscribe("club/box/#")() == ("club/box/status", "online", True)


@pytest.mark.parametrize("kill", [False, True])
def test_the_status_is_offline_however_the_service_ends(broker, serve, kill):
    hear = broker.start().subscribe("club/box/status")
    served = serve()
    assert hear()[1] == "online"
    served.stop(kill=kill)
    assert hear()[1] == "offline"
    assert broker.subscribe("club/box/status")()[1:] == ("offline", True)


def test_the_box_plays_with_no_broker_and_finds_it_whenever_it_comes(broker, serve):
    served = serve()
    for _ in range(2):
        eventually(lambda: "cannot be reached" in warnings(served))
        win_a_reef(served)
        assert broker.start().subscribe("club/box/status")()[1] == "online"
        eventually(lambda: not warnings(served))
        broker.stop()


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_the_box_plays_and_stops_while_the_broker_is_frozen(broker, serve):
    hear = broker.start().subscribe("club/box/status")
    served = serve()
    assert hear()[1] == "online"
    os.kill(broker.process.pid, signal.SIGSTOP)
    win_a_reef(served)
    served.stop()
    assert served.process.returncode == 0


def test_a_refused_password_is_told_and_reaches_no_route_or_log(broker, serve):
    (serve.data / "box.toml").write_text(broker.start().toml("hunter-two"))
    served = serve()
    eventually(lambda: "refuses the box (Not authorized)" in warnings(served))
    game = win_a_reef(served)
    for endpoint in ENDPOINTS:
        if endpoint.method == "GET" and endpoint.path != "/api/events":
            assert "hunter-two" not in served.call("GET", endpoint.path.replace("{id}", game)).text
    log = served.stop()
    assert ("refuses the box" in log, "hunter-two" in log) == (True, False)


def test_an_event_that_has_gone_stale_is_not_sent_late(broker, monkeypatch):
    broker.start()
    hear = broker.subscribe("sonarbox/event/#")
    os.kill(broker.process.pid, signal.SIGSTOP)
    login = MqttBroker(host="127.0.0.1", port=broker.port, user="box", password=PASSWORD)
    publisher, now = mqtt.Publisher(login), [0]
    monkeypatch.setattr(mqtt, "monotonic", lambda: now[0])
    publisher.publish(PulledEvent("old", 1))
    now[0] = mqtt.FRESH_SECONDS + 1
    publisher.publish(PulledEvent("new", 1))
    os.kill(broker.process.pid, signal.SIGCONT)
    assert json.loads(hear()[1])["game"] == "new"
    publisher.close()


def test_without_the_extra_the_host_is_told(monkeypatch):
    monkeypatch.setitem(sys.modules, "paho.mqtt.client", None)
    publisher = mqtt.Publisher(MqttBroker(host="127.0.0.1"))
    assert "install sonarbox[mqtt]" in eventually(lambda: publisher.trouble)
    publisher.close()
