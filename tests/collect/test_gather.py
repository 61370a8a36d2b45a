import json
import subprocess
import sys
from datetime import timedelta

import pytest

from byline.collect.listings import MAX_ITEMS_A_POLL
from byline.collect.polling import LONGEST_BACKOFF, backoff
from byline.errors import DeskError, FetchError, Offline
from byline.records.gathered import Duplicate, Item, SourceHealth
from byline.report import Report
from tests.conftest import NOW
from tests.fakes.gathering import poll
from tests.fakes.web import LOOPBACK, PARAGRAPHS, article, entry, rss, source

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
TITLE = "Tidal battery opens at Port Elwin"


@pytest.fixture
def desk(site, make_desk):
    return make_desk(LOOPBACK + source(site.put("/feed", rss()), name="Courier"))


@pytest.fixture
def listing(site, desk):
    """listing(*entries) puts them in the feed, polls, and returns the new items' titles."""

    def show(*entries):
        site.put("/feed", rss(*entries))
        return [item.title for item in poll(desk)]

    return show


def test_an_item_keeps_its_link_as_the_feed_gave_it(site, desk, listing):
    link = f"{site.origin}/tide/?utm_source=rss"
    listing(entry(TITLE, link, NOW - HOUR, "Call +1 415 555 0134 <b>now</b>."))
    (item,) = desk.find(Item)
    assert (item.url, item.source, item.published) == (link, "Courier", NOW - HOUR)
    assert item.summary == "Call [redacted] now."


def test_a_first_run_ignores_the_backlog_and_it_never_comes_back(desk, listing):
    def entries(old_date):
        dates = {"fresh": NOW - 71 * HOUR, "old": old_date, "none": None, "ahead": NOW + 9 * DAY}
        return [entry(name, f"/{name}", date) for name, date in dates.items()]

    assert listing(*entries(NOW - 73 * HOUR)) == ["fresh"]
    assert listing() == []
    desk.clock += 9 * DAY
    assert listing(*entries(desk.clock)) == []


def test_later_entries_with_no_believable_date_are_items_without_one(desk, listing):
    listing()
    listing(entry("none", "/a"), entry("ahead", "/b", NOW + DAY), entry("zone", "/c", NOW + HOUR))
    dates = {item.title: item.published for item in desk.find(Item)}
    assert dates == {"none": None, "ahead": None, "zone": NOW}


@pytest.mark.parametrize(
    "change",
    [
        {"guid": "other"},
        {"link": "/tide?utm_campaign=x", "guid": "other"},
        {"title": "Battery opens after four years", "guid": "other", "summary": ""},
        {"link": "/moved", "guid": "other", "summary": "", "published": NOW + HOUR},
        {"link": "/moved", "title": "Battery opens after four years", "guid": "other"},
        {"link": "/moved", "title": "Battery opens after four years", "summary": ""},
    ],
    ids=["guid", "tracking", "headline", "slug", "all but the text", "all but the guid"],
)
def test_a_changed_entry_is_no_new_item(desk, listing, change):
    fields = {"title": TITLE, "link": "/tide", "published": NOW, "guid": "7"}
    fields["summary"] = PARAGRAPHS[0]
    assert listing(entry(**fields)) == [TITLE]
    desk.cache.clear()
    desk.clock += HOUR
    assert listing(entry(**fields | change)) == []


def test_what_entries_share_does_not_merge_them(listing):
    shared = {"guid": "same", "summary": PARAGRAPHS[0]}
    assert len(listing(*(entry(f"Story {n}", f"/{n}", NOW, **shared) for n in range(10)))) == 10
    daily = [entry("The daily harbour briefing", f"/d{n}", NOW - n * DAY) for n in range(3)]
    assert len(listing(*daily[1:])) + len(listing(*daily)) == 3
    assert len(listing(*(entry(f"v{n}", f"/changes#v{n}", NOW) for n in range(3)))) == 3


def test_an_address_is_remembered_for_sixty_days(desk, listing):
    for days, titles in [(0, [TITLE]), (60, []), (61, [TITLE])]:
        desk.clock = NOW + days * DAY
        assert listing(entry(TITLE, "/tide", desk.clock, guid=str(days))) == titles


def test_one_link_in_two_feeds_is_one_item_and_a_second_listing(site, make_desk):
    link = f"{site.origin}/tide"
    own = site.put("/own", rss(entry(TITLE, link, NOW)), wait=0.05)
    other = site.put("/links", rss(entry("Look", f"{link}?ref=links", NOW, "A long comment.")))
    other = other.replace("127.0.0.1", "links.test")
    desk = make_desk(LOOPBACK + source(other) + source(own))
    (item,) = poll(desk)
    desk.cache.clear()
    assert poll(desk) == []
    assert (item.title, item.source_url) == (TITLE, own)
    assert [(one.item, one.source_url) for one in desk.find(Duplicate)] == [(item.id, other)]


def test_of_a_flood_the_newest_are_taken(site, desk):
    flood = (entry(f"Paper {n}", f"/{n}", NOW - HOUR) for n in range(MAX_ITEMS_A_POLL + 4))
    site.put("/feed", rss(*flood, entry(TITLE, "/tide", NOW)))
    items = poll(desk, report := Report(quiet=True))
    assert (len(items), items[-1].title) == (MAX_ITEMS_A_POLL, TITLE)
    assert "left out 5" in report.notes[0]


