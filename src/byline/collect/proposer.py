"""Lets a chat model point at facts in a shortlist. Code has the last word."""

from typing import Annotated, Any, Literal

import msgspec

from byline.collect.accounts import Page
from byline.collect.facts import objection
from byline.collect.rating import Candidate
from byline.desk.desk import Desk
from byline.errors import ModelError
from byline.models.chat import Chat, Message, OffMachine, ask_json
from byline.models.engines import open_chat
from byline.models.remembering import Remembering
from byline.records.chosen import Refusal
from byline.report import Report

SHORTLIST = 12
PICKS = 4
_INSTRUCTION = (
    "You choose facts for a short news post. Give the numbers of the "
    f"{PICKS} sentences that add the most concrete information to its opening, best first. "
    'Reply as JSON: {"numbers": [...]}'
)


class ModelProposer:
    """When the model is down or answers badly, code's own choice stands."""

    def __init__(self, desk: Desk, report: Report) -> None:
        self._desk = desk
        self._report = report
        self._chat: Chat | None = None
        try:
            if chat := open_chat(desk.settings.writer, Report(quiet=True)):
                self._chat = Remembering(chat, desk.cache, report)
            else:
                report.note("No chat model is at hand to propose facts, so code chose them.")
        except OffMachine:
            raise
        except ModelError as error:
            report.fail("proposing facts", f"{error}; meanwhile code chose them")

    def propose(self, story: str, page: Page, lead: Candidate) -> list[Candidate]:
        """The proposals that pass. Each one that does not is recorded."""
        if not (chat := self._chat) or self._report.out_of_time:
            return []
        shortlist = [
            candidate
            for candidate in page.candidates
            if candidate is not lead and not candidate.is_headline
        ][:SHORTLIST]
        shortlist.sort(key=lambda candidate: candidate.span.start)
        try:
            numbers = _ask(chat, lead, shortlist)
        except ModelError as error:
            self._report.fail("proposing facts", f"{error}; meanwhile code chose them")
            self._chat = None
            return []
        accepted: list[Candidate] = []
        refusals = []
        for candidate in (shortlist[number - 1] for number in dict.fromkeys(numbers)):
            if reason := objection(candidate, [lead, *accepted]):
                refusals.append(
                    Refusal(story, page.snapshot.id, candidate.span.text, reason, chat.model)
                )
            else:
                accepted.append(candidate)
        recorded = self._desk.get_many(Refusal, (refusal.key() for refusal in refusals))
        self._desk.append(*(refusal for refusal in refusals if refusal.key() not in recorded))
        return accepted


def _ask(chat: Chat, lead: Candidate, shortlist: list[Candidate]) -> list[int]:
    number: Any = Literal[tuple(range(1, len(shortlist) + 1))]
    answer = msgspec.defstruct(
        "Picks", [("numbers", Annotated[list[number], msgspec.Meta(max_length=PICKS)])]
    )
    listed = "\n".join(f"{n}. {candidate.span.text}" for n, candidate in enumerate(shortlist, 1))
    messages = [
        Message(role="system", content=_INSTRUCTION),
        Message(role="user", content=f"Opening: {lead.span.text}\n\n{listed}"),
    ]
    picks: Any = ask_json(chat, messages, answer, max_tokens=40)
    return list(picks.numbers)
