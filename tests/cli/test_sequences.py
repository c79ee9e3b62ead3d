"""`cluster`, `correct` and the least distance, on files as sequencers and their users save them."""

import gzip
import random
import signal
import subprocess
import sys
from collections import Counter

import pytest

from harness import ROOT, Gladder
from stopping import stopped

SHEET = "[Header]\nDate,1/1/2027\n[Data]\nLane,Sample_ID,index,index2\n"


def fastq(reads):
    # A line of qualities may start with '@', or be all letters.
    return "".join(
        f"@r{n} é\n{read}\n+\n{'@F'[n % 2] * len(read)}\n" for n, read in enumerate(reads)
    )


def tags(count, length, seed=0):
    rng = random.Random(seed)
    return ["".join(rng.choices("ACGT", k=length)) for _ in range(count)]


def counts_in(result):
    return [(row[0], int(row[1])) for row in map(str.split, result.lines)]


def in_row_order(reads):
    return sorted(Counter(reads).items(), key=lambda row: (-row[1], row[0]))


@pytest.mark.parametrize(
    ("molecules", "clusters"), [(20_000, {1: 20_322, 2: 15_422}), (300_000, {1: 239_392})]
)
def test_the_counts_of_umi_tools(gladder: Gladder, molecules, clusters):
    maker = [sys.executable, ROOT / "bench" / "ladder" / "make_reads.py", str(molecules), "12", "1"]
    gladder.write("reads.tsv", subprocess.check_output(maker))
    for distance, expected in clusters.items():
        job = "ladder", "cluster", "reads.tsv", "--distance", distance, "--json", "--threads", 3
        assert gladder(*job).json["clusters"] == expected


