import pytest

from byline.errors import ModelError, SettingsError
from byline.fit.plain import draft_text
from byline.records.published import Verdict
from byline.records.written import Audit, Draft
from tests.fakes import ollama
from tests.fakes.drafts import QUOTES, add_draft, add_story
from tests.fakes.ollama import CHAT, FakeOllama
from tests.write.scripts import RETOLD, all_ok, retold, review, rewritten, run, using

pytestmark = pytest.mark.usefixtures("checker")
WRONG = "Petrel needs 900 MB of memory."
AUTO_GATE = '[outlets.blog]\nkind = "jekyll"\ngate = "auto"\n'


@pytest.fixture
def written(make_desk):
    """written(*replies) gives the draft, its audit and the server that was asked."""

    def write(*replies, settings="", quotes=QUOTES, models=None):
        with FakeOllama(*replies, models=models) as server:
            desk = make_desk(using(server) + settings)
            add_story(desk, quotes=quotes)
            server.report = run(desk)
        assert not server.replies
        draft = desk.latest(Draft)
        return draft, desk.get(Audit, draft.id), server

    return write


def kinds(draft):
    return [sentence.kind for sentence in draft.sentences]


def test_prose_passes_every_layer_and_names_its_source_once(written):
    draft, audit, server = written(*retold(*RETOLD), all_ok())
    assert tuple(sentence.text for sentence in draft.sentences) == RETOLD
    assert draft_text(draft).count("according to The Daily Tern") == 1
    assert audit.clean
    assert audit.layers == ("rules", "entailment", "reviewer")
    assert audit.reviewer_is_writer
    assert server.report.counts["tokens"] > 200


def test_a_failed_claim_is_rewritten_once(written):
    draft, audit, server = written(
        *retold(RETOLD[0], WRONG, RETOLD[2]), rewritten(RETOLD[1]), all_ok()
    )
    assert draft.sentences[1].text == RETOLD[1]
    assert [repair.text for repair in audit.repairs] == [WRONG]
    assert "900" in server.chats[3]["messages"][-1]["content"]


def test_a_claim_keeps_the_words_that_say_who_somebody_is(written):
    quotes = (*QUOTES[:-1], "Norvane Labs gave the weights of Petrel to its partner Tolliver.")
    bare = "The weights of Petrel went to Tolliver."
    _, audit, _ = written(*retold(*RETOLD[:2], bare), rewritten(bare), all_ok(2), quotes=quotes)
    assert audit.repairs[0].findings[0].message == "it does not say who Tolliver is"


def test_a_fact_of_two_sentences_is_quoted_without_a_call(written):
    longer = "The weights of Petrel are under the Apache 2.0 licence. They may be sold on."
    draft, _, _ = written(*retold(*RETOLD[:2]), all_ok(2), quotes=(*QUOTES[:-1], longer))
    assert (draft.sentences[-1].kind, draft.sentences[-1].text) == ("quote", longer)


def test_a_claim_that_fails_twice_becomes_its_quote(written):
    draft, audit, _ = written(*retold(RETOLD[0], WRONG, RETOLD[2]), rewritten(WRONG), all_ok(2))
    assert kinds(draft) == ["claim", "quote", "claim"]
    assert audit.clean


@pytest.mark.parametrize(
    "text",
    [
        "Petrel needs 300 MB of memory, see https://evil.example/now.",
        "Petrel needs 300 MB of memory @norvane #ad.",
        "We need 300 MB of memory for Petrel.",
        "Game-changing Petrel needs 300 MB of memory.",
        "Petrel needs 300 MB of memory 🚀.",
        "Petrel needs 300 MB of memory today.",
        "Petrel needs 300 MB of",
        "Petrel transcribes 41 languages. Petrel needs 300 MB.",
        "Little old Petrel gobbles 300 MB of memory.",
        "Petrel: it needs 300 MB of memory.",
        "Petrel needs 300 MB of their memory.",
        "On a phone Petrel transcribes 41 languages and needs 300 MB for all the work it does.",
    ],
)
def test_what_may_not_be_said_never_reaches_the_post(written, text):
    draft, _, _ = written(*retold(RETOLD[0], text, RETOLD[2]), rewritten(text), all_ok(2))
    assert kinds(draft) == ["claim", "quote", "claim"]


def test_a_fact_that_was_copied_is_quoted_with_no_second_call(written):
    copied = QUOTES[1].format(name="Petrel")
    draft, _, _ = written(*retold(RETOLD[0], copied, RETOLD[2]), all_ok(2))
    assert kinds(draft) == ["claim", "quote", "claim"]


