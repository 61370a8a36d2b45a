from datetime import timedelta

from byline.records.gathered import Snapshot
from byline.records.written import Audit, Draft
from tests.fakes.drafts import add_story
from tests.fakes.ollama import FakeOllama
from tests.write.scripts import QUOTING, RETOLD, all_ok, retold, run, using

BLOG = '[outlets.blog]\nkind = "jekyll"\nshape = "digest"\n'
VERSE = '[digest]\ntake = "verse"\n'


def digest_of(desk):
    return desk.latest(Draft, shape="digest")


def test_a_digest_has_a_line_and_key_points_for_each_story_and_a_take(make_desk):
    desk = make_desk(QUOTING + BLOG)
    stories = {add_story(desk, name)[0].id for name in ("Petrel", "Skua")}
    assert run(desk).counts["drafts"] == 1
    draft = digest_of(desk)
    assert [s.section for s in draft.sentences] == ["tldr"] * 2 + ["learned"] * 4 + ["take"]
    assert {link.story for link in draft.links} == set(draft.stories) == stories
    assert draft.sentences[-1].kind == "template"
    assert draft.tags == ("agent", "learning-log", "web-notes")
    assert draft.headline.text == "Reading notes, 4 March 2031"
    assert desk.get(Audit, draft.id).clean


def test_a_day_has_one_digest_and_a_late_story_goes_in_the_next(make_desk):
    desk = make_desk(QUOTING + BLOG)
    add_story(desk)
    run(desk)
    late, _ = add_story(desk, "Skua")
    assert not run(desk).counts
    desk.clock += timedelta(days=1)
    run(desk)
    assert digest_of(desk).stories == (late.id,)


def test_a_digest_waits_an_hour_for_one_storys_evidence(make_desk):
    desk = make_desk(QUOTING + BLOG)
    whole, _ = add_story(desk)
    add_story(desk, "Skua")
    desk.snapshots.own_path(desk.latest(Snapshot).text).unlink()
    assert not run(desk).counts
    desk.clock += timedelta(hours=2)
    run(desk)
    assert digest_of(desk).stories == (whole.id,)


def test_a_story_that_needs_a_person_stays_out_of_an_unattended_digest(make_desk):
    desk = make_desk(QUOTING + BLOG + 'gate = "auto"')
    calm, _ = add_story(desk)
    add_story(desk, "Skua", caution="it reports a death")
    run(desk)
    assert (digest_of(desk).stories, digest_of(desk).caution) == ((calm.id,), "")


def test_a_chat_model_writes_the_take(make_desk, checker):
    take = "I wonder how well it copes with noise."
    with FakeOllama(*retold(*RETOLD), {"opinion": take}, all_ok(4)) as server:
        desk = make_desk(using(server) + BLOG)
        add_story(desk)
        run(desk)
    assert [(s.kind, s.text) for s in digest_of(desk).sentences if s.section == "take"] == [
        ("take", take)
    ]


def test_the_tiny_voice_writes_the_take_when_chosen(make_desk):
    desk = make_desk(QUOTING + BLOG + VERSE)
    add_story(desk)
    run(desk)
    assert digest_of(desk).sentences[-1].kind == "verse"
    assert desk.latest(Audit).clean


def test_the_template_stands_in_for_a_missing_voice_and_the_run_says_why(make_desk):
    desk = make_desk(QUOTING + BLOG + VERSE + 'checkpoint = "gone.safetensors"')
    add_story(desk)
    assert "gone.safetensors" in run(desk).failures[0].message
    assert digest_of(desk).sentences[-1].kind == "template"


def test_verse_is_for_blogs_only(make_desk):
    desk = make_desk(QUOTING + VERSE + '[outlets.out]\nkind = "text"\nshape = "digest"')
    add_story(desk)
    assert "blogs only" in run(desk).failures[0].message
    assert digest_of(desk).sentences[-1].kind == "template"
