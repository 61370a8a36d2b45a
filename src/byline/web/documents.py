"""Files and addresses that the owner names, read as the collector would read them."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from byline.config.sources import FetchSettings
from byline.errors import FetchError
from byline.files import TEXT_FILES
from byline.web.exchange import MAX_BODY_BYTES, Request, Response, refuse_unreadable
from byline.web.feeds import read_feed, root_tag
from byline.web.fetcher import Fetcher, Outcome
from byline.web.publishers import publisher_name
from byline.web.urls import page_address, typed_address, web_link

_TAG = re.compile(rb"</\w+>|<(?:!doctype|html|p>)", re.IGNORECASE)


def load_all(
    names: list[str], settings: Callable[[], FetchSettings]
) -> Iterator[tuple[str, Outcome]]:
    """Each file or address with its content, in the order given."""
    asked = {name: _request(typed_address(name)) for name in names if _is_url(name)}
    fetched = {}
    if asked:
        with Fetcher(settings()) as fetcher:
            fetched = dict(fetcher.get_all(set(asked.values())))
    for name in names:
        yield name, fetched[asked[name]] if name in asked else _load_file(Path(name))


def describe(document: Response) -> dict[str, Any]:
    """A feed's entries, or a page's text."""
    if not document.body.strip():
        raise FetchError("it is empty")
    kind = root_tag(document.body)
    if kind in ("feed", "opml") or (not kind and b"<item" in document.body):
        feed = read_feed(document.body, document.url)
        items = [
            {
                "title": entry.title,
                "url": entry.url,
                "published": entry.published and entry.published.isoformat(),
            }
            for entry in feed.entries
        ]
        return {"title": feed.title, "items": items}
    from byline.web.pages import read_page

    page = read_page(document.body, document.content_type)
    published = page.published and page.published.isoformat()
    publisher = publisher_name(page, document.url) if document.url else page.site
    return {"title": page.title, "publisher": publisher, "published": published, "text": page.text}


def is_plain_text(name: str) -> bool:
    """Whether it names a file that is text by its ending, or that holds no markup."""
    if _is_url(name):
        return False
    if name.lower().endswith(TEXT_FILES):
        return True
    document = _load_file(Path(name))
    # Without its zero bytes, a page in UTF-16 shows its tags too.
    return isinstance(document, Response) and not _TAG.search(document.body.replace(b"\0", b""))


def _request(address: str) -> Request:
    """The fetcher is left to say what is wrong with a bad address."""
    return Request(page_address(address) if web_link(address) else address)


def _is_url(name: str) -> bool:
    """A mistyped file name must not be sent out as a host's, so an address has to look like one."""
    return "://" in name or (name.lower().startswith("www.") and not Path(name).exists())


def _load_file(path: Path) -> Outcome:
    try:
        with path.open("rb") as file:
            body = file.read(MAX_BODY_BYTES + 1)
        refuse_unreadable(body)
    except OSError as error:
        return FetchError(f"{error.strerror}; check the path, or start an address with https://")
    except FetchError as error:
        return error
    return Response("", body, "text/plain" if path.suffix.lower() in TEXT_FILES else "")
