"""Plots the density of ash against that of the soup that it came from. It needs matplotlib."""

import matplotlib.pyplot as plt
import numpy as np

from gladder import life

SIDE, SAMPLES = 64, 32
densities = np.linspace(0, 1, 41)
# One tall soup of each density is cut into boards.
soups = np.array([life.soup(SIDE, SIDE * SAMPLES, each, edges="dead") for each in densities])
soups = soups.reshape(len(densities), SAMPLES, SIDE, SIDE)

for rule in "Life", "HighLife":
    ash = life.step(soups, 4000, rule=rule, edges="torus").mean(axis=(1, 2, 3))
    print(f"{rule}: at most {ash.max():.1%} ash, and none beyond {densities[ash > 0].max():.1%}")
    plt.plot(densities, ash, ".-", label=rule)

plt.xlabel("Density of the soup")
plt.ylabel("Density after 4,000 generations")
plt.legend()
plt.savefig("soup_density.png")
