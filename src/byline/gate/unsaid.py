"""Limits that a draft's pages state and the draft leaves out, for a person to weigh.

They seldom stand alone as quotes, and too many are beside the point to hold a post back.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from byline.audit.words import split_sentences, tidy
from byline.desk.desk import Desk
from byline.errors import DeskError
from byline.patterns import pattern
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.records.written import Draft
from byline.terms import terms

_LIMIT = pattern(
    r"""\b(?:will|is|are|does|do|can|should|has|have)(?: ?not|n?.t) (?:yet |currently )?
    (?:be |been )?(?:used|available|intended|meant|designed|apply|affect(?:ed)?|include|cover
    |replace|released|approved|peer.reviewed|independently|verified|confirmed|supported)\b
    |\bonly (?:be )?(?:available|supported|offered|applies|affects|works|upgrades|covers|supports)\b
    |\b(?:available|supported|offered|applies|works) only\b|\b(?:is|are) (?:\w+ly )?limited to\b
    |\bintended (?:as|for|to)\b[^.]{0,80}, not\b"""
)
_FEWEST_SHARED, _MOST_A_PAGE, _MOST_CHARS = 3, 2, 400


def unsaid_limits(desk: Desk, draft: Draft) -> Iterator[str]:
    """Each as a remark that names its publisher."""
    facts = desk.get_many(Fact, draft.cited()).values()
    for snapshot in desk.get_many(Snapshot, (fact.snapshot for fact in facts)).values():
        told = [fact for fact in facts if fact.snapshot == snapshot.id]
        # A missing or altered page is reported beside the sentences that cite it.
        with suppress(DeskError):
            for limit in _limits_on(snapshot, desk.snapshots.text(snapshot.text), told):
                yield f"{told[0].publisher} says “{limit}”"


def _limits_on(snapshot: Snapshot, text: str, told: Sequence[Fact]) -> list[str]:
    """Those that share most words with the page's headline and with what is told of it."""
    said = tidy(" ".join(fact.line for fact in told))
    subject = set(terms(f"{snapshot.title} {said}"))
    shared = {
        sentence: len(subject.intersection(terms(sentence)))
        for passage in snapshot.passages(text)
        if passage.kind in ("prose", "item") and _LIMIT.search(passage.text)
        for sentence in split_sentences(passage.text)
        if _LIMIT.search(sentence) and len(sentence) <= _MOST_CHARS and sentence not in said
    }
    bearing = (one for one in shared if shared[one] >= _FEWEST_SHARED and not one.startswith("If "))
    return sorted(bearing, key=shared.__getitem__, reverse=True)[:_MOST_A_PAGE]
