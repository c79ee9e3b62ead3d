"""Running random soups to rest, and counting what they leave."""

from __future__ import annotations

from gladder import _core
from gladder._arguments import (
    MOST_INT64,
    FilePath,
    Progress,
    callback,
    file_path,
    text,
    thread_count,
    whole,
)
from gladder._errors import InputError, harmless
from gladder.life._options import blank_under
from gladder.life._pattern import Pattern, wrap


class Census:
    """What some soups left behind. `a + b` merges two that have no soup in common."""

    __module__ = "gladder.life"  # The name that pickles hold.
    __slots__ = ("_census",)

    def __init__(self, taken: _core.Census) -> None:
        self._census = taken

    @staticmethod
    def load(path: FilePath) -> Census:
        """Reads what `save` wrote, or a checkpoint of `gladder life census`."""
        return Census(_core.Census.load(file_path("path", path)))

    @property
    def seed(self) -> str:
        """With `symmetry`, `rule` and a soup's number, it gives the soup: see `census_soup`."""
        return self._census.recipe.seed

    @property
    def symmetry(self) -> str:
        """By apgsearch's name."""
        return self._census.recipe.symmetry

    @property
    def rule(self) -> str:
        """The canonical spelling."""
        return self._census.rule

    @property
    def budget(self) -> int:
        """The generations after which a soup was given up."""
        return self._census.recipe.budget

    @property
    def ranges(self) -> list[range]:
        """The numbers of the soups that were run."""
        return [range(first, end) for first, end in self._census.ranges()]

    @property
    def soups(self) -> int:
        """How many soups were run."""
        return self._census.soups()

    @property
    def objects(self) -> dict[str, int]:
        """The count for each apgcode, the commonest first."""
        counts = {apgcode: count for apgcode, (count, _) in self._census.objects().items()}
        return dict(sorted(counts.items(), key=lambda item: -item[1]))

    @property
    def samples(self) -> dict[str, list[int]]:
        """For each apgcode, the numbers of the first few soups that have it."""
        return {apgcode: soups for apgcode, (_, soups) in self._census.objects().items()}

    @property
    def longest_lived(self) -> list[tuple[int, int]]:
        """(soup, lifespan) for the soups that took longest to settle, the longest first."""
        return self._census.longest_lived()

    @property
    def growing(self) -> list[int]:
        """The soups that grow. What grows in them is counted by a `yl` or `zz` code."""
        return self._census.growing

    @property
    def over_budget(self) -> list[int]:
        """The soups that had not settled within the budget. Nothing that they made is counted."""
        return self._census.over_budget

    def save(self, path: FilePath) -> None:
        """Writes JSON with a format version and a checksum, whole or not at all."""
        self._census.save(file_path("path", path))

    def to_csv(self) -> str:
        """A row for each object, the commonest first."""
        return self._census.csv().decode()

    def to_html(self) -> str:
        """A page that needs no other file, with a moving picture of each object, rarest first."""
        return self._census.html().decode()

    def __add__(self, other: Census) -> Census:
        if not isinstance(other, Census):
            return NotImplemented
        return Census(self._census.merged(other._census))

    def __eq__(self, other: object) -> bool:
        return self._census.equals(other._census) if isinstance(other, Census) else NotImplemented

    def __str__(self) -> str:
        return harmless(self._census.table().decode())

    def __repr__(self) -> str:
        recipe = harmless(f"seed {self.seed!r}, {self.rule}, {self.symmetry}")
        return f"<Census of {self.soups} soups: {recipe}>"

    def __getstate__(self) -> str:
        return self._census.to_json()

    def __setstate__(self, state: str) -> None:
        self._census = _core.Census.from_json(state, "pickle")


def census(
    seed: str,
    soups: int,
    *,
    first: int = 0,
    rule: FilePath = "B3/S23",
    symmetry: str = "C1",
    budget: int = 2**17,
    threads: int = 0,
    progress: Progress | None = None,
) -> Census:
    """Runs apgsearch's soups, numbered from `first`, each for `budget` generations at most.

    The result is the same for any number of threads; 0 means one for each core. After Ctrl-C, the
    KeyboardInterrupt has the soups counted so far as its attribute `census`. A rule that
    explodes gets a warning after its first few soups.

    >>> census("abc", 1).objects["xs6_696"]
    4
    """
    start = whole("first", first)
    end = start + whole("soups", soups, most=MOST_INT64 - start)
    recipe = _core.CensusRecipe(
        text("seed", seed), text("symmetry", symmetry), whole("budget", budget, least=1)
    )
    job = _core.CensusJob(recipe, blank_under(rule), start, end)
    try:
        job.run(thread_count(threads), callback(progress))
    except KeyboardInterrupt as stop:
        so_far = vars(stop)["census"] = Census(job.census())
        stop.add_note(f"The {so_far.soups} soups counted so far are in this exception's `census`.")
        raise
    return Census(job.census())


def census_soup(
    seed: str, number: int, *, rule: FilePath = "B3/S23", symmetry: str = "C1"
) -> Pattern:
    """The soup with this number, as `census` runs it."""
    blank = blank_under(rule)
    if suffix := blank.grid.suffix():
        raise InputError(f"a census needs the unbounded plane; leave {suffix} out of the rule")
    cells = _core.census_soup(
        text("seed", seed), whole("number", number), text("symmetry", symmetry)
    )
    return wrap(blank.holding(cells, blank.grid))


def common_name(apgcode: str, *, rule: FilePath = "B3/S23") -> str | None:
    """The name by which an object is known, if it has one under this rule.

    >>> common_name("xs4_33")
    'block'
    """
    return _core.common_name(text("apgcode", apgcode), blank_under(rule).rule()) or None
