"""Which words tell one event from another."""

from byline.collect.wording import Blurb, weigh_wording
from byline.terms import overlap, words


def shared(one, other, *rest):
    return overlap(*weigh_wording([one, other, *rest])[:2])


def blurb(title, publisher, own_name=""):
    return Blurb(title, "", publisher, own_name)


def test_a_model_name_keeps_its_letter():
    assert words("Heron K3, v2.1 and 3 more") == ["heron", "k3", "v2.1", "and", "3", "more"]


def test_a_shared_phrase_counts_for_more_than_its_words_apart():
    first = blurb("Silver Arrow frames crack", "a.test")
    together = blurb("Silver Arrow dealers worry", "b.test")
    apart = blurb("Silver dealers worry Arrow", "b.test")
    assert shared(first, together) > shared(first, apart)


def test_a_name_that_one_publisher_always_uses_links_its_articles_less():
    titles = [f"Heronworks {what}" for what in ("saddles", "pedals", "lamps", "bells", "racks")]
    house = [blurb(title, "torvik.test") for title in titles]
    press = [blurb(title, f"{n}.test") for n, title in enumerate(titles)]
    assert shared(*house) < shared(*press) / 1.5


def test_an_announcement_shares_its_authors_name_with_reports_of_it():
    report = blurb("Torvik recalls forks", "spoke.test")
    signed = blurb("A notice to our riders", "torvik.test", "Torvik")
    assert shared(signed, report) > shared(signed._replace(own_name=""), report) == 0


def test_an_empty_week_and_a_wordless_title_have_no_weights():
    assert weigh_wording([]) == []
    assert weigh_wording([blurb("?!", "a.test")]) == [{}]
