"""The command, Python and the viewer take the same rules and grids, and refuse the rest alike."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gladder
from gladder import life

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "cli"))
from viewer import serving  # noqa: E402

PROGRAM = Path(gladder.__file__).parent / "bin" / "gladder"
RULES = [
    *("B36/S23", "highlife", "B2-a/S12", "B0/S", "345/2/4", "W110", "LifeHistory", "WireWorld"),
    *("Bugs", "R2,C2,S5-8,11,B7-8", "R2,C0,M0,S1..2,B0..3,NM"),
    *("LifeSuper", "JvN29", "LeapLife", "B1/S|B2/S1", "B1/S2L", "R2,C2,S,B1,N+", "R1/T1/C3/NN/GH"),
    *("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "1DBinary,R2,W6EEAED14"),
    *("B9/S", "W111", "R501,C0,M0,S1..2,B1..3,NM", "NoSuchRule", "no/such,rule", ""),
]
GRIDS = [
    *("", ":T5,5", ":P7,30", ":T20,20", ":t 20, 20", ":T0,8", ":T0,0", ":T20+3,20", ":K20*,20"),
    *(":C20,20", ":S20", ":", ":S20,30", ":X5", ":T3000000000,5", ":K0,5"),
]


def by_command(rule):
    job = [PROGRAM, "life", "run", "o!", f"--rule={rule or ' '}", "-g", "2", "--json"]
    done = subprocess.run(job, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        return done.stderr.strip().removeprefix("gladder: ").partition(" with --rules-dir")[0]
    result = json.loads(done.stdout)
    return result["rule"], int(result["population"])


def by_python(make):
    try:
        result = make().advance(2)
    except gladder.InputError as error:
        return str(error)
    return result.rule, result.population


def by_viewer(api, rule):
    path = api.open("o!")
    try:
        if error := api("POST", f"{path}/rule", {"rule": rule}, status=(200, 400)).get("error"):
            return error.partition(" in $GLADDER_RULES and")[0]
        result = api("POST", f"{path}/advance", {"by": 2})
        # What it saves, the others open.
        assert life.loads(api("GET", f"{path}/file?format=rle")).rule == result["rule"]
        return result["rule"], int(result["population"])
    finally:
        api("DELETE", path)


@pytest.mark.parametrize("name", RULES)
def test_all_three_agree(name):
    with serving(PROGRAM) as api:
        for rule in (name + grid for grid in GRIDS):
            expected = by_command(rule)
            assert by_viewer(api, rule) == expected, rule
            assert by_python(lambda rule=rule: life.Pattern("o!", rule=rule)) == expected, rule
            assert by_python(lambda rule=rule: life.Pattern("o!").with_rule(rule)) == expected, rule


def test_the_agreement_is_on_the_right_answers():
    assert by_command("Bugs:T5,5") == ("R5,C0,M1,S34..58,B34..45,NM:T10,10", 0)
    assert "not on :S20" in by_command("Bugs:S20")


def test_a_grid_that_stays_is_checked_against_the_new_rule():
    with pytest.raises(gladder.InputError, match="not on :S20"):
        life.Pattern("o!", rule="Life:S20").with_rule("Bugs")
    with serving(PROGRAM) as api:
        path = api.open("x = 1, y = 1, rule = B3/S23:S20\no!")
        assert "not on :S20" in api("POST", f"{path}/rule", {"rule": "Bugs"}, status=400)["error"]


def test_a_grid_that_is_too_small_is_refused_alike(tmp_path):
    refusal = "the grid :T1,1 leaves out 3 of the cells; give a larger grid"
    job = [PROGRAM, "life", "run", "block", "--rule", "Life:T1,1"]
    assert refusal in subprocess.run(job, capture_output=True, text=True, check=False).stderr
    assert refusal in by_python(lambda: life.Pattern("block", rule="Life:T1,1"))
    cramped = life.Pattern("block").with_rule("Life:T1,1")
    assert refusal in by_python(lambda: cramped)
    with pytest.warns(UserWarning, match="the 3 cells outside the grid"):
        cramped.save(tmp_path / "cramped.rle")
    with serving(PROGRAM) as api:
        path = api.open("2o$2o!")
        assert refusal in api("POST", f"{path}/rule", {"rule": "Life:T1,1"}, status=400)["error"]
        assert api("POST", f"{path}/rule", {"rule": "Life:T2,2"})["bounds"]["left"] == "-1"


def test_no_message_of_the_library_names_an_option():
    for source in (ROOT / "src").rglob("*.cpp"):
        for text in re.findall(r'"((?:[^"\\\n]|\\.)*)"', source.read_text()):
            # An option stands after a word. The kind of run that a checkpoint stores is no message.
            message = text.replace("--series --every", "")
            assert not re.search(r"[a-z,;] (--[a-z]{2}|-[a-z] )", message), source
