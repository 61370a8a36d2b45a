"""A story told in the sentences that follow its lead, from the page to the outlet."""

from byline.collect.explain import brief
from byline.config.settings import Settings
from byline.config.social import BlueskySettings, LinkedInSettings
from byline.fit.renditions import fit
from byline.records.chosen import Fact
from tests.collect.newsroom import GEARBOX, GEARBOX_RETOLD
from tests.collect.posts import DIGEST, LEAD, LIMIT, PASSAGE, PRICE, SHIFTS, TESTED, WEIGHT, texts


def test_the_sentences_after_the_lead_go_before_a_better_figure_further_down(draft):
    dealers = "Dealers in Norway can order the gearbox from the factory in Bergen as of Monday."
    assert texts(draft(LEAD, dealers, TESTED, WEIGHT, PRICE))[:3] == [LEAD, dealers, TESTED]


def test_sentences_that_lean_on_the_lead_are_quoted_with_it(draft):
    assert texts(draft(PASSAGE, WEIGHT, PRICE))[0] == PASSAGE


def test_a_limit_in_the_next_paragraph_stays_with_what_it_limits(draft):
    assert texts(draft(LEAD, WEIGHT, TESTED, LIMIT, PRICE)) == [LEAD, WEIGHT, f"{TESTED} {LIMIT}"]


def test_a_page_with_only_one_passage_is_told_under_its_headline(draft):
    assert texts(draft(PASSAGE, "Subscribe to our letter. " * 9)) == [GEARBOX.title, PASSAGE]


def test_praise_is_passed_over_and_what_leans_on_it_goes_too(draft):
    praise = (
        "We are thrilled and proud to bring our vision to the world. It was a long road for us."
    )
    told = " ".join(texts(draft(LEAD, praise, WEIGHT, PRICE)))
    assert "thrilled" not in told and "long road" not in told and WEIGHT in told


def test_a_sentence_that_is_no_fact_ends_the_passage(draft):
    order = "It is on sale at torvik.example/shop for anybody who wants to have one now."
    told = texts(draft(f"{LEAD} {order} {SHIFTS}", WEIGHT, PRICE))
    assert told == [LEAD, WEIGHT, PRICE]


def test_a_passage_over_the_owners_cap_gives_way_to_shorter_facts(draft):
    told = texts(draft(PASSAGE, WEIGHT, PRICE, tables="[voice]\nquoted_words = 42\n"))
    assert LEAD in told and not any(SHIFTS in text for text in told)


def test_a_second_publisher_is_heard_after_a_full_excerpt(room, draft):
    room.publish("Spoke", GEARBOX_RETOLD, hours_ago=1)
    told = texts(draft(LEAD, f"{SHIFTS} {LIMIT}", WEIGHT, TESTED))
    assert told == [PASSAGE, WEIGHT, GEARBOX_RETOLD.paragraphs[1]]


def test_a_digest_gives_the_lead_alone_as_its_line(draft):
    assert texts(draft(PASSAGE, WEIGHT, PRICE, tables=DIGEST))[:3] == [LEAD, WEIGHT, PRICE]


def test_the_brief_gives_the_lead_once(room, draft):
    draft(PASSAGE, WEIGHT, PRICE)
    said = "\n".join(brief(room.desk, 5))
    assert PASSAGE in said and said.count(LEAD) == 1


def test_a_short_outlet_takes_the_lead_alone_and_never_half_of_what_follows(room, draft):
    cost = "It costs less to keep running than a chain does, by the count of its own maker."
    made = draft(f"{LEAD} {SHIFTS} {cost} {LIMIT}", "Subscribe to our letter. " * 9)
    facts = room.desk.get_many(Fact, made.cited())
    (short,) = fit(made, facts, BlueskySettings(handle="a.example"), Settings(), None).parts
    (long,) = fit(made, facts, LinkedInSettings(), Settings(), None).parts
    assert short == f"From Torvik, 4 March: “{LEAD}”"
    assert long.startswith(f"From Torvik, 4 March: “{LEAD} {SHIFTS} {cost} {LIMIT}”")


def test_a_short_sentence_in_the_paragraph_does_not_end_the_passage(draft):
    passage = f"{LEAD} No chain, no oil. {SHIFTS}"
    assert texts(draft(passage, WEIGHT, PRICE))[:2] == [passage, WEIGHT]


def test_a_short_line_of_its_own_is_no_part_of_the_passage(draft):
    assert texts(draft(LEAD, "Photo by Torvik.", WEIGHT, PRICE))[:3] == [LEAD, WEIGHT, PRICE]


def test_a_sentence_whose_subject_only_its_paragraph_gives_is_quoted_with_it(draft):
    rival = "Skua has had the gearbox market for commuters to itself for years."
    unclear = "Prices start at €900 and about 60,000 units are on the road."
    assert texts(draft(LEAD, f"{rival} {unclear}", WEIGHT))[1] == f"{rival} {unclear}"


def test_a_sentence_under_a_later_heading_must_say_what_it_is_about(draft):
    unclear = "Version 5 cuts the price by 30% and supports 12 more frames than before."
    told = texts(draft(LEAD, "<h2>Skua</h2>", unclear, "<h2>Trials</h2>", TESTED, PRICE))
    assert told == [LEAD, TESTED, PRICE]


def test_a_page_that_gives_too_little_is_dropped_with_its_openings_fault(room):
    paragraphs = ["It is a gearbox that some cycling commuters in the north may want to own."] * 4
    url = room.publish("Torvik", GEARBOX._replace(paragraphs=paragraphs))
    room.open()
    room.collect()
    assert room.story(url).reason.endswith("(the opening leans on the sentence before)")


def test_a_heading_such_as_highlights_keeps_the_subject(draft):
    detail = "Version 5 cuts the price by 30% and supports 12 more frames than before."
    assert detail in texts(draft(LEAD, "<h2>Highlights</h2>", detail, TESTED))
