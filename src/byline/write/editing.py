"""A draft as text for a person to change, and the audited draft that comes back."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from byline.desk.desk import Desk
from byline.desk.states import newest_wordings
from byline.errors import DeskError, ModelError
from byline.models.engines import open_chat
from byline.records.chosen import Fact, Story
from byline.records.gathered import Snapshot
from byline.records.written import Audit, Draft, Sentence
from byline.report import Report
from byline.terminal import printable
from byline.write.checks import claim, has_prose
from byline.write.material import verified
from byline.write.outline import attribution, quotation
from byline.write.shapes import links
from byline.write.writer import Writer

MAX_EDIT_BYTES = 200_000
MAX_SENTENCES = 60
_CITATION = re.compile(r"\[\s*(\d{1,4}(?:[\s,;]+\d{1,4})*)\s*\]\s*")
_HELP = """\
# The first line is the headline; then one sentence a line. Lines that start with # are ignored.
# Start a sentence with the facts that it rests on, as [2] or [2, 3]. One without is your opinion.
# A fact left word for word is published as a quotation. Links and hashtags are added for you.
"""


def citable_facts(desk: Desk, draft: Draft, report: Report) -> tuple[Fact, ...]:
    """Those that the draft cites, then the rest of its stories', each in its newest wording."""
    newest = newest_wordings(desk, draft.stories)
    cited = dict.fromkeys(newest.get(id_, id_) for id_ in draft.cited())
    others = (id_ for story in desk.get_many(Story, draft.stories).values() for id_ in story.facts)
    ids = cited | dict.fromkeys(newest.get(id_, id_) for id_ in others)
    facts, _ = verified(desk, desk.get_many(Fact, ids).values(), report)
    if not cited.keys() <= {fact.id for fact in facts}:
        raise DeskError(
            f"the evidence for {draft.id[:8]} is not all here; wait for the desk to sync, "
            "or run `byline verify` to see what is missing"
        )
    return tuple(now for fact in facts if (now := _as_last_read(desk, fact, fact.id in cited)))


def brought_up_to_date(desk: Desk, draft: Draft, facts: Sequence[Fact]) -> Draft:
    """With its pages' newest wording, and the disclosure that the settings now give."""
    newest, by_id = newest_wordings(desk, draft.stories), {fact.id: fact for fact in facts}

    def renewed(old: Sentence) -> Sentence:
        ids = tuple(newest.get(id_, id_) for id_ in old.facts)
        if ids == old.facts or old.kind != "quote":
            return replace(old, facts=ids)
        return replace(
            quotation(by_id[ids[0]]), section=old.section, story=old.story, turn=old.turn
        )

    draft = _with_sentences(draft, list(map(renewed, (draft.headline, *draft.sentences))), facts)
    return replace(draft, disclosure=desk.settings.voice.disclosure)


def as_text(draft: Draft, facts: Sequence[Fact]) -> str:
    headline, *body = (_line(sentence, facts) for sentence in (draft.headline, *draft.sentences))
    listed = (
        f"# [{number}] {attribution(fact)}: {_one_line(fact.quote)}"
        for number, fact in enumerate(facts, 1)
    )
    return "\n".join([headline, "", *body, "", _HELP + "#", *listed, ""])


def from_text(text: str, draft: Draft, facts: Sequence[Fact]) -> Draft | None:
    """None when nothing changed."""
    lines = [line for line in map(_one_line, text.split("\n")) if line and line[0] != "#"]
    originals = (draft.headline, *draft.sentences)
    if lines == [_line(sentence, facts) for sentence in originals]:
        return None
    if len(lines) > max(MAX_SENTENCES, len(originals)):
        raise DeskError(f"a draft takes at most {MAX_SENTENCES} lines; remove some")
    kept = {_line(sentence, facts): sentence for sentence in originals}
    sentences: list[Sentence] = []
    for line in lines:
        sentence = kept.get(line) or _read_line(line, facts)
        if sentences and not (sentence in draft.sentences and draft.shape == "digest"):
            sentence = _placed(sentence, sentences[-1], draft, facts)
        sentences.append(sentence)
    if not any(sentence.facts for sentence in sentences[1:]):
        raise DeskError(
            "under the headline, at least one sentence must cite a fact, as in `[2] …`; "
            f"to drop the draft, run `byline reject {draft.id[:8]}`"
        )
    return _with_sentences(draft, sentences, facts)


def save_edit(desk: Desk, edited: Draft, facts: Sequence[Fact], report: Report) -> Audit:
    """A person's words are audited, and never repaired."""
    try:
        chat = open_chat(desk.settings.writer, Report(quiet=True)) if has_prose(edited) else None
    except ModelError as error:
        report.fail("reviewer", error)
        chat = None
    with report.working("Auditing"):
        audit = Writer(desk, report, chat).audit(edited, facts)
    desk.append(audit, edited)
    return audit


def _as_last_read(desk: Desk, fact: Fact, is_cited: bool) -> Fact | None:
    """Under its page's newest headline. A spare fact that the page has dropped is not offered."""
    own = desk.get(Snapshot, fact.snapshot)
    last = own and desk.latest(Snapshot, url=own.clean_url)
    if not (own and last) or last.id == own.id or own.from_feed or last.from_feed:
        return fact
    with suppress(DeskError):
        if not is_cited and fact.quote not in desk.snapshots.text(last.text):
            return None
    return replace(fact, title=last.title)


def _with_sentences(draft: Draft, sentences: Sequence[Sentence], facts: Sequence[Fact]) -> Draft:
    headline, *body = sentences
    cited = links((*body, headline), {fact.id: fact for fact in facts})
    return replace(draft, headline=headline, sentences=tuple(body), links=cited)


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def _line(sentence: Sentence, facts: Sequence[Fact]) -> str:
    ids = [fact.id for fact in facts]
    numbers = ", ".join(str(ids.index(id_) + 1) for id_ in sentence.facts)
    return _one_line(f"[{numbers}] {sentence.text}" if numbers else sentence.text)


def _read_line(line: str, facts: Sequence[Fact]) -> Sentence:
    numbers: list[int] = []
    while citation := _CITATION.match(line):
        numbers += map(int, re.findall(r"\d+", citation[1]))
        line = line[citation.end() :]
    if not numbers:
        return Sentence("take", line)
    if unknown := [number for number in numbers if not 1 <= number <= len(facts)]:
        raise DeskError(f"there is no fact [{unknown[0]}]; cite one from 1 to {len(facts)}")
    cited = [facts[number - 1] for number in dict.fromkeys(numbers)]
    quoted = next((fact for fact in cited if line == _one_line(fact.quote)), None)
    return quotation(quoted) if quoted else claim(line, cited)


def _placed(sentence: Sentence, before: Sentence, draft: Draft, facts: Sequence[Fact]) -> Sentence:
    """A line goes where its fact stood, or else with the line before it."""
    same = (old for old in draft.sentences if old.facts and old.facts[:1] == sentence.facts[:1])
    if old := next(same, None):
        return replace(sentence, section=old.section, story=old.story, turn=old.turn)
    if draft.shape != "digest":
        return replace(sentence, turn=sentence.turn or before.turn)
    if story := next((fact.story for fact in facts if fact.id in sentence.facts), ""):
        return replace(sentence, section="learned", story=story)
    return replace(sentence, section="take")
