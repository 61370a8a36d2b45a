"""An outlet that takes whatever it is sent, repeats included, and cannot be asked about it."""

from contextlib import suppress

from byline.errors import OutletError
from byline.gate.standing import standing
from byline.publish.outlets.base import Outlet
from byline.records.published import Delivery
from byline.report import Report
from byline.sending import send

PUBLISHER = '[machines.here]\nroles = ["collect", "write", "publish"]\n'


class Account(Outlet):
    def __init__(self):
        self.posts = []
        self.errors = []  # raised in turn, in place of taking a post
        self.tries = 0

    def send(self, intent):
        self.tries += 1
        if self.errors:
            raise self.errors.pop(0)
        self.posts.append(intent)
        return Delivery(f"https://social.example/{intent.id}", (intent.id,))

    def retract(self, receipt):
        self.posts = [post for post in self.posts if post.id != receipt.intent]

    @property
    def drafts(self):
        return [post.rendition.draft for post in self.posts]


def outlet(name="out", kind="text", gate="auto", **settings):
    """An outlet's table. A folder outlet gets a folder of its own name."""
    if kind in ("text", "jekyll"):
        settings.setdefault("path", name)
    lines = (f"{key} = {value!r}\n" for key, value in {"gate": gate, **settings}.items())
    return f'[outlets.{name}]\nkind = "{kind}"\n' + "".join(lines)


def configure(desk, toml):
    desk.settings_file.write_text(toml, encoding="utf-8")
    desk.refresh()


def run(desk, **options):
    """One publish pass, whose report holds any outlet's failure."""
    report = Report(quiet=True)
    with suppress(OutletError):
        send(desk, report, **options)
    return report


def states_of(desk, draft):
    desk.refresh()
    return {place.outlet: place.state for place in standing(desk, draft).outlets}
