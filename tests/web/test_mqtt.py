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
import time
from contextlib import suppress

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from sonarbox import SonarBox
from sonarbox.box.broker import MqttBroker
from sonarbox.store.access_kept import keep_access
from sonarbox.table.events import PulledEvent
from sonarbox.web import mqtt
from sonarbox.web.app import ENDPOINTS
from tests.support.bench import REEF
from tests.support.service import QUICK_BOX, eventually

MOSQUITTO = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")
PASSWORD = "open sesame#ü"
pytestmark = pytest.mark.skipif(not MOSQUITTO, reason="needs mosquitto")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def make_certificate(folder, name, *options):
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    files = ["-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.pem"]
    command = ["openssl", "req", "-x509", *key, *files, *options]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


class Mosquitto:
    def __init__(self, folder):
        self.port = free_port()
        self.config, users = folder / "mosquitto.conf", folder / "users"
        subprocess.run(["mosquitto_passwd", "-c", "-b", users, "box", PASSWORD], check=True)
        self.config.write_text(
            f"listener {self.port} 127.0.0.1\npassword_file {users}\nuser {getpass.getuser()}\n"
        )
        self.process, self.clients = None, []

    def add(self, lines):
        self.config.write_text(f"{self.config.read_text()}{lines}\n")
        return self

    def add_tls(self):
        """Listen on a second port too, with a certificate for 127.0.0.1 from ca.pem. Return it."""
        folder = self.config.parent
        make_certificate(folder, "ca")
        signed = ["-CA", "ca.pem", "-CAkey", "ca.key", "-addext", "subjectAltName=IP:127.0.0.1"]
        make_certificate(folder, "broker", *signed)
        port = free_port()
        self.add(f"listener {port} 127.0.0.1")
        self.add(f"certfile {folder}/broker.pem\nkeyfile {folder}/broker.key")
        return port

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


@pytest.fixture
def publishers(broker, tmp_path):
    """Starts publishers for the broker, whose config is in the broker's folder."""
    made = []

    def start(**keys):
        login = {"host": "127.0.0.1", "port": broker.port, "user": "box", "password": PASSWORD}
        made.append(mqtt.Publisher(MqttBroker(**login | keys), tmp_path))
        return made[-1]

    yield start
    for publisher in made:
        publisher.close()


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


@pytest.mark.parametrize("connected", [False, True])
def test_an_event_that_goes_stale_at_a_frozen_broker_is_not_sent_late(
    broker, publishers, monkeypatch, connected
):
    monkeypatch.setattr(mqtt, "FRESH_SECONDS", 1)
    hear = broker.start().subscribe("sonarbox/event/#")
    if connected:
        publisher = publishers()
        publisher.publish(PulledEvent("first", 1))
        hear()
    os.kill(broker.process.pid, signal.SIGSTOP)
    if not connected:
        publisher = publishers()
    publisher.publish(PulledEvent("old", 1))
    time.sleep(1.1)
    os.kill(broker.process.pid, signal.SIGCONT)
    publisher.publish(PulledEvent("new", 1))
    assert json.loads(hear()[1])["game"] == "new"


def test_two_boxes_with_one_name_and_one_prefix_both_stay_connected(broker, publishers):
    hear = broker.start().subscribe("sonarbox/#")
    boxes = []
    for _ in range(2):
        boxes.append(publishers())
        assert hear()[1] == "online"
    for box in boxes:
        box.publish(PulledEvent("game", 1))
        assert hear()[0] == "sonarbox/event/pulled"


def test_online_is_said_again_once_the_will_of_an_earlier_run_can_have_come(
    broker, publishers, monkeypatch
):
    monkeypatch.setattr(mqtt, "LATE_WILL_SECONDS", 0.2)
    hear = broker.start().subscribe("sonarbox/status")
    publisher = publishers()
    assert [hear()[1], hear()[1]] == ["online", "online"]
    publisher.close()
    assert hear()[1] == "offline"


