"""Runs a macrocell file in lifelib: lifelib_peer.py FILE GENERATIONS.

Prints the seconds and the population. Starting Python, compiling the rule and reading the file are
not timed.
"""

import sys
import time

import lifelib

tree = lifelib.load_rules("b3s23").lifetree(memory=8000, n_layers=1)
pattern = tree.load(sys.argv[1])
start = time.perf_counter()
population = pattern.advance(int(sys.argv[2])).population
print(f"\n{time.perf_counter() - start}\n{population}")
