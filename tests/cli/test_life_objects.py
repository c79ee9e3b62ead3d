"""`gladder life objects`: its list, its files, and apgcodes in rules beyond Life."""

import csv

import pytest

ASH = ("life", "objects", "r-pentomino", "--until-stable")


def test_every_output_has_the_same_objects(gladder):
    result = gladder(*ASH, "--json", "-o", "ash.csv").json
    assert (result["generation"], len(result["list"])) == ("1103", 25)
    with (gladder.folder / "ash.csv").open() as file:
        rows = list(csv.DictReader(file))
    as_text = [{k: "" if v is None else str(v) for k, v in o.items()} for o in result["list"]]
    assert rows == as_text
    gladder(*ASH, "-o", "ash.html")
    page = (gladder.folder / "ash.html").read_text()
    assert page.count("<svg") == len(result["objects"])
    assert page.count('class="film"') == 2, "the blinker and the glider move"
    assert "8  xs4_33" in gladder(*ASH).out


def test_a_ship_has_its_place_and_direction(gladder):
    (ship,) = gladder("life", "objects", "glider", "-g", 40, "--json").json["list"]
    bounds = gladder("life", "run", "glider", "-g", 40, "--json").json["bounds"]
    assert (ship["left"], ship["top"]) == (bounds["left"], bounds["top"])
    assert (ship["name"], ship["period"], ship["dx"], ship["dy"]) == ("glider", 4, 1, 1)
    assert ship["direction"] == "south-east"


def test_a_part_that_does_not_recur_has_no_code(gladder):
    result = gladder("life", "objects", "r-pentomino", "--json").json
    assert (result["objects"], [part["apgcode"] for part in result["list"]]) == ({}, [None])


def test_a_gun_never_becomes_stable(gladder):
    refused = gladder("life", "objects", "gosper-gun", "--until-stable", status=1)
    assert (refused.out, "grows for ever" in refused.err) == ("", True)


def test_a_bad_file_name_is_refused_before_the_run(gladder):
    assert ".csv" in gladder.error("life", "objects", "acorn", "-g", "2^400", "-o", "ash.png")


# lifelib 2.5.6 gives each of these codes to the pattern that it reads from it.
@pytest.mark.parametrize(
    ("rule", "apgcode"),
    [
        ("12/34/3", "xq5_699"),
        ("12/34/3", "xp6_31ac_04"),
        ("345/2/4", "xq4_01h4gz428i82zx1_066ozocj8jczzx1_0228z84h0h4"),
        ("B017/S01", "xq8_145"),
        ("B017/S01", "xp2_33"),
    ],
)
def test_an_apgcode_names_every_phase_of_its_object(gladder, rule, apgcode):
    for generations in range(4):
        found = gladder("life", "objects", apgcode, "-r", rule, "-g", generations, "--json").json
        assert found["objects"] == {apgcode: 1}
    assert gladder("life", "info", apgcode, "-r", rule, "--json").json["apgcode"] == apgcode
