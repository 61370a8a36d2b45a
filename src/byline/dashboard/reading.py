"""Pages about what the collector did: stories, facts and sources."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from byline.collect.explain import MEANINGS
from byline.config.sources import SourceSettings
from byline.dashboard import asking
from byline.dashboard.asking import Day, Query, View
from byline.dashboard.proof import citation
from byline.desk.desk import Desk
from byline.desk.states import reworded
from byline.records.chosen import Fact, Refusal, Story
from byline.records.gathered import Item, SourceHealth
from byline.records.written import Draft, Skip

_WEEK = timedelta(days=7)


class SourceRow(NamedTuple):
    source: SourceSettings
    health: SourceHealth | None
    seen: list[datetime]  # when each of this week's items came

    @property
    def state(self) -> str:
        if self.health and self.health.error:
            return "failing"
        return "working" if self.seen else "quiet"


def stories_of(desk: Desk, day: Day) -> list[Story]:
    """The chosen first, then by score. A chosen story keeps its day though later items join it."""
    judged = desk.find(Story, since=day.start, until=day.end)
    later = desk.find(Story, since=day.end, until=day.end + _WEEK, decision="chosen")
    return sorted(
        (one for one in judged + later if day.start <= one.decided_at < day.end),
        key=lambda story: (story.decision != "chosen", bool(story.joined), -story.composite),
    )


def stories(desk: Desk, query: Query) -> View:
    day, decision = asking.day_of(desk, query), query.get("decision", "")
    found = [story for story in stories_of(desk, day) if decision in ("", story.decision)]
    page = asking.page_of_list(query, found)
    return {"day": day, "decision": decision, "page": page, "signals": MEANINGS}


def story(desk: Desk, query: Query) -> View:
    found = asking.record_of(desk, query, Story)
    facts = desk.get_many(Fact, found.facts).values()
    return {
        "story": found,
        "signals": MEANINGS,
        "items": desk.get_many(Item, found.items).values(),
        "facts": facts,
        "reworded": reworded(desk, facts),
        "refusals": desk.find(Refusal, story=found.id),
        "drafts": desk.find(Draft, story=found.id),
        "skip": desk.get(Skip, found.id),
    }


def facts(desk: Desk, query: Query) -> View:
    def search(limit: int, offset: int) -> list[Fact]:
        return desk.search(Fact, words, limit=limit, offset=offset)

    words = query.get("q", "").strip()
    page = asking.page_of(query, search) if words else asking.page_of_records(desk, query, Fact)
    return {"words": words, "page": page, "reworded": reworded(desk, page.rows)}


def fact(desk: Desk, query: Query) -> View:
    return {"cited": citation(desk, asking.record_of(desk, query, Fact))}


def sources(desk: Desk, query: Query) -> View:
    seen = defaultdict(list)
    for item in desk.find(Item, since=desk.now() - _WEEK):
        seen[item.source_url].append(item.at)
    listed = desk.settings.sources
    health = desk.get_many(SourceHealth, (source.url for source in listed))
    rows = [SourceRow(source, health.get(source.url), seen[source.url]) for source in listed]
    rows.sort(key=lambda row: (row.state != "failing", row.source.label.casefold()))
    return {"page": asking.page_of_list(query, rows)}
