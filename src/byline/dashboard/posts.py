"""Pages about what was written, what was decided about it, and the runs that did it."""

import os
import shlex
from dataclasses import dataclass
from subprocess import list2cmdline

from byline import home
from byline.dashboard import asking
from byline.dashboard.asking import Page, Query, View
from byline.dashboard.previews import Article, article
from byline.dashboard.proof import proof_of
from byline.desk import states
from byline.desk.desk import Desk
from byline.gate.queue import Place, Standing, is_paused, standing
from byline.gate.standing import PENDING
from byline.records.published import Flag, Receipt, Verdict
from byline.records.runs import Run
from byline.records.written import Draft
from byline.schedule.attempts import JOBS
from byline.status import signs_of_life

POSTS = 6


@dataclass(frozen=True)
class Post:
    standing: Standing
    previews: list[tuple[Place, Article | None]]
    flags: list[Flag]
    commands: list[str]


def post_of(desk: Desk, stands: Standing) -> Post:
    previews = [(place, _article(place)) for place in stands.outlets]
    flags = desk.find(Flag, draft=stands.draft.id)
    return Post(stands, previews, flags, _commands(desk, stands))


def queue(desk: Desk, query: Query) -> View:
    if query.get("show") == "all":
        drafts = asking.page_of_records(desk, query, Draft, POSTS)
        page = Page([standing(desk, one) for one in drafts.rows], drafts.number, drafts.has_more)
    else:
        unknown = (intent.rendition.draft for intent in states.unknown(desk))
        found = desk.get_many(Draft, unknown) | {one.id: one for one in states.recent_drafts(desk)}
        standings = (standing(desk, one) for one in found.values())
        pending = [s for s in standings if s.state == "queued" or s.places("unknown", *PENDING)]
        page = asking.page_of_list(query, pending, POSTS)
    posts = [post_of(desk, one) for one in page.rows]
    return {"page": page, "posts": posts, "is_paused": is_paused(desk)}


def published(desk: Desk, query: Query) -> View:
    page = asking.page_of_records(desk, query, Receipt, 2 * POSTS)
    drafts = desk.get_many(Draft, (receipt.draft for receipt in page.rows)).values()
    return {"page": page, "posts": [post_of(desk, standing(desk, one)) for one in drafts]}


def draft(desk: Desk, query: Query) -> View:
    found = asking.record_of(desk, query, Draft)
    return {"post": post_of(desk, standing(desk, found)), "proof": proof_of(desk, found)}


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


def _article(place: Place) -> Article | None:
    rendition = place.rendition
    return article(rendition.parts[0]) if rendition and rendition.filename.endswith(".md") else None


def _commands(desk: Desk, stands: Standing) -> list[str]:
    """Ready to paste into any terminal, so they name the desk unless it is the usual one."""
    join = list2cmdline if os.name == "nt" else shlex.join
    is_usual = home.recall("desk") == str(desk.path)
    byline = "byline" if is_usual else join(["byline", "--desk", str(desk.path)])
    needs_reason = stands.audit and not stands.audit.passed
    offered = {
        "approve {}" + (' --reason ""' if needs_reason else ""): stands.places("queued"),
        'reject {} --reason ""': stands.state == "queued" or stands.places(*PENDING),
        "resolve {}": stands.places("unknown"),
        "export {}": stands.state == "published",
    }
    id_ = stands.draft.id[:8]
    return [f"{byline} {command.format(id_)}" for command, applies in offered.items() if applies]
