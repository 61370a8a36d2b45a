"""What the desk has told: today's slots, this week's topics, and every story for good."""

from collections.abc import Collection
from datetime import datetime

from byline.desk.desk import Desk
from byline.desk.states import rejected, told_urls
from byline.records.chosen import Story
from byline.records.written import Draft, Skip

REQUESTED = "you asked for it"
# One shared sentence may be a company's standard description of itself.
_SHARED_MARKS = 2


def chosen_since(desk: Desk, since: datetime) -> list[Story]:
    """Without those that the writer gave up on."""
    stories = desk.find(Story, since=since, decision="chosen")
    return _not_skipped(desk, [s for s in stories if s.chosen_at and s.chosen_at >= since])


def open_slots(desk: Desk) -> int:
    """How many more stories today can take. A rejected post gives its slot back."""
    today, _ = desk.day_of(desk.now())
    taken = 0
    for story in chosen_since(desk, today):
        posts = [draft.id for draft in desk.find(Draft, story=story.id, shape="post")]
        taken += story.reason != REQUESTED and not rejected(desk, posts)
    return max(0, desk.settings.stories_per_day - taken)


def told_at(desk: Desk, clean_urls: Collection[str]) -> str:
    """Why a story with these addresses is no new story, or nothing."""
    for story in _not_skipped(desk, desk.find(Story, url=clean_urls, decision="chosen")):
        return _told(story)
    return "already published or rejected" if told_urls(desk, clean_urls) else ""


def told_as(desk: Desk, marks: Collection[str]) -> str:
    """Why a story with these sentences is an old one under a new address, or nothing."""
    for story in _not_skipped(desk, desk.find(Story, mark=marks)):
        if len(set(story.marks).intersection(marks)) >= _SHARED_MARKS:
            return _told(story)
    return ""


def _told(story: Story) -> str:
    return f"already told as story {story.id[:8]}, “{story.title}”"


def _not_skipped(desk: Desk, stories: list[Story]) -> list[Story]:
    skipped = desk.get_many(Skip, (story.id for story in stories))
    return [story for story in stories if story.id not in skipped]
