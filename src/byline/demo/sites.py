"""Serves the invented news on loopback, one port for each publisher."""

import threading
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from socketserver import ThreadingTCPServer

import msgspec

from byline.config.sources import SourceSettings

_PAGE = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<meta property="og:site_name" content="{site}"></head><body>
<nav><a href="/">Home</a> <a href="/about">About</a></nav>
<main><article><h1>{title}</h1>{body}</article></main><footer>© {site}</footer></body></html>"""
_ENTRY = """<item><title>{title}</title><link>{url}</link><pubDate>{date}</pubDate>
<description>{summary}</description></item>"""
_FEED = """<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel><title>{site}</title>{entries}</channel></rss>"""


class Article(msgspec.Struct):
    slug: str
    hours_ago: int
    title: str
    body: str


class Site(msgspec.Struct):
    name: str
    articles: list[Article]


@contextmanager
def invented_web(now: datetime) -> Iterator[list[SourceSettings]]:
    """Yields the feeds, which answer until the block ends."""
    news = tomllib.loads(files(__package__).joinpath("news.toml").read_text(encoding="utf-8"))
    with ExitStack() as servers:
        sites = msgspec.convert(news["sites"], list[Site])
        yield [servers.enter_context(_serving(site, now)) for site in sites]


@contextmanager
def _serving(site: Site, now: datetime) -> Iterator[SourceSettings]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            kind, text = documents.get(self.path, ("text/plain", ""))
            self.send_response(200 if text else 404)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    # Not an HTTPServer, which looks up its own name and can wait half a minute for it on a Mac.
    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        origin = f"http://127.0.0.1:{server.server_address[1]}"
        documents = _documents(site, origin, now)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield SourceSettings(url=f"{origin}/feed.xml", name=site.name)
        finally:
            server.shutdown()


def _documents(site: Site, origin: str, now: datetime) -> dict[str, tuple[str, str]]:
    documents = {"/robots.txt": ("text/plain", "User-agent: *\nAllow: /\n")}
    entries = ""
    for article in site.articles:
        title, paragraphs = escape(article.title), escape(article.body).strip().splitlines()
        body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
        page = _PAGE.format(title=title, site=site.name, body=body)
        documents[f"/{article.slug}"] = "text/html", page
        date = format_datetime(now - timedelta(hours=article.hours_ago))
        url = f"{origin}/{article.slug}"
        entries += _ENTRY.format(title=title, url=url, date=date, summary=paragraphs[0])
    documents["/feed.xml"] = "application/rss+xml", _FEED.format(site=site.name, entries=entries)
    return documents
