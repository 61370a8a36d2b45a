from datetime import timedelta

import pytest
from msgspec.structs import replace

from byline.errors import BylineError
from byline.gate import verdicts
from byline.gate.queue import auto_gate_record, cleared, waiting
from byline.gate.standing import standing
from byline.records.written import Audit, Draft, Finding, Sentence, SentenceAudit
from tests.fakes.drafts import add_draft
from tests.fakes.outlet import configure, outlet, states_of

EVERY_LAYER = ("rules", "entailment", "reviewer")
FAILED = SentenceAudit(False, 0, (Finding("numbers", "42 is not in the source", "42"),))


def audit_again(desk, draft, **changes):
    desk.append(replace(desk.get(Audit, draft.id), **changes))


def add_prose(desk, **audit):
    quotes = add_draft(desk, "Skua")
    claim = Sentence("claim", "Skua runs on phones.", quotes.sentences[0].facts)
    draft = add_draft(desk, "Skua", sentences=(claim,), engine="ollama")
    audit_again(desk, draft, **audit)
    return draft


def test_the_gate_is_human_by_default(make_desk):
    desk = make_desk('[outlets.out]\nkind = "text"\n')
    draft = add_draft(desk)
    assert waiting(desk) == [draft] and not cleared(desk)


def test_the_auto_gate_is_judged_from_the_settings_of_the_moment(make_desk):
    desk = make_desk(outlet())
    draft = add_draft(desk)
    assert states_of(desk, draft) == {"out": "cleared"} and not waiting(desk)
    configure(desk, outlet(gate="human"))
    assert not cleared(desk)


def test_quotes_need_no_model(make_desk):
    desk = make_desk(outlet())
    draft = add_draft(desk)
    audit_again(desk, draft, missing=("entailment: the checker is down",))
    assert states_of(desk, draft) == {"out": "cleared"}


@pytest.mark.parametrize(
    ("audit", "state"),
    [
        ({"layers": EVERY_LAYER}, "cleared"),
        ({"layers": ("rules", "entailment")}, "queued"),
        ({"layers": ("rules", "reviewer")}, "queued"),
        ({"layers": EVERY_LAYER, "missing": ("reviewer: it timed out",)}, "queued"),
        ({"layers": EVERY_LAYER, "advice": (Finding("reviewer", "unsupported"),)}, "queued"),
        ({"layers": EVERY_LAYER, "headline": FAILED}, "queued"),
        ({"layers": EVERY_LAYER, "sentences": ()}, "queued"),
    ],
)
def test_prose_passes_only_when_every_layer_ran_and_passed(make_desk, audit, state):
    desk = make_desk(outlet())
    assert standing(desk, add_prose(desk, **audit)).state == state


def test_a_caution_waits_for_a_person(make_desk):
    desk = make_desk(outlet())
    draft = add_draft(desk, caution="it reports a death")
    assert standing(desk, draft).reason == "it reports a death" and not cleared(desk)
    verdicts.approve(desk, standing(desk, draft))
    assert cleared(desk)


def test_no_other_outlet_opens_a_human_gate(make_desk):
    desk = make_desk(outlet("a") + outlet("b", gate="human") + outlet("c", gate="human"))
    draft = add_draft(desk)
    verdicts.approve(desk, standing(desk, draft), outlets=["b"])
    assert states_of(desk, draft) == {"a": "cleared", "b": "approved", "c": "queued"}
    assert waiting(desk) == [draft]


def test_approval_binds_to_the_text_that_was_shown(make_desk):
    desk = make_desk(outlet(kind="jekyll", gate="human"))
    draft = add_draft(desk)
    shown = standing(desk, draft)
    configure(desk, 'timezone = "Asia/Tokyo"\n' + outlet(kind="jekyll", gate="human"))
    verdicts.approve(desk, shown)
    assert not cleared(desk) and "present text" in standing(desk, draft).reason


def test_an_edit_voids_the_approval(make_desk):
    desk = make_desk(outlet(gate="human"))
    draft = add_draft(desk)
    verdicts.approve(desk, standing(desk, draft))
    edit = add_draft(desk, replaces=draft.id)
    assert standing(desk, draft).state == "replaced"
    assert waiting(desk) == [edit] and not cleared(desk)