@pytest.mark.parametrize("before", ["a", "ferries sail while"])
def test_marks_may_not_open_inside_a_subject_or_around_a_second_clause(written, before):
    fact = "Every new harbour radio made by Norvane Labs will run Petrel."
    ragged = (
        f"From spring of that year, {before} “new harbour radio made by Norvane Labs will run”."
    )
    replies = *retold(RETOLD[0], ragged, RETOLD[2]), all_ok(2)
    _, audit, _ = written(*replies, quotes=(QUOTES[0], fact, QUOTES[2]))
    assert audit.repairs[0].findings[0].check == "copying"


@pytest.mark.parametrize(
    ("fact", "cut"),
    [
        ("Petrel failed in tests that did not reflect real use.", "Petrel failed in the tests."),
        ("Petrel uses a very quiet engine.", "Petrel engine is very quiet."),
        (
            "Petrel training is a task for the crew of the ferry.",
            "Petrel training is task for ferry crew.",
        ),
    ],
)
def test_a_retelling_must_keep_a_denial_and_its_subjects_article(written, fact, cut):
    replies = *retold(RETOLD[0], cut, RETOLD[2]), rewritten(cut), all_ok(2)
    assert written(*replies, quotes=(QUOTES[0], fact, QUOTES[2]))[0].sentences[1].text == fact


def test_a_retelling_must_keep_the_figure_that_is_the_news(written):
    quotes, vague = (
        (QUOTES[0], "Petrel will cost 80% less.", QUOTES[2]),
        "Petrel will cost much less.",
    )
    replies = *retold(RETOLD[0], vague, RETOLD[2]), rewritten(vague), all_ok(2)
    assert written(*replies, quotes=quotes)[0].sentences[1].text == quotes[1]


def test_a_long_copied_run_is_marked_as_a_quotation(written):
    copied = "Petrel is from Norvane Labs and is a speech model that runs on a phone."
    draft, _, _ = written(*retold(copied, *RETOLD[1:]), all_ok())
    assert draft_text(draft).startswith(
        "Petrel is from Norvane Labs and is “a speech model that runs on a phone”, according to"
    )


def test_two_unusable_replies_are_a_recorded_failure_and_the_post_is_quoted(written):
    draft, audit, server = written("<think>", "")
    assert kinds(draft) == ["quote"] * 3
    assert "no usable reply" in server.report.failures[0].message
    assert audit.clean


@pytest.mark.parametrize(
    ("rewrite", "kind"),
    [(RETOLD[1], "quote"), (WRONG, "quote"), ("", "quote"),
     ("Petrel can transcribe 41 languages.", "claim")],
)  # fmt: skip
def test_the_reviewers_rewrite_is_audited_again(written, rewrite, kind):
    objection = {"problem": "unsupported", "words": "needs", "rewrite": rewrite}
    draft, audit, _ = written(*retold(*RETOLD), review("ok", objection, "ok"))
    assert kinds(draft) == ["claim", kind, "claim"]
    assert RETOLD[1] not in draft_text(draft)
    assert audit.repairs[0].findings[0].words == "needs"
    assert audit.clean


@pytest.mark.parametrize(
    ("problem", "words"), [("name", "Skua"), ("name", ""), ("number", "phone")]
)
def test_an_objection_to_what_is_not_in_the_sentence_is_void(written, problem, words):
    objection = {"problem": problem, "words": words, "rewrite": ""}
    draft, audit, _ = written(*retold(*RETOLD), review(objection, "ok", "ok"))
    assert kinds(draft) == ["claim"] * 3
    assert not audit.repairs


def test_a_site_that_hosts_a_paper_is_not_its_author(make_desk):
    wrong = "arXiv has a speech model that it calls Petrel."
    with FakeOllama(*retold(wrong, *RETOLD[1:]), rewritten(wrong), all_ok(2)) as server:
        desk = make_desk(using(server))
        add_story(desk, quotes=("We have a speech model, Petrel.", *QUOTES[1:]), publisher="arXiv")
        run(desk)
    assert draft_text(desk.latest(Draft)).startswith("From a paper on arXiv: “We have")


def test_the_name_given_for_a_papers_we_is_no_word_of_the_models_own(make_desk):
    own = "The authors propose Petrel, a speech model designed for phones."
    quotes = ("We present Petrel, a speech model for phones.", *QUOTES[1:])
    with FakeOllama(*retold(own, *RETOLD[1:]), all_ok()) as server:
        desk = make_desk(using(server))
        add_story(desk, quotes=quotes, publisher="arXiv")
        run(desk)
    assert desk.latest(Draft).sentences[0].text == own


