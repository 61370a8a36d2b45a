"""The write station: a draft for each chosen story that has none."""

from byline.desk.desk import Desk
from byline.report import Report
from byline.write.assignments import due_digest, due_posts, held_drafts


def write(desk: Desk, report: Report) -> None:
    if due_posts(desk) or due_digest(desk) or held_drafts(desk):
        from byline.write.drafting import Drafting

        Drafting(desk, report).run()
