import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byline.errors import FetchError
from byline.web.feeds import NotAFeed, read_feed
from tests.conftest import NOW
from tests.fakes.web import article, entry, rss

URL = "https://courier.example/feed"
RSS = rss(entry("Café opens", "/cafe", NOW, "<p>It has <b>12</b> tables.</p>", guid="1"))
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>C</title><entry><title>Café opens</title>
<link href="https://courier.example/cafe"/><updated>2031-03-04T07:00:00+01:00</updated>
<summary>It has 12 tables.</summary></entry></feed>"""
JSON_FEED = json.dumps(
    {
        "version": "https://jsonfeed.org/version/1.1",
        "items": [
            {
                "id": 1,
                "url": "https://courier.example/cafe",
                "title": "Café opens",
                "date_published": "2031-03-04T06:00:00Z",
                "content_text": "It has 12 tables.",
            }
        ],
    }
)


def only(*fields, **named):
    (found,) = read_feed(rss(entry(*fields, **named)).encode(), URL).entries
    return found


@pytest.mark.parametrize(
    "body",
    [
        RSS.encode(),
        RSS.encode("utf-8-sig"),
        ("\r\n  " + RSS).encode(),
        RSS.replace("utf-8", "utf-16").encode("utf-16"),
        RSS.replace("utf-8", "ISO-8859-1").encode("latin-1"),
        ATOM.encode(),
        JSON_FEED.encode(),
        JSON_FEED.encode("utf-8-sig"),
    ],
    ids=["rss", "bom", "blank", "utf16", "latin1", "atom", "json", "json-bom"],
)
def test_every_dialect_and_encoding_gives_the_same_entry(body):
    (found,) = read_feed(body, URL).entries
    assert (found.title, found.url) == ("Café opens", "https://courier.example/cafe")
    assert (found.published, found.summary) == (NOW, "It has 12 tables.")


@pytest.mark.parametrize(
    ("date", "moment"),
    [
        ("Tue, 04 Mar 2031 08:28:28", "08:28:28"),
        ("2031-03-04 08:28:28", "08:28:28"),
        ("Tue, 04 Mar 2031 08:28:28 GMT+7", "01:28:28"),
        ("Tue, 04 Mar 2031 08:28:28 UTC-05:30", "13:58:28"),
        ("Tue, 04 Mar 2031 08:28:28 PM", "20:28:28"),
        ("Tue, 04 Mar 2031 08:28:28 PM GMT+7", "13:28:28"),
        ("March 4, 2031 12:05am", "00:05:00"),
        ("Tue, 04 Mar 2031 08:28:28 EST", "13:28:28"),
        ("Tue, 04 Mar 2031 08:28:28 +01:00", "07:28:28"),
        ("2031-03-04 08:28:28 +01:00", "07:28:28"),
        ("04.03.2031 08:28", "08:28:00"),
    ],
)
def test_dates_as_feeds_really_write_them(date, moment):
    assert only("T", "/a", date).published.isoformat() == f"2031-03-04T{moment}+00:00"


@pytest.mark.parametrize("date", ["whenever", "04/03/2031 08:28", "Fri, 03/06/2020 - 10:00"])
def test_a_date_that_is_none_or_could_be_two_leaves_the_entry_undated(date):
    assert only("T", "/a", date).published is None


@pytest.mark.parametrize("date", ["24/03/2031", "3/24/2031"])
def test_a_date_with_slashes_that_can_be_only_one_day(date):
    assert only("T", "/a", date).published.date().isoformat() == "2031-03-24"


def with_a_sound_entry_after(title):
    return (
        b'<?xml version="1.0" encoding="utf-8"?><rss version="2.0"><channel><item><title>%s</title>'
        b"<link>/a</link></item><item><title>Q&amp;A: errors &lt;5%%</title>"
        b"<link>/b?id=7&amp;p=2</link><description><![CDATA[R&amp;D]]></description></item>"
        b"</channel></rss>" % title
    )


@pytest.mark.parametrize(
    ("slip", "title"),
    [
        (b"B&Q buys Brel & Sons", "B&Q buys Brel & Sons"),
        (b"Brel&rsquo;s&nbsp;firm", "Brel’s firm"),
        (b"Brel &unknown; firm", "Brel &unknown; firm"),
        (b"Brel\x08 firm", "Brel firm"),
        (b"Caf\xe9 opens", "Caf\ufffd opens"),
        (b"Errors <5% or < 6%", "Errors <5% or < 6%"),
        (b"Brel<br>buys <b>Q&amp;A</b> firm", "Brel buys Q&A firm"),
    ],
)
def test_a_slip_in_the_xml_changes_nothing_that_the_feed_says(slip, title):
    first, second = read_feed(with_a_sound_entry_after(slip), URL).entries
    assert (first.title, first.url) == (title, "https://courier.example/a")
    assert (second.title, second.summary) == ("Q&A: errors <5%", "R&D")
    assert second.url.endswith("/b?id=7&p=2")


@given(st.text(st.sampled_from("&<>;# a5é\x08"), max_size=12))
def test_no_stray_mark_in_one_title_alters_the_next(title):
    last = read_feed(with_a_sound_entry_after(title.encode()), URL).entries[-1]
    assert last.title == "Q&A: errors <5%"


def test_an_atom_title_in_xhtml():
    title = '<title type="xhtml"><div xmlns="urn:x">Café <em>opens</em></div></title>'
    feed = read_feed(ATOM.replace("<title>Café opens</title>", title).encode())
    assert feed.entries[0].title == "Café opens"


@pytest.mark.parametrize(
    "summary",
    ['&lt;p&gt;Hello.&lt;/p&gt;<img src="a"/>', "&lt;embed src='a'&gt;Hello.", "Hello."],
)
def test_markup_of_any_mix_stays_out_of_a_summary(summary):
    fields = f"<!-- <title> --><title>Real</title><description>{summary}</description>"
    (found,) = read_feed(f"<rss><channel><item>{fields}</item></channel></rss>".encode()).entries
    assert found.title == "Real" and "Hello." in found.summary and "<" not in found.summary


def test_damaged_json_is_not_blamed_on_xml():
    with pytest.raises(FetchError, match=r"JSON is damaged .* line 1 column"):
        read_feed(JSON_FEED[:-2].encode())


@pytest.mark.parametrize(
    ("given_", "shown"),
    [
        ("潮汐电池 افتتاح 👩‍🔬", "潮汐电池 افتتاح 👩‍🔬"),
        ("<em>Tides</em> &amp; times&#8217;s\n end", "Tides & times’s end"),
        ("Why vector<bool> is odd when a < b", "Why vector<bool> is odd when a < b"),
        ("Red&#27;[31m\u202e alert", "Red[31m alert"),
        ("It took 10<sup>25</sup> steps, <del>not</del> days", "It took 10^25 steps, days"),
        ("Write to ana@courier.example", "Write to [redacted]"),
    ],
)
def test_a_title_is_plain_text(given_, shown):
    assert only(given_, "/a").title == shown


@pytest.mark.parametrize("link", ["javascript:alert(1)", "file:///a", "https://me:pw@a.example/"])
def test_a_link_that_is_not_a_web_address_is_no_link(link):
    assert only("T", link).url is None


def test_arxiv_entries_give_the_abstract_and_own_up_to_revisions():
    preamble = "arXiv:3103.01234v2 Announce Type: {} \nAbstract: We study tides."
    new, revised = (only("T", "/a", summary=preamble.format(kind)) for kind in ("new", "replace"))
    assert (new.summary, new.content, new.is_revision) == ("We study tides.",) * 2 + (False,)
    assert revised.is_revision


@pytest.mark.parametrize(
    ("body", "advice"),
    [(article(), "sources add"), ('<?xml version="1.0"?><opml><body/></opml>', "sources import")],
)
def test_a_page_or_a_list_given_as_a_feed_names_the_right_command(body, advice):
    with pytest.raises(NotAFeed, match=advice):
        read_feed(body.encode())


def test_entities_are_neither_expanded_nor_loaded(tmp_path):
    (tmp_path / "secret").write_text("swordfish", encoding="utf-8")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for name in ("e9", "file"):
        body = (
            f'<?xml version="1.0"?><!DOCTYPE rss [<!ENTITY e0 "ha">{laughs}<!ENTITY file SYSTEM '
            f'"{(tmp_path / "secret").as_uri()}">]><rss version="2.0"><channel><item>'
            f"<description>x &{name};</description></item></channel></rss>"
        )
        with suppress(FetchError):
            text = "".join(found.content for found in read_feed(body.encode()).entries)
            assert len(text) < 100
            assert "swordfish" not in text


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)
JSON_FIELDS = ["id", "url", "title", "summary", "content_html", "date_published", "tags"]


@given(
    st.builds(
        lambda at, cut, junk: RSS.encode()[:at] + junk + RSS.encode()[at + cut :],
        st.integers(0, len(RSS)),
        st.integers(0, 40),
        st.binary(max_size=8),
    )
    | st.dictionaries(st.sampled_from(JSON_FIELDS), JSON_VALUES).map(
        lambda item: json.dumps({**json.loads(JSON_FEED), "items": [item]}).encode()
    )
)
def test_a_damaged_feed_gives_entries_or_a_clear_error(body):
    with suppress(FetchError):
        for found in read_feed(body, URL).entries:
            assert found.published is None or found.published.tzinfo
            assert "\n" not in "".join([found.title, found.summary, found.url or "", *found.tags])


@pytest.mark.parametrize("misread_as", ["latin-1", "cp1252"])
def test_a_double_encoded_entry_is_mended(misread_as):
    right = "Norvane’s café — twice the size"
    wrong = right.encode().decode(misread_as)
    fields = f"<title>{wrong}</title><description>&lt;p&gt;{wrong}</description>"
    feed = read_feed(f"<rss><channel><item>{fields}</item></channel></rss>".encode())
    assert [(entry.title, entry.summary) for entry in feed.entries] == [(right, right)]
