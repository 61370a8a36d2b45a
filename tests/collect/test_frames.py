"""Words that a page carries without asserting them never become the publisher's own."""

import pytest

from byline.web.pages import read_page
from tests.collect.pages import SOUND, spans_of, standing
from tests.fakes.web import PARAGRAPHS, article

CLAIM = "The motor cuts out at 18 km/h on every wet road in Bergen."


@pytest.mark.parametrize("heading", ["Fixed", "Bug fixes", "Option B", "Myth 2", "Ida, 67, Voss"])
def test_a_heading_frames_its_section_and_no_more(heading):
    assert standing(heading, CLAIM, "Sales", SOUND, kinds="hphp") == [SOUND]


def test_an_ordinary_heading_frames_nothing():
    assert standing("Fixed gears are back", CLAIM, kinds="hp") == [CLAIM]


def test_what_follows_a_speakers_name_is_theirs():
    assert standing(f"Ida Brandt: It is a scandal. {CLAIM}", SOUND) == [SOUND]


def test_an_answer_in_a_dialogue_runs_on_over_paragraphs():
    talk = ("Q: Is it good?", "A: No.", CLAIM, "Q: Why?", "A: It rusts.")
    assert standing(SOUND, *talk) == [SOUND]


def test_a_line_that_is_somebodys_quotation_elsewhere_is_a_pull_quote():
    said = f"“{CLAIM[:-1]},” a rival claimed on Monday."
    assert standing(SOUND, CLAIM, said) == [SOUND, said]


def test_a_pull_quote_is_known_by_its_class():
    page = article(texts=[*PARAGRAPHS, f'<div class="pull-quote"><p>{CLAIM}</p></div>'])
    assert ("prose", CLAIM) not in read_page(page.encode()).lines


def test_a_prosecutors_case_is_told_only_where_it_is_attributed():
    heard = "Torvik saved €180,000 by skipping the repairs, the court heard."
    assert standing("The prosecution opened its case.", f"{CLAIM} {heard}", SOUND) == [heard, SOUND]


def test_a_footnote_mark_after_the_full_stop_counts():
    assert standing(f"{SOUND}* Prices rise in June.") == []


@pytest.mark.parametrize("marks", ["“”", "‘’", "''"])
def test_a_quotation_keeps_its_speaker_in_any_marks(marks):
    words = f"The riders’ union isn’t happy. {CLAIM}"
    line = "{0}It rusts,{1} said Ida Brandt. {0}{2}{1}".format(*marks, words)
    last = spans_of(line)[-1]
    assert (last.text, last.speaker) == (words, "Ida Brandt")


def test_a_word_in_single_marks_opens_no_quotation():
    assert SOUND in standing(f"Riders call it the ‘Heron’ and the ‘Boss’. {SOUND}")


@pytest.mark.parametrize(
    "dateline", ["BERGEN, Norway, Jan. 4, 2027 /PRNewswire/ -- ", "BERGEN--(BUSINESS WIRE)--"]
)
def test_a_press_wires_dateline_is_left_out(dateline):
    assert standing(dateline + SOUND) == [SOUND]


@pytest.mark.parametrize(
    "lines",
    [
        (f"{CLAIM} So runs the pitch of a rival.",),
        (CLAIM, "That, at least, is the story told in a video."),
        (CLAIM, "None of it is true."),
    ],
)
def test_a_view_that_is_disowned_afterwards_is_not_the_pages(lines):
    assert standing(SOUND, *lines) == [SOUND]


def test_a_guests_we_is_not_the_hosts():
    ours = "We moved our whole fleet to the Heron gearbox last spring."
    assert standing(SOUND, ours) == [SOUND, ours]
    assert standing("A guest post by Ida Brandt", SOUND, ours) == [SOUND]


@pytest.mark.parametrize(
    "lead",
    [
        "Torvik has bought Skarn, the photo app maker, for €4 million.",
        "Torvik is warning of a fault in the Heron, a sealed gearbox for bicycles, that locks it.",
    ],
)
def test_plain_news_is_not_taken_for_a_caption_or_a_sequel(lead):
    assert standing(lead) == [lead]


@pytest.mark.parametrize("kinds", ["hphp", "pppp"])
@pytest.mark.parametrize(
    "heading", ["Planned for 3.0", "The rumours", "The old design", "Not affected", "About Torvik"]
)
def test_a_section_on_what_is_not_so_gives_no_fact_whether_headed_or_in_bold(heading, kinds):
    assert standing(heading, CLAIM, "Sales", SOUND, kinds=kinds) == [SOUND]


@pytest.mark.parametrize("heading", ["Have your say", "12 responses to “A title”", "Comments (3)"])
def test_readers_comments_give_no_fact_even_on_a_short_page(heading):
    assert standing(SOUND, heading, "ida62", CLAIM, kinds="phpp") == [SOUND]


def test_a_count_of_comments_under_the_headline_frames_nothing():
    assert standing("3 comments", SOUND) == [SOUND]


@pytest.mark.parametrize(
    "later",
    ["It was defeated by 9 votes to 4.", "That was 25 years ago.", "All of that comes from a tip."],
)
def test_the_next_paragraph_can_disown_this_one(later):
    assert standing(f"{CLAIM} {SOUND}", later) == []


def test_a_card_for_another_article_is_no_prose_but_one_for_this_article_changes_nothing():
    cards = [f'<div class="inline-card"><p>{text}</p></div>' for text in (CLAIM, PARAGRAPHS[0])]
    lines = read_page(article(texts=[*PARAGRAPHS, *cards]).encode()).lines
    assert ("prose", CLAIM) not in lines and ("prose", PARAGRAPHS[0]) in lines
