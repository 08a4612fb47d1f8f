"""One measured line."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    """`baseline` was measured in the same run and is in the same unit; `beside` says what it is of."""

    name: str
    value: float
    unit: str
    baseline: float
    beside: str
    target: str
    holds: bool
