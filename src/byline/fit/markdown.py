"""Outside text made inert for a static site: Liquid, shortcodes, Markdown and HTML alike."""

import html
import re
import unicodedata
from urllib.parse import quote

from byline.fit.visible import visible

SLUG_BYTES = 60

# Hugo swaps these words for other content after rendering, so no entity can hide them.
HUGO_MARKER = re.compile("(?<=HUGO)(?=SHORTCODE|MORE42)")
LIVE = re.compile(
    r"""
      [\\`*_{}\[\]<>\#|~^"@]
    | &(?!\ ) | \$(?!\d)                  # entities and maths
    | (?<![a-z])' | '(?![a-z])            # within a word, it may turn into an apostrophe
    | ^[-+=:(] | (?<=-)- | -(?=-)         # lists, rules and dashes
    | :(?!\ )                             # bare links and emoji names
    | \.(?=\.) | (?<=\.)\. | (?<=www)\.   # ellipses and bare links
    | ^x$                                 # a ticked box, as a link's label in a list
    | !$                                  # an image, if a link follows
    """,
    re.VERBOSE | re.IGNORECASE,
)
LIST_NUMBER = re.compile(r"(?<=^)(\d+)([.)])(?= |$)")
LOOKALIKES = str.maketrans("<>{}", "＜＞｛｝")


def one_line(text: str) -> str:
    return HUGO_MARKER.sub("\u2060", visible(text))


def escape(text: str) -> str:
    """Numeric entities, the one escape that Liquid, kramdown and Goldmark all read as text."""
    escaped = LIVE.sub(lambda live: f"&#{ord(live[0])};", one_line(text))
    return LIST_NUMBER.sub(lambda number: f"{number[1]}&#{ord(number[2])};", escaped)


def link(label: str, url: str) -> str:
    """A link, or its label alone when the address is not on the web."""
    if not url.lower().startswith(("https://", "http://")):
        return escape(label)
    address = HUGO_MARKER.sub("%E2%81%A0", quote(one_line(url), safe="%/:?#&=+,;@~!"))
    return f"[{escape(label)}]({address.replace('&', '&amp;')})"


def inert_title(text: str) -> str:
    """Lookalikes in place of markup, since one theme escapes a title and the next prints it raw."""
    title = one_line(text).translate(LOOKALIKES)
    title = re.sub(r'(?<![^\s(\[])"', "“", title).replace('"', "”")
    title = re.sub(r"(?<![^\s(\[“])'", "‘", title).replace("'", "’").replace("](", "] (")
    return re.sub(r"&[^\s&]*", _inert_ampersand, title)


def _inert_ampersand(word: re.Match[str]) -> str:
    return word[0] if html.unescape(word[0]) == word[0] else "＆" + word[0][1:]


def slugify(title: str) -> str:
    """Letters and digits of any script, with Latin accents dropped. It may be empty."""
    bare = re.sub(
        "(?<=[a-z])[\u0300-\u036f]+|['’]", "", unicodedata.normalize("NFKD", title).lower()
    )
    kept = (c if unicodedata.category(c)[0] in "LNM" else " " for c in bare)
    words = unicodedata.normalize("NFC", "".join(kept)).split()
    slug = "-".join(word for word in words if word[0].isalnum())
    short = slug.encode()[:SLUG_BYTES].decode(errors="ignore")
    return slug if short == slug else short.rsplit("-", 1)[0]
