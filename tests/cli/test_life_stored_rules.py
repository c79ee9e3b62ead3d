"""Stored work from version 0.1.0, under rules whose spelling or meaning has changed since."""

import shutil

from harness import CASES

RUN = ("life", "run", "soup:8x8:3", "-g", "1e15", "-o", "-", "--format", "rle", "--rule")
CENSUS = ("life", "census", "--seed", "abc", "--soups", 5, "--json", "--rule")
SAVING = ("--checkpoint", "saved")
# The stored files name the first of these, and hold work done under the second.
NAMED = "MAPFgFoF2gXgH5oF4B+AH4A6A"
MIRRORED = "MAPBgFoF2gXgH5oF4B+gH4A6A"


def restore(gladder, name):
    shutil.copy(CASES / "stored" / name, gladder.folder / "saved")


def test_a_checkpoint_resumes_under_a_new_spelling(gladder):
    restore(gladder, "run-1-wolfram-history.checkpoint")
    resumed = gladder(*RUN, "W110History:T8,8", *SAVING)
    assert "at generation" in resumed.err
    assert resumed.out == gladder(*RUN, "W110History:T8,8").out


def test_a_checkpoint_of_a_mirrored_map_resumes_only_under_the_rule_that_ran(gladder):
    restore(gladder, "run-1-mirrored-map.checkpoint")
    assert f"can go on under the rule {MIRRORED}" in gladder.error(*RUN, f"{NAMED}:T8,8", *SAVING)
    resumed = gladder(*RUN, f"{MIRRORED}:T8,8", *SAVING)
    assert "at generation" in resumed.err
    assert resumed.out == gladder(*RUN, f"{MIRRORED}:T8,8").out


def test_a_census_of_a_mirrored_map_goes_on_only_under_the_rule_that_ran(gladder):
    restore(gladder, "census-1-mirrored-map.json")
    assert f"{MIRRORED}, its mirror image" in gladder.error(*CENSUS, NAMED, *SAVING)
    assert gladder(*CENSUS, MIRRORED, *SAVING).json == gladder(*CENSUS, MIRRORED).json


def test_new_work_under_a_hexagonal_map_is_not_taken_for_mirrored(gladder):
    whole = gladder(*CENSUS, NAMED).out
    gladder.write("saved", whole)
    assert gladder(*CENSUS, NAMED, *SAVING).out == whole

    # A result that cannot be written leaves its checkpoint behind.
    job = (
        "life",
        "run",
        "o!",
        "--rule",
        "MAPQIAAAAAAAAAAAAAAAAAAAA",
        "-g",
        1,
        "--checkpoint",
        "run",
    )
    gladder.error(*job, "-o", "/dev/full", "--format", "rle")
    assert "at generation 1" in gladder(*job, "--json").err


def test_a_users_own_file_wins_over_a_built_in_name(gladder):
    for name, spelling in [("Nobili32", "JvN-32"), ("LifeSuper", "LifeSuper"), ("none", "none")]:
        table = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n100000\n"
        gladder.write(f"{name}.rule", f"@RULE {name}\n{table}")
        pattern = gladder.write("cell.rle", f"x = 1, y = 1, rule = {spelling}\no!\n")
        assert gladder("life", "run", pattern, "-g", 1, "--json").json["population"] == "0"
