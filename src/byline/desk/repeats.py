"""The guard against telling one story twice in one place. It never forgets, and reads no clock."""

from typing import NamedTuple

from byline.config.settings import Settings
from byline.desk.desk import Desk
from byline.desk.states import counted, lineage
from byline.records.chosen import Story
from byline.records.published import Intent
from byline.records.written import Draft


class Footprint(NamedTuple):
    """Everything by which another draft could be the same post."""

    clean_urls: tuple[str, ...]
    subjects: tuple[str, ...]


def footprint(desk: Desk, draft: Draft) -> Footprint:
    """A discussion draws on stories already told, so only its own edits can repeat it."""
    drafts = lineage(desk, draft)
    if draft.shape == "discussion":
        return Footprint((), tuple(drafts))
    # A story goes on gathering items after it is drafted.
    stories = desk.get_many(Story, draft.stories).values()
    urls = dict.fromkeys([*draft.clean_urls, *(url for s in stories for url in s.clean_urls)])
    return Footprint(tuple(urls), (*drafts, *draft.stories))


def tellings(desk: Desk, draft: Draft) -> list[Intent]:
    """Every intent, to any destination, that counts as having sent this draft or its story."""
    urls, subjects = footprint(desk, draft)
    found = desk.find(Intent, draft=draft.id) + desk.find(Intent, subject=subjects)
    return counted(desk, found + desk.find(Intent, url=urls))


def refusal(settings: Settings, draft: Draft, destination: str, told: list[Intent]) -> str:
    """Why the draft must not go to that destination, given its tellings; empty if it may."""
    shapes = {o.shape for o in settings.outlets.values() if o.destination == destination}
    for intent in told:
        if intent.rendition.destination == destination:
            # An owner who sends posts and a digest to one place wants a story in both.
            if intent.shape == draft.shape or len(shapes) < 2:
                return f"its story was already sent here, in draft {intent.rendition.draft[:8]}"
        elif intent.shape == draft.shape and destination not in intent.alongside:
            # This may well be the same account under a new handle or address.
            return f"it was sent to {intent.outlet} before this outlet was added"
    return ""
