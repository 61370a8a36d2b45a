"""A web site on loopback, and invented things to put on it."""

import hashlib
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

LOOPBACK = '[fetch]\ndelay = 0\nallow_hosts = ["127.0.0.0/8"]\n'

PARAGRAPHS = (
    "Harbour Works opened a tidal battery at Port Elwin on Monday, after four years of building.",
    "The plant stores 120 megawatt hours, enough to supply the town through two winter evenings.",
    "Engineers expect its twelve turbines to run for thirty years before any major overhaul.",
)


@dataclass
class Answer:
    """A `body` that is a function yields chunks, which are sent until the client hangs up."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    wait: float = 0


@dataclass
class Visit:
    at: float
    path: str
    headers: dict
    status: int
    body: bytes = b""


class Site(ThreadingHTTPServer):
    """Use it in a `with` block. It has ETags, and answers 404 for whatever it was not given."""

    request_queue_size = 256

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.answers = {}
        self.visits = []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def put(self, path, body=b"", status=200, wait=0, **headers):
        """Serve this at `path`, and return its address. `Retry_After=` sets Retry-After."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        body = body.encode() if isinstance(body, str) else body
        self.answers[path] = Answer(body, status, headers, wait)
        return self.origin + path

    def asked(self):
        """The paths asked for so far, without robots.txt."""
        return [visit.path for visit in self.visits if visit.path != "/robots.txt"]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        answers = self.server.answers
        answer = answers.get(self.path) or answers.get(self.path.split("?")[0], Answer(status=404))
        status, body, headers = answer.status, answer.body, dict(answer.headers)
        if isinstance(body, bytes):
            if status == 200:
                headers.setdefault("ETag", f'"{hashlib.sha256(body).hexdigest()[:12]}"')
                if headers["ETag"] and self.headers["If-None-Match"] == headers["ETag"]:
                    status, body = 304, b""
            headers.setdefault("Content-Length", len(body))
        sent = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.visits.append(Visit(time.monotonic(), self.path, self.headers, status, sent))
        self.server.closing.wait(answer.wait)
        with suppress(OSError):
            self.send_response(status)
            for name, value in headers.items():
                if value != "":
                    self.send_header(name, str(value))
            self.end_headers()
            for chunk in body() if callable(body) else [body]:
                if self.server.closing.is_set():
                    break
                self.wfile.write(chunk)

    do_POST = do_GET

    def log_message(self, *_):
        pass


def source(url, kind="feed", name=""):
    """A [[sources]] table."""
    return f'\n[[sources]]\nurl = "{url}"\nkind = "{kind}"\nname = "{name}"\n'


def entry(title, link, published=None, summary="", guid="", content=""):
    fields = {
        "title": title,
        "link": link,
        "guid": guid,
        "pubDate": published if isinstance(published, str | None) else format_datetime(published),
        "description": summary,
        "content:encoded": content,
    }
    return f"<item>{''.join(f'<{k}>{escape(v)}</{k}>' for k, v in fields.items() if v)}</item>"


def rss(*entries, title="The Elwin Courier"):
    return (
        '<?xml version="1.0" encoding="utf-8"?>'
        '<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">'
        f"<channel><title>{escape(title)}</title>{''.join(entries)}</channel></rss>"
    )


def paragraphs(texts=PARAGRAPHS):
    """Texts that start with "<" are markup already."""
    return "".join(text if text.startswith("<") else f"<p>{text}</p>" for text in texts)


def article(title="Tidal battery opens", texts=PARAGRAPHS, site="The Elwin Courier", head=""):
    return (
        f'<!doctype html><html><head><title>{title}</title>{head}<meta property="og:site_name" '
        f'content="{site}"></head><body><nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>'
        '<div class="cookie-banner">We use cookies. Accept all?</div>'
        f"<main><article><h1>{title}</h1>{paragraphs(texts)}</article></main>"
        "<footer>All rights reserved.</footer></body></html>"
    )
