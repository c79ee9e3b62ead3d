"""bgolly as an oracle. Results are compared by code of their own, not by Gladder's readers."""

import re
import subprocess
from pathlib import Path

GOLLY = Path("/usr/share/golly")

Square = tuple[int, int, int, int, int] | str


def algorithm_for(rule: str) -> str:
    """The bgolly algorithm that runs a rule, given in its canonical spelling."""
    rule = rule.partition(":")[0]
    if rule in ("JvN29", "Nobili32", "Hutton32"):
        return "JvN"
    if re.fullmatch(r"R\d+,.*", rule):
        return "Larger than Life"
    if re.fullmatch(r"(MAP.{6}|MAP.{22}|MAP.{86}|[^B/]*/[^/]*)/\d+[VH]?", rule):
        return "Generations"
    if re.match(r"B0|MAP[g-z0-9+/]", rule):
        return "QuickLife"  # The only one that alternates between two rules for B0.
    if re.fullmatch(r"B.*/S.*|W\d+|MAP.*", rule):
        return "HashLife"
    return "RuleLoader"


def result_format(algorithm: str) -> str:
    """Macrocell where bgolly can write it, because its RLE has no position."""
    return "rle" if algorithm in ("QuickLife", "Larger than Life") else "mc"


def run_bgolly(
    pattern: Path, algorithm: str, generation: int, result: Path, rules: Path = GOLLY / "Rules"
) -> None:
    """Runs to an absolute generation."""
    options = ["-q", "-q", "-a", algorithm, "-s", f"{rules}/", "-m", str(generation)]
    subprocess.run(["bgolly", *options, "-o", result, pattern], check=True, capture_output=True)


class Squares:
    """Numbers the distinct squares of macrocell files, so that equal cells get equal numbers."""

    def __init__(self) -> None:
        self.numbers: dict[Square, int] = {}
        self.squares: list[Square] = [""]

    def number_of(self, square: Square) -> int:
        if not (square if isinstance(square, str) else any(square[1:])):
            return 0
        if square not in self.numbers:
            self.numbers[square] = len(self.squares)
            self.squares.append(square)
        return self.numbers[square]

    def read(self, text: str) -> tuple[int, int]:
        """The level and the number of a file's root."""
        nodes, level = [0], 5
        for line in text.splitlines():
            if line[0] in ".*$":
                nodes.append(self.number_of(re.sub(r"\.+\$", "$", line).rstrip("$")))
            elif line[0].isdigit():
                level, *parts = map(int, line.split())
                nw, ne, sw, se = parts if level == 1 else (nodes[part] for part in parts)
                nodes.append(self.number_of((level, nw, ne, sw, se)))
        return level, nodes[-1]

    def enlarged(self, level: int, root: int, wanted_level: int) -> int:
        """The same cells in the middle of a larger square."""
        while root and level < wanted_level:
            square = self.squares[root]
            assert not isinstance(square, str)
            _, nw, ne, sw, se = square
            nw, ne = self.number_of((level, 0, 0, 0, nw)), self.number_of((level, 0, 0, ne, 0))
            sw, se = self.number_of((level, 0, sw, 0, 0)), self.number_of((level, se, 0, 0, 0))
            level += 1
            root = self.number_of((level, nw, ne, sw, se))
        return root


def rle_runs(text: str) -> str:
    body = "".join(line for line in text.splitlines() if not line.startswith(("#", "x ")))
    return body.partition("!")[0].replace("b", ".").replace("o", "A")


def same_cells(ours: Path, theirs: Path) -> bool:
    if ours.suffix == ".rle":
        return rle_runs(ours.read_text()) == rle_runs(theirs.read_text())
    squares = Squares()
    first, second = squares.read(ours.read_text()), squares.read(theirs.read_text())
    level = max(first[0], second[0])
    return squares.enlarged(*first, level) == squares.enlarged(*second, level)
