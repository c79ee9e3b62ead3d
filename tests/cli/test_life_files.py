"""Files that hold several patterns, and pictures of every depth."""

import gzip
import struct
import zipfile
import zlib
from typing import Any

import pytest

from harness import Gladder
from viewer import serving

SHIPS = """#N Glider
x = 3, y = 3, rule = B3/S23
bo$2bo$3o!
A remark, as old collections have them.

#CXRLE Pos=7,8
#N c/2 ship!
x = 5, y = 4, rule = B36/S23
bo2bo$o$o3bo$4o!
x = 2, y = 2
2o$2o!
"""
# Each holds two cells, and then three.
JOINED = {
    "rle": "x = 2, y = 1\n2o!\nx = 3, y = 1\n3o!\n",
    "rle without ends": "x = 2, y = 1\n2o\nx = 3, y = 1\n3o\n",
    "rle without headers": "o$o!\n\no$2o!\n",
    "rle on a line": "#N A x = 2, y = 1 2o! #N B x = 3, y = 1 3o!",
    "rle on a line each": "#N A x = 2, y = 1 2o!\n#N B x = 3, y = 1 3o!\n",
    "rle in a post": "```\nx = 2, y = 1\n2o!\n```\nand\n```\nx = 3, y = 1\n3o!\n```\n",
    "plaintext": "!Name: A\n.OO\n\n!Name: B\nOOO\n",
    "dblife": '! "main" (cells 2)\n1k@!\n2O\n! "main" (cells 3)\n2h@!\n3O\n',
    "life 1.05": "#Life 1.05\n#P 0 0\n**\n#Life 1.05\n#P 5 5\n***\n",
    "life 1.06": "#Life 1.06\n0 0\n1 0\n#Life 1.06\n0 5\n1 5\n2 5\n",
    "xlife": "#B a\n#P\n**\n#E\n#B b\n#P\n***\n#E\n",
    "macrocell": "[M2]\n**$\n4 0 0 0 1\n[M2]\n***$\n4 0 0 0 1\n",
    "mcell": "#MCell 4.20\n#L 2A\n#MCell 4.20\n#L 3A\n",
    "apgcodes": "xp2_3\nxp2_7\n",
    "pbm": "P4 8 1\n\x03P4\n# another\n8 1\n\x07",
}


def opened(gladder: Gladder, path: str) -> tuple[Any, str]:
    result = gladder("life", "run", path, "-g", 0, "--json")
    return result.json, result.err


@pytest.mark.parametrize("form", JOINED)
def test_the_first_is_read_with_a_note_and_any_by_number(gladder: Gladder, form: str) -> None:
    gladder.write("f", JOINED[form])
    first, note = opened(gladder, "f")
    assert "read only the first pattern" in note
    assert "\n  f/2" in note
    assert opened(gladder, "f/1") == (first, "")
    second, note = opened(gladder, "f/2")
    assert (first["population"], second["population"], note) == ("2", "3", "")
    assert "no pattern is called '3'" in gladder.error("life", "run", "f/3")


def test_each_has_its_own_name_rule_and_place(gladder: Gladder) -> None:
    gladder.write("s.rle", SHIPS)
    assert (
        "s.rle/1  Glider\n  s.rle/2  c/2 ship!\n  s.rle/3  (line 10)" in opened(gladder, "s.rle")[1]
    )
    ship = opened(gladder, "s.rle/c/2 ship!")[0]
    assert (ship["rule"], ship["bounds"]["left"], ship["population"]) == ("B36/S23", "7", "9")
    block = opened(gladder, "s.rle/3")[0]
    assert (block["rule"], block["bounds"]["left"], block["population"]) == ("B3/S23", "0", "4")
    assert gladder("life", "info", "s.rle/GLIDER", "--json").json["kind"] == "spaceship"


def test_a_choice_reaches_through_gzip_and_zip(gladder: Gladder) -> None:
    gladder.write("s.rle.gz", gzip.compress(SHIPS.encode()))
    with zipfile.ZipFile(gladder.folder / "a.zip", "w") as archive:
        archive.writestr("set/s.rle", SHIPS)
    assert "a.zip/set/s.rle/3" in opened(gladder, "a.zip")[1]
    for path in ("s.rle.gz/3", "a.zip/set/s.rle/3"):
        assert opened(gladder, path)[0]["population"] == "4"


