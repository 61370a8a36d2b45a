"""The templates, and the filters that put values into words."""

from datetime import datetime, tzinfo
from functools import cache
from pathlib import PureWindowsPath
from urllib.parse import urlencode

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from byline.desk.desk import Desk
from byline.terminal import plural, printable

CONTEXT_CHARACTERS = 220
_FOLDERS = ("templates", "static")  # an exported file includes a style sheet
_TONES = {
    "good": ("published", "approved", "kept up", "cleared", "chosen", "passed", "working"),
    "wait": ("queued", "waiting", "drafted", "pending", "held", "partial", "paused"),
    "calm": ("quiet",),
    "bad": ("broken", "unknown", "rejected", "retracted", "failed", "failing", "flagged"),
}


def render(desk: Desk, template: str, **values: object) -> str:
    """Every value is escaped, and loses the control codes that reverse the text around them."""
    page = _templates(desk.settings.zone).get_template(template)
    return printable(page.render(desk=desk, now=desk.now(), **values))


@cache
def _templates(zone: tzinfo) -> Environment:
    templates = Environment(
        loader=ChoiceLoader([PackageLoader("byline.dashboard", folder) for folder in _FOLDERS]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.tests["on_the_web"] = lambda url: url.lower().startswith(("https://", "http://"))
    templates.filters |= {
        "clock": lambda at: "{0.day} {0:%b %Y, %H:%M}".format(at.astimezone(zone)),
        "long_date": lambda at: "{0:%A} {0.day} {0:%B %Y}".format(at.astimezone(zone)),
        "iso_date": lambda at: at.astimezone(zone).date(),
        "score": "{:.2f}".format,
        "sentence": lambda text: text[:1].upper() + text[1:],
        "spaced": lambda text: text.replace("\n", "\n\n"),
        "tone": lambda state: next((tone for tone, all_ in _TONES.items() if state in all_), ""),
        "file_name": lambda model: PureWindowsPath(model).name,
        "plural": plural,
        "ago": _ago,
        "ending": _ending,
        "beginning": _beginning,
        "amended": _amended,
    }
    return templates


def _ago(moment: datetime, now: datetime) -> str:
    minutes = int((now - moment).total_seconds()) // 60
    for unit, length in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
        if minutes >= 2 * length:
            return f"{plural(minutes // length, unit)} ago"
    return "just now" if minutes > -60 else "in the future; check its clock"


def _ending(text: str) -> str:
    end = text[-CONTEXT_CHARACTERS:]
    return text if end == text else "… " + end.split(" ", 1)[-1]


def _beginning(text: str) -> str:
    start = text[:CONTEXT_CHARACTERS]
    return text if start == text else start.rsplit(" ", 1)[0] + " …"


def _amended(query: dict[str, str], **changes: object) -> str:
    """A link to this page with other choices. Any but the page number starts from page one."""
    merged = {**query, "page": "", **changes}
    return "?" + urlencode({name: value for name, value in merged.items() if value})
