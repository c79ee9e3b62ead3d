"""The viewer's routes for editing, keeping and finding patterns."""

import io
import json
import shutil
import subprocess
import time
from urllib.parse import urlencode

import pytest
from PIL import Image

from harness import ROOT
from viewer import Viewer, serving

GLIDER = "bo$2bo$3o!"
WORK = "0123456789abcdef" * 2


def frames_in(answer):
    while answer:
        line, answer = answer.split(b"\n", 1)
        figures = json.loads(line)
        size = figures["columns"] * figures["rows"]
        if figures["in_bits"]:
            yield figures, bytes(answer[at // 8] >> at % 8 & 1 for at in range(size))
            answer = answer[(size + 7) // 8 :]
        else:
            yield figures, answer[:size]
            answer = answer[size:]


@pytest.mark.parametrize(("side", "shrink"), [(16, 0), (1024, 0), (1024, 2)])
def test_frames_are_the_views_of_their_generations(api, side, shrink):
    """The engine runs ahead of a large pattern's desk, which must not show."""
    played = api.open(query=f"soup={side}")
    stepped = api.open(api("GET", f"{played}/file?format=mc"))
    view = {"x": -25, "y": -13, "columns": 50, "rows": 21, "shrink": shrink}
    for new_run in (True, False):
        answer = api("POST", f"{played}/frames", view | {"by": 3, "count": 3, "new_run": new_run})
        for figures, blocks in frames_in(answer):
            state = api("POST", f"{stepped}/advance", {"by": 3})
            assert all(figures[name] == state[name] for name in ("generation", "population"))
            assert blocks == api("GET", f"{stepped}/view?{urlencode(view | figures)}")
            assert sum(blocks) == sum(api("GET", f"{stepped}/view?{urlencode(view)}"))
    assert api("GET", played) == state | {"id": played.split("/")[-1]}
    api("POST", f"{played}/frames", view | {"by": 3, "count": 3})
    assert api("POST", f"{played}/pause", {"at": state["generation"]}) == api("GET", played)
    assert api("GET", f"{played}/file?format=mc") == api("GET", f"{stepped}/file?format=mc")
    assert api("POST", f"{played}/undo")["generation"] == "0"


def test_wrong_edits_are_refused_and_change_nothing(api):
    life = api.open(GLIDER)
    before = api("POST", f"{life}/select", {"left": 0, "top": 0, "right": "1e9", "bottom": "1e9"})
    view = {"x": 0, "y": 0, "columns": 4096, "rows": 4096}
    for route, body, status, words in [
        ("edit", {"action": "fill"}, 422, "memory"),
        ("edit", {"action": "smudge"}, 400, "flip top-bottom"),
        ("edit", {"action": "advance", "by": -1}, 400, "forward"),
        ("paste", {"dx": 0, "dy": 0}, 400, "no clip"),
        ("float", "no pattern", 400, "pattern:1"),
        ("open", "no pattern", 400, "pattern:1"),
        ("frames", view | {"by": 1, "count": 17}, 400, "count"),
        ("frames", view | {"by": -1}, 400, "forward"),
        ("picture", view | {"scale": 3}, 400, "scale"),
        ("picture", view | {"format": "gif", "frames": 1001}, 400, "frames"),
        ("envelope", {"generations": "1e7"}, 400, "generations"),
        ("parent", {"seconds": 3601}, 400, "seconds"),
        ("page", {"every": 0}, 400, "apart"),
    ]:
        assert words in api("POST", f"{life}/{route}", body, status=status)["error"]
    assert api("GET", life) == before


def test_patterns_are_named_by_id_and_never_by_path(gladder):
    (gladder.folder / "own").mkdir()
    inside = gladder.write("own/quokka.rle", GLIDER)
    gladder.write("outside.rle", GLIDER)
    with serving(gladder.program, "outside.rle", "--patterns", "own", folder=gladder.folder) as api:
        assert api("GET", api.open(query="first=1"))["population"] == "5"
        (entry,) = api("GET", "/api/life/patterns?search=quokka")["entries"]
        assert (entry["group"], entry["name"]) == ("own", "quokka.rle")
        assert api("GET", f"/api/life/patterns/{entry['id']}/thumbnail").startswith(b"\x89PNG")
        life = api.open(query=f"entry={entry['id']}")
        assert GLIDER.encode() in api("POST", f"{life}/copy")
        for path in (inside, "quokka.rle", "../outside.rle", "outside.rle"):
            for route in ("/api/life", f"{life}/open", f"{life}/float"):
                api("POST", f"{route}?entry={path}", status=404)
    assert "no such folder" in gladder.error("serve", "--patterns", "missing")


def test_work_outlasts_a_kill(gladder):
    command = [gladder.program, "serve", "--port", "0", "--work", gladder.folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            api = Viewer(server.stdout.readline().strip(), server.pid)
            life = api.open(GLIDER)
            api("POST", f"{life}/keep")
            before = api("POST", f"{life}/advance", {"by": "2^70"})
            for _ in range(600):
                if api("GET", "/api/life/work")["entries"]:
                    break
                time.sleep(0.05)
        finally:
            server.kill()
    with serving(gladder.program, "--work", gladder.folder) as api:
        api("GET", life, status=404)
        assert before.items() <= api("POST", f"{life}/keep").items()
        assert api("POST", f"{life}/undo")["generation"] == "0"


def test_work_that_cannot_be_kept_says_so(gladder):
    with serving(gladder.program, "--work", gladder.write("file", "") / "work") as api:
        life = api.open(GLIDER)
        api("POST", f"{life}/keep")
        api("POST", f"{life}/advance", {"by": 1})
        for _ in range(600):
            if trouble := api("GET", life)["unsaved"]:
                break
            time.sleep(0.05)
        assert "file/work" in trouble


def test_a_history_of_version_1_opens_whole(gladder):
    shutil.copy(ROOT / "tests/cases/stored/work-1.history", gladder.folder / f"{WORK}.history")
    life = f"/api/life/{WORK}"
    with serving(gladder.program, "--work", gladder.folder) as api:
        state = api("POST", f"{life}/keep")
        assert (state["name"], state["comments"]) == ("Glider", ["Née 1969"])
        assert api("POST", f"{life}/redo")["rule"] == "Own"
        assert api("POST", f"{life}/advance", {"by": 1})["population"] == "8"
        api("POST", f"{life}/undo")
        steps = []
        while state["undo"]:
            state = api("POST", f"{life}/undo")
            steps.append([state[name] for name in ("undo", "rule", "edges", "generation")])
            if state["undo"] == "select":
                assert state["selection"] == state["bounds"]
        assert steps == [
            ["change of rule", "B36/S23", "torus", str(2**70)],
            ["select", "B3/S23", "plane", str(2**70)],
            ["run", "B3/S23", "plane", str(2**70)],
            [None, "B3/S23", "plane", "0"],
        ]
        assert GLIDER.encode() in api("GET", f"{life}/file?format=rle")


def test_the_envelope_has_its_outcome(api):
    life = api.open("3o!")
    api("POST", f"{life}/envelope", {"generations": 3})
    view = f"{life}/view?x=0&y=-1&columns=3&rows=3&layer="
    assert list(api("GET", view + "envelope")) == [0, 1, 0, 1, 1, 1, 0, 1, 0]
    assert list(api("GET", view + "outcome")) == [0, 1, 0] * 3


def test_a_gif_does_not_mistake_another_phase_for_a_repeat(api):
    life = api.open("x = 2, y = 2, rule = M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15\n2o$2o!")
    view = {"x": -9, "y": -9, "columns": 20, "rows": 20}
    gif = api("POST", f"{life}/picture", view | {"format": "gif", "frames": 6})
    assert Image.open(io.BytesIO(gif)).n_frames == 6
