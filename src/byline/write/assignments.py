"""Which chosen stories are still to be written."""

from collections import Counter

from byline.desk.desk import Desk
from byline.desk.states import lifetime, live_stories, rejected
from byline.records.chosen import Story
from byline.records.gathered import Item
from byline.records.published import Verdict
from byline.records.written import Audit, Draft


def due_posts(desk: Desk) -> list[Story]:
    """The best of each day's stories, as many as the outlets take, and any that were asked for."""
    stories = live_stories(desk)
    asked = {story.id for story in stories if _was_requested(desk, story)}
    drafts = {story.id: desk.find(Draft, story=story.id, shape="post") for story in stories}
    taken = Counter(
        desk.day_of(story.decided_at)
        for story in stories
        if drafts[story.id] and story.id not in asked and not _is_rejected(desk, drafts[story.id])
    )
    due = []
    for story in (story for story in stories if not drafts[story.id]):
        day = desk.day_of(story.decided_at)
        if story.id in asked:
            due.append(story)
        elif taken[day] < desk.settings.posts_per_day:
            taken[day] += 1
            due.append(story)
    return due


def due_digest(desk: Desk) -> list[Story]:
    """The stories for today's digest, unless it is already written."""
    today, _ = desk.day_of(desk.now())
    digests = desk.find(Draft, since=today, shape="digest")
    if not desk.settings.wants_digest or any(not digest.replaces for digest in digests):
        return []
    stories = [
        story
        for story in live_stories(desk)
        if not desk.count(Draft, story=story.id, shape="digest")
        and not _is_rejected(desk, desk.find(Draft, story=story.id, shape="post"))
    ]
    if all(o.gate == "auto" for o in desk.settings.outlets.values() if o.shape == "digest"):
        # One story that needs a person would hold the whole day's digest.
        stories = [story for story in stories if not story.caution] or stories
    # A seed is for a day with no news, and must not pass for news by standing among it.
    stories = [story for story in stories if not story.evergreen] or stories
    return stories[: desk.settings.digest.stories]


def held_drafts(desk: Desk) -> list[Draft]:
    """Those that only a layer that was down keeps from an auto gate."""
    shapes = [outlet.shape for outlet in desk.settings.outlets.values() if outlet.gate == "auto"]
    drafts = desk.find(Draft, since=desk.now() - lifetime(desk), shape=shapes)
    audits = desk.get_many(Audit, (draft.id for draft in drafts))
    return [
        draft
        for draft in drafts
        if (audit := audits.get(draft.id))
        and audit.missing
        and audit.passed
        and not draft.replaces
        and not desk.count(Verdict, draft=draft.id) + desk.count(Draft, replaces=draft.id)
    ]


def _was_requested(desk: Desk, story: Story) -> bool:
    return any(item.origin == "request" for item in desk.get_many(Item, story.items).values())


def _is_rejected(desk: Desk, drafts: list[Draft]) -> bool:
    return bool(rejected(desk, [draft.id for draft in drafts]))
