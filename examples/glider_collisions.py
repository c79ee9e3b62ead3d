"""Crashes two gliders head-on in every lane and phase, and tallies what comes of it."""

from collections import Counter

from gladder import life

glider = life.Pattern("glider")
outcomes: Counter[str] = Counter()
for lane in range(-4, 5):
    for phase in range(4):
        oncoming = glider.advance(phase).rotated(2).shifted(16 + lane, 16)
        outcomes[(glider | oncoming).analyse().kind] += 1

for kind, count in sorted(outcomes.items()):
    print(f"{kind}: {count}")