def test_a_rule_file_at_the_end_serves_every_pattern(gladder: Gladder) -> None:
    rule = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n"
    gladder.write("f", "x = 1, y = 1, rule = T\nA!\nx = 1, y = 1, rule = T\nB!\n" + rule)
    assert [opened(gladder, path)[0]["rule"] for path in ("f/1", "f/2")] == ["T", "T"]


def test_blocks_that_make_up_the_whole_need_no_note(gladder: Gladder) -> None:
    gladder.write("f", "#B pair\n#P\n**\n#E\n#I :pair\n#I :pair 0 5\n")
    whole, note = opened(gladder, "f")
    assert (whole["population"], note) == ("4", "")
    assert opened(gladder, "f/pair")[0]["population"] == "2"


def test_a_wrong_choice_says_what_there_is(gladder: Gladder) -> None:
    gladder.write("one.rle", "3o!")
    assert "holds one pattern; leave out '/2'" in gladder.error("life", "run", "one.rle/2")
    gladder.write("two.rle", "#N A\no$o!\n#N A\no$?o!\n#N A\nx = 1, y = 1\n?!")
    assert "several patterns are called 'A'" in gladder.error("life", "run", "two.rle/A")
    gladder.write("bad.cells", "!Name: A\nO\n!Name: B\n.?\n")
    assert "bad.cells:4: " in gladder.error("life", "run", "bad.cells/B")


def test_stdin_and_the_viewer_take_the_first(gladder: Gladder) -> None:
    piped = gladder("life", "run", "-", "--json", stdin=SHIPS)
    assert piped.json["population"] == "5"
    assert "FILE/2  c/2 ship!" in piped.err
    with serving(gladder.program) as api:
        state = api("POST", "/api/life?name=s.rle", SHIPS)
    assert (state["name"], state["population"]) == ("Glider", "5")
    assert "among the 3" in state["warnings"][0]


def png_row(depth: int, colour_type: int, pixels: list[tuple[int, ...]]) -> bytes:
    """A picture of one row. The samples are given in 8 bits."""

    def chunk(kind: bytes, content: bytes) -> bytes:
        check = struct.pack(">I", zlib.crc32(kind + content))
        return struct.pack(">I", len(content)) + kind + content + check

    row = b"".join(bytes([sample]) * (depth // 8) for pixel in pixels for sample in pixel)
    header = struct.pack(">IIBBBBB", len(pixels), 1, depth, colour_type, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(b"\0" + row))
    return b"\x89PNG\r\n\x1a\n" + chunks + chunk(b"IEND", b"")


@pytest.mark.parametrize("depth", [8, 16])
@pytest.mark.parametrize(("colour_type", "channels"), [(0, 1), (2, 3), (4, 1), (6, 3)])
def test_mid_grey_divides_a_png_of_any_depth(
    gladder: Gladder, depth: int, colour_type: int, channels: int
) -> None:
    opaque = (255,) if colour_type >= 4 else ()
    pixels = [(grey,) * channels + opaque for grey in (0, 70, 120, 136, 200, 255)]
    pixels.append((0,) * channels + (0,) if opaque else (255,) * channels)
    gladder.write("f.png", png_row(depth, colour_type, pixels))
    assert gladder("life", "run", "f.png", "-g", 0, "--format", "csv").out == "1,1,1,0,0,0,0\n"


@pytest.mark.parametrize("rule", ["B36/S23", "Hexrule b2o"])
def test_a_pasted_first_row_may_be_broken_anywhere(gladder: Gladder, rule: str) -> None:
    head = f"x = 3, y = 3, rule = {rule}"
    clean = gladder("life", "run", f"{head}\nbo$2bo$3o!", "-g", 0).out
    assert gladder("life", "run", f"{head} b o $2bo$3o!", "-g", 0).out == clean
