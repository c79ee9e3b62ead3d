"""Each reader's input, as other programs and systems save it, gives the same result."""

import gzip
from collections.abc import Callable

import pytest

from harness import Gladder

FORMS: dict[str, Callable[[str], bytes]] = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "blanks around": lambda text: ("\n" + text.replace("\n", " \n") + "\n").encode(),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode()),
}
LIFE = "life run f -g 0 --format rle"
GLIDER = "bo$2bo$3o!"
WORDS = "ladder solve pâte rate --dict f --best"
LADDER = "pâte râte rate"
SAMPLES = {
    "rle": (LIFE, "#N Café\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n", GLIDER),
    "plaintext": (LIFE, "!Name: Café\n.O\n..O\nOOO\n", GLIDER),
    "life 1.05": (LIFE, "#Life 1.05\n#N\n#P\n.*\n..*\n***\n", GLIDER),
    "life 1.06": (LIFE, "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n", GLIDER),
    "macrocell": (LIFE, "[M2]\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n", GLIDER),
    "mcell": (LIFE, "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2.A$3A\n", GLIDER),
    "csv": (LIFE, "Café;;\n0;1;0\n0;0;1\n1;1;1\n", GLIDER),
    "json": (LIFE, "[[0,1,0],\n[0,0,1],\n[1,1,1]]\n", GLIDER),
    "pbm": (LIFE, "P1\n3 3\n010\n001\n111\n", GLIDER),
    "rule": (
        "life run o! -r f.rule",
        "@RULE f\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:reflect\n0101\n",
        "3A!",
    ),
    "words": (WORDS, "Pâte\nrâte\nRATE\n", LADDER),
    "frequencies": (WORDS, "Title\nword;count\npate;2,5\nrâte;1.200\nrate;3\n", LADDER),
    "pairs": ("ladder batch f --words râte,rate", "From,To\nPâte,RATE\n", LADDER),
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_saved_form_gives_the_same_result(gladder: Gladder, sample: str) -> None:
    command, text, expected = SAMPLES[sample]
    for form, save in FORMS.items():
        gladder.write("f.rule" if sample == "rule" else "f", save(text))
        last = gladder(*command.split()).out.split("@RULE")[0].strip().splitlines()[-1]
        assert last.split("\t")[-1].replace("o", "A") == expected.replace("o", "A"), form


@pytest.mark.parametrize(
    "text",
    [
        "to,from\nit,at\n",
        "from,to,remarks\nat,it,an easy one\n",
        "from;to;remarks\nat;it;\n",
        "id\tsource\ttarget\n1\tat\tit\n",
        "sep=,\nLadders from A to Z\n\nfrom,to\nat,it\n",
        "```csv\nat,it\n```\n",
    ],
)
def test_a_table_of_pairs_is_read_by_its_header(gladder: Gladder, text: str) -> None:
    assert gladder("ladder", "batch", "-", stdin=text).out == "at\tit\t1\t1\tat it\n"


@pytest.mark.parametrize("start", ["", "@TABLE\n", "@rule T\n@TABLE\n", "@RULE Other\n@TABLE\n"])
def test_a_rule_file_with_an_odd_title_is_saved_whole(gladder: Gladder, start: str) -> None:
    rule = gladder.write("T.rule", start + "n_states:2\nneighborhood:oneDimensional\n0101\n")
    gladder("life", "run", "o!", "-r", rule, "-g", 0, "-o", "a.zip")
    rule.unlink()
    gladder("life", "run", "a.zip", "-g", 0, "-o", "b.rle")
    assert gladder("life", "run", "b.rle", "--json").json["population"] == "2"


def test_a_name_cannot_pass_for_the_marker(gladder: Gladder) -> None:
    gladder("life", "run", "-", "-g", 0, "-o", "a.lif", stdin="#N gladder 1: generation=9\no!")
    assert gladder("life", "run", "a.lif", "-g", 0, "--json").json["generation"] == "0"
