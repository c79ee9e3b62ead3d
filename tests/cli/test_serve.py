"""The viewer's API and its guards."""

import gzip
import re
import select
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from harness import ROOT
from viewer import serving

GLIDER = "bo$2bo$3o!"


def test_a_simulation_runs_forth_and_back(api):
    life = api.open(GLIDER)
    far = api("POST", f"{life}/advance", {"to": "2^100"})
    assert (far["generation"], far["bounds"]["left"]) == (str(2**100), str(2**98))
    shape = bytes([0, 1, 0, 0, 0, 1, 1, 1, 1])
    assert api("GET", f"{life}/view?x={2**98}&y={2**98}&columns=3&rows=3") == shape
    assert api("POST", f"{life}/advance", {"by": -4})["bounds"]["left"] == str(2**98 - 1)
    assert "cannot go back" in api("POST", f"{life}/advance", {"to": -1}, status=400)["error"]
    assert api("POST", f"{life}/analyse")["speed"] == "c/4 diagonal"
    assert GLIDER.encode() in api("GET", f"{life}/file?format=rle")
    assert api("GET", f"{life}/file?format=mc").startswith(b"[M2]")
    api("DELETE", life)
    api("GET", life, status=404)


def test_edits_and_rules(api):
    life = api.open()
    api("POST", f"{life}/cells", {"state": 1, "cells": [0, 0, 1, 0, 2, 0, "1e30", 0]})
    assert api("POST", f"{life}/cells", {"state": 0, "cells": ["1e30", 0]})["population"] == "3"
    board = {"edges": "torus", "width": 3, "height": 3}
    api("POST", f"{life}/rule", board | {"rule": "nonsense"}, status=400)
    assert api("GET", life)["edges"] == "plane"
    assert api("POST", f"{life}/rule", board | {"rule": "HighLife"})["rule"] == "B36/S23"
    assert api("POST", f"{life}/advance", {"by": 1})["population"] == "9"


def test_a_long_step_can_be_watched_and_cancelled(api):
    life = api.open(query="soup=512")
    api("POST", f"{life}/rule", {"rule": "B34/S34"})
    with ThreadPoolExecutor() as pool:
        step = pool.submit(api, "POST", f"{life}/advance", {"by": "1e30"})
        while api("GET", life)["progress"] is None:
            assert not step.done()
        assert any(api("GET", f"{life}/view?x=0&y=0&columns=16&rows=16"))
        api("POST", f"{life}/advance", {"by": 1}, status=409)
        api("POST", f"{life}/cancel")
        assert int(step.result()["generation"]) < 10**30


def test_many_clients_keep_apart(api):
    def client(number):
        life = api.open(GLIDER)
        left = api("POST", f"{life}/advance", {"by": 4 * number})["bounds"]["left"]
        return int(left), api("POST", "/api/ladder/solve", {"from": "head", "to": "tail"})["steps"]

    with ThreadPoolExecutor(32) as pool:
        assert list(pool.map(client, range(32))) == [(number, 5) for number in range(32)]
    assert "close a tab" in api("POST", "/api/life", status=429)["error"]


def test_fifty_clients_share_simulations_and_lists(api):
    """Every route at once, on shared objects. `scripts/test threads` looks for races here."""
    shared = [api.open(GLIDER) for _ in range(5)]
    words = api("POST", "/api/ladder/lists", "hot\ndot\ndog\nlot\nlog\ncog\n")["id"]
    start = threading.Barrier(50)

    def client(number):
        life = shared[number % 5]
        start.wait()
        ends = {"list": words, "from": "hit", "to": "cog"}
        assert api("POST", "/api/ladder/solve", ends)["count"] == "2"
        assert api("POST", "/api/ladder/hint", {"from": "head", "to": "tail"})["steps"] == 5
        assert b"!" in api("GET", f"{life}/file?format=rle")
        assert len(api("GET", f"{life}/view?x=0&y=0&columns=8&rows=8")) == 64
        api("POST", f"{life}/keep")
        for route in ("analyse", "objects", "copy", "float?built_in=block"):
            api("POST", f"{life}/{route}", status=(200, 409))
        assert api("GET", "/api/life/patterns?search=glider")["count"] > 0
        while "error" in api("POST", f"{life}/advance", {"by": 4}, status=(200, 409)):
            assert api("GET", life)["population"] == "5"
        if number % 2:
            own = api.open(query="soup=32")
            api("POST", f"{own}/keep")
            api(
                "POST",
                f"{own}/frames",
                {"by": 9, "count": 9, "x": 0, "y": 0, "columns": 8, "rows": 8},
            )
            api("POST", f"{own}/undo")
            api("POST", f"{own}/cancel")
            api("DELETE", own)

    with ThreadPoolExecutor(50) as pool:
        list(pool.map(client, range(50)))
    assert [api("GET", life)["bounds"]["left"] for life in shared] == ["10"] * 5


def test_ladders_in_a_list_of_one_s_own(api):
    words = api("POST", "/api/ladder/lists", "hot\ndot\ndog\nlot\nlog\ncog\n")["id"]
    ends = {"list": words, "from": "hit", "to": "cog"}
    assert api("POST", "/api/ladder/solve", ends)["count"] == "2"
    layers = api("POST", "/api/ladder/solve", ends | {"avoid": ["dot"]})["layers"]
    assert [node["word"] for (node,) in layers] == ["hit", "hot", "lot", "log", "cog"]
    assert api("POST", "/api/ladder/hint", ends) == {"hint": "hot", "steps": 4}
    wrong = {"list": words, "ladder": ["hit", "hot", "cog"]}
    assert api("POST", "/api/ladder/check", wrong)["wrong_step"] == 2


