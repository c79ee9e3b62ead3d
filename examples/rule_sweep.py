"""Plots how much of a soup is still changing under each of 70 rules. It needs matplotlib."""

import matplotlib.pyplot as plt
import numpy as np

from gladder import life

BIRTHS = ["B2", "B3", "B34", "B35", "B36", "B38", "B3678"]
SURVIVALS = ["S", "S2", "S12", "S23", "S34", "S238", "S245", "S1234", "S34678", "S45678"]
soups = life.soup(64, 64 * 16, edges="dead").to_numpy().reshape(16, 64, 64)


def activity(rule: str) -> float:
    """The share of cells that differ two generations apart, so that blinkers do not count."""
    late = life.step(soups, 500, rule=rule, edges="torus")
    frames = life.trajectory(late, 2, rule=rule, edges="torus")
    return float(np.mean(frames[0] != frames[2]))


table = np.array([[activity(f"{birth}/{survival}") for survival in SURVIVALS] for birth in BIRTHS])
print(f"{np.sum(table < 0.001)} rules settle, and {np.sum(table > 0.2)} boil")

plt.figure(figsize=(9, 5), layout="constrained")
plt.imshow(table)
plt.xticks(range(len(SURVIVALS)), SURVIVALS)
plt.yticks(range(len(BIRTHS)), BIRTHS)
plt.colorbar(label="Share of cells that change, after 500 generations")
plt.savefig("rule_sweep.png")
