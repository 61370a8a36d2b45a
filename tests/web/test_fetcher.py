import gzip
import itertools
import time
import tracemalloc
import zlib
from datetime import timedelta
from email.utils import format_datetime

import pytest

from byline.errors import FetchError
from byline.web.exchange import MAX_BODY_BYTES, Postponed, Refused, Request, Response
from byline.web.fetcher import Fetcher
from byline.web.manners import LONGEST_PAUSE, Rules, retry_after
from tests.conftest import NOW
from tests.fakes.web import LOOPBACK


def gaps(site):
    times = [visit.at for visit in site.visits if visit.path != "/robots.txt"]
    return [later - earlier for earlier, later in itertools.pairwise(times)]


def get_in_a_run(desk, url):
    with Fetcher(desk.settings.fetch, desk.cache, desk.now) as fetcher:
        return fetcher.get(url)


def test_it_names_itself_and_keeps_no_cookie(site, open_fetcher):
    url, fetcher = site.put("/", "hello", Set_Cookie="id=1"), open_fetcher()
    assert fetcher.get(url).body == fetcher.get(url).body == b"hello"
    assert [visit.path for visit in site.visits] == ["/robots.txt", "/", "/"]
    assert all(visit.headers["User-Agent"].startswith("Byline/") for visit in site.visits)
    assert not any(visit.headers["Cookie"] for visit in site.visits)


def test_robots_rules_hold_for_redirects_too(site, open_fetcher):
    site.put(
        "/robots.txt", "\ufeffUser-agent: byline\nDisallow: /*.atom$\n\nUser-agent: *\nAllow: /"
    )
    forbidden, fetcher = site.put("/a.atom", "x"), open_fetcher()
    for url in (forbidden, site.put("/moved", status=301, Location="/a.atom")):
        with pytest.raises(Refused, match=r"robots\.txt of 127\.0\.0\.1 forbids"):
            fetcher.get(url)
    assert site.asked() == ["/moved"]


@pytest.mark.parametrize("status", [404, 410])
def test_no_robots_file_means_no_rules_unless_one_is_required(site, open_fetcher, status):
    site.put("/robots.txt", status=status)
    assert open_fetcher().get(site.put("/", "hello")).body == b"hello"
    with pytest.raises(Refused, match="require_robots"):
        open_fetcher(require_robots=True).get(site.origin)


@pytest.mark.parametrize("status", [401, 403, 429, 500, 302])
def test_a_robots_file_that_cannot_be_read_skips_the_site(site, open_fetcher, status):
    site.put("/robots.txt", status=status, Location="/robots.txt")
    with pytest.raises(FetchError, match=r"robots\.txt could not be read"):
        open_fetcher().get(site.put("/", "hello"))
    assert site.asked() == []


def test_an_endless_robots_file_is_obeyed_as_far_as_it_is_read(site, open_fetcher):
    opening, filler = [b"User-agent: *\nDisallow: /no\n"], itertools.repeat(b"#" * 999 + b"\n")
    site.put("/robots.txt", lambda: itertools.chain(opening, filler))
    with pytest.raises(Refused):
        open_fetcher().get(site.put("/no", "hello"))


def test_a_robots_file_that_names_thousands_of_robots_is_read_quickly():
    robots = [f"User-agent: bot{n}" for n in range(9000)] + ["User-agent: *"] * 5000
    started = time.process_time()
    rules = Rules("\n".join(robots + [f"Disallow: /{n}/" for n in range(9000)]))
    assert time.process_time() - started < 3
    assert [rules.allows(f"https://a.example/{path}/") for path in (7, "a")] == [False, True]


def test_robots_rules_are_kept_for_a_day(site, make_desk):
    desk, url = make_desk(LOOPBACK), site.put("/", "hello")
    get_in_a_run(desk, url)
    site.put("/robots.txt", "User-agent: *\nDisallow: /")
    desk.clock += timedelta(hours=23)
    assert get_in_a_run(desk, url).body == b"hello"
    desk.clock += timedelta(hours=1)
    with pytest.raises(Refused):
        get_in_a_run(desk, url)


@pytest.mark.parametrize(("delay", "robots"), [(0.15, ""), (0, "User-agent: *\nCrawl-delay: 0.15")])
def test_requests_to_one_host_are_spaced_across_calls(site, open_fetcher, delay, robots):
    site.put("/robots.txt", robots)
    fetcher = open_fetcher(delay=delay)
    list(fetcher.get_all([Request(site.put(path, "x")) for path in ("/a", "/b")]))
    fetcher.get(site.put("/c", status=302, Location="/a"))
    assert len(gaps(site)) == 3
    assert min(gaps(site)) >= 0.14


def test_hosts_wait_neither_for_each_other_nor_for_robots(site, open_fetcher):
    url, started = site.put("/", "x"), time.monotonic()
    requests = [Request(url.replace("127.0.0.1", f"host{n}.test")) for n in range(20)]
    outcomes = [outcome for _, outcome in open_fetcher(delay=30).get_all(requests)]
    assert all(isinstance(outcome, Response) for outcome in outcomes)
    assert time.monotonic() - started < 20


def test_a_hanging_source_does_not_hold_up_its_neighbour(site, open_fetcher):
    requests = [Request(site.put("/hangs", wait=60)), Request(site.put("/fine", "x"))]
    first, _ = next(open_fetcher(delay=0.05, timeout=60).get_all(requests))
    assert first == requests[1]


