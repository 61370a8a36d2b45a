"""A publisher's later note outweighs the text that it left standing."""

import pytest

from byline.corrections import reversal_in, update_in
from byline.web.pages import read_page
from tests.collect.newsroom import GEARBOX, GEARBOX_RETOLD, Piece
from tests.fakes.web import article

CALLED_OFF = "UPDATE: The launch has been called off. Our original story follows."


@pytest.mark.parametrize(
    "note",
    [
        CALLED_OFF,
        "Update, 4 January: Torvik has since cancelled the Heron.",
        "Editor’s note: The study described below was retracted on 3 January.",
        "Correction: Bicycles will cost €3,200, not €2,300 as stated above.",
        "Correction: 4 January\nBicycles will cost €3,200, not €2,300.",
        "This article has been withdrawn.",
        "Editor’s note: This article was previously published unchecked. Its claim is false.",
        "Retraction\nNo such gearbox exists.",
        "We have retracted this article, as its source was a forgery.",
        "Editor’s note: The test figures given below are wrong.",
        "Editors’ Note: We have learned that the test figures were fabricated.",
        "Note to readers: the test figures were fabricated.",
        "Note: This article has since been retracted.",
        "The Spoke is retracting this story, which it cannot verify.",
        "RETRACTED\nWe apologise.",
        "Corrected: Bicycles will cost €3,200.",
        "Corrections & Amplifications: Bicycles will cost €3,200.",
    ],
)
def test_a_note_that_takes_the_story_back(note):
    assert note.split()[-1] in reversal_in(f"A title\nThe text.\n{note}")


@pytest.mark.parametrize(
    "line",
    [
        "Correction: An earlier version of this article said that the launch was cancelled.",
        "Updated: 4 January 2027, 10:15 GMT by the news desk",
        "Editor’s note: This is the second of three articles about gearboxes.",
        "Editor’s note: This is part of our series on what followed the cancelled barrage.",
        "Correction policy: if you spot an error in this article, write to the editors.",
        "Correction\nSpotted a mistake in this article? Write to the editors.",
        "Correction: A caption misspelled the name of the engineer Ida Brandt.",
        "Updates to the motor were cancelled last year, the firm said.",
        "Updated 4 Jan 2031, 10:15 GMT by Ida Brandt.",
        "Update: Tuesday 4th January 2031 at 10:15 AM CET",
        "Corrected the chain line in the drawings: see the manual.",
        "The journal said that this paper was retracted in 2019.",
        "“This article has been retracted by the editors,” the journal's notice says.",
        "Corrections: The Spoke corrects errors promptly.",
    ],
)
def test_a_mended_text_or_a_timestamp_is_no_cause_for_doubt(line):
    assert not reversal_in(f"A title\n{line}") and not update_in(f"A title\n{line}")


def test_an_update_that_speaks_to_the_reader_is_still_an_update():
    assert update_in("A title\nUpdate: If you bought the first batch, stop riding it.")


def test_a_story_that_is_taken_back_is_dropped_with_the_note(room):
    url = room.publish("Torvik", Piece(GEARBOX.title, (*GEARBOX.paragraphs, CALLED_OFF)))
    room.open()
    room.collect()
    assert not room.chosen() and CALLED_OFF in room.story(url).reason


def test_another_publishers_unchanged_report_waits_for_a_person(room):
    url = room.publish("Torvik", Piece(GEARBOX.title, (*GEARBOX.paragraphs, CALLED_OFF)))
    room.publish("Spoke", Piece(GEARBOX_RETOLD.title, GEARBOX.paragraphs), hours_ago=1)
    room.open()
    room.collect()
    assert room.chosen() == [GEARBOX_RETOLD.title] and CALLED_OFF in room.story(url).caution


@pytest.mark.parametrize("label", ["Update", "Updated 9 January"])
def test_any_other_update_waits_for_a_person(draft, label):
    update = f"{label}: Torvik now says that deliveries will begin in May."
    assert update in draft(*GEARBOX.paragraphs, update).caution


@pytest.mark.parametrize(
    ("before", "box", "counts"),
    [
        ("<main>", "<div class='alert' role='alert'>{}</div>", True),
        ("</article>", "<aside><p>{}</p></aside>", True),
        ("</article>", "<footer><p>{}</p></footer>", True),
        ("<footer>", "<section id='comments'><p>{}</p></section>", False),
    ],
)
def test_the_publishers_note_counts_wherever_it_stands(before, box, counts):
    note = box.format("This article has been retracted by its editors.")
    page = read_page(article(*GEARBOX).replace(before, note + before, 1).encode())
    assert bool(reversal_in(f"{page.title}\n{page.text}")) == counts


@pytest.mark.parametrize("label", ["Update", "Clarification"])
def test_a_banner_of_any_kind_is_kept_with_the_text(label):
    note = f"{label}: The prices in this story apply in Norway alone."
    page = article(*GEARBOX).replace("<main>", f"<div class='alert'>{note}</div><main>", 1)
    assert read_page(page.encode()).text.endswith(note)


@pytest.mark.parametrize(
    "teaser",
    [
        "<nav><p>Correction: Skarn classic was not cancelled after all</p></nav>",
        "<aside><p>Correction: Monday’s report gave the wrong time for Skarn.</p></aside>",
    ],
)
def test_another_articles_correction_beside_the_text_is_no_note(teaser):
    page = read_page(article(*GEARBOX).replace("<main>", teaser + "<main>").encode())
    assert "Skarn" not in page.text
