"""Inputs past the limits of docs/limits.md, under a cap of 1 GB and one on processor time."""

import contextlib
import gzip
import io
import resource
import struct
import subprocess
import zipfile
import zlib
from collections.abc import Callable, Iterable
from itertools import repeat

import pytest

from harness import Gladder, Result

MIB = 1 << 20
CAP = 10**9
LIFE = ("life", "run", "f", "-g", "0", "--json")
WORDS = ("ladder", "solve", "a", "b", "--dict", "f")
PAIRS = ("ladder", "batch", "f")
CENSUS = ("life", "census-merge", "f")
READERS = [LIFE, WORDS, PAIRS, CENSUS]
NEEDS_MEMORY = "reading it needs more than the"


@pytest.fixture(autouse=True)
def _without_sanitizers(gladder: Gladder) -> None:
    if gladder.program.parent.name in ("sanitize", "threads"):
        pytest.skip("a sanitizer reserves terabytes, so it cannot start under the cap")


def capped(
    gladder: Gladder, *arguments: str, stdin: Iterable[bytes] = (), cap: int = CAP
) -> Result:
    def set_caps() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    pipe = subprocess.PIPE
    with subprocess.Popen(
        [gladder.program, *arguments],
        cwd=gladder.folder,
        bufsize=0,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        preexec_fn=set_caps,
    ) as process:
        with contextlib.suppress(BrokenPipeError):
            process.stdin.writelines(stdin)
        out, err = process.communicate()
    return Result(process.returncode, out.decode(), err.decode())


def refusal(gladder: Gladder, *arguments: str, stdin: Iterable[bytes] = (), cap: int = CAP) -> str:
    result = capped(gladder, *arguments, stdin=stdin, cap=cap)
    assert (result.status, result.out) == (2, ""), result.err
    return result.err