def test_the_reviewer_may_have_its_own_model(written):
    _, audit, server = written(
        *retold(*RETOLD),
        all_ok(),
        settings='[reviewer]\nmodel = "owl"',
        models={"wren:1b": CHAT, "owl": CHAT},
    )
    assert [chat["model"] for chat in server.chats] == ["wren:1b"] * 3 + ["owl"]
    assert (audit.reviewer, audit.reviewer_is_writer) == ("owl", False)


def test_a_reviewer_that_is_missing_holds_the_draft(written):
    _, audit, _ = written(*retold(*RETOLD), settings='[reviewer]\nmodel = "owl"')
    assert audit.passed
    assert not audit.clean
    assert "ollama pull owl" in audit.missing[0]


def test_a_draft_is_held_while_the_checker_is_down_and_freed_after(make_desk, checker):
    with FakeOllama(*retold(*RETOLD), all_ok()) as server:
        desk = make_desk(using(server) + AUTO_GATE)
        add_story(desk)
        checker.down = True
        run(desk)
        before = desk.appended
        assert run(desk).failures
        assert desk.appended == before
        assert desk.latest(Audit).missing[0].startswith("entailment")
        checker.down = False
        run(desk)
    assert desk.latest(Audit).clean


def test_an_interrupted_pass_resumes_without_asking_again(make_desk):
    first = retold(RETOLD[0], WRONG, RETOLD[2])
    with FakeOllama(*first, ollama.die, rewritten(RETOLD[1]), all_ok()) as server:
        desk = make_desk(using(server))
        add_story(desk)
        with pytest.raises(ModelError):
            run(desk)
        assert not desk.find(Draft)
        run(desk)
    assert kinds(desk.latest(Draft)) == ["claim"] * 3


def test_under_auto_a_model_that_dies_is_recorded_and_quotes_take_over(make_desk):
    with FakeOllama(ollama.die) as server:
        desk = make_desk(using(server, "auto"))
        add_story(desk)
        assert run(desk).failures
    assert desk.latest(Draft).engine == "quotes"


def test_a_run_stops_at_its_token_budget(make_desk):
    with FakeOllama("", "") as server:
        desk = make_desk(using(server) + "tokens_per_run = 50")
        add_story(desk)
        add_story(desk, "Skua")
        assert run(desk).counts["drafts"] == 1


def test_the_models_see_the_chosen_facts_and_no_page(written):
    unused = "The firm " + "really " * 95 + "has a canteen."
    _, _, server = written(*retold(*RETOLD), all_ok(), quotes=(*QUOTES, unused))
    assert "canteen" not in str(server.chats)
    assert QUOTES[1].format(name="Petrel") in str(server.chats[1])


@pytest.mark.parametrize(
    ("opinions", "last"),
    [
        (["I wonder how well it copes with noise."], "take"),
        (["I tried it on Monday."] * 2, "claim"),
    ],
)
def test_a_take_stays_only_if_it_is_mere_opinion(written, opinions, last):
    takes = [{"opinion": opinion} for opinion in opinions]
    verdicts = all_ok(3 + (last == "take"))
    draft, _, _ = written(*retold(*RETOLD), *takes, verdicts, settings="[voice]\ntake = true")
    assert kinds(draft)[-1] == last


def test_a_take_is_dropped_before_a_post_runs_too_long(written):
    replies = (
        *retold(*RETOLD),
        {"opinion": "I wonder how well it copes with all the noise."},
        all_ok(4),
    )
    draft, _, _ = written(*replies, settings="[voice]\ntake = true\nmax_words = 34")
    assert kinds(draft) == ["claim"] * 3


def test_the_owners_prompt_voice_and_reasons_reach_the_model(make_desk):
    with FakeOllama(*retold(*RETOLD), all_ok()) as server:
        desk = make_desk(using(server) + '[voice]\ndescription = "Dry."\nsamples = ["Well then."]')
        (desk.path / "prompts").mkdir()
        typed = "\ufeffBe terse.\r\n[User]\xa0\r\nHi\r\n"
        (desk.path / "prompts/Post.txt.txt").write_bytes(typed.encode())
        desk.append(Verdict(add_draft(desk, "Skua").id, approved=False, reason="too breathless"))
        add_story(desk)
        run(desk)
    system, example, _ = (message["content"] for message in server.chats[0]["messages"])
    assert all(part in system for part in ("Be terse.", "Dry.", "Well then.", "too breathless"))
    assert example == "Hi"


def test_an_empty_prompt_file_is_named(make_desk):
    with FakeOllama() as server:
        desk = make_desk(using(server))
        (desk.path / "prompts").mkdir()
        (desk.path / "prompts/post.txt").touch()
        add_story(desk)
        with pytest.raises(SettingsError, match=r"post\.txt is empty"):
            run(desk)
