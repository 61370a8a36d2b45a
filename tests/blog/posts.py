"""Invented drafts in each shape, and a short way to send one."""

from byline.fit.blog import fit_blog
from byline.publish.outlets.blog import Blog
from byline.records.chosen import Fact
from byline.records.published import Intent
from byline.records.written import Link, Sentence, Turn
from tests.fakes.drafts import add_draft, add_story

VERSE = "O gentle tern, {{ fly }} home,\n- the morning is not thine.\n\nFarewell, sweet sea!"


def add_digest(desk):
    sentences, links = [], []
    for name, publisher in (("Skua", "The Daily Tern"), ("Fulmar", "Harbour Wire")):
        story, (headline, *facts) = add_story(desk, name, publisher=publisher)
        links.append(Link(headline.url, story.title, publisher, story.id))
        for section, fact in zip(("tldr", "learned", "learned"), facts, strict=True):
            sentences.append(
                Sentence("quote", fact.quote, (fact.id,), publisher, section, story.id)
            )
    return add_draft(
        desk,
        "Digest",
        shape="digest",
        headline=Sentence("template", "What I read on 4 March"),
        sentences=(*sentences, Sentence("verse", VERSE, section="take")),
        links=tuple(links),
        tags=("agent", "learning-log"),
    )


def add_discussion(desk):
    _, (_, first, second, _) = add_story(desk, "Gannet")
    return add_draft(
        desk,
        "Gannet",
        shape="discussion",
        headline=Sentence("template", "Statler and Waldorf on Gannet"),
        sentences=(
            Sentence("claim", "Gannet runs on a phone.", (first.id, second.id)),
            Sentence("take", "That seems optimistic.", turn=1),
        ),
        turns=(Turn("Statler", "attic", "tern:1b"), Turn("Waldorf", "cellar", "tern:3b")),
    )


def fitted(desk, draft):
    facts = desk.get_many(Fact, draft.cited())
    return fit_blog(draft, facts, desk.settings.outlets["blog"], desk.settings.zone)


def blog_of(desk):
    return Blog(desk, "blog", desk.settings.outlets["blog"])


def intent_for(desk, draft):
    return Intent(draft.id, "blog", fitted(desk, draft), draft.clean_urls, {})
