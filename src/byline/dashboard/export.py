"""One post's evidence as a file that needs nothing else."""

from byline.dashboard.proof import proof_of
from byline.dashboard.wording import render
from byline.desk.desk import Desk
from byline.gate.standing import standing
from byline.records.written import Draft


def evidence_page(desk: Desk, draft: Draft) -> str:
    """Made to be shared: it holds no path, no verdict's reason, and no whole page of another's."""
    return render(
        desk,
        "export.html",
        standing=standing(desk, draft),
        proof=proof_of(desk, draft),
    )
