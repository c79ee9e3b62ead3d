"""Whether a row meets its target, which is "-" or some of these, joined by commas:

5x, 80%               at least this share of the other's speed
at most 3x as long    as the other
within 3 ms           of the other
under 5 µs, under 5 s, under 100 MB, in no more memory, in 33% of the memory
"""

import re
import statistics

from timing import Row, speed_up

MOST_AUTO_OVER_BEST = 1.25


def meets(row: Row, condition: str) -> bool:
    ours = statistics.median(row["ours"])
    number = re.search(r"[\d.]+", condition)
    bound = float(number[0]) if number else 0
    match re.sub(r"[\d.]+", "N", condition):
        case "-":
            return True
        case "Nx":
            return speed_up(row) >= bound
        case "N%":
            return speed_up(row) >= bound / 100
        case "at most Nx as long":
            return speed_up(row) >= 1 / bound
        case "within N ms":
            return bool(ours - statistics.median(row["theirs"]) <= bound / 1e3)
        case "under N µs":
            return bool(ours <= bound / 1e6)
        case "under N s":
            return bool(ours <= bound)
        case "under N MB":
            return bool(row["ours_peak_mb"] <= bound)
        case "in N% of the memory":
            return bool(row["ours_peak_mb"] <= bound / 100 * row["theirs_peak_mb"])
        case "in no more memory":
            # The peak of a run that was cut off is unknown.
            return bool(row["theirs_cut_off"] or row["ours_peak_mb"] <= row["theirs_peak_mb"])
    raise ValueError(f"{row['work']}: '{condition}' is no target")


def is_missed(row: Row) -> bool:
    is_met = all(meets(row, condition) for condition in row["target"].split(", "))
    return bool(row.get("ours_cut_off")) or not is_met
