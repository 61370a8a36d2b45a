"""Decisions as records. A story is written again only when something about it has changed."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from msgspec.structs import replace

from byline.collect.accounts import Account
from byline.collect.developments import overtaken
from byline.collect.doubts import doubt_about
from byline.collect.judging import LOW_SCORE, STALE, Case
from byline.corrections import shown
from byline.records.chosen import Fact, Story
from byline.records.gathered import Item
from byline.terms import fingerprint

_OUTRANKED = "other stories outranked it until it was stale"


def has_grown(case: Case) -> bool:
    recorded = case.recorded
    return (
        not recorded
        or not {item.url for item in _listings(case)} <= set(recorded.urls)
        or len(recorded.items) < len(case.group.articles)
    )


def changes(case: Case) -> Iterator[Story]:
    """Scores fade by the hour, which alone is no change."""
    recorded = case.recorded
    if recorded and recorded.decision == "chosen":
        if has_grown(case):
            doubt = later_reversal(case) or recorded.caution
            yield replace(_with_items(recorded, case, recorded.urls), caution=doubt)
    elif case.decision == "chosen":
        pass  # Written with its facts, a moment ago.
    elif not recorded or has_grown(case) or case.read > recorded.read:
        yield _story(case)
    elif recorded.decision != case.decision:
        faded = case.reason in (LOW_SCORE, STALE) and not case.read
        yield replace(_story(case), reason=_OUTRANKED if faded else case.reason)
    for other in case.group.stories[1:]:
        reason = f"the same event as story {case.id[:8]}"
        yield replace(other, decision="dropped", reason=reason, joined=case.id)


def later_reversal(case: Case) -> str:
    """What has undone a story since it was chosen, or nothing."""
    if not (story := case.recorded) or story.decision != "chosen":
        return ""
    for article, later in overtaken(case.group.articles).items():
        if any(item.url == story.urls[0] for item in article.listings):
            return f"a later report may undo it: {shown(later.item.title)} ({later.item.url})"
    return ""


def chosen(
    case: Case, account: Account, reason: str, now: datetime, reversal: str
) -> list[Fact | Story]:
    """The facts come first, so that a crash never leaves a story without them."""
    primary, facts = account.pages[0], account.facts(case.id)
    headlines = [article.item.title for article in case.group.articles]
    taken_back = reversal and f"another of its pages takes the story back: {reversal}"
    story = replace(
        _with_items(_story(case), case, [page.item.url for page in account.pages]),
        title=primary.snapshot.title or primary.item.title,
        decision="chosen",
        reason=reason,
        facts=tuple(fact.id for fact in facts),
        chosen_at=now,
        caution=taken_back or doubt_about(account, facts, headlines, now),
        evergreen=primary.item.origin == "seed" or not facts[0].published,
        marks=tuple(fingerprint(fact.quote) for fact in facts),
    )
    return [*facts, story]


def _story(case: Case) -> Story:
    story = Story(
        id=case.id,
        title=case.title,
        items=(),
        urls=(),
        clean_urls=(),
        scores=case.scores,
        composite=case.composite,
        decision=case.decision,
        reason=case.reason,
        read=case.read,
    )
    return _with_items(story, case, ())


def _with_items(story: Story, case: Case, first: Sequence[str]) -> Story:
    listings = sorted(
        _listings(case), key=lambda i: first.index(i.url) if i.url in first else len(first)
    )
    return replace(
        story,
        items=tuple(article.item.id for article in case.by_closeness),
        urls=tuple(dict.fromkeys(item.url for item in listings)),
        clean_urls=tuple(dict.fromkeys(item.clean_url for item in listings)),
    )


def _listings(case: Case) -> list[Item]:
    return [item for article in case.by_closeness for item in article.listings]