def deflated_mebibytes(count: int) -> bytes:
    """A raw stream of that many zeros, made without compressing them all."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(bytes(MIB)) + packer.flush(zlib.Z_FULL_FLUSH)
    return block * count + packer.flush()


def zip_bomb(mebibytes: int, stated_size: int) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("a.rle", deflated_mebibytes(mebibytes))
        archive.infolist()[0].compress_type = zipfile.ZIP_DEFLATED
        archive.infolist()[0].file_size = stated_size
    return out.getvalue()


def png(width: int, height: int, *chunks: bytes) -> bytes:
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (header, *chunks, b"IEND")
    )


def deep_macrocell() -> bytes:
    nodes = (f"{level} {level - 3} 0 0 0\n" for level in range(4, 1_000_000))
    return ("[M2]\n*$\n" + "".join(nodes)).encode()


CASES: dict[str, tuple[tuple[str, ...], Callable[[], bytes], str]] = {
    "rle run": (LIFE, lambda: b"x = 1, y = 1\n%do!" % 10**18, "f:2: the runs hold over"),
    "mcell run": (LIFE, lambda: b"#MCell\n#L %dA" % 10**18, "f:2: the runs hold over"),
    "run past memory": (LIFE, lambda: b"1900000000o!", "memory"),
    "plaintext run": (LIFE, lambda: b"!\n900000000O", "memory"),
    "many runs": ((*LIFE, "--memory", "40M"), lambda: b"32$100000o" * 10_000, NEEDS_MEMORY),
    "repainting": (LIFE, lambda: b"#Life 1.05\n" + b"#P 0 0\n.16000*\n" * 200_000, "the runs hold"),
    "power in a file": (LIFE, lambda: b"#Life 1.06\n" + b"9^9999999 0\n" * 999, "f:2: x must be"),
    "exponent in a file": (LIFE, lambda: b"#CXRLE Gen=1e9999999\no!", "f:1: the generation must"),
    "pbm header": (LIFE, lambda: b"P4 1000000000 1000000000\n\xff", "cut off"),
    "png header": (LIFE, lambda: png(10**6, 10**6, b"IDAT"), "2^30 pixels"),
    "png without pixels": (LIFE, lambda: png(30_000, 30_000, b"IDAT"), "cut off"),
    "zip bomb": (LIFE, lambda: zip_bomb(2000, 2000 * MIB), "more than 1 GiB"),
    "zip past memory": (LIFE, lambda: zip_bomb(900, 900 * MIB), NEEDS_MEMORY),
    "zip that lies": (LIFE, lambda: zip_bomb(2000, 10), "cannot read 'a.rle'"),
    "deep macrocell": (LIFE, deep_macrocell, "f:4095: the level must be from 1 to 4095"),
    "deep matrix": (LIFE, lambda: b"[" * 10**6 + b"]" * 10**6, "f:1: expected 0 or 1"),
    "deep list": (WORDS, lambda: b"[" * 10**6 + b"]" * 10**6, "f:1: the JSON is nested"),
    "deep census": (CENSUS, lambda: b'{"a":' * 10**6, "f:"),
    "wide list": (WORDS, lambda: b"[" + b"{}," * 10**7 + b"{}]", NEEDS_MEMORY),
    "titles": (LIFE, lambda: b"#x\n" * 10**5 + b"0 1\n", "f:1001: over 1,000 lines"),
    "long row": (LIFE, lambda: b"0 1," * 17 * MIB, "f:1: the line is longer than 64 MiB"),
    "long comment": (LIFE, lambda: b"#C" + b" a" * 30 * MIB + b"\no!", NEEDS_MEMORY),
    "long list": (WORDS, lambda: b"a," * 33 * MIB, "f:1: the line is longer than 64 MiB"),
    "long word": (WORDS, lambda: b"a" * 10_001, "has over 10,000 letters"),
    "long word in a pair": (PAIRS, lambda: b"a " + b"b" * 10_001, "f:1: a word has over"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_file_past_a_limit_is_refused(gladder: Gladder, case: str) -> None:
    command, make, cause = CASES[case]
    path = gladder.write("f", make())
    assert cause in refusal(gladder, *command)
    path.unlink()


@pytest.mark.parametrize("command", READERS)
def test_no_reader_takes_in_a_gigabyte(gladder: Gladder, command: tuple[str, ...]) -> None:
    with gladder.write("f", b"").open("wb") as file:
        file.truncate(1 << 30)
    assert f"f: {NEEDS_MEMORY}" in refusal(gladder, *command)
    # They share the code that inflates, so all but one get a cap that is reached sooner.
    gladder.write("f", gzip.compress(b"o" * MIB) * 2000)
    assert f"f: {NEEDS_MEMORY}" in refusal(
        gladder, *command, cap=CAP // (1 if command == LIFE else 5)
    )


def test_a_gigabyte_on_one_line_of_stdin(gladder: Gladder) -> None:
    message = refusal(gladder, "life", "run", "-", stdin=repeat(b"o" * MIB, 1024))
    assert f"stdin: {NEEDS_MEMORY}" in message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("glider -g 2^2^99", "--generations: a number would have more than"),
        ("glider -g 1e99999999999", "--generations: a number would have more than"),
        ("glider -g 1" + "^9^9999999^1" * 1000, "at most four '^'"),
        ("soup:1000000000x1000000000", "a soup of"),
        ("soup:20000x20000 --memory 50M", "allow more with --memory"),
        ("9999999o! --memory 50M", "allow more with --memory"),
    ],
    ids=lambda text: text[:30],
)
def test_an_argument_past_a_limit_is_refused(gladder: Gladder, arguments: str, cause: str) -> None:
    assert cause in refusal(gladder, "life", "run", *arguments.split(), "--json")


def test_a_header_sizes_nothing(gladder: Gladder) -> None:
    gladder.write("f", "x = 1000000000, y = 1000000000\nbo$2bo$3o!")
    for edges in ("plane", "torus"):
        result = capped(gladder, "life", "run", "f", "-g", "8", "--edges", edges, "--json")
        assert result.json["bounds"] == {"left": "2", "top": "2", "right": "4", "bottom": "4"}
    board = ("life", "run", "f", "--edges", "dead")
    assert "memory" in refusal(gladder, *board, "--engine", "dense")
    assert "would be huge" in refusal(gladder, *board, "--format", "matrix")


@pytest.mark.parametrize(
    ("content", "population"),
    [
        (lambda: b"\xef\xbb\xbf" * 3_000_000 + b"2o!", 2),
        (lambda: b"#MCell\n#L " + b"4000C$" * 3000, 4000 * 3000),
        (
            lambda: png(
                2,
                1,
                *[b"zTXtk\0\0" + zlib.compress(bytes(7 * MIB))] * 999,
                b"IDAT" + zlib.compress(b"\0\0"),
            ),
            2,
        ),
    ],
    ids=["byte order marks", "spare states", "compressed text"],
)
def test_odd_files_within_the_limits_are_read(
    gladder: Gladder, content: Callable[[], bytes], population: int
) -> None:
    gladder.write("f", content())
    result = capped(gladder, *LIFE)
    assert result.status == 0, result.err
    assert result.json["population"] == str(population)


def test_a_zip_entry_is_never_written_to_disk(gladder: Gladder) -> None:
    inner = Gladder(gladder.program, gladder.folder / "a" / "b")
    inner.folder.mkdir(parents=True)
    rule = "@RULE T\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0101\n"
    with zipfile.ZipFile(inner.folder / "f", "w") as archive:
        archive.writestr("../p.rle", "x = 1, y = 1, rule = T\no!")
        archive.writestr(zipfile.ZipInfo(str(gladder.folder / "T.rule")), rule)
    before = set(gladder.folder.rglob("*"))
    assert inner("life", "run", "f", "-o", "out.zip", "--json").json["population"] == "2"
    assert set(gladder.folder.rglob("*")) - before == {inner.folder / "out.zip"}
    assert zipfile.ZipFile(inner.folder / "out.zip").namelist() == ["pattern.rle", "T.rule"]