@pytest.mark.parametrize(
    ("allowed", "refused"), [("other/#", "sonarbox/"), ("sonarbox/status", "sonarbox/event/pulled")]
)
def test_a_refused_topic_is_named(broker, publishers, tmp_path, allowed, refused):
    (tmp_path / "acl").write_text(f"user box\ntopic {allowed}\n")
    broker.add(f"acl_file {tmp_path}/acl").start()
    publisher = publishers()
    publisher.publish(PulledEvent("game", 1))
    assert f"refuses the topic {refused}" in eventually(lambda: publisher.trouble)


def test_the_service_publishes_over_tls_with_a_ca_beside_its_config(broker, serve, tmp_path):
    port = broker.add_tls()
    shutil.copy(tmp_path / "ca.pem", serve.data / "club.pem")
    config = broker.toml().replace(str(broker.port), str(port)) + "tls = true\nca = 'club.pem'"
    (serve.data / "box.toml").write_text(config, encoding="utf-8")
    hear = broker.start().subscribe("club/box/event/ready")
    served = serve()
    assert hear()
    assert not warnings(served)


def test_each_mistake_about_tls_is_named(broker, publishers, tmp_path):
    port = broker.add_tls()
    make_certificate(tmp_path, "other")
    broker.start()
    mistakes = [
        ({"port": port}, "wants TLS"),
        ({"tls": True, "ca": "ca.pem"}, "has no TLS on this port"),
        ({"port": port, "tls": True}, "does not trust"),
        ({"port": port, "tls": True, "ca": "other.pem"}, "does not trust"),
        ({"port": port, "tls": True, "ca": "ca.pem", "host": "localhost"}, "Hostname mismatch"),
        ({"port": port, "tls": True, "ca": "nothing.pem"}, "nothing.pem cannot be read"),
        ({"port": port, "tls": True, "ca": "users"}, "It is no certificate"),
    ]
    for keys, words in mistakes:
        publisher = publishers(**keys)
        assert words in eventually(lambda publisher=publisher: publisher.trouble)


def test_a_broker_without_mqtt_5_gets_the_events_too(broker, publishers, monkeypatch):
    """mosquitto knows MQTT 5, so it is asked for a version that it does not know."""
    send = socket.socket.send

    def asking_for_6(self, data, *flags):
        return send(self, bytes(data).replace(b"MQTT\5", b"MQTT\6"), *flags)

    hear = broker.start().subscribe("sonarbox/event/#")
    monkeypatch.setattr(socket.socket, "send", asking_for_6)
    publishers().publish(PulledEvent("game", 1))
    assert hear()[0] == "sonarbox/event/pulled"


def test_a_restore_sends_no_password_with_less_than_its_tls(tmp_path):
    old, new = tmp_path / "old.toml", tmp_path / "new.toml"
    account = "[mqtt]\nhost = 'broker.test'\nport = 8883\nuser = 'box'\n"
    old.write_text(f"{account}password = 'secret'\ntls = true\n")
    for tls, kept in (("", False), ("tls = true\nca = 'x.pem'\n", False), ("tls = true\n", True)):
        new.write_text(account + tls)
        keep_access(old, new)
        assert ("secret" in new.read_text()) == kept


def test_a_script_that_ends_at_once_has_published_its_events(broker, serve):
    hear = broker.start().subscribe("club/box/#")
    with SonarBox(serve.data / "box.toml", mock=True) as box:
        box.say("Open.")
    heard = dict(hear()[:2] for _ in range(5))
    assert json.loads(heard["club/box/event/said"])["text"] == "Open."
    assert heard["club/box/status"] == "offline"


def test_without_the_extra_the_host_is_told(monkeypatch):
    monkeypatch.setitem(sys.modules, "paho.mqtt.client", None)
    monkeypatch.delitem(sys.modules, "sonarbox.web.mqtt_connection", raising=False)
    publisher = mqtt.Publisher(MqttBroker(host="127.0.0.1", port=free_port()))
    assert "install sonarbox[mqtt]" in eventually(lambda: publisher.trouble)
    publisher.close()
