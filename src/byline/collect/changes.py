"""What has become of a quoted page. Its imports wait, as most runs read no page again."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from byline.collect.snapshots import store_page
from byline.desk.desk import Desk
from byline.errors import DeskError, FetchError
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.web.exchange import Gone, NoArticle, Response, Wall
from byline.web.fetcher import Outcome
from byline.web.urls import fell_to_home_page

_SAME_MARKS = str.maketrans("‘’“”–—", "''\"\"--")


@dataclass(frozen=True)
class Change:
    """Each text completes "the page …"."""

    whole: str = ""
    quotes: Mapping[str, str] = field(default_factory=dict)  # by fact id
    snapshots: Sequence[Snapshot] = ()  # the page as it now reads, if that is new
    rewordings: Sequence[Fact] = ()


def change_of(desk: Desk, cited: Sequence[tuple[Fact, Snapshot]], outcome: Outcome) -> Change:
    """A page that cannot be read proves nothing."""
    if isinstance(outcome, Gone) and outcome.on_purpose:
        return Change("has been withdrawn")
    # A feed's copy need never have been on the page, so only a withdrawal speaks against it.
    if not (cited := [(fact, snapshot) for fact, snapshot in cited if not snapshot.from_feed]):
        return Change()
    if isinstance(outcome, FetchError):
        return Change("has gone" if isinstance(outcome, Gone) else "")
    if fell_to_home_page(cited[0][0].url, outcome.url):
        return Change("has gone")
    return _compare(desk, [fact for fact, _ in cited], cited[0][1], outcome)


def _compare(desk: Desk, facts: Sequence[Fact], was: Snapshot, response: Response) -> Change:
    from byline.collect.corrections import reversal_in
    from byline.collect.rewordings import rewordings
    from byline.web.pages import read_page, whole_text

    try:
        shown = whole_text(response.body, response.content_type)
    except NoArticle:
        return Change()
    try:
        page = read_page(response.body, response.content_type)
    except Wall:
        return Change()
    except NoArticle:
        page = None
    # The whole page counts too: the extractor may draw the article's edges elsewhere today.
    extracted = f"{page.title}\n{page.text}" if page else ""
    present = _bare(extracted + shown)
    quotes = {
        fact.id: f"no longer says “{fact.line}”{_instead_of(fact, extracted)}"
        for fact in facts
        if _bare(fact.quote) not in present
    }
    note = _new_note(desk, was, extracted)
    if not page or not (note or quotes):
        return Change(quotes=quotes)
    page = replace(page, title=page.title or was.title, site=was.publisher)
    saved = store_page(desk, page, response.body, was.url, was.clean_url)
    lost = {fact.id: fact for fact in facts if fact.id in quotes}
    reworded = [] if reversal_in(extracted) else rewordings(desk, lost.values(), saved)
    snapshots = [] if saved.seq else [saved]
    return Change(note and f"now has the note {note}", quotes, snapshots, reworded)


def _instead_of(fact: Fact, text: str) -> str:
    """The page's new wording, so that a corrected figure can be told from a mended comma."""
    from byline.audit.words import split_sentences
    from byline.collect.rewordings import nearest

    wanted, sentences = len(split_sentences(fact.line)), split_sentences(text)
    runs = [" ".join(sentences[n : n + wanted]) for n in range(len(sentences))]
    return f" but “{found}”" if (found := nearest(fact, runs)) else ""


def _new_note(desk: Desk, was: Snapshot, text: str) -> str:
    """An update that the page already had was put to a person when the story was chosen."""
    from byline.collect.corrections import reversal_in, update_in

    if reversal := reversal_in(text):
        return reversal
    update = update_in(text)
    with suppress(DeskError):
        if update and update == update_in(desk.snapshots.text(was.text)):
            return ""
    return update


def _bare(text: str) -> str:
    return "".join(text.translate(_SAME_MARKS).casefold().split())
