"""Checks expanded dictionaries against `hunspell`. scripts/check-hunspell runs it on whole ones."""

import os
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, Gladder

DICTIONARIES = Path("/usr/share/hunspell")
LANGUAGES = ["de_DE", "pl_PL", "el_GR", "es_ES"]


@dataclass
class Comparison:
    made: int
    refused: list[str]
    """Made, but not accepted."""
    accepted: int
    missed: list[str]
    """Accepted, but not made."""


def rejected_by_hunspell(dictionary: Path, words: set[str]) -> set[str]:
    return set(
        subprocess.check_output(
            ["hunspell", "-i", "UTF-8", "-d", dictionary, "-w"],
            input="".join(f"{word}\n" for word in words),
            encoding="utf-8",
            env=os.environ | {"LC_ALL": "C.UTF-8"},
        ).split()
    )


def compare(gladder: Gladder, dictionary: Path, candidates: set[str]) -> Comparison:
    """`dictionary` is the path of both files, less their extensions."""
    files = "--dict", f"{dictionary}.dic", "--affixes", f"{dictionary}.aff"
    rows = gladder("ladder", "stats", *files, "--keep-case", "--components", "-").lines
    made = {row.partition("\t")[0] for row in rows}
    accepted = candidates - rejected_by_hunspell(dictionary, candidates)
    # Hunspell also takes a word that starts a sentence, or is all in capitals.
    known = {word.lower() for word in made}
    missed = [word for word in accepted - made if word.islower() or word.lower() not in known]
    refused = rejected_by_hunspell(dictionary, made)
    return Comparison(len(made), sorted(refused), len(accepted), sorted(missed))


def compare_language(gladder: Gladder, name: str, share: float, sample: int) -> Comparison:
    """Takes `share` of the stems. The candidates are `sample` of them with affixes of any class."""
    rules = (DICTIONARIES / f"{name}.aff").read_bytes()
    encoding = re.search(rb"^SET (\S+)", rules, re.MULTILINE)[1].decode()
    draw = random.Random(name)
    _, *lines = (DICTIONARIES / f"{name}.dic").read_text(encoding).split("\n")
    lines = [line for line in lines if line[:1].strip() and draw.random() < share]
    gladder.write(f"{name}.dic", "\n".join([str(len(lines)), *lines, ""]).encode(encoding))
    # Compounds are not made, so Hunspell is not to make them either.
    gladder.write(f"{name}.aff", re.sub(rb"(?m)^(COMPOUND|CHECKSHARPS).*", b"", rules))

    affixes = {"PFX": set(), "SFX": set()}
    for kind, strip, add in re.findall(
        r"^(PFX|SFX)\s+\S+\s+(\S+)\s+([^\s/]+)", rules.decode(encoding), re.MULTILINE
    ):
        affixes[kind].add((strip.removeprefix("0"), add.removeprefix("0")))
    prefixes, suffixes = sorted(affixes["PFX"]), sorted(affixes["SFX"])

    def suffixed(word: str) -> list[str]:
        return [word.removesuffix(strip) + add for strip, add in suffixes if word.endswith(strip)]

    def prefixed(word: str) -> list[str]:
        return [add + word.removeprefix(strip) for strip, add in prefixes if word.startswith(strip)]

    candidates = set()
    for line in draw.sample(lines, sample):
        stem = re.split(r"[/\t ]", line)[0]
        forms = [stem, *suffixed(stem)]
        candidates.update(forms, prefixed(stem))
        for form in draw.choices(forms, k=4):
            candidates.update(suffixed(form), prefixed(form))
    return compare(gladder, gladder.folder / name, set(filter(str.isalpha, candidates)))


def main() -> int:
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        gladder = Gladder(ROOT / "build" / "release" / "gladder", Path(folder))
        for name in sys.argv[1:] or LANGUAGES:
            found = compare_language(gladder, name, share=1, sample=3000)
            print(f"{name}: made {found.made}, refused {len(found.refused)}", *found.refused[:20])
            print(
                f"{name}: sampled {found.accepted}, missed {len(found.missed)}", *found.missed[:20]
            )
            faults += len(found.refused) + len(found.missed)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
