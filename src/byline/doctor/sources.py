"""Whether each source can be fetched and read now, under the collector's own rules."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from byline.config.sources import SourceSettings
from byline.desk.desk import Desk
from byline.doctor import Check
from byline.errors import FetchError
from byline.terminal import plural
from byline.web.exchange import Postponed, Request, Response, Unreachable
from byline.web.feeds import read_feed
from byline.web.fetcher import Fetcher
from byline.web.pages import read_page
from byline.web.search import search

ABANDONED_AFTER = timedelta(days=180)


def check_sources(desk: Desk) -> Iterator[Check]:
    settings = desk.settings
    if not desk.holds("collect"):
        return
    if settings.search.provider != "off":
        query = next(iter(settings.search.queries or settings.interests), "news")
        try:
            hits = search(settings.search, query)
            yield Check("ok", settings.search.provider, plural(len(hits), "result"))
        except FetchError as error:
            yield Check("fail", settings.search.provider, str(error))
    elif not settings.sources:
        yield Check("fail", "sources", "there are none; add one with `byline sources add URL`")
    asked = {Request(source.url): source for source in settings.sources}
    with Fetcher(settings.fetch, desk.cache, desk.now) as fetcher:
        outcomes = dict(fetcher.get_all(asked))
    if len(outcomes) > 1 and all(isinstance(o, Unreachable) for o in outcomes.values()):
        yield Check("fail", "network", "no source can be reached; check the connection")
        return
    for request, source in asked.items():
        yield _judge(source, outcomes[request], desk.now())


def _judge(source: SourceSettings, outcome: Response | FetchError, now: datetime) -> Check:
    remove = f"run `byline sources remove {source.url}`"
    try:
        if isinstance(outcome, FetchError):
            raise outcome
        if source.kind != "feed":
            page = read_page(outcome.body, outcome.content_type)
            return Check("ok", source.label, plural(len(page.text.split()), "word"))
        entries = read_feed(outcome.body, outcome.url).entries
    except Postponed as error:
        return Check("warn", source.label, str(error))
    except FetchError as error:
        return Check("fail", source.label, f"{error}; if that lasts, {remove}")
    newest = max((entry.published for entry in entries if entry.published), default=None)
    if newest and now - newest > ABANDONED_AFTER:
        message = f"nothing new since {newest:%Y-%m-%d}; if it has closed, {remove}"
        return Check("warn", source.label, message)
    return Check("ok", source.label, plural(len(entries), "entry", "entries"))
