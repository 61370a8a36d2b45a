"""Stories that are chosen, but wait for a person."""

import pytest

from byline.collect.station import collect_url
from byline.report import Report
from tests.collect.newsroom import GEARBOX, GEARBOX_RETOLD, Piece

MICE = "The gel was tested on 48 mice at thirty times the usual dose."
GEL = (
    "A cycling gel reversed muscle loss{}, researchers at Elwin University reported on Monday.",
    "The cycling gel restored 60% of lost muscle within eight weeks of daily doses.",
    "Elwin University says that the gel costs about 40 pence for each dose.",
    MICE,
)


def caution_on(room, piece):
    url = room.publish("Torvik", piece)
    room.open()
    room.collect()
    assert room.story(url).decision == "chosen"
    return room.story(url).caution


def test_a_headline_about_tomorrow(room):
    assert "“tomorrow”" in caution_on(room, GEARBOX._replace(title=f"{GEARBOX.title} tomorrow"))


@pytest.mark.parametrize(("where", "waits"), [("", True), (" in mice", False)])
def test_a_study_of_animals_unless_its_opening_says_so(room, where, waits):
    piece = Piece("Cycling gel reverses muscle loss", (GEL[0].format(where), *GEL[1:]))
    assert (MICE in caution_on(room, piece)) == waits


@pytest.mark.parametrize(("note", "caution"), [("Happy April Fools!", "satire"), ("Fin", "")])
def test_a_requested_page_that_would_have_been_dropped(room, note, caution):
    url = room.publish("Torvik", GEARBOX._replace(paragraphs=(*GEARBOX.paragraphs, note)))
    story = collect_url(room.open(), Report(quiet=True), url)
    assert caution in story.caution and bool(story.caution) == bool(caution)


@pytest.mark.parametrize("is_alone", [True, False])
def test_a_report_from_unnamed_sources_that_nobody_else_carries(room, is_alone):
    lead = f"{GEARBOX.paragraphs[0][:-1]}, people familiar with the plan said."
    if not is_alone:
        room.publish("Spoke", GEARBOX_RETOLD._replace(paragraphs=GEARBOX_RETOLD.paragraphs[:1]))
    piece = GEARBOX._replace(paragraphs=(lead, *GEARBOX.paragraphs[1:]))
    assert ("unnamed sources" in caution_on(room, piece)) == is_alone
