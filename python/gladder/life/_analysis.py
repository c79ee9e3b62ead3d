"""What `Pattern.analyse` finds."""

import dataclasses
from typing import Any, Literal


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Analysis:
    """What a pattern is. A field that does not apply is None."""

    kind: Literal["still life", "oscillator", "spaceship", "dies", "stabilises", "grows", "unknown"]
    period: int | None = None
    """Of an object, of the ash that a pattern leaves, or of its growth."""
    dx: int | None = None
    """How far an object moves in a period; also `dy`."""
    dy: int | None = None
    speed: str | None = None
    """Of a spaceship, such as "c/4 diagonal"."""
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

    def __repr__(self) -> str:
        known = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"Analysis({', '.join(known)})"


def analysis_from(fields: dict[str, Any]) -> Analysis:
    """Every field of the library's becomes an attribute. The class gives only types and help."""
    analysis = Analysis(kind=fields["kind"], examined=fields["examined"])
    vars(analysis).update(fields)
    return analysis