# Enough to fill several blocks and batches. New letters and lengths come late, and many repeat.
READS = [*tags(9000, 7), *tags(300, 40), "ACGTNAC", "AC", *tags(9000, 7), "ACGTRAC", *tags(300, 40)]
TABLE = list(Counter(READS).items())
SAVED_FORMS = {
    "fastq": fastq(READS).encode(),
    "gzip": gzip.compress(fastq(READS).encode()),
    "members": b"".join(
        gzip.compress(fastq(READS[at : at + 999]).encode()) for at in range(0, len(READS), 999)
    )
    + gzip.compress(b""),
    "windows": fastq(READS).replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": fastq(READS).replace("\n", "\r").encode("latin-1"),
    "powershell": fastq(READS).encode("utf-16"),
    "no last line end": fastq(READS).rstrip().encode(),
    "an empty read": fastq(["", *READS, ""]).encode(),
    "fasta": "".join(f">r\n{read[:5]}\n{read[5:]}\n" for read in READS).encode(),
    "list": "\n".join(READS).encode(),
    "list with a heading": "\n".join(["umi", *READS[:-302], "", *READS[-302:]]).encode(),
    "table": "".join(f"{read}\t{count}\n" for read, count in TABLE).encode(),
    "uniq -c": "".join(f"{count:7} {read}\n" for read, count in TABLE).encode(),
    "spreadsheet": (
        "umi;length;reads\n" + "".join(f'"{read}";{len(read)};{count}\n' for read, count in TABLE)
    ).encode(),
    "with a total": "".join(
        f"{read},{count}\n" for read, count in [("barcode", "count"), *TABLE, ("Total", len(READS))]
    ).encode(),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_every_form_gives_the_same_counts(gladder: Gladder, form):
    assert counts_in(gladder("ladder", "cluster", "-", stdin=SAVED_FORMS[form])) == in_row_order(
        READS
    )


def test_other_commands_read_a_stream_too(gladder: Gladder):
    gladder.write("reads.fq.gz", SAVED_FORMS["gzip"])
    gladder.write("more.csv", "word,count\nacgtnat,5\n")
    listed = "--dict", "reads.fq.gz", "--add", "more.csv", "--as-listed"
    result = gladder("ladder", "stats", *listed, "--components", "-")
    assert sorted(row.split()[0] for row in result.lines) == sorted({*READS, "acgtnat"})
    assert f"{len(READS) - len(TABLE)} duplicate" in result.err


@pytest.mark.parametrize("job", ["cluster -", "neighbours AAAAAAAAAAAA --within 1 --dict -"])
def test_memory_follows_the_distinct_sequences(gladder: Gladder, job):
    reads = ["AAAAAAAAAAAC", *(tag[:3].lower() + tag[3:] for tag in tags(99, 12)), *tags(900, 12)]
    member = gzip.compress(fastq(reads).encode())

    def peak_kb(copies):
        command = ["/usr/bin/time", "-f", "%M", gladder.program, "ladder", *job.split()]
        # A sanitizer would keep what has been freed.
        env = {"ASAN_OPTIONS": "quarantine_size_mb=0"}
        done = subprocess.run(
            command, input=member * copies, capture_output=True, check=True, env=env
        )
        return int(done.stderr.split()[-1])

    # Holding even 8 bytes for each read would take 10 MB more.
    assert peak_kb(1600) < peak_kb(400) + 6000


@pytest.mark.parametrize("records", [1, 3, 9000])
def test_a_cut_off_record_names_its_line(gladder: Gladder, records):
    text = fastq(tags(records, 8))
    last = 4 * records
    for cut, line, cause in [
        (3, last, "qualities"),
        (9, last - 1, "cut off"),
        (13, last - 2, "cut off"),
    ]:
        gladder.write("r.fq", text[:-cut])
        for job in ["cluster r.fq", "stats --dict r.fq", "correct r.fq --words ACGT"]:
            message = gladder.error("ladder", *job.split())
            assert f"r.fq:{line}: " in message
            assert cause in message
    gladder.write("r.gz", gzip.compress(text.encode())[:-4])
    assert f"r.gz:{last + 1}: the gzip data is damaged" in gladder.error(
        "ladder", "cluster", "r.gz"
    )


def test_cut_takes_letters_and_tells_of_short_reads(gladder: Gladder):
    reads = fastq(["TTACGT..", "GGACGTAA", "CCAC", "T"])
    result = gladder("ladder", "cluster", "-", "--cut", "3..6", stdin=reads)
    assert result.lines == ["ACGT\t2\tACGT", "AC\t1\tAC"]
    assert "2 of 4 entries end before the cut does" in result.err
    assert "skipped 1" in result.err
    assert "every entry ends" in gladder.error(
        "ladder", "cluster", "-", "--cut", "9..12", stdin=reads
    )
    assert gladder("ladder", "cluster", "-", "--cut", "2..3", stdin="cre\u0300me\n").lines == [
        "rè\t1\trè"
    ]
    for cut in ["8", "0..4", "5..4", "1-16"]:
        assert "17..28" in gladder.error("ladder", "cluster", "-", "--cut", cut)


def test_spelling_variants_print_as_listed(gladder: Gladder):
    names = "name,count\nMüller,90\nMuller,7\nMÜLLER,3\nZoë,2\nmöller,2\nÅsa,2\n"
    assert gladder("ladder", "cluster", "-", stdin=names).lines == [
        "Müller\t93\tMüller",
        "Muller\t7\tMüller",
        "Zoë\t2\tZoë",
        "möller\t2\tMüller",
        "Åsa\t2\tÅsa",
    ]
    assert (
        gladder("ladder", "cluster", "-", "--keep-case", "--json", stdin=names).json["sequences"]
        == 6
    )


def test_correct_takes_the_whitelist_in_any_form(gladder: Gladder):
    gladder.write("reads.fq", fastq(["AAACCTGAGG", "AAACCTGNTT", "TTTTTTTTTT"]))
    whitelists = {
        "AAACCTGA-1\nCCCCCCCC-1\n": "AAACCTGA",
        "barcode\naaacctga\n": "aaacctga",
        SHEET + "1,a,AAAC,CTGA\n": "AAACCTGA",
    }
    for whitelist, target in whitelists.items():
        job = "ladder", "correct", "reads.fq", "--cut", "1..8", "--dict", "-", "-o", "out.tsv"
        totals = gladder(*job, "--json", stdin=whitelist).json
        assert totals == {"exact": 1, "corrected": 1, "ambiguous": 0, "unmatched": 1}
        rows = f"AAACCTGA\t1\t{target}\nAAACCTGN\t1\t{target}\nTTTTTTTT\t1\t-\n"
        assert (gladder.folder / "out.tsv").read_text() == rows


def test_refusals_lose_nothing(gladder: Gladder):
    table = gladder.write("t.tsv", "AAAA\t4\nAAAC\t0.5\n")
    assert "t.tsv:2: the count of 'AAAC' is '0.5'" in gladder.error("ladder", "cluster", "t.tsv")
    assert "--dict" in gladder.error("ladder", "correct", "t.tsv")
    assert "stdin" in gladder.error("ladder", "correct", "-", "--dict", "-")
    assert "--distance" in gladder.error("ladder", "cluster", "t.tsv", "--distance", 3)
    assert "components" in gladder.error("ladder", "cluster", "t.tsv", "--method", "adjacency")
    for job in ["cluster t.tsv", "correct - --dict t.tsv"]:
        assert "overwrite" in gladder.error("ladder", *job.split(), "-o", "./t.tsv")
    assert table.read_text().endswith("0.5\n")
    assert gladder("ladder", "cluster", "-", "--json", status=1).json["clusters"] == 0
    assert gladder("ladder", "cluster", "-", stdin="umi,count\n", status=1).out == ""
    assert "missing in 1 of" in gladder("ladder", "cluster", "-", stdin="AA,4\nCC,7\nGG,NA\n").err
    broken = SHEET + '1,"two\nlines",AAAA,CCCC\n'
    assert "stdin:5: a quote" in gladder.error("ladder", "stats", "--dict", "-", stdin=broken)
    assert "--cut" in gladder("ladder", "correct", "-", "--words", "AC", stdin="ACGT\n").err


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("barcode,length,num_reads\nAAAAAA,6,2\nAAAAAC,6,1\n", "header"),
        ("sequence,freq,count\nAAAAAA,0.7,2\nAAAAAC,0.3,1\n", "header"),
        ("umi,size\nAAAAAA,2\nAAAAAC,1\n", "took its column 'size'"),
        ("umi,length\nAAAAAA,6\nAAAAAC,6\nAAAAAA,6\n", "each row counts once"),
        ("Lane,index,index2,# Reads,% of Reads\n1,AAA,AAA,2,0.7\n1,AAA,AAC,1,0.3\n", ""),
        ("AAA+AAA\t2\nAAA+AAC\t1\n", ""),
        ('"x"\n"AAAAAA"\n"AAAAAC"\n"AAAAAA"\n', "header"),
        ("1 AAAAAC\n2 AAAAAA\n", ""),
        (fastq(["AAAAAA", "", "AAAAAC", "AAAAAA"]) + "\x1a", "skipped 1 of its records"),
    ],
)
def test_the_counts_are_found_or_the_guess_is_told(gladder: Gladder, text, note):
    result = gladder("ladder", "cluster", "-", stdin=text)
    assert counts_in(result) == [("AAAAAA", 2), ("AAAAAC", 1)]
    assert note in result.err


