"""`gladder life info` and `life run --until-stable`."""

import json

import pytest

from golly import GOLLY


def info(gladder, *arguments):
    return json.loads(gladder("life", "info", *arguments, "--json").out)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("glider", {"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153"}),
        ("pulsar", {"kind": "oscillator", "period": 3, "symmetry": "D8_1", "population": "48"}),
        ("2o$2o!", {"kind": "still life", "apgcode": "xs4_33", "heat": 0}),
        ("r-pentomino", {"kind": "stabilises", "lifespan": 1103, "final_population": "116"}),
        ("diehard", {"kind": "dies", "lifespan": 130}),
        ("gosper-gun", {"engine_kind": "gun", "period": 30, "output": {"xq4_153": 1}}),
    ],
)
def test_says_what_a_pattern_is(gladder, pattern, expected):
    assert expected.items() <= info(gladder, pattern, "--seconds", "600").items()


def test_says_unknown_when_the_budget_runs_out(gladder):
    result = info(gladder, "acorn", "-g", "1000", "--seconds", "600")
    assert (result["kind"], result["examined"]) == ("unknown", 1000)
    assert "lifespan" not in result


def test_says_what_an_answer_would_need(gladder):
    assert "allow more with -g" in gladder("life", "info", "acorn", "-g", 1000).err
    assert "not the same again after 4" in gladder("life", "info", "pulsar", "--period", 4).err
    slow = gladder(
        "life",
        "info",
        "soup:16x16",
        "--rule",
        "B2/S",
        "--period",
        2**40,
        "--seconds",
        0.2,
        "--json",
    )
    assert "with --seconds" in slow.err
    assert json.loads(slow.out)["ran_out"] == "seconds"


@pytest.mark.skipif(not GOLLY.exists(), reason="needs the package golly")
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        # The population of what it has fired depends on the phase, so it follows no simple law.
        ("Life/Rakes/2c5-spaceship-rake-p240.rle", {"period": 240, "dx": -120, "growth_order": 1}),
        ("Life/Breeders/rake-breeder.rle", {"period": 60, "dx": 30, "growth_order": 2}),
        ("Larger-than-Life/BugGun.rle", {"engine_kind": "gun", "period": 166}),
        ("Life/Miscellaneous/sawtooth6b.rle", {"kind": "unknown"}),
    ],
)
def test_finds_mechanisms_in_gollys_patterns(gladder, name, expected):
    assert (
        expected.items()
        <= info(
            gladder, GOLLY / "Patterns" / name, "--edges", "plane", "-g", 20_000, "--seconds", 600
        ).items()
    )


def test_prints_for_people(gladder):
    assert "output            1 xq4_153\n" in gladder("life", "info", "gosper-gun").out
    assert "speed             c/2 orthogonal\n" in gladder("life", "info", "lwss").out


def test_runs_until_stable(gladder):
    done = gladder("life", "run", "r-pentomino", "--until-stable", "--seconds", "600", "--json")
    result = json.loads(done.out)
    assert (result["generation"], result["population"]) == ("1103", "116")


def test_a_gun_never_becomes_stable(gladder):
    done = gladder("life", "run", "gosper-gun", "--until-stable", "--seconds", "600", status=1)
    assert (done.out, "grows for ever" in done.err) == ("", True)


@pytest.mark.parametrize(
    ("pattern", "rule", "kind", "period"),
    [
        ("b!", "B0/S", "oscillator", 2),
        ("b!", "B0/S8", "still life", 1),
        ("o!", "AntiLife", "stabilises", 1),
    ],
)
def test_nothing_dies_where_the_background_lives(gladder, pattern, rule, kind, period):
    result = info(gladder, pattern, "--rule", rule)
    assert (result["kind"], result["period"]) == (kind, period)


def test_an_odd_period_holds_for_a_still_life_under_two_rules(gladder):
    info = ("life", "info", "--rule", "B3/S23|B36/S23", "--period", 3, "--json")
    assert gladder(*info, "block").json["kind"] == "still life"
    assert gladder(*info, "blinker").json["kind"] == "unknown"


def test_an_envelope_is_complete_once_the_pattern_repeats(gladder):
    for generations in ("1000", "1e30"):
        gladder(
            "life", "render", "2o$o!", "-g", generations, "--envelope", "-o", f"{generations}.png"
        )
    assert (gladder.folder / "1000.png").read_bytes() == (gladder.folder / "1e30.png").read_bytes()
