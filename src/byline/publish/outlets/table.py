"""Every kind of outlet. Each is imported only when it is opened."""

from collections.abc import Callable
from pkgutil import resolve_name

from byline.config.publishing import OutletSettings
from byline.desk.desk import Desk
from byline.publish.outlets.base import Outlet

OUTLETS = {
    "jekyll": "blog:Blog",
    "hugo": "blog:Blog",
    "text": "text:Text",
    "linkedin": "linkedin:LinkedIn",
    "linkedin-browser": "linkedin_browser:LinkedInBrowser",
    "mastodon": "mastodon:Mastodon",
    "bluesky": "bluesky:Bluesky",
}


def open_outlet(desk: Desk, name: str, settings: OutletSettings) -> Outlet:
    build: Callable[[Desk, str, OutletSettings], Outlet] = resolve_name(
        f"{__package__}.{OUTLETS[settings.kind]}"
    )
    return build(desk, name, settings)