def test_approval_despite_findings_needs_a_reason(make_desk):
    desk = make_desk(outlet(gate="human"))
    draft = add_draft(desk)
    verdicts.approve(desk, standing(desk, draft))
    audit_again(desk, draft, headline=FAILED)
    assert not cleared(desk)
    with pytest.raises(BylineError, match="--reason"):
        verdicts.approve(desk, standing(desk, draft), reason="  ")
    verdicts.approve(desk, standing(desk, draft), reason="I checked the paper")
    assert cleared(desk) and standing(desk, draft).verdicts[-1].reason == "I checked the paper"


def test_a_rejection_beats_a_later_approval_from_another_machine(make_desk):
    desk, other = make_desk(outlet(gate="human")), make_desk(None, machine="there")
    draft = add_draft(desk)
    shown = standing(desk, draft)
    verdicts.reject(other, draft, "dull")
    desk.clock += timedelta(minutes=9)
    verdicts.approve(desk, shown)
    assert standing(desk, draft).state == "rejected" and not cleared(desk)


def test_a_rejected_story_does_not_return_through_the_auto_gate(make_desk):
    desk = make_desk(outlet() + outlet("daily", shape="digest"))
    draft = add_draft(desk)
    verdicts.reject(desk, draft)
    others = [add_draft(desk, replaces=draft.id), add_draft(desk, shape="digest")]
    assert waiting(desk) == others and not cleared(desk)


def test_a_draft_waits_for_its_facts_audit_and_original(make_desk):
    elsewhere, desk = make_desk(folder="elsewhere"), make_desk(outlet())
    draft = add_draft(elsewhere)
    desk.append(draft)
    assert "facts" in standing(desk, draft).reason
    unaudited = replace(add_draft(desk, "Skua"), tags=("new",))
    desk.append(unaudited)
    assert "audit" in standing(desk, desk.get(Draft, unaudited.id)).reason
    edit = add_draft(desk, "Fulmar", replaces="0123456789abcdef")
    with pytest.raises(BylineError, match="has not synced"):
        verdicts.approve(desk, standing(desk, edit))


@pytest.mark.parametrize(("minutes", "state"), [(10, "cleared"), (600, "held")])
def test_clocks_may_differ_by_minutes_but_not_by_hours(make_desk, minutes, state):
    desk, other = make_desk(outlet()), make_desk(None, machine="there")
    other.clock += timedelta(minutes=minutes)
    assert states_of(desk, add_draft(other)) == {"out": state}


def test_an_approved_draft_still_expires(make_desk):
    desk = make_desk(outlet(gate="human"))
    draft = add_draft(desk)
    verdicts.approve(desk, standing(desk, draft))
    desk.clock += timedelta(hours=48, seconds=1)
    assert standing(desk, draft).state == "expired" and not cleared(desk)


def test_the_auto_gates_record_counts_only_what_it_would_have_passed(make_desk):
    desk = make_desk(outlet(gate="human"))
    liked, disliked, _ = (add_draft(desk, name) for name in ("Petrel", "Auk", "Fulmar"))
    verdicts.approve(desk, standing(desk, liked))
    verdicts.reject(desk, disliked)
    verdicts.reject(desk, add_draft(desk, "Gull", caution="it accuses someone"))
    assert auto_gate_record(desk) == (2, 1)


@pytest.mark.parametrize(
    ("top", "voice", "reason"),
    [
        ("", 'banned = ["apache*"]', "it holds the banned phrase “Apache”"),
        ('muted = ["phones"]\n', "", "it mentions the muted term “phones”"),
        ('muted = ["licence"]\n', 'banned = ["synergy"]', ""),
    ],
)
def test_the_auto_gate_heeds_what_was_ruled_out_after_the_draft(make_desk, top, voice, reason):
    desk = make_desk(outlet())
    draft = add_draft(desk)
    configure(desk, f"{top}{outlet()}[voice]\n{voice}")
    now = standing(desk, draft)
    assert (now.state, now.reason) == ("queued" if reason else "cleared", reason)
