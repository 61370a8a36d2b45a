"""The collector's decisions, told to the owner from the record alone."""

from collections.abc import Container, Iterator
from datetime import timedelta

from msgspec.structs import asdict

from byline.desk.desk import Desk
from byline.desk.states import newest_wordings, reworded
from byline.errors import DeskError
from byline.records.chosen import Fact, Refusal, Story
from byline.records.gathered import Duplicate, Item
from byline.records.published import Flag
from byline.records.written import Draft, Skip
from byline.web.urls import clean_url, typed_address, web_link

MEANINGS = {
    "recency": "how new it is",
    "novelty": "how unlike your recent posts",
    "relevance": "how far it names your interests",
    "semantic": "how near their meaning",
    "velocity": "how fast its coverage grows",
    "actionability": "whether a reader can use something",
    "authority": "how far its best publisher is trusted",
    "signal": "how many independent publishers",
}
_BAR = 10
_KEY_FACTS = 3


def recent_stories(desk: Desk, days: float) -> list[Story]:
    """Chosen first, then waiting, then dropped; within each, the best first."""
    stories = [s for s in desk.find(Story, since=desk.now() - timedelta(days)) if not s.joined]
    order = ("chosen", "waiting", "dropped")
    return sorted(stories, key=lambda s: (order.index(s.decision), -s.composite, s.id))


def find_stories(desk: Desk, typed: str) -> list[Story]:
    """By a link, or by the start of a story's, a draft's or a fact's id."""
    if "." in typed or "/" in typed:
        return [_story_at(desk, typed)]
    ids: tuple[str, ...] = ()
    if story := desk.starting_with(Story, typed):
        ids = (story.id,)
    elif draft := desk.starting_with(Draft, typed):
        ids = draft.stories
    elif fact := desk.starting_with(Fact, typed):
        ids = (fact.story,)
    if not (stories := list(desk.get_many(Story, ids).values())):
        raise DeskError(
            f"no story, draft or fact has the id {typed!r}; `byline stories` lists them"
        )
    return [_survivor(desk, story) for story in stories]


def why(desk: Desk, story: Story) -> Iterator[str]:
    scoring = desk.settings.scoring
    weights = asdict(scoring.weights)
    moment = story.decided_at.astimezone(desk.settings.zone)
    yield story.title
    yield f"Story {story.id[:8]}, {story.decision} on {moment:%Y-%m-%d at %H:%M}: {story.reason}."
    if story.caution:
        yield f"It waits for a person even at the auto gate, as {story.caution}."
    if skip := desk.get(Skip, story.id):
        yield f"The writer gave up on it: {skip.reason}"
    basis = "its pages" if story.read else "feed headlines and summaries"
    yield f"\nScore {story.composite:.2f} (threshold {scoring.threshold:.2f}), from {basis}:"
    for name, value in story.scores.items():
        bar = ("#" * round(value * _BAR)).ljust(_BAR, ".")
        yield f"  {name:<13} {bar} {value:.2f} x {weights[name]:<4g} {MEANINGS[name]}"
    yield "\nItems:"
    for item in desk.get_many(Item, story.items).values():
        yield f"  {item.source}: {item.title}\n    {item.url}"
    if facts := desk.get_many(Fact, story.facts).values():
        yield "\nFacts:"
        old = reworded(desk, facts)
        yield from (f"  {fact.id[:8]}  {fact.role:<8} {credited(fact, old)}" for fact in facts)
    if refusals := desk.find(Refusal, story=story.id):
        yield "\nProposed by the model and refused:"
        yield from (f"  “{refusal.quote}” {refusal.reason}" for refusal in refusals)
    for draft in desk.find(Draft, story=story.id):
        yield f"\nDrafted as a {draft.shape}: byline show {draft.id[:8]}"
    yield from (f"Flagged: {message}" for message in _flagged(desk, story))


def brief(desk: Desk, most: int) -> Iterator[str]:
    """Today's chosen stories with their key facts, then the best of those not chosen."""
    today, _ = desk.day_of(desk.now())
    stories = recent_stories(desk, days=3)
    chosen = [story for story in stories if story.chosen_at and story.chosen_at >= today]
    if not chosen:
        yield "No story has been chosen today.\n"
    for story in chosen[:most]:
        yield f"{story.title}  ({story.id[:8]}, score {story.composite:.2f})"
        yield from (f"  Flagged: {message}" for message in _flagged(desk, story))
        newest = newest_wordings(desk, [story.id])
        ids = (newest.get(id_, id_) for id_ in story.facts)
        facts = [f for f in desk.get_many(Fact, ids).values() if f.role != "headline"]
        # A lead is on record both alone and with the sentences that lean on it.
        fullest = {(fact.snapshot, fact.start): fact for fact in facts}
        yield from (f"  - {credited(fact)}" for fact in list(fullest.values())[:_KEY_FACTS])
        yield f"  {story.urls[0]}\n"
    waiting = [story for story in stories if story.decision == "waiting"]
    misses = [story for story in stories if story.decision == "dropped" and story.at >= today]
    if rest := (waiting or misses)[: max(0, most - len(chosen))]:
        yield "Next in line:" if waiting else "Nearest misses:"
    for story in rest:
        yield f"  {story.title}  ({story.id[:8]}, score {story.composite:.2f})"
        yield f"    {story.urls[0] if waiting else story.reason}"


def credited(fact: Fact, old: Container[str] = ()) -> str:
    remarks = fact.speaker, fact.publisher, "since reworded" * (fact.id in old)
    return f"“{fact.line}” ({', '.join(filter(None, remarks))})"


def _flagged(desk: Desk, story: Story) -> list[str]:
    """A digest's flags may be on another story's page."""
    drafts = desk.find(Draft, story=story.id)
    flags = desk.find(Flag, draft=[story.id, *(draft.id for draft in drafts)])
    own = {story.id, *story.facts, *(f.snapshot for f in desk.find(Fact, story=story.id))}
    return list(dict.fromkeys(f.message for f in flags if f.subject.partition("/")[0] in own))


def _story_at(desk: Desk, typed: str) -> Story:
    if not (url := web_link(typed_address(typed))):
        raise DeskError(f"{typed!r} is neither a web address nor an id")
    address = clean_url(url)
    chosen = desk.latest(Story, url=address, decision="chosen")
    if story := chosen or desk.latest(Story, url=address):
        return story
    origins = {item.origin for item in desk.find(Item, url=address)}
    if origins == {"request"}:
        raise DeskError(f"{url} was asked for and gave no post; `byline draft` says why")
    if origins or desk.count(Duplicate, url=address):
        raise DeskError(f"{url} was seen but is not judged yet; `byline collect` judges it")
    raise DeskError(
        f"no source listed {url} while it was under 72 hours old; "
        "`byline draft` writes about any page"
    )


def _survivor(desk: Desk, story: Story) -> Story:
    while story.joined and (joined := desk.get(Story, story.joined)):
        story = joined
    return story
