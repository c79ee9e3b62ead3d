"""What the program writes is whole or absent, and text from a file cannot act through it."""

import io
import json
import os
import pty
import re
import resource
import signal
import subprocess
import zipfile

import pytest

# Clear the screen, and reverse the rest of the line. Text files with the 7-bit escape are refused.
CODES = "\x9b2J\u202e"
ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
RULE = f"@RULE Own\n{CODES}\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n100000\n"

WRITERS = {
    "life run out.rle -o out.rle": "out.rle",
    "life run soup:64x64 -o out.mc.gz": "out.mc.gz",
    "life run acorn -g 99 --every 1 --series out.csv": "out.csv",
    "life run soup:64x64 --checkpoint new --json": "new",
    "life render soup:64x64 -o out.png": "out.png",
    "life census --seed a --soups 2 -o out.html": "out.html",
    "ladder solve cold warm -o out.svg": "out.svg",
    "ladder stats --length 3 --edges out.tsv": "out.tsv",
}


def run_with(gladder, command, prepare):
    return subprocess.run(
        [gladder.program, *command.split()],
        cwd=gladder.folder,
        preexec_fn=prepare,
        capture_output=True,
        text=True,
        timeout=300,
    )


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def room_for(size):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        if size == 0:  # ThreadSanitizer writes a file before the program can ignore this.
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

    return limit


@pytest.mark.parametrize(("command", "name"), WRITERS.items())
def test_a_full_disk_leaves_the_old_file(gladder, command, name):
    if name != "new":
        gladder.write(name, "3o3b" * 200 + "!")
    before = files_in(gladder.folder)
    done = run_with(gladder, command, room_for(100))
    assert done.returncode == 2
    assert f"{name}: cannot write: File too large; make room" in done.stderr
    assert files_in(gladder.folder) == before


@pytest.mark.parametrize(
    "command",
    [
        "life run acorn --engine reference -g 1e15 -o out.rle",
        "life render acorn --engine reference -g 1e15 -o out.png",
        "life census --seed a --soups 1e15 -o out.csv",
        "life census --seed a --soups 1e15 --checkpoint out.json",
    ],
)
def test_a_full_disk_is_found_before_an_endless_run(gladder, command):
    assert "cannot write" in run_with(gladder, command, room_for(0)).stderr


def test_two_results_cannot_share_a_file(gladder):
    both = ("-o", "a.csv", "--every", 1, "--series", "./a.csv")
    assert "different names" in gladder.error("life", "run", "glider", *both)
    both = ("--edges", "a.tsv", "--components", "./a.tsv")
    assert "different names" in gladder.error("ladder", "stats", *both)


def test_a_lost_stdout_neither_spoils_nor_loses_the_file(gladder):
    done = run_with(gladder, "life run glider -g 8 --every 4 -o out.rle", lambda: os.close(1))
    assert (done.returncode, "stdout: cannot write" in done.stderr) == (2, True)
    assert (gladder.folder / "out.rle").read_text() == gladder("life", "run", "glider", "-g", 0).out


def zipped(**entries):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in entries.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("command", "content", "status"),
    [
        ("life run in", f"#N {CODES}\n#C {CODES}\n3o!", 0),
        ("life run in --format mc", f"#C {CODES}\n3o!", 0),
        ("life run in", f"x = 3, y = 1, rule = Own\n3o!\n{RULE}", 0),
        ("life run in", f"x = 3, y = 1, rule = {CODES}\n3o!", 2),
        ("life run in", f"{CODES}\n0,1\n1,1\n", 0),
        ("life run in", "#C \x1b[2J\n3o!", 2),
        ("life run in", zipped(**{"\x1b[2J.rle": "o!", "b.rle": "o!"}), 2),
        ("life run in", zipped(**{f"{CODES}.rle": "o!", "b.rle": "o!"}), 2),
        (f"life run \x1b[2J{CODES}.rle", "", 2),
        ("ladder batch in", f"{CODES} cold\n", 2),
        ("ladder solve \x1bat cot --dict in", "cat\ncot\n", 0),
        ("ladder solve cat cot --dict in", f"cat\ncot\n{CODES}\n", 0),
        ("ladder solve \x9bat cot --dict in -o - --format dot", "cat\ncot\n", 0),
        ("ladder solve \x9bat cot --dict in -o -", "cat\ncot\n", 0),
        (f"ladder check cat {CODES} --dict in", "cat\ncot\n", 1),
        (f"life census --soups 1 --seed {CODES}", "", 0),
        (f"life census --soups 1 --seed {CODES} --json", "", 0),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_no_control_code_is_printed(gladder, command, content, status):
    gladder.write("in", content)
    result = gladder(*command.split(" "), status=status)
    assert re.search(r"\?|2J|0x1B", result.out + result.err)
    assert not ACTIVE.search(result.out + result.err)


def test_json_keeps_such_text_as_escapes(gladder):
    census = gladder("life", "census", "--soups", 1, "--seed", CODES, "--json").out
    assert json.loads(census)["seed"] == CODES
    assert gladder("life", "census-merge", "-", "--json", stdin=census).out == census
    answer = gladder("ladder", "solve", "\x9bat", "cat", "--json")
    assert (answer.json["from"], ACTIVE.search(answer.out)) == ("\x9bat", None)


def test_long_text_passes_the_filter_whole(gladder):
    comments = [f"#C {'x' * (row % 7)}{'é€𝄞' * 9}" for row in range(2000)]
    assert (
        gladder("life", "run", "-", stdin="\n".join([*comments, "2o$2o!"])).lines[1:-2] == comments
    )


def test_a_picture_is_not_sent_to_a_terminal(gladder):
    keys, screen = pty.openpty()
    command = [gladder.program, "life", "run", "glider", "--format", "png"]
    done = subprocess.run(command, stdout=screen, stderr=subprocess.PIPE, text=True)
    os.close(keys)
    os.close(screen)
    assert "not text" in done.stderr


def test_no_field_starts_a_formula(gladder):
    assert "not a word" in gladder.error("ladder", "batch", "-", stdin="=old cold\n")
    words = gladder.write("words", "=at\n+at\n-at\n@at\ncat\ncot\n")
    assert gladder("ladder", "stats", "--dict", words, "--edges", "-").out == "cat\tcot\n"
    assert gladder("life", "run", "-", "--format", "csv", "-g", 0, stdin="#N =1\no!").out == "1\n"
    census = gladder("life", "census", "--seed", "=1+1", "--soups", 1, "--csv").out
    assert re.fullmatch(r"[\w ,\n-]+", census)
    assert not re.search(r"(^|,)-", census, re.MULTILINE)
