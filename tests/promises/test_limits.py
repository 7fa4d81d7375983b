"""Past each limit comes a refusal, and no slow or silent client delays anyone else."""

import asyncio
import json
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from sonarbox.web import limits
from sonarbox.web.addresses import Addresses
from sonarbox.web.guard import Guard
from sonarbox.web.replies import reply
from sonarbox.web.streams import Streams
from tests.promises.play import CHOOSE, SETUP
from tests.support.service import HOST_KEY, bearer


def head(method, path, key=HOST_KEY, **headers):
    lines = [f"{method} {path} HTTP/1.1", "Host: localhost", f"Authorization: Bearer {key}"]
    lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", ""]).encode()


def status(client):
    return int(client.recv(12, socket.MSG_WAITALL)[9:])


def hangs_up(client):
    with suppress(ConnectionResetError):
        while client.recv(2**16):
            pass
    return True


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def open_(served, sends=b"", source="127.0.0.1"):
            client = socket.create_connection(("127.0.0.1", served.port), 60, (source, 0))
            stack.enter_context(client).sendall(sends)
            return client

        yield open_


@pytest.fixture
def capped(served):
    """A service that has 20 s of CPU time, and 128 MiB more than it starts with."""
    served.new_game()
    pid = served.process.pid
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    room = next(int(line.split()[1]) for line in lines if line.startswith("VmData")) * 1024 + 2**27
    resource.prlimit(pid, resource.RLIMIT_DATA, (room, room))
    resource.prlimit(pid, resource.RLIMIT_CPU, (20, 20))
    yield served
    assert served.call("GET", "/api/table").status_code == 200


def test_a_body_that_is_too_large_is_refused_before_it_is_sent(capped, connect):
    for path, size in (("/api/games", 2**20 + 1), ("/api/games", 10**15), ("/api/join", 5000)):
        assert status(connect(capped, head("POST", path, Content_Length=size))) == 413


def test_a_body_of_no_stated_size_is_cut_off(capped, connect):
    client = connect(capped, head("POST", "/api/games", Transfer_Encoding="chunked"))
    for _ in range(20):
        client.sendall(b"10000\r\n" + b" " * 2**16 + b"\r\n")
    assert status(client) == 413


def test_endless_headers_are_cut_off(capped, connect):
    client = connect(capped, b"GET / HTTP/1.1\r\n")
    with pytest.raises(ConnectionError):
        client.sendall(b"A: b\r\n" * 2**23)


def test_the_worst_bodies_within_the_limit_are_refused_under_the_cap(capped):
    tiles = [{"open": "N"}] * 60_000
    for body in (
        "[" * 2**20,
        '{"game": "sonar", "setup": ' + '{"a":' * 900 + "1" + "}" * 901,
        '{"game": "sonar", "seed": ' + "9" * 10**6 + "}",
        json.dumps({"game": "x" * 10**6}),
        json.dumps({"\ufdfa" * 300_000: 1}, ensure_ascii=False),
        json.dumps({"game": "sonar", "names": dict.fromkeys(map(str, range(70_000)), "")}),
        json.dumps({"game": "sonar", "setup": {"chart": ["." * 990] * 990}}),
        json.dumps({"game": "muuteekoku", "setup": {**SETUP, "left": tiles}}),
    ):
        response = capped.http.post("/api/games", content=body, headers=bearer(HOST_KEY))
        assert (response.status_code, len(response.text) < 500) == (400, True), body[:40]


def test_one_address_is_held_to_its_rate_and_others_are_not():
    now, statuses = [0.0], []
    guard = Guard(reply({}), Addresses(lan=True), now=lambda: now[0])

    async def send(message):
        statuses.extend([message["status"]] if "status" in message else [])

    def answered(address, requests):
        async def flood():
            scope = {"type": "http", "client": (address, 1), "headers": [(b"host", b"localhost")]}
            for _ in range(requests):
                await guard(scope, None, send)

        statuses.clear()
        asyncio.run(flood())
        assert set(statuses) <= {200, 429}
        return statuses.count(200)

    assert (answered("127.0.0.2", 2500), answered("127.0.0.3", 10)) == (2000, 10)
    now[0] = 1
    assert answered("127.0.0.2", 2500) == 500


