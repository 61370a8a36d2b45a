from datetime import timedelta

import pytest

from byline.collect.recheck import recheck
from byline.collect.seeds import requested_item, seed_items
from byline.collect.snapshots import save_pages
from byline.errors import FetchError
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.records.published import Delivery, Flag, Offer, Receipt
from byline.records.written import Draft, Sentence
from byline.report import Report
from tests.conftest import NOW
from tests.fakes.gathering import fetcher_for, poll
from tests.fakes.web import LOOPBACK, PARAGRAPHS, article, entry, paragraphs, rss, source

DAY = timedelta(days=1)
PAYWALL = article(texts=["Subscribe today to continue reading. Already a subscriber? Sign in."])
UPDATES = (
    "A second lagoon was approved today by the county council, which will lend nine million "
    "pounds towards digging it before next autumn.",
    "Ferries will pause on Friday while divers replace worn seals inside three northern gates, "
    "and a bus runs along the coast road instead.",
)


def save(desk, item):
    with fetcher_for(desk) as fetcher:
        return save_pages(desk, fetcher, [item])[item.id]


@pytest.fixture
def listed(site, make_desk):
    """listed(...) returns a desk, and the item that its one feed lists for /tide."""

    def make(content="", feed_host="127.0.0.1", path="/tide"):
        feed = site.put("/feed", rss(entry("Tides", site.origin + path, NOW, content=content)))
        desk = make_desk(LOOPBACK + source(feed.replace("127.0.0.1", feed_host), name="Feed"))
        return desk, poll(desk)[0]

    return make


def test_a_snapshot_holds_the_raw_page_and_its_text(site, listed):
    site.put("/tide", page := article(texts=[*PARAGRAPHS, "<h2>Next steps</h2>", UPDATES[0]]))
    desk, item = listed(feed_host="links.test")
    snapshot = save(desk, item)
    text = desk.snapshots.text(snapshot.text)
    assert desk.snapshots.get(snapshot.raw) == page.encode()
    assert text.split("\n")[:4] == ["Tidal battery opens", *PARAGRAPHS]
    assert snapshot.publisher == "The Elwin Courier"
    heading = list(snapshot.passages(text))[3]
    assert heading == ("heading", text.index("Next steps"), "Next steps")


@pytest.mark.parametrize("page", [article(), PAYWALL])
def test_a_page_is_asked_for_once_whether_or_not_it_had_text(site, listed, page):
    site.put("/tide", page)
    desk, item = listed()
    save(desk, item), save(desk, item)
    assert site.asked().count("/tide") == 1


def test_a_page_that_failed_is_tried_again_later(site, listed):
    site.put("/tide", status=500)
    desk, item = listed()
    assert "HTTP 500" in str(save(desk, item))
    site.put("/tide", article())
    desk.clock += timedelta(hours=1)
    assert isinstance(save(desk, item), Snapshot)


def test_a_page_is_saved_again_only_when_its_text_changed(site, make_desk):
    desk = make_desk(LOOPBACK)
    item = requested_item(desk, site.origin + "/tide")
    for page in (article(), article(head="<script>ad()</script>"), article(texts=UPDATES)):
        site.put("/tide", page)
        save(desk, item)
    assert desk.count(Snapshot) == 2
    assert len(list(desk.path.glob("snapshots/*/*/*"))) == 4


@pytest.mark.parametrize("answer", [{"status": 403}, {"body": PAYWALL}])
def test_a_feeds_full_text_serves_when_the_page_cannot_be_had(site, listed, answer):
    site.put("/tide", **answer)
    desk, item = listed(content=paragraphs())
    snapshot = save(desk, item)
    assert snapshot.from_feed
    assert desk.snapshots.text(snapshot.text).split("\n") == ["Tides", *PARAGRAPHS]


@pytest.mark.parametrize(("status", "host"), [(403, "links.test"), (410, "127.0.0.1")])
def test_but_not_an_aggregators_text_nor_that_of_a_withdrawn_page(site, listed, status, host):
    site.put("/tide", status=status)
    assert isinstance(save(*listed(content=paragraphs(), feed_host=host)), FetchError)


def test_nor_the_text_of_a_feed_that_only_ever_links_to_one_other_site(site, make_desk):
    entries = [entry(f"Tides {n}", f"{site.origin}/{n}", NOW, content=paragraphs()) for n in "abc"]
    feed = site.put("/feed", rss(*entries)).replace("127.0.0.1", "links.test")
    desk = make_desk(LOOPBACK + source(feed))
    assert isinstance(save(desk, poll(desk)[0]), FetchError)


