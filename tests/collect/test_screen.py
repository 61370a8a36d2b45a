"""What is dropped whatever its score, and what waits for a person."""

import pytest

from byline.collect.screen import caution, unfit, unfit_page
from byline.unwanted import why_muted
from tests.conftest import NOW

FILLER = "It rained. " * 90


@pytest.mark.parametrize(
    ("title", "text", "path", "reason"),
    [
        ("[Sponsored] A better saddle", "", "a", "sponsored"),
        ("A better saddle", "This post is sponsored by Torvik.", "a", "sponsored"),
        ("A better saddle", "A summary\nPartner Content", "a", "sponsored"),
        ("A better saddle", "", "sponsored/a", "sponsored"),
        ("Helmets are 40% off today", "", "a", "an advertisement"),
        ("Satire: man marries bicycle", "", "a", "satire"),
        ("Man marries bicycle", "A summary\nHumor", "a", "satire"),
        ("How gears work (2019)", "", "a", "first published in 2019"),
        ("State-sponsored teams face a ban", "A race sponsored by a bank.", "a", ""),
        ("Save $200 on a saddle", "", "a", "an advertisement"),
        ("Cycle lanes will save £2m a year", "", "a", ""),
        ("Ad spending on races rises", "", "a", ""),
        ("A better saddle", f"{FILLER}\nPartner Content", "a", "sponsored"),
        ("A bridge shuts", "On this day\nIt shut.", "a", "a look back at old news"),
        (
            "Skarn classic live: Quill leads",
            "",
            "a",
            "a live blog, whose entries overtake each other",
        ),
        ("The Heron shop is now live: all sizes", "", "a", ""),
        ("Last week in cycling", "", "a", "a round-up of other news"),
        ("Riders drill for floods", "Couriers took part last week in a drill.", "a", ""),
    ],
)
def test_sponsored_satirical_and_old_items_are_unfit(title, text, path, reason):
    assert unfit(title, text, f"https://a.test/{path}", (), NOW) == reason


@pytest.mark.parametrize(
    ("term", "text", "is_muted"),
    [
        ("e-bike", "New E-Bikes arrive", True),
        ("self-driving", "A self driving bus", True),
        ("自行车", "埃尔温港自行车大桥开通", True),
        ("e-bike", "New bikes arrive", False),
        ("K3", "Torvik opens 3 shops", False),
        (".NET", "Net sales rise", False),
        ("art", "The party departs", False),
        ("C++", "Vitamin C helps", False),
        ("A", "Riders cheer as Quill wins", False),
        (" ", "The party departs", False),
    ],
)
def test_a_muted_term_matches_whole_words_only(term, text, is_muted):
    assert bool(why_muted(text, [term])) == is_muted


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Frame builder Olaf Renn dies at 87", "death"),
        ("Two riders killed in a collision", "death"),
        ("Courier stabbed outside depot", "violence"),
        ("Team accuses Marta Quill of doping", "accuse"),
        ("A jury acquitted Marta Quill on Monday", "accuse"),
        ("The watchdog kills stalled processes", ""),
        ("The slow death of the rim brake", ""),
        ("Torvik doubles its dead stock sales", ""),
    ],
)
def test_deaths_violence_and_accusations_call_for_caution(text, kind):
    said = caution([text])
    assert kind in said
    assert bool(said) == bool(kind)


@pytest.mark.parametrize(
    ("closing", "reason"),
    [
        ("This was our April Fools' story.", "satire"),
        ("This story first ran in 1987.", "first published in 1987"),
        ("Partner Content", ""),
    ],
)
def test_only_some_notes_count_at_the_foot_of_a_page(closing, reason):
    assert unfit_page(f"A bridge shuts\n{FILLER}\n{closing}", "https://a.test/", (), NOW) == reason
