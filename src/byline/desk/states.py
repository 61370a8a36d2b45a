"""What has become of drafts and stories: light, read-only answers for every station."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from math import inf

from msgspec.structs import replace

from byline.desk.desk import Desk
from byline.records.base import content_id
from byline.records.chosen import Fact, Story
from byline.records.published import (
    Flag,
    Intent,
    Offer,
    Pause,
    Receipt,
    Retraction,
    Unsent,
    Verdict,
)
from byline.records.written import Draft, Skip

_FLAGS_WITHIN = timedelta(days=7)


def rejected(desk: Desk, drafts: Iterable[str]) -> set[str]:
    """Those of these drafts that anyone, on any machine, has rejected."""
    return {verdict.draft for verdict in desk.find(Verdict, draft=drafts, outcome="rejected")}


def rejection_reasons(desk: Desk, limit: int = 5) -> list[str]:
    """The latest distinct reasons, newest first."""
    verdicts = desk.find(Verdict, outcome="rejected", newest_first=True, limit=limit * 10)
    return list(dict.fromkeys(verdict.reason for verdict in verdicts if verdict.reason))[:limit]


def lifetime(desk: Desk) -> timedelta:
    return timedelta(hours=desk.settings.publish.expire_hours)


def expires_at(desk: Desk, draft: Draft) -> datetime:
    return draft.at + lifetime(desk)


def is_expired(desk: Desk, draft: Draft) -> bool:
    """Once the publisher has seen a draft expire, a clock set back does not revive it."""
    if desk.now() > expires_at(desk, draft):
        return True
    offer = desk.get(Offer, draft.id)
    return offer is not None and offer.state == "expired"


def recent_drafts(desk: Desk) -> list[Draft]:
    """Those young enough to be sent, oldest first."""
    return desk.find(Draft, since=desk.now() - lifetime(desk))


def live_stories(desk: Desk) -> list[Story]:
    """Chosen, not expired and not given up on; the best first."""
    since = desk.now() - lifetime(desk)
    stories = [s for s in desk.find(Story, since=since, decision="chosen") if s.decided_at >= since]
    skipped = desk.get_many(Skip, (story.id for story in stories))
    live = (story for story in stories if story.id not in skipped and not story.joined)
    return sorted(live, key=lambda story: (-story.composite, story.id))


def newest_wordings(desk: Desk, stories: Iterable[str]) -> dict[str, str]:
    """For each fact of theirs that its page has since reworded, the id of the latest wording."""
    newest: dict[str, str] = {}
    for fact in desk.find(Fact, story=list(stories)):
        if fact.rewords:
            earlier = [id_ for id_, last in newest.items() if last == fact.rewords]
            newest |= dict.fromkeys([fact.rewords, *earlier], fact.id)
    return newest


def reworded(desk: Desk, facts: Iterable[Fact]) -> set[str]:
    """The ids of those that their pages no longer say."""
    newest = newest_wordings(desk, {fact.story for fact in facts})
    return {id_ for id_, last in newest.items() if last != id_}


def lineage(desk: Desk, draft: Draft) -> list[str]:
    """Its id, then that of each draft it is an edit of, as far back as has synced."""
    ids = [draft.id]
    earlier: Draft | None = draft
    while earlier and earlier.replaces:
        ids.append(earlier.replaces)
        earlier = desk.get(Draft, earlier.replaces)
    return ids


def last_edit(desk: Desk, draft: Draft) -> Draft | None:
    """The draft that now stands in this one's place, if it was edited."""
    edit = desk.latest(Draft, replaces=draft.id)
    return edit and (last_edit(desk, edit) or edit)


def counted(desk: Desk, intents: Iterable[Intent]) -> list[Intent]:
    """Those that count as sent: all but the ones that certainly were not."""
    by_id = {intent.id: intent for intent in intents}
    unsent = desk.get_many(Unsent, by_id)
    failed = unsent.keys() - desk.get_many(Receipt, unsent).keys() if unsent else set()
    return [intent for id_, intent in by_id.items() if id_ not in failed]


