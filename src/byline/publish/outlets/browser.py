"""Chromium under Playwright, with a profile of its own and nothing disguised."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from byline.files import from_home, write_whole
from byline.publish.outlets.base import NotSent

if TYPE_CHECKING:
    from playwright.sync_api import Page

_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
_SAVE_NO_PASSWORDS = b'{"credentials_enable_service": false}'


def find_browser(setting: str) -> str:
    if not find_spec("playwright"):
        raise NotSent("this outlet needs Playwright; install Byline with its `browser` extra")
    for name in [str(from_home(setting))] if setting else _BROWSERS:
        if path := shutil.which(name):
            return path
    raise NotSent(
        f"cannot find {setting or 'Chromium or Chrome'}; "
        "install it, or give its path as the outlet's `browser`"
    )


@contextmanager
def open_page(browser: str, profile: Path, *, visible: bool = False) -> Iterator[Page]:
    from playwright.sync_api import Error, sync_playwright

    profile.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (preferences := profile / "Default" / "Preferences").exists():
        write_whole(preferences, _SAVE_NO_PASSWORDS, private=True)
    with sync_playwright() as playwright:
        try:
            context = playwright.chromium.launch_persistent_context(
                profile,
                executable_path=browser,
                headless=not visible,
                # Chromium cannot sandbox itself as root.
                chromium_sandbox=os.name != "posix" or os.geteuid() != 0,
                locale="en-US",
            )
        except Error as error:
            advice = "it needs a screen" if visible else "close any window that Byline opened"
            raise NotSent(f"cannot start {browser} ({first_line(error)}); {advice}") from None
        try:
            yield context.pages[0]
        finally:
            with suppress(Error):
                context.close()


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
