import json
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from byline import secrets
from byline.errors import FetchError
from byline.report import Report
from tests.conftest import NOW
from tests.fakes.gathering import poll
from tests.fakes.web import LOOPBACK, article, rss, source

DATED = '<meta property="article:published_time" content="2031-03-04T06:00:00Z">'


def settings(site, provider):
    search = f'[search]\nprovider = "{provider}"\nurl = "{site.origin}"\n'
    return f'interests = ["tidal power"]\n{search}{LOOPBACK}'


def test_search_is_off_until_it_is_configured(site, make_desk):
    assert poll(make_desk(settings(site, "off"))) == site.visits == []


def test_firecrawl_results_go_through_the_fetcher(site, make_desk, monkeypatch):
    monkeypatch.setenv(secrets.variable("firecrawl-key", site.origin), "fc-secret")
    site.put("/robots.txt", "User-agent: *\nDisallow: /private")
    links = [site.put("/tide", article(head=DATED)), site.put("/private", article(head=DATED))]
    results = [{"url": url, "title": url[-4:], "description": "…"} for url in [*links, "data:,x"]]
    site.put("/v2/search", json.dumps({"success": True, "data": {"web": results}}))
    items = poll(make_desk(settings(site, "firecrawl")))
    assert {item.url: item.published for item in items} == {links[0]: NOW, links[1]: None}
    assert site.asked() == ["/v2/search", "/tide"]
    asked, *others = site.visits
    assert json.loads(asked.body)["query"] == "tidal power"
    assert asked.headers["Authorization"] == "Bearer fc-secret"
    assert not any(visit.headers["Authorization"] for visit in others)


def test_searxng_is_asked_once_a_day_and_a_result_is_an_item_once(site, make_desk):
    result = {"url": site.origin + "/tide", "title": "Tides", "content": None}
    site.put("/search", json.dumps({"results": [{**result, "publishedDate": "2031-03-04T06:00"}]}))
    desk = make_desk(settings(site, "searxng"))
    (item,) = poll(desk)
    assert (item.origin, item.published) == ("search", NOW)
    for hours in (1, 23):
        desk.clock += timedelta(hours=hours)
        assert poll(desk) == []
    queries = [parse_qs(urlsplit(path).query) for path in site.asked()]
    assert [(query["q"], query["format"]) for query in queries] == [(["tidal power"], ["json"])] * 2


@pytest.mark.parametrize(
    ("provider", "answer", "advice"),
    [
        ("searxng", {"status": 403}, "search.formats"),
        ("searxng", {"body": "<html>"}, "search.url"),
        ("firecrawl", {"status": 401}, "BYLINE_FIRECRAWL_KEY"),
        ("firecrawl", {"status": 402}, "credit"),
    ],
)
def test_a_failing_service_names_the_fix(site, make_desk, provider, answer, advice):
    site.put("/search", **answer), site.put("/v2/search", **answer)
    desk = make_desk(settings(site, provider) + source(site.put("/feed", rss())))
    assert poll(desk, report := Report(quiet=True)) == []
    assert advice in report.failures[0].message
    with pytest.raises(FetchError, match="search service is failing"):
        poll(make_desk(settings(site, provider), folder="search alone"))
