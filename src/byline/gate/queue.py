"""The queue as a whole. Every answer is bounded, since `status` asks them all."""

from byline.desk import states
from byline.desk.desk import Desk
from byline.gate.policy import auto_objection
from byline.gate.standing import standing
from byline.records.published import Clearance, Verdict
from byline.records.written import Audit, Draft

RECORD_VERDICTS = 100


def waiting(desk: Desk) -> list[Draft]:
    """Drafts that need a person's verdict, oldest first."""
    standings = (standing(desk, draft) for draft in states.recent_drafts(desk))
    return [one.draft for one in standings if one.state == "queued" or one.places("queued")]


def cleared(desk: Desk) -> list[Clearance]:
    """What the gates let out at this moment: what a person approved, and then today's news
    ahead of a backlog, lest one missed day leave every later post a day late."""
    clearances = [
        Clearance(draft, place.outlet, place.rendition, place.approved_at, place.reason)
        for draft in states.recent_drafts(desk)
        for place in standing(desk, draft).places("approved", "cleared")
        if place.rendition
    ]
    today = desk.day_of(desk.now())[0]
    return sorted(clearances, key=lambda c: (0,) if c.approved_at else (1, c.draft.at < today))


def is_paused(desk: Desk) -> bool:
    return bool(states.pauses(desk))


def auto_gate_record(desk: Desk) -> tuple[int, int]:
    """Of the drafts last judged by a person: how many the auto gate would have passed, and how
    many of those the person rejected."""
    verdicts = desk.find(Verdict, newest_first=True, limit=RECORD_VERDICTS)
    drafts = desk.get_many(Draft, {verdict.draft for verdict in verdicts})
    audits = desk.get_many(Audit, drafts)
    passed = [id_ for id_, audit in audits.items() if not auto_objection(drafts[id_], audit)]
    return len(passed), len(states.rejected(desk, passed))
