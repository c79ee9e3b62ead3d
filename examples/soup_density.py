"""Measures how random soups on a torus thin out under three rules, with NumPy."""

from gladder import life

soup = life.Pattern("soup:256x256").to_numpy()  # Any array of 0 and 1 will do.
for rule in "Life", "HighLife", "Day & Night":
    later = life.Pattern.from_numpy(soup, rule=rule, edges="torus").advance(1000)
    print(f"{rule}: {soup.mean():.1%} -> {later.to_numpy().mean():.1%}")
