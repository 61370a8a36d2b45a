"""Pages about what was written, what was decided about it, and the runs that did it."""

import os
import shlex
from collections.abc import Iterable
from subprocess import list2cmdline
from typing import NamedTuple

from byline import home
from byline.dashboard import asking
from byline.dashboard.asking import Query, View
from byline.dashboard.previews import Article, article
from byline.dashboard.proof import proof_of
from byline.desk import states
from byline.desk.desk import Desk
from byline.gate.queue import is_paused
from byline.gate.standing import PENDING, Place, Standing, State, standing
from byline.gate.unsaid import unsaid_limits
from byline.records.published import Receipt, Verdict
from byline.records.runs import Run
from byline.records.written import Draft
from byline.schedule.attempts import JOBS
from byline.sending import prospects
from byline.status import signs_of_life

POSTS = 6
_UNSENT: tuple[State, ...] = ("unknown", *PENDING)


class Preview(NamedTuple):
    place: Place
    article: Article | None
    leaves: str  # when, if it is approved or cleared


class Post(NamedTuple):
    standing: Standing
    previews: list[Preview]
    commands: list[str]


def queue(desk: Desk, query: Query) -> View:
    if query.get("show") == "all":
        page = asking.page_of_records(desk, query, Draft, POSTS)
        return {"page": page, "posts": _posts(desk, page.rows), "is_paused": is_paused(desk)}
    unknown = (intent.rendition.draft for intent in states.unknown(desk))
    found = desk.get_many(Draft, unknown) | {one.id: one for one in states.recent_drafts(desk)}
    standings = (standing(desk, one) for one in found.values())
    unsent = [one.draft for one in standings if one.state == "queued" or one.places(*_UNSENT)]
    page = asking.page_of_list(query, unsent, POSTS)
    return {"page": page, "posts": _posts(desk, page.rows, *_UNSENT), "is_paused": is_paused(desk)}


def published(desk: Desk, query: Query) -> View:
    page = asking.page_of_records(desk, query, Receipt, 2 * POSTS)
    drafts = desk.get_many(Draft, (receipt.draft for receipt in page.rows)).values()
    return {"page": page, "posts": _posts(desk, drafts, "published", "retracted")}


def draft(desk: Desk, query: Query) -> View:
    found = asking.record_of(desk, query, Draft)
    (post,), unsaid = _posts(desk, [found]), list(unsaid_limits(desk, found))
    return {"post": post, "proof": proof_of(desk, found), "unsaid": unsaid}


def verdicts(desk: Desk, query: Query) -> View:
    outcome = query.get("outcome", "")
    page = asking.page_of_records(desk, query, Verdict, outcome=outcome)
    drafts = desk.get_many(Draft, (verdict.draft for verdict in page.rows))
    return {"page": page, "drafts": drafts, "outcome": outcome}


def transcripts(desk: Desk, query: Query) -> View:
    return {"page": asking.page_of_records(desk, query, Draft, shape="discussion")}


def runs(desk: Desk, query: Query) -> View:
    chosen = {name: query.get(name, "") for name in ("station", "machine")}
    page = asking.page_of_records(desk, query, Run, asking.ROWS, **chosen)
    return {"page": page, "stations": JOBS, "machines": signs_of_life(desk), **chosen}


def _posts(desk: Desk, drafts: Iterable[Draft], *only: State) -> list[Post]:
    """With a preview for each outlet, or only for those where the draft is in such a state."""
    posts = []
    for one in (standing(desk, draft) for draft in drafts):
        leaves = prospects(desk, one.draft) if one.places("approved", "cleared") else {}
        previews = [
            Preview(place, _article(place), leaves.get(place.outlet, ""))
            for place in (one.places(*only) if only else one.outlets)
        ]
        posts.append(Post(one, previews, _commands(desk, one)))
    return posts


def _article(place: Place) -> Article | None:
    rendition = place.rendition
    return article(rendition.parts[0]) if rendition and rendition.filename.endswith(".md") else None


def _commands(desk: Desk, stands: Standing) -> list[str]:
    """Ready to paste into any terminal, so they name the desk unless it is the usual one."""
    join = list2cmdline if os.name == "nt" else shlex.join
    is_usual = home.recall("desk") == str(desk.path)
    byline = "byline" if is_usual else join(["byline", "--desk", str(desk.path)])
    needs_reason = stands.unanswered_flags or (stands.audit and not stands.audit.passed)
    is_up_with_a_flag = stands.flags and stands.draft.id in states.flagged_posts(desk)
    offered = {
        "approve {}" + (' --reason ""' if needs_reason else ""): stands.places("queued"),
        "reject {}": stands.state == "queued" or stands.places(*PENDING),
        "edit {}": stands.unanswered_flags and stands.places("queued"),
        "retract {}": is_up_with_a_flag,
        "keep {}": is_up_with_a_flag,
        "resolve {}": stands.places("unknown"),
        "export {}": stands.state == "published",
    }
    id_ = stands.draft.id[:8]
    return [f"{byline} {command.format(id_)}" for command, applies in offered.items() if applies]
