import re

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from byline.config.settings import Settings
from byline.config.social import BlueskySettings, LinkedInSettings, MastodonSettings, TextSettings
from byline.fit.lengths import MASTODON_LIMITS, fits_bluesky, fits_mastodon
from byline.fit.linkedin import escape
from byline.fit.marks import JOINER, address, hashtag, inert, live
from byline.fit.renditions import fit
from byline.fit.social import DoesNotFit
from byline.records.chosen import Fact
from byline.records.published import Limits
from byline.records.written import Draft, Link, Sentence

OUTLETS = {
    "linkedin": LinkedInSettings(),
    "text": TextSettings(),
    "mastodon": MastodonSettings(url="https://social.example"),
    "bluesky": BlueskySettings(handle="ada.test"),
}
URLS = {"Tern": "https://tern.example/a_(b)?c=d#e", "Auk": "https://auk.example/" + "x" * 90}
FAMILY = "👩\u200d👩\u200d👧\u200d👦"
PIECES = ["speech", "模型", FAMILY, "e\u0301", "@ada", "@ada@social.example", "#1", "#tag", "＃tag"]
PIECES += ["https://evil.example", "evil.example", "(a)", "[b]{c}", "\\", "*_~|<>", "w" * 60]
WORDS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=25).map(" ".join)
AWKWARD = st.lists(st.sampled_from([*PIECES, *"#@:/. \n\x00a1"]) | st.text(max_size=2)).map("".join)


def draft_of(*quotes, shape="post", extra=(), **changes):
    """Each quote is (publisher, text), and each publisher has its own story."""
    facts = [Fact(who, "s", n, 0, text, URLS[who], who, "") for n, (who, text) in enumerate(quotes)]
    section = "tldr" if shape == "digest" else ""
    sentences = [
        Sentence("quote", f.quote, (f.id,), f.publisher, section, f.story if section else "")
        for f in facts
    ]
    links = tuple(Link(url, "A title", who, who) for who, url in URLS.items())
    headline = changes.pop("headline", Sentence("template", "What I read"))
    draft = Draft(shape, (), headline, (*sentences, *extra), links, (), "quotes", **changes)
    return draft, {fact.id: fact for fact in facts}


def fitted(kind, *quotes, limits=None, **changes):
    return fit(*draft_of(*quotes, **changes), OUTLETS[kind], Settings(), limits)


def is_within_limit(kind, text):
    if kind == "mastodon":
        return len(regex.findall(r"\X", re.sub(r"https?://\S+", "x" * 23, text))) <= 500
    if kind == "bluesky":
        return len(regex.findall(r"\X", text)) <= 300 and len(text.encode()) <= 3000
    return len(escape(text).encode("utf-16-le")) <= 6000


@pytest.mark.parametrize("kind", ["linkedin", "mastodon", "bluesky"])
@given(
    st.lists(st.tuples(st.sampled_from(list(URLS)), WORDS), max_size=7),
    st.sampled_from(["post", "digest"]),
)
def test_every_part_fits_and_holds_whole_attributed_inert_quotes(kind, quotes, shape):
    quotes = [("Tern", "It happened."), *((who, f"{n} {t}") for n, (who, t) in enumerate(quotes))]
    rendition = fitted(kind, *quotes, shape=shape, tags=("web-notes",), disclosure="By a model.")
    publishers, cited = {text: who for who, text in quotes}, set()
    for part in rendition.parts:
        assert is_within_limit(kind, part)
        speaker = None
        for lead_in, quote in re.findall("^(.*)“(.*)”$", part.replace(JOINER, ""), re.M):
            speaker = next((who for who in URLS if who in lead_in), speaker)
            assert publishers[quote] == speaker
            cited.add(address(URLS[speaker]))
        assert part.count("“") == part.count("”") and not re.search(r"@\w|＃\w", part)
    marks = {mark.value for part in rendition.parts for mark in live(part)}
    assert (
        cited
        and marks - {"WebNotes"} | ({rendition.card.url} if rendition.card else set()) == cited
    )
    assert "By a model." in rendition.parts[-1]


@given(AWKWARD)
def test_source_text_never_becomes_a_link_tag_or_mention(text):
    safe = inert(text, bare_domains=True)
    assert not live(safe) and not re.search(r"[@#＃]\w|://|\n|\w\.[a-z]{2}", safe)
    assert not re.search("#", re.sub(r"\\.", "", escape(safe)))


