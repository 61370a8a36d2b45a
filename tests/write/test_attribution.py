from byline.fit.plain import attributed
from byline.records.written import Sentence


def quote(text, who, day=""):
    return Sentence("quote", text, ("1",), who, day=day)


def claim(text, who):
    return Sentence("claim", text, ("1",), who)


def test_a_source_is_named_whenever_it_changes():
    said = [quote("A.", "Tern"), quote("B.", "Tern"), quote("C.", "Auk"), quote("D.", "Tern")]
    assert attributed(said) == ["From Tern: “A.”", "“B.”", "And from Auk: “C.”", "Tern adds: “D.”"]


def test_a_day_is_given_once_for_each_page_that_counts_from_it():
    said = [
        quote("A.", "Tern"),
        quote("B today.", "Tern", "3 May"),
        quote("C today.", "Tern", "3 May"),
        quote("D today.", "Tern", "4 May"),
        quote("E today.", "Auk", "4 May"),
    ]
    assert attributed(said) == [
        "From Tern: “A.”",
        "From Tern, 3 May: “B today.”",
        "“C today.”",
        "From Tern, 4 May: “D today.”",
        "From Auk, 4 May: “E today.”",
    ]


def test_a_claim_is_credited_unless_it_names_its_source():
    said = [claim("It flies.", "Tern"), claim("It swims.", "Tern"), claim("Auk dives.", "Auk")]
    assert attributed(said) == ["It flies, according to Tern.", "It swims.", "Auk dives."]


def test_a_papers_authors_are_credited_where_they_stand():
    said = [claim("The authors propose Petrel.", "a paper on arXiv")]
    assert attributed(said) == ["The authors of a paper on arXiv propose Petrel."]


def test_a_name_inside_another_word_is_no_credit():
    assert attributed([claim("Metadata grew.", "Meta")]) == ["Metadata grew, according to Meta."]


def test_inches_stay_inches():
    assert attributed([quote('It fits 6.1" and 6.7" screens, "like Petrel 2".', "Tern")]) == [
        "From Tern: “It fits 6.1″ and 6.7″ screens, ‘like Petrel 2’.”"
    ]


def test_marks_inside_a_quotation_become_single():
    assert attributed([quote('It is "done" and “dusted”.', "Tern")]) == [
        "From Tern: “It is ‘done’ and ‘dusted’.”"
    ]
