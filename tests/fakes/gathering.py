"""Runs one step of gathering as a run would, with every name looked up as this machine."""

from byline.collect.gather import gather
from byline.report import Report
from byline.web.fetcher import Fetcher


def fetcher_for(desk, lookup=lambda host: ["127.0.0.1"]):
    return Fetcher(desk.settings.fetch, desk.cache, desk.now, lookup)


def poll(desk, report=None, prepare=lambda items: None, **options):
    with fetcher_for(desk, **options) as fetcher:
        return gather(desk, fetcher, report or Report(quiet=True), prepare)