def test_ladders_take_moves_and_words_to_pass_and_can_be_polite(api):
    words = api("POST", "/api/ladder/lists", "dame\ndamn\ndarn\nmade\nmare\ndare\n")["id"]

    def solve(**fields):
        ends = {"list": words, "from": "dame", "to": "darn"}
        found = api("POST", "/api/ladder/solve", ends | fields)
        return found["count"], " ".join(found["best"])

    assert solve()[0] == "2"
    assert solve(family_safe=True) == ("1", "dame dare darn")
    assert solve(family_safe=True, via=["damn"]) == ("1", "dame damn darn")
    assert solve(to="made", moves="change,anagram") == ("1", "dame made")


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "other.invalid"},
        {"Host": "localhost.other.invalid"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_sites_are_refused(api, header):
    assert next(iter(header)) in api("GET", "/", headers=header, status=403)["error"]
    life = api.open(GLIDER)
    surface = (ROOT / "tests/cases/surface.txt").read_text()
    routes = re.findall(r"(GET|POST|DELETE) (/api/\S+)", surface)
    assert len(routes) > 30
    for method, path in routes:
        api(method, path.replace("{id}", life.split("/")[-1]), headers=header, status=403)


def test_no_request_names_a_file(gladder, api):
    gladder.write("glider", "2o$2o!")
    table = "@RULE Own\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n"
    rule = gladder.write("Own.rule", table)
    life = api.open(query="built_in=glider")
    assert api("GET", life)["population"] == "5"
    api("POST", "/api/life?built_in=./glider", status=400)
    api("POST", "/api/life", "./glider", status=400)
    for name in ("Own", "./Own", str(rule.with_suffix(""))):
        api("POST", f"{life}/rule", {"rule": name}, status=400)
    api("GET", "/glider", status=404)


def test_sizes_are_bounded(api):
    life = api.open(GLIDER)
    large = b" " * (2**26 + 1)
    assert "64 MiB" in api("POST", "/api/life", large, status=413)["error"]
    api("POST", "/api/life", gzip.compress(large), {"Content-Encoding": "gzip"}, status=413)
    assert "deeply" in api("POST", f"{life}/advance", "[" * 100_000, status=400)["error"]
    assert "below 2^" in api("POST", f"{life}/advance", {"by": "2^5000"}, status=422)["error"]
    assert "columns" in api("GET", f"{life}/view?x=0&y=0&columns=1e9&rows=1", status=400)["error"]


def test_memory_is_bounded(gladder):
    with serving(gladder.program, "--memory", "1M") as api:
        assert "--memory" in api("POST", "/api/life", status=422)["error"]


def slow_clients(api, stack):
    """Fifty connections: idle, or partway through their headers, or through a large body."""
    head = b"POST /api/life HTTP/1.1\r\nHost: localhost\r\n"
    starts = [b"", head + b"Slow: ", head + b"Content-Length: 60000000\r\n\r\n"]
    address = "127.0.0.1", urlsplit(api.url).port
    clients = [stack.enter_context(socket.create_connection(address)) for _ in range(50)]
    for number, client in enumerate(clients):
        client.sendall(starts[number % 3])
    return clients


def test_slow_clients_hold_nobody_up_and_are_dropped(api):
    with ExitStack() as stack:
        waiting = slow_clients(api, stack)
        idle = waiting[::3]
        api.open(GLIDER + " " * 200_000)
        assert not select.select(waiting, [], [], 0)[0]
        for _ in range(60):
            dropped = select.select(waiting, [], [], 0)[0]
            if not (waiting := [client for client in waiting if client not in dropped]):
                break
            for client in set(waiting) - set(idle):
                with suppress(ConnectionError):
                    client.send(b"b")
            time.sleep(0.5)
        assert not waiting


def test_a_stop_does_not_wait_for_slow_clients(gladder):
    with ExitStack() as stack:
        with serving(gladder.program) as api:
            slow_clients(api, stack)
            api.open(GLIDER)
            asked = time.monotonic()
        assert time.monotonic() - asked < 4  # Sooner than they would time out.


@pytest.mark.parametrize(("route", "mebibytes"), [("life", 60), ("life", 20), ("ladder/lists", 60)])
def test_large_uploads_keep_within_the_bound(gladder, route, mebibytes):
    if gladder.program.parent.name in ("sanitize", "threads"):
        pytest.skip("a sanitizer's own memory passes any small bound")
    line = b"0" * 4000 + b"\n" if route == "life" else b"abcdefghijklmno\n"
    body = line * ((mebibytes << 20) // len(line))
    with serving(gladder.program, "--memory", "300M") as api, ThreadPoolExecutor(12) as pool:
        list(pool.map(lambda _: api("POST", f"/api/{route}", body, status=(200, 422)), range(12)))
        life = api.open(GLIDER)
        view = f"{life}/view?x=0&y=0&columns=4096&rows=4096"
        assert set(pool.map(lambda _: len(api("GET", view)), range(12))) == {4096**2}
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{api.pid}/status").read_text())[1]
    assert int(peak) <= 330 * 1024


def test_it_has_a_loopback_port_to_itself(gladder, api):
    address = urlsplit(api.url)
    assert address.hostname == "127.0.0.1"
    assert "taken" in gladder.error("serve", "--port", address.port)
