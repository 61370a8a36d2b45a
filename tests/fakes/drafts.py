"""An invented story, saved on a desk as the collector and the writer would save it."""

from byline.records.base import content_id
from byline.records.chosen import Fact, Story
from byline.records.gathered import Item, Snapshot
from byline.records.written import Audit, Draft, Link, Sentence, SentenceAudit

QUOTES = (
    "Norvane Labs released {name}, a speech model that runs on a phone.",
    "{name} transcribes 41 languages and needs 300 MB of memory.",
    "The weights of {name} are available under the Apache 2.0 licence.",
)
LIMIT = "Petrel’s speech model isn’t available on any phone sold before 2029."


def page_about(name, quotes=QUOTES):
    """Returns its lines, the headline first, and its markup."""
    lines = [f"Norvane Labs releases {name}", *(quote.replace("{name}", name) for quote in quotes)]
    return lines, "".join(f"<p>{line}</p>" for line in lines).encode()


def add_story(desk, name="Petrel", quotes=QUOTES, publisher="The Daily Tern", url="", **changes):
    """Returns the chosen story and its facts, the headline first."""
    url = url or f"https://tern.example/{content_id(name)}"
    lines, raw = page_about(name, quotes)
    title, text = lines[0], "\n".join(lines)
    hashes = desk.snapshots.put(raw), desk.snapshots.put(text.encode())
    snapshot = Snapshot(content_id(url, hashes[1]), url, url, title, publisher, *hashes)
    story_id, facts = content_id(url), []
    for line, role in zip(lines, ["headline", "lead", *["detail"] * len(lines)], strict=False):
        span = text.index(line), text.index(line) + len(line)
        facts.append(Fact(story_id, snapshot.id, *span, line, url, publisher, title, role))
    story = Story(
        id=story_id,
        title=title,
        items=(),
        urls=(url,),
        clean_urls=(url,),
        scores={},
        composite=0.8,
        decision="chosen",
        reason="leads the day",
        facts=tuple(fact.id for fact in facts),
        chosen_at=desk.now(),
        **changes,
    )
    desk.append(snapshot, *facts, story)
    return story, facts


def add_draft(desk, name="Petrel", quotes=QUOTES, url="", **changes):
    """Returns a saved draft of quotes with a clean audit."""
    story, facts = add_story(desk, name, quotes, url=url)
    headline, *body = (Sentence("quote", f.quote, (f.id,), f.publisher) for f in facts)
    fields = {
        "shape": "post",
        "stories": (story.id,),
        "headline": headline,
        "sentences": tuple(body),
        "links": (Link(story.urls[0], story.title, facts[0].publisher, story.id),),
        "clean_urls": story.clean_urls,
        "engine": "quotes",
    }
    draft = Draft(**fields | changes)
    passed = SentenceAudit(True)
    desk.append(Audit(draft.id, passed, (passed,) * len(draft.sentences), ("rules",)), draft)
    return desk.get(Draft, draft.id)


def leaving_out(desk, sentence):
    """A draft whose page goes on to say that."""
    whole = add_draft(desk, quotes=(*QUOTES, sentence))
    return add_draft(desk, quotes=(*QUOTES, sentence), sentences=whole.sentences[:-1])


def item(number, title="A title"):
    url = f"https://tern.example/{number}"
    return Item(str(number), url, url, title, "Tern", "https://tern.example/feed")
