import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from byline.fit.markdown import escape, inert_title, link, one_line, slugify
from tests.blog.awkward import PIECES

texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=10).map("".join)
seeded = settings(derandomize=True, max_examples=200, deadline=None)
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@seeded
@given(texts)
def test_escaped_text_renders_as_one_paragraph_of_itself(text):
    escaped = escape(text)
    assert not re.search("[{}<>]", escaped)
    if escaped:
        _, inline, _ = MARKDOWN.parse(escaped)
        assert [(part.type, part.content) for part in inline.children] == [("text", one_line(text))]


@seeded
@given(texts, texts)
def test_link_is_one_link_whatever_its_label_and_address(label, path):
    markdown = link(f"A{label}", f"https://example.org/{path}")
    assert not re.search("[{}<>]", markdown)
    _, inline, _ = MARKDOWN.parse(markdown)
    assert [part.type for part in inline.children] == ["link_open", "text", "link_close"]


@seeded
@given(texts)
def test_title_reads_the_same_whether_a_theme_escapes_it_or_not(text):
    title = inert_title(text)
    assert html.unescape(title) == title
    assert not re.search(r"""[<>{}"']|\]\(""", title)


@seeded
@given(texts)
def test_slug_is_a_short_file_name_on_every_system(text):
    slug = slugify(text)
    assert len(slug.encode()) <= 60
    assert not re.search(r"[^-a-z0-9\x80-\U0010ffff]|\s", slug)


def test_ordinary_prose_stays_readable_in_the_file():
    prose = "Tern-2 costs $3.50 (per token), Ostrel & Co said: it's 30% less."
    assert escape(prose) == prose


def test_address_that_is_not_on_the_web_is_no_link():
    assert link("Ostrel", "javascript:alert(1)") == "Ostrel"


def test_title_keeps_its_look():
    assert inert_title('R&D on "Tern\'s" <b>') == "R&D on “Tern’s” ＜b＞"


@pytest.mark.parametrize(
    ("title", "slug"),
    [
        ("Café Ostrel’s TRN-5.2!", "cafe-ostrels-trn-5-2"),
        ("新模型发布：更快", "新模型发布-更快"),
        ("إطلاق نموذج جديد", "إطلاق-نموذج-جديد"),
        ("🚀 Lift-off ❤️", "lift-off"),
        ("🚀", ""),
        ("word " * 30, "-".join(["word"] * 12)),
    ],
)
def test_slug_keeps_the_letters_of_any_script(title, slug):
    assert slugify(title) == slug