def test_one_entry_of_a_shared_page_is_read_from_the_feed(site, listed):
    site.put("/changes", article(texts=UPDATES))
    assert save(*listed(content=paragraphs(), path="/changes#v2-1")).from_feed


def test_a_front_page_is_not_taken_for_the_article_that_redirects_to_it(site, listed):
    site.put("/tide", status=301, Location=site.put("/", article()))
    assert "home page" in str(save(*listed()))


def test_new_passages_of_a_watched_page_form_an_item(site, make_desk):
    desk = make_desk(LOOPBACK + source(site.origin + "/log", "watch"))

    def look(*texts):
        site.put("/log", article("Harbour log", texts))
        desk.clock += DAY
        return poll(desk)

    assert look(*PARAGRAPHS) == look(*PARAGRAPHS) == []
    (first,) = look(UPDATES[0], *PARAGRAPHS)
    assert (first.published, first.summary) == (desk.clock, UPDATES[0])
    assert desk.snapshots.text(save(desk, first).text) == f"Harbour log\n{UPDATES[0]}"
    desk.cache.clear()
    assert look(UPDATES[0].replace("autumn", "winter"), *PARAGRAPHS) == []
    (second,) = look(UPDATES[1], *PARAGRAPHS)
    assert second.clean_url != first.clean_url
    assert look(*UPDATES, *PARAGRAPHS) == []


def test_seeds_are_used_once_and_a_days_worth_a_day(site, make_desk):
    desk = make_desk(LOOPBACK + "".join(source(f"{site.origin}/Tide_{n}", "seed") for n in "abc"))
    assert poll(desk) == site.visits == []
    for titles in (["Tide a", "Tide b"], ["Tide c"], []):
        assert [item.title for item in seed_items(desk)] == titles
        assert [item.title for item in seed_items(desk)] == titles
        desk.clock += 100 * DAY


@pytest.fixture
def published(site, listed):
    """A desk with a post out that quotes the second paragraph of /tide."""
    site.put("/tide", article())
    desk, item = listed()
    snapshot, quote = save(desk, item), PARAGRAPHS[1]
    start = desk.snapshots.text(snapshot.text).index(quote)
    fact = Fact("s", snapshot.id, start, start + len(quote), quote, item.url, "Courier", "Tides")
    sentence = Sentence("quote", quote, (fact.id,))
    draft = Draft("post", ("s",), sentence, (sentence,), (), (), "quotes")
    desk.append(fact, draft, Receipt("intent", draft.id, "blog", Delivery("", ())))
    desk.append(Offer(draft.id, (), "done"))
    site.visits.clear()
    return desk


def flags_after(desk, wait):
    desk.clock += wait
    with fetcher_for(desk) as fetcher:
        recheck(desk, fetcher, Report(quiet=True))
    return [flag.message for flag in desk.find(Flag)]


def test_cited_pages_are_rechecked_daily_for_a_week(site, published):
    written = published.appended
    for _ in range(24):
        assert flags_after(published, DAY / 2) == []
    assert site.asked() == ["/tide"] * 7
    assert published.appended == written


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"body": article().replace("120", "12.0")}, "no longer says"),
        ({"body": article(texts=["Nothing is here."])}, "no longer shows the article"),
        ({"body": article(texts=[*PARAGRAPHS, "Update: The plan was withdrawn."])}, "has the note"),
        ({"status": 404}, "has gone"),
        ({"status": 410}, "withdrawn"),
    ],
)
def test_a_quote_that_changed_or_went_is_flagged_once(site, published, answer, words):
    site.put("/tide", **answer)
    (message,) = flags_after(published, DAY)
    assert words in message
    assert (PARAGRAPHS[1] in message) == (words == "no longer says")
    written = published.appended
    flags_after(published, DAY)
    assert published.appended == written


@pytest.mark.parametrize(
    "answer",
    [
        {"body": article("Another headline", [*PARAGRAPHS, *UPDATES])},
        {"body": f"<html><body><aside>{PARAGRAPHS[1]}</aside>{paragraphs(UPDATES * 2)}"},
        {"body": "<html><body><div id='app'></div></body></html>"},
        {"body": PAYWALL},
        {"status": 503},
    ],
    ids=["other edits", "moved", "needs scripts", "paywall", "down"],
)
def test_no_flag_without_evidence_against_the_quote(site, published, answer):
    site.put("/tide", **answer)
    assert flags_after(published, DAY) == []
    assert site.asked() == ["/tide"]
