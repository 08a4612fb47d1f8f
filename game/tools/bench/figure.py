"""One measured line."""

from engine.values.frozen import frozen


@frozen
class Figure:
    """A measurement. Its `baseline` is from the same run and in the same unit; `beside` says what that is of."""

    name: str
    value: float
    unit: str
    baseline: float
    beside: str
    target: str
    holds: bool

    @classmethod
    def relative(
        cls, name: str, value: float, unit: str, baseline: float, beside: str, most_times: float | None = None
    ) -> "Figure":
        """Make a figure whose target, if it has one, is a multiple of its baseline."""
        target, holds = (
            (f"at most {most_times}× that", value <= most_times * baseline) if most_times else ("none", True)
        )
        return cls(name, round(value, 2), unit, round(baseline, 2), beside, target, holds)
