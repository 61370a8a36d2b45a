"""OPML, the list of feeds that readers import and export."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from byline.config.sources import SourceKind, SourceSettings
from byline.errors import BylineError
from byline.web.feeds import root_tag
from byline.web.letters import tidy
from byline.web.markup import MAX_TITLE_CHARS
from byline.web.urls import feed_key, typed_address, web_link

MAX_OPML_BYTES = 5_000_000

# Lists written by hand, and by some readers, leave the ampersands in addresses bare.
_BARE_AMPERSAND = re.compile(rb"&(?!\0|(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)")
_TITLE = "Byline sources"
_KINDS: dict[str, SourceKind] = {"/byline/watch": "watch", "/byline/seed": "seed"}


class Subscriptions(NamedTuple):
    sources: list[SourceSettings]
    unusable: list[str]  # addresses that are not on the web


def load_opml(path: Path) -> Subscriptions:
    """Each feed in the list once, whatever folder it is in. A damaged list is refused whole."""
    sources: dict[str, SourceSettings] = {}
    unusable = []
    for outline in _parse(path).iter(etree.Element):
        fields = {str(name).lower(): tidy(value) for name, value in outline.items()}
        kind = _KINDS.get(fields.get("category", ""), "feed")
        if not (address := fields.get("xmlurl" if kind == "feed" else "url")):
            continue
        if url := web_link(typed_address(address)):
            name = (fields.get("text") or fields.get("title") or "")[:MAX_TITLE_CHARS]
            source = SourceSettings(url=url, name="" if name == address else name, kind=kind)
            sources.setdefault(feed_key(url), source)
        else:
            unusable.append(address)
    if not sources and not unusable:
        raise BylineError(f"{path} lists no feeds: no outline in it has an xmlUrl")
    return Subscriptions(list(sources.values()), unusable)


def _parse(path: Path) -> etree._Element:
    try:
        if path.stat().st_size > MAX_OPML_BYTES:
            raise BylineError(f"{path} is over the limit of {MAX_OPML_BYTES:,} bytes; split it")
        content = path.read_bytes().lstrip()
    except OSError as error:
        raise BylineError(f"cannot read {path}: {error.strerror}; check the path") from error
    if root_tag(content) != "opml":
        raise BylineError(f"{path} is not an OPML list; to add one feed, use `byline sources add`")
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        return etree.fromstring(_BARE_AMPERSAND.sub(b"&amp;", content), parser)
    except etree.XMLSyntaxError as error:
        raise BylineError(f"{path} is damaged ({error.msg}); mend or export it again") from error


def is_an_export(path: Path) -> bool:
    with path.open("rb") as file:
        return f"<title>{_TITLE}</title>".encode() in file.read(500)


def write_opml(sources: Iterable[SourceSettings]) -> bytes:
    """Watched pages and seeds go as links, which other readers pass over and Byline reads back."""
    root = etree.Element("opml", version="2.0")
    etree.SubElement(etree.SubElement(root, "head"), "title").text = _TITLE
    body = etree.SubElement(root, "body")
    for source in sources:
        name, url = tidy(source.name or source.url), tidy(source.url)
        if source.kind == "feed":
            fields = {"type": "rss", "title": name, "xmlUrl": url}
        else:
            fields = {"type": "link", "category": f"/byline/{source.kind}", "url": url}
        etree.SubElement(body, "outline", {"text": name, **fields})
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)
