import re

import pytest
import yaml

from byline.fit.blog import POST_NAME, VERSE_LABEL
from byline.records.written import Sentence
from tests.blog.posts import add_digest, add_discussion, fitted
from tests.fakes.drafts import add_draft


@pytest.fixture
def desk(make_desk):
    return make_desk('timezone = "America/Los_Angeles"\n[outlets.blog]\nkind = "jekyll"')


def parts_of(rendition):
    _, front, body = rendition.parts[0].split("---\n", 2)
    return yaml.safe_load(front), body


def test_post_is_dated_in_the_desks_zone(desk):
    rendition = fitted(desk, add_draft(desk, tags=("speech",)))
    front, _ = parts_of(rendition)
    assert rendition.filename.startswith("2031-03-03-norvane-labs-releases-petrel-")
    assert front["date"] == "2031-03-03T22:00:00-08:00"
    assert (front["layout"], front["tags"]) == ("post", ["speech"])


def test_quoted_headline_is_credited_to_its_publisher(desk):
    front, _ = parts_of(fitted(desk, add_draft(desk)))
    assert front["title"] == "The Daily Tern: “Norvane Labs releases Petrel”"


def test_every_sentence_has_a_footnote_with_its_quote_and_source(desk):
    draft = add_draft(desk)
    _, body = parts_of(fitted(desk, draft))
    notes = dict(re.findall(r"^(\[\^.*?\]): (.*)$", body, re.MULTILINE))
    assert len(notes) == 4
    for sentence in draft.sentences:
        mark = re.search(re.escape(sentence.text) + r"”(\[.*?\])", body)[1]
        assert notes[mark] == f"“{sentence.text}” — [The Daily Tern]({draft.links[0].url})"


def test_take_is_set_apart_and_the_disclosure_follows(desk):
    take = Sentence("take", "Worth a look.")
    draft = add_draft(desk, sentences=(take,), disclosure="Drafted by a model.")
    assert re.search(r"(?s)## My take\n\nWorth a look\..*a model", fitted(desk, draft).parts[0])


def test_digest_has_its_four_sections_and_labels_its_verse(desk):
    _, body = parts_of(fitted(desk, add_digest(desk)))
    headings = re.findall("^## (.*)", body, re.MULTILINE)
    assert headings == ["TL;DR", "What I read", "What I learned", "My take"]
    assert body.index("My take") < body.index(VERSE_LABEL) < body.index("> O gentle tern")


def test_transcript_records_where_each_turn_ran(desk):
    front, body = parts_of(fitted(desk, add_discussion(desk)))
    assert front["turns"][1] == {"persona": "Waldorf", "machine": "cellar", "model": "tern:3b"}
    assert "**Waldorf:** That seems optimistic." in body


@pytest.mark.parametrize("title", ["🚀", "新模型发布", "نموذج جديد", "../../CON", "a" * 500])
def test_any_title_gives_a_post_of_its_own(desk, title):
    drafts = (add_draft(desk, name, headline=Sentence("template", title)) for name in "AB")
    names = {fitted(desk, draft).filename for draft in drafts}
    assert len(names) == 2
    assert all(re.fullmatch(POST_NAME, name) and len(name.encode()) < 90 for name in names)


def test_a_post_that_opens_with_its_headline_does_not_repeat_it_under_the_title(desk):
    plain = add_draft(desk)
    front, body = parts_of(
        fitted(desk, add_draft(desk, sentences=(plain.headline, *plain.sentences)))
    )
    opening = f"From The Daily Tern: “{plain.sentences[0].text}”"
    assert (front["description"], body.strip().partition("[^")[0]) == (opening, opening)
