import re
import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn

from byline.dashboard.app import PAGES, make_app
from byline.dashboard.export import evidence_page
from tests import parts
from tests.dashboard.filled import HOSTILE, SETTINGS, fill
from tests.fakes.drafts import add_draft

pytestmark = pytest.mark.real
playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
expect = playwright.expect

# What each page says on a filled desk, and on an empty one.
SAYS = {
    "/": ("A quote has gone from its page", "Nothing has run"),
    "/stories": ("Scored under the threshold", "No such story"),
    "/stories/{id}": (HOSTILE, "no such story"),
    "/facts": ("transcribes 41 languages", "None yet"),
    "/facts/{id}": (HOSTILE, "no such fact"),
    "/sources": ("answered 503", "byline sources add"),
    "/queue": ("The exact file", "Nothing is waiting"),
    "/published": ("See it live", "Nothing has gone out"),
    "/drafts/{id}": (HOSTILE, "no such draft"),
    "/verdicts": ("Too close to last week's post", "byline review"),
    "/transcripts": ("Statler on attic (small:1b)", "byline discuss"),
    "/runs": ("last sign of life 30 minutes ago", "No such run"),
}


@pytest.fixture(scope="module")
def browser():
    chromium = parts.program("chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@contextmanager
def visit(browser, desk):
    """A page, on which any script error, blocked resource or foreign request fails the test."""
    server = uvicorn.Server(uvicorn.Config(make_app(desk), log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url, troubles = f"http://127.0.0.1:{listener.getsockname()[1]}", []
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        with browser.new_context(
            base_url=url, permissions=["clipboard-read", "clipboard-write"]
        ) as context:
            page = context.new_page()
            page.on("pageerror", lambda error: troubles.append(error))
            page.on("console", lambda said: "404" in said.text or troubles.append(said.text))
            page.on("request", lambda sent: sent.url.startswith(url) or troubles.append(sent.url))
            yield page
        server.should_exit = True
        thread.join()
    assert troubles == []


@pytest.fixture
def desk(make_desk):
    return make_desk(SETTINGS)


@pytest.fixture
def drafts(desk):
    return fill(desk)


@pytest.fixture
def page(browser, desk):
    with visit(browser, desk) as page:
        yield page


@pytest.mark.parametrize("is_empty", [False, True], ids=["filled", "empty"])
def test_every_page_shows_its_text_as_text_and_fits_a_phone(browser, make_desk, is_empty):
    desk = make_desk("" if is_empty else SETTINGS)
    ids = {"stories": "story00", "facts": "none", "drafts": "none"}
    if not is_empty:
        hostile = fill(desk)["hostile"]
        ids |= {"facts": hostile.cited()[1], "drafts": hostile.id}
    with visit(browser, desk) as page:
        for path in PAGES:
            page.goto(path.format(id=ids.get(path.split("/")[1])))
            expect(page.locator("main")).to_contain_text(SAYS[path][is_empty])
            assert page.locator("h1").count() == 1
            assert page.locator("main img, main script").count() == 0
            for width in (1280, 320):
                page.set_viewport_size({"width": width, "height": 800})
                assert page.evaluate("document.documentElement.scrollWidth") <= width, path


def test_the_keyboard_alone_reaches_a_sentence_s_evidence_and_the_command(page, drafts):
    def tab_to(text):
        for _ in range(40):
            page.keyboard.press("Tab")
            if text in page.evaluate("document.querySelector(':focus')?.textContent ?? ''"):
                return page.keyboard.press("Enter")
        pytest.fail(f"{text} cannot be reached")

    page.goto("/")
    with page.expect_navigation():
        tab_to("Queue")
    with page.expect_navigation():
        tab_to("Petrel")
    tab_to("Copy")
    expect(page.get_by_text("Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(rf"byline --desk .+ approve {drafts['queued'].id[:8]}", copied)
    quote = page.locator("mark", has_text="41 languages")
    expect(quote).to_be_hidden()
    tab_to("41 languages")
    expect(quote).to_be_visible()
    tab_to("Whole saved text")
    expect(page.locator("#quote")).to_have_text(drafts["queued"].sentences[1].text)


def test_a_failed_sentence_is_open_with_its_finding(page, drafts):
    page.goto(f"/drafts/{drafts['failed'].id}")
    expect(page.locator("details[open]")).to_contain_text("the source differs 300 MB")


def test_lists_can_be_searched_filtered_and_paged(page, drafts):
    page.goto("/facts")
    page.get_by_role("searchbox").fill("fulmar WEIGHTS")
    page.keyboard.press("Enter")
    expect(page.locator(".rows > li")).to_have_count(1)
    page.goto("/stories?decision=dropped")
    bars = page.locator(".story").first.locator("rect")
    assert [bar.get_attribute("width") for bar in bars.all()] == [f"{n * 10}.0%" for n in range(8)]
    page.get_by_text("Next").click()
    expect(page.locator(".story")).to_have_count(10)
    page.goto("/runs")
    page.get_by_role("link", name="write").click()
    expect(page.locator(".run")).to_have_count(1)
    page.get_by_text("Log:").click()
    expect(page.get_by_text("Writing with quotes.")).to_be_visible()


def test_a_page_refreshes_itself_and_keeps_the_reader_s_place(page, desk):
    add_draft(desk, "Petrel")
    page.clock.install()
    page.goto("/queue")
    page.get_by_text("The exact file").click()
    add_draft(desk, "Skua")
    page.clock.fast_forward(21_000)
    expect(page.locator(".post")).to_have_count(2)
    expect(page.locator("details[open] > summary")).to_be_focused()


def test_light_and_dark_follow_the_system(page):
    page.goto("/")
    brightness = {}
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        brightness[scheme] = int(re.search(r"\d+", colour)[0])
    assert brightness["dark"] < 50 < 200 < brightness["light"]


def test_an_export_shows_every_quote_with_no_server(page, desk, drafts):
    page.set_content(evidence_page(desk, drafts["published"]))
    assert [mark.is_visible() for mark in page.locator("mark").all()] == [True] * 4
