"""A changed page's new wording of a fact, kept as a fact so that an edit can quote it."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches

from msgspec.structs import replace

from byline.caveats import is_caveat
from byline.collect.sequels import is_sequel, joined
from byline.collect.spans import Span, cut_spans
from byline.collect.standalone import LEANS, fault_of, is_plain_headline
from byline.desk.desk import Desk
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot

_LEAST_LIKENESS = 0.7
_MOST_SENTENCES = 5


def rewordings(desk: Desk, facts: Iterable[Fact], changed: Snapshot) -> list[Fact]:
    text = desk.snapshots.text(changed.text)
    body = {run.text: run for run in _runs(cut_spans(list(changed.passages(text)), changed.title))}
    title = Span(changed.title, 0) if is_plain_headline(changed.title) else None
    found = []
    for fact in facts:
        if span := title if fact.role == "headline" else body.get(nearest(fact, list(body))):
            found.append(_reworded(fact, span, changed, text))
    return found


def nearest(fact: Fact, texts: Sequence[str]) -> str:
    return next(iter(get_close_matches(fact.line, texts, n=1, cutoff=_LEAST_LIKENESS)), "")


def _runs(spans: Sequence[Span]) -> Iterator[Span]:
    """Each that could be quoted. It may lean on what is before it, as the old wording did."""
    for place, run in enumerate(spans):
        if fault_of(run, but=(LEANS,)):
            continue
        for sequel in (*spans[place + 1 : place + _MOST_SENTENCES], None):
            if not is_caveat(run.after):
                yield run
            if not (sequel and is_sequel(run, sequel)):
                break
            run = joined(run, sequel)


def _reworded(fact: Fact, span: Span, changed: Snapshot, text: str) -> Fact:
    return replace(
        fact,
        snapshot=changed.id,
        start=span.start,
        end=span.end,
        quote=text[span.start : span.end],
        title=changed.title,
        speaker=span.speaker,
        context=span.context,
        rewords=fact.id,
    )
