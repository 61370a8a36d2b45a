"""One finished, audited post, against the usual recipe on the same model and pages.

The server is OLLAMA_HOST and the model BYLINE_BENCHMARK_MODEL (default: the last one pulled).
BYLINE_BENCHMARK_THREADS limits its threads.
"""

import json
import os
import time
from collections.abc import Iterator
from html import escape
from pathlib import Path

import msgspec
from msgspec.structs import replace

from benchmarks.ratio import Ratio
from byline.collect.station import collect_url
from byline.desk.desk import Desk
from byline.errors import FetchError
from byline.models.chat import Chat, Message, schema_of
from byline.models.ollama import Ollama
from byline.report import Report
from byline.web.pages import read_page
from byline.write.drafting import Drafting
from tests.fakes.web import LOOPBACK, Site

PAGES = 3
# From a short article to the longest that the recipe can fit in the same context window.
SHORTEST, LONGEST = 2000, 12_000


class Quotes(msgspec.Struct):
    quotes: list[str]


class Post(msgspec.Struct):
    post: str


class Review(msgspec.Struct):
    supported: bool
    corrections: list[str]


def measure(data: Path, scratch: Path) -> Iterator[Ratio]:
    """Byline's time takes in fetching, choosing facts and loading its encoder and checker."""
    model = json.dumps(os.environ.get("BYLINE_BENCHMARK_MODEL", ""))
    threads = int(os.environ.get("BYLINE_BENCHMARK_THREADS", "0"))
    settings = f'[writer]\nengine = "ollama"\nmodel = {model}\nthreads = {threads}\n'
    (scratch / "byline.toml").write_text(LOOPBACK + settings, encoding="utf-8")
    ours = theirs = their_tokens = 0.0
    with Site() as site, Desk(scratch) as desk:
        chat, report = Ollama(replace(desk.settings.writer, timeout=3600)), Report(quiet=True)
        _ask(chat, "Say hello.", Post, 1)  # Neither side pays for loading the chat model.
        drafting, articles = Drafting(desk, report), _articles(data)
        for part in range(PAGES):
            # The middle of each third by length, or the next page that Byline will write about.
            for number in range(len(articles) * (2 * part + 1) // (2 * PAGES), len(articles)):
                text, html = articles[number]
                started = time.perf_counter()
                try:
                    story = collect_url(desk, report, site.put(f"/{number}", html))
                except FetchError:
                    continue
                if drafting.post(story):
                    halfway = time.perf_counter()
                    their_tokens += _usual_recipe(chat, text)
                    ours += halfway - started
                    theirs += time.perf_counter() - halfway
                    break
    posts, work = report.counts["drafts"], f"one audited post on {chat.model}"
    yield Ratio(f"{work}, time", ours / posts, theirs / posts, better_by=4)
    tokens = report.counts["tokens"] / posts, their_tokens / posts
    yield Ratio(f"{work}, tokens", *tokens, unit="tokens", better_by=4)


def _usual_recipe(chat: Chat, page: str) -> int:
    """The tokens that it spends. It gets clean text for free, and never has to try again."""
    quotes, copying = _ask(
        chat, f"{page}\n\nCopy the five most important sentences above word for word.", Quotes, 400
    )
    post, drafting = _ask(
        chat, f"{quotes}\n\nWrite a post of four sentences from these quotes.", Post, 250
    )
    _, reviewing = _ask(
        chat, f"{page}\n\n{post}\n\nDoes the article support this post? List errors.", Review, 200
    )
    return copying + drafting + reviewing


def _ask(chat: Chat, question: str, answer: type, max_tokens: int) -> tuple[str, int]:
    messages = [Message(role="user", content=f"{question} Answer in JSON.")]
    reply = chat.ask(messages, schema_of(answer), max_tokens=max_tokens)
    return reply.text, reply.prompt_tokens + reply.output_tokens


def _articles(data: Path) -> list[tuple[str, str]]:
    """The text and the HTML of each full article, the shortest first."""
    articles = {}
    for line in (data / "news/ai-news.jsonl").read_bytes().splitlines():
        item = json.loads(line)
        if len(item["content_html"] or "") > SHORTEST:
            html = (
                f'<html><head><meta charset="utf-8"><title>{escape(item["title"])}</title>'
                '<meta property="og:site_name" content="Newsstand"></head>'
                f"<body><article>{item['content_html']}</article></body></html>"
            )
            try:
                articles[read_page(html.encode(), "text/html").text] = html
            except FetchError:
                continue
    fitting = (pair for pair in articles.items() if SHORTEST <= len(pair[0]) <= LONGEST)
    return sorted(fitting, key=lambda pair: len(pair[0]))
