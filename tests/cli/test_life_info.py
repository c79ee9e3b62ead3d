"""`gladder life info` and `life run --until-stable`."""

import json

import pytest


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
        ("gosper-gun", {"kind": "grows", "period": 30}),
    ],
)
def test_says_what_a_pattern_is(gladder, pattern, expected):
    assert expected.items() <= info(gladder, pattern, "--seconds", "600").items()


def test_says_unknown_when_the_budget_runs_out(gladder):
    result = info(gladder, "acorn", "-g", "1000", "--seconds", "600")
    assert (result["kind"], result["examined"]) == ("unknown", 1000)
    assert "lifespan" not in result


def test_prints_for_people(gladder):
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