def unknown(desk: Desk) -> list[Intent]:
    """Intents with no outcome, however old."""
    query = (
        "SELECT key FROM records WHERE kind = 'intent' "
        "EXCEPT SELECT key FROM records WHERE kind = 'receipt' "
        "EXCEPT SELECT key FROM records WHERE kind = 'unsent'"
    )
    intents = desk.get_many(Intent, (key for (key,) in desk.index.rows(query)))
    return sorted(intents.values(), key=lambda intent: intent.tick)


def still_up(desk: Desk, drafts: Iterable[str]) -> list[Receipt]:
    """The receipts of these drafts' posts that were not retracted."""
    return unretracted(desk, desk.find(Receipt, draft=list(drafts)))


def unretracted(desk: Desk, receipts: Sequence[Receipt]) -> list[Receipt]:
    removed = desk.get_many(Retraction, (receipt.intent for receipt in receipts))
    return [receipt for receipt in receipts if receipt.intent not in removed]


def flags_on(desk: Desk, draft: Draft) -> list[Flag]:
    """With those of its stories and earlier forms, on any fact, headline or page that it tells."""
    if not (flags := desk.find(Flag, draft=[*lineage(desk, draft), *draft.stories])):
        return []
    facts = desk.get_many(Fact, draft.cited()).values()
    titles = (content_id(link.title) for link in draft.links)
    # A fact is recorded anew when its page goes back to it, which answers an earlier flag.
    since = {fact.id: fact.tick for fact in facts}
    since |= dict.fromkeys((*(fact.snapshot for fact in facts), *titles, *draft.stories), 0)
    held = (
        flag
        for flag in flags
        if flag.draft == draft.id or since.get(flag.subject.partition("/")[0], inf) < flag.tick
    )
    return list({flag.message: flag for flag in held}.values())


def flags_since(desk: Desk, since: datetime) -> list[Flag]:
    """Those on drafts."""
    return [flag for flag in desk.find(Flag, since=since) if not flag.is_on_a_story]


def open_flags(desk: Desk) -> list[Flag]:
    """The recent ones on drafts that are up or may yet go, unless a person has approved since."""
    flags = flags_since(desk, desk.now() - _FLAGS_WITHIN)
    drafts = desk.get_many(Draft, {flag.draft for flag in flags})
    edits = {edit.id: edit for draft in drafts.values() if (edit := last_edit(desk, draft))}
    flags += [
        replace(flag, draft=edit.id)
        for edit in edits.values()
        for flag in flags_on(desk, edit)
        if flag.draft != edit.id and flag in flags
    ]
    drafts |= edits
    ended = {d.id for d in drafts.values() if is_expired(desk, d) or last_edit(desk, d)}
    ended = (ended | rejected(desk, drafts)) - {r.draft for r in still_up(desk, drafts)}
    approvals = desk.find(Verdict, draft=list(drafts), outcome="approved")
    return [
        flag
        for flag in flags
        if flag.draft not in ended
        and not any(v.draft == flag.draft and v.answers(flag) for v in approvals)
    ]


def flagged_posts(desk: Desk) -> list[str]:
    """The drafts with an open flag that are still up somewhere."""
    up = still_up(desk, {flag.draft for flag in open_flags(desk)})
    return list(dict.fromkeys(receipt.draft for receipt in up))


def pauses(desk: Desk) -> list[Pause]:
    return desk.find(Pause, state="active")


def told_urls(desk: Desk, clean_urls: Iterable[str]) -> set[str]:
    """Those of these URLs whose story was ever sent, perhaps sent, or rejected."""
    asked = set(clean_urls)
    told = {url for sent in counted(desk, desk.find(Intent, url=asked)) for url in sent.clean_urls}
    told.update(url for verdict in desk.find(Verdict, url=asked) for url in verdict.clean_urls)
    # A story goes on gathering items after its draft is rejected.
    stories = desk.find(Story, url=asked)
    drafts = desk.find(Draft, story=[story.id for story in stories], shape=("post", "digest"))
    refused = rejected(desk, (draft.id for draft in drafts))
    stories_refused = {id_ for draft in drafts if draft.id in refused for id_ in draft.stories}
    told.update(url for story in stories if story.id in stories_refused for url in story.clean_urls)
    return told & asked