@given(AWKWARD)
def test_linkedin_reads_back_exactly_what_was_escaped(text):
    escaped = escape(text)
    assert re.sub(r"\\(.)", r"\1", escaped) == text
    assert not re.search(r"[\\|{}@\[\]()<>*_~]|#(?!\w)", re.sub(r"\\.", " ", escaped))


@given(AWKWARD)
def test_an_address_is_one_link_whatever_it_holds(path):
    link = address(f"https://tern.example/{path}")
    assert [mark.value for mark in live(f"See {link} now")] == [link]


def test_ordinary_text_is_left_alone():
    text = "Tern-4.5 costs $1.50 (in the U.S.), and C# is next #️⃣."
    assert inert(text, bare_domains=True) == text


def test_only_a_line_of_tags_stays_live_on_linkedin():
    assert (
        escape("The #1 model (so far)\n\n#AI #हिन्दी") == "The \\#1 model \\(so far\\)\n\n#AI #हिन्दी"
    )


def test_tags_become_one_word_or_are_left_out():
    tags = ["#ai", "learning-log", "हिन्दी", "C++", "2031", ""]
    assert [hashtag(tag) for tag in tags] == ["#ai", "#LearningLog", "#हिन्दी", "", "", ""]


def test_each_outlet_counts_in_its_own_way():
    assert fits_bluesky("e\u0301" * 300) and not fits_bluesky("e" * 301)
    assert not fits_bluesky(FAMILY * 121)
    assert fits_mastodon(f"{FAMILY * 476} {URLS['Auk']}", MASTODON_LIMITS)
    assert not fits_mastodon(f"{'e' * 477} https://a.example", MASTODON_LIMITS)


def test_mastodon_drops_what_its_instance_has_no_room_for():
    quotes = [("Tern", letter * 200) for letter in "abc"]
    assert fitted("mastodon", *quotes).parts[0].count("“") == 2
    assert fitted("mastodon", *quotes, limits=Limits(1000, 23)).parts[0].count("“") == 3


def test_bluesky_threads_and_names_the_source_in_every_part():
    rendition = fitted("bluesky", *[("Tern", letter * 200) for letter in "abc"])
    assert len(rendition.parts) == 3 and all("Tern" in part for part in rendition.parts)
    assert rendition.card.publisher == "Tern"


def test_a_digest_thread_gives_each_story_its_own_part():
    quotes = ("Tern", "It happened."), ("Auk", "So did this.")
    parts = fitted("mastodon", *quotes, shape="digest").parts
    assert [live(part)[0].value for part in parts] == [address(url) for url in URLS.values()]
    assert len(fitted("linkedin", *quotes, shape="digest").parts) == 1


def test_a_link_with_no_room_beside_its_story_never_heads_the_next():
    parts = fitted("bluesky", ("Tern", "a" * 280), ("Auk", "So did this."), shape="digest").parts
    (linked,) = (part for part in parts if "tern.example" in part)
    assert "So did this." not in linked and "So did this." in parts[-1]


def test_a_headline_with_two_sides_is_always_told():
    headline = Sentence("template", "Petrel sells well, but its maker is losing money")
    (part,) = fitted("mastodon", ("Tern", "Sales rose."), headline=headline).parts
    assert part.startswith(headline.text) and "Sales rose." in part


def test_the_headline_stands_in_for_an_opening_that_is_too_long():
    headline = Sentence("template", "Petrel is out")
    (part,) = fitted("bluesky", ("Tern", "a" * 300), ("Tern", "Short."), headline=headline).parts
    assert part.startswith("Petrel is out") and "aaa" not in part


def test_a_draft_with_no_sentence_that_fits_is_refused():
    with pytest.raises(DoesNotFit):
        fitted("bluesky", ("Tern", "a" * 300), extra=[Sentence("take", "Neat.")])


@pytest.mark.parametrize("kind", OUTLETS)
def test_a_take_is_labelled_and_verse_stays_on_blogs(kind):
    extra = [Sentence("take", "Neat."), Sentence("verse", "O fair\nmodel", section="take")]
    (part,) = fitted(kind, ("Tern", "It happened."), extra=extra).parts
    assert "My take: Neat." in part and "fair" not in part
