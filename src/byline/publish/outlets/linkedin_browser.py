"""LinkedIn's share box, driven in a browser. LinkedIn's terms forbid this; the API is safer."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit

from byline import home
from byline.config.social import LinkedInBrowserSettings
from byline.desk.desk import Desk
from byline.files import write_whole
from byline.publish.outlets.base import NotSent, Outlet, Unclear
from byline.publish.outlets.browser import find_browser, first_line, open_page
from byline.records.base import content_id
from byline.records.published import Delivery, Intent, Rendition

if TYPE_CHECKING:
    from playwright.sync_api import Locator, Page

# All that Byline knows of LinkedIn's pages, in English. The dialog holds the next four.
SELECTORS = {
    "start": ("role=button[name=/^Start a post/]", "role=link[name=/^Start a post/]"),
    "dialog": ('dialog[data-testid="dialog"]', "role=dialog[name=/Create post/i]"),
    "editor": (
        'div.ProseMirror[contenteditable="true"]',
        '.ql-editor[contenteditable="true"]',
        "role=textbox[name=/Text editor for creating content|What do you want to talk about/]",
    ),
    "attachment": ("role=button[name=/^Remove (media|preview|link|image|attachment)/i]",),
    "post": ("role=button[name=/^Post$/]",),
    "confirmation": (
        ':is([role="alert"], [role="status"]):has-text("Post successful")',
        ':is([role="alert"], [role="status"]):has-text("Post published")',
    ),
    "link": ("role=link[name=/^View post/]",),
}
SHARE_BOX = "/feed/?shareActive=true"
WALLS = re.compile(r"/(login|uas/|authwall|checkpoint|challenge)")
SIGN_IN_MINUTES = 10
# A page that has changed will not change back by the next wake.
RETRY_AFTER = timedelta(hours=2)


class LinkedInBrowser(Outlet):
    def __init__(self, desk: Desk, name: str, settings: LinkedInBrowserSettings) -> None:
        self.desk = desk
        self.settings = settings
        self.folder = home.state_folder() / "browser" / content_id(settings.server)
        self.screenshot = self.folder / "stopped.png"
        # Absent once a login wall is met, so that Byline does not keep knocking.
        self._signed_in = self.folder / "signed-in"
        self._advice = f"run `byline login {name}`"

    def sign_in(self, *, visible: bool = True) -> None:
        """Wait while the owner signs in. The profile keeps LinkedIn's cookie, and no password."""
        browser = find_browser(self.settings.browser)
        from playwright.sync_api import Error

        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open_page(browser, self.folder / "profile", visible=visible) as page:
            try:
                page.goto(self.settings.server + "/login")
                page.wait_for_url(
                    lambda url: urlsplit(url).path.startswith("/feed"),
                    wait_until="domcontentloaded",
                    timeout=SIGN_IN_MINUTES * 60_000,
                )
            except Error as error:
                raise NotSent(f"not signed in ({first_line(error)}); {self._advice}") from None
        write_whole(self._signed_in, b"")

    def prepare(self, rendition: Rendition) -> dict[str, str]:
        self._ready_browser()
        return {}

    def check(self) -> None:
        with self._page() as page:
            self._open_share_box(page)

    def warnings(self) -> list[str]:
        signed_out = f"Byline's browser is not signed in to LinkedIn; {self._advice}"
        return [] if self._signed_in.exists() else [signed_out]

    def send(self, intent: Intent) -> Delivery:
        (text,) = intent.rendition.parts
        with self._page() as page:
            dialog = self._open_share_box(page)
            editor, button = _find(dialog, "editor"), _find(dialog, "post")
            # LinkedIn restores a saved draft into the box, link card and all.
            editor.fill("")
            if (attachment := _find(dialog, "attachment")).count():
                attachment.click()
                attachment.wait_for(state="hidden")
            editor.fill(text)
            button.click(trial=True)
            if _lines(editor.inner_text()) != _lines(text):
                raise self._stop(page, "the share box does not hold exactly the approved text")
            if _find(page, "confirmation").count():
                raise self._stop(page, "the page already shows a confirmation")
            return self._click(page, button)

    def settle(self, intent: Intent) -> Delivery | None:
        raise Unclear("LinkedIn's page did not confirm the post; look at your profile")

    def _click(self, page: Page, button: Locator) -> Delivery:
        from playwright.sync_api import Error

        confirmation, link = _find(page, "confirmation"), None
        try:
            button.click()
            confirmation.wait_for()
        except Error:
            if _at_wall(page):
                self._signed_in.unlink(missing_ok=True)
            raise Unclear(f"LinkedIn did not confirm the post{self._picture(page)}") from None
        with suppress(Error):
            link = _find(confirmation, "link").get_attribute("href", timeout=2000)
        return Delivery(urljoin(self.settings.server, link or "/in/me/recent-activity/"), ())

    def _ready_browser(self) -> str:
        browser = find_browser(self.settings.browser)
        if warnings := self.warnings():
            raise NotSent(warnings[0])
        return browser

    @contextmanager
    def _page(self) -> Iterator[Page]:
        """Playwright's errors become `NotSent` here, so `_click` lets none of them out."""
        browser = self._ready_browser()
        from playwright.sync_api import Error

        with open_page(browser, self.folder / "profile") as page:
            page.set_default_timeout(self.settings.wait_seconds * 1000)
            try:
                yield page
            except Error as error:
                raise self._stop(page, first_line(error)) from None

    def _open_share_box(self, page: Page) -> Locator:
        from playwright.sync_api import Error

        try:
            page.goto(self.settings.server + SHARE_BOX, wait_until="domcontentloaded")
        except Error as error:
            raise NotSent(f"cannot reach LinkedIn ({first_line(error)})") from None
        if _at_wall(page):
            raise self._stop(page)
        dialog, start = _find(page, "dialog"), _find(page, "start")
        dialog.or_(start).first.wait_for()
        try:
            # The newer page opens the box by itself, a moment after the feed.
            dialog.wait_for(timeout=self.settings.wait_seconds * 1000 / 6)
        except Error:
            start.click()
        _find(dialog, "editor").wait_for()
        return dialog

    def _stop(self, page: Page, cause: str = "") -> NotSent:
        if _at_wall(page):
            self._signed_in.unlink(missing_ok=True)
            wall = "LinkedIn asks for a sign-in or a challenge"
            return NotSent(f"{wall}{self._picture(page)}; {self._advice}")
        return NotSent(
            f"LinkedIn's page is not as expected ({cause}){self._picture(page)}; "
            "set LinkedIn to English, or use the `linkedin` outlet",
            self.desk.now() + RETRY_AFTER,
        )

    def _picture(self, page: Page) -> str:
        from playwright.sync_api import Error

        try:
            write_whole(self.screenshot, page.screenshot(timeout=15_000), private=True)
        except Error, OSError:
            return ""
        return f" (screenshot: {self.screenshot})"


def _find(within: Page | Locator, name: str) -> Locator:
    found, *others = (within.locator(selector) for selector in SELECTORS[name])
    for other in others:
        found = found.or_(other)
    return found.filter(visible=True).first


def _at_wall(page: Page) -> bool:
    return bool(WALLS.match(urlsplit(page.url).path))


def _lines(text: str) -> list[list[str]]:
    """Editors differ in how they spell blank lines and spaces, and in nothing else allowed."""
    return [words for line in text.splitlines() if (words := line.split())]
