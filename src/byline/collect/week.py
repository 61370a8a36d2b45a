"""The last week's articles, grouped into stories that keep the ids they already have."""

from collections.abc import Sequence
from datetime import timedelta

from msgspec.structs import replace

from byline.collect.articles import Article, read_articles
from byline.collect.group import Group, regroup
from byline.desk.desk import Desk
from byline.models.embedder import Embedder
from byline.records.chosen import Story
from byline.records.gathered import Duplicate, Item

WEEK = timedelta(days=7)
ASKED_FOR = ("seed", "request")


def load_week(desk: Desk, embedder: Embedder, covered: Sequence[Story]) -> list[Group]:
    """`covered` stories are included however old they are."""
    since = desk.now() - WEEK
    items = {i.id: i for i in desk.find(Item, since=since) if i.origin not in ASKED_FOR}
    at_their_urls = desk.find(Story, url=[item.clean_url for item in items.values()])
    current = [story for story in at_their_urls if not items.keys().isdisjoint(story.items)]
    stories = list({story.id: story for story in (*current, *covered)}.values())
    for story in stories:
        for item in desk.get_many(Item, set(story.items) - items.keys()).values():
            # Until its page was read, such an item had only its address for a title.
            items[item.id] = replace(item, title=story.title) if item.origin in ASKED_FOR else item
    in_order = sorted(items.values(), key=lambda item: (item.tick, item.machine))
    articles = read_articles(in_order, desk.find(Duplicate, item=list(items)), embedder)
    return regroup(*_as_recorded(articles, stories)) if articles else []


def _as_recorded(
    articles: Sequence[Article], stories: Sequence[Story]
) -> tuple[list[Group], list[Group]]:
    """The stories on record, and a group for each article that is in none."""
    free = {article.item.id: article for article in articles}
    holders: dict[str, Group] = {}
    groups = []
    for story in sorted(stories, key=lambda story: (not story.facts, -story.tick)):
        # A crash between the two records of a joining leaves an item in two stories.
        group = next((holders[id_] for id_ in story.items if id_ in holders), None)
        if group is None or story.facts:
            groups.append(group := Group([]))
        group.stories.append(story)
        group.articles += [free.pop(id_) for id_ in story.items if id_ in free]
        holders |= dict.fromkeys(story.items, group)
    return [group for group in groups if group.articles], [Group([a]) for a in free.values()]