def test_a_hundred_thousand_entries_are_refused_on_the_record(site, desk):
    url = site.put("/feed", rss(*(entry("t", f"/{n}") for n in range(100_000))))
    with pytest.raises(FetchError):
        poll(desk)
    assert "over 10,000 entries" in desk.get(SourceHealth, url).error


def test_half_a_character_in_a_json_feed_costs_at_most_its_entry(site, desk):
    fields = {"url": "/a", "id": "1", "title": TITLE, "date_published": NOW.isoformat()}
    items = [{**fields, "url": "/\ud800"}, {**fields, "id": "\ud800", "summary": "\ud800"}]
    site.put("/feed", json.dumps({"version": "https://jsonfeed.org/version/1", "items": items}))
    assert [item.url for item in poll(desk)] == [f"{site.origin}/a"]


def test_an_idle_run_gets_no_body_and_writes_nothing(site, desk, listing):
    listing(entry(TITLE, "/tide", NOW))
    written, site.visits = desk.appended, []
    assert poll(desk) == []
    assert [visit.status for visit in site.visits] == [304]
    assert desk.appended == written


@pytest.mark.parametrize("etag", ['"1"', ""])
def test_an_idle_run_imports_no_parser(site, make_desk, etag):
    desk = make_desk(LOOPBACK + source(site.put("/feed", rss(), ETag=etag)))
    poll(desk)
    script = (
        "import sys, pathlib; from byline.desk.desk import Desk; from byline.report import Report;"
        "from byline.collect import gather, recheck, seeds, snapshots;"
        "desk = Desk(pathlib.Path(sys.argv[1])); fetcher = gather.Fetcher(desk.settings.fetch);"
        "gather.gather(desk, fetcher, Report()); recheck.recheck(desk, fetcher, Report());"
        "fetcher.close(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, desk.path], text=True).split()
    assert "aiohttp" in loaded
    slow = {"trafilatura", "fastfeedparser", "lxml", "numpy", "phonenumbers", "simplemma"}
    assert not slow & set(loaded)


def test_items_that_could_not_be_saved_are_not_hidden_by_their_etag(desk, listing, monkeypatch):
    def refuse(*_):
        raise DeskError("the disk is full")

    with monkeypatch.context() as patch, pytest.raises(DeskError):
        patch.setattr(desk, "append", refuse)
        listing(entry(TITLE, "/tide", NOW))
    assert listing(entry(TITLE, "/tide", NOW)) == [TITLE]


def test_failing_sources_are_records_and_the_rest_go_on(site, make_desk):
    urls = {
        "fine": site.put("/fine", rss(entry(TITLE, "/tide", NOW))),
        "wall": site.put("/wall", status=403),
        "page": site.put("/page", article()),
        "hangs": site.put("/hangs", wait=60),
    }
    sources = "".join(source(url, name=name) for name, url in urls.items())
    desk = make_desk(f"{LOOPBACK}timeout = 1\n{sources}")
    assert len(poll(desk, report := Report(quiet=True))) == 1
    assert [failure.subject for failure in report.failures] == ["wall", "page", "hangs"]
    assert "sources add" in desk.get(SourceHealth, urls["page"]).error


def test_the_wait_for_a_slow_source_is_used_to_prepare_the_first_items(site, make_desk):
    slow, quick = site.put("/slow", rss(), wait=60), site.put("/a", rss(entry(TITLE, "/t", NOW)))
    desk, shown = make_desk(LOOPBACK + source(slow) + source(quick)), []

    def prepare(items):
        shown.extend(item.title for item in items)
        site.closing.set()

    assert [item.title for item in poll(desk, prepare=prepare)] == shown == [TITLE]


def test_a_failing_source_backs_off_is_recorded_once_and_recovers(site, make_desk):
    bad = site.put("/bad", status=500)
    desk = make_desk(LOOPBACK + source(bad) + source(site.put("/fine", rss())))
    for _ in range(16):
        poll(desk)
        desk.clock += HOUR / 4
    assert site.asked().count("/bad") == 5
    assert desk.appended == 1
    site.put("/bad", rss(entry(TITLE, "/tide", NOW)))
    desk.clock += DAY
    assert len(poll(desk)) == 1
    assert desk.get(SourceHealth, bad).error == ""
    assert backoff(10_000) == LONGEST_BACKOFF < DAY


def test_a_day_on_which_every_source_fails_never_looks_quiet(site, desk):
    site.put("/feed", status=500)
    for _ in range(4):
        with pytest.raises(FetchError, match="every source is failing"):
            poll(desk)


def test_with_no_network_it_says_so_and_blames_no_source(site, make_desk):
    url = site.put("/feed", rss(entry(TITLE, "/tide", NOW))).replace("127.0.0.1", "courier.test")
    desk = make_desk(LOOPBACK + source(url))
    for _ in range(3):
        with pytest.raises(Offline, match=r"no network.*byline demo"):
            poll(desk, lookup=lambda host: [])
    assert desk.appended == 0
    assert len(poll(desk)) == 1


@pytest.mark.parametrize(
    ("kind", "body", "told"),
    [
        ("watch", article(), "saved as it stands"),
        ("feed", rss(entry(TITLE, "/tide", None)), "passed over 1 entry with no usable date"),
    ],
    ids=["watched page", "undated feed"],
)
def test_a_first_look_that_makes_no_item_says_why_once(site, make_desk, kind, body, told):
    desk = make_desk(LOOPBACK + source(site.put("/source", body), kind))
    first, second = Report(quiet=True), Report(quiet=True)
    assert poll(desk, first) == []
    site.put("/source", body + "\n")
    assert poll(desk, second) == []
    assert told in first.notes[0] and not second.notes
