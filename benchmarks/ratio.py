"""One comparison, with both sides measured in the same run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ratio:
    """Give `better_by` when Byline must beat the other side, `within` when it may trail it."""

    work: str
    byline: float
    other: float
    unit: str = "s"
    better_by: float | None = None
    within: float | None = None

    def __str__(self) -> str:
        sides = f"{self.work}: {self.byline:.4g} against {self.other:.4g} {self.unit}"
        if self.better_by:
            factor = self.other / self.byline
            verdict = "met" if factor >= self.better_by else "MISSED"
            return f"{sides}, {factor:.2f}× better (target {self.better_by:g}×: {verdict})"
        factor = self.byline / self.other
        if self.within:
            verdict = "met" if factor <= self.within else "MISSED"
            return f"{sides}, {factor:.2f}× (limit {self.within:g}×: {verdict})"
        return f"{sides}, {factor:.2f}×"
