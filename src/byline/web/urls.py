"""Addresses as feeds spell them, reduced to what identifies the page."""

import re
from urllib.parse import parse_qsl, unquote, urlencode, urljoin, urlsplit

MAX_URL_CHARS = 2000

_SIGN_IN = re.compile(r"/(?:(?:log|sign)[-_]?in|subscribe|consent)(?:[/.]|$)", re.IGNORECASE)
_TRACKING = re.compile(
    r"(utm|mc|mtm|pk|hsa|vero|oly|at|ns)_\w+|_+hs\w+|_g[al]|\w*cl(k?id)|[gw]braid|igshid|mkt_tok"
    r"|ref|ref_src|ref_url|referrer|source|src|from|via|rss|feed|share|si|smid|smtyp|partner"
    r"|cmp|cmpid|campaign|icid|ito|[no]cid|sr_share|taid|trk|xtor|wt[._]\w+|guccounter"
    r"|guce_\w+|amp|outputtype|triedredirect|__twitter_impression",
    re.IGNORECASE,
)
_ARXIV = re.compile(r"/(?:abs|pdf|html)/(.+?)(?:v\d+)?(?:\.pdf)?/?")
_PATH_NOISE = re.compile(r"/(?:amp|index\.html?|index\.php)?/?$")
# A changelog gives each release a fragment of one page. Other fragments only scroll or track.
_SECTION = re.compile(r"(?!more-|comment|\.|:~:)[^=]*\d[^=]*")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def web_link(link: str, base: str = "") -> str | None:
    """A link made absolute, or None if it is not a plain web address."""
    link = link.strip().replace(" ", "%20")
    try:
        if not link.startswith(("https://", "http://")):
            link = urljoin(base, link) if link else ""
        parts = urlsplit(link)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    if not usable or "@" in parts.netloc or len(link) > MAX_URL_CHARS or _UNPRINTABLE.search(link):
        return None
    return link


def host_of(url: str) -> str:
    """The site's name, without "www."."""
    return (urlsplit(url).hostname or "").rstrip(".").removeprefix("www.")


def same_site(one: str, other: str) -> bool:
    """Whether two addresses are on one host, or one is on a subdomain of the other's."""
    return is_on(one, host_of(other)) or is_on(other, host_of(one))


def is_on(url: str, site: str) -> bool:
    """Whether an address is on a site or one of its subdomains."""
    return f".{host_of(url)}".endswith(f".{site}")


def arxiv_id(url: str) -> str | None:
    """The paper that an arXiv address names, whatever its version or format."""
    paper = _ARXIV.fullmatch(urlsplit(url).path) if is_on(url, "arxiv.org") else None
    return paper[1] if paper else None


def names_a_section(url: str) -> bool:
    """Whether an address points at one entry of a page that holds many."""
    return "#" in url and bool(_SECTION.fullmatch(urlsplit(url).fragment))


def clean_url(url: str) -> str:
    """One spelling for all the addresses of a page. It is for comparing, never for fetching."""
    if paper := arxiv_id(url):
        return f"arxiv.org/abs/{paper}"
    parts = urlsplit(url)
    port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    path = _PATH_NOISE.sub("", unquote(parts.path))
    kept = sorted(p for p in parse_qsl(parts.query, True) if not _TRACKING.fullmatch(p[0]))
    query = f"?{urlencode(kept)}" if kept else ""
    section = f"#{parts.fragment}" if names_a_section(url) else ""
    return f"{host_of(url)}{port}{path}{query}{section}"


def feed_key(url: str) -> str:
    """One spelling for a source. Its query is kept whole, as `?feed=rss` is no tracking there."""
    parts = urlsplit(url)
    return f"{parts.netloc.lower().removeprefix('www.')}{parts.path.rstrip('/')}?{parts.query}"


def typed_address(typed: str) -> str:
    """An address as people type or paste it: with no scheme, with feed://, or in brackets."""
    address = re.sub(r"^feed:(?://)?", "", typed.strip().strip("<>\"'"), flags=re.IGNORECASE)
    return address if "://" in address else f"https://{address}"


def page_address(url: str) -> str:
    """Where a link's text is: for a paper on arXiv, its abstract's page."""
    return f"https://arxiv.org/abs/{paper}" if (paper := arxiv_id(url)) else url


def fell_to_sign_in(asked: str, reached: str) -> bool:
    return bool(_SIGN_IN.search(reached.partition("?")[0])) and not _SIGN_IN.search(asked)


def fell_to_home_page(asked: str, reached: str) -> bool:
    """Many sites answer for a removed article with their front page."""
    start, end = urlsplit(asked), urlsplit(reached)
    return bool(start.path.strip("/")) and not end.path.strip("/") and same_site(asked, reached)