@pytest.mark.parametrize(("rows", "reads"), [(3, 6), (20, 20)])
def test_only_many_rising_numbers_are_ranks(gladder: Gladder, rows, reads):
    table = "".join(f"{n} {tag}\n" for n, tag in enumerate(tags(rows, 8), 1))
    result = gladder("ladder", "cluster", "-", "--json", stdin=table)
    assert (result.json["reads"], "ranks" in result.err) == (reads, rows == reads)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (fastq(tags(3, 8)).partition("\n")[2].encode(), "stdin:1: a FASTQ record must start"),
        (b"@r\nAAA", "stdin:2: the last FASTQ record is cut off"),
        (b"@r\nAAAA\n+\nFFFF\n@r\nAA\xffC\n+\nFFFF\n", "stdin:6: 'AA?C' is not text"),
        (b">r\nACGT\n" * 20_000 + b"\0\0", "stdin:40001: "),
        (b"@HD\tVN:1.6\nr\t0\t*\tAAAA\n", "stdin:1: these are alignments"),
    ],
    ids=["no title", "one record", "bad byte", "zeros", "SAM"],
)
def test_damaged_reads_are_refused(gladder: Gladder, data, message):
    assert message in gladder.error("ladder", "cluster", "-", stdin=data)


@pytest.mark.parametrize("words", ["name\ngang\ntang\n", "@user\ntact\nfact\npact\n"])
def test_words_of_few_letters_are_not_dna(gladder: Gladder, words):
    assert gladder("ladder", "stats", "--dict", "-", "--json", stdin=words).json["words"] == 3


def test_stats_checks_a_sample_sheet(gladder: Gladder):
    def closest(rows):
        stats = gladder(
            "ladder", "stats", "--dict", "-", "--as-listed", "--json", stdin=SHEET + rows
        )
        return stats.json["least_distance"], stats.json["closest_pairs"]

    rows = "1,a,AAAA,CCCC\n1,b,AAGG,CCCT\n1,c,TTTT,GGGG\n"
    assert closest(rows) == (3, [["AAAACCCC", "AAGGCCCT"]])
    assert closest(rows + "2,d,TTTT,GGGG\n1,c,TTTT,GGGG\n")[0] == 3
    assert closest(rows + "1,d,tttt,GGGG\n")[0] == 0
    assert closest("1,,AAAA,CCCC\n1,,AAAA,CCCC\n")[0] == 0
    stats = "ladder", "stats", "--dict", "-", "--json"
    bare = "Lane,Sample,Index\n1,liver,ATCACGAT\n1,brain,ATCACGAA\n"
    assert gladder(*stats, stdin=bare).json["least_distance"] == 1
    assert gladder(*stats, stdin="sample,barcode\ns1,AAAA\ns2,AAAA\n").json["duplicates"] == 1
    result = gladder("ladder", "stats", "--dict", "-", stdin=SHEET + rows + "1,e,AAAA,\n")
    assert (
        "least distance     3, reached by 1 pair\n                   aaaacccc aaggccct\n"
        in result.out
    )
    assert "from 4 to 8 letters" in result.err


def test_stats_gives_a_bound_for_too_many_far_words(gladder: Gladder):
    stats = gladder("ladder", "stats", "--dict", "-", "--json", stdin="\n".join(tags(27_000, 70)))
    assert (stats.json["least_distance"], stats.json["least_distance_over"]) == (None, 7)


def test_ctrl_c_stops_an_endless_stream_and_keeps_the_old_output(gladder: Gladder):
    old = gladder.write("out.tsv", "old")
    with subprocess.Popen(["yes", fastq(["ACGT"]).strip()], stdout=subprocess.PIPE) as reads:
        job = "ladder", "cluster", "-", "-o", "out.tsv"
        assert "interrupted" in stopped(gladder, signal.SIGINT, *job, stdin=reads.stdout)
    assert old.read_text() == "old"
