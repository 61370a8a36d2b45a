"""Which changes to a quoted page raise a flag, in the forms that publishers give them."""

import pytest
from msgspec.structs import replace
from starlette.testclient import TestClient

from byline.collect.explain import brief, why
from byline.dashboard.app import make_app
from byline.desk.states import newest_wordings, open_flags
from byline.gate.standing import standing
from byline.gate.verdicts import leave_up
from byline.records.chosen import Story
from byline.records.gathered import Snapshot
from byline.records.published import Receipt, Retraction
from byline.records.written import Draft
from tests.collect.newsroom import GEARBOX
from tests.collect.posts import BLOG, LEAD, PRICE, TESTED, WEIGHT
from tests.fakes.outlet import run as publish
from tests.fakes.web import article
from tests.write.scripts import QUOTING, run

PATH = f"/{GEARBOX.title[:4]}"
HEAVIER = WEIGHT.replace("1,450", "1,950")
PAY = "Subscribe to continue reading. Already a subscriber? Sign in."
RETRACTED = "This article has been retracted."


def page(*paragraphs, title=GEARBOX.title, beside=""):
    markup = article(title, paragraphs or GEARBOX.paragraphs, "Torvik")
    return markup.replace("</article>", f"</article>{beside}")


@pytest.fixture
def flags_after(room, waiting):
    def flags_after(*answer, **named):
        desk, draft = waiting("auto")
        room.site("Torvik").put(PATH, *answer, **named)
        room.collect(hours=5)
        return [flag.message for flag in standing(desk, draft).flags]

    return flags_after


@pytest.mark.parametrize(
    ("markup", "said"),
    [
        (page(title=f"{GEARBOX.title} [Retracted]"), "[Retracted]"),
        (page(RETRACTED, "Subscribe now for unlimited access. Cancel anytime."), RETRACTED),
        (page(LEAD, HEAVIER, TESTED, PRICE, beside=f"<aside><p>{WEIGHT}</p></aside>"), HEAVIER),
        (page(LEAD, f"{WEIGHT} [Correction: it is 1,950.]", TESTED, PRICE), "it is 1,950"),
        (page(beside="<div><p>Correction: The gearbox weighs 1,950 grams.</p></div>"), "1,950"),
        (page(*GEARBOX.paragraphs, "We got the weight badly wrong, and are sorry."), "sorry"),
        (page(LEAD, HEAVIER, PAY), HEAVIER),
        (page(LEAD, TESTED, PRICE, PAY), WEIGHT),
    ],
    ids=[
        "title",
        "wall",
        "teaser",
        "bracket",
        "outside",
        "unlabelled",
        "reworded",
        "removed",
    ],
)
def test_a_change_is_flagged_once(flags_after, markup, said):
    assert sum(said in message for message in flags_after(markup)) == 1


def test_a_page_that_is_withheld_by_law_has_gone(flags_after):
    assert flags_after(status=451)[0].endswith("has gone")


@pytest.mark.parametrize(
    "markup",
    [
        page(LEAD, PAY),
        page("Updated Jan 4, 2031 10:15 AM · 3 min read.", *GEARBOX.paragraphs),
        page(LEAD, WEIGHT, TESTED, PRICE, "Sign up to our letter for more news of this kind."),
        page(beside="<ul><li><a href='/x'>Correction: The ferry is not free.</a></li></ul>"),
        page("We are down for maintenance."),
    ],
    ids=["paywall", "timestamp", "promotion", "related", "maintenance"],
)
def test_a_harmless_change_is_not(flags_after, markup):
    assert flags_after(markup) == []


BACKGROUND = "Torvik has been making bicycle parts in Bergen since 1998."


def test_any_new_passage_holds_a_draft_that_still_waits(flags_after):
    (flag,) = flags_after(page(*GEARBOX.paragraphs, BACKGROUND))
    assert flag.endswith(f"now also says “{BACKGROUND}”")


@pytest.mark.parametrize(
    ("markup", "is_flagged"),
    [
        (page(*GEARBOX.paragraphs, BACKGROUND), False),
        (page("Torvik gave up on the whole idea on Monday.", *GEARBOX.paragraphs), True),
        (page(*GEARBOX.paragraphs, "P.S. The real weight is a good deal higher."), True),
        (page(beside="<p>An earlier version misstated the weight of the hub.</p>"), True),
        (page(beside="<p>The mayor has denied any wrongdoing over the ferry.</p>"), False),
    ],
    ids=["background", "above", "postscript", "outside", "another-story"],
)
def test_a_post_that_is_up_is_flagged_only_for_a_second_thought(room, waiting, markup, is_flagged):
    desk, draft = waiting("auto")
    publish(desk)
    room.site("Torvik").put(PATH, markup)
    room.collect(days=1)
    assert bool(standing(desk, draft).flags) == is_flagged


