import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byline.audit.auditor import Auditor, Evidence
from byline.audit.case import LONGEST_SENTENCE
from byline.audit.words import read_words
from byline.config.auditing import AuditSettings
from byline.errors import ModelError
from byline.records.written import Sentence
from tests.fakes.checker import ScriptedChecker, scripted_auditor
from tests.fakes.drafts import add_story

PETREL = Evidence("We released Petrel, which knows 41 languages.", "Norvane", "Petrel is here")


@pytest.fixture
def fact(make_desk):
    return add_story(make_desk())[1][2]


def failed(sentence, fact, auditor=None):
    audit = (auditor or scripted_auditor(down=True)).check_sentence(sentence, {fact.id: fact})
    assert audit.passed == (not audit.findings)
    return [finding.check for finding in audit.findings]


def shown(claim, *evidence):
    checker = ScriptedChecker()
    assert Auditor(AuditSettings(), checker).check_claim(claim, evidence).passed
    return checker.asked


def test_quotes_templates_and_takes_need_no_checker(fact):
    assert failed(Sentence("quote", fact.quote, (fact.id,)), fact) == []
    assert failed(Sentence("template", "Today's reading"), fact) == []
    assert failed(Sentence("take", "Small models matter."), fact) == []


def test_a_quote_is_its_whole_fact(fact):
    assert failed(Sentence("quote", fact.quote[:25], (fact.id,)), fact) == ["quotation"]


@pytest.mark.parametrize("cited", [(), ("made-up",)])
def test_a_claim_cites_a_real_fact(fact, cited):
    assert failed(Sentence("claim", fact.quote, cited), fact) == ["citation"]


def test_a_rule_rejects_before_the_checker_is_asked(fact):
    assert failed(Sentence("claim", "Petrel knows 14 languages.", (fact.id,)), fact) == ["number"]


def test_a_checker_that_is_down_is_an_error_and_no_pass(fact):
    with pytest.raises(ModelError):
        failed(Sentence("claim", "Petrel knows 41 languages.", (fact.id,)), fact)


def test_one_doubted_sentence_fails_the_text():
    judgement = scripted_auditor("sings").check_claim("Petrel is out. Petrel sings.", [PETREL])
    assert not judgement.passed
    assert [(f.check, f.words) for f in judgement.findings] == [("entailment", "Petrel sings.")]


def test_the_checker_reads_the_publisher_in_place_of_we():
    assert shown("Norvane says it released Petrel.", PETREL) == [
        ("Norvane released Petrel, which knows 41 languages.", "Norvane released Petrel.")
    ]


def test_a_quoted_we_is_not_the_publisher():
    evidence = Evidence("“We won the case,” said Ida Brandt.", "The Courier")
    assert shown("Ida Brandt said her side won.", evidence)[0][0].startswith('"We won')


def test_a_page_is_cut_down_to_the_sentences_that_bear_on_the_claim():
    page = "Rain fell. Norvane built Petrel. The desks are oak. Lunch is late. It runs on a phone."
    judgement = scripted_auditor().check_claim("Norvane built Petrel.", [Evidence(page)])
    assert judgement.evidence == ("Norvane built Petrel.",)


@pytest.mark.parametrize(
    ("take", "check"),
    [
        ("I think small models matter more than big ones.", None),
        ("Will anyone need that many languages?", None),
        ("Petrel seems overrated to me.", None),
        ("Tolliver should worry about Petrel and Skua.", "name"),
        ("It must be 10 times cheaper.", "number"),
        ("I tried it and liked it.", "experience"),
        ("It runs well on my phone.", "experience"),
        ("The team stole the data.", "event"),
        ("The company is laying off staff.", "event"),
        ("More at https://spam.example", "link"),
    ],
)
def test_a_take_is_opinion_and_nothing_more(take, check):
    found = [f.check for f in scripted_auditor(down=True).check_take(take, [PETREL]).findings]
    assert check in found if check else not found


def test_nothing_passes_on_no_words_or_no_evidence():
    assert not scripted_auditor().check_claim(" … ", [PETREL]).passed
    assert not scripted_auditor().check_claim("It works.", []).passed


@pytest.mark.parametrize(
    ("claim", "source"),
    [("word " * 400, "A word."), ("A word.", "A word. " * 30_000)],
    ids=["claim", "source"],
)
def test_text_past_the_limit_is_refused(claim, source):
    (finding,) = scripted_auditor().check_claim(claim, [Evidence(source)]).findings
    assert "cannot judge" in finding.message


@pytest.mark.parametrize("piece", ["5%, ", "Ab, ", "' x", "if not ", "said may "])
def test_the_longest_sentence_is_judged_quickly_however_it_repeats(piece):
    text = piece * (LONGEST_SENTENCE // len(read_words(piece)))
    started = time.process_time()
    scripted_auditor().check_claim(text, [Evidence(text)])
    assert time.process_time() - started < 3


PIECES = re.split(
    " ",
    """Norvane Petrel Mini 2 3.5 1,000 4.1.2 1st ٣ ² $ % x K million one hundred and to from by
up of per a month May March I we not no may plans will said that alleges according if some more
variant times its the U.S. n't 's " ' , . - ( ) / @ # İ ß 日本 \n \ud800""",
)
texts = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "])), max_size=14)


@settings(max_examples=400)
@given(texts, texts, st.sampled_from(["", "Norvane", "(", "."]))
def test_any_text_gets_a_judgement(claim, source, publisher):
    claim, source = ("".join(map("".join, pieces)) for pieces in (claim, source))
    evidence = [Evidence(f"{source} {claim}", publisher, source), Evidence(source)]
    for check in (scripted_auditor().check_claim, scripted_auditor().check_take):
        judgement = check(claim, evidence)
        assert judgement.passed == (not judgement.findings)