def test_a_very_long_crawl_delay_is_kept_to_across_runs(site, make_desk):
    desk, url = make_desk(LOOPBACK), site.put("/", "x")
    site.put("/robots.txt", "User-agent: *\nCrawl-delay: 3600")
    get_in_a_run(desk, url)
    with pytest.raises(Postponed):
        get_in_a_run(desk, url)
    desk.clock += timedelta(hours=1)
    assert get_in_a_run(desk, url).body == b"x"


def test_a_long_retry_after_is_kept_to_across_runs(site, make_desk):
    desk = make_desk(LOOPBACK)
    with pytest.raises(FetchError, match="429"):
        get_in_a_run(desk, site.put("/busy", status=429, Retry_After="7200"))
    desk.clock += timedelta(hours=1)
    with pytest.raises(Postponed, match="60 min"):
        get_in_a_run(desk, site.put("/other", "x"))
    desk.clock += timedelta(hours=1)
    get_in_a_run(desk, site.origin + "/other")
    assert site.asked() == ["/busy", "/other"]


def test_a_short_retry_after_is_waited_out_once(site, open_fetcher):
    with pytest.raises(FetchError, match="503"):
        open_fetcher().get(site.put("/", status=503, Retry_After="1"))
    (gap,) = gaps(site)
    assert gap >= 0.99


@pytest.mark.parametrize(
    ("header", "pause"),
    [
        (" 90 ", timedelta(seconds=90)),
        (format_datetime(NOW + timedelta(hours=2), usegmt=True), timedelta(hours=2)),
        (format_datetime(NOW - timedelta(hours=2), usegmt=True), timedelta()),
        ("9" * 5000, LONGEST_PAUSE),
        ("soon", None),
        ("-1", None),
    ],
    ids=["seconds", "date", "past", "huge", "word", "negative"],
)
def test_retry_after_is_seconds_or_a_date(header, pause):
    assert retry_after(header, NOW) == pause


def test_validators_are_sent_and_an_unchanged_answer_has_no_body(site, open_fetcher):
    date, fetcher = "Mon, 03 Mar 2031 06:00:00 GMT", open_fetcher()
    first = fetcher.get(url := site.put("/", "hello", Last_Modified=date))
    ((_, second),) = fetcher.get_all([Request(url, first.etag, first.modified)])
    assert second.unchanged
    assert site.visits[-1].headers["If-Modified-Since"] == date


def test_five_redirects_are_followed_and_no_more(site, open_fetcher):
    site.put("/0", "arrived")
    for n in range(1, 7):
        site.put(f"/{n}", status=307, Location=f"/{n - 1}")
    assert open_fetcher().get(site.origin + "/5").url == site.origin + "/0"
    for url in (site.origin + "/6", site.put("/loop", status=302, Location="/loop")):
        with pytest.raises(FetchError, match="more than 5 times"):
            open_fetcher().get(url)


def test_a_dripping_response_meets_the_deadline(site, open_fetcher):
    def drip():
        while True:
            time.sleep(0.02)
            yield b"x"

    with pytest.raises(FetchError, match="within 1 s"):
        open_fetcher(timeout=1).get(site.put("/", drip))


def endless_gzip():
    packer = zlib.compressobj(9, wbits=31)
    while True:
        yield packer.compress(b"a" * 2**20) + packer.flush(zlib.Z_SYNC_FLUSH)


@pytest.mark.parametrize(
    ("body", "encoding"), [(lambda: itertools.repeat(b"a" * 65536), ""), (endless_gzip, "gzip")]
)
def test_an_endless_response_is_cut_off_in_bounded_memory(site, open_fetcher, body, encoding):
    fetcher = open_fetcher()
    fetcher.get(site.put("/small", "x"))
    tracemalloc.start()
    try:
        with pytest.raises(FetchError, match="limit of 5 MB"):
            fetcher.get(site.put("/", body, Content_Encoding=encoding))
        assert tracemalloc.get_traced_memory()[1] < 5 * MAX_BODY_BYTES
    finally:
        tracemalloc.stop()


def test_a_compressed_body_at_the_limit_is_read_whole(site, open_fetcher):
    url = site.put("/", gzip.compress(b"a" * MAX_BODY_BYTES), Content_Encoding="gzip")
    assert len(open_fetcher().get(url).body) == MAX_BODY_BYTES


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"body": "x", "Content_Type": "application/pdf"}, "application/pdf"),
        ({"body": "%PDF-1.7", "Content_Type": "text/html"}, "binary"),
        ({"body": "half", "Content_Length": 100}, "broken off"),
        ({"body": "not gzip", "Content_Encoding": "gzip"}, "garbled"),
        ({"status": 403}, "turns robots away"),
        ({"status": 304}, "HTTP 304"),
        ({"status": 302}, "nowhere"),
        ({"status": 302, "Location": "https://][[:@"}, "not a valid"),
        ({"status": 302, "Location": "http://[broken"}, "not a valid"),
    ],
)
def test_an_unusable_answer_names_its_cause(site, open_fetcher, answer, message):
    with pytest.raises(FetchError, match=message):
        open_fetcher().get(site.put("/", **answer))