@pytest.mark.parametrize(
    "box",
    [
        "<div class='kg-card kg-callout-card'>We have pulled the gearbox from sale.</div>",
        "<div><h2>Expression of Concern</h2><p>The editors are looking into the data.</p></div>",
        "<p>Correction: It has 9 speeds, not 12. If you spot an error, write to us.</p>",
    ],
)
def test_a_notice_is_not_taken_for_furniture(flags_after, box):
    assert flags_after(page().replace("</h1>", f"</h1>{box}"))


def test_a_page_whose_words_are_unchanged_raises_no_flag(room):
    linked = "Tests in <em><a href='/j'>Gear Letters</a></em> found that older ones were wrong."
    markup = page(*GEARBOX.paragraphs, linked)
    room.link("Torvik", GEARBOX, room.site("Torvik").put(PATH, markup))
    desk = room.open(tables=QUOTING + BLOG)
    room.collect()
    run(desk)
    room.site("Torvik").put(PATH, f"{markup}<!-- cached at 10:31 -->")
    room.collect(hours=5)
    assert not standing(desk, desk.latest(Draft)).flags


@pytest.mark.parametrize("stamp", ["", "<!-- cached at 10:31 -->"])
def test_a_new_way_of_reading_an_unchanged_page_is_no_change(room, waiting, monkeypatch, stamp):
    with monkeypatch.context() as older:
        older.setattr("byline.web.pages.visible_title", lambda _, title: f"{title} at last")
        desk, draft = waiting("auto")
    saved = desk.snapshots.get(desk.latest(Snapshot).raw)
    room.site("Torvik").put(PATH, saved + stamp.encode())
    room.collect(hours=5)
    assert draft.headline.text.endswith("at last") and not standing(desk, draft).flags
    assert not newest_wordings(desk, draft.stories)


def test_a_mark_added_to_the_headline_is_flagged(flags_after):
    (flag,) = flags_after(page(title=f"[Postponed] {GEARBOX.title}"))
    assert "is now headed “[Postponed]" in flag


def test_a_page_that_now_asks_for_a_sign_in_is_behind_a_wall(room, flags_after):
    room.site("Torvik").put("/login", page("Email address. Password.", title="Sign in"))
    assert flags_after(status=302, Location="/login?next=x") == []


def test_an_advertisement_within_a_quote_does_not_break_it(room, draft):
    sequel = "It shifts under full load, even when the rider is standing still on a steep hill."
    made = draft(f"{LEAD} {sequel}", WEIGHT, TESTED, PRICE)
    path = room.pages_asked()[0]
    room.site("Torvik").put(path, page(LEAD, "Advertisement", sequel, WEIGHT, TESTED, PRICE))
    room.collect(hours=5)
    assert sequel in made.sentences[0].text and room.pages_asked() == [path, path]
    assert not standing(room.desk, made).flags


def test_a_post_that_was_taken_down_is_not_read_again(room, waiting):
    desk, _ = waiting("auto")
    publish(desk)
    desk.append(Retraction(desk.latest(Receipt).intent))
    room.collect(days=1)
    assert len(room.pages_asked()) == 1


def test_a_flag_stays_open_on_the_edit_that_inherits_it(room, flags_after):
    flags_after(page(RETRACTED, *GEARBOX.paragraphs))
    draft = room.desk.latest(Draft)
    room.desk.append(edit := replace(draft, sentences=draft.sentences[:1], replaces=draft.id))
    assert [flag.draft for flag in open_flags(room.desk)] == [edit.id]


def test_old_wording_is_never_shown_as_if_it_stood(room, flags_after, byline):
    flags_after(page(LEAD, HEAVIER, TESTED, PRICE))
    desk, marked = room.desk, f"“{WEIGHT}” (Torvik, since reworded)"
    briefing, explanation = "\n".join(brief(desk, 1)), "\n".join(why(desk, desk.latest(Story)))
    assert f"- “{HEAVIER}”" in briefing and "Flagged:" in briefing
    assert marked in explanation and "Flagged:" in explanation
    assert marked in byline("--desk", desk.path, "facts")[1]
    client = TestClient(make_app(desk), "http://127.0.0.1:8740")
    assert client.get("/facts").text.count("Since reworded") == 1


def test_the_dashboard_offers_what_answers_a_flag(room, waiting):
    desk, draft = waiting("auto")
    publish(desk)
    room.site("Torvik").put(PATH, page(RETRACTED, *GEARBOX.paragraphs))
    room.collect(days=1)
    client = TestClient(make_app(desk), "http://127.0.0.1:8740")
    shown = client.get(f"/drafts/{draft.id}").text
    assert f"retract {draft.id[:8]}" in shown and f"keep {draft.id[:8]}" in shown
    leave_up(desk, draft)
    shown = client.get(f"/drafts/{draft.id}").text
    assert "Kept up, although" in shown and '<p class="alert">' not in shown
    assert f"keep {draft.id[:8]}" not in shown
