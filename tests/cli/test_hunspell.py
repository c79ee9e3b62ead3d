"""Hunspell dictionaries, against `hunspell` itself."""

import itertools
import random

import pytest

from hunspell_oracle import LANGUAGES, compare, compare_language

LETTERS = "abé"
# Each word of up to seven letters, so that nothing that Hunspell accepts can go unnoticed.
ALL_WORDS = {"".join(word) for n in range(1, 8) for word in itertools.product(LETTERS, repeat=n)}


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_part_of_each_of_debians_dictionaries(gladder, name):
    found = compare_language(gladder, name, share=0.004, sample=100)
    assert (found.refused, found.missed) == ([], [])
    assert found.made > 1000
    assert found.accepted >= 100


def random_dictionary(draw, encoding):
    """Classes P and Q go before a word, and S, T and U after it."""

    def letters(least, most):
        return "".join(draw.choices(LETTERS, k=draw.randint(least, most)))

    def flags(choices, chance):
        chosen = "".join(flag for flag in choices if draw.random() < chance)
        return f"/{chosen}" if chosen else ""

    lines = [f"SET {encoding}", "NEEDAFFIX n", "ONLYINCOMPOUND o", "CIRCUMFIX c", "FORBIDDENWORD f"]
    lines += [option for option in ("FULLSTRIP", "COMPLEXPREFIXES") if draw.random() < 0.3]
    # In UTF-8, Hunspell 1.7 miscounts a dot that is beside a letter of two bytes.
    pairs = ["[bé]a", "é[aé]"] if encoding == "UTF-8" else ["[^b].", ".[aé]"]
    inner, outer = ("PFX", "SFX") if "COMPLEXPREFIXES" in lines else ("SFX", "PFX")
    # No two classes allow each other, as Hunspell would then put them on every stem. Nor has a
    # stem for compounds any affix, as the order of Hunspell's tries would then decide.
    passed_on = {"P": "Unc", "Q": "nc", "S": "TQnoc", "T": "Q", "U": "Tnoc"}
    for flag, choices in passed_on.items():
        kind = outer if flag in "PQ" else inner
        lines.append(f"{kind} {flag} {draw.choice('YYYN')} 2")
        for _ in range(2):
            condition = draw.choice([".", ".", ".", "a", "[bé]", "[^a]", *pairs])
            strip, add = letters(0, 1) or 0, letters(0, 2) or 0
            lines.append(f"{kind} {flag} {strip} {add}{flags(choices, 0.25)} {condition}")
    stems = sorted({letters(1, 4) for _ in range(8)})
    entries = [stem + flags("PPQSSTUUn", 0.25) for stem in stems[:-2] + stems[:2]]
    entries += [f"{stems[-1]}/f", f"{stems[-2]}/o", "bbbb" * 2]
    return "\n".join(lines) + "\n", "\n".join([str(len(entries)), *entries]) + "\n"


@pytest.mark.parametrize("seed", range(25))
def test_random_affixes(gladder, seed):
    encoding = "UTF-8" if seed % 2 else "ISO8859-1"
    affixes, stems = random_dictionary(random.Random(seed), encoding)
    gladder.write("d.aff", affixes.encode(encoding))
    gladder.write("d.dic", stems.encode(encoding))
    found = compare(gladder, gladder.folder / "d", ALL_WORDS)
    assert (found.refused, found.missed) == ([], []), affixes + stems


def words_made(gladder, affixes, stems):
    files = "--dict", gladder.write("d.dic", stems), "--affixes", gladder.write("d.aff", affixes)
    rows = gladder("ladder", "stats", *files, "--components", "-").lines
    return sorted(row.split()[0] for row in rows)


def test_too_many_forms_are_refused_before_they_are_made(gladder):
    rules = "".join(f"{kind} A Y 999\n" + f"{kind} A 0 x .\n" * 999 for kind in ("PFX", "SFX"))
    files = "--dict", gladder.write("d", "a/A\n" * 999), "--affixes", gladder.write("a", rules)
    assert "50 million" in gladder.error("ladder", "stats", *files)


def test_conversions_ignored_letters_and_forbidden_forms(gladder):
    affixes = "# caf\xe9\n".encode("latin-1") + (
        "SET UTF-8\nIGNORE ʼ\nOCONV 1\nOCONV ĳ ij\nFORBIDDENWORD f\nSFX S Y 1\nSFX S 0 s\n".encode()
    )
    stems = "4\nĳs\tpo:noun\nboʼs/S st:bos\nbo/Sf\nba/S\nbas/f\nstray \n"
    assert words_made(gladder, affixes, stems) == ["ba", "bos", "boss", "ijs"]


@pytest.mark.parametrize(
    ("affixes", "message"),
    [
        ("SFX S Y 1\nSFX S 0\n", "d.aff:2: this affix is cut short"),
        ("SFX S 0 s .\n", "d.aff:1: this affix lacks its class"),
        ("SFX S Y 1\nSFX S 0 s [ab\n", "d.aff:2: the condition"),
        ("FLAG short\n", "d.aff:1: FLAG"),
        ("FLAG num\n", "d.dic:2: the flag 'S'"),
        ("AF 1\nAF S\n", "d.dic:2: 'S' is none"),
        ("SET RUNES\n", "cannot read 'RUNES'"),
    ],
)
def test_a_fault_is_named_with_its_line(gladder, affixes, message):
    files = (
        "--dict",
        gladder.write("d.dic", "1\ncat/S"),
        "--affixes",
        gladder.write("d.aff", affixes),
    )
    assert message in gladder.error("ladder", "stats", *files)
