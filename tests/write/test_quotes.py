import subprocess
import sys
from datetime import timedelta

import pytest
from msgspec.structs import replace

from byline.errors import ModelError
from byline.fit.plain import draft_text
from byline.records.published import Verdict
from byline.records.written import Audit, Draft, Skip
from tests.fakes.drafts import QUOTES, add_story
from tests.write.scripts import QUOTING, run


def test_a_story_becomes_attributed_quotes_with_a_clean_audit(make_desk):
    desk = make_desk(QUOTING + '[voice]\nhashtags = ["#Speech"]\ndisclosure = "Made by a tool."')
    story, _ = add_story(desk)
    assert run(desk).counts == {"drafts": 1}
    (draft,) = desk.find(Draft)
    assert draft_text(draft).split("\n\n") == [
        "From The Daily Tern: “Norvane Labs released Petrel, a speech model that runs on a phone.”",
        "“Petrel transcribes 41 languages and needs 300 MB of memory.”",
        "“The weights of Petrel are available under the Apache 2.0 licence.”",
        story.urls[0],
    ]
    assert (draft.headline.text, draft.tags) == (story.title, ("Speech",))
    assert draft.disclosure == "Made by a tool."
    audit = desk.get(Audit, draft.id)
    assert audit.clean
    assert audit.layers == ("rules",)


def test_a_second_run_appends_nothing(make_desk):
    desk = make_desk(QUOTING)
    add_story(desk)
    run(desk)
    before = desk.appended
    assert not run(desk).counts
    assert desk.appended == before


def test_auto_without_ollama_quotes_and_says_how_to_get_prose(make_desk):
    desk = make_desk()
    add_story(desk)
    (note,) = run(desk).notes
    assert "ollama serve" in note
    assert desk.latest(Draft).engine == "quotes"


def test_a_named_engine_that_is_down_fails_and_the_story_waits(make_desk):
    desk = make_desk('[writer]\nengine = "ollama"')
    add_story(desk)
    with pytest.raises(ModelError, match="does not answer"):
        run(desk)
    assert not desk.find(Draft) + desk.find(Skip)


def test_quotes_load_no_model_code(make_desk):
    desk = make_desk(QUOTING)
    add_story(desk)
    code = f"""
import sys, pathlib
from byline.desk.desk import Desk
from byline.report import Report
from byline.write.station import write
report = Report()
write(Desk(pathlib.Path({str(desk.path)!r})), report)
heavy = {{"httpx2", "onnxruntime", "tokenizers", "huggingface_hub", "numpy"}}
print(report.counts["drafts"], heavy & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "1 set()"


def test_only_the_days_slots_are_written_and_a_rejection_frees_one(make_desk):
    desk = make_desk(QUOTING)
    for name in ("Petrel", "Skua", "Auk"):
        add_story(desk, name)
    assert run(desk).counts["drafts"] == 2
    assert not run(desk).counts
    desk.append(Verdict(desk.latest(Draft).id, approved=False))
    assert run(desk).counts["drafts"] == 1


def test_a_run_stops_at_its_cap_and_at_its_deadline(make_desk):
    desk = make_desk(QUOTING + "per_run = 1")
    add_story(desk)
    add_story(desk, "Skua")
    assert "run_minutes" in run(desk, minutes=-1).notes[0]
    assert [run(desk).counts["drafts"] for _ in range(3)] == [1, 1, 0]


def test_an_expired_story_is_not_written(make_desk):
    desk = make_desk(QUOTING)
    add_story(desk)
    desk.clock += timedelta(hours=49)
    assert not run(desk).counts


def test_a_thin_story_is_skipped(make_desk):
    desk = make_desk(QUOTING)
    story, _ = add_story(desk, quotes=QUOTES[:1])
    run(desk)
    assert desk.get(Skip, story.id)
    assert not desk.find(Draft)


def test_words_quoted_from_one_source_are_capped(make_desk):
    desk = make_desk(QUOTING + "[voice]\nquoted_words = 40")
    add_story(desk, quotes=(QUOTES[0], "It is " + "very " * 30 + "long.", *QUOTES[1:]))
    run(desk)
    assert [s.text for s in desk.latest(Draft).sentences] == [
        q.format(name="Petrel") for q in QUOTES
    ]


def test_a_banned_phrase_is_not_even_quoted(make_desk):
    desk = make_desk(QUOTING + '[voice]\nbanned = ["apache 2.0"]')
    add_story(desk)
    run(desk)
    assert "Apache" not in draft_text(desk.latest(Draft))


def test_a_seed_is_never_worded_as_news(make_desk):
    desk = make_desk(QUOTING)
    add_story(desk, quotes=(*QUOTES, "Today the firm cut its prices by half."), evergreen=True)
    run(desk)
    text = draft_text(desk.latest(Draft))
    assert text.startswith("Some background reading, not news.")
    assert "Today" not in text


@pytest.mark.parametrize(("first", "opening"), [(QUOTES[0], 1), ("Petrel runs on a phone.", 0)])
def test_without_a_lead_the_headline_opens_unless_a_fact_restates_it(make_desk, first, opening):
    desk = make_desk(QUOTING)
    _, facts = add_story(desk, quotes=(first, *QUOTES[1:]))
    desk.append(replace(facts[1], role="detail"))
    run(desk)
    assert desk.latest(Draft).sentences[0].facts == (facts[opening].id,)