def test_streams_are_limited_for_each_seat_and_in_all(capped, connect):
    seats = capped.new_game()["seats"]

    def open_pages(key, count):
        pages = [connect(capped, head("GET", "/api/events", key)) for _ in range(count)]
        return pages, sorted(map(status, pages))

    pages, statuses = open_pages(seats["1"], limits.MOST_STREAMS_OF_A_SEAT + 2)
    assert statuses == [200] * limits.MOST_STREAMS_OF_A_SEAT + [429] * 2
    left = limits.MOST_STREAMS - limits.MOST_STREAMS_OF_A_SEAT
    assert open_pages(HOST_KEY, left + 2)[1] == [200] * left + [429] * 2
    for page in pages:
        page.close()
    assert any(open_pages(seats["2"], 1)[1] == [200] for _ in range(50))


def test_a_head_request_holds_no_stream(served):
    assert served.http.head("/api/events", headers=bearer(HOST_KEY)).status_code == 200
    assert served.call("GET", "/api/table").status_code == 200


def test_a_crowd_of_silent_connections_locks_nobody_out(capped, connect):
    game = capped.new_game(setup=SETUP)
    slow_phone = connect(capped, head("GET", "/api/table")[:-2], "127.0.0.3")
    with capped.events() as events:
        crowd = [connect(capped, b"GET /", "127.0.0.2") for _ in range(limits.MOST_CONNECTIONS + 9)]
        assert hangs_up(crowd[0])
        assert capped.act(game, **CHOOSE).status_code == 200
        assert any(name == "table" and data["game"]["actions"] for name, data in events)
    slow_phone.sendall(b"\r\n")
    assert status(slow_phone) == 200


def test_silent_clients_are_dropped_and_a_quiet_stream_is_not(serve, connect, monkeypatch):
    monkeypatch.setenv("SILENT_SECONDS", "2")
    served = serve(program="tests.promises.launch")
    with served.events() as events:
        silent = [
            connect(served),
            connect(served, b"GET / HT"),
            connect(served, head("GET", "/") + b"GET / HT"),
            connect(served, head("POST", "/api/games", Content_Length=9) + b"{"),
        ]
        assert all(map(hangs_up, silent))
        served.new_game()
        assert any(name == "table" and data["game"] for name, data in events)


def test_a_client_that_never_reads_delays_neither_the_box_nor_the_end(served, connect):
    game = served.new_game(setup=SETUP)
    connect(served, head("GET", "/openapi.json") * 600)
    connect(served, head("GET", "/api/events"))
    connect(served, head("POST", "/api/games", Content_Length=9))
    with served.events() as events:
        served.act(game, **CHOOSE)
        next(data for name, data in events if name == "box" and data["phase"] == "armed")
        served.call("POST", "/api/hands", {"cord": 170})
        assert next(data for name, data in events if name == "ring") == {"slot": "r1s1"}
    served.stop()
    assert served.process.returncode == 0


def test_a_stalled_page_skips_to_the_present_while_the_others_miss_nothing():
    async def play():
        streams, moves, quick, slow, awake = Streams(dict), [0], [], [], asyncio.Event()

        async def page(heard, stalls):
            async def write(events):
                heard.append(events)
                if stalls:
                    await awake.wait()

            with streams.place(None) as stream:
                await streams.follow(stream, lambda: moves[0], write)

        async def turns():
            for _ in range(9):
                await asyncio.sleep(0)

        pages = asyncio.gather(page(slow, True), page(quick, False))
        await turns()
        for moves[0] in range(1, 501):
            streams.ring("r1s1")
            streams.table_changed()
            await turns()
        awake.set()
        await turns()
        heard = b"".join(quick), list(slow)
        streams.close()
        await pages
        return heard

    quick, slow = asyncio.run(play())
    assert (quick.count(b"event: table"), quick.count(b"event: ring")) == (501, 500)
    assert (len(slow), slow[1].endswith(b"data: 500\n\n")) == (2, True)
    assert slow[1].count(b"event: ring") <= 32


def test_of_the_same_action_sent_at_once_only_one_counts(served):
    game = served.new_game(setup=SETUP)
    with ThreadPoolExecutor(12) as phones:
        statuses = phones.map(lambda _: served.act(game, **CHOOSE).status_code, range(12))
        assert sorted(statuses) == [200] + [409] * 11
    assert served.look(game)["actions"] == 1


def test_an_action_whose_sender_hangs_up_is_whole_or_absent(serve, connect):
    served = serve()
    game = served.new_game("reefs", rules={"hourglass": 100})
    served.act(game, do="dive")
    request = head("POST", f"/api/games/{game['id']}/actions", Content_Length=13) + b'{"do":"pull"}'
    for _ in range(30):
        connect(served, request).close()
    seen = served.act(game, do="pull").json()
    assert seen["actions"] == 1 + seen["challenge"]["pulls"]
    served.stop()
    assert serve().look(game)["actions"] > seen["actions"]
