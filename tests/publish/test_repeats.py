from datetime import timedelta

from msgspec.structs import replace

from byline.desk import states
from byline.gate import verdicts
from byline.gate.queue import waiting
from byline.gate.standing import standing
from byline.publish.outlets.base import Unclear
from byline.records.chosen import Story
from byline.records.written import Turn
from tests.fakes.drafts import add_draft
from tests.fakes.outlet import PUBLISHER, configure, outlet, run, states_of


def test_a_url_is_remembered_for_good_under_any_outlet_name(make_desk, account):
    desk = make_desk(outlet("old", path="posts"))
    first = add_draft(desk)
    run(desk)
    configure(desk, outlet("new", path="./Posts/"))
    desk.clock += timedelta(days=900)
    again = add_draft(desk, "Skua", clean_urls=("https://other.example/", *first.clean_urls))
    assert "already sent" in run(desk).notes[0]
    assert states_of(desk, first) == {"new": "published"}
    assert states_of(desk, again) == {"new": "skipped"} and len(account.posts) == 1


def test_an_unknown_outcome_counts_as_sent(make_desk, account):
    desk = make_desk(outlet(per_day=5))
    first, account.errors = add_draft(desk), [Unclear("504")]
    run(desk)
    add_draft(desk, "Skua", clean_urls=first.clean_urls)
    run(desk)
    assert account.tries == 1


def test_two_drafts_of_one_story_in_one_run_make_one_post(make_desk, account):
    desk = make_desk(outlet(per_run=2))
    add_draft(desk), add_draft(desk, tags=("speech",))
    run(desk)
    assert len(account.posts) == 1


def test_urls_that_a_story_gathers_after_its_draft_are_guarded(make_desk, account):
    desk = make_desk(outlet(per_run=2))
    first, second = add_draft(desk), add_draft(desk, "Skua")
    story = desk.get(Story, first.stories[0])
    desk.append(replace(story, clean_urls=story.clean_urls + second.clean_urls))
    run(desk)
    assert account.drafts == [first.id]


def test_two_routes_to_one_account_make_one_post(make_desk, account):
    desk = make_desk(PUBLISHER + outlet("api", "linkedin") + outlet("web", "linkedin-browser"))
    add_draft(desk)
    run(desk)
    assert len(account.posts) == 1


def test_an_edit_goes_only_where_the_original_did_not(make_desk, account):
    desk = make_desk(outlet("a") + outlet("b", gate="human"))
    first = add_draft(desk)
    run(desk)
    edit = add_draft(desk, replaces=first.id)
    assert states_of(desk, first) == {"a": "published", "b": "replaced"}
    assert states_of(desk, edit) == {"a": "skipped", "b": "queued"}


def test_a_digest_repeats_no_story_of_an_earlier_digest(make_desk, account):
    desk = make_desk(outlet(shape="digest"))
    first = add_draft(desk, shape="digest")
    run(desk)
    add_draft(desk, "Skua", shape="digest", clean_urls=first.clean_urls)
    run(desk)
    assert account.drafts == [first.id]


def test_a_story_is_in_a_post_and_a_digest_only_where_the_settings_ask_for_both(make_desk, account):
    desk = make_desk(outlet())
    add_draft(desk)
    run(desk)
    configure(desk, outlet(shape="digest"))
    digest = add_draft(desk, shape="digest")
    assert states_of(desk, digest) == {"out": "skipped"}
    configure(desk, outlet() + outlet("daily", shape="digest", path="out"))
    assert states_of(desk, digest) == {"daily": "cleared"}


def test_a_discussion_may_cite_told_stories_but_goes_out_once(make_desk, account):
    desk = make_desk(outlet(kind="jekyll", per_day=5) + outlet("paste", gate="human"))
    post = add_draft(desk)
    run(desk)
    shape = {"shape": "discussion", "turns": (Turn("Statler", "here", "m"),), "stories": ()}
    talk = add_draft(desk, **shape)
    assert states_of(desk, talk) == {"out": "queued"}
    verdicts.approve(desk, standing(desk, talk))
    run(desk)
    assert account.drafts == [post.id, talk.id]
    assert states_of(desk, add_draft(desk, **shape, replaces=talk.id)) == {"out": "skipped"}


def test_a_changed_handle_gets_nothing_that_the_old_one_got(make_desk, account):
    old, new = (PUBLISHER + outlet(kind="bluesky", handle=h) for h in ("ada.test", "ada.example"))
    desk = make_desk(old)
    for toml, name in ((new, "Petrel"), (old, "Skua")):
        add_draft(desk, name)
        run(desk)
        configure(desk, toml)
        run(desk)
    assert len(account.posts) == 2 and not waiting(desk)


def test_an_outlet_added_today_gets_only_what_is_written_from_now_on(make_desk, account):
    desk = make_desk("")
    old = add_draft(desk)
    run(desk)
    configure(desk, outlet(per_run=2))
    new = add_draft(desk, "Skua")
    run(desk)
    assert account.drafts == [new.id]
    assert "before this outlet was added" in standing(desk, old).reason
    verdicts.approve(desk, standing(desk, old))
    run(desk)
    assert account.drafts == [new.id, old.id]


def test_other_stations_can_ask_what_was_told_or_rejected(make_desk, account):
    desk = make_desk(outlet())
    sent, refused, open_ = (add_draft(desk, name) for name in ("Petrel", "Skua", "Fulmar"))
    run(desk)
    verdicts.reject(desk, refused, "too\n dull")
    asked = sent.clean_urls + refused.clean_urls + open_.clean_urls
    assert states.told_urls(desk, asked) == {*sent.clean_urls, *refused.clean_urls}
    assert states.rejection_reasons(desk) == ["too dull"]
