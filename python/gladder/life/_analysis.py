"""What `Pattern.analyse` finds."""

import dataclasses
from typing import Any, Literal


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Analysis:
    """What a pattern is. A field that does not apply is None."""

    kind: Literal["still life", "oscillator", "spaceship", "dies", "stabilises", "grows", "unknown"]
    period: int | None = None
    """Of an object, of the ash that a pattern leaves, or of the mechanism that makes it grow."""
    dx: int | None = None
    """How far an object or a mechanism moves in a period; also `dy`."""
    dy: int | None = None
    speed: str | None = None
    """Of what moves, such as "c/4 diagonal"."""
    heat: float | None = None
    """The cells of an object that change in a generation, on average."""
    symmetry: str | None = None
    apgcode: str | None = None
    lifespan: int | None = None
    """The generations until a pattern dies or stabilises."""
    final_population: int | None = None
    escaping: int | None = None
    """The spaceships that leave the ash."""
    growth_order: int | None = None
    """The population grows as this power of time: 1 for guns, 2 for breeders."""
    examined: int
    """How many generations were looked at."""
    ran_out: Literal["generations", "seconds", "memory"] | None = None
    """What ran out before the kind or the mechanism was found."""
    seconds_needed: float | None = None
    """If the seconds ran out during the test of a period: about how many it would take."""
    engine_kind: Literal["gun", "puffer"] | None = None
    """For growth of order 1: whether the mechanism stays in place or moves."""
    output: dict[str, int] | None = None
    """How many of each object the mechanism emits or leaves in a period, by apgcode."""
    mechanisms: list[dict[str, Any]] | None = None
    """If there are several: the `period`, `dx`, `dy` and any `output` of each, fastest first."""
    population_period: int | None = None
    """Sampled so often, the population of a pattern that grows is a polynomial."""
    min_population: int | None = None
    """Over the phases of an object; also `max_population`."""
    max_population: int | None = None
    rotor: int | None = None
    """The cells of an oscillator that change."""
    stator: int | None = None
    """Its live cells that never do."""
    volatility: float | None = None
    """The rotor's share of both."""
    strict_volatility: float | None = None
    """The share that has the full period."""
    mod: int | None = None
    """The generations until an object has its shape again, perhaps turned or mirrored."""
    min_rule: str | None = None
    """It runs the same in all isotropic rules from this one to `max_rule`."""
    max_rule: str | None = None

    def __repr__(self) -> str:
        known = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"Analysis({', '.join(known)})"


def analysis_from(fields: dict[str, Any]) -> Analysis:
    """Every field of the library's becomes an attribute. The class gives only types and help."""
    analysis = Analysis(kind=fields["kind"], examined=fields["examined"])
    vars(analysis).update(fields)
    return analysis
